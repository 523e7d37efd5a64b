package typescript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A class is one whose constructor may have properties to set, or that has decorators.
type class struct {
	*syntax.ClassView
	decoration
	constructor *syntax.FunctionView // or nil
	// parameters holds the Identifier of each parameter property.
	parameters []syntax.NodeID
	// fields holds those whose value moves to the constructor.
	fields     []*syntax.PropertyView
	superCalls []syntax.NodeID
	// gap comes before a member, and innerGap before a statement in one.
	gap, innerGap string
}

func (p *planner) class(id syntax.NodeID) {
	c := &class{ClassView: p.Tree.Class(id)}
	body := p.Tree.ClassBody(c.Body)
	first := len(p.superCalls)
	for first > 0 && p.nodes[p.superCalls[first-1]].Start > body.Start {
		first--
	}
	c.superCalls, p.superCalls = p.superCalls[first:], p.superCalls[:first]

	p.findConstructor(c)
	hasProperties := body.Members != syntax.None && (!p.settings.UseDefineForClassFields || c.parameters != nil)
	if !hasProperties && c.Op != syntax.Decorated {
		return
	}
	c.gap = p.gapBefore(p.nodes[cmp.Or(body.Members, c.Body)].Start)
	c.innerGap = deeper(c.gap, p.gapBefore(body.End-1))
	if c.Op == syntax.Decorated {
		c.decoration = decoration{DecoratedClass: p.Decorated[id], id: id, decorators: body.Decorators}
		p.findRewrittenMembers(c)
	}
	if hasProperties {
		p.setProperties(c)
	}
	if c.Op == syntax.Decorated {
		p.decorate(c)
	}
}

// setProperties has the constructor set parameter properties and, where tsc would assign them, fields.
func (p *planner) setProperties(c *class) {
	defines := p.settings.UseDefineForClassFields
	if defines {
		p.declareParameters(c)
	}
	if !defines || p.settings.ParametersFirst {
		p.lowerFields(c)
	}
	if c.constructor != nil && len(c.parameters)+len(c.fields) > 0 {
		p.extendConstructor(c)
	}
}

func (p *planner) findConstructor(c *class) {
	for _, member := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		if !p.Tree.IsConstructor(member) {
			continue
		}
		c.constructor = p.Tree.Function(member.Property().Value)
		for _, parameter := range p.Tree.List(c.constructor.Parameters) {
			if parameter.Kind == syntax.ParameterProperty {
				p.EachBoundName(parameter.ParameterProperty().Parameter, func(name syntax.NodeID) { c.parameters = append(c.parameters, name) })
			}
		}
	}
}

// declareParameters makes parameter properties the first fields.
func (p *planner) declareParameters(c *class) {
	brace := p.nodes[c.Body].Start
	p.between(brace, brace+1)
	for _, name := range c.parameters {
		p.text(c.gap).textAt(p.Tree.StringValue(name), p.nodes[name].Start).text(";")
	}
	p.replace(edit.Expression, span(brace, brace+1))
}

// lowerFields makes assignments of fields. A private or a defined one stays
// declared, and only its value moves.
func (p *planner) lowerFields(c *class) {
	defines := p.settings.UseDefineForClassFields
	var removed []*syntax.PropertyView
	for id := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		field := p.Tree.Property(id)
		if m := c.rewritten[field]; m != nil && m.Kind == syntax.Field && !m.Is(syntax.Static) && (m.Value != syntax.None || m.index != "") {
			c.fields = append(c.fields, field)
		}
		if field.Kind != syntax.Field || c.rewritten[field] != nil || field.Op == syntax.TypeOnly || field.Is(syntax.Computed) && !p.isConstantKey(field.Key) {
			continue
		}
		stays := defines || p.Tree.Kind(field.Key) == syntax.PrivateName
		switch {
		case field.Value == syntax.None:
			if !stays {
				p.Edits.Remove(p.withOwnComments(field.Span))
			}
		case field.Is(syntax.Static):
			// Only an inherited setter can tell an assignment from a definition.
			if !stays && c.Heritage != syntax.None {
				p.textAt("static { ", field.Start).assignField(c, field).text("; }").replace(edit.Statement, field.Span)
			}
		default:
			c.fields = append(c.fields, field)
			if !stays {
				removed = append(removed, field)
			}
		}
	}
	if len(removed) == 0 && c.parameters == nil {
		c.fields = nil // Private fields alone are as good where they are.
	}

	for _, field := range c.fields {
		p.moveUses(field, c)
		switch isRemoved := len(removed) > 0 && removed[0] == field; {
		case c.rewritten[field] != nil: // It gets its site with its decorators.
		case isRemoved && c.constructor == nil && len(removed) == 1:
			p.addConstructor(c, field)
			removed = nil
		case isRemoved:
			p.Edits.Replace(edit.Moved, p.withOwnComments(field.Span))
			removed = removed[1:]
		default:
			keyEnd := p.nodes[field.Key].End
			if field.Is(syntax.Computed) {
				keyEnd = p.tokenAfter(keyEnd) + 1
			}
			p.between(field.Start, keyEnd).text(";").replace(edit.Statement, field.Span)
		}
	}
}

// moveUses keeps the constructor's variables from capturing the names in a field that moves there:
//
//	class A { size = limit; constructor(limit) {} } // the parameter needs another name
func (p *planner) moveUses(field *syntax.PropertyView, c *class) {
	if c.constructor == nil {
		return
	}
	inside := p.scopeOf(c.constructor)
	for use, end := p.UsesIn(field.Span); use < end; use++ {
		symbol := p.Symbol(use)
		home := p.Scopes.Symbols[symbol].Scope
		if !p.Scopes.Encloses(home, inside) {
			continue
		}
		if p.MovedUses == nil {
			p.MovedUses = map[analyze.UseID][]scope.ID{}
		}
		p.MovedUses[use] = append(p.MovedUses[use], inside)
		if other := p.Lookup(p.Name(symbol), inside); other != symbol {
			p.Rename(other)
		}
	}
}

