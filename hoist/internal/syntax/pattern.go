package syntax

import "slices"

// Binding = BindingIdentifier | ArrayPattern | ObjectPattern .
func (p *parser) binding() NodeID {
	switch p.tok {
	case tLBracket:
		return p.arrayPattern()
	case tLBrace:
		return p.objectPattern()
	}
	return p.bindingIdentifier()
}

// withDefault parses the "= value" after a target, if there is one.
func (p *parser) withDefault(target NodeID) NodeID {
	operator := p.start
	if !p.got(OpAssign) {
		return target
	}
	return p.add(Default, p.at(target).Start, target, p.assignment(0), NodeID(operator))
}

// ArrayPattern = "[" { [ Binding [ "=" Assignment ] ] "," } [ "..." Binding ] "]" .
func (p *parser) arrayPattern() NodeID {
	p.enter()
	start := p.start
	p.next()
	var elements list
	for p.until(tRBracket) {
		switch p.tok {
		case tComma:
			p.push(&elements, p.addSpan(Hole, Span{p.start, p.start}))
		case tEllipsis:
			p.push(&elements, p.rest())
			p.checkRestIsLast(elements.last, tRBracket)
		default:
			p.push(&elements, p.withDefault(p.binding()))
		}
		p.separator(tRBracket)
	}
	p.want(tRBracket)
	p.leave()
	return p.add(ArrayPattern, start, elements.first, None, None)
}

// ObjectPattern = "{" { BindingProperty "," } [ "..." BindingIdentifier ] "}" .
func (p *parser) objectPattern() NodeID {
	p.enter()
	start := p.start
	p.next()
	var properties list
	for p.until(tRBrace) {
		if p.tok == tEllipsis {
			p.push(&properties, p.rest())
			p.checkObjectRest(properties.last)
			p.checkRestIsLast(properties.last, tRBrace)
		} else {
			p.push(&properties, p.bindingProperty())
		}
		p.separator(tRBrace)
	}
	p.want(tRBrace)
	p.leave()
	return p.add(ObjectPattern, start, properties.first, None, None)
}

// BindingProperty = ( Key ":" Binding | BindingIdentifier ) [ "=" Assignment ] .
func (p *parser) bindingProperty() NodeID {
	start := p.start
	key, flags := p.key()
	var target NodeID
	if p.got(tColon) {
		target = p.binding()
	} else {
		flags |= Shorthand
		target = p.variableFor(key)
		p.checkAssignable(target)
	}
	return p.withFlags(p.add(Property, start, key, p.withDefault(target), None), flags)
}

func (p *parser) rest() NodeID {
	start := p.start
	p.next()
	return p.add(Rest, start, p.binding(), None, None)
}

const restNotLast = "a rest element must come last, with no comma or default after it"

func (p *parser) checkRestIsLast(rest NodeID, closer Token) {
	if p.tok == tComma && !(p.in(inAmbient) && p.peek().tok == closer) || p.tok == OpAssign {
		p.fail(p.at(rest).Span, restNotLast)
	}
}

func (p *parser) checkObjectRest(rest NodeID) {
	if n := p.at(p.at(rest).a); n.Kind == ObjectPattern || n.Kind == ArrayPattern {
		p.fail(n.Span, "the rest of an object cannot be a pattern")
	}
}

// A cover is an error in an object literal that stands unless the literal
// turns out to be a pattern.
//
//	({ a = 1 } = b)
type cover struct {
	object NodeID
	span   Span
	text   string
}

func (p *parser) patternOnly(object NodeID, span Span, text string) {
	p.covers = append(p.covers, cover{object, span, text})
}

// checkCovers runs between top-level statements, where no literal is undecided.
func (p *parser) checkCovers() {
	for _, c := range p.covers {
		if p.kind(c.object) == Object {
			p.fail(c.span, c.text)
		}
	}
	p.covers = p.covers[:0]
}

// checkSimpleTarget checks the operand of "++" or "+=". Sloppy code may assign
// to a call, and throws when it does.
func (p *parser) checkSimpleTarget(x NodeID, allowCall bool) {
	id := p.tree.Unwrap(x)
	switch n := p.at(id); {
	case n.Kind == Identifier:
		p.checkAssignable(id)
	case n.Is(InChain):
		p.fail(n.Span, "an optional chain cannot be assigned to")
	case n.Kind == Member, n.Kind == Index, n.Kind == PrivateMember:
	case n.Kind == Call && allowCall && !p.strict():
		p.sloppy(n.Span, "assigning to a call")
	default:
		p.fail(p.at(x).Span, "invalid assignment target")
	}
}

// toAssignmentTarget checks the expression before "=", "in" or "of", and makes a literal a pattern.
func (p *parser) toAssignmentTarget(x NodeID) {
	if kind := p.kind(x); kind == Array || kind == Object {
		p.toPattern(x, false)
	} else {
		p.checkSimpleTarget(x, true)
	}
}

// toParameters turns a list of expressions into an arrow's parameters.
func (p *parser) toParameters(first NodeID) {
	for id := range p.tree.List(first) {
		p.toElement(id, true)
	}
}

// toPattern turns an expression into a target. One that binds may hold only variables.
func (p *parser) toPattern(x NodeID, binds bool) {
	switch n := p.at(x); n.Kind {
	case Array, ArrayPattern:
		n.Kind = ArrayPattern
		for id := range p.tree.List(n.a) {
			p.toElement(id, binds)
		}
	case Object, ObjectPattern:
		n.Kind = ObjectPattern
		for id, property := range p.tree.List(n.a) {
			if property.Kind == Property {
				p.toElement(property.b, binds)
			} else {
				p.toElement(id, binds)
				p.checkObjectRest(id)
			}
		}
	default:
		if binds && n.Kind != Identifier {
			p.fail(n.Span, "invalid parameter")
		}
		p.checkSimpleTarget(x, false)
	}
}

// toElement is toPattern where a default, a rest element or a hole is allowed.
func (p *parser) toElement(x NodeID, binds bool) {
	switch n := p.at(x); {
	case n.Kind == Hole:
	case n.Kind == Spread || n.Kind == Rest:
		n.Kind = Rest
		if n.Next != None || p.charAfter(n.End) == ',' {
			p.fail(n.Span, restNotLast)
		}
		p.toPattern(n.a, binds)
	case n.Kind == Assign && n.Op == OpAssign || n.Kind == Default:
		n.Kind, n.Op = Default, 0
		if kind := p.kind(n.a); binds || kind != ArrayPattern && kind != ObjectPattern {
			p.toPattern(n.a, binds)
		}
	default:
		p.toPattern(x, binds)
	}
}

// charAfter returns the first character of the scanned token that follows pos.
func (p *parser) charAfter(pos Pos) byte {
	if i, _ := slices.BinarySearch(p.tree.Tokens, pos); i < len(p.tree.Tokens) {
		return p.src[p.tree.Tokens[i]]
	}
	return 0
}
