package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// IsInert reports whether a top-level statement only makes values: it calls
// nothing and reads nothing that can change, so nobody can tell when it ran.
func (info *Info) IsInert(statement syntax.NodeID) bool {
	switch n := info.Tree.At(statement); n.Kind {
	case syntax.Import, syntax.ExportList, syntax.ExportStar, syntax.FunctionDecl, syntax.Empty, syntax.TypeStatement:
		return true
	case syntax.Expression:
		return n.Is(syntax.Directive)
	case syntax.ExportDecl, syntax.ExportDefault:
		return info.IsInert(n.A)
	case syntax.Enum, syntax.Namespace:
		return info.ContainerOf(statement).IsInert
	case syntax.Variables:
		for _, declarator := range info.Tree.List(n.A) {
			if info.Tree.At(declarator.A).Kind != syntax.Identifier || !info.isInertExpression(declarator.B) {
				return false
			}
		}
		return n.Op != syntax.Using
	}
	return info.isInertExpression(statement)
}

func (info *Info) isInertExpression(id syntax.NodeID) bool {
	id = info.Tree.Unwrap(id)
	switch n := info.Tree.At(id); n.Kind {
	case syntax.Absent, syntax.Hole, syntax.RegExp, syntax.BigInt, syntax.FunctionExpr, syntax.Arrow:
		return true
	case syntax.Identifier:
		symbol := info.SymbolOf(id)
		declaration := info.Scopes.Symbols[symbol].Declaration
		isOwn := declaration != scope.Global && declaration != scope.Import
		return isOwn && !info.Facts[symbol].Reassigned || info.IsGlobal(id, syntax.NameUndefined)
	case syntax.Array, syntax.Object, syntax.ClassBody:
		for element := range info.Tree.List(n.A) {
			if !info.isInertExpression(element) {
				return false
			}
		}
		return true
	case syntax.Property, syntax.Field:
		runsLater := n.Kind == syntax.Field && !n.Is(syntax.Static)
		return !n.Is(syntax.Computed) && (runsLater || info.isInertExpression(n.B))
	case syntax.ClassDecl, syntax.ClassExpr:
		return info.isInertExpression(n.B) && info.isInertExpression(n.C)
	}
	return (&Evaluator{Info: info}).Evaluate(id).Kind != Unknown
}

// IsLiteral reports whether an expression or a declaration is made of
// functions, plain classes and literals alone, so that it reads no variable.
func (info *Info) IsLiteral(id syntax.NodeID) bool {
	switch n := info.Tree.At(id); n.Kind {
	case syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.String, syntax.BigInt, syntax.RegExp,
		syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		return true
	case syntax.Paren, syntax.Cast:
		return info.IsLiteral(n.A)
	case syntax.Unary:
		return n.Op == syntax.OpSub && info.Tree.At(n.A).Kind == syntax.Number
	case syntax.Template:
		return info.Tree.At(n.A).Next == syntax.None
	case syntax.Array, syntax.Object:
		return info.areLiterals(n.A)
	case syntax.Property:
		return !n.Is(syntax.Computed) && info.IsLiteral(n.B)
	case syntax.ClassDecl, syntax.ClassExpr:
		return n.B == syntax.None && info.HasPlainMembers(n.C)
	}
	return false
}

func (info *Info) areLiterals(first syntax.NodeID) bool {
	for id := range info.Tree.List(first) {
		if !info.IsLiteral(id) {
			return false
		}
	}
	return true
}

// HasPlainMembers reports whether defining the members of a ClassBody runs no code.
func (info *Info) HasPlainMembers(body syntax.NodeID) bool {
	return !info.Tree.At(body).Is(syntax.Static)
}

// OwnName returns the symbol by which a named class knows itself.
func (info *Info) OwnName(class syntax.NodeID) scope.SymbolID {
	n := info.Tree.At(class)
	if n.Kind == syntax.ClassExpr {
		return info.SymbolOf(n.A)
	}
	// It is declared right after the outer one.
	return info.SymbolOf(n.A) + 1
}
