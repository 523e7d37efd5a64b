package syntax

import (
	"strconv"
	"unicode/utf8"
)

// moduleItem checks the place of a statement that begins with "import" or "export".
func (p *parser) moduleItem(keyword token, at place) {
	switch {
	case at == atTopLevel:
		p.moduleSyntax(keyword.span(), `"`+keyword.tok.String()+`"`)
	case at != atNamespace || !p.in(inAmbient):
		p.fail(keyword.span(), `"`+keyword.tok.String()+`" is allowed only at the top level`)
	}
}

// Import       = "import" [ [ "type" ] ImportClause "from" ] Source ";" | ImportEquals .
// ImportClause = BindingIdentifier [ "," Imports ] | Imports .
// Imports      = "*" "as" BindingIdentifier | "{" [ ImportNamed { "," ImportNamed } [ "," ] ] "}" .
func (p *parser) importDeclaration(at place) NodeID {
	keyword := p.token
	p.next()
	isType := p.TypeScript && p.gotTypeKeyword()
	if p.TypeScript && p.tok.isIdentifier() && p.peek().tok == OpAssign {
		return p.importEquals(keyword, isType, at)
	}
	p.moduleItem(keyword, at)
	p.refuseImportPhase()

	var bindings list
	var flags Flags
	if p.tok == tString {
		flags = Bare
	} else {
		if start := p.start; p.tok.isWord() {
			p.push(&bindings, p.add(ImportDefault, start, p.bindingIdentifier(), None, None))
		}
		if bindings.first == None || p.got(tComma) {
			p.imports(&bindings)
		}
		p.want(tFrom)
	}
	source, attributes := p.source()
	id := p.withFlags(p.terminated(Import, keyword.start, bindings.first, source, attributes), flags)
	if isType {
		p.declareTypes(id)
		return p.typeOnly(id)
	}
	return id
}

func (p *parser) refuseImportPhase() {
	if !p.atWord("defer") && !p.atWord("source") {
		return
	}
	// "import source from 'a'" only has an unlucky name.
	if next := p.peek().tok; next == OpMul || next.isIdentifier() && p.lookAhead(2).tok == tFrom {
		p.fail(p.span(), `"import `+p.text()+`" is not supported`)
	}
}

func (p *parser) imports(bindings *list) {
	if start := p.start; p.got(OpMul) {
		p.want(tAs)
		p.push(bindings, p.add(ImportNamespace, start, p.bindingIdentifier(), None, None))
		return
	}
	p.want(tLBrace)
	for p.until(tRBrace) {
		start := p.start
		isType := p.gotInlineType()
		named := p.importNamed()
		p.separator(tRBrace)
		if isType {
			p.declareTypes(named)
			named = p.typeOnlySpecifier(named, start)
		}
		p.push(bindings, named)
	}
	p.want(tRBrace)
}

// ImportNamed = ExportName "as" BindingIdentifier | BindingIdentifier .
func (p *parser) importNamed() NodeID {
	start := p.start
	name := p.exportName()
	if p.tok == tAs || p.kind(name) == String {
		p.want(tAs)
		return p.add(ImportNamed, start, name, p.bindingIdentifier(), None)
	}
	local := p.variableFor(name)
	p.checkAssignable(local)
	return p.add(ImportNamed, start, name, local, None)
}

// ExportName = Name | String .
func (p *parser) exportName() NodeID {
	if p.tok.isWord() {
		return p.name(PropertyName)
	}
	if p.tok != tString {
		p.expected("a name")
	}
	id := p.literal(String)
	if p.err == nil && !utf8.ValidString(p.tree.StringValue(id)) {
		p.fail(p.at(id).Span, "an export name cannot hold a lone surrogate")
	}
	return id
}

// Source = String [ ( "with" | "assert" ) "{" { ( Name | String ) ":" String "," } "}" ] .
func (p *parser) source() (specifier, attributes NodeID) {
	specifier = p.stringLiteral()
	if p.tok != tWith && (!p.atWord("assert") || p.has(afterNewline)) {
		return specifier, None
	}
	p.next()
	start := p.start
	p.want(tLBrace)
	var properties list
	seen := map[string]bool{}
	for p.until(tRBrace) {
		start := p.start
		key := p.exportName()
		if p.err != nil {
			break
		}
		text := p.tree.StringValue(key)
		if seen[text] {
			p.fail(p.at(key).Span, "the attribute "+strconv.Quote(text)+" is given twice")
		}
		seen[text] = true
		p.want(tColon)
		p.push(&properties, p.add(Property, start, key, p.stringLiteral(), None))
		p.separator(tRBrace)
	}
	p.want(tRBrace)
	return specifier, p.add(Object, start, properties.first, None, None)
}

