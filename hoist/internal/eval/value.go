package eval

import (
	"math"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Kind is the type of a primitive. BigInts and symbols count as [Unknown],
// so converting a value of any other kind runs no code and cannot throw.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Undefined
	Null
	Boolean
	Number
	String
)

// A Value is a primitive that is known at build time. The zero value is [Unknown].
type Value struct {
	Kind   Kind
	Number float64 // also a boolean, as 0 or 1
	Text   string
}

// OfBoolean returns true or false.
func OfBoolean(b bool) Value {
	if b {
		return Value{Kind: Boolean, Number: 1}
	}
	return Value{Kind: Boolean}
}

// OfNumber returns a number.
func OfNumber(n float64) Value { return Value{Kind: Number, Number: n} }

// OfString returns a string. Lone surrogates are in WTF-8.
func OfString(text string) Value { return Value{Kind: String, Text: text} }

// OfLiteral returns the value of a literal or of a TemplateText. That of any other node is [Unknown].
func OfLiteral(tree *syntax.Tree, id syntax.NodeID) Value {
	switch kind := tree.Kind(id); kind {
	case syntax.Null:
		return Value{Kind: Null}
	case syntax.True, syntax.False:
		return OfBoolean(kind == syntax.True)
	case syntax.Number:
		return OfNumber(tree.NumberValue(id))
	case syntax.String, syntax.TemplateText:
		return OfString(tree.StringValue(id))
	}
	return Value{}
}

// IsKnown reports whether the value is a constant.
func (v Value) IsKnown() bool { return v.Kind != Unknown }

// IsTruthy reports whether a known value counts as true.
func (v Value) IsTruthy() bool { return v.Text != "" || v.Number != 0 && !math.IsNaN(v.Number) }

// IsNullish reports whether the value is null or undefined.
func (v Value) IsNullish() bool { return v.Kind == Undefined || v.Kind == Null }

// IsFinite reports whether the value is a number that a literal can spell.
func (v Value) IsFinite() bool {
	return v.Kind == Number && !math.IsNaN(v.Number) && !math.IsInf(v.Number, 0)
}

// String converts a known value as JavaScript does.
func (v Value) String() string {
	switch v.Kind {
	case Undefined:
		return "undefined"
	case Null:
		return "null"
	case Boolean:
		return strconv.FormatBool(v.IsTruthy())
	case Number:
		return formatNumber(v.Number)
	}
	return v.Text
}

func formatNumber(n float64) string {
	switch size := math.Abs(n); {
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case size == 0:
		return "0"
	case 1e-6 <= size && size < 1e21:
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
}

// Literal returns source text for a known value. That of undefined, NaN and the infinities names a global.
func (v Value) Literal() string {
	switch {
	case v.Kind == String:
		return syntax.Quote(v.Text)
	case v.Number == 0 && math.Signbit(v.Number):
		return "-0"
	}
	return v.String()
}
