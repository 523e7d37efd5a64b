package resolve

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// HasSideEffects reports whether a file of p must run even if nothing that it
// exports is used. That is so unless "sideEffects" says otherwise, and for a nil p.
func (p *Package) HasSideEffects(file string) bool {
	if p == nil || !p.sideEffects.isArray() {
		return p == nil || p.sideEffects.raw != "false"
	}
	listed, _ := p.sideEffectFiles.get(func() (*regexp.Regexp, *Error) { return compileSideEffects(p.sideEffects), nil })
	relative, err := filepath.Rel(p.Dir, file)
	return listed == nil || err != nil || listed.MatchString(filepath.ToSlash(relative))
}

// compileSideEffects matches the files that an array of globs lists. It returns
// nil if one is not understood, so that no file is dropped on a guess.
func compileSideEffects(globs value) *regexp.Regexp {
	var expressions []string
	for element := range globs.elements() {
		glob := element.text()
		if glob == "" || glob[0] == '!' {
			return nil
		}
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		} else if strings.HasSuffix(glob, "/") {
			glob += "**"
		}
		glob = path.Clean("./" + glob)
		expression, ok := translateGlob(glob)
		if !ok {
			return nil
		}
		expressions = append(expressions, expression, regexp.QuoteMeta(glob)) // "(group)/a.js" may be just that file.
	}
	listed, _ := regexp.Compile("^(?:" + strings.Join(expressions, "|") + ")$")
	return listed
}
