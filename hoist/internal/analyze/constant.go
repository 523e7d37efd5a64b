package analyze

import (
	"math"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A ValueKind is the type of a constant.
type ValueKind uint8

// The kinds of constant.
const (
	Unknown ValueKind = iota
	UndefinedValue
	NullValue
	BooleanValue
	NumberValue
	StringValue
)

// A Value is a primitive that is known at build time. The zero value is [Unknown].
type Value struct {
	Kind   ValueKind
	Number float64 // also a boolean, as 0 or 1
	Text   string
}

// Boolean returns true or false.
func Boolean(b bool) Value {
	if b {
		return Value{Kind: BooleanValue, Number: 1}
	}
	return Value{Kind: BooleanValue}
}

// IsTruthy reports whether a known value counts as true.
func (v Value) IsTruthy() bool { return v.Text != "" || v.Number != 0 && !math.IsNaN(v.Number) }

// IsNullish reports whether the value is null or undefined.
func (v Value) IsNullish() bool { return v.Kind == UndefinedValue || v.Kind == NullValue }

// An Evaluator finds the value of expressions that are constant and have no effect.
type Evaluator struct {
	*Info
	// Variable, if not nil, gives the value of an Identifier, a Member or an
	// Index. It may call Evaluate, also with another module's Info.
	Variable func(syntax.NodeID) Value

	depth, steps int
}

// maxEvaluationSteps keeps the work linear on a long chain, which is asked about at every link.
const maxEvaluationSteps = 128

// Step counts a unit of work toward the current question, and reports whether there was room for it.
func (e *Evaluator) Step() bool {
	if e.depth == 0 {
		e.steps = 0
	}
	e.steps++
	return e.steps <= maxEvaluationSteps
}

// Evaluate returns an expression's value, which may be [Unknown].
func (e *Evaluator) Evaluate(id syntax.NodeID) Value {
	if !e.Step() {
		return Value{}
	}
	e.depth++
	value := e.evaluate(e.Tree.Unwrap(id))
	e.depth--
	return value
}

func (e *Evaluator) evaluate(id syntax.NodeID) Value {
	switch n := e.Tree.At(id); n.Kind {
	case syntax.Null:
		return Value{Kind: NullValue}
	case syntax.True, syntax.False:
		return Boolean(n.Kind == syntax.True)
	case syntax.Number:
		return Value{Kind: NumberValue, Number: e.Tree.NumberValue(id)}
	case syntax.String:
		return Value{Kind: StringValue, Text: e.Tree.StringValue(id)}
	case syntax.Template:
		if e.Tree.At(n.A).Next == syntax.None {
			return Value{Kind: StringValue, Text: e.Tree.StringValue(n.A)}
		}
	case syntax.Identifier, syntax.Member, syntax.Index:
		if define := e.Defined[id]; define != nil {
			return define.Value
		} else if e.IsGlobal(id, syntax.NameUndefined) {
			return Value{Kind: UndefinedValue}
		} else if e.Variable != nil {
			return e.Variable(id)
		}
	case syntax.Unary:
		return Unary(n.Op, e.Evaluate(n.A))
	case syntax.Binary, syntax.Conditional:
		return e.operation(n)
	}
	return Value{}
}

func (e *Evaluator) operation(n *syntax.Node) Value {
	left := e.Evaluate(n.A)
	switch {
	case left.Kind == Unknown:
		return Value{}
	case n.Kind == syntax.Conditional && left.IsTruthy():
		return e.Evaluate(n.B)
	case n.Kind == syntax.Conditional:
		return e.Evaluate(n.C)
	case n.Op == syntax.OpAnd && left.IsTruthy(), n.Op == syntax.OpOr && !left.IsTruthy(), n.Op == syntax.OpNullish && left.IsNullish():
		return e.Evaluate(n.B)
	case IsLogical(n.Op):
		return left
	}
	return Binary(n.Op, left, e.Evaluate(n.B))
}

// IsLogical reports whether an operator may skip its right side.
func IsLogical(op syntax.Token) bool {
	return op == syntax.OpAnd || op == syntax.OpOr || op == syntax.OpNullish
}

// Unary applies an operator to a constant. The result may be [Unknown].
func Unary(op syntax.Token, operand Value) Value {
	switch {
	case operand.Kind == Unknown:
	case op == syntax.OpNot:
		return Boolean(!operand.IsTruthy())
	case op == syntax.OpVoid:
		return Value{Kind: UndefinedValue}
	case op == syntax.OpTypeof:
		types := [...]string{UndefinedValue: "undefined", NullValue: "object", BooleanValue: "boolean", NumberValue: "number", StringValue: "string"}
		return Value{Kind: StringValue, Text: types[operand.Kind]}
	case operand.Kind != NumberValue:
	case op == syntax.OpAdd:
		return operand
	case op == syntax.OpSub:
		return Value{Kind: NumberValue, Number: -operand.Number}
	case op == syntax.OpBitNot:
		return arithmetic(syntax.OpBitXor, operand.Number, -1)
	}
	return Value{}
}

// maxJoinedText keeps strings that double at each step small.
const maxJoinedText = 1024

// Binary applies an operator that is not logical to constants. The result may be [Unknown].
func Binary(op syntax.Token, left, right Value) Value {
	isLoose := op == syntax.OpEq || op == syntax.OpNotEq
	switch {
	case left.Kind == Unknown || right.Kind == Unknown:
	case op == syntax.OpStrictEq || op == syntax.OpStrictNotEq || isLoose && left.Kind == right.Kind:
		return Boolean((left == right) == (op == syntax.OpStrictEq || op == syntax.OpEq))
	case isLoose && (left.IsNullish() || right.IsNullish()):
		return Boolean((left.IsNullish() && right.IsNullish()) == (op == syntax.OpEq))
	case op == syntax.OpAdd && left.Kind == StringValue && right.Kind == StringValue:
		// A lone surrogate might join the one before it.
		if len(left.Text)+len(right.Text) <= maxJoinedText && !strings.HasPrefix(right.Text, "\xED") {
			return Value{Kind: StringValue, Text: left.Text + right.Text}
		}
	case left.Kind == NumberValue && right.Kind == NumberValue:
		return arithmetic(op, left.Number, right.Number)
	}
	return Value{}
}

func arithmetic(op syntax.Token, left, right float64) Value {
	result := Value{Kind: NumberValue}
	switch op {
	case syntax.OpLess:
		return Boolean(left < right)
	case syntax.OpLessEq:
		return Boolean(left <= right)
	case syntax.OpGreater:
		return Boolean(left > right)
	case syntax.OpGreaterEq:
		return Boolean(left >= right)
	case syntax.OpAdd:
		result.Number = left + right
	case syntax.OpSub:
		result.Number = left - right
	case syntax.OpMul:
		result.Number = left * right
	case syntax.OpDiv:
		result.Number = left / right
	case syntax.OpMod:
		result.Number = math.Mod(left, right)
	case syntax.OpBitAnd:
		result.Number = float64(toInt32(left) & toInt32(right))
	case syntax.OpBitOr:
		result.Number = float64(toInt32(left) | toInt32(right))
	case syntax.OpBitXor:
		result.Number = float64(toInt32(left) ^ toInt32(right))
	case syntax.OpShl:
		result.Number = float64(toInt32(left) << (toInt32(right) & 31))
	case syntax.OpShr:
		result.Number = float64(toInt32(left) >> (toInt32(right) & 31))
	case syntax.OpUShr:
		result.Number = float64(uint32(toInt32(left)) >> (toInt32(right) & 31))
	default:
		return Value{}
	}
	return result
}

func toInt32(number float64) int32 {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return int32(int64(math.Mod(number, 1<<32)))
}
