package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// constants is the part of a scanner that evaluates expressions. A variable is
// a constant where it is sure to be set, if nothing else ever writes to it.
type constants struct {
	evaluator analyze.Evaluator
	// part holds the code in question, and module the expression being evaluated.
	part   *part
	module *link.Module
}

func (c *scanner) focus(p *part) {
	c.part, c.module = p, &c.program.Modules[p.module]
	c.evaluator.Info = c.module.Info
}

// variable implements [analyze.Evaluator.Variable].
func (c *scanner) variable(id syntax.NodeID) analyze.Value {
	m := c.module
	if len(m.DynamicScopes) > 0 && !m.Tree.IsStrict {
		return analyze.Value{} // Any name may mean something else.
	}
	n := m.Tree.At(id)
	if n.Kind != syntax.Identifier {
		switch member := m.MemberAt(id); {
		case member == nil:
			return analyze.Value{}
		case member.Constant != nil:
			return member.Constant.Value
		default:
			return c.topLevel(member.Binding, n.Start)
		}
	}
	symbol := m.SymbolOf(id)
	switch binding := m.BindingOf(symbol); {
	case binding != link.NoBinding:
		return c.topLevel(binding, n.Start)
	case m.Facts[symbol].Reassigned:
		return analyze.Value{}
	case m.Scopes.Symbols[symbol].Declaration == scope.Parameter:
		return c.part.valueOfParameter(symbol, n.Start)
	}
	return c.local(symbol, m.UseOf(id))
}

// topLevel returns the value of a binding, as it is read at a place.
func (c *scanner) topLevel(id link.BindingID, at syntax.Pos) analyze.Value {
	b := &c.program.Bindings[id]
	if b.Kind != link.Variable {
		return analyze.Value{}
	}
	home, declaration := &c.program.Modules[b.Module], &c.parts[c.declarations[id]]
	fact := &home.Facts[b.Symbol]
	if fact.Reassigned || fact.Node == syntax.None || fact.Node != declaration.Node {
		return analyze.Value{}
	}
	value := analyze.Value{}
	if n := home.Tree.At(fact.Node); n.Kind == syntax.Declarator && n.B == syntax.None {
		value.Kind = analyze.UndefinedValue
	} else if initial := home.ValueOf(b.Symbol); initial != syntax.None {
		reader := c.module
		c.module, c.evaluator.Info = home, home.Info
		value = c.evaluator.Evaluate(initial)
		c.module, c.evaluator.Info = reader, reader.Info
	}
	if value.Kind == analyze.Unknown || !c.hasRun(declaration, at) {
		return analyze.Value{}
	}
	return value
}

// hasRun reports whether a declaration is sure to have run before the code at a place does.
func (c *scanner) hasRun(declaration *part, at syntax.Pos) bool {
	reader, home := c.module, &c.program.Modules[declaration.module]
	// Any other place is in the value of a constant, which runs in its turn.
	isInPart := reader == &c.program.Modules[c.part.module] && c.part.Span.Start <= at && at < c.part.Span.End
	isHoisted := isInPart && c.part.IsHoisted
	switch {
	case home != reader && reader.IsCyclic():
		// The cycle can call a hoisted function before its module's imports have run.
		return home.Cycle != reader.Cycle && (!isHoisted || reader.Position < c.ordered && home.Position < c.modules[reader.Cycle].cycleStart)
	case home != reader || !isHoisted && at >= declaration.Span.End:
		return true
	case !isInPart || reader.IsCyclic():
		return false
	}
	c.findEarlyReads(declaration.module)
	return !declaration.isReadEarly
}

// findEarlyReads marks the parts that code of their own module may reach before they have run:
//
//	lamp(); var lit = true; function lamp() { return lit; }
func (s *shaker) findEarlyReads(id graph.ModuleID) {
	state, m := &s.modules[id], &s.program.Modules[id]
	if state.knowsEarlyReads {
		return
	}
	state.knowsEarlyReads = true
	isReached := make([]bool, state.end-state.first)
	var stack []partID
	for running, p := range s.partsOf(id) {
		if p.Form != analyze.LiteralForm && p.Form != analyze.ClassForm && !p.IsHoisted {
			stack = append(stack, running)
		}
		for len(stack) > 0 {
			from := &s.parts[pop(&stack)]
			for use := from.FirstUse; use < from.EndUse; use++ {
				reached := s.declarations[m.BindingOf(m.Symbol(use))]
				if state.first <= reached && reached < state.end && !isReached[reached-state.first] && !m.Uses[use].Is(analyze.Declared) {
					isReached[reached-state.first], s.parts[reached].isReadEarly = true, reached >= running
					stack = append(stack, reached)
				}
			}
		}
	}
}

// local returns the value of a variable in a function or a block.
func (c *scanner) local(symbol scope.SymbolID, use analyze.UseID) analyze.Value {
	m := c.module
	declarator, initial := m.Tree.At(m.Facts[symbol].Node), m.ValueOf(symbol)
	if declarator.Kind != syntax.Declarator || initial == syntax.None || m.Uses[use].Start < declarator.End {
		return analyze.Value{}
	}
	value := c.evaluator.Evaluate(initial)
	if value.Kind == analyze.Unknown {
		return value
	}
	// The declaration could be passed by a hoisted function, by a case, or by any branch around a var.
	home := m.Scopes.Symbols[symbol].Scope
	for in := m.Scopes.References[use].Scope; in > home; in = m.Scopes.Scopes[in].Parent {
		if m.Tree.At(m.ScopeNodes[in]).Kind == syntax.FunctionDecl || !c.evaluator.Step() {
			return analyze.Value{}
		}
	}
	around := m.Tree.At(m.ScopeNodes[home])
	if around.Kind == syntax.Switch || m.Scopes.Symbols[symbol].Declaration == scope.Var && !c.standsInBody(declarator, around) {
		return analyze.Value{}
	}
	return value
}

// standsInBody reports whether a declarator's statement is directly in a function, or in a CommonJS module.
func (c *scanner) standsInBody(declarator, function *syntax.Node) bool {
	tree := c.module.Tree
	var first syntax.NodeID
	switch function.Kind {
	case syntax.Absent:
		first = tree.Body
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		first = tree.At(function.C).A
	case syntax.Block:
		first = function.A
	}
	for _, statement := range tree.List(first) {
		if statement.End >= declarator.End || !c.evaluator.Step() {
			return statement.Kind == syntax.Variables && statement.Contains(declarator.Span)
		}
	}
	return false
}
