package minify

import (
	"math"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// binary returns the shortest form of a Binary whose operands are simple.
func (s *simplifier) binary(id nodeID) nodeID {
	switch n := s.Tree.Binary(id); n.Op {
	case syntax.OpEq, syntax.OpNotEq, syntax.OpStrictEq, syntax.OpStrictNotEq:
		s.equality(n)
	case syntax.OpAnd, syntax.OpOr:
		return s.nullCheck(id)
	default:
		if s.kind(n.Right) == syntax.Number && s.kind(n.Left) == syntax.Number {
			s.foldNumbers(id)
		} else if n.Op == syntax.OpAdd && s.kind(n.Right) == syntax.String {
			return s.joinStrings(id)
		}
	}
	return id
}

func isStrict(op syntax.Token) bool { return op == syntax.OpStrictEq || op == syntax.OpStrictNotEq }

func loosened(op syntax.Token) syntax.Token { return op - (syntax.OpStrictEq - syntax.OpEq) }

func (s *simplifier) equality(n *syntax.BinaryView) {
	if isStrict(n.Op) {
		// typeof a === "string"  →  typeof a == "string"
		if kind := s.judge.Type(n.Right); kind != eval.Unknown && kind == s.judge.Type(n.Left) {
			n.Op = loosened(n.Op)
		}
	} else if s.isUndefined(n.Right) {
		s.replace(n.Right, syntax.NewLeaf(syntax.Null).At(s.at(n.Right).Span))
	}
}

// nullCheck joins the comparisons of one variable with null and with undefined:
//
//	a === null || a === undefined  →  a == null
//	b && a !== null && a !== undefined  →  b && a != null
func (s *simplifier) nullCheck(id nodeID) nodeID {
	n, op := s.Tree.Binary(id), syntax.OpStrictEq
	if n.Op == syntax.OpAnd {
		op = syntax.OpStrictNotEq
	}
	first, second := s.Tree.Binary(n.Left), s.Tree.Binary(n.Right)
	if first.Kind == syntax.Binary && first.Op == n.Op {
		first = s.Tree.Binary(first.Right)
	}
	if second.Op != op || first.Op != op || !s.isLocal(second.Left) || s.symbol(first.Left) != s.symbol(second.Left) {
		return id
	}
	null, undefined := first.Right, second.Right
	if s.kind(null) != syntax.Null {
		null, undefined = undefined, null
	}
	if s.kind(null) != syntax.Null || !s.isUndefined(undefined) {
		return id
	}
	s.forget(second.Left)
	first.Op, first.Right = loosened(op), null
	return n.Left
}

// foldNumbers works out an operation on two numbers, if the result is no longer.
func (s *simplifier) foldNumbers(id nodeID) {
	n := s.Tree.Binary(id)
	value := s.judge.Value(id)
	if !value.IsFinite() || math.Signbit(value.Number) || n.Op == syntax.OpPow { // Engines differ on powers.
		return
	}
	length := func(operand nodeID) int { return len(printer.ShortNumber(s.Tree.LiteralText(operand))) }
	if text := printer.ShortNumber(value.Literal()); len(text) <= length(n.Left)+len(n.Op.String())+length(n.Right) {
		s.replace(id, s.number(text).At(n.Span))
	}
}

// joinStrings makes one literal of two that a sum has side by side, if their quotes are alike:
//
//	a + "b" + "c"  →  a + "bc"
func (s *simplifier) joinStrings(id nodeID) nodeID {
	n := s.Tree.Binary(id)
	first := n.Left
	if s.is(first, syntax.Binary, syntax.OpAdd) {
		first = s.Tree.Binary(first).Right
	}
	if s.kind(first) != syntax.String {
		return id
	}
	// A digit could continue an escape such as \0, and each join copies all that has been joined.
	a, b := s.Tree.LiteralText(first), s.Tree.LiteralText(n.Right)
	if a[0] != b[0] || '0' <= b[1] && b[1] <= '9' || len(a) > maxJoined || mayEndInTag(a) {
		return id
	}
	s.Tree.Literal(first).Text = s.Tree.Names.Intern(a[:len(a)-1] + b[1:])
	return n.Left
}

const maxJoined = 1 << 10

// mayEndInTag reports whether a literal may have been cut short for the sake of an HTML page: "</scr" + "ipt>".
func mayEndInTag(a string) bool {
	return strings.Contains(a[max(len(a)-len("</script\""), 0):], "<")
}

// compoundAssignment shortens a = a + b to a += b.
func (s *simplifier) compoundAssignment(n *syntax.AssignView) {
	value := s.Tree.Binary(n.Value)
	if n.Op == syntax.OpAssign && value.Kind == syntax.Binary && syntax.OpAdd <= value.Op && value.Op <= syntax.OpBitXor &&
		s.isLocal(n.Target) && s.symbol(n.Target) == s.symbol(value.Left) {
		s.forget(value.Left)
		n.Op, n.Value = value.Op+(syntax.OpAddAssign-syntax.OpAdd), value.Right
	}
}
