package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (w *walker) statements(first syntax.NodeID) {
	for id := first; id != syntax.None; id = w.nodes[id].Next {
		w.statement(id)
	}
}

func (w *walker) statement(id syntax.NodeID) {
	// An else-if chain can be very long, so it is a loop.
	for w.Tree.Kind(id) == syntax.If {
		n := w.Tree.If(id)
		w.noteBranch(id, 0)
		w.expression(n.Test, 0)
		w.body(n.Then)
		id, w.lastBody, w.lastElse = n.Else, n.Else, n.Else
	}

	n := &w.nodes[id]
	switch n.Kind {
	case syntax.Absent, syntax.Empty, syntax.Debugger, syntax.Break, syntax.Continue:
	case syntax.Expression:
		w.lastStatement = id
		w.expression(n.Expression().Value, 0)
	case syntax.Throw:
		w.expression(n.Return().Value, 0)
	case syntax.Return:
		w.HasOuterReturn = w.HasOuterReturn || w.deferred == 0
		w.expression(n.Return().Value, 0)
	case syntax.Variables:
		w.variables(id)
	case syntax.Block:
		w.enter(scope.Block, id)
		w.statements(n.Block().Statements)
		w.leave()
	case syntax.FunctionDecl:
		w.functionDeclaration(id)
	case syntax.ClassDecl:
		w.classDeclaration(id)
	case syntax.For:
		w.forLoop(id)
	case syntax.ForIn, syntax.ForOf:
		w.forEachLoop(id)
	case syntax.While:
		w.noteBranch(id, 0)
		w.expression(n.While().Test, 0)
		w.body(n.While().Body)
	case syntax.DoWhile:
		w.body(n.DoWhile().Body)
		w.expression(n.DoWhile().Test, 0)
	case syntax.Labeled:
		w.body(n.Labeled().Body)
	case syntax.Switch:
		w.switchStatement(id)
	case syntax.Try:
		w.tryStatement(n.Try())
	case syntax.With:
		w.expression(n.With().Object, 0)
		w.DynamicScopes = append(w.DynamicScopes, w.scopes.Current())
		w.body(n.With().Body)
	case syntax.Import:
		w.importDeclaration(id)
	case syntax.ExportDecl:
		w.exportDeclaration(n.Export().Value)
		return // The declaration has noted its own semicolon.
	case syntax.ExportDefault:
		w.exportDefault(id)
	case syntax.ExportList:
		w.exportList(id)
	case syntax.ExportStar:
		w.exportStar(id)
	case syntax.TypeStatement:
		return
	default:
		w.typeScriptStatement(id)
	}
	w.noteSemicolon(n)
}

// body walks a statement that stands in no list.
func (w *walker) body(id syntax.NodeID) {
	w.lastBody = id
	w.statement(id)
}

func (w *walker) noteSemicolon(n *syntax.Node) {
	if n.Is(syntax.NoSemicolon) {
		w.Unterminated = append(w.Unterminated, n.Span)
	}
}

func (w *walker) noteAwait(id syntax.NodeID) {
	if w.deferred == 0 && w.Await == syntax.None {
		w.Await = id
	}
}

func (w *walker) variables(id syntax.NodeID) {
	n := &w.nodes[id]
	declaration := scope.Const
	switch n.Op {
	case syntax.Var:
		declaration = scope.Var
	case syntax.Let:
		declaration = scope.Let
	case syntax.Using:
		if w.scopes.Current() == scope.Top && w.Using == syntax.None {
			w.Using = id
		}
		if n.Is(syntax.Async) {
			w.noteAwait(id)
		}
	}
	for by := range w.Tree.List(n.Variables().Declarators) {
		declarator := w.Tree.Declarator(by)
		w.pattern(declarator.Target, target{declaration: declaration, by: by})
		w.noteNaming(declarator.Target, declarator.Value)
		w.expression(declarator.Value, 0)
	}
}

func (w *walker) forLoop(id syntax.NodeID) {
	head := w.Tree.ForHead(w.Tree.For(id).Head)
	w.enter(scope.Block, id)
	if w.Tree.Kind(head.Init) == syntax.Variables {
		w.variables(head.Init)
	} else {
		w.expression(head.Init, 0)
	}
	w.expression(head.Test, 0)
	w.expression(head.Update, 0)
	w.body(w.Tree.For(id).Body)
	w.leave()
}

func (w *walker) forEachLoop(id syntax.NodeID) {
	loop := w.Tree.ForIn(id)
	if loop.Is(syntax.Async) {
		w.noteAwait(id)
	}
	w.enter(scope.Block, id)
	if left := &w.nodes[loop.Left]; left.Kind == syntax.Variables {
		first := len(w.facts)
		w.variables(loop.Left)
		for i := first; i < len(w.facts) && left.Op == syntax.Var; i++ {
			w.facts[i].Reassigned = true // Each pass assigns it.
		}
	} else {
		w.pattern(loop.Left, target{})
	}
	w.expression(loop.Right, 0)
	w.body(loop.Body)
	w.leave()
}

func (w *walker) switchStatement(id syntax.NodeID) {
	w.expression(w.Tree.Switch(id).Discriminant, 0)
	w.enter(scope.Block, id)
	for _, clause := range w.Tree.List(w.Tree.Switch(id).Cases) {
		w.expression(clause.Case().Test, 0)
		w.statements(clause.Case().Statements)
	}
	w.leave()
}

func (w *walker) tryStatement(n *syntax.TryView) {
	outer := w.inTry
	w.inTry = outer || n.Catch != syntax.None
	w.statement(n.Body)
	w.inTry = outer

	if n.Catch != syntax.None {
		clause := w.Tree.Catch(n.Catch)
		w.enter(scope.Catch, n.Catch)
		if w.Tree.Kind(clause.Parameter) == syntax.Identifier {
			w.pattern(clause.Parameter, target{declaration: scope.CatchName, by: n.Catch})
			w.statements(w.Tree.Block(clause.Body).Statements)
		} else {
			// A default in the pattern does not see the block's declarations.
			w.pattern(clause.Parameter, target{declaration: scope.Let, by: n.Catch})
			w.statement(clause.Body)
		}
		w.leave()
	}
	w.statement(n.Finally)
}
