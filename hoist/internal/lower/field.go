package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// fields lowers fields, private names and static blocks. They go all together, if
// the target lacks any that a class has, because they run in one order:
//
//	let A = (() => {
//	  var _n = __privateField();
//	  class A { constructor() { __privateAdd(this, _n, 0); } read() { return __privateGet(this, _n); } }
//	  __field(A, "label", "a");
//	  return A;
//	})();
func (l *lowerer) fields(id nodeID) nodeID {
	l.noteClassName(id)
	switch n := l.Class(id); {
	case !isClass(n.Kind):
		return l.privateAccess(id)
	case l.target.Lacks(classElementFeatures(l.Tree, n.Body)):
		return l.classWithFields(id)
	default:
		n.Heritage = l.visit(n.Heritage)
		l.inClass(l.nativePrivateNames(id), func() { l.children(n.Body) })
		return id
	}
}

// A fieldLowering collects the code that the elements of one class become.
type fieldLowering struct {
	*lowerer
	class nodeID
	// self is the class, once anything needs a function of its own around it.
	self nodeID
	// before and after run around the class, and then statics. instance runs for each new object.
	before, after, statics, instance list
	// keys holds the computed keys of fields that have yet to be evaluated.
	keys list
	// brands holds the private field that marks who has the private methods: instances, and the class.
	brands map[bool]nodeID
}

func (l *lowerer) classWithFields(id nodeID) nodeID {
	origin, class := l.originOf(id), l.Class(id)
	class.Heritage = l.visit(class.Heritage)
	f := &fieldLowering{lowerer: l, class: id, brands: map[bool]nodeID{}}
	early := none
	if f.needsOwnFunction() {
		early = l.evaluateSuspendingParts(id)
		var after nodeID
		f.self, after = l.declareClass(id)
		l.push(&f.after, after)
	}
	l.inClass(f.declarePrivateNames(), f.lowerMembers)
	if f.instance.first != none {
		l.initializeWith(id, l.rebind(f.instance.first, lexical{newTarget: l.undefined}))
	}
	if f.self == none {
		return id
	}

	l.standsAlone[id] = true
	for key := range l.take(f.keys.first) {
		l.push(&f.after, l.statement(key))
	}
	statics := l.rebind(f.statics.first, lexical{
		this:          func() nodeID { return f.self },
		newTarget:     l.undefined,
		superProperty: l.superOf(f.self),
	})
	return l.inPlaceOf(origin, l.sequence(early, l.inOwnFunction(origin, f.self, f.before.first, id, f.after.first, statics)))
}

// needsOwnFunction reports whether there is more to do than to define named fields in the constructor.
func (f *fieldLowering) needsOwnFunction() bool {
	for _, n := range f.List(f.ClassBody(f.Class(f.class).Body).Members) {
		if n.Kind == syntax.StaticBlock || f.Kind(n.Property().Key) == syntax.PrivateName || n.Kind == syntax.Field && n.Is(syntax.Static|syntax.Computed) {
			return true
		}
	}
	return false
}

// evaluateSuspendingParts takes the heritage and the keys out of a class if one of them yields
// or awaits, which they could not do in the class's function. It returns their assignments.
func (l *lowerer) evaluateSuspendingParts(id nodeID) nodeID {
	class := l.Class(id)
	if !l.suspends(class.Heritage) && !l.suspends(class.Body) {
		return none
	}
	var assignments list
	evaluate := func(part *nodeID, value nodeID) {
		*part = l.hoisted(l.variable("_part"))
		l.push(&assignments, l.store(*part, value))
	}
	if class.Heritage != none {
		evaluate(&class.Heritage, class.Heritage)
	}
	for _, n := range l.List(l.ClassBody(class.Body).Members) {
		if n.Is(syntax.Computed) {
			evaluate(&n.Property().Key, l.toKey(l.visit(n.Property().Key)))
		}
	}
	return assignments.first
}

func (f *fieldLowering) lowerMembers() {
	var methods list
	body := f.ClassBody(f.Class(f.class).Body)
	for member := range f.take(body.Members) {
		switch n := f.At(member); n.Kind {
		case syntax.StaticBlock:
			f.push(&f.statics, f.staticBlock(member))
		case syntax.Field:
			f.push(f.initializers(member), f.standFor(n.Span, f.field(member)))
		default:
			f.push(&methods, f.method(member))
		}
	}
	body.Members = methods.first
}

