package syntax

// A mode holds the grammar's parameters for one expression.
type mode uint8

const (
	noIn           mode = 1 << iota // in the head of a for loop
	inConsequent                    // between "?" and ":", where a return type is ambiguous
	maybeParameter                  // in parentheses, where TypeScript allows "a?"
	canArrow                        // at the start of an AssignmentExpression
	canPrivateIn                    // at the start of a RelationalExpression
	noCall                          // after "new"
	inHeritage                      // after a class's "extends"
	inDecorator                     // after "@", where a "[" begins the member's key

	inherited = noIn | inConsequent // what the last operand of an expression keeps
)

// Expression = Assignment { "," Assignment } .
func (p *parser) expression(m mode) NodeID {
	start := p.start
	x := p.assignment(m)
	if p.tok != tComma {
		return x
	}
	items := list{x, x}
	for links := 1; p.got(tComma); links++ {
		p.checkChain(links)
		p.push(&items, p.assignment(m))
	}
	return p.add(Sequence, start, items.first, None, None)
}

// Assignment = Yield | Arrow | Binary | Binary "?" Assignment ":" Assignment | Target AssignOp Assignment .
func (p *parser) assignment(m mode) NodeID {
	p.enter()
	x := p.assignmentHead(m)
	if p.tok == tQuestion || p.tok.isAssignment() {
		x = p.assignmentChain(x, m)
	}
	p.leave()
	return x
}

func (p *parser) assignmentHead(m mode) NodeID {
	if p.tok == tYield && p.in(inGenerator) {
		return p.yield(m)
	}
	x := p.unary(m | canArrow | canPrivateIn)
	if precedences[p.tok] != precNone && p.kind(x) != Arrow {
		x = p.binary(x, precNone, m)
	}
	return x
}

// assignmentChain parses the rest of "a = b = …" or "a ? b : c ? d : …" in a
// loop. Each link is added with its last operand still open.
func (p *parser) assignmentChain(x NodeID, m mode) NodeID {
	if p.tok == tQuestion && m&maybeParameter != 0 && p.atOptionalParameter() {
		return x
	}
	m &= inherited
	var root, open NodeID
	for links := 0; ; links++ {
		p.checkChain(links)
		link := p.assignmentLink(x, m)
		if open == None {
			root = link
		} else {
			*p.lastOperand(open) = link
		}
		if link == x {
			for id := root; id != x; id = *p.lastOperand(id) {
				p.at(id).End = p.prevEnd
			}
			return root
		}
		open, x = link, p.assignmentHead(m)
	}
}

// assignmentLink parses the "? b :" or "=" after x. It returns x if there is neither.
func (p *parser) assignmentLink(x NodeID, m mode) NodeID {
	op, start := p.tok, p.at(x).Start
	switch {
	case op != tQuestion && !op.isAssignment(), p.kind(x) == Arrow, p.kind(x) == Yield:
		return x
	case op == tQuestion:
		p.next()
		then := p.assignment(inConsequent)
		p.want(tColon)
		return p.add(Conditional, start, x, then, None)
	case op == OpAssign:
		p.toAssignmentTarget(x)
	default:
		p.checkSimpleTarget(x, op < OpAndAssign)
	}
	operator := p.start
	p.next()
	return p.withOp(p.add(Assign, start, x, None, NodeID(operator)), op)
}

func (p *parser) lastOperand(link NodeID) *NodeID {
	if n := p.at(link); n.Kind == Assign {
		return &n.b
	}
	return &p.at(link).c
}

// Yield = "yield" [ [ "*" ] Assignment ] .
func (p *parser) yield(m mode) NodeID {
	start := p.start
	p.scope.lastSuspend = p.span()
	p.next()
	var operand NodeID
	var flags Flags
	if !p.has(afterNewline) {
		if p.got(OpMul) {
			flags = Generator
		}
		if flags != 0 || p.tok.startsExpression() {
			operand = p.assignment(m & inherited)
		}
	}
	return p.withFlags(p.add(Yield, start, operand, None, None), flags)
}

func (t Token) startsExpression() bool {
	switch t {
	case tNumber, tBigInt, tString, tTemplate, tPrivateName, tLParen, tLBracket, tLBrace,
		OpAdd, OpSub, OpNot, OpBitNot, OpIncrement, OpDecrement, OpDiv, OpDivAssign, OpLess,
		tAt, tClass, OpDelete, tFalse, tFunction, tImport, tNew, tNull, tSuper, tThis, tTrue, OpTypeof, OpVoid:
		return true
	}
	return t.isIdentifier()
}

