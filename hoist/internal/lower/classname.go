package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// noteClassName remembers the name that a node gives to an anonymous class, which is about to leave its place.
func (l *lowerer) noteClassName(id nodeID) {
	n, target, value := l.At(id), none, none
	switch n.Kind {
	case syntax.Declarator:
		target, value = n.Declarator().Target, n.Declarator().Value
	case syntax.Assign, syntax.Default:
		if n.Kind == syntax.Default || n.Op == syntax.OpAssign || n.Op >= syntax.OpAndAssign {
			target, value = n.Assign().Target, n.Assign().Value
		}
	case syntax.Property, syntax.Field:
		value = n.Property().Value
	case syntax.ExportDefault:
		value = n.Export().Value
	}
	class := l.Unwrap(value)
	if l.Kind(class) != syntax.ClassExpr || l.Class(class).Name != none || !l.changesClass(class) {
		return
	}
	switch property := n.Property(); {
	case target != none:
		if l.Kind(target) == syntax.Identifier {
			l.inferredNames[class] = l.text(l.StringValue(target))
		}
	case n.Kind == syntax.ExportDefault:
		l.inferredNames[class] = l.text("default")
	case n.Is(syntax.Computed):
		key := l.hoisted(l.variable("_key"))
		property.Key, l.inferredNames[class] = l.assign(key, l.toKey(property.Key)), key
	case n.Kind == syntax.Field || staticKey(l.Tree, property.Key) != "__proto__":
		l.inferredNames[class] = l.text(staticKey(l.Tree, property.Key))
	}
}

// declareClass makes a class a declaration, for a function of its own. It returns a variable that means
// the class everywhere in it, and the statements that must follow the declaration.
func (l *lowerer) declareClass(id nodeID) (self, after nodeID) {
	class := l.Class(id)
	class.Kind = syntax.ClassDecl
	if class.Name != none {
		self = l.identifier(l.At(class.Name).Name())
		if l.isMadeUp(self) || !l.redeclares(id, l.At(self).Name()) {
			return self, none
		}
		alias := l.innerVariable("_class")
		return alias, l.declaration(syntax.Var, alias, self)
	}

	key := l.inferredNames[id]
	if key == none {
		key = l.text("")
	}
	if text := l.StringValue(key); l.Kind(key) == syntax.String && l.canDeclare(text) && !l.mentions(id, l.Names.Intern(text)) {
		class.Name = l.identifier(l.Names.Intern(text))
		return l.copy(class.Name), none
	}
	class.Name = l.innerVariable("_class")
	return l.copy(class.Name), l.statements("__name($0, $1);", class.Name, key)
}

func (l *lowerer) canDeclare(name string) bool {
	return syntax.IsIdentifierName(name) && !syntax.IsReservedWord(name) && name != "eval" && name != "arguments" && !l.needsQuotes(name)
}

// A classOrigin is what a class was before it was lowered.
type classOrigin struct {
	// name is that of a declaration, and none for an expression.
	name nodeID
	// isInert reports that defining it has no effect.
	isInert bool
}

func (l *lowerer) originOf(id nodeID) classOrigin {
	origin := classOrigin{isInert: l.isInertClass(id)}
	if l.Kind(id) == syntax.ClassDecl {
		origin.name = l.copy(l.Class(id).Name)
	}
	return origin
}

// inOwnFunction returns an expression that runs the statements which define a class. They are strict, as the class was.
func (l *lowerer) inOwnFunction(origin classOrigin, self nodeID, statements ...nodeID) nodeID {
	body := l.block(l.chain(statements...), l.statements("return $0;", self))
	if !l.isStrict {
		l.prepend(body, l.statements(`"use strict";`))
	}
	result := l.callInPlace(none, body, none)
	if call := l.Call(result); call.Kind == syntax.Call {
		l.At(call.Callee).Flags |= syntax.Strict
	}
	return l.pureIf(origin.isInert, result)
}

// inPlaceOf returns what replaces a class, given the expression that defines it.
func (l *lowerer) inPlaceOf(origin classOrigin, definition nodeID) nodeID {
	if origin.name == none {
		return definition
	}
	return l.declaration(syntax.Let, origin.name, definition)
}

// constructorOf returns the member of a class that is its constructor, or none.
func (l *lowerer) constructorOf(class nodeID) nodeID {
	for member, n := range l.List(l.ClassBody(l.Class(class).Body).Members) {
		if l.IsConstructor(n) {
			return member
		}
	}
	return none
}

// ensureConstructor is like [lowerer.constructorOf], but writes out a default one.
func (l *lowerer) ensureConstructor(class nodeID) nodeID {
	if member := l.constructorOf(class); member != none {
		return member
	}
	body := l.block()
	if l.Class(class).Heritage != none {
		body = l.block(l.statements("super(...arguments);"))
	}
	function := l.add(syntax.NewFunction(syntax.FunctionExpr, none, none, body).Flagged(syntax.Method | syntax.Strict))
	key := l.add(syntax.NewName(syntax.PropertyName, syntax.NameConstructor))
	member := l.add(syntax.NewProperty(syntax.Property, key, function).Flagged(syntax.Method))
	members := &l.ClassBody(l.Class(class).Body).Members
	*members = l.chain(member, *members)
	return member
}

// homeOf returns the object that holds a member, given the class.
func (l *lowerer) homeOf(member, self nodeID) nodeID {
	if l.At(member).Is(syntax.Static) {
		return self
	}
	return l.member(self, "prototype")
}
