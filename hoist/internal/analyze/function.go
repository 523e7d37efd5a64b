package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (w *walker) functionDeclaration(id syntax.NodeID) {
	if n := w.Tree.Function(id); n.Name != syntax.None {
		declaration := scope.FunctionName
		if !w.strict && !n.Is(syntax.Async|syntax.Generator) {
			declaration = scope.SloppyFunction
		}
		w.pattern(n.Name, target{declaration: declaration, by: id})
	}
	w.function(id)
}

func (w *walker) functionExpression(id syntax.NodeID) {
	if name := w.Tree.Function(id).Name; name != syntax.None {
		w.enter(scope.Block, id)
		defer w.leave()
		w.pattern(name, target{declaration: scope.OwnName, by: id})
	}
	w.function(id)
}

// function walks the parameters and the body of any function.
func (w *walker) function(id syntax.NodeID) {
	n, outer := w.Tree.Function(id), w.context
	w.deferred, w.strict, w.inTry = Deferred, n.Is(syntax.Strict), false
	if n.Kind != syntax.Arrow {
		w.receiver, w.receiverIsCalled = id, w.lastCalled == id
	}
	w.enter(scope.Function, id)
	for parameter := range w.Tree.List(n.Parameters) {
		if w.parameterDecorators != syntax.None {
			w.decoratorsOfParameter(parameter, outer)
		}
		w.pattern(parameter, target{declaration: scope.Parameter, by: id})
	}
	switch body := w.Tree.Block(n.Body); {
	case body.Kind != syntax.Block:
		w.expression(n.Body, 0)
	case w.HasSimpleParameters(id):
		w.statements(body.Statements)
	default:
		w.enter(scope.Body, n.Body)
		w.statements(body.Statements)
		w.leave()
	}
	w.leave()
	w.context = outer
}

// HasSimpleParameters reports whether a function's parameters are all plain names.
func (info *Info) HasSimpleParameters(function syntax.NodeID) bool {
	for _, parameter := range info.Tree.List(info.Tree.Function(function).Parameters) {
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
	w.beginDecorated(id)
	w.pattern(w.Tree.Class(id).Name, target{declaration: scope.Class, by: id})
	w.class(id)
}

// class walks a class. Inside it, its name is a constant of its own, even if
// a declaration gives that name to an outer variable too.
func (w *walker) class(id syntax.NodeID) {
	n, outer := w.Tree.Class(id), w.context
	w.beginDecorated(id)
	w.strict = true
	w.enter(scope.Block, id)
	if n.Name != syntax.None {
		w.declare(n.Name, scope.OwnName, id)
		if n.Kind == syntax.ClassExpr {
			w.use(n.Name, n.Name, Declared)
		}
	}
	if n.Op == syntax.Decorated {
		w.Decorated[id].scope = w.scopes.Current()
	}
	w.expression(n.Heritage, 0)
	for memberID, member := range w.Tree.List(w.Tree.ClassBody(n.Body).Members) {
		if member.Is(syntax.Computed) || member.Kind == syntax.StaticBlock || member.Kind == syntax.Field && member.Is(syntax.Static) {
			w.nodes[n.Body].Flags |= syntax.Static // for HasPlainMembers
		}
		if n.Op == syntax.Decorated && member.Kind != syntax.StaticBlock {
			w.memberDecorators(id, memberID)
		}
		w.key(member)
		if member.Kind == syntax.Property {
			w.expression(member.Property().Value, 0)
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
		w.statements(w.Tree.Block(n.StaticBlock().Body).Statements)
		w.leave()
	} else {
		if !n.Is(syntax.Static) {
			w.deferred, w.inTry = Deferred, false
		}
		w.expression(n.Property().Value, 0)
		w.noteSemicolon(n)
	}
	w.context = outer
}

// UsesThis reports whether a function that is no method can see its receiver.
func (info *Info) UsesThis(function syntax.NodeID) bool {
	_, found := slices.BinarySearch(info.ThisUsers, function)
	return found || len(info.Evals) > 0
}

// FunctionOf is like [eval.Code.ValueOf], but only for a function.
func (info *Info) FunctionOf(symbol scope.SymbolID) syntax.NodeID {
	value := info.ValueOf(symbol)
	if kind := info.Tree.Kind(value); kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow {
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

// OwnName returns the symbol by which a named class knows itself.
func (info *Info) OwnName(class syntax.NodeID) scope.SymbolID {
	n := info.Tree.Class(class)
	if n.Kind == syntax.ClassExpr {
		return info.SymbolOf(n.Name)
	}
	// It is declared right after the outer one.
	return info.SymbolOf(n.Name) + 1
}
