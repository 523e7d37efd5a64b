package syntax

// The functions in this file consume types. They build nothing, except that
// under [Options.KeepTypes] the names that types declare and use get nodes.

// keep adds a node if types are kept.
func (p *parser) keep(kind Kind, start Pos, a, b NodeID) NodeID {
	if !p.KeepTypes {
		return None
	}
	return p.add(kind, start, a, b, None)
}

// keptWord consumes an IdentifierName, and returns its node if types are kept.
func (p *parser) keptWord(kind Kind) NodeID {
	if p.KeepTypes && p.tok.isWord() {
		return p.name(kind)
	}
	p.skipWord()
	return None
}

// Type = Union [ "extends" Union "?" Type ":" Type ] .
func (p *parser) typ() { p.typeIn(false) }

// typeIn parses a type. After a conditional's "extends", it cannot be a bare conditional itself.
func (p *parser) typeIn(afterExtends bool) {
	p.enter()
	for links := 0; ; links++ {
		p.checkChain(links)
		p.union(afterExtends)
		if afterExtends || p.tok != tExtends || p.has(afterNewline) {
			break
		}
		p.next()
		start := p.start
		p.typeIn(true)
		p.trueBranch(start)
	}
	p.leave()
}

// trueBranch follows the type that starts at extends.
func (p *parser) trueBranch(extends Pos) {
	question := p.start
	p.want(tQuestion)
	p.typ()
	p.keep(ConditionalType, extends, NodeID(question), None)
	p.want(tColon)
}

// Union = [ "|" | "&" ] TypeOperand { ( "|" | "&" ) TypeOperand } .
func (p *parser) union(afterExtends bool) {
	for more := true; more; more = p.tok == OpBitOr || p.tok == OpBitAnd {
		p.got(OpBitOr)
		p.got(OpBitAnd)
		p.typeOperand(afterExtends)
	}
}

// TypeOperand = PrimaryType { "[" [ Type ] "]" } .
func (p *parser) typeOperand(afterExtends bool) {
	p.primaryType(afterExtends)
	for p.tok == tLBracket && !p.has(afterNewline) {
		p.next()
		if p.tok != tRBracket {
			p.typ()
		}
		p.want(tRBracket)
	}
}

// PrimaryType = Literal | NamedType | ObjectType | Tuple | TemplateType | FunctionType | "(" Type ")" | TypeQuery .
func (p *parser) primaryType(afterExtends bool) {
	start := p.start
	switch p.tok {
	case tString, tNumber, tBigInt, tTrue, tFalse, tNull, OpVoid, Const:
		p.next()
	case OpSub:
		p.next()
		if !p.got(tBigInt) {
			p.want(tNumber)
		}
	case tThis:
		p.next()
		p.predicate()
	case tLBrace:
		p.objectType()
	case tLBracket:
		p.tuple()
	case tTemplate:
		for p.tok == tTemplate && !p.atTemplateEnd() {
			p.next()
			p.typ()
			p.resumeTemplate()
		}
		p.next()
	case tLParen:
		p.parenthesizedType()
	case tNew, OpLess:
		p.got(tNew)
		p.typeSignature()
		p.functionTypeResult(start)
	case OpTypeof:
		p.next()
		if p.tok == tImport {
			p.typeReference(p.importType(), OpTypeof)
		} else {
			p.typeReference(p.keptWord(Identifier), OpTypeof)
		}
	case tImport:
		p.typeReference(p.importType(), 0)
	default:
		p.namedType(afterExtends)
	}
}

// NamedType = Name { "." Name } [ TypeArguments ] | TypeOperator TypeOperand | Infer | [ "asserts" ] Name [ "is" Type ] .
//
// An operator's word is an ordinary name unless an operand follows.
func (p *parser) namedType(afterExtends bool) {
	if !p.tok.isIdentifier() {
		p.expected("a type")
		return
	}
	word := p.text()
	name := p.keptWord(Identifier)
	switch word {
	case "any", "unknown", "never", "undefined", "object", "boolean", "number", "bigint", "string", "symbol":
		if p.atAngle() {
			return // x as number < y
		}
		if p.tok != tDot {
			name = None
		}
	case "keyof", "readonly", "unique", "abstract":
		if p.tok.startsType() && !p.atWord("is") && (word != "abstract" || p.tok == tNew) {
			p.enter()
			p.typeOperand(afterExtends)
			p.leave()
			return
		}
	case "infer":
		if p.tok.isIdentifier() && !p.atWord("is") {
			p.infer(afterExtends)
			return
		}
	case "asserts":
		if (p.tok.isIdentifier() || p.tok == tThis) && !p.has(afterNewline) && !p.atWord("is") {
			p.next()
			name = None
		}
	}
	if !p.predicate() {
		p.typeReference(name, 0)
	}
}

