package syntax

import (
	"strconv"
	"strings"
)

// name consumes any word or private name.
func (p *parser) name(kind Kind) NodeID {
	start := p.start
	var name Name
	if p.tok == tEscapedName || p.tok == tPrivateName && strings.Contains(p.text(), `\`) {
		text, _ := unescape(p.text(), false)
		name = p.tree.Names.Intern(text)
	} else {
		name = p.tree.Names.internSpan(start, p.end)
	}
	p.next()
	return p.add(kind, start, NodeID(name), None, None)
}

// skipWord consumes an IdentifierName.
func (p *parser) skipWord() {
	if !p.tok.isWord() {
		p.expected("a name")
	}
	p.next()
}

// identifier consumes a word that must not be reserved here.
func (p *parser) identifier() NodeID {
	tok := p.tok
	if tok == tName {
		return p.name(Identifier)
	}
	if !tok.isIdentifier() {
		p.expected("a name")
	}
	id := p.name(Identifier)
	if tok == tEscapedName || tok >= tImplements {
		p.checkReserved(id)
	}
	return id
}

// IdentifierReference = Identifier .
func (p *parser) reference() NodeID {
	id := p.identifier()
	p.checkArguments(id)
	return id
}

// BindingIdentifier = Identifier .
func (p *parser) bindingIdentifier() NodeID {
	id := p.identifier()
	p.checkAssignable(id)
	return id
}

// identifierAt adds an Identifier for a plain word that has been consumed.
func (p *parser) identifierAt(word Span) NodeID {
	id := p.addSpan(Identifier, word)
	p.at(id).a = NodeID(p.tree.Names.internSpan(word.Start, word.End))
	return id
}

// variableFor adds the Identifier that the PropertyName in "{ x }" also stands for.
func (p *parser) variableFor(key NodeID) NodeID {
	n := *p.at(key)
	if n.Kind != PropertyName {
		p.expectedToken(tColon)
		return None
	}
	id := p.addSpan(Identifier, n.Span)
	p.at(id).a = n.a
	p.checkReserved(id)
	return id
}

// checkReserved refuses a name that is a keyword in this context.
func (p *parser) checkReserved(id NodeID) {
	span, text := p.at(id).Span, p.tree.Names.Text(p.at(id).Name())
	switch word := keyword(text); {
	case word.isReserved(), word == tYield && p.in(inGenerator), word == tAwait && p.in(inAsync|inStaticBlock):
		p.fail(span, strconv.Quote(text)+" is a reserved word here")
	case p.in(inAmbient):
	case word == tAwait:
		p.scope.lastAwaitName = span
		p.awaitAsName = p.awaitAsName || p.in(inTopLevel)
		p.scriptOnly(span, `the name "await"`)
	case word.isStrictReserved():
		p.sloppy(span, "the name "+strconv.Quote(text))
	}
}

func (p *parser) checkArguments(id NodeID) {
	if p.in(inInitializer) {
		p.refuseArguments(id)
	}
}

func (p *parser) refuseArguments(id NodeID) {
	if p.at(id).Name() == NameArguments {
		p.fail(p.at(id).Span, `"arguments" is not allowed in a class field or static block`)
	}
}

// checkAssignable checks an Identifier that is declared or assigned to.
func (p *parser) checkAssignable(id NodeID) {
	if n := p.at(id); (n.Name() == NameArguments || n.Name() == NameEval) && !p.in(inAmbient) {
		p.sloppy(n.Span, "binding or assigning to "+strconv.Quote(p.tree.Names.Text(n.Name())))
	}
}

// isKey reports whether an uncomputed key, a name or a string, spells text.
func (p *parser) isKey(key NodeID, flags Flags, text string) bool {
	kind := p.kind(key)
	return flags&Computed == 0 && (kind == PropertyName || kind == String && p.err == nil) && p.tree.StringValue(key) == text
}
