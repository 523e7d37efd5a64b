package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// patientPasses is how often only the chunks at fault are split. After that a
// root that disagrees has all its chunks split, which bounds the time.
const patientPasses = 8

// rehearse works out what each chunk loads, and plays through every root. It
// splits the chunks that run a step out of turn, and reports whether none did.
// With a chunk for each step the files mirror the sources, so it comes to an end.
func (s *splitter) rehearse(pass int) bool {
	for i, c := range s.Chunks {
		c.Index, c.Dependencies, c.loads = i, nil, nil
	}
	isPlanned := make([]bool, len(s.Chunks))
	rank := make([]int, len(s.home))
	atFault := map[*Chunk]bool{}
	for i := range s.roots {
		r := &s.roots[i]
		for place, id := range r.steps {
			rank[id] = place + 1
		}
		order := s.loadOrder(r, func(c *Chunk) {
			if !isPlanned[c.Index] {
				isPlanned[c.Index] = true
				s.planLoads(c, rank)
			}
		})
		suspects := s.disagreement(r, order, rank)
		if first := slices.IndexFunc(suspects, isDivisible); first >= 0 && pass < patientPasses {
			atFault[suspects[first]] = true
		} else if suspects != nil {
			for _, c := range order {
				if isDivisible(c) {
					atFault[c] = true
				}
			}
		}
		for _, id := range r.steps {
			rank[id] = 0
		}
	}

	// In a cycle a file is looked into before it runs. Only one that mirrors a
	// module has all that the module would have by then: its functions and its namespace.
	if len(atFault) == 0 {
		s.findCycles()
		for _, c := range s.Chunks {
			if c.IsCyclic && isDivisible(c) {
				atFault[c] = true
			}
		}
	}

	var chunks []*Chunk
	for _, c := range s.Chunks {
		if atFault[c] {
			chunks = append(chunks, s.divide(c)...)
		} else {
			chunks = append(chunks, c)
		}
	}
	s.Chunks = chunks
	return len(atFault) == 0
}

func isDivisible(c *Chunk) bool { return len(c.units) > 1 }

// divide parts a chunk's free units from its ordered ones or, if it has only one kind, each from each.
func (s *splitter) divide(c *Chunk) (parts []*Chunk) {
	if free := slices.IndexFunc(c.units, func(u unit) bool { return !s.isFree[u] }); free > 0 {
		return []*Chunk{s.newChunk(c.units[:free]), s.newChunk(c.units[free:])}
	}
	for _, u := range c.units {
		parts = append(parts, s.newChunk([]unit{u}))
	}
	return parts
}

// planLoads lists what a chunk imports: first the free units that it needs,
// then its modules' imports, in the order in which the current root runs them.
func (s *splitter) planLoads(c *Chunk, rank []int) {
	loadFree := func(u unit) {
		if s.isFree[u] && s.home[u] != c {
			c.load(Source{Chunk: s.home[u]})
		}
	}
	var imports []graph.ModuleID
	steps := 0
	for _, u := range c.units {
		s.supplies(u, loadFree)
		if s.isFree[u] || s.wrapping.Has(graph.ModuleID(u)) {
			continue
		}
		steps++
		for target := range s.program.Modules[u].Dependencies() {
			if !s.isFree[target] && s.home[target] != c && s.preloaded[target] == s.preloaded[u] {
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
			c.load(Source{External: id})
		} else {
			c.load(Source{Chunk: s.home[id]})
		}
	}
	for _, id := range s.externalsOf(c) {
		c.load(Source{External: id})
	}
}

// loadOrder returns the chunks that loading a root runs, as an engine would. It calls enter before it looks into one.
func (s *splitter) loadOrder(r *root, enter func(*Chunk)) (order []*Chunk) {
	type frame struct {
		chunk *Chunk
		next  int
	}
	var stack []frame
	isMet := make([]bool, len(s.Chunks))
	meet := func(c *Chunk) {
		if c != nil && !isMet[c.Index] && (r.isEntry || !s.isPreloaded(c)) {
			isMet[c.Index] = true
			enter(c)
			stack = append(stack, frame{chunk: c})
		}
	}
	load := func(u unit) {
		for meet(s.home[u]); len(stack) > 0; {
			if top := &stack[len(stack)-1]; top.next < len(top.chunk.Dependencies) {
				top.next++
				meet(top.chunk.Dependencies[top.next-1].Chunk)
			} else {
				order, stack = append(order, top.chunk), stack[:len(stack)-1]
			}
		}
	}
	load(s.start(r))
	s.shows(r, load)
	return order
}

// disagreement returns the chunks involved where a root first goes wrong, or nil.
func (s *splitter) disagreement(r *root, order []*Chunk, rank []int) (suspects []*Chunk) {
	expected := s.ordered(r)
	hasRun := make([]bool, len(s.home))
	for _, c := range order {
		for _, u := range c.units {
			if !s.isFree[u] {
				if len(expected) == 0 {
					return []*Chunk{c}
				} else if expected[0] != u {
					return []*Chunk{c, s.home[expected[0]]}
				}
				expected = expected[1:]
			}
			s.supplies(u, func(supply unit) {
				if s.isFree[supply] && !hasRun[supply] && s.mustPrecede(supply, u, rank) && (r.isEntry || !s.isPreloaded(s.home[supply])) {
					suspects = append(suspects, s.home[supply], c)
				}
			})
			if hasRun[u] = true; suspects != nil {
				return suspects
			}
		}
	}
	if len(expected) > 0 {
		return []*Chunk{s.home[expected[0]]}
	}
	return nil
}

func (s *splitter) isPreloaded(c *Chunk) bool { return s.preloaded[c.units[len(c.units)-1]] }

// mustPrecede reports whether a free unit has to run before one that it supplies.
func (s *splitter) mustPrecede(supply, user unit, rank []int) bool {
	switch {
	case supply == s.runtime():
		return true
	case !s.isStep(user):
		return false // A definition only has to be there when some step asks for it.
	case !s.isStep(supply):
		return true
	}
	cycle := s.program.Modules[supply].Cycle
	return rank[supply] < rank[user] && (cycle == graph.NoModule || cycle != s.program.Modules[user].Cycle)
}

// findCycles marks the chunks that import themselves, and those between such cycles.
// It peels off the chunks that have no importer, then those that import nothing.
func (b *builder) findCycles() {
	imports, importers := map[*Chunk][]*Chunk{}, map[*Chunk][]*Chunk{}
	for _, c := range b.Chunks {
		c.IsCyclic = true
		for _, load := range c.Dependencies {
			if load.Chunk != nil {
				imports[c], importers[load.Chunk] = append(imports[c], load.Chunk), append(importers[load.Chunk], c)
			}
		}
	}
	peel := func(before, after map[*Chunk][]*Chunk) {
		peeled := map[*Chunk]int{}
		work := slices.DeleteFunc(slices.Clone(b.Chunks), func(c *Chunk) bool { return len(before[c]) > 0 })
		for ; len(work) > 0; work = work[1:] {
			work[0].IsCyclic = false
			for _, next := range after[work[0]] {
				if peeled[next]++; peeled[next] == len(before[next]) {
					work = append(work, next)
				}
			}
		}
	}
	peel(importers, imports)
	peel(imports, importers)
}
