package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (m *Machine) expression(id syntax.NodeID) value {
	result, _ := m.link(id)
	return result
}

// link evaluates an expression, and reports whether a "?." in it ends the chain.
func (m *Machine) link(id syntax.NodeID) (result value, isCut bool) {
	outer := m.enter(id)
	switch n := m.at(id); n.Kind {
	case syntax.Identifier, syntax.Member, syntax.Index, syntax.PrivateMember:
		result, _, isCut = m.reference(id)
	case syntax.Call:
		result, isCut = m.callExpression(n)
	default:
		result = m.evaluate(id, n)
	}
	m.leave(outer)
	return result, isCut
}

// maxText is the length beyond which a string is not worth decoding.
const maxText = 256

func (m *Machine) evaluate(id syntax.NodeID, n *syntax.Node) value {
	switch n.Kind {
	case syntax.Absent:
		return undefined
	case syntax.Null:
		return constant(analyze.Value{Kind: analyze.NullValue})
	case syntax.True, syntax.False:
		return constant(analyze.Boolean(n.Kind == syntax.True))
	case syntax.Number:
		return constant(analyze.Value{Kind: analyze.NumberValue, Number: m.module.Tree.NumberValue(id)})
	case syntax.String, syntax.TemplateText:
		if n.End-n.Start > maxText {
			return anyString
		}
		return text(m.module.Tree.StringValue(id))
	case syntax.BigInt:
		return value{kind: bigIntKind}
	case syntax.RegExp:
		return m.newInstance("RegExp.prototype")
	case syntax.Template:
		return m.template(n)
	case syntax.This:
		return m.this()
	case syntax.ImportMeta:
		return (&object{class: namespaceClass}).value()
	case syntax.NewTarget:
		return anything
	case syntax.Paren, syntax.Cast:
		return m.expression(n.A)
	case syntax.Array:
		return m.newArray(m.list(n.A))
	case syntax.Object:
		return m.objectLiteral(n)
	case syntax.FunctionExpr, syntax.FunctionDecl, syntax.Arrow:
		return m.function(id).value()
	case syntax.ClassExpr, syntax.ClassDecl:
		return m.class(id)
	case syntax.New:
		return m.newExpression(n)
	case syntax.TaggedTemplate:
		return m.taggedTemplate(n)
	case syntax.Unary:
		return m.unary(n)
	case syntax.Binary:
		return m.binaryChain(id)
	case syntax.Update, syntax.Assign:
		return m.assignment(n)
	case syntax.Conditional:
		return m.conditional(n)
	case syntax.Sequence:
		var last value
		for operand := range m.module.Tree.List(n.A) {
			last = m.expression(operand)
		}
		return last
	case syntax.JSXElement:
		return m.jsxElement(n)
	case syntax.Await:
		return m.stop(Await)
	case syntax.ImportCall:
		return m.stop(Call)
	}
	return m.stop(Control)
}

// reference evaluates a variable or a member, and also returns the receiver that a call would get.
func (m *Machine) reference(id syntax.NodeID) (result, receiver value, isCut bool) {
	n := m.at(id)
	if define := m.module.Defined[id]; define != nil {
		m.stopIf(define.Value.Kind == analyze.Unknown && !define.IsLiteral, Global)
		return constant(define.Value), undefined, false
	}
	if n.Kind == syntax.Identifier {
		if container, name, isProperty := m.asProperty(id); isProperty {
			return m.get(container, name), container, false
		}
		return m.read(id), undefined, false
	}
	if member := m.module.MemberAt(id); member != nil && member.Constant != nil {
		return constant(member.Constant.Value), undefined, false
	} else if member != nil {
		return m.readBinding(member.Binding), undefined, false
	}
	receiver, isCut = m.link(n.A)
	switch {
	case isCut && n.Is(syntax.InChain), m.cuts(n, receiver):
		return undefined, undefined, true
	case n.Kind == syntax.PrivateMember:
		m.checkPrivate(receiver, n.B)
		return anything, receiver, false
	}
	return m.get(receiver, m.memberName(id)), receiver, false
}

// cuts reports whether a link is "?." on null or undefined.
func (m *Machine) cuts(link *syntax.Node, operand value) bool {
	return link.Is(syntax.Optional) && operand.IsNullish()
}

func (m *Machine) memberName(id syntax.NodeID) value {
	if n := m.at(id); n.Kind == syntax.Index {
		return m.expression(n.B)
	}
	return text(m.module.Tree.MemberName(id))
}

