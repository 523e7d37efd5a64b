package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Branch is an If, a Conditional, or one of &&, || and ??.
type Branch struct {
	Node syntax.NodeID
	syntax.Span
	// Statement is the statement that consists of nothing else, if there is one.
	Statement syntax.NodeID
	// IsOperand reports that it is called, deleted or given to typeof, so that
	// a variable or member in its place would act differently:
	//
	//	(true && a.b)(); // "this" is not a
	IsOperand bool
}

// A Decision is what is known of the way that a branch goes.
type Decision struct {
	IsKnown bool
	// TakesFirst reports that the node's B runs.
	TakesFirst bool
	// IsConstant reports that the test need not run, which "f() && false" must.
	IsConstant bool
}

// Decide finds the way that a branch goes.
func (e *Evaluator) Decide(branch *syntax.Node) Decision {
	if branch.Kind == syntax.Binary && branch.Op == syntax.OpNullish {
		test := e.Evaluate(branch.A)
		return Decision{test.Kind != Unknown, test.IsNullish(), true}
	}
	decision := e.truth(branch.A)
	decision.TakesFirst = decision.TakesFirst != (branch.Kind == syntax.Binary && branch.Op == syntax.OpOr)
	return decision
}

// truth decides an if statement that has the given test.
func (e *Evaluator) truth(test syntax.NodeID) Decision {
	n := e.Tree.At(e.Tree.Unwrap(test))
	if n.Op != syntax.OpNot && n.Op != syntax.OpAnd && n.Op != syntax.OpOr {
		value := e.Evaluate(test)
		return Decision{value.Kind != Unknown, value.IsTruthy(), true}
	}
	if !e.Step() {
		return Decision{}
	}
	e.depth++
	defer func() { e.depth-- }()

	left := e.truth(n.A)
	if n.Op == syntax.OpNot {
		left.TakesFirst = !left.TakesFirst
		return left
	}
	settles := func(side Decision) bool { return side.IsKnown && side.TakesFirst == (n.Op == syntax.OpOr) }
	if settles(left) {
		return left
	}
	right := e.truth(n.B)
	return Decision{settles(right) || left.IsKnown && right.IsKnown, right.TakesFirst, left.IsKnown && left.IsConstant && right.IsConstant}
}

// Arms returns the child of a branch that runs and the one that does not. Either may be [syntax.None].
func (d Decision) Arms(branch *syntax.Node) (taken, dead syntax.NodeID) {
	if d.TakesFirst {
		return branch.B, branch.C
	}
	return branch.C, branch.B
}

// deadBranches returns the code that a constant condition rules out, in order
// and apart. It asks only the branches around some places, which are in order.
func (e *Evaluator) deadBranches(around []syntax.Pos) []syntax.Span {
	var spans []syntax.Span
	for _, branch := range e.Branches {
		if next, _ := slices.BinarySearch(around, branch.Start); next == len(around) || around[next] >= branch.End {
			continue
		}
		n := e.Tree.At(branch.Node)
		if decision := e.Decide(n); decision.IsKnown {
			if _, dead := decision.Arms(n); dead != syntax.None {
				spans = append(spans, e.Tree.At(dead).Span)
			}
		}
	}
	return Outermost(spans)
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

// noteBranch records a branch that is an expression.
func (w *walker) noteBranch(id syntax.NodeID, role Role) {
	branch := Branch{Node: id, Span: w.nodes[id].Span, IsOperand: role != 0}
	if w.Tree.Unwrap(w.nodes[w.lastStatement].A) == id {
		branch.Statement = w.lastStatement
	}
	w.branches = append(w.branches, branch)
}
