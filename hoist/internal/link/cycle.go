package link

import (
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// maxFilesNamed keeps the message about a large cycle brief.
const maxFilesNamed = 12

// reportCycles gives one message for each set of modules that import each
// other, unless they are all installed packages.
func (p *Program) reportCycles(isError bool, log *diag.Log) {
	members := map[graph.ModuleID][]graph.ModuleID{}
	for _, id := range p.Order {
		if m := &p.Modules[id]; m.IsCyclic() {
			members[m.Cycle] = append(members[m.Cycle], id)
		}
	}
	for _, cycle := range members {
		own := slices.IndexFunc(cycle, func(id graph.ModuleID) bool { return !p.Modules[id].IsInstalled })
		if own < 0 {
			continue
		}
		ring := p.shortestRing(cycle[own])
		first := &p.Modules[ring[0]]
		request := first.Requests[p.importOf(first, ring[1%len(ring)])]
		message := diag.Message{IsWarning: !isError, File: first.File, Span: request.Span}
		message.Text = "import cycle: " + p.listFiles(ring, " -> ") + " -> " + first.File.Path
		message.Code = diag.CircularDependency
		// Rollup starts the list with the module that is entered first, and so runs last.
		entered := slices.Index(ring, slices.MaxFunc(ring, func(a, b graph.ModuleID) int { return int(p.Modules[a].Position - p.Modules[b].Position) }))
		for _, id := range slices.Concat(ring[entered:], ring[:entered+1]) {
			message.IDs = append(message.IDs, p.Modules[id].ID)
		}

		if len(cycle) > len(ring) {
			inRing := make(map[graph.ModuleID]bool, len(ring))
			for _, id := range ring {
				inRing[id] = true
			}
			message.Note("also in it: %s", p.listFiles(slices.DeleteFunc(cycle, func(id graph.ModuleID) bool { return inRing[id] }), ", "))
		}
		log.Add(message)
	}
}

func (p *Program) importOf(m *Module, target graph.ModuleID) (request int) {
	for m.Targets[request] != target || m.Requests[request].Kind != analyze.StaticImport {
		request++
	}
	return request
}

// shortestRing returns the fewest imports that lead from a cyclic module back to it, starting with it.
func (p *Program) shortestRing(start graph.ModuleID) []graph.ModuleID {
	importers := map[graph.ModuleID]graph.ModuleID{}
	for queue := []graph.ModuleID{start}; ; queue = queue[1:] {
		for target := range p.Modules[queue[0]].Dependencies() {
			if target == start {
				ring := []graph.ModuleID{queue[0]}
				for ring[len(ring)-1] != start {
					ring = append(ring, importers[ring[len(ring)-1]])
				}
				slices.Reverse(ring)
				return ring
			}
			if _, isMet := importers[target]; !isMet && p.Modules[target].Cycle == p.Modules[start].Cycle {
				importers[target], queue = queue[0], append(queue, target)
			}
		}
	}
}

func (p *Program) listFiles(modules []graph.ModuleID, separator string) string {
	var paths []string
	for _, id := range modules[:min(len(modules), maxFilesNamed)] {
		paths = append(paths, p.Modules[id].File.Path)
	}
	if more := len(modules) - maxFilesNamed; more > 0 {
		paths = append(paths, fmt.Sprintf("(%d more)", more))
	}
	return strings.Join(paths, separator)
}

// reportEarlyReads warns where a cycle lets top-level code, or a function that
// it calls, read a variable of a module that has not run.
func (p *Program) reportEarlyReads(log *diag.Log) {
	// Each function is followed once: a later call finds more variables set, not fewer.
	followed := map[BindingID]bool{}
	type stretch struct {
		module *Module
		span   syntax.Span
		runs   func(analyze.UseID) bool
	}
	for _, id := range p.Order {
		running := &p.Modules[id]
		if !running.IsCyclic() || running.IsInstalled {
			continue
		}
		atTopLevel := func(use analyze.UseID) bool { return !running.Uses[use].Is(analyze.Deferred) }
		for work := []stretch{{running, syntax.Span{End: syntax.Pos(len(running.File.Text))}, atTopLevel}}; len(work) > 0; work = work[1:] {
			m := work[0].module
			for use, end := m.UsesIn(work[0].span); use < end; use++ {
				if !work[0].runs(use) || m.Uses[use].Is(analyze.Exported|analyze.Declared) || m.Uses[use].IsBare(analyze.Written) {
					continue
				}
				binding, node := m.Referent(use)
				b := &p.Bindings[binding]
				if b.Kind != Variable {
					continue
				}
				home := &p.Modules[b.Module]
				if home.Position > running.Position && home.Scopes.Symbols[b.Symbol].Declaration != scope.FunctionName {
					log.Warnf(m.File, m.Tree.At(node).Span, "%q is read before it is initialised", m.Tree.Text(m.Tree.At(node).Span)).
						Note("an import cycle makes %s run before %s, which declares it", running.File.Path, home.File.Path)
				} else if function := home.FunctionOf(b.Symbol); function != syntax.None && !followed[binding] && node == m.Uses[use].Outer && m.Uses[use].Is(analyze.Called) {
					followed[binding] = true
					work = append(work, stretch{home, home.Tree.At(function).Span, func(use analyze.UseID) bool { return home.FunctionAround(use) == function }})
				}
			}
		}
	}
}
