package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A simplifier rewrites a file's tree into shorter forms, from the leaves up.
type simplifier struct {
	*file
	context
	// stack holds the lists being built, and spine the chains being walked.
	stack, spine []nodeID
	// current is the list of statements being built.
	current openList
	// pending holds the verbatim text that has no place in the tree yet.
	pending []syntax.Span
}

// A context is what the simplifier knows about the function around a node.
type context struct {
	isAsyncGenerator bool
	// mayLackThis reports the constructor of a derived class, where "this" can throw.
	mayLackThis bool
}

// simplify returns the new list of top-level statements.
func simplify(f *file) nodeID {
	f.labels.Begin(scope.Module)
	f.privates.Begin(scope.Module)
	s := &simplifier{file: f, pending: f.Verbatim}
	return s.statements(f.Tree.Body, never, syntax.Absent)
}

// statements simplifies a list that ends at the given place. Exit is the jump
// that running off its end amounts to: Return, Continue or Absent.
func (s *simplifier) statements(first nodeID, end syntax.Pos, exit syntax.Kind) nodeID {
	outer := s.current
	s.current = openList{bottom: len(s.stack), isShakeable: end == never && s.Goal == Module}
	for id, n := range s.list(first) {
		s.placeVerbatim(n.Start)
		s.statement(id)
	}
	s.placeVerbatim(end)
	list := s.finishList(exit)
	s.current = outer
	return list
}

func (s *simplifier) placeVerbatim(before syntax.Pos) {
	for ; len(s.pending) > 0 && s.pending[0].Start < before; s.pending = s.pending[1:] {
		s.push(s.add(node{Kind: verbatim, Span: s.pending[0]}))
	}
}

// block simplifies a Block whose braces must stay.
func (s *simplifier) block(id nodeID) {
	if n := s.at(id); id != none {
		n.A = s.statements(n.A, n.End, syntax.Absent)
	}
}

// body simplifies a statement that is part of another. It returns none for one that does nothing.
func (s *simplifier) body(id nodeID, exit syntax.Kind) nodeID {
	n := s.at(id)
	if id == none {
		return none
	} else if n.Kind == syntax.Block {
		return s.enclose(s.statements(n.A, n.End, exit), n.Span)
	}
	return s.enclose(s.statements(id, n.Start, exit), syntax.Span{Start: n.Start})
}

// enclose makes one statement of a list.
func (s *simplifier) enclose(first nodeID, span syntax.Span) nodeID {
	if first == none || s.at(first).Next == none && !s.needsBlock(first) {
		return first
	}
	return s.add(node{Kind: syntax.Block, Span: span, A: first})
}

// needsBlock reports whether a statement declares something in the block around it.
func (f *file) needsBlock(id nodeID) bool {
	switch n := f.at(id); n.Kind {
	case syntax.Variables:
		return n.Op != syntax.Var
	case syntax.Labeled:
		return f.needsBlock(n.B)
	case syntax.FunctionDecl, syntax.ClassDecl, verbatim:
		return true
	}
	return false
}

// statement simplifies a statement, and adds what is left of it to the current list.
func (s *simplifier) statement(id nodeID) {
	switch n := s.at(id); n.Kind {
	case syntax.Empty:
		return
	case syntax.Block:
		id = s.body(id, syntax.Absent)
	case syntax.Expression, syntax.Throw:
		n.A = s.expression(n.A)
	case syntax.Return:
		// An async generator awaits what it returns, which takes a turn.
		if n.A = s.expression(n.A); s.kind(n.A) == undefined && !s.isAsyncGenerator {
			n.A = none
		}
	case syntax.Variables:
		s.declarations(id)
		return
	case syntax.FunctionDecl:
		s.function(n, false)
		id = s.exported(id, n.A)
	case syntax.ClassDecl:
		s.class(n)
		id = s.exported(s.aliased(id), n.A)
	case syntax.If:
		id = s.ifChain(id)
	case syntax.For, syntax.While:
		s.loop(n)
	case syntax.ForIn, syntax.ForOf:
		n.A = s.loopHead(n.A)
		n.B = s.expression(n.B)
		n.C = s.body(n.C, syntax.Continue)
	case syntax.DoWhile:
		n.A = s.body(n.A, syntax.Continue)
		n.B = s.condition(s.expression(n.B))
	case syntax.With:
		n.A = s.expression(n.A)
		n.B = s.body(n.B, syntax.Absent)
	case syntax.Labeled:
		s.labeled(n)
	case syntax.Break, syntax.Continue:
		if n.A != none {
			s.labels.refer(s.at(n.A), false)
		}
	case syntax.Switch:
		s.switchStatement(n)
	case syntax.Try:
		s.block(n.A)
		if clause := s.at(n.B); n.B != none {
			clause.A = s.expression(clause.A)
			s.block(clause.B)
		}
		s.block(n.C)
	case syntax.ExportDecl, syntax.ExportDefault:
		n.A = s.exportedValue(n.A)
	}
	s.push(id)
}

