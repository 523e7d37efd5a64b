package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A loop is what is known about one that may declare variables.
type loop struct {
	// outer is the loop around it in the same function.
	outer *loop
	head  scope.ID
	// In a for loop, so many occurrences lie before the test, and before the body.
	isFor            bool
	initEnd, headEnd int

	// needsFunction reports that closures use its variables, which are new on each pass.
	needsFunction bool
	// carriesValues reports that the head's variables cannot simply be passed to that function:
	// the body changes one, or the head makes closures.
	carriesValues bool
}

// pass returns the innermost loop, from l outward, whose passes get a function.
func (l *loop) pass() *loop {
	for l != nil && !l.needsFunction {
		l = l.outer
	}
	return l
}

// wrapLoop makes the body of a loop a function that is called on each pass:
//
//	for (var i = 0; i < n; i++) {
//	  var _jump = (i => { later(() => i); if (done) return "break"; })(i);
//	  if (_jump === "break") break;
//	}
func (h *hoister) wrapLoop(id nodeID, loop *loop) {
	body, declaration := h.loopParts(id)
	var parameters, arguments list
	if h.Kind(declaration) == syntax.Variables && !h.isVar(declaration) {
		eachBoundName(h.Tree, h.Variables(declaration).Declarators, func(name nodeID) {
			h.push(&parameters, h.identifier(h.At(name).Name()))
			h.push(&arguments, h.identifier(h.At(name).Name()))
		})
	}
	pass := h.liftVars(h.asBlock(*body))
	if loop.carriesValues {
		pass, arguments.first = h.carryValues(h.ForHead(h.For(id).Head), parameters.first, pass)
	}

	outcome := h.local("_jump")
	var checks list
	isChecked := map[string]bool{}
	check := func(name string, statement nodeID) {
		if !isChecked[name] {
			isChecked[name] = true
			h.push(&checks, statement)
		}
	}
	pass = h.redirectJumps(pass, func(jump nodeID) nodeID {
		n := h.At(jump)
		if n.Kind == syntax.Return {
			check("return", h.statements(`if (typeof $0 === "object") return $0.value;`, outcome))
			if n.Return().Value == none {
				return h.statements("return {};")
			}
			return h.statements("return { value: $0 };", h.nameless(n.Return().Value))
		}
		name := "break"
		if n.Kind == syntax.Continue {
			name = "continue"
		}
		if label := n.Jump().Label; label != none {
			name += " " + h.StringValue(label)
		} else if n.Kind == syntax.Continue {
			return h.statements("return;")
		}
		check(name, h.statements("if ($0 === $1) $2;", outcome, h.text(name), h.add(syntax.NewJump(n.Kind, n.Jump().Label))))
		return h.statements("return $0;", h.text(name))
	})

	call := h.callInPlace(parameters.first, pass, arguments.first)
	if checks.first == none {
		*body = h.statement(call)
	} else {
		*body = h.block(h.declaration(syntax.Var, outcome, call), checks.first)
	}
}

// loopParts returns the link to a loop's body, and what may declare variables in its head.
func (l *lowerer) loopParts(id nodeID) (body *nodeID, declaration nodeID) {
	switch n := l.At(id); n.Kind {
	case syntax.For:
		return &n.For().Body, l.ForHead(n.For().Head).Init
	case syntax.ForIn:
		return &n.ForIn().Body, n.ForIn().Left
	case syntax.While:
		return &n.While().Body, none
	default:
		return &n.DoWhile().Body, none
	}
}

// carryValues moves the update and the test of a for loop into its pass, where they belong to the new variables.
// Others carry the values from the end of one pass to the next, and are returned:
//
//	for (var i = 0, _i = i, _isLater = false; ; _isLater = true) (i => {
//	  try { if (_isLater) i++; if (!(i < n)) break; … } finally { _i = i; }
//	})(_i);
func (h *hoister) carryValues(head *syntax.ForHeadView, variables, body nodeID) (pass, carriers nodeID) {
	var declarators, arguments, saves, start list
	for id := range h.List(variables) {
		carrier, variable := h.local("_next"), h.identifier(h.At(id).Name())
		h.push(&declarators, h.declarator(carrier, variable))
		h.push(&arguments, carrier)
		h.push(&saves, h.statements("$0 = $1;", carrier, variable))
	}
	if head.Update != none {
		isLater := h.local("_isLater")
		h.push(&declarators, h.declarator(isLater, h.expression("false")))
		h.push(&start, h.statements("if ($0) $1;", isLater, head.Update))
		head.Update = h.expression("$0 = true", isLater)
	}
	if head.Test != none {
		h.push(&start, h.add(syntax.NewIf(h.expression("!$0", head.Test), h.add(syntax.NewJump(syntax.Break, none)), none)))
		head.Test = none
	}
	declaration := h.Variables(head.Init)
	declaration.Declarators = h.chain(declaration.Declarators, declarators.first)
	return h.block(h.statements("try { $0; $1; } finally { $2; }", start.first, body, saves.first)), arguments.first
}
