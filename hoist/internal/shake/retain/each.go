package retain

// Each returns the size of all that each root keeps. The marked nodes count for nothing, and lead nowhere.
//
// A walk from each root would be quadratic where roots keep each other:
//
//	export function a() {}  export function b() { a(); }  export function c() { b(); }
//
// But a node keeps all that any one of its successors does. So each node takes
// over the marks of its heaviest successor, and walks only what it adds to those.
func (g *Graph) Each(roots []Node, marked []bool) []Size {
	c := condense(g, roots, marked)
	heirs := c.findHeirs(roots)

	totals, isMarked := make([]Size, len(c.Sizes)), make([]bool, len(c.Sizes))
	var visited []Node
	var inherit func(node Node, before Size)
	inherit = func(node Node, before Size) {
		var added Size
		bottom := len(visited)
		added, visited = c.mark(node, isMarked, visited)
		totals[node] = before.Plus(added)
		for _, heir := range heirs[node] {
			inherit(heir, totals[node])
		}
		for _, own := range visited[bottom:] {
			isMarked[own] = false
		}
		visited = visited[:bottom]
	}
	inherit(empty, Size{})

	sizes := make([]Size, len(roots))
	for i, root := range roots {
		sizes[i] = totals[c.componentOf[root]]
	}
	return sizes
}

// A condensation has one node for each set of nodes that keep each other. Successors come first.
type condensation struct {
	Graph
	componentOf []Node
}

// empty is the component of the marked nodes. It has no size and no edges.
const empty Node = 0

// condense is Tarjan's algorithm for strongly connected components.
func condense(g *Graph, roots []Node, marked []bool) *condensation {
	c := &condensation{Graph: *NewGraph(1), componentOf: make([]Node, len(g.Sizes))}
	// depths holds one more than a node's place on the stack, once it has been there.
	depths := make([]int32, len(g.Sizes))
	var stack []Node
	var visit func(node Node) (lowest int32)
	visit = func(node Node) (lowest int32) {
		stack = append(stack, node)
		depths[node], lowest = int32(len(stack)), int32(len(stack))
		for _, to := range g.Edges[node] {
			switch {
			case marked[to], c.componentOf[to] != empty:
			case depths[to] == 0:
				lowest = min(lowest, visit(to))
			default:
				lowest = min(lowest, depths[to])
			}
		}
		if lowest == depths[node] {
			c.addComponent(g, stack[lowest-1:])
			stack = stack[:lowest-1]
		}
		return lowest
	}
	for _, root := range roots {
		if !marked[root] && depths[root] == 0 {
			visit(root)
		}
	}
	return c
}

func (c *condensation) addComponent(g *Graph, members []Node) {
	component := Node(len(c.Sizes))
	c.Sizes, c.Edges = append(c.Sizes, Size{}), append(c.Edges, nil)
	for _, member := range members {
		c.componentOf[member] = component
	}
	for _, member := range members {
		c.Sizes[component] = c.Sizes[component].Plus(g.Sizes[member])
		for _, to := range g.Edges[member] {
			if other := c.componentOf[to]; other != component && other != empty {
				c.Link(component, other)
			}
		}
	}
}

// findHeirs returns, by component, those that take over its marks on the way to some root.
func (c *condensation) findHeirs(roots []Node) [][]Node {
	// The work of a walk is guessed by counting shared nodes once for each path to them.
	work, heaviest := make([]float64, len(c.Sizes)), make([]Node, len(c.Sizes))
	for node := Node(1); int(node) < len(work); node++ {
		work[node] = 1
		for _, to := range c.Edges[node] {
			work[node] += work[to]
			// Counts can overflow to infinity. Then the later component may well keep the earlier.
			if best := heaviest[node]; work[to] > work[best] || work[to] == work[best] && to > best {
				heaviest[node] = to
			}
		}
	}
	heirs, isListed := make([][]Node, len(c.Sizes)), make([]bool, len(c.Sizes))
	for _, root := range roots {
		for node := c.componentOf[root]; node != empty && !isListed[node]; node = heaviest[node] {
			heirs[heaviest[node]], isListed[node] = append(heirs[heaviest[node]], node), true
		}
	}
	return heirs
}
