package analyze

import (
	"math"
	"slices"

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

func boolean(b bool) Value {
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
	// Variable, if not nil, gives the value of an Identifier, a Member or an Index.
	Variable func(syntax.NodeID) Value

	depth int
}

// maxEvaluationDepth keeps the work on a long chain, which is asked about at every link, linear.
const maxEvaluationDepth = 32

// Evaluate returns an expression's value, which may be [Unknown].
func (e *Evaluator) Evaluate(id syntax.NodeID) Value {
	if e.depth == maxEvaluationDepth {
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
		return boolean(n.Kind == syntax.True)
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
		return unary(n.Op, e.Evaluate(n.A))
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
	case n.Op != syntax.OpAnd && n.Op != syntax.OpOr && n.Op != syntax.OpNullish:
		return binary(n.Op, left, e.Evaluate(n.B))
	case TakesFirstBranch(n, left):
		return e.Evaluate(n.B)
	}
	return left
}

func unary(op syntax.Token, operand Value) Value {
	switch {
	case operand.Kind == Unknown:
	case op == syntax.OpNot:
		return boolean(!operand.IsTruthy())
	case op == syntax.OpVoid:
		return Value{Kind: UndefinedValue}
	case op == syntax.OpTypeof:
		types := [...]string{UndefinedValue: "undefined", NullValue: "object", BooleanValue: "boolean", NumberValue: "number", StringValue: "string"}
		return Value{Kind: StringValue, Text: types[operand.Kind]}
	case op == syntax.OpSub && operand.Kind == NumberValue:
		return Value{Kind: NumberValue, Number: -operand.Number}
	}
	return Value{}
}

func binary(op syntax.Token, left, right Value) Value {
	isLoose := op == syntax.OpEq || op == syntax.OpNotEq
	switch {
	case right.Kind == Unknown:
	case op == syntax.OpStrictEq || op == syntax.OpStrictNotEq || isLoose && left.Kind == right.Kind:
		return boolean((left == right) == (op == syntax.OpStrictEq || op == syntax.OpEq))
	case isLoose && (left.IsNullish() || right.IsNullish()):
		return boolean((left.IsNullish() && right.IsNullish()) == (op == syntax.OpEq))
	case op == syntax.OpAdd && left.Kind == StringValue && right.Kind == StringValue:
		return Value{Kind: StringValue, Text: left.Text + right.Text}
	case left.Kind == NumberValue && right.Kind == NumberValue:
		return compareNumbers(op, left.Number, right.Number)
	}
	return Value{}
}

func compareNumbers(op syntax.Token, left, right float64) Value {
	switch op {
	case syntax.OpLess:
		return boolean(left < right)
	case syntax.OpLessEq:
		return boolean(left <= right)
	case syntax.OpGreater:
		return boolean(left > right)
	case syntax.OpGreaterEq:
		return boolean(left >= right)
	}
	return Value{}
}

// TakesFirstBranch reports whether the B of one of [Info.Branches] runs, given the value of its A.
func TakesFirstBranch(branch *syntax.Node, test Value) bool {
	if branch.Kind == syntax.Binary && branch.Op == syntax.OpNullish {
		return test.IsNullish()
	}
	return test.IsTruthy() != (branch.Kind == syntax.Binary && branch.Op == syntax.OpOr)
}

// DeadBranches returns the code that a constant condition rules out, in order and apart.
func (e *Evaluator) DeadBranches() []syntax.Span {
	var dead []syntax.Span
	for _, id := range e.Branches {
		branch := e.Tree.At(id)
		switch test := e.Evaluate(branch.A); {
		case test.Kind == Unknown:
		case !TakesFirstBranch(branch, test):
			dead = append(dead, e.Tree.At(branch.B).Span)
		case branch.Kind != syntax.Binary && branch.C != syntax.None:
			dead = append(dead, e.Tree.At(branch.C).Span)
		}
	}
	return Outermost(dead)
}

// Outermost sorts spans that nest, and drops those that lie in another.
func Outermost(spans []syntax.Span) []syntax.Span {
	slices.SortFunc(spans, func(a, b syntax.Span) int {
		if a.Start == b.Start {
			return int(b.End - a.End)
		}
		return int(a.Start - b.Start)
	})
	kept := spans[:0]
	for _, span := range spans {
		if len(kept) == 0 || span.Start >= kept[len(kept)-1].End {
			kept = append(kept, span)
		}
	}
	return kept
}
