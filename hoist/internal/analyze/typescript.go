package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// TypeScript holds the settings, most from tsconfig.json, that apply to a
// TypeScript or JSX file.
type TypeScript struct {
	// Enabled reports that the file is TypeScript, not only JSX.
	Enabled, AllowsJSX bool
	// The file's extension or its package may say what kind of module it is.
	IsMarkedES, IsMarkedCommonJS bool

	UseDefineForClassFields bool
	// ParametersFirst lets defined fields read parameter properties.
	ParametersFirst      bool
	VerbatimModuleSyntax bool
	AlwaysStrict         bool
	// NoESModuleInterop makes "import * as a" the required value itself.
	NoESModuleInterop bool

	ExperimentalDecorators, EmitDecoratorMetadata, StrictNullChecks bool

	JSX, JSXFactory, JSXFragmentFactory, JSXImportSource string
	// JSXFactorySource, if not empty, is the module that classic factories are imported from.
	JSXFactorySource string
	// PreservesJSX leaves elements as they are. They keep their factories alive all the same.
	PreservesJSX bool
}

// Typed is the part of an [Info] that only TypeScript, JSX and decorators have.
type Typed struct {
	// Containers holds each declaration of an enum or a namespace.
	Containers []*Container
	// Properties holds the uses that stand for a property of their symbol, with its key:
	//
	//	namespace N { export let a; a++; } // N.a++
	Properties map[UseID]string
	// MovedUses holds the uses that lowering moves into constructors, with the
	// scopes of those. No variable there may hide such a use.
	MovedUses map[UseID][]scope.ID
	// DefinesFields is useDefineForClassFields. Without it, a field with no value is only a type.
	DefinesFields bool
	// ImportsAsRequired reports that esModuleInterop is off.
	ImportsAsRequired bool
	// HasConstEnums reports that [Info.InlinedMember] may find something here.
	HasConstEnums bool
	// Elements holds each JSX element.
	Elements []Element
	JSX      JSX
	// Decorated holds the classes that have decorators or auto-accessors, by node.
	Decorated map[syntax.NodeID]*DecoratedClass
	// LoweredExports holds the exports of a file that is lowered to CommonJS.
	LoweredExports []string
	LoweredStars   []RequestID

	entities map[scope.SymbolID]*entity
}

// A typedWalk is the part of a walker that only TypeScript and JSX need.
type typedWalk struct {
	elidesImports bool
	// mayRequire reports that tsc may well compile the module to CommonJS, where require() works.
	mayRequire bool
	// offered holds the imports that count only if code uses them.
	offered []offer
	// aliases holds each "import a = …" that counts only if code uses it.
	aliases []syntax.NodeID
	// erasedNames holds the top-level names that have no variable, and
	// whether each is an ambient value rather than a type.
	erasedNames map[syntax.Name]bool

	container *Container // the innermost one that is open
	// exportedVariables holds the variables that are properties of a namespace.
	exportedVariables map[scope.SymbolID]bool

	runtime jsxRuntime

	// decoratedClasses is Decorated in source order, and typeAliases serves their metadata.
	decoratedClasses []*DecoratedClass
	typeAliases      map[string]syntax.DesignType
}

func (w *walker) beginTyped() {
	settings := &w.options.TypeScript
	w.DefinesFields = settings.UseDefineForClassFields || !settings.Enabled
	w.ImportsAsRequired = settings.NoESModuleInterop
	if settings.Enabled {
		w.elidesImports, w.mayRequire = !settings.VerbatimModuleSyntax, !settings.IsMarkedES
		w.findErasedNames()
		if w.Tree.IsModule && w.isCommonJS() {
			w.makeCommonJS()
		}
		if !w.Tree.IsStrict && (settings.AlwaysStrict || w.Tree.HasModuleSyntax || w.hasCommonJSSyntax()) {
			w.Tree.MakeStrict() // tsc writes "use strict".
		}
	}
	if settings.AllowsJSX {
		w.beginJSX()
	}
}

