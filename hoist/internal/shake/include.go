package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An inclusion is how far a module has come toward the bundle. Its effects
// count only if it is included, which "sideEffects" in package.json can prevent.
type inclusion uint8

const (
	// Static imports lead to it from an entry, or from a requested module.
	reached inclusion = 1 << iota
	// A live import() or require() asks for it.
	requested
	// It has a live binding, or re-exports from a module that is exporting.
	exporting
	// It is an entry or has a live binding. Or else it may have side effects,
	// and is exporting or imported by an included module.
	included
)

func (i inclusion) has(all inclusion) bool { return i&all == all }

// A moduleStep is a module that has just gained an inclusion.
type moduleStep struct {
	module graph.ModuleID
	gained inclusion
}

func (k *marker) advance(id graph.ModuleID, to inclusion) {
	if state := &k.modules[id]; !state.has(to) {
		state.inclusion |= to
		k.pendingModules = append(k.pendingModules, moduleStep{id, to})
	}
}

// run includes a module unless its package says that it has no side effects.
func (k *marker) run(id graph.ModuleID) {
	if k.modules[id].hasSideEffects {
		k.advance(id, included)
	}
}

func (k *marker) step(step moduleStep) {
	m := &k.program.Modules[step.module]
	switch step.gained {
	case reached:
		for target := range m.Dependencies() {
			k.advance(target, reached)
		}
	case exporting:
		for _, forwarder := range k.forwarders[step.module] {
			k.advance(forwarder, exporting)
		}
	case included:
		if k.knowsEffects {
			k.start(step.module)
		}
		for target := range m.Dependencies() {
			k.run(target)
		}
		return
	}
	if !k.modules[step.module].has(reached | exporting) {
		return
	}
	// A barrel that is dropped still runs the bare imports that set up what it re-exports:
	//
	//	import "./polyfill.js"; export * from "./needs-polyfill.js";
	k.run(step.module)
	for target := range m.BareImports() {
		k.run(target)
	}
}

// markMattering sets [Module.Matters].
func (s *shaker) markMattering() {
	p, results := s.program, s.result.Modules
	for id := range results {
		m, state := &p.Modules[id], &s.modules[id]
		// An await that is left in a dead branch still changes the order.
		isFelt := m.Kind != graph.ES || m.Await != syntax.None
		results[id].Matters = results[id].HasCode || s.result.Bindings[p.NamespaceOf(graph.ModuleID(id))].IsLive ||
			state.has(included) && isFelt || state.has(requested)
	}
	for _, entry := range p.Entries {
		results[entry.Module].Matters = true
	}
	// What a module imports comes before it, except in a cycle, where all matter if one does.
	for _, id := range p.Order {
		m := &p.Modules[id]
		if !s.modules[id].has(reached) {
			continue
		}
		for target := range m.Dependencies() {
			results[id].Matters = results[id].Matters || results[target].Matters
		}
		if m.IsCyclic() && results[id].Matters {
			results[m.Cycle].Matters = true
		}
	}
	for id := range results {
		if m := &p.Modules[id]; m.IsCyclic() && results[m.Cycle].Matters {
			results[id].Matters = true
		}
	}
}
