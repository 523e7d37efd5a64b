package typescript

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// standardDecorators lowers those of the ECMAScript proposal. A member's decorators become
// part of its key, which is evaluated just when and where they would be:
//
//	const _A = __feopack_decorators__([sealed]);
//	class A {                                       // @sealed class A {
//	  static { _A.define(this, "A"); }
//	  [_A.member("method", [bound], "run")]() {}    //   @bound run() {}
//	}                                               // }
//	A = _A.finish();
func (p *planner) standardDecorators(c *class) {
	hasDecorators, hasMethodInitializers := c.decorators != syntax.None, false
	for _, m := range c.rewritten {
		hasDecorators = hasDecorators || m.index != ""
		hasMethodInitializers = hasMethodInitializers || m.Kind == syntax.Property && !m.Is(syntax.Static)
	}
	if !hasDecorators { // There are only auto-accessors.
		if c.needsState {
			p.surround(c, func() { p.text("{}") }, func(string) {})
		}
		return
	}

	p.text(c.gap+"static { ").state(c, ".define(this, "+syntax.Quote(p.classNameOf(c))+"); }")
	if hasMethodInitializers {
		p.text(c.gap+p.newPrivateName(c, "initializers")+" = ").state(c, ".initializeMethods(this);")
	}
	p.prependMembers(c)
	if c.decorators != syntax.None {
		p.redirectStatics(c)
	}
	begin := func() { p.helper("decorators", c.Start).text("(").decoratorList(c.decorators).text(")") }
	p.surround(c, begin, func(gap string) {
		if c.decorators != syntax.None {
			p.text(gap).classVariable(c).text(" = ").state(c, ".finish();")
		}
	})
}

// decoratorList adds an array of decorators. One that is a member is called on its object.
func (p *planner) decoratorList(first syntax.NodeID) *planner {
	p.text("[")
	for id, decorator := range p.Tree.List(first) {
		if id != first {
			p.text(", ")
		}
		value := decorator.Decorator().Value
		if kind := p.Tree.Kind(p.Tree.Unwrap(value)); kind == syntax.Member || kind == syntax.PrivateMember || kind == syntax.Index {
			list := "$"
			for strings.Contains(p.Tree.Text(decorator.Span), list) { // It must hide no variable.
				list += "$"
			}
			p.textAt("(..."+list+") => ", decorator.Start).node(value).text("(..." + list + ")")
		} else {
			p.node(value)
		}
	}
	return p.text("]")
}

// noteMember adds the call that hands a member's decorators to the state, and gives its key.
func (p *planner) noteMember(c *class, m *member) *planner {
	kind := "method"
	switch {
	case m.storage != "":
		kind = "accessor"
	case m.isAssigned:
		kind = "assigned field"
	case m.Kind == syntax.Field:
		kind = "field"
	case m.Is(syntax.Getter):
		kind = "getter"
	case m.Is(syntax.Setter):
		kind = "setter"
	}
	if m.Is(syntax.Static) {
		kind = "static " + kind
	}
	p.state(c, `.member("`+kind+`", `).decoratorList(m.Decorators).text(", ").keyValue(m.PropertyView)
	if p.Tree.Kind(m.Key) == syntax.PrivateName {
		p.privateAccess(c, m)
	}
	return p.text(")")
}

// privateAccess adds the functions through which a decorator reaches a private member.
func (p *planner) privateAccess(c *class, m *member) {
	name := p.Tree.StringValue(m.Key)
	object := func() *planner {
		if m.Is(syntax.Static) {
			return p.state(c, ".owner(object)")
		}
		return p.text("object")
	}
	p.text(", { has: object => " + name + " in ")
	object()
	if !m.Is(syntax.Setter) {
		p.text(", get: object => ")
		object().text("." + name)
	}
	if m.Is(syntax.Setter) || m.Kind == syntax.Field {
		p.text(", set: (object, value) => { ")
		object().text("." + name + " = value; }")
	}
	p.text(" }")
}

// rewriteMethod gives a method or an accessor the key that decorates it. A private one keeps its body
// under a public key, which the state takes away again, and its name leads to what the decorators return.
func (p *planner) rewriteMethod(c *class, m *member) {
	if p.Tree.Kind(m.Key) == syntax.PrivateName {
		switch {
		case m.Is(syntax.Setter):
			p.privateSetter(c, m)
		case m.Is(syntax.Getter):
			p.privateGetter(c, m, "get.call(this)")
		default:
			p.privateGetter(c, m, "value")
		}
		p.text(c.gap)
	}
	var decoratorsEnd syntax.Pos
	for _, decorator := range p.Tree.List(m.Decorators) {
		decoratorsEnd = decorator.End
	}
	key := p.Tree.KeySpan(m.id)
	p.between(p.afterSpace(decoratorsEnd), key.Start).memberKey(c, m).replace(edit.Expression, span(m.Start, key.End))
}

