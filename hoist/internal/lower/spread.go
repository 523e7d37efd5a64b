package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// spreads lowers spread in arrays, calls and "new":
//
//	[a, ...b]   →   [a].concat(__spread(b))
//	a.f(...b)   →   __apply(a.f, a, __spread(b))
func (l *lowerer) spreads(id nodeID) nodeID {
	switch n := l.At(l.children(id)); {
	case n.Kind == syntax.Array && l.hasSpread(n.Array().Elements):
		return l.arrayOf(n.Array().Elements)
	case n.Kind == syntax.New && l.hasSpread(n.Call().Arguments):
		return l.pureIf(n.Is(syntax.Pure), l.expression("__construct($0, $1)", n.Call().Callee, l.arrayOf(n.Call().Arguments)))
	case n.Kind == syntax.Call && l.hasSpread(n.Call().Arguments):
		l.apply(n.Call())
	}
	return id
}

func (l *lowerer) apply(call *syntax.CallView) {
	if l.isNamed(l.Unwrap(call.Callee), syntax.NameEval) {
		l.refuse(call.Span, "spread in a direct eval")
	}
	l.refuseCallInWith(call, "spread in a call")
	receiver := l.receiverOf(call.Callee)
	if receiver == none {
		receiver = l.undefined()
	}
	call.Callee, call.Arguments = l.helper("apply"), l.chain(call.Callee, receiver, l.arrayOf(call.Arguments))
}

func (l *lowerer) hasSpread(first nodeID) bool {
	for _, n := range l.List(first) {
		if n.Kind == syntax.Spread {
			return true
		}
	}
	return false
}

// arrayOf returns an ES5 expression for an array of elements, which may be spread.
func (l *lowerer) arrayOf(elements nodeID) nodeID {
	var arrays, run list
	endRun := func() {
		if run.first != none {
			l.push(&arrays, l.expression("[$0]", run.first))
		}
		run = list{}
	}
	for element := range l.take(elements) {
		if n := l.Unary(element); n.Kind == syntax.Spread {
			endRun()
			l.push(&arrays, l.standFor(n.Span, l.expression("__spread($0)", n.Operand)))
		} else {
			l.push(&run, element)
		}
	}
	endRun()
	first := l.At(arrays.first)
	switch others := first.Next; {
	case arrays.first == none:
		return l.expression("[]")
	case others != none:
		first.Next = none
		return l.expression("$0.concat($1)", arrays.first, others)
	}
	return arrays.first
}
