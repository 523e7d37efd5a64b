package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// using lowers "using" and "await using" to constants, whose block disposes of them:
//
//	var _stack = __resources();
//	try { const a = _stack.use(open()); … } catch (_error) { _stack.fail(_error); } finally { _stack.dispose(); }
func (l *lowerer) using(id nodeID) nodeID {
	switch link := l.unlabel(&id); l.Kind(*link) {
	case syntax.ForOf:
		if loop := l.ForIn(*link); l.isUsing(loop.Left) {
			value := l.local("_value")
			loop.Body = l.startWith(l.bindHead(loop.Left, value), loop.Body)
			loop.Left = l.declaration(syntax.Const, value, none)
		}
	case syntax.For:
		if head := l.ForHead(l.For(*link).Head); l.isUsing(head.Init) {
			block := l.block(head.Init, id)
			head.Init = none
			return l.visit(block)
		}
	case syntax.Block:
		if link == &id && l.hasUsing(l.Block(id).Statements) {
			statements := l.afterDirectives(l.children(id))
			*statements = l.disposing(*statements)
			return id
		}
	}
	return l.children(id)
}

func (l *lowerer) isUsing(id nodeID) bool {
	return l.Kind(id) == syntax.Variables && l.At(id).Op == syntax.Using
}

func (l *lowerer) hasUsing(statements nodeID) bool {
	for id := range l.List(statements) {
		if l.isUsing(id) {
			return true
		}
	}
	return false
}

// disposing returns statements that run a list and dispose of what it uses.
func (l *lowerer) disposing(statements nodeID) nodeID {
	stack, failure, isAsync := l.local("_stack"), l.sharedVariable("_error"), false
	for id, n := range l.List(statements) {
		if !l.isUsing(id) {
			continue
		}
		method := "use"
		if n.Is(syntax.Async) {
			method, isAsync = "useAsync", true
		}
		n.Op, n.Flags = syntax.Const, n.Flags&^syntax.Async
		for _, d := range l.List(n.Variables().Declarators) {
			d.Declarator().Value = l.call(l.member(stack, method), l.named(d.Declarator().Value, d.Declarator().Target))
		}
	}
	dispose := l.statements("$0.dispose();", stack)
	if isAsync {
		dispose = l.statements("while ($0.dispose()) { try { await $0.pending; } catch ($1) { $0.fail($1); } }", stack, failure)
	}
	return l.statements("var $0 = __resources(); try { $1; } catch ($2) { $0.fail($2); } finally { $3; }", stack, statements, failure, dispose)
}

// usingAtTopLevel is for a file's own statements. Its imports, exports and functions cannot
// go into the try block, so the variables that they may mention become vars.
func (l *lowerer) usingAtTopLevel(statements nodeID) nodeID {
	var before, inside, after list
	for id := range l.take(statements) {
		switch n := l.At(id); {
		case n.Kind == syntax.ExportDefault && l.Kind(n.Export().Value) != syntax.FunctionDecl:
			declaration, export := l.splitDefault(id)
			l.push(&inside, declaration)
			l.push(&after, export)
		case inside.first == none && !l.isUsing(id):
			l.push(&before, id)
		case n.Kind == syntax.FunctionDecl || n.Kind > syntax.TypeStatement || n.Kind == syntax.Verbatim:
			l.push(&after, id)
		default:
			l.push(&inside, id)
		}
		if l.isUsing(id) && l.At(id).Is(syntax.Async) {
			l.refuseTopLevelAwait(id)
		}
	}
	guarded := l.disposing(inside.first)
	for id, n := range l.List(inside.first) {
		switch n.Kind {
		case syntax.Variables:
			n.Op = syntax.Var
		case syntax.ClassDecl:
			class := l.move(id)
			l.At(class).Kind = syntax.ClassExpr
			l.overwrite(id, l.declaration(syntax.Var, l.copy(l.Class(class).Name), class))
		}
	}
	return l.chain(before.first, guarded, after.first)
}
