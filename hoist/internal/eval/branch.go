package eval

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// A Decision is what is known of the way that a branch goes.
type Decision struct {
	IsKnown bool
	// IsConstant reports that the test need not run, which "f() && false" must.
	IsConstant bool
	// Taken is the child that runs after Test, and Dead the one that never does. Either may be [syntax.None].
	Test, Taken, Dead syntax.NodeID
}

// Decide finds the way that an If, a While, a Conditional or one of &&, || and ?? goes.
func (e *Evaluator) Decide(branch syntax.NodeID) Decision {
	switch n := e.Tree.At(branch); {
	case n.Kind == syntax.If:
		return e.truth(n.If().Test).choose(n.If().Test, n.If().Then, n.If().Else)
	case n.Kind == syntax.Conditional:
		return e.truth(n.Conditional().Test).choose(n.Conditional().Test, n.Conditional().Then, n.Conditional().Else)
	case n.Kind == syntax.While:
		// Only a loop that never starts is like an if statement.
		if test := e.truth(n.While().Test); !test.isTruthy {
			return test.choose(n.While().Test, n.While().Body, syntax.None)
		}
	case n.Kind == syntax.Binary && IsLogical(n.Op):
		return e.goesOn(n.Binary()).choose(n.Binary().Left, n.Binary().Right, syntax.None)
	}
	return Decision{}
}

// Truth reports whether an expression is truthy, if that is known. It may still have side effects.
func (e *Evaluator) Truth(id syntax.NodeID) (isTruthy, isKnown bool) {
	result := e.truth(id)
	return result.isTruthy, result.isKnown
}

// A truth is like an [outcome], where only the conversion to a boolean matters.
// That is known more often: "f() && false" has no known value, but is falsy.
type truth struct{ isKnown, isTruthy, mustRun bool }

func (t truth) not() truth { return truth{t.isKnown, !t.isTruthy, t.mustRun} }

func (t truth) choose(test, then, otherwise syntax.NodeID) Decision {
	switch {
	case !t.isKnown:
		return Decision{}
	case t.isTruthy:
		return Decision{true, !t.mustRun, test, then, otherwise}
	}
	return Decision{true, !t.mustRun, test, otherwise, then}
}

// goesOn is true if a logical operator evaluates its right side.
func (e *Evaluator) goesOn(n *syntax.BinaryView) truth {
	switch n.Op {
	case syntax.OpAnd:
		return e.truth(n.Left)
	case syntax.OpOr:
		return e.truth(n.Left).not()
	}
	left := e.outcome(n.Left)
	return truth{left.IsKnown(), left.IsNullish(), left.mustRun}
}

func (e *Evaluator) truth(id syntax.NodeID) (result truth) {
	if !e.enter() {
		return truth{}
	}
	switch n := e.Tree.At(e.Tree.Unwrap(id)); {
	case n.Kind == syntax.Unary && n.Op == syntax.OpNot:
		result = e.truth(n.Unary().Operand).not()
	case n.Kind == syntax.Binary && (n.Op == syntax.OpAnd || n.Op == syntax.OpOr):
		result = e.logicalTruth(n.Binary())
	case n.Kind == syntax.Sequence:
		last, mustRun := e.lastOperand(n.Sequence())
		result = e.truth(last)
		result.mustRun = result.mustRun || mustRun
	default:
		value := e.outcome(id)
		result = truth{value.IsKnown(), value.IsTruthy(), value.mustRun}
	}
	e.leave()
	return result
}

func (e *Evaluator) logicalTruth(n *syntax.BinaryView) truth {
	decides := func(side truth) bool { return side.isKnown && side.isTruthy == (n.Op == syntax.OpOr) }
	left := e.truth(n.Left)
	if decides(left) {
		return left
	}
	right := e.truth(n.Right)
	return truth{decides(right) || left.isKnown && right.isKnown, right.isTruthy, !left.isKnown || left.mustRun || right.mustRun}
}

// Jumps reports whether a statement plainly never lets control reach the next one.
func Jumps(tree *syntax.Tree, statement syntax.NodeID) bool {
	switch n := tree.At(statement); n.Kind {
	case syntax.Return, syntax.Throw, syntax.Break, syntax.Continue:
		return true
	case syntax.Block:
		for inner := range tree.List(n.Block().Statements) {
			if Jumps(tree, inner) {
				return true
			}
		}
	}
	return false
}

// ProvesGlobal reports whether a test with the given result shows that a global exists:
//
//	typeof window !== "undefined" && window
func (c *Code) ProvesGlobal(test syntax.NodeID, result bool, global syntax.Name) bool {
	tree := c.Tree
	comparison := tree.Binary(tree.Unwrap(test))
	isEqual := comparison.Op == syntax.OpEq || comparison.Op == syntax.OpStrictEq
	if comparison.Kind != syntax.Binary || !isEqual && comparison.Op != syntax.OpNotEq && comparison.Op != syntax.OpStrictNotEq {
		return false
	}
	probe, typeName := comparison.Left, comparison.Right
	if tree.Kind(probe) == syntax.String {
		probe, typeName = typeName, probe
	}
	return tree.At(probe).Op == syntax.OpTypeof && c.IsGlobal(tree.Unary(probe).Operand, global) && tree.Kind(typeName) == syntax.String &&
		(isEqual == result) != (tree.StringValue(typeName) == "undefined")
}
