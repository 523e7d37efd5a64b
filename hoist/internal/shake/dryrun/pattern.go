package dryrun

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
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
		p.object = m.expression(n.A)
		p.name = m.memberName(p.node)
	case syntax.PrivateMember:
		p.object = m.expression(n.A)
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
		m.checkPrivate(p.object, n.B)
		return anything
	}
	return m.get(p.object, p.name)
}

func (m *Machine) store(p place, v value) value {
	switch n := m.at(p.node); n.Kind {
	case syntax.Identifier:
		m.write(p.node, v)
	case syntax.PrivateMember:
		m.checkPrivate(p.object, n.B)
		m.change(p.object.object.origin)
	default:
		m.set(p.object, p.name, v)
	}
	return v
}

// assignment evaluates an Assign or an Update.
func (m *Machine) assignment(n *syntax.Node) value {
	if kind := m.at(n.A).Kind; kind == syntax.ArrayPattern || kind == syntax.ObjectPattern {
		v := m.expression(n.B)
		m.bind(n.A, v, false)
		return v
	}
	target := m.place(n.A)
	if n.Op == syntax.OpAssign {
		return m.store(target, m.expression(n.B))
	}

	old := m.load(target)
	if n.Kind == syntax.Update {
		m.stopIf(old.kind != numberKind, Coercion)
		step := number(1)
		if n.Op == syntax.OpDecrement {
			step = number(-1)
		}
		if updated := m.store(target, m.binary(syntax.OpAdd, old, step)); n.Is(syntax.Prefix) {
			return updated
		}
		return old
	}
	op := n.Op - syntax.OpAddAssign + syntax.OpAdd
	if analyze.IsLogical(op) {
		return m.logical(op, old, func() value { return m.store(target, m.expression(n.B)) })
	}
	return m.store(target, m.binary(op, old, m.expression(n.B)))
}

// bind gives a value to a pattern, in a declaration or an assignment.
func (m *Machine) bind(id syntax.NodeID, v value, declares bool) {
	outer := m.enter(id)
	switch n := m.at(id); {
	case n.Kind == syntax.Hole:
	case n.Kind == syntax.Default:
		m.bind(n.A, m.withDefault(v, n.B), declares)
	case n.Kind == syntax.ArrayPattern:
		elements := m.iterate(v)
		m.bindList(n.A, elements, declares)
		// A default could have changed the elements that came after it.
		m.stopIf(!elements.isOpen && (v.object.isOpen || !slices.Equal(elements.values, v.object.elements)), Iteration)
	case n.Kind == syntax.ObjectPattern:
		m.bindProperties(n.A, v, declares)
	case n.Kind == syntax.ParameterProperty:
		m.bind(n.A, v, declares)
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
		m.perhaps(func() { v = join(v, m.expression(fallback)) })
	}
	return v
}

// bindList binds the elements of an array pattern, or parameters.
func (m *Machine) bindList(first syntax.NodeID, values list, declares bool) {
	i := 0
	for id, n := range m.module.Tree.List(first) {
		if n.Kind == syntax.Rest {
			m.bind(n.A, m.newArray(values.from(i)), declares)
		} else {
			m.bind(id, values.at(i), declares)
		}
		i++
	}
}

func (m *Machine) bindProperties(first syntax.NodeID, source value, declares bool) {
	m.stopIf(source.object == nil && source.kind != stringKind, Read)
	for _, n := range m.module.Tree.List(first) {
		if n.Kind == syntax.Rest {
			m.eachEntry(source, func(key, value) {})
			rest := m.newObject(builtin("Object.prototype"))
			rest.isOpen = true
			m.bind(n.A, rest.value(), declares)
		} else if n.Is(syntax.Computed) || m.at(n.A).Kind != syntax.PropertyName {
			m.bind(n.B, m.get(source, m.expression(n.A)), declares)
		} else {
			m.bind(n.B, m.get(source, text(m.module.Tree.StringValue(n.A))), declares)
		}
	}
}
