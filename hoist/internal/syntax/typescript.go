package syntax

// typedStatement is plainStatement with TypeScript's declarations.
func (p *parser) typedStatement(at place) NodeID {
	t := &p.tree
	names, exports := len(t.TypeNames), len(t.TypeExports)
	id := p.typedDeclaration(at)
	if id == None {
		id = p.plainStatement(at)
	}
	if at > atCase && p.kind(id) == TypeStatement {
		p.at(id).Flags |= Bare
	}
	if at != atTopLevel {
		t.TypeNames, t.TypeExports = t.TypeNames[:names], t.TypeExports[:exports]
	}
	return id
}

// typedDeclaration returns None if the token begins none. Most of the keywords
// are ordinary names unless the right thing follows on the same line.
func (p *parser) typedDeclaration(at place) NodeID {
	switch p.tok {
	case tInterface:
		if p.atNamedDeclaration() {
			return p.interfaceDeclaration()
		}
	case tType:
		if p.atNamedDeclaration() {
			return p.typeAlias()
		}
	case tEnum, Const:
		if p.tok == tEnum || p.peek().tok == tEnum {
			p.checkDeclarationPlace(at)
			return p.enum()
		}
	case tAbstract:
		if p.peekOnLine() == tClass {
			p.checkDeclarationPlace(at)
			return p.abstractClass(false)
		}
	case tNamespace, tModule:
		if p.atNamedDeclaration() || p.in(inAmbient) && p.peekOnLine() == tString {
			return p.namespaceDeclaration(at)
		}
	case tDeclare:
		switch p.peekOnLine() {
		case Var, Let, Const, tFunction, tAsync, tClass, tAbstract, tEnum, tInterface, tType, tNamespace, tModule, tName:
			return p.declare(at)
		}
	case tName:
		if start := p.start; p.in(inAmbient) && p.atWord("global") && p.peek().tok == tLBrace {
			p.next()
			return p.ambientModule(start, None)
		}
	}
	return None
}

func (p *parser) atNamedDeclaration() bool {
	next := p.peekOnLine()
	if next == tAs || next == tSatisfies { // type as T
		after := p.lookAhead(2).tok
		return after == OpAssign || after == OpLess || after == tLBrace
	}
	return next.isIdentifier()
}

// typeStatement replaces everything from start on with a TypeStatement.
func (p *parser) typeStatement(start Pos, flags Flags) NodeID {
	p.discard(start)
	flags &= NoSemicolon
	if flags != 0 {
		p.insertSemicolon()
	}
	return p.withFlags(p.add(TypeStatement, start, None, None, None), flags)
}

// typeDeclaration ends a statement that is all types. It has a node of its own kind only if types are kept.
func (p *parser) typeDeclaration(kind Kind, start Pos, a, b NodeID, flags Flags) NodeID {
	if !p.KeepTypes {
		return p.typeStatement(start, flags)
	}
	return p.withFlags(p.add(kind, start, a, b, None), flags&NoSemicolon)
}

// typeOnly ends an import or export statement that says "type".
func (p *parser) typeOnly(id NodeID) NodeID {
	if !p.KeepTypes {
		return p.typeStatement(p.at(id).Start, p.at(id).Flags)
	}
	return p.withOp(id, TypeOnly)
}

// typeOnlySpecifier ends a specifier whose "type" is at start. It returns None if that erases it.
func (p *parser) typeOnlySpecifier(id NodeID, start Pos) NodeID {
	if !p.KeepTypes {
		p.discard(start)
		p.erasePrefix(start)
		return None
	}
	p.at(id).Start = start
	return p.withOp(id, TypeOnly)
}

// declareTypes records the names that a declaration binds as types or ambient values.
func (p *parser) declareTypes(id NodeID) {
	for name := range p.tree.DeclaredNames(id) {
		p.tree.TypeNames = append(p.tree.TypeNames, p.at(name).Name())
	}
}

// exportType records an export name that stands for a type.
func (p *parser) exportType(name NodeID) {
	if name != None && p.err == nil {
		p.tree.TypeExports = append(p.tree.TypeExports, p.tree.StringValue(name))
	}
}

// typeName consumes the keyword and the name of a declared type.
func (p *parser) typeName() NodeID {
	p.next()
	name := p.name(Identifier)
	p.declareTypes(name)
	if p.tok == OpLess {
		p.typeParameters()
	}
	return name
}

// Interface = "interface" Name [ TypeParameters ] [ "extends" Type { "," Type } ] ObjectType .
func (p *parser) interfaceDeclaration() NodeID {
	start := p.start
	name := p.typeName()
	if p.got(tExtends) {
		p.typeList()
	}
	p.objectType()
	return p.typeDeclaration(TypeDecl, start, name, None, 0)
}

