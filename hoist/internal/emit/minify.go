package emit

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

var minifyGoals = map[Format]minify.Goal{ES: minify.Module, CJS: minify.CommonJS, IIFE: minify.Script, AMD: minify.Script, UMD: minify.Universal}

// minify returns the minified form of a file's text, which has no hashbang,
// banner or footer yet, and how many of its bytes are the runtime.
func (f *file) minify(parts text) (small text, runtimeSize int) {
	code, spans := parts.flatten()
	result, err := minify.Minify(code, minify.Options{
		Goal: minifyGoals[f.Format], ES5: f.ES5,
		Verbatim: spans[verbatimRole], Trace: f.Maps || len(spans[runtimeRole]) > 0,
	})
	if err != nil {
		f.log.Errorf(&diag.File{Path: f.name, Text: code}, err.Span, "cannot minify the bundle: %s", err.Text).
			Note("the place is in the bundle as it is without --minify")
		return nil, 0
	}
	whole := part{pieces: [][]byte{result.Code}}
	if f.Maps {
		whole.runs = []sourcemap.Run{result.Run(sourcemap.NewSource(f.name, code, sourcemap.MapOf(parts.mappings())))}
	}
	small.add(0, whole)
	return small, result.SizeOf(spans[runtimeRole])
}

// flatten returns a text as one string, and the spans of its parts by their role.
func (t text) flatten() (string, map[role][]syntax.Span) {
	var code strings.Builder
	code.Grow(t.sizeOf(codeRole) + t.sizeOf(runtimeRole) + t.sizeOf(verbatimRole))
	spans := make(map[role][]syntax.Span)
	for _, part := range t {
		start := code.Len()
		for _, piece := range part.pieces {
			code.Write(piece)
		}
		spans[part.role] = append(spans[part.role], syntax.Span{Start: syntax.Pos(start), End: syntax.Pos(code.Len())})
	}
	return code.String(), spans
}