func (p *planner) privateGetter(c *class, m *member, value string) *planner {
	return p.static(m).text("get ").node(m.Key).text("() { return ").state(c, ".members["+m.index+"].descriptor."+value+"; }")
}

func (p *planner) privateSetter(c *class, m *member) *planner {
	return p.static(m).text("set ").node(m.Key).text("(value) { ").state(c, ".members["+m.index+"].descriptor.set.call(this, value); }")
}

// initialValue adds the first value of a rewritten field, as its decorators change it.
func (p *planner) initialValue(c *class, m *member) *planner {
	name := ""
	if !m.Is(syntax.Computed) {
		name = p.Tree.StringValue(m.Key)
	}
	if m.index == "" {
		return p.named(m.Value, name)
	}
	p.state(c, ".initialValue("+m.index+", ").initializerThis(c, m)
	if m.Value != syntax.None {
		p.text(", ").named(m.Value, name)
	}
	return p.text(")")
}

// fieldInitializers adds a member that runs what a field's decorators gave to addInitializer.
func (p *planner) fieldInitializers(c *class, m *member) *planner {
	if m.Is(syntax.Static) {
		return p.text("static { ").initializeField(c, m).text("; }")
	}
	return p.text(p.newPrivateName(c, p.baseName(m)+"_initializers")+" = ").initializeField(c, m).text(";")
}

func (p *planner) initializeField(c *class, m *member) *planner {
	return p.state(c, ".initializeField("+m.index+", ").initializerThis(c, m).text(")")
}

func (p *planner) initializerThis(c *class, m *member) *planner {
	if m.Is(syntax.Static) {
		return p.state(c, ".class")
	}
	return p.text("this")
}

// assignRewritten is [planner.assignField] for a rewritten field whose value moves to the constructor.
func (p *planner) assignRewritten(c *class, m *member) *planner {
	p.textAt("this", m.Start)
	switch kind := p.Tree.Kind(m.Key); {
	case m.storage != "":
		p.text("." + m.storage)
	case kind == syntax.PropertyName || kind == syntax.PrivateName:
		p.text(".").node(m.Key)
	default:
		p.text("[").state(c, ".members["+m.index+"].name]")
	}
	p.text(" = ").initialValue(c, m)
	if m.index != "" {
		p.text(", ").initializeField(c, m)
	}
	return p
}

// redirectStatics serves a class that its decorators may replace. Static initializers get the
// replacement as "this", while static private members stay with the class as it is written.
func (p *planner) redirectStatics(c *class) {
	isStatic := map[syntax.Name]bool{}
	for _, n := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		switch {
		case n.Kind == syntax.StaticBlock:
			p.redirectThis(c, n.StaticBlock().Body)
		case n.Kind == syntax.Field && n.Is(syntax.Static):
			p.redirectThis(c, n.Property().Value)
		}
		if key := p.Tree.At(n.Property().Key); n.Is(syntax.Static) && key.Kind == syntax.PrivateName {
			isStatic[key.Name()] = true
		}
	}
	isStaticName := func(id syntax.NodeID) bool {
		return p.Tree.Kind(id) == syntax.PrivateName && isStatic[p.nodes[id].Name()]
	}
	toOwner := func(object syntax.NodeID) {
		p.textAt("(", p.nodes[object].Start).state(c, ".owner(").node(object).text("))").replace(edit.Statement, p.nodes[object].Span)
	}
	p.Tree.Walk(c.Body, func(id syntax.NodeID) bool {
		switch n := &p.nodes[id]; {
		case n.Kind == syntax.PrivateMember && isStaticName(n.Member().Key) && !p.nodes[n.Member().Object].Is(syntax.InChain):
			toOwner(n.Member().Object)
		case n.Kind == syntax.Binary && isStaticName(n.Binary().Left):
			toOwner(n.Binary().Right)
		}
		return len(isStatic) > 0
	})
}

func (p *planner) redirectThis(c *class, initializer syntax.NodeID) {
	p.Tree.Walk(initializer, func(id syntax.NodeID) bool {
		n := &p.nodes[id]
		if n.Kind == syntax.This {
			p.variable(c.State, n.Start).text(".class").replace(edit.Expression, n.Span)
		}
		return n.Kind != syntax.FunctionExpr && n.Kind != syntax.FunctionDecl && n.Kind != syntax.ClassBody
	})
}
