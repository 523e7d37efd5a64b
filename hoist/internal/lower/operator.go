package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// logicalAssignments lowers &&=, ||= and ??=.
func (l *lowerer) logicalAssignments(id nodeID) nodeID {
	if n := l.At(l.children(id)); n.Kind == syntax.Assign && (n.Op == syntax.OpAndAssign || n.Op == syntax.OpOrAssign || n.Op == syntax.OpNullishAssign) {
		return l.expandAssignment(id)
	}
	return id
}

// nullishCoalescing lowers ??. It does not compare with ==, to which document.all is null.
func (l *lowerer) nullishCoalescing(id nodeID) nodeID {
	n := l.Binary(l.children(id))
	if n.Kind != syntax.Binary || n.Op != syntax.OpNullish {
		return id
	}
	first, again := l.twice(n.Left)
	return l.expression("$0 !== null && $1 !== void 0 ? $1 : $2", first, again, n.Right)
}

// exponents lowers ** and **=.
func (l *lowerer) exponents(id nodeID) nodeID {
	switch n := l.At(id); {
	case n.Kind == syntax.Assign && n.Op == syntax.OpPowAssign:
		return l.children(l.expandAssignment(id))
	case n.Kind == syntax.Binary && n.Op == syntax.OpPow:
		return l.pureIf(l.isInert(id), l.expression("__pow($0, $1)", l.visit(n.Binary().Left), l.visit(n.Binary().Right)))
	}
	return l.children(id)
}
