package eval

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// Type returns the kind of value that an expression has if it does not throw.
// It need not be constant: a < b is a [Boolean], and "#" + a is a [String].
func (e *Evaluator) Type(id syntax.NodeID) Kind {
	if !e.enter() {
		return Unknown
	}
	kind := e.typeOf(e.Tree.Unwrap(id))
	e.leave()
	return kind
}

func (e *Evaluator) typeOf(id syntax.NodeID) Kind {
	switch n := e.Tree.At(id); n.Kind {
	case syntax.Null:
		return Null
	case syntax.True, syntax.False:
		return Boolean
	case syntax.Number:
		return Number
	case syntax.String, syntax.Template, syntax.TemplateText:
		return String
	case syntax.Identifier, syntax.Member, syntax.Index:
		return e.reference(id).Kind
	case syntax.Unary:
		return e.unaryType(n.Unary())
	case syntax.Binary:
		return e.binaryType(n.Binary())
	case syntax.Conditional:
		return e.sharedType(n.Conditional().Then, n.Conditional().Else)
	case syntax.Sequence:
		last, _ := e.lastOperand(n.Sequence())
		return e.Type(last)
	case syntax.Assign:
		if n.Op == syntax.OpAssign {
			return e.Type(n.Assign().Value)
		}
	}
	return Unknown
}

func (e *Evaluator) unaryType(n *syntax.UnaryView) Kind {
	switch n.Op {
	case syntax.OpNot, syntax.OpDelete:
		return Boolean
	case syntax.OpTypeof:
		return String
	case syntax.OpVoid:
		return Undefined
	}
	// Unlike +, the operators - and ~ take a BigInt.
	if n.Op == syntax.OpAdd || e.Type(n.Operand) != Unknown {
		return Number
	}
	return Unknown
}

func (e *Evaluator) binaryType(n *syntax.BinaryView) Kind {
	switch {
	case n.Op == syntax.OpComma:
		return e.Type(n.Right)
	case IsLogical(n.Op):
		return e.sharedType(n.Right, n.Left)
	case isComparison(n.Op):
		return Boolean
	case n.Op == syntax.OpAdd:
		return e.sumType(n)
	// Mixing a BigInt with anything else throws, so one side is enough to rule it out.
	case n.Op == syntax.OpUShr, e.Type(n.Right) != Unknown, e.Type(n.Left) != Unknown:
		return Number
	}
	return Unknown
}

func (e *Evaluator) sumType(n *syntax.BinaryView) Kind {
	right := e.Type(n.Right)
	if right == String {
		return String
	}
	switch left := e.Type(n.Left); {
	case left == String:
		return String
	case left != Unknown && right != Unknown:
		return Number
	}
	return Unknown
}

// sharedType returns the type of two expressions, if they have the same.
func (e *Evaluator) sharedType(a, b syntax.NodeID) Kind {
	if kind := e.Type(a); kind != Unknown && kind == e.Type(b) {
		return kind
	}
	return Unknown
}

func isComparison(op syntax.Token) bool {
	return syntax.OpEq <= op && op <= syntax.OpGreaterEq || op == syntax.OpIn || op == syntax.OpInstanceof
}
