package dryrun

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A place is a variable or a member that is assigned, with its object and key evaluated.
type place struct {
	node         syntax.NodeID
	object, name value
}

func (m *Machine) place(id syntax.NodeID) place {
	p := place{node: m.module.Tree.Unwrap(id)}
	m.stopIf(m.module.Defined[p.node] != nil, Write)
	switch n := m.at(p.node); n.Kind {
	case syntax.Member, syntax.Index:
		p.object = m.expression(n.Member().Object)
		p.name = m.memberName(p.node)
	case syntax.PrivateMember:
		p.object = m.expression(n.Member().Object)
	default:
		m.stopIf(n.Kind != syntax.Identifier, Throw)
	}
	return p
}

func (m *Machine) load(p place) value {
	switch n := m.at(p.node); n.Kind {
	case syntax.Identifier:
		return m.expression(p.node)
	case syntax.PrivateMember:
		m.checkPrivate(p.object, n.Member().Key)
		return anything
	}
	return m.get(p.object, p.name)
}

func (m *Machine) store(p place, v value) value {
	switch n := m.at(p.node); n.Kind {
	case syntax.Identifier:
		m.write(p.node, v)
	case syntax.PrivateMember:
		m.checkPrivate(p.object, n.Member().Key)
		m.change(p.object.object.origin)
	default:
		m.set(p.object, p.name, v)
	}
	return v
}

func (m *Machine) assignment(n *syntax.AssignView) value {
	if kind := m.kind(n.Target); kind == syntax.ArrayPattern || kind == syntax.ObjectPattern {
		v := m.expression(n.Value)
		m.bind(n.Target, v, false)
		return v
	}
	target := m.place(n.Target)
	if n.Op == syntax.OpAssign {
		return m.store(target, m.expression(n.Value))
	}
	old, op := m.load(target), n.Op-syntax.OpAddAssign+syntax.OpAdd
	if eval.IsLogical(op) {
		return m.logical(op, old, func() value { return m.store(target, m.expression(n.Value)) })
	}
	return m.store(target, m.binary(op, old, m.expression(n.Value)))
}

func (m *Machine) update(n *syntax.UnaryView) value {
	target := m.place(n.Operand)
	old, step := m.load(target), number(1)
	m.stopIf(old.kind != numberKind, Coercion)
	if n.Op == syntax.OpDecrement {
		step = number(-1)
	}
	updated := m.store(target, m.binary(syntax.OpAdd, old, step))
	if n.Is(syntax.Prefix) {
		return updated
	}
	return old
}

// bind gives a value to a pattern, in a declaration or an assignment.
func (m *Machine) bind(id syntax.NodeID, v value, declares bool) {
	outer := m.enter(id)
	switch n := m.at(id); {
	case n.Kind == syntax.Hole:
	case n.Kind == syntax.Default:
		m.bind(n.Assign().Target, m.withDefault(v, n.Assign().Value), declares)
	case n.Kind == syntax.ArrayPattern:
		elements := m.iterate(v)
		m.bindList(n.Array().Elements, elements, declares)
		// A default could have changed the elements that came after it.
		m.stopIf(!elements.isOpen && (v.object.isOpen || !slices.Equal(elements.values, v.object.elements)), Iteration)
	case n.Kind == syntax.ObjectPattern:
		m.bindProperties(n.Object().Properties, v, declares)
	case n.Kind == syntax.ParameterProperty:
		m.bind(n.ParameterProperty().Parameter, v, declares)
	case declares:
		m.declare(id, v)
	default:
		// The object of a member is evaluated before the value is read, which must not matter.
		m.stopIf(n.Kind != syntax.Identifier, Write)
		m.store(m.place(id), v)
	}
	m.leave(outer)
}

func (m *Machine) withDefault(v value, fallback syntax.NodeID) value {
	switch _, isKnown := v.nullish(); {
	case v == undefined:
		return m.expression(fallback)
	case !isKnown:
		m.maybe(func() { v = join(v, m.expression(fallback)) })
	}
	return v
}

// bindList binds the elements of an array pattern, or parameters.
func (m *Machine) bindList(first syntax.NodeID, values list, declares bool) {
	i := 0
	for id, n := range m.module.Tree.List(first) {
		if n.Kind == syntax.Rest {
			m.bind(n.Unary().Operand, m.newArray(values.from(i)), declares)
		} else {
			m.bind(id, values.at(i), declares)
		}
		i++
	}
}

func (m *Machine) bindProperties(first syntax.NodeID, source value, declares bool) {
	m.stopIf(source.object == nil && source.kind != stringKind && !m.TrustsReads, Read)
	for _, n := range m.module.Tree.List(first) {
		if n.Kind == syntax.Rest {
			m.eachEntry(source, func(key, value) {})
			rest := m.newObject(builtin("Object.prototype"))
			rest.isOpen = true
			m.bind(n.Unary().Operand, rest.value(), declares)
		} else if n.Is(syntax.Computed) || m.kind(n.Property().Key) != syntax.PropertyName {
			m.bind(n.Property().Value, m.property(source, m.expression(n.Property().Key)), declares)
		} else {
			m.bind(n.Property().Value, m.property(source, text(m.module.Tree.StringValue(n.Property().Key))), declares)
		}
	}
}
