package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A target says what a pattern does to its names. The zero value assigns them.
type target struct {
	declaration scope.Declaration
	by          syntax.NodeID // the declaring node
	role        Role
}

func (w *walker) pattern(id syntax.NodeID, t target) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Absent, syntax.Hole:
	case syntax.ArrayPattern, syntax.ObjectPattern, syntax.Rest, syntax.ParameterProperty:
		for inner := range w.Tree.Children(id) {
			w.pattern(inner, t)
		}
	case syntax.Property:
		w.key(n)
		t.role = shorthandRole(n)
		w.pattern(n.Property().Value, t)
	case syntax.Default:
		fallback := n.Assign()
		w.pattern(fallback.Target, t)
		w.noteNaming(fallback.Target, fallback.Value)
		w.expression(fallback.Value, 0)
	default:
		if t.by == syntax.None {
			w.expression(id, Written|t.role)
			return
		}
		w.declare(id, t.declaration, t.by)
		w.use(id, id, Declared|t.role)
	}
}

// EachBoundName calls visit with each Identifier that a declaration or a pattern declares.
func (info *Info) EachBoundName(id syntax.NodeID, visit func(identifier syntax.NodeID)) {
	switch n := info.Tree.At(id); n.Kind {
	case syntax.Absent:
	case syntax.Identifier:
		visit(id)
	case syntax.Variables, syntax.ArrayPattern, syntax.ObjectPattern, syntax.Rest, syntax.ParameterProperty:
		for inner := range info.Tree.Children(id) {
			info.EachBoundName(inner, visit)
		}
	case syntax.Property:
		info.EachBoundName(n.Property().Value, visit)
	case syntax.Declarator:
		info.EachBoundName(n.Declarator().Target, visit)
	case syntax.Default:
		info.EachBoundName(n.Assign().Target, visit)
	default:
		info.EachBoundName(info.NameOf(id), visit)
	}
}

// NameOf returns the Identifier of a declaration that has just one, or else [syntax.None].
func (info *Info) NameOf(declaration syntax.NodeID) syntax.NodeID {
	switch n := info.Tree.At(declaration); n.Kind {
	case syntax.FunctionDecl:
		return n.Function().Name
	case syntax.ClassDecl:
		return n.Class().Name
	case syntax.Enum:
		return n.Enum().Name
	case syntax.Namespace:
		return n.Namespace().Name
	case syntax.ImportRequire, syntax.ImportAlias:
		return n.ImportEquals().Local
	case syntax.ImportDefault, syntax.ImportNamespace:
		return n.ImportDefault().Local
	case syntax.ImportNamed:
		return n.ImportNamed().Local
	}
	return syntax.None
}

// DeclarationIn returns the declaration in a statement that may export it, or else the node itself.
func (info *Info) DeclarationIn(id syntax.NodeID) syntax.NodeID {
	switch n := info.Tree.At(id); n.Kind {
	case syntax.ExportDecl:
		return n.Export().Value
	case syntax.ExportDefault:
		if kind := info.Tree.Kind(n.Export().Value); kind == syntax.FunctionDecl || kind == syntax.ClassDecl {
			return n.Export().Value
		}
	}
	return id
}
