package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// inlineConstants writes the value of a constant for its name, where that compresses better.
func (f *file) inlineConstants() {
	values := make([]nodeID, len(f.variables))
	for id := range values {
		if declarator := f.at(f.Facts[id].Node); declarator.Kind == syntax.Declarator && f.kind(declarator.A) == syntax.Identifier {
			if value := f.Tree.Unwrap(declarator.B); f.isWorthInlining(value, int(f.variables[id].uses)-1) {
				values[id] = value
			}
		}
	}
	for i := range f.Uses {
		use := &f.Uses[i]
		value := values[f.Symbol(analyze.UseID(i))]
		if value == none || !f.settled[i] || use.Outer != use.Node || use.Is(analyze.Declared|analyze.Exported|analyze.Called) {
			continue
		}
		f.forget(use.Node)
		n := f.at(use.Node)
		n.Kind, n.A, n.B = f.kind(value), value, none
	}
}

func (f *file) isWorthInlining(value nodeID, reads int) bool {
	switch n := f.at(value); n.Kind {
	case syntax.True, syntax.False, syntax.Null:
		return true
	case syntax.Number:
		return reads == 1 || len(shortNumber(f.text(n))) <= len("0xffff")
	case syntax.String:
		return reads == 1
	}
	return false
}

// isSpent reports whether a Declarator only gives a literal to a variable that nothing reads.
func (f *file) isSpent(declarator *node) bool {
	v := &f.variables[f.symbol(declarator.A)]
	return f.isLocal(declarator.A) && v.uses == 1 && !v.keepsName && isLiteral(f.kind(declarator.B))
}

func isLiteral(kind syntax.Kind) bool { return syntax.Null <= kind && kind <= syntax.String }

// inlineInto moves the value of a variable into the next statement, if that
// holds the only use and nothing that runs before the use could tell:
//
//	const area = w * h; return area / 2;  →  return w * h / 2;
func (s *simplifier) inlineInto(statement, previous *node) bool {
	if previous.Kind != syntax.Variables || previous.Op == syntax.Using {
		return false
	}
	declarator := s.at(previous.A)
	symbol := s.symbol(declarator.A)
	if v := &s.variables[symbol]; symbol == 0 || declarator.B == none || declarator.Next != none || v.uses != 2 || v.keepsName ||
		s.Facts[symbol].Reassigned || !s.hasRoom(declarator.B) {
		return false
	}
	var first nodeID
	switch statement.Kind {
	case syntax.Expression, syntax.Return, syntax.Throw, syntax.If, syntax.Switch:
		first = statement.A
	case syntax.Variables:
		first = s.at(statement.A).B
	}
	search := search{simplifier: s, wanted: symbol, value: s.at(declarator.B), steps: maxSearch}
	if search.visit(first); search.found == none {
		return false
	}
	s.forget(declarator.A)
	s.forget(search.found)
	use := s.at(search.found)
	next := use.Next
	*use = *search.value
	use.Next = next
	s.raise(first, declarator.B)
	return true
}

// maxSearch bounds the nodes that are looked at for one variable.
const maxSearch = 48

// A search goes through an expression in the order of evaluation, for the use of one variable.
type search struct {
	*simplifier
	wanted scope.SymbolID
	value  *node
	steps  int
	found  nodeID
}

// visit reports whether the search can go on, because the value may run after the expression as well as before.
func (s *search) visit(id nodeID) bool {
	if s.steps--; s.steps < 0 {
		return false
	}
	switch n := s.at(id); n.Kind {
	case syntax.Identifier:
		if s.symbol(id) == s.wanted {
			s.found = id
			return false
		}
		return s.settled[n.B]
	case syntax.This:
		return !s.mayLackThis
	case syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.String, syntax.Hole, syntax.TemplateText:
		return true
	case syntax.Array, syntax.Object:
		return s.visitAll(n.A)
	case syntax.Property:
		return !n.Is(syntax.Computed) && s.visit(n.B)
	case syntax.Template:
		s.visit(s.at(n.A).Next)
	case syntax.Member, syntax.PrivateMember, syntax.Spread, syntax.Await, syntax.Yield, syntax.Conditional, comma:
		s.visit(n.A)
	case syntax.Unary:
		// Of a global that is not there, typeof does not throw.
		if n.Op != syntax.OpDelete && (n.Op != syntax.OpTypeof || s.value.Kind != syntax.Identifier) {
			s.visit(n.A)
		}
	case syntax.Binary, syntax.Index:
		if s.visit(n.A) && !isLogical(n.Op) && !n.Is(syntax.InChain) {
			s.visit(n.B)
		}
	case syntax.Call, syntax.New:
		// As a callee, a member would get a receiver, and eval would be direct.
		isReference := s.value.Kind == syntax.Member || s.value.Kind == syntax.Index || s.value.Kind == syntax.PrivateMember || s.value.Kind == syntax.Identifier
		if isReference && n.Kind == syntax.Call && s.symbol(n.A) == s.wanted {
			return false
		}
		// An annotation lets a bundler drop the callee, and with it the value's effects.
		if !n.Is(syntax.Pure) && s.visit(n.A) && !n.Is(syntax.InChain) {
			s.visitAll(n.B)
		}
	case syntax.Assign:
		target := s.at(n.A)
		if n.Op == syntax.OpAssign && (s.isLocal(n.A) || target.Kind == syntax.Member && s.visit(target.A)) {
			s.visit(n.B)
		}
	}
	return false
}

func (s *search) visitAll(first nodeID) bool {
	for id := range s.list(first) {
		if !s.visit(id) {
			return false
		}
	}
	return true
}
