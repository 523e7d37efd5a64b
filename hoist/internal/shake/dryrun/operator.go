package dryrun

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (m *Machine) unary(n *syntax.UnaryView) value {
	m.stopIf(n.Op == syntax.OpDelete, Write)
	if n.Op == syntax.OpTypeof && m.isUnknownGlobal(m.module.Tree.Unwrap(n.Operand)) {
		m.DependsOnOrder = true
		return anyString
	}
	operand := m.expression(n.Operand)
	result := eval.Unary(n.Op, operand.Value)
	switch {
	case n.Op == syntax.OpVoid:
		return undefined
	case n.Op == syntax.OpNot && operand.isPresent():
		return constant(eval.OfBoolean(false))
	case n.Op == syntax.OpNot:
		return constantOr(result, anySimple)
	case n.Op == syntax.OpTypeof && operand.isPresent() && operand.object.closure != nil:
		return text("function")
	case n.Op == syntax.OpTypeof && operand.isPresent() && operand.object.class <= arrayClass:
		return text("object")
	case n.Op == syntax.OpTypeof:
		return constantOr(result, anyString)
	case operand.kind == bigIntKind && n.Op != syntax.OpAdd:
		return operand
	}
	m.coerce(operand)
	return constantOr(result, anyNumber)
}

// binaryChain evaluates a + b + c in a loop, since it can be very long.
func (m *Machine) binaryChain(id syntax.NodeID) value {
	links := make([]syntax.NodeID, 0, 8)
	for ; m.kind(id) == syntax.Binary; id = m.at(id).Binary().Left {
		links = append(links, id)
	}
	result := m.expression(id)
	for _, link := range slices.Backward(links) {
		outer := m.enter(link)
		if n := m.module.Tree.Binary(link); eval.IsLogical(n.Op) {
			result = m.logical(n.Op, result, func() value { return m.rightSide(n) })
		} else {
			result = m.binary(n.Op, result, m.expression(n.Right))
		}
		m.leave(outer)
	}
	return result
}

func (m *Machine) rightSide(logical *syntax.BinaryView) value {
	if logical.Op == syntax.OpNullish {
		return m.expression(logical.Right)
	}
	return m.guarded(logical.Left, logical.Op == syntax.OpAnd, logical.Right)
}

func (m *Machine) logical(op syntax.Token, left value, right func() value) value {
	goesOn, isKnown := left.truth()
	switch op {
	case syntax.OpOr:
		goesOn = !goesOn
	case syntax.OpNullish:
		goesOn, isKnown = left.nullish()
	}
	switch {
	case !isKnown:
		m.maybe(func() { left = join(left, right()) })
	case goesOn:
		return right()
	}
	return left
}

func (m *Machine) binary(op syntax.Token, left, right value) value {
	fallback := anyNumber
	switch op {
	case syntax.OpIn:
		m.stopIf(right.object == nil, Read)
		m.lookup(right.object, m.toKey(left), Read)
		return anySimple
	case syntax.OpInstanceof:
		return m.instanceOf(left, right)
	case syntax.OpStrictEq, syntax.OpStrictNotEq:
		return equality(op, left, right)
	case syntax.OpEq, syntax.OpNotEq:
		if !left.IsNullish() && !right.IsNullish() {
			m.coerce(left, right)
		}
		return equality(op, left, right)
	case syntax.OpLess, syntax.OpLessEq, syntax.OpGreater, syntax.OpGreaterEq:
		fallback = anySimple
	case syntax.OpAdd:
		if left.kind == stringKind || right.kind == stringKind {
			fallback = anyString
		} else if left.kind != numberKind || right.kind != numberKind {
			fallback = anySimple
		}
	}
	if left.kind == bigIntKind && right.kind == bigIntKind {
		switch op {
		case syntax.OpAdd, syntax.OpSub, syntax.OpMul, syntax.OpPow, syntax.OpShl, syntax.OpShr, syntax.OpBitAnd, syntax.OpBitOr, syntax.OpBitXor:
			return left
		}
	}
	m.coerce(left, right)
	return constantOr(eval.Binary(op, left.Value, right.Value), fallback)
}

// equality compares values where that converts no object.
func equality(op syntax.Token, left, right value) value {
	if left.isPresent() && right.isConstant() || left.isConstant() && right.isPresent() {
		return constant(eval.OfBoolean(op == syntax.OpNotEq || op == syntax.OpStrictNotEq))
	}
	return constantOr(eval.Binary(op, left.Value, right.Value), anySimple)
}

func (m *Machine) instanceOf(instance, constructor value) value {
	m.stopIf(constructor.object == nil || !constructor.object.isConstructor(), Call)
	custom, _, _ := m.lookup(constructor.object, symbolPrefix+"Symbol.hasInstance", Call)
	prototype := m.get(constructor, text("prototype")).object
	m.stopIf(custom != nil || prototype == nil, Call)
	if instance.isSimple() {
		return constant(eval.OfBoolean(false))
	}
	for o := m.known(instance, Call); o.prototype != prototype; o = o.prototype {
		m.spend(1)
		if o.prototype == nil {
			return constant(eval.OfBoolean(false))
		} else if o.prototype.class != builtinClass {
			m.known(o.prototype.value(), Call)
		}
	}
	return constant(eval.OfBoolean(true))
}
