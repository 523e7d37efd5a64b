package link

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// awaits reports whether a module has a top-level await that may run. The
// first may have gone with a dead branch, but Node still takes the module for async.
func (w *wrapper) awaits(id graph.ModuleID) bool {
	return w.Modules[id].Await != syntax.None && w.live.Matters(id)
}

// findAsync marks the modules that reach a top-level await.
func (w *wrapper) findAsync() {
	var queue []graph.ModuleID
	for _, id := range w.Order {
		if w.awaits(id) {
			w.Wrapping[id].IsAsync = true
			queue = append(queue, id)
		}
	}
	if len(queue) == 0 {
		return
	}
	importers := make([][]graph.ModuleID, len(w.Modules))
	for _, id := range w.Order {
		for target := range w.Modules[id].Dependencies() {
			importers[target] = append(importers[target], id)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, id := range importers[queue[0]] {
			if !w.Wrapping[id].IsAsync && w.live.Matters(id) {
				w.Wrapping[id].IsAsync = true
				queue = append(queue, id)
			}
		}
	}
}

// awaitsInLine reports whether plain concatenation runs the start-up modules
// as the specification does: nothing that could be noticed goes on during a wait.
func (w *wrapper) awaitsInLine(eager []graph.ModuleID) bool {
	const none = -1
	// waitsFor holds the position of the last await that each module waits for, its own included.
	waitsFor := make([]int32, len(eager))
	first, latest := int32(none), int32(none)
	for position, id := range eager {
		m := &w.Modules[id]
		waitsFor[position] = none
		for target := range m.Dependencies() {
			// A cycle that is complete counts as one module; an importer that is still open is not waited for.
			if cycle := w.Modules[target].Cycle; cycle != graph.NoModule && cycle != m.Cycle {
				target = cycle
			}
			if earlier := w.Modules[target].Position; earlier < m.Position {
				waitsFor[position] = max(waitsFor[position], waitsFor[earlier])
			}
		}
		if waitsFor[position] != latest && !w.isInert(id) || w.Has(id) && w.Wrapping[id].IsAsync {
			return false
		}
		if w.awaits(id) {
			latest, waitsFor[position] = m.Position, m.Position
			if first == none {
				first = latest
			}
		}
	}
	return !w.isReachedDuringWait(first, int32(len(eager)))
}

// isInert reports whether nobody can tell when a module ran.
func (w *wrapper) isInert(id graph.ModuleID) bool {
	m := &w.Modules[id]
	if !w.live.Matters(id) || m.Kind == graph.External {
		return true
	}
	if m.Kind != graph.ES || m.IsCyclic() {
		return false
	}
	for statement, n := range m.Tree.List(m.Tree.Body) {
		if !m.IsInert(statement) && !w.live.Drops(id, n.Span) {
			return false
		}
	}
	// A cycle that has begun can call into modules that come later.
	for _, earlier := range w.Order[:m.Position] {
		if cycle := w.Modules[earlier].Cycle; cycle != graph.NoModule && w.Modules[cycle].Position > m.Position {
			return false
		}
	}
	return true
}

// isReachedDuringWait reports whether import() or require() can ask for a
// start-up module from the first await on, which concatenation may not have run yet.
func (w *wrapper) isReachedDuringWait(firstAwait, eagerCount int32) bool {
	for _, id := range w.Order {
		m := &w.Modules[id]
		for i, target := range m.Targets {
			if target == graph.NoModule || !w.live.Matters(id) || w.Modules[target].Kind == graph.External {
				continue
			}
			isLate := m.Position >= eagerCount || m.Requests[i].Kind != analyze.StaticImport
			if position := w.Modules[target].Position; isLate && firstAwait <= position && position < eagerCount {
				return true
			}
		}
	}
	return false
}
