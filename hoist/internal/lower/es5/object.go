package es5

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// object lowers an object literal. If ES5 cannot say it in one, a helper joins
// it from parts: literals, and arrays that hold a key and a value.
//
//	{ a: 1, [b]: 2, a: 3 }
//	object({ a: 1 }, [key(b), 2], { a: 3 })
func (p *planner) object(v *visit) {
	n := &p.nodes[v.id]
	var parts []syntax.Span
	var keys keySet
	isSplit, inLiteral := false, false
	for id, property := range p.Tree.List(n.A) {
		switch {
		case property.Kind != syntax.Property:
		case p.needsEntry(property):
			p.entry(id)
			parts, isSplit, inLiteral = append(parts, property.Span), true, false
		default:
			if property.Is(syntax.Method) && !property.Is(syntax.Getter|syntax.Setter) {
				open := p.nodes[property.B].Start
				p.replace(token(open, "("), format(open, ": function ("))
			}
			if key := p.keyOf(property); inLiteral && keys.add(key, property) {
				parts[len(parts)-1].End = property.End
			} else {
				parts, isSplit, inLiteral = append(parts, property.Span), isSplit || inLiteral, true
				keys = keySet{}
				keys.add(key, property)
			}
		}
	}
	if isSplit {
		p.replaceOperand(n.Span, parenthesizeIf(v.isConstructed, p.joinParts(n, parts)))
	}
}

// joinParts returns the call that makes an object of its parts.
func (p *planner) joinParts(object *syntax.Node, parts []syntax.Span) code {
	var arguments code
	done, id := object.Start+1, object.A
	if p.skipBlanks(done) == parts[0].Start {
		done = parts[0].Start
	}
	for _, part := range parts {
		for p.nodes[id].Start < part.Start {
			id = p.nodes[id].Next
		}
		pattern := "%{ % }"
		if p.needsEntry(&p.nodes[id]) {
			pattern = "%%"
		}
		arguments = append(arguments, format(part.Start, pattern, source(done, part.Start), source(part.Start, part.End))...)
		done = part.End
	}
	p.dropTrailingComma(p.last(id))
	if end := object.End - 1; p.skipBlanks(done) != end {
		arguments = append(arguments, source(done, end)...)
	}
	return format(object.Start, "/*#__PURE__*/ %(%)", helper("object", object.Start), arguments)
}

// needsEntry reports whether no ES5 literal can hold a property. "__proto__: x" would set the prototype.
func (p *planner) needsEntry(property *syntax.Node) bool {
	return property.Is(syntax.Computed) ||
		property.Is(syntax.Shorthand|syntax.Method) && !property.Is(syntax.Getter|syntax.Setter) && p.keyOf(property) == "__proto__"
}

// entry turns a property into an array of its key, its value and, for a function that is named after the key, its kind.
func (p *planner) entry(id syntax.NodeID) {
	n := &p.nodes[id]
	if n.Is(syntax.Shorthand) {
		return // Its Identifier sees to it.
	}
	key, afterKey := text(`"__proto__"`), p.nodes[n.A].End
	if n.Is(syntax.Computed) {
		closing := p.nextToken(afterKey)
		key, afterKey = source(p.previousToken(p.nodes[n.A].Start)+1, closing), closing+1
		if !p.isPrimitive(n.A) {
			key = format(n.Start, "%(%)", helper("key", n.Start), key)
		}
	}

	var value, kind code
	if n.Is(syntax.Method) {
		value = format(p.nodes[n.B].Start, " function %", source(p.skipBlanks(afterKey), n.End))
	} else {
		value = source(p.nextToken(afterKey)+1, n.End)
	}
	switch {
	case n.Is(syntax.Getter):
		kind = text(`, "get"`)
	case n.Is(syntax.Setter):
		kind = text(`, "set"`)
	case p.IsAnonymous(n.B):
		kind = text(`, "function"`)
	}
	p.replace(n.Span, format(n.Start, "[%,%%]", key, value, kind))
}

// isPrimitive reports whether an expression is sure to be no object.
func (p *planner) isPrimitive(id syntax.NodeID) bool {
	switch n := &p.nodes[p.Tree.Unwrap(id)]; n.Kind {
	case syntax.String, syntax.Number, syntax.Template, syntax.Unary, syntax.Update:
		return true
	case syntax.Binary:
		return n.Op != syntax.OpAnd && n.Op != syntax.OpOr && n.Op != syntax.OpNullish
	}
	return false
}

// keyOf returns the key of a property that is not computed.
func (p *planner) keyOf(property *syntax.Node) string {
	if p.nodes[property.A].Kind != syntax.Number {
		return p.Tree.StringValue(property.A)
	}
	value := p.Tree.NumberValue(property.A)
	if value == 0 || 1e-6 <= value && value < 1e21 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strings.NewReplacer("e-0", "e-", "+Inf", "Infinity").Replace(strconv.FormatFloat(value, 'e', -1, 64))
}

// A keySet holds the keys of one literal, as Getter, Setter or both.
type keySet map[string]syntax.Flags

// add reports whether ES5 lets a property join the literal: only a getter and a setter may share a key.
func (s keySet) add(key string, property *syntax.Node) bool {
	halves := cmp.Or(property.Flags&(syntax.Getter|syntax.Setter), syntax.Getter|syntax.Setter)
	isFree := s[key]&halves == 0
	s[key] |= halves
	return isFree
}