// TypeAlias = "type" Name [ TypeParameters ] "=" Type ";" .
func (p *parser) typeAlias() NodeID {
	start := p.start
	name := p.typeName()
	p.want(OpAssign)
	p.typ()
	return p.typeDeclaration(TypeDecl, start, name, None, p.semicolon())
}

// Declare = "declare" Declaration .
func (p *parser) declare(at place) NodeID {
	t := &p.tree
	start, outer := p.start, p.scope.context
	names, ambient := len(t.TypeNames), len(t.Ambient)
	p.next()
	p.scope.context |= inAmbient
	first := p.span()
	declaration := p.statement(min(at, atBlock))
	p.scope.context = outer
	switch n := p.at(declaration); n.Kind {
	case TypeStatement, TypeDecl, AmbientModule:
	case Variables, FunctionDecl, ClassDecl, Enum, Namespace:
		// Nothing else provides the values of a const enum.
		if n.Kind == Enum && n.Op == Const && !p.in(inAmbient) && at <= atCase && !p.KeepTypes {
			n.Start = start
			return declaration
		}
		p.ambientValues++
		p.declareTypes(declaration)
	default:
		p.fail(first, `expected a declaration after "declare"`)
	}
	t.Ambient = t.Ambient[:ambient]
	if word := keyword(p.tree.Text(first)); word != tInterface && word != tType {
		for _, name := range t.TypeNames[names:] {
			t.Ambient = append(t.Ambient, Ambient{name, start})
		}
	}
	return p.typeDeclaration(Declare, start, declaration, None, p.at(declaration).Flags)
}

// overload ends a function that has no body.
func (p *parser) overload(start Pos, name, parameters NodeID) NodeID {
	if p.in(inAmbient) {
		p.ambientValues++
		p.declareTypes(name)
	}
	return p.typeDeclaration(FunctionDecl, start, name, parameters, p.semicolon())
}

// isOverload reports whether a kept class member is a method without a body.
func (p *parser) isOverload(member NodeID) bool {
	return p.at(member).Is(Method) && p.tree.Function(p.tree.Property(member).Value).Body == None
}

func (p *parser) abstractClass(isDefault bool) NodeID {
	start := p.start
	p.next()
	p.erasePrefix(start)
	return p.class(ClassDecl, start, isDefault)
}

// Enum = [ "const" ] "enum" BindingIdentifier "{" { ( Name | String ) [ "=" Assignment ] "," } "}" .
func (p *parser) enum() NodeID {
	start := p.start
	var op Token
	if p.got(Const) {
		op = Const
	}
	p.next()
	name := p.bindingIdentifier()
	if op == Const && p.in(inAmbient) {
		p.tree.AmbientEnums = append(p.tree.AmbientEnums, p.at(name).Name())
	}
	brace := p.start
	p.want(tLBrace)
	outer := p.openBlockFunction(0)
	var members list
	for p.until(tRBrace) {
		start := p.start
		key, value := p.enumKey(), None
		if p.got(OpAssign) {
			value = p.assignment(0)
		}
		p.push(&members, p.add(EnumMember, start, key, value, None))
		p.separator(tRBrace)
	}
	p.closeFunction(outer)
	p.want(tRBrace)
	return p.withOp(p.add(Enum, start, name, members.first, NodeID(brace)), op)
}

func (p *parser) enumKey() NodeID {
	if p.tok.isWord() {
		return p.name(PropertyName)
	}
	if !p.got(tLBracket) {
		return p.stringLiteral()
	}
	key := p.stringLiteral()
	p.want(tRBracket)
	return key
}

// Namespace = ( "namespace" | "module" ) Name { "." Name } NamespaceBlock | "module" String ( NamespaceBlock | ";" ) .
func (p *parser) namespaceDeclaration(at place) NodeID {
	keyword, ambientValues := p.span(), p.ambientValues
	p.next()
	if p.tok == tString {
		return p.ambientModule(keyword.Start, p.leaf(String))
	}
	id := p.namespace(keyword.Start, p.bindingIdentifier())
	if !p.KeepTypes && p.ambientValues == ambientValues && p.holdsOnlyTypes(id) {
		p.declareTypes(id)
		return p.typeStatement(keyword.Start, 0)
	}
	if at > atNamespace && !p.in(inAmbient) && !p.KeepTypes {
		p.fail(keyword, "a namespace is allowed only at the top level or in another namespace")
	}
	return id
}

