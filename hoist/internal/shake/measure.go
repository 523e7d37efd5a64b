package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/retain"
)

// Base returns what stays whatever is imported.
func (m *Meter) Base() retain.Size { return m.markBase(make([]bool, len(m.graph.Sizes))) }

func (m *Meter) markBase(marked []bool) retain.Size {
	if entry := m.shaker.program.Entries[0].Module; m.shaker.modules[entry].hasSideEffects {
		return m.graph.Mark(m.module(entry, includedModule), marked)
	}
	return retain.Size{}
}

// maxRemarking bounds the number of exports times that of parts, up to which each export is marked by itself.
const maxRemarking = 1 << 23

// Exports returns what stays if one export alone is imported, for each of them.
func (m *Meter) Exports(exports []link.Export) []retain.Size {
	s := m.shaker
	if len(exports)*len(s.parts) <= maxRemarking && slices.ContainsFunc(s.parts, func(p part) bool { return p.maySpecialize }) {
		return m.markEach(exports)
	}
	marked, roots := make([]bool, len(m.graph.Sizes)), make([]retain.Node, len(exports))
	for i, export := range exports {
		roots[i] = m.binding(export.Binding)
	}
	base := m.markBase(marked)
	sizes := m.graph.Each(roots, marked)
	for i := range sizes {
		sizes[i] = sizes[i].Plus(base)
	}
	return sizes
}

// markEach also sees the branches that go because fewer calls are left, which the graph does not:
//
//	function copy(value, deep) { if (deep) … }
//	export const shallow = value => copy(value), deep = value => copy(value, true);
func (m *Meter) markEach(exports []link.Export) []retain.Size {
	spare := Shake(m.shaker.program, m.shaker.Options).shaker
	k := &marker{scanner: spare.scanner(0), forwarders: spare.findForwarders(), knowsEffects: true}
	entry := spare.program.Entries[0].Module
	sizes, marked := make([]retain.Size, len(exports)), make([]bool, len(m.graph.Sizes))
	for i, export := range exports {
		spare.unmark()
		k.advance(entry, reached)
		k.run(entry)
		k.use(export.Binding, true)
		k.spread()

		clear(marked)
		for id, binding := range spare.result.Bindings {
			marked[m.binding(link.BindingID(id))] = !binding.IsLive
		}
		sizes[i] = m.markBase(marked).Plus(m.graph.Mark(m.binding(export.Binding), marked))
		for id := range spare.parts {
			if p := &spare.parts[id]; p.specialized != nil && marked[m.part(partID(id), wholePart)] {
				sizes[i] = sizes[i].Plus(m.deadSize(p, m.shaker.parts[id].liveContents())).Minus(m.deadSize(p, p.specialized))
			}
		}
	}
	return sizes
}

// unmark undoes all that a marker has done.
func (s *shaker) unmark() {
	clear(s.result.Bindings)
	for id := range s.modules {
		s.modules[id].inclusion = 0
	}
	for id := range s.parts {
		p := &s.parts[id]
		p.marks = marks{}
		if p.evalScope != nil {
			p.evalScope.isLive = false
		}
	}
}

// Effects measures groups of effects, which together are all that are unconditional. It returns
// what each group keeps alive if it is the only one, and how much of that no other group does.
func (m *Meter) Effects(groups [][]Effect) (kept, exclusive []retain.Size) {
	// The modules that run anyway lead to other effects, which are not a group's doing.
	marked := make([]bool, len(m.graph.Sizes))
	for id, runs := range m.shaker.result.Running() {
		marked[m.module(graph.ModuleID(id), includedModule)] = runs
	}
	withGroups := retain.Graph{Sizes: slices.Clip(m.graph.Sizes), Edges: slices.Clip(m.graph.Edges)}
	roots, members := make([]retain.Node, len(groups)), make([][]retain.Node, len(groups))
	for i, group := range groups {
		for _, effect := range group {
			members[i] = append(members[i], m.effectOf(effect.part))
		}
		roots[i], marked = withGroups.Add(members[i]), append(marked, false)
	}
	return withGroups.Each(roots, marked), withGroups.Exclusive(members, marked)
}
