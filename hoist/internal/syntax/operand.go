package syntax

// Operand = Primary { "." Name | "[" Expression "]" | Arguments | Template | "?." Link | "!" | TypeArguments } .
func (p *parser) operand(m mode) NodeID {
	marks := p.marks
	var x NodeID
	if p.tok == tName {
		x = p.name(Identifier)
		p.checkArguments(x)
		if p.tok == tArrow {
			x = p.arrow(p.at(x).Start, x, 0, m)
		}
	} else {
		x = p.primary(m)
	}
	if startsLink[p.tok] && p.kind(x) != Arrow {
		x = p.links(x, m)
	}
	if marks&(afterPure|afterNoSideEffects) != 0 {
		p.annotate(x, marks)
	}
	return x
}

var startsLink = [256]bool{
	tDot: true, tQuestionDot: true, tLBracket: true, tLParen: true, tTemplate: true,
	OpNot: true, OpLess: true, OpShl: true,
}

func (p *parser) links(x NodeID, m mode) NodeID {
	start := p.at(x).Start
	var chain Flags
	for links := 1; ; links++ {
		p.checkChain(links)
		flags := chain
		switch p.tok {
		case tDot:
			p.next()
			x = p.member(x, start)
		case tLBracket:
			if m&inDecorator != 0 {
				return x
			}
			x = p.index(x, start)
		case tLParen:
			if m&noCall != 0 {
				return x
			}
			x = p.call(Call, x, start)
		case tQuestionDot:
			if m&noCall != 0 {
				p.fail(p.span(), `an optional chain after "new" needs parentheses`)
			}
			chain, flags = InChain, InChain|Optional
			x = p.optionalLink(x, start)
		case tTemplate:
			if chain != 0 {
				p.fail(p.span(), "an optional chain cannot tag a template")
			}
			x = p.add(TaggedTemplate, start, x, p.template(true), None)
		case OpNot, OpLess, OpShl:
			if !p.TypeScript || !p.typeSuffix(m) {
				return x
			}
			// The type arguments in f<T>() belong to the call.
			if p.src[p.prevEnd-1] == '!' || p.tok != tLParen && p.tok != tTemplate {
				x = p.add(Cast, start, x, None, None)
			}
			continue
		default:
			return x
		}
		p.at(x).Flags = flags
	}
}

func (p *parser) optionalLink(x NodeID, start Pos) NodeID {
	p.next()
	if p.TypeScript && p.atAngle() {
		p.erasedTypeArguments()
		return p.call(Call, x, start)
	}
	switch p.tok {
	case tLBracket:
		return p.index(x, start)
	case tLParen:
		return p.call(Call, x, start)
	}
	return p.member(x, start)
}

// member parses the name after a dot.
func (p *parser) member(x NodeID, start Pos) NodeID {
	if p.tok == tPrivateName && p.kind(x) != Super {
		return p.add(PrivateMember, start, x, p.privateReference(), None)
	}
	name := p.start
	p.skipWord()
	return p.add(Member, start, x, None, NodeID(name))
}

func (p *parser) index(x NodeID, start Pos) NodeID {
	open := p.start
	p.next()
	key := p.expression(0)
	p.want(tRBracket)
	return p.add(Index, start, x, key, NodeID(open))
}

// Arguments = "(" [ Element { "," Element } [ "," ] ] ")" .
func (p *parser) call(kind Kind, callee NodeID, start Pos) NodeID {
	paren := p.start
	p.want(tLParen)
	var arguments list
	for p.until(tRParen) {
		p.push(&arguments, p.element(0))
		p.separator(tRParen)
	}
	p.want(tRParen)
	return p.add(kind, start, callee, arguments.first, NodeID(paren))
}

// Element = [ "..." ] Assignment .
func (p *parser) element(m mode) NodeID {
	if p.tok != tEllipsis {
		return p.assignment(m)
	}
	start := p.start
	p.next()
	return p.add(Spread, start, p.assignment(m), None, None)
}

// annotate applies the comments before x: __PURE__ to its outermost call, and
// __NO_SIDE_EFFECTS__ to the function that it is or declares.
func (p *parser) annotate(x NodeID, marks marks) {
	for {
		switch n := p.at(x); n.Kind {
		case Call, New:
			if marks&afterPure != 0 {
				n.Flags |= Pure
			}
			return
		case FunctionDecl, FunctionExpr, Arrow:
			if marks&afterNoSideEffects != 0 {
				n.Flags |= Pure
			}
			return
		case Member, Index, PrivateMember:
			x, marks = n.a, marks&afterPure
		case Paren, Cast, ExportDecl, ExportDefault, Variables:
			x = n.a
		case Declarator:
			x = n.b
		default:
			return
		}
	}
}
