package emit

import (
	"path"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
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
		switch isExternal := w.Modules[target].Kind == graph.External; {
		case isExternal && request.Kind == analyze.Require:
			code = w.requireExternal(request, target)
		case isExternal:
			if span, code = request.Span, w.externalSpecifier(target); code == syntax.Quote(request.Specifier) {
				continue
			}
		case request.Kind == analyze.DynamicImport:
			code = w.dynamicImport(target)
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

	home := w.files[lazy.Chunk.Index]
	load, property := w.specifierOf(home), ""
	if lazy.Export != "" {
		property = home.exportPath(lazy.Export)
	}
	if w.Format == ES {
		load = "import(" + load + ")"
	} else {
		load, property = later("require("+load+")"+property), ""
	}
	switch {
	case w.Wrapping.Has(target) && w.Format != ES:
		// The chunk's exports are of no use here, and one called "then" would be taken for a promise's.
		return later("(require(" + w.specifierOf(home) + "), " + w.invoke(".load", target) + ")")
	case w.Wrapping.Has(target):
		return load + ".then(" + w.thunk(w.invoke(".load", target)) + ")"
	case property != "":
		return load + ".then((chunk) => chunk" + property + ")"
	}
	return load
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
		relative = sourceEscaper.Replace(relative)
	}
	return syntax.Quote(relative)
}
