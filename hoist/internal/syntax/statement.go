package syntax

import "strconv"

// A place is where a statement stands. Each allows less than the one before.
type place uint8

const (
	atTopLevel place = iota
	atNamespace
	atBlock
	atCase  // a declaration, but no "using"
	atLabel // a sloppy function, but no other declaration
	atIf    // likewise, but not with a label
	atBody  // of a loop: no declaration
)

// statements parses up to a "}".
func (p *parser) statements(body *list) {
	for p.until(tRBrace) {
		p.push(body, p.statement(atBlock))
	}
}

// Block = "{" { Statement } "}" .
func (p *parser) block() NodeID {
	start := p.start
	p.want(tLBrace)
	var body list
	p.statements(&body)
	p.want(tRBrace)
	return p.add(Block, start, body.first, None, None)
}

func (p *parser) statement(at place) NodeID {
	p.enter()
	marks := p.marks
	var id NodeID
	if p.TypeScript {
		id = p.typedStatement(at)
	} else {
		id = p.plainStatement(at)
	}
	if marks&afterNoSideEffects != 0 {
		p.annotate(id, afterNoSideEffects)
	}
	p.leave()
	return id
}

func (p *parser) plainStatement(at place) NodeID {
	start := p.start
	switch p.tok {
	case tLBrace:
		return p.block()
	case tSemicolon:
		return p.leaf(Empty)
	case Var:
		return p.variableStatement(at)
	case Const, Let, Using, tAwait:
		if p.atDeclaration(at, false) {
			return p.variableStatement(at)
		}
	case tAsync:
		if p.peekOnLine() == tFunction {
			p.checkDeclarationPlace(at)
			return p.function(FunctionDecl, false)
		}
	case tFunction:
		if (at == atLabel || at == atIf) && p.peek().tok != OpMul {
			p.sloppy(p.span(), "a function declaration outside a block")
		} else {
			p.checkDeclarationPlace(at)
		}
		return p.function(FunctionDecl, false)
	case tClass:
		p.checkDeclarationPlace(at)
		return p.class(ClassDecl, start, false)
	case tAt:
		p.checkDeclarationPlace(at)
		return p.decoratedStatement(at)
	case tIf:
		return p.ifStatement()
	case tFor:
		return p.forStatement()
	case tWhile:
		p.next()
		test := p.condition()
		return p.add(While, start, test, p.loopBody(), None)
	case tDo:
		return p.doWhile()
	case tReturn:
		return p.returnStatement()
	case tThrow:
		p.next()
		if p.has(afterNewline) {
			p.fail(Span{start, p.prevEnd}, `a line break is not allowed after "throw"`)
		}
		return p.terminated(Throw, start, p.expression(0), None, None)
	case tBreak:
		return p.jump(Break)
	case tContinue:
		return p.jump(Continue)
	case tSwitch:
		return p.switchStatement()
	case tTry:
		return p.tryStatement()
	case tWith:
		p.sloppy(p.span(), `"with"`)
		p.next()
		object := p.condition()
		return p.add(With, start, object, p.statement(atBody), None)
	case tDebugger:
		p.next()
		return p.terminated(Debugger, start, None, None, None)
	case tImport:
		if next := p.peek().tok; next != tLParen && next != tDot {
			return p.importDeclaration(at)
		}
	case tExport:
		return p.exportDeclaration(at)
	}
	x := p.expression(0)
	if p.tok == tColon && p.kind(x) == Identifier {
		return p.labeled(x, at)
	}
	return p.terminated(Expression, start, x, None, None)
}

func (p *parser) expressionStatement() NodeID {
	start := p.start
	return p.terminated(Expression, start, p.expression(0), None, None)
}

func (p *parser) checkDeclarationPlace(at place) {
	if at > atCase {
		p.failWithHint(p.span(), "a declaration cannot be the body of a statement", "put braces around it")
	}
}

