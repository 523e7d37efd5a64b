package syntax

// Primary = Identifier | "this" | Literal | Template | Array | Object | Function | Class | Arrow |
// Parenthesized | Super | New | ImportExpression | JSXElement .
func (p *parser) primary(m mode) NodeID {
	switch p.tok {
	case tThis:
		return p.leaf(This)
	case tNull:
		return p.leaf(Null)
	case tTrue:
		return p.leaf(True)
	case tFalse:
		return p.leaf(False)
	case tNumber:
		return p.literal(Number)
	case tBigInt:
		return p.leaf(BigInt)
	case tString:
		return p.literal(String)
	case tTemplate:
		return p.template(false)
	case OpDiv, OpDivAssign:
		return p.regExp()
	case tLParen:
		return p.parenthesized(m)
	case tLBracket:
		return p.array()
	case tLBrace:
		return p.object()
	case tFunction:
		return p.function(FunctionExpr, false)
	case tClass:
		return p.class(ClassExpr, p.start, false)
	case tAt:
		return p.decoratedClass(ClassExpr, false)
	case tNew:
		return p.newExpression()
	case tSuper:
		return p.super(m)
	case tImport:
		return p.importExpression(m)
	case tAsync:
		return p.async(m)
	case OpLess:
		if p.JSX {
			return p.jsxExpression()
		}
		p.failWithHint(p.span(), `unexpected "<"`, "if this is JSX, the file's name must end in .jsx or .tsx")
		return None
	case tAwait:
		if p.tree.IsModule && !p.awaitIsOperator() {
			p.noteAwait() // which refuses it
		}
	}
	if !p.tok.isIdentifier() {
		p.unexpected()
		return None
	}
	x := p.reference()
	if p.tok == tArrow {
		return p.arrow(p.at(x).Start, x, 0, m)
	}
	return x
}

// Array = "[" [ Element ] { "," [ Element ] } "]" .
func (p *parser) array() NodeID {
	start := p.start
	p.next()
	var elements list
	for p.until(tRBracket) {
		if p.tok == tComma {
			p.push(&elements, p.addSpan(Hole, Span{p.start, p.start}))
		} else {
			p.push(&elements, p.element(0))
		}
		p.separator(tRBracket)
	}
	p.want(tRBracket)
	return p.add(Array, start, elements.first, None, None)
}

// Object = "{" [ Property { "," Property } [ "," ] ] "}" .
func (p *parser) object() NodeID {
	id := p.leaf(Object)
	var properties list
	hasProto := false
	for p.until(tRBrace) {
		property := p.property(id)
		if n := p.at(property); n.Kind == Property && !n.Is(Shorthand|Method) && p.isKey(n.a, n.Flags, "__proto__") {
			if hasProto {
				p.patternOnly(id, p.at(n.a).Span, `"__proto__" is set twice`)
			}
			hasProto = true
		}
		p.push(&properties, property)
		p.separator(tRBrace)
	}
	p.want(tRBrace)
	n := p.at(id)
	n.a, n.End = properties.first, p.prevEnd
	return id
}

// Property = "..." Assignment | Key ":" Assignment | Method | Identifier [ "=" Assignment ] .
func (p *parser) property(object NodeID) NodeID {
	if p.tok == tEllipsis {
		return p.element(0)
	}
	start := p.start
	flags := p.methodModifiers()
	key, computed := p.key()
	flags |= computed
	var value NodeID
	switch {
	case flags&Method != 0 || p.tok == tLParen || p.tok == OpLess && p.TypeScript:
		flags |= Method
		value, _ = p.method(flags, 0)
		if p.tree.Function(value).Body == None {
			p.expectedToken(tLBrace)
		}
	case p.got(tColon):
		value = p.assignment(0)
	default:
		flags |= Shorthand
		value = p.variableFor(key)
		p.checkArguments(value)
		if p.tok == OpAssign {
			p.patternOnly(object, p.span(), `expected ":" but found "="`)
			value = p.withDefault(value)
		}
	}
	return p.withFlags(p.add(Property, start, key, value, None), flags&^(Async|Generator))
}

