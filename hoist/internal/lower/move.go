package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file has what statements need before they move into an inner function.

// liftVars makes assignments of the vars in a list, and has the function at hand declare them.
func (l *lowerer) liftVars(statements nodeID) nodeID {
	return l.visitAllWith(statements, func(id nodeID) nodeID {
		switch n := l.At(id); {
		case l.isVar(id):
			return l.statements("$0;", l.liftDeclaration(id))
		case n.Kind == syntax.ForHead:
			if head := n.ForHead(); l.isVar(head.Init) {
				head.Init = l.liftDeclaration(head.Init)
			}
			return id
		case n.Kind == syntax.ForIn && l.isVar(n.ForIn().Left):
			left := n.ForIn().Left
			n.ForIn().Left = l.Declarator(l.Variables(left).Declarators).Target
			if l.liftDeclaration(left) != none {
				l.refuse(l.At(left).Span, "a value for the variable of a for-in loop, in a generator or a loop with closures")
			}
		case !isStatement(n.Kind) || n.Kind == syntax.FunctionDecl:
			return id
		}
		return l.children(id)
	})
}

func (l *lowerer) isVar(id nodeID) bool {
	return l.Kind(id) == syntax.Variables && l.At(id).Op == syntax.Var
}

// liftDeclaration returns the assignments of a var statement, or none.
func (l *lowerer) liftDeclaration(id nodeID) nodeID {
	eachBoundName(l.Tree, l.Variables(id).Declarators, func(name nodeID) { l.hoisted(l.identifier(l.At(name).Name())) })
	var assignments list
	for _, n := range l.List(l.Variables(id).Declarators) {
		if declarator := n.Declarator(); declarator.Value != none {
			l.push(&assignments, l.standFor(n.Span, l.assign(declarator.Target, declarator.Value)))
		}
	}
	return l.sequence(assignments.first)
}

// redirectJumps replaces each return in a statement, and each break and continue that leaves it.
func (l *lowerer) redirectJumps(statement nodeID, replace func(jump nodeID) nodeID) nodeID {
	var labels []syntax.Name
	loops, switches := 0, 0
	return l.visitAllWith(statement, func(id nodeID) nodeID {
		switch n := l.At(id); {
		case n.Kind == syntax.Return:
			return replace(id)
		case n.Kind == syntax.Break || n.Kind == syntax.Continue:
			label := n.Jump().Label
			if label != none && slices.Contains(labels, l.At(label).Name()) || label == none && (loops > 0 || n.Kind == syntax.Break && switches > 0) {
				return id
			}
			return replace(id)
		case n.Kind == syntax.Labeled:
			labels = append(labels, l.At(n.Labeled().Label).Name())
			defer func() { labels = labels[:len(labels)-1] }()
		case n.Kind == syntax.Switch:
			switches++
			defer func() { switches-- }()
		case isLoop(n.Kind):
			loops++
			defer func() { loops-- }()
		case !isStatement(n.Kind) || n.Kind == syntax.FunctionDecl:
			return id
		}
		return l.children(id)
	})
}
