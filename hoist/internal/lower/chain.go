package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// optionalChains lowers ?. in all its forms:
//
//	a?.b.c     →   a === null || a === void 0 ? void 0 : a.b.c
//	a.b?.(c)   →   (_a = a.b) === null || _a === void 0 ? void 0 : __call(_a, a, c)
func (l *lowerer) optionalChains(id nodeID) nodeID {
	if l.chainOf(id) != none {
		return l.children(l.unchain(id))
	}
	return l.children(id)
}

func (l *lowerer) isChain(id nodeID) bool {
	n := l.At(id)
	return (isMember(n.Kind) || n.Kind == syntax.Call) && n.Is(syntax.InChain)
}

// chainOf returns the last link of the optional chain that a node is, deletes, or calls as in (a?.b)(). Else it returns none.
func (l *lowerer) chainOf(id nodeID) nodeID {
	switch n := l.At(id); {
	case l.isChain(id):
		return id
	case n.Kind == syntax.Unary && n.Op == syntax.OpDelete:
		id = l.Unwrap(n.Unary().Operand)
	case l.calleeOf(id) != nil:
		id = l.Unwrap(*l.calleeOf(id))
	}
	if l.isChain(id) {
		return id
	}
	return none
}

// baseOf returns the link to what a link of a chain applies to.
func (l *lowerer) baseOf(link nodeID) *nodeID {
	if l.Kind(link) == syntax.Call {
		return &l.Call(link).Callee
	}
	return &l.Member(link).Object
}

// unchain lowers a node that has a [lowerer.chainOf], but nothing in its operands.
func (l *lowerer) unchain(id nodeID) nodeID {
	switch chain := l.chainOf(id); {
	case chain == id:
		return l.expression("$0 ? void 0 : $1", l.shortCircuit(chain), chain)
	case l.Kind(id) == syntax.Unary:
		return l.expression("$0 ? true : $1", l.shortCircuit(chain), id)
	default:
		callee, receiver := l.unchainCallee(chain)
		return l.withReceiver(id, callee, receiver)
	}
}

func (l *lowerer) unchainCallee(chain nodeID) (callee, receiver nodeID) {
	test := l.shortCircuit(chain)
	receiver = l.receiverOf(chain)
	return l.expression("$0 ? void 0 : $1", test, chain), receiver
}

// shortCircuit returns the test for whether a chain stops early, and makes the chain what is left to do if not.
func (l *lowerer) shortCircuit(chain nodeID) (test nodeID) {
	var optional []nodeID
	for link := chain; l.isChain(link); link = *l.baseOf(link) {
		if l.At(link).Is(syntax.Optional) {
			optional = append(optional, link)
		}
		l.At(link).Flags &^= syntax.Optional | syntax.InChain
	}
	for _, link := range slices.Backward(optional) {
		base, receiver := *l.baseOf(link), none
		if inner := l.Unwrap(base); l.Kind(link) == syntax.Call && l.isChain(inner) {
			base, receiver = l.unchainCallee(inner)
		} else if l.Kind(link) == syntax.Call {
			l.refuseCallInWith(l.Call(link), "an optional call")
			receiver = l.receiverOf(base)
		}
		first, again := l.twice(base)
		if l.Kind(link) == syntax.Call {
			l.withReceiver(link, l.copy(again), receiver)
		} else {
			l.Member(link).Object = l.copy(again)
		}
		if test == none {
			test = l.expression("$0 === null || $1 === void 0", first, again)
		} else {
			test = l.expression("$2 || $0 === null || $1 === void 0", first, again, test)
		}
	}
	return test
}
