package minify

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

func (p *printer) function(n *node) {
	p.annotate(n, noSideEffects)
	start := n.Start
	if n.Is(syntax.Async) {
		p.word("async", start)
		start += syntax.Pos(len("async"))
	}
	p.word("function", start)
	if n.Is(syntax.Generator) {
		p.punctuation("*")
	}
	p.expression(n.A, levelAssign)
	p.arguments(n.B, nowhere)
	p.block(n.C)
}

func (p *printer) arrow(n *node) {
	p.annotate(n, noSideEffects)
	if n.Is(syntax.Async) {
		p.word("async", n.Start)
	}
	if only := p.at(n.B); only.Kind == syntax.Identifier && only.Next == none {
		p.identifier(n.B)
	} else if n.Is(syntax.Async) {
		p.arguments(n.B, nowhere)
	} else {
		p.arguments(n.B, n.Start)
	}
	p.punctuationAt("=>", syntax.Pos(n.A))
	if p.kind(n.C) == syntax.Block {
		p.block(n.C)
	} else {
		p.arrowBodyStart = len(p.out)
		p.expression(n.C, levelAssign)
	}
}

func (p *printer) class(n *node) {
	p.word("class", n.Start)
	if name := p.at(n.A); n.A != none {
		p.word(p.text(name), name.Start) // A class always keeps its own name.
	}
	if n.B != none {
		p.word("extends", nowhere)
		p.expression(n.B, levelNew)
	}
	body := p.at(n.C)
	p.punctuationAt("{", body.Start)
	for _, member := range p.list(body.A) {
		p.paySemicolon()
		if member.Is(syntax.Static) || member.Kind == syntax.StaticBlock {
			p.word("static", member.Start)
		}
		switch member.Kind {
		case syntax.StaticBlock:
			p.block(member.A)
		case syntax.Property:
			p.method(member)
		default:
			p.keyOf(member)
			if member.B != none {
				p.punctuation("=")
				p.expression(member.B, levelAssign)
			}
			p.owesSemicolon = true
		}
	}
	p.closeBrace(body.End)
}

func (p *printer) method(n *node) {
	function, start := p.at(n.B), n.Start
	if n.Is(syntax.Static) {
		start += syntax.Pos(len("static"))
	}
	switch {
	case n.Is(syntax.Getter):
		p.word("get", start)
	case n.Is(syntax.Setter):
		p.word("set", start)
	case function.Is(syntax.Async):
		p.word("async", start)
	}
	if function.Is(syntax.Generator) {
		p.punctuationAt("*", start)
	}
	p.keyOf(n)
	p.arguments(function.B, function.Start)
	p.block(function.C)
}

// property writes a Property of an object or a pattern, as a shorthand if it can.
func (p *printer) property(n *node, inPattern bool) {
	if n.Is(syntax.Method) {
		p.method(n)
		return
	}
	key, target := p.at(n.A), n.B
	if p.kind(target) == syntax.Default {
		target = p.at(target).A
	}
	// In an object, "__proto__: a" sets the prototype, and the shorthand does not.
	isProto := !inPattern && key.Kind == syntax.PropertyName && key.Name() == syntax.NameProto
	switch {
	case key.Kind == syntax.PropertyName && p.names[p.symbol(target)] == p.text(key) && (n.Is(syntax.Shorthand) || !p.ES5 && !isProto):
	case isProto && n.Is(syntax.Shorthand):
		p.punctuationAt(`["__proto__"]:`, key.Start)
	default:
		p.keyOf(n)
		p.punctuation(":")
	}
	p.expression(n.B, levelAssign)
}

func (p *printer) keyOf(member *node) {
	if member.Is(syntax.Computed) {
		p.punctuation("[")
		p.expression(member.A, levelAssign)
		p.punctuation("]")
	} else {
		p.key(member.A)
	}
}

// key writes the name of a property or an export.
func (p *printer) key(id nodeID) {
	switch n := p.at(id); n.Kind {
	case syntax.PropertyName:
		p.word(p.text(n), n.Start)
	case syntax.String:
		p.string(n)
	default:
		p.expression(id, levelAssign)
	}
}
