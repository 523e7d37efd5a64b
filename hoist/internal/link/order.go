package link

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// A Walk goes depth first along static imports, in source order, as evaluation
// does. It is a loop, since a chain of imports can be very long. All its
// functions may be nil.
type Walk struct {
	// Enter is called when a module is first met. If it returns false, the
	// module's imports are not followed.
	Enter func(graph.ModuleID) bool
	// Edge is called for each import, after its target was left or found to be met already.
	Edge func(importer, target graph.ModuleID)
	// Leave is called when the module would run.
	Leave func(graph.ModuleID)

	// metIn holds the round in which each module was last met. The current one is round+1.
	metIn []int32
	round int32
}

// Reset forgets which modules have been met.
func (w *Walk) Reset() { w.round++ }

func (w *Walk) hasMet(id graph.ModuleID) bool { return w.metIn[id] > w.round }

// From walks from a root, passing over the modules that earlier calls have met.
func (w *Walk) From(p *Program, root graph.ModuleID) {
	if w.metIn == nil {
		w.metIn = make([]int32, len(p.Modules))
	}
	type frame struct {
		module graph.ModuleID
		next   int // the request to follow next
	}
	var stack []frame
	enter := func(id graph.ModuleID) {
		w.metIn[id] = w.round + 1
		stack = append(stack, frame{module: id})
		if w.Enter != nil && !w.Enter(id) {
			stack[len(stack)-1].next = len(p.Modules[id].Targets)
		}
	}
	if !w.hasMet(root) {
		enter(root)
	}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		m := &p.Modules[top.module]
		if top.next == len(m.Targets) {
			stack = stack[:len(stack)-1]
			if w.Leave != nil {
				w.Leave(top.module)
			}
			continue
		}
		target := m.Targets[top.next]
		isImport := target != graph.NoModule && m.Requests[top.next].Kind == analyze.StaticImport
		if isImport && !w.hasMet(target) {
			enter(target)
			continue
		}
		top.next++
		if isImport && w.Edge != nil {
			w.Edge(top.module, target)
		}
	}
}

// sortModules fills in the order, and finds the cycles by Tarjan's method.
func (p *Program) sortModules() {
	type mark struct {
		index, low          int
		isOpen, importsSelf bool
	}
	marks := make([]mark, len(p.Modules))
	var open []graph.ModuleID
	walk := Walk{
		Enter: func(id graph.ModuleID) bool {
			marks[id] = mark{index: len(open), low: len(open), isOpen: true}
			open = append(open, id)
			return true
		},
		Edge: func(importer, target graph.ModuleID) {
			if m := &marks[importer]; marks[target].isOpen {
				m.low, m.importsSelf = min(m.low, marks[target].low), m.importsSelf || importer == target
			}
		},
		Leave: func(id graph.ModuleID) {
			p.Modules[id].Position = int32(len(p.Order))
			p.Order = append(p.Order, id)
			m := marks[id]
			if m.low < m.index {
				return
			}
			members := open[m.index:]
			open = open[:m.index]
			for _, member := range members {
				marks[member].isOpen = false
				if len(members) > 1 || m.importsSelf {
					p.Modules[member].Cycle = id
				}
			}
		},
	}
	p.Order = make([]graph.ModuleID, 0, len(p.Modules))
	for _, entry := range p.Entries {
		walk.From(p, entry.Module)
	}
	for id := range p.Modules {
		walk.From(p, graph.ModuleID(id))
	}
}
