package emit

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// check reports the live code that the output cannot hold, or in which it would not do as its sources do.
func (b *bundle) check() {
	for _, f := range b.files {
		if f.Format != ES {
			f.checkScript()
		}
		for _, m := range f.modules {
			if !m.HasText() {
				continue
			}
			m.checkTarget()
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
}

func (f *file) checkScript() {
	if id := f.defaultExport(); f.IsEntry && (f.mode == ExportsDefault || f.mode == ExportsMerged) && f.Bindings[id].Kind == link.Variable && f.IsMutable(id) {
		home := &f.Modules[f.Bindings[id].Module]
		f.log.Warnf(home.File, home.Tree.At(home.Facts[f.Bindings[id].Symbol].Node).Span, "this default export can change, but consumers of %s output keep its first value", f.Format).
			Note("with --exports named it stays live")
	}
	if f.Format != IIFE && f.Format != UMD {
		return
	}
	if f.mode != ExportsNone && f.Options.Name == "" && f.face().Kind == graph.ES {
		f.log.Add(diag.Message{IsWarning: f.Format == IIFE, File: f.face().File, Span: diag.WholeFile, Text: "this entry has exports, but " + string(f.Format) + " output has no global to put them in"}).
			Note("name one with --name")
	}
	for _, dependency := range f.dependencies() {
		if name, isGiven := f.globalOf(dependency.id); dependency.isRead && !isGiven {
			specifier := f.Modules[dependency.id].Path
			file, span := f.RequestOf(dependency.id)
			f.log.Warnf(file, span, "no global is named for the external %q; guessing %q", specifier, name).
				Note("name it with --globals %s:NAME", specifier)
		}
	}
}

func (m *module) checkTarget() {
	if !m.file.ES5 {
		return
	}
	for _, refusal := range m.Refusals {
		if m.keeps(refusal.Start) {
			m.refuse(refusal.Span, refusal.Feature)
		}
	}
	for _, use := range m.ImportMetas {
		if m.file.Format == ES && !use.Is(analyze.Replaced) && m.keeps(use.Start) {
			m.refuse(m.Tree.At(use.Node).Span, "import.meta")
		}
	}
}

const metaForCommonJS = "the import.meta that this needs in es output"

func (m *module) refuse(span syntax.Span, feature string) {
	m.errorf(span, "--target es5 cannot lower %s", feature)
}

func (m *module) checkRequests() {
	f := m.file
	for _, call := range m.ComputedRequests {
		switch n := m.Tree.At(call); {
		case !m.keeps(n.Start):
		case n.Kind != syntax.ImportCall:
			m.warnf(n.Span, "this require() is computed, so what it loads is not bundled").Note("it stays, and resolves from the bundle's folder")
		case f.ES5:
			m.refuse(n.Span, "a computed import()")
		default:
			m.warnf(n.Span, "this import() is computed, so what it loads is not bundled").Note("it stays, and resolves from the bundle's folder")
		}
	}
	for i, target := range m.Targets {
		request := &m.Requests[i]
		if target == graph.NoModule || request.Kind == analyze.StaticImport || !m.keeps(request.Span.Start) {
			continue
		}
		switch isExternal := f.Modules[target].Kind == graph.External; {
		case request.Kind == analyze.DynamicImport:
			if f.ES5 && (isExternal || f.Format == ES && f.Chunks.Lazy != nil) {
				m.refuse(m.Tree.At(request.Node).Span, "an import() of another file")
			}
		case f.Wrapping[target].IsAsync:
			m.errorf(request.Span, "cannot require %s: it waits for a top-level await", f.Modules[target].File.Path).Note("use import()")
		case isExternal && f.Format == ES && f.IsNode && f.ES5:
			m.refuse(request.Span, metaForCommonJS)
		case isExternal && f.Format == ES && !f.IsNode:
			m.warnf(request.Span, "require(%q) needs a require function, which an ES module does not have", request.Specifier).
				Note("with --platform node the bundle makes one")
		}
	}
}

func (m *module) checkDirectives() {
	for _, span := range directivesOf(m.Tree) {
		quoted := m.Tree.Text(span)
		isKept := slices.ContainsFunc(m.file.directives(), func(kept string) bool { return kept[1:len(kept)-1] == quoted[1:len(quoted)-1] })
		if !isUseStrict(quoted) && !isKept && m.file.Live.Modules[m.id].HasCode {
			m.warnf(span, "the directive %s is lost, because this module does not start its file", quoted).
				Note("make the module an entry, or pass --preserveModules")
		}
	}
}

// checkDefines warns where a define's value would read a variable. Only those of the flat scope are renamed.
//
//	function f() { var window = global; } // --define global=window
func (m *module) checkDefines() {
	for i := 0; len(m.Defined) > 0 && i < len(m.Uses); i++ {
		use := &m.Uses[i]
		define := m.DefineOf(use)
		if define == nil || !m.keeps(use.Start) {
			continue
		}
		for _, name := range define.Globals {
			id := m.Lookup(name, m.Scopes.References[i].Scope)
			if s := &m.Scopes.Symbols[id]; id != 0 && s.Scope != scope.Outside && s.Declaration != scope.Import && (s.Scope != scope.Top || m.isWrapped) {
				m.warnf(m.Tree.At(use.Node).Span, "this is defined as %s, but here %q is a variable, not the global", define.Text, name).
					Note("write globalThis.%s in the define", name)
			}
		}
	}
}

func (m *module) checkModule() {
	f := m.file
	if await := m.Tree.At(m.Await); m.Await != syntax.None && f.Format != ES {
		m.errorf(await.Span, "%s output cannot hold a top-level await", f.Format).Note("use --format es, or move it into an async function")
	}
	for _, use := range m.ImportMetas {
		if use.Is(analyze.Replaced) || !m.keeps(use.Start) {
			continue
		}
		span, property := m.Tree.At(use.Node).Span, ""
		if members := m.Info.Members(nil, &use); len(members) > 0 {
			span, property = m.Tree.At(members[0]).Span, m.MemberName(members[0])
		}
		isLocation := property == "url" || property == "filename" || property == "dirname"
		switch {
		case f.Format != ES && property != "" && property != "url" && (!isLocation || f.Format != CJS):
			m.warnf(span, "import.meta.%s is undefined in %s output", property, f.Format).Note("--define import.meta.%s=… can give it a value", property)
		case m.id != f.Face && (isLocation || property == "" || property == "resolve" || property == "main"):
			m.warnf(span, "import.meta now describes the bundle, not this module")
		}
	}
	for _, symbol := range m.evalImports() {
		if id := m.BindingOf(symbol); m.IsCyclic() || f.Bindings[id].Kind == link.Variable && f.IsMutable(id) {
			m.warnf(m.Tree.At(m.Evals[0]).Span, "this eval sees a copy of the import %q, made when the eval begins", m.Name(symbol))
		}
	}
	if f.Format == CJS && !m.IsInstalled {
		m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
			m.warnf(m.Tree.At(use.Node).Span, "an ES module has no %q, but in cjs output this is the bundle's", m.Tree.Names.Text(name))
		})
	}
}

