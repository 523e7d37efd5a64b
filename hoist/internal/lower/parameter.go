package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// bindings moves what cannot stay in the head of a function, a catch clause or a loop
// into a declaration at the start of its body, for later passes to lower.
func (l *lowerer) bindings(id nodeID) nodeID {
	if isFunction(l.Kind(id)) && l.At(id).Is(syntax.Async) {
		// To return the promise of an inner async function would take further turns.
		if link, _ := l.firstToMove(id); *link != none && l.needsOwnScope(id, *link) {
			l.visitAllWith(id, l.asyncFunctions)
		}
	}
	switch n := l.At(l.children(id)); n.Kind {
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		l.inside(id, func() { l.parameters(id) })
	case syntax.Property:
		if setter := l.Function(n.Property().Value); n.Is(syntax.Setter) && setter.Parameters == none {
			setter.Parameters = l.sharedVariable("_value")
		}
	case syntax.Try:
		l.catchParameter(id)
	case syntax.ForIn, syntax.ForOf:
		loop, target := n.ForIn(), n.ForIn().Left
		if l.Kind(target) == syntax.Variables {
			target = l.Declarator(l.Variables(target).Declarators).Target
		}
		if l.mustFlatten(target) {
			value := l.local("")
			loop.Body, loop.Left = l.startWith(l.bindHead(loop.Left, value), loop.Body), l.declaration(syntax.Var, value, none)
		}
	}
	return id
}

func (l *lowerer) catchParameter(try nodeID) {
	clause := l.Catch(l.Try(try).Catch)
	switch {
	case clause.Kind == syntax.Absent:
	case clause.Parameter == none:
		if l.target.Lacks(compat.OptionalCatch) {
			clause.Parameter = l.sharedVariable("_error")
		}
	// A state machine has no catch clauses, so there the parameter becomes a variable like any other.
	case l.mustFlatten(clause.Parameter), l.target.Lacks(compat.Generator) && !l.isMadeUp(clause.Parameter) && l.At(l.function).Is(syntax.Generator) && l.suspends(try):
		failure := l.sharedVariable("_error")
		clause.Body, clause.Parameter = l.startWith(l.declaration(syntax.Let, clause.Parameter, failure), clause.Body), failure
	}
}

// parameters keeps a function's length, and the order in which its parameters run:
//
//	function f(a, b = 1, ...c) {}   →   function f(a) { let b = arguments[1] === void 0 ? 1 : arguments[1], c = __slice(arguments, 2); }
func (l *lowerer) parameters(id nodeID) {
	function := l.Function(id)
	link, index := l.firstToMove(id)
	moved := *link
	if moved == none {
		return
	}
	eachBoundName(l.Tree, function.Parameters, func(name nodeID) {
		if l.At(name).Name() == syntax.NameArguments && l.target.Lacks(compat.Parameters) {
			l.refuse(l.At(name).Span, `a parameter named "arguments" beside a default, a pattern or a rest`)
		}
	})
	if l.needsOwnScope(id, moved) {
		flags := function.Flags & syntax.Generator
		function.Flags &^= syntax.Generator
		l.finishWith(id, l.callOf(l.nest(id, flags, none)))
	}

	var kept, declarators list
	counts := true
	for parameter := range l.take(moved) {
		n := l.At(parameter)
		counts = counts && n.Kind != syntax.Default && n.Kind != syntax.Rest
		value := none
		switch {
		case counts || !l.target.Lacks(compat.Parameters):
			value = l.local("")
			l.push(&kept, l.placeholderLike(parameter, value))
		case n.Kind == syntax.Rest:
			value = l.expression("__slice($0, $1)", l.argumentsOf(id), l.number(index))
		default:
			value = l.expression("$0[$1]", l.argumentsOf(id), l.number(index))
		}
		target := l.targetOf(parameter)
		if n.Kind == syntax.Default {
			value = l.expression("$0 === void 0 ? $1 : $0", value, l.named(n.Assign().Value, target))
		}
		l.push(&declarators, l.standFor(n.Span, l.declarator(target, value)))
		index++
	}
	*link = kept.first
	l.prepend(l.bodyOf(id), l.add(syntax.NewVariables(syntax.Let, declarators.first)))
}

// firstToMove returns the link to the first parameter that cannot stay, and its index. All after it follow.
func (l *lowerer) firstToMove(id nodeID) (link *nodeID, index int) {
	function := l.Function(id)
	for link = &function.Parameters; *link != none; link, index = &l.At(*link).Next, index+1 {
		if l.mustFlatten(*link) || l.Kind(*link) != syntax.Identifier && l.target.Lacks(compat.Parameters) {
			break
		}
	}
	// In sloppy code, plain parameters would become aliases of arguments[i].
	if *link != none && !l.isStrict && function.Kind != syntax.Arrow && l.mentions(function.Body, syntax.NameArguments) {
		return &function.Parameters, 0
	}
	return link, index
}

// needsOwnScope reports whether the body of a function must go into an inner one, since
// the parameters would see its variables, or would wait for a generator's first step.
func (l *lowerer) needsOwnScope(id, moved nodeID) bool {
	function, names := l.Function(id), l.namesIn(moved)
	names[syntax.NameArguments] = true
	if l.declaresAny(function.Body, names) {
		return true
	}
	if l.target.Lacks(compat.Generator) {
		return function.Is(syntax.Generator) && (function.Kind == syntax.Arrow || !l.neverThrow(moved))
	}
	return function.Is(syntax.Generator) && !l.runsAtOnce[id]
}

// placeholderLike returns a parameter for a variable that does to a function's length what another does.
func (l *lowerer) placeholderLike(parameter, variable nodeID) nodeID {
	switch l.Kind(parameter) {
	case syntax.Default:
		return l.add(syntax.NewDefault(variable, l.undefined()))
	case syntax.Rest:
		return l.add(syntax.NewUnary(syntax.Rest, 0, variable))
	}
	return variable
}
