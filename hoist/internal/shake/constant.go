package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// constants is the part of a scanner that evaluates expressions. A variable is
// a constant where it is sure to be set, if nothing else ever writes to it.
type constants struct {
	evaluator eval.Evaluator
	// part holds the code in question, and module the expression being evaluated.
	part   *part
	module *link.Module
	// parameters holds those of the part that count as constants.
	parameters []parameter
}

func (c *scanner) focus(p *part, parameters []parameter) {
	c.part, c.module, c.parameters = p, &c.program.Modules[p.module], parameters
	c.evaluator.Code = &c.module.Code
}

// variable implements [eval.Evaluator.Variable].
func (c *scanner) variable(id syntax.NodeID) eval.Value {
	m := c.module
	if len(m.DynamicScopes) > 0 && !m.Tree.IsStrict {
		return eval.Value{} // Any name may mean something else.
	}
	if m.Tree.Kind(id) != syntax.Identifier {
		switch member := m.MemberAt(id); {
		case member == nil:
			return eval.Value{}
		case member.Constant != nil:
			return member.Constant.Value
		default:
			return c.topLevel(member.Binding, member.Use)
		}
	}
	use, symbol := m.UseOf(id), m.SymbolOf(id)
	switch binding := m.BindingOf(symbol); {
	case binding != link.NoBinding:
		return c.topLevel(binding, use)
	case m.Facts[symbol].Reassigned:
		return eval.Value{}
	case m.Scopes.Symbols[symbol].Declaration == scope.Parameter:
		return c.valueOfParameter(symbol, m.Uses[use].Start)
	}
	if value := c.evaluator.Value(m.ValueOf(symbol)); value.IsKnown() && c.isInitialized(symbol, use) {
		return value
	}
	return eval.Value{}
}

// topLevel returns the value of a binding, as a use in the current module reads it.
func (c *scanner) topLevel(id link.BindingID, use analyze.UseID) eval.Value {
	b := &c.program.Bindings[id]
	if b.Kind != link.Variable {
		return eval.Value{}
	}
	reader, home := c.module, &c.program.Modules[b.Module]
	fact := &home.Facts[b.Symbol]
	if fact.Reassigned || fact.Node == syntax.None || fact.Node != c.parts[c.declarations[id]].Node {
		return eval.Value{}
	}
	value := eval.Value{Kind: eval.Undefined}
	if n := home.Tree.At(fact.Node); n.Kind != syntax.Declarator || n.Declarator().Value != syntax.None {
		c.module, c.evaluator.Code = home, &home.Code
		value = c.evaluator.Value(home.ValueOf(b.Symbol))
		c.module, c.evaluator.Code = reader, &reader.Code
	}
	if value.IsKnown() && (home == reader && c.isInitialized(b.Symbol, use) || home != reader && c.hasRun(home, use)) {
		return value
	}
	return eval.Value{}
}

// isInitialized reports whether a variable of the current module has its value whenever a use runs.
func (c *scanner) isInitialized(symbol scope.SymbolID, use analyze.UseID) bool {
	m := c.module
	reference, at := scope.Reference{Symbol: symbol, Scope: m.Scopes.References[use].Scope}, m.Uses[use].Start
	if m.FollowsDeclaration(reference, at) {
		return true
	}
	if m.BindingOf(symbol) == link.NoBinding {
		return false // A local variable is seldom worth analyzing all of a large module for.
	}
	state := &c.modules[c.program.Order[m.Position]]
	state.findInitialization.Do(func() { state.initialization = m.Initialization(m.IsCyclic(), nil) })
	return state.initialization.IsInitialized(reference, at)
}

// hasRun reports whether another module is sure to have run before a use in the current one does.
func (c *scanner) hasRun(home *link.Module, use analyze.UseID) bool {
	reader, at := c.module, c.module.Uses[use].Start
	if !reader.IsCyclic() {
		return true
	}
	// The cycle can call a hoisted function before its module's imports have
	// run. A use outside the part is in the value of a constant, which runs in its turn.
	isHoisted := c.part.IsHoisted && reader == &c.program.Modules[c.part.module] && c.part.Span.Start <= at && at < c.part.Span.End
	return home.Cycle != reader.Cycle && (!isHoisted || reader.Position < c.ordered && home.Position < c.modules[reader.Cycle].cycleStart)
}
