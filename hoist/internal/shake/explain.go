package shake

import (
	"iter"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Place is some code in a module.
type Place struct {
	Module graph.ModuleID
	syntax.Span
}

// An Effect is a top-level statement or declarator that stays if its module does.
type Effect struct {
	// Place includes the keywords before a first declarator.
	Place
	Reason Reason
	// Culprit is the code that has the effect.
	Culprit syntax.Span
	// IsUnconditional reports that "sideEffects" does not let a consumer skip its module.
	IsUnconditional bool

	part partID
}

// A Reason is a sort of effect. Its value is a short, stable name.
type Reason string

// The reasons for an effect.
const (
	ByCall      Reason = "call"
	ByRead      Reason = "property-read"
	ByWrite     Reason = "write"
	ByGlobal    Reason = "global"
	ByCoercion  Reason = "coercion"
	ByIteration Reason = "iteration"
	ByDeadZone  Reason = "dead-zone"
	ByThrow     Reason = "throw"
	ByAwait     Reason = "await"
	ByControl   Reason = "control-flow"
	ByCommonJS  Reason = "commonjs"
)

var reasonOf = [...]Reason{
	dryrun.Call: ByCall, dryrun.Read: ByRead, dryrun.Write: ByWrite, dryrun.Global: ByGlobal, dryrun.Coercion: ByCoercion,
	dryrun.Iteration: ByIteration, dryrun.DeadZone: ByDeadZone, dryrun.Throw: ByThrow, dryrun.Await: ByAwait, dryrun.Control: ByControl,
}

// Effects returns those that importing an entry runs, in order. With [Options.KeepAll] there are none.
func (r *Result) Effects() (effects []Effect) {
	s := r.shaker
	isLoaded, runs := s.findImported(false), r.Running()
	for id := range partID(len(s.parts)) {
		p := &s.parts[id]
		if p.effect == dryrun.NoEffect || !isLoaded[p.module] || s.kept(p) == nil {
			continue
		}
		m := &s.program.Modules[p.module]
		effect := Effect{Place: Place{p.module, p.Span}, Reason: ByCommonJS, Culprit: p.Span, IsUnconditional: runs[p.module], part: id}
		if p.Node != syntax.None {
			effect.Span, effect.Reason, effect.Culprit = m.WithKeywords(p.Part), reasonOf[p.effect], m.Tree.At(p.culprit).Span
		}
		effects = append(effects, effect)
	}
	return effects
}

// Running marks the modules that run for a consumer who imports no name.
func (r *Result) Running() []bool { return r.shaker.findImported(true) }

// findImported marks the modules that the entries import. One that only import()
// reaches goes with the code that asks for it.
func (s *shaker) findImported(onlyWithSideEffects bool) []bool {
	runs := make([]bool, len(s.modules))
	var stack []graph.ModuleID
	for _, entry := range s.program.Entries {
		stack = append(stack, entry.Module)
	}
	for len(stack) > 0 {
		if id := pop(&stack); !runs[id] && (s.modules[id].hasSideEffects || !onlyWithSideEffects) {
			m := &s.program.Modules[id]
			runs[id], stack = true, slices.AppendSeq(stack, m.Dependencies())
			if m.Kind == graph.Interop {
				stack = append(stack, m.Targets[0])
			}
		}
	}
	return runs
}

// Without shakes the program again for a consumer who imports no name, as if an annotation vouched for some effects.
func (r *Result) Without(effects []Effect) *Result {
	options := r.shaker.Options
	options.dropsExports, options.vouchedFor = true, make(map[partID]bool, len(effects))
	for _, effect := range effects {
		options.vouchedFor[effect.part] = true
	}
	return Shake(r.shaker.program, options)
}

// Outside is where an effect changes things.
var Outside = Place{Module: graph.NoModule}

// Changes iterates over the statements and declarators that stay and change
// something, each with one that declares what it changes, or with [Outside].
func (r *Result) Changes() iter.Seq2[Place, Place] {
	s := r.shaker
	place := func(p *part) Place { return Place{p.module, s.program.Modules[p.module].WithKeywords(p.Part)} }
	return func(yield func(changer, changed Place) bool) {
		for i := range s.parts {
			p := &s.parts[i]
			if p.effect != dryrun.NoEffect && s.kept(p) != nil && !yield(place(p), Outside) {
				return
			}
			for _, dependent := range p.dependents {
				if !yield(place(&s.parts[dependent]), place(p)) {
					return
				}
			}
		}
	}
}
