package dryrun

import (
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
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
	m.stopIf(!isInteger, Call)
	return value{kind: bigIntKind}
}

func newSymbol(m *Machine, _ value, arguments list) value {
	m.coerce(arguments.values...)
	m.symbols++
	return symbol(key(symbolPrefix + strconv.Itoa(m.symbols)))
}

func symbolFor(m *Machine, _ value, arguments list) value {
	m.coerce(arguments.values...)
	if name := arguments.at(0); name.Kind == analyze.StringValue {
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
			m.get(result, text("add"))
			m.get(result, text("set"))
			for i := 0; name == "Map" && i < len(entries.values); i++ {
				m.array(entries.values[i], Call)
			}
		}
		return result
	}
}

// buffer is the behaviour of the constructor of an ArrayBuffer or a typed array.
func buffer(takesNumbers bool) behaviour {
	return func(m *Machine, _ value, arguments list) value {
		m.stopIf(len(arguments.values) > 1, Call)
		if source := arguments.at(0); source != undefined && !isLength(source) {
			elements := m.iterate(source)
			m.stopIf(elements.isOpen || !takesNumbers, Call)
			m.coerce(elements.values...)
		}
		return opaque.value()
	}
}

func newSizedArray(m *Machine, _ value, arguments list) value {
	if len(arguments.values) != 1 {
		return m.newArray(arguments)
	}
	m.stopIf(!isLength(arguments.at(0)), Call)
	return m.newArray(list{isOpen: true})
}

func arrayFrom(m *Machine, this value, arguments list) value {
	m.stopIf(this.object != builtin("Array") || len(arguments.values) != 1, Call)
	return m.newArray(m.iterate(arguments.at(0)))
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
