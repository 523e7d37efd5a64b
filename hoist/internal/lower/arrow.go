package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// arrows turns arrows into functions, which get "this" and "arguments" through variables:
//
//	function f() { return () => this; }   →   function f() { var _this = this; return function () { return _this; }; }
func (l *lowerer) arrows(id nodeID) nodeID {
	if id == l.program {
		// Only CommonJS has arguments at its top level.
		l.arrowsIn(id, `typeof arguments === "undefined" ? void 0 : arguments`)
	}
	return id
}

// arrowsIn lowers the arrows in the body of a function that is none itself.
func (l *lowerer) arrowsIn(body nodeID, arguments string) {
	c, depth := &captures{l: l, newVariable: l.sharedVariable}, 0
	l.visitAllWith(body, func(id nodeID) nodeID {
		switch n := l.At(id); {
		case n.Kind == syntax.Arrow:
			depth++
			l.bodyOf(l.children(id))
			depth--
			n.Kind, n.Function().Name = syntax.FunctionExpr, none
			return id
		case isFunction(n.Kind):
			l.arrowsIn(n.Function().Body, "arguments")
			return id
		case l.isNamed(id, l.ownArguments):
			return l.expression("arguments")
		case n.Kind == syntax.This && depth > 0:
			return c.of("_this", "this")()
		case l.isNamed(id, syntax.NameArguments) && depth > 0:
			return c.of("_arguments", arguments)()
		}
		return l.children(id)
	})
	l.prepend(body, c.declarations.first)
}

// argumentsOf returns the "arguments" that a function will have once it is no arrow.
func (l *lowerer) argumentsOf(function nodeID) nodeID {
	if l.Kind(function) != syntax.Arrow {
		return l.expression("arguments")
	}
	if l.ownArguments == 0 {
		l.ownArguments = l.placeholder("")
	}
	return l.identifier(l.ownArguments)
}