// Binary = Unary { BinaryOp Unary | ( "as" | "satisfies" ) Type } .
//
// binary takes the operators after x that bind tighter than outer.
func (p *parser) binary(x NodeID, outer precedence, m mode) NodeID {
	start := p.at(x).Start
	for links := 1; ; links++ {
		op, prec := p.tok, precedences[p.tok]
		if prec <= outer || op == OpIn && m&noIn != 0 {
			return x
		}
		p.checkChain(links)
		if op == tAs || op == tSatisfies {
			if !p.TypeScript || p.has(afterNewline) {
				return x
			}
			x = p.asExpression(x)
			continue
		}
		opSpan := p.span()
		if op == OpPow {
			if kind := p.kind(x); kind == Unary || kind == Await {
				p.fail(p.at(x).Span, `a unary expression before "**" needs parentheses`)
			}
			prec-- // It groups to the right.
		}
		p.next()
		operand := m & noIn
		if prec < precRelational {
			operand |= canPrivateIn
		}
		y := p.unary(operand)
		if precedences[p.tok] > prec {
			p.enter()
			y = p.binary(y, prec, m)
			p.leave()
		}
		if prec <= precAnd && (p.mixesNullish(op, x) || p.mixesNullish(op, y)) {
			p.fail(opSpan, `"??" cannot be mixed with "||" or "&&" without parentheses`)
		}
		x = p.withOp(p.add(Binary, start, x, y, NodeID(opSpan.Start)), op)
	}
}

// mixesNullish reports whether the logical operator op and its operand are of different families.
func (p *parser) mixesNullish(op Token, operand NodeID) bool {
	n := p.at(operand)
	return n.Kind == Binary && precedences[n.Op] <= precAnd && (n.Op == OpNullish) != (op == OpNullish)
}

// Unary = ( UnaryOp | "++" | "--" | "await" | "<" Type ">" ) Unary | Operand [ "++" | "--" ] .
func (p *parser) unary(m mode) NodeID {
	start := p.start
	switch op := p.tok; op {
	case OpNot, OpBitNot, OpAdd, OpSub, OpTypeof, OpVoid, OpDelete:
		x := p.prefixOperand()
		if op == OpDelete {
			p.checkDelete(x)
		}
		return p.withOp(p.add(Unary, start, x, None, None), op)
	case OpIncrement, OpDecrement:
		x := p.prefixOperand()
		p.checkSimpleTarget(x, true)
		return p.withFlags(p.withOp(p.add(Update, start, x, None, None), op), Prefix)
	case tAwait:
		if p.awaitIsOperator() {
			p.noteAwait()
			return p.add(Await, start, p.prefixOperand(), None, None)
		}
	case tPrivateName:
		if m&(canPrivateIn|noIn) == canPrivateIn && p.peek().tok == OpIn {
			return p.privateReference()
		}
	case OpLess:
		if p.TypeScript && (!p.JSX || p.atGenericArrowInJSX()) {
			return p.angleBracketed(m)
		}
	}
	x := p.operand(m)
	if op := p.tok; (op == OpIncrement || op == OpDecrement) && !p.has(afterNewline) {
		p.checkSimpleTarget(x, true)
		p.next()
		return p.withOp(p.add(Update, start, x, None, None), op)
	}
	return x
}

// prefixOperand consumes a prefix operator and returns its operand.
func (p *parser) prefixOperand() NodeID {
	p.enter()
	p.next()
	x := p.unary(0)
	p.leave()
	return x
}

func (p *parser) checkDelete(x NodeID) {
	switch n := p.at(p.tree.Unwrap(x)); n.Kind {
	case Identifier:
		p.sloppy(n.Span, "deleting a variable")
	case PrivateMember:
		p.fail(n.Span, "a private member cannot be deleted")
	}
}

func (p *parser) awaitIsOperator() bool {
	return p.in(inAsync) || p.in(inTopLevel) && p.tree.IsModule
}

// noteAwait accounts for the current token, an "await" that suspends.
func (p *parser) noteAwait() {
	p.scope.lastSuspend = p.span()
	switch {
	case p.in(inAsync):
	case p.in(inTopLevel) && p.Goal != GoalCommonJS:
		p.moduleSyntax(p.span(), "top-level await")
	default:
		p.fail(p.span(), `"await" needs an async function, or the top level of a module`)
	}
}
