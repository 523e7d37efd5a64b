package graph

import (
	"errors"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// reportUnresolved logs a request that failed. That is an error, unless the
// program runs in Node without the module, as it does without an optional dependency:
//
//	try { require("fsevents") } catch {}
//	exports.highlight = (code) => require("prismjs").highlight(code);
func (l *loader) reportUnresolved(importer *Source, request *analyze.Request, err error) {
	failure, ok := errors.AsType[*resolve.Error](err)
	isMissing := ok && failure.NotFound
	// A path in the user's own code is more likely misspelled than optional.
	mayBeOptional := isMissing && failure.File == "" && (failure.IsUninstalled || importer.IsInstalled)
	switch {
	case mayBeOptional && isLazyOrGuarded(importer.Tree, request):
		message := l.log.Warnf(importer.File, request.Span, "%s, so this fails when it runs", failure.Text).As(diag.UnresolvedImport)
		message.Notes, message.Exporter = failure.Hints, request.Specifier
	case isMissing && request.InTry && request.Kind == analyze.Require:
		// The code probes for a file, such as "./config.local.js".
	default:
		l.report(err, importer.File, request.Span).As(diag.UnresolvedImport).Exporter = request.Specifier
	}
}

// isLazyOrGuarded reports whether a module can load even though its request fails.
func isLazyOrGuarded(tree *syntax.Tree, request *analyze.Request) bool {
	if request.Kind != analyze.Require {
		return request.Kind == analyze.DynamicImport
	}
	follows := func(test syntax.NodeID) bool { return tree.At(test).End <= request.Span.Start }
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		if !n.Contains(request.Span) {
			continue
		}
		switch n.Kind {
		case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow, syntax.Field, syntax.Case, syntax.Catch, syntax.Default:
			return true
		case syntax.If:
			if follows(n.If().Test) {
				return true
			}
		case syntax.Conditional:
			if follows(n.Conditional().Test) {
				return true
			}
		case syntax.Binary:
			if eval.IsLogical(n.Op) && follows(n.Binary().Left) {
				return true
			}
		}
	}
	return request.InTry
}
