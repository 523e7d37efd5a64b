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
	if o := v.object; o != nil && (o.brand == builtin("Set.prototype") || o.brand == builtin("Map.prototype")) {
		custom, _, _ := m.lookup(o, iteratorKey, Iteration)
		m.stopIf(custom != nil || o.isOpen || o.prototype != o.brand, Iteration)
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

func newSizedArray(m *Machine, _ value, arguments list) value {
	if len(arguments.values) != 1 {
		return m.newArray(arguments)
	}
	m.stopIf(!isLength(arguments.at(0)), Call)
	return m.newArray(list{isOpen: true})
}

func arrayFrom(m *Machine, this value, arguments list) value {
	m.stopIf(this.object != builtin("Array") || len(arguments.values) > 2, Call)
	source, callback := arguments.at(0), arguments.at(1)
	if o := source.object; o != nil && o.class == ordinaryClass && o.brand == nil {
		// Array.from({ length: 3 }, …)
		length := m.get(source, text("length"))
		m.stopIf(!isLength(length) || len(o.properties) != 1 || o.properties[0].is(accessor) || o.prototype != builtin("Object.prototype"), Call)
		m.spend(int(length.Number))
		source = m.newArray(list{values: slices.Repeat([]value{undefined}, int(length.Number))})
	}
	elements := m.iterate(source)
	if callback != undefined {
		m.stopIf(!callback.isPresent(), Call)
		elements.values = nil
		m.eachElement(source, func(i int, element value) bool {
			elements.values = append(elements.values, m.call(callback, undefined, []value{element, number(i)}))
			return true
		})
	}
	return m.newArray(elements)
}

func arraySort(m *Machine, this value, arguments list) value {
	m.stopIf(len(arguments.values) > 0, Call)
	arrayJoin(m, this, arguments) // Both convert each element.
	return arrayRearrange(m, this, arguments)
}

func arrayReduce(m *Machine, this value, arguments list) value {
	m.stopIf(len(arguments.values) != 2 || !arguments.at(0).isPresent() || arguments.at(0).object.closure == nil, Call)
	result, count := arguments.at(1), len(m.array(this, Call).elements)
	m.eachElement(this, func(i int, element value) bool {
		if i < count {
			result = m.call(arguments.at(0), undefined, []value{result, element, number(i), this})
		}
		return i < count
	})
	return result
}

func arrayPush(m *Machine, this value, arguments list) value {
	o := m.array(this, Call)
	m.stopIf(o.isSealed, Throw)
	for _, v := range arguments.values {
		m.setElement(o, number(len(o.elements)), v)
	}
	return anyNumber
}

func arrayRearrange(m *Machine, this value, arguments list) value {
	m.coerce(arguments.from(1).values...)
	m.setElement(m.array(this, Call), anyNumber, anything)
	return this
}

func arrayConcat(m *Machine, this value, arguments list) value {
	result := m.iterate(m.array(this, Call).value())
	for _, v := range arguments.values {
		more := list{values: []value{v}}
		if !v.isSimple() {
			more = m.iterate(v)
		}
		result = list{append(result.values, more.values...), result.isOpen || more.isOpen}
	}
	return m.newArray(result)
}

func arraySlice(m *Machine, this value, arguments list) value {
	m.coerce(arguments.values...)
	elements := m.iterate(m.array(this, Call).value())
	return m.newArray(list{elements.values, elements.isOpen || len(arguments.values) > 0})
}

func arrayJoin(m *Machine, this value, arguments list) value {
	elements := m.iterate(m.array(this, Call).value())
	m.stopIf(elements.isOpen, Call)
	m.coerce(append(elements.values, arguments.values...)...)
	return anyString
}

func arraySearch(m *Machine, this value, arguments list) value {
	m.array(this, Call)
	m.coerce(arguments.from(1).values...)
	return anySimple
}

// visitsElements is the behaviour of a method that calls back for each element.
func visitsElements(finish func(m *Machine, results []value) value) behaviour {
	return func(m *Machine, this value, arguments list) value {
		var results []value
		callback, count := arguments.at(0), len(m.array(this, Call).elements)
		m.stopIf(!callback.isPresent() || callback.object.closure == nil, Call)
		m.eachElement(this, func(i int, element value) bool {
			if i < count {
				results = append(results, m.call(callback, arguments.at(1), []value{element, number(i), this}))
			}
			return i < count
		})
		return finish(m, results)
	}
}
