package minify

import (
	"cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// The functions in this file build the shortest form of a choice from parts that are simple already.

func isLogical(op syntax.Token) bool {
	return op == syntax.OpAnd || op == syntax.OpOr || op == syntax.OpNullish
}

// join returns "a, b". Either may be absent. The B of the result is never a comma itself.
func (f *file) join(a, b nodeID) nodeID {
	switch right := f.at(b); {
	case a == none || b == none:
		return cmp.Or(a, b)
	case right.Kind == comma:
		right.A = f.pair(comma, 0, a, right.A)
		f.heights[b] = max(f.heights[a], f.heights[b])
		return b
	}
	return f.pair(comma, 0, a, b)
}

// pair adds a node with two operands.
func (f *file) pair(kind syntax.Kind, op syntax.Token, a, b nodeID) nodeID {
	id := f.wrap(kind, op, a)
	f.at(id).B, f.heights[id] = b, max(f.heights[a], f.heights[b])
	return id
}

// maxHeight bounds how many statements become one expression. Engines parse a
// list of statements in a loop, but a ? b : c ? d : … by recursion.
const maxHeight = 24

// hasRoom reports whether an expression can go one level deeper.
func (f *file) hasRoom(id nodeID) bool { return f.heights[id] < maxHeight }

// raise takes note that an expression has become a level above another.
func (f *file) raise(id, below nodeID) nodeID {
	f.heights[id] = min(max(f.heights[id], f.heights[below]+1), maxHeight)
	return id
}

// split undoes join: it returns what comes before an expression's last comma, and what comes after.
func (f *file) split(id nodeID) (before, last nodeID) {
	if n := f.at(id); n.Kind == comma {
		return n.A, n.B
	}
	return none, id
}

// condition simplifies an expression of which only the truth matters.
func (f *file) condition(id nodeID) nodeID {
	switch n := f.at(id); {
	case n.Kind == syntax.Unary && n.Op == syntax.OpNot && f.is(n.A, syntax.Unary, syntax.OpNot):
		return f.at(n.A).A
	case n.Kind == syntax.Binary && (n.Op == syntax.OpAnd || n.Op == syntax.OpOr):
		for _, operand := range [...]*nodeID{&n.A, &n.B} {
			if f.kind(*operand) == syntax.Unary {
				*operand = f.condition(*operand)
			}
		}
	}
	return id
}

// invert turns a boolean expression into its opposite, if it can do so at no cost.
func (f *file) invert(id nodeID) bool {
	switch n := f.at(id); {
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

// not returns a condition that holds when the given one does not.
func (f *file) not(id nodeID) nodeID {
	before, last := f.split(id)
	if f.is(last, syntax.Unary, syntax.OpNot) {
		last = f.at(last).A
	} else if !f.invert(last) {
		last = f.wrap(syntax.Unary, syntax.OpNot, last)
	}
	return f.join(before, last)
}

// isNegated reports whether [file.not] would make a condition shorter.
func (f *file) isNegated(id nodeID) bool {
	_, last := f.split(id)
	return f.is(last, syntax.Unary, syntax.OpNot)
}

// either returns "left op right" for a logical operator.
func (f *file) either(op syntax.Token, left, right nodeID) nodeID {
	before, left := f.split(left)
	return f.join(before, f.raise(f.pair(syntax.Binary, op, left, right), right))
}

// conditional returns "test ? yes : no".
func (f *file) conditional(test, yes, no nodeID) nodeID {
	before, test := f.split(test)
	if f.is(test, syntax.Unary, syntax.OpNot) && f.kind(no) != syntax.Conditional {
		return f.join(before, f.raise(f.conditional(f.at(test).A, no, yes), no))
	}
	var result nodeID
	switch y, n := f.at(yes), f.at(no); {
	case y.Kind == syntax.True && n.Kind == syntax.False:
		result = f.truth(test)
	case y.Kind == syntax.False && n.Kind == syntax.True:
		if result = test; !f.invert(test) {
			result = f.wrap(syntax.Unary, syntax.OpNot, test)
		}
	case f.isLocal(test) && f.symbol(test) == f.symbol(yes):
		f.forget(yes)
		result = f.either(syntax.OpOr, test, no)
	case f.assignSameLocal(y, n):
		// a ? x = b : x = c  →  x = a ? b : c
		f.forget(n.A)
		y.B = f.conditional(test, y.B, n.B)
		result = f.raise(yes, no)
	default:
		result = f.pair(syntax.Conditional, 0, test, yes)
		f.at(f.raise(result, no)).C = no
	}
	return f.join(before, result)
}

func (f *file) assignSameLocal(a, b *node) bool {
	isPlain := func(n *node) bool {
		// A function would lose the name that it takes from the variable.
		return n.Kind == syntax.Assign && n.Op == syntax.OpAssign && !isFunction(f.kind(n.B)) && f.kind(n.B) != syntax.ClassExpr
	}
	return isPlain(a) && isPlain(b) && f.isLocal(a.A) && f.symbol(a.A) == f.symbol(b.A)
}

// truth returns "!!x", or x if that is a boolean.
func (f *file) truth(id nodeID) nodeID {
	if f.isBoolean(id) {
		return id
	}
	return f.wrap(syntax.Unary, syntax.OpNot, f.wrap(syntax.Unary, syntax.OpNot, id))
}

func (f *file) isBoolean(id nodeID) bool {
	n := f.at(id)
	isComparison := syntax.OpEq <= n.Op && n.Op <= syntax.OpGreaterEq || n.Op == syntax.OpIn || n.Op == syntax.OpInstanceof
	return n.Kind == syntax.Binary && isComparison || f.is(id, syntax.Unary, syntax.OpNot)
}
