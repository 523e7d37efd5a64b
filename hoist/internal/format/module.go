package format

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Module is a module in a file.
type Module struct {
	*render.Module
	// Text is set by [Bundle.RenderModules].
	Text render.Result

	file *File
	urls map[syntax.NodeID]URL
	// reads holds the wrapped modules whose exports it reads, if it is wrapped itself.
	reads []graph.ModuleID
	// edits and helpers collect what the format adds to its text.
	edits   edit.List
	helpers helperSet
}

// In returns the file that holds the module.
func (m *Module) In() *File { return m.file }

// Size returns the length of the module's text, before it is lowered or minified.
func (m *Module) Size() int { return m.Text.Body.Size() + m.Text.Hoisted.Size() }

func (m *Module) render(renderer *render.Renderer, maps Maps, cache *render.Cache) {
	f := m.file
	m.edits, m.helpers = edit.List{}, helperSet{prefix: f.runtime.prefix}
	if m.Kind == graph.Interop {
		m.Text.Body = rope.Generated(m.interopEntry(), rope.Code)
		m.Text.Helpers = m.helpers.names
		return
	}
	options := render.Options{Observed: f.runtime.observed, Style: f.style, IsTraced: f.isTraced, Cache: cache}
	if maps != NoMaps {
		options.Mapped = m.Mapped(f.log)
	}
	if maps == MapsWithSources {
		options.Mapped.Prepare()
	}
	m.rewriteRequests()
	if m.Kind == graph.CommonJS {
		m.fitCommonJS(&options)
	} else {
		m.fitES(&options)
	}
	options.Sites = m.edits.Sites
	m.Text = renderer.Render(m.Module, options)
	m.Text.Helpers = slices.Concat(m.Text.Helpers, m.helpers.names)
}

// fitES keeps an ES module's meaning where the file around it is no ES module, or puts it in a function.
func (m *Module) fitES(options *render.Options) {
	format := m.file.options.Format
	m.rewriteThis()
	m.rewriteImportMetas()
	if m.IsWrapped || format != ES {
		m.hideArguments()
	}
	if m.hidesCommonJS() {
		options.Globals = map[scope.SymbolID]string{m.global("module"): "noModule", m.global("exports"): "noExports"}
		delete(options.Globals, 0)
	}
	if m.IsWrapped {
		m.wrapES(options)
	} else if format == System && m.file.Chunk.IsCyclic {
		options.Insertions = m.promptExports()
	}
}

// rewriteThis gives "this" outside any function its value.
func (m *Module) rewriteThis() {
	value := m.Context
	switch {
	case value == "" && m.file.options.Format == ES:
		return
	case value == "":
		value = "(void 0)"
	case !render.IsPlainName(value):
		value = "(" + value + ")"
	}
	for _, id := range m.OuterThis {
		m.replace(edit.Folded, id, value)
	}
}

// hideArguments keeps "arguments" outside any function undeclared, though the module is put in one.
func (m *Module) hideArguments() {
	arguments := m.Scopes.Lookup(scope.Name(syntax.NameArguments), scope.Top)
	for id, use := range m.UsesOf(arguments) {
		in := m.Scopes.References[id].Scope
		for in != scope.Top && (m.Scopes.Scopes[in].Kind != scope.Function || m.Tree.Kind(m.ScopeNodes[in]) == syntax.Arrow) {
			in = m.Scopes.Scopes[in].Parent
		}
		if in == scope.Top && !use.Is(analyze.Shorthand) {
			m.replace(edit.Folded, use.Node, m.file.runtime.prefix.Name("arguments"))
		}
	}
}

// hidesCommonJS reports whether an ES module must not find the file's "module" and "exports", because it looks for them:
//
//	if (typeof module === "object") module.exports = hash; // would replace the bundle's exports
//
// An author's module that reads require.main as well is written for this output, and gets a warning instead.
func (m *Module) hidesCommonJS() bool {
	if m.file.options.Format == ES || m.file.options.ExposesCommonJS && !m.IsInstalled {
		return false
	}
	probes, requires := false, false
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		probes = probes || (name == syntax.NameModule || name == syntax.NameExports) && use.IsBare(analyze.Probed)
		requires = requires || name == syntax.NameRequire && m.firstMember(use) == "main"
	})
	return probes && (m.IsInstalled || !requires)
}

// noteGeneratedUses tells the scope which variables generated code reads inside the module.
func (m *Module) noteGeneratedUses() {
	if !m.HasText() {
		return
	}
	f := m.file
	for i, target := range m.Targets {
		switch kind := m.Requests[i].Kind; {
		case target == graph.NoModule:
		case kind == analyze.Require && f.isExternal(target):
			m.UseAnywhere(f.loaded[chunk.Source{External: target}])
		case kind == analyze.DynamicImport && f.importsObject(target):
			m.UseAnywhere(f.scope.Reference(f.program.NamespaceOf(target)).Root)
		}
	}
	if !m.IsWrapped || m.Kind != graph.ES {
		return
	}
	for _, id := range m.reads {
		m.UseAtTop(f.scope.Namespace(id), f.program.NamespaceOf(id))
	}
	m.eachForwarded(func(binding link.BindingID) { m.UseAtTop(f.scope.Reference(binding).Root, binding) })
}

// wrapperVariable returns a name for "require" or "module", as the format's wrapper has it, that the module does not hide.
func (m *Module) wrapperVariable(name string) string {
	id, _ := m.Tree.Names.Lookup(name)
	isHidden := name == "module" && m.Kind == graph.CommonJS ||
		slices.ContainsFunc(m.Scopes.Symbols, func(s scope.Symbol) bool { return s.Scope != scope.Outside && syntax.Name(s.Name) == id })
	if isHidden {
		return m.helpers.use(name)
	}
	return name
}

// global returns the symbol of a name that the module uses and does not declare, or 0.
func (m *Module) global(name string) scope.SymbolID {
	if id := m.Lookup(name, scope.Top); m.Scopes.Symbols[id].Scope == scope.Outside {
		return id
	}
	return 0
}

// firstMember returns the "b" of a use a.b.c, or "".
func (m *Module) firstMember(use *analyze.Use) string {
	if members := m.Info.Members(nil, use); len(members) > 0 {
		return m.MemberName(members[0])
	}
	return ""
}

// replace puts generated code in the place of a node.
func (m *Module) replace(layer edit.Layer, id syntax.NodeID, code string) {
	span := m.Tree.At(id).Span
	m.edits.Replace(layer, span, edit.TextAt(code, span.Start))
}

func (m *Module) warnf(span syntax.Span, format string, args ...any) *diag.Message {
	return m.file.log.Warnf(m.File, span, format, args...)
}

func (m *Module) errorf(span syntax.Span, format string, args ...any) *diag.Message {
	return m.file.log.Errorf(m.File, span, format, args...)
}
