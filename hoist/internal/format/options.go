package format

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// Options describe the code of an output. They have been checked, and have
// their defaults filled in. Most have the name of one of Rollup's, or its opposite.
type Options struct {
	Format Format
	Target compat.Target
	IsNode bool
	// ShortIDs says that the code will be minified. It numbers the wrapped modules, which otherwise go by their paths.
	ShortIDs      bool
	GeneratedCode GeneratedCode

	// Name is the global of IIFE and UMD output, and the name under which System output registers.
	Name string
	// Extend adds named exports to that global, if it exists.
	Extend bool
	// NoConflict gives a UMD global a method of that name, which puts back the global's earlier value.
	NoConflict bool
	AMD        AMDOptions
	Exports    ExportMode
	ESModule   ESModule

	// Sloppy leaves out "use strict", and NoFreeze leaves namespace objects extensible.
	Sloppy, NoFreeze bool
	// ExposesCommonJS lets the author's ES modules find the file's "module" and "exports", as Rollup does.
	ExposesCommonJS bool
	// GlobalsMayBeCode writes an iife's global as it is if that is no dotted name, as Rollup does. Otherwise it is quoted.
	GlobalsMayBeCode bool

	// Globals, Paths and Interops are keyed by the Path of an external. They give
	// its global, the specifier that imports it, and its exception to Interop.
	Globals, Paths map[string]string
	Interops       map[string]Interop
	Interop        Interop
	// Places holds, in place of Paths, the way from the output's folder to an external that is a file.
	Places map[string]string
	// SheetFiles holds the files of the style sheets that stay imports. It may be filled until the modules are rendered.
	SheetFiles map[*css.Sheet]string
	// StaticExternals takes it that an external's exports never change, so that passing one on needs no getter.
	StaticExternals bool
	// RequireInCJS makes a require() of each import() that CJS output would leave as it is.
	RequireInCJS bool
	// NoImportAttributes drops the attributes of externals. ImportAttributesKey is "with", if empty, or "assert".
	NoImportAttributes  bool
	ImportAttributesKey string

	Hooks Hooks
}

// GeneratedCode limits the code that the bundler adds.
type GeneratedCode struct {
	// Avoid holds syntax to do without, besides what the target lacks.
	Avoid compat.Feature
	// Symbols tags a script's object of exports as a "Module".
	Symbols bool
}

// AMDOptions describe the call of define in AMD and UMD output.
type AMDOptions struct {
	// ID names the module. With AutoID each file is named after itself, under BasePath.
	ID       string
	AutoID   bool
	BasePath string
	// Define is the name of the function, if not "define".
	Define string
	// ForceJSExtension makes relative IDs end in ".js".
	ForceJSExtension bool
	// LoadsExternals leaves all it can to the loader, as Rollup does. That runs the
	// import() of externals, gets their relative IDs without ".js", and gives import.meta its URL.
	LoadsExternals bool
}

// Hooks let plugins write parts of a module. They may be nil, and are called from any goroutine.
type Hooks struct {
	// ImportMeta is asked about each import.meta.property, or with "" about import.meta itself.
	ImportMeta func(m *Module, property string) MetaValue
	// DynamicImport may give the text around the specifier of an import() that
	// loads a file. The target is [graph.NoModule] if it is computed, and its file nil unless it is bundled.
	DynamicImport func(m *Module, target graph.ModuleID, file *File) (left, right string, ok bool)
}

// A MetaValue replaces a use of import.meta. The zero value leaves it to the format.
type MetaValue struct {
	// Code is an expression.
	Code string
	// FileName, in its stead, names a file of the output, and stands for its URL.
	FileName string
	// AsObject makes that a URL object, and not a string.
	AsObject bool
}

// style returns the syntax of generated code. In a script that is no newer
// than the sources, so that a library in ES5 needs no target to stay so.
func (o *Options) style(program render.Program) render.Style {
	if o.Format != ES && hasOnlyES5(program) {
		return render.Style{Avoid: compat.All}
	}
	return render.Style{Avoid: o.Target.Lacking() | o.GeneratedCode.Avoid}
}

// hasOnlyES5 reports whether the code that stays is ES5, but for its module syntax.
func hasOnlyES5(program render.Program) bool {
	for _, id := range program.Order {
		m := &program.Modules[id]
		if !m.HasText() || !program.Live.Modules[id].HasCode || m.IsJSON || m.IsStandIn {
			continue
		}
		for i := range m.Tree.Nodes {
			if n := &m.Tree.Nodes[i]; isNewerThanES5(n) && program.Live.Keeps(id, n.Start) {
				return false
			}
		}
	}
	return true
}

// isNewerThanES5 knows the syntax that modern code hardly does without. Missing the rest costs only a "var" for a "const".
func isNewerThanES5(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Arrow, syntax.ClassBody, syntax.Template, syntax.Spread, syntax.Rest, syntax.Default,
		syntax.ArrayPattern, syntax.ObjectPattern, syntax.ForOf, syntax.Await:
		return true
	case syntax.Variables:
		return n.Op != syntax.Var
	case syntax.FunctionDecl, syntax.FunctionExpr:
		return n.Is(syntax.Async | syntax.Generator)
	}
	return false
}
