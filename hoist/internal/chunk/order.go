package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// maxLocalPasses is how often only the chunks at fault are split. After that a
// root that goes wrong has all its chunks split, which bounds the time.
const maxLocalPasses = 8

// checkOrder simulates loading each root, and splits any chunk that would run a module out of turn:
//
//	// a.js: import './x.js'; import './y.js';
//	// b.js: import './y.js'; import './x.js';   x and y cannot share a chunk
//
// It reports whether none did. With a chunk for each step the files mirror the sources, so it comes to an end.
func (s *splitter) checkOrder(pass int) bool {
	for i, c := range s.Chunks {
		c.Index, c.Dependencies, c.dependencies = i, nil, nil
	}
	s.metIn = make([]int32, len(s.Chunks))
	isListed := make([]bool, len(s.Chunks))
	rank := make([]int, len(s.chunkOf))
	atFault, isDone := map[*Chunk]bool{}, true
	for i := range s.roots {
		r := &s.roots[i]
		for place, id := range r.steps {
			rank[id] = place + 1
		}
		if r.hoisting == hoistingOn {
			s.hoistImports(r)
		}
		order := s.loadOrder(r, func(c *Chunk) {
			if !isListed[c.Index] {
				isListed[c.Index] = true
				s.listDependencies(c, rank)
			}
		})
		if suspects := s.firstViolation(r, order, rank); suspects != nil {
			culprits, mayHelp := s.remedy(r, suspects, order, pass)
			isDone = isDone && !mayHelp
			for _, c := range culprits {
				atFault[c] = true
			}
		}
		for _, id := range r.steps {
			rank[id] = 0
		}
	}

	// In a cycle, other files may call a file's functions or read its namespace
	// before it runs. Only a file with a single module has those ready by then.
	if isDone {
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
	return isDone && len(atFault) == 0
}

// remedy answers a root that runs a step out of turn, with the mildest means
// that is left. It returns the chunks to split, and whether anything has changed.
func (s *splitter) remedy(r *root, suspects, loaded []*Chunk, pass int) (culprits []*Chunk, mayHelp bool) {
	if r.hoisting == hoistingUntried && s.canHoist(r) {
		r.hoisting = hoistingOn
		return nil, true
	}
	if first := slices.IndexFunc(suspects, isDivisible); first >= 0 && pass < maxLocalPasses {
		return suspects[first : first+1], true
	}
	wasHoisting := r.hoisting == hoistingOn
	r.hoisting = hoistingOff
	culprits = slices.DeleteFunc(loaded, func(c *Chunk) bool { return !isDivisible(c) })
	return culprits, wasHoisting || len(culprits) > 0
}

func isDivisible(c *Chunk) bool { return len(c.atoms) > 1 && !c.isManual }

// divide parts a chunk's pure atoms from its ordered ones or, if it has only one kind, each from each.
func (s *splitter) divide(c *Chunk) (parts []*Chunk) {
	if pure := slices.IndexFunc(c.atoms, func(a atom) bool { return !s.isPure[a] }); pure > 0 {
		return []*Chunk{s.newChunk(c.atoms[:pure]), s.newChunk(c.atoms[pure:])}
	}
	for _, a := range c.atoms {
		parts = append(parts, s.newChunk([]atom{a}))
	}
	return parts
}

// loadOrder returns the chunks that loading a root runs, as an engine would. It calls enter before it looks into one.
func (s *splitter) loadOrder(r *root, enter func(*Chunk)) (order []*Chunk) {
	type frame struct {
		chunk *Chunk
		next  int
	}
	var stack []frame
	s.loading++
	meet := func(c *Chunk) {
		if c != nil && s.metIn[c.Index] != s.loading && !s.isLoadedBefore(r, c) {
			s.metIn[c.Index] = s.loading
			enter(c)
			stack = append(stack, frame{chunk: c})
		}
	}
	load := func(a atom) {
		for meet(s.chunkOf[a]); len(stack) > 0; {
			if top := &stack[len(stack)-1]; top.next < len(top.chunk.Dependencies) {
				top.next++
				meet(top.chunk.Dependencies[top.next-1].Chunk)
			} else {
				order, stack = append(order, top.chunk), stack[:len(stack)-1]
			}
		}
	}
	load(s.start(r))
	s.eachExported(r, load)
	return order
}

// firstViolation returns the chunks involved where the loading of a root first goes wrong, or nil.
func (s *splitter) firstViolation(r *root, order []*Chunk, rank []int) (suspects []*Chunk) {
	expected := slices.DeleteFunc(s.ordered(r), func(a atom) bool { return s.manual[a] != "" })
	for _, c := range order {
		for _, a := range c.atoms {
			switch {
			case s.isPure[a] || c.isManual:
			case len(expected) == 0:
				return []*Chunk{c}
			case expected[0] != a:
				return []*Chunk{c, s.chunkOf[expected[0]]}
			default:
				expected = expected[1:]
			}
			s.eachRequirement(a, func(required atom) {
				if s.isPure[required] && s.hasRun[required] != s.loading && s.mustPrecede(required, a, rank) && !s.isLoadedBefore(r, s.chunkOf[required]) {
					suspects = append(suspects, s.chunkOf[required], c)
				}
			})
			if suspects != nil {
				return suspects
			}
			s.hasRun[a] = s.loading
		}
	}
	if len(expected) > 0 {
		return []*Chunk{s.chunkOf[expected[0]]}
	}
	return nil
}

// isLoadedBefore reports whether a chunk is sure to have run before a root is asked for.
func (s *splitter) isLoadedBefore(r *root, c *Chunk) bool {
	return !r.isEntry() && (s.preloaded[c.atoms[0]] || c.isManual && slices.ContainsFunc(c.atoms, func(a atom) bool { return s.preloaded[a] }))
}

// mustPrecede reports whether a pure atom has to run before one that requires it.
func (s *splitter) mustPrecede(required, user atom, rank []int) bool {
	switch {
	case required == s.runtime():
		return true
	case !s.isStep(user):
		return false // A definition only has to be there when some step asks for it.
	case !s.isStep(required):
		return true
	}
	cycle := s.program.Modules[required].Cycle
	return (rank[user] == 0 || rank[required] < rank[user]) && (cycle == graph.NoModule || cycle != s.program.Modules[user].Cycle)
}
