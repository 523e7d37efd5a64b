package shake

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// pureFunctions holds [Settings.PureFunctions] as a trie of names. A nil child ends a path.
type pureFunctions map[string]pureFunctions

func newPureFunctions(paths []string) pureFunctions {
	if len(paths) == 0 {
		return nil
	}
	root := pureFunctions{}
	for _, path := range paths {
		root.add(strings.Split(path, "."))
	}
	return root
}

func (p pureFunctions) add(path []string) {
	switch child, exists := p[path[0]]; {
	case len(path) == 1:
		p[path[0]] = nil
	case !exists:
		p[path[0]] = pureFunctions{}
		p[path[0]].add(path[1:])
	case child != nil:
		child.add(path[1:])
	}
}

// maxPureChain bounds the links of a chain, which is asked about at each of them.
const maxPureChain = 64

// match reports whether an expression is a chain of calls and members that
// starts with a pure function. If so, it calls visit with each operand, in order:
//
//	styled(a).attrs(b)`${c}`
func (p pureFunctions) match(m *link.Module, id syntax.NodeID, visit func(operand syntax.NodeID)) bool {
	tree := m.Tree
	links := make([]syntax.NodeID, 0, maxPureChain)
	for id = tree.Unwrap(id); tree.Kind(id) != syntax.Identifier; id = tree.Unwrap(startOfLink(tree.At(id))) {
		if id == syntax.None || len(links) == maxPureChain {
			return false
		}
		links = append(links, id)
	}
	slices.Reverse(links)

	rest, isListed := p[tree.StringValue(id)]
	for i := 0; rest != nil; i++ {
		if i == len(links) || tree.Kind(links[i]) != syntax.Member {
			return false
		}
		rest, isListed = rest[tree.MemberName(links[i])]
	}
	if !isListed || len(links) == 0 {
		return false
	}
	for _, id := range links {
		for operand, n := range tree.List(operandsOfLink(tree, id)) {
			if n.Kind == syntax.Spread {
				operand = n.Unary().Operand
			}
			visit(operand)
		}
	}
	return true
}

// startOfLink returns the callee or the object of a link of a chain, or [syntax.None] for any other node.
func startOfLink(n *syntax.Node) syntax.NodeID {
	switch n.Kind {
	case syntax.Call, syntax.New:
		return n.Call().Callee
	case syntax.TaggedTemplate:
		return n.TaggedTemplate().Tag
	case syntax.Member, syntax.Index:
		return n.Member().Object
	}
	return syntax.None
}

func operandsOfLink(tree *syntax.Tree, id syntax.NodeID) (first syntax.NodeID) {
	switch n := tree.At(id); n.Kind {
	case syntax.Call, syntax.New:
		return n.Call().Arguments
	case syntax.TaggedTemplate:
		return tree.Template(n.TaggedTemplate().Template).Parts
	default:
		return n.Member().Key
	}
}

// findPureStatements returns the statements in blocks and functions that only
// call a pure function, in order. Those at the top level are the dry run's.
//
//	function draw(shape) { console.log("draw", shape); … }
func (s *shaker) findPureStatements(m *link.Module) (found []analyze.Branch) {
	tree := m.Tree
	judge := eval.Evaluator{Code: &m.Code, ReadsPrimitives: true}
	judge.Read = func(id syntax.NodeID) eval.Effect {
		switch n := tree.At(id); {
		case n.Kind == syntax.This, n.Kind == syntax.Identifier && (s.GlobalsExist || m.Scopes.Symbols[m.SymbolOf(id)].Scope != scope.Outside):
			return eval.ReadsVariables
		case n.Kind != syntax.Identifier && s.PropertyReads == ReadsHaveNoEffects:
			return max(eval.ReadsVariables, judge.Effect(n.Member().Object), judge.Effect(n.Member().Key))
		}
		return eval.HasSideEffects
	}
	for parent := range syntax.NodeID(len(tree.Nodes)) {
		kind := tree.Kind(parent)
		for id := range tree.Children(parent) {
			effect := eval.Literal
			if n := tree.At(id); n.Kind == syntax.Expression &&
				s.pureFunctions.match(m, n.Expression().Value, func(operand syntax.NodeID) { effect = max(effect, judge.Effect(operand)) }) &&
				effect != eval.HasSideEffects {
				found = append(found, analyze.Branch{Node: id, Span: n.Span, Statement: id, IsBody: kind != syntax.Block && kind != syntax.Case})
			}
		}
	}
	slices.SortFunc(found, func(a, b analyze.Branch) int { return int(a.Start - b.Start) })
	return found
}
