package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (m *Machine) expression(id syntax.NodeID) value {
	result, _ := m.chain(id)
	return result
}

// chain evaluates an expression, and reports whether a "?." in it skips the rest of the chain.
func (m *Machine) chain(id syntax.NodeID) (result value, isSkipped bool) {
	outer := m.enter(id)
	switch n := m.at(id); {
	case m.PureCall != nil && m.PureCall(m.module, id, func(operand syntax.NodeID) { m.expression(operand) }), m.module.IsFileURL(id):
		result = m.skip()
	case n.Kind == syntax.Member && m.module.IsFileURL(n.Member().Object) && m.module.Tree.MemberName(id) == "href":
		result = anyString
	case n.Kind == syntax.Identifier, n.Kind == syntax.Member, n.Kind == syntax.Index, n.Kind == syntax.PrivateMember:
		result, _, isSkipped = m.reference(id)
	case n.Kind == syntax.Call, n.Kind == syntax.New:
		result, isSkipped = m.callExpression(n.Call())
	default:
		result = m.evaluate(id, n)
	}
	m.leave(outer)
	return result, isSkipped
}

// maxText is the length beyond which a string is not worth decoding.
const maxText = 256

func (m *Machine) evaluate(id syntax.NodeID, n *syntax.Node) value {
	switch n.Kind {
	case syntax.Absent:
		return undefined
	case syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.String, syntax.TemplateText:
		if n.Kind != syntax.Number && n.End-n.Start > maxText {
			return anyString
		}
		return constant(eval.OfLiteral(m.module.Tree, id))
	case syntax.BigInt:
		return value{kind: bigIntKind}
	case syntax.RegExp:
		return m.newInstance("RegExp.prototype")
	case syntax.Template:
		return m.template(n.Template())
	case syntax.This:
		return m.this()
	case syntax.ImportMeta:
		return (&object{class: namespaceClass}).value()
	case syntax.NewTarget:
		return anything
	case syntax.Paren, syntax.Cast:
		return m.expression(n.Paren().Inner)
	case syntax.Array:
		return m.newArray(m.list(n.Array().Elements))
	case syntax.Object:
		return m.objectLiteral(n.Object())
	case syntax.FunctionExpr, syntax.FunctionDecl, syntax.Arrow:
		return m.function(id).value()
	case syntax.ClassExpr, syntax.ClassDecl:
		return m.class(id)
	case syntax.TaggedTemplate:
		return m.taggedTemplate(n.TaggedTemplate())
	case syntax.Unary:
		return m.unary(n.Unary())
	case syntax.Binary:
		return m.binaryChain(id)
	case syntax.Assign:
		return m.assignment(n.Assign())
	case syntax.Update:
		return m.update(n.Unary())
	case syntax.Conditional:
		return m.conditional(n.Conditional())
	case syntax.Sequence:
		var last value
		for operand := range m.module.Tree.List(n.Sequence().Expressions) {
			last = m.expression(operand)
		}
		return last
	case syntax.JSXElement:
		return m.jsxElement(n.JSXElement())
	case syntax.Await:
		return m.stop(Await)
	case syntax.ImportCall:
		return m.stop(Call)
	}
	return m.stop(Control)
}

