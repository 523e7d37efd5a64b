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
	for w.nodes[id].Kind == syntax.If {
		n := &w.nodes[id]
		w.branches = append(w.branches, Branch{Node: id, Span: n.Span, Statement: id})
		w.expression(n.A, 0)
		w.statement(n.B)
		id = n.C
	}

	n := &w.nodes[id]
	switch n.Kind {
	case syntax.Absent, syntax.Empty, syntax.Debugger, syntax.Break, syntax.Continue:
	case syntax.Expression:
		w.lastStatement = id
		w.expression(n.A, 0)
	case syntax.Throw:
		w.expression(n.A, 0)
	case syntax.Return:
		w.HasOuterReturn = w.HasOuterReturn || w.deferred == 0
		w.expression(n.A, 0)
	case syntax.Variables:
		w.variables(id)
	case syntax.Block:
		w.enter(scope.Block, id)
		w.statements(n.A)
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
		w.expression(n.A, 0)
		w.statement(n.B)
	case syntax.DoWhile:
		w.statement(n.A)
		w.expression(n.B, 0)
	case syntax.Labeled:
		w.statement(n.B)
	case syntax.Switch:
		w.switchStatement(id)
	case syntax.Try:
		w.tryStatement(n)
	case syntax.With:
		w.expression(n.A, 0)
		w.DynamicScopes = append(w.DynamicScopes, w.scopes.Current())
		w.statement(n.B)
	case syntax.Import:
		w.importDeclaration(id)
	case syntax.ExportDecl:
		w.exportDeclaration(n)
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
	for by, declarator := range w.Tree.List(n.A) {
		w.pattern(declarator.A, target{declaration: declaration, by: by})
		w.noteNaming(declarator.A, declarator.B)
		w.expression(declarator.B, 0)
	}
}

func (w *walker) forLoop(id syntax.NodeID) {
	head := &w.nodes[w.nodes[id].A]
	w.enter(scope.Block, id)
	if w.nodes[head.A].Kind == syntax.Variables {
		w.variables(head.A)
	} else {
		w.expression(head.A, 0)
	}
	w.expression(head.B, 0)
	w.expression(head.C, 0)
	w.statement(w.nodes[id].B)
	w.leave()
}

func (w *walker) forEachLoop(id syntax.NodeID) {
	n := &w.nodes[id]
	if n.Is(syntax.Async) {
		w.noteAwait(id)
	}
	w.enter(scope.Block, id)
	if w.nodes[n.A].Kind == syntax.Variables {
		first := len(w.facts)
		w.variables(n.A)
		for i := first; i < len(w.facts) && w.nodes[n.A].Op == syntax.Var; i++ {
			w.facts[i].Reassigned = true // Each pass assigns it.
		}
	} else {
		w.pattern(n.A, target{})
	}
	w.expression(n.B, 0)
	w.statement(n.C)
	w.leave()
}

func (w *walker) switchStatement(id syntax.NodeID) {
	w.expression(w.nodes[id].A, 0)
	w.enter(scope.Block, id)
	for _, clause := range w.Tree.List(w.nodes[id].B) {
		w.expression(clause.A, 0)
		w.statements(clause.B)
	}
	w.leave()
}

func (w *walker) tryStatement(n *syntax.Node) {
	outer := w.inTry
	w.inTry = outer || n.B != syntax.None
	w.statement(n.A)
	w.inTry = outer

	if n.B != syntax.None {
		clause := &w.nodes[n.B]
		w.enter(scope.Catch, n.B)
		if w.nodes[clause.A].Kind == syntax.Identifier {
			w.pattern(clause.A, target{declaration: scope.CatchName, by: n.B})
			w.statements(w.nodes[clause.B].A)
		} else {
			// A default in the pattern does not see the block's declarations.
			w.pattern(clause.A, target{declaration: scope.Let, by: n.B})
			w.statement(clause.B)
		}
		w.leave()
	}
	w.statement(n.C)
}
