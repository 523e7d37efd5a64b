package finish

import (
	"bytes"

	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (f *file) newMinifier() *minify.File {
	verbatim := map[syntax.Pos]string{}
	for start, part := range f.verbatim {
		verbatim[start] = string(bytes.Join(part.Pieces, nil))
	}
	return minify.NewFile(minify.Options{Goal: f.Goal, Target: f.Target, NoKeepNames: f.NoKeepNames, Verbatim: verbatim})
}

// minify prints the file's short form.
func (f *file) minify() rope.Text {
	runs := make([]*minify.Unit, len(f.units)-1)
	f.minifier.SetRoot(f.units[0].tree)
	parallel.Each(len(runs), func(worker, i int) {
		u := f.units[1+i]
		if u.bound == nil {
			u.bound = f.minifier.BindRun(worker, u.tree, u.run)
		}
		runs[i] = u.bound
	})
	f.minifier.Minify(runs, func(worker, i int, options printer.TightOptions) {
		u, w := f.units[i], &f.workers[worker]
		f.take(u, w.printer.Tight(u.tree, f.printerOptions(u), options), w, !f.KeepTraces)
	})
	return f.stitch(nil, f.units[0])
}
