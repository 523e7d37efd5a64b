package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// ifChain simplifies an if statement. An else-if chain can be very long, so it is a loop.
func (s *simplifier) ifChain(id nodeID) nodeID {
	bottom := len(s.chain)
	for ; s.kind(id) == syntax.If; id = s.Tree.If(id).Else {
		n := s.Tree.If(id)
		n.Test = s.condition(s.expression(n.Test))
		n.Then = s.body(n.Then, syntax.Absent)
		s.chain = append(s.chain, id)
	}
	rest := s.body(id, syntax.Absent)
	for len(s.chain) > bottom {
		id = s.popChain()
		s.Tree.If(id).Else = rest
		rest = s.branch(id)
	}
	return rest
}

// branch returns the shortest form of an If whose parts are simple.
func (s *simplifier) branch(id nodeID) nodeID {
	n := s.Tree.If(id)
	if n.Then == none && n.Else != none {
		n.Test, n.Then, n.Else = s.not(n.Test), n.Else, none
	}
	yes, no := s.at(n.Then), s.at(n.Else)
	switch {
	case n.Then == none:
		s.replace(id, syntax.NewExpression(n.Test).At(n.Span))
	case n.Else == none && yes.Kind == syntax.Expression && s.hasRoom(valueOf(yes)):
		s.replace(id, syntax.NewExpression(s.guarded(n.Test, valueOf(yes))).At(n.Span))
	case n.Else == none && yes.Kind == syntax.If && yes.If().Else == none && s.hasRoom(yes.If().Test):
		// if (a) if (b) c;  →  if (a && b) c;
		n.Test, n.Then = s.either(syntax.OpAnd, n.Test, yes.If().Test), yes.If().Then
	case yes.Kind == no.Kind && valueOf(yes) != none && valueOf(no) != none && s.hasRoom(valueOf(no)):
		*leadingValue(yes) = s.conditional(n.Test, valueOf(yes), valueOf(no))
		s.replace(id, yes.At(syntax.Span{Start: yes.Start, End: n.End}))
	case n.Else != none && s.isNegated(n.Test) && no.Kind != syntax.If && !eval.Jumps(s.Tree, n.Then):
		n.Test, n.Then, n.Else = s.not(n.Test), n.Else, n.Then
	}
	return id
}

// guarded returns an expression that evaluates a value if a test holds.
func (s *simplifier) guarded(test, value nodeID) nodeID {
	if s.isNegated(test) {
		return s.either(syntax.OpOr, s.not(test), value)
	}
	return s.either(syntax.OpAnd, test, value)
}
