package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (w *walker) functionDeclaration(id syntax.NodeID) {
	if n := &w.nodes[id]; n.A != syntax.None {
		declaration := scope.FunctionName
		if !w.strict && !n.Is(syntax.Async|syntax.Generator) {
			declaration = scope.SloppyFunction
		}
		w.pattern(n.A, target{declaration: declaration, by: id})
	}
	w.function(id)
}

func (w *walker) functionExpression(id syntax.NodeID) {
	if name := w.nodes[id].A; name != syntax.None {
		w.enter(scope.Block, id)
		defer w.leave()
		w.pattern(name, target{declaration: scope.OwnName, by: id})
	}
	w.function(id)
}

// function walks the parameters and the body of any function.
func (w *walker) function(id syntax.NodeID) {
	n, outer := &w.nodes[id], w.context
	w.deferred, w.strict, w.inTry = Deferred, n.Is(syntax.Strict), false
	if n.Kind != syntax.Arrow {
		w.receiver, w.receiverIsCalled = id, w.lastCalled == id
	}
	w.enter(scope.Function, id)
	for parameter := range w.Tree.List(n.B) {
		w.pattern(parameter, target{declaration: scope.Parameter, by: id})
	}
	switch body := &w.nodes[n.C]; {
	case body.Kind != syntax.Block:
		w.expression(n.C, 0)
	case w.HasSimpleParameters(id):
		w.statements(body.A)
	default:
		w.enter(scope.Body, n.C)
		w.statements(body.A)
		w.leave()
	}
	w.leave()
	w.context = outer
}

// HasSimpleParameters reports whether a function's parameters are all plain names.
func (info *Info) HasSimpleParameters(function syntax.NodeID) bool {
	for _, parameter := range info.Tree.List(info.Tree.At(function).B) {
		if parameter.Kind != syntax.Identifier {
			return false
		}
	}
	return true
}

func (w *walker) allowsDuplicateParameters(function syntax.NodeID) bool {
	n := &w.nodes[function]
	return n.Kind != syntax.Arrow && !n.Is(syntax.Strict|syntax.Method) && w.HasSimpleParameters(function)
}

func (w *walker) classDeclaration(id syntax.NodeID) {
	w.pattern(w.nodes[id].A, target{declaration: scope.Class, by: id})
	w.class(id)
}

// class walks a class. Inside it, its name is a constant of its own, even if
// a declaration gives that name to an outer variable too.
func (w *walker) class(id syntax.NodeID) {
	n, outer := &w.nodes[id], w.context
	w.strict = true
	w.enter(scope.Block, id)
	if n.A != syntax.None {
		w.declare(n.A, scope.OwnName, id)
		if n.Kind == syntax.ClassExpr {
			w.use(n.A, n.A, Declared)
		}
	}
	w.expression(n.B, 0)
	for memberID, member := range w.Tree.List(w.nodes[n.C].A) {
		if member.Is(syntax.Computed) || member.Kind == syntax.StaticBlock || member.Kind == syntax.Field && member.Is(syntax.Static) {
			w.nodes[n.C].Flags |= syntax.Static // for HasPlainMembers
		}
		w.key(member)
		if member.Kind == syntax.Property {
			w.expression(member.B, 0)
		} else {
			w.initializer(memberID)
		}
	}
	w.leave()
	w.context = outer
}

// initializer walks a Field or a StaticBlock, which runs as a method would.
func (w *walker) initializer(id syntax.NodeID) {
	n, outer := &w.nodes[id], w.context
	w.receiver, w.receiverIsCalled = id, false
	if n.Kind == syntax.StaticBlock {
		w.enter(scope.Function, id)
		w.statements(w.nodes[n.A].A)
		w.leave()
	} else {
		if !n.Is(syntax.Static) {
			w.deferred, w.inTry = Deferred, false
		}
		w.expression(n.B, 0)
		w.noteSemicolon(n)
	}
	w.context = outer
}

// UsesThis reports whether a function that is no method can see its receiver.
func (info *Info) UsesThis(function syntax.NodeID) bool {
	_, found := slices.BinarySearch(info.ThisUsers, function)
	return found || len(info.Evals) > 0
}

// ValueOf returns the declaration or the expression that a symbol starts out
// as, without parentheses, or [syntax.None] if that takes more than a look.
func (info *Info) ValueOf(symbol scope.SymbolID) syntax.NodeID {
	id := info.Facts[symbol].Node
	switch n := info.Tree.At(id); {
	case info.Scopes.Symbols[symbol].Declaration == scope.Parameter:
	case n.Kind == syntax.FunctionDecl || n.Kind == syntax.ClassDecl || n.Kind == syntax.FunctionExpr || n.Kind == syntax.ClassExpr:
		return id
	case n.Kind == syntax.ExportDefault:
		return info.Tree.Unwrap(n.A)
	case n.Kind == syntax.Declarator && info.Tree.At(n.A).Kind == syntax.Identifier:
		return info.Tree.Unwrap(n.B)
	}
	return syntax.None
}

// FunctionOf is like [Info.ValueOf], but only for a function.
func (info *Info) FunctionOf(symbol scope.SymbolID) syntax.NodeID {
	value := info.ValueOf(symbol)
	if kind := info.Tree.At(value).Kind; kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow {
		return value
	}
	return syntax.None
}

// FunctionAround returns the innermost function or static block that holds a use, or [syntax.None].
func (info *Info) FunctionAround(use UseID) syntax.NodeID {
	scopes := info.Scopes.Scopes
	id := scopes[info.Scopes.References[use].Scope].Vars
	if scopes[id].Kind == scope.Body {
		id = scopes[id].Parent
	}
	return info.ScopeNodes[id]
}