// MethodModifiers = [ "get" | "set" | [ "async" ] [ "*" ] ] .
func (p *parser) methodModifiers() (flags Flags) {
	switch p.tok {
	case tGet, tSet:
		if !p.peek().tok.startsKey() {
			return 0
		}
		flags = Method | Getter
		if p.tok == tSet {
			flags = Method | Setter
		}
		p.next()
		return flags
	case tAsync:
		if next := p.peekOnLine(); next.startsKey() || next == OpMul {
			p.next()
			flags = Method | Async
		}
	}
	if p.got(OpMul) {
		flags |= Method | Generator
	}
	return flags
}

func (t Token) startsKey() bool {
	return t.isWord() || t == tString || t == tNumber || t == tBigInt || t == tLBracket || t == tPrivateName
}

// Key = Name | String | Number | "[" Assignment "]" .
func (p *parser) key() (NodeID, Flags) {
	switch {
	case p.tok.isWord():
		return p.name(PropertyName), 0
	case p.tok == tString, p.tok == tNumber, p.tok == tBigInt:
		return p.primary(0), 0
	case p.got(tLBracket):
		key := p.assignment(0)
		p.want(tRBracket)
		return key, Computed
	}
	p.expected("a property name")
	return None, 0
}

// New = "new" Operand [ Arguments ] | "new" "." "target" .
func (p *parser) newExpression() NodeID {
	start := p.start
	p.next()
	if p.got(tDot) {
		if !p.atWord("target") {
			p.expected(`"target"`)
		}
		if !p.in(canNewTarget) {
			p.needsFunction(Span{start, p.end}, `"new.target"`)
		}
		p.next()
		return p.add(NewTarget, start, None, None, None)
	}
	p.enter()
	callee := p.operand(noCall)
	p.leave()
	if p.tok != tLParen {
		return p.add(New, start, callee, None, None)
	}
	return p.call(New, callee, start)
}

// Super = "super" , before "." or "[" in a method, or before "(" in a derived constructor.
func (p *parser) super(m mode) NodeID {
	span := p.span()
	id := p.leaf(Super)
	switch {
	case p.tok == tDot || p.tok == tLBracket:
		if !p.in(canSuperProperty) {
			p.fail(span, `"super" is not allowed outside a method`)
		}
	case (p.tok == tLParen || p.tok == OpLess && p.TypeScript) && m&noCall == 0:
		if !p.in(canSuperCall) {
			p.fail(span, `"super()" is allowed only in the constructor of a class that extends another`)
		}
	default:
		p.fail(span, `"super" must be called or have a property`)
	}
	return id
}

// ImportExpression = "import" "." "meta" | "import" "(" Assignment [ "," Assignment ] [ "," ] ")" .
func (p *parser) importExpression(m mode) NodeID {
	keyword := p.span()
	p.next()
	if p.got(tDot) {
		span := Span{keyword.Start, p.end}
		switch {
		case p.atWord("meta"):
			p.moduleSyntax(span, `"import.meta"`)
		case p.atWord("defer"), p.atWord("source"):
			p.fail(span, `"import.`+p.text()+`" is not supported`)
		default:
			p.expected(`"meta"`)
		}
		p.next()
		return p.add(ImportMeta, keyword.Start, None, None, None)
	}
	if m&noCall != 0 {
		p.fail(keyword, `"import()" after "new" needs parentheses`)
	}
	p.want(tLParen)
	specifier, options := p.assignment(0), None
	if p.got(tComma) && p.tok != tRParen {
		options = p.assignment(0)
		p.got(tComma)
	}
	p.want(tRParen)
	return p.add(ImportCall, keyword.Start, specifier, options, None)
}
