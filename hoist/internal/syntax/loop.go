package syntax

func (p *parser) loopBody() NodeID {
	outer := p.scope.context
	p.scope.context |= inLoop
	body := p.statement(atBody)
	p.scope.context = outer
	return body
}

// DoWhile = "do" Statement "while" Condition [ ";" ] .
func (p *parser) doWhile() NodeID {
	start := p.start
	p.next()
	body := p.loopBody()
	p.want(tWhile)
	test := p.condition()
	var flags Flags
	if !p.got(tSemicolon) {
		flags = p.insertSemicolon() // even without a line break
	}
	return p.withFlags(p.add(DoWhile, start, body, test, None), flags)
}

// For = "for" "(" [ Variables | Expression ] ";" [ Expression ] ";" [ Expression ] ")" Statement | ForEach .
func (p *parser) forStatement() NodeID {
	start := p.start
	p.next()
	var flags Flags
	if p.tok == tAwait {
		flags = Async
		p.noteAwait()
		p.next()
	}
	paren := p.start
	p.want(tLParen)
	first, init := p.token, None
	if p.atDeclaration(atBlock, true) {
		init = p.variables(noIn)
	} else if p.tok != tSemicolon {
		init = p.expression(noIn)
	}

	if p.tok == tOf && p.kind(init) != Variables &&
		(first.tok == Let || first.tok == tAsync && first.end == p.prevEnd && flags == 0) {
		p.fail(first.span(), `"`+first.tok.String()+`" needs parentheses before "of"`)
	}
	if p.tok == tOf || p.tok == OpIn && flags == 0 {
		return p.withFlags(p.forEach(start, init), flags)
	}
	if flags != 0 {
		p.expectedToken(tOf)
	}

	if p.kind(init) == Variables {
		p.checkInitialized(init)
	}
	var test, update NodeID
	p.want(tSemicolon)
	if p.tok != tSemicolon {
		test = p.expression(0)
	}
	p.want(tSemicolon)
	if p.tok != tRParen {
		update = p.expression(0)
	}
	p.want(tRParen)
	head := p.add(ForHead, paren, init, test, update)
	return p.add(For, start, head, p.loopBody(), None)
}

// ForEach = "for" [ "await" ] "(" ( Variables | Target ) ( "in" Expression | "of" Assignment ) ")" Statement .
func (p *parser) forEach(start Pos, target NodeID) NodeID {
	if p.kind(target) == Variables {
		p.checkLoopVariable(target)
	} else {
		p.toAssignmentTarget(target)
	}
	kind, object := ForOf, None
	if p.got(OpIn) {
		kind, object = ForIn, p.expression(0)
	} else {
		p.next()
		object = p.assignment(0)
	}
	p.want(tRParen)
	return p.add(kind, start, target, object, p.loopBody())
}

func (p *parser) checkLoopVariable(variables NodeID) {
	n := p.at(variables)
	switch declarator := p.at(n.a); {
	case declarator.Next != None:
		p.fail(n.Span, "this loop can declare only one variable")
	case n.Op == Using && p.tok == OpIn:
		p.fail(n.Span, `"using" is not allowed in a for-in loop`)
	case declarator.b == None:
	case n.Op == Var && p.tok == OpIn && p.kind(declarator.a) == Identifier:
		p.sloppy(declarator.Span, "a value for the variable of a for-in loop")
	default:
		p.fail(declarator.Span, "the variable of this loop cannot have a value")
	}
}
