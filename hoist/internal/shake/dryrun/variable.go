package dryrun

import (
	"maps"
	"math"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An environment holds the local variables that one pass through a scope has set so far.
type environment struct {
	origin
	parent    *environment
	variables map[scope.SymbolID]*value
	// code spans the function whose vars it holds, if it is that of an activation.
	code syntax.Span
}

func (m *Machine) pushEnvironment() {
	m.environment = &environment{origin: m.newOrigin(), parent: m.environment}
}

// activate begins a call of a function, a static block or the body of a namespace.
func (m *Machine) activate(code syntax.Span) {
	m.pushEnvironment()
	m.environment.code, m.activation = code, &activation{environment: m.environment}
}

func (m *Machine) popEnvironment() { m.environment = m.environment.parent }

// renewEnvironment gives the next pass of a loop its own variables.
func (m *Machine) renewEnvironment() {
	variables := maps.Clone(m.environment.variables)
	for symbol, v := range variables {
		variables[symbol] = new(*v)
	}
	m.environment = &environment{origin: m.newOrigin(), parent: m.environment.parent, variables: variables}
}

func (e *environment) declare(symbol scope.SymbolID, v value) *value {
	if e.variables == nil {
		e.variables = map[scope.SymbolID]*value{}
	}
	e.variables[symbol] = &v
	return &v
}

// local finds a local variable. A var comes into its function's environment when it is first needed.
func (m *Machine) local(symbol scope.SymbolID) (*environment, *value) {
	m.stopIf(m.module.Scopes.Symbols[symbol].Tied != 0, Control)
	for e := m.environment; e != nil; e = e.parent {
		if place := e.variables[symbol]; place != nil {
			return e, place
		}
	}
	m.stopIf(m.module.Scopes.Symbols[symbol].Declaration != scope.Var, DeadZone)
	home, declaration := m.environment, m.at(m.module.Facts[symbol].Node)
	for home != nil && !home.code.Contains(declaration.Span) {
		home = home.parent
	}
	m.stopIf(home == nil, Control)
	return home, home.declare(symbol, undefined)
}

// read evaluates an Identifier.
func (m *Machine) read(identifier syntax.NodeID) value {
	symbol := m.module.SymbolOf(identifier)
	switch m.module.Scopes.Symbols[symbol].Scope {
	case scope.Outside:
		return m.global(m.module.Name(symbol))
	case scope.Top:
		return m.readBinding(m.module.BindingOf(symbol))
	}
	e, place := m.local(symbol)
	if m.module.Facts[symbol].Reassigned {
		return m.current(e.origin, *place)
	}
	return *place
}

// current returns what is known of a variable that can change.
func (m *Machine) current(o origin, last value) value {
	m.touch(o)
	switch {
	case m.hasEscaped(o), m.isStale(o) && last.object != nil:
		return anything
	case m.isStale(o):
		return last.widened()
	}
	return last
}

func (m *Machine) readBinding(id link.BindingID) value {
	b := &m.program.Bindings[id]
	home := &m.program.Modules[b.Module]
	switch {
	case b.Kind == link.Variable:
	case b.Kind == link.Namespace && !m.sharesCycle(home):
		return (&object{class: namespaceClass}).value()
	case b.Kind == link.Namespace:
		return opaque.value()
	default:
		m.DependsOnOrder = m.DependsOnOrder || m.program.IsMutable(id) || home.Kind == graph.CommonJS
		return anything
	}
	place := m.variable(id)
	switch owner := m.parts.DeclarationOf(id); {
	case !home.Facts[b.Symbol].Reassigned:
		return *place
	case owner == m.part && m.parts.HasEscaped(owner): // A var can be set before its declaration.
		return anything
	default:
		return m.current(origin{owner: owner}, *place)
	}
}

// sharesCycle reports whether a module may not have run yet, though the running one imports it.
func (m *Machine) sharesCycle(other *link.Module) bool {
	return other.IsCyclic() && other.Cycle == m.running.Cycle
}

// variable returns the place of a top-level variable's value, and stops in its dead zone.
func (m *Machine) variable(id link.BindingID) *value {
	b := &m.program.Bindings[id]
	home, owner := &m.program.Modules[b.Module], m.parts.DeclarationOf(id)
	declaration := home.Scopes.Symbols[b.Symbol].Declaration
	isHoisted := declaration == scope.FunctionName
	// A function of the cycle may also be called before what its own module imports has run.
	if !isHoisted && home != m.running && (m.sharesCycle(home) || m.module != m.running && m.sharesCycle(m.module)) {
		m.DependsOnOrder = true
		if !m.IsOrdered {
			m.stopIf(declaration != scope.Var, DeadZone)
			return new(anything)
		}
	}
	switch {
	case m.variables[id] != nil:
	case isHoisted || owner < m.part && m.parts.IsLazy(owner):
		v, node := anything, home.ValueOf(b.Symbol)
		// A class makes its parent in turn, and that chain can be very long.
		if m.backdatings < maxDepth {
			m.backdated(origin{owner, longAgo}, &closure{module: home}, func() { v = m.expression(node) })
		}
		m.variables[id] = &v
	case owner < m.part:
		m.variables[id] = new(anything)
	default:
		m.stopIf(declaration != scope.Var, DeadZone)
		return new(undefined)
	}
	return m.variables[id]
}

// backdated runs code that makes values and does nothing else, as if it had run earlier.
func (m *Machine) backdated(when origin, where *closure, do func()) {
	outer, outerRun := m.context, m.run
	m.context = context{module: where.module, environment: where.environment}
	m.run = run{part: when.owner, running: where.module, steps: math.MaxInt, frozenTime: when.born, backdatings: m.backdatings + 1}
	m.attempt(do)
	m.context, m.run = outer, outerRun
}

// write assigns to an Identifier.
func (m *Machine) write(identifier syntax.NodeID, v value) {
	if container, name, isProperty := m.asProperty(identifier); isProperty {
		m.set(container, name, v)
		return
	}
	symbol := m.module.SymbolOf(identifier)
	s := &m.module.Scopes.Symbols[symbol]
	switch {
	case s.Scope == scope.Outside:
		m.notePatch(builtin("globalThis"), key(m.module.Name(symbol)))
		m.stop(Write)
	case s.Declaration == scope.Const || s.Declaration == scope.OwnName:
		m.stop(Throw)
	case s.Scope == scope.Top:
		id := m.module.BindingOf(symbol)
		m.variables[id], m.written = m.variable(id), append(m.written, id)
		m.overwrite(origin{owner: m.parts.DeclarationOf(id)}, m.variables[id], v)
	default:
		e, place := m.local(symbol)
		m.overwrite(e.origin, place, v)
	}
}

// initialize gives a declared symbol its value.
func (m *Machine) initialize(symbol scope.SymbolID, v value) {
	if id := m.module.BindingOf(symbol); id != link.NoBinding {
		m.variables[id], m.written = &v, append(m.written, id)
	} else {
		m.environment.declare(symbol, v)
	}
}

// declare is like initialize, for an Identifier in any declaration.
func (m *Machine) declare(identifier syntax.NodeID, v value) {
	symbol := m.module.SymbolOf(identifier)
	if s := &m.module.Scopes.Symbols[symbol]; s.Declaration == scope.Var || s.Declaration == scope.FunctionName || m.isRedeclared(symbol) {
		m.write(identifier, v)
	} else {
		m.initialize(symbol, v)
	}
}

// isRedeclared reports whether a declaration's name stands for a parameter that has its value.
func (m *Machine) isRedeclared(symbol scope.SymbolID) bool {
	return m.module.Scopes.Symbols[symbol].Declaration == scope.Parameter && m.activation.environment.variables[symbol] != nil
}
