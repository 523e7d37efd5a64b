package eval

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An Evaluator answers questions about the expressions of some code. It reads
// only the nodes under the one in question, so goroutines can share the code
// if each has an evaluator of its own. All fields but Code are optional.
type Evaluator struct {
	*Code
	// Variable gives the value of an Identifier, a Member or an Index. It may
	// call [Evaluator.Value], and may change Code for the length of that call.
	Variable func(syntax.NodeID) Value
	// Read gives the effect of reading an Identifier, a Member, an Index or This.
	// Without it, a variable is taken to be initialized.
	Read func(syntax.NodeID) Effect
	// IsOuter reports whether a name that looks like a global is declared in code around the tree.
	IsOuter func(syntax.Name) bool
	// ReadsPrimitives takes all variables and members for primitives, as a type checker may have shown.
	ReadsPrimitives bool

	depth, steps int
}

// maxSteps bounds the work on one question. Constants can refer to each other
// in a ring, and a long chain such as a && b && c is asked about at every link.
const maxSteps = 512

// Step counts a unit of work toward the current question, and reports whether there was room for it.
func (e *Evaluator) Step() bool {
	if e.depth == 0 {
		e.steps = 0
	}
	e.steps++
	return e.steps <= maxSteps
}

// enter begins a nested question if there is room for it. Then leave must follow.
func (e *Evaluator) enter() bool {
	if !e.Step() {
		return false
	}
	e.depth++
	return true
}

func (e *Evaluator) leave() { e.depth-- }

// An outcome is the value that an expression has if it does not throw.
type outcome struct {
	Value
	// mustRun reports that the value cannot stand in for the expression:
	//
	//	log(), false
	mustRun bool
}

// after returns the outcome of an expression that evaluates another first.
func (o outcome) after(first outcome) outcome {
	return outcome{o.Value, o.mustRun || first.mustRun || !first.IsKnown()}
}

// Value returns the constant that can stand in for an expression, which may be [Unknown].
func (e *Evaluator) Value(id syntax.NodeID) Value {
	if result := e.outcome(id); !result.mustRun {
		return result.Value
	}
	return Value{}
}

func (e *Evaluator) outcome(id syntax.NodeID) outcome {
	if !e.enter() {
		return outcome{}
	}
	result := e.evaluate(e.Tree.Unwrap(id))
	e.leave()
	return result
}

func (e *Evaluator) evaluate(id syntax.NodeID) outcome {
	switch n := e.Tree.At(id); n.Kind {
	case syntax.Identifier, syntax.Member, syntax.Index:
		return outcome{Value: e.reference(id)}
	case syntax.Unary:
		operand := e.outcome(n.Unary().Operand)
		if n.Op == syntax.OpVoid {
			return outcome{Value: Value{Kind: Undefined}}.after(operand)
		}
		return outcome{Unary(n.Op, operand.Value), operand.mustRun}
	case syntax.Binary:
		return e.binary(n.Binary())
	case syntax.Conditional:
		return e.conditional(n.Conditional())
	case syntax.Template:
		return e.template(n.Template())
	case syntax.Sequence:
		return e.sequence(n.Sequence())
	}
	return outcome{Value: OfLiteral(e.Tree, id)}
}

func (e *Evaluator) reference(id syntax.NodeID) Value {
	switch define := e.Defined[id]; {
	case define != nil:
		return define.Value
	case e.isUndefined(id):
		return Value{Kind: Undefined}
	case e.Variable != nil:
		return e.Variable(id)
	}
	return Value{}
}

func (e *Evaluator) isUndefined(id syntax.NodeID) bool {
	n := e.Tree.At(id)
	return n.Kind == syntax.Identifier && n.Name() == syntax.NameUndefined && e.isUndeclared(id)
}

// isUndeclared reports whether a node is the name of a global.
func (e *Evaluator) isUndeclared(id syntax.NodeID) bool {
	n := e.Tree.At(id)
	return n.Kind == syntax.Identifier && e.Scopes.Symbols[e.SymbolOf(id)].Scope == scope.Outside && (e.IsOuter == nil || !e.IsOuter(n.Name()))
}

func (e *Evaluator) binary(n *syntax.BinaryView) outcome {
	left := e.outcome(n.Left)
	switch {
	case n.Op == syntax.OpComma:
		return e.outcome(n.Right).after(left)
	case !left.IsKnown():
		return outcome{}
	case !IsLogical(n.Op):
		right := e.outcome(n.Right)
		return outcome{Binary(n.Op, left.Value, right.Value), left.mustRun || right.mustRun}
	case takesRight(n.Op, left.Value):
		return e.outcome(n.Right).after(left)
	}
	return left
}

func (e *Evaluator) conditional(n *syntax.ConditionalView) outcome {
	switch test := e.outcome(n.Test); {
	case !test.IsKnown():
		return outcome{}
	case test.IsTruthy():
		return e.outcome(n.Then).after(test)
	default:
		return e.outcome(n.Else).after(test)
	}
}

func (e *Evaluator) template(n *syntax.TemplateView) outcome {
	result := outcome{Value: OfString("")}
	for id := n.Parts; id != syntax.None && result.IsKnown(); id = e.Tree.At(id).Next {
		part := e.outcome(id)
		result = outcome{Binary(syntax.OpAdd, result.Value, part.Value), result.mustRun || part.mustRun}
	}
	return result
}

func (e *Evaluator) sequence(n *syntax.SequenceView) outcome {
	last, mustRun := e.lastOperand(n)
	result := e.outcome(last)
	return outcome{result.Value, result.mustRun || mustRun}
}

// lastOperand returns the operand that gives a sequence its value, and whether any before it must run.
func (e *Evaluator) lastOperand(n *syntax.SequenceView) (last syntax.NodeID, mustRun bool) {
	for last = n.Expressions; e.Tree.At(last).Next != syntax.None; last = e.Tree.At(last).Next {
		mustRun = mustRun || !e.Value(last).IsKnown()
	}
	return last, mustRun
}
