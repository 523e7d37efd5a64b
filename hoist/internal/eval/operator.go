package eval

import (
	"math"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// IsLogical reports whether an operator may skip its right side.
func IsLogical(op syntax.Token) bool {
	return op == syntax.OpAnd || op == syntax.OpOr || op == syntax.OpNullish
}

// takesRight reports whether a logical operator goes on to its right side after a known left side.
func takesRight(op syntax.Token, left Value) bool {
	if op == syntax.OpNullish {
		return left.IsNullish()
	}
	return left.IsTruthy() == (op == syntax.OpAnd)
}

var typeNames = [...]string{Undefined: "undefined", Null: "object", Boolean: "boolean", Number: "number", String: "string"}

// Unary applies an operator to a constant. The result may be [Unknown].
func Unary(op syntax.Token, operand Value) Value {
	switch {
	case !operand.IsKnown():
	case op == syntax.OpNot:
		return OfBoolean(!operand.IsTruthy())
	case op == syntax.OpVoid:
		return Value{Kind: Undefined}
	case op == syntax.OpTypeof:
		return OfString(typeNames[operand.Kind])
	case operand.Kind != Number:
	case op == syntax.OpAdd:
		return operand
	case op == syntax.OpSub:
		return OfNumber(-operand.Number)
	case op == syntax.OpBitNot:
		return arithmetic(syntax.OpBitXor, operand.Number, -1)
	}
	return Value{}
}

// Binary applies an operator that is not logical to constants. The result may be [Unknown].
func Binary(op syntax.Token, left, right Value) Value {
	isLoose := op == syntax.OpEq || op == syntax.OpNotEq
	switch {
	case !left.IsKnown() || !right.IsKnown():
	case op == syntax.OpStrictEq || op == syntax.OpStrictNotEq || isLoose && left.Kind == right.Kind:
		return OfBoolean((left == right) == (op == syntax.OpStrictEq || op == syntax.OpEq))
	case isLoose && (left.IsNullish() || right.IsNullish()):
		return OfBoolean((left.IsNullish() && right.IsNullish()) == (op == syntax.OpEq))
	case op == syntax.OpAdd && (left.Kind == String || right.Kind == String):
		return concatenate(left.String(), right.String())
	case left.Kind == Number && right.Kind == Number:
		return arithmetic(op, left.Number, right.Number)
	}
	return Value{}
}

// maxConcatenation stops strings that double at each step:
//
//	const b = a + a, c = b + b, d = c + c;
const maxConcatenation = 1 << 12

func concatenate(left, right string) Value {
	// Two lone surrogates may make a pair, which WTF-8 encodes in another way.
	mayPair := left != "" && strings.HasPrefix(right, "\xED") && len(right) > 1 && right[1] >= 0xB0
	if mayPair || left != "" && right != "" && len(left)+len(right) > maxConcatenation {
		return Value{}
	}
	return OfString(left + right)
}

func arithmetic(op syntax.Token, left, right float64) Value {
	switch op {
	case syntax.OpLess:
		return OfBoolean(left < right)
	case syntax.OpLessEq:
		return OfBoolean(left <= right)
	case syntax.OpGreater:
		return OfBoolean(left > right)
	case syntax.OpGreaterEq:
		return OfBoolean(left >= right)
	case syntax.OpAdd:
		return OfNumber(left + right)
	case syntax.OpSub:
		return OfNumber(left - right)
	case syntax.OpMul:
		return OfNumber(left * right)
	case syntax.OpDiv:
		return OfNumber(left / right)
	case syntax.OpMod:
		return OfNumber(math.Mod(left, right))
	case syntax.OpPow:
		return power(left, right)
	}
	return bitwise(op, toInt32(left), toInt32(right))
}

// power knows only exact powers of integers, since engines round the others in their own ways.
func power(base, exponent float64) Value {
	isInteger := func(n float64) bool { return math.Mod(n, 1) == 0 }
	if result := math.Pow(base, exponent); isInteger(base) && isInteger(exponent) && exponent >= 0 && math.Abs(result) <= 1<<53 {
		return OfNumber(result)
	}
	return Value{}
}

func bitwise(op syntax.Token, left, right int32) Value {
	switch op {
	case syntax.OpBitAnd:
		return OfNumber(float64(left & right))
	case syntax.OpBitOr:
		return OfNumber(float64(left | right))
	case syntax.OpBitXor:
		return OfNumber(float64(left ^ right))
	case syntax.OpShl:
		return OfNumber(float64(left << (right & 31)))
	case syntax.OpShr:
		return OfNumber(float64(left >> (right & 31)))
	case syntax.OpUShr:
		return OfNumber(float64(uint32(left) >> (right & 31)))
	}
	return Value{}
}

func toInt32(n float64) int32 {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}