// ambientModule parses what follows the name of a module, or "global".
func (p *parser) ambientModule(start Pos, name NodeID) NodeID {
	if p.tok != tLBrace {
		return p.typeDeclaration(AmbientModule, start, name, None, p.semicolon())
	}
	return p.typeDeclaration(AmbientModule, start, name, p.namespaceBlock(), 0)
}

func (p *parser) namespace(start Pos, name NodeID) NodeID {
	if !p.got(tDot) {
		return p.add(Namespace, start, name, p.namespaceBlock(), None)
	}
	p.enter()
	defer p.leave()
	inner := p.start
	if p.in(inAmbient) && p.tok.isWord() {
		return p.add(Namespace, start, name, p.namespace(inner, p.name(Identifier)), None)
	}
	return p.add(Namespace, start, name, p.namespace(inner, p.bindingIdentifier()), None)
}

// NamespaceBlock = "{" { Statement | Export | ImportEquals } "}" .
func (p *parser) namespaceBlock() NodeID {
	start := p.start
	p.want(tLBrace)
	outer := p.openBlockFunction(0)
	var body list
	for p.until(tRBrace) {
		p.push(&body, p.statement(atNamespace))
	}
	p.closeFunction(outer)
	p.want(tRBrace)
	return p.add(Block, start, body.first, None, None)
}

func (p *parser) holdsOnlyTypes(id NodeID) bool {
	for p.kind(id) == Namespace {
		id = p.at(id).b
	}
	for _, n := range p.tree.List(p.at(id).a) {
		if n.Kind != TypeStatement && n.Kind != ImportAlias && n.Kind != Empty {
			return false
		}
	}
	return true
}

// gotTypeKeyword consumes the "type" after "import", unless it is the imported name.
func (p *parser) gotTypeKeyword() bool {
	if p.tok != tType {
		return false
	}
	next := p.peek().tok
	if next == tFrom && p.lookAhead(2).tok == tString {
		return false
	}
	return (next == tLBrace || next == OpMul || next.isIdentifier()) && p.got(tType)
}

// gotInlineType consumes the "type" before a specifier, unless it is the specifier's name.
//
//	{ type as }  { type as as as }  are types
//	{ type }     { type as as }     are values
func (p *parser) gotInlineType() bool {
	if !p.TypeScript || p.tok != tType {
		return false
	}
	names := 0
	for ; names < 3; names++ {
		if next := p.lookAhead(names + 1).tok; !next.isWord() && next != tString {
			break
		}
	}
	return names%2 == 1 && p.got(tType)
}

// ImportEquals = "import" [ "type" ] BindingIdentifier "=" ( "require" "(" String ")" | Name { "." Name } ) ";" .
func (p *parser) importEquals(keyword token, isType bool, at place) NodeID {
	name := p.bindingIdentifier()
	p.next()
	kind, value := ImportAlias, None
	if p.atWord("require") && p.peek().tok == tLParen {
		p.next()
		p.next()
		kind, value = ImportRequire, p.stringLiteral()
		p.want(tRParen)
	} else {
		start := p.start
		value = p.identifier()
		for links := 1; p.got(tDot); links++ {
			p.checkChain(links)
			value = p.member(value, start)
		}
	}
	if at > atNamespace || at == atNamespace && kind == ImportRequire {
		p.moduleItem(keyword, at)
	}
	id := p.terminated(kind, keyword.start, name, value, None)
	if isType {
		p.declareTypes(name)
		return p.typeOnly(id)
	}
	return id
}

// TypedExport = "=" Assignment ";" | "as" "namespace" Name ";" | "type" ( ExportList | ExportStar ) .
//
// typedExport returns None for any other export.
func (p *parser) typedExport(keyword token, at place) NodeID {
	start := keyword.start
	switch p.tok {
	case OpAssign:
		if at != atTopLevel {
			p.moduleItem(keyword, at)
		}
		p.next()
		return p.terminated(ExportAssign, start, p.assignment(0), None, None)
	case tAs:
		p.moduleItem(keyword, at)
		p.next()
		p.want(tNamespace)
		name := p.keptWord(PropertyName)
		return p.typeDeclaration(ExportAsNamespace, start, name, None, p.semicolon())
	case tType:
		next := p.peek().tok
		if next != tLBrace && next != OpMul {
			return None
		}
		if at != atNamespace {
			p.moduleItem(keyword, at)
		}
		p.next()
		var id NodeID
		if next == OpMul {
			id = p.exportStar(start)
			p.exportType(p.at(id).a)
			if p.at(id).a == None {
				p.tree.TypeExports = append(p.tree.TypeExports, AnyType)
			}
		} else {
			id = p.exportList(start)
			for _, named := range p.tree.List(p.at(id).a) {
				p.exportType(named.b)
			}
		}
		return p.typeOnly(id)
	}
	return None
}
