package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// An Interop says how a script reads an external's default export.
type Interop string

// The interop modes.
const (
	InteropDefault  Interop = "default"  // the whole required value
	InteropAuto     Interop = "auto"     // its "default" property if it has __esModule
	InteropESModule Interop = "esModule" // always that property
)

// declareScriptImports reads each import from the value that its load gives.
func (f *file) declareScriptImports() {
	for _, load := range f.Loads {
		if load.Chunk != nil {
			f.declareChunkImports(load)
		} else {
			f.declareExternalImports(load)
		}
	}
	for _, m := range f.modules {
		for i, target := range m.Targets {
			if request := &m.Requests[i]; target != graph.NoModule && f.Modules[target].Kind == graph.External && f.isPassedIn(request) && m.keeps(request.Span.Start) {
				if f.externalHandle(target); !slices.Contains(f.required, target) {
					f.required = append(f.required, target)
				}
			}
		}
	}
}

func (f *file) declareChunkImports(load *chunk.Load) {
	other := f.files[load.Chunk.Index]
	for _, record := range load.Imports {
		if record.Binding == chunk.Runtime {
			continue
		}
		if f.chunkHandles[load.Chunk] == nil {
			f.chunkHandles[load.Chunk] = f.newVariable(link.VariableName(graph.Stem(load.Chunk.Name + ".js")))
		}
		path := other.exportPath(record.Name)
		if f.readsThrough(load) {
			path = member(record.Name)
		}
		f.imports[record.Binding] = place{f.chunkHandles[load.Chunk], path}
	}
}

// loadsInCycle reports whether the file and a chunk that it loads are both in a cycle.
func (f *file) loadsInCycle(load *chunk.Load) bool {
	return load.Chunk != nil && f.IsCyclic && load.Chunk.IsCyclic
}

// readsThrough reports whether a chunk is required at each use. In a cycle, it may replace its module.exports later.
func (f *file) readsThrough(load *chunk.Load) bool {
	return f.loadsInCycle(load) && f.files[load.Chunk.Index].mode == ExportsDefault
}

func (f *file) externalHandle(id graph.ModuleID) *variable {
	if f.handles[id] == nil {
		f.handles[id] = f.newVariable(f.ModuleName(id))
	}
	return f.handles[id]
}

func (f *file) declareExternalImports(load *chunk.Load) {
	if len(load.Imports) == 0 && f.Format == CJS {
		return
	}
	handle, whole := f.externalHandle(load.External), f.NamespaceOf(load.External)
	object := func() *variable {
		if f.Interop == InteropESModule {
			return handle
		}
		if f.imports[whole].root == nil {
			f.imports[whole] = place{root: f.newVariable(f.Program.Name(whole))}
		}
		return f.imports[whole].root
	}
	for _, record := range load.Imports {
		switch {
		case record.IsWhole && f.isOnlyStarred(load, record):
		case record.IsWhole:
			f.imports[whole] = place{root: object()}
		case record.Name != "default":
			f.imports[record.Binding] = place{handle, member(record.Name)}
		case f.Interop == InteropDefault:
			handle.name, f.imports[record.Binding] = f.Program.Name(record.Binding), place{root: handle}
		default:
			f.imports[record.Binding] = place{object(), ".default"}
		}
	}
}

