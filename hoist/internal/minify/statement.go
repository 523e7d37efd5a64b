package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// statements simplifies a list. Exit is the jump that running off its end amounts to, or Absent.
func (s *simplifier) statements(first nodeID, exit syntax.Kind) nodeID {
	outer := s.current
	s.current = openList{bottom: len(s.stack)}
	for id := range s.list(first) {
		s.statement(id)
	}
	list := s.finishList(exit)
	s.current = outer
	return list
}

// block simplifies a Block whose braces must stay.
func (s *simplifier) block(id nodeID) {
	if n := s.Tree.Block(id); id != none {
		n.Statements = s.statements(n.Statements, syntax.Absent)
	}
}

// body simplifies a statement that is part of another. It returns none for one that does nothing.
func (s *simplifier) body(id nodeID, exit syntax.Kind) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.Absent:
		return none
	case syntax.Block:
		return s.enclose(s.statements(n.Block().Statements, exit), n.Span)
	default:
		return s.enclose(s.statements(id, exit), syntax.Span{Start: n.Start})
	}
}

// enclose makes one statement of a list.
func (s *simplifier) enclose(first nodeID, span syntax.Span) nodeID {
	if first == none || s.at(first).Next == none && !s.needsBlock(first) {
		return first
	}
	return s.add(syntax.NewBlock(first).At(span))
}

// needsBlock reports whether a statement may declare something in the block around it.
func (u *Unit) needsBlock(id nodeID) bool {
	switch n := u.at(id); n.Kind {
	case syntax.Variables:
		return n.Op != syntax.Var
	case syntax.Labeled:
		return u.needsBlock(n.Labeled().Body)
	case syntax.FunctionDecl, syntax.ClassDecl, syntax.Verbatim, syntax.Unparsed:
		return true
	}
	return false
}

// statement simplifies a statement, and adds what is left of it to the current list.
func (s *simplifier) statement(id nodeID) {
	outer := s.movedHeight
	s.movedHeight = 0
	s.push(s.rewrite(id))
	s.movedHeight = max(s.movedHeight, outer)
}

// rewrite returns the simple form of a statement, or none if there is nothing more to add to the list.
func (s *simplifier) rewrite(id nodeID) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.Empty:
		return none
	case syntax.Block:
		id = s.body(id, syntax.Absent)
	case syntax.Expression, syntax.Throw:
		*leadingValue(n) = s.expression(*leadingValue(n))
	case syntax.Return:
		s.returnStatement(n.Return())
	case syntax.Variables:
		s.declarations(n.Variables())
		return none
	case syntax.FunctionDecl:
		s.function(n.Function(), false)
		s.offer(id, n.Function().Name, id)
		id = s.exported(id, id, n.Function().Name)
	case syntax.ClassDecl:
		id = s.classDeclaration(id)
	case syntax.If:
		id = s.ifChain(id)
	case syntax.For, syntax.While, syntax.ForIn, syntax.ForOf, syntax.DoWhile:
		s.loop(id)
	case syntax.With:
		n.With().Object = s.expression(n.With().Object)
		n.With().Body = s.body(n.With().Body, syntax.Absent)
	case syntax.Labeled:
		s.labeled(n.Labeled())
	case syntax.Break, syntax.Continue:
		if label := n.Jump().Label; label != none {
			s.labels.refer(s.Tree.Identifier(label), false)
		}
	case syntax.Switch:
		s.switchStatement(n.Switch())
	case syntax.Try:
		s.tryStatement(n.Try())
	case syntax.ExportDecl, syntax.ExportDefault:
		n.Export().Value = s.exportedValue(n.Export().Value)
	case syntax.ExportList:
		if !s.exportList(n.ExportList()) {
			return none
		}
	}
	return id
}

func (s *simplifier) returnStatement(n *syntax.ReturnView) {
	n.Value = s.expression(n.Value)
	// An async generator awaits what it returns, which takes a turn.
	if s.isUndefined(n.Value) && !s.isAsyncGenerator {
		n.Value = none
	}
}

func (s *simplifier) exportedValue(id nodeID) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.FunctionDecl:
		s.function(n.Function(), false)
	case syntax.ClassDecl:
		s.class(n.Class())
	case syntax.Variables:
		s.variablesInPlace(n.Variables())
	default:
		return s.expression(id)
	}
	return id
}

// classDeclaration gives a class that has to keep its name a variable of its own, if that is to have another.
func (s *simplifier) classDeclaration(id nodeID) nodeID {
	n := s.Tree.Class(id)
	s.class(n)
	name := n.Name
	if s.NoKeepNames || s.variable(name).has(keepsName) {
		return s.exported(id, id, name)
	}
	n.Kind, n.Name = syntax.ClassExpr, s.add(*s.at(name))
	s.Tree.Identifier(n.Name).Reference = unbound
	declarator := s.around(id, syntax.NewDeclarator(name, id))
	return s.around(id, syntax.NewVariables(syntax.Let, declarator))
}

