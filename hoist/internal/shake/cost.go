package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A costGraph says what keeps what alive, in the code that stays. Its nodes are
// the parts, then their remnants, then the bindings, then the modules.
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

// effectOf returns the least that has a part's effect.
func (g *costGraph) effectOf(id partID) costNode {
	if g.shaker.parts[id].remnant != nil {
		return g.remnant(id)
	}
	return costNode(id)
}

func (g *costGraph) link(from, to costNode) { g.edges[from] = append(g.edges[from], to) }

func (s *shaker) newCostGraph() *costGraph {
	g := &costGraph{shaker: s}
	count := g.module(graph.ModuleID(len(s.modules)))
	g.bytes, g.edges = make([]int32, count), make([][]costNode, count)
	for id := range s.program.Modules {
		if s.modules[id].has(reached) {
			g.addModule(graph.ModuleID(id))
		}
	}
	for id := range s.program.Bindings {
		if s.result.Bindings[id].IsLive {
			g.addBinding(link.BindingID(id))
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
			g.bytes[current] = size(p.span) - g.bytes[g.remnant(current)]
			g.addContents(costNode(current), m.Tree, &p.contents)
			for _, follower := range p.followers {
				g.link(costNode(current), costNode(follower))
			}
		}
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

func (g *costGraph) addBinding(id link.BindingID) {
	p := g.shaker.program
	b := &p.Bindings[id]
	g.link(g.binding(id), g.module(b.Module))
	switch {
	case b.Kind == link.Variable:
		g.link(g.binding(id), costNode(g.shaker.declarations[id]))
	case b.Kind == link.Property:
		g.link(g.binding(id), g.binding(p.NamespaceOf(b.Module)))
	default:
		for _, export := range p.Exports(b.Module).Named {
			g.link(g.binding(id), g.binding(export.Binding))
		}
	}
}

// A costWalk adds up what nodes lead to.
type costWalk struct {
	*costGraph
	// seenBy holds the last walk that counted each node.
	seenBy []int32
	stack  []costNode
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
