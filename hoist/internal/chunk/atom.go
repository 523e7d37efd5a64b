package chunk

import (
	"iter"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// An atom is something that goes into exactly one chunk. With n modules, the
// first n are the steps that run them, the next n are their entries in the
// runtime's table, and the last is the runtime.
type atom int32

func (b *builder) definition(id graph.ModuleID) atom { return atom(len(b.program.Modules)) + atom(id) }
func (b *builder) runtime() atom                     { return atom(2 * len(b.program.Modules)) }
func (b *builder) isStep(a atom) bool                { return int(a) < len(b.program.Modules) }

// moduleOf returns the module of any atom but the runtime.
func (b *builder) moduleOf(a atom) graph.ModuleID {
	return graph.ModuleID(int(a) % len(b.program.Modules))
}

func (b *builder) isExternal(id graph.ModuleID) bool {
	return b.program.Modules[id].Kind == graph.External
}

// code returns the atom that holds a bundled module's code.
func (b *builder) code(id graph.ModuleID) atom {
	if b.wrapping.Has(id) {
		return b.definition(id)
	}
	return atom(id)
}

func (b *builder) newChunk(atoms []atom) *Chunk {
	c := &Chunk{Facade: graph.NoModule, atoms: atoms}
	for _, a := range atoms {
		b.chunkOf[a] = c
	}
	return c
}

// needs iterates over the bindings that an atom's code names, its own module's aside.
func (b *builder) needs(a atom) iter.Seq[link.BindingID] {
	return func(yield func(link.BindingID) bool) {
		id := b.moduleOf(a)
		if a == b.runtime() || a != b.code(id) {
			return
		}
		for _, binding := range b.live.Modules[id].Needs {
			if !yield(b.program.Base(binding)) {
				return
			}
		}
		if b.hasObject[id] && b.program.Modules[id].Kind == graph.ES {
			b.liveBindings(b.program.Exports(id))(yield)
		}
	}
}

// liveBindings iterates over the live bindings behind a list of exports.
func (b *builder) liveBindings(exports *link.Exports) iter.Seq[link.BindingID] {
	return func(yield func(link.BindingID) bool) {
		for _, export := range exports.Named {
			if export.Binding != Runtime && b.live.Bindings[export.Binding].IsLive && !yield(b.program.Base(export.Binding)) {
				return
			}
		}
		for _, source := range b.program.StarSources(exports) {
			if !yield(b.program.Base(source)) {
				return
			}
		}
	}
}

// calls iterates over the targets of a module's live requests of one kind.
func (b *builder) calls(id graph.ModuleID, kind analyze.RequestKind) iter.Seq[graph.ModuleID] {
	return func(yield func(graph.ModuleID) bool) {
		m := &b.program.Modules[id]
		for i, target := range m.Targets {
			request := &m.Requests[i]
			if request.Kind != kind || target == graph.NoModule || b.isExternal(target) {
				continue
			}
			if (m.Kind == graph.Interop || b.live.Keeps(id, request.Span.Start)) && !yield(target) {
				return
			}
		}
	}
}

// eachRequirement calls visit with each atom that must be loaded for an atom to work.
// That says nothing of when it runs: a wrapped module's definition only has to be there.
func (b *builder) eachRequirement(a atom, visit func(atom)) {
	if a == b.runtime() {
		return
	}
	id := b.moduleOf(a)
	for binding := range b.needs(a) {
		b.eachProvider(binding, visit)
	}
	switch {
	case a != b.code(id):
		visit(b.definition(id))
	case b.wrapping.Has(id):
		for target := range b.program.Modules[id].Dependencies() {
			if b.wrapping.Has(target) {
				visit(b.definition(target))
			}
		}
		for target := range b.calls(id, analyze.Require) {
			visit(b.code(target))
		}
	}
	if b.usesRuntime(a) {
		visit(b.runtime())
	}
}

// eachProvider calls visit with the atoms that a binding is read through.
func (b *builder) eachProvider(binding link.BindingID, visit func(atom)) {
	if id := b.program.Bindings[binding].Module; b.wrapping.Has(id) {
		visit(b.definition(id))
		visit(b.runtime())
	} else if !b.isExternal(id) {
		visit(atom(id))
	}
}

// usesRuntime reports whether an atom calls the runtime for another reason than to read a binding.
func (b *builder) usesRuntime(a atom) bool {
	if a == b.runtime() {
		return false
	}
	id := b.moduleOf(a)
	for target := range b.calls(id, analyze.DynamicImport) {
		if b.wrapping.Has(target) {
			return true
		}
	}
	return b.wrapping.Has(id)
}

// externalsOf returns the externals that a chunk's modules import, in evaluation order.
func (b *builder) externalsOf(c *Chunk) (externals []graph.ModuleID) {
	for _, a := range c.atoms {
		if id := b.moduleOf(a); a != b.runtime() && a == b.code(id) {
			for _, target := range b.effectiveImports(id) {
				if b.isExternal(target) {
					externals = append(externals, target)
				}
			}
		}
	}
	slices.SortFunc(externals, func(x, y graph.ModuleID) int {
		return int(b.program.Modules[x].Position - b.program.Modules[y].Position)
	})
	return slices.Compact(externals)
}
