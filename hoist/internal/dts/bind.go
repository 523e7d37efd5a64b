package dts

import (
	"slices"
	"strings"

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
	b := &binder{module: m, scopes: []*scope{m.scope}, shorthands: map[syntax.Pos]bool{}}
	b.bindDirectives()
	if m.isScript = !src.isShim && !b.has(src.tree.Body, isModuleSyntax); m.isScript {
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
	return isExportList(tree, n) || n.Kind == syntax.Import || n.Kind == syntax.ImportRequire || n.Kind == syntax.ExportDecl || n.Kind == syntax.ExportDefault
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

// topPart adds a part for a top-level statement, or for one of its variables.
func (b *binder) topPart(s statement, span syntax.Span) *part {
	kind := b.tree.Kind(s.declaration)
	p := &part{
		module: b.module, Span: span, comments: b.commentsOf(s.Start), indent: b.tree.Indentation(s.Start),
		needsDeclare: kind != syntax.TypeDecl, needsSemicolon: b.tree.At(s.declaration).Is(syntax.NoSemicolon),
	}
	b.parts, b.allParts = append(b.parts, p), append(b.allParts, p)
	return p
}

// partFor returns a new part for a declaration, or nil if it lives and dies with its namespace.
func (b *binder) partFor(list *block, s statement) *part {
	switch {
	case list.isTop:
		return b.topPart(s, b.tree.At(s.declaration).Span)
	case s.isExported || list.exportsAll:
		return nil
	}
	p := &part{module: b.module, Span: s.Span, comments: b.commentsOf(s.Start)}
	b.allParts = append(b.allParts, p)
	return p
}

func (b *binder) commentsOf(start syntax.Pos) []syntax.Span {
	return slices.DeleteFunc(slices.Clone(b.tree.LeadingComments(start)), func(comment syntax.Span) bool {
		text := b.tree.Text(comment)
		return strings.HasPrefix(text, "///") || strings.HasPrefix(text, "//#")
	})
}

// symbolIn returns the symbol that a list has for a name, and adds it if it is new.
func (b *binder) symbolIn(list *block, name string, isExported bool) *symbol {
	symbols := &list.locals
	if isExported {
		symbols = list.exports
	}
	if symbols.get(name) == nil {
		s := &symbol{kind: nested, name: name, module: b.module}
		if list.isTop {
			s.kind = topLevel
		}
		symbols.set(name, s)
	}
	return symbols.get(name)
}

func (b *binder) declare(list *block, s statement, name syntax.NodeID, meanings meaning) *symbol {
	site := syntax.NamePart{Span: b.tree.At(name).Span, Text: b.tree.StringValue(name)}
	if name == syntax.None {
		site.Start = b.tree.NamePlace(s.declaration)
		site.End = site.Start
	}
	return b.declareIn(list, s, b.partFor(list, s), site, meanings)
}

func (b *binder) declareIn(list *block, s statement, p *part, name syntax.NamePart, meanings meaning) *symbol {
	key := name.Text
	if s.isDefault {
		key = "default"
	}
	declared := b.symbolIn(list, key, s.isExported || list.exportsAll)
	if s.isDefault && declared.meanings == 0 {
		declared.name = name.Text
	}
	if s.isDefault && name.Text != "" {
		b.symbolIn(list, name.Text, false).defaultExport = declared
	}
	declared.meanings |= meanings
	list.hasValues = list.hasValues || meanings&asValue != 0
	if p != nil {
		declared.parts, p.declares = append(declared.parts, p), declared
	}
	if list.isTop {
		b.references = append(b.references, &reference{path: []syntax.NamePart{name}, meaning: meanings, role: declarationName, symbol: declared, length: 1})
	}
	return declared
}

func (b *binder) bindVariables(list *block, s statement) {
	variables := b.tree.Variables(s.declaration)
	var p *part
	if !list.isTop {
		p = b.partFor(list, s)
	}
	for id, declarator := range b.tree.List(variables.Declarators) {
		if list.isTop {
			p = b.topPart(s, declarator.Span)
			p.keyword, p.needsSemicolon = variables.Op.String()+" ", true
			if own := b.commentsOf(declarator.Start); id != variables.Declarators || len(own) > 0 {
				p.comments = own
			}
		}
		for name := range b.tree.DeclaredNames(id) {
			b.declareIn(list, s, p, syntax.NamePart{Span: b.tree.At(name).Span, Text: b.tree.StringValue(name)}, asValue).isVariable = true
		}
	}
}

func (s *symbol) ensureMembers() *table {
	if s.members == nil {
		s.members = &table{}
	}
	return s.members
}

// bindEnum puts an enum's members in scope for its initializers. A namespace of the same name does not see them.
func (b *binder) bindEnum(enum *symbol, view *syntax.EnumView) {
	b.newScope(syntax.Span{Start: view.Open, End: view.End}, enum.ensureMembers()).isEnum = true
	for _, n := range b.tree.List(view.Members) {
		name := b.tree.StringValue(n.EnumMember().Key)
		if enum.members.get(name) == nil {
			enum.members.set(name, &symbol{kind: enumMember, name: name, module: b.module, meanings: asValue | asType})
		}
	}
}

// bindNamespace reports whether the block declares a value, which makes the namespace one.
func (b *binder) bindNamespace(namespace *symbol, view *syntax.NamespaceView) (hasValues bool) {
	body := b.tree.At(view.Body)
	inner := b.newScope(body.Span, namespace.ensureMembers())
	if body.Kind == syntax.Namespace {
		dotted := b.symbolIn(&block{scope: inner}, b.tree.StringValue(body.Namespace().Name), true)
		dotted.meanings |= asNamespace
		hasValues = b.bindNamespace(dotted, body.Namespace())
	} else {
		hasValues = b.statements(inner, body.Block().Statements)
	}
	if hasValues {
		namespace.meanings |= asValue
	}
	return hasValues
}
