package emit

import (
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// plan adds the sites that depend on the output, and merges them with the others.
func (w *writer) plan() {
	m := w.module
	w.hoistedSpans, w.namings = w.hoistedSpans[:0], w.namings[:0]
	w.planRequests()
	if m.Kind == graph.ES {
		w.planStatements()
		w.planModuleExpressions()
	} else if m.canBeMain() {
		w.planRequireMain()
	}
	w.planNamings()
	w.collectSites()
	if w.ES5 && len(m.Members) > 0 {
		w.sites = slices.DeleteFunc(w.sites, w.isInMember)
	}
	w.planSemicolons()
	// These come last because they leave a keyword first, which needs no semicolon before it.
	if m.Kind == graph.ES {
		w.planExportKeywords()
	}
	w.addSites()
}

// isInMember reports whether a site is a part of an "ns.inner.f" that the output names directly.
func (w *writer) isInMember(site edit.Site) bool {
	i := sort.Search(len(w.changes), func(i int) bool { return w.changes[i].End > site.Start })
	return i < len(w.changes) && w.changes[i].Contains(site.Span) && w.changes[i].Span != site.Span
}

// planStatements takes out the statements that only link modules, and keeps the names of renamed declarations.
func (w *writer) planStatements() {
	m, tree := w.module, w.module.Tree
	var early earlyUses
	for id, n := range tree.List(tree.Body) {
		switch {
		case n.Kind == syntax.Import || n.Kind == syntax.ExportList || n.Kind == syntax.ExportStar || n.Is(syntax.Directive):
			w.edits.Remove(n.Span)
		case n.Kind == syntax.ExportDefault && m.DefaultIsAlias:
			w.edits.Remove(n.Span)
		case n.Kind == syntax.ExportDefault && m.Default != 0 && m.Facts[m.Default].Node == id:
			if !m.keepsDefault {
				w.planAnonymousDefault(n)
			}
		case n.Kind == syntax.ExportDefault || n.Kind == syntax.ExportDecl:
			w.planDeclaration(n, tree.At(n.A), &early)
		default:
			w.planDeclaration(n, n, &early)
		}
		if n.Kind != syntax.Import && !early.hasRunCode {
			early.hasRunCode = !m.IsInert(id)
		}
	}
}

// planExportKeywords turns each exported declaration into a plain one.
func (w *writer) planExportKeywords() {
	m, tree := w.module, w.module.Tree
	for id, n := range tree.List(tree.Body) {
		switch {
		case n.Kind == syntax.ExportDecl:
			w.eraseKeywords(n.Start, n.Start+syntax.Pos(len("export")))
		case n.Kind == syntax.ExportDefault && (m.Default == 0 || m.Facts[m.Default].Node != id):
			w.eraseKeywords(n.Start, w.defaultKeywordEnd(n))
		}
	}
}

func (w *writer) eraseKeywords(start, end syntax.Pos) {
	w.edits.Erase(syntax.Span{Start: start, End: skip(w.src, end, " \t")})
}

// defaultKeywordEnd returns the end of a statement's "export default".
func (w *writer) defaultKeywordEnd(statement *syntax.Node) syntax.Pos {
	return w.module.Tree.Tokens[w.module.TokenAt(statement.Start)+1] + syntax.Pos(len("default"))
}

// planModuleExpressions replaces what only an ES module has.
func (w *writer) planModuleExpressions() {
	m := w.module
	if m.isWrapped || w.Format != ES {
		w.planOuterArguments()
	}
	if w.Format == ES {
		return
	}
	for _, id := range m.OuterThis {
		span := m.Tree.At(id).Span
		w.edits.Replace(edit.Folded, span, edit.TextAt("(void 0)", span.Start))
	}
	for _, use := range m.ImportMetas {
		w.edits.Replace(edit.Expression, m.Tree.At(use.Node).Span, edit.Helper("meta", use.Start))
	}
}

// planOuterArguments keeps "arguments" outside any function undeclared, though the module is put in one.
func (w *writer) planOuterArguments() {
	m := w.module
	arguments := m.Scopes.Lookup(scope.Name(syntax.NameArguments), scope.Top)
	for id, use := range m.UsesOf(arguments) {
		if use.Is(analyze.Shorthand) {
			continue
		}
		in := m.Scopes.References[id].Scope
		for in != scope.Top && (m.Scopes.Scopes[in].Kind != scope.Function || m.Tree.At(m.ScopeNodes[in]).Kind == syntax.Arrow) {
			in = m.Scopes.Scopes[in].Parent
		}
		if span := m.Tree.At(use.Node).Span; in == scope.Top {
			w.edits.Replace(edit.Folded, span, edit.TextAt(w.generated("arguments"), span.Start))
		}
	}
}
