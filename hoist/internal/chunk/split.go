package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// A splitter shares the units out among chunks.
//
// A unit is free if nobody can tell when it runs. Free units are loaded by
// those that need them, and ship with all others that the same roots reach.
// The other steps are ordered: they ship together only where they follow each
// other for every root.
type splitter struct {
	*builder
	isFree []bool
	// audience numbers the set of roots that reach each unit; 0 is the empty set.
	audience []int32
	// preloaded marks the ordered steps that have run before any import() can finish.
	preloaded []bool
}

func (b *builder) split() {
	s := &splitter{builder: b, audience: make([]int32, len(b.home)), preloaded: make([]bool, len(b.home))}
	s.findFree()
	s.findPreloaded()
	s.findAudiences()
	s.group()
	for pass := 0; !s.rehearse(pass); pass++ {
	}
}

// findFree marks the units that have no effect, and import no module that has.
func (s *splitter) findFree() {
	s.isFree = slices.Repeat([]bool{true}, len(s.home))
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
			s.isFree[id], ordered = false, append(ordered, id)
		}
	}
	for ; len(ordered) > 0; ordered = ordered[1:] {
		for _, id := range importers[ordered[0]] {
			if s.isFree[id] {
				s.isFree[id], ordered = false, append(ordered, id)
			}
		}
	}
}

func (s *splitter) findPreloaded() {
	if entry := s.roots[0]; len(s.program.Entries) == 1 && !s.wrapping[entry.module].IsAsync && !s.PreserveModules {
		for _, id := range entry.steps {
			s.preloaded[id] = !s.isFree[id]
		}
	}
}

// ordered returns the ordered steps that loading a root runs.
func (s *splitter) ordered(r *root) (steps []unit) {
	for _, id := range r.steps {
		if !s.isFree[id] && (r.isEntry || !s.preloaded[id]) {
			steps = append(steps, unit(id))
		}
	}
	return steps
}

// findAudiences refines the units' sets of roots, one root at a time.
func (s *splitter) findAudiences() {
	reachedBy := make([]int, len(s.home))
	count := int32(0)
	for i := range s.roots {
		r := &s.roots[i]
		var reached []unit
		reach := func(u unit) {
			if reachedBy[u] != i+1 {
				reachedBy[u], reached = i+1, append(reached, u)
			}
		}
		reachFree := func(u unit) {
			if s.isFree[u] {
				reach(u)
			}
		}
		for _, u := range s.ordered(r) {
			reach(u)
		}
		reachFree(s.start(r))
		s.shows(r, reachFree)
		for next := 0; next < len(reached); next++ {
			s.supplies(reached[next], reachFree)
		}

		extended := map[int32]int32{}
		for _, u := range reached {
			if extended[s.audience[u]] == 0 {
				count++
				extended[s.audience[u]] = count
			}
			s.audience[u] = extended[s.audience[u]]
		}
	}
}

// shows calls visit with the units behind the exports of a root's file.
func (b *builder) shows(r *root, visit func(unit)) {
	if r.isEntry || !b.wrapping.Has(r.module) {
		for binding := range b.contents(b.program.PublicExports(r.module)) {
			b.suppliers(binding, visit)
		}
	}
}

// group makes the largest chunks that may be right: each run of ordered steps,
// and with the first run of an audience its free units.
func (s *splitter) group() {
	runs := s.findRuns()
	free := map[int32][]unit{}
	var audiences []int32
	note := func(u unit) {
		audience := s.audience[u]
		switch {
		case audience == 0 || !s.isFree[u]:
		case s.PreserveModules:
			s.Chunks = append(s.Chunks, s.newChunk([]unit{u}))
		default:
			if free[audience] == nil {
				audiences = append(audiences, audience)
			}
			free[audience] = append(free[audience], u)
		}
	}
	note(s.runtime())
	for _, id := range s.program.Order {
		note(s.definition(id))
		note(unit(id))
	}

	for _, run := range runs {
		// Those who need only the free units must not come to wait for an await.
		if audience := s.audience[run[0]]; !s.wrapping[run[0]].IsAsync {
			run, free[audience] = append(free[audience], run...), nil
		}
		s.Chunks = append(s.Chunks, s.newChunk(run))
	}
	for _, audience := range audiences {
		if units := free[audience]; units != nil {
			s.Chunks = append(s.Chunks, s.newChunk(units))
		}
	}
}

// findRuns returns the longest runs of ordered steps that are next to each other for all their roots.
func (s *splitter) findRuns() (runs [][]unit) {
	const unseen, none unit = -2, -1
	follows := slices.Repeat([]unit{unseen}, len(s.program.Modules))
	var all []unit
	for i := range s.roots {
		previous := none
		for _, u := range s.ordered(&s.roots[i]) {
			// An async module is a file of its own, so that the engine schedules it as it would the source.
			if s.PreserveModules || previous != none && (s.audience[previous] != s.audience[u] || s.wrapping[previous].IsAsync || s.wrapping[u].IsAsync) {
				previous = none
			}
			if follows[u] == unseen {
				follows[u], all = previous, append(all, u)
			} else if follows[u] != previous {
				follows[u] = none
			}
			previous = u
		}
	}
	for _, u := range all {
		if follows[u] == none {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], u)
	}
	return runs
}
