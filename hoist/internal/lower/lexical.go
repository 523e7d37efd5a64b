package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// lexical says what becomes of the things that code takes from the nearest function that is no arrow.
// A nil field leaves that thing alone.
type lexical struct {
	this, arguments, newTarget func() nodeID
	// superProperty is as [accessor.calls], given the property's key.
	superProperty func(key nodeID) (get, set, arguments nodeID)
	// superCall replaces a call of super, whose arguments have been rewritten.
	superCall func(call nodeID) nodeID
}

// rebind rewrites a list whose code is leaving its function, or whose function is changing.
func (l *lowerer) rebind(first nodeID, to lexical) nodeID {
	super := accessor{
		matches: func(member nodeID) bool { return l.Kind(l.Member(member).Object) == syntax.Super },
		calls: func(member nodeID) (get, set, arguments nodeID) {
			if l.Kind(member) == syntax.Index {
				return to.superProperty(l.Member(member).Key)
			}
			return to.superProperty(l.text(l.MemberName(member)))
		},
		isMethod: func(nodeID) bool { return true },
	}
	return l.visitAllWith(first, func(id nodeID) nodeID {
		switch n := l.At(id); {
		case bindsThis(n.Kind):
			return id
		case n.Kind == syntax.Field:
			n.Property().Key = l.visit(n.Property().Key)
			return id
		case n.Kind == syntax.This && to.this != nil:
			return to.this()
		case n.Kind == syntax.NewTarget && to.newTarget != nil:
			return to.newTarget()
		case l.isNamed(id, syntax.NameArguments) && to.arguments != nil:
			return to.arguments()
		case l.isSuperCall(id) && to.superCall != nil:
			return to.superCall(l.children(id))
		case to.superProperty != nil:
			return l.rewriteAccess(id, super)
		}
		return l.children(id)
	})
}

// rebindFunction rebinds the parameters and the body of a function.
func (l *lowerer) rebindFunction(id nodeID, to lexical) {
	l.inside(id, func() {
		function := l.Function(id)
		l.inParameters = true
		function.Parameters = l.rebind(function.Parameters, to)
		l.inParameters = false
		function.Body = l.rebind(function.Body, to)
	})
}

func (l *lowerer) isSuperCall(id nodeID) bool {
	return l.Kind(id) == syntax.Call && l.Kind(l.Call(id).Callee) == syntax.Super
}

// superOf looks up super's properties from an object that is named, since the code is no method of it any more.
func (l *lowerer) superOf(home nodeID) func(nodeID) (get, set, arguments nodeID) {
	return func(key nodeID) (get, set, arguments nodeID) {
		return l.helper("superGet"), l.helper("superSet"), l.chain(l.copy(home), l.this(), key)
	}
}

// captures makes the variables through which an inner function sees an outer one's "arguments" and the like.
type captures struct {
	l            *lowerer
	newVariable  func(base string) nodeID
	variables    map[string]nodeID
	declarations list
}

// of returns a function that gives the variable, and declares it with the snippet the first time.
func (c *captures) of(base, snippet string) func() nodeID {
	return func() nodeID {
		if c.variables[base] == none {
			if c.variables == nil {
				c.variables = map[string]nodeID{}
			}
			c.variables[base] = c.newVariable(base)
			c.l.push(&c.declarations, c.l.declaration(syntax.Var, c.variables[base], c.l.expression(snippet)))
		}
		return c.variables[base]
	}
}

// An innerFunction is one that has taken over the body of another.
type innerFunction struct {
	function nodeID
	// receiver is "this", if the function has to be given it.
	receiver nodeID
	// arguments are the parameters of the outer function that the body declares again with "var".
	arguments nodeID
}

// nest moves the body of a function into a new one with the given flags, and its parameters too if they
// are passed. It leaves the outer function a body that lacks only the call.
func (l *lowerer) nest(outer nodeID, flags syntax.Flags, parameters nodeID) (inner innerFunction) {
	body, directives := l.bodyOf(outer), none
	if link := l.afterDirectives(body); link != &l.Block(body).Statements {
		directives, l.Block(body).Statements, *link = l.Block(body).Statements, *link, none
	}
	if parameters == none {
		parameters, inner.arguments = l.redeclared(l.Function(outer).Parameters, body), l.redeclared(l.Function(outer).Parameters, body)
	}
	l.Function(outer).Body = l.block(directives)

	// An arrow needs nothing passed on. ES5 lowers even one that is a generator.
	if flags&syntax.Generator == 0 || l.target.Lacks(compat.Generator) {
		inner.function = l.add(syntax.NewArrow(parameters, body).Flagged(flags))
		return inner
	}
	inner.function = l.add(syntax.NewFunction(syntax.FunctionExpr, none, parameters, body).Flagged(flags))
	c := &captures{l: l, newVariable: l.innerVariable}
	l.rebindFunction(inner.function, lexical{
		this:      func() nodeID { inner.receiver = l.this(); return l.this() },
		arguments: c.of("_arguments", "arguments"),
		newTarget: c.of("_newTarget", "new.target"),
		superProperty: func(key nodeID) (get, set, arguments nodeID) {
			return c.of("_superGet", "key => super[key]")(), c.of("_superSet", "(key, value) => super[key] = value")(), key
		},
		superCall: func(call nodeID) nodeID {
			return l.withReceiver(call, c.of("_super", "(...list) => super(...list)")(), none)
		},
	})
	l.prepend(l.Function(outer).Body, c.declarations.first)
	return inner
}

// redeclared returns the names among parameters that a body declares with "var", which start with the parameter's value.
func (l *lowerer) redeclared(parameters, body nodeID) nodeID {
	isParameter := nameSet{}
	eachBoundName(l.Tree, parameters, func(name nodeID) { isParameter[l.At(name).Name()] = true })
	var names list
	l.eachVar(body, func(id nodeID) {
		if name := l.At(id).Name(); isParameter[name] {
			delete(isParameter, name)
			l.push(&names, l.identifier(name))
		}
	})
	return names.first
}

// callOf returns a call of an inner function.
func (l *lowerer) callOf(inner innerFunction) nodeID {
	return l.callMethod(l.call(none, inner.arguments), inner.function, inner.receiver)
}

// finishWith ends the body of a function with a return.
func (l *lowerer) finishWith(function, value nodeID) {
	body := l.Block(l.bodyOf(function))
	body.Statements = l.chain(body.Statements, l.statements("return $0;", value))
}

// placeholdersFor returns parameters that give a function the same length as a list does.
func (l *lowerer) placeholdersFor(parameters nodeID) nodeID {
	var placeholders list
	for _, n := range l.List(parameters) {
		if n.Kind == syntax.Default || n.Kind == syntax.Rest {
			break
		}
		l.push(&placeholders, l.local(""))
	}
	return placeholders.first
}
