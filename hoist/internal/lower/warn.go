package lower

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// suspending holds the features of functions that become plain ones, with their code in an inner function.
const suspending = compat.Async | compat.AsyncGenerator | compat.Generator

// warnOfReflection warns of code that can tell that it has been lowered. Like [findUses], it reads the nodes as they lie.
func (l *lowerer) warnOfReflection(uses []use) {
	for i := range l.parsed {
		switch id, n := nodeID(i), &l.parsed[i]; n.Kind {
		case syntax.Member:
			if l.becomesPlain(n.Member().Object) && slices.Contains([]string{"constructor", "prototype", "__proto__"}, l.MemberName(id)) {
				l.warnOfPrototype(n.Span)
			}
		case syntax.Call:
			callee := l.Unwrap(n.Call().Callee)
			if l.isNamed(callee, syntax.NameEval) {
				l.warnOfEval(n.Call(), uses)
			} else if l.becomesPlain(n.Call().Arguments) && l.lastName(callee) == "getPrototypeOf" {
				l.warnOfPrototype(n.Span)
			}
		}
	}
}

func (l *lowerer) becomesPlain(id nodeID) bool {
	n := l.At(l.Unwrap(id))
	return isFunction(n.Kind) && l.target.Lacks(functionFeatures(n))
}

// lastName returns the b of "b" and of "a.b", and "" for other nodes.
func (l *lowerer) lastName(id nodeID) string {
	switch l.Kind(id) {
	case syntax.Identifier:
		return l.StringValue(id)
	case syntax.Member:
		return l.MemberName(id)
	}
	return ""
}

// warnOfPrototype is for the only way to reach some built-ins:
//
//	const AsyncFunction = (async () => {}).constructor;
func (l *lowerer) warnOfPrototype(span syntax.Span) {
	l.warnf(span, "--target %s makes this a plain function, which has other prototypes", l.target).
		Note("it leads to Function, and not to the built-ins of async functions or generators")
}

// warnOfEval is for a direct eval whose code may need the function or the class around it.
func (l *lowerer) warnOfEval(call *syntax.CallView, uses []use) {
	isInCode := func(word string) bool { return strings.Contains(l.StringValue(call.Arguments), word) }
	if l.Kind(call.Arguments) == syntax.String && !slices.ContainsFunc([]string{"this", "arguments", "super", "target", "#"}, isInCode) {
		return
	}
	if slices.ContainsFunc(uses, func(u use) bool {
		return u.features&(suspending|classElements|compat.Class) != 0 && u.Contains(call.Span)
	}) {
		l.warnf(call.Span, "--target %s lowers the code around this eval, but not the code that it runs", l.target).
			Note(`it may not find "this", "arguments", "super", "new.target" or private names`)
	}
}
