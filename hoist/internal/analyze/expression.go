package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (w *walker) expressions(first syntax.NodeID) {
	for id := first; id != syntax.None; id = w.nodes[id].Next {
		w.expression(id, 0)
	}
}

// expression walks an expression that has the given role. Chains such as
// a.b().c() and a + b + c can be very long, so it goes down their left side in
// a loop, and visits the right sides on the way back.
func (w *walker) expression(id syntax.NodeID, role Role) {
	bottom := len(w.spine)
	outer := id // the outermost of the static members around id
	for {
		n := &w.nodes[id]
		switch n.Kind {
		case syntax.Identifier:
			w.use(id, outer, role)
		case syntax.Member:
			id = n.A
			continue
		case syntax.Paren, syntax.Cast, syntax.PrivateMember:
			if outer != id || n.Kind == syntax.PrivateMember {
				role = 0
			}
			id, outer = n.A, n.A
			continue
		case syntax.Index, syntax.Binary, syntax.Call, syntax.TaggedTemplate:
			if n.Kind == syntax.Index && w.nodes[n.B].Kind == syntax.String {
				id = n.A
				continue
			}
			if IsLogical(n.Op) {
				w.noteBranch(id, role)
			}
			role = 0
			if n.Kind == syntax.Call || n.Kind == syntax.TaggedTemplate {
				role = Called
			}
			w.spine = append(w.spine, id)
			id, outer = n.A, n.A
			continue
		case syntax.Conditional:
			w.noteBranch(id, role)
			w.expression(n.A, 0)
			w.expression(n.B, 0)
			id, outer, role = n.C, n.C, 0
			continue
		case syntax.ImportMeta:
			w.ImportMetas = append(w.ImportMetas, Use{n.Start, id, outer, role | w.deferred})
		case syntax.Absent, syntax.Number, syntax.String:
		default:
			if role&Called != 0 && outer == id {
				w.lastCalled = id
			}
			w.operand(id)
		}
		break
	}

	for len(w.spine) > bottom {
		id, w.spine = w.spine[len(w.spine)-1], w.spine[:len(w.spine)-1]
		if n := &w.nodes[id]; n.Kind == syntax.Call {
			w.noteCall(id)
			w.expressions(n.B)
		} else {
			w.expression(n.B, 0)
		}
	}
}

// operand walks an expression that is no link of a chain.
func (w *walker) operand(id syntax.NodeID) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.This:
		w.noteThis(id)
	case syntax.Assign:
		w.pattern(n.A, target{})
		if n.Op == syntax.OpAssign || n.Op == syntax.OpAndAssign || n.Op == syntax.OpOrAssign || n.Op == syntax.OpNullishAssign {
			w.noteNaming(n.A, n.B)
		}
		w.expression(n.B, 0)
	case syntax.Update:
		w.expression(n.A, Written)
	case syntax.Unary:
		var role Role
		switch n.Op {
		case syntax.OpTypeof:
			role = Probed
		case syntax.OpDelete:
			role = Written
		}
		w.expression(n.A, role)
	case syntax.Array, syntax.Object, syntax.Template, syntax.Sequence:
		w.expressions(n.A)
	case syntax.Property:
		w.key(n)
		w.expression(n.B, shorthandRole(n))
	case syntax.New:
		w.expression(n.A, 0)
		w.expressions(n.B)
	case syntax.Await:
		w.noteAwait(id)
		w.expression(n.A, 0)
	case syntax.Spread, syntax.Yield:
		w.expression(n.A, 0)
	case syntax.FunctionExpr:
		w.functionExpression(id)
	case syntax.Arrow:
		w.function(id)
	case syntax.ClassExpr:
		w.class(id)
	case syntax.ImportCall:
		w.callRequest(DynamicImport, id, n.A)
		w.expression(n.A, 0)
		w.expression(n.B, 0)
	case syntax.JSXElement:
		w.jsxElement(id)
	}
}

func (w *walker) noteThis(id syntax.NodeID) {
	switch {
	case w.receiver == syntax.None:
		w.OuterThis = append(w.OuterThis, id)
		return
	case w.receiverIsCalled && !w.strict:
		w.CalledThis = append(w.CalledThis, id)
	}
	if last := len(w.ThisUsers) - 1; !w.nodes[w.receiver].Is(syntax.Method) && (last < 0 || w.ThisUsers[last] != w.receiver) {
		w.ThisUsers = append(w.ThisUsers, w.receiver)
	}
}

func (w *walker) key(property *syntax.Node) {
	if property.Is(syntax.Computed) {
		w.expression(property.A, 0)
	}
}

func shorthandRole(property *syntax.Node) Role {
	if property.Is(syntax.Shorthand) {
		return Shorthand
	}
	return 0
}

// noteCall notes what may be a direct eval or a require. Whether the name is
// the global one is known only after the walk.
func (w *walker) noteCall(id syntax.NodeID) {
	call := &w.nodes[id]
	callee := &w.nodes[w.Tree.Unwrap(call.A)]
	if last := len(w.uses) - 1; last >= 0 && &w.nodes[w.uses[last].Outer] == callee && !w.uses[last].Is(Implied) {
		w.nodes[w.uses[last].Node].C = id // for CallOf
	}
	switch {
	case callee.Kind != syntax.Identifier:
	case callee.Name() == syntax.NameEval && !call.Is(syntax.Optional):
		w.Evals = append(w.Evals, id)
		w.DynamicScopes = append(w.DynamicScopes, w.scopes.Current())
	case callee.Name() == syntax.NameRequire && (!w.Tree.IsModule || w.mayRequire):
		w.callRequest(Require, id, call.B)
	}
}

func (w *walker) noteNaming(variable, value syntax.NodeID) {
	if w.nodes[variable].Kind == syntax.Identifier && w.IsAnonymous(value) {
		w.Namings = append(w.Namings, Naming{w.UseOf(variable), value})
	}
}

// IsAnonymous reports whether an expression is a function or class that takes
// its name from where it is put.
func (info *Info) IsAnonymous(value syntax.NodeID) bool {
	switch n := info.Tree.At(info.Tree.Unwrap(value)); n.Kind {
	case syntax.Arrow:
		return true
	case syntax.FunctionExpr, syntax.ClassExpr:
		return n.A == syntax.None
	}
	return false
}

// A target says what a pattern does to its names. The zero value assigns them.
type target struct {
	declaration scope.Declaration
	by          syntax.NodeID // the declaring node
	role        Role
}

func (w *walker) pattern(id syntax.NodeID, t target) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Absent, syntax.Hole:
	case syntax.ArrayPattern, syntax.ObjectPattern:
		for element := range w.Tree.List(n.A) {
			w.pattern(element, t)
		}
	case syntax.Property:
		w.key(n)
		t.role = shorthandRole(n)
		w.pattern(n.B, t)
	case syntax.Default:
		w.pattern(n.A, t)
		w.noteNaming(n.A, n.B)
		w.expression(n.B, 0)
	case syntax.Rest, syntax.ParameterProperty:
		w.pattern(n.A, t)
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
	case syntax.Identifier:
		visit(id)
	case syntax.Variables, syntax.ArrayPattern, syntax.ObjectPattern:
		for element := range info.Tree.List(n.A) {
			info.EachBoundName(element, visit)
		}
	case syntax.Property:
		info.EachBoundName(n.B, visit)
	case syntax.Declarator, syntax.Default, syntax.Rest, syntax.ParameterProperty, syntax.FunctionDecl, syntax.ClassDecl,
		syntax.Enum, syntax.Namespace, syntax.ImportRequire, syntax.ImportAlias:
		info.EachBoundName(n.A, visit)
	}
}
