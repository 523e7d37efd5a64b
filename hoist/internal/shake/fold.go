package shake

import (
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A fold is a branch whose way is known, or a statement that such a branch jumps over.
type fold struct {
	analyze.Branch
	// Decision is not known for a statement that is jumped over.
	analyze.Decision
}

// appendDead appends the code that a fold takes out.
func (f *fold) appendDead(spans []syntax.Span, tree *syntax.Tree) []syntax.Span {
	n := tree.At(f.Node)
	if !f.IsKnown {
		return append(spans, n.Span)
	}
	taken, dead := f.Arms(n)
	// The value of "DEBUG && log()" is its test.
	if f.IsConstant && (taken != syntax.None || f.Statement != syntax.None) {
		spans = append(spans, tree.At(n.A).Span)
	}
	if dead != syntax.None {
		spans = append(spans, tree.At(dead).Span)
	}
	return spans
}

func branchesIn(m *link.Module, span syntax.Span) []analyze.Branch {
	at := func(pos syntax.Pos) int {
		return sort.Search(len(m.Branches), func(i int) bool { return m.Branches[i].Start >= pos })
	}
	return m.Branches[at(span.Start):at(span.End)]
}

// findFolds adds the folds in a span, and sets dead to what they take out, in order and apart.
func (c *scanner) findFolds(span syntax.Span) {
	tree, first := c.module.Tree, len(c.folds)
	var jumpedUntil syntax.Pos
	for _, branch := range branchesIn(c.module, span) {
		n := tree.At(branch.Node)
		decision := c.evaluator.Decide(n)
		if !decision.IsKnown {
			continue
		}
		taken, dead := decision.Arms(n)
		if !decision.IsConstant && dead == syntax.None {
			continue
		}
		c.folds = append(c.folds, fold{branch, decision})
		if n.Kind == syntax.If && n.Start >= jumpedUntil && branch.Node != c.part.Node && jumps(tree, taken) {
			jumpedUntil = c.foldFollowing(n)
		}
	}
	if first == len(c.folds) {
		return
	}

	for i := range c.folds[first:] {
		c.dead = c.folds[first+i].appendDead(c.dead, tree)
	}
	c.dead = analyze.Outermost(c.dead)
	kept := slices.DeleteFunc(c.folds[first:], func(f fold) bool {
		span := tree.At(f.Node).Span
		around := spanAround(c.dead, span.Start)
		return around.Contains(span) && (f.IsKnown || around != span)
	})
	c.folds = c.folds[:first+len(kept)]
}

// spanAround returns the one of some spans, which are in order and apart, that holds a place, or the empty span.
func spanAround(spans []syntax.Span, pos syntax.Pos) syntax.Span {
	if i := sort.Search(len(spans), func(i int) bool { return spans[i].End > pos }); i < len(spans) && spans[i].Start <= pos {
		return spans[i]
	}
	return syntax.Span{}
}

// jumps reports whether a statement never goes on to the next.
func jumps(tree *syntax.Tree, statement syntax.NodeID) bool {
	switch n := tree.At(statement); n.Kind {
	case syntax.Return, syntax.Throw, syntax.Break, syntax.Continue:
		return true
	case syntax.Block:
		for inner := range tree.List(n.A) {
			if jumps(tree, inner) {
				return true
			}
		}
	}
	return false
}

// foldFollowing folds the statements after one that jumps, and returns where they end.
// Declarations other than var stay, since earlier code sees their names.
func (c *scanner) foldFollowing(jump *syntax.Node) (end syntax.Pos) {
	for id, n := range c.module.Tree.List(jump.Next) {
		switch end = n.End; n.Kind {
		case syntax.Variables:
			if n.Op != syntax.Var {
				continue
			}
		case syntax.Expression, syntax.Block, syntax.If, syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile,
			syntax.Switch, syntax.Try, syntax.Return, syntax.Throw, syntax.Break, syntax.Continue:
		default:
			continue
		}
		c.folds = append(c.folds, fold{Branch: analyze.Branch{Node: id, Statement: id}})
	}
	return end
}
