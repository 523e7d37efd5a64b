// Package emit writes the files of one output. It copies each module's own
// text, applies the sites that the earlier stages have planned and its own,
// and puts the format's imports, exports and wrapper around the result.
package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Format is a module system.
type Format string

// The formats. All but ES are scripts: their code is the body of a function.
const (
	ES   Format = "es"
	CJS  Format = "cjs"
	IIFE Format = "iife"
	UMD  Format = "umd"
	AMD  Format = "amd"
)

// Options describe the output. They have been checked, and have their defaults filled in.
type Options struct {
	Format              Format
	ES5, Minify, IsNode bool

	// Dir is the absolute folder that the files' names start from.
	Dir string
	// EntryNames and ChunkNames are patterns with [name], [hash] and [format].
	// If FileName is set, it is the name of the only file.
	FileName, EntryNames, ChunkNames string

	// Name is the global of IIFE and UMD output, and Globals holds those of the externals.
	Name    string
	Globals map[string]string
	// Extend adds named exports to that global, if it exists.
	Extend   bool
	Exports  ExportMode
	ESModule ESModule
	Interop  Interop

	Banner, Footer, Intro, Outro string

	Maps, MapsExcludeSources bool

	// Cache may be nil.
	Cache *Cache
}

// A Program is all that sealing has found out about one output.
type Program struct {
	*link.Program
	Live     *shake.Result
	Wrapping link.Wrapping
	Chunks   *chunk.Graph
}

// A File is the text of one chunk, in pieces that must not be changed.
type File struct {
	// Name is relative to [Options.Dir], with "/" between its parts.
	Name      string
	Chunk     *chunk.Chunk
	Code, Map [][]byte
	// RuntimeSize counts the bytes of the runtime and the helpers.
	RuntimeSize int
	HasHashbang bool
	// Sizes holds the bytes that each module takes, before any minifying.
	Sizes []Size
	// Renames returns the top-level variables whose name had to change.
	Renames func() []Rename
}

// A Size is the length of a module's text in a file.
type Size struct {
	Module graph.ModuleID
	Bytes  int
}

// A Rename is a variable and its name in a file.
type Rename struct {
	Binding link.BindingID
	Name    string
}

// A bundle is the state of one [Render].
type bundle struct {
	Program
	Options
	log *diag.Log

	// prefix starts the names of the runtime and the helpers.
	prefix string
	// features holds the conditions under which parts of helpers are written.
	features map[string]bool
	// variables holds the bindings of flat modules, as their own files name them.
	variables []variable
	// observed marks the wrapped modules' variables that an ES file exports, and so has to copy when they change.
	observed map[link.BindingID]bool

	files   []*file
	writers []writer
}

// Render returns the files of an output, or nil if it logs an error.
func Render(program Program, options Options, log *diag.Log) []File {
	b := &bundle{
		Program: program, Options: options, log: log,
		variables: make([]variable, len(program.Bindings)),
		writers:   make([]writer, parallel.Workers()),
	}
	b.choosePrefix()
	for _, c := range program.Chunks.Chunks {
		b.files = append(b.files, newFile(b, c))
	}
	b.findObserved()
	b.findFeatures()
	own := make([][]link.BindingID, len(b.files))
	parallel.Each(len(b.files), func(_, i int) { own[i] = b.files[i].declareOwn() })
	parallel.Each(len(b.files), func(_, i int) { b.files[i].chooseNames(own[i]) })
	b.check()
	if log.Failed() {
		return nil
	}
	b.nameFiles()
	b.writeModules(options.Maps)

	files := make([]File, len(b.files))
	parallel.Each(len(files), func(_, i int) { files[i] = b.files[i].finish() })
	if log.Failed() {
		return nil
	}
	return files
}

// writeModules writes the text of every module, in parallel.
func (b *bundle) writeModules(withMaps bool) {
	var modules []*module
	for _, f := range b.files {
		modules = append(modules, f.modules...)
	}
	b.writeAll(modules, withMaps)
}

// choosePrefix picks a prefix that no source has used, as a bundle that is bundled again has.
func (b *bundle) choosePrefix() {
	var used []string
	for i := range b.Modules {
		for _, name := range b.Modules[i].ReservedNames {
			if strings.HasPrefix(name, analyze.GeneratedPrefix) {
				used = append(used, name)
			}
		}
	}
	b.prefix = analyze.GeneratedPrefix + "_"
	for n := 2; slices.ContainsFunc(used, func(name string) bool { return strings.HasPrefix(name, b.prefix) }); n++ {
		b.prefix = analyze.GeneratedPrefix + strconv.Itoa(n) + "_"
	}
}

// generated returns a name of the bundler's own, such as "__feopack_import__".
func (b *bundle) generated(name string) string { return b.prefix + name + "__" }

// constant and mutable return the keywords that declare a variable.
func (b *bundle) constant() string { return b.modern("const", "var") }
func (b *bundle) mutable() string  { return b.modern("let", "var") }

// modern chooses between two ways to write something, by the target.
func (b *bundle) modern(text, es5 string) string {
	if b.ES5 {
		return es5
	}
	return text
}

// thunk returns a function that gives the value of an expression.
func (b *bundle) thunk(value string) string {
	return b.modern("() => "+value, "function () { return "+value+"; }")
}

// finish puts a file's parts together.
func (f *file) finish() File {
	text := f.assemble()
	runtimeSize := text.sizeOf(runtimeRole)
	if f.Minify {
		text, runtimeSize = f.minify(text)
	}
	text = f.frame(text)
	out := File{Name: f.name, Chunk: f.Chunk, RuntimeSize: runtimeSize, HasHashbang: f.hashbang() != "", Sizes: make([]Size, len(f.modules)), Renames: f.renames}
	out.Code = make([][]byte, 0, text.pieceCount()+2) // The link to the map may follow.
	for _, part := range text {
		out.Code = append(out.Code, part.pieces...)
	}
	for i, m := range f.modules {
		out.Sizes[i] = Size{m.id, m.body.size() + m.hoisted.size()}
	}
	if f.Maps {
		out.Map = sourcemap.Join(text.mappings(), f.mapOptions())
	}
	return out
}
