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
