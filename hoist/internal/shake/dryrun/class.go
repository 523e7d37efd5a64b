package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// class defines a class.
func (m *Machine) class(id syntax.NodeID) value {
	n := m.module.Tree.Class(id)
	m.stopIf(n.Op == syntax.Decorated, Call)
	m.pushEnvironment()
	constructor := m.newFunction(id)
	prototype := m.newObject(builtin("Object.prototype"))
	if n.Heritage != syntax.None {
		m.inherit(constructor, prototype, m.expression(n.Heritage))
	}
	constructor.addFunctionProperties(prototype, readOnly)

	m.deferMethods(constructor, constructor, syntax.Static)
	m.deferMethods(constructor, prototype, 0)
	var statics []staticMember
	if !m.module.HasPlainMembers(id) {
		statics = m.evaluateKeys(constructor, prototype)
	}
	if n.Name != syntax.None {
		m.environment.declare(m.module.OwnName(id), constructor.value())
	}
	for _, member := range statics {
		m.initializeMember(constructor, constructor.value(), member.node, member.key)
	}
	m.popEnvironment()
	return constructor.value()
}

// inherit applies an "extends" clause. An unknown value is taken for a constructor.
func (m *Machine) inherit(constructor, prototype *object, parent value) {
	switch o := parent.object; {
	case parent.Kind == eval.Null:
		prototype.prototype = nil
	case parent.kind == anyKind || o == opaque:
		constructor.prototype, prototype.prototype = opaque, opaque
	case o != nil && o.isConstructor():
		dependsOnOrder := m.DependsOnOrder
		constructor.prototype, prototype.prototype = o, m.prototypeFor(o)
		if o.closure == nil || isClass(o.closure.at()) {
			m.DependsOnOrder = dependsOnOrder // Its "prototype" never changes.
		}
	default:
		m.stop(Throw)
	}
}

// A staticMember is a static Field or a StaticBlock.
type staticMember struct {
	node *syntax.Node
	key  key
}

// deferMethods lets a class or its prototype define the methods with plain keys when one is first needed.
func (m *Machine) deferMethods(class, home *object, static syntax.Flags) {
	c := class.closure
	tree := c.module.Tree
	methods := func(yield func(*syntax.Node) bool) {
		for _, n := range c.members() {
			isPlain := n.Kind == syntax.Property && n.Flags&(syntax.Static|syntax.Computed) == static && tree.Kind(n.Property().Key) != syntax.PrivateName
			if isPlain && !tree.IsConstructor(n) && !yield(n) {
				return
			}
		}
	}
	looks := 0
	home.lacks = func(k key) bool {
		if !k.isString() {
			return false
		}
		// A few searches are cheaper than defining the methods, but many are not.
		looks++
		for n := range methods {
			if looks > maxLooks || tree.Kind(n.Property().Key) != syntax.PropertyName || tree.StringValue(n.Property().Key) == string(k) {
				return true
			}
		}
		return looks > maxLooks
	}
	home.fill = func() {
		m.backdated(class.origin, c, func() {
			for n := range methods {
				m.defineMethod(home, n, m.key(n))
			}
		})
	}
}

const maxLooks = 16

func (m *Machine) defineMethod(home *object, n *syntax.Node, k key) {
	method := member(n, k, m.function(n.Property().Value).value())
	method.attributes |= hidden
	m.define(home, method)
}

// evaluateKeys evaluates the computed keys, and defines their methods. It returns the members that run next.
func (m *Machine) evaluateKeys(constructor, prototype *object) (statics []staticMember) {
	c := constructor.closure
	for _, n := range c.members() {
		switch {
		case n.Kind == syntax.StaticBlock:
			statics = append(statics, staticMember{node: n})
		case n.Kind == syntax.Field && n.Is(syntax.Static):
			statics = append(statics, staticMember{n, m.key(n)})
		case !n.Is(syntax.Computed):
		case n.Kind == syntax.Field:
			c.computedFields = append(c.computedFields, m.key(n))
		default:
			k, home := m.key(n), prototype
			if n.Is(syntax.Static) {
				home = constructor
			}
			if k.isString() && home.own(k) != nil {
				home.class = opaqueClass // Which of the two comes last is not known here.
			}
			m.defineMethod(home, n, k)
		}
	}
	return statics
}

