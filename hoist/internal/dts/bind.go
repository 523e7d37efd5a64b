package dts

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A binder makes a module of a source.
type binder struct {
	*module
	// These are in no order until all statements are bound.
	scopes     []*scope
	allParts   []*part
	references []*reference
	// shorthands holds the places of properties such as the a in "{ a }".
	shorthands map[syntax.Pos]bool
	// types holds where each type is declared.
	types map[*symbol]syntax.Pos
}

// A block is a list of statements that is being bound.
type block struct {
	*scope
	// exportsAll reports a list with no "export {}" or "export =", whose declarations are all exported.
	exportsAll bool
	// hasValues reports that a namespace exists at run time.
	hasValues bool
}

// bind finds a source's declarations, requests and references. It needs other modules only to tell, by
// isOwn, whether an augmentation's target is bundled.
func bind(src *source, isOwn func(*request) bool) *module {
	m := &module{source: src}
	m.ambient = &symbol{kind: ambient, module: m}
	m.scope = &scope{Span: syntax.Span{End: syntax.Pos(len(src.file.Text))}, exports: &table{}, isTop: true}
	if src.tree == nil {
		return m
	}
	b := &binder{module: m, scopes: []*scope{m.scope}, shorthands: map[syntax.Pos]bool{}, types: map[*symbol]syntax.Pos{}}
	b.bindDirectives()
	m.isScript = !src.isShim && !b.has(src.tree.Body, isModuleSyntax)
	if m.isScript {
		b.bindScript()
	} else {
		b.statements(m.scope, src.tree.Body)
	}
	for _, a := range m.augmentations {
		b.bindAugmentation(a, isOwn(a.request))
	}
	b.findReferences()
	m.ambientScopes = slices.DeleteFunc(b.scopes, func(s *scope) bool { return !s.isAmbient })
	if src.isDerived {
		m.markUnusedRequests()
	}
	return m
}

func (b *binder) has(first syntax.NodeID, fits func(*syntax.Tree, *syntax.Node) bool) bool {
	for _, n := range b.tree.List(first) {
		if fits(b.tree, n) {
			return true
		}
	}
	return false
}

func isModuleSyntax(tree *syntax.Tree, n *syntax.Node) bool {
	return isExportList(tree, n) || slices.Contains([]syntax.Kind{syntax.Import, syntax.ImportRequire, syntax.ExportDecl, syntax.ExportDefault}, n.Kind)
}

// isExportList reports whether a statement exports something other than its own declaration.
func isExportList(tree *syntax.Tree, n *syntax.Node) bool {
	return n.Kind == syntax.ExportList || n.Kind == syntax.ExportStar || n.Kind == syntax.ExportAssign ||
		n.Kind == syntax.ExportDefault && tree.EntityName(n.Export().Value) != nil
}

func (b *binder) bindDirectives() {
	for _, comment := range b.tree.CommentsIn(syntax.Span{End: b.tree.TokenFrom(0)}) {
		switch attributes, _ := syntax.ParseReference(b.tree.Text(comment)); {
		case attributes["path"] != "":
			b.requests = append(b.requests, &request{importer: b.module, specifier: attributes["path"], span: comment, isBare: true, isReference: true})
		case attributes["types"] != "" || attributes["lib"] != "":
			b.directives = append(b.directives, b.tree.Text(comment))
		}
	}
}

// bindScript binds a file of globals, which is written as "declare global". Its
// "declare module" statements would be augmentations there, so they are set apart.
func (b *binder) bindScript() {
	b.scope.isTop, b.scope.isAmbient = false, true
	list := &block{scope: b.scope, exportsAll: true}
	for id, n := range b.tree.List(b.tree.Body) {
		s := b.unwrap(id)
		if kind := b.tree.Kind(s.declaration); kind == syntax.AmbientModule {
			b.ambientModules = append(b.ambientModules, n.Span)
		} else if kind != syntax.Empty && kind != syntax.Expression {
			b.ambient.parts = append(b.ambient.parts, b.topPart(s, b.tree.At(s.declaration).Span))
			b.statement(list, id)
		}
	}
}

