package shake

import (
	"iter"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A partID indexes [shaker.parts].
type partID = dryrun.Part

// A part is what stays or goes as one. A CommonJS module is one part, with no Node.
type part struct {
	*analyze.Part
	module graph.ModuleID
	contents

	// followers holds the parts that live if this one does: they declare its
	// variables again, or change what it owns.
	followers []partID
	// parameters holds those of Function that are constant so far. It is nil before the first call.
	parameters []parameter
	// remnant, if not nil, is enough for its effect.
	remnant *remnant
	culprit syntax.NodeID
	effect  dryrun.Effect

	// isSettled reports that its Form shows it to have no effect, so that it needs no dry run.
	isSettled bool
	// isEffectFree reports that its dry run had no effect, and changed nothing.
	isEffectFree bool
	// isTimely reports that it matters when it runs.
	isTimely bool
	// isReadEarly reports that code before its end may read its variables.
	isReadEarly bool
	isExposed   bool
	// isWanted reports that it follows a live part, but its module may yet go whole.
	isWanted         bool
	isLive, isQueued bool
	// isSpecialized reports that its contents rest on its parameters.
	isSpecialized bool
}

// A module is what the shaker keeps for each one.
type module struct {
	first, end partID
	dynamic    []dynamicUse
	// cycleStart, in the last module of a cycle, is the position of the first.
	cycleStart int32
	// hasSideEffects is what its package says.
	hasSideEffects bool
	// knowsEarlyReads reports that isReadEarly is set in its parts.
	knowsEarlyReads bool
	inclusion
}

// partsOf iterates over a module's parts.
func (s *shaker) partsOf(id graph.ModuleID) iter.Seq2[partID, *part] {
	return func(yield func(partID, *part) bool) {
		for p := s.modules[id].first; p < s.modules[id].end && yield(p, &s.parts[p]); p++ {
		}
	}
}

// makeParts numbers the parts, and finds those that declare each variable.
func (s *shaker) makeParts() {
	next := partID(1)
	for _, id := range s.program.Order {
		m := &s.program.Modules[id]
		s.modules[id].first = next
		if m.Kind == graph.CommonJS {
			next++
		} else {
			next += partID(len(m.Parts))
		}
		s.modules[id].end = next
	}
	s.parts = make([]part, next)
	s.parts[0].Part = new(analyze.Part)
	s.eachModule(func(_ *scanner, id graph.ModuleID) {
		m, state := &s.program.Modules[id], &s.modules[id]
		state.hasSideEffects = m.Package.HasSideEffects(m.Path)
		if m.Kind == graph.CommonJS {
			s.parts[state.first] = part{Part: &analyze.Part{Span: syntax.Span{End: syntax.Pos(len(m.Tree.Source))}}, module: id}
			return
		}
		for i := range m.Parts {
			p := &s.parts[int(state.first)+i]
			p.Part, p.module = &m.Parts[i], id
		}
		for _, declaring := range m.Declarings {
			first, current := &s.declarations[m.BindingOf(declaring.Symbol)], state.first+partID(declaring.Part)
			if *first == 0 {
				*first = current
			} else if *first != current {
				s.follow(*first, current)
			}
		}
	})
}

// settle reports whether a part's form is enough to show that it has no effect.
func (s *shaker) settle(id partID, m *link.Module) bool {
	p := &s.parts[id]
	if p.Needs == 0 {
		return p.Form != analyze.OtherForm
	}
	needed := s.declarations[m.BindingOf(p.Needs)]
	other := &s.parts[needed]
	if needed >= id || needed == 0 || other.module != p.module && m.IsCyclic() && m.Position >= s.ordered {
		return false
	}
	isClass := other.Form == analyze.ClassForm || other.Form == analyze.SubclassForm
	// What is no function may be an alias of a built-in, whose result is worth knowing.
	return isClass || p.Form == analyze.AnnotatedForm && other.Form == analyze.LiteralForm
}

// follow makes a part live whenever another does.
func (s *shaker) follow(leader, follower partID) {
	p := &s.parts[leader]
	if last := len(p.followers) - 1; last < 0 || p.followers[last] != follower {
		p.followers = append(p.followers, follower)
	}
}

// findOrder works out how much is known of the order in which modules run.
func (s *shaker) findOrder() {
	p := s.program
	isFixed := len(p.Entries) == 1
	for id := range p.Modules {
		m := &p.Modules[id]
		isFixed = isFixed && m.Await == syntax.None
		for i := 0; i < len(m.Targets) && isFixed; i++ {
			isFixed = m.Requests[i].Kind != analyze.Require || m.Targets[i] == graph.NoModule || p.Modules[m.Targets[i]].Kind != graph.ES
		}
	}
	if isFixed {
		s.ordered = p.Modules[p.Entries[0].Module].Position + 1
	}
	for position := len(p.Order) - 1; position >= 0; position-- {
		if m := &p.Modules[p.Order[position]]; m.IsCyclic() {
			s.modules[m.Cycle].cycleStart = m.Position
		}
	}
}
