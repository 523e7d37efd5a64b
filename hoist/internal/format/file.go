package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/lower"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A File is a chunk on its way to text.
type File struct {
	Chunk *chunk.Chunk
	// Name is the file's path in the output's folder, with "/" between its parts. Other files import it by that.
	Name string
	// Mode is never ExportsAuto.
	Mode ExportMode
	// Modules holds those with text here: the wrapped ones, and then the flat ones in order.
	Modules []*Module

	program            render.Program
	options            *Options
	style              render.Style
	runtime            *runtime
	log                *diag.Log
	withMaps, isTraced bool
	// files holds all of the bundle's, by the index of their chunk.
	files []*File

	// wrapped and flat are the two halves of Modules.
	wrapped, flat []*Module
	scope         *render.Scope
	// loaded holds the variables with the values that a script's dependencies give.
	loaded map[chunk.Source]*render.Variable
	// required holds the externals that CommonJS code takes from the format's wrapper.
	required []graph.ModuleID
	// copies holds the variables under which an ES file exports what is no variable of its own.
	copies map[link.BindingID]*render.Variable
	// keepsDefault reports that the last module's "export default" is that of the file.
	keepsDefault bool
	table        tableReads
	helpers      helperSet
}

func (f *File) listModules() {
	modules := make([]Module, len(f.scope.Modules))
	f.Modules = make([]*Module, len(modules))
	for i, m := range f.scope.Modules {
		modules[i] = Module{Module: m, file: f}
		f.Modules[i] = &modules[i]
	}
	f.wrapped, f.flat = f.Modules[:len(f.Chunk.Defines)], f.Modules[len(f.Chunk.Defines):]
}

// assignNames declares the variables that the format needs, and has all variables named.
func (f *File) assignNames() {
	f.options.Format.definition().declareImports(f)
	f.declareTableReads()
	if f.options.Format == ES {
		f.declareCopies()
		f.findKeptDefault()
	}
	for _, m := range f.Modules {
		m.noteGeneratedUses()
	}
	f.scope.AssignNames(f.reservedGlobals())
}

// reservedGlobals returns the names that generated code may read.
func (f *File) reservedGlobals() []string {
	globals := helperGlobals
	if f.options.Target.Lacking() != 0 {
		globals = slices.Concat(globals, lower.Globals)
	}
	if f.options.Format != ES {
		return slices.Concat(globals, []string{"exports", "module", "require", "__filename", "__dirname"})
	}
	if len(f.Chunk.Namespaces)+len(f.table.modules) > 0 || f.Chunk.HasRuntime || f.style.Avoid != 0 || slices.ContainsFunc(f.Modules, (*Module).mayReadGlobals) {
		return globals
	}
	return nil
}

// mayReadGlobals reports whether generated code in the module may read a global, or use a helper that does.
func (m *Module) mayReadGlobals() bool {
	return m.IsWrapped || len(m.Decorated) > 0 || len(m.ImportMetas) > 0 && m.file.options.Hooks.ImportMeta != nil ||
		slices.ContainsFunc(m.Requests, func(r analyze.Request) bool { return r.Kind == analyze.DynamicImport })
}

// Assemble returns the file's text, but for its hashbang, banner and footer.
func (f *File) Assemble(intro, outro string) rope.Text {
	f.helpers = helperSet{prefix: f.runtime.prefix}
	for _, m := range f.Modules {
		f.helpers.add(m.Text.Helpers...)
	}
	return f.options.Format.definition().assemble(f, rope.Generated(intro, rope.Verbatim), rope.Generated(outro, rope.Verbatim))
}

// Renames returns the top-level variables whose name had to change.
func (f *File) Renames() []render.Rename { return f.scope.Renames() }

// facade returns the module that the file stands for, or nil.
func (f *File) facade() *link.Module {
	if f.Chunk.Facade == graph.NoModule {
		return nil
	}
	return &f.program.Modules[f.Chunk.Facade]
}

// Hashbang returns the "#!" line of an entry, or "".
func (f *File) Hashbang() string {
	if facade := f.facade(); facade != nil && f.Chunk.IsEntry && facade.HasText() {
		return facade.Tree.Text(facade.Tree.Hashbang)
	}
	return ""
}

// directives returns those of the module that the file stands for, with their quotes.
func (f *File) directives() (quoted []string) {
	if facade := f.facade(); facade != nil && facade.HasText() {
		for _, span := range render.Directives(facade.Tree) {
			quoted = append(quoted, facade.Tree.Text(span))
		}
	}
	return quoted
}

func isUseStrict(quoted string) bool { return quoted[1:len(quoted)-1] == "use strict" }

// useStrict returns the directive that makes a script or a function strict, unless that is not wanted.
func (f *File) useStrict() string {
	if f.options.Sloppy {
		return ""
	}
	return `"use strict";`
}

// declarations returns what must be there before any module runs, and reads no import until then.
// The namespaces of outer are only assigned, since they are declared further out.
func (f *File) declarations(table []*Module, outer []graph.ModuleID) rope.Text {
	t := f.namespaceObjects(outer)
	f.addTable(&t, table)
	f.addHoisted(&t)
	return t
}

func (f *File) addHoisted(t *rope.Text) {
	for _, m := range f.flat {
		t.Add(2, m.Text.Hoisted)
	}
}

// steps returns the code that runs the modules.
func (f *File) steps() rope.Text {
	t := make(rope.Text, 0, 2*len(f.Chunk.Steps)) // Each has line breaks before it.
	t.Paragraph(f.beforeSteps()...)
	flat, afterCall, lastAsync := f.flat, false, f.lastAsyncStep()
	for _, id := range f.Chunk.Steps {
		if f.program.Wrapping.Has(id) {
			if call := f.runWrapped(id, id == lastAsync); afterCall {
				t.Line(call)
			} else {
				t.Paragraph(call)
			}
			afterCall = true
			continue
		}
		before, after := f.completeNamespace(id)
		t.Paragraph(before)
		if len(flat) > 0 && flat[0].ID == id {
			t.Add(2, flat[0].Text.Body)
			// An importer goes on one tick after the module that it waits for has ended.
			if flat[0].Await != syntax.None && len(flat) > 1 {
				t.Line("await void 0;")
			}
			flat, afterCall = flat[1:], false
		}
		t.Paragraph(after)
	}
	return t
}

func statements(expressions []string) []string {
	lines := make([]string, len(expressions))
	for i, expression := range expressions {
		lines[i] = expression + ";"
	}
	return lines
}

// maxListWidth is the length above which a list in braces gets a line for each item.
const maxListWidth = 100

func braces(items []string) string {
	if line := strings.Join(items, ", "); len(line) <= maxListWidth {
		return "{ " + line + " }"
	}
	return "{\n  " + strings.Join(items, ",\n  ") + "\n}"
}
