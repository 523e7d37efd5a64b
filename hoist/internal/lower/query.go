package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func isFunction(kind syntax.Kind) bool {
	return kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow
}

func isClass(kind syntax.Kind) bool { return kind == syntax.ClassDecl || kind == syntax.ClassExpr }

func isPattern(kind syntax.Kind) bool {
	return kind == syntax.ArrayPattern || kind == syntax.ObjectPattern
}

func isMember(kind syntax.Kind) bool {
	return kind == syntax.Member || kind == syntax.Index || kind == syntax.PrivateMember
}

func isLoop(kind syntax.Kind) bool {
	return kind == syntax.For || kind == syntax.ForIn || kind == syntax.ForOf || kind == syntax.While || kind == syntax.DoWhile
}

// isStatement reports a statement or a part that only a statement has, such as a Case.
func isStatement(kind syntax.Kind) bool { return syntax.Block <= kind && kind <= syntax.ExportStar }

// bindsThis reports whether a kind has a "this", a "super" and a "new.target" of its own.
func bindsThis(kind syntax.Kind) bool {
	return kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.StaticBlock
}

// isNamed reports whether a node is the Identifier of a name.
func (l *lowerer) isNamed(id nodeID, name syntax.Name) bool {
	return l.Kind(id) == syntax.Identifier && l.At(id).Name() == name
}

// isAnonymousFunction reports a function or class that takes its name from where it stands.
func (l *lowerer) isAnonymousFunction(id nodeID) bool {
	switch n := l.At(l.Unwrap(id)); n.Kind {
	case syntax.FunctionExpr:
		return n.Function().Name == none
	case syntax.ClassExpr:
		return n.Class().Name == none
	default:
		return n.Kind == syntax.Arrow
	}
}

// isLiteral reports a primitive that is written out.
func (l *lowerer) isLiteral(id nodeID) bool {
	switch n := l.At(id); n.Kind {
	case syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.String:
		return true
	case syntax.Unary:
		return n.Op != syntax.OpDelete && l.isLiteral(n.Unary().Operand)
	}
	return false
}

// isDeclared reports whether an Identifier is a variable, which can be read twice,
// and not a global, which may have a getter.
func (l *lowerer) isDeclared(id nodeID) bool {
	if l.Kind(id) != syntax.Identifier || l.isMadeUp(id) || l.inWith {
		return l.isMadeUp(id)
	}
	if l.declared == nil {
		l.declared = make([]bool, l.Names.Len())
		parsed := &syntax.Tree{Nodes: l.parsed}
		for id := range l.parsed {
			eachNameDeclaredBy(parsed, nodeID(id), func(name nodeID) { l.declared[parsed.At(name).Name()] = true })
		}
	}
	name := l.At(id).Name()
	return int(name) < len(l.declared) && l.declared[name]
}

// eachNameDeclaredBy visits the Identifiers that one node declares, in whatever scope.
func eachNameDeclaredBy(t *syntax.Tree, id nodeID, visit func(nodeID)) {
	switch n := t.At(id); n.Kind {
	case syntax.Declarator:
		eachBoundName(t, n.Declarator().Target, visit)
	case syntax.FunctionDecl, syntax.FunctionExpr:
		eachBoundName(t, n.Function().Name, visit)
		eachBoundName(t, n.Function().Parameters, visit)
	case syntax.Arrow:
		eachBoundName(t, n.Arrow().Parameters, visit)
	case syntax.ClassDecl, syntax.ClassExpr:
		eachBoundName(t, n.Class().Name, visit)
	case syntax.Catch:
		eachBoundName(t, n.Catch().Parameter, visit)
	case syntax.ImportNamed:
		visit(n.ImportNamed().Local)
	case syntax.ImportDefault, syntax.ImportNamespace:
		visit(n.ImportDefault().Local)
	}
}

// eachBoundName visits the Identifiers that a list of patterns, parameters or declarators binds.
func eachBoundName(t *syntax.Tree, first nodeID, visit func(nodeID)) {
	for id, n := range t.List(first) {
		switch n.Kind {
		case syntax.Identifier:
			visit(id)
		case syntax.ArrayPattern:
			eachBoundName(t, n.Array().Elements, visit)
		case syntax.ObjectPattern:
			eachBoundName(t, n.Object().Properties, visit)
		case syntax.Property:
			eachBoundName(t, n.Property().Value, visit)
		case syntax.Default:
			eachBoundName(t, n.Assign().Target, visit)
		case syntax.Rest:
			eachBoundName(t, n.Unary().Operand, visit)
		case syntax.Declarator:
			eachBoundName(t, n.Declarator().Target, visit)
		}
	}
}

// targetOf returns the target of a pattern's element, without its default.
func (l *lowerer) targetOf(element nodeID) nodeID {
	switch n := l.At(element); n.Kind {
	case syntax.Default:
		return n.Assign().Target
	case syntax.Rest:
		return n.Unary().Operand
	}
	return element
}

// A nameSet is a set of variables' names.
type nameSet map[syntax.Name]bool

// namesIn returns the author's variables that are mentioned anywhere in a list.
func (l *lowerer) namesIn(first nodeID) nameSet {
	names := nameSet{}
	for root := range l.List(first) {
		l.Walk(root, func(id nodeID) bool {
			if l.Kind(id) == syntax.Identifier && !l.isMadeUp(id) {
				names[l.At(id).Name()] = true
			}
			return true
		})
	}
	return names
}

// mentions reports whether a variable's name occurs anywhere in a list.
func (l *lowerer) mentions(first nodeID, name syntax.Name) bool {
	return l.contains(first, func(id nodeID) bool { return l.isNamed(id, name) }, nil)
}

// eachVar visits the names that "var" declares in a statement.
func (l *lowerer) eachVar(statement nodeID, visit func(nodeID)) {
	l.Walk(statement, func(id nodeID) bool {
		n := l.At(id)
		if n.Kind == syntax.Variables && n.Op == syntax.Var {
			eachBoundName(l.Tree, n.Variables().Declarators, visit)
		}
		return isStatement(n.Kind) && n.Kind != syntax.FunctionDecl
	})
}

// declaresAny reports whether a block declares one of the names, in itself or with "var".
func (l *lowerer) declaresAny(block nodeID, names nameSet) (found bool) {
	if l.Kind(block) != syntax.Block || len(names) == 0 {
		return false
	}
	check := func(name nodeID) { found = found || names[l.At(name).Name()] }
	for _, n := range l.List(l.Block(block).Statements) {
		switch n.Kind {
		case syntax.Variables:
			eachBoundName(l.Tree, n.Variables().Declarators, check)
		case syntax.FunctionDecl:
			check(n.Function().Name)
		case syntax.ClassDecl:
			check(n.Class().Name)
		}
	}
	l.eachVar(block, check)
	return found
}

// has reports whether a list holds a node of some kinds, outside any function with its own "this".
func (l *lowerer) has(first nodeID, kinds ...syntax.Kind) bool {
	return l.contains(first, func(id nodeID) bool { return slices.Contains(kinds, l.Kind(id)) }, bindsThis)
}

// suspends reports whether a list holds a yield or an await of the function at hand.
func (l *lowerer) suspends(first nodeID) bool {
	return l.contains(first, func(id nodeID) bool { return l.Kind(id) == syntax.Yield || l.Kind(id) == syntax.Await }, isFunction)
}
