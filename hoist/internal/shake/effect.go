package shake

import (
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An effectFinder gives the program its dry run. What a part with an effect
// does is not known, so all that it can reach has escaped from then on.
type effectFinder struct {
	*scanner
	machine *dryrun.Machine
	// firstPrivate is the first part that other modules cannot have reached, in whatever order they run.
	firstPrivate partID
	// isOpen marks the modules whose namespace has escaped.
	isOpen []bool
	stack  []partID
	// readsLastMatch works out its answer when a match first needs it.
	readsLastMatch func() bool
}

// DeclarationOf implements [dryrun.Parts].
func (r *effectFinder) DeclarationOf(id link.BindingID) partID { return r.declarations[id] }

// IsLazy implements [dryrun.Parts].
func (r *effectFinder) IsLazy(id partID) bool {
	return r.parts[id].skipsDryRun && r.parts[id].Form != analyze.AnnotatedForm
}

// HasEscaped implements [dryrun.Parts].
func (r *effectFinder) HasEscaped(id partID) bool {
	return id < r.firstPrivate || r.parts[id].hasEscaped
}

// ReadsLastMatch implements [dryrun.Parts].
func (r *effectFinder) ReadsLastMatch() bool { return r.readsLastMatch() }

func (s *shaker) findEffects() {
	if s.KeepAll {
		return
	}
	r := &effectFinder{scanner: s.scanner(len(s.scanners) - 1), firstPrivate: 1, isOpen: make([]bool, len(s.modules))}
	r.readsLastMatch = sync.OnceValue(func() bool { return readsLastMatch(s.program) })
	r.machine = dryrun.New(s.program, r, s.dryRunOptions())
	for _, id := range s.program.Order {
		r.scanOnce(id)
		m := &s.program.Modules[id]
		r.machine.IsOrdered = m.Position < s.ordered
		if !r.machine.IsOrdered {
			r.firstPrivate = s.modules[id].first
			if m.IsCyclic() {
				r.firstPrivate = s.modules[m.Cycle].end
			}
		}
		for current, p := range s.partsOf(id) {
			switch {
			case p.Node == syntax.None:
				p.effect, p.dependsOnOrder = dryrun.Control, true
			case !p.skipsDryRun && !s.vouchedFor[current]:
				r.run(current, p)
			case p.Form == analyze.AnnotatedForm, s.vouchedFor[current]:
				r.machine.Skip()
				p.dependsOnOrder = true
			}
		}
	}
}

func (r *effectFinder) run(id partID, p *part) {
	result := r.machine.Run(p.module, id, p.Node)
	p.effect, p.culprit, p.dependsOnOrder = result.Effect, result.Culprit, result.DependsOnOrder
	p.isEffectFree = p.effect == dryrun.NoEffect && len(result.Changes) == 0
	hasEscaped := p.effect != dryrun.NoEffect
	for _, owner := range result.Changes {
		r.addDependent(owner, id)
		hasEscaped = hasEscaped || r.HasEscaped(owner)
	}
	if hasEscaped {
		r.escape(id)
	}
	if p.effect != dryrun.NoEffect {
		r.findRemnant(id, p)
	}
}

// escape lets a part escape, with all that it leads to.
func (r *effectFinder) escape(root partID) {
	var namespaces []graph.ModuleID
	reach := func(id partID) {
		if p := &r.parts[id]; !p.hasEscaped {
			p.hasEscaped, r.stack = true, append(r.stack, id)
		}
	}
	reachBinding := func(id link.BindingID) {
		id = r.program.Base(id)
		if b := &r.program.Bindings[id]; b.Kind == link.Variable {
			reach(r.declarations[id])
		} else if r.program.Modules[b.Module].Kind == graph.ES && !r.isOpen[b.Module] {
			r.isOpen[b.Module], namespaces = true, append(namespaces, b.Module)
		}
	}
	for reach(root); len(r.stack)+len(namespaces) > 0; {
		if len(namespaces) > 0 {
			exports := r.program.Exports(pop(&namespaces))
			for _, export := range exports.Named {
				reachBinding(export.Binding)
			}
			for _, fallback := range exports.Fallbacks {
				reachBinding(fallback)
			}
			continue
		}
		p := &r.parts[pop(&r.stack)]
		r.scanOnce(p.module) // In a cycle, it may be one that runs later.
		for _, reference := range p.references {
			reachBinding(reference.binding)
		}
		if all := p.evalScope; all != nil && !all.hasEscaped {
			all.hasEscaped = true
			for _, reference := range all.references {
				reachBinding(reference.binding)
			}
		}
		for _, dependent := range p.dependents {
			reach(dependent)
		}
	}
}

func pop[T any](stack *[]T) T {
	last := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return last
}
