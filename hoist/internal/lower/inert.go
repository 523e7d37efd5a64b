package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file says which lowered code may be marked pure, so that it is no harder to shake than it was.
// Package eval asks the same of a bound tree. Here nothing is bound, so it goes by the looks of the code.

// isInert reports whether nobody can tell that an expression ran. It takes
// a variable to exist, as consumers' bundlers do.
func (l *lowerer) isInert(id nodeID) bool {
	id = l.Unwrap(id)
	switch n := l.At(id); n.Kind {
	case syntax.Absent, syntax.Hole, syntax.Identifier, syntax.This, syntax.BigInt, syntax.RegExp, syntax.FunctionExpr, syntax.Arrow:
		return true
	case syntax.ClassExpr:
		return l.isInertClass(id)
	case syntax.Array:
		return l.areInert(n.Array().Elements)
	case syntax.Object:
		return l.areInert(n.Object().Properties)
	case syntax.Property:
		return l.hasInertKey(id) && l.isInert(n.Property().Value)
	case syntax.Call, syntax.New:
		return (n.Is(syntax.Pure) || l.onlyMakesValue(n.Call())) && l.areInert(n.Call().Arguments)
	}
	return l.isInertPrimitive(id)
}

// isInertPrimitive is like [lowerer.isInert], for an expression that is no object, so that converting it is inert too.
func (l *lowerer) isInertPrimitive(id nodeID) bool {
	id = l.Unwrap(id)
	switch n := l.At(id); n.Kind {
	case syntax.TemplateText:
		return true
	case syntax.Member:
		return l.isGlobal(n.Member().Object, "Math", "Number", "Symbol")
	case syntax.Binary, syntax.Template, syntax.Unary:
		for child := range l.Children(id) {
			if !l.isInertPrimitive(child) {
				return false
			}
		}
		return n.Op != syntax.OpIn && n.Op != syntax.OpInstanceof && n.Op != syntax.OpDelete
	}
	return l.isLiteral(id)
}

func (l *lowerer) areInert(first nodeID) bool {
	for id := range l.List(first) {
		if !l.isInert(id) {
			return false
		}
	}
	return true
}

// hasInertKey reports whether nobody can tell when the key of a property or a field is computed.
// A variable in brackets is taken to be a symbol or a string.
func (l *lowerer) hasInertKey(property nodeID) bool {
	key := l.Unwrap(l.Property(property).Key)
	return !l.At(property).Is(syntax.Computed) || l.Kind(key) == syntax.Identifier || l.isInertPrimitive(key) || l.isSymbolCall(l.Call(key))
}

// onlyMakesValue reports a call of a built-in that has no effect if its arguments have none.
func (l *lowerer) onlyMakesValue(call *syntax.CallView) bool {
	first := l.Kind(call.Arguments)
	if call.Kind == syntax.New {
		return first == syntax.Absent && l.isGlobal(call.Callee, "Map", "Set", "WeakMap", "WeakSet") ||
			first == syntax.Array && l.isGlobal(call.Callee, "Set")
	}
	return l.isSymbolCall(call) ||
		l.isGlobalMethod(call.Callee, "Object", "freeze") && (first == syntax.Object || first == syntax.Array) ||
		l.isGlobalMethod(call.Callee, "Object", "create") && first == syntax.Null
}

func (l *lowerer) isSymbolCall(call *syntax.CallView) bool {
	return call.Kind == syntax.Call && (l.isGlobal(call.Callee, "Symbol") || l.isGlobalMethod(call.Callee, "Symbol", "for")) &&
		(call.Arguments == none || l.isInertPrimitive(call.Arguments) && l.At(call.Arguments).Next == none)
}

func (l *lowerer) isGlobal(id nodeID, names ...string) bool {
	return l.Kind(id) == syntax.Identifier && slices.Contains(names, l.StringValue(id)) && !l.isDeclared(id)
}

func (l *lowerer) isGlobalMethod(id nodeID, object, method string) bool {
	return l.Kind(id) == syntax.Member && l.MemberName(id) == method && l.isGlobal(l.Member(id).Object, object)
}

// isInertClass reports whether nobody can tell that a class was defined.
func (l *lowerer) isInertClass(id nodeID) bool {
	class := l.Class(id)
	if heritage := l.Unwrap(class.Heritage); !l.isInert(heritage) || l.isLiteral(heritage) && l.Kind(heritage) != syntax.Null {
		return false
	}
	maySet, sets := class.Heritage != none, false
	for member, n := range l.List(l.ClassBody(class.Body).Members) {
		maySet = maySet || n.Is(syntax.Getter|syntax.Setter)
		switch {
		case n.Kind == syntax.StaticBlock:
			for statement := range l.List(l.Block(n.StaticBlock().Body).Statements) {
				sets = true
				if !l.onlySetsProperty(statement, id) {
					return false
				}
			}
		case !l.hasInertKey(member), n.Kind == syntax.Field && n.Is(syntax.Static) && !l.isInert(n.Property().Value):
			return false
		}
	}
	return !(sets && maySet)
}

// onlySetsProperty reports a statement such as "this.a = 1" or "A.prototype.a = 1" in a static block.
func (l *lowerer) onlySetsProperty(statement, class nodeID) bool {
	if l.Kind(statement) != syntax.Expression {
		return false
	}
	assignment := l.Assign(l.Expression(statement).Value)
	if assignment.Kind != syntax.Assign || assignment.Op != syntax.OpAssign || l.Kind(assignment.Target) != syntax.Member || !l.isInert(assignment.Value) {
		return false
	}
	object := l.Member(assignment.Target).Object
	if l.Kind(object) == syntax.Member && l.MemberName(object) == "prototype" {
		object = l.Member(object).Object
	}
	return l.Kind(object) == syntax.This || l.isNamed(object, l.At(l.Class(class).Name).Name())
}
