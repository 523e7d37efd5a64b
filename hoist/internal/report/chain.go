package report

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// A rank says how well an import explains its target's place in the bundle.
// The shortest chain often does not, since a barrel imports everything:
//
//	main.js → lodash.js → isObject.js                // shortest
//	main.js → lodash.js → debounce.js → isObject.js  // why it stays
type rank int

const (
	used      rank = iota // Code that is listed already uses the target's variables.
	forwarded             // The target has no code, but leads to some.
	loaded                // The target stays for another reason.
	removed               // The target or the request goes.
	ranks
)

// An edge is a request whose target was not listed when it was found.
type edge struct {
	target   graph.ModuleID
	importer Importer
}

// A tracer finds an importer for each module.
type tracer struct {
	*builder
	isUsed []bool
	queues [ranks][]edge
}

var requestKinds = [...]string{analyze.StaticImport: "import", analyze.DynamicImport: "import()", analyze.Require: "require()"}

// listModules goes breadth first from the entries, along the best ranked imports first.
func (b *builder) listModules() {
	count := len(b.program.Modules)
	b.index = slices.Repeat([]int{unlisted}, count)
	t := tracer{builder: b, isUsed: make([]bool, count)}
	for _, entry := range b.program.Entries {
		for _, export := range b.program.PublicExports(entry.Module).Named {
			t.use(export.Binding)
		}
		t.visit(entry.Module, nil)
	}
	for e, ok := t.next(); ok; e, ok = t.next() {
		t.visit(e.target, &e.importer)
	}
}

func (t *tracer) use(binding link.BindingID) {
	t.isUsed[t.source(t.program.Bindings[binding].Module)] = true
}

func (t *tracer) next() (edge, bool) {
	for i, queue := range t.queues {
		if len(queue) > 0 {
			t.queues[i] = queue[1:]
			return queue[0], true
		}
	}
	return edge{}, false
}

func (t *tracer) visit(id graph.ModuleID, importer *Importer) {
	if t.index[id] != unlisted {
		return
	}
	t.addModule(id, importer)
	for _, binding := range t.program.Live.Modules[id].Needs {
		t.use(binding)
	}
	var locator diag.Locator
	m := &t.program.Modules[id]
	for i, target := range m.Targets {
		if target == graph.NoModule || t.index[t.source(target)] != unlisted {
			continue
		}
		request, target := &m.Requests[i], t.source(target)
		line, _ := locator.Locate(m.File, request.Span.Start)
		queue := &t.queues[t.rank(id, request, target)]
		*queue = append(*queue, edge{target, Importer{t.index[id], line, requestKinds[request.Kind]}})
	}
}

func (t *tracer) rank(importer graph.ModuleID, request *analyze.Request, target graph.ModuleID) rank {
	switch live := t.program.Live; {
	case !live.Matters(target) || request.Kind != analyze.StaticImport && !live.Keeps(importer, request.Span.Start):
		return removed
	case request.Kind == analyze.DynamicImport: // If it is loaded at start-up too, that tells more.
		return loaded
	case t.isUsed[target]:
		return used
	case !live.Modules[target].HasCode:
		return forwarded
	}
	return loaded
}
