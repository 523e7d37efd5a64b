package link

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// receivers tells which functions can see the object that they are called on.
// For the others, "ns.f()" is the same as "f()".
type receivers struct {
	*Program
	known map[BindingID]bool
}

func newReceivers(p *Program) *receivers { return &receivers{p, map[BindingID]bool{}} }

// matter reports whether calling a binding's value may depend on "this".
func (r *receivers) matter(id BindingID) bool {
	b := &r.Bindings[id]
	if b.Kind != Variable {
		return b.Kind == Property
	}
	result, isKnown := r.known[id]
	if !isKnown {
		r.known[id] = true // This stands while a ring of aliases is followed.
		m := &r.Modules[b.Module]
		fact := m.Facts[b.Symbol]
		result = fact.Reassigned || r.matterTo(m, fact.Node)
		r.known[id] = result
	}
	return result
}

// matterTo is like matter, for a declaration or an expression.
func (r *receivers) matterTo(m *Module, id syntax.NodeID) bool {
	id = m.Tree.Unwrap(id)
	switch n := m.Tree.At(id); n.Kind {
	case syntax.Arrow, syntax.ClassDecl, syntax.ClassExpr:
		return false
	case syntax.FunctionDecl, syntax.FunctionExpr:
		return m.UsesThis(id)
	case syntax.ExportDefault:
		return r.matterTo(m, n.A)
	case syntax.Declarator:
		return m.Tree.At(n.A).Kind != syntax.Identifier || r.matterTo(m, n.B)
	case syntax.Conditional:
		return r.matterTo(m, n.B) || r.matterTo(m, n.C)
	case syntax.Identifier, syntax.Member:
		binding := m.BindingAt(id)
		return binding == NoBinding || r.matter(binding)
	}
	return true
}

// BindingAt returns what "x" or "ns.x" means, or [NoBinding] for any other expression.
func (m *Module) BindingAt(id syntax.NodeID) BindingID {
	root := id
	for kind := m.Tree.At(root).Kind; kind == syntax.Member || kind == syntax.Index; kind = m.Tree.At(root).Kind {
		root = m.Tree.At(root).A
	}
	if m.Tree.At(root).Kind == syntax.Identifier {
		if binding, node := m.Referent(m.UseOf(root)); node == id {
			return binding
		}
	}
	return NoBinding
}