// scopeOf returns the scope of the statements of a function.
func (p *planner) scopeOf(function *syntax.FunctionView) scope.ID {
	byStart := func(node syntax.NodeID, start syntax.Pos) int { return int(p.nodes[node].Start - start) }
	i, hasOwnScope := slices.BinarySearchFunc(p.ScopeNodes, p.nodes[function.Body].Start, byStart)
	if !hasOwnScope {
		i, _ = slices.BinarySearchFunc(p.ScopeNodes, function.Start, byStart)
	}
	return scope.ID(i)
}

// isConstantKey reports whether a computed key can be read again by each constructor call. tsc allows no others.
func (p *planner) isConstantKey(key syntax.NodeID) bool {
	for key = p.Tree.Unwrap(key); p.Tree.Kind(key) == syntax.Member; {
		key = p.Tree.Member(key).Object
	}
	switch p.Tree.Kind(key) {
	case syntax.String, syntax.Number:
		return true
	case syntax.Identifier:
		return !p.Facts[p.SymbolOf(key)].Reassigned
	}
	return false
}

func (p *planner) assignField(c *class, field *syntax.PropertyView) *planner {
	if m := c.rewritten[field]; m != nil {
		return p.assignRewritten(c, m)
	}
	p.textAt("this", field.Start)
	if kind := p.Tree.Kind(field.Key); kind == syntax.PropertyName || kind == syntax.PrivateName {
		p.text(".").node(field.Key)
	} else {
		p.text("[").node(field.Key).text("]")
	}
	return p.text(" = ").node(field.Value)
}

// assignments adds the statements that set a new object's properties, each after a gap.
func (p *planner) assignments(c *class, gap string) *planner {
	for _, name := range c.parameters {
		p.text(gap).assignParameter(name).text(";")
	}
	for _, field := range c.fields {
		p.text(gap)
		if stays := p.settings.UseDefineForClassFields || p.Tree.Kind(field.Key) == syntax.PrivateName; !stays {
			p.comments(field, c.gap, gap)
		}
		p.assignField(c, field).text(";")
	}
	return p
}

func (p *planner) assignParameter(name syntax.NodeID) *planner {
	at := p.nodes[name].Start
	return p.textAt("this", at).member(p.Tree.StringValue(name), at).text(" = ").variable(p.SymbolOf(name), at)
}

// comments adds a field's own comments, indented for their new place.
func (p *planner) comments(field *syntax.PropertyView, from, to string) {
	own := p.withOwnComments(field.Span)
	text := p.source[own.Start:field.Start]
	if from != " " && to != " " {
		text = strings.ReplaceAll(text, from, to)
	}
	p.text(text)
	// The one from the end of its line goes above too, since code may follow on the new line.
	if remark := strings.TrimSpace(p.source[field.End:own.End]); remark != "" && to != " " {
		p.text(remark + to)
	}
}

// addConstructor writes one in the place of the last field that leaves.
func (p *planner) addConstructor(c *class, field *syntax.PropertyView) {
	p.textAt("constructor() {", field.Start)
	if c.Heritage != syntax.None && p.Tree.Kind(p.Tree.Unwrap(c.Heritage)) != syntax.Null {
		p.text(c.innerGap + "super(...arguments);")
	}
	p.assignments(c, c.innerGap).text(c.gap+"}").replace(edit.Statement, p.withOwnComments(field.Span))
}

// extendConstructor sets the properties as soon as there is a "this".
func (p *planner) extendConstructor(c *class) {
	block := p.Tree.Block(c.constructor.Body)
	var anchor *syntax.Node // the statement that must come first
	awaitsSuper := len(c.superCalls) > 0
	for _, statement := range p.Tree.List(block.Statements) {
		if len(c.superCalls) == 1 && statement.Kind == syntax.Expression && p.Tree.Unwrap(statement.Expression().Value) == c.superCalls[0] {
			anchor, awaitsSuper = statement, false
		} else if statement.Is(syntax.Directive) {
			anchor = statement
		}
	}

	switch {
	case awaitsSuper:
		p.extendSuperCalls(c)
	case anchor != nil:
		p.node(anchor.Expression().Value).text(";").assignments(c, p.gapBefore(anchor.Start)).replace(edit.Statement, anchor.Span)
	case block.Statements != syntax.None:
		p.textAt("{", block.Start).assignments(c, p.gapBefore(p.nodes[block.Statements].Start))
		p.replace(edit.Expression, span(block.Start, block.Start+1))
	default:
		comments := strings.TrimRight(p.source[block.Start+1:block.End-1], " \t\n")
		p.textAt("{", block.Start).assignments(c, c.innerGap).text(comments)
		if comments == "" {
			p.text(c.gap)
		} else {
			p.text(p.gapBefore(block.End - 1))
		}
		p.textAt("}", block.End-1).replace(edit.Expression, block.Span)
	}
}

// extendSuperCalls serves a constructor whose super() is no statement of its own body:
//
//	ready ? (super(1), this.a = a, this) : …
func (p *planner) extendSuperCalls(c *class) {
	for _, call := range c.superCalls {
		p.textAt("(", p.nodes[call].Start).node(call)
		for _, name := range c.parameters {
			p.text(", ").assignParameter(name)
		}
		for _, field := range c.fields {
			p.text(", ").assignField(c, field)
		}
		p.text(", this)").replace(edit.Expression, p.nodes[call].Span)
	}
}
