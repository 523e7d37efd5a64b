package dryrun

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
)

// returns is the behaviour of a function that only looks at its arguments.
func returns(result value) behaviour { return func(*Machine, value, list) value { return result } }

// converts is the behaviour of a function that converts its arguments.
func converts(result value) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		m.coerce(arguments.values...)
		return result
	}
}

func stringMethod(result value) behaviour {
	return func(m *Machine, this value, arguments list) value {
		m.stopIf(this.kind != stringKind, Call)
		m.coerce(arguments.values...)
		return result
	}
}

// maxLength is a length that no engine refuses.
const maxLength = 1 << 20

func isLength(v value) bool {
	length, isIndex := v.index()
	return isIndex && length <= maxLength
}

func stringRepeat(m *Machine, this value, arguments list) value {
	m.stopIf(this.kind != stringKind || !isLength(arguments.at(0)), Call)
	return anyString
}

func stringSplit(m *Machine, this value, arguments list) value {
	stringMethod(anything)(m, this, arguments)
	separator := arguments.at(0)
	if !this.isConstant() || separator.kind != stringKind || separator.Text == "" || len(arguments.values) > 1 {
		return m.newArray(list{isOpen: true})
	}
	var pieces list
	for piece := range strings.SplitSeq(this.Text, separator.Text) {
		m.spend(1)
		pieces.values = append(pieces.values, text(piece))
	}
	return m.newArray(pieces)
}

func numberToString(m *Machine, this value, arguments list) value {
	digits, isIndex := arguments.at(0).index()
	m.stopIf(this.kind != numberKind || len(arguments.values) > 0 && (!isIndex || digits < 2 || digits > 36), Call)
	return anyString
}

func bigInt(m *Machine, _ value, arguments list) value {
	_, isInteger := arguments.at(0).index()
	digits := arguments.at(0).Text
	m.stopIf(!isInteger && (digits == "" || strings.Trim(digits, "0123456789") != ""), Call)
	return value{kind: bigIntKind}
}

func newSymbol(m *Machine, _ value, arguments list) value {
	m.coerce(arguments.values...)
	m.symbols++
	return symbol(key(symbolPrefix + strconv.Itoa(m.symbols)))
}

func symbolFor(m *Machine, _ value, arguments list) value {
	m.coerce(arguments.values...)
	if name := arguments.at(0); name.Kind == eval.String {
		return symbol(key(symbolPrefix + "for " + name.Text))
	}
	return value{kind: symbolKind}
}

func functionApply(m *Machine, this value, arguments list) value {
	var passed list
	if array := arguments.at(1); !array.IsNullish() {
		passed = m.iterate(m.array(array, Call).value())
	}
	m.stopIf(passed.isOpen, Call)
	return m.call(this, arguments.at(0), passed.values)
}

func functionBind(m *Machine, this value, _ list) value {
	m.stopIf(this.object == nil || this.object.closure == nil && this.object.native == nil, Call)
	m.get(this, text("length"))
	m.get(this, text("name"))
	return anything
}

// instance is the behaviour of a constructor that converts its arguments. It is taken not to throw.
func instance(name string) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		m.coerce(arguments.values...)
		result := m.newInstance(name + ".prototype")
		result.object.isOpen = name != "Date" && name != "RegExp" // An error has its message and stack.
		return result
	}
}

// branded returns the receiver of a built-in method, and stops unless that is of the right sort.
func (m *Machine) branded(this value, name string) *object {
	o := m.known(this, Call)
	m.stopIf(o.brand != builtin(name+".prototype"), Call)
	return o
}

// method is the behaviour of a method that only looks at an instance.
func method(name string, result value) behaviour {
	return func(m *Machine, this value, _ list) value {
		m.branded(this, name)
		return result
	}
}

// adds is the behaviour of a method that puts its arguments in a collection.
func adds(name string) behaviour {
	return func(m *Machine, this value, _ list) value {
		m.change(m.branded(this, name).origin)
		return this
	}
}

func collection(name string) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		result := m.newInstance(name + ".prototype")
		if source := arguments.at(0); !source.IsNullish() {
			entries := m.iterate(source)
			m.stopIf(strings.HasPrefix(name, "Weak") || name == "Map" && entries.isOpen, Call)
			// These stop if the program has replaced them.
			m.get(result, text("add"))
			m.get(result, text("set"))
			for i := 0; name == "Map" && i < len(entries.values); i++ {
				m.array(entries.values[i], Call)
			}
		}
		return result
	}
}

func newBuffer(m *Machine, _ value, arguments list) value {
	m.stopIf(len(arguments.values) != 1 || !isLength(arguments.at(0)) || int(arguments.at(0).Number)%8 != 0, Call)
	return m.newInstance("ArrayBuffer.prototype")
}

// newView is the behaviour of the constructor of a view on a buffer. One that takes numbers can make its own.
func newView(takesNumbers bool) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		m.stopIf(len(arguments.values) > 1, Call)
		switch source := arguments.at(0); {
		case source.object != nil && source.object.brand == builtin("ArrayBuffer.prototype"):
			m.known(source, Call)
		case !takesNumbers:
			m.stop(Call)
		case source != undefined && !isLength(source):
			elements := m.iterate(source)
			m.stopIf(elements.isOpen, Call)
			m.coerce(elements.values...)
		}
		return opaque.value()
	}
}

// holdsObjects is the behaviour of a constructor that only keeps its arguments, which must be objects.
func holdsObjects(count int) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		for i := range count {
			m.stopIf(arguments.at(i).object == nil, Call)
		}
		// Unlike [opaque], it is not taken for a constructor: a class that extends a proxy springs its trap.
		return (&object{class: opaqueClass}).value()
	}
}

// matches notes that a regular expression is run, which may move its lastIndex.
func (m *Machine) matches(v value) {
	o := m.branded(v, "RegExp")
	m.stopIf(len(o.properties) > 0 || o.isOpen || o.prototype != o.brand, Call)
	m.stopIf(m.parts.ReadsLastMatch(), Call)
	m.get(v, text("exec"))
	m.change(o.origin)
}

func regExpTest(m *Machine, this value, arguments list) value {
	m.coerce(arguments.values...)
	m.matches(this)
	return anySimple
}

func stringReplace(m *Machine, this value, arguments list) value {
	if pattern := arguments.at(0); pattern.object != nil {
		m.matches(pattern)
		arguments = arguments.from(1)
	}
	return stringMethod(anyString)(m, this, arguments)
}

func jsonParse(m *Machine, _ value, arguments list) value {
	m.stopIf(len(arguments.values) != 1 || !json.Valid([]byte(arguments.at(0).Text)), Call)
	return anything
}

func jsonStringify(m *Machine, _ value, arguments list) value {
	m.coerce(arguments.from(1).values...)
	var visit func(_ key, v value)
	visit = func(_ key, v value) {
		if v.isSimple() {
			return
		}
		outer := m.enter(m.node) // This ends a circular structure, which throws.
		m.stopIf(m.get(v, text("toJSON")) != undefined && v.object.class != arrayClass || m.isOpen(m.known(v, Call)), Call)
		if v.object.class != arrayClass {
			m.eachEntry(v, visit)
		} else {
			for _, element := range m.iterate(v).values {
				visit("", element)
			}
		}
		m.leave(outer)
	}
	visit("", arguments.at(0))
	return anySimple
}
