package minify

import (
	"iter"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A simplifier rewrites a unit's tree into shorter forms, from the leaves up.
//
// What it leaves has a Paren only where that changes a function's name, and a
// Binary for each comma, since a pair can be extended at either end at once.
type simplifier struct {
	*Unit
	context
	judge eval.Evaluator
	// heights says, by node, how much nesting the rewriting has added under an expression.
	heights []uint8
	// stack holds the lists being built, and chain the links being walked.
	stack, chain []nodeID
	// current is the list of statements being built.
	current openList

	// zero is shared by each "void 0" and "1/0".
	zero nodeID

	movables map[scope.SymbolID]movable
	// movedHeight is the greatest height that a moved value has given to the current statement.
	movedHeight uint8
	regions     int32
}

// A context is what the simplifier knows about the function around a node.
type context struct {
	// region numbers the innermost function or loop. It is 0 outside them all.
	region           int32
	isAsyncGenerator bool
	// mayLackThis reports the constructor of a derived class, where "this" can throw.
	mayLackThis bool
}

// growth bounds how many nodes a tree has after simplifying, for each that it had before.
const growth = 3

// roomFor returns the capacity that lets a tree of so many nodes be simplified.
func roomFor(nodes int) int { return growth * (nodes + 1) }

// makeRoom moves a run's nodes to the worker's buffer, where they can grow.
func (w *worker) makeRoom(u *Unit) {
	if w.nodes == nil {
		w.nodes, w.heights = make([]node, 0, roomFor(u.largestRun)), make([]uint8, 0, roomFor(u.largestRun))
	}
	u.Tree.Nodes = append(w.nodes, u.Tree.Nodes...)
}

// simplify rewrites a tree that has room to grow. Heights is a buffer, and may be nil.
func (u *Unit) simplify(heights []uint8) {
	s := &simplifier{Unit: u, heights: append(heights, make([]uint8, len(u.Tree.Nodes))...), movables: map[scope.SymbolID]movable{}}
	s.judge = eval.Evaluator{Code: &u.Code, Read: s.readEffect, IsOuter: func(syntax.Name) bool { return true }}
	u.labels.Begin(scope.Module)
	u.privates.Begin(scope.Module)

	s.zero = s.add(s.number("0"))
	s.current.isShakeable = u.isTopLevel && u.Goal == Module
	for id := range s.list(u.Tree.Body) {
		s.statement(id)
	}
	u.Tree.Body = s.finishList(syntax.Absent)
}

// readEffect judges a read for the evaluator.
func (s *simplifier) readEffect(id nodeID) eval.Effect {
	switch n := s.Tree.Identifier(id); {
	case n.Kind == syntax.This && !s.mayLackThis, n.Kind == syntax.Identifier && s.isFinal(n.Reference):
		return eval.ReadsConstants
	}
	return eval.HasSideEffects
}

// add adds a node. None ever moves, so views stay good.
func (s *simplifier) add(n node) nodeID {
	if len(s.Tree.Nodes) == cap(s.Tree.Nodes) {
		panic("minify: a tree has outgrown its room")
	}
	s.heights = append(s.heights, 0)
	return s.Tree.Add(n)
}

// around adds a node that takes the place of one of its children.
func (s *simplifier) around(child nodeID, n node) nodeID {
	id := s.add(n.At(s.at(child).Span))
	s.heights[id] = s.heights[child]
	return id
}

// list iterates over a list. The loop may link the node that it is given elsewhere.
func (u *Unit) list(first nodeID) iter.Seq2[nodeID, *node] {
	return func(yield func(nodeID, *node) bool) {
		for id := first; id != none; {
			n := u.at(id)
			next := n.Next
			if !yield(id, n) {
				return
			}
			id = next
		}
	}
}

// popList makes a list of the nodes above bottom on the stack, and takes them off.
func (s *simplifier) popList(bottom int) nodeID {
	first := s.Tree.Link(s.stack[bottom:]...)
	s.stack = s.stack[:bottom]
	return first
}

// popChain takes the latest link off the chain.
func (s *simplifier) popChain() nodeID {
	id := s.chain[len(s.chain)-1]
	s.chain = s.chain[:len(s.chain)-1]
	return id
}

// leadingValue returns the expression that an If, a Switch, a Return, a Throw
// or an Expression starts by evaluating, which may be none. For others it returns nil.
func leadingValue(n *node) *nodeID {
	switch n.Kind {
	case syntax.Expression:
		return &n.Expression().Value
	case syntax.Return, syntax.Throw:
		return &n.Return().Value
	case syntax.If:
		return &n.If().Test
	case syntax.Switch:
		return &n.Switch().Discriminant
	}
	return nil
}

// valueOf returns the expression of a statement that is nothing but that, after a keyword at most. For others it returns none.
func valueOf(n *node) nodeID {
	if n.Kind == syntax.Expression && !n.Is(syntax.Directive) || n.Kind == syntax.Return || n.Kind == syntax.Throw {
		return *leadingValue(n)
	}
	return none
}

// firstChild returns the left side of a link of a chain.
func firstChild(n *node) *nodeID {
	switch n.Kind {
	case syntax.Binary:
		return &n.Binary().Left
	case syntax.Call:
		return &n.Call().Callee
	case syntax.TaggedTemplate:
		return &n.TaggedTemplate().Tag
	}
	return &n.Member().Object
}
