package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// A splitter shares the atoms out among chunks.
//
// An atom is pure if nobody can tell when it runs. Pure atoms are loaded by
// those that need them, and ship with all others that the same roots reach.
// The other steps are ordered: they ship together only where they follow each
// other for every root.
type splitter struct {
	*builder
	// These are indexed by atom.
	isPure []bool
	// rootSet numbers the set of roots that reach it; 0 is the empty set.
	rootSet []int32
	// preloaded marks those that have run before any import() can end.
	preloaded []bool
	// manual holds the name of its chunk, if the user has chosen one.
	manual []string
	// rootsRunning counts the roots that have it as a step. It is made on demand.
	rootsRunning []int32

	// Each simulated loading has a number. It marks the chunks that it has met and the atoms that it has run.
	loading       int32
	metIn, hasRun []int32
}

func (b *builder) split() {
	count := len(b.chunkOf)
	s := &splitter{builder: b, rootSet: make([]int32, count), preloaded: make([]bool, count), manual: make([]string, count), hasRun: make([]int32, count)}
	s.findEffectsBelow()
	s.findPure()
	s.findManual()
	s.findRootSets()
	s.group()
	for pass := 0; !s.checkOrder(pass); pass++ {
	}
	if len(s.Manual) > 0 {
		s.warnOfManualCycles()
		s.warnOfManualOrder()
	}
}

// findPure marks the atoms that have no effect, and import no module that has.
func (s *splitter) findPure() {
	s.isPure = slices.Repeat([]bool{true}, len(s.chunkOf))
	importers := make([][]graph.ModuleID, len(s.program.Modules))
	var ordered []graph.ModuleID
	for _, id := range s.program.Order {
		if !s.live.Matters(id) {
			continue
		}
		for target := range s.program.Modules[id].Dependencies() {
			importers[target] = append(importers[target], id)
		}
		if s.live.Modules[id].HasEffects || s.isExternal(id) || s.wrapping.Has(id) || s.wrapping[id].IsAsync {
			s.isPure[id], ordered = false, append(ordered, id)
		}
	}
	for ; len(ordered) > 0; ordered = ordered[1:] {
		for _, id := range importers[ordered[0]] {
			if s.isPure[id] {
				s.isPure[id], ordered = false, append(ordered, id)
			}
		}
	}
}

// ordered returns the ordered steps that loading a root runs.
func (s *splitter) ordered(r *root) (steps []atom) {
	for _, id := range r.steps {
		if !s.isPure[id] {
			steps = append(steps, atom(id))
		}
	}
	return steps
}

// findRootSets refines the atoms' sets of roots, one root at a time. What the
// start-up has loaded is there for every import(), so those count as one root
// to it, or as none if the entry's file may export it.
func (s *splitter) findRootSets() {
	count := int32(0)
	refine := func(reached []atom) {
		extended := map[int32]int32{}
		for _, a := range reached {
			if extended[s.rootSet[a]] == 0 {
				count++
				extended[s.rootSet[a]] = count
			}
			s.rootSet[a] = extended[s.rootSet[a]]
		}
	}
	marks := make([]int, len(s.chunkOf))
	var shared []atom
	for i := range s.roots {
		r := &s.roots[i]
		seeds := s.ordered(r)
		addPure := func(a atom) {
			if s.isPure[a] {
				seeds = append(seeds, a)
			}
		}
		addPure(s.start(r))
		s.eachExported(r, addPure)
		reached := s.reach(seeds, marks, i+1, func(a atom) bool {
			if s.preloaded[a] {
				shared = append(shared, a)
			}
			return !s.preloaded[a]
		})
		refine(reached)
		if r.isEntry() && s.hasStartUp() {
			for _, a := range reached {
				s.preloaded[a] = true
			}
		}
	}
	if !s.isExtensible(&s.roots[0]) {
		refine(s.reach(shared, marks, len(s.roots)+1, func(atom) bool { return true }))
	}
}

// reach returns some atoms and all pure ones that they require. It marks them
// with a number, and goes no further than an atom that enter refuses.
func (s *splitter) reach(seeds []atom, marks []int, mark int, enter func(atom) bool) (reached []atom) {
	add := func(a atom) {
		if marks[a] != mark {
			marks[a] = mark
			if enter(a) {
				reached = append(reached, a)
			}
		}
	}
	for _, a := range seeds {
		add(a)
	}
	for next := 0; next < len(reached); next++ {
		s.eachRequirement(reached[next], func(a atom) {
			if s.isPure[a] {
				add(a)
			}
		})
	}
	return reached
}

// eachExported calls visit with the atoms behind the exports of a root's file.
func (b *builder) eachExported(r *root, visit func(atom)) {
	if r.isEntry() || !b.wrapping.Has(r.module) {
		for binding := range b.liveBindings(b.program.PublicExports(r.module)) {
			b.eachProvider(binding, visit)
		}
	}
}

// group makes the largest chunks that may be right: each run of ordered steps,
// and with the first run of a set of roots its pure atoms.
func (s *splitter) group() {
	s.groupManual()
	runs := s.findRuns()
	pure := map[int32][]atom{}
	var rootSets []int32
	note := func(a atom) {
		rootSet := s.rootSet[a]
		switch {
		case rootSet == 0 || !s.isPure[a] || s.manual[a] != "":
		case s.PreserveModules || a == s.runtime() && len(s.Manual) > 0:
			s.Chunks = append(s.Chunks, s.newChunk([]atom{a}))
		default:
			if pure[rootSet] == nil {
				rootSets = append(rootSets, rootSet)
			}
			pure[rootSet] = append(pure[rootSet], a)
		}
	}
	note(s.runtime())
	for _, id := range s.program.Order {
		note(s.definition(id))
		note(atom(id))
	}

	for _, run := range runs {
		// Those who need only the pure atoms must not come to wait for an await.
		if rootSet := s.rootSet[run[0]]; !s.wrapping[run[0]].IsAsync {
			run, pure[rootSet] = append(pure[rootSet], run...), nil
		}
		s.Chunks = append(s.Chunks, s.newChunk(run))
	}
	for _, rootSet := range rootSets {
		if atoms := pure[rootSet]; atoms != nil {
			s.Chunks = append(s.Chunks, s.newChunk(atoms))
		}
	}
}

// findRuns returns the longest runs of ordered steps that are next to each other for all their roots.
func (s *splitter) findRuns() (runs [][]atom) {
	const unseen, none atom = -2, -1
	follows := slices.Repeat([]atom{unseen}, len(s.program.Modules))
	var all []atom
	for i := range s.roots {
		previous := none
		for _, a := range s.ordered(&s.roots[i]) {
			if s.manual[a] != "" {
				continue
			}
			// An async module is a file of its own, so that the engine schedules it as it would the source.
			if s.PreserveModules || previous != none && (s.rootSet[previous] != s.rootSet[a] || s.wrapping[previous].IsAsync || s.wrapping[a].IsAsync) {
				previous = none
			}
			if follows[a] == unseen {
				follows[a], all = previous, append(all, a)
			} else if follows[a] != previous {
				follows[a] = none
			}
			previous = a
		}
	}
	for _, a := range all {
		if follows[a] == none {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], a)
	}
	return runs
}