// scriptFile writes any format but ES. Sloppy CommonJS modules must stay so,
// which takes a second function around all that is strict.
func (g *generator) scriptFile() (t text) {
	var sloppy, strict []*module
	for _, m := range g.wrapped {
		if m.HasText() && !m.Tree.IsStrict && !m.IsJSON {
			sloppy = append(sloppy, m)
		} else {
			strict = append(strict, m)
		}
	}
	g.outerNamespaces = g.namespacesImportedBy(sloppy)
	imports, declarations, steps := g.scriptImports(), g.declarations(strict), g.steps()
	early, exports, last := g.scriptExports()
	opening, closing := g.scriptWrapper()

	directives := slices.DeleteFunc(g.directives(), isUseStrict)
	if g.Format == CJS && sloppy == nil {
		directives = append(directives, `"use strict"`)
	}
	t.paragraph(statements(directives)...)
	t.paragraph(opening)
	if g.Format != CJS && sloppy == nil {
		t.line(`"use strict";`)
	}
	t.add(2, generatedPart(g.Intro, verbatimRole))
	if sloppy != nil {
		t.paragraph(g.runtimeImport()...)
	}
	t.add(2, g.helperDefinitions())
	if sloppy != nil {
		for _, id := range g.outerNamespaces {
			t.paragraph("var " + g.spell(g.NamespaceOf(id)) + ";")
		}
		g.addTable(&t, sloppy)
		t.paragraph(g.returning() + "(function () {\n\"use strict\";")
	}
	t.paragraph(early...)
	if sloppy == nil {
		t.paragraph(g.runtimeImport()...)
	}
	if g.IsCyclic { // The files that it requires may look back.
		t.join(2, declarations)
		declarations = nil
	}
	t.paragraph(imports...)
	t.join(2, declarations)
	t.join(2, steps)
	t.paragraph(exports...)
	t.add(2, generatedPart(g.Outro, verbatimRole))
	t.paragraph(last)
	if sloppy != nil {
		t.paragraph("})();")
	}
	t.paragraph(g.hints()...)
	t.paragraph(closing)
	return t
}

// namespacesImportedBy returns the file's own namespace objects that import() gives to some modules.
func (f *file) namespacesImportedBy(modules []*module) (ids []graph.ModuleID) {
	for _, m := range modules {
		for _, target := range m.DynamicImports() {
			if f.importsObject(target) && slices.Contains(f.Namespaces, target) && !slices.Contains(ids, target) {
				ids = append(ids, target)
			}
		}
	}
	return ids
}

func (f *file) returning() string {
	if f.Format == CJS {
		return ""
	}
	return "return "
}

// runtimeImport returns the statement that takes the runtime from another chunk, if that is needed.
func (f *file) runtimeImport() []string {
	for _, load := range f.Loads {
		for _, record := range load.Imports {
			if record.Binding == chunk.Runtime {
				other := f.files[load.Chunk.Index]
				return []string{f.constant() + " " + f.runtime() + " = require(" + f.specifierOf(other) + ")" + other.exportPath(record.Name) + ";"}
			}
		}
	}
	return nil
}

func (g *generator) scriptImports() (lines []string) {
	for _, load := range g.Loads {
		var handle *variable
		var specifier string
		if load.Chunk != nil {
			handle, specifier = g.chunkHandles[load.Chunk], g.specifierOf(g.files[load.Chunk.Index])
		} else {
			handle, specifier = g.handles[load.External], g.externalSpecifier(load.External)
		}
		switch {
		case g.Format != CJS:
		case handle == nil || g.readsThrough(load):
			lines = append(lines, "require("+specifier+");")
		case g.loadsInCycle(load):
			lines = append(lines, handle.name+" = require("+specifier+");")
		default:
			lines = append(lines, g.constant()+" "+handle.name+" = require("+specifier+");")
		}
		if load.Chunk != nil {
			continue
		}
		if object := g.imports[g.NamespaceOf(load.External)].root; object != nil && object != handle {
			value := g.helper("namespace") + "(" + handle.name + ")"
			if g.Interop == InteropAuto {
				value = handle.name + " && " + handle.name + ".__esModule ? " + handle.name + " : " + value
			}
			lines = append(lines, g.constant()+" "+object.name+" = "+value+";")
		}
	}
	return append(g.pendingHandles(), lines...)
}

// pendingHandles declares the handles of the chunks that may call this one's
// functions while it waits for them. Until then each reads through to its chunk.
func (g *generator) pendingHandles() (lines []string) {
	for _, load := range g.Loads {
		if handle := g.chunkHandles[load.Chunk]; handle != nil && g.loadsInCycle(load) {
			var getters []string
			for _, record := range load.Imports {
				if other := g.files[load.Chunk.Index]; record.Binding != chunk.Runtime {
					getters = append(getters, "get "+key(record.Name)+"() { return require("+g.specifierOf(other)+")"+other.exportPath(record.Name)+"; }")
				}
			}
			lines = append(lines, g.mutable()+" "+handle.name+" = { "+strings.Join(getters, ", ")+" };")
		}
	}
	return lines
}