func (t Token) startsType() bool {
	switch t {
	case tString, tNumber, tBigInt, tTemplate, tTrue, tFalse, tNull, OpVoid, OpSub, tThis,
		tLBrace, tLBracket, tLParen, tNew, OpTypeof, tImport:
		return true
	}
	return t.isIdentifier()
}

func (p *parser) predicate() bool {
	if !p.atWord("is") || p.has(afterNewline) {
		return false
	}
	p.next()
	p.typ()
	return true
}

// Infer = "infer" Name [ "extends" Type ] .
func (p *parser) infer(afterExtends bool) {
	start := p.start
	p.keep(InferType, start, p.keptWord(Identifier), None)
	if !p.got(tExtends) {
		return
	}
	start = p.start
	p.typeIn(true)
	if !afterExtends && p.tok == tQuestion { // That was no constraint, but a conditional type's test.
		p.trueBranch(start)
		p.typ()
	}
}

// typeReference consumes what follows the first name of a type. The head is None if that is not kept.
func (p *parser) typeReference(head NodeID, op Token) {
	var members list
	for p.got(tDot) {
		if !p.got(tPrivateName) {
			p.push(&members, p.keptWord(PropertyName))
		}
	}
	if head != None {
		p.withOp(p.add(TypeReference, p.at(head).Start, head, members.first, None), op)
	}
	if !p.atAngle() || p.has(afterNewline) {
		return
	}
	// If the guess around this list fails, the list is met again as an
	// expression's. Judge it now, or "a < b < c < …" is quadratic.
	start := p.start
	if fits := p.typeArguments(); p.speculating > 0 && !fits {
		p.deadEnds.add(guessTypeArguments, start)
	}
}

// ImportType = "import" "(" String [ "," ObjectType ] ")" .
func (p *parser) importType() NodeID {
	start, source := p.start, None
	p.next()
	p.want(tLParen)
	if p.KeepTypes {
		source = p.stringLiteral()
		p.separator(tRParen)
	}
	for p.until(tRParen) {
		p.typ()
		p.separator(tRParen)
	}
	p.want(tRParen)
	return p.keep(ImportType, start, source, None)
}

// FunctionType = TypeSignature "=>" Type .
func (p *parser) parenthesizedType() {
	start := p.start
	p.next()
	switch {
	case p.tok == tRParen || p.tok == tEllipsis:
	case p.tok != tLParen && p.speculate(guessArrow, p.firstParameterName):
		p.parameterType()
	default:
		p.typ()
		p.want(tRParen)
		return
	}
	p.parameterTypes()
	p.functionTypeResult(start)
}

func (p *parser) functionTypeResult(start Pos) {
	p.want(tArrow)
	p.typ()
	p.keep(TypeScope, start, None, None)
}

// firstParameterName reports whether a parameter, not a type, follows a "(".
func (p *parser) firstParameterName() bool {
	p.parameterName()
	return p.tok == tColon || p.tok == tComma || p.tok == tQuestion || p.tok == tRParen && p.peek().tok == tArrow
}

// TypeSignature = [ TypeParameters ] "(" { [ "..." ] Binding [ "?" ] [ ":" Type ] "," } ")" .
func (p *parser) typeSignature() {
	if p.tok == OpLess {
		p.typeParameters()
	}
	p.want(tLParen)
	p.parameterTypes()
}

func (p *parser) parameterTypes() {
	for p.until(tRParen) {
		p.got(tEllipsis)
		p.parameterName()
		p.parameterType()
	}
	p.want(tRParen)
}

func (p *parser) parameterName() {
	start, outer := p.start, p.scope.context
	if p.tok.isIdentifier() || p.tok == tThis {
		p.keep(ValueParameter, start, p.keptWord(Identifier), None)
		return
	}
	p.scope.context |= inAmbient
	p.keep(ValueParameter, start, p.binding(), None)
	p.scope.context = outer
	p.discard(start)
}

func (p *parser) parameterType() {
	p.got(tQuestion)
	if p.got(tColon) {
		p.typ()
	}
	p.separator(tRParen)
}

// Tuple = "[" { [ "..." ] [ Name [ "?" ] ":" ] Type [ "?" ] "," } "]" .
func (p *parser) tuple() {
	p.next()
	for p.until(tRBracket) {
		p.got(tEllipsis)
		if (p.tok.isReserved() || p.KeepTypes && p.tok.isWord()) && p.atTupleLabel() {
			p.next()
		} else {
			p.typ() // Any other label reads as a type.
		}
		p.got(tQuestion)
		if p.got(tColon) {
			p.typ()
		}
		p.separator(tRBracket)
	}
	p.want(tRBracket)
}

