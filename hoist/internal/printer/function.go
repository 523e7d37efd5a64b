package printer

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (p *printer) function(n *node) {
	p.annotate(n, noSideEffects)
	outer, start := p.indentFromHere(), n.Start
	if n.Is(syntax.Async) {
		p.keyword("async", start)
		start = p.after("async", start)
	}
	p.word("function", start)
	if n.Is(syntax.Generator) {
		p.char('*')
	}
	p.space()
	p.expression(n.Function().Name, levelAssign)
	p.parametersAndBody(n.Function(), nowhere)
	p.indent = outer
}

func (p *printer) parametersAndBody(n *syntax.FunctionView, origin syntax.Pos) {
	p.arguments(n.Parameters, origin)
	p.space()
	p.block(n.Body)
}

func (p *printer) arrow(n *node) {
	p.annotate(n, noSideEffects)
	outer, arrow, start := p.indentFromHere(), n.Arrow(), n.Start
	if n.Is(syntax.Async) {
		p.keyword("async", start)
		start = nowhere
	}
	if only := p.at(arrow.Parameters); only.Kind == syntax.Identifier && only.Next == none && (!p.isReadable || only.Start == n.Start) {
		p.variable(only)
	} else {
		p.arguments(arrow.Parameters, start)
	}
	p.infix("=>", arrow.Arrow)
	p.arrowBody(arrow.Body)
	p.indent = outer
}

func (p *printer) arrowBody(id nodeID) {
	if p.kind(id) == syntax.Block {
		p.block(id)
		return
	}
	p.arrowBodyStart = len(p.Code)
	p.expression(id, levelAssign)
}

func (p *printer) class(n *node) {
	outer, class := p.indentFromHere(), n.Class()
	p.word("class", n.Start)
	p.spacedExpression(class.Name, levelAssign)
	if class.Heritage != none {
		p.spacedKeyword("extends", nowhere)
		p.expression(class.Heritage, levelNew)
	}
	p.space()
	p.block(class.Body)
	p.indent = outer
}

// classMember writes a Property, a Field or a StaticBlock.
func (p *printer) classMember(n *node) {
	start := n.Start
	if n.Is(syntax.Static) || n.Kind == syntax.StaticBlock {
		p.keyword("static", start)
		start = p.after("static", start)
	}
	switch n.Kind {
	case syntax.StaticBlock:
		p.block(n.StaticBlock().Body)
	case syntax.Property:
		p.method(n.Property(), start)
	default:
		p.keyOf(n.Property())
		p.assignment(syntax.OpAssign, nowhere, n.Property().Value)
		p.semicolon()
	}
}

func (p *printer) method(n *syntax.PropertyView, start syntax.Pos) {
	outer, function := p.indentFromHere(), p.tree.Function(n.Value)
	switch {
	case n.Is(syntax.Getter):
		p.keyword("get", start)
	case n.Is(syntax.Setter):
		p.keyword("set", start)
	case function.Is(syntax.Async):
		p.keyword("async", start)
	}
	if function.Is(syntax.Generator) {
		p.charAt('*', start)
	}
	p.keyOf(n)
	p.methodValue(n.Value)
	p.indent = outer
}

// methodValue writes a method from its "(".
func (p *printer) methodValue(id nodeID) {
	if function := p.tree.Function(id); !p.isReadable || !function.Is(syntax.Method) || !p.copy(id) {
		p.parametersAndBody(function, function.Start)
	}
}

// property writes a Property of an object or a pattern.
func (p *printer) property(id nodeID, inPattern bool) {
	if p.isReadable && p.copy(id) {
		return
	}
	n := p.tree.Property(id)
	if n.Is(syntax.Method) {
		p.method(n, n.Start)
		return
	}
	// In an object, "__proto__: a" sets the prototype, and the shorthand does not.
	isProto := !inPattern && p.kind(n.Key) == syntax.PropertyName && p.at(n.Key).Name() == syntax.NameProto
	mayBeShorthand := n.Is(syntax.Shorthand) || !p.isReadable && !isProto && !p.Target.Lacks(compat.ObjectLiteral)
	switch {
	case mayBeShorthand && p.repeatsKey(n):
	case isProto && n.Is(syntax.Shorthand):
		p.textAt(`["__proto__"]:`, n.Start)
		p.space()
	default:
		p.keyOf(n)
		p.char(':')
		p.space()
	}
	p.expression(n.Value, levelAssign)
}

// repeatsKey reports whether a property's value is a variable with the name of its key.
func (p *printer) repeatsKey(n *syntax.PropertyView) bool {
	key, value := p.at(n.Key), p.at(n.Value)
	if value.Kind == syntax.Default {
		value = p.at(value.Assign().Target)
	}
	return key.Kind == syntax.PropertyName && value.Kind == syntax.Identifier && p.nameOf(value) == p.tree.Names.Text(key.Name())
}

func (p *printer) keyOf(member *syntax.PropertyView) {
	if member.Is(syntax.Computed) {
		p.char('[')
		p.expression(member.Key, levelAssign)
		p.char(']')
	} else {
		p.key(member.Key)
	}
}

// key writes the name of a property or an export.
func (p *printer) key(id nodeID) {
	if n := p.at(id); n.Kind == syntax.PropertyName {
		p.name(p.tree.Names.Text(n.Name()), n.Span, 0)
	} else {
		p.expression(id, levelAssign)
	}
}
