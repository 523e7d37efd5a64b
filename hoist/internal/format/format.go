// Package format writes what surrounds the modules in a file: the imports,
// exports and wrapper of its module system, and the runtime and helpers.
//
// [New] declares and names each file's variables. Once the files have names,
// [Bundle.RenderModules] writes the modules, and [File.Assemble] puts a file together.
package format

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// A Format is a module system.
type Format string

// The formats. To add one, give it a case in [Format.definition].
const (
	ES     Format = "es"
	CJS    Format = "cjs"
	IIFE   Format = "iife"
	UMD    Format = "umd"
	AMD    Format = "amd"
	System Format = "system"
)

// HasChunks reports whether files of the format can load each other.
func (f Format) HasChunks() bool { return f != IIFE && f != UMD }

// IsModule reports whether the format has what an ES module has: live bindings,
// namespaces, import.meta and top-level await. The others are scripts, which pass objects around.
func (f Format) IsModule() bool { return f == ES || f == System }

// A definition is the steps in which formats differ most.
type definition struct {
	// declareImports tells the file's scope how to read the bindings of other files and of externals.
	declareImports func(*File)
	// assemble returns the file's text.
	assemble func(f *File, intro, outro rope.Part) rope.Text
	// importFunction returns the function that loads a file as import() does.
	importFunction func(*Module) string
}

func (f Format) definition() definition {
	switch f {
	case ES:
		return definition{(*File).declareImportVariables, (*File).assembleES, func(*Module) string { return "import" }}
	case System:
		return definition{(*File).declareImportVariables, (*File).assembleSystem, func(m *Module) string { return m.wrapperVariable("module") + ".import" }}
	}
	return definition{(*File).declareScriptImports, (*File).assembleScript, func(m *Module) string { return m.helpers.use("load") }}
}

// A Bundle is the files of one program in one format.
type Bundle struct {
	// Files runs parallel to the program's chunks.
	Files []*File
}

// New returns the files of a program, and logs what the format cannot hold.
func New(program render.Program, options Options, log *diag.Log) *Bundle {
	style := options.style(program)
	runtime := newRuntime(program, &options, style)
	scopes := render.NewScopes(program, runtime.prefix)
	files := make([]*File, len(scopes))
	for i, c := range program.Chunks.Chunks {
		files[i] = &File{Chunk: c, program: program, options: &options, style: style, runtime: runtime, scope: scopes[i], files: files, log: log}
		files[i].listModules()
		files[i].Mode = files[i].exportMode()
	}
	parallel.Each(len(files), func(_, i int) {
		files[i].assignNames()
		files[i].check()
	})
	runtime.note("namespace", slices.ContainsFunc(files, (*File).readsBeforeRunning))
	return &Bundle{files}
}

// Maps says which mappings [Bundle.RenderModules] records.
type Maps uint8

// The choices. With sources, their text is quoted while the module is at hand.
const (
	NoMaps Maps = iota
	MapsWithoutSources
	MapsWithSources
)

// RenderModules writes the text of every module, in parallel. Each file must have its Name. The cache may be nil.
// Text that is going to be parsed again gets traces in the place of mappings.
func (b *Bundle) RenderModules(maps Maps, isTraced bool, cache *render.Cache) {
	var modules []*Module
	for _, f := range b.Files {
		f.withMaps, f.isTraced = maps != NoMaps && !isTraced, isTraced
		modules = append(modules, f.Modules...)
	}
	// The largest come first, so that no core is left with one at the end.
	slices.SortFunc(modules, func(x, y *Module) int { return cmp.Compare(len(y.File.Text), len(x.File.Text)) })
	renderers := make([]render.Renderer, parallel.Workers())
	parallel.Each(len(modules), func(worker, i int) {
		m := modules[i]
		defer func() {
			if failure := recover(); failure != nil {
				m.file.log.Crash(m.File, failure)
				renderers[worker] = render.Renderer{}
			}
		}()
		m.render(&renderers[worker], maps, cache)
	})
}
