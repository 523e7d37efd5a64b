package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// This file has what passes do to operands that they evaluate elsewhere than the author wrote them.

// store is "variable = value", where a function must not take its name from the variable.
func (l *lowerer) store(variable, value nodeID) nodeID {
	return l.assign(variable, l.nameless(value))
}

func (l *lowerer) nameless(value nodeID) nodeID {
	if l.isAnonymousFunction(value) {
		return l.expression("(0, $0)", value)
	}
	return value
}

// named gives an anonymous function the name that it would have had from a target.
func (l *lowerer) named(value, target nodeID) nodeID {
	if l.Kind(target) != syntax.Identifier || isPlaceholder(l.StringValue(target)) || !l.isAnonymousFunction(value) {
		return value
	}
	return l.withName(value, l.text(l.StringValue(target)))
}

func (l *lowerer) withName(function, key nodeID) nodeID {
	return l.pure(l.expression("__name($0, $1)", function, key))
}

// twice returns an expression that evaluates a value, and one that gives it again
// if nothing of the author's has run in between: "a" and "a", or "_a = f()" and "_a".
func (l *lowerer) twice(value nodeID) (first, again nodeID) {
	if inner := l.Unwrap(value); l.isDeclared(inner) {
		return value, l.copy(inner)
	}
	return l.saved(value)
}

// saved is like [lowerer.twice], whatever runs in between.
func (l *lowerer) saved(value nodeID) (first, again nodeID) {
	if inner := l.Unwrap(value); l.isLiteral(inner) || l.isMadeUp(inner) || l.Kind(inner) == syntax.This || l.Kind(inner) == syntax.Super {
		return value, l.copy(inner)
	}
	variable := l.temporary()
	return l.store(variable, value), variable
}

// objectTwice makes a member expression keep its object, and returns what gives that again.
func (l *lowerer) objectTwice(id nodeID) (again nodeID) {
	member := l.Member(id)
	if key := member.Key; member.Kind == syntax.Index && !l.isInert(key) {
		member.Object, again = l.saved(member.Object)
	} else {
		member.Object, again = l.twice(member.Object)
	}
	return again
}

// receiverOf returns the "this" that calling a callee passes, or none. It may change the callee to keep it.
func (l *lowerer) receiverOf(callee nodeID) nodeID {
	callee = l.Unwrap(callee)
	switch {
	case !isMember(l.Kind(callee)):
		return none
	case l.Kind(l.Member(callee).Object) == syntax.Super:
		return l.this()
	}
	return l.objectTwice(callee)
}

// withReceiver changes the callee of a call or the tag of a template, and passes it a "this".
func (l *lowerer) withReceiver(id, callee, receiver nodeID) nodeID {
	switch call := l.Call(id); {
	case receiver == none:
		*l.calleeOf(id) = callee
	case call.Kind == syntax.Call:
		call.Callee, call.Arguments = l.helper("call"), l.chain(callee, receiver, call.Arguments)
	default:
		*l.calleeOf(id) = l.expression("$0.bind(void 0, $1, $2)", l.helper("call"), callee, receiver)
	}
	return id
}

// callMethod is [lowerer.withReceiver] for a callee that is an ordinary function, whose own "call" saves a frame.
func (l *lowerer) callMethod(id, callee, receiver nodeID) nodeID {
	if call := l.Call(id); call.Kind == syntax.Call && receiver != none {
		call.Callee, call.Arguments = l.member(callee, "call"), l.chain(receiver, call.Arguments)
		return id
	}
	return l.withReceiver(id, callee, receiver)
}

// calleeOf returns the link to what a Call or a TaggedTemplate calls, and nil for any other node.
func (l *lowerer) calleeOf(id nodeID) *nodeID {
	switch l.Kind(id) {
	case syntax.Call:
		return &l.Call(id).Callee
	case syntax.TaggedTemplate:
		return &l.TaggedTemplate(id).Tag
	}
	return nil
}

// expandAssignment takes the operator out of an assignment, and evaluates the parts of its target once:
//
//	f().a += b    →   (_a = f()).a = _a.a + b
//	f().a ||= b   →   (_a = f()).a || (_a.a = b)
func (l *lowerer) expandAssignment(id nodeID) nodeID {
	assignment := l.Assign(id)
	first := l.Unwrap(assignment.Target)
	again := l.move(first)
	if isMember(l.Kind(first)) {
		l.Member(again).Object = l.objectTwice(first)
		if l.Kind(first) == syntax.Index {
			l.Member(first).Key, l.Member(again).Key = l.twice(l.Member(first).Key)
		}
	}
	switch op := assignment.Op - syntax.OpAddAssign + syntax.OpAdd; op {
	case syntax.OpAnd, syntax.OpOr, syntax.OpNullish:
		value := assignment.Value
		if first != assignment.Target {
			value = l.nameless(value) // (a) ||= () => {}
		}
		return l.add(syntax.NewBinary(op, first, l.assign(again, value)))
	default:
		return l.assign(first, l.add(syntax.NewBinary(op, again, assignment.Value)))
	}
}

// keyOf returns an expression for the key of a property or a field, which it may take from there.
func (l *lowerer) keyOf(property nodeID) nodeID {
	key := l.Property(property).Key
	if l.At(property).Is(syntax.Computed) {
		return key
	}
	return l.standFor(l.At(key).Span, l.text(staticKey(l.Tree, key)))
}

// toKey converts a computed key at once, since an object's toString may run only one time.
func (l *lowerer) toKey(key nodeID) nodeID {
	if l.isLiteral(key) {
		return key
	}
	return l.expression("__key($0)", key)
}
