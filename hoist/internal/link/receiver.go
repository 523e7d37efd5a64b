package link

import (
	"slices"
	"sync/atomic"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// receivers tells which functions can see the object that they are called on.
// For the others, "ns.f()" is the same as "f()", and needs no namespace object.
// It follows aliases, and calls of factories that at most pass "this" on:
//
//	const wrap = body => function () { return body.apply(this, arguments); };
//	export const f = wrap(x => x);
type receivers struct {
	*Program
	// verdicts runs parallel to the bindings, and is shared by all workers.
	verdicts []atomic.Int32
	// steps is what is left for the current question.
	steps int
}

// The verdicts on a binding.
const (
	unjudged = iota
	ignoresReceiver
	needsReceiver
)

// maxReceiverSteps bounds the nodes that are looked at for one binding.
const maxReceiverSteps = 1024

// A term is an expression or a declaration, inside the calls that are being followed.
type term struct {
	module *Module
	node   syntax.NodeID
	call   *factoryCall
}

// A factoryCall gives the parameters of a function their values.
type factoryCall struct {
	function term
	// arguments is the first one.
	arguments term
}

func (t term) at() *syntax.Node { return t.module.Tree.At(t.node) }

func (t term) with(node syntax.NodeID) term { return term{t.module, node, t.call} }

// matter reports whether calling a binding's value may depend on "this".
func (r *receivers) matter(id BindingID) bool {
	if b := &r.Bindings[id]; b.Kind != Variable {
		return b.Kind == Property
	}
	verdict := &r.verdicts[id]
	if verdict.Load() == unjudged {
		r.steps = maxReceiverSteps
		if r.all(r.valueOf(id), r.ignoresThis) {
			verdict.Store(ignoresReceiver)
		} else {
			verdict.Store(needsReceiver)
		}
	}
	return verdict.Load() == needsReceiver
}

func (r *receivers) step() bool {
	r.steps--
	return r.steps > 0
}

// valueOf returns what a binding always is. Its node is None if that is not known.
func (r *receivers) valueOf(id BindingID) term {
	b := &r.Bindings[id]
	m := &r.Modules[b.Module]
	if b.Kind != Variable || m.Facts[b.Symbol].Reassigned {
		return term{}
	}
	return term{module: m, node: m.ValueOf(b.Symbol)}
}

// all reports whether every function that an expression may give is known, and passes a test:
//
//	isFast ? fast : Object.assign(slow, { a }) // gives fast or slow
func (r *receivers) all(t term, passes func(term) bool) bool {
	if t.node == syntax.None || !r.step() {
		return false
	}
	t.node = t.module.Tree.Unwrap(t.node)
	switch n := t.at(); n.Kind {
	case syntax.Arrow, syntax.FunctionDecl, syntax.FunctionExpr, syntax.ClassDecl, syntax.ClassExpr:
		return passes(t)
	case syntax.Conditional:
		return r.all(t.with(n.Conditional().Then), passes) && r.all(t.with(n.Conditional().Else), passes)
	case syntax.Identifier, syntax.Member, syntax.Index:
		if binding := t.module.BindingAt(t.node); binding != NoBinding {
			return r.all(r.valueOf(binding), passes)
		}
		if n.Kind != syntax.Identifier {
			return staticFunction(t) != "" && passes(t)
		}
		return r.all(r.local(t), passes)
	case syntax.Binary:
		return eval.IsLogical(n.Op) && (n.Op == syntax.OpAnd || r.all(t.with(n.Binary().Left), passes)) && r.all(t.with(n.Binary().Right), passes)
	case syntax.Call:
		callee, arguments := t.with(n.Call().Callee), t.with(n.Call().Arguments)
		if name := staticFunction(callee); name == "Object.assign" || name == "Object.freeze" {
			return r.all(arguments, passes)
		}
		return r.all(callee, func(factory term) bool {
			f := factory.at()
			if f.Kind != syntax.Arrow && f.Kind != syntax.FunctionDecl && f.Kind != syntax.FunctionExpr || f.Is(syntax.Async|syntax.Generator) {
				return false
			}
			body := term{factory.module, f.Function().Body, &factoryCall{factory, arguments}}
			if body.at().Kind != syntax.Block {
				return r.all(body, passes)
			}
			return r.allReturned(body, passes)
		})
	}
	return false
}

// staticFunction returns the path of a built-in such as Math.max, which takes no receiver, or "".
func staticFunction(t term) string {
	m, n := t.module, t.at()
	if n.Kind != syntax.Member || m.Defined[t.node] != nil {
		return ""
	}
	object := n.Member().Object
	if !m.IsGlobal(object, m.Tree.At(object).Name()) {
		return ""
	}
	holder, name := m.Tree.StringValue(object), m.MemberName(t.node)
	switch holder {
	case "Date", "Error", "JSON", "Math", "Number", "Object", "Reflect", "String", "Symbol":
		// These are inherited, and do take one.
		if !slices.Contains([]string{"apply", "bind", "call", "hasOwnProperty", "toString", "valueOf"}, name) {
			return holder + "." + name
		}
	case "Array":
		if name == "isArray" {
			return "Array.isArray"
		}
	}
	return ""
}

// allReturned is like all, for each value that a statement returns.
func (r *receivers) allReturned(t term, passes func(term) bool) bool {
	switch n := t.at(); n.Kind {
	case syntax.Return:
		return r.all(t.with(n.Return().Value), passes)
	case syntax.If:
		if decision := r.evaluator(t).Decide(t.node); decision.IsKnown {
			return r.allReturned(t.with(decision.Taken), passes)
		}
		return r.allReturned(t.with(n.If().Then), passes) && r.allReturned(t.with(n.If().Else), passes)
	case syntax.Block, syntax.Switch, syntax.Case, syntax.Try, syntax.Catch, syntax.Labeled, syntax.With,
		syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile:
		for child := range t.module.Tree.Children(t.node) {
			if !r.step() || !r.allReturned(t.with(child), passes) {
				return false
			}
		}
	}
	return true
}

// evaluator knows the constant arguments of the calls around a term, and how
// many the innermost has, by which a curried function decides what to return.
func (r *receivers) evaluator(t term) *eval.Evaluator {
	m := t.module
	return &eval.Evaluator{Code: &m.Code, Variable: func(id syntax.NodeID) eval.Value {
		switch n := m.Tree.At(id); {
		case !r.step():
		case n.Kind == syntax.Identifier && m.Scopes.Symbols[m.SymbolOf(id)].Declaration == scope.Parameter:
			if argument := r.local(t.with(id)); argument.node != syntax.None {
				return (&eval.Evaluator{Code: &argument.module.Code}).Value(argument.node)
			}
		case n.Kind == syntax.Member && m.IsGlobal(n.Member().Object, syntax.NameArguments) && m.MemberName(id) == "length" && t.call.function.at().Kind != syntax.Arrow:
			return t.call.count()
		}
		return eval.Value{}
	}}
}

func (c *factoryCall) count() eval.Value {
	count := eval.Value{Kind: eval.Number}
	for _, argument := range c.arguments.module.Tree.List(c.arguments.node) {
		if argument.Kind == syntax.Spread {
			return eval.Value{}
		}
		count.Number++
	}
	return count
}

// local returns what the local variable that an Identifier names always is.
func (r *receivers) local(identifier term) term {
	m := identifier.module
	symbol := m.SymbolOf(identifier.node)
	if m.Facts[symbol].Reassigned || len(m.Properties) > 0 {
		return term{}
	}
	if m.Scopes.Symbols[symbol].Declaration != scope.Parameter {
		return identifier.with(m.ValueOf(symbol))
	}
	for call := identifier.call; call != nil; call = call.function.call {
		if call.function.node != m.Facts[symbol].Node {
			continue
		}
		argument := call.arguments
		for id, parameter := range m.Tree.List(call.function.at().Function().Parameters) {
			if argument.at().Kind == syntax.Spread || !r.step() {
				break
			} else if parameter.Kind == syntax.Identifier && m.SymbolOf(id) == symbol {
				return argument
			}
			argument.node = argument.at().Next
		}
		break
	}
	return term{}
}

// ignoresThis reports whether a function does nothing with "this" but pass it to others that ignore it.
func (r *receivers) ignoresThis(function term) bool {
	if kind := function.at().Kind; kind != syntax.FunctionDecl && kind != syntax.FunctionExpr || !function.module.UsesThis(function.node) {
		return true
	}
	return len(function.module.Evals) == 0 && r.childrenIgnoreThis(function, syntax.None)
}

// childrenIgnoreThis is like ignoresThis, for the code under a node. It passes over one child.
func (r *receivers) childrenIgnoreThis(t term, skipped syntax.NodeID) bool {
	tree := t.module.Tree
	for id := range tree.Children(t.node) {
		switch kind := tree.Kind(id); {
		case id == skipped || kind == syntax.FunctionDecl || kind == syntax.FunctionExpr: // These have their own.
		case kind == syntax.This || !r.step() || !r.childrenIgnoreThis(t.with(id), r.forwardedThis(t.with(id))):
			return false
		}
	}
	return true
}

// forwardedThis returns the "this" of body.apply(this, …) or body.call(this, …), if body ignores it, and else None.
func (r *receivers) forwardedThis(t term) syntax.NodeID {
	tree := t.module.Tree
	if tree.Kind(t.node) != syntax.Call {
		return syntax.None
	}
	call := tree.Call(t.node)
	if tree.Kind(call.Arguments) != syntax.This || tree.Kind(call.Callee) != syntax.Member {
		return syntax.None
	}
	if method := tree.MemberName(call.Callee); method != "apply" && method != "call" || !r.all(t.with(tree.Member(call.Callee).Object), r.ignoresThis) {
		return syntax.None
	}
	return call.Arguments
}