// declarations adds a statement for each declarator, so that each can be inlined. They are joined again later.
func (s *simplifier) declarations(n *syntax.VariablesView) {
	s.variablesInPlace(n)
	for id, declarator := range s.list(n.Declarators) {
		target := declarator.Declarator().Target
		if n.Op != syntax.Using && s.isUnused(declarator.Declarator()) {
			s.forget(target)
			continue
		}
		declarator.Next = none
		single := s.add(syntax.NewVariables(n.Op, id).Flagged(n.Flags).At(n.Span))
		s.push(s.exported(single, id, target))
		if n.Op != syntax.Using {
			s.offer(single, target, declarator.Declarator().Value)
		}
	}
}

func (s *simplifier) variablesInPlace(n *syntax.VariablesView) {
	// Assigning to a constant must still throw.
	if n.Op == syntax.Const && s.allDeclared(n, func(symbol scope.SymbolID) bool { return !s.variables[symbol].has(isReassigned) }) {
		n.Op = syntax.Let
	}
	for id := range s.list(n.Declarators) {
		declarator := s.Tree.Declarator(id)
		declarator.Target = s.expression(declarator.Target)
		declarator.Value = s.expression(declarator.Value)
		if n.Op == syntax.Let && s.isUndefined(declarator.Value) && s.kind(declarator.Target) == syntax.Identifier {
			declarator.Value = none
		}
	}
}

// allDeclared reports whether the variables of a declaration are all local, and pass a test.
func (u *Unit) allDeclared(n *syntax.VariablesView, test func(scope.SymbolID) bool) bool {
	ok := true
	for id := range u.list(n.Declarators) {
		u.EachBoundName(id, func(name nodeID) { ok = ok && u.isLocal(name) && test(u.symbol(name)) })
	}
	return ok
}

// loop simplifies any loop. A While becomes a For.
func (s *simplifier) loop(id nodeID) {
	if while := s.Tree.While(id); while.Kind == syntax.While {
		s.replace(id, syntax.NewFor(s.add(syntax.NewForHead(none, while.Test, none)), while.Body).At(while.Span))
	}
	outer := s.beginRegion()
	switch n := s.at(id); n.Kind {
	case syntax.For:
		head := s.Tree.ForHead(n.For().Head)
		head.Init = s.loopStart(head.Init)
		head.Test = s.condition(s.expression(head.Test))
		if s.kind(head.Test) == syntax.True {
			head.Test = none
		}
		head.Update = s.expression(head.Update)
		n.For().Body = s.body(n.For().Body, syntax.Continue)
		s.absorbBreak(n.For())
	case syntax.DoWhile:
		n.DoWhile().Body = s.body(n.DoWhile().Body, syntax.Continue)
		n.DoWhile().Test = s.condition(s.expression(n.DoWhile().Test))
	default:
		loop := n.ForIn()
		loop.Left = s.loopStart(loop.Left)
		loop.Right = s.expression(loop.Right)
		loop.Body = s.body(loop.Body, syntax.Continue)
	}
	s.context = outer
}

// absorbBreak moves a test from the start of a loop's body to its head:
//
//	for (; a; ) { if (b) break; c(); }  →  for (; a && !b; ) c();
func (s *simplifier) absorbBreak(loop *syntax.ForView) {
	first := loop.Body
	if block := s.Tree.Block(first); block.Kind == syntax.Block && !s.declaresAnything(block.Statements) {
		first = block.Statements
	}
	head, guard := s.Tree.ForHead(loop.Head), s.Tree.If(first)
	if guard.Kind != syntax.If || guard.Else != none || !s.isExit(guard.Then, syntax.Break) {
		return
	}
	if test := s.not(guard.Test); head.Test == none {
		head.Test = test
	} else {
		head.Test = s.either(syntax.OpAnd, head.Test, test)
	}
	loop.Body = s.enclose(guard.Next, s.at(loop.Body).Span)
}

func (s *simplifier) loopStart(id nodeID) nodeID {
	if s.kind(id) != syntax.Variables {
		return s.expression(id)
	}
	s.variablesInPlace(s.Tree.Variables(id))
	return id
}

func (s *simplifier) labeled(n *syntax.LabeledView) {
	s.labels.Enter(scope.Body) // Like a body's variables, a label must not repeat one around it.
	s.labels.declare(s.Tree.Identifier(n.Label), false)
	if s.kind(n.Body) == syntax.FunctionDecl { // Braces would change its scope.
		s.function(s.Tree.Function(n.Body), false)
	} else {
		n.Body = s.body(n.Body, syntax.Absent)
	}
	s.labels.Leave()
}

func (s *simplifier) switchStatement(n *syntax.SwitchView) {
	n.Discriminant = s.expression(n.Discriminant)
	for id := range s.list(n.Cases) {
		clause, exit := s.Tree.Case(id), syntax.Absent
		if clause.Next == none {
			exit = syntax.Break
		}
		clause.Test = s.expression(clause.Test)
		clause.Statements = s.statements(clause.Statements, exit)
	}
}

func (s *simplifier) tryStatement(n *syntax.TryView) {
	s.block(n.Body)
	if clause := s.Tree.Catch(n.Catch); n.Catch != none {
		clause.Parameter = s.expression(clause.Parameter)
		s.block(clause.Body)
	}
	s.block(n.Finally)
}
