package hoist

import (
	"path/filepath"

	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
)

// warnOfRelativeRequires warns where a function from createRequire loads a file
// that is not bundled, by a path that leads elsewhere from the output's folder.
func (b *build) warnOfRelativeRequires(out *preparedOutput, chunks []*output.Chunk) {
	for _, c := range chunks {
		dir := filepath.Dir(out.pathOf(c.FileName))
		for _, m := range c.Modules {
			if !m.HasText() {
				continue
			}
			for _, call := range m.RelativeRequires() {
				if m.Keeps(call.Start) && filepath.Join(dir, call.Path) != filepath.Join(filepath.Dir(m.Path), call.Path) {
					b.log.Warnf(m.File, call.Span, "what createRequire loads is not bundled, and this path now starts from the bundle's folder").
						Note("import the file, or copy it there")
				}
			}
		}
	}
}