// Export = "export" ( Declaration | ExportDefault | [ "type" ] ( ExportList | ExportStar ) | "=" Assignment ";" ) .
func (p *parser) exportDeclaration(at place) NodeID {
	keyword := p.token
	start := p.start
	p.next()
	if p.TypeScript {
		if id := p.typedExport(keyword, at); id != None {
			return id
		}
	}
	if at != atNamespace || p.tok == tDefault || p.tok == OpMul || p.tok == tLBrace {
		p.moduleItem(keyword, at)
	}
	switch p.tok {
	case tDefault:
		return p.exportDefault(start)
	case OpMul:
		return p.exportStar(start)
	case tLBrace:
		return p.exportList(start)
	case Var, Let, Const, tFunction, tAsync, tClass, tAt:
	default:
		if !p.TypeScript || !p.tok.isWord() || p.tok == tExport {
			p.expected("a declaration")
		}
	}

	first, firstType := p.span(), len(p.tree.TypeNames)
	declaration := p.statement(at)
	switch n := p.at(declaration); {
	case n.Kind == TypeStatement:
		for _, name := range p.tree.TypeNames[firstType:] {
			p.tree.TypeExports = append(p.tree.TypeExports, p.tree.Names.Text(name))
		}
		n.Start = start
		return declaration
	case n.Kind == Variables && n.Op != Using, n.Kind == FunctionDecl, n.Kind == ClassDecl,
		n.Kind == Enum, n.Kind == Namespace, n.Kind == ImportAlias, n.Kind == ImportRequire,
		n.Kind == Declare, n.Kind == TypeDecl, n.Kind == AmbientModule:
	default:
		p.fail(first, `expected a declaration after "export"`)
	}
	return p.withFlags(p.add(ExportDecl, start, declaration, None, None), p.at(declaration).Flags&NoSemicolon)
}

// ExportDefault = "default" ( Function | Class | Interface | Assignment ";" ) .
func (p *parser) exportDefault(start Pos) NodeID {
	p.next()
	marks := p.marks
	var declaration NodeID
	switch {
	case p.tok == tFunction, p.tok == tAsync && p.peekOnLine() == tFunction:
		declaration = p.function(FunctionDecl, true)
	case p.tok == tClass:
		declaration = p.class(ClassDecl, p.start, true)
	case p.tok == tAt:
		declaration = p.decoratedClass(ClassDecl, true)
	case p.TypeScript && p.tok == tAbstract && p.peekOnLine() == tClass:
		declaration = p.abstractClass(true)
	case p.TypeScript && p.tok == tInterface && p.peekOnLine().isIdentifier():
		declaration = p.interfaceDeclaration()
		p.tree.TypeExports = append(p.tree.TypeExports, "default")
	default:
		return p.terminated(ExportDefault, start, p.assignment(0), None, None)
	}
	if p.kind(declaration) == TypeStatement {
		p.at(declaration).Start = start
		return declaration
	}
	p.annotate(declaration, marks)
	return p.add(ExportDefault, start, declaration, None, None)
}

// ExportStar = "*" [ "as" ExportName ] "from" Source ";" .
func (p *parser) exportStar(start Pos) NodeID {
	p.next()
	var name NodeID
	if p.got(tAs) {
		name = p.exportName()
	}
	p.want(tFrom)
	source, attributes := p.source()
	return p.terminated(ExportStar, start, name, source, attributes)
}

// ExportList = "{" [ ExportNamed { "," ExportNamed } [ "," ] ] "}" [ "from" Source ] ";" .
func (p *parser) exportList(start Pos) NodeID {
	p.next()
	var names list
	for p.until(tRBrace) {
		start := p.start
		isType := p.gotInlineType()
		named := p.exportNamed()
		p.separator(tRBrace)
		if isType {
			p.exportType(p.at(named).b)
			named = p.typeOnlySpecifier(named, start)
		}
		p.push(&names, named)
	}
	p.want(tRBrace)
	if p.got(tFrom) {
		source, attributes := p.source()
		return p.terminated(ExportList, start, names.first, source, attributes)
	}
	for _, named := range p.tree.List(names.first) {
		local := p.at(named.a)
		if local.Kind != PropertyName {
			p.fail(local.Span, `a string names no variable; it needs "from"`)
			break
		}
		local.Kind = Identifier
		p.checkReserved(named.a)
	}
	return p.terminated(ExportList, start, names.first, None, None)
}

// ExportNamed = ExportName [ "as" ExportName ] .
func (p *parser) exportNamed() NodeID {
	start := p.start
	local := p.exportName()
	if p.got(tAs) {
		return p.add(ExportNamed, start, local, p.exportName(), None)
	}
	n := p.at(local)
	return p.add(ExportNamed, start, local, p.add(n.Kind, start, n.a, None, None), None)
}
