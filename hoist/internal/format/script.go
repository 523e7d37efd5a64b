package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// declareScriptImports reads each import from the value that loading its file gives.
func (f *File) declareScriptImports() {
	f.loaded = map[chunk.Source]*render.Variable{}
	for _, dependency := range f.Chunk.Dependencies {
		if dependency.Chunk != nil {
			f.declareChunkImports(dependency)
		} else {
			f.declareExternalImports(dependency)
		}
	}
	for _, m := range f.Modules {
		for i, target := range m.Targets {
			request := &m.Requests[i]
			if target != graph.NoModule && f.isExternal(target) && f.isPassedIn(request) && m.Keeps(request.Span.Start) && !slices.Contains(f.required, target) {
				f.declareLoaded(chunk.Source{External: target})
				f.required = append(f.required, target)
			}
		}
	}
}

// declareLoaded returns the variable for the value that a chunk or an external gives.
func (f *File) declareLoaded(source chunk.Source) *render.Variable {
	switch {
	case f.loaded[source] != nil:
	case source.Chunk != nil:
		f.loaded[source] = f.scope.NewVariable(link.VariableName(graph.Stem(source.Chunk.Name + ".js")))
	default:
		f.loaded[source] = f.scope.NewVariable(f.program.ModuleName(source.External))
	}
	return f.loaded[source]
}

func (f *File) declareChunkImports(dependency *chunk.Dependency) {
	if f.options.Format == AMD {
		f.declareLoaded(dependency.Source) // It is a parameter, read or not.
	}
	for _, record := range dependency.Imports {
		if record.Binding == chunk.Runtime {
			continue
		}
		path := f.files[dependency.Chunk.Index].exportPath(record.Name)
		if f.isRequiredAtEachUse(dependency) {
			path = render.Member(record.Name)
		}
		f.scope.Import(record.Binding, render.Reference{Root: f.declareLoaded(dependency.Source), Path: path})
	}
}

// isInCycleWith reports whether the file and a chunk that it loads are both in a cycle.
func (f *File) isInCycleWith(dependency *chunk.Dependency) bool {
	return dependency.Chunk != nil && f.Chunk.IsCyclic && dependency.Chunk.IsCyclic
}

// isRequiredAtEachUse reports a chunk in a cycle that may replace its module.exports after the file has required it.
func (f *File) isRequiredAtEachUse(dependency *chunk.Dependency) bool {
	return f.isInCycleWith(dependency) && f.files[dependency.Chunk.Index].Mode == ExportsDefault
}

// assembleScript writes CJS, AMD, IIFE and UMD. Sloppy CommonJS modules must
// stay so, which takes a second function around all that is strict.
func (f *File) assembleScript(intro, outro rope.Part) (t rope.Text) {
	var sloppy, strict []*Module
	for _, m := range f.wrapped {
		if f.options.staysSloppy(m.Module.Module) {
			sloppy = append(sloppy, m)
		} else {
			strict = append(strict, m)
		}
	}
	outer := f.namespacesImportedBy(sloppy)
	body := f.scriptBody(strict, outer, sloppy == nil, outro)
	opening, closing := f.scriptWrapper()

	directives := statements(slices.DeleteFunc(f.directives(), isUseStrict))
	t.Paragraph(directives...)
	t.Paragraph(opening)
	if sloppy == nil {
		t.Line(f.useStrict())
	}
	t.Add(2, intro)
	if sloppy == nil {
		t.Add(2, f.helperDefinitions())
		t.Join(2, body)
	} else {
		t.Paragraph(f.runtimeImport()...)
		t.Add(2, f.helperDefinitions())
		for _, id := range outer {
			t.Paragraph("var " + f.scope.Read(f.program.NamespaceOf(id)) + ";")
		}
		f.addTable(&t, sloppy)
		t.Paragraph(f.returning()+"(function () {", f.useStrict())
		t.Join(2, body)
		t.Paragraph("})();")
	}
	t.Paragraph(f.hintsForNode()...)
	t.Paragraph(closing)
	return t
}

