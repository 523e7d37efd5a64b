package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// An accessor turns some member expressions into calls. Private names and super have one each.
type accessor struct {
	// matches reports whether a member expression is one of them.
	matches func(member nodeID) bool
	// calls returns the functions that read and write it, and their first arguments.
	calls func(member nodeID) (get, set, arguments nodeID)
	// isMethod reports whether it holds a method, and not just any value.
	isMethod func(member nodeID) bool
}

// rewriteAccess is the rewrite of a pass that applies an accessor:
//
//	a.#x         →   __privateGet(a, _x)
//	a.#x()       →   __call(__privateGet(a, _x), a)
//	a.#x += 1    →   __privateSet(a, _x, __privateGet(a, _x) + 1)
//	[a.#x] = b   →   [__reference(__privateGet, __privateSet, [a, _x]).value] = b
func (l *lowerer) rewriteAccess(id nodeID, a accessor) nodeID {
	if id != l.restOfChain && l.isAccessInChain(l.chainOf(id), a) {
		return l.visit(l.unchain(id))
	}
	if l.isChain(id) && l.isChain(*l.baseOf(id)) {
		l.restOfChain = *l.baseOf(id)
	}
	switch n := l.At(id); {
	case l.isAccess(id, a) && n.Kind != syntax.Paren:
		get, _, arguments := a.calls(id)
		return l.children(l.call(get, arguments))
	case l.calleeOf(id) != nil && l.isAccess(*l.calleeOf(id), a):
		callee := *l.calleeOf(id)
		if a.isMethod(l.Unwrap(callee)) {
			l.callMethod(id, callee, l.receiverOf(callee))
		} else {
			l.withReceiver(id, callee, l.receiverOf(callee))
		}
	case n.Kind == syntax.Assign && l.isAccess(n.Assign().Target, a):
		if n.Op != syntax.OpAssign {
			return l.visit(l.expandAssignment(id))
		}
		_, set, arguments := a.calls(l.Unwrap(n.Assign().Target))
		return l.children(l.call(set, arguments, n.Assign().Value))
	case n.Kind == syntax.Unary && n.Op == syntax.OpDelete && l.isAccess(n.Unary().Operand, a):
		_, _, arguments := a.calls(l.Unwrap(n.Unary().Operand))
		return l.children(l.expression("__deleteSuper($0)", arguments)) // Deleting a private name is a syntax error.
	}
	l.eachTarget(id, func(target nodeID) {
		if l.isAccess(target, a) {
			get, set, arguments := a.calls(l.Unwrap(target))
			l.overwrite(target, l.expression("__reference($0, $1, [$2]).value", get, set, arguments))
		}
	})
	return l.children(id)
}

func (l *lowerer) isAccess(id nodeID, a accessor) bool {
	id = l.Unwrap(id)
	return isMember(l.Kind(id)) && a.matches(id)
}

// isAccessInChain reports whether a call in place of an access would break an optional chain: a?.#x, or a.#x?.().
func (l *lowerer) isAccessInChain(link nodeID, a accessor) bool {
	for ; l.isChain(link); link = *l.baseOf(link) {
		if l.isAccess(link, a) || l.Kind(link) == syntax.Call && l.isAccess(l.Call(link).Callee, a) {
			return true
		}
	}
	return false
}

// eachTarget visits the children of a node that it writes to, other than as an Assign.
func (l *lowerer) eachTarget(id nodeID, visit func(nodeID)) {
	switch n := l.At(id); n.Kind {
	case syntax.Update:
		visit(n.Unary().Operand)
	case syntax.ForIn, syntax.ForOf:
		visit(n.ForIn().Left)
	case syntax.ArrayPattern:
		for element := range l.List(n.Array().Elements) {
			visit(l.targetOf(element))
		}
	case syntax.ObjectPattern:
		for element, property := range l.List(n.Object().Properties) {
			if property.Kind == syntax.Property {
				element = property.Property().Value
			}
			visit(l.targetOf(element))
		}
	}
}
