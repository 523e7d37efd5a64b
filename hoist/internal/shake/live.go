package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
)

// A marker spreads liveness. It works from stacks, since chains of references can be very long.
type marker struct {
	*scanner
	pendingParts      []partID
	pendingModules    []moduleStep
	pendingNamespaces []graph.ModuleID
	// forwarders holds the modules that export something of each module.
	forwarders [][]graph.ModuleID
	// knowsEffects reports that the dry run has ended. Until then, what it writes to parts must not be read.
	knowsEffects bool
}

// markExports keeps what the entries' exports refer to. That is most of a
// library, and needs no dry run, so the two can go on at once.
func (s *shaker) markExports() *marker {
	k := &marker{scanner: s.scanner(0), forwarders: s.findForwarders()}
	for id := range s.program.Bindings {
		if s.OpenModules && s.program.Bindings[id].Export != "" {
			k.generalize(s.declarations[id])
		}
	}
	for _, entry := range s.program.Entries {
		k.advance(entry.Module, reached)
		k.advance(entry.Module, included)
		if !s.dropsExports {
			k.useAll(s.program.PublicExports(entry.Module))
		}
	}
	for id := 0; s.KeepAll && id < len(s.modules); id++ {
		k.advance(graph.ModuleID(id), reached)
		k.advance(graph.ModuleID(id), included)
	}
	k.spread()
	return k
}

// markEffects keeps what the dry run has found: effects, and changes to what lives.
func (k *marker) markEffects() {
	k.knowsEffects = true
	for _, id := range k.program.Order {
		if k.modules[id].has(included) {
			k.start(id)
		}
	}
	for id := range k.parts {
		if p := &k.parts[id]; p.isLive {
			k.keepDependents(p)
		}
	}
	k.spread()
}

// spread goes on until nothing is pending.
func (k *marker) spread() {
	for {
		switch {
		case len(k.pendingModules) > 0:
			k.step(pop(&k.pendingModules))
		case len(k.pendingNamespaces) > 0:
			k.useAll(k.program.Exports(pop(&k.pendingNamespaces)))
		case len(k.pendingParts) > 0:
			k.visit(pop(&k.pendingParts))
		default:
			return
		}
	}
}

// start keeps what an included module runs for its own sake.
func (k *marker) start(id graph.ModuleID) {
	m := &k.program.Modules[id]
	for current, p := range k.partsOf(id) {
		switch {
		case p.isWanted, k.keepsWhole(id), p.effect != dryrun.NoEffect && p.remnant == nil:
			k.keep(current)
		case p.remnant != nil:
			k.bring(p, &p.remnant.contents)
		}
	}
	for _, piece := range m.Prologue {
		if piece.Kind == edit.VariablePiece || piece.Kind == edit.CalleePiece {
			k.use(m.BindingOf(piece.Symbol), true)
		}
	}
	if m.Kind == graph.Interop {
		k.load(m.Targets[0])
	}
}

func (k *marker) keep(id partID) {
	p := &k.parts[id]
	if id == 0 || p.isLive {
		return
	}
	p.isLive = true
	k.enqueue(id)
}

func (k *marker) enqueue(id partID) {
	if p := &k.parts[id]; !p.isQueued {
		p.isQueued, k.pendingParts = true, append(k.pendingParts, id)
	}
}

// visit keeps all that a live part needs. It is repeated when the part's parameters change.
func (k *marker) visit(id partID) {
	p := &k.parts[id]
	if p.parameters == nil {
		p.parameters = []parameter{} // It lives for another reason than a call.
	}
	p.isQueued, p.specialized = false, nil
	if len(p.parameters) > 0 {
		p.specialized = new(k.scan(p, p.parameters, p.Span))
	}
	k.bring(p, p.liveContents())
	if k.knowsEffects {
		k.keepDependents(p)
	}
	// An anonymous default export is declared by no name.
	if m := &k.program.Modules[p.module]; m.Default != 0 && !m.DefaultIsAlias && m.Facts[m.Default].Node == p.Node {
		k.use(m.BindingOf(m.Default), false)
	}
}

func (k *marker) keepDependents(p *part) {
	for _, dependent := range p.dependents {
		if other := &k.parts[dependent]; k.modules[other.module].has(included) {
			k.keep(dependent)
		} else {
			other.isWanted = true
		}
	}
}

// bring keeps the contents of code in a part.
func (k *marker) bring(p *part, c *contents) {
	for _, call := range c.calls {
		k.pass(p, call)
	}
	if all := c.evalScope; all != nil && !all.isLive {
		all.isLive = true
		k.bring(p, &contents{references: all.references})
	}
	for _, reference := range c.references {
		if reference.usage&loaded != 0 {
			k.load(k.program.Bindings[reference.binding].Module)
		}
		if reference.usage&^observed != loaded {
			k.use(reference.binding, reference.usage&observed != 0)
		}
	}
}

// load keeps the target of an import() or a require().
func (k *marker) load(id graph.ModuleID) {
	if state := &k.modules[id]; !state.has(requested) {
		state.inclusion |= requested
		k.advance(id, reached)
		if k.program.Modules[id].Kind != graph.External {
			k.use(k.program.NamespaceOf(id), true)
			k.useAll(k.program.PublicExports(id))
		}
	}
}

func (k *marker) useAll(exports *link.Exports) {
	for _, export := range exports.Named {
		k.use(export.Binding, true)
	}
	for _, source := range k.program.StarSources(exports) {
		k.use(source, true)
	}
}

func (k *marker) use(id link.BindingID, observes bool) {
	state, b := &k.result.Bindings[id], &k.program.Bindings[id]
	if observes && !state.IsObserved && id != link.NoBinding {
		state.IsObserved = true
		k.generalize(k.declarations[id])
	}
	if state.IsLive || id == link.NoBinding {
		return
	}
	state.IsLive = true
	k.advance(b.Module, included)
	k.advance(b.Module, exporting)
	switch {
	case b.Kind == link.Variable:
		k.keep(k.declarations[id])
	case b.Kind == link.Namespace:
		k.pendingNamespaces = append(k.pendingNamespaces, b.Module)
	case k.program.Modules[b.Module].Kind == graph.ES:
		k.use(k.program.ObjectOf(id), true)
	}
}

// findForwarders inverts the re-exports.
func (s *shaker) findForwarders() [][]graph.ModuleID {
	forwarders := make([][]graph.ModuleID, len(s.modules))
	for id := range s.program.Modules {
		m := &s.program.Modules[id]
		note := func(request analyze.RequestID) {
			if request != analyze.NoRequest && m.Targets[request] != graph.NoModule {
				forwarders[m.Targets[request]] = append(forwarders[m.Targets[request]], graph.ModuleID(id))
			}
		}
		for i := range m.Info.Exports {
			note(m.Info.Exports[i].From.Request)
		}
		for _, star := range m.Stars {
			note(star)
		}
	}
	return forwarders
}
