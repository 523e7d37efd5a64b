package emit

import (
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// planRequests rewrites each import() and require(), and passes each eval's code through its module's renewal.
func (w *writer) planRequests() {
	m := w.module
	for i, target := range m.Targets {
		request := &m.Requests[i]
		if target == graph.NoModule || request.Kind == analyze.StaticImport || !m.keeps(request.Span.Start) {
			continue
		}
		span := request.Span // TypeScript's "import a = require()" has left only that.
		if call := m.Tree.At(request.Node); call.Kind == syntax.Call || call.Kind == syntax.ImportCall {
			span = call.Span
		}
		var code string
		options := w.importOptions(request)
		switch isExternal := w.Modules[target].Kind == graph.External; {
		case isExternal && request.Kind == analyze.Require:
			code = w.requireExternal(request, target)
		case isExternal:
			if span, code = request.Span, w.externalSpecifier(target); code == syntax.Quote(request.Specifier) {
				continue
			}
		case request.Kind == analyze.DynamicImport:
			if code = w.dynamicImport(target); options != (syntax.Span{}) {
				w.edits.Replace(edit.Expression, span, edit.Helper("importWith", span.Start), edit.Text("("), edit.Source(options), edit.Text(", "+w.thunk(code)+")"))
				continue
			}
		case w.Modules[target].Kind == graph.ES && w.Modules[target].IsJSON: // It is imported too.
			code = w.invoke(".requireModule", target) + ".default"
		case w.Modules[target].Kind == graph.ES:
			code = w.invoke(".requireModule", target)
		default:
			code = w.invoke(".require", target)
		}
		w.edits.Replace(edit.Expression, span, edit.TextAt(code, span.Start))
	}

	if m.evalImports() == nil {
		return
	}
	for _, call := range m.Evals {
		if code := m.Tree.At(m.Tree.At(call).B); code.Kind != syntax.Absent && code.Kind != syntax.Spread {
			w.edits.Wrap(edit.Naming, code.Span, w.generated("renew")+"(", ")")
		}
	}
}

// importOptions returns the second argument of an import() if it has to run, and else no span.
func (w *writer) importOptions(request *analyze.Request) syntax.Span {
	tree := w.module.Tree
	if call := tree.At(request.Node); call.Kind == syntax.ImportCall && !isLiteralOptions(tree, call.B, 2) {
		return tree.At(call.B).Span
	}
	return syntax.Span{}
}

// isLiteralOptions reports whether an expression is absent, or like { with: { type: "json" } }.
func isLiteralOptions(tree *syntax.Tree, id syntax.NodeID, depth int) bool {
	n := tree.At(id)
	if depth == 0 || n.Kind != syntax.Object {
		return depth == 0 && n.Kind == syntax.String || id == syntax.None
	}
	for _, property := range tree.List(n.A) {
		if property.Kind != syntax.Property || property.Is(syntax.Computed) || !isLiteralOptions(tree, property.B, depth-1) {
			return false
		}
	}
	return true
}

func (w *writer) requireExternal(request *analyze.Request, target graph.ModuleID) string {
	if w.isPassedIn(request) {
		return w.handles[target].name
	}
	require := "require"
	if helper := w.standIn(syntax.NameRequire); helper != "" {
		require = w.helper(helper)
	}
	return require + "(" + w.externalSpecifier(target) + ")"
}

// canBeMain reports whether a CommonJS module is an entry whose file can tell that Node was started with it.
func (m *module) canBeMain() bool {
	f := m.file
	return m.id == f.Face && (f.Format == CJS || f.Format == ES && f.IsNode)
}

func (m *module) isEntry() bool {
	return slices.ContainsFunc(m.file.Entries, func(entry graph.Entry) bool { return entry.Module == m.id })
}

// planRequireMain keeps "require.main === module" true in a program's entry.
func (w *writer) planRequireMain() {
	m, isMain := w.module, "isMain"
	if w.Format == ES {
		isMain = "isNodeMain"
	}
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		if outer := m.Tree.At(use.Outer); name == syntax.NameRequire && use.Outer != use.Node && outer.A == use.Node && m.MemberName(use.Outer) == "main" && !use.Is(analyze.Written) {
			w.edits.Replace(edit.Folded, outer.Span, edit.TextAt("(", outer.Start), edit.Helper(isMain, edit.Nowhere), edit.Text(" ? module : "), edit.Source(outer.Span), edit.Text(")"))
		}
	})
}