// reference evaluates a variable or a member, and also returns the receiver that a call would get.
func (m *Machine) reference(id syntax.NodeID) (result, receiver value, isSkipped bool) {
	n := m.at(id)
	if define := m.module.Defined[id]; define != nil {
		m.stopIf(!define.Value.IsKnown() && !define.IsLiteral, Global)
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
	receiver, isSkipped = m.chain(n.Member().Object)
	switch {
	case isSkipped && n.Is(syntax.InChain), n.Is(syntax.Optional) && receiver.IsNullish():
		return undefined, undefined, true
	case n.Kind == syntax.PrivateMember:
		m.checkPrivate(receiver, n.Member().Key)
		return anything, receiver, false
	}
	return m.property(receiver, m.memberName(id)), receiver, false
}

// property is get for a read that the program spells out.
func (m *Machine) property(target, name value) value {
	if m.TrustsReads {
		return m.onTrust(func() value { return m.get(target, name) })
	}
	m.stopIf(m.DistrustsReads, Read)
	return m.get(target, name)
}

func (m *Machine) memberName(id syntax.NodeID) value {
	if n := m.at(id); n.Kind == syntax.Index {
		return m.expression(n.Member().Key)
	}
	return text(m.module.Tree.MemberName(id))
}

// key evaluates the key of a Property or a Field.
func (m *Machine) key(n *syntax.Node) key {
	switch m.kind(n.Property().Key) {
	case syntax.PrivateName:
		return key(privatePrefix + m.module.Tree.StringValue(n.Property().Key))
	case syntax.PropertyName:
		return key(m.module.Tree.StringValue(n.Property().Key))
	}
	v := m.expression(n.Property().Key)
	outer := m.enter(n.Property().Key)
	k := m.toKey(v)
	m.leave(outer)
	return k
}

func (m *Machine) template(n *syntax.TemplateView) value {
	result := text("")
	for piece := range m.module.Tree.List(n.Parts) {
		result = m.binary(syntax.OpAdd, result, m.expression(piece))
	}
	return result
}

// list evaluates the elements of an array, or the arguments of a call.
func (m *Machine) list(first syntax.NodeID) (result list) {
	result.values = make([]value, 0, m.module.Tree.Count(first))
	for id, n := range m.module.Tree.List(first) {
		switch n.Kind {
		case syntax.Hole:
			result.isOpen = true
		case syntax.Spread:
			outer := m.enter(id)
			more := m.iterate(m.expression(n.Unary().Operand))
			m.leave(outer)
			result = list{append(result.values, more.values...), result.isOpen || more.isOpen}
		default:
			result.values = append(result.values, m.expression(id))
		}
	}
	return result
}

func (m *Machine) objectLiteral(literal *syntax.ObjectView) value {
	o := m.newObject(builtin("Object.prototype"))
	o.properties = make([]property, 0, m.module.Tree.Count(literal.Properties))
	for id, n := range m.module.Tree.List(literal.Properties) {
		if n.Kind == syntax.Spread {
			outer := m.enter(id)
			m.spread(o, m.expression(n.Unary().Operand))
			m.leave(outer)
		} else if k := m.key(n); k == "__proto__" && !n.Is(syntax.Computed|syntax.Shorthand|syntax.Method) {
			o.prototype = asPrototype(m.expression(n.Property().Value))
		} else {
			m.define(o, member(n, k, m.expression(n.Property().Value)))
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
	if v.object == nil && v.Kind != eval.Null {
		return opaque
	}
	return v.object
}

func (m *Machine) conditional(n *syntax.ConditionalView) (result value) {
	switch isTruthy, isKnown := m.expression(n.Test).truth(); {
	case !isKnown:
		m.maybe(func() { result = m.guarded(n.Test, true, n.Then) })
		m.maybe(func() { result = join(result, m.guarded(n.Test, false, n.Else)) })
		return result
	case isTruthy:
		return m.expression(n.Then)
	}
	return m.expression(n.Else)
}

// guarded evaluates an expression that runs only if a test has the given outcome.
func (m *Machine) guarded(test syntax.NodeID, outcome bool, id syntax.NodeID) value {
	if global := m.module.Tree.Unwrap(id); m.isUnknownGlobal(global) && m.module.ProvesGlobal(test, outcome, m.at(global).Name()) {
		return anything
	}
	return m.expression(id)
}

// isUnknownGlobal reports whether a node is a variable that nothing declares or defines.
func (m *Machine) isUnknownGlobal(id syntax.NodeID) bool {
	return m.module.IsGlobal(id, m.at(id).Name()) && m.module.Defined[id] == nil && builtin("globalThis").own(key(m.module.Tree.StringValue(id))) == nil
}
