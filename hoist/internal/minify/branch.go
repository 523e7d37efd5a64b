package minify

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// ifChain simplifies an if statement. An else-if chain can be very long, so it is a loop.
func (s *simplifier) ifChain(id nodeID) nodeID {
	bottom := len(s.spine)
	for ; s.kind(id) == syntax.If; id = s.at(id).C {
		n := s.at(id)
		n.A = s.condition(s.expression(n.A))
		n.B = s.body(n.B, syntax.Absent)
		s.spine = append(s.spine, id)
	}
	rest := s.body(id, syntax.Absent)
	for ; len(s.spine) > bottom; s.spine = s.spine[:len(s.spine)-1] {
		id = s.spine[len(s.spine)-1]
		s.at(id).C = rest
		rest = s.branch(id)
	}
	return rest
}

// branch returns the shortest form of an If whose parts are simple.
func (f *file) branch(id nodeID) nodeID {
	n := f.at(id)
	if n.B == none && n.C != none {
		n.A, n.B, n.C = f.not(n.A), n.C, none
	}
	yes, no := f.at(n.B), f.at(n.C)
	become := func(kind syntax.Kind, value nodeID) { n.Kind, n.A, n.B, n.C = kind, value, none, none }
	switch {
	case n.B == none:
		become(syntax.Expression, n.A)
	case n.C == none && yes.Kind == syntax.Expression && f.hasRoom(yes.A):
		if f.isNegated(n.A) {
			become(syntax.Expression, f.either(syntax.OpOr, f.not(n.A), yes.A))
		} else {
			become(syntax.Expression, f.either(syntax.OpAnd, n.A, yes.A))
		}
	case n.C == none && yes.Kind == syntax.If && yes.C == none && f.hasRoom(yes.A):
		// if (a) if (b) c;  →  if (a && b) c;
		n.A, n.B = f.either(syntax.OpAnd, n.A, yes.A), yes.B
	case yes.Kind == no.Kind && hasValue(yes) && hasValue(no) && f.hasRoom(no.A):
		n.Start = yes.Start
		become(yes.Kind, f.conditional(n.A, yes.A, no.A))
	case n.C != none && f.isNegated(n.A) && no.Kind != syntax.If && !f.jumps(n.B):
		n.A, n.B, n.C = f.not(n.A), n.C, n.B
	}
	return id
}

// hasValue reports whether a statement is nothing but an expression, after a keyword at most.
func hasValue(n *node) bool {
	return (n.Kind == syntax.Expression && !n.Is(syntax.Directive) || n.Kind == syntax.Return || n.Kind == syntax.Throw) && n.A != none
}

// jumps reports whether a statement plainly never lets control reach the next one.
func (f *file) jumps(id nodeID) bool {
	if n := f.at(id); n.Kind == syntax.Block {
		for id = range f.list(n.A) {
		}
	}
	kind := f.kind(id)
	return kind == syntax.Return || kind == syntax.Throw || kind == syntax.Break || kind == syntax.Continue
}
