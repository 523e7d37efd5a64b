package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// container runs an Enum or a Namespace, which makes an object or adds to one.
func (m *Machine) container(id syntax.NodeID) {
	n, c := m.at(id), m.module.ContainerOf(id)
	name, target := text(m.module.Tree.StringValue(n.A)), undefined
	switch {
	case c.Owner != nil:
		target = m.get(m.activation.namespace.value(), name)
	case c.Extends:
		target = m.read(n.A)
	}
	if !c.Extends {
		target = m.newObject(builtin("Object.prototype")).value()
	}
	if c.Owner != nil {
		m.set(m.activation.namespace.value(), name, target)
	}
	if !c.Redeclares {
		m.initialize(m.module.SymbolOf(n.A), target)
	}

	o, outer := m.known(target, Write), m.activation
	m.activate(n)
	m.activation.namespace = o
	m.environment.declare(c.Object, target)
	switch body := m.at(n.B); {
	case n.Kind == syntax.Enum:
		m.enumMembers(target, n.B, c.Values)
		o.isOpen = true // It maps values back to names.
	case body.Kind == syntax.Namespace:
		m.statement(n.B)
	default:
		m.statements(body.A)
	}
	m.popEnvironment()
	m.activation = outer
}

func (m *Machine) enumMembers(enum value, first syntax.NodeID, constants []analyze.Value) {
	for _, member := range m.module.Tree.List(first) {
		v := constant(constants[0])
		if constants = constants[1:]; !v.isConstant() {
			v = m.expression(member.B)
			m.coerce(v)
		}
		m.set(enum, text(m.module.Tree.StringValue(member.A)), v)
	}
}

// exportFromNamespace makes a property of a function or a class that a namespace exports.
func (m *Machine) exportFromNamespace(declaration *syntax.Node) {
	if m.activation != nil && (declaration.Kind == syntax.FunctionDecl || declaration.Kind == syntax.ClassDecl) {
		m.set(m.activation.namespace.value(), text(m.module.Tree.StringValue(declaration.A)), m.read(declaration.A))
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
	tree, parameters, hasFieldValues := class.module.Tree, syntax.None, false
	for _, n := range tree.List(tree.At(class.at().C).A) {
		if isConstructorMethod(tree, n) {
			parameters = tree.At(n.B).B
		}
		hasFieldValues = hasFieldValues || n.Kind == syntax.Field && !n.Is(syntax.Static) && n.B != syntax.None
	}
	index := -1
	for _, n := range tree.List(parameters) {
		if index++; n.Kind != syntax.ParameterProperty {
			continue
		}
		name, v := n.A, list{values: r.arguments}.at(index)
		if tree.At(name).Kind == syntax.Default {
			name = tree.At(name).A
			if isNullish, isKnown := v.nullish(); isNullish || !isKnown {
				v = anything
			}
		}
		o, k := m.known(r.this, Write), key(tree.StringValue(name))
		m.stopIf(o.isSealed || o.class == arrayClass || o.owner != m.part || !m.isSure(o.origin), Write)
		m.checkAssignable(o, k)
		if hasFieldValues || class.module.Facts[class.module.SymbolOf(name)].Reassigned {
			v = anything
		}
		m.define(o, property{key: k, value: v})
	}
}

// jsxElement evaluates an element, which counts as a call that is marked __PURE__.
func (m *Machine) jsxElement(element *syntax.Node) value {
	if kind := m.at(element.A).Kind; kind != syntax.JSXName {
		m.expression(element.A)
	}
	for _, n := range m.module.Tree.List(element.B) {
		if n.Kind == syntax.Spread {
			m.eachEntry(m.expression(n.A), func(key, value) {})
		} else {
			m.jsxValue(n.B)
		}
	}
	for child := range m.module.Tree.List(element.C) {
		m.jsxValue(child)
	}
	return m.skip()
}

func (m *Machine) jsxValue(id syntax.NodeID) {
	switch n := m.at(id); n.Kind {
	case syntax.JSXContainer:
		m.list(n.A)
	case syntax.JSXElement:
		m.expression(id)
	}
}
