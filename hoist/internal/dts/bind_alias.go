package dts

import (
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file binds imports and exports.

func (b *binder) request(source, attributes syntax.NodeID, kind resolve.Kind) *request {
	r := &request{
		importer: b.module, specifier: b.tree.StringValue(source), span: b.tree.At(source).Span,
		kind: kind, attributes: b.tree.Text(b.tree.At(attributes).Span),
	}
	b.requests = append(b.requests, r)
	return r
}

// docOf returns the doc comment of the statement or specifier at start, unless that is the file's own.
func (b *binder) docOf(start syntax.Pos) string {
	comments := b.commentsOf(start)
	if len(comments) == 0 {
		return ""
	}
	last := comments[len(comments)-1]
	if text := b.tree.Text(last); strings.HasPrefix(text, "/**") && !isFileComment(text) && strings.Count(b.tree.Source[last.End:start], "\n") < 2 {
		return text
	}
	return ""
}

func (b *binder) bindImport(list *block, view *syntax.ImportView) {
	from := b.request(view.Source, view.Attributes, resolve.Import)
	from.isBare = view.Is(syntax.Bare) || view.Specifiers == syntax.None && !b.isDerived
	for _, n := range b.tree.List(view.Specifiers) {
		a := &alias{module: b.module, span: n.Span, isTypeOnly: view.Op == syntax.TypeOnly || n.Op == syntax.TypeOnly, request: from}
		local := n.ImportDefault().Local
		switch n.Kind {
		case syntax.ImportDefault:
			a.name = "default"
		case syntax.ImportNamespace:
			a.form = importNamespace
		default:
			imported := n.ImportNamed().Imported
			local, a.name, a.span = n.ImportNamed().Local, b.tree.StringValue(imported), b.tree.At(imported).Span
		}
		b.symbolIn(list, b.tree.StringValue(local), false).alias = a
	}
}

func (b *binder) bindImportEquals(list *block, s statement) {
	view := b.tree.ImportEquals(s.declaration)
	a := &alias{module: b.module, span: b.tree.At(view.Value).Span, isTypeOnly: view.Op == syntax.TypeOnly, doc: b.docOf(s.Start)}
	declared := b.symbolIn(list, b.tree.StringValue(view.Local), s.isExported)
	declared.alias, list.hasValues = a, list.hasValues || s.isExported
	if view.Kind == syntax.ImportRequire {
		a.request, a.form = b.request(view.Value, syntax.None, resolve.Require), importRequire
		return
	}
	a.path, a.scope, a.meaning = b.tree.EntityName(view.Value), list.scope, asNamespace
	if list.isTop || a.path == nil {
		return
	}
	if p := b.partFor(list, s); p != nil {
		declared.parts = append(declared.parts, p)
	}
	use := &reference{path: a.path, meaning: anyMeaning, role: aliasTarget}
	if len(a.path) == 1 {
		use.meaning = asNamespace
	}
	b.references = append(b.references, use)
}

func (b *binder) bindExportList(list *block, view *syntax.ExportListView) {
	var from *request
	if view.Source != syntax.None {
		from = b.request(view.Source, view.Attributes, resolve.Import)
		from.isBare = view.Specifiers == syntax.None
	}
	for id, n := range b.tree.List(view.Specifiers) {
		specifier := n.ExportNamed()
		local := syntax.NamePart{Span: b.tree.At(specifier.Local).Span, Text: b.tree.StringValue(specifier.Local)}
		a := &alias{module: b.module, span: local.Span, doc: b.docOf(n.Start), isSpecifier: true, isListed: true}
		a.isTypeOnly = view.Op == syntax.TypeOnly || n.Op == syntax.TypeOnly
		if id == view.Specifiers && n.Next == syntax.None {
			a.doc = cmp.Or(a.doc, b.docOf(view.Start))
		}
		if from != nil {
			a.request, a.name = from, local.Text
		} else {
			a.path, a.scope, a.meaning = []syntax.NamePart{local}, list.scope, anyMeaning
		}
		b.symbolIn(list, b.tree.StringValue(specifier.Exported), true).alias = a
		if !list.isTop && from == nil {
			use := &reference{path: a.path, meaning: anyMeaning}
			if b.tree.At(specifier.Exported).Span == local.Span {
				use.role = shorthandExport
			}
			b.references, list.hasValues = append(b.references, use), true
		}
	}
}

func (b *binder) bindExportStar(list *block, view *syntax.ExportStarView) {
	a := &alias{module: b.module, span: view.Span, isTypeOnly: view.Op == syntax.TypeOnly, doc: b.docOf(view.Start), isSpecifier: true}
	a.request, a.form = b.request(view.Source, view.Attributes, resolve.Import), importNamespace
	if view.Exported == syntax.None {
		b.stars = append(b.stars, a)
	} else {
		b.symbolIn(list, b.tree.StringValue(view.Exported), true).alias = a
	}
}

// bindExportAssignment binds "export default a.b" or "export = a.b".
func (b *binder) bindExportAssignment(list *block, n *syntax.Node) {
	value := n.Export().Value
	a := &alias{module: b.module, span: b.tree.At(value).Span, doc: b.docOf(n.Start), isSpecifier: true}
	a.path, a.scope, a.meaning = b.tree.EntityName(value), list.scope, anyMeaning
	if n.Kind == syntax.ExportAssign {
		b.assigned = &symbol{module: b.module, alias: a}
	} else {
		b.symbolIn(list, "default", true).alias = a
	}
}
