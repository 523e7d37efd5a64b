package shake

import (
	"math"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A parameter is one to which every live call so far has given the same constant:
//
//	function clone(value, deep) { if (deep) … }
//	clone(a); clone(b);
//
// It counts as that constant until a call disagrees, or the function is used as
// a value. Then the function is scanned again.
type parameter struct {
	node   syntax.NodeID
	index  int
	symbol scope.SymbolID
	end    syntax.Pos
	value  eval.Value
}

// maxParameters bounds how often a function is scanned again.
const maxParameters = 8

func (c *constants) valueOfParameter(symbol scope.SymbolID, at syntax.Pos) eval.Value {
	for i := range c.parameters {
		if known := &c.parameters[i]; known.symbol == symbol && at >= known.end {
			return known.value
		}
	}
	return eval.Value{}
}

// pass notes the arguments of a live call.
func (k *marker) pass(caller *part, c call) {
	callee := &k.parts[c.callee]
	if !callee.maySpecialize {
		return
	}
	home := &k.program.Modules[callee.module]
	isFirst := callee.parameters == nil
	if isFirst {
		callee.parameters = unassignedParameters(home.Info, callee.Function)
	}
	if len(callee.parameters) == 0 {
		return
	}

	var arguments [maxParameters]eval.Value
	k.focus(caller, caller.parameters)
	for i, id := 0, k.module.Tree.Call(c.node).Arguments; i < maxParameters && k.module.Tree.Kind(id) != syntax.Spread; i++ {
		if id == syntax.None {
			arguments[i].Kind = eval.Undefined
		} else {
			arguments[i], id = k.evaluator.Value(id), k.module.Tree.At(id).Next
		}
	}

	for i := range callee.parameters {
		known := &callee.parameters[i]
		value := arguments[known.index]
		if n := home.Tree.At(known.node); n.Kind == syntax.Default && value.Kind == eval.Undefined {
			value = (&eval.Evaluator{Code: &home.Code}).Value(n.Assign().Value)
		}
		if !isFirst && (value != known.value || math.Signbit(value.Number) != math.Signbit(known.value.Number)) {
			value = eval.Value{}
		}
		known.value = value
	}
	count := len(callee.parameters)
	callee.parameters = slices.DeleteFunc(callee.parameters, func(p parameter) bool { return !p.value.IsKnown() })
	if len(callee.parameters) < count && callee.isLive {
		k.enqueue(c.callee)
	}
}

// generalize gives up on the parameters of a function that can be called with anything.
func (k *marker) generalize(id partID) {
	p := &k.parts[id]
	if len(p.parameters) > 0 && p.isLive {
		k.enqueue(id)
	}
	p.parameters = []parameter{}
}

// unassignedParameters returns the parameters that a function never assigns. The slice is not nil.
func unassignedParameters(info *analyze.Info, function syntax.NodeID) []parameter {
	parameters, index := []parameter{}, 0
	for id, n := range info.Tree.List(info.Tree.Function(function).Parameters) {
		name := id
		if n.Kind == syntax.Default {
			name = n.Assign().Target
		}
		if index < maxParameters && info.Tree.Kind(name) == syntax.Identifier && !info.Facts[info.SymbolOf(name)].Reassigned {
			parameters = append(parameters, parameter{node: id, index: index, symbol: info.SymbolOf(name), end: n.End})
		}
		index++
	}
	return parameters
}
