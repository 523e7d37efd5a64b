package emit

import "github.com/feopack-flat/feopack-flat/hoist/internal/diag"

// minify returns the minified form of a file's text, which has no hashbang, banner or footer yet.
func (f *file) minify(parts text) text {
	f.log.Errorf(nil, diag.WholeFile, "minifying is not supported yet")
	return parts
}
