package dryrun

import "github.com/feopack-flat/feopack-flat/hoist/internal/eval"

func newEmptyObject(m *Machine, _ value, arguments list) value {
	if argument := arguments.at(0); argument.object != nil {
		return argument
	} else if argument.IsNullish() {
		return m.newObject(builtin("Object.prototype")).value()
	}
	return anything
}

func (m *Machine) prototypeArgument(v value) *object {
	m.stopIf(v.object == nil && v.Kind != eval.Null, Call)
	return v.object
}

func objectCreate(m *Machine, _ value, arguments list) value {
	result := m.newObject(m.prototypeArgument(arguments.at(0))).value()
	if descriptors := arguments.at(1); descriptors != undefined {
		objectDefineProperties(m, undefined, list{values: []value{result, descriptors}})
	}
	return result
}

func objectAssign(m *Machine, _ value, arguments list) value {
	target := arguments.at(0)
	for _, source := range arguments.from(1).values {
		isOpen := m.eachEntry(source, func(k key, v value) { m.set(target, text(string(k)), v) })
		m.stopIf(isOpen, Call)
	}
	m.known(target, Call)
	return target
}

// reshape returns the object whose shape is about to change. The change must be sure to happen.
func (m *Machine) reshape(target value, k key) *object {
	o := m.changeable(target, k)
	m.stopIf(!m.isSure(o.origin), Call)
	m.change(o.origin)
	return o
}

// restricts is the behaviour of a function that seals an object, and adds attributes to its properties.
func restricts(added attributes) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		if target := arguments.at(0); !target.isSimple() {
			o := m.reshape(target, unknownKey)
			o.ensureFilled()
			m.spend(len(o.properties))
			o.isSealed = true
			for i := range o.properties {
				o.properties[i].attributes |= added
			}
		}
		return arguments.at(0)
	}
}

func objectDefineProperty(m *Machine, _ value, arguments list) value {
	m.defineProperty(arguments.at(0), m.toKey(arguments.at(1)), arguments.at(2))
	return arguments.at(0)
}

func objectDefineProperties(m *Machine, _ value, arguments list) value {
	target, descriptors := arguments.at(0), m.known(arguments.at(1), Call)
	isOpen := m.eachEntry(descriptors.value(), func(k key, descriptor value) { m.defineProperty(target, k, descriptor) })
	m.stopIf(isOpen, Call)
	m.known(target, Call)
	return target
}

// defineProperty applies a descriptor that is plain data.
func (m *Machine) defineProperty(target value, k key, descriptor value) {
	o, fields := m.reshape(target, k), m.known(descriptor, Call)
	m.stopIf(k == unknownKey || o.class == arrayClass || o.isSealed || fields.prototype != builtin("Object.prototype"), Call)

	p := property{key: k, value: undefined, setter: undefined, attributes: readOnly | hidden | locked}
	if old := o.own(k); old != nil {
		m.stopIf(old.is(locked|accessor), Call)
		p.attributes = old.attributes
	}
	var hasValue, hasData bool
	isOpen := m.eachEntry(descriptor, func(field key, v value) {
		switch field {
		case "value":
			p.value, hasValue, hasData = v, true, true
		case "writable":
			p.attributes, hasData = m.unless(v, readOnly, p.attributes), true
		case "enumerable":
			p.attributes = m.unless(v, hidden, p.attributes)
		case "configurable":
			p.attributes = m.unless(v, locked, p.attributes)
		case "get", "set":
			m.stopIf(!v.isPresent() || v.object.closure == nil, Call)
			p.attributes |= accessor
			if field == "get" {
				p.value = v
			} else {
				p.setter = v
			}
		}
	})
	m.stopIf(isOpen || p.is(accessor) && hasData || !p.is(accessor) && !hasValue, Call)
	o.put(p)
}

// unless sets an attribute if a flag is false, and else clears it.
func (m *Machine) unless(flag value, attribute, all attributes) attributes {
	isSet, isKnown := flag.truth()
	m.stopIf(!isKnown, Call)
	if isSet {
		return all &^ attribute
	}
	return all | attribute
}

func objectGetPrototypeOf(m *Machine, _ value, arguments list) value {
	inspects(m, undefined, arguments)
	if prototype := arguments.at(0).object.prototype; prototype != nil && prototype != opaque && arguments.at(0).object.class == ordinaryClass {
		return prototype.value()
	}
	return anything
}

func objectSetPrototypeOf(m *Machine, _ value, arguments list) value {
	prototype := m.prototypeArgument(arguments.at(1))
	o := m.reshape(arguments.at(0), unknownKey)
	m.stopIf(o.isSealed, Throw)
	for ancestor := prototype; ancestor != nil; ancestor = ancestor.prototype {
		m.spend(1)
		m.stopIf(ancestor == o, Throw)
	}
	o.prototype = prototype
	return arguments.at(0)
}

func objectKeys(m *Machine, _ value, arguments list) value {
	keys, isKnown := m.keys(m.known(arguments.at(0), Call))
	return m.newArray(list{keys, !isKnown})
}

// listsEntries is the behaviour of a function that makes an element of each string key and its value.
func listsEntries(element func(m *Machine, name, v value) value) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		_, isKnown := m.keys(m.known(arguments.at(0), Call))
		elements := list{isOpen: !isKnown}
		m.eachEntry(arguments.at(0), func(k key, v value) {
			if k.isString() {
				elements.values = append(elements.values, element(m, text(string(k)), v))
			}
		})
		return m.newArray(elements)
	}
}

func objectFromEntries(m *Machine, _ value, arguments list) value {
	o, entries := m.newObject(builtin("Object.prototype")), m.iterate(arguments.at(0))
	m.stopIf(entries.isOpen, Call)
	for _, entry := range entries.values {
		pair := m.iterate(m.array(entry, Call).value())
		m.define(o, property{key: m.toKey(pair.at(0)), value: pair.at(1)})
	}
	return o.value()
}

// inspects is the behaviour of a function that asks about an object, and perhaps a key, but reads no property.
func inspects(m *Machine, _ value, arguments list) value {
	if target := arguments.at(0); target.object == nil || target.object.class != builtinClass {
		m.known(target, Call)
	}
	m.toKey(arguments.at(1))
	return anything
}

func (m *Machine) hasOwn(target, name value) value {
	o, k := m.known(target, Call), m.toKey(name)
	if o.own(k) != nil {
		return constant(eval.OfBoolean(true))
	}
	return anySimple
}