func (p *parser) atTupleLabel() bool {
	next := p.peek().tok
	return next == tColon || next == tQuestion && p.lookAhead(2).tok == tColon
}

// ObjectType = "{" { TypeMember } "}" .
func (p *parser) objectType() {
	p.want(tLBrace)
	for p.until(tRBrace) {
		p.typeMember()
	}
	p.want(tRBrace)
}

// TypeMember = [ "+" | "-" ] { "readonly" | "get" | "set" } [ TypeKey ] [ [ "+" | "-" ] "?" ] [ TypeSignature ] [ ":" Type ] ( ";" | "," ) .
func (p *parser) typeMember() {
	start, hasScope := p.start, false
	p.mappedSign()
	for isModifier := true; isModifier; isModifier = isModifier && p.tok.startsKey() {
		isModifier = p.tok == tReadonly || p.tok == tGet || p.tok == tSet
		switch {
		case p.tok == tLBracket:
			hasScope = p.bracketedTypeKey()
		case p.tok.startsKey():
			p.next()
		case p.tok != tLParen && p.tok != OpLess:
			p.expected("a property name")
		}
	}
	p.mappedSign()
	scopeStart := start
	p.got(tQuestion)
	if p.tok == tLParen || p.tok == OpLess {
		scopeStart, hasScope = p.start, true
		p.typeSignature()
	}
	if p.got(tColon) {
		p.typ()
	}
	if hasScope {
		p.keep(TypeScope, scopeStart, None, None)
	}
	if !p.got(tSemicolon) && !p.got(tComma) && !p.atStatementEnd() {
		p.expectedToken(tSemicolon)
	}
	p.keep(TypeMember, start, None, None)
}

func (p *parser) mappedSign() {
	if p.tok == OpAdd || p.tok == OpSub {
		p.next()
	}
}

// TypeKey = Key | "[" Name ":" Type "]" | "[" Name "in" Type [ "as" Type ] "]" .
//
// bracketedTypeKey reports whether the key declares a name.
func (p *parser) bracketedTypeKey() bool {
	p.next()
	start, next := p.start, p.peek().tok
	declares := p.tok.isIdentifier() && (next == tColon || next == OpIn)
	if declares {
		kind := ValueParameter
		if next == OpIn {
			kind = TypeParameter
		}
		p.keep(kind, start, p.keptWord(Identifier), None)
		p.next()
		p.typ()
		if p.got(tAs) {
			p.typ()
		}
		p.got(tComma)
	} else {
		p.keep(TypeKey, start, p.assignment(0), None)
		p.discard(start)
	}
	p.want(tRBracket)
	return declares
}

// TypeParameters = "<" { { "const" | "in" | "out" } Name [ "extends" Type ] [ "=" Type ] "," } ">" .
func (p *parser) typeParameters() {
	p.next()
	for more := true; more; more = p.got(tComma) && !p.atClosingAngle() {
		for p.tok == Const || p.tok == OpIn || p.atWord("out") && p.peek().tok.isIdentifier() {
			p.next()
		}
		if !p.tok.isIdentifier() {
			p.expected("a type parameter")
		}
		start := p.start
		name := p.keptWord(Identifier)
		if p.got(tExtends) {
			p.typ()
		}
		if p.got(OpAssign) {
			p.typ()
		}
		p.keep(TypeParameter, start, name, None)
	}
	p.closeAngle()
}

// TypeArguments = "<" Type { "," Type } ">" .
//
// typeArguments reports whether the list would also be one after an expression.
func (p *parser) typeArguments() bool {
	p.split(OpLess)
	p.next()
	for more := true; more; more = p.got(tComma) {
		p.typ()
	}
	closedAlone := p.tok == OpGreater
	p.closeAngle()
	return closedAlone && p.err == nil && p.canFollowTypeArguments()
}

func (p *parser) canFollowTypeArguments() bool {
	switch p.tok {
	case tLParen, tTemplate:
		return true
	case OpAdd, OpSub, OpLess, OpGreater:
		return false
	}
	return p.has(afterNewline) || precedences[p.tok] != precNone || !p.tok.startsExpression()
}

func (p *parser) atAngle() bool { return p.tok == OpLess || p.tok == OpShl }

func (p *parser) atClosingAngle() bool { return p.src[p.start] == '>' }

func (p *parser) closeAngle() {
	p.splitClosingAngle()
	p.next()
}

func (p *parser) splitClosingAngle() {
	if p.atClosingAngle() {
		p.split(OpGreater)
	} else {
		p.expectedToken(OpGreater)
	}
}
