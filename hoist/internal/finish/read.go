package finish

import (
	"cmp"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/lower"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A file is a text that has been parsed.
type file struct {
	Options
	log *diag.Log

	text    string
	origins *origin.Table
	// verbatim holds the parts that the text only has a semicolon for, by the place of that.
	verbatim map[syntax.Pos]rope.Part
	// helpersAt is where the helpers of lowering belong, and helpers is their text.
	helpersAt syntax.Pos
	helpers   string

	// units holds the root, which is the file without its runs, and then those in order.
	units    []*unit
	workers  []worker
	minifier *minify.File
	// runtimeSize counts the bytes of the runtime and the helpers in the output.
	runtimeSize atomic.Int64
}

// A unit is a tree that one core works on.
type unit struct {
	tree *syntax.Tree
	// run has only a span in the root.
	run   syntax.Run
	isRun bool

	needsLowering bool
	// parsed holds the nodes as they were, if any may have changed.
	parsed []syntax.Node
	bound  *minify.Unit

	// parts is the unit's output, with one of gaps after each but the last.
	parts rope.Text
	gaps  []printer.Gap
}

// beginChanges keeps the parsed nodes for the printer, and lets the tree be rewritten.
func (u *unit) beginChanges() {
	if u.parsed == nil {
		u.parsed, u.tree.Nodes = u.tree.Nodes, slices.Clone(u.tree.Nodes)
	}
}

// A worker holds the buffers that a core uses for one unit after another.
type worker struct {
	parser   syntax.Parser
	printer  printer.Printer
	maps     sourcemap.Builder
	recorder origin.Recorder
}

// read parses a file. It returns nil after an error.
func read(parts rope.Text, options Options, log *diag.Log) *file {
	f := &file{Options: options, log: log, workers: make([]worker, parallel.Workers())}
	text := f.flatten(parts)
	f.UnitSize = cmp.Or(f.UnitSize, unitSizeFor(len(text)))
	if f.Minify {
		f.minifier = f.newMinifier()
	}
	for i := range f.workers {
		f.workers[i].parser.OmitTokens = f.onlyMinifies() // Only copied text needs them.
	}
	if f.parseInRuns(text) {
		return f
	}
	tree, err := f.workers[0].parser.Parse(text, syntax.Options{Goal: f.goal()})
	if err != nil {
		f.report(diag.Message{Text: "cannot parse the bundle: " + err.Text, Span: err.Span})
		return nil
	}
	f.units = []*unit{f.newRoot()}
	f.units[0].tree = tree
	f.prepare(f.units[0], 0)
	return f
}

func (f *file) onlyMinifies() bool { return f.Minify && !f.Lower && len(f.Properties) == 0 }

func (f *file) newRoot() *unit {
	return &unit{run: syntax.Run{Span: syntax.Span{End: syntax.Pos(len(f.text))}}}
}

// flatten makes one text of the parts, with the spare byte that the parser wants.
func (f *file) flatten(parts rope.Text) []byte {
	f.verbatim, f.helpersAt = map[syntax.Pos]rope.Part{}, -1
	parts, starts := slices.Clone(parts), make([]int, len(parts)+1)
	for i := range parts {
		part := &parts[i]
		switch {
		case part.Role == rope.Verbatim:
			f.verbatim[syntax.Pos(starts[i])] = *part
			*part = rope.Generated(";", rope.Code)
		case part.Role == rope.Runtime && f.helpersAt < 0:
			f.helpersAt = syntax.Pos(starts[i])
		}
		starts[i+1] = starts[i] + part.Size()
	}
	f.origins = parts.Origins()

	size := starts[len(parts)]
	text := make([]byte, size, size+1)
	parallel.Each(len(parts), func(_, i int) {
		rest := text[starts[i]:]
		for _, piece := range parts[i].Pieces {
			rest = rest[copy(rest, piece):]
		}
	})
	f.text = unsafe.String(unsafe.SliceData(text), size)
	return text
}

// parseInRuns has one core look for the runs, and all parse them as they turn up.
// It reports false if the file has an error, or if a run was badly chosen.
func (f *file) parseInRuns(text []byte) bool {
	root := f.newRoot()
	f.units = []*unit{root}
	tasks := make(chan *unit, 4*len(text)/int(f.UnitSize)+1) // No run is under a quarter of the size.
	splitting := f.splitting(func(run syntax.Run) {
		u := &unit{run: run, isRun: true}
		f.units = append(f.units, u)
		tasks <- u
	})

	var failed atomic.Bool
	finish := func(u *unit, worker int, tree *syntax.Tree, err *syntax.Error) {
		if err != nil {
			failed.Store(true)
			return
		}
		u.tree = tree
		f.prepare(u, worker)
	}
	parallel.Each(min(len(f.workers), cap(tasks)), func(worker, i int) {
		parser := &f.workers[worker].parser
		if i == 0 {
			func() {
				defer close(tasks)
				tree, err := parser.Split(text, f.goal(), splitting)
				finish(root, worker, tree, err)
			}()
		}
		for u := range tasks {
			tree, err := parser.ParseRun(u.run)
			finish(u, worker, tree, err)
		}
	})
	return !failed.Load()
}

// splitting keeps whole each function that lowering has to see all of.
func (f *file) splitting(found func(syntax.Run)) syntax.Splitting {
	splitting := syntax.Splitting{Size: f.UnitSize, Found: found}
	if !f.Lower {
		return splitting
	}
	splitting.WholeArrows = f.Target.Lacks(compat.Arrow)
	if f.Target.Lacks(compat.Async | compat.AsyncGenerator | compat.ForAwait) {
		splitting.WholeFunctions |= syntax.Async
	}
	if f.Target.Lacks(compat.Generator) {
		splitting.WholeFunctions |= syntax.Generator
	}
	return splitting
}

// prepare does what needs no other unit, while the tree is still in the core's cache.
func (f *file) prepare(u *unit, worker int) {
	for place := range f.verbatim {
		if u.run.Start <= place && place < u.run.End {
			markVerbatim(u.tree, place)
		}
	}
	switch {
	case !f.onlyMinifies():
		u.needsLowering = f.Lower && lower.Needed(u.tree, f.Target)
	case u.isRun:
		u.bound = f.minifier.BindRun(worker, u.tree, u.run)
	default:
		f.minifier.SetRoot(u.tree)
	}
}

// markVerbatim turns the empty statement at a place into a [syntax.Verbatim].
func markVerbatim(tree *syntax.Tree, place syntax.Pos) {
	for i := range tree.Nodes {
		if n := &tree.Nodes[i]; n.Kind == syntax.Empty && n.Start == place {
			n.Kind = syntax.Verbatim
		}
	}
}
