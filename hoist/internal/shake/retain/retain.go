// Package retain measures a graph in which each node keeps others alive.
package retain

import "slices"

// A Size is the length of some code, as it is and minified.
type Size struct{ Bytes, Minified int }

// Plus returns the sum of two sizes.
func (s Size) Plus(other Size) Size { return Size{s.Bytes + other.Bytes, s.Minified + other.Minified} }

// Minus returns the difference of two sizes.
func (s Size) Minus(other Size) Size { return Size{s.Bytes - other.Bytes, s.Minified - other.Minified} }

// A Node indexes the slices of a [Graph].
type Node int32

// A Graph says what each node weighs, and which others it keeps alive.
type Graph struct {
	Sizes []Size
	Edges [][]Node
}

// NewGraph returns a graph of empty nodes with no edges.
func NewGraph(count int) *Graph { return &Graph{make([]Size, count), make([][]Node, count)} }

// Add adds an empty node that keeps others.
func (g *Graph) Add(kept []Node) Node {
	g.Sizes, g.Edges = append(g.Sizes, Size{}), append(g.Edges, kept)
	return Node(len(g.Sizes) - 1)
}

// Link makes one node keep another.
func (g *Graph) Link(from, to Node) { g.Edges[from] = append(g.Edges[from], to) }

// Mark marks what a node keeps, itself included, and returns the size of what was not marked yet.
func (g *Graph) Mark(root Node, marked []bool) Size {
	size, _ := g.mark(root, marked, nil)
	return size
}

// mark also appends the nodes that it marks.
func (g *Graph) mark(root Node, marked []bool, visited []Node) (Size, []Node) {
	var size Size
	if marked[root] {
		return size, visited
	}
	next := len(visited)
	marked[root], visited = true, append(visited, root)
	for ; next < len(visited); next++ {
		size = size.Plus(g.Sizes[visited[next]])
		for _, to := range g.Edges[visited[next]] {
			if !marked[to] {
				marked[to], visited = true, append(visited, to)
			}
		}
	}
	return size, visited
}

// Exclusive returns, for each group of roots, the size of what no other group
// keeps. The marked nodes count for nothing, and lead nowhere.
func (g *Graph) Exclusive(groups [][]Node, marked []bool) []Size {
	// A node goes from nobody to one group and then to several, so it is visited at most twice.
	const nobody, several = -1, -2
	owners := slices.Repeat([]int{nobody}, len(g.Sizes))
	var stack []Node
	claim := func(node Node, owner int) {
		switch old := owners[node]; {
		case marked[node], old == owner, old == several:
			return
		case old != nobody:
			owner = several
		}
		owners[node], stack = owner, append(stack, node)
	}
	for group, roots := range groups {
		for _, root := range roots {
			claim(root, group)
		}
		for len(stack) > 0 {
			node := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, to := range g.Edges[node] {
				claim(to, owners[node])
			}
		}
	}
	sizes := make([]Size, len(groups))
	for node, owner := range owners {
		if owner >= 0 {
			sizes[owner] = sizes[owner].Plus(g.Sizes[node])
		}
	}
	return sizes
}
