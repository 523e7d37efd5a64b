package syntax

// A group is a list in parentheses. It is parsed as expressions, which become
// parameters if "=>" follows.
type group struct {
	list
	open          Pos
	trailingComma bool
	hasSpread     bool
	hasTypes      bool
}

// Group = "(" [ Item { "," Item } [ "," ] ] ")" .
// Item  = Element [ "?" ] [ ":" Type ] [ "=" Assignment ] .
func (p *parser) group() group {
	g := group{open: p.start}
	var m mode
	if p.TypeScript {
		m = maybeParameter
	}
	p.want(tLParen)
	for links := 0; p.until(tRParen); links++ {
		p.checkChain(links)
		g.hasSpread = g.hasSpread || p.tok == tEllipsis
		item := p.element(m)
		if p.TypeScript && (p.tok == tQuestion || p.tok == tColon) {
			g.hasTypes = true
			p.parameterAnnotation()
			if p.got(OpAssign) {
				item = p.withOp(p.add(Assign, p.at(item).Start, item, p.assignment(0), None), OpAssign)
			}
		}
		p.push(&g.list, item)
		g.trailingComma = p.tok == tComma
		p.separator(tRParen)
	}
	p.want(tRParen)
	return g
}

// Parenthesized = "(" Expression ")" | Group [ ":" Type ] "=>" ArrowBody .
func (p *parser) parenthesized(m mode) NodeID {
	g := p.group()
	if arrow := p.arrowAfter(&g, g.open, 0, m); arrow != None {
		return arrow
	}
	if g.first == None || g.trailingComma || g.hasSpread || g.hasTypes {
		p.expectedToken(tArrow)
	}
	x := g.first
	if x != g.last {
		x = p.addSpan(Sequence, Span{p.at(x).Start, p.at(g.last).End})
		p.at(x).a = g.first
	}
	return p.add(Paren, g.open, x, None, None)
}

// async parses what begins with that word: a function, an arrow, a call or a variable.
func (p *parser) async(m mode) NodeID {
	start := p.start
	next := p.peekOnLine()
	switch {
	case next == tFunction:
		return p.function(FunctionExpr, false)
	case next.isIdentifier() && m&canArrow != 0 && p.lookAhead(2).tok == tArrow:
		p.next()
		return p.arrow(start, p.identifier(), Async, m)
	}
	word := p.span()
	p.next()
	if p.tok == tArrow {
		return p.arrow(start, p.identifierAt(word), 0, m)
	}
	if m&canArrow == 0 || next != tLParen && !(next == OpLess && p.TypeScript && p.arrowTypeParameters()) {
		return p.identifierAt(word)
	}
	g := p.group()
	if arrow := p.arrowAfter(&g, start, Async, m); arrow != None {
		return arrow
	}
	if g.hasTypes {
		p.expectedToken(tArrow)
	}
	return p.add(Call, start, p.identifierAt(word), g.first, NodeID(g.open))
}

// arrowAfter parses the arrow function whose parameters are g, if there is one.
func (p *parser) arrowAfter(g *group, start Pos, flags Flags, m mode) NodeID {
	if p.tok == tArrow || p.tok == tColon && p.TypeScript && m&canArrow != 0 && p.arrowReturnType(g, flags, m) {
		return p.arrow(start, g.first, flags, m)
	}
	return None
}

// arrow parses from the "=>". The parameters are still expressions.
func (p *parser) arrow(start Pos, parameters NodeID, flags Flags, m mode) NodeID {
	switch {
	case m&canArrow == 0:
		p.fail(p.span(), "an arrow function needs parentheses here")
	case p.has(afterNewline):
		p.fail(p.span(), `a line break is not allowed before "=>"`)
	case flags&Async != 0 && p.scope.lastAwaitName.End > start:
		p.fail(p.scope.lastAwaitName, `"await" is a reserved word here`)
	}
	p.checkNoSuspend(start)
	p.toParameters(parameters)
	arrow := p.start
	body, strict := p.arrowBody(parameters, flags, m)
	return p.withFlags(p.add(Arrow, start, NodeID(arrow), parameters, body), flags|strict)
}

// ArrowBody = "=>" ( FunctionBody | Assignment ) .
func (p *parser) arrowBody(parameters NodeID, flags Flags, m mode) (body NodeID, strict Flags) {
	p.next()
	outer := p.openFunction(flags, p.scope.context&(inInitializer|canNewTarget|canSuperProperty|canSuperCall))
	if p.splitting.WholeArrows {
		p.scope.context &^= canSplit
	}
	if p.probing > 0 {
		p.probeBody(flags, m)
	} else {
		body = p.conciseBody(parameters, m)
	}
	return body, p.closeFunction(outer)
}

func (p *parser) conciseBody(parameters NodeID, m mode) NodeID {
	if p.tok == tLBrace {
		return p.functionBody(None, parameters)
	}
	return p.assignment(m & inherited)
}
