package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// A costGraph says what keeps what alive, in the code that stays. Its nodes are
// the parts, then their remnants, the bindings, the modules and the runtime's table.
type costGraph struct {
	shaker *shaker
	bytes  []int32
	edges  [][]costNode
}

type costNode int32

func (g *costGraph) remnant(id partID) costNode { return costNode(len(g.shaker.parts) + int(id)) }

func (g *costGraph) binding(id link.BindingID) costNode {
	return costNode(2*len(g.shaker.parts) + int(id))
}

func (g *costGraph) module(id graph.ModuleID) costNode {
	return costNode(2*len(g.shaker.parts) + len(g.shaker.declarations) + int(id))
}

func (g *costGraph) table() costNode { return g.module(graph.ModuleID(len(g.shaker.modules))) }

// effectOf returns the least that has a part's effect.
func (g *costGraph) effectOf(id partID) costNode {
	if g.shaker.parts[id].remnant != nil {
		return g.remnant(id)
	}
	return costNode(id)
}

func (g *costGraph) link(from, to costNode) { g.edges[from] = append(g.edges[from], to) }

func (s *shaker) newCostGraph(out Output) *costGraph {
	g := &costGraph{shaker: s}
	g.bytes, g.edges = make([]int32, g.table()+1), make([][]costNode, g.table()+1)
	g.bytes[g.table()] = int32(out.RuntimeSize)
	for i := range s.program.Modules {
		if id := graph.ModuleID(i); s.modules[id].has(reached) {
			g.addModule(id)
			g.scale(id, out.Sizes[id])
			if out.Wrapping.Has(id) {
				g.wrap(id)
			}
		}
	}
	for id := range s.program.Bindings {
		if s.result.Bindings[id].IsLive {
			g.addBinding(link.BindingID(id), out)
		}
	}
	return g
}

func (g *costGraph) addModule(id graph.ModuleID) {
	s, m := g.shaker, &g.shaker.program.Modules[id]
	for target := range m.Dependencies() {
		g.link(g.module(id), g.module(target))
	}
	if m.Kind == graph.Interop {
		g.link(g.module(id), g.module(m.Targets[0]))
	}
	for current, p := range s.partsOf(id) {
		if s.kept(p) == nil {
			continue
		}
		if p.effect != dryrun.NoEffect {
			g.link(g.module(id), g.effectOf(current))
		}
		if p.remnant != nil {
			for _, expression := range p.remnant.expressions {
				g.bytes[g.remnant(current)] += size(m.Tree.At(expression).Span)
			}
			g.addContents(g.remnant(current), m.Tree, &p.remnant.contents)
			g.link(costNode(current), g.remnant(current))
		}
		if p.isLive {
			g.bytes[current] = size(ownText(m, p)) - g.bytes[g.remnant(current)]
			g.addContents(costNode(current), m.Tree, &p.contents)
			for _, follower := range p.dependents {
				g.link(costNode(current), costNode(follower))
			}
		}
	}
}

// ownText returns the text that stays or goes with a part.
func ownText(m *link.Module, p *part) syntax.Span {
	if p.Node == syntax.None {
		return p.Span
	}
	span := m.WithComments(p.withKeyword(m.Info))
	if p.Node == p.Statement || m.Tree.At(p.Node).Next == syntax.None {
		span.End = m.EndOfRemark(m.Tree.At(p.Statement).End)
	}
	return span
}

// scale shares out a module's bytes in the output among its parts, by their bytes
// in the source. That accounts for erased types, lowered syntax and white space.
func (g *costGraph) scale(id graph.ModuleID, bytes int) {
	var nodes []costNode
	var total, sum, shared int
	for current := range g.shaker.partsOf(id) {
		nodes = append(nodes, costNode(current), g.remnant(current))
		total += int(g.bytes[current] + g.bytes[g.remnant(current)])
	}
	if total == 0 {
		return
	}
	for _, node := range nodes {
		sum += int(g.bytes[node])
		g.bytes[node] = int32(sum*bytes/total - shared)
		shared += int(g.bytes[node])
	}
}

// wrap ties a module to the runtime's table, which the next bundler can only keep or drop whole.
func (g *costGraph) wrap(id graph.ModuleID) {
	if g.shaker.result.Matters(id) {
		g.link(g.module(id), g.table())
	}
	for current := range g.shaker.partsOf(id) {
		g.link(g.table(), costNode(current))
	}
}

func size(span syntax.Span) int32 { return span.End - span.Start }

func (g *costGraph) addContents(node costNode, tree *syntax.Tree, c *contents) {
	var dead []syntax.Span
	for i := range c.folds {
		dead = c.folds[i].appendDead(dead, tree)
	}
	for _, span := range analyze.Outermost(dead) {
		g.bytes[node] -= size(span)
	}
	for _, reference := range c.references {
		g.link(node, g.binding(reference.binding))
	}
}

func (g *costGraph) addBinding(id link.BindingID, out Output) {
	p := g.shaker.program
	b := &p.Bindings[id]
	g.link(g.binding(id), g.module(b.Module))
	switch {
	case b.Kind == link.Variable:
		g.link(g.binding(id), costNode(g.shaker.declarations[id]))
	case b.Kind == link.Property:
		g.link(g.binding(id), g.binding(p.ObjectOf(id)))
	default:
		for _, export := range p.Exports(b.Module).Named {
			g.link(g.binding(id), g.binding(export.Binding))
		}
		if out.HasObject(b.Module) && !out.Wrapping.Has(b.Module) {
			g.bytes[g.binding(id)] = int32(objectSize(p, b.Module))
		}
	}
}

func objectSize(p *link.Program, id graph.ModuleID) int {
	var getters []namespace.Getter
	for _, export := range p.Exports(id).Named {
		getters = append(getters, namespace.Getter{Key: export.Name, Value: p.Name(export.Binding)})
	}
	return len(namespace.Object(getters))
}

// A costWalk adds up what nodes lead to.
type costWalk struct {
	*costGraph
	// seenBy holds the last walk that counted each node.
	seenBy []int32
	stack  []costNode
}

func (g *costGraph) newWalk() *costWalk {
	return &costWalk{costGraph: g, seenBy: make([]int32, len(g.bytes))}
}

// seenByAll is the walk whose nodes no other counts.
const seenByAll = -1

func (w *costWalk) from(root costNode, walk int32) (bytes int) {
	for w.stack = append(w.stack, root); len(w.stack) > 0; {
		if node := pop(&w.stack); w.seenBy[node] != walk && w.seenBy[node] != seenByAll {
			w.seenBy[node] = walk
			bytes += int(w.bytes[node])
			w.stack = append(w.stack, w.edges[node]...)
		}
	}
	return bytes
}

// fromEach returns what each of some nodes leads to, beyond what all have seen.
func (w *costWalk) fromEach(roots []costNode) []int {
	bytes := make([]int, len(roots))
	walks := make([]costWalk, parallel.Workers())
	parallel.Each(len(roots), func(worker, i int) {
		own := &walks[worker]
		if own.costGraph == nil {
			own.costGraph, own.seenBy = w.costGraph, slices.Clone(w.seenBy)
		}
		bytes[i] = own.from(roots[i], int32(i+1))
	})
	return bytes
}
