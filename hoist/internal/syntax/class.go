package syntax

import (
	"cmp"
	"slices"
)

const initializerContext = inInitializer | canNewTarget | canSuperProperty

// A classState is what the members of one class need to know of each other.
type classState struct {
	derived        bool
	hasConstructor bool
	isDecorated    bool           // a member has decorators, or is an auto-accessor
	private        map[Name]Flags // Getter, Setter and Static as declared so far
}

// Class = "class" [ BindingIdentifier ] [ TypeParameters ] [ "extends" Operand ] [ "implements" Types ] ClassBody .
func (p *parser) class(kind Kind, start Pos, isDefault bool) NodeID {
	p.enter()
	outer := p.scope.context
	p.scope.context |= inStrict
	p.want(tClass)
	var name, heritage NodeID
	if kind == ClassDecl && !isDefault || p.tok.isIdentifier() && !(p.TypeScript && p.tok == tImplements) {
		name = p.bindingIdentifier()
	}
	if p.TypeScript {
		p.erasedTypeParameters()
	}
	if p.got(tExtends) {
		heritage = p.operand(inHeritage)
	}
	if p.TypeScript {
		p.implements()
	}
	state := classState{derived: heritage != None}
	body := p.classBody(&state)
	p.scope.context = outer
	p.leave()
	id := p.add(kind, start, name, heritage, body)
	if state.isDecorated {
		p.at(id).Op = Decorated
	}
	return id
}

// ClassBody = "{" { Member | ";" } "}" .
func (p *parser) classBody(class *classState) NodeID {
	start, firstUse := p.start, len(p.private)
	var members list
	p.want(tLBrace)
	for p.until(tRBrace) {
		switch {
		case p.got(tSemicolon):
		case p.TypeScript:
			p.push(&members, p.typedMember(class))
		default:
			p.push(&members, p.classMember(class))
		}
	}
	p.want(tRBrace)
	unresolved := slices.DeleteFunc(p.private[firstUse:], func(use NodeID) bool {
		return class.private[p.at(use).Name()] != 0
	})
	p.private = p.private[:firstUse+len(unresolved)]
	return p.add(ClassBody, start, members.first, None, None)
}

// Member = { Decorator } { Modifier } ( MethodModifiers Key Method | Key [ "=" Assignment ] ";" ) | "static" Block .
//
// classMember returns None for a member that is all types.
func (p *parser) classMember(class *classState) NodeID {
	start := p.start
	if p.tok == tStatic && p.peek().tok == tLBrace {
		return p.staticBlock()
	}
	decorators := p.decorators()
	flags, op := p.memberModifiers()
	isType := op == TypeOnly
	if p.TypeScript && p.tok == tLBracket && p.atIndexSignature() {
		p.typeMember()
		return None
	}
	flags |= p.methodModifiers()
	var key NodeID
	if p.tok == tPrivateName {
		key = p.name(PrivateName)
	} else {
		var computed Flags
		key, computed = p.key()
		flags |= computed
	}
	if p.TypeScript {
		p.mark(tQuestion)
		p.mark(OpNot)
	}

	var member NodeID
	if flags&Method != 0 || p.tok == tLParen || p.tok == OpLess && p.TypeScript {
		if op == Accessor {
			p.fail(p.at(key).Span, `"accessor" makes a field, not a method`)
		}
		member = p.classMethod(class, start, key, flags|Method)
	} else {
		member = p.withOp(p.field(start, key, flags), op)
	}
	if decorators.first != None {
		p.decorateMember(member, decorators)
		isType = isType && p.KeepTypes // A decorator runs, even on a "declare" field.
	}
	if n := p.at(member); n.Op == Accessor || n.Property().Decorators != None {
		class.isDecorated = true
	}
	if p.KeepTypes && (isType || p.in(inAmbient) || p.isOverload(member)) {
		return member
	}
	if isType || member == None {
		return None
	}
	if flags&Static != 0 && p.isKey(key, flags, "prototype") {
		p.fail(p.at(key).Span, `a static member cannot be named "prototype"`)
	}
	if p.kind(key) == PrivateName {
		p.declarePrivate(class, key, flags)
	}
	return member
}

