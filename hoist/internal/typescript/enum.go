package typescript

import (
	"iter"
	"math"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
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

// members iterates over those of an enum, with their indexes in its Values.
func (p *planner) members(c *analyze.Container) iter.Seq2[int, *syntax.EnumMemberView] {
	return func(yield func(int, *syntax.EnumMemberView) bool) {
		for i, id := 0, p.Tree.Enum(c.Node).Members; id != syntax.None && yield(i, p.Tree.EnumMember(id)); i++ {
			id = p.nodes[id].Next
		}
	}
}

// repeatsKey reports two members of one name.
func (p *planner) repeatsKey(c *analyze.Container) bool {
	names := make(map[string]bool, len(c.Values))
	for _, member := range p.members(c) {
		names[p.Tree.StringValue(member.Key)] = true
	}
	for _, value := range c.Values {
		if value.Kind == eval.Number && names[value.String()] {
			return true
		}
	}
	return len(names) < len(c.Values)
}

// enumLiteral writes an enum of constants as an object, which any bundler can see through:
//
//	var Step = { Start: 0, 0: "Start", Done: "done" };
func (p *planner) enumLiteral(c *analyze.Container) {
	n := p.Tree.Enum(c.Node)
	p.declare(c)
	p.replace(edit.Expression, span(n.Start, n.Open))

	// A number maps back to the last name that has it.
	names := make(map[float64]string, len(c.Values))
	for i, member := range p.members(c) {
		if value := c.Values[i]; value.Kind == eval.Number {
			names[value.Number] = p.Tree.StringValue(member.Key)
		}
	}
	for i, member := range p.members(c) {
		value := c.Values[i]
		p.node(member.Key).text(": ").constant(member, value)
		if name, isPending := names[value.Number]; isPending && value.Kind == eval.Number {
			key := value.String()
			if value.Number < 0 || value.Number != math.Trunc(value.Number) {
				key = syntax.Quote(key)
			}
			p.text(", ").textAt(key+": "+syntax.Quote(name), member.Start)
			delete(names, value.Number)
		}
		p.replace(edit.Statement, member.Span)
	}
	p.textAt("};", n.End-1).replace(edit.Expression, span(n.End-1, n.End))
}

// constant adds a member's value: as the author wrote it, unless that names something.
func (p *planner) constant(member *syntax.EnumMemberView, value eval.Value) *planner {
	if member.Value == syntax.None {
		return p.textAt(value.Literal(), member.Start)
	}
	initializer := p.nodes[member.Value].Span
	if first, end := p.UsesIn(initializer); first == end {
		return p.node(member.Value)
	}
	member.Value = syntax.None // Later stages need not look into it.
	return p.textAt(value.Literal(), initializer.Start)
}

// enumFunction writes an enum that computes members, or adds them to an earlier one.
func (p *planner) enumFunction(c *analyze.Container) {
	n := p.Tree.Enum(c.Node)
	outer := p.gapBefore(n.End - 1)
	p.open(c, outer)
	p.replace(edit.Expression, span(n.Start, n.Open))

	previous := ""
	for i, member := range p.members(c) {
		p.enumAssignment(c, member, c.Values[i], previous)
		p.replace(edit.Statement, member.Span)
		if comma := p.tokenAfter(member.End); comma != n.End-1 {
			p.Edits.Erase(span(comma, comma+1))
		}
		previous = p.Tree.StringValue(member.Key)
	}
	p.close(c, p.gapBefore(p.nodes[n.Members].Start), outer)
	p.replace(edit.Expression, span(n.End-1, n.End))
}

// enumAssignment adds the statement that sets a member. Only a number maps back to its name.
func (p *planner) enumAssignment(c *analyze.Container, member *syntax.EnumMemberView, value eval.Value, previous string) {
	name, at := p.Tree.StringValue(member.Key), member.Start
	property := func(name string) *planner { return p.variable(c.Object, at).member(name, at) }
	assignment := func() *planner {
		property(name).text(" = ")
		switch {
		case value.IsKnown():
			return p.constant(member, value)
		case member.Value == syntax.None:
			return property(previous).text(" + 1")
		}
		return p.node(member.Value)
	}

	kind := value.Kind
	if kind == eval.Unknown {
		kind = p.typeOf(member.Value)
	}
	switch kind {
	case eval.String:
		assignment().text(";")
	case eval.Number:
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
func (p *planner) typeOf(id syntax.NodeID) eval.Kind {
	switch n := &p.nodes[p.Tree.Unwrap(id)]; {
	case n.Kind == syntax.String || n.Kind == syntax.Template:
		return eval.String
	case n.Kind == syntax.Identifier || n.Kind == syntax.Member || n.Kind == syntax.Index || n.Kind == syntax.Binary && n.Op == syntax.OpAdd:
		return eval.Unknown
	}
	return eval.Number
}

// onlyCalculates reports whether an enum's members do no more than arithmetic
// on literals, variables and what look like the members of other enums.
func (p *planner) onlyCalculates(c *analyze.Container) bool {
	judge := eval.Evaluator{Code: &p.Code, ReadsPrimitives: true, Read: func(id syntax.NodeID) eval.Effect {
		if kind := p.Tree.Kind(id); kind == syntax.Identifier && p.Scopes.Symbols[p.SymbolOf(id)].Scope != scope.Outside ||
			kind == syntax.Member && p.mayBeEnum(p.Tree.Member(id).Object) {
			return eval.ReadsVariables
		}
		return eval.HasSideEffects
	}}
	for _, member := range p.members(c) {
		if member.Value != syntax.None && judge.ConversionEffect(member.Value) == eval.HasSideEffects {
			return false
		}
	}
	return true
}

// mayBeEnum reports whether an object whose member is read is an import, an enum or a string.
func (p *planner) mayBeEnum(object syntax.NodeID) bool {
	for p.Tree.Kind(object) == syntax.Member {
		object = p.Tree.Member(object).Object
	}
	if kind := p.Tree.Kind(object); kind != syntax.Identifier {
		return kind == syntax.String
	}
	symbol := p.SymbolOf(object)
	return p.Scopes.Symbols[symbol].Declaration == scope.Import || p.nodes[p.Facts[symbol].Node].Kind == syntax.Enum
}
