package printer

import (
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A link is a node whose left operand is being written.
type link struct {
	id              nodeID
	isParenthesized bool
}

// expression writes an expression or a pattern, if there is one. Chains such as
// a.b().c() can be very long, so it goes down their left side in a loop.
func (p *printer) expression(id nodeID, at level) {
	if id == none {
		return
	}
	bottom := len(p.chain)
	for {
		n := p.at(id)
		if n.Kind == syntax.Identifier && n.Name() != syntax.NameLet && at <= levelCall { // the most common case
			p.variable(n)
			break
		}
		isParenthesized := p.needsParentheses(n, at)
		if isParenthesized {
			p.char('(')
			at = levelComma
		}
		if n.Is(syntax.Pure) && (n.Kind == syntax.Call || n.Kind == syntax.New) {
			p.annotate(n, pure)
		}
		isCopied := p.isReadable && p.copyExpression(id, at)
		if !isCopied && p.isReadable {
			p.pending = cmp.Or(n.Start, p.pending)
		}
		if !isCopied && n.Kind.IsChainLink() {
			p.chain = append(p.chain, link{id, isParenthesized})
			id, at = p.leftOperand(n)
			continue
		}
		if !isCopied {
			p.operand(id, at)
		}
		if isParenthesized {
			p.char(')')
		}
		break
	}
	for len(p.chain) > bottom {
		last := p.chain[len(p.chain)-1]
		p.chain = p.chain[:len(p.chain)-1]
		p.finishLink(p.at(last.id))
		if last.isParenthesized {
			p.char(')')
		}
	}
}

// finishLink writes what follows the left operand of a link.
func (p *printer) finishLink(n *node) {
	switch n.Kind {
	case syntax.Binary:
		binary := n.Binary()
		if n.Op == syntax.OpComma {
			p.comma()
		} else {
			p.infix(n.Op.String(), binary.Operator)
		}
		p.expression(binary.Right, p.operandLevel(n, binary.Right, false))
	case syntax.Member, syntax.PrivateMember:
		p.member(n.Member())
	case syntax.Index:
		p.optional(n)
		p.charAt('[', n.Member().NameStart)
		p.expression(n.Member().Key, levelComma)
		p.char(']')
	case syntax.Call:
		p.optional(n)
		p.arguments(n.Call().Arguments, n.Call().Open)
	case syntax.TaggedTemplate:
		p.template(p.at(n.TaggedTemplate().Template))
	}
}

func (p *printer) optional(n *node) {
	if n.Is(syntax.Optional) {
		p.text("?.")
	}
}

func (p *printer) member(n *syntax.MemberView) {
	switch {
	case n.Is(syntax.Optional):
		p.char('?')
	case p.kind(n.Object) == syntax.Number && !p.isReadable && !strings.ContainsAny(ShortNumber(p.tree.LiteralText(n.Object)), ".e"):
		p.char('.')
	}
	p.char('.')
	if n.Key == none {
		p.word(p.src[n.NameStart:n.End], n.NameStart)
	} else {
		p.key(n.Key)
	}
}

// operand writes an expression that is no link of a chain.
func (p *printer) operand(id nodeID, at level) {
	switch n := p.at(id); n.Kind {
	case syntax.Identifier, syntax.PrivateName:
		p.variable(n)
	case syntax.PropertyName:
		p.key(id)
	case syntax.This:
		p.word("this", n.Start)
	case syntax.Super:
		p.word("super", n.Start)
	case syntax.Null:
		p.word("null", n.Start)
	case syntax.ImportMeta:
		p.word("import.meta", n.Start)
	case syntax.NewTarget:
		p.word("new.target", n.Start)
	case syntax.True, syntax.False:
		p.boolean(n)
	case syntax.Number, syntax.BigInt, syntax.String, syntax.RegExp, syntax.TemplateText:
		p.literal(id)
	case syntax.Template:
		p.template(n)
	case syntax.Array, syntax.ArrayPattern:
		p.array(n)
	case syntax.Object, syntax.ObjectPattern:
		p.object(n)
	case syntax.Spread, syntax.Rest:
		p.textAt("...", n.Start)
		p.expression(n.Unary().Operand, p.argumentLevel(n.Unary().Operand))
	case syntax.FunctionExpr:
		p.function(n)
	case syntax.Arrow:
		p.arrow(n)
	case syntax.ClassExpr:
		p.class(n)
	case syntax.Paren:
		p.parenthesized(n.Paren().Inner)
	default:
		p.operation(n, at)
	}
}

func (p *printer) boolean(n *node) {
	switch isTight := !p.isReadable && !n.Is(syntax.Bare); {
	case isTight && n.Kind == syntax.True:
		p.textAt("!0", n.Start)
	case isTight:
		p.textAt("!1", n.Start)
	case n.Kind == syntax.True:
		p.word("true", n.Start)
	default:
		p.word("false", n.Start)
	}
	p.wordEnd = len(p.Code)
}

func (p *printer) literal(id nodeID) {
	switch n, text := p.at(id), p.tree.LiteralText(id); {
	case n.Kind == syntax.TemplateText:
		p.text(text)
	case n.Kind == syntax.RegExp:
		p.operator(text, n.Start)
		p.wordEnd = len(p.Code) // A letter would be a flag.
	case n.Kind == syntax.String && p.isReadable:
		p.textAt(text, n.Start)
	case n.Kind == syntax.String:
		p.mark(n.Start)
		p.Code = appendString(p.Code, text)
	case n.Kind == syntax.Number && !p.isReadable:
		p.word(ShortNumber(text), n.Start)
	default:
		p.word(text, n.Start)
	}
}

func (p *printer) operation(n *node, at level) {
	switch n.Kind {
	case syntax.New:
		call := n.Call()
		p.keyword("new", n.Start)
		p.expression(call.Callee, p.calleeLevel(call.Callee))
		if call.Arguments != none || at > levelNew || p.isReadable {
			p.arguments(call.Arguments, call.Open)
		}
	case syntax.ImportCall:
		p.importCall(n.ImportCall())
	case syntax.Unary:
		p.operator(n.Op.String(), n.Start)
		if p.wordEnd == len(p.Code) {
			p.space()
		}
		p.expression(n.Unary().Operand, levelPrefix)
	case syntax.Await:
		p.keyword("await", n.Start)
		p.expression(n.Unary().Operand, levelPrefix)
	case syntax.Update:
		p.update(n.Unary())
	case syntax.Yield:
		p.word("yield", n.Start)
		if n.Is(syntax.Generator) {
			p.char('*')
		}
		p.spacedExpression(n.Unary().Operand, levelAssign)
	case syntax.Assign, syntax.Default:
		assign := n.Assign()
		p.expression(assign.Target, levelNew)
		p.assignment(cmp.Or(n.Op, syntax.OpAssign), assign.Operator, assign.Value)
	case syntax.Conditional:
		p.conditionalChain(n.Conditional())
	case syntax.Sequence:
		for id, element := range p.tree.List(n.Sequence().Expressions) {
			p.expression(id, levelComma)
			if element.Next != none {
				p.comma()
			}
		}
	}
}

// spacedExpression writes an expression after a keyword, if there is one.
func (p *printer) spacedExpression(id nodeID, at level) {
	if id != none {
		p.space()
		p.expression(id, at)
	}
}

// assignment writes an operator and a value, if there is one.
func (p *printer) assignment(op syntax.Token, origin syntax.Pos, value nodeID) {
	if value != none {
		p.space()
		p.textAt(op.String(), origin)
		p.spacedExpression(value, levelAssign)
	}
}

func (p *printer) importCall(n *syntax.ImportCallView) {
	p.word("import", n.Start)
	p.char('(')
	p.expression(n.Specifier, levelAssign)
	if n.Options != none {
		p.comma()
		p.expression(n.Options, p.argumentLevel(n.Options))
	}
	p.char(')')
}

func (p *printer) update(n *syntax.UnaryView) {
	if n.Is(syntax.Prefix) {
		p.operator(n.Op.String(), n.Start)
		p.expression(n.Operand, levelNew)
	} else {
		p.expression(n.Operand, levelNew)
		p.textAt(n.Op.String(), n.End-2)
	}
}

// conditionalChain writes a ? b : c ? d : …, which can be very long.
func (p *printer) conditionalChain(n *syntax.ConditionalView) {
	for ; ; n = p.tree.Conditional(n.Else) {
		p.expression(n.Test, levelNullish)
		p.space()
		p.char('?')
		p.spacedExpression(n.Then, levelAssign)
		p.space()
		p.char(':')
		if p.kind(n.Else) != syntax.Conditional || p.mayCopy(n.Else) {
			break
		}
		p.space()
	}
	p.spacedExpression(n.Else, levelAssign)
}

func (p *printer) parenthesized(id nodeID) {
	outer := p.inLoopHead
	p.inLoopHead = false
	p.char('(')
	p.expression(id, levelComma)
	p.char(')')
	p.inLoopHead = outer
}

// arguments writes a list of arguments or parameters.
func (p *printer) arguments(first nodeID, origin syntax.Pos) {
	p.charAt('(', origin)
	p.elements(first, syntax.Call)
	p.char(')')
}

func (p *printer) array(n *node) {
	p.charAt('[', n.Start)
	p.elements(n.Array().Elements, syntax.Array)
	p.char(']')
}

func (p *printer) object(n *node) {
	p.charAt('{', n.Start)
	p.elements(n.Object().Properties, n.Kind)
	p.closeBrace(n.Span)
}

// elements writes what stands between the brackets of a Call, an Array, an Object, an ObjectPattern or an ExportList.
func (p *printer) elements(first nodeID, of syntax.Kind) {
	if p.isReadable {
		p.readableElements(first, of)
		return
	}
	for id := first; id != none; id = p.at(id).Next {
		p.element(id, of)
		if p.needsComma(id) {
			p.char(',')
		}
	}
}

func (p *printer) needsComma(element nodeID) bool {
	return p.at(element).Next != none || p.kind(element) == syntax.Hole
}

func (p *printer) element(id nodeID, of syntax.Kind) {
	switch {
	case p.kind(id) == syntax.Property:
		p.property(id, of == syntax.ObjectPattern)
	case of == syntax.ExportList:
		p.exportSpecifier(p.tree.ExportNamed(id))
	case of == syntax.Call:
		p.expression(id, p.argumentLevel(id))
	default:
		p.expression(id, levelAssign)
	}
}

func (p *printer) template(n *node) {
	p.charAt('`', n.Start)
	for id, part := range p.tree.List(n.Template().Parts) {
		if part.Kind == syntax.TemplateText {
			p.literal(id)
			continue
		}
		p.text("${")
		p.expression(id, levelComma)
		p.charAt('}', p.at(part.Next).Start-1)
	}
	p.char('`')
}
