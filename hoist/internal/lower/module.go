package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func moduleFeatures(t *syntax.Tree, id nodeID) compat.Feature {
	isString := func(name nodeID) bool { return t.Kind(name) == syntax.String }
	switch n := t.At(id); n.Kind {
	case syntax.Import:
		return when(n.Import().Attributes != none, compat.ImportAttributes)
	case syntax.ExportList:
		return when(n.ExportList().Attributes != none, compat.ImportAttributes)
	case syntax.ImportNamed:
		return when(isString(n.ImportNamed().Imported), compat.StringExportName)
	case syntax.ExportNamed:
		return when(isString(n.ExportNamed().Local) || isString(n.ExportNamed().Exported), compat.StringExportName)
	default:
		star := n.ExportStar()
		return when(star.Attributes != none, compat.ImportAttributes) | when(star.Exported != none, compat.ExportStarAs) |
			when(isString(star.Exported), compat.StringExportName)
	}
}

// namespaceExports lowers "export * as a from" to an import and an export.
func (l *lowerer) namespaceExports(id nodeID) nodeID {
	star := l.ExportStar(id)
	switch {
	case id == l.program:
		return l.children(id)
	case star.Kind != syntax.ExportStar || star.Exported == none:
		return id
	}
	local := l.variable("_namespace")
	specifier, statement := syntax.NewLeaf(syntax.ImportNamespace), syntax.NewLeaf(syntax.Import)
	specifier.ImportDefault().Local = local
	statement.Import().Specifiers, statement.Import().Source = l.add(specifier), star.Source
	return l.chain(l.add(statement), l.export(local, star.Exported))
}

func (l *lowerer) export(local, name nodeID) nodeID {
	return l.add(syntax.NewExportList(l.add(syntax.NewExportNamed(local, name))))
}

// splitDefaultClass parts a class from its "export default", so that it can become an expression.
func (l *lowerer) splitDefaultClass(statement nodeID) nodeID {
	if n := l.Export(statement); n.Kind != syntax.ExportDefault || n.Next != none || l.Kind(n.Value) != syntax.ClassDecl || !l.changesClass(n.Value) {
		return statement
	}
	return l.chain(l.splitDefault(statement))
}

// changesClass reports whether a pass may put a class into a function.
func (l *lowerer) changesClass(class nodeID) bool {
	return l.target.Lacks(compat.Class | classElementFeatures(l.Tree, l.Class(class).Body))
}

// splitDefault turns an "export default" into a declaration and a list.
func (l *lowerer) splitDefault(statement nodeID) (declaration, export nodeID) {
	value, name := l.Export(statement).Value, l.add(syntax.NewName(syntax.PropertyName, syntax.NameDefault))
	if class := l.Class(value); class.Kind == syntax.ClassDecl && class.Name != none {
		return value, l.export(l.identifier(l.At(class.Name).Name()), name)
	} else if class.Kind == syntax.ClassDecl {
		class.Kind = syntax.ClassExpr
	}
	if l.isAnonymousFunction(value) {
		value = l.expression("({ default: $0 }).default", value)
	}
	local := l.variable("_default")
	return l.standFor(l.At(statement).Span, l.declaration(syntax.Var, local, value)), l.export(local, name)
}