// atDeclaration reports whether the token begins a declaration of variables.
// "let", "using" and "await" may begin an expression instead.
func (p *parser) atDeclaration(at place, inFor bool) bool {
	switch p.tok {
	case Var, Const:
		return true
	case Let:
		if p.strict() {
			return true
		}
		next := p.peek()
		return next.tok == tLBracket ||
			(next.tok == tLBrace || next.tok.isIdentifier()) && (at <= atCase || !next.has(afterNewline))
	case Using:
		next := p.peekOnLine()
		if inFor && next == tOf { // for (using of list)
			after := p.lookAhead(2).tok
			return after == OpAssign || after == tSemicolon || after == tColon
		}
		return next.isIdentifier()
	case tAwait:
		if p.peekOnLine() == Using {
			name := p.lookAhead(2)
			return name.tok.isIdentifier() && !name.has(afterNewline)
		}
	}
	return false
}

// VariableStatement = Variables ";" .
func (p *parser) variableStatement(at place) NodeID {
	if p.tok != Var {
		p.checkDeclarationPlace(at)
	}
	if at == atCase && (p.tok == Using || p.tok == tAwait) {
		p.failWithHint(p.span(), `"using" is not allowed directly in a case`, "put braces around it")
	}
	id := p.variables(0)
	p.checkInitialized(id)
	flags := p.semicolon()
	p.at(id).End = p.prevEnd
	return p.withFlags(id, flags)
}

// Variables  = ( "var" | "let" | "const" | [ "await" ] "using" ) Declarator { "," Declarator } .
// Declarator = Binding [ "!" ] [ ":" Type ] [ "=" Assignment ] .
func (p *parser) variables(m mode) NodeID {
	start := p.start
	var flags Flags
	if p.tok == tAwait {
		flags = Async
		p.noteAwait()
		p.next()
	}
	op := p.tok
	p.next()
	var declarators list
	for more := true; more; more = p.got(tComma) {
		if op != Var && p.tok == Let {
			p.fail(p.span(), `"let" cannot name a block-scoped variable`)
		}
		if op == Using && !p.tok.isWord() {
			p.expected("a name")
		}
		start := p.start
		target, value := p.binding(), None
		if p.TypeScript {
			p.mark(OpNot)
			p.annotation()
		}
		operator := p.start
		if p.got(OpAssign) {
			value = p.assignment(m)
		}
		p.push(&declarators, p.add(Declarator, start, target, value, NodeID(operator)))
	}
	return p.withFlags(p.withOp(p.add(Variables, start, declarators.first, None, None), op), flags)
}

func (p *parser) checkInitialized(variables NodeID) {
	op := p.at(variables).Op
	for _, n := range p.tree.List(p.at(variables).a) {
		switch {
		case n.b != None || p.in(inAmbient):
		case p.tok == tColon:
			p.unexpected()
		case p.kind(n.a) != Identifier:
			p.fail(n.Span, "a destructuring declaration needs a value")
		case op == Const || op == Using:
			p.fail(n.Span, `a "`+op.String()+`" declaration needs a value`)
		}
	}
}

// Condition = "(" Expression ")" .
func (p *parser) condition() NodeID {
	p.want(tLParen)
	x := p.expression(0)
	p.want(tRParen)
	return x
}

// If = "if" Condition Statement [ "else" Statement ] .
func (p *parser) ifStatement() NodeID {
	var root, last NodeID
	for links := 0; ; links++ {
		p.checkChain(links)
		start := p.start
		p.next()
		test := p.condition()
		id := p.add(If, start, test, p.statement(atIf), None)
		if root == None {
			root = id
		} else {
			p.at(last).c = id
		}
		last = id
		if !p.got(tElse) {
			break
		}
		if p.tok != tIf {
			otherwise := p.statement(atIf)
			p.at(last).c = otherwise
			break
		}
	}
	for id := root; p.kind(id) == If; id = p.at(id).c {
		p.at(id).End = p.prevEnd
	}
	return root
}

// Return = "return" [ Expression ] ";" .
func (p *parser) returnStatement() NodeID {
	start := p.start
	if p.in(inTopLevel) {
		p.needsFunction(p.span(), `"return"`)
	} else if !p.in(inFunction) {
		p.fail(p.span(), `"return" is not allowed outside a function`)
	}
	p.next()
	var value NodeID
	if !p.atStatementEnd() {
		value = p.expression(0)
	}
	return p.terminated(Return, start, value, None, None)
}

