package syntax

import (
	"strings"
	"unicode/utf8"
)

// What follows a ">" or "}" may be text, so the functions that parse an element
// or a container stop on that token, and leave it to the caller to scan on.

func (p *parser) jsxExpression() NodeID {
	start := p.start
	p.next()
	id := p.jsxElement(start)
	p.next()
	return id
}

// JSXElement = "<" [ JSXTag [ TypeArguments ] { JSXAttribute } ] ( "/" ">" | ">" { JSXChild } "<" "/" [ JSXTag ] ">" ) .
//
// jsxElement begins after the "<".
func (p *parser) jsxElement(start Pos) NodeID {
	p.enter()
	var tag, children NodeID
	var attributes list
	if !p.atClosingAngle() {
		tag = p.jsxTag()
		if p.TypeScript && p.atAngle() {
			p.erasedTypeArguments()
		}
		for p.until(OpDiv) && !p.atClosingAngle() {
			p.push(&attributes, p.jsxAttribute())
		}
	}
	if !p.got(OpDiv) {
		p.splitClosingAngle()
		children = p.jsxChildren(Span{start, p.end}, tag)
		p.jsxClosingTag(tag)
	}
	p.splitClosingAngle()
	p.leave()
	return p.throughToken(p.add(JSXElement, start, tag, attributes.first, children))
}

// throughToken extends a node over the current token.
func (p *parser) throughToken(id NodeID) NodeID {
	p.at(id).End = p.end
	return id
}

// JSXTag = JSXName | ( Identifier | "this" ) { "." Name } .
func (p *parser) jsxTag() NodeID {
	start := p.start
	p.extendJSXWord()
	next, text := p.peek().tok, p.text()
	var tag NodeID
	switch {
	case next == tColon || strings.Contains(text, "-"):
		return p.jsxName()
	case p.tok == tThis:
		tag = p.leaf(This)
	case next != tDot && 'a' <= p.src[start] && p.src[start] <= 'z':
		return p.jsxName()
	default:
		tag = p.reference()
	}
	for links := 1; p.got(tDot); links++ {
		p.checkChain(links)
		tag = p.member(tag, start)
	}
	return tag
}

// JSXName = JSXWord [ ":" JSXWord ] .
func (p *parser) jsxName() NodeID {
	start := p.start
	p.extendJSXWord()
	p.next()
	if p.got(tColon) {
		p.extendJSXWord()
		p.next()
	}
	return p.add(JSXName, start, None, None, None)
}

// extendJSXWord lets the current word run on over hyphens.
func (p *parser) extendJSXWord() {
	if !p.tok.isWord() {
		p.expected("a name")
	}
	for {
		r, size := utf8.DecodeRuneInString(p.src[p.end:])
		if r != '-' && !IsIdentifierPart(r) {
			return
		}
		p.end += Pos(size)
	}
}

// JSXAttribute = JSXName [ "=" ( JSXString | JSXContainer | JSXElement ) ] | "{" "..." Assignment "}" .
func (p *parser) jsxAttribute() NodeID {
	if p.got(tLBrace) {
		if p.tok != tEllipsis {
			p.expectedToken(tEllipsis)
		}
		spread := p.element(0)
		p.want(tRBrace)
		return spread
	}
	start := p.start
	name, value := p.jsxName(), None
	if p.tok == OpAssign {
		p.rawString = true
		p.next()
		p.rawString = false
		switch p.tok {
		case tString:
			value = p.leaf(JSXString)
		case OpLess:
			value = p.jsxExpression()
		case tLBrace:
			value = p.jsxContainer()
			if n := p.at(value); n.a == None || p.kind(n.a) == Spread {
				p.fail(n.Span, "an attribute's braces must hold an expression")
			}
			p.next()
		default:
			p.expected(`a string or "{"`)
		}
	}
	return p.add(JSXAttribute, start, name, value, None)
}

// scanJSXString scans a string that has no escapes and may span lines.
func (p *parser) scanJSXString(start int) (Token, int) {
	length := strings.IndexByte(p.src[start+1:], p.src[start])
	if length < 0 {
		return p.scanError(start, start+1, "unterminated string")
	}
	return tString, start + length + 2
}

// JSXContainer = "{" [ Expression | "..." Assignment ] "}" .
func (p *parser) jsxContainer() NodeID {
	start := p.start
	var x NodeID
	p.next()
	if p.tok == tEllipsis {
		x = p.element(0)
	} else if p.tok != tRBrace {
		x = p.expression(0)
	}
	if p.tok != tRBrace {
		p.expectedToken(tRBrace)
	}
	return p.throughToken(p.add(JSXContainer, start, x, None, None))
}

// JSXChild = JSXText | JSXContainer | JSXElement .
//
// jsxChildren stops after the "</".
func (p *parser) jsxChildren(opening Span, tag NodeID) NodeID {
	var children list
	for {
		p.nextJSXChild()
		switch start := p.start; p.tok {
		case tJSXText:
			p.push(&children, p.addSpan(JSXText, p.span()))
		case tLBrace:
			p.push(&children, p.jsxContainer())
		case OpLess:
			p.next()
			if p.got(OpDiv) {
				return children.first
			}
			p.push(&children, p.jsxElement(start))
		default:
			if p.err == nil {
				p.fail(opening, "<"+p.jsxTagText(tag)+"> is never closed")
			}
			return None
		}
	}
}

// nextJSXChild is next between an element's tags.
func (p *parser) nextJSXChild() {
	p.prevEnd, p.marks = p.end, 0
	start := int(p.end)
	length := strings.IndexAny(p.src[start:], "{<}>")
	switch c := p.src[start]; {
	case length < 0:
		p.stop()
	case length > 0:
		p.setToken(tJSXText, start, start+length)
	case c == '{':
		p.setToken(tLBrace, start, start+1)
	case c == '<':
		p.setToken(OpLess, start, start+1)
	default:
		p.failWithHint(Span{p.end, p.end + 1}, `"`+string(c)+`" is not allowed in JSX text`, `write {"`+string(c)+`"}`)
	}
}

// jsxClosingTag checks the name after "</", which makes no node.
func (p *parser) jsxClosingTag(tag NodeID) {
	span, closing := p.span(), None
	if !p.atClosingAngle() {
		closing = p.jsxTag()
		span.End = p.prevEnd
	}
	if p.err != nil {
		return
	}
	if want, got := p.jsxTagText(tag), p.jsxTagText(closing); want != got {
		p.fail(span, "expected </"+want+"> but found </"+got+">")
	}
	p.discard(span.Start)
}

func (p *parser) jsxTagText(tag NodeID) string {
	text := p.tree.Text(p.at(tag).Span)
	if strings.ContainsAny(text, " \t\r\n") { // <a . b>
		return strings.Join(strings.Fields(text), "")
	}
	return text
}
