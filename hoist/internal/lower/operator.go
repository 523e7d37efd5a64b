package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// logicalAssignments lowers &&=, ||= and ??=.
func (l *lowerer) logicalAssignments(id nodeID) nodeID {
	if n := l.At(l.children(id)); n.Kind == syntax.Assign && (n.Op == syntax.OpAndAssign || n.Op == syntax.OpOrAssign || n.Op == syntax.OpNullishAssign) {
		return l.expandAssignment(id)
	}
	return id
}

// nullishCoalescing lowers ??. It does not compare with ==, to which document.all is null.
func (l *lowerer) nullishCoalescing(id nodeID) nodeID {
	if !l.isNullish(id) {
		return l.children(id)
	}
	// a ?? b ?? c leans left, and becomes one flat run of conditions.
	var operands []nodeID
	for ; l.isNullish(id); id = l.Binary(id).Left {
		operands = append(operands, l.Binary(id).Right)
	}
	var tests [][2]nodeID
	last := l.visit(id)
	for _, operand := range slices.Backward(operands) {
		first, again := l.twice(last)
		tests, last = append(tests, [2]nodeID{first, again}), l.visit(operand)
	}
	for _, test := range slices.Backward(tests) {
		last = l.expression("$0 !== null && $1 !== void 0 ? $1 : $2", test[0], test[1], last)
	}
	return last
}

func (l *lowerer) isNullish(id nodeID) bool {
	return l.Kind(id) == syntax.Binary && l.At(id).Op == syntax.OpNullish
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