// key evaluates the key of a Property or a Field.
func (m *Machine) key(n *syntax.Node) key {
	switch kind := m.at(n.A).Kind; {
	case kind == syntax.PrivateName:
		return key(privatePrefix + m.module.Tree.StringValue(n.A))
	case kind == syntax.PropertyName:
		return key(m.module.Tree.StringValue(n.A))
	}
	v := m.expression(n.A)
	outer := m.enter(n.A)
	k := m.toKey(v)
	m.leave(outer)
	return k
}

func (m *Machine) template(n *syntax.Node) value {
	result := text("")
	for piece := range m.module.Tree.List(n.A) {
		result = m.binary(syntax.OpAdd, result, m.expression(piece))
	}
	return result
}

func (m *Machine) count(first syntax.NodeID) (count int) {
	for range m.module.Tree.List(first) {
		count++
	}
	return count
}

// list evaluates the elements of an array, or the arguments of a call.
func (m *Machine) list(first syntax.NodeID) (result list) {
	result.values = make([]value, 0, m.count(first))
	for id, n := range m.module.Tree.List(first) {
		switch n.Kind {
		case syntax.Hole:
			result.isOpen = true
		case syntax.Spread:
			outer := m.enter(id)
			more := m.iterate(m.expression(n.A))
			m.leave(outer)
			result = list{append(result.values, more.values...), result.isOpen || more.isOpen}
		default:
			result.values = append(result.values, m.expression(id))
		}
	}
	return result
}

func (m *Machine) objectLiteral(literal *syntax.Node) value {
	o := m.newObject(builtin("Object.prototype"))
	o.properties = make([]property, 0, m.count(literal.A))
	for id, n := range m.module.Tree.List(literal.A) {
		if n.Kind == syntax.Spread {
			outer := m.enter(id)
			m.spread(o, m.expression(n.A))
			m.leave(outer)
		} else if k := m.key(n); k == "__proto__" && !n.Is(syntax.Computed|syntax.Shorthand|syntax.Method) {
			o.prototype = asPrototype(m.expression(n.B))
		} else {
			m.define(o, member(n, k, m.expression(n.B)))
		}
	}
	// No call in the literal could reach it.
	o.born = m.now()
	return o.value()
}

// member returns the property that a Property node makes.
func member(n *syntax.Node, k key, v value) property {
	switch {
	case n.Is(syntax.Getter):
		return property{k, v, undefined, accessor}
	case n.Is(syntax.Setter):
		return property{k, undefined, v, accessor}
	}
	return property{key: k, value: v}
}

func asPrototype(v value) *object {
	if v.object == nil && v.Kind != analyze.NullValue {
		return opaque
	}
	return v.object
}

func (m *Machine) conditional(n *syntax.Node) (result value) {
	switch isTruthy, isKnown := m.expression(n.A).truth(); {
	case !isKnown:
		m.perhaps(func() { result = m.guarded(n.A, true, n.B) })
		m.perhaps(func() { result = join(result, m.guarded(n.A, false, n.C)) })
		return result
	case isTruthy:
		return m.expression(n.B)
	}
	return m.expression(n.C)
}

// guarded evaluates an expression that runs only if a test has the given outcome:
//
//	typeof window !== "undefined" && window
func (m *Machine) guarded(test syntax.NodeID, outcome bool, id syntax.NodeID) value {
	tree := m.module.Tree
	n, comparison := m.at(tree.Unwrap(id)), m.at(tree.Unwrap(test))
	if comparison.Kind == syntax.Binary && m.isUnknownGlobal(tree.Unwrap(id)) {
		probe, typeName := m.at(comparison.A), comparison.B
		if probe.Kind == syntax.String {
			probe, typeName = m.at(comparison.B), comparison.A
		}
		isEqual := comparison.Op == syntax.OpEq || comparison.Op == syntax.OpStrictEq
		isComparison := isEqual || comparison.Op == syntax.OpNotEq || comparison.Op == syntax.OpStrictNotEq
		if isComparison && probe.Op == syntax.OpTypeof && m.module.IsGlobal(probe.A, n.Name()) && m.at(typeName).Kind == syntax.String &&
			(isEqual == outcome) != (tree.StringValue(typeName) == "undefined") {
			return anything
		}
	}
	return m.expression(id)
}

// isUnknownGlobal reports whether a node is a variable that nothing declares or defines.
func (m *Machine) isUnknownGlobal(id syntax.NodeID) bool {
	if m.at(id).Kind != syntax.Identifier || m.module.Defined[id] != nil {
		return false
	}
	symbol := m.module.SymbolOf(id)
	return m.module.Scopes.Symbols[symbol].Scope == scope.Outside && builtin("globalThis").own(key(m.module.Name(symbol))) == nil
}
