package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A remnant is the expressions that stay of a statement whose value nothing needs:
//
//	const unused = /*#__PURE__*/ wrap(1, log("a")); // log("a");
type remnant struct {
	expressions []syntax.NodeID
	contents
}

func (r *effectFinder) findRemnant(id partID, p *part) {
	m := &r.program.Modules[p.module]
	value := soleValue(m, p)
	// A class can read the name that its variable gives it.
	if value == syntax.None || m.IsAnonymous(value) {
		return
	}
	operands := r.appendOperands(nil, m.Tree, value)
	isCulprit := func(operand syntax.NodeID) bool { return m.Tree.At(operand).Contains(m.Tree.At(p.culprit).Span) }
	if !slices.ContainsFunc(operands, isCulprit) || m.Tree.Kind(p.Node) == syntax.Expression && operands[0] == value {
		return
	}

	p.remnant = new(remnant)
	var spans []syntax.Span
	for _, operand := range operands {
		if !isCulprit(operand) {
			if result := r.machine.Run(p.module, id, operand); result.Effect == dryrun.NoEffect && len(result.Changes) == 0 {
				continue
			}
		}
		p.remnant.expressions, spans = append(p.remnant.expressions, operand), append(spans, m.Tree.At(operand).Span)
	}
	p.remnant.contents = r.scan(p, nil, spans...)
}

// soleValue returns the expression that is all that a part's statement runs, or [syntax.None].
func soleValue(m *link.Module, p *part) syntax.NodeID {
	switch n := m.Tree.At(p.Node); {
	case n.Kind == syntax.Expression:
		return n.Expression().Value
	case n.Kind == syntax.ExportDefault && m.DeclarationIn(p.Node) == p.Node:
		return n.Export().Value
	case m.IsFirstDeclarator(p.Part) && n.Next == syntax.None && m.Tree.Kind(n.Declarator().Target) == syntax.Identifier:
		return n.Declarator().Value
	}
	return syntax.None
}

// appendOperands takes apart an expression that has no effect of its own.
func (r *effectFinder) appendOperands(operands []syntax.NodeID, tree *syntax.Tree, id syntax.NodeID) []syntax.NodeID {
	var first syntax.NodeID
	switch n := tree.At(tree.Unwrap(id)); {
	case n.Kind == syntax.Array:
		first = n.Array().Elements
	case n.Kind == syntax.Object:
		first = n.Object().Properties
	case n.Kind == syntax.Sequence:
		first = n.Sequence().Expressions
	case (n.Kind == syntax.Call || n.Kind == syntax.New) && n.Is(syntax.Pure) && !n.Is(syntax.InChain) && !r.IgnoreAnnotations:
		first = n.Call().Arguments
	default:
		return append(operands, id)
	}
	for _, n := range tree.List(first) {
		namesClass := n.Kind == syntax.Property && tree.Kind(tree.Unwrap(n.Property().Value)) == syntax.ClassExpr
		if n.Kind == syntax.Spread || n.Is(syntax.Computed|syntax.Shorthand) || namesClass {
			return append(operands, id)
		}
	}
	for operand, n := range tree.List(first) {
		if n.Kind == syntax.Property {
			operand = n.Property().Value
		}
		if n.Kind != syntax.Hole {
			operands = r.appendOperands(operands, tree, operand)
		}
	}
	return operands
}
