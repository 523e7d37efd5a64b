package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// inlineConstants writes the value of a constant for its name, where that compresses better.
func (u *Unit) inlineConstants() {
	for id := range u.variables {
		if v := &u.variables[id]; u.isWorthInlining(v) {
			v.marks |= isInlined
		}
	}
	for i, reference := range u.Scopes.References {
		v := &u.variables[reference.Symbol]
		if !v.has(isInlined) {
			continue
		}
		use := &u.Uses[i]
		if use.Outer == use.Node && !use.Is(analyze.Declared|analyze.Exported|analyze.Called) && !u.isStub(use.Node) && u.isFinal(int32(i)) {
			u.forget(use.Node)
			u.replace(use.Node, syntax.NewLiteral(v.literalKind, u.Tree.Names.Intern(u.Tree.Text(v.literal))).At(u.at(use.Node).Span))
		}
	}
}

// shortLiteral is the length up to which repeats of a literal compress as well as those of a name.
const shortLiteral = 10

func (u *Unit) isWorthInlining(v *variable) bool {
	switch isReadOnce := v.uses == 2; v.literalKind {
	case syntax.True, syntax.False, syntax.Null:
		return true
	case syntax.Number:
		text := u.Tree.Text(v.literal)
		return isReadOnce || len(text) <= shortLiteral || len(printer.ShortNumber(text)) <= shortLiteral
	case syntax.String:
		return isReadOnce || v.literal.End-v.literal.Start <= shortLiteral
	}
	return false
}

// isUnused reports whether a Declarator does nothing but set a variable that nothing reads.
func (s *simplifier) isUnused(declarator *syntax.DeclaratorView) bool {
	v := s.variable(declarator.Target)
	return v.uses == 1 && s.isLocal(declarator.Target) && !v.has(keepsName) && s.judge.Effect(declarator.Value) <= eval.ReadsVariables
}

// inlineInto moves the value of a variable into the next statement, if that
// holds the only use and nothing that runs before the use could tell:
//
//	const area = w * h; return area / 2;  →  return w * h / 2;
func (s *simplifier) inlineInto(statement, previous *node) bool {
	if previous.Kind != syntax.Variables || previous.Op == syntax.Using {
		return false
	}
	declarator := s.Tree.Declarator(previous.Variables().Declarators)
	symbol := s.symbol(declarator.Target)
	if v := &s.variables[symbol]; symbol == 0 || v.uses != 2 || v.has(keepsName|isReassigned) ||
		declarator.Value == none || declarator.Next != none || !s.hasRoom(declarator.Value) {
		return false
	}
	first := s.evaluatedFirst(statement)
	search := search{simplifier: s, wanted: symbol, value: s.at(declarator.Value), steps: maxSearch}
	search.visit(first)
	if search.found == none {
		return false
	}
	s.forget(declarator.Target)
	s.forget(search.found)
	s.replace(search.found, *search.value)
	s.raise(first, declarator.Value)
	return true
}

// evaluatedFirst returns the expression that a statement starts by evaluating, once and in its own scope, or none.
func (s *simplifier) evaluatedFirst(statement *node) nodeID {
	if statement.Kind == syntax.Variables {
		return s.Tree.Declarator(statement.Variables().Declarators).Value
	}
	if value := leadingValue(statement); value != nil {
		return *value
	}
	return none
}

// maxSearch bounds the nodes that are looked at for one variable.
const maxSearch = 48

// A search goes through an expression in the order of evaluation, for the use of one variable.
type search struct {
	*simplifier
	wanted scope.SymbolID
	value  *node
	steps  int
	found  nodeID
}

// visit reports whether the search can go on, because the value may run after the expression as well as before.
func (s *search) visit(id nodeID) bool {
	s.steps--
	if s.steps < 0 {
		return false
	}
	switch n := s.at(id); n.Kind {
	case syntax.Identifier, syntax.This:
		if s.symbol(id) == s.wanted {
			s.found = id
			return false
		}
		return s.readEffect(id) <= eval.ReadsConstants
	case syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.String, syntax.Hole, syntax.TemplateText:
		return true
	case syntax.Array:
		return s.visitAll(n.Array().Elements)
	case syntax.Object:
		return s.visitAll(n.Object().Properties)
	case syntax.Property:
		return !n.Is(syntax.Computed) && s.visit(n.Property().Value)
	case syntax.Template:
		s.visit(s.at(n.Template().Parts).Next)
	case syntax.Member, syntax.PrivateMember:
		s.visit(n.Member().Object)
	case syntax.Conditional:
		s.visit(n.Conditional().Test)
	case syntax.FunctionExpr, syntax.Arrow:
		return true
	case syntax.Spread, syntax.Await, syntax.Yield, syntax.Unary:
		// Of a global that is not there, typeof does not throw.
		if n.Op != syntax.OpDelete && (n.Op != syntax.OpTypeof || s.value.Kind != syntax.Identifier) {
			s.visit(n.Unary().Operand)
		}
	case syntax.Binary:
		if s.visit(n.Binary().Left) && !eval.IsLogical(n.Op) && n.Op != syntax.OpComma {
			s.visit(n.Binary().Right)
		}
	case syntax.Index:
		if s.visit(n.Member().Object) && !n.Is(syntax.InChain) {
			s.visit(n.Member().Key)
		}
	case syntax.Call, syntax.New:
		s.visitCall(n.Call())
	case syntax.Assign:
		assign := n.Assign()
		if n.Op == syntax.OpAssign && (s.isLocal(assign.Target) || s.kind(assign.Target) == syntax.Member && s.visit(s.Tree.Member(assign.Target).Object)) {
			s.visit(assign.Value)
		}
	}
	return false
}

func (s *search) visitCall(n *syntax.CallView) {
	// As a callee, a member would get a receiver, and eval would be direct.
	if isReference(s.value.Kind) && n.Kind == syntax.Call && s.symbol(n.Callee) == s.wanted {
		return
	}
	// An annotation lets a bundler drop the callee, and with it the value's effects.
	if !n.Is(syntax.Pure) && s.visit(n.Callee) && !n.Is(syntax.InChain) {
		s.visitAll(n.Arguments)
	}
}

func isReference(kind syntax.Kind) bool {
	return kind == syntax.Member || kind == syntax.Index || kind == syntax.PrivateMember || kind == syntax.Identifier
}

func (s *search) visitAll(first nodeID) bool {
	for id := range s.list(first) {
		if !s.visit(id) {
			return false
		}
	}
	return true
}
