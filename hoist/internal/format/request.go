package format

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// rewriteRequests rewrites each import() and require() that stays.
func (m *Module) rewriteRequests() {
	f := m.file
	for i, target := range m.Targets {
		switch request := &m.Requests[i]; {
		case target == graph.NoModule || request.Kind == analyze.StaticImport || m.IsMatch(i) || !m.Keeps(request.Span.Start):
		case request.Kind == analyze.Require:
			span := request.Span // TypeScript's "import a = require()" has left only that.
			if call := m.Tree.At(request.Node); call.Kind == syntax.Call {
				span = call.Span
			}
			m.edits.Replace(edit.Expression, span, edit.TextAt(m.require(request, target), span.Start))
		case f.isExternal(target):
			m.rewriteExternalImport(request, target)
		default:
			m.rewriteBundledImport(request.Node, target)
		}
	}
	m.rewritePatterns()
	for _, id := range m.ComputedRequests {
		if call := m.Tree.At(id); call.Kind == syntax.ImportCall && m.Keeps(call.Start) {
			m.rewriteComputedImport(call.ImportCall())
		}
	}
}

// require returns the code for a require() of a module.
func (m *Module) require(request *analyze.Request, target graph.ModuleID) string {
	f := m.file
	switch required := &f.program.Modules[target]; {
	case required.Kind == graph.External && f.isPassedIn(request):
		return f.loaded[chunk.Source{External: target}].Name
	case required.Kind == graph.External && f.shim(syntax.NameRequire) != "":
		return m.helpers.use(f.shim(syntax.NameRequire)) + "(" + f.externalSpecifier(target) + ")"
	case required.Kind == graph.External:
		return "require(" + f.externalSpecifier(target) + ")"
	case required.Kind == graph.ES && required.IsJSON: // It is imported too.
		return f.runtime.call(".requireModule", target) + ".default"
	case required.Kind == graph.ES:
		return f.runtime.call(".requireModule", target)
	case f.runtime.hasShortRequire:
		return m.helpers.use("fromTable") + "(" + f.runtime.key(target) + ")"
	}
	return f.runtime.call(".require", target)
}

// isPassedIn reports whether a required external is a parameter of the format's wrapper.
func (f *File) isPassedIn(request *analyze.Request) bool {
	return !f.options.Format.IsModule() && f.options.Format != CJS && request.Kind == analyze.Require && !request.InTry
}

func (f *File) isExternal(id graph.ModuleID) bool {
	return f.program.Modules[id].Kind == graph.External
}

// importsObject reports whether import() of a module gives a namespace object that the file has at hand.
func (f *File) importsObject(target graph.ModuleID) bool {
	return f.program.Chunks.Lazy == nil && !f.program.Wrapping.Has(target) && !f.isExternal(target)
}

func (m *Module) rewriteBundledImport(id syntax.NodeID, target graph.ModuleID) {
	code, call := m.importBundled(target), m.Tree.ImportCall(id)
	if isLiteralOptions(m.Tree, call.Options, 2) {
		m.replace(edit.Expression, id, code)
		return
	}
	m.edits.Replace(edit.Expression, call.Span, edit.Helper("importWith", call.Start), edit.Text("("),
		edit.Source(m.Tree.At(call.Options).Span), edit.Text(", "+m.file.style.Function("", code)+")"))
}

// isLiteralOptions reports whether an expression is absent, or like { with: { type: "json" } }, so that it need not run.
func isLiteralOptions(tree *syntax.Tree, id syntax.NodeID, depth int) bool {
	n := tree.At(id)
	if depth == 0 || n.Kind != syntax.Object {
		return depth == 0 && n.Kind == syntax.String || id == syntax.None
	}
	for _, property := range tree.List(n.Object().Properties) {
		if property.Kind != syntax.Property || property.Is(syntax.Computed) || !isLiteralOptions(tree, property.Property().Value, depth-1) {
			return false
		}
	}
	return true
}

