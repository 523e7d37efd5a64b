package typescript

import (
	"slices"
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// experimentalDecorators applies TypeScript's own decorators after the class, in tsc's order:
// those of instance members, of static members, and of the class and its constructor's parameters.
//
//	class A { run(a) {} }    // @sealed class A { @bound run(@required a) {} }
//	__feopack_decorate__([bound, __feopack_parameter__(0, required)], A.prototype, "run");
//	A = __feopack_decorate__([sealed], A);
func (p *planner) experimentalDecorators(c *class) {
	var instance, static []*member
	constructor := &member{PropertyView: p.Tree.Property(syntax.None)}
	for id, n := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		m := &member{PropertyView: n.Property(), id: id}
		switch {
		case p.Tree.IsConstructor(n):
			constructor = m
		case m.Decorators == syntax.None:
		case m.Is(syntax.Static):
			static = append(static, m)
		default:
			instance = append(instance, m)
		}
		p.undecorate(c, m)
	}
	if c.ReadsItself {
		p.text(c.gap+"static { ").state(c, ".class = this; }").prependMembers(c)
	}
	isReplaceable := c.decorators != syntax.None || constructor.Decorators != syntax.None
	if !isReplaceable && !c.needsState && instance == nil && static == nil {
		return
	}
	p.surround(c, func() { p.text("{}") }, func(gap string) {
		for _, m := range slices.Concat(instance, static) {
			p.text(gap).decorateMember(c, m)
		}
		if isReplaceable {
			p.text(gap).decorateClass(c, constructor)
		}
	})
}

// undecorate takes a member's decorators out of the class, and keeps its key for them if that is computed.
func (p *planner) undecorate(c *class, m *member) {
	if m.Decorators == syntax.None {
		return
	}
	for _, decorator := range p.Tree.List(m.Decorators) {
		p.eraseDecorator(decorator)
	}
	switch {
	case m.Op == syntax.TypeOnly:
		p.Edits.Remove(p.withOwnComments(m.Span))
	case m.Op != syntax.Accessor && p.hasSavedKey(m):
		p.savedKey(c, m).text(" = ").node(m.Key).replace(edit.Statement, p.nodes[m.Key].Span)
	}
}

func (p *planner) hasSavedKey(m *member) bool {
	return m.Is(syntax.Computed) && m.Op != syntax.TypeOnly && (m.Op == syntax.Accessor || !p.isConstantKey(m.Key))
}

func (p *planner) decorateMember(c *class, m *member) {
	p.helper("decorate", m.Start).text("([").experimentalList(c, m, m.Decorators).text("], ").classVariable(c)
	if !m.Is(syntax.Static) {
		p.text(".prototype")
	}
	p.text(", ")
	if p.hasSavedKey(m) {
		p.savedKey(c, m)
	} else {
		p.keyValue(m.PropertyView)
	}
	if m.Kind == syntax.Field && m.Op != syntax.Accessor {
		p.text(", true")
	}
	p.text(");")
}

func (p *planner) decorateClass(c *class, constructor *member) {
	p.classVariable(c).text(" = ")
	if c.ReadsItself {
		p.state(c, ".class = ")
	}
	p.helper("decorate", c.Start).text("([").experimentalList(c, constructor, c.decorators, constructor.Decorators).text("], ").classVariable(c).text(");")
}

// experimentalList adds lists of decorators, and then a member's metadata.
func (p *planner) experimentalList(c *class, m *member, lists ...syntax.NodeID) *planner {
	separator := ""
	for _, first := range lists {
		for _, n := range p.Tree.List(first) {
			p.text(separator)
			if decorator := n.Decorator(); decorator.Parameter == 0 {
				p.node(decorator.Value)
			} else {
				p.helper("parameter", n.Start).text("(" + strconv.Itoa(int(decorator.Parameter)-1) + ", ").node(decorator.Value).text(")")
			}
			separator = ", "
		}
	}
	for _, metadatum := range c.Metadata[m.id] {
		p.text(separator).helper("metadata", m.Start).text(`("` + metadatum.Key + `", `).metadatum(metadatum).text(")")
	}
	return p
}

func (p *planner) metadatum(metadatum analyze.Metadatum) *planner {
	if metadatum.Key != analyze.ParameterTypes {
		return p.designType(metadatum.Types[0])
	}
	p.text("[")
	for i, names := range metadatum.Types {
		if i > 0 {
			p.text(", ")
		}
		p.designType(names)
	}
	return p.text("]")
}

// designType adds a constructor. tsc asks its checker what a name is; here the helper looks at the value.
func (p *planner) designType(names analyze.DesignType) *planner {
	switch {
	case len(names) == 0:
		return p.text("void 0")
	case slices.ContainsFunc(names, p.isOnlyAType):
		return p.text("Object")
	case len(names) == 1 && names[0].IsBuiltin:
		return p.designName(names[0])
	}
	p.helper("designType", p.Uses[names[0].Use].Start).text("([")
	for i, name := range names {
		if i > 0 {
			p.text(", ")
		}
		p.text("() => ").designName(name)
	}
	return p.text("])")
}

// isOnlyAType reports an interface or a type import, which must not be taken for a global of its name.
func (p *planner) isOnlyAType(name analyze.DesignName) bool {
	symbol := &p.Scopes.Symbols[p.Symbol(name.Use)]
	isAmbient := slices.ContainsFunc(p.Tree.Ambient, func(value syntax.Ambient) bool { return value.Name == syntax.Name(symbol.Name) })
	return !name.IsBuiltin && symbol.Scope == scope.Outside && slices.Contains(p.Tree.TypeNames, syntax.Name(symbol.Name)) && !isAmbient
}

func (p *planner) designName(name analyze.DesignName) *planner {
	at := p.Uses[name.Use].Start
	if key, isProperty := p.Properties[name.Use]; isProperty {
		p.property(name.Use, key)
	} else {
		p.variable(p.Symbol(name.Use), at)
	}
	for _, member := range name.Members {
		p.member(member, edit.Nowhere)
	}
	return p
}