// staysSloppy reports whether a wrapped module stands outside its file's strict code.
func (o *Options) staysSloppy(m *link.Module) bool {
	return !o.Format.IsModule() && !o.Sloppy && m.HasText() && !m.Tree.IsStrict && !m.IsJSON
}

// scriptBody returns a script's strict code, from its imports to its exports.
func (f *File) scriptBody(table []*Module, outer []graph.ModuleID, importsRuntime bool, outro rope.Part) (t rope.Text) {
	imports, declarations, steps := f.scriptImports(), f.declarations(table, outer), f.steps()
	early, exports, last := f.scriptExports()
	t.Paragraph(early...)
	if importsRuntime {
		t.Paragraph(f.runtimeImport()...)
	}
	if f.Chunk.IsCyclic { // The files that it requires may look back.
		t.Join(2, declarations)
		t.Paragraph(imports...)
	} else {
		t.Paragraph(imports...)
		t.Join(2, declarations)
	}
	t.Join(2, steps)
	t.Paragraph(exports...)
	t.Add(2, outro)
	t.Paragraph(last)
	return t
}

// namespacesImportedBy returns the file's own namespace objects that import() gives to some modules.
func (f *File) namespacesImportedBy(modules []*Module) (ids []graph.ModuleID) {
	for _, m := range modules {
		for _, target := range m.DynamicImports() {
			if f.importsObject(target) && slices.Contains(f.Chunk.Namespaces, target) && !slices.Contains(ids, target) {
				ids = append(ids, target)
			}
		}
	}
	return ids
}

func (f *File) returning() string {
	if f.options.Format == CJS {
		return ""
	}
	return "return "
}

// runtimeImport returns the statement that takes the runtime from another chunk, if that is needed.
func (f *File) runtimeImport() []string {
	for _, dependency := range f.Chunk.Dependencies {
		for _, record := range dependency.Imports {
			if record.Binding != chunk.Runtime {
				continue
			}
			other := f.files[dependency.Chunk.Index]
			value := "require(" + f.specifierOf(other) + ")"
			if f.options.Format == AMD {
				value = f.loaded[dependency.Source].Name
			}
			return []string{f.style.Const() + " " + f.runtime.name + " = " + value + other.exportPath(record.Name) + ";"}
		}
	}
	return nil
}

func (f *File) scriptImports() []string {
	lines := f.pendingChunks()
	for _, dependency := range f.Chunk.Dependencies {
		switch variable, value := f.loaded[dependency.Source], "require("+f.sourceSpecifier(dependency.Source)+");"; {
		case f.options.Format != CJS:
		case variable == nil || f.isRequiredAtEachUse(dependency):
			lines = append(lines, value)
		case f.isInCycleWith(dependency):
			lines = append(lines, variable.Name+" = "+value)
		default:
			lines = append(lines, f.style.Const()+" "+variable.Name+" = "+value)
		}
		if dependency.Chunk == nil {
			lines = append(lines, f.externalNamespace(dependency.External)...)
		}
	}
	return lines
}

// pendingChunks stands in for the chunks that may call this one's functions while it is still requiring them:
//
//	let a = { get f() { return require("./a.js").f; } };
//	a = require("./a.js");
func (f *File) pendingChunks() (lines []string) {
	for _, dependency := range f.Chunk.Dependencies {
		variable, keyword := f.loaded[dependency.Source], f.style.Let()+" "
		if variable == nil || !f.isInCycleWith(dependency) {
			continue
		}
		if f.options.Format == AMD {
			if !f.isRequiredAtEachUse(dependency) {
				continue // The loader has passed the object that will get its exports.
			}
			keyword = ""
		}
		var getters []string
		for _, record := range dependency.Imports {
			if other := f.files[dependency.Chunk.Index]; record.Binding != chunk.Runtime {
				getters = append(getters, "get "+render.Key(record.Name)+"() { return require("+f.specifierOf(other)+")"+other.exportPath(record.Name)+"; }")
			}
		}
		lines = append(lines, keyword+variable.Name+" = { "+strings.Join(getters, ", ")+" };")
	}
	return lines
}
