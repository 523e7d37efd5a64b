package dryrun

import "slices"

// A list is the elements of an array, or the arguments of a call.
type list struct {
	values []value
	// isOpen reports that nothing is known of their number or their values.
	isOpen bool
}

func (m *Machine) newArray(elements list) value {
	o := m.newObject(builtin("Array.prototype"))
	o.class, o.elements, o.isOpen = arrayClass, elements.values, elements.isOpen
	return o.value()
}

// element reads the length of an array, or the element that a number stands for.
func (m *Machine) element(o *object, name value) value {
	i, isIndex := name.index()
	switch {
	case name.kind != numberKind && m.isOpen(o):
		return anyNumber
	case name.kind != numberKind:
		return number(len(o.elements))
	case !isIndex || m.isOpen(o):
		return anything
	case i < len(o.elements):
		return o.elements[i]
	}
	return undefined
}

func (m *Machine) setElement(o *object, name, v value) {
	m.stopIf(o.isSealed, Throw)
	m.change(o.origin)
	switch i, isIndex := name.index(); {
	case isIndex && i < len(o.elements):
		m.overwrite(o.origin, &o.elements[i], v)
	case isIndex && i == len(o.elements) && m.isSure(o.origin):
		o.elements = append(o.elements, v)
	default:
		o.isOpen = true
	}
}

// array returns the known array that a value is.
func (m *Machine) array(v value, effect Effect) *object {
	o := m.known(v, effect)
	m.stopIf(o.class != arrayClass || o.prototype != builtin("Array.prototype") || len(o.properties) > 0, effect)
	return o
}

// iterate returns what a value's iterator yields, and stops unless that is a built-in one.
func (m *Machine) iterate(v value) list {
	if v.kind == stringKind {
		m.lookup(builtin("String.prototype"), iteratorKey, Iteration)
		return list{isOpen: true}
	}
	o := m.array(v, Iteration)
	m.lookup(o, iteratorKey, Iteration)
	m.spend(len(o.elements))
	return list{slices.Clone(o.elements), m.isOpen(o)}
}

// eachElement visits the elements of an array as a loop does, which sees what its body changes.
func (m *Machine) eachElement(v value, visit func(i int, element value) (goesOn bool)) {
	for i := 0; ; i++ {
		o := m.array(v, Iteration)
		m.stopIf(m.isOpen(o), Iteration)
		if i >= len(o.elements) || !visit(i, o.elements[i]) {
			return
		}
	}
}

func (l list) at(i int) value {
	switch {
	case l.isOpen:
		return anything
	case i < len(l.values):
		return l.values[i]
	}
	return undefined
}

func (l list) from(i int) list { return list{slices.Clone(l.values[min(i, len(l.values)):]), l.isOpen} }
