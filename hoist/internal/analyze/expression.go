package analyze

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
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
	outer := id  // the outermost of the static members around id
	var wide Use // the same, if it looks through parentheses and casts
	for {
		n := &w.nodes[id]
		switch n.Kind {
		case syntax.Identifier:
			w.use(id, outer, role)
			w.noteWidened(id, wide)
		case syntax.Member:
			id = n.Member().Object
			continue
		case syntax.Paren, syntax.Cast:
			if outer != id {
				if wide.Outer == syntax.None {
					wide.Outer, wide.Role = outer, role
				}
				role = 0
			}
			id, outer = n.Paren().Inner, n.Paren().Inner
			continue
		case syntax.Index, syntax.PrivateMember, syntax.Binary, syntax.Call, syntax.TaggedTemplate:
			if w.isStaticMember(id) {
				id = n.Member().Object
				continue
			}
			id, role = w.enterLink(id, role)
			outer, wide = id, Use{}
			continue
		case syntax.Conditional:
			w.noteBranch(id, role)
			w.expression(n.Conditional().Test, 0)
			w.expression(n.Conditional().Then, 0)
			id, outer, role, wide = n.Conditional().Else, n.Conditional().Else, 0, Use{}
			continue
		case syntax.ImportMeta:
			w.ImportMetas = append(w.ImportMetas, Use{n.Start, id, outer, role | w.deferred})
			w.noteWidened(id, wide)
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
		w.leaveLink(id)
	}
}

// enterLink begins a link of a chain, and returns its left side with the role of that.
func (w *walker) enterLink(id syntax.NodeID, role Role) (syntax.NodeID, Role) {
	w.spine = append(w.spine, id)
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Call:
		return n.Call().Callee, Called
	case syntax.TaggedTemplate:
		return n.TaggedTemplate().Tag, Called
	case syntax.Binary:
		if eval.IsLogical(n.Op) {
			w.noteBranch(id, role)
			w.noteGuardedThis(n.Binary())
		}
		return n.Binary().Left, 0
	default:
		return n.Member().Object, 0
	}
}

// leaveLink walks the right side of a link.
func (w *walker) leaveLink(id syntax.NodeID) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Call:
		w.noteCall(id)
		w.expressions(n.Call().Arguments)
	case syntax.TaggedTemplate:
		w.operand(n.TaggedTemplate().Template)
	case syntax.Binary:
		w.expression(n.Binary().Right, 0)
	case syntax.Index:
		w.expression(n.Member().Key, 0)
	}
}

func (w *walker) noteWidened(id syntax.NodeID, wide Use) {
	if wide.Outer != syntax.None {
		w.widened = append(w.widened, Use{w.nodes[id].Start, id, wide.Outer, wide.Role})
	}
}

// operand walks an expression that is no link of a chain.
func (w *walker) operand(id syntax.NodeID) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.This:
		w.noteThis(id)
	case syntax.Assign:
		w.assignment(n.Assign())
	case syntax.Update:
		w.expression(n.Unary().Operand, Written)
	case syntax.Unary:
		w.expression(n.Unary().Operand, operandRole(n.Op))
	case syntax.Array:
		w.expressions(n.Array().Elements)
	case syntax.Object:
		w.expressions(n.Object().Properties)
	case syntax.Template:
		w.expressions(n.Template().Parts)
	case syntax.Sequence:
		w.expressions(n.Sequence().Expressions)
	case syntax.Property:
		w.key(n)
		w.expression(n.Property().Value, shorthandRole(n))
	case syntax.New:
		w.expression(n.Call().Callee, 0)
		w.expressions(n.Call().Arguments)
	case syntax.Await:
		w.noteAwait(id)
		w.expression(n.Unary().Operand, 0)
	case syntax.Spread, syntax.Yield:
		w.expression(n.Unary().Operand, 0)
	case syntax.FunctionExpr:
		w.functionExpression(id)
	case syntax.Arrow:
		w.function(id)
	case syntax.ClassExpr:
		w.class(id)
	case syntax.ImportCall:
		call := n.ImportCall()
		w.callRequest(DynamicImport, id, call.Specifier)
		w.expression(call.Specifier, 0)
		w.expression(call.Options, 0)
	case syntax.JSXElement:
		w.jsxElement(id)
	}
}

