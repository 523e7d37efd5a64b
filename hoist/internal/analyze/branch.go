package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Branch is an If, a While, a Conditional, or one of &&, || and ??.
type Branch struct {
	Node syntax.NodeID
	syntax.Span
	// Statement is the statement that consists of nothing else, if there is one.
	Statement syntax.NodeID
	// IsBody reports that Statement stands in no list, so that something must
	// take its place if it goes. IsElse reports that it follows "else".
	//
	//	for (;;) if (DEBUG) log();
	IsBody, IsElse bool
	// IsOperand reports that it is called, deleted or given to typeof, so that
	// a variable or member in its place would act differently:
	//
	//	(true && a.b)(); // "this" is not a
	IsOperand bool
}

// deadBranches returns the code that a constant condition rules out, in order
// and apart. It asks only the branches around some places, which are in order.
func (w *walker) deadBranches(around []syntax.Pos) []syntax.Span {
	var spans []syntax.Span
	evaluator := eval.Evaluator{Code: &w.Code}
	for _, branch := range w.Branches {
		if next, _ := slices.BinarySearch(around, branch.Start); next == len(around) || around[next] >= branch.End {
			continue
		}
		if dead := evaluator.Decide(branch.Node).Dead; dead != syntax.None {
			spans = append(spans, w.nodes[dead].Span)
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

// noteBranch records a branch, before the walk goes into it.
func (w *walker) noteBranch(id syntax.NodeID, role Role) {
	branch := Branch{Node: id, Span: w.nodes[id].Span, IsOperand: role != 0}
	if kind := w.Tree.Kind(id); kind == syntax.If || kind == syntax.While {
		branch.Statement = id
	} else if w.Tree.Unwrap(w.Tree.Expression(w.lastStatement).Value) == id {
		branch.Statement = w.lastStatement
	}
	if branch.Statement != syntax.None {
		branch.IsBody, branch.IsElse = branch.Statement == w.lastBody, branch.Statement == w.lastElse
	}
	w.branches = append(w.branches, branch)
}
