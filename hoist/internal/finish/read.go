package finish

import (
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
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A file is a text that has been parsed.
type file struct {
	Options
	log *diag.Log

	text    string
	origins origin.Table
	// verbatim holds the parts that the text only has a semicolon for, by the place of that.
	verbatim map[syntax.Pos]Part
	// helpersAt is where the helpers of lowering belong, and helpers is their text.
	helpersAt syntax.Pos
	helpers   string

	// units holds the file's own tree, and then its runs in order.
	units   []*unit
	workers []worker
}

// A unit is a tree that one core works on.
type unit struct {
	tree *syntax.Tree
	span syntax.Span
	// isRun tells the other units from the first, and isTopLevel those of them that are in no function.
	isRun, isTopLevel bool

	needsLowering bool
	// parsed holds the nodes as they were, if lowering has changed any.
	parsed []syntax.Node
	bound  *minify.Unit

	// parts is the unit's output, with one of gaps after each but the last.
	parts []Part
	gaps  []printer.Gap
}

// A worker holds the buffers that a core uses for one unit after another.
type worker struct {
	parser   syntax.Parser
	printer  printer.Printer
	maps     sourcemap.Builder
	recorder origin.Recorder
}

// read parses a file. It returns nil after an error.
func read(parts []Part, options Options, log *diag.Log) *file {
	f := &file{Options: options, log: log, workers: make([]worker, parallel.Workers())}
	text := f.flatten(parts)
	if f.parseInRuns(text) {
		return f
	}
	tree, err := f.workers[0].parser.Parse(text, syntax.Options{Goal: f.goal()})
	if err != nil {
		f.report(diag.Message{Text: "cannot parse the bundle: " + err.Text, Span: err.Span})
		return nil
	}
	f.units = []*unit{{tree: tree, span: f.span(), isTopLevel: true}}
	f.prepare(f.units[0], 0)
	return f
}

func (f *file) span() syntax.Span { return syntax.Span{End: syntax.Pos(len(f.text))} }

// flatten makes one text of the parts, with the spare byte that the parser wants.
func (f *file) flatten(parts []Part) []byte {
	f.verbatim, f.helpersAt = map[syntax.Pos]Part{}, -1
	parts, starts := slices.Clone(parts), make([]int, len(parts)+1)
	for i := range parts {
		part := &parts[i]
		switch {
		case part.Role == Verbatim:
			f.verbatim[syntax.Pos(starts[i])] = *part
			*part = Part{Pieces: [][]byte{[]byte(";")}}
		case part.Role == Runtime && f.helpersAt < 0:
			f.helpersAt = syntax.Pos(starts[i])
		}
		size := part.size()
		if part.Traces == nil {
			f.origins.Append(new(origin.Generated(size, part.Role == Runtime)))
		}
		for j := range part.Traces {
			f.origins.Append(&part.Traces[j])
		}
		starts[i+1] = starts[i] + size
	}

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

func (p *Part) size() (size int) {
	for _, piece := range p.Pieces {
		size += len(piece)
	}
	return size
}

// parseInRuns has one core look for the runs, and all parse them as they turn up.
// It reports false if the file has an error, or if a run was badly chosen.
func (f *file) parseInRuns(text []byte) bool {
	type task struct {
		*unit
		run syntax.Run
	}
	root := &unit{span: f.span(), isTopLevel: true}
	f.units = []*unit{root}
	tasks := make(chan task, 4*len(text)/int(f.UnitSize)+1) // No run is under a quarter of the size.
	splitting := f.splitting(func(run syntax.Run) {
		u := &unit{span: run.Span, isRun: true, isTopLevel: run.IsTopLevel}
		f.units = append(f.units, u)
		tasks <- task{u, run}
	})

	var failed atomic.Bool
	finish := func(u *unit, worker int, tree *syntax.Tree, err *syntax.Error) {
		if u.tree = tree; err != nil {
			failed.Store(true)
		} else {
			f.prepare(u, worker)
		}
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
		for task := range tasks {
			tree, err := parser.ParseRun(task.run)
			finish(task.unit, worker, tree, err)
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
		if u.span.Start <= place && place < u.span.End {
			markVerbatim(u.tree, place)
		}
	}
	if f.Lower {
		u.needsLowering = lower.Needed(u.tree, f.Target)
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
