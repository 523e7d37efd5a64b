package syntax

const (
	// Decorated is the Op of a class that has a decorator anywhere in its head or
	// members, or an auto-accessor. No engine runs such a class as it is.
	Decorated = tAt
	// Accessor is the Op of a Field that is an auto-accessor: "accessor a = 1".
	Accessor = tAccessor
)

// Decorators = { "@" Operand } .
func (p *parser) decorators() (decorators list) {
	for p.tok == tAt {
		p.push(&decorators, p.decorator(0))
	}
	return decorators
}

func (p *parser) decorator(parameter int32) NodeID {
	if p.Ambient {
		p.fail(p.span(), "a declaration file cannot have decorators")
	}
	p.enter()
	start := p.start
	p.next()
	value := p.operand(inDecorator)
	p.leave()
	return p.add(Decorator, start, value, NodeID(parameter), None)
}

func (p *parser) parameterDecorators(position int32) {
	switch {
	case !p.TypeScript:
		p.fail(p.span(), `only TypeScript can decorate a parameter, with "experimentalDecorators"`)
	case !p.in(inClassMethod):
		p.fail(p.span(), "a decorated parameter must belong to a method of a class")
	}
	for p.tok == tAt {
		decorator := p.decorator(position)
		p.push(&p.scope.decorators, decorator)
	}
}

// decorateMember puts a member's own decorators before those of its parameters.
func (p *parser) decorateMember(id NodeID, decorators list) {
	member := p.tree.Property(id)
	switch {
	case id == None:
		p.refuseDecorators(decorators.first, "a method without a body")
	case p.err == nil && p.tree.IsConstructor(p.at(id)):
		p.refuseDecorators(decorators.first, "a constructor")
	default:
		p.at(decorators.last).Next, member.Decorators = member.Decorators, decorators.first
	}
}

func (p *parser) refuseDecorators(first NodeID, what string) {
	if first != None {
		p.fail(p.at(first).Span, what+" cannot be decorated")
	}
}

// DecoratedClass = Decorators [ "abstract" ] Class .
func (p *parser) decoratedClass(kind Kind, isDefault bool) NodeID {
	start := p.start
	decorators := p.decorators()
	return p.classAfter(decorators, kind, start, isDefault)
}

func (p *parser) classAfter(decorators list, kind Kind, start Pos, isDefault bool) NodeID {
	if keyword := p.start; p.TypeScript && p.got(tAbstract) {
		p.erasePrefix(keyword)
	}
	if p.tok != tClass {
		p.fail(p.span(), "only a class or its members can be decorated")
	}
	id := p.class(kind, start, isDefault)
	p.decorateClass(id, decorators)
	return id
}

func (p *parser) decorateClass(id NodeID, decorators list) {
	if p.err == nil {
		class := p.tree.Class(id)
		class.Op, p.tree.ClassBody(class.Body).Decorators = Decorated, decorators.first
	}
}

// DecoratedStatement = DecoratedClass | Decorators "export" [ "default" ] Class .
//
// In the second form the span of the export holds the decorators, and that of the class does not.
func (p *parser) decoratedStatement(at place) NodeID {
	start := p.start
	decorators := p.decorators()
	if p.tok != tExport {
		return p.classAfter(decorators, ClassDecl, start, false)
	}
	id := p.exportDeclaration(at)
	export := p.tree.Export(id)
	if export.Kind != ExportDecl && export.Kind != ExportDefault || p.kind(export.Value) != ClassDecl {
		p.fail(export.Span, "only a class or its members can be decorated")
		return None
	}
	if later := p.tree.ClassBody(p.tree.Class(export.Value).Body).Decorators; later != None {
		p.fail(Span{p.at(later).Start, p.at(later).Start + 1}, `decorators stand before "export" or after it, not both`)
	}
	export.Start = start
	p.decorateClass(export.Value, decorators)
	return id
}

// IsConstructor reports whether a member of a class is its constructor.
func (t *Tree) IsConstructor(member *Node) bool {
	return member.Kind == Property && !member.Is(Static|Computed) && t.StringValue(member.Property().Key) == "constructor"
}

// ExportKeywords returns the span of "export" or "export default" in an
// ExportDecl or an ExportDefault. A class's decorators may come before it.
func (t *Tree) ExportKeywords(export *Node) Span {
	start, value := export.Start, t.Class(export.Export().Value)
	if value.Op == Decorated {
		for _, decorator := range t.List(t.ClassBody(value.Body).Decorators) {
			if decorator.Start < value.Start {
				start = t.TokenFrom(decorator.End)
			}
		}
	}
	if export.Kind == ExportDecl {
		return Span{start, start + Pos(len("export"))}
	}
	return Span{start, t.TokenFrom(start+1) + Pos(len("default"))}
}
