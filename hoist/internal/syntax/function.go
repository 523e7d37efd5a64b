package syntax

// openFunction enters the context of a function, and returns the one to restore.
func (p *parser) openFunction(flags Flags, allows context) funcScope {
	outer := p.scope
	allows |= outer.context&(inStrict|inAmbient) | inFunction
	if flags&Async != 0 {
		allows |= inAsync
	}
	if flags&Generator != 0 {
		allows |= inGenerator
	}
	if p.in(canSplit) && allows&canSuperProperty == 0 && flags&p.splitting.WholeFunctions == 0 {
		allows |= canSplit
	}
	p.scope = funcScope{context: allows, firstLabel: len(p.labels)}
	return outer
}

// openBlockFunction is openFunction for code that runs as a function but cannot
// return: a class's initializers, an enum or a namespace.
func (p *parser) openBlockFunction(allows context) funcScope {
	outer := p.openFunction(0, allows)
	p.scope.context &^= inFunction
	return outer
}

// closeFunction leaves a function, and returns Strict if it was.
func (p *parser) closeFunction(outer funcScope) (flags Flags) {
	if p.strict() {
		flags = Strict
	}
	p.scope = outer
	return flags
}

// Function = [ "async" ] "function" [ "*" ] [ BindingIdentifier ] Signature FunctionBody .
func (p *parser) function(kind Kind, isDefault bool) NodeID {
	start := p.start
	var flags Flags
	if p.got(tAsync) {
		flags |= Async
	}
	p.want(tFunction)
	if p.got(OpMul) {
		flags |= Generator
	}

	// A declaration's name belongs to the code around it, an expression's to itself.
	var name NodeID
	if kind == FunctionDecl && (!isDefault || p.tok.isWord()) {
		name = p.bindingIdentifier()
	}
	outer := p.openFunction(flags, canNewTarget)
	if kind == FunctionExpr && p.tok.isWord() {
		name = p.bindingIdentifier()
	}
	parameters := p.signature(false)
	if kind == FunctionDecl && p.TypeScript && p.tok != tLBrace {
		p.closeFunction(outer)
		return p.overload(start, name, parameters)
	}
	body := p.functionBody(name, parameters)
	flags |= p.closeFunction(outer)
	return p.withFlags(p.add(kind, start, name, parameters, body), flags)
}

// Method = Signature FunctionBody .
//
// method also returns the decorators of the parameters. The function is None
// for a TypeScript signature without a body, unless types are kept.
func (p *parser) method(flags Flags, allows context) (function, decorators NodeID) {
	if p.TypeScript {
		p.erasedTypeParameters()
	}
	start := p.start
	outer := p.openFunction(flags, allows|canNewTarget|canSuperProperty)
	parameters := p.signature(true)
	decorators = p.scope.decorators.first
	switch first := p.at(parameters); {
	case flags&Getter != 0 && parameters != None:
		p.fail(first.Span, "a getter takes no parameters")
	case flags&Setter != 0 && (parameters == None || first.Next != None || first.Kind == Rest):
		p.fail(Span{start, p.prevEnd}, "a setter takes exactly one parameter")
	}
	if p.TypeScript && p.tok != tLBrace {
		p.closeFunction(outer)
		if !p.KeepTypes {
			return None, decorators
		}
		return p.withFlags(p.add(FunctionExpr, start, None, parameters, None), Method), decorators
	}
	body := p.functionBody(None, parameters)
	flags = flags&(Async|Generator|Method) | p.closeFunction(outer)
	return p.withFlags(p.add(FunctionExpr, start, None, parameters, body), flags), decorators
}

// Signature = [ TypeParameters ] "(" [ Parameter { "," Parameter } [ "," ] ] ")" [ ":" ReturnType ] .
func (p *parser) signature(isMethod bool) NodeID {
	if p.TypeScript && !isMethod {
		p.erasedTypeParameters()
	}
	start := p.start
	p.want(tLParen)
	if p.TypeScript && p.tok == tThis {
		p.thisParameter()
	}
	var parameters list
	for position := int32(1); p.until(tRParen); position++ {
		if p.tok == tAt {
			p.parameterDecorators(position)
		}
		p.push(&parameters, p.parameter())
		p.separator(tRParen)
	}
	p.checkNoSuspend(start)
	p.want(tRParen)
	if p.TypeScript {
		p.annotation()
	}
	return parameters.first
}

// Parameter = { Modifier } Binding [ "?" ] [ ":" Type ] [ "=" Assignment ] | "..." Binding [ ":" Type ] .
func (p *parser) parameter() NodeID {
	if p.tok == tEllipsis {
		rest := p.rest()
		if p.TypeScript {
			p.parameterAnnotation()
		}
		p.checkRestIsLast(rest, tRParen)
		return rest
	}
	if p.TypeScript {
		return p.typedParameter()
	}
	return p.withDefault(p.binding())
}

// checkNoSuspend checks the parameters that begin at start.
func (p *parser) checkNoSuspend(start Pos) {
	if span := p.scope.lastSuspend; span.End > start {
		p.fail(span, `"`+p.tree.Text(span)+`" is not allowed in parameters`)
	}
}

// FunctionBody = "{" Directives { Statement } "}" .
func (p *parser) functionBody(name, parameters NodeID) NodeID {
	start := p.start
	p.want(tLBrace)
	var body list
	if p.tok == tString {
		if useStrict := p.directives(&body); useStrict != None {
			p.checkStrictHead(useStrict, name, parameters)
		}
	}
	// Lowering a default or a pattern has to know all that the body declares.
	for _, parameter := range p.tree.List(parameters) {
		if parameter.Kind != Identifier {
			p.scope.context &^= canSplit
		}
	}
	if p.in(canSplit) {
		p.splitStatements(&body, atBlock)
	}
	p.statements(&body)
	p.want(tRBrace)
	return p.add(Block, start, body.first, None, None)
}

// Directives = { String ";" } .
//
// directives returns the "use strict" among them, if there is one. It also
// takes a first statement that only begins with a string.
func (p *parser) directives(body *list) (useStrict NodeID) {
	var octal Span
	for p.tok == tString {
		first := p.token
		statement := p.expressionStatement()
		p.push(body, statement)
		if p.kind(p.at(statement).a) != String || p.err != nil {
			break
		}
		p.at(statement).Flags |= Directive
		if first.has(legacyOctal) {
			octal = first.span()
		}
		if p.src[first.start+1:first.end-1] == "use strict" {
			useStrict = statement
			p.scope.context |= inStrict
			if octal.End != 0 {
				p.sloppyOctal(octal)
			}
		}
	}
	return useStrict
}

// checkStrictHead checks what came before a function's "use strict".
func (p *parser) checkStrictHead(useStrict, name, parameters NodeID) {
	for _, first := range [...]NodeID{name, parameters} {
		for id, n := range p.tree.List(first) {
			if n.Kind == ParameterProperty {
				id = n.a
			}
			if p.kind(id) != Identifier {
				p.fail(p.at(useStrict).Span, `"use strict" is not allowed in a function with default, rest or destructured parameters`)
				return
			}
			p.checkAssignable(id)
			if keyword(p.tree.StringValue(id)).isStrictReserved() {
				p.checkReserved(id)
			}
		}
	}
}
