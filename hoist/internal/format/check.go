package format

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/lower"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// check reports the live code that the file cannot hold, or in which it would not do as its sources do.
func (f *File) check() {
	if !f.options.Format.IsModule() {
		f.checkScript()
	}
	if !f.options.Format.HasChunks() {
		f.checkGlobals()
	}
	for _, m := range f.Modules {
		if !m.HasText() {
			continue
		}
		m.checkRequests()
		m.checkDirectives()
		m.checkDefines()
		if m.Kind == graph.CommonJS {
			m.checkCommonJS()
		} else {
			m.checkModule()
		}
	}
}

func (f *File) checkScript() {
	id := f.defaultExport()
	if binding := &f.program.Bindings[id]; f.Chunk.IsEntry && (f.Mode == ExportsDefault || f.Mode == ExportsMerged) && binding.Kind == link.Variable && f.program.IsMutable(id) {
		home := &f.program.Modules[binding.Module]
		f.log.Warnf(home.File, home.Tree.At(home.Facts[binding.Symbol].Node).Span, "this default export can change, but consumers of %s output keep its first value", f.options.Format).
			Note("with --exports named it stays live")
	}
	for _, dependency := range f.Chunk.Dependencies {
		f.checkInterop(dependency)
	}
}

func (f *File) checkGlobals() {
	format := f.options.Format
	if f.Mode != ExportsNone && f.options.Name == "" && f.facade().Kind == graph.ES {
		f.log.Add(diag.Message{IsWarning: format == IIFE, File: f.facade().File, Span: diag.WholeFile, Text: "this entry has exports, but " + string(format) + " output has no global to put them in"}).
			Note("name one with --name").As(diag.MissingName)
	}
	sources, isRead := f.sources()
	for _, source := range sources {
		if name, isGiven := f.globalOf(source.External); isRead[source] && !isGiven {
			specifier := f.program.Modules[source.External].Path
			file, span := f.program.RequestOf(source.External)
			message := f.log.Warnf(file, span, "no global is named for the external %q; guessing %q", specifier, name)
			message.Note("name it with --globals %s:NAME", specifier).As(diag.MissingGlobalName)
			message.IDs, message.Names = []string{specifier}, []string{name}
		}
	}
}

// cannotShim reports that the target refuses import.meta, on which CommonJS's variables stand in es output.
func (f *File) cannotShim() bool {
	return f.options.Format == ES && f.options.IsNode && lower.RefusesImportMeta(f.options.Target)
}

// isRequest reports whether a use of require is the callee of a request, which [Module.checkRequests] judges.
func (m *Module) isRequest(use *analyze.Use) bool {
	call := m.Tree.Identifier(use.Node).Call
	return use.Outer == use.Node && slices.ContainsFunc(m.Requests, func(request analyze.Request) bool { return request.Node == call })
}

func (m *Module) refuseShim(span syntax.Span) {
	m.errorf(span, "--target %s cannot lower the import.meta that this needs in es output", m.file.options.Target)
}

func (m *Module) checkRequests() {
	f := m.file
	for _, call := range m.ComputedRequests {
		switch n := m.Tree.At(call); {
		case !m.Keeps(n.Start):
		case n.Kind != syntax.ImportCall:
			m.warnf(n.Span, "this require() is computed, so what it loads is not bundled").Note("it stays, and resolves from the bundle's folder")
		default:
			m.warnf(n.Span, "this import() is computed, so what it loads is not bundled").Note("it stays, and resolves from the bundle's folder")
		}
	}
	for i, target := range m.Targets {
		request := &m.Requests[i]
		if target == graph.NoModule || request.Kind == analyze.StaticImport || !m.Keeps(request.Span.Start) {
			continue
		}
		switch isExternal := f.program.Modules[target].Kind == graph.External; {
		case request.Kind == analyze.DynamicImport:
			if isExternal && f.options.mustRequire() && !f.options.RequireInCJS {
				m.warnf(request.Span, "--target %s lacks import(), so this one becomes a require()", f.options.Target).
					Note("that fails if the package has only an ES module")
			}
		case f.program.Wrapping[target].IsAsync:
			m.errorf(request.Span, "cannot require %s: it waits for a top-level await", f.program.Modules[target].File.Path).Note("use import()")
		case isExternal && f.cannotShim():
			m.refuseShim(request.Span)
		case isExternal && (f.options.Format == ES && !f.options.IsNode || f.options.Format == System):
			m.warnf(request.Span, "require(%q) needs a require function, which an ES module does not have", request.Specifier).
				Note("with --platform node the bundle makes one")
		}
	}
}

func (m *Module) checkDirectives() {
	for _, span := range render.Directives(m.Tree) {
		quoted := m.Tree.Text(span)
		isKept := slices.ContainsFunc(m.file.directives(), func(kept string) bool { return kept[1:len(kept)-1] == quoted[1:len(quoted)-1] })
		if !isUseStrict(quoted) && !isKept && m.file.program.Live.Modules[m.ID].HasCode {
			m.warnf(span, "the directive %s is lost, because this module does not start its file", quoted).
				Note("make the module an entry, or pass --preserveModules")
		}
	}
}

