package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A rehearsal gives the program its dry run. What a part with an effect does
// is not known, so all that it can reach is exposed from then on.
type rehearsal struct {
	*scanner
	machine *dryrun.Machine
	// horizon is the first part that unseen code of other modules cannot have reached.
	horizon partID
	// isOpen marks the modules whose namespace is exposed.
	isOpen []bool
	stack  []partID
}

// DeclarationOf implements [dryrun.Parts].
func (r *rehearsal) DeclarationOf(id link.BindingID) partID { return r.declarations[id] }

// IsPutOff implements [dryrun.Parts].
func (r *rehearsal) IsPutOff(id partID) bool {
	return r.parts[id].isSettled && r.parts[id].Form != analyze.AnnotatedForm
}

// IsExposed implements [dryrun.Parts].
func (r *rehearsal) IsExposed(id partID) bool { return id < r.horizon || r.parts[id].isExposed }

func (s *shaker) findEffects() {
	r := &rehearsal{scanner: s.scanner(0), horizon: 1, isOpen: make([]bool, len(s.modules))}
	r.machine = dryrun.New(s.program, r)
	for _, id := range s.program.Order {
		m := &s.program.Modules[id]
		r.machine.IsOrdered = m.Position < s.ordered
		if !r.machine.IsOrdered {
			if r.horizon = s.modules[id].first; m.IsCyclic() {
				r.horizon = s.modules[m.Cycle].end
			}
		}
		for current, p := range s.partsOf(id) {
			switch {
			case p.Node == syntax.None:
				p.effect, p.isTimely = dryrun.Control, true
			case !p.isSettled:
				r.run(current, p)
			case p.Form == analyze.AnnotatedForm:
				r.machine.Skip()
				p.isTimely = true
			}
		}
	}
}

func (r *rehearsal) run(id partID, p *part) {
	verdict := r.machine.Run(p.module, id, p.Node)
	p.effect, p.culprit, p.isTimely = verdict.Effect, verdict.Culprit, verdict.IsTimely
	p.isEffectFree = p.effect == dryrun.NoEffect && len(verdict.Changes) == 0
	isExposed := p.effect != dryrun.NoEffect
	for _, owner := range verdict.Changes {
		r.follow(owner, id)
		isExposed = isExposed || r.IsExposed(owner)
	}
	if isExposed {
		r.expose(id)
	}
	if p.effect != dryrun.NoEffect {
		r.findRemnant(id, p)
	}
}

// expose exposes a part, and all that it leads to.
func (r *rehearsal) expose(root partID) {
	var namespaces []graph.ModuleID
	reach := func(id partID) {
		if p := &r.parts[id]; !p.isExposed {
			p.isExposed, r.stack = true, append(r.stack, id)
		}
	}
	reachBinding := func(id link.BindingID) {
		if b := &r.program.Bindings[id]; b.Kind == link.Variable {
			reach(r.declarations[id])
		} else if r.program.Modules[b.Module].Kind == graph.ES && !r.isOpen[b.Module] {
			r.isOpen[b.Module], namespaces = true, append(namespaces, b.Module)
		}
	}
	for reach(root); len(r.stack)+len(namespaces) > 0; {
		if len(namespaces) > 0 {
			for _, export := range r.program.Exports(pop(&namespaces)).Named {
				reachBinding(export.Binding)
			}
			continue
		}
		p := &r.parts[pop(&r.stack)]
		for _, reference := range p.references {
			reachBinding(reference.binding)
		}
		for _, follower := range p.followers {
			reach(follower)
		}
	}
}

func pop[T any](stack *[]T) T {
	last := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return last
}

// A remnant is the expressions that stay of a statement whose value nothing needs:
//
//	const unused = /*#__PURE__*/ wrap(1, log("a")); // log("a");
type remnant struct {
	expressions []syntax.NodeID
	contents
}

func (r *rehearsal) findRemnant(id partID, p *part) {
	m := &r.program.Modules[p.module]
	whole := m.Tree.At(p.Node)
	value := whole.A
	switch {
	case whole.Kind == syntax.Declarator && m.Tree.At(whole.A).Kind == syntax.Identifier &&
		whole.Next == syntax.None && m.Tree.At(m.DeclarationIn(p.Statement)).A == p.Node:
		value = whole.B
	case whole.Kind == syntax.Expression, whole.Kind == syntax.ExportDefault && m.DeclarationIn(p.Node) == p.Node:
	default:
		return
	}
	operands := appendOperands(nil, m, value)
	isCulprit := func(operand syntax.NodeID) bool { return m.Tree.At(operand).Contains(m.Tree.At(p.culprit).Span) }
	// A class can read the name that its variable gives it.
	if m.IsAnonymous(value) || !slices.ContainsFunc(operands, isCulprit) || whole.Kind == syntax.Expression && operands[0] == value {
		return
	}

	p.remnant = new(remnant)
	var spans []syntax.Span
	for _, operand := range operands {
		if !isCulprit(operand) {
			if verdict := r.machine.Run(p.module, id, operand); verdict.Effect == dryrun.NoEffect && len(verdict.Changes) == 0 {
				continue
			}
		}
		p.remnant.expressions, spans = append(p.remnant.expressions, operand), append(spans, m.Tree.At(operand).Span)
	}
	p.remnant.contents = r.scan(p, spans...)
}

// appendOperands takes apart an expression that has no effect of its own.
func appendOperands(operands []syntax.NodeID, m *link.Module, id syntax.NodeID) []syntax.NodeID {
	var first syntax.NodeID
	switch n := m.Tree.At(m.Tree.Unwrap(id)); {
	case n.Kind == syntax.Array || n.Kind == syntax.Object || n.Kind == syntax.Sequence:
		first = n.A
	case (n.Kind == syntax.Call || n.Kind == syntax.New) && n.Is(syntax.Pure) && !n.Is(syntax.InChain):
		first = n.B
	default:
		return append(operands, id)
	}
	for _, n := range m.Tree.List(first) {
		isNamed := n.Kind == syntax.Property && m.Tree.At(m.Tree.Unwrap(n.B)).Kind == syntax.ClassExpr
		if n.Kind == syntax.Spread || n.Is(syntax.Computed) || n.Is(syntax.Shorthand) || isNamed {
			return append(operands, id)
		}
	}
	for operand, n := range m.Tree.List(first) {
		if n.Kind == syntax.Property {
			operand = n.B
		}
		if n.Kind != syntax.Hole {
			operands = appendOperands(operands, m, operand)
		}
	}
	return operands
}
