package printer

import (
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// tightStatements writes a list of statements, class members or cases.
func (p *printer) tightStatements(first nodeID) {
	for id := first; id != none; id = p.at(id).Next {
		p.paySemicolon()
		if len(p.Comments) > 0 && p.kind(id) >= syntax.Block && p.kind(id) != syntax.Case {
			p.keptCommentsBefore(p.at(id).Start)
		}
		p.statement(id)
	}
}

// block writes a Block or a ClassBody.
func (p *printer) block(id nodeID) {
	outer := p.inLoopHead
	p.inLoopHead = false
	switch n := p.at(id); {
	case p.isReadable && p.copy(id):
	case n.Kind == syntax.ClassBody:
		p.braces(n.ClassBody().Members, n.Span)
	default:
		p.braces(n.Block().Statements, n.Span)
	}
	p.inLoopHead = outer
}

func (p *printer) braces(first nodeID, span syntax.Span) {
	p.charAt('{', span.Start)
	switch {
	case !p.isReadable:
		p.tightStatements(first)
	case span.IsEmpty() && p.isShortReturn(p.at(first)):
		p.body(first)
		p.space()
	default:
		p.indentedStatements(first, span)
	}
	p.closeBrace(span)
}

// isShortReturn reports a lone return that stands for less than a line, such as an arrow's expression.
func (p *printer) isShortReturn(n *node) bool {
	const mostBytes = 100
	return n.Kind == syntax.Return && n.Next == none && !n.IsEmpty() && n.End-n.Start < mostBytes && !strings.Contains(p.tree.Text(n.Span), "\n")
}

// statement writes a statement, a class member or a case. With none, it writes an empty statement.
func (p *printer) statement(id nodeID) {
	switch {
	case p.kind(id) == syntax.Block:
		p.block(id)
	case !p.isReadable:
		p.newStatement(id)
	default:
		outer := p.indentFromHere()
		if !p.copyStatement(id) {
			p.newStatement(id)
		}
		p.indent = outer
	}
}

func (p *printer) newStatement(id nodeID) {
	switch n := p.at(id); n.Kind {
	case syntax.Absent, syntax.Empty:
		p.char(';')
	case syntax.FunctionDecl:
		p.function(n)
	case syntax.ClassDecl:
		p.class(n)
	case syntax.Property, syntax.Field, syntax.StaticBlock:
		p.classMember(n)
	case syntax.If:
		p.ifChain(n.If())
	case syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile:
		p.loop(n)
	case syntax.With:
		p.head("with", n.Start, n.With().Object)
		p.body(n.With().Body)
	case syntax.Labeled:
		p.variable(p.at(n.Labeled().Label))
		p.char(':')
		p.body(n.Labeled().Body)
	case syntax.Switch:
		p.head("switch", n.Start, n.Switch().Discriminant)
		p.space()
		p.braces(n.Switch().Cases, syntax.Span{Start: n.Switch().Open, End: n.End})
	case syntax.Case:
		p.switchCase(n.Case())
	case syntax.Try:
		p.tryStatement(n.Try())
	case syntax.ExportDecl:
		p.keyword("export", n.Start)
		p.statement(n.Export().Value)
	case syntax.ExportDefault:
		p.exportDefault(n.Export())
	case syntax.Unparsed, syntax.Verbatim:
		p.gap(n)
	default:
		p.simpleStatement(id)
		p.semicolon()
	}
}

// body writes a statement that is part of another.
func (p *printer) body(id nodeID) {
	p.space()
	p.statement(id)
}

// gap leaves room for text that the tree does not hold.
func (p *printer) gap(n *node) {
	p.Gaps = append(p.Gaps, Gap{int32(len(p.Code)), n.Kind, n.Start})
	if n.Kind == syntax.Verbatim && !p.isReadable {
		p.char('\n') // It may end in a comment.
		p.semicolon()
	}
}

func isGap(kind syntax.Kind) bool { return kind == syntax.Unparsed || kind == syntax.Verbatim }

// simpleStatement writes a statement that ends in a semicolon, up to that.
func (p *printer) simpleStatement(id nodeID) {
	switch n := p.at(id); n.Kind {
	case syntax.Expression:
		p.statementValue(n.Expression())
	case syntax.Variables:
		p.declarations(n.Variables())
	case syntax.Return:
		p.word("return", n.Start)
		p.spacedExpression(n.Return().Value, levelComma)
	case syntax.Throw:
		p.word("throw", n.Start)
		p.spacedExpression(n.Return().Value, levelComma)
	case syntax.Break:
		p.jump("break", n.Jump())
	case syntax.Continue:
		p.jump("continue", n.Jump())
	case syntax.Debugger:
		p.word("debugger", n.Start)
	case syntax.Import:
		p.importDeclaration(n.Import())
	case syntax.ExportList:
		p.exportList(n.ExportList())
	case syntax.ExportStar:
		p.exportStar(n.ExportStar())
	default:
		panic("printer: cannot print a " + n.Kind.String() + " as a statement")
	}
}

func (p *printer) statementValue(n *syntax.ExpressionView) {
	if p.isReadable {
		p.pending = n.Start
	}
	switch {
	case n.Is(syntax.Directive):
		// Its escapes are part of its meaning.
		text := p.tree.LiteralText(n.Value)
		if !p.isReadable && !strings.ContainsAny(text, `\"`) {
			text = `"` + text[1:len(text)-1] + `"`
		}
		p.textAt(text, p.at(n.Value).Start)
	case p.kind(n.Value) == syntax.String:
		p.parenthesized(n.Value) // It must not become a directive.
	default:
		p.statementStart = len(p.Code)
		p.expression(n.Value, levelComma)
	}
}

func (p *printer) jump(keyword string, n *syntax.JumpView) {
	p.word(keyword, n.Start)
	if n.Label != none {
		p.space()
		p.variable(p.at(n.Label))
	}
}

// head writes a keyword and an expression in parentheses.
func (p *printer) head(keyword string, origin syntax.Pos, expression nodeID) {
	p.keyword(keyword, origin)
	p.parenthesized(expression)
}

func (p *printer) declarations(n *syntax.VariablesView) {
	start := n.Start
	if n.Is(syntax.Async) {
		p.keyword("await", start)
		start = nowhere
	}
	p.keyword(n.Op.String(), start)
	for id, declarator := range p.tree.List(n.Declarators) {
		p.declarator(id)
		if declarator.Next == none {
			break
		}
		p.char(',')
		if p.isReadable {
			p.breakAsInSource(declarator, p.indent+p.step)
		}
	}
}

func (p *printer) declarator(id nodeID) {
	if n := p.tree.Declarator(id); !p.isReadable || !p.copy(id) {
		p.expression(n.Target, levelAssign)
		p.assignment(syntax.OpAssign, n.Operator, n.Value)
	}
}

// ifChain writes an if statement. An else-if chain can be very long, so it is a loop.
func (p *printer) ifChain(n *syntax.IfView) {
	for {
		p.head("if", n.Start, n.Test)
		p.space()
		p.consequent(n)
		if n.Else == none {
			return
		}
		p.paySemicolon()
		p.spacedKeyword("else", nowhere)
		if p.kind(n.Else) != syntax.If || p.mayCopy(n.Else) {
			p.statement(n.Else)
			return
		}
		n = p.tree.If(n.Else)
	}
}

func (p *printer) consequent(n *syntax.IfView) {
	if n.Else == none || !p.endsInOpenIf(n.Then) {
		p.statement(n.Then)
		return
	}
	p.char('{')
	p.body(n.Then)
	p.space()
	p.closeBrace(syntax.Span{})
}

// endsInOpenIf reports whether a statement would take an "else" after it for its own.
func (p *printer) endsInOpenIf(id nodeID) bool {
	for {
		switch n := p.at(id); n.Kind {
		case syntax.If:
			if n.If().Else == none {
				return true
			}
			id = n.If().Else
		case syntax.For:
			id = n.For().Body
		case syntax.ForIn, syntax.ForOf:
			id = n.ForIn().Body
		case syntax.While:
			id = n.While().Body
		case syntax.With:
			id = n.With().Body
		case syntax.Labeled:
			id = n.Labeled().Body
		default:
			return false
		}
	}
}

func (p *printer) loop(n *node) {
	switch n.Kind {
	case syntax.For:
		p.keyword("for", n.Start)
		p.forHead(n.For().Head)
		p.body(n.For().Body)
	case syntax.While:
		p.head("while", n.Start, n.While().Test)
		p.body(n.While().Body)
	case syntax.DoWhile:
		p.word("do", n.Start)
		p.body(n.DoWhile().Body)
		p.paySemicolon()
		p.space()
		p.head("while", nowhere, n.DoWhile().Test)
		p.semicolon()
	default:
		p.forEachLoop(n.ForIn())
	}
}

func (p *printer) forHead(id nodeID) {
	if p.isReadable && p.copy(id) {
		return
	}
	head := p.tree.ForHead(id)
	p.char('(')
	p.loopStart(head.Init, levelComma)
	p.char(';')
	p.spacedExpression(head.Test, levelComma)
	p.char(';')
	p.spacedExpression(head.Update, levelComma)
	p.char(')')
}

func (p *printer) forEachLoop(n *syntax.ForInView) {
	p.keyword("for", n.Start)
	if n.Is(syntax.Async) {
		p.keyword("await", nowhere)
	}
	p.char('(')
	p.loopStart(n.Left, levelCall)
	if n.Kind == syntax.ForIn {
		p.spacedKeyword("in", nowhere)
		p.expression(n.Right, levelComma)
	} else {
		p.spacedKeyword("of", nowhere)
		p.expression(n.Right, levelAssign)
	}
	p.char(')')
	p.body(n.Body)
}

// loopStart writes the first clause of any for statement.
func (p *printer) loopStart(id nodeID, at level) {
	p.inLoopHead = true
	switch n := p.at(id); {
	case n.Kind == syntax.Variables:
		p.declarations(n.Variables())
	case n.Kind == syntax.Identifier && p.nameOf(n) == "async": // for (async of …) starts an arrow.
		p.parenthesized(id)
	default:
		p.expression(id, at)
	}
	p.inLoopHead = false
}

func (p *printer) switchCase(n *syntax.CaseView) {
	if n.Test == none {
		p.word("default", n.Start)
	} else {
		p.keyword("case", n.Start)
		p.expression(n.Test, levelComma)
	}
	p.char(':')
	switch first := p.at(n.Statements); {
	case !p.isReadable:
		p.tightStatements(n.Statements)
	case first.Kind == syntax.Block && first.Next == none:
		p.body(n.Statements)
	default:
		p.readableStatements(n.Statements, p.indent+p.step, syntax.Span{})
	}
}

func (p *printer) tryStatement(n *syntax.TryView) {
	p.keyword("try", n.Start)
	p.block(n.Body)
	if n.Catch != none {
		p.space()
		p.catchClause(n.Catch)
	}
	if n.Finally != none {
		origin := nowhere
		if end := p.at(cmp.Or(n.Catch, n.Body)).End; end > 0 {
			origin = p.after("}", end-1)
		}
		p.spacedKeyword("finally", origin)
		p.block(n.Finally)
	}
}

func (p *printer) catchClause(id nodeID) {
	if p.isReadable && p.copy(id) {
		return
	}
	clause := p.tree.Catch(id)
	p.keyword("catch", clause.Start)
	if clause.Parameter != none {
		p.parenthesized(clause.Parameter)
		p.space()
	}
	p.block(clause.Body)
}