func (w *walker) assignment(n *syntax.AssignView) {
	w.pattern(n.Target, target{})
	if n.Op == syntax.OpAssign || n.Op == syntax.OpAndAssign || n.Op == syntax.OpOrAssign || n.Op == syntax.OpNullishAssign {
		w.noteNaming(n.Target, n.Value)
	}
	w.expression(n.Value, 0)
}

func operandRole(op syntax.Token) Role {
	switch op {
	case syntax.OpTypeof:
		return Probed
	case syntax.OpDelete:
		return Written
	}
	return 0
}

// noteGuardedThis notes how tsc looks for a shared copy of a helper, which works in strict code too:
//
//	var __assign = (this && this.__assign) || function () { … };
func (w *walker) noteGuardedThis(n *syntax.BinaryView) {
	tree := w.Tree
	if n.Op == syntax.OpAnd && tree.Kind(n.Left) == syntax.This && tree.Kind(n.Right) == syntax.Member &&
		tree.Kind(tree.Member(n.Right).Object) == syntax.This && strings.HasPrefix(tree.MemberName(n.Right), "__") {
		w.guardEnd = n.End
	}
}

func (w *walker) noteThis(id syntax.NodeID) {
	switch {
	case w.receiver == syntax.None:
		w.OuterThis = append(w.OuterThis, id)
		return
	case w.receiverIsCalled && !w.strict && w.nodes[id].Start >= w.guardEnd:
		w.CalledThis = append(w.CalledThis, id)
	}
	if last := len(w.ThisUsers) - 1; !w.nodes[w.receiver].Is(syntax.Method) && (last < 0 || w.ThisUsers[last] != w.receiver) {
		w.ThisUsers = append(w.ThisUsers, w.receiver)
	}
}

func (w *walker) key(property *syntax.Node) {
	if property.Is(syntax.Computed) {
		w.expression(property.Property().Key, 0)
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
	call := w.Tree.Call(id)
	callee := &w.nodes[w.Tree.Unwrap(call.Callee)]
	if last := len(w.uses) - 1; last >= 0 && &w.nodes[w.uses[last].Outer] == callee && !w.uses[last].Is(Implied) {
		w.Tree.Identifier(w.uses[last].Node).Call = id // for CallOf
	}
	switch {
	case callee.Kind != syntax.Identifier:
	case callee.Name() == syntax.NameEval && !call.Is(syntax.Optional):
		w.Evals = append(w.Evals, id)
		w.DynamicScopes = append(w.DynamicScopes, w.scopes.Current())
	case callee.Name() == syntax.NameRequire && (!w.Tree.IsModule || w.mayRequire):
		w.callRequest(Require, id, call.Arguments)
	}
}

func (w *walker) noteNaming(variable, value syntax.NodeID) {
	if w.Tree.Kind(variable) == syntax.Identifier && w.IsAnonymous(value) {
		w.Namings = append(w.Namings, Naming{w.UseOf(variable), value})
	}
}

// IsAnonymous reports whether an expression is a function or class that takes
// its name from where it is put.
func (info *Info) IsAnonymous(value syntax.NodeID) bool {
	switch n := info.Tree.At(info.Tree.Unwrap(value)); n.Kind {
	case syntax.Arrow:
		return true
	case syntax.FunctionExpr:
		return n.Function().Name == syntax.None
	case syntax.ClassExpr:
		return n.Class().Name == syntax.None
	}
	return false
}

// StartsLikeStatement reports whether an expression would be read as a block or
// a declaration at the start of a statement, once types are erased:
//
//	{ a: 1 }.a    function () {}()    class {}.name    let[0]
func (info *Info) StartsLikeStatement(id syntax.NodeID) bool {
	for {
		n := info.Tree.At(id)
		switch n.Kind {
		case syntax.Object, syntax.ObjectPattern, syntax.FunctionExpr, syntax.ClassExpr:
			return true
		case syntax.Identifier:
			return info.Tree.StringValue(id) == "let"
		}
		start, isCast := n.Start, n.Kind == syntax.Cast
		id = syntax.None
		for child := range n.Parts() {
			id = *child
			break
		}
		if id == syntax.None || info.Tree.At(id).Start != start && !isCast {
			return false
		}
	}
}
