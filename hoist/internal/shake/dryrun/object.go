package dryrun

import "slices"

// A class is a sort of object.
type class uint8

const (
	ordinaryClass class = iota
	arrayClass
	functionClass
	// A builtinClass object is shared by all machines, and never changes.
	builtinClass
	// A namespaceClass object is the namespace of a module that has run.
	namespaceClass
	// An opaqueClass object is one of which nothing more is known.
	opaqueClass
)

// An object is what is known of a JavaScript object, until it escapes.
type object struct {
	origin
	class class
	// isOpen reports that it may have data properties or elements that are not listed.
	isOpen bool
	// isSealed reports that it takes no new properties.
	isSealed bool

	prototype  *object
	properties []property // in the order of their making
	index      map[key]int
	elements   []value

	closure *closure
	native  *native
	// brand is the prototype of the built-in constructor that made it.
	brand *object
	// fill adds the properties that are not enumerable, or with lacks, a class's
	// methods. Most functions and classes never need theirs.
	fill func()
	// lacks reports whether fill would add a key. If it is nil, any key may be added.
	lacks func(key) bool
}

type property struct {
	key key
	// value is the getter, for an accessor.
	value, setter value
	attributes
}

type attributes uint8

const (
	accessor attributes = 1 << iota
	readOnly
	hidden // not enumerable
	locked // not configurable
)

func (p *property) is(a attributes) bool { return p.attributes&a != 0 }

// opaque stands for any object of which nothing is known.
var opaque = &object{class: opaqueClass}

// A patch is a property of a built-in that the program is seen to change. With [unknownKey] it is any.
type patch struct {
	object *object
	key    key
}

func (m *Machine) newObject(prototype *object) *object {
	return &object{origin: m.newOrigin(), prototype: prototype}
}

// maxUnindexed is the number of properties up to which searching beats a map.
const maxUnindexed = 16

func (o *object) ensureFilled() {
	if fill := o.fill; fill != nil {
		o.fill = nil
		fill()
	}
}

func (o *object) own(k key) *property {
	if o.fill != nil && (o.lacks == nil || o.lacks(k)) {
		o.ensureFilled()
	}
	if o.index != nil {
		if i, found := o.index[k]; found {
			return &o.properties[i]
		}
	} else if i := slices.IndexFunc(o.properties, func(p property) bool { return p.key == k }); i >= 0 {
		return &o.properties[i]
	}
	return nil
}

// put defines a property, with no checks.
func (o *object) put(p property) {
	if old := o.own(p.key); old != nil {
		*old = p
		return
	}
	o.properties = append(o.properties, p)
	if o.index == nil && len(o.properties) > maxUnindexed {
		o.index = make(map[key]int, cap(o.properties))
	}
	for i := len(o.index); o.index != nil && i < len(o.properties); i++ {
		o.index[o.properties[i].key] = i
	}
}

// define is put for an object that is being made, where the key may be unknown
// and an accessor may come in halves.
func (m *Machine) define(o *object, p property) {
	switch old := o.own(p.key); {
	case p.key == unknownKey && p.is(accessor):
		o.class = opaqueClass
	case p.key == unknownKey:
		m.forget(o)
	case old != nil && old.is(accessor) && p.is(accessor) && p.setter == undefined:
		old.value = p.value
	case old != nil && old.is(accessor) && p.is(accessor):
		old.setter = p.setter
	default:
		m.stopIf(old != nil && old.is(locked), Throw)
		o.put(p)
	}
}

// forget notes that any property of an object may have been replaced by data.
func (m *Machine) forget(o *object) {
	o.ensureFilled()
	m.spend(len(o.properties))
	o.isOpen = true
	for i := range o.properties {
		if p := &o.properties[i]; !p.is(locked) {
			p.value, p.setter = anything, anything
		}
	}
}

// known returns the object that a value is, and stops unless its properties are known.
func (m *Machine) known(v value, effect Effect) *object {
	o := v.object
	m.stopIf(o == nil || o.class >= builtinClass || m.hasEscaped(o.origin), effect)
	m.touch(o.origin)
	return o
}

// isOpen reports whether a known object may have properties or elements that are not listed.
func (m *Machine) isOpen(o *object) bool { return o.isOpen || m.isStale(o.origin) }

// lookup searches an object and its prototypes. It also reports whether one
// that it passed may have data under the key.
func (m *Machine) lookup(o *object, k key, effect Effect) (found *property, holder *object, isUnsure bool) {
	m.stopIf(k == unknownKey, effect)
	for ; o != nil; o = o.prototype {
		m.spend(1)
		isOpen := o.isOpen
		if o.class == builtinClass {
			m.stopIf(m.isPatched(o, k), effect)
		} else {
			isOpen = m.isOpen(m.known(o.value(), effect))
		}
		if p := o.own(k); p != nil {
			return p, o, isUnsure
		}
		isUnsure = isUnsure || isOpen || o.class == arrayClass && (k == "length" || k.isNumeric())
	}
	return nil, nil, isUnsure
}

