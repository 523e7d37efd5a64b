package typescript

import (
	"math"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (p *planner) enum(c *analyze.Container) {
	if c.IsInert && !c.Extends && !p.repeatsKey(c) {
		p.enumLiteral(c)
	} else {
		p.enumFunction(c)
	}
}

// repeatsKey reports two members of one name, which an ES5 literal cannot hold.
func (p *planner) repeatsKey(c *analyze.Container) bool {
	names := make(map[string]bool, len(c.Values))
	for _, member := range p.Tree.List(p.nodes[c.Node].B) {
		names[p.Tree.StringValue(member.A)] = true
	}
	for _, value := range c.Values {
		if value.Kind == analyze.NumberValue && names[value.String()] {
			return true
		}
	}
	return len(names) < len(c.Values)
}

// enumLiteral writes an enum of constants as an object, which any bundler can see through:
//
//	var Step = { Start: 0, 0: "Start", Done: "done" };
func (p *planner) enumLiteral(c *analyze.Container) {
	n := &p.nodes[c.Node]
	p.declare(c)
	p.replace(edit.Expression, span(n.Start, syntax.Pos(n.C)))

	// A number maps back to the last name that has it.
	names, i := make(map[float64]string, len(c.Values)), 0
	for _, member := range p.Tree.List(n.B) {
		if value := c.Values[i]; value.Kind == analyze.NumberValue {
			names[value.Number] = p.Tree.StringValue(member.A)
		}
		i++
	}
	i = 0
	for _, member := range p.Tree.List(n.B) {
		value := c.Values[i]
		p.node(member.A).text(": ").constant(member, value)
		if name, isPending := names[value.Number]; isPending && value.Kind == analyze.NumberValue {
			key := value.String()
			if value.Number < 0 || value.Number != math.Trunc(value.Number) {
				key = syntax.Quote(key)
			}
			p.text(", ").textAt(key+": "+syntax.Quote(name), member.Start)
			delete(names, value.Number)
		}
		p.replace(edit.Statement, member.Span)
		i++
	}
	p.textAt("};", n.End-1).replace(edit.Expression, span(n.End-1, n.End))
}

// constant adds a member's value: as the author wrote it, unless that names something.
func (p *planner) constant(member *syntax.Node, value analyze.Value) *planner {
	if member.B == syntax.None {
		return p.textAt(value.Literal(), member.Start)
	}
	initializer := p.nodes[member.B].Span
	if first, end := p.UsesIn(initializer); first == end && !p.isES5 {
		return p.node(member.B)
	}
	member.B = syntax.None // Later stages need not look into it.
	return p.textAt(value.Literal(), initializer.Start)
}

// enumFunction writes an enum that computes members, or adds them to an earlier one.
func (p *planner) enumFunction(c *analyze.Container) {
	n := &p.nodes[c.Node]
	outer := p.gapBefore(n.End - 1)
	p.open(c, outer)
	p.replace(edit.Expression, span(n.Start, syntax.Pos(n.C)))

	i, previous := 0, ""
	for _, member := range p.Tree.List(n.B) {
		p.enumAssignment(c, member, c.Values[i], previous)
		p.replace(edit.Statement, member.Span)
		if next := p.tokenAfter(member.End); p.source[next] == ',' {
			p.Edits.Erase(span(next, next+1))
		}
		i, previous = i+1, p.Tree.StringValue(member.A)
	}
	p.close(c, p.gapBefore(p.nodes[n.B].Start), outer)
	p.replace(edit.Expression, span(n.End-1, n.End))
}

// enumAssignment adds the statement that sets a member. Only a number maps back to its name.
func (p *planner) enumAssignment(c *analyze.Container, member *syntax.Node, value analyze.Value, previous string) {
	name, at := p.Tree.StringValue(member.A), member.Start
	property := func(name string) *planner { return p.variable(c.Object, at).member(name, at) }
	assignment := func() *planner {
		switch property(name).text(" = "); {
		case value.Kind != analyze.Unknown:
			return p.constant(member, value)
		case member.B == syntax.None:
			return property(previous).text(" + 1")
		}
		return p.node(member.B)
	}

	kind := value.Kind
	if kind == analyze.Unknown {
		kind = p.typeOf(member.B)
	}
	switch kind {
	case analyze.StringValue:
		assignment().text(";")
	case analyze.NumberValue:
		p.variable(c.Object, at).text("[")
		assignment().text("] = " + syntax.Quote(name) + ";")
	default:
		p.textAt("if (typeof (", at)
		assignment().text(`) !== "string") `).variable(c.Object, at).text("[")
		property(name).text("] = " + syntax.Quote(name) + ";")
	}
}

// typeOf tells a computed member's type. tsc takes it for a number unless it is
// a constant string, which may come from another module.
func (p *planner) typeOf(id syntax.NodeID) analyze.ValueKind {
	switch n := &p.nodes[p.Tree.Unwrap(id)]; {
	case n.Kind == syntax.String || n.Kind == syntax.Template:
		return analyze.StringValue
	case n.Kind == syntax.Identifier || n.Kind == syntax.Member || n.Kind == syntax.Index || n.Kind == syntax.Binary && n.Op == syntax.OpAdd:
		return analyze.Unknown
	}
	return analyze.NumberValue
}

// onlyCalculates reports whether an enum's members do no more than arithmetic
// on literals, variables and what look like the members of other enums.
func (p *planner) onlyCalculates(enum syntax.NodeID) bool {
	for stack := []syntax.NodeID{enum}; len(stack) > 0; {
		id := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch n := &p.nodes[id]; n.Kind {
		case syntax.Enum, syntax.EnumMember, syntax.PropertyName, syntax.Number, syntax.String,
			syntax.Template, syntax.TemplateText, syntax.Paren, syntax.Cast, syntax.Binary, syntax.Unary:
			if n.Op == syntax.OpDelete {
				return false
			}
			stack = slices.AppendSeq(stack, p.Tree.Children(id))
		case syntax.Identifier:
			if p.Scopes.Symbols[p.SymbolOf(id)].Scope == scope.Outside {
				return false
			}
		case syntax.Member:
			if !p.mayBeEnum(n.A) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// mayBeEnum reports whether an object whose member is read is an import, an enum or a string.
func (p *planner) mayBeEnum(object syntax.NodeID) bool {
	for p.nodes[object].Kind == syntax.Member {
		object = p.nodes[object].A
	}
	if kind := p.nodes[object].Kind; kind != syntax.Identifier {
		return kind == syntax.String
	}
	symbol := p.SymbolOf(object)
	return p.Scopes.Symbols[symbol].Declaration == scope.Import || p.nodes[p.Facts[symbol].Node].Kind == syntax.Enum
}