// memberModifiers consumes "static", "accessor" and TypeScript's modifiers. The
// op is [TypeOnly] after "declare" or "abstract", and else [Accessor] or 0.
func (p *parser) memberModifiers() (flags Flags, op Token) {
	for {
		switch tok := p.tok; {
		case tok == tStatic && flags == 0:
			if next := p.peek().tok; !next.startsKey() && next != OpMul {
				return flags, op
			}
			flags = Static
			p.next()
		case tok == tAccessor && p.peekOnLine().startsKey():
			op = cmp.Or(op, Accessor)
			p.next()
		case p.TypeScript && p.gotModifier():
			if tok == tDeclare || tok == tAbstract {
				op = TypeOnly
			}
		default:
			return flags, op
		}
	}
}

func (p *parser) classMethod(class *classState, start Pos, key NodeID, flags Flags) NodeID {
	isConstructor := flags&Static == 0 && p.isKey(key, flags, "constructor")
	allows := inClassMethod
	if isConstructor {
		if flags != Method {
			p.fail(p.at(key).Span, "a constructor cannot be a getter, a setter, async or a generator")
		}
		allows |= inConstructor
		if class.derived {
			allows |= canSuperCall
		}
	}
	value, decorators := p.method(flags, allows)
	if value == None {
		p.refuseDecorators(decorators, "a method without a body")
		p.semicolon()
		return None
	}
	if p.tree.Function(value).Body == None {
		p.semicolon()
	} else if isConstructor {
		if class.hasConstructor {
			p.fail(p.at(key).Span, "a class can have only one constructor")
		}
		class.hasConstructor = true
	}
	return p.withFlags(p.add(Property, start, key, value, decorators), flags&^(Async|Generator))
}

func (p *parser) field(start Pos, key NodeID, flags Flags) NodeID {
	if p.isKey(key, flags, "constructor") {
		p.fail(p.at(key).Span, `a field cannot be named "constructor"`)
	}
	if p.TypeScript {
		p.annotation()
	}
	var value NodeID
	if p.got(OpAssign) {
		outer := p.openBlockFunction(initializerContext)
		value = p.assignment(0)
		p.closeFunction(outer)
	}
	return p.withFlags(p.terminated(Field, start, key, value, None), flags)
}

func (p *parser) staticBlock() NodeID {
	start := p.start
	p.next()
	outer := p.openBlockFunction(initializerContext | inStaticBlock)
	body := p.block()
	p.closeFunction(outer)
	return p.add(StaticBlock, start, body, None, None)
}

// declarePrivate allows a name twice only for a getter and its setter.
func (p *parser) declarePrivate(class *classState, key NodeID, flags Flags) {
	n, text := p.at(key), p.tree.StringValue(key)
	if text == "#constructor" {
		p.fail(n.Span, `a member cannot be named "#constructor"`)
	}
	flags &= Getter | Setter | Static
	if flags&^Static == 0 {
		flags |= Getter | Setter
	}
	earlier := class.private[n.Name()]
	if earlier != 0 && earlier^flags != Getter|Setter {
		p.fail(n.Span, `"`+text+`" is already declared`)
	}
	if class.private == nil {
		class.private = map[Name]Flags{}
	}
	class.private[n.Name()] = earlier | flags
}

func (p *parser) privateReference() NodeID {
	id := p.name(PrivateName)
	p.private = append(p.private, id)
	return id
}

// checkPrivateNames runs at the end of the file, when no class is left to declare one.
func (p *parser) checkPrivateNames() {
	if len(p.private) > 0 {
		use := p.private[0]
		p.fail(p.at(use).Span, `"`+p.tree.StringValue(use)+`" is not declared in an enclosing class`)
	}
}
