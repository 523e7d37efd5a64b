package printer

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// A level says how tightly an expression binds. One that binds less than its place asks gets parentheses.
type level uint8

const (
	levelComma level = iota
	levelAssign
	levelNullish
	levelOr
	levelAnd
	levelBitOr
	levelBitXor
	levelBitAnd
	levelEquality
	levelRelational
	levelShift
	levelSum
	levelProduct
	levelPower
	levelPrefix
	levelPostfix
	levelNew // with no arguments
	levelCall
	// levelParenthesized asks for parentheses around anything.
	levelParenthesized
)

var binaryLevels = [256]level{
	syntax.OpComma:   levelComma,
	syntax.OpNullish: levelNullish, syntax.OpOr: levelOr, syntax.OpAnd: levelAnd,
	syntax.OpBitOr: levelBitOr, syntax.OpBitXor: levelBitXor, syntax.OpBitAnd: levelBitAnd,
	syntax.OpEq: levelEquality, syntax.OpNotEq: levelEquality, syntax.OpStrictEq: levelEquality, syntax.OpStrictNotEq: levelEquality,
	syntax.OpLess: levelRelational, syntax.OpLessEq: levelRelational, syntax.OpGreater: levelRelational, syntax.OpGreaterEq: levelRelational,
	syntax.OpIn: levelRelational, syntax.OpInstanceof: levelRelational,
	syntax.OpShl: levelShift, syntax.OpShr: levelShift, syntax.OpUShr: levelShift,
	syntax.OpAdd: levelSum, syntax.OpSub: levelSum,
	syntax.OpMul: levelProduct, syntax.OpDiv: levelProduct, syntax.OpMod: levelProduct,
	syntax.OpPow: levelPower,
}

// needsParentheses reports whether an expression that starts here would be misread without them.
func (p *printer) needsParentheses(n *node, at level) bool {
	here, own := len(p.Code), levelCall
	switch n.Kind {
	case syntax.Paren:
		return false
	case syntax.Identifier:
		// let[a] declares a.
		return at > levelCall || at == levelCall && (here == p.statementStart || p.inLoopHead) && n.Name() == syntax.NameLet
	case syntax.Number:
		return at > levelCall || at == levelCall && p.isReadable
	case syntax.FunctionExpr, syntax.ClassExpr:
		return at > levelCall || here == p.statementStart || here == p.defaultStart
	case syntax.Object:
		return at > levelCall || here == p.statementStart || here == p.arrowBodyStart
	case syntax.Call, syntax.New:
		return at > levelCall || at >= levelPostfix && p.needsAnnotation(n) // The comment would be about the outer call.
	case syntax.Assign:
		return at > levelAssign || (here == p.statementStart || here == p.arrowBodyStart) && p.kind(n.Assign().Target) == syntax.ObjectPattern
	case syntax.Binary:
		return at > binaryLevels[n.Op] || n.Op == syntax.OpIn && p.inLoopHead
	case syntax.Sequence:
		own = levelComma
	case syntax.Arrow, syntax.Yield, syntax.Conditional:
		own = levelAssign
	case syntax.Unary, syntax.Await:
		own = levelPrefix
	case syntax.True, syntax.False:
		if !p.isReadable {
			own = levelPrefix
		}
	case syntax.Update:
		own = levelPostfix
	}
	return at > own
}

// leftOperand returns what a link of a chain starts with, and the level that it asks of it.
func (p *printer) leftOperand(n *node) (nodeID, level) {
	left := n.Member().Object
	switch n.Kind {
	case syntax.Binary:
		left = n.Binary().Left
		return left, p.operandLevel(n, left, true)
	case syntax.Call:
		left = n.Call().Callee
	case syntax.TaggedTemplate:
		left = n.TaggedTemplate().Tag
	}
	if p.at(left).Is(syntax.InChain) && !n.Is(syntax.InChain) {
		return left, levelParenthesized // In (a?.b).c, the ?. does not skip the c.
	}
	return left, levelCall
}

// operandLevel returns the level that a Binary asks of an operand.
func (p *printer) operandLevel(n *node, operand nodeID, isLeft bool) level {
	switch own := binaryLevels[n.Op]; {
	case n.Op == syntax.OpNullish && (p.kind(operand) != syntax.Binary || p.at(operand).Op != n.Op):
		return levelBitOr // It does not mix with && and ||.
	case n.Op == syntax.OpPow && isLeft:
		return levelPostfix
	case isLeft, n.Op == syntax.OpPow, own <= levelAnd: // a && (b && c) does what a && b && c does.
		return own
	default:
		return own + 1
	}
}

// calleeLevel returns the level that "new" asks of its callee. The arguments of a call in it would be taken for its own.
func (p *printer) calleeLevel(id nodeID) level {
	callee := p.at(id)
	for callee.Kind.IsChainLink() && callee.Kind != syntax.Call && !callee.Is(syntax.InChain) {
		id, _ = p.leftOperand(callee)
		callee = p.at(id)
	}
	if callee.Kind == syntax.Call || callee.Kind == syntax.ImportCall || callee.Is(syntax.InChain) {
		return levelParenthesized
	}
	return levelCall
}

// argumentLevel keeps a destructuring assignment in parentheses, because V8 refuses f([1], [a] = b).
func (p *printer) argumentLevel(id nodeID) level {
	if n := p.at(id); n.Kind == syntax.Assign {
		if target := p.kind(n.Assign().Target); target == syntax.ArrayPattern || target == syntax.ObjectPattern {
			return levelParenthesized
		}
	}
	return levelAssign
}
