package output

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// Preview stands in for [Bundle.Generate] where a chunk's code is wanted only
// for a look. It is lowered but not minified, keeps its traces and its
// placeholders, and has seen no hook. After an error, which it logs, it returns nil.
func (b *Bundle) Preview() []rope.Text {
	if b.log.Failed() {
		return nil
	}
	for _, program := range b.programs {
		program.RenderModules(format.NoMaps, true, nil)
	}
	texts := make([]rope.Text, len(b.Chunks))
	parallel.Each(len(texts), func(_, i int) {
		c := b.Chunks[i]
		c.addons = b.options.Addons
		c.text = c.Assemble(c.addons.Intro, c.addons.Outro)
		if lowers(c.format) {
			b.rewrite(c, finish.Options{Name: c.FileName, Goal: goals[c.format.Format], Target: c.format.Target, Lower: true, KeepTraces: true})
		}
		c.frame(c.head(), c.addons.Footer)
		texts[i] = c.text
	})
	if b.log.Failed() {
		return nil
	}
	return texts
}
