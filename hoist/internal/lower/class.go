package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// classes turns classes, which have only methods by now, into functions:
//
//	let B = (() => {
//	  __class(B, A);
//	  function B() { __checkNew(this, B); var _self; _self = __super(B, this, [], _self); return _self; }
//	  __methods(B.prototype, { m() { return __superGet(B.prototype, this, "m").call(this); } });
//	  return B;
//	})();
//
// It also lowers super in object literals.
func (l *lowerer) classes(id nodeID) nodeID {
	l.noteClassName(id)
	switch kind := l.Kind(id); {
	case kind == syntax.Object:
		return l.withHome(l.children(id), func() nodeID { return id })
	case !isClass(kind):
		return l.children(id)
	}
	origin := l.originOf(id)
	self, after := l.declareClass(l.children(id))
	class, constructor := l.Class(id), l.ensureConstructor(id)
	function := l.constructorFunction(id, constructor, self)
	statements := l.chain(l.statements("__class($0, $1);", l.identifier(l.At(class.Name).Name()), class.Heritage), function, after, l.defineMethods(id, constructor, self))
	if l.standsAlone[id] {
		return statements
	}
	return l.inPlaceOf(origin, l.inOwnFunction(origin, self, statements))
}

// defineMethods returns a statement for each run of methods that are all static or all not, so that keys stay in order.
func (l *lowerer) defineMethods(class, constructor, self nodeID) nodeID {
	var statements, run list
	var home nodeID
	endRun := func() {
		if run.first != none {
			l.push(&statements, l.statements("__methods($0, $1);", home, l.add(syntax.NewObject(syntax.Object, run.first))))
		}
		run = list{}
	}
	wasStatic := false
	for member := range l.take(l.ClassBody(l.Class(class).Body).Members) {
		if member == constructor {
			continue
		}
		method := l.Property(member)
		if method.Is(syntax.Static) != wasStatic {
			endRun()
		}
		home, wasStatic = l.homeOf(member, self), method.Is(syntax.Static)
		if l.usesSuper(method.Value) {
			l.rebindFunction(method.Value, lexical{superProperty: l.superOf(home)})
		}
		method.Flags &^= syntax.Static
		l.push(&run, member)
	}
	endRun()
	return statements.first
}

// constructorFunction returns the declaration of the function that a class becomes.
func (l *lowerer) constructorFunction(class, constructor, self nodeID) nodeID {
	id := l.Property(constructor).Value
	to := lexical{
		superProperty: l.superOf(l.member(self, "prototype")),
		newTarget:     func() nodeID { return l.expression("this.constructor") },
	}
	if l.Class(class).Heritage == none {
		l.rebindFunction(id, to)
	} else {
		l.inside(id, func() { l.bindThisBySuper(id, self, to) })
	}
	function := l.Function(id)
	l.prepend(function.Body, l.statements("__checkNew(this, $0);", self))
	function.Kind, function.Flags, function.Span = syntax.FunctionDecl, function.Flags&^syntax.Method, l.At(constructor).Span
	function.Name = l.copy(l.Class(class).Name)
	l.isConstant[function.Name] = true
	return id
}

// bindThisBySuper makes the constructor of a derived class work on the object that its parent makes, and return that.
func (l *lowerer) bindThisBySuper(id, self nodeID, to lexical) {
	function, instance, isBound := l.Function(id), l.hoisted(l.sharedVariable("_self")), false
	to.this = func() nodeID {
		if isBound {
			return instance
		}
		return l.expression("__checkThis($0)", instance)
	}
	to.superCall = func(call nodeID) nodeID {
		arguments := l.expression("[$0]", l.Call(call).Arguments)
		if only := l.Unary(l.Call(call).Arguments); only.Kind == syntax.Spread && only.Next == none && l.isNamed(only.Operand, syntax.NameArguments) {
			arguments = only.Operand
		}
		return l.expression("$0 = __super($1, this, $2, $0)", instance, self, arguments)
	}
	function.Parameters = l.rebind(function.Parameters, to)

	var body list
	for statement := range l.take(l.Block(function.Body).Statements) {
		bindsThis := l.isSuperStatement(statement)
		l.push(&body, l.rebind(statement, to))
		isBound = isBound || bindsThis
	}
	l.Block(function.Body).Statements = body.first
	l.Walk(function.Body, func(id nodeID) bool {
		n := l.Return(id)
		if n.Kind == syntax.Return && n.Value == none {
			n.Value = l.expression("__checkThis($0)", instance)
		} else if n.Kind == syntax.Return {
			n.Value = l.expression("__constructed($0, $1)", n.Value, instance)
		}
		return isStatement(n.Kind) && n.Kind != syntax.FunctionDecl
	})
	if l.Kind(body.last) != syntax.Return {
		l.finishWith(id, to.this())
	}
}

// isSuperStatement reports a statement that is only a call of super.
func (l *lowerer) isSuperStatement(id nodeID) bool {
	return l.Kind(id) == syntax.Expression && l.isSuperCall(l.Expression(id).Value)
}
