// Package shake decides which code of a program lives.
package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Result is what lives of a program.
type Result struct {
	// Modules and Bindings run parallel to the program's.
	Modules  []Module
	Bindings []Binding
}

// A Binding is what lives of a [link.Binding].
type Binding struct {
	// IsLive reports that the code that stays declares or uses it. If a
	// namespace is live, so is all that it holds.
	IsLive bool
	// IsObserved reports that live code or a consumer can get hold of its value,
	// and so read a function's name. Calling it is not enough.
	IsObserved bool
}

// A Module is what lives of a module.
type Module struct {
	// Matters reports that an entry can reach the module, and that it has code,
	// is external, has a live namespace or imports a module that matters. An entry always does.
	Matters bool
	// HasCode reports that some of its text stays.
	HasCode bool
	// HasEffects reports that it matters when its code runs: that code has an
	// effect, or reads something that can change.
	HasEffects bool
	// Needs holds the bindings that its live code reaches through imports, once each.
	Needs []link.BindingID
	// Dropped holds the code that goes, in order and apart.
	Dropped []syntax.Span
	// Edits removes and folds that code. Imports and export lists are the emitter's to remove.
	Edits edit.List
}

// Matters implements [link.Liveness].
func (r *Result) Matters(module graph.ModuleID) bool { return r.Modules[module].Matters }

// Keeps reports whether the code at a place in a module stays.
func (r *Result) Keeps(module graph.ModuleID, pos syntax.Pos) bool {
	m := &r.Modules[module]
	return m.HasCode && !analyze.Covers(m.Dropped, pos)
}

// Shake keeps the entries' exports, and what has an effect. If it is not enabled, it keeps all code.
func Shake(p *link.Program, enabled bool) *Result {
	r := &Result{Modules: make([]Module, len(p.Modules)), Bindings: make([]Binding, len(p.Bindings))}
	var use func(id link.BindingID, observes bool)
	useAll := func(exports *link.Exports) {
		for _, export := range exports.Named {
			use(export.Binding, true)
		}
		for _, star := range exports.Stars {
			use(p.NamespaceOf(star), true)
		}
	}
	use = func(id link.BindingID, observes bool) {
		wasLive := r.Bindings[id].IsLive
		r.Bindings[id] = Binding{true, observes || r.Bindings[id].IsObserved}
		switch b := &p.Bindings[id]; {
		case wasLive:
		case b.Kind == link.Namespace:
			useAll(p.Exports(b.Module))
		case b.Kind == link.Property && p.Modules[b.Module].Kind == graph.ES:
			use(p.NamespaceOf(b.Module), true)
		}
	}
	for _, entry := range p.Entries {
		useAll(p.PublicExports(entry.Module))
	}
	neededBy := make([]int, len(p.Bindings))
	for id := range p.Modules {
		m, kept := &p.Modules[id], &r.Modules[id]
		kept.Matters, kept.HasCode, kept.HasEffects = true, m.Kind != graph.External, true
		need := func(binding link.BindingID) {
			if neededBy[binding] != id+1 && binding != link.NoBinding {
				neededBy[binding], kept.Needs = id+1, append(kept.Needs, binding)
			}
		}
		for i := range m.Uses {
			binding, node := m.Referent(analyze.UseID(i))
			if u := &m.Uses[i]; binding != link.NoBinding && !u.Is(analyze.Exported) {
				use(binding, node != u.Outer || !u.Is(analyze.Declared|analyze.Called|analyze.Probed|analyze.Written))
				if m.Scopes.Symbols[m.Symbol(analyze.UseID(i))].Declaration == scope.Import {
					need(binding)
				}
			}
		}
		for _, binding := range m.Bound {
			if b := &p.Bindings[binding]; b.Kind == link.Variable && int(b.Module) == id && !(b.Symbol == m.Default && m.DefaultIsAlias) {
				use(binding, len(m.Evals) > 0)
			} else if len(m.Evals) > 0 {
				use(binding, true)
				need(binding)
			}
		}
		for i, target := range m.Targets {
			if target != graph.NoModule && m.Requests[i].Kind != analyze.StaticImport && p.Modules[target].Kind != graph.External {
				use(p.NamespaceOf(target), true)
				useAll(p.PublicExports(target))
			}
		}
	}
	return r
}
