package minify

import (
	"cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// The functions in this file build the shortest form of a choice from parts that are simple already.

// join returns "a, b". Either may be absent. The right side of the result is never a comma itself.
func (s *simplifier) join(a, b nodeID) nodeID {
	switch {
	case a == none || b == none:
		return cmp.Or(a, b)
	case s.is(b, syntax.Binary, syntax.OpComma):
		right := s.Tree.Binary(b)
		right.Left = s.pair(syntax.OpComma, a, right.Left)
		s.heights[b] = max(s.heights[a], s.heights[b])
		return b
	}
	return s.pair(syntax.OpComma, a, b)
}

// pair adds a Binary.
func (s *simplifier) pair(op syntax.Token, a, b nodeID) nodeID {
	id := s.around(a, syntax.NewBinary(op, a, b))
	s.heights[id] = max(s.heights[a], s.heights[b])
	return id
}

// maxHeight bounds how many statements become one expression. Engines parse a
// list of statements in a loop, but a ? b : c ? d : … by recursion.
const maxHeight = 24

// hasRoom reports whether an expression can go one level deeper.
func (s *simplifier) hasRoom(id nodeID) bool { return s.heights[id] < maxHeight }

// raise takes note that an expression has become a level above another.
func (s *simplifier) raise(id, below nodeID) nodeID {
	s.heights[id] = min(max(s.heights[id], s.heights[below]+1), maxHeight)
	return id
}

// split undoes join: it returns what comes before an expression's last comma, and what comes after.
func (s *simplifier) split(id nodeID) (before, last nodeID) {
	if s.is(id, syntax.Binary, syntax.OpComma) {
		return s.Tree.Binary(id).Left, s.Tree.Binary(id).Right
	}
	return none, id
}

// negated returns the a of !a, and none for any other node.
func (s *simplifier) negated(id nodeID) nodeID {
	if s.is(id, syntax.Unary, syntax.OpNot) {
		return s.Tree.Unary(id).Operand
	}
	return none
}

// condition simplifies an expression of which only the truth matters.
func (s *simplifier) condition(id nodeID) nodeID {
	if inner := s.negated(s.negated(id)); inner != none {
		return inner
	}
	if inner := s.negated(id); inner != none && s.gainOfNegating(inner, 0) >= 0 {
		return s.deMorgan(inner)
	}
	if n := s.Tree.Binary(id); n.Kind == syntax.Binary && (n.Op == syntax.OpAnd || n.Op == syntax.OpOr) {
		for _, operand := range [...]*nodeID{&n.Left, &n.Right} {
			if s.kind(*operand) == syntax.Unary {
				*operand = s.condition(*operand)
			}
		}
	}
	return id
}

// invert turns a boolean expression into its opposite, if it can do so at no cost.
func (s *simplifier) invert(id nodeID) bool {
	switch n := s.at(id); {
	case n.Kind == syntax.True:
		n.Kind = syntax.False
	case n.Kind == syntax.False:
		n.Kind = syntax.True
	case n.Kind == syntax.Binary && (n.Op == syntax.OpEq || n.Op == syntax.OpStrictEq):
		n.Op++
	case n.Kind == syntax.Binary && (n.Op == syntax.OpNotEq || n.Op == syntax.OpStrictNotEq):
		n.Op--
	default:
		return false
	}
	return true
}

// opposite returns a boolean that is true when a value is falsy.
func (s *simplifier) opposite(id nodeID) nodeID {
	if s.invert(id) {
		return id
	}
	return s.around(id, syntax.NewUnary(syntax.Unary, syntax.OpNot, id))
}

// not returns a condition that holds when the given one does not.
func (s *simplifier) not(id nodeID) nodeID {
	before, last := s.split(id)
	if inner := s.negated(last); inner != none {
		return s.join(before, inner)
	}
	if s.gainOfNegating(last, 0) >= 0 {
		return s.join(before, s.deMorgan(last))
	}
	return s.join(before, s.opposite(last))
}

// gainOfNegating returns how many fewer "!" a condition has after [simplifier.deMorgan].
func (s *simplifier) gainOfNegating(id nodeID, depth int) int {
	switch n := s.Tree.Binary(id); {
	case s.negated(id) != none:
		return 1
	case n.Kind == syntax.Binary && syntax.OpEq <= n.Op && n.Op <= syntax.OpStrictNotEq:
		return 0
	case n.Kind == syntax.Binary && (n.Op == syntax.OpAnd || n.Op == syntax.OpOr) && depth < maxDeMorgan:
		return s.gainOfNegating(n.Left, depth+1) + s.gainOfNegating(n.Right, depth+1)
	case n.Kind == syntax.Binary && (n.Op == syntax.OpAnd || n.Op == syntax.OpOr):
		return -1 << maxDeMorgan << 1
	case n.Kind == syntax.Binary, n.Kind == syntax.Assign, n.Kind == syntax.Conditional:
		return -len("!()")
	}
	return -1
}

const maxDeMorgan = 6

// deMorgan negates a condition by negating its operands: !(a == b || !c)  →  a != b && c
func (s *simplifier) deMorgan(id nodeID) nodeID {
	if inner := s.negated(id); inner != none {
		return inner
	}
	n := s.Tree.Binary(id)
	if n.Kind != syntax.Binary || n.Op != syntax.OpAnd && n.Op != syntax.OpOr {
		return s.opposite(id)
	}
	n.Op, n.Operator = syntax.OpAnd+syntax.OpOr-n.Op, 0
	n.Left = s.deMorgan(n.Left)
	n.Right = s.deMorgan(n.Right)
	return id
}

// isNegated reports whether [simplifier.not] would make a condition shorter.
func (s *simplifier) isNegated(id nodeID) bool {
	_, last := s.split(id)
	return s.negated(last) != none
}

// either returns "left op right" for a logical operator.
func (s *simplifier) either(op syntax.Token, left, right nodeID) nodeID {
	before, left := s.split(left)
	return s.join(before, s.raise(s.pair(op, left, right), right))
}

// conditional returns "test ? yes : no".
func (s *simplifier) conditional(test, yes, no nodeID) nodeID {
	before, test := s.split(test)
	if inner := s.negated(test); inner != none && s.kind(no) != syntax.Conditional {
		return s.join(before, s.raise(s.conditional(inner, no, yes), no))
	}
	var result nodeID
	switch y, n := s.Tree.Assign(yes), s.Tree.Assign(no); {
	case y.Kind == syntax.True && n.Kind == syntax.False:
		result = s.truth(test)
	case y.Kind == syntax.False && n.Kind == syntax.True:
		result = s.opposite(test)
	case y.Kind == syntax.False:
		result = s.either(syntax.OpAnd, s.opposite(test), no)
	case n.Kind == syntax.True:
		result = s.either(syntax.OpOr, s.opposite(test), yes)
	case y.Kind == syntax.True && s.judge.Type(test) == eval.Boolean:
		result = s.either(syntax.OpOr, test, no)
	case n.Kind == syntax.False && s.judge.Type(test) == eval.Boolean:
		result = s.either(syntax.OpAnd, test, yes)
	case s.isLocal(test) && s.symbol(test) == s.symbol(no):
		s.forget(no)
		result = s.either(syntax.OpAnd, test, yes)
	case s.isLocal(test) && s.symbol(test) == s.symbol(yes):
		s.forget(yes)
		result = s.either(syntax.OpOr, test, no)
	case s.assignSameLocal(y, n):
		// a ? x = b : x = c  →  x = a ? b : c
		s.forget(n.Target)
		y.Value = s.conditional(test, y.Value, n.Value)
		result = s.raise(yes, no)
	default:
		result = s.around(test, syntax.NewConditional(test, yes, no))
		s.heights[result] = max(s.heights[test], s.heights[yes])
		s.raise(result, no)
	}
	return s.join(before, result)
}

func (s *simplifier) assignSameLocal(a, b *syntax.AssignView) bool {
	isPlain := func(n *syntax.AssignView) bool {
		// A function would lose the name that it takes from the variable.
		return n.Kind == syntax.Assign && n.Op == syntax.OpAssign && !isFunction(s.kind(n.Value)) && s.kind(n.Value) != syntax.ClassExpr
	}
	return isPlain(a) && isPlain(b) && s.isLocal(a.Target) && s.symbol(a.Target) == s.symbol(b.Target)
}

// truth returns "!!x", or x if that is a boolean.
func (s *simplifier) truth(id nodeID) nodeID {
	if s.judge.Type(id) == eval.Boolean {
		return id
	}
	return s.opposite(s.opposite(id))
}
