package chunk

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// findManual gives the modules that the user has placed their chunks, and then all that they need and nobody has placed.
func (s *splitter) findManual() {
	place := func(id graph.ModuleID, name string) { s.manual[id], s.manual[s.definition(id)] = name, name }
	placed := slices.SortedFunc(maps.Keys(s.Manual), func(x, y graph.ModuleID) int {
		return cmp.Or(cmp.Compare(s.Manual[x], s.Manual[y]), cmp.Compare(x, y))
	})
	for _, id := range placed {
		place(id, s.Manual[id])
	}
	if s.OnlyExplicitManual {
		return
	}
	for _, first := range placed {
		for work := []graph.ModuleID{first}; len(work) > 0; work = work[1:] {
			m := &s.program.Modules[work[0]]
			for i, target := range m.Targets {
				if target != graph.NoModule && m.Requests[i].Kind != analyze.DynamicImport && s.manual[target] == "" {
					place(target, s.Manual[first])
					work = append(work, target)
				}
			}
		}
	}
}

// groupManual makes the chunks that the user has named.
func (s *splitter) groupManual() {
	atoms := map[string][]atom{}
	for _, id := range s.program.Order {
		for _, a := range []atom{s.definition(id), atom(id)} {
			if name := s.manual[a]; name != "" && s.rootSet[a] != 0 {
				atoms[name] = append(atoms[name], a)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(atoms)) {
		c := s.newChunk(atoms[name])
		c.Name, c.isManual = name, true
		s.Chunks = append(s.Chunks, c)
	}
}

// warnOfManualCycles warns of the user's chunks that are in a cycle. They cannot be split to mirror their modules.
func (s *splitter) warnOfManualCycles() {
	var names []string
	for _, c := range s.Chunks {
		if c.isManual && c.IsCyclic {
			names = append(names, strconv.Quote(c.Name))
		}
	}
	if names != nil {
		s.log.Warnf(nil, diag.WholeFile, "manualChunks puts %s in a cycle of chunks, where a module may run before one that it imports", strings.Join(names, ", ")).
			Note("put the modules that import each other's chunks in one").As(diag.CircularChunk)
	}
}

// warnOfManualOrder warns where a chunk of the user's makes an entry run an effect before one that came first:
//
//	import "./polyfill.js";
//	import "library"; // in the chunk "vendor", which runs before the file that imports it
func (s *splitter) warnOfManualOrder() {
	hasEffects := func(a atom) bool { return s.isStep(a) && !s.isPure[a] && s.live.Modules[a].HasEffects }
	for i := range s.program.Entries {
		r := &s.roots[i]
		expected := slices.DeleteFunc(s.ordered(r), func(a atom) bool { return !hasEffects(a) })
		isExpected := map[atom]bool{}
		for _, a := range expected {
			isExpected[a] = true
		}
		var actual []atom
		for _, c := range s.loadOrder(r, func(*Chunk) {}) {
			actual = append(actual, slices.DeleteFunc(slices.Clone(c.atoms), func(a atom) bool { return !isExpected[a] })...)
		}
		for i := range min(len(actual), len(expected)) {
			if early, late := graph.ModuleID(actual[i]), graph.ModuleID(expected[i]); early != late {
				file, span := s.program.RequestOf(early)
				s.log.Warnf(file, span, "manualChunks makes %s run before %s", s.program.Modules[early].File.Path, s.program.Modules[late].File.Path).
					Note("if that matters, put both in one chunk")
				break
			}
		}
	}
}