// checkDefines warns where a define's value would read a variable. Only those of the flat scope are renamed.
//
//	function f() { var window = global; } // --define global=window
func (m *Module) checkDefines() {
	for i := 0; len(m.Defined) > 0 && i < len(m.Uses); i++ {
		use := &m.Uses[i]
		define := m.DefineOf(use)
		if define == nil || !m.Keeps(use.Start) {
			continue
		}
		for _, name := range define.Globals {
			id := m.Lookup(name, m.Scopes.References[i].Scope)
			if s := &m.Scopes.Symbols[id]; id != 0 && s.Scope != scope.Outside && s.Declaration != scope.Import && (s.Scope != scope.Top || m.IsWrapped) {
				m.warnf(m.Tree.At(use.Node).Span, "this is defined as %s, but here %q is a variable, not the global", define.Text, name).
					Note("write globalThis.%s in the define", name)
			}
		}
	}
}

func (m *Module) checkModule() {
	f := m.file
	if await := m.Tree.At(m.Await); m.Await != syntax.None && !f.options.Format.IsModule() {
		m.errorf(await.Span, "%s output cannot hold a top-level await", f.options.Format).Note("use --format es, or move it into an async function").As(diag.InvalidAwait)
	}
	for _, symbol := range m.evalImports() {
		if id := m.BindingOf(symbol); m.IsCyclic() || f.program.Bindings[id].Kind == link.Variable && f.program.IsMutable(id) {
			m.warnf(m.Tree.At(m.Evals[0]).Span, "this eval sees a copy of the import %q, made when the eval begins", m.Name(symbol))
		}
	}
	if f.options.Format != ES && !m.IsInstalled {
		m.checkCommonJSVariables()
	}
}

// checkCommonJSVariables warns where an ES module finds what it would not natively, or counts on finding what is hidden.
func (m *Module) checkCommonJSVariables() {
	format, isHidden := m.file.options.Format, m.hidesCommonJS()
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		switch span, text := m.Tree.At(use.Node).Span, m.Tree.Names.Text(name); {
		case !isHidden || name != syntax.NameModule && name != syntax.NameExports:
			if format == CJS {
				m.warnf(span, "an ES module has no %q, but in cjs output this is the bundle's", text)
			}
		case use.Is(analyze.Written) && m.file.isScannedByNode():
			m.warnf(span, "an ES module has no %q, so this does not change the bundle's exports", text).
				Note("--exports merged gives consumers the default export itself, with the named ones attached")
		}
	})
}

func (m *Module) isEntry() bool {
	return slices.ContainsFunc(m.file.program.Entries, func(entry graph.Entry) bool { return entry.Module == m.ID })
}

func (m *Module) checkCommonJS() {
	f := m.file
	if f.options.Format == ES || f.options.Format == System && !f.options.Sloppy {
		advice := string(f.options.Format) + " output is strict all through; cjs, iife, umd and amd keep a sloppy module sloppy"
		if sloppy := m.Tree.FirstSloppy; sloppy != nil {
			m.errorf(sloppy.Span, "%s", sloppy.Text).Note("%s", advice)
		}
		for _, place := range m.SloppyPlaces() {
			if m.Keeps(place.Start) {
				m.warnf(place.Span, "this code %s, which works only in sloppy mode", place.What).Note("%s", advice)
			}
		}
	}
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		span, property := m.Tree.At(use.Node).Span, m.firstMember(use)
		isPath := name == syntax.NameFilename || name == syntax.NameDirname
		switch text := m.Tree.Names.Text(name); {
		case f.cannotShim() && f.shim(name) != "" && !m.isRequest(use):
			m.refuseShim(span)
		case use.Is(analyze.Probed):
		case isPath && f.options.Format != CJS && f.shim(name) == "":
			m.warnf(span, "%s is not defined in this output", text).Note("it is in cjs output, and in es output with --platform node")
		case isPath && m.ID != f.Chunk.Facade:
			m.warnf(span, "%s now describes the bundle, not this module", text)
		case name == syntax.NameRequire && m.isRequireMain(use) && (!m.isEntry() || m.canBeMain()):
			// It is compared with "module", and that comes out right.
		case name == syntax.NameRequire && property == "main" && m.ID != f.Chunk.Facade:
			m.warnf(span, "require.main is never this module, since its code is not in the entry's own file").Note("build this entry by itself, as one file")
		case name == syntax.NameRequire && slices.Contains([]string{"main", "resolve", "cache", "extensions"}, property):
			m.warnf(span, "require.%s does not know the modules in a bundle", property)
		case name == syntax.NameRequire && use.Outer == use.Node && !use.Is(analyze.Called|analyze.Written),
			name == syntax.NameRequire && slices.Contains([]string{"call", "apply", "bind"}, property):
			m.warnf(span, "require is passed on here, so what it loads is not bundled").Note("it stays, and resolves from the bundle's folder")
		case name == syntax.NameModule && slices.Contains([]string{"parent", "children", "filename", "path", "paths", "require"}, property):
			m.warnf(span, "module.%s is undefined in a bundle", property)
		}
	})
}
