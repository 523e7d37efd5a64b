package analyze

import (
	"math"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// evaluateEnum finds the members that are constant, by tsc's rules. The others are computed at run time.
func (w *walker) evaluateEnum(c *Container) {
	next := number(0)
	for _, member := range w.Tree.List(w.nodes[c.Node].B) {
		value := next
		if member.B != syntax.None {
			budget := maxEnumSteps
			value = w.enumValue(member.B, &budget)
		}
		c.Values = append(c.Values, value)
		c.entity.members[w.Tree.StringValue(member.A)].value = value
		if next = (Value{}); value.Kind == NumberValue {
			next = number(value.Number + 1)
		}
	}
}

// These bound the work on one member: constants can refer to each other in a
// ring, and can double a string at each step.
const (
	maxEnumSteps  = 512
	maxEnumString = 1 << 12
)

// number leaves NaN and the infinities to run time, as no literal spells them.
func number(n float64) Value {
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return Value{}
	}
	return Value{Kind: NumberValue, Number: n}
}

func (w *walker) enumValue(id syntax.NodeID, budget *int) Value {
	if *budget--; *budget < 0 {
		return Value{}
	}
	id = w.Tree.Unwrap(id)
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Number:
		return number(w.Tree.NumberValue(id))
	case syntax.String, syntax.TemplateText:
		return Value{Kind: StringValue, Text: w.Tree.StringValue(id)}
	case syntax.Template:
		value := Value{Kind: StringValue}
		for part := range w.Tree.List(n.A) {
			value = enumArithmetic(syntax.OpAdd, value, w.enumValue(part, budget))
		}
		return value
	case syntax.Unary:
		switch operand := w.enumValue(n.A, budget); n.Op {
		case syntax.OpAdd:
			return enumArithmetic(syntax.OpMul, operand, number(1))
		case syntax.OpSub:
			return enumArithmetic(syntax.OpMul, operand, number(-1))
		case syntax.OpBitNot:
			return enumArithmetic(syntax.OpBitXor, operand, number(-1))
		}
	case syntax.Binary:
		return enumArithmetic(n.Op, w.enumValue(n.A, budget), w.enumValue(n.B, budget))
	case syntax.Identifier, syntax.Member, syntax.Index:
		if e := w.entityOf(id); e != nil && e.isEnumMember {
			return e.value
		}
		if n.Kind != syntax.Identifier {
			break
		}
		if symbol := w.SymbolOf(id); w.Scopes.Symbols[symbol].Declaration == scope.Const && w.nodes[w.Facts[symbol].Node].End <= n.Start {
			return w.enumValue(w.ValueOf(symbol), budget)
		}
	}
	return Value{}
}

// entityOf returns the enum, namespace or member that an expression names, or nil.
func (w *walker) entityOf(id syntax.NodeID) *entity {
	root := id
	for w.isStaticMember(root) {
		root = w.nodes[root].A
	}
	if w.nodes[root].Kind != syntax.Identifier {
		return nil
	}
	use := w.UseOf(root)
	e := w.entityOfUse(use)
	for _, member := range w.Members(nil, &Use{Node: root, Outer: id}) {
		e = e.lookup(w.MemberName(member))
	}
	return e
}

func (w *walker) entityOfUse(use UseID) *entity {
	e := w.entities[w.Symbol(use)]
	if key, isProperty := w.Properties[use]; isProperty {
		return e.lookup(key)
	}
	return e
}

func (e *entity) lookup(name string) *entity {
	if e == nil {
		return nil
	}
	return e.members[name]
}

// enumArithmetic applies one of the operators that an enum's constants may have.
func enumArithmetic(op syntax.Token, left, right Value) Value {
	a, b := left.Number, right.Number
	switch {
	case left.Kind == Unknown || right.Kind == Unknown:
	case left.Kind == StringValue || right.Kind == StringValue:
		if op == syntax.OpAdd && len(left.Text)+len(right.Text) <= maxEnumString {
			return Value{Kind: StringValue, Text: left.String() + right.String()}
		}
	case op == syntax.OpPow:
		// Engines round other powers in their own ways.
		if power := math.Pow(a, b); a == math.Trunc(a) && b == math.Trunc(b) && b >= 0 && math.Abs(power) <= 1<<53 {
			return number(power)
		}
	default:
		if result := arithmetic(op, a, b); result.Kind == NumberValue {
			return number(result.Number)
		}
	}
	return Value{}
}

// String converts a string or a finite number as JavaScript does.
func (v Value) String() string {
	switch size := math.Abs(v.Number); {
	case v.Kind == StringValue:
		return v.Text
	case size == 0:
		return "0"
	case 1e-6 <= size && size < 1e21:
		return strconv.FormatFloat(v.Number, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(v.Number, 'e', -1, 64), "e-0", "e-", 1)
}

// Literal returns the source text of a string or a finite number.
func (v Value) Literal() string {
	switch {
	case v.Kind == StringValue:
		return syntax.Quote(v.Text)
	case v.Number == 0 && math.Signbit(v.Number):
		return "-0"
	}
	return v.String()
}