// get reads a property.
func (m *Machine) get(target, name value) value {
	k, o := m.toKey(name), target.object
	switch {
	case target.IsNullish():
		m.stop(Throw)
	case target.kind == stringKind && k == "length":
		return anyNumber
	case target.kind == stringKind && name.kind == numberKind:
		return anySimple
	case target.kind == stringKind:
		o = builtin("String.prototype")
	case target.kind == numberKind:
		o = builtin("Number.prototype")
	case o == nil:
		m.stop(Read)
	case o.class == namespaceClass:
		m.DependsOnOrder = true
		return anything
	case o.class == arrayClass && (k == "length" || name.kind == numberKind):
		return m.element(m.known(target, Read), name)
	}

	p, holder, isUnsure := m.lookup(o, k, Read)
	result := undefined
	switch {
	case p == nil:
	case p.is(accessor):
		m.stopIf(isUnsure || p.value.object == nil, Read)
		return m.call(p.value, target, nil)
	case holder.class == builtinClass || !m.isStale(holder.origin):
		result = p.value
	case p.value.object != nil && p.value.object.class == functionClass && !p.is(hidden|readOnly):
		result = anything // It may be a hook that has been replaced.
	default:
		result = p.value.widened()
	}
	// An unlisted property is not taken to hide a method of the built-ins.
	if isUnsure && (result.object == nil || result.object.native == nil || o.isOpen && o.class == ordinaryClass) {
		return anything
	}
	return result
}

// changeable returns the known object that a value is, for a change to a property.
func (m *Machine) changeable(target value, k key) *object {
	if o := target.object; o != nil && o.class == builtinClass {
		m.notePatch(o, k)
	}
	return m.known(target, Write)
}

func (m *Machine) notePatch(o *object, k key) {
	if m.patched == nil {
		m.patched = map[patch]bool{}
	}
	// The run stops here, so it misses the further patches of a block, a loop or a call.
	if (m.environment != nil || m.calls > 0) && o != builtin("globalThis") {
		k = unknownKey
	}
	m.patched[patch{o, k}] = true
}

func (m *Machine) isPatched(o *object, k key) bool {
	return m.patched[patch{o, k}] || m.patched[patch{o, unknownKey}]
}

// set assigns to a property.
func (m *Machine) set(target, name, v value) {
	k := m.toKey(name)
	o := m.changeable(target, k)
	if o.class == arrayClass && name.kind == numberKind {
		m.setElement(o, name, v)
		return
	}
	m.stopIf(o.class == arrayClass && (k == "length" || k.isNumeric()), Write)

	switch p, holder, isUnsure := m.lookup(o, k, Write); {
	case p != nil && p.is(accessor):
		m.stopIf(isUnsure || !p.setter.isPresent(), Write)
		m.call(p.setter, target, []value{v})
	case p != nil && p.is(readOnly), holder != o && o.isSealed:
		m.stop(Throw)
	case holder == o:
		m.overwrite(o.origin, &p.value, v)
	case m.isSure(o.origin):
		m.change(o.origin)
		o.put(property{key: k, value: v})
	default:
		m.stopIf(p != nil && o.class != ordinaryClass, Write) // It would hide a method, which get does not expect.
		m.change(o.origin)
		o.isOpen = true
	}
}

// eachEntry reads the enumerable own properties of a value, as a spread does.
// It reports whether there may be more, which hold data.
func (m *Machine) eachEntry(source value, visit func(key, value)) (isOpen bool) {
	if source.isSimple() {
		return !source.IsNullish()
	}
	if source.object != nil && source.object.class == namespaceClass {
		m.DependsOnOrder = true
		return true
	}
	o := m.known(source, Read)
	m.spend(len(o.properties))
	for i := range len(o.properties) {
		if p := o.properties[i]; !p.is(hidden) {
			// A getter could change the properties that are still to come, or run out of turn.
			m.stopIf(p.is(accessor), Read)
			if m.isStale(o.origin) {
				p.value = p.value.widened()
			}
			visit(p.key, p.value)
		}
	}
	return m.isOpen(o) || o.class == arrayClass
}

// spread copies the enumerable own properties of a value to an object that is being made.
func (m *Machine) spread(o *object, source value) {
	var entries []property
	if m.eachEntry(source, func(k key, v value) { entries = append(entries, property{key: k, value: v}) }) {
		m.forget(o)
	}
	for _, entry := range entries {
		o.put(entry)
	}
}

// keys returns the enumerable own string keys of a known object, if it can tell them and their order.
func (m *Machine) keys(o *object) (keys []value, isKnown bool) {
	m.spend(len(o.properties))
	isKnown = !m.isOpen(o) && o.class != arrayClass
	for _, p := range o.properties {
		if !p.is(hidden) && p.key.isString() {
			keys, isKnown = append(keys, text(string(p.key))), isKnown && !p.key.isNumeric()
		}
	}
	return keys, isKnown
}
