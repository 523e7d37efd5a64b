package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An openList is a list of statements that is being built on the stack.
type openList struct {
	bottom int
	// isShakeable reports the top level of a module, whose statements the next bundler keeps or drops one by one.
	isShakeable bool
}

// popList makes a list of the nodes above bottom on the stack, and takes them off.
func (s *simplifier) popList(bottom int) nodeID {
	first := s.link(s.stack[bottom:])
	s.stack = s.stack[:bottom]
	return first
}

// top returns the last statement of the current list, or none.
func (s *simplifier) top() nodeID {
	if len(s.stack) == s.current.bottom {
		return none
	}
	return s.stack[len(s.stack)-1]
}

func (s *simplifier) pop() { s.stack = s.stack[:len(s.stack)-1] }

// push adds a simple statement to the current list, with no more nesting than it needs.
func (s *simplifier) push(id nodeID) {
	for id != none {
		n := s.at(id)
		if n.Kind == syntax.Block && !s.declaresAnything(n.A) {
			for inner := range s.list(n.A) {
				s.push(inner)
			}
			return
		}
		for s.inlineInto(n, s.at(s.top())) {
			s.pop()
		}
		// Joined from the left, a long run of expressions makes a chain and no nest.
		if previous := s.at(s.top()); n.Kind == syntax.Expression && previous.Kind == syntax.Expression && s.absorb(n, previous) {
			s.pop()
		}
		s.stack = append(s.stack, id)

		// if (a) return; else b;  →  if (a) return; b;
		id = none
		if n.Kind == syntax.If && n.C != none && s.jumps(n.B) {
			id, n.C = n.C, none
		}
	}
}

func (s *simplifier) declaresAnything(first nodeID) bool {
	for id := range s.list(first) {
		if s.needsBlock(id) {
			return true
		}
	}
	return false
}

// finishList joins the statements of the current list where it can, and takes them off the stack.
func (s *simplifier) finishList(exit syntax.Kind) nodeID {
	if s.isExit(s.top(), exit) {
		s.pop()
	}

	// Going backwards, each statement meets all that follows it in its final form.
	rest := none
	guards := 0
	for _, id := range slices.Backward(s.stack[s.current.bottom:]) {
		n := s.at(id)
		n.Next = rest
		if n.Kind == syntax.If && n.C == none && s.isExit(n.B, exit) && exit != syntax.Break && guards < maxGuards && s.canEnclose(rest, n.End) {
			// if (a) return; b;  →  if (!a) b;
			guards++
			n.B, n.C, n.Next = none, s.enclose(rest, syntax.Span{Start: s.at(rest).Start}), none
			rest = s.branch(id)
		} else if rest == none || !s.absorb(s.at(rest), n) {
			rest = id
		}
	}
	s.stack = s.stack[:s.current.bottom]
	return rest
}

// maxGuards bounds how many early exits of one list turn into nesting.
const maxGuards = 8

// isExit reports whether a statement is the given jump, with no value or label.
func (s *simplifier) isExit(id nodeID, exit syntax.Kind) bool {
	return id != none && s.kind(id) == exit && s.at(id).A == none
}

// canEnclose reports whether the end of a list can move into a block of its
// own: nothing that it declares is used before the given place.
func (s *simplifier) canEnclose(first nodeID, from syntax.Pos) bool {
	isUsedLater := func(symbol scope.SymbolID) bool { return s.variables[symbol].firstUse >= from }
	count := 0
	for id, n := range s.list(first) {
		if count++; count > maxEnclosed || s.needsBlock(id) && (n.Kind != syntax.Variables || !s.allDeclared(n, isUsedLater)) {
			return false
		}
	}
	return true
}

// maxEnclosed keeps the time linear in a long list with many exits.
const maxEnclosed = 64

// absorb makes a statement do the work of the one before it too, if that is shorter.
func (s *simplifier) absorb(n, previous *node) bool {
	switch previous.Kind {
	case syntax.Expression:
		first := s.firstExpression(n)
		if first == nil || previous.Is(syntax.Directive) || s.current.isShakeable {
			return false
		}
		*first = s.join(previous.A, *first)
		return true
	case syntax.Variables:
		if head := s.at(n.A); n.Kind == syntax.For && previous.Op == syntax.Var {
			if head.A == none {
				head.A = s.add(*previous)
				return true
			}
			n = s.at(head.A)
		}
		return s.joinDeclarations(n, previous)
	case syntax.ExportDecl:
		return n.Kind == syntax.ExportDecl && s.joinDeclarations(s.at(n.A), s.at(previous.A))
	case syntax.If:
		return previous.C == none && s.absorbJump(n, previous)
	}
	return false
}

// firstExpression returns the expression that a statement starts by evaluating, once, or nil.
func (s *simplifier) firstExpression(n *node) *nodeID {
	switch {
	case hasValue(n), n.Kind == syntax.If, n.Kind == syntax.Switch:
		return &n.A
	case n.Kind == syntax.For && s.kind(s.at(n.A).A) != syntax.Variables:
		return &s.at(n.A).A
	}
	return nil
}

func (s *simplifier) joinDeclarations(n, previous *node) bool {
	if n.Kind != syntax.Variables || previous.Kind != syntax.Variables || n.Op != previous.Op || n.Is(syntax.Async) != previous.Is(syntax.Async) {
		return false
	}
	var last *node
	for _, last = range s.list(previous.A) {
	}
	last.Next, n.A, n.Start = n.A, previous.A, previous.Start
	return true
}

// absorbJump joins an if statement with no else to what follows it.
func (s *simplifier) absorbJump(n, previous *node) bool {
	jump := s.at(previous.B)
	switch {
	case n.Kind == syntax.If && n.C == none && s.isSameJump(jump, s.at(n.B)) && s.hasRoom(n.A):
		// if (a) return; if (b) return;  →  if (a || b) return;
		n.A, n.Start = s.either(syntax.OpOr, previous.A, n.A), previous.Start
	case n.Kind == jump.Kind && n.Kind != syntax.Expression && hasValue(n) && hasValue(jump) && s.hasRoom(n.A):
		// if (a) return b; return c;  →  return a ? b : c;
		n.A, n.Start = s.conditional(previous.A, jump.A, n.A), jump.Start
	default:
		return false
	}
	return true
}

func (s *simplifier) isSameJump(a, b *node) bool {
	if a.Kind != b.Kind || a.Kind != syntax.Return && a.Kind != syntax.Break && a.Kind != syntax.Continue {
		return false
	}
	kind := s.kind(a.A)
	return kind == s.kind(b.A) && (kind == syntax.Absent || kind == syntax.True || kind == syntax.False || kind == syntax.Null)
}
