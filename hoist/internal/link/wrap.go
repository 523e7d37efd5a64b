package link

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Reason says why a module is in the runtime table, not in the flat scope.
// The empty reason is that of a flat module.
type Reason string

// The reasons for a wrapper, as reports word them.
const (
	ByTable    Reason = "the table linker wraps every module"
	ByCommonJS Reason = "it is CommonJS"
	ByEval     Reason = "it has a direct eval, which must see the module's own names"
	ByUsing    Reason = "it has a top-level \"using\", which ends with the module"
	ByRequire  Reason = "CommonJS code requires it"
	ByLaziness Reason = "only import() reaches it"
	ByAwait    Reason = "other modules go on while it waits for a top-level await"
	ByImporter Reason = "a wrapped module imports it, and decides when it runs"
)

// Liveness is what tree shaking has left of a program.
type Liveness interface {
	// Matters reports whether a module, or any that it imports, has code to run.
	Matters(graph.ModuleID) bool
	// Keeps reports whether the code at a place in a module stays.
	Keeps(graph.ModuleID, syntax.Pos) bool
	// Drops reports whether all of a span in a module goes.
	Drops(graph.ModuleID, syntax.Span) bool
}

// WrapOptions describe the output.
type WrapOptions struct {
	Table bool
	// Split reports several files, which wait for each other and load lazily by themselves.
	Split bool
}

// A Wrapping says how each module of one output runs.
type Wrapping []Wrap

// A Wrap says how one module runs.
type Wrap struct {
	Reason Reason
	// IsDeep reports that all it imports is wrapped too, so that the runtime
	// works out the order below it.
	IsDeep bool
	// IsAsync reports that it has a top-level await, or imports a module that is async.
	IsAsync bool
}

// Has reports whether a module is wrapped.
func (w Wrapping) Has(module graph.ModuleID) bool { return w[module].Reason != "" }

type wrapper struct {
	*Program
	Wrapping
	live Liveness
}

// Wrap decides which modules need the runtime.
func (p *Program) Wrap(live Liveness, options WrapOptions) Wrapping {
	w := &wrapper{p, make(Wrapping, len(p.Modules)), live}
	w.findAsync()
	last := p.Entries[0].Module
	for _, id := range p.Order {
		m := &p.Modules[id]
		// In a cycle, or in another file, no one place in the flat code is right for running it.
		deep := m.IsCyclic() || options.Split
		switch {
		case !live.Matters(id) || m.Kind == graph.External:
			continue
		case m.Kind != graph.ES:
			w.wrap(id, ByCommonJS, true)
		case options.Table:
			w.wrap(id, ByTable, true)
		case w.keepsAny(id, m.Evals...):
			w.wrap(id, ByEval, deep)
		case w.keepsAny(id, m.Using) && (id != last || options.Split):
			w.wrap(id, ByUsing, deep)
		}
		for i, target := range m.Targets {
			if request := &m.Requests[i]; request.Kind == analyze.Require && target != graph.NoModule && p.Modules[target].Kind == graph.ES && live.Keeps(id, request.Span.Start) {
				w.wrap(target, ByRequire, true)
			}
		}
	}
	if options.Split {
		w.shareOneScheduler()
		return w.Wrapping
	}

	// The one entry comes first in the order, with all that runs at start-up.
	eager := p.Order[:p.Modules[last].Position+1]
	for _, id := range p.Order[len(eager):] {
		if live.Matters(id) && p.Modules[id].Kind != graph.External && !w.Has(id) {
			w.wrap(id, ByLaziness, false)
		}
	}
	if w.Wrapping[last].IsAsync && !w.awaitsInLine(eager) {
		for _, id := range eager {
			if w.Wrapping[id].IsAsync {
				w.wrap(id, ByAwait, p.Modules[id].IsCyclic())
			}
		}
	}
	return w.Wrapping
}

// shareOneScheduler wraps all async modules if one is wrapped. Otherwise the
// runtime would resume some of those that wait for it, and the engine the others.
func (w *wrapper) shareOneScheduler() {
	if !slices.ContainsFunc(w.Wrapping, func(wrap Wrap) bool { return wrap.IsAsync && wrap.Reason != "" }) {
		return
	}
	for _, id := range w.Order {
		if w.Wrapping[id].IsAsync && !w.Has(id) {
			w.wrap(id, ByAwait, true)
		}
	}
}

func (w *wrapper) keepsAny(module graph.ModuleID, nodes ...syntax.NodeID) bool {
	for _, node := range nodes {
		if node != syntax.None && w.live.Keeps(module, w.Modules[module].Tree.At(node).Start) {
			return true
		}
	}
	return false
}

func (w *wrapper) wrap(root graph.ModuleID, reason Reason, deep bool) {
	if !w.Has(root) || w.Wrapping[root].Reason == ByImporter {
		w.Wrapping[root].Reason = reason
	}
	for stack := []graph.ModuleID{root}; deep && len(stack) > 0; {
		id := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if wrap := &w.Wrapping[id]; !wrap.IsDeep && w.Modules[id].Kind != graph.External && w.live.Matters(id) {
			wrap.IsDeep = true
			if wrap.Reason == "" {
				wrap.Reason = ByImporter
			}
			for target := range w.Modules[id].Dependencies() {
				stack = append(stack, target)
			}
		}
	}
}