// isPassedIn reports whether a required external is a parameter of the format's wrapper.
func (f *file) isPassedIn(request *analyze.Request) bool {
	return f.Format != ES && f.Format != CJS && request.Kind == analyze.Require && !request.InTry
}

// standIn returns the helper for a variable of CommonJS that the format lacks, or "".
func (f *file) standIn(name syntax.Name) string {
	switch {
	case f.Format == CJS:
	case name == syntax.NameRequire && f.Format == ES && f.IsNode:
		return "nodeRequire"
	case name == syntax.NameRequire:
		return "require"
	case name == syntax.NameFilename && f.Format == ES && f.IsNode:
		return "filename"
	case name == syntax.NameDirname && f.Format == ES && f.IsNode:
		return "dirname"
	}
	return ""
}

// importsObject reports whether import() of a module gives a namespace object that the file has at hand.
func (f *file) importsObject(target graph.ModuleID) bool {
	return f.Chunks.Lazy == nil && !f.Wrapping.Has(target) && f.Modules[target].Kind != graph.External
}

func (w *writer) dynamicImport(target graph.ModuleID) string {
	later := func(value string) string { return w.helper("later") + "(" + w.thunk(value) + ")" }
	lazy := w.Chunks.Lazy[target]
	switch {
	case w.importsObject(target):
		return later(w.spell(w.NamespaceOf(target)))
	case lazy.Chunk == nil || lazy.Chunk == w.Chunk && w.Wrapping.Has(target):
		return w.invoke(".load", target)
	}

	home, property := w.files[lazy.Chunk.Index], ""
	if lazy.Export != "" {
		property = home.exportPath(lazy.Export)
	}
	specifier := "(" + w.specifierOf(home) + ")"
	switch isWrapped := w.Wrapping.Has(target); {
	case w.Format != ES && isWrapped:
		return later("(" + w.formatRequire() + specifier + ", " + w.invoke(".load", target) + ")")
	case w.Format != ES:
		return later(w.formatRequire() + specifier + property)
	case isWrapped:
		return "import" + specifier + ".then(" + w.thunk(w.invoke(".load", target)) + ")"
	case property != "":
		return "import" + specifier + ".then((chunk) => chunk" + property + ")"
	}
	return "import" + specifier
}

// formatRequire returns a name for the file's require function that the module does not hide.
func (w *writer) formatRequire() string {
	if slices.ContainsFunc(w.module.Scopes.Symbols, func(s scope.Symbol) bool {
		return s.Scope != scope.Outside && syntax.Name(s.Name) == syntax.NameRequire
	}) {
		return w.helper("require")
	}
	return "require"
}

// specifierOf returns the literal by which the file imports another.
func (f *file) specifierOf(other *file) string {
	return f.relativeSpecifier(other.name, f.Format == ES)
}

// externalSpecifier returns the literal by which the file imports an external.
func (f *file) externalSpecifier(id graph.ModuleID) string {
	specifier := f.Modules[id].Path
	if strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		return f.relativeSpecifier(specifier, false)
	}
	return syntax.Quote(specifier)
}

// relativeSpecifier restates a path in the output's folder from the file's own.
func (f *file) relativeSpecifier(target string, isURL bool) string {
	from, to := strings.Split(f.name, "/"), strings.Split(path.Clean(target), "/")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	relative := strings.Repeat("../", len(from)-1) + strings.Join(to, "/")
	if !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	if isURL {
		relative = urlEscaper.Replace(relative)
	}
	return syntax.Quote(relative)
}
