package chunk

import (
	"iter"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// A unit is something that goes into exactly one chunk. With n modules, the
// first n are the steps that run them, the next n are their entries in the
// runtime's table, and the last is the runtime.
type unit int32

func (b *builder) definition(id graph.ModuleID) unit { return unit(len(b.program.Modules)) + unit(id) }
func (b *builder) runtime() unit                     { return unit(2 * len(b.program.Modules)) }
func (b *builder) isStep(u unit) bool                { return int(u) < len(b.program.Modules) }

// moduleOf returns the module of any unit but the runtime.
func (b *builder) moduleOf(u unit) graph.ModuleID {
	return graph.ModuleID(int(u) % len(b.program.Modules))
}

func (b *builder) isExternal(id graph.ModuleID) bool {
	return b.program.Modules[id].Kind == graph.External
}

// code returns the unit that holds a bundled module's code.
func (b *builder) code(id graph.ModuleID) unit {
	if b.wrapping.Has(id) {
		return b.definition(id)
	}
	return unit(id)
}

func (b *builder) newChunk(units []unit) *Chunk {
	c := &Chunk{Facade: graph.NoModule, units: units}
	for _, u := range units {
		b.home[u] = c
	}
	return c
}

// needs iterates over the bindings that a unit's code names, its own module's aside.
func (b *builder) needs(u unit) iter.Seq[link.BindingID] {
	return func(yield func(link.BindingID) bool) {
		id := b.moduleOf(u)
		if u == b.runtime() || u != b.code(id) {
			return
		}
		for _, binding := range b.live.Modules[id].Needs {
			if !yield(binding) {
				return
			}
		}
		if b.hasObject[id] && b.program.Modules[id].Kind == graph.ES {
			b.contents(b.program.Exports(id))(yield)
		}
	}
}

// contents iterates over the live bindings behind a list of exports.
func (b *builder) contents(exports *link.Exports) iter.Seq[link.BindingID] {
	return func(yield func(link.BindingID) bool) {
		for _, export := range exports.Named {
			if export.Binding != Runtime && b.live.Bindings[export.Binding].IsLive && !yield(export.Binding) {
				return
			}
		}
		for _, star := range exports.Stars {
			if !yield(b.program.NamespaceOf(star)) {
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

// supplies calls visit with each unit that must be loaded for a unit to work.
// Unlike an import, that says nothing of when it runs.
func (b *builder) supplies(u unit, visit func(unit)) {
	if u == b.runtime() {
		return
	}
	id := b.moduleOf(u)
	for binding := range b.needs(u) {
		b.suppliers(binding, visit)
	}
	switch {
	case u != b.code(id):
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
	if b.usesRuntime(u) {
		visit(b.runtime())
	}
}

// suppliers calls visit with the units that a binding is read through.
func (b *builder) suppliers(binding link.BindingID, visit func(unit)) {
	if id := b.program.Bindings[binding].Module; b.wrapping.Has(id) {
		visit(b.definition(id))
		visit(b.runtime())
	} else if !b.isExternal(id) {
		visit(unit(id))
	}
}

// usesRuntime reports whether a unit calls the runtime for another reason than to read a binding.
func (b *builder) usesRuntime(u unit) bool {
	if u == b.runtime() {
		return false
	}
	id := b.moduleOf(u)
	for target := range b.calls(id, analyze.DynamicImport) {
		if b.wrapping.Has(target) {
			return true
		}
	}
	return b.wrapping.Has(id)
}

// externalsOf returns the externals that a chunk's modules import, in evaluation order.
func (b *builder) externalsOf(c *Chunk) (externals []graph.ModuleID) {
	for _, u := range c.units {
		if id := b.moduleOf(u); u != b.runtime() && u == b.code(id) {
			for target := range b.program.Modules[id].Dependencies() {
				if b.isExternal(target) && b.live.Matters(target) {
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
