package dryrun

import (
	"iter"

	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A closure is the code of a function or a class, and the variables that it sees.
type closure struct {
	module      *link.Module
	node        syntax.NodeID
	environment *environment
	receiver    *receiver // of the code around an arrow
	// computedFields holds the computed keys of a class's instance fields.
	computedFields []key
	knownLayout    *layout
}

func (c *closure) at() *syntax.Node { return c.module.Tree.At(c.node) }

// members iterates over those of a class.
func (c *closure) members() iter.Seq2[syntax.NodeID, *syntax.Node] {
	return c.module.Tree.List(c.module.Tree.ClassBody(c.at().Class().Body).Members)
}

// A receiver is the "this" of a call.
type receiver struct {
	this value
	// class is the derived class whose constructor has yet to call super(), and target is new.target.
	class, target *object
	arguments     []value // of a class's constructor
}

// An activation is one call of a function.
type activation struct {
	environment *environment // which holds the vars
	// namespace is the object that the body of a TypeScript namespace fills.
	namespace *object
	result    value
	hasResult bool
}

// add notes a value that the call may return.
func (a *activation) add(result value) {
	if a.hasResult {
		result = join(a.result, result)
	}
	a.result, a.hasResult = result, true
}

func (m *Machine) this() value {
	if m.receiver == nil {
		return undefined
	}
	m.stopIf(m.receiver.class != nil, DeadZone)
	return m.receiver.this
}

func isClass(n *syntax.Node) bool { return n.Kind == syntax.ClassDecl || n.Kind == syntax.ClassExpr }

func (o *object) isConstructor() bool {
	if o.closure == nil {
		return o.native != nil && o.own("prototype") != nil
	}
	n := o.closure.at()
	return n.Kind != syntax.Arrow && !n.Is(syntax.Async|syntax.Generator|syntax.Method)
}

// newFunction makes the object of a function or a class, with no properties yet.
func (m *Machine) newFunction(id syntax.NodeID) *object {
	o := m.newObject(builtin("Function.prototype"))
	o.class, o.closure = functionClass, &closure{module: m.module, node: id, environment: m.environment, receiver: m.receiver}
	return o
}

// addFunctionProperties adds what every function starts with. The prototype may be nil.
func (o *object) addFunctionProperties(prototype *object, access attributes) {
	o.put(property{key: "length", value: anyNumber, attributes: readOnly | hidden})
	o.put(property{key: "name", value: anyString, attributes: readOnly | hidden})
	if prototype != nil {
		prototype.put(property{key: "constructor", value: o.value(), attributes: hidden})
		o.put(property{key: "prototype", value: prototype.value(), attributes: access | hidden | locked})
	}
}

func (m *Machine) function(id syntax.NodeID) *object {
	o, n := m.newFunction(id), m.module.Tree.Function(id)
	o.fill = func() {
		var prototype *object
		if o.isConstructor() {
			prototype = &object{origin: o.origin, prototype: builtin("Object.prototype")}
		}
		o.addFunctionProperties(prototype, 0)
		o.isOpen = n.Is(syntax.Generator)
	}
	if n.Kind == syntax.FunctionExpr && n.Name != syntax.None {
		o.closure.environment = &environment{origin: o.origin, parent: m.environment}
		o.closure.environment.declare(m.module.SymbolOf(n.Name), o.value())
	}
	return o
}

// callExpression evaluates a Call or a New.
func (m *Machine) callExpression(n *syntax.CallView) (result value, isSkipped bool) {
	if n.Is(syntax.Pure) && !m.IgnoresAnnotations {
		return m.annotatedCall(n), false
	}
	if m.kind(n.Callee) == syntax.Super {
		return m.superCall(n), false
	}
	callee, receiver, isSkipped := m.callee(n.Callee)
	if isSkipped && n.Is(syntax.InChain) || n.Is(syntax.Optional) && callee.IsNullish() {
		return undefined, true
	}
	arguments := m.list(n.Arguments)
	if m.isAnnotated(callee) {
		return m.skip(), false
	}
	m.stopIf(arguments.isOpen || callee.object == nil, Call)
	return m.apply(n, callee, receiver, arguments.values), false
}

func (m *Machine) apply(n *syntax.CallView, callee, receiver value, arguments []value) value {
	if n.Kind == syntax.New {
		return m.construct(callee.object, callee.object, arguments)
	}
	return m.call(callee, receiver, arguments)
}

// callee evaluates what is called. If that has an effect, such as reading
// "console", the call is the more telling culprit.
func (m *Machine) callee(id syntax.NodeID) (callee, receiver value, isSkipped bool) {
	m.calls++
	id = m.module.Tree.Unwrap(id)
	if kind := m.kind(id); kind == syntax.Identifier || kind == syntax.Member || kind == syntax.Index {
		callee, receiver, isSkipped = m.reference(id)
	} else {
		callee, isSkipped = m.chain(id)
		receiver = undefined
	}
	m.calls--
	return callee, receiver, isSkipped
}

func (m *Machine) taggedTemplate(n *syntax.TaggedTemplateView) value {
	tag, receiver, _ := m.callee(n.Tag)
	arguments := []value{opaque.value()}
	for id, piece := range m.module.Tree.List(m.module.Tree.Template(n.Template).Parts) {
		if piece.Kind != syntax.TemplateText {
			arguments = append(arguments, m.expression(id))
		}
	}
	if tag.object == builtin("String.raw") {
		m.coerce(arguments[1:]...)
		return anyString
	}
	return m.call(tag, receiver, arguments)
}

// isAnnotated reports whether a value is a function that is marked __NO_SIDE_EFFECTS__.
func (m *Machine) isAnnotated(v value) bool {
	return v.object != nil && v.object.closure != nil && v.object.closure.at().Is(syntax.Pure) && !m.IgnoresAnnotations
}

// skip stands for a call that an annotation vouches for.
func (m *Machine) skip() value {
	m.Skip()
	m.DependsOnOrder = true
	return anything
}

// annotatedCall evaluates a call or "new" that is marked __PURE__. The mark
// covers the callee, but not the arguments.
func (m *Machine) annotatedCall(n *syntax.CallView) value {
	callee := m.peek(m.module.Tree.Unwrap(n.Callee))
	arguments := m.list(n.Arguments)
	if callee.object == nil || callee.object.native == nil || arguments.isOpen {
		return m.skip()
	}
	// What a built-in returns is worth knowing: /*#__PURE__*/ Symbol() is safe as a key.
	return m.onTrust(func() value { return m.apply(n, callee, anything, arguments.values) })
}

// onTrust runs code that is said to have no effect, for the sake of its value.
func (m *Machine) onTrust(do func() value) (result value) {
	changes := m.Changes
	halt := m.attempt(func() { result = do() })
	if len(m.Changes) > len(changes) {
		m.Changes = changes
		m.Skip() // What it changed no longer leads to all that it holds.
	}
	if halt.effect != NoEffect {
		return m.skip()
	}
	return result
}

// peek returns a callee if it is a variable or a built-in. It stops only in a dead zone.
func (m *Machine) peek(id syntax.NodeID) value {
	switch n := m.at(id); {
	case m.module.Defined[id] != nil:
	case n.Kind == syntax.Identifier && !m.isUnknownGlobal(id):
		return m.expression(id)
	case n.Kind == syntax.Member && m.kind(n.Member().Object) == syntax.Identifier:
		if o := m.peek(n.Member().Object).object; o != nil && o.class == builtinClass {
			if k := key(m.module.Tree.MemberName(id)); o.own(k) != nil && !m.isPatched(o, k) {
				return o.own(k).value
			}
		}
	}
	return anything
}

func (m *Machine) call(callee, this value, arguments []value) value {
	o := callee.object
	switch {
	case o != nil && o.native != nil && o.native.call != nil:
		return m.callNative(o.native.call, this, arguments)
	case o == nil || o.closure == nil || isClass(o.closure.at()):
		m.stop(Call)
	case m.isAnnotated(callee):
		return m.skip()
	}
	return m.invoke(o.closure, o.closure.node, &receiver{this: this}, arguments)
}

func (m *Machine) callNative(do behaviour, this value, arguments []value) value {
	m.calls++
	outer := m.enter(m.node)
	result := do(m, this, list{values: arguments})
	m.leave(outer)
	m.calls--
	return result
}

// inside runs code in the scope of a closure.
func (m *Machine) inside(c *closure, r *receiver, do func()) {
	outer := m.context
	m.module, m.environment, m.receiver, m.activation = c.module, c.environment, r, nil
	do()
	m.context = outer
}

// invoke runs a function's node, which is the closure's own or a class's constructor.
func (m *Machine) invoke(c *closure, id syntax.NodeID, r *receiver, arguments []value) (result value) {
	n := c.module.Tree.Function(id)
	if n.Kind == syntax.Arrow {
		r = c.receiver
	}
	m.inside(c, r, func() {
		m.calls++
		m.activate(n.Span)
		m.bindList(n.Parameters, list{values: arguments}, true)
		switch {
		case n.Is(syntax.Generator):
			result = opaque.value()
		case m.kind(n.Body) == syntax.Block:
			result = m.body(n.Body)
		default:
			result = m.expression(n.Body)
		}
		if n.Is(syntax.Async) && !n.Is(syntax.Generator) {
			m.stopIf(!result.isSimple(), Await) // It may have a "then".
			result = opaque.value()
		}
	})
	return result
}

// body runs the Block of the current activation.
func (m *Machine) body(id syntax.NodeID) value {
	if m.statements(m.at(id).Block().Statements) != returned {
		m.activation.add(undefined)
	}
	return m.activation.result
}

// construct is "new", where target is new.target.
func (m *Machine) construct(constructor, target *object, arguments []value) value {
	m.stopIf(!constructor.isConstructor(), Call)
	c := constructor.closure
	if c == nil {
		m.stopIf(constructor.native.construct == nil, Call)
		result := m.callNative(constructor.native.construct, undefined, arguments)
		if target != constructor {
			m.stopIf(constructor == builtin("Object") || !result.isPresent() || result.object == opaque, Call)
			// A collection is filled through its "add" or "set", which the subclass may replace.
			isCollection := constructor == builtin("Map") || constructor == builtin("Set")
			m.stopIf(isCollection && !(list{values: arguments}).at(0).IsNullish(), Call)
			result.object.prototype = m.prototypeFor(target)
		}
		return result
	}
	if isClass(c.at()) {
		return m.constructClass(constructor, target, arguments)
	}
	this := m.newObject(m.prototypeFor(target)).value()
	return m.constructed(m.invoke(c, c.node, &receiver{this: this}, arguments), this)
}

// prototypeFor returns the "prototype" of a constructor, which is never an accessor.
func (m *Machine) prototypeFor(constructor *object) *object {
	if constructor.closure != nil {
		m.touch(constructor.origin)
		if m.hasEscaped(constructor.origin) {
			return opaque
		}
	}
	if prototype := constructor.own("prototype").value.object; prototype != nil {
		return prototype
	}
	return opaque
}

// constructed returns the value of "new", given what the constructor returned.
func (m *Machine) constructed(result, this value) value {
	if result == undefined {
		return this
	}
	m.stopIf(result.object == nil, Call)
	return result
}
