package dryrun

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// container runs an Enum or a Namespace, which makes an object or adds to one.
func (m *Machine) container(id syntax.NodeID) {
	n, c, identifier := m.at(id), m.module.ContainerOf(id), m.module.NameOf(id)
	name, target := text(m.module.Tree.StringValue(identifier)), undefined
	switch {
	case c.Owner != nil:
		target = m.get(m.activation.namespace.value(), name)
	case c.Extends:
		target = m.read(identifier)
	}
	if !c.Extends {
		target = m.newObject(builtin("Object.prototype")).value()
	}
	if c.Owner != nil {
		m.set(m.activation.namespace.value(), name, target)
	}
	if !c.Redeclares {
		m.initialize(m.module.SymbolOf(identifier), target)
	}

	o, outer := m.known(target, Write), m.activation
	m.activate(n.Span)
	m.activation.namespace = o
	m.environment.declare(c.Object, target)
	switch {
	case n.Kind == syntax.Enum:
		m.enumMembers(target, n.Enum().Members, c.Values)
		o.isOpen = true // It maps values back to names.
	case m.kind(n.Namespace().Body) == syntax.Namespace:
		m.statement(n.Namespace().Body)
	default:
		m.statements(m.at(n.Namespace().Body).Block().Statements)
	}
	m.popEnvironment()
	m.activation = outer
}

func (m *Machine) enumMembers(enum value, first syntax.NodeID, constants []eval.Value) {
	for _, member := range m.module.Tree.List(first) {
		v := constant(constants[0])
		constants = constants[1:]
		if !v.isConstant() {
			v = m.expression(member.EnumMember().Value)
			m.coerce(v)
		}
		m.set(enum, text(m.module.Tree.StringValue(member.EnumMember().Key)), v)
	}
}

// exportFromNamespace makes a property of a function or a class that a namespace exports.
func (m *Machine) exportFromNamespace(declaration syntax.NodeID) {
	if kind, name := m.kind(declaration), m.module.NameOf(declaration); m.activation != nil && (kind == syntax.FunctionDecl || kind == syntax.ClassDecl) {
		m.set(m.activation.namespace.value(), text(m.module.Tree.StringValue(name)), m.read(name))
	}
}

// asProperty reports whether an Identifier stands for a property of an enum or a namespace.
func (m *Machine) asProperty(identifier syntax.NodeID) (container, name value, isProperty bool) {
	k, isProperty := m.module.Properties[m.module.UseOf(identifier)]
	if !isProperty {
		return anything, anything, false
	}
	return m.read(identifier), text(k), true
}

// checkAssignable stops at a setter, since lowering may turn a field into an assignment.
func (m *Machine) checkAssignable(o *object, k key) {
	inherited, _, _ := m.lookup(o, k, Write)
	m.stopIf(inherited != nil && inherited.is(accessor), Write)
}

// setParameterProperties gives a new instance those of its class. Their values are
// unknown if a field has one, since tsconfig.json decides which comes first.
func (m *Machine) setParameterProperties(class *closure, r *receiver) {
	tree, index := class.module.Tree, -1
	hasFieldValues := slices.ContainsFunc(class.layout().fields, func(n *syntax.Node) bool { return n.Property().Value != syntax.None })
	for _, n := range tree.List(tree.Function(class.layout().constructor).Parameters) {
		index++
		if n.Kind != syntax.ParameterProperty {
			continue
		}
		name, v := n.ParameterProperty().Parameter, list{values: r.arguments}.at(index)
		if tree.Kind(name) == syntax.Default {
			name = tree.Assign(name).Target
			if isNullish, isKnown := v.nullish(); isNullish || !isKnown {
				v = anything
			}
		}
		o, k := m.known(r.this, Write), key(tree.StringValue(name))
		m.stopIf(!m.takesFields(o), Write)
		m.checkAssignable(o, k)
		if hasFieldValues || class.module.Facts[class.module.SymbolOf(name)].Reassigned {
			v = anything
		}
		m.define(o, property{key: k, value: v})
	}
}

// jsxElement evaluates an element, which counts as a call that is marked __PURE__.
func (m *Machine) jsxElement(element *syntax.JSXElementView) value {
	if kind := m.kind(element.Tag); kind != syntax.JSXName {
		m.expression(element.Tag)
	}
	for _, n := range m.module.Tree.List(element.Attributes) {
		if n.Kind == syntax.Spread {
			m.eachEntry(m.expression(n.Unary().Operand), func(key, value) {})
		} else {
			m.jsxValue(n.JSXAttribute().Value)
		}
	}
	for child := range m.module.Tree.List(element.Children) {
		m.jsxValue(child)
	}
	return m.skip()
}

func (m *Machine) jsxValue(id syntax.NodeID) {
	switch n := m.at(id); n.Kind {
	case syntax.JSXContainer:
		m.list(n.JSXContainer().Value)
	case syntax.JSXElement:
		m.expression(id)
	}
}
