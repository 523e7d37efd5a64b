package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A completion is the way in which a statement ends.
type completion uint8

const (
	normal completion = iota
	returned
	broke
	continued
)

// statement runs a statement, a declarator or an expression.
func (m *Machine) statement(id syntax.NodeID) (result completion) {
	outer := m.enter(id)
	switch n := m.at(id); n.Kind {
	case syntax.Absent, syntax.Empty, syntax.TypeStatement, syntax.FunctionDecl:
	case syntax.Expression:
		m.statement(n.A)
	case syntax.ExportDecl:
		m.statement(n.A)
		m.exportFromNamespace(m.at(n.A))
	case syntax.ExportDefault:
		m.exportDefault(n)
	case syntax.Variables:
		m.stopIf(n.Op == syntax.Using, Control)
		for declarator := range m.module.Tree.List(n.A) {
			m.statement(declarator)
		}
	case syntax.Declarator, syntax.ImportAlias:
		m.declarator(n)
	case syntax.ClassDecl:
		m.declare(n.A, m.class(id))
	case syntax.Block:
		m.pushEnvironment()
		result = m.statements(n.A)
		m.popEnvironment()
	case syntax.If:
		result = m.ifStatement(n)
	case syntax.For, syntax.While, syntax.DoWhile, syntax.ForIn, syntax.ForOf:
		result = m.loop(n)
	case syntax.Switch:
		result = m.switchStatement(n)
	case syntax.Return:
		m.activation.add(m.expression(n.A))
		result = returned
	case syntax.Break, syntax.Continue:
		m.stopIf(n.A != syntax.None, Control)
		if result = broke; n.Kind == syntax.Continue {
			result = continued
		}
	case syntax.Throw:
		m.stop(Throw)
	case syntax.Enum, syntax.Namespace:
		m.container(id)
	default:
		// This stops at a try statement too, which may be there to see what an engine throws.
		m.expression(id)
	}
	m.leave(outer)
	return result
}

// statements runs a list of statements in the current environment.
func (m *Machine) statements(first syntax.NodeID) completion {
	m.hoist(first)
	for id := range m.module.Tree.List(first) {
		if result := m.statement(id); result != normal {
			return result
		}
	}
	return normal
}

func (m *Machine) hoist(first syntax.NodeID) {
	for id, n := range m.module.Tree.List(first) {
		if m.spend(1); n.Kind == syntax.ExportDecl {
			id, n = n.A, m.at(n.A) // in a TypeScript namespace
		}
		if n.Kind == syntax.FunctionDecl {
			m.initialize(m.module.SymbolOf(n.A), m.function(id).value())
		}
	}
}

func (m *Machine) exportDefault(n *syntax.Node) {
	if m.module.Default == 0 {
		m.statement(n.A)
	} else if m.at(n.A).Kind != syntax.FunctionDecl {
		m.initialize(m.module.Default, m.expression(n.A))
	}
}

func (m *Machine) declarator(n *syntax.Node) {
	if n.B == syntax.None {
		// Such a declaration leaves a var as it is.
		switch symbol := m.module.SymbolOf(n.A); m.module.Scopes.Symbols[symbol].Declaration {
		case scope.Let:
		case scope.Var:
			if id := m.module.BindingOf(symbol); id != 0 && m.variables[id] == nil && m.parts.DeclarationOf(id) == m.part {
				m.initialize(symbol, undefined)
			}
			return
		default:
			return
		}
	}
	m.bind(n.A, m.expression(n.B), true)
}

func (m *Machine) ifStatement(n *syntax.Node) completion {
	if isTruthy, isKnown := m.expression(n.A).truth(); isKnown && isTruthy {
		return m.statement(n.B)
	} else if isKnown {
		return m.statement(n.C)
	}
	var first, second completion
	m.perhaps(func() { first = m.statement(n.B) })
	m.perhaps(func() { second = m.statement(n.C) })
	m.stopIf(first > returned || second > returned, Control)
	if m.activation != nil && m.activation.hasResult {
		// The function may have returned, so all the rest of it is in doubt.
		m.doubt = m.now()
	}
	return min(first, second)
}

// loop runs a loop for as long as it is known to go on.
func (m *Machine) loop(n *syntax.Node) (result completion) {
	pass := func(body syntax.NodeID) (goesOn bool) {
		result = m.statement(body)
		return result == normal || result == continued
	}
	m.pushEnvironment()
	switch n.Kind {
	case syntax.While:
		for m.holds(n.A) && pass(n.B) {
		}
	case syntax.DoWhile:
		for pass(n.A) && m.holds(n.B) {
		}
	case syntax.For:
		head := m.at(n.A)
		m.statement(head.A)
		for m.renewEnvironment(); (head.B == syntax.None || m.holds(head.B)) && pass(n.B); m.expression(head.C) {
			m.renewEnvironment()
		}
	default:
		m.eachElement(m.loopValues(n), func(_ int, element value) bool {
			m.renewEnvironment()
			if target := m.at(n.A); target.Kind == syntax.Variables {
				m.stopIf(target.Op == syntax.Using, Control)
				m.bind(m.at(target.A).A, element, true)
			} else {
				m.bind(n.A, element, false)
			}
			return pass(n.C)
		})
	}
	m.popEnvironment()
	if result != returned {
		return normal
	}
	return result
}

func (m *Machine) holds(test syntax.NodeID) bool {
	isTruthy, isKnown := m.expression(test).truth()
	m.stopIf(!isKnown, Control)
	return isTruthy
}

// loopValues returns an array of what a ForIn or a ForOf goes through.
func (m *Machine) loopValues(n *syntax.Node) value {
	m.stopIf(n.Is(syntax.Async), Await)
	source := m.expression(n.B)
	if n.Kind == syntax.ForOf {
		m.iterate(source)
		return source
	}
	o := m.known(source, Iteration)
	keys, isKnown := m.keys(o)
	m.stopIf(!isKnown || o.prototype != nil && o.prototype != builtin("Object.prototype"), Iteration)
	for p := range m.patched {
		m.stopIf(p.object == o.prototype, Iteration)
	}
	return m.newArray(list{values: keys})
}

func (m *Machine) switchStatement(n *syntax.Node) (result completion) {
	tree, subject := m.module.Tree, m.expression(n.A)
	m.pushEnvironment()
	for _, clause := range tree.List(n.B) {
		m.hoist(clause.B)
	}
	start := syntax.None
	for id, clause := range tree.List(n.B) {
		if clause.A == syntax.None {
			start = id
			continue
		}
		matches := equality(syntax.OpStrictEq, subject, m.expression(clause.A))
		if m.stopIf(!matches.isConstant(), Control); matches.IsTruthy() {
			start = id
			break
		}
	}
	for ; start != syntax.None && result == normal; start = m.at(start).Next {
		for id := m.at(start).B; id != syntax.None && result == normal; id = m.at(id).Next {
			result = m.statement(id)
		}
	}
	m.popEnvironment()
	if result == broke {
		return normal
	}
	return result
}
