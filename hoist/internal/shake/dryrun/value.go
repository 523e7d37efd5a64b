package dryrun

import (
	"math"
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
)

// A kind is what is known of a value's type.
type kind uint8

const (
	anyKind    kind = iota
	simpleKind      // undefined, null, a boolean, a number or a string: converting it runs no code
	numberKind
	stringKind
	symbolKind
	bigIntKind
	objectKind
)

// A value is what is known of a JavaScript value.
type value struct {
	kind kind
	// Value is the constant, if that is known. For a known symbol, its Text is the key.
	eval.Value
	object *object
}

var (
	anything  = value{}
	anySimple = value{kind: simpleKind}
	anyNumber = value{kind: numberKind}
	anyString = value{kind: stringKind}
	undefined = constant(eval.Value{Kind: eval.Undefined})
)

func constant(c eval.Value) value {
	switch c.Kind {
	case eval.Unknown:
		return anything
	case eval.Number:
		return value{kind: numberKind, Value: c}
	case eval.String:
		return value{kind: stringKind, Value: c}
	}
	return value{kind: simpleKind, Value: c}
}

// constantOr returns a constant if it is known, and else the fallback.
func constantOr(c eval.Value, fallback value) value {
	if !c.IsKnown() {
		return fallback
	}
	return constant(c)
}

func number(n int) value {
	return constant(eval.OfNumber(float64(n)))
}

func text(s string) value { return constant(eval.OfString(s)) }

func symbol(k key) value { return value{kind: symbolKind, Value: eval.Value{Text: string(k)}} }

func (o *object) value() value { return value{kind: objectKind, object: o} }

func (v value) isConstant() bool { return v.IsKnown() }

func (v value) isSimple() bool { return simpleKind <= v.kind && v.kind <= stringKind }

// isPresent reports whether a value is sure to be an object. A built-in is
// not: an engine may lack it, and the polyfill for that engine must stay.
func (v value) isPresent() bool { return v.object != nil && v.object.class != builtinClass }

func (v value) truth() (isTruthy, isKnown bool) {
	if v.isConstant() {
		return v.IsTruthy(), true
	}
	return true, v.isPresent()
}

func (v value) nullish() (isNullish, isKnown bool) {
	return v.IsNullish(), v.isConstant() || v.isPresent() || v.kind == numberKind || v.kind == stringKind
}

// index returns the value as an index into an array.
func (v value) index() (int, bool) {
	isIndex := v.Kind == eval.Number && 0 <= v.Number && v.Number <= math.MaxInt32 && v.Number == math.Trunc(v.Number)
	return int(v.Number), isIndex
}

// widened forgets which constant a value is.
func (v value) widened() value {
	switch {
	case v.IsNullish():
		return anything
	case v.isSimple():
		return value{kind: v.kind}
	}
	return v
}

// join returns what is known of a value that is one of two.
func join(a, b value) value {
	switch {
	case a == b:
		return a
	case a.kind == b.kind && a.kind != objectKind:
		return value{kind: a.kind}
	case a.isSimple() && b.isSimple():
		return anySimple
	}
	return anything
}

// A key names a property. Those that are no string start with a byte that no text has.
type key string

const (
	symbolPrefix  = "\xff"
	privatePrefix = "\xfe"

	unknownKey  key = "\xfd"
	iteratorKey key = symbolPrefix + "Symbol.iterator"
)

func (k key) isString() bool { return k == "" || k[0] < unknownKey[0] }

// isNumeric reports whether a key may be an index, which arrays and strings treat apart, and which is listed first.
func (k key) isNumeric() bool { return k != "" && '0' <= k[0] && k[0] <= '9' }

func (m *Machine) toKey(v value) key {
	if i, isIndex := v.index(); isIndex {
		return key(strconv.Itoa(i))
	}
	if v.Kind == eval.String || v.kind == symbolKind && v.Text != "" {
		return key(v.Text)
	}
	m.stopIf(v.kind == anyKind || v.kind == objectKind, Coercion)
	return unknownKey
}

// coerce stops unless converting the values runs no code, and cannot throw.
func (m *Machine) coerce(values ...value) {
	for _, v := range values {
		m.stopIf(!v.isSimple(), Coercion)
	}
}
