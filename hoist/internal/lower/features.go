package lower

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A use is a node that has features which the target lacks.
type use struct {
	syntax.Span
	features compat.Feature
}

// findUses returns the uses in a tree, in order. It reads the nodes as they lie, which is far quicker than a walk.
func findUses(tree *syntax.Tree, target compat.Target, isTopLevel bool) []use {
	var uses, awaits []use
	for id := range tree.Nodes {
		n := &tree.Nodes[id]
		// A function comes after all that it holds.
		for len(awaits) > 0 && isFunction(n.Kind) && n.Span.Contains(awaits[len(awaits)-1].Span) {
			awaits = awaits[:len(awaits)-1]
		}
		features := featuresOf(tree, nodeID(id), target)
		if features&compat.TopLevelAwait != 0 && isTopLevel {
			awaits = append(awaits, use{n.Span, compat.TopLevelAwait})
		}
		features &^= compat.TopLevelAwait
		if features != 0 {
			uses = append(uses, use{n.Span, features})
		}
	}
	uses = append(uses, awaits...)
	slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(a.Start, b.Start) })
	return uses
}

// outermost returns the stretches that uses cover, in order and apart.
func outermost(uses []use) []syntax.Span {
	var spans []syntax.Span
	for _, use := range uses {
		if last := len(spans) - 1; last >= 0 && use.Start < spans[last].End {
			spans[last].End = max(spans[last].End, use.End)
		} else {
			spans = append(spans, use.Span)
		}
	}
	return spans
}

// featuresOf returns the features that a node has by itself, and that the target lacks.
func featuresOf(t *syntax.Tree, id nodeID, target compat.Target) compat.Feature {
	n := t.At(id)
	features := featuresByKind[n.Kind]
	switch n.Kind {
	case syntax.Identifier, syntax.PropertyName, syntax.Number, syntax.BigInt, syntax.String, syntax.RegExp:
		if target.Lacks(textFeatures[n.Kind]) {
			features |= textFeaturesOf(t, id)
		}
	case syntax.Member, syntax.Index, syntax.PrivateMember:
		features = when(n.Is(syntax.Optional), compat.OptionalChain)
		if n.Kind == syntax.Member && target.Lacks(compat.CodePoint) {
			features |= textFeaturesOf(t, id)
		}
	case syntax.Call, syntax.New:
		features = when(n.Is(syntax.Optional), compat.OptionalChain) |
			when(target.Lacks(compat.TrailingComma) && hasTrailingComma(t, n.Call().Arguments), compat.TrailingComma)
	case syntax.ImportCall:
		features |= when(n.ImportCall().Options != none, compat.ImportAttributes) |
			when(target.Lacks(compat.ImportAttributes) && hasTrailingComma(t, n.ImportCall().Specifier), compat.ImportAttributes)
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		features |= functionFeatures(n) |
			when(target.Lacks(compat.TrailingComma) && hasTrailingComma(t, n.Function().Parameters), compat.TrailingComma)
	case syntax.Binary, syntax.Assign:
		features = operatorFeatures[n.Op]
	case syntax.Object, syntax.ObjectPattern:
		if target.Lacks(compat.ObjectSpread) {
			features |= objectFeatures(t, id, target)
		}
	case syntax.ClassBody:
		features = classElementFeatures(t, id)
	case syntax.TaggedTemplate:
		features = when(hasInvalidEscape(t, n.TaggedTemplate().Template), compat.TemplateEscape)
	case syntax.Variables:
		features = when(n.Op != syntax.Var, compat.BlockScope) | when(n.Op == syntax.Using, compat.Using) | when(n.Is(syntax.Async), compat.TopLevelAwait)
	case syntax.ForOf:
		features |= when(n.Is(syntax.Async), compat.ForAwait|compat.TopLevelAwait)
	case syntax.Rest:
		features |= when(isPattern(t.Kind(n.Unary().Operand)), compat.RestPattern)
	case syntax.Catch:
		features = when(n.Catch().Parameter == none, compat.OptionalCatch)
	case syntax.Import, syntax.ImportNamed, syntax.ExportList, syntax.ExportNamed, syntax.ExportStar:
		features = moduleFeatures(t, id)
	}
	return features & target.Lacking()
}

var featuresByKind = [256]compat.Feature{
	syntax.Arrow: compat.Arrow, syntax.ArrayPattern: compat.Destructuring, syntax.Await: compat.TopLevelAwait,
	syntax.BigInt: compat.BigInt, syntax.ClassDecl: compat.Class, syntax.ClassExpr: compat.Class,
	syntax.Default: compat.Parameters, syntax.ForOf: compat.ForOf, syntax.ImportCall: compat.DynamicImport,
	syntax.ImportMeta: compat.ImportMeta, syntax.NewTarget: compat.NewTarget, syntax.ObjectPattern: compat.Destructuring,
	syntax.Rest: compat.Parameters, syntax.Spread: compat.Spread, syntax.Super: compat.Class, syntax.Template: compat.Template,
}

var operatorFeatures = [256]compat.Feature{
	syntax.OpPow: compat.Exponent, syntax.OpPowAssign: compat.Exponent, syntax.OpNullish: compat.Nullish,
	syntax.OpAndAssign: compat.LogicalAssignment, syntax.OpOrAssign: compat.LogicalAssignment, syntax.OpNullishAssign: compat.LogicalAssignment,
}

func when(condition bool, features compat.Feature) compat.Feature {
	if condition {
		return features
	}
	return 0
}

func functionFeatures(function *syntax.Node) compat.Feature {
	isAsync, isGenerator := function.Is(syntax.Async), function.Is(syntax.Generator)
	if isAsync && isGenerator {
		return compat.AsyncGenerator
	}
	return when(isAsync, compat.Async) | when(isGenerator, compat.Generator)
}

func objectFeatures(t *syntax.Tree, id nodeID, target compat.Target) (features compat.Feature) {
	for _, property := range t.List(t.Object(id).Properties) {
		isAccessor := property.Is(syntax.Getter | syntax.Setter)
		features |= when(property.Kind != syntax.Property, compat.ObjectSpread) |
			when(property.Is(syntax.Computed|syntax.Shorthand) || property.Is(syntax.Method) && !isAccessor, compat.ObjectLiteral)
	}
	if features == 0 && target.Lacks(compat.ObjectLiteral) && repeatsKey(t, id) {
		return compat.ObjectLiteral
	}
	return features
}

const classElements = compat.ClassField | compat.ClassPrivate | compat.StaticBlock

func classElementFeatures(t *syntax.Tree, body nodeID) (features compat.Feature) {
	for _, member := range t.List(t.ClassBody(body).Members) {
		switch {
		case member.Kind == syntax.StaticBlock:
			features |= compat.StaticBlock
		case t.Kind(member.Property().Key) == syntax.PrivateName:
			features |= compat.ClassPrivate
		case member.Kind == syntax.Field:
			features |= compat.ClassField
		}
	}
	return features
}
