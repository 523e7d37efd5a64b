package syntax

// This file holds the type syntax that stands in the midst of code.

func (p *parser) erase(span Span, kind ErasureKind) {
	p.tree.Erased = append(p.tree.Erased, Erasure{span, kind})
}

// suffixStart returns where an ErasedSuffix that begins with the current token
// starts. It takes the white space before it along, but never a comment.
func (p *parser) suffixStart() Pos {
	if comments := p.tree.Comments; len(comments) > 0 && comments[len(comments)-1].Start >= p.prevEnd {
		return p.start
	}
	return p.prevEnd
}

func (p *parser) eraseSuffix(start Pos) { p.erase(Span{start, p.prevEnd}, ErasedSuffix) }
func (p *parser) erasePrefix(start Pos) { p.erase(Span{start, p.start}, ErasedPrefix) }

// discard forgets what has been built from start on, which has turned out to be part of a type.
func (p *parser) discard(start Pos) {
	if p.err != nil || p.KeepTypes {
		return
	}
	t := &p.tree
	t.Erased = trimEnd(t.Erased, func(e *Erasure) bool { return e.Start >= start })
	t.InsertedSemicolons = trimEnd(t.InsertedSemicolons, func(pos *Pos) bool { return *pos > start })
	p.covers = trimEnd(p.covers, func(c *cover) bool { return c.span.Start >= start })
	p.private = trimEnd(p.private, func(use *NodeID) bool { return p.at(*use).Start >= start })
	t.Nodes = trimEnd(t.Nodes, func(n *Node) bool { return n.Start >= start && n.Kind != Absent })
}

func trimEnd[E any](s []E, drop func(*E) bool) []E {
	for len(s) > 0 && drop(&s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// Annotation = [ ":" Type ] .
func (p *parser) annotation() {
	if p.tok == tColon {
		start := p.suffixStart()
		p.next()
		p.typ()
		p.eraseSuffix(start)
	}
}

// mark erases a "?" or "!" after a name.
func (p *parser) mark(tok Token) {
	if p.tok == tok && (tok != OpNot || !p.has(afterNewline)) {
		start := p.suffixStart()
		p.next()
		p.eraseSuffix(start)
	}
}

func (p *parser) parameterAnnotation() {
	p.mark(tQuestion)
	p.annotation()
}

// atOptionalParameter reports whether a "?" is the one in "(a?) => b".
func (p *parser) atOptionalParameter() bool {
	next := p.peek().tok
	return next == tColon || next == tComma || next == tRParen || next == OpAssign
}

// ThisParameter = "this" Annotation [ "," ] .
func (p *parser) thisParameter() {
	start := p.start
	p.next()
	if p.got(tColon) {
		p.typ()
	}
	p.separator(tRParen)
	p.erasePrefix(start)
}

func (p *parser) typedParameter() NodeID {
	start, isProperty := p.start, false
	for p.in(inConstructor) && p.gotModifier() {
		isProperty = true
	}
	target := p.binding()
	if isProperty && p.kind(target) != Identifier {
		p.fail(p.at(target).Span, "a parameter property cannot be a pattern")
	}
	p.parameterAnnotation()
	parameter := p.withDefault(target)
	if isProperty {
		return p.add(ParameterProperty, start, parameter, None, None)
	}
	return parameter
}

// Modifier = "public" | "protected" | "private" | "readonly" | "override" | "abstract" | "declare" .
func (p *parser) gotModifier() bool {
	switch p.tok {
	case tPublic, tProtected, tPrivate, tReadonly, tOverride, tAbstract, tDeclare:
		if next := p.peekOnLine(); next.startsKey() || next == OpMul || next == tLBrace {
			start := p.start
			p.next()
			p.erasePrefix(start)
			return true
		}
	}
	return false
}

// typedMember is classMember, and erases a member that is all types.
func (p *parser) typedMember(class *classState) NodeID {
	start := p.start
	member := p.classMember(class)
	if member == None && p.KeepTypes {
		return p.add(TypeMember, start, None, None, None)
	}
	if member == None {
		p.discard(start)
		p.erase(Span{start, p.prevEnd}, ErasedMember)
	}
	return member
}

func (p *parser) atIndexSignature() bool {
	return p.peek().tok.isIdentifier() && p.lookAhead(2).tok == tColon
}

// Implements = [ "implements" Type { "," Type } ] .
func (p *parser) implements() {
	if p.tok == tImplements {
		start := p.suffixStart()
		p.next()
		p.typeList()
		p.eraseSuffix(start)
	}
}

func (p *parser) typeList() {
	for more := true; more; more = p.got(tComma) {
		p.typeOperand(false)
	}
}

func (p *parser) erasedTypeParameters() {
	if p.tok == OpLess {
		start := p.suffixStart()
		p.typeParameters()
		p.eraseSuffix(start)
	}
}

func (p *parser) erasedTypeArguments() bool {
	start := p.suffixStart()
	fits := p.typeArguments()
	p.eraseSuffix(start)
	return fits
}

// typeSuffix consumes a "!" or type arguments after an operand, if that is what the token begins.
func (p *parser) typeSuffix(m mode) bool {
	switch {
	case p.tok == OpNot:
		if p.has(afterNewline) {
			return false
		}
		p.mark(OpNot)
	case m&inHeritage != 0:
		p.erasedTypeArguments()
	default:
		return p.speculate(guessTypeArguments, p.erasedTypeArguments)
	}
	return true
}

// As = Binary ( "as" | "satisfies" ) Type .
func (p *parser) asExpression(x NodeID) NodeID {
	start := p.suffixStart()
	p.next()
	p.typ()
	p.eraseSuffix(start)
	return p.add(Cast, p.at(x).Start, x, None, None)
}

// arrowTypeParameters consumes type parameters that a "(" follows.
func (p *parser) arrowTypeParameters() bool {
	return p.speculate(guessArrow, func() bool {
		start := p.start
		p.typeParameters()
		p.erasePrefix(start)
		return p.tok == tLParen
	})
}

// AngleBracketed = TypeParameters Arrow | "<" Type ">" Unary .
//
// Both erase the same text, so "<T>(x)" can wait for its "=>" to tell which it is.
func (p *parser) angleBracketed(m mode) NodeID {
	p.enter()
	defer p.leave()
	start, marks := p.start, p.marks
	m &= inherited | canArrow
	if m&canArrow == 0 || !p.arrowTypeParameters() {
		m = 0
		p.next()
		p.typ()
		p.closeAngle()
		p.erasePrefix(start)
	}
	x := p.unary(m)
	if p.kind(x) == Arrow {
		p.at(x).Start = start
	} else {
		x = p.add(Cast, start, x, None, None)
		if p.JSX {
			p.expectedToken(tArrow)
		}
	}
	p.annotate(x, marks)
	return x
}

// atGenericArrowInJSX reports "<T,", "<T =" and "<T extends U", which begin no element.
func (p *parser) atGenericArrowInJSX() bool {
	name := 1
	if p.peek().tok == Const {
		name++
	}
	if !p.lookAhead(name).tok.isIdentifier() {
		return false
	}
	switch p.lookAhead(name + 1).tok {
	case tComma, OpAssign:
		return true
	case tExtends:
		next := p.lookAhead(name + 2)
		return next.tok != OpAssign && next.tok != OpDiv && p.src[next.start] != '>'
	}
	return false
}
