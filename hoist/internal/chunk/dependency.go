package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// listDependencies lists what a chunk imports: first the pure atoms that it needs,
// then its modules' imports, in the order in which the current root runs them.
func (s *splitter) listDependencies(c *Chunk, rank []int) {
	var manual []*Chunk // These may hold effects too, so they wait for their turn.
	loadPure := func(a atom) {
		switch home := s.chunkOf[a]; {
		case !s.isPure[a] || home == c:
		case home.isManual:
			manual = append(manual, home)
		default:
			c.dependOn(Source{Chunk: home})
		}
	}
	var imports []graph.ModuleID
	steps := 0
	for _, a := range c.atoms {
		s.eachRequirement(a, loadPure)
		if s.isPure[a] || s.wrapping.Has(graph.ModuleID(a)) {
			continue
		}
		steps++
		for _, target := range s.importsOf(graph.ModuleID(a)) {
			if !s.isPure[target] && s.chunkOf[target] != c && (s.preloaded[target] == s.preloaded[a] || c.isManual && !s.isExternal(target)) {
				imports = append(imports, target)
			}
		}
	}
	// A lone module keeps its own order, which is right for whichever root enters its cycle.
	if steps > 1 {
		imports = slices.DeleteFunc(imports, s.isExternal)
		slices.SortStableFunc(imports, func(x, y graph.ModuleID) int { return rank[x] - rank[y] })
	}
	for _, id := range imports {
		if s.isExternal(id) {
			c.dependOn(Source{External: id})
		} else {
			c.dependOn(Source{Chunk: s.chunkOf[id]})
		}
	}
	for _, other := range manual {
		c.dependOn(Source{Chunk: other})
	}
	for _, id := range s.externalsOf(c) {
		c.dependOn(Source{External: id})
	}
}

// A hoisting says whether a root's chunk imports all chunks below it, and not only those that its modules import.
type hoisting uint8

const (
	hoistingUntried hoisting = iota
	hoistingOn
	hoistingOff
)

// canHoist reports whether further imports in a root's chunk can change the order for no other root, and of no await.
func (s *splitter) canHoist(r *root) bool {
	if s.rootsRunning == nil {
		s.rootsRunning = make([]int32, len(s.program.Modules))
		for i := range s.roots {
			for _, id := range s.roots[i].steps {
				s.rootsRunning[id]++
			}
		}
	}
	return s.rootsRunning[r.module] == 1 && !s.wrapping[r.module].IsAsync && !s.program.Modules[r.module].IsCyclic()
}

// hoistImports has a root's chunk import the others in the order in which they must run:
//
//	// main.js: import './a.js'; import './shared.js';
//	// a.js:    import './first.js'; import './shared.js';
//
// A chunk of several modules sorts its imports by when they run, which alone would put shared before a, and so before first.
func (s *splitter) hoistImports(r *root) {
	c, steps := s.chunkOf[r.module], s.ordered(r)
	for i, a := range steps {
		// A cycle is entered at the module that runs last.
		cycle := s.program.Modules[a].Cycle
		isInside := cycle != graph.NoModule && s.program.Modules[steps[i+1]].Cycle == cycle
		if s.chunkOf[a] != c && !isInside {
			c.dependOn(Source{Chunk: s.chunkOf[a]})
		}
	}
}

// findCycles marks the chunks that import themselves, and those between such cycles.
// It peels off the chunks that have no importer, then those that import nothing.
func (b *builder) findCycles() {
	imports, importers := map[*Chunk][]*Chunk{}, map[*Chunk][]*Chunk{}
	for _, c := range b.Chunks {
		c.IsCyclic = true
		for _, dependency := range c.Dependencies {
			if dependency.Chunk != nil {
				imports[c], importers[dependency.Chunk] = append(imports[c], dependency.Chunk), append(importers[dependency.Chunk], c)
			}
		}
	}
	peel := func(before, after map[*Chunk][]*Chunk) {
		peeled := map[*Chunk]int{}
		work := slices.DeleteFunc(slices.Clone(b.Chunks), func(c *Chunk) bool { return len(before[c]) > 0 })
		for ; len(work) > 0; work = work[1:] {
			work[0].IsCyclic = false
			for _, next := range after[work[0]] {
				peeled[next]++
				if peeled[next] == len(before[next]) {
					work = append(work, next)
				}
			}
		}
	}
	peel(importers, imports)
	peel(imports, importers)
}