// initializers returns the code that runs when the object that has a member is set up.
func (f *fieldLowering) initializers(member nodeID) *list {
	if f.At(member).Is(syntax.Static) {
		return &f.statics
	}
	return &f.instance
}

func (f *fieldLowering) method(member nodeID) nodeID {
	method := f.Property(f.visit(member))
	// The keys of fields are evaluated in their turn among those of methods.
	if method.Is(syntax.Computed) && f.keys.first != none {
		method.Key, f.keys = f.sequence(f.keys.first, method.Key), list{}
	}
	return member
}

func (f *fieldLowering) field(member nodeID) nodeID {
	field := f.Property(member)
	key := f.keyOf(member)
	if field.Is(syntax.Computed) && !f.isLiteral(key) {
		value := f.toKey(f.visit(key))
		key = f.innerVariable("_key")
		f.push(&f.before, f.declaration(syntax.Var, key, none))
		f.push(&f.keys, f.assign(key, value))
	}
	if f.Kind(f.Unwrap(field.Value)) == syntax.ClassExpr {
		f.inferredNames[f.Unwrap(field.Value)] = f.copy(key)
	}
	value := f.visitApart(field.Value)
	if f.isAnonymousFunction(value) {
		value = f.withName(value, f.copy(key))
	}
	if f.Kind(field.Key) == syntax.PrivateName {
		return f.statements("__privateAdd(this, $0, $1);", f.privateVariable(field.Key), value)
	}
	return f.statements("__field(this, $0, $1);", key, value)
}

// staticBlock returns a plain block, or a function if it has vars to keep to itself.
func (f *fieldLowering) staticBlock(member nodeID) nodeID {
	block, span, hasVars := f.StaticBlock(f.children(member)).Body, f.At(member).Span, false
	f.Walk(block, func(id nodeID) bool {
		n := f.At(id)
		hasVars = hasVars || n.Kind == syntax.Variables && n.Op == syntax.Var || n.Kind == syntax.FunctionDecl
		return !hasVars && isStatement(n.Kind)
	})
	if !hasVars {
		return block
	}
	return f.standFor(span, f.statement(f.call(f.standFor(span, f.arrow(none, block)))))
}

// initializeWith has the constructor of a class run statements as soon as there is a "this".
func (l *lowerer) initializeWith(class, statements nodeID) {
	id := l.Property(l.ensureConstructor(class)).Value
	function, isDerived := l.Function(id), l.Class(class).Heritage != none
	l.inside(id, func() {
		// They must not see the constructor's variables, and they run before its parameters do.
		names, hidden := l.namesIn(statements), false
		eachBoundName(l.Tree, function.Parameters, func(name nodeID) { hidden = hidden || names[l.At(name).Name()] })
		hidden = hidden || l.declaresAny(function.Body, names) || l.has(function.Parameters, syntax.Super) ||
			!isDerived && !l.neverThrow(function.Parameters)

		if isDerived {
			if call := l.onlySuperStatement(function.Body); call != none && !hidden {
				l.At(call).Next = l.chain(statements, l.At(call).Next)
				return
			}
			callSuper := l.sharedVariable("_super")
			l.rebindFunction(id, lexical{superCall: func(call nodeID) nodeID { return l.withReceiver(call, callSuper, none) }})
			statements = l.statements("var $0 = (...$1) => { super(...$1); $2; return this; };", callSuper, l.local("_list"), statements)
		}
		if hidden {
			parameters := function.Parameters
			function.Parameters = l.placeholdersFor(parameters)
			l.finishWith(id, l.expression("$0(...arguments)", l.nest(id, 0, parameters).function))
		}
		l.prepend(function.Body, statements)
	})
}

// onlySuperStatement returns the statement of a body that calls super, unless other code does too.
func (l *lowerer) onlySuperStatement(body nodeID) (found nodeID) {
	calls := 0
	l.Walk(body, func(id nodeID) bool {
		if l.isSuperCall(id) {
			calls++
		}
		return !bindsThis(l.Kind(id))
	})
	for statement := range l.List(l.Block(body).Statements) {
		if calls == 1 && l.isSuperStatement(statement) {
			return statement
		}
	}
	return none
}