func (s *simplifier) exportedValue(id nodeID) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.FunctionDecl:
		s.function(n, false)
	case syntax.ClassDecl:
		s.class(n)
	case syntax.Variables:
		s.variablesInPlace(n)
	default:
		return s.expression(id)
	}
	return id
}

// exported puts "export" before the declaration of a name, if that is where it goes.
func (s *simplifier) exported(declaration, name nodeID) nodeID {
	if v := &s.variables[s.symbol(name)]; v.isExportedInPlace {
		v.isExportedInPlace = false // A var may be declared again.
		return s.wrap(syntax.ExportDecl, 0, declaration)
	}
	return declaration
}

// aliased gives a class declaration a variable of its own, if that is to have another name.
func (s *simplifier) aliased(id nodeID) nodeID {
	n := s.at(id)
	if s.variables[s.symbol(n.A)].keepsName {
		return id
	}
	n.Kind = syntax.ClassExpr
	declarator := s.add(node{Kind: syntax.Declarator, Span: n.Span, A: n.A, B: id})
	return s.wrap(syntax.Variables, syntax.Let, declarator)
}

// declarations adds a statement for each declarator, so that each can be inlined. They are joined again later.
func (s *simplifier) declarations(id nodeID) {
	n := s.at(id)
	s.variablesInPlace(n)
	for id, declarator := range s.list(n.A) {
		if n.Op != syntax.Using && s.isSpent(declarator) {
			s.forget(declarator.A)
			continue
		}
		declarator.Next = none
		single := s.add(node{Kind: syntax.Variables, Op: n.Op, Flags: n.Flags, Span: n.Span, A: id})
		s.push(s.exported(single, declarator.A))
	}
}

func (s *simplifier) variablesInPlace(n *node) {
	if n.Op == syntax.Const && s.isNeverAssigned(n) {
		n.Op = syntax.Let
	}
	for _, declarator := range s.list(n.A) {
		declarator.C = nodeID(s.at(declarator.A).End)
		declarator.A = s.expression(declarator.A)
		declarator.B = s.expression(declarator.B)
		if n.Op == syntax.Let && s.kind(declarator.B) == undefined && s.kind(declarator.A) == syntax.Identifier {
			declarator.B = none
		}
	}
}

// isNeverAssigned reports whether nothing tries to assign to the constants of a declaration, which must throw.
func (s *simplifier) isNeverAssigned(n *node) bool {
	return s.allDeclared(n, func(symbol scope.SymbolID) bool { return !s.Facts[symbol].Reassigned })
}

// allDeclared reports whether the variables of a declaration are all local, and pass a test.
func (f *file) allDeclared(n *node, test func(scope.SymbolID) bool) bool {
	ok := true
	for _, declarator := range f.list(n.A) {
		f.EachBoundName(declarator.A, func(name nodeID) { ok = ok && f.isLocal(name) && test(f.symbol(name)) })
	}
	return ok
}

func (s *simplifier) loopHead(id nodeID) nodeID {
	n := s.at(id)
	if n.Kind != syntax.Variables {
		return s.expression(id)
	}
	s.variablesInPlace(n)
	return id
}

// loop simplifies a For, or a While, which becomes one.
func (s *simplifier) loop(n *node) {
	if n.Kind == syntax.While {
		n.Kind, n.A = syntax.For, s.add(node{Kind: syntax.ForHead, B: n.A})
	}
	head := s.at(n.A)
	head.A = s.loopHead(head.A)
	if head.B = s.condition(s.expression(head.B)); s.kind(head.B) == syntax.True {
		head.B = none
	}
	head.C = s.expression(head.C)
	n.B = s.body(n.B, syntax.Continue)
}

func (s *simplifier) labeled(n *node) {
	s.labels.Enter(scope.Block)
	s.labels.declare(s.at(n.A), false)
	if s.kind(n.B) == syntax.FunctionDecl { // Braces would change its scope.
		s.function(s.at(n.B), false)
	} else {
		n.B = s.body(n.B, syntax.Absent)
	}
	s.labels.Leave()
}

func (s *simplifier) switchStatement(n *node) {
	n.A = s.expression(n.A)
	for _, clause := range s.list(n.B) {
		clause.A = s.expression(clause.A)
		exit := syntax.Absent
		if clause.Next == none {
			exit = syntax.Break
		}
		clause.B = s.statements(clause.B, clause.End, exit)
	}
}
