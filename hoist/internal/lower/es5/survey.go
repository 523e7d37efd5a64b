package es5

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A visit is a node and what surrounds it.
type visit struct {
	id, parent syntax.NodeID
	surroundings
	// isConstructed reports that the node starts the operand of "new", which a call would end.
	isConstructed bool
	// startsStatement reports that it starts a statement, or will if a branch is folded.
	startsStatement bool
}

// surroundings are what a node hands down to all that is in it. Only inWith reaches into a function.
type surroundings struct {
	function *function
	// loop is the innermost one whose passes repeat the node.
	loop   *loop
	labels *label
	// breakable is the loop or switch that a plain "break" leaves.
	breakable syntax.NodeID
	inWith    bool
}

// A label is a link in the list of the labels around a node.
type label struct {
	name      syntax.Name
	statement syntax.NodeID // without its labels
	outer     *label
}

// survey lists the nodes in source order, and refuses what is not lowered. It
// keeps a stack of its own, since chains can be very long.
func (p *planner) survey() {
	p.top = &function{scope: scope.Top}
	p.top.receiver = p.top
	var stack []visit
	for id := range p.Tree.List(p.Tree.Body) {
		stack = append(stack, visit{id: id, surroundings: surroundings{function: p.top}})
	}
	slices.Reverse(stack)

	for len(stack) > 0 {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !p.admit(&v) {
			continue
		}
		p.visits = append(p.visits, v)
		inside, bottom := p.enter(&v), len(stack)
		for child := range p.Tree.Children(v.id) {
			stack = append(stack, p.descend(&v, child, inside))
		}
		slices.Reverse(stack[bottom:])
	}
}

// enter notes what a node declares, and returns the surroundings inside it.
func (p *planner) enter(v *visit) surroundings {
	inside := v.surroundings
	switch n := &p.nodes[v.id]; n.Kind {
	case syntax.Identifier:
		if use := p.useOf(v.id); use != nil && use.Is(analyze.Declared) {
			p.variables[p.SymbolOf(v.id)].declare(v)
		}
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		return surroundings{function: p.newFunction(v), inWith: v.inWith}
	case syntax.For, syntax.ForIn, syntax.While, syntax.DoWhile:
		inside.loop, inside.breakable = p.newLoop(v), v.id
	case syntax.Switch:
		inside.breakable = v.id
	case syntax.Labeled:
		statement := n.B
		for p.nodes[statement].Kind == syntax.Labeled {
			statement = p.nodes[statement].B
		}
		inside.labels = &label{p.nodes[n.A].Name(), statement, v.labels}
	case syntax.With:
		inside.inWith = true
	}
	return inside
}

// descend returns the visit of a child.
func (p *planner) descend(v *visit, id syntax.NodeID, inside surroundings) visit {
	child := visit{id: id, parent: v.id, surroundings: inside}
	switch n := &p.nodes[v.id]; n.Kind {
	case syntax.FunctionDecl:
		if id == n.A {
			child.surroundings = v.surroundings
		}
	case syntax.ForHead:
		if id == n.A {
			child.loop = v.loop.outer
		}
	case syntax.ForIn:
		if id != n.C {
			child.loop = v.loop
		}
	case syntax.New:
		child.isConstructed = id == n.A
	case syntax.Member, syntax.Index, syntax.TaggedTemplate, syntax.Cast:
		child.isConstructed = v.isConstructed && id == n.A
	case syntax.Expression:
		child.startsStatement = true
	case syntax.Sequence, syntax.Conditional:
		child.startsStatement = v.startsStatement
	}
	return child
}

// useOf returns the use that an Identifier is, or nil if it names no variable.
func (p *planner) useOf(identifier syntax.NodeID) *analyze.Use {
	if id := p.UseOf(identifier); int(id) < len(p.Uses) && p.Uses[id].Node == identifier {
		return &p.Uses[id]
	}
	return nil
}