func isCommonJSVariable(name syntax.Name) bool {
	return name == syntax.NameRequire || name == syntax.NameModule || name == syntax.NameExports || name == syntax.NameFilename || name == syntax.NameDirname
}

// eachCommonJSVariable calls visit with each live use of a variable that CommonJS provides.
func (m *module) eachCommonJSVariable(visit func(syntax.Name, *analyze.Use)) {
	if !slices.ContainsFunc(m.Scopes.Globals, func(id scope.SymbolID) bool { return isCommonJSVariable(syntax.Name(m.Scopes.Symbols[id].Name)) }) {
		return
	}
	for i, reference := range m.Scopes.References {
		symbol, use := &m.Scopes.Symbols[reference.Symbol], &m.Uses[i]
		if symbol.Scope == scope.Outside && isCommonJSVariable(syntax.Name(symbol.Name)) && !use.Is(analyze.Replaced|analyze.Implied) && m.keeps(use.Start) {
			visit(syntax.Name(symbol.Name), use)
		}
	}
}

func (m *module) checkCommonJS() {
	f := m.file
	if f.Format == ES {
		const advice = "es output is strict all through; cjs, iife, umd and amd keep a sloppy module sloppy"
		if sloppy := m.Tree.FirstSloppy; sloppy != nil {
			m.errorf(sloppy.Span, "%s", sloppy.Text).Note(advice)
		}
		for _, place := range m.SloppyPlaces() {
			if m.keeps(place.Start) {
				m.warnf(place.Span, "this code %s, which works only in sloppy mode", place.What).Note(advice)
			}
		}
	}
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		span, property := m.Tree.At(use.Node).Span, ""
		if members := m.Info.Members(nil, use); len(members) > 0 {
			property = m.MemberName(members[0])
		}
		isPath := name == syntax.NameFilename || name == syntax.NameDirname
		switch text := m.Tree.Names.Text(name); {
		case f.ES5 && f.Format == ES && f.IsNode && f.standIn(name) != "":
			m.refuse(span, metaForCommonJS)
		case use.Is(analyze.Probed):
		case isPath && f.Format != CJS && f.standIn(name) == "":
			m.warnf(span, "%s is not defined in this output", text).Note("it is in cjs output, and in es output with --platform node")
		case isPath && m.id != f.Face:
			m.warnf(span, "%s now describes the bundle, not this module", text)
		case name == syntax.NameRequire && property == "main" && m.Tree.At(use.Outer).A == use.Node && (!m.isEntry() || m.canBeMain()):
			// It is compared with "module", and that comes out right.
		case name == syntax.NameRequire && property == "main" && m.id != f.Face:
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
