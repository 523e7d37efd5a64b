package shake

import (
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A fold is a branch whose way is known, or a statement that goes whole: such a
// branch jumps over it, or it only calls one of [Settings.PureFunctions].
type fold struct {
	analyze.Branch
	// Decision is not known for a statement that goes whole.
	eval.Decision
}

// appendDead appends the code that a fold takes out.
func (f *fold) appendDead(spans []syntax.Span, tree *syntax.Tree) []syntax.Span {
	if !f.IsKnown {
		return append(spans, f.Span)
	}
	// The value of "DEBUG && log()" is its test.
	if f.IsConstant && (f.Taken != syntax.None || f.Statement != syntax.None) {
		spans = append(spans, tree.At(f.Test).Span)
	}
	if f.Dead != syntax.None {
		spans = append(spans, tree.At(f.Dead).Span)
	}
	return spans
}

// branchesIn returns those of some branches, which are in order, that start in a span.
func branchesIn(branches []analyze.Branch, span syntax.Span) []analyze.Branch {
	at := func(pos syntax.Pos) int {
		return sort.Search(len(branches), func(i int) bool { return branches[i].Start >= pos })
	}
	return branches[at(span.Start):at(span.End)]
}

// findFolds adds the folds in a span, and sets dead to what they take out, in order and apart.
func (c *scanner) findFolds(span syntax.Span) {
	tree, first := c.module.Tree, len(c.folds)
	var jumpedUntil syntax.Pos
	for _, branch := range branchesIn(c.module.Branches, span) {
		decision := c.evaluator.Decide(branch.Node)
		if !decision.IsKnown || !decision.IsConstant && decision.Dead == syntax.None {
			continue
		}
		c.folds = append(c.folds, fold{branch, decision})
		if n := tree.At(branch.Node); n.Kind == syntax.If && n.Start >= jumpedUntil && branch.Node != c.part.Node && eval.Jumps(tree, decision.Taken) {
			jumpedUntil = c.foldFollowing(n)
		}
	}
	for i := range c.folds[first:] {
		c.dead = c.folds[first+i].appendDead(c.dead, tree)
	}
	c.dead = analyze.Outermost(c.dead)
	c.foldPureStatements(span)

	// A fold inside dead code goes with that.
	kept := slices.DeleteFunc(c.folds[first:], func(f fold) bool {
		around := spanAround(c.dead, f.Start)
		return around.Contains(f.Span) && (f.IsKnown || around != f.Span)
	})
	c.folds = c.folds[:first+len(kept)]
}

// foldPureStatements adds those in a span that are not dead already.
func (c *scanner) foldPureStatements(span syntax.Span) {
	count := len(c.dead)
	for _, statement := range branchesIn(c.modules[c.part.module].pureStatements, span) {
		if !spanAround(c.dead[:count], statement.Start).Contains(statement.Span) {
			c.folds, c.dead = append(c.folds, fold{Branch: statement}), append(c.dead, statement.Span)
		}
	}
	if len(c.dead) > count {
		c.dead = analyze.Outermost(c.dead)
	}
}

// spanAround returns the one of some spans, which are in order and apart, that holds a place, or the empty span.
func spanAround(spans []syntax.Span, pos syntax.Pos) syntax.Span {
	if i := sort.Search(len(spans), func(i int) bool { return spans[i].End > pos }); i < len(spans) && spans[i].Start <= pos {
		return spans[i]
	}
	return syntax.Span{}
}

// foldFollowing folds the statements after one that jumps, and returns where they end.
// Declarations other than var stay, since earlier code sees their names.
func (c *scanner) foldFollowing(jump *syntax.Node) (end syntax.Pos) {
	for id, n := range c.module.Tree.List(jump.Next) {
		end = n.End
		switch n.Kind {
		case syntax.Variables:
			if n.Op != syntax.Var {
				continue
			}
		case syntax.Expression, syntax.Block, syntax.If, syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile,
			syntax.Switch, syntax.Try, syntax.Return, syntax.Throw, syntax.Break, syntax.Continue:
		default:
			continue
		}
		c.folds = append(c.folds, fold{Branch: analyze.Branch{Node: id, Span: n.Span, Statement: id}})
	}
	return end
}