// bindAugmentation binds a "declare module". That of an external is copied whole.
// The statements of any other are top-level ones, to be merged with the target's.
func (b *binder) bindAugmentation(a *augmentation, isOwn bool) {
	s := b.unwrap(a.node)
	view := b.tree.AmbientModule(s.declaration)
	a.scope = b.newScope(b.tree.At(view.Body).Span, &table{})
	a.scope.augmented, a.scope.isTop, a.scope.isAmbient = a.request, isOwn, !isOwn
	if !isOwn {
		b.ambient.parts = append(b.ambient.parts, b.topPart(s, view.Span))
	}
	b.statements(a.scope, b.tree.Block(view.Body).Statements)
}

func (b *binder) newScope(span syntax.Span, exports *table) *scope {
	s := &scope{Span: span, exports: exports}
	b.scopes = append(b.scopes, s)
	return s
}

// statements binds a list, and reports whether it declares a value.
func (b *binder) statements(s *scope, first syntax.NodeID) bool {
	list := &block{scope: s, exportsAll: !b.has(first, isExportList)}
	for id := range b.tree.List(first) {
		b.statement(list, id)
	}
	return list.hasValues
}

// A statement is one with its modifiers taken off.
type statement struct {
	*syntax.Node
	declaration           syntax.NodeID
	isExported, isDefault bool
}

func (b *binder) unwrap(id syntax.NodeID) statement {
	s := statement{Node: b.tree.At(id), declaration: id}
	if s.Kind == syntax.ExportDecl || s.Kind == syntax.ExportDefault && !isExportList(b.tree, s.Node) {
		s.declaration, s.isExported, s.isDefault = s.Export().Value, true, s.Kind == syntax.ExportDefault
	}
	for b.tree.Kind(s.declaration) == syntax.Declare {
		s.declaration = b.tree.Declare(s.declaration).Declaration
	}
	return s
}

func (b *binder) statement(list *block, id syntax.NodeID) {
	s := b.unwrap(id)
	switch n := b.tree.At(s.declaration); n.Kind {
	case syntax.Import:
		b.bindImport(list, n.Import())
	case syntax.ImportRequire, syntax.ImportAlias:
		b.bindImportEquals(list, s)
	case syntax.ExportList:
		b.bindExportList(list, n.ExportList())
	case syntax.ExportStar:
		b.bindExportStar(list, n.ExportStar())
	case syntax.ExportDefault, syntax.ExportAssign:
		b.bindExportAssignment(list, n)
	case syntax.ExportAsNamespace:
		b.globalName = b.tree.StringValue(n.TypeDecl().Name)
	case syntax.AmbientModule:
		b.bindAmbientModule(list, id)
	case syntax.Variables:
		b.bindVariables(list, s)
	case syntax.FunctionDecl:
		b.declare(list, s, n.Function().Name, asValue)
	case syntax.ClassDecl:
		b.declare(list, s, n.Class().Name, asValue|asType)
	case syntax.TypeDecl:
		b.declare(list, s, n.TypeDecl().Name, asType)
	case syntax.Enum:
		b.bindEnum(b.declare(list, s, n.Enum().Name, anyMeaning), n.Enum())
	case syntax.Namespace:
		hasValues := b.bindNamespace(b.declare(list, s, n.Namespace().Name, asNamespace), n.Namespace())
		list.hasValues = list.hasValues || hasValues
	}
}

func (b *binder) bindAmbientModule(list *block, id syntax.NodeID) {
	s := b.unwrap(id)
	switch view := b.tree.AmbientModule(s.declaration); {
	case list.scope != b.scope || view.Body == syntax.None:
	case view.Name != syntax.None:
		b.augmentations = append(b.augmentations, &augmentation{request: b.request(view.Name, syntax.None, resolve.Import), node: id})
	default:
		b.ambient.parts = append(b.ambient.parts, b.topPart(s, view.Span))
		globals := b.newScope(b.tree.At(view.Body).Span, &table{})
		globals.isAmbient = true
		b.statements(globals, b.tree.Block(view.Body).Statements)
	}
}
