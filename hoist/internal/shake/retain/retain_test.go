package retain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The oracle is one plain walk for each question.
func TestRandomGraphs(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		count := 1 + random.IntN(40)
		node := func() Node { return Node(random.IntN(count)) }
		g, marked := NewGraph(count), make([]bool, count)
		for i := range count {
			g.Sizes[i], marked[i] = Size{random.IntN(1000), random.IntN(100)}, random.IntN(10) == 0
		}
		for range random.IntN(2 * count) {
			g.Link(node(), node())
		}
		kept := func(roots []Node) (size Size) {
			seen := slices.Clone(marked)
			for _, root := range roots {
				size = size.Plus(g.Mark(root, seen))
			}
			return size
		}

		groups := [][]Node{{node()}, {node(), node()}, {}, {node(), node(), node()}}
		roots := slices.Concat(groups...)
		var each, exclusive []Size
		for _, root := range roots {
			each = append(each, kept([]Node{root}))
		}
		for i := range groups {
			exclusive = append(exclusive, kept(roots).Minus(kept(slices.Concat(slices.Concat(groups[:i], groups[i+1:])...))))
		}
		if diff := cmp.Diff([][]Size{each, exclusive}, [][]Size{g.Each(roots, marked), g.Exclusive(groups, marked)}); diff != "" {
			t.Fatalf("seed %d, edges %v (-want +got):\n%s", seed, g.Edges, diff)
		}
	}
}

// A walk from each root would not end on this graph.
func TestLongChain(t *testing.T) {
	const count = 300_000
	g, roots := NewGraph(count), make([]Node, count)
	for node := range Node(count) {
		g.Sizes[node], roots[node] = Size{Bytes: 1}, node
		g.Edges[node] = []Node{0, max(node-2, 0), max(node-1, 0)}
	}
	for i, size := range g.Each(roots, make([]bool, count)) {
		if size.Bytes != i+1 {
			t.Fatalf("node %d keeps %d bytes", i, size.Bytes)
		}
	}
}