// initializeMember runs a Field or a StaticBlock of a class.
func (m *Machine) initializeMember(class *object, this value, n *syntax.Node, k key) {
	m.inside(class.closure, &receiver{this: this}, func() {
		if n.Kind == syntax.StaticBlock {
			m.activate(n.Span)
			m.body(n.StaticBlock().Body)
			return
		}
		field := property{key: k, value: m.expression(n.Property().Value)}
		if m.kind(n.Property().Key) == syntax.PrivateName {
			field.attributes = hidden
		}
		o := m.known(this, Write)
		m.stopIf(!m.takesFields(o), Write)
		if m.module.IsTypeScript && !field.is(hidden) {
			if n.Property().Value == syntax.None && !m.module.DefinesFields {
				return
			}
			m.checkAssignable(o, k)
		}
		m.define(o, field)
	})
}

func (m *Machine) takesFields(o *object) bool {
	return !o.isSealed && o.class != arrayClass && o.owner == m.part && m.isSure(o.origin)
}

// checkPrivate stops unless an object has a private field. Its value is not tracked.
func (m *Machine) checkPrivate(target value, name syntax.NodeID) {
	m.stopIf(m.known(target, Read).own(key(privatePrefix+m.module.Tree.StringValue(name))) == nil, Read)
}

// A layout is what "new" needs of a class's members. Finding it once spares each call the methods.
type layout struct {
	constructor        syntax.NodeID
	fields             []*syntax.Node
	hasPrivateAccessor bool
}

func (c *closure) layout() *layout {
	if c.knownLayout == nil {
		c.knownLayout = new(layout)
		for _, n := range c.members() {
			if n.Kind == syntax.Field && !n.Is(syntax.Static) {
				c.knownLayout.fields = append(c.knownLayout.fields, n)
			} else if c.module.Tree.IsConstructor(n) {
				c.knownLayout.constructor = n.Property().Value
			} else if n.Is(syntax.Getter|syntax.Setter) && c.module.Tree.Kind(n.Property().Key) == syntax.PrivateName {
				c.knownLayout.hasPrivateAccessor = true
			}
		}
	}
	return c.knownLayout
}

func (m *Machine) constructClass(class, target *object, arguments []value) value {
	c := class.closure
	r := &receiver{class: class, target: target, arguments: arguments}
	m.calls++
	outer := m.enter(m.node)
	if c.at().Class().Heritage == syntax.None {
		m.adopt(r, m.newObject(m.prototypeFor(target)).value())
	}
	result := undefined
	if constructor := c.layout().constructor; constructor != syntax.None {
		result = m.invoke(c, constructor, r, arguments)
	} else if r.class != nil {
		m.constructParent(r, arguments)
	}
	m.stopIf(r.class != nil, Throw)
	m.leave(outer)
	m.calls--
	return m.constructed(result, r.this)
}

func (m *Machine) superCall(n *syntax.CallView) value {
	arguments := m.list(n.Arguments)
	// If the call may not run, "this" might stay unset.
	m.stopIf(arguments.isOpen || m.receiver.class == nil || m.activation == nil || !m.isSure(m.activation.environment.origin), Call)
	m.constructParent(m.receiver, arguments.values)
	return m.receiver.this
}

func (m *Machine) constructParent(r *receiver, arguments []value) {
	parent := m.known(r.class.value(), Call).prototype
	m.stopIf(parent == nil, Throw)
	m.adopt(r, m.construct(parent, r.target, arguments))
}

// adopt makes a value the "this" of a constructor, and gives it the class's fields.
func (m *Machine) adopt(r *receiver, this value) {
	class := r.class
	m.stopIf(class == nil, Throw)
	r.this, r.class = this, nil
	c := class.closure
	if c.module.IsTypeScript {
		m.setParameterProperties(c, r)
	}
	// Private names go by their text here, so an accessor could pass for a parent's field.
	m.stopIf(c.layout().hasPrivateAccessor, Call)
	computed := c.computedFields
	for _, n := range c.layout().fields {
		m.spend(1)
		var k key
		if n.Is(syntax.Computed) {
			m.stopIf(len(computed) == 0, DeadZone)
			k, computed = computed[0], computed[1:]
		} else {
			m.inside(c, nil, func() { k = m.key(n) })
		}
		m.initializeMember(class, this, n, k)
	}
}
