package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// asyncFunctions makes an async function run a generator, which yields what the function awaits:
//
//	async function f(a) { await a; }   →   function f(a) { return __async(function* () { yield a; }); }
func (l *lowerer) asyncFunctions(id nodeID) nodeID {
	switch n := l.At(l.children(id)); {
	case n.Kind == syntax.Await && l.function != none:
		return l.expression("yield $0", n.Unary().Operand)
	case n.Kind == syntax.Identifier && l.At(l.function).Is(syntax.Async) && !l.target.Lacks(compat.Generator) && l.StringValue(id) == "yield":
		l.refuse(n.Span, `a variable named "yield" in an async function`)
	case isFunction(n.Kind) && n.Is(syntax.Async):
		l.inside(id, func() { l.asyncFunction(id) })
	}
	return id
}

func (l *lowerer) asyncFunction(id nodeID) {
	function := l.Function(id)
	function.Flags &^= syntax.Async
	isConcise := l.Kind(function.Body) != syntax.Block

	// Parameters that may throw go to the generator, since that has to reject the promise.
	moved, arguments := none, none
	if !l.neverThrow(function.Parameters) {
		moved, function.Parameters = function.Parameters, l.placeholdersFor(function.Parameters)
		arguments = l.expression("arguments")
		if function.Kind == syntax.Arrow {
			arguments, function.Parameters = l.forwardAll(function.Parameters)
		}
	}
	inner := l.nest(id, syntax.Generator, moved)
	l.runsAtOnce[inner.function] = true
	if inner.arguments != none {
		arguments = l.expression("[$0]", inner.arguments)
	}
	if arguments != none && inner.receiver == none {
		inner.receiver = l.undefined()
	}
	run := l.expression("__async($0, $1, $2)", inner.function, inner.receiver, arguments)
	if isConcise && l.Block(function.Body).Statements == none {
		function.Body = run
	} else {
		l.finishWith(id, run)
	}
}

// neverThrow reports whether parameters are names, with no defaults but literals.
func (l *lowerer) neverThrow(parameters nodeID) bool {
	for id, n := range l.List(parameters) {
		if l.Kind(l.targetOf(id)) != syntax.Identifier || n.Kind == syntax.Default && !l.isLiteral(n.Assign().Value) {
			return false
		}
	}
	return true
}

// forwardAll adds a rest parameter to an arrow's, and returns an array of all its arguments.
func (l *lowerer) forwardAll(placeholders nodeID) (arguments, parameters nodeID) {
	var named list
	for id := range l.List(placeholders) {
		l.push(&named, l.copy(id))
	}
	arguments = l.local("_rest")
	parameters = l.chain(placeholders, l.add(syntax.NewUnary(syntax.Rest, 0, arguments)))
	if named.first != none {
		arguments = l.expression("[$0].concat($1)", named.first, arguments)
	}
	return arguments, parameters
}

// asyncGenerators makes an async generator run a generator, which marks the values that it does not simply yield:
//
//	async function* f() { yield await a; }   →   function f() { return __asyncGenerator(function* () { yield yield __await(a); }()); }
func (l *lowerer) asyncGenerators(id nodeID) nodeID {
	const both = syntax.Async | syntax.Generator
	n := l.At(l.children(id))
	if isFunction(n.Kind) && n.Flags&both == both {
		n.Flags &^= both
		l.inside(id, func() {
			l.finishWith(id, l.expression("__asyncGenerator($0)", l.callOf(l.nest(id, syntax.Generator, none))))
		})
	}
	switch {
	case l.At(l.function).Flags&both != both:
	case n.Kind == syntax.Await:
		return l.expression("yield __await($0)", n.Unary().Operand)
	case n.Kind == syntax.Yield && n.Is(syntax.Generator):
		return l.expression("yield __await($0, true)", n.Unary().Operand)
	case n.Kind == syntax.Return && n.Return().Value != none:
		n.Return().Value = l.expression("yield __await($0)", n.Return().Value)
	}
	return id
}
