package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// evaluateEnum finds the members that are constant. The others are computed at run time.
func (w *walker) evaluateEnum(c *Container) {
	evaluator := &eval.Evaluator{Code: &w.Code}
	evaluator.Variable = func(id syntax.NodeID) eval.Value { return w.enumOperand(evaluator, id) }
	previous := eval.OfNumber(-1)
	for id := range w.Tree.List(w.Tree.Enum(c.Node).Members) {
		member, value := w.Tree.EnumMember(id), eval.Value{}
		if member.Value != syntax.None {
			value = evaluator.Value(member.Value)
		} else if previous.Kind == eval.Number {
			value = eval.OfNumber(previous.Number + 1)
		}
		// No literal spells NaN or an infinity, so those are left to run time too.
		if value.Kind != eval.String && !value.IsFinite() {
			value = eval.Value{}
		}
		c.Values, previous = append(c.Values, value), value
		c.entity.members[w.Tree.StringValue(member.Key)].value = value
	}
}

// enumOperand knows what tsc lets a constant member refer to: other members, and earlier constants.
func (w *walker) enumOperand(evaluator *eval.Evaluator, id syntax.NodeID) eval.Value {
	if e := w.entityOf(id); e != nil && e.isEnumMember {
		return e.value
	}
	if n := &w.nodes[id]; n.Kind == syntax.Identifier {
		if symbol := w.SymbolOf(id); w.Scopes.Symbols[symbol].Declaration == scope.Const && w.nodes[w.Facts[symbol].Node].End <= n.Start {
			return evaluator.Value(w.ValueOf(symbol))
		}
	}
	return eval.Value{}
}

// entityOf returns the enum, namespace or member that an expression names, or nil.
func (w *walker) entityOf(id syntax.NodeID) *entity {
	root := w.rootOf(id)
	if w.Tree.Kind(root) != syntax.Identifier {
		return nil
	}
	use := w.UseOf(root)
	e := w.entityOfUse(use)
	for _, member := range w.Members(nil, &Use{Node: root, Outer: id}) {
		e = e.lookup(w.MemberName(member))
	}
	return e
}

func (w *walker) entityOfUse(use UseID) *entity {
	e := w.entities[w.Symbol(use)]
	if key, isProperty := w.Properties[use]; isProperty {
		return e.lookup(key)
	}
	return e
}

func (e *entity) lookup(name string) *entity {
	if e == nil {
		return nil
	}
	return e.members[name]
}