// importBundled returns an expression for the promise of a bundled module's namespace.
func (m *Module) importBundled(target graph.ModuleID) string {
	f := m.file
	lazy, isWrapped := f.program.Chunks.Lazy[target], f.program.Wrapping.Has(target)
	switch {
	case f.importsObject(target):
		return m.later(f.scope.Read(f.program.NamespaceOf(target)))
	case lazy.Chunk == nil || lazy.Chunk == f.Chunk && isWrapped:
		return f.runtime.call(".load", target)
	}

	home, property := f.files[lazy.Chunk.Index], ""
	if lazy.Export != "" {
		property = home.exportPath(lazy.Export)
	}
	specifier := f.specifierOf(home)
	left, right, isCustom := m.askPlugins(target, home)
	switch {
	case isCustom:
	case f.options.Format != CJS:
		left, right = f.options.Format.definition().importFunction(m)+"(", ")"
	case isWrapped:
		return m.later("(" + m.wrapperVariable("require") + "(" + specifier + "), " + f.runtime.call(".load", target) + ")")
	default:
		return m.later(m.wrapperVariable("require") + "(" + specifier + ")" + property)
	}
	switch {
	case isWrapped:
		right += ".then(" + f.style.Function("", f.runtime.call(".load", target)) + ")"
	case property != "":
		right += ".then(" + f.style.Function("chunk", "chunk"+property) + ")"
	}
	return left + specifier + right
}

// later returns an expression for a promise of what another gives once the running code has ended.
func (m *Module) later(value string) string {
	return m.helpers.use("later") + "(" + m.file.style.Function("", value) + ")"
}

func (m *Module) askPlugins(target graph.ModuleID, file *File) (left, right string, ok bool) {
	if hook := m.file.options.Hooks.DynamicImport; hook != nil {
		return hook(m, target, file)
	}
	return "", "", false
}

// asksPlugins reports whether a plugin may write code in the module.
func (m *Module) asksPlugins() bool {
	hooks := &m.file.options.Hooks
	return m.HasText() && (hooks.ImportMeta != nil && len(m.ImportMetas) > 0 || hooks.DynamicImport != nil)
}

// keepsImportCalls reports whether the engine runs each import() of what is not bundled, and not the format's loader.
func (o *Options) keepsImportCalls() bool {
	return o.Format != System && !o.mustRequire() && !(o.Format == AMD && o.AMD.LoadsExternals)
}

// mustRequire reports whether each import() of what is not bundled becomes a require().
func (o *Options) mustRequire() bool {
	return o.Format == CJS && (o.RequireInCJS || o.Target.Lacks(compat.DynamicImport))
}

// loaderCall returns the text around a specifier that has the format's loader import it.
func (m *Module) loaderCall(interop Interop) (left, right string) {
	format := m.file.options.Format
	left, right = format.definition().importFunction(m)+"(", ")"
	if helper := interop.helper(); helper != "" && !format.IsModule() {
		right += ".then(" + m.helpers.use(helper) + ")"
	}
	return left, right
}

func (m *Module) rewriteExternalImport(request *analyze.Request, target graph.ModuleID) {
	f, call := m.file, m.Tree.ImportCall(request.Node)
	specifier := f.externalSpecifier(target)
	left, right, isCustom := m.askPlugins(target, nil)
	switch {
	case isCustom:
	case f.options.keepsImportCalls():
		if specifier != syntax.Quote(request.Specifier) {
			m.edits.Replace(edit.Expression, request.Span, edit.TextAt(specifier, request.Span.Start))
		}
		m.rewriteAttributes(call)
		return
	case f.options.Format == CJS: // The next bundler can follow a plain require().
		m.replace(edit.Expression, request.Node, m.later(f.asNamespace(m.wrapperVariable("require")+"("+specifier+")", target, &m.helpers)))
		return
	default:
		left, right = m.loaderCall(f.interopOf(target))
	}
	m.replace(edit.Expression, request.Node, left+specifier+right)
}

// rewriteAttributes follows the options in an import() of an external that has literal attributes.
func (m *Module) rewriteAttributes(call *syntax.ImportCallView) {
	options, tree := m.file.options, m.Tree
	switch {
	case call.Options == syntax.None || !isLiteralOptions(tree, call.Options, 2):
	case options.NoImportAttributes:
		m.edits.Erase(syntax.Span{Start: tree.At(call.Specifier).End, End: tree.At(call.Options).End})
	case options.ImportAttributesKey != "":
		for _, property := range tree.List(tree.Object(call.Options).Properties) {
			if key := property.Property().Key; tree.StringValue(key) == "with" || tree.StringValue(key) == "assert" {
				m.replace(edit.Expression, key, options.ImportAttributesKey)
			}
		}
	}
}

func (m *Module) rewriteComputedImport(call *syntax.ImportCallView) {
	f := m.file
	left, right, isCustom := m.askPlugins(graph.NoModule, nil)
	if !isCustom {
		if f.options.keepsImportCalls() {
			return
		}
		left, right = m.loaderCall(f.options.Interop)
	}
	m.edits.Replace(edit.Expression, call.Span, edit.TextAt(left, call.Start), edit.Source(m.Tree.At(call.Specifier).Span), edit.Text(right))
}