func (w *walker) finishTyped() {
	if !w.Tree.IsModule && w.Await != syntax.None {
		w.errorf(w.Await, "top-level await is not allowed in CommonJS").Note(whyCommonJS)
	}
	w.bindContainers()
	w.elideImports()
	if w.typeAliases != nil {
		w.importTypesByNamespace()
	}
	w.inlineConstEnums()
	w.warnOfAmbientEnums()
}

// isCommonJS reports whether tsc would compile a file that has module syntax to CommonJS.
func (w *walker) isCommonJS() bool {
	assignsExports, hasExports := false, false
	for _, n := range w.Tree.List(w.Tree.Body) {
		switch n.Kind {
		case syntax.ExportAssign:
			return true
		case syntax.ExportDecl, syntax.ExportDefault, syntax.ExportStar:
			hasExports = true
		case syntax.ExportList:
			hasExports = hasExports || n.ExportList().Specifiers != syntax.None
		case syntax.Expression:
			value := w.Tree.Assign(n.Expression().Value)
			assignsExports = assignsExports || value.Kind == syntax.Assign &&
				w.isStaticMember(value.Target) && (w.isExportsObject(value.Target) || w.isExportsMember(value.Target))
		}
	}
	settings := &w.options.TypeScript
	return settings.IsMarkedCommonJS || assignsExports && !hasExports && !settings.IsMarkedES
}

// hasCommonJSSyntax reports whether a file has "export =" or "import a = require()".
func (w *walker) hasCommonJSSyntax() bool {
	for _, n := range w.Tree.List(w.Tree.Body) {
		if n.Kind == syntax.ExportAssign || n.Kind == syntax.ImportRequire {
			return true
		}
	}
	return false
}

// makeCommonJS refuses what only an ES module can hold. The code stays strict.
func (w *walker) makeCommonJS() {
	w.Tree.IsModule = false
	for id := range syntax.NodeID(len(w.nodes)) {
		if w.Tree.Kind(id) == syntax.ImportMeta {
			w.errorf(id, "import.meta is not allowed in CommonJS").Note(whyCommonJS)
		}
	}
}

const whyCommonJS = `a file is CommonJS if it ends in .cts, has "export =", or assigns to module.exports`

// findErasedNames also erases the statements that export or alias nothing but a type:
//
//	interface Options {} export default Options;
func (w *walker) findErasedNames() {
	tree := w.Tree
	if len(tree.TypeNames) == 0 {
		return
	}
	var passers, inNamespaces []syntax.NodeID
	for id, n := range tree.List(tree.Body) {
		if w.passedName(id) != 0 || n.Kind == syntax.ExportList && n.ExportList().Source == syntax.None {
			passers = append(passers, id)
		}
		inNamespaces = w.appendInnerStatements(inNamespaces, id)
	}
	if passers == nil && inNamespaces == nil {
		return
	}

	w.erasedNames = make(map[syntax.Name]bool, len(tree.TypeNames))
	for _, name := range tree.TypeNames {
		w.erasedNames[name] = false
	}
	for _, ambient := range tree.Ambient {
		if _, isTopLevel := w.erasedNames[ambient.Name]; isTopLevel {
			w.erasedNames[ambient.Name] = true
		}
	}
	for id := range tree.List(tree.Body) {
		w.eachDeclaredName(id, func(name syntax.NodeID) { delete(w.erasedNames, w.nodes[name].Name()) })
	}

	for _, id := range passers {
		if isValue, isErased := w.erasedNames[w.passedName(id)]; isErased && !isValue {
			if n := &w.nodes[id]; n.Kind == syntax.ExportDefault {
				w.exportType("default")
			} else if n.Kind == syntax.ExportDecl {
				w.exportType(tree.StringValue(w.NameOf(n.Export().Value)))
			}
			w.eraseStatement(id)
		}
	}
	w.eraseInnerAliases(inNamespaces)
}

// appendInnerStatements appends those of a statement that is a namespace, at any depth.
func (w *walker) appendInnerStatements(statements []syntax.NodeID, id syntax.NodeID) []syntax.NodeID {
	if w.Tree.Kind(id) == syntax.ExportDecl {
		id = w.Tree.Export(id).Value
	}
	if w.Tree.Kind(id) != syntax.Namespace {
		return statements
	}
	for w.Tree.Kind(id) == syntax.Namespace {
		id = w.Tree.Namespace(id).Body
	}
	for inner := range w.Tree.List(w.Tree.Block(id).Statements) {
		statements = w.appendInnerStatements(append(statements, inner), inner)
	}
	return statements
}

