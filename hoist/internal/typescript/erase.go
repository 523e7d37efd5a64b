package typescript

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// erase cuts out the type syntax in the midst of code. Line breaks go with it,
// so none ends a return early, and rendering writes the semicolons that it stood for.
func (p *planner) erase() {
	for _, e := range p.Tree.Erased {
		if e.Kind == syntax.ErasedPrefix {
			e.End = p.beforeComments(e.Span)
		}
		switch e.Kind {
		case syntax.ErasedMember:
			p.Edits.Remove(p.withOwnComments(e.Span))
		case syntax.ErasedReturnType:
			p.text(" ").replace(edit.Expression, e.Span)
		default:
			p.Edits.Erase(e.Span)
		}
	}
}

// withOwnComments extends a span over the comments above it, and one that ends its line.
func (p *planner) withOwnComments(s syntax.Span) syntax.Span {
	if end := p.EndOfTrailingComment(s.End); !analyze.IsLicence(strings.TrimSpace(p.source[s.End:end])) {
		s.End = end
	}
	return p.WithComments(s)
}

// beforeComments returns the end of a prefix without the comments of what follows it:
//
//	<T>/*#__PURE__*/ make()
func (p *planner) beforeComments(prefix syntax.Span) syntax.Pos {
	if !strings.Contains(p.Tree.Text(prefix), "/") {
		return prefix.End
	}
	last := p.tokenBefore(prefix.End)
	slash := strings.IndexByte(p.source[last:prefix.End], '/')
	// A line break may stay only where no semicolon can come of it.
	if slash < 0 || p.source[last] != ',' && strings.ContainsAny(p.source[last:prefix.End], "\n\r\u2028\u2029") {
		return prefix.End
	}
	return last + syntax.Pos(slash)
}

func (p *planner) typeStatement(n *syntax.Node) {
	if n.Is(syntax.Bare) {
		p.textAt("{}", n.Start).replace(edit.Statement, n.Span)
	} else {
		p.Edits.Remove(p.withOwnComments(n.Span))
	}
}

// cast keeps the operand of "<T>" from being read as a block or a declaration:
//
//	() => <T>{ a: 1 }
func (p *planner) cast(n *syntax.ParenView) {
	if p.nodes[n.Inner].Start == n.Start || !p.StartsLikeStatement(n.Inner) {
		return
	}
	// After these tokens it is sure to be read as an expression.
	if before := p.tokenBefore(n.Start); before >= 0 {
		isArrow := strings.HasPrefix(p.source[before:], "=>")
		if !isArrow && strings.IndexByte("=([,", p.source[before]) >= 0 || p.wordAt(before) == "return" {
			return
		}
	}
	p.Edits.Wrap(edit.Folded, n.Span, "(", ")")
}

// keepGrouping writes the parentheses that a cast stands for:
//
//	a + b as number * c
func (p *planner) keepGrouping(n *syntax.BinaryView) {
	inner := &p.nodes[p.withoutCasts(n.Left)]
	isUnary := inner.Kind == syntax.Unary || inner.Kind == syntax.Await
	if inner.Kind == syntax.Binary && n.Op.TakesOperandFrom(inner.Op) || isUnary && n.Op == syntax.OpPow {
		p.Edits.Wrap(edit.Folded, p.nodes[n.Left].Span, "(", ")")
	}
}

func (p *planner) withoutCasts(id syntax.NodeID) syntax.NodeID {
	for p.Tree.Kind(id) == syntax.Cast {
		id = p.Tree.Paren(id).Inner
	}
	return id
}

// dropParentheses takes out those that only a cast needed:
//
//	(value as Text).length
func (p *planner) dropParentheses(n *syntax.ParenView) {
	cast := &p.nodes[n.Inner]
	if cast.Start != n.Start+1 || cast.End != n.End-1 {
		return
	}
	root, hasCall := p.withoutCasts(n.Inner), false
	for link := &p.nodes[root]; !link.Is(syntax.InChain); link = &p.nodes[root] {
		if link.Kind == syntax.Call {
			root, hasCall = p.withoutCasts(link.Call().Callee), true
		} else if link.Kind == syntax.Member || link.Kind == syntax.Index || link.Kind == syntax.PrivateMember {
			root = p.withoutCasts(link.Member().Object)
		} else {
			break
		}
	}
	switch kind := p.Tree.Kind(root); {
	case kind != syntax.Identifier && kind != syntax.This:
	case kind == syntax.Identifier && (p.Uses[p.UseOf(root)].Is(analyze.Replaced) || p.Tree.StringValue(root) == "async"):
	case hasCall && p.wordAt(p.tokenBefore(n.Start)) == "new":
	default:
		p.Edits.Erase(span(n.Start, cast.Start))
		p.Edits.Erase(span(cast.End, n.End))
	}
}
