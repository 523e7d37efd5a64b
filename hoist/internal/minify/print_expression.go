package minify

import (
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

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
)

var binaryLevels = [256]level{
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

func levelOf(n *node) level {
	switch n.Kind {
	case comma:
		return levelComma
	case syntax.Assign, syntax.Arrow, syntax.Yield, syntax.Conditional:
		return levelAssign
	case syntax.Binary:
		return binaryLevels[n.Op]
	case syntax.Unary, syntax.Await, syntax.True, syntax.False, undefined:
		return levelPrefix
	case syntax.Update:
		return levelPostfix
	}
	return levelCall
}

// operandLevel returns the level that a link asks of its left or its right operand.
func (p *printer) operandLevel(n *node, isLeft bool) level {
	if n.Kind != syntax.Binary {
		if n.Kind == comma {
			return levelComma
		}
		return levelCall
	}
	own, operand := binaryLevels[n.Op], n.B
	if isLeft {
		operand = n.A
	}
	switch {
	case n.Op == syntax.OpNullish && !p.is(operand, syntax.Binary, n.Op):
		return levelBitOr // It does not mix with && and ||.
	case n.Op == syntax.OpPow && isLeft:
		return levelPostfix
	case isLeft, n.Op == syntax.OpPow, isLogical(n.Op): // a && (b && c) does what a && b && c does.
		return own
	}
	return own + 1
}

// needsParentheses reports whether an expression that starts here would be misread without them.
func (p *printer) needsParentheses(n *node, at level) bool {
	here := len(p.out)
	switch n.Kind {
	case syntax.Identifier:
		return (here == p.statementStart || p.inLoopHead) && p.text(n) == "let" && at == levelCall // let[a] declares a.
	case syntax.FunctionExpr, syntax.ClassExpr:
		return here == p.statementStart || here == p.defaultStart
	case syntax.Object:
		return here == p.statementStart || here == p.arrowBodyStart
	case syntax.Assign:
		if p.kind(n.A) == syntax.ObjectPattern && (here == p.statementStart || here == p.arrowBodyStart) {
			return true
		}
	case syntax.Binary:
		if n.Op == syntax.OpIn && p.inLoopHead {
			return true
		}
	case syntax.Call, syntax.New:
		return at >= levelPostfix && p.isAnnotated(n) // The comment would be about the outer call.
	case syntax.Paren:
		return true
	}
	return levelOf(n) < at
}

// A link is a node whose left operand is being written.
type link struct {
	*node
	isParenthesized bool
}

// expression writes an expression or a pattern, if there is one. It goes down the left side of a chain in a loop.
func (p *printer) expression(id nodeID, at level) {
	if id == none {
		return
	}
	bottom := len(p.spine)
	for endsChain := false; ; {
		n := p.at(id)
		isParenthesized := endsChain || p.needsParentheses(n, at)
		if isParenthesized {
			p.punctuation("(")
			at = levelComma
		}
		p.spine = append(p.spine, link{n, isParenthesized})
		if !isLink(n.Kind) {
			p.operand(id, at)
			break
		}
		if n.Kind == syntax.Call {
			p.annotate(n, pure)
		}
		id, at = n.A, p.operandLevel(n, true)
		// In (a?.b).c, the ?. does not skip the c.
		endsChain = at == levelCall && p.at(id).Is(syntax.InChain) && !n.Is(syntax.InChain)
	}
	for len(p.spine) > bottom {
		last := p.spine[len(p.spine)-1]
		p.spine = p.spine[:len(p.spine)-1]
		p.finishLink(last.node)
		if last.isParenthesized {
			p.punctuation(")")
		}
	}
}

// finishLink writes what follows the left operand, if the node is a link.
func (p *printer) finishLink(n *node) {
	switch n.Kind {
	case comma:
		p.punctuation(",")
		p.expression(n.B, levelComma)
	case syntax.Binary:
		p.operator(n.Op.String(), operatorOf(n))
		p.expression(n.B, p.operandLevel(n, false))
	case syntax.Member:
		p.dot(n)
		p.word(p.code[n.C:n.End], syntax.Pos(n.C))
	case syntax.PrivateMember:
		p.dot(n)
		p.operand(n.B, levelCall)
	case syntax.Index:
		p.index(n)
	case syntax.Call:
		if n.Is(syntax.Optional) {
			p.punctuation("?.")
		}
		p.arguments(n.B, syntax.Pos(n.C))
	case syntax.TaggedTemplate:
		p.template(p.at(n.B))
	}
}

// operatorOf returns the origin of a node's operator, which a node that was added lacks.
func operatorOf(n *node) syntax.Pos {
	if n.C == none {
		return nowhere
	}
	return syntax.Pos(n.C)
}

func (p *printer) dot(member *node) {
	switch object := p.at(member.A); {
	case member.Is(syntax.Optional):
		p.punctuation("?.")
	case object.Kind == syntax.Number && !strings.ContainsAny(shortNumber(p.literalText(object)), ".e"):
		p.punctuation("..")
	default:
		p.punctuation(".")
	}
}

func (p *printer) index(n *node) {
	if n.Is(syntax.Optional) {
		p.punctuationAt("?.[", operatorOf(n))
	} else {
		p.punctuationAt("[", operatorOf(n))
	}
	p.expression(n.B, levelComma)
	p.punctuation("]")
}

// operand writes an expression that is no link of a chain.
func (p *printer) operand(id nodeID, at level) {
	switch n := p.at(id); n.Kind {
	case syntax.Identifier:
		p.identifier(id)
	case syntax.PrivateName:
		p.name("#"+p.privates.nameOf(n), n)
	case syntax.This, syntax.Super, syntax.BigInt:
		p.word(p.text(n), n.Start)
	case syntax.Null:
		p.word("null", n.Start)
	case syntax.ImportMeta:
		p.word("import.meta", n.Start)
	case syntax.NewTarget:
		p.word("new.target", n.Start)
	case undefined:
		p.word("void 0", n.Start)
	case syntax.True, syntax.False:
		p.boolean(n)
	case syntax.Number:
		p.word(shortNumber(p.literalText(n)), n.Start)
	case syntax.String:
		p.string(n)
	case syntax.RegExp:
		p.operator(p.text(n), n.Start)
		p.wordEnd = len(p.out) // A letter would be a flag.
	case syntax.Template:
		p.template(n)
	case syntax.Array, syntax.ArrayPattern:
		p.array(n)
	case syntax.Object, syntax.ObjectPattern:
		p.object(n)
	case syntax.Spread, syntax.Rest:
		p.punctuationAt("...", n.Start)
		p.expression(n.A, levelAssign)
	case syntax.FunctionExpr:
		p.function(n)
	case syntax.Arrow:
		p.arrow(n)
	case syntax.ClassExpr:
		p.class(n)
	case syntax.Paren:
		p.expression(n.A, levelComma)
	default:
		p.operation(n, at)
	}
}

func (p *printer) boolean(n *node) {
	switch {
	case n.Is(spelledOut):
		p.word("true", n.Start)
	case n.Kind == syntax.True:
		p.punctuationAt("!", n.Start)
		p.word("0", nowhere)
	default:
		p.punctuationAt("!", n.Start)
		p.word("1", nowhere)
	}
}

func (p *printer) operation(n *node, at level) {
	switch n.Kind {
	case syntax.New:
		p.newExpression(n, at)
	case syntax.ImportCall:
		p.word("import", n.Start)
		p.punctuation("(")
		p.expression(n.A, levelAssign)
		if n.B != none {
			p.punctuation(",")
			p.argument(n.B)
		}
		p.punctuation(")")
	case syntax.Unary:
		p.operator(n.Op.String(), n.Start)
		p.expression(n.A, levelPrefix)
	case syntax.Await:
		p.word("await", n.Start)
		p.expression(n.A, levelPrefix)
	case syntax.Update:
		if n.Is(syntax.Prefix) {
			p.operator(n.Op.String(), n.Start)
			p.expression(n.A, levelNew)
		} else {
			p.expression(n.A, levelNew)
			p.punctuationAt(n.Op.String(), n.End-2)
		}
	case syntax.Yield:
		p.word("yield", n.Start)
		if n.Is(syntax.Generator) {
			p.punctuation("*")
		}
		p.expression(n.A, levelAssign)
	case syntax.Assign, syntax.Default:
		p.expression(n.A, levelNew)
		p.punctuationAt(cmp.Or(n.Op, syntax.OpAssign).String(), operatorOf(n))
		p.expression(n.B, levelAssign)
	case syntax.Conditional:
		for ; ; n = p.at(n.C) {
			p.expression(n.A, levelNullish)
			p.punctuation("?")
			p.expression(n.B, levelAssign)
			p.punctuation(":")
			if p.kind(n.C) != syntax.Conditional {
				break
			}
		}
		p.expression(n.C, levelAssign)
	}
}

func (p *printer) identifier(id nodeID) { p.name(p.names[p.symbol(id)], p.at(id)) }

func (p *printer) string(n *node) {
	p.mark(n.Start)
	p.out = appendString(p.out, p.literalText(n))
}

func (p *printer) parenthesized(id nodeID) {
	p.punctuation("(")
	p.expression(id, levelComma)
	p.punctuation(")")
}

// arguments writes a list of arguments or parameters.
func (p *printer) arguments(first nodeID, origin syntax.Pos) {
	p.punctuationAt("(", origin)
	for id := range p.list(first) {
		p.separate(id, first)
		p.argument(id)
	}
	p.punctuation(")")
}

// argument keeps a destructuring assignment in parentheses, because V8 refuses f([1], [a] = b).
func (p *printer) argument(id nodeID) {
	n := p.at(id)
	if n.Kind == syntax.Spread {
		p.punctuationAt("...", n.Start)
		id, n = n.A, p.at(n.A)
	}
	if n.Kind == syntax.Assign && (p.kind(n.A) == syntax.ArrayPattern || p.kind(n.A) == syntax.ObjectPattern) {
		p.parenthesized(id)
	} else {
		p.expression(id, levelAssign)
	}
}

func (p *printer) array(n *node) {
	p.punctuationAt("[", n.Start)
	for id, element := range p.list(n.A) {
		p.separate(id, n.A)
		p.expression(id, levelAssign)
		if element.Kind == syntax.Hole && element.Next == none {
			p.punctuation(",")
		}
	}
	p.punctuation("]")
}

func (p *printer) object(n *node) {
	p.punctuationAt("{", n.Start)
	for id, member := range p.list(n.A) {
		p.separate(id, n.A)
		if member.Kind == syntax.Property {
			p.property(member, n.Kind == syntax.ObjectPattern)
		} else {
			p.operand(id, levelAssign)
		}
	}
	p.closeBrace(n.End)
}

func (p *printer) template(n *node) {
	p.punctuationAt("`", n.Start)
	for id, part := range p.list(n.A) {
		if part.Kind == syntax.TemplateText {
			p.punctuation(p.text(part))
			continue
		}
		p.punctuation("${")
		p.expression(id, levelComma)
		p.punctuationAt("}", p.at(part.Next).Start-1)
	}
	p.punctuation("`")
}

func (p *printer) newExpression(n *node, at level) {
	p.annotate(n, pure)
	p.word("new", n.Start)
	// The arguments of a call in the callee would be taken for those of "new".
	callee := p.at(n.A)
	for isLink(callee.Kind) && callee.Kind != syntax.Call && !callee.Is(syntax.InChain) {
		callee = p.at(callee.A)
	}
	if callee.Kind == syntax.Call || callee.Kind == syntax.ImportCall || callee.Is(syntax.InChain) {
		p.parenthesized(n.A)
	} else {
		p.expression(n.A, levelCall)
	}
	if n.B != none || at > levelNew {
		p.arguments(n.B, operatorOf(n))
	}
}

// The annotations that let the next bundler drop what its program does not use.
const (
	pure          = "/*#__PURE__*/"
	noSideEffects = "/*#__NO_SIDE_EFFECTS__*/"
)

// isAnnotated reports whether a node keeps its annotation. Only modules get shaken again.
func (p *printer) isAnnotated(n *node) bool {
	return n.Is(syntax.Pure) && p.Goal == Module
}

func (p *printer) annotate(n *node, comment string) {
	if !p.isAnnotated(n) {
		return
	}
	before := len(p.out)
	p.operator(comment, nowhere)
	for _, start := range [...]*int{&p.statementStart, &p.arrowBodyStart, &p.defaultStart} {
		if *start == before {
			*start = len(p.out)
		}
	}
}
