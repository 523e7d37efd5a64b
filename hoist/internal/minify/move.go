package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A value that is the same whenever it is made can move to its only use, however
// far on that is, provided that the use runs no more often than the declaration:
//
//	function compare(a, b) { … } …; list.sort(compare);  →  …; list.sort(function (a, b) { … });

// A movable is the declaration of such a value.
type movable struct {
	statement, name nodeID
	// region is [context.region] there.
	region int32
}

// offer notes a function declaration or a statement with one declarator, if its value can move.
func (s *simplifier) offer(statement, name, value nodeID) {
	symbol := s.symbol(name)
	if v := &s.variables[symbol]; symbol == 0 || value == none || v.uses != 2 || v.has(keepsName|isReassigned) {
		return
	}
	s.heights[value] = max(s.heights[value], s.movedHeight)
	// A class may throw when it is defined, and an annotation is about a declaration.
	if s.hasRoom(value) && s.kind(value) != syntax.ClassExpr && !s.at(value).Is(syntax.Pure) && s.judge.Effect(value) <= eval.ReadsConstants {
		s.movables[symbol] = movable{statement, name, s.region}
		s.variables[symbol].marks |= isMovable
	}
}

// take replaces an Identifier with its value, if that can move there.
func (s *simplifier) take(id nodeID) {
	reference := s.Scopes.References[s.UseOf(id)]
	// In another scope, the value's own variables might be hidden.
	m, ok := s.movables[reference.Symbol]
	if !ok || m.region != s.region || reference.Scope != s.scopeOf(m.name) || !s.isFinal(int32(s.UseOf(id))) {
		return
	}
	declaration := s.at(m.statement)
	value := m.statement
	if declaration.Kind == syntax.Variables {
		value = s.Tree.Declarator(declaration.Variables().Declarators).Value
	}
	s.forget(m.name)
	s.forget(id)
	s.movedHeight = max(s.movedHeight, s.heights[value]+1)
	s.replace(id, *s.at(value))
	if function := s.Tree.Function(id); function.Kind == syntax.FunctionDecl {
		function.Kind, function.Name = syntax.FunctionExpr, none
	}
	declaration.Kind = syntax.Empty
}

func (u *Unit) scopeOf(identifier nodeID) scope.ID {
	return u.Scopes.References[u.UseOf(identifier)].Scope
}

// beginRegion notes code that may run any number of times, and returns the context to restore.
func (s *simplifier) beginRegion() (outer context) {
	outer = s.context
	s.regions++
	s.region = s.regions
	return outer
}
