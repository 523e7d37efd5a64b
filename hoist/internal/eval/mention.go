package eval

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A MentionGraph finds how early each function can run, given where functions are mentioned:
//
//	function a() { b(); }  // b is mentioned in a
//	a();                   // a is mentioned here, so b can run from here on too
type MentionGraph struct {
	// first holds each function's first mention outside the others.
	first []syntax.Pos
	// latest holds, by function, one more than the index of its last edge.
	latest []int32
	edges  []mentionEdge
}

// A mentionEdge is a link of the list of what one function mentions.
type mentionEdge struct {
	to       scope.SymbolID
	previous int32
}

// NewMentionGraph returns a graph for the symbols below count.
func NewMentionGraph(count int) *MentionGraph {
	return &MentionGraph{first: slices.Repeat([]syntax.Pos{Never}, count), latest: make([]int32, count)}
}

// Grow makes room for so many calls of [MentionGraph.MentionIn].
func (g *MentionGraph) Grow(count int) { g.edges = slices.Grow(g.edges, count) }

// MentionAt notes a mention by code that runs in its turn.
func (g *MentionGraph) MentionAt(function scope.SymbolID, at syntax.Pos) {
	g.first[function] = min(g.first[function], at)
}

// MentionIn notes a mention inside another function.
func (g *MentionGraph) MentionIn(function, holder scope.SymbolID) {
	g.edges = append(g.edges, mentionEdge{function, g.latest[holder]})
	g.latest[holder] = int32(len(g.edges))
}

// Earliest returns, by symbol, the first place from which code can get to a function, or [Never].
func (g *MentionGraph) Earliest() []syntax.Pos {
	var roots []scope.SymbolID
	for function, at := range g.first {
		if at != Never {
			roots = append(roots, scope.SymbolID(function))
		}
	}
	// In this order the first visit to a function is its earliest, so each edge is followed once.
	slices.SortFunc(roots, func(a, b scope.SymbolID) int { return cmp.Compare(g.first[a], g.first[b]) })

	earliest := slices.Repeat([]syntax.Pos{Never}, len(g.first))
	var stack []scope.SymbolID
	for _, root := range roots {
		for stack = append(stack, root); len(stack) > 0; {
			function := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if earliest[function] != Never {
				continue
			}
			earliest[function] = g.first[root]
			for i := g.latest[function]; i > 0; i = g.edges[i-1].previous {
				stack = append(stack, g.edges[i-1].to)
			}
		}
	}
	return earliest
}
