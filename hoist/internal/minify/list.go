package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An openList is a list of statements that is being built on the stack.
type openList struct {
	bottom int
	// isShakeable reports the top level of a module, whose statements the next bundler keeps or drops one by one.
	isShakeable bool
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
		if n.Kind == syntax.Block && !s.declaresAnything(n.Block().Statements) {
			for inner := range s.list(n.Block().Statements) {
				s.push(inner)
			}
			return
		}
		for s.kind(s.top()) == syntax.Empty || s.inlineInto(n, s.at(s.top())) {
			s.pop()
		}
		// Joined from the left, a long run of expressions makes a chain and no nest.
		if previous := s.at(s.top()); n.Kind == syntax.Expression && previous.Kind == syntax.Expression && s.absorb(n, previous) {
			s.pop()
		}
		s.stack = append(s.stack, id)

		// if (a) return; else b;  →  if (a) return; b;
		id = none
		if branch := n.If(); n.Kind == syntax.If && branch.Else != none && eval.Jumps(s.Tree, branch.Then) {
			id, branch.Else = branch.Else, none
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
	for s.kind(s.top()) == syntax.Empty || s.isExit(s.top(), exit) {
		s.pop()
	}

	// Going backwards, each statement meets all that follows it in its final form.
	rest := none
	guards := 0
	for _, id := range slices.Backward(s.stack[s.current.bottom:]) {
		n := s.Tree.If(id)
		if n.Kind == syntax.Empty { // Its value has moved.
			continue
		}
		n.Next = rest
		if n.Kind == syntax.If && n.Else == none && s.isExit(n.Then, exit) && exit != syntax.Break && guards < maxGuards && s.canEnclose(rest, n.End) {
			// if (a) return; b;  →  if (!a) b;
			guards++
			n.Then, n.Else, n.Next = none, s.enclose(rest, syntax.Span{Start: s.at(rest).Start}), none
			rest = s.branch(id)
		} else if rest == none || !s.absorb(s.at(rest), s.at(id)) {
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
	return id != none && s.kind(id) == exit && s.operandOfJump(s.at(id)) == none
}

// operandOfJump returns the value of a Return, or the label of a Break or a Continue.
func (s *simplifier) operandOfJump(n *node) nodeID {
	if n.Kind == syntax.Return {
		return n.Return().Value
	}
	return n.Jump().Label
}

// canEnclose reports whether the end of a list can move into a block of its
// own: nothing that it declares is used before the given place.
func (s *simplifier) canEnclose(first nodeID, from syntax.Pos) bool {
	isUsedLater := func(symbol scope.SymbolID) bool { return s.variables[symbol].firstUse >= from }
	count := 0
	for id, n := range s.list(first) {
		count++
		if count > maxEnclosed || s.needsBlock(id) && (n.Kind != syntax.Variables || !s.allDeclared(n.Variables(), isUsedLater)) {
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
		*first = s.join(valueOf(previous), *first)
		return true
	case syntax.Variables:
		if n.Kind == syntax.For && previous.Op == syntax.Var {
			return s.absorbIntoLoop(s.Tree.ForHead(n.For().Head), previous)
		}
		return s.joinDeclarations(n, previous)
	case syntax.ExportDecl:
		return n.Kind == syntax.ExportDecl && s.joinDeclarations(s.at(n.Export().Value), s.at(previous.Export().Value))
	case syntax.If:
		return previous.If().Else == none && s.absorbJump(n, previous.If())
	}
	return false
}

// absorbIntoLoop moves a var statement into the head of the loop after it.
func (s *simplifier) absorbIntoLoop(head *syntax.ForHeadView, previous *node) bool {
	if head.Init != none {
		return s.joinDeclarations(s.at(head.Init), previous)
	}
	head.Init = s.add(*previous)
	s.at(head.Init).Next = none
	return true
}

// firstExpression returns the expression that a statement starts by evaluating, once, or nil.
func (s *simplifier) firstExpression(n *node) *nodeID {
	switch {
	case valueOf(n) != none, n.Kind == syntax.If, n.Kind == syntax.Switch:
		return leadingValue(n)
	case n.Kind == syntax.For && s.kind(s.Tree.ForHead(n.For().Head).Init) != syntax.Variables:
		return &s.Tree.ForHead(n.For().Head).Init
	}
	return nil
}

func (s *simplifier) joinDeclarations(n, previous *node) bool {
	if n.Kind != syntax.Variables || previous.Kind != syntax.Variables || n.Op != previous.Op || n.Is(syntax.Async) != previous.Is(syntax.Async) {
		return false
	}
	first := previous.Variables().Declarators
	last := s.at(first)
	for last.Next != none {
		last = s.at(last.Next)
	}
	last.Next, n.Variables().Declarators, n.Start = n.Variables().Declarators, first, previous.Start
	return true
}

// absorbJump joins an if statement with no else to what follows it.
func (s *simplifier) absorbJump(n *node, previous *syntax.IfView) bool {
	jump := s.at(previous.Then)
	switch next := n.If(); {
	case n.Kind == syntax.If && next.Else == none && s.isSameJump(jump, s.at(next.Then)) && s.hasRoom(next.Test):
		// if (a) return; if (b) return;  →  if (a || b) return;
		next.Test, n.Start = s.either(syntax.OpOr, previous.Test, next.Test), previous.Start
	case n.Kind == jump.Kind && n.Kind != syntax.Expression && valueOf(n) != none && valueOf(jump) != none && s.hasRoom(valueOf(n)):
		// if (a) return b; return c;  →  return a ? b : c;
		n.Return().Value, n.Start = s.conditional(previous.Test, valueOf(jump), valueOf(n)), jump.Start
	default:
		return false
	}
	return true
}

func (s *simplifier) isSameJump(a, b *node) bool {
	if a.Kind != b.Kind || a.Kind != syntax.Return && a.Kind != syntax.Break && a.Kind != syntax.Continue {
		return false
	}
	kind := s.kind(s.operandOfJump(a))
	return kind == s.kind(s.operandOfJump(b)) && (kind == syntax.Absent || kind == syntax.True || kind == syntax.False || kind == syntax.Null)
}
