package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// This file takes apart the expressions of a state machine that hold a yield.

// effect emits an expression whose value is not used.
func (m *machine) effect(id nodeID) {
	if id == none {
		return
	}
	isYield, span := m.Kind(m.Unwrap(id)) == syntax.Yield, m.At(id).Span
	if rest := m.value(id); !isYield && !m.isMadeUp(rest) {
		if m.origin.IsEmpty() {
			m.origin = span
		}
		m.emit(m.statement(rest))
	}
}

// value emits an expression up to its last yield, and returns what is left to evaluate.
func (m *machine) value(id nodeID) nodeID {
	if !m.yields[id] {
		return id
	}
	switch n := m.At(id); n.Kind {
	case syntax.Yield:
		return m.yield(n.Unary())
	case syntax.Paren:
		return m.value(n.Paren().Inner)
	case syntax.Sequence:
		last := none
		for operand := range m.take(n.Sequence().Expressions) {
			m.effect(last)
			last = operand
		}
		return m.nameless(m.value(last))
	case syntax.Conditional:
		return m.conditional(n.Conditional())
	case syntax.Binary:
		if n.Op == syntax.OpAnd || n.Op == syntax.OpOr {
			return m.logical(n.Binary())
		}
	case syntax.Assign:
		return m.assignment(id)
	case syntax.Call:
		if call := n.Call(); m.anyYields(call.Arguments) {
			callee := m.Member(m.Unwrap(call.Callee))
			objectYields, receiver := isMember(callee.Kind) && m.yields[callee.Object], m.receiverOf(call.Callee)
			if objectYields {
				m.yields[callee.Object] = true // It may be an assignment now.
			}
			m.withReceiver(id, m.spill(m.value(call.Callee)), receiver)
			m.evaluate(m.operandsOf(id)[1:])
			return id
		}
	}
	m.evaluate(m.operandsOf(id))
	return id
}

func (m *machine) yield(n *syntax.UnaryView) nodeID {
	next, method, operand := m.newLabel(), "yield", m.value(n.Operand)
	if n.Is(inPlace) {
		method = "include"
	} else if n.Is(syntax.Generator) {
		method = "delegate"
	}
	if m.origin.IsEmpty() {
		m.origin = n.Span
	}
	m.emit(m.statements("return $0($1, $2);", m.member(m.state, method), m.refer(next), operand))
	m.mark(next)
	return m.standFor(n.Span, m.member(m.state, "sent"))
}

func (m *machine) conditional(n *syntax.ConditionalView) nodeID {
	result, otherwise, end := m.temporary(), m.newLabel(), m.newLabel()
	m.jumpUnless(m.value(n.Test), otherwise)
	m.set(result, m.value(n.Then))
	m.jump(end)
	m.mark(otherwise)
	m.set(result, m.value(n.Else))
	m.mark(end)
	return result
}

func (m *machine) logical(n *syntax.BinaryView) nodeID {
	if !m.yields[n.Right] {
		return m.add(syntax.NewBinary(n.Op, m.value(n.Left), n.Right))
	}
	result, end := m.temporary(), m.newLabel()
	m.set(result, m.value(n.Left))
	if n.Op == syntax.OpAnd {
		m.jumpUnless(result, end)
	} else {
		m.jumpIf(result, end)
	}
	m.set(result, m.value(n.Right))
	m.mark(end)
	return result
}

func (m *machine) assignment(id nodeID) nodeID {
	if n := m.Assign(id); n.Op != syntax.OpAssign && m.yields[n.Value] {
		id = m.expandAssignment(id)
		m.findYields(id)
	}
	n := m.Assign(id)
	m.evaluate(append(m.operandsOf(m.Unwrap(n.Target)), &n.Value))
	return id
}

func (m *machine) anyYields(first nodeID) bool {
	for id := range m.List(first) {
		if m.yields[id] {
			return true
		}
	}
	return false
}

// operandsOf returns the links to the expressions that a node evaluates, in order.
func (m *machine) operandsOf(id nodeID) (operands []*nodeID) {
	for link := range m.At(id).Parts() {
		for ; *link != none; link = &m.At(*link).Next {
			if n := m.At(*link); n.Kind == syntax.Property {
				operands = append(operands, &n.Property().Value)
			} else {
				operands = append(operands, link)
			}
		}
	}
	return operands
}

// evaluate emits operands up to the last that yields, and keeps the values before it in variables.
func (m *machine) evaluate(operands []*nodeID) {
	for len(operands) > 0 && !m.yields[*operands[len(operands)-1]] {
		operands = operands[:len(operands)-1]
	}
	for i, link := range operands {
		n := m.At(*link)
		next := n.Next
		n.Next = none
		result := m.value(*link)
		if i < len(operands)-1 {
			result = m.spill(result)
		}
		if result != *link {
			result = m.own(result)
		}
		// The next operand's link may be this one's Next.
		if i+1 < len(operands) && operands[i+1] == &n.Next {
			operands[i+1] = &m.At(result).Next
		}
		*link, m.At(result).Next = result, next
	}
}

// spill evaluates an expression now, unless no yield can change its value.
func (m *machine) spill(id nodeID) nodeID {
	if kind := m.Kind(id); kind == syntax.This || kind == syntax.Hole || isFunction(kind) || m.isLiteral(id) || m.isMadeUp(id) {
		return id
	}
	variable := m.temporary()
	m.set(variable, id)
	return variable
}

func (m *machine) set(variable, value nodeID) {
	if m.origin.IsEmpty() {
		m.origin = m.At(value).Span
	}
	m.emit(m.statement(m.store(variable, value)))
}