// eraseInnerAliases erases the aliases of top-level types that namespaces export:
//
//	namespace A { export import B = Types.B; }
func (w *walker) eraseInnerAliases(statements []syntax.NodeID) {
	mayBeHidden := map[syntax.Name]bool{}
	for _, id := range statements {
		w.eachDeclaredName(id, func(name syntax.NodeID) { mayBeHidden[w.nodes[name].Name()] = true })
	}
	for _, id := range statements {
		name := w.passedName(id)
		if isValue, isErased := w.erasedNames[name]; isErased && !isValue && !mayBeHidden[name] {
			w.eraseStatement(id)
		}
	}
}

// passedName returns the x of "export default x", "export = x" or "export import a = x.y", or 0.
func (w *walker) passedName(statement syntax.NodeID) syntax.Name {
	n := &w.nodes[statement]
	value := &w.nodes[syntax.None]
	switch {
	case n.Kind == syntax.ExportDefault || n.Kind == syntax.ExportAssign:
		value = &w.nodes[n.Export().Value]
	case n.Kind == syntax.ExportDecl && w.Tree.Kind(n.Export().Value) == syntax.ImportAlias:
		value = &w.nodes[w.aliasRoot(n.Export().Value)]
	}
	if value.Kind != syntax.Identifier {
		return 0
	}
	return value.Name()
}

// aliasRoot returns the b of "import a = b.c".
func (w *walker) aliasRoot(alias syntax.NodeID) syntax.NodeID {
	return w.rootOf(w.Tree.ImportEquals(alias).Value)
}

// eachDeclaredName is [Info.EachBoundName] for any top-level statement.
func (w *walker) eachDeclaredName(statement syntax.NodeID, visit func(identifier syntax.NodeID)) {
	switch n := &w.nodes[statement]; n.Kind {
	case syntax.ExportDecl, syntax.ExportDefault:
		if w.Tree.Kind(n.Export().Value) != syntax.Identifier {
			w.EachBoundName(n.Export().Value, visit)
		}
	case syntax.Import:
		for specifier := range w.Tree.List(n.Import().Specifiers) {
			visit(w.NameOf(specifier))
		}
	default:
		w.EachBoundName(statement, visit)
	}
}

// exportType adds to a list that other clones of the tree share.
func (w *walker) exportType(name string) {
	w.Tree.TypeExports = append(slices.Clip(w.Tree.TypeExports), name)
}

// eraseStatement makes a TypeStatement of one that has turned out to be about types.
func (w *walker) eraseStatement(id syntax.NodeID) {
	w.nodes[id].Kind, w.nodes[id].Flags = syntax.TypeStatement, 0
}

func (w *walker) typeScriptStatement(id syntax.NodeID) {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.Enum, syntax.Namespace:
		w.declareContainer(id, nil)
	case syntax.ExportAssign:
		w.expression(n.Export().Value, 0)
	case syntax.ImportAlias:
		w.aliases = append(w.aliases, id)
		w.pattern(n.ImportEquals().Local, target{declaration: scope.Let, by: id})
		w.expression(n.ImportEquals().Value, 0)
	case syntax.ImportRequire:
		w.aliases = append(w.aliases, id)
		w.pattern(n.ImportEquals().Local, target{declaration: scope.Const, by: id})
		w.Requests = append(w.Requests, Request{Kind: Require, Specifier: w.Tree.StringValue(n.ImportEquals().Value), Span: w.nodes[n.ImportEquals().Value].Span, Node: id})
	}
}

// OnlyPassesOn reports whether a use does no more than export its name or record it as metadata, which a type can do too.
func (info *Info) OnlyPassesOn(use UseID) bool {
	u := &info.Uses[use]
	return u.Is(Exported|AsType) || info.Default != 0 && info.Tree.Export(info.Facts[info.Default].Node).Value == u.Node
}
