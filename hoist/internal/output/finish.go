package output

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

var minifyGoals = map[format.Format]minify.Goal{
	format.ES: minify.Module, format.CJS: minify.CommonJS, format.UMD: minify.Universal,
	format.IIFE: minify.Script, format.AMD: minify.Script, format.System: minify.Script,
}

// finish makes each chunk's text final, but for the placeholders in it.
func (b *Bundle) finish() error {
	parallel.Each(len(b.Chunks), func(_, i int) {
		c := b.Chunks[i]
		if b.options.Minify {
			b.minify(c)
		}
		c.frame()
	})
	return nil
}

// frame adds what stands outside the format's wrapper.
func (c *Chunk) frame() {
	var t rope.Text
	t.Line(c.Hashbang())
	t.Line(c.addons.Banner)
	t.Join(1, c.text)
	t.Line(c.addons.Footer)
	t.End()
	c.text, c.IsExecutable = t, c.Hashbang() != "" || strings.HasPrefix(c.addons.Banner, "#!")
}

func (b *Bundle) minify(c *Chunk) {
	code, spans := c.text.Flatten()
	withMaps := b.options.Sourcemap.Mode != ""
	result, err := minify.Minify(code, minify.Options{
		Goal: minifyGoals[c.format.Format], ES5: c.format.ES5,
		Verbatim: spans[rope.Verbatim], Trace: withMaps || c.RuntimeSize > 0,
	})
	if err != nil {
		b.log.Errorf(&diag.File{Path: c.FileName, Text: code}, err.Span, "cannot minify the bundle: %s", err.Text).
			Note("the place is in the bundle as it is without --minify")
		return
	}
	whole := rope.Part{Pieces: [][]byte{result.Code}}
	if withMaps {
		whole.Runs = []sourcemap.Run{result.Run(sourcemap.NewSource(c.FileName, code, sourcemap.MapOf(c.text.Mappings())))}
	}
	c.text, c.RuntimeSize = rope.Text{whole}, result.SizeOf(spans[rope.Runtime])
}