// Switch = "switch" Condition "{" { ( "case" Expression | "default" ) ":" { Statement } } "}" .
func (p *parser) switchStatement() NodeID {
	start := p.start
	p.next()
	value := p.condition()
	brace, outer := p.start, p.scope.context
	p.scope.context |= inSwitch
	p.want(tLBrace)
	var cases list
	for hasDefault := false; p.until(tRBrace); {
		start, test := p.start, None
		if p.tok == tDefault {
			if hasDefault {
				p.fail(p.span(), `a switch can have only one "default"`)
			}
			hasDefault = true
			p.next()
		} else {
			p.want(tCase)
			test = p.expression(inConsequent)
		}
		p.want(tColon)
		var body list
		for p.until(tRBrace) && p.tok != tCase && p.tok != tDefault {
			p.push(&body, p.statement(atCase))
		}
		p.push(&cases, p.add(Case, start, test, body.first, None))
	}
	p.want(tRBrace)
	p.scope.context = outer
	return p.add(Switch, start, value, cases.first, NodeID(brace))
}

// Try = "try" Block [ "catch" [ "(" Binding [ ":" Type ] ")" ] Block ] [ "finally" Block ] .
func (p *parser) tryStatement() NodeID {
	start := p.start
	p.next()
	body := p.block()
	var catch, finally NodeID
	if start := p.start; p.got(tCatch) {
		var target NodeID
		if p.got(tLParen) {
			target = p.binding()
			if p.TypeScript {
				p.annotation()
			}
			p.want(tRParen)
		}
		catch = p.add(Catch, start, target, p.block(), None)
	}
	if p.got(tFinally) {
		finally = p.block()
	} else if catch == None {
		p.expected(`"catch" or "finally"`)
	}
	return p.add(Try, start, body, catch, finally)
}

// A label is one that encloses the current statement.
type label struct {
	name   Name
	start  Pos
	body   Pos // the start of the statement that it labels
	isLoop bool
}

// Labeled = Identifier ":" Statement .
func (p *parser) labeled(name NodeID, at place) NodeID {
	n := p.at(name)
	n.Kind = PropertyName
	if p.findLabel(n.Name()) != nil {
		p.fail(n.Span, "the label "+strconv.Quote(p.tree.StringValue(name))+" is already in use")
	}
	start := n.Start
	p.next()
	p.labels = append(p.labels, label{name: n.Name(), start: start, body: p.start})
	if p.tok == tFor || p.tok == tWhile || p.tok == tDo {
		// In "a: b: for (;;)", both label the loop.
		for i, body := len(p.labels)-1, p.start; i >= 0 && p.labels[i].body == body; i-- {
			p.labels[i].isLoop, body = true, p.labels[i].start
		}
	}
	inner := atLabel
	if at > atLabel {
		inner = atBody
	}
	body := p.statement(inner)
	p.labels = p.labels[:len(p.labels)-1]
	return p.add(Labeled, start, name, body, None)
}

func (p *parser) findLabel(name Name) *label {
	for i := p.scope.firstLabel; i < len(p.labels); i++ {
		if p.labels[i].name == name {
			return &p.labels[i]
		}
	}
	return nil
}

// Jump = ( "break" | "continue" ) [ Identifier ] ";" .
func (p *parser) jump(kind Kind) NodeID {
	keyword := p.span()
	p.next()
	var name NodeID
	switch {
	case p.tok.isIdentifier() && !p.has(afterNewline):
		name = p.identifier()
		n := p.at(name)
		n.Kind = PropertyName
		if target := p.findLabel(n.Name()); target == nil {
			p.fail(n.Span, "no enclosing statement has the label "+strconv.Quote(p.tree.StringValue(name)))
		} else if kind == Continue && !target.isLoop {
			p.fail(n.Span, `"continue" needs the label of a loop`)
		}
	case kind == Break && !p.in(inLoop|inSwitch):
		p.fail(keyword, `"break" is not allowed outside a loop or switch`)
	case kind == Continue && !p.in(inLoop):
		p.fail(keyword, `"continue" is not allowed outside a loop`)
	}
	return p.terminated(kind, keyword.Start, name, None, None)
}
