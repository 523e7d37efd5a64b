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
		m.statement(n.Expression().Value)
	case syntax.ExportDecl:
		m.statement(n.Export().Value)
		m.exportFromNamespace(n.Export().Value)
	case syntax.ExportDefault:
		m.exportDefault(n.Export())
	case syntax.Variables:
		m.stopIf(n.Op == syntax.Using, Control)
		for declarator := range m.module.Tree.List(n.Variables().Declarators) {
			m.statement(declarator)
		}
	case syntax.Declarator:
		m.declarator(n.Declarator())
	case syntax.ImportAlias:
		m.declare(n.ImportEquals().Local, m.expression(n.ImportEquals().Value))
	case syntax.ClassDecl:
		m.declare(n.Class().Name, m.class(id))
	case syntax.Block:
		m.pushEnvironment()
		result = m.statements(n.Block().Statements)
		m.popEnvironment()
	case syntax.If:
		result = m.ifStatement(n.If())
	case syntax.For, syntax.While, syntax.DoWhile, syntax.ForIn, syntax.ForOf:
		result = m.loop(n)
	case syntax.Switch:
		result = m.switchStatement(n.Switch())
	case syntax.Return:
		m.activation.add(m.expression(n.Return().Value))
		result = returned
	case syntax.Break, syntax.Continue:
		m.stopIf(n.Jump().Label != syntax.None, Control)
		result = broke
		if n.Kind == syntax.Continue {
			result = continued
		}
	case syntax.Throw:
		m.stop(Throw)
	case syntax.Enum, syntax.Namespace:
		m.container(id)
	case syntax.Try:
		m.stopIf(!m.FollowsTry || n.Try().Finally != syntax.None, Control)
		result = m.statement(n.Try().Body)
	default:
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
	for id := range m.module.Tree.List(first) {
		m.spend(1)
		if id := m.module.DeclarationIn(id); m.kind(id) == syntax.FunctionDecl { // A namespace may export it.
			m.initialize(m.module.SymbolOf(m.module.NameOf(id)), m.function(id).value())
		}
	}
}

func (m *Machine) exportDefault(n *syntax.ExportView) {
	if m.module.Default == 0 {
		m.statement(n.Value)
	} else if m.kind(n.Value) != syntax.FunctionDecl {
		m.initialize(m.module.Default, m.expression(n.Value))
	}
}

func (m *Machine) declarator(n *syntax.DeclaratorView) {
	if n.Value == syntax.None {
		// Such a declaration leaves a var as it is.
		switch symbol := m.module.SymbolOf(n.Target); m.module.Scopes.Symbols[symbol].Declaration {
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
	m.bind(n.Target, m.expression(n.Value), true)
}

func (m *Machine) ifStatement(n *syntax.IfView) completion {
	if isTruthy, isKnown := m.expression(n.Test).truth(); isKnown && isTruthy {
		return m.statement(n.Then)
	} else if isKnown {
		return m.statement(n.Else)
	}
	var first, second completion
	m.maybe(func() { first = m.statement(n.Then) })
	m.maybe(func() { second = m.statement(n.Else) })
	m.stopIf(first > returned || second > returned, Control)
	if m.activation != nil && m.activation.hasResult {
		// The function may have returned, so the rest of it may not run.
		m.unsureSince = m.now()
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
		for m.holds(n.While().Test) && pass(n.While().Body) {
		}
	case syntax.DoWhile:
		for pass(n.DoWhile().Body) && m.holds(n.DoWhile().Test) {
		}
	case syntax.For:
		head := m.module.Tree.ForHead(n.For().Head)
		m.statement(head.Init)
		for m.renewEnvironment(); (head.Test == syntax.None || m.holds(head.Test)) && pass(n.For().Body); m.expression(head.Update) {
			m.renewEnvironment()
		}
	default:
		m.eachElement(m.loopValues(n.ForIn()), func(_ int, element value) bool {
			m.renewEnvironment()
			if target := m.at(n.ForIn().Left); target.Kind == syntax.Variables {
				m.stopIf(target.Op == syntax.Using, Control)
				m.bind(m.at(target.Variables().Declarators).Declarator().Target, element, true)
			} else {
				m.bind(n.ForIn().Left, element, false)
			}
			return pass(n.ForIn().Body)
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
func (m *Machine) loopValues(n *syntax.ForInView) value {
	m.stopIf(n.Is(syntax.Async), Await)
	source := m.expression(n.Right)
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

func (m *Machine) switchStatement(n *syntax.SwitchView) (result completion) {
	tree, subject := m.module.Tree, m.expression(n.Discriminant)
	m.pushEnvironment()
	for _, clause := range tree.List(n.Cases) {
		m.hoist(clause.Case().Statements)
	}
	start := syntax.None
	for id, clause := range tree.List(n.Cases) {
		if clause.Case().Test == syntax.None {
			start = id
			continue
		}
		matches := equality(syntax.OpStrictEq, subject, m.expression(clause.Case().Test))
		m.stopIf(!matches.isConstant(), Control)
		if matches.IsTruthy() {
			start = id
			break
		}
	}
	for ; start != syntax.None && result == normal; start = m.at(start).Next {
		for id := m.at(start).Case().Statements; id != syntax.None && result == normal; id = m.at(id).Next {
			result = m.statement(id)
		}
	}
	m.popEnvironment()
	if result == broke {
		return normal
	}
	return result
}
