package shake

import (
	"cmp"
	"iter"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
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

	// dependents holds the parts that live if this one does: they declare its
	// variables again, or change what it owns.
	dependents []partID
	// remnant, if not nil, is enough for its effect.
	remnant *remnant
	culprit syntax.NodeID
	effect  dryrun.Effect

	// skipsDryRun reports that its Form shows it to have no effect.
	skipsDryRun bool
	// isEffectFree reports that its dry run had no effect, and changed nothing.
	isEffectFree bool
	// dependsOnOrder reports that it matters when it runs.
	dependsOnOrder bool
	// hasEscaped reports that code which the dry run did not follow can reach what it owns.
	hasEscaped bool
	// maySpecialize reports a function whose contents may depend on its arguments.
	maySpecialize bool

	marks
}

// marks are what a marker knows of a part. The dry run, which goes on meanwhile, must not look at them.
type marks struct {
	// parameters holds those of Function that are constant so far. It is nil before the first call.
	parameters []parameter
	// specialized, if not nil, is its contents given those parameters.
	specialized *contents
	// isWanted reports that it is the dependent of a live part, but its module may yet go whole.
	isWanted         bool
	isLive, isQueued bool
}

// liveContents returns what a live part brings along.
func (p *part) liveContents() *contents { return cmp.Or(p.specialized, &p.contents) }

// A module is the shaker's state of one module.
type module struct {
	first, end partID
	scanned    sync.Once
	dynamic    []dynamicUse
	evalScope  *evalScope
	// cycleStart, in the last module of a cycle, is the position of the first.
	cycleStart int32
	// sideEffects is what the caller says, and hasSideEffects the answer that follows.
	sideEffects    SideEffects
	hasSideEffects bool
	pureStatements []analyze.Branch
	// Few modules need their initialization, so it is found on demand.
	findInitialization sync.Once
	initialization     *eval.Initialization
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
		state.hasSideEffects = s.hasSideEffects(id)
		if m.Kind == graph.CommonJS {
			s.parts[state.first] = part{Part: &analyze.Part{Span: syntax.Span{End: syntax.Pos(len(m.Tree.Source))}}, module: id}
			return
		}
		for i := range m.Parts {
			p := &s.parts[int(state.first)+i]
			p.Part, p.module = &m.Parts[i], id
		}
		for _, declaration := range m.Declarations {
			first, current := &s.declarations[m.BindingOf(declaration.Symbol)], state.first+partID(declaration.Part)
			if *first == 0 {
				*first = current
			} else if *first != current {
				s.addDependent(*first, current)
			}
		}
	})
}

// isPureByForm reports whether a part's form is enough to show that it has no effect.
func (s *shaker) isPureByForm(id partID, m *link.Module) bool {
	p := &s.parts[id]
	if p.Needs == 0 {
		return p.Form != analyze.OtherForm
	}
	needed := s.declarations[m.BindingOf(p.Needs)]
	other := &s.parts[needed]
	if p.Form == analyze.AnnotatedForm && s.IgnoreAnnotations {
		return false
	}
	if needed >= id || needed == 0 || other.module != p.module && m.IsCyclic() && m.Position >= s.ordered {
		return false
	}
	isClass := other.Form == analyze.ClassForm || other.Form == analyze.SubclassForm
	// Any other callee may be an alias of a built-in, whose result is worth knowing:
	//
	//	const make = Symbol, key = /*#__PURE__*/ make();
	return isClass || p.Form == analyze.AnnotatedForm && other.Form == analyze.LiteralForm
}

// addDependent makes a part live whenever another does.
func (s *shaker) addDependent(owner, dependent partID) {
	p := &s.parts[owner]
	if last := len(p.dependents) - 1; last < 0 || p.dependents[last] != dependent {
		p.dependents = append(p.dependents, dependent)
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
