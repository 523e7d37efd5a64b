// Package chunk decides which modules ship together, and what the files import
// from each other. Whichever entry is loaded, modules run in their native order.
package chunk

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// Runtime is the binding under which chunks pass the runtime around.
const Runtime link.BindingID = -1

// Options describe the output.
type Options struct {
	// Split allows several chunks.
	Split bool
	// IsModule reports that chunks have namespaces, as ES modules do, which can stand for those of their sources.
	IsModule bool

	// Manual names the chunks of some modules. What these import goes with them, unless OnlyExplicitManual.
	Manual             map[graph.ModuleID]string
	OnlyExplicitManual bool

	// PreserveModules asks for a chunk for each module.
	PreserveModules bool
	// Root, if not empty, is the real path of the folder that preserved modules in it are named from.
	Root string
	// VirtualDir is the folder for preserved modules that are no files. The default is "_virtual".
	VirtualDir string
	// RollupNames lays out installed modules under "node_modules" and not "vendor", and takes a "?" in a path for the start of a query.
	RollupNames bool
}

// A Graph is the chunks of one output.
type Graph struct {
	// Chunks starts with one for each entry, in the entries' order.
	Chunks []*Chunk
	// Lazy says how import() gets at each of its targets, if the output is split.
	Lazy map[graph.ModuleID]Lazy
	// Layout is set if modules are preserved.
	Layout Layout

	hasObject []bool
}

// A Chunk is the contents of one file.
type Chunk struct {
	// Index is its place in [Graph.Chunks].
	Index int
	// Name is [name] in its file's name.
	Name string
	// Facade is the module whose exports, directives and hashbang it has, or [graph.NoModule].
	Facade graph.ModuleID
	// IsEntry reports that consumers import it, as they do every preserved module.
	IsEntry bool
	// IsCyclic reports that it may be imported while it is still loading.
	IsCyclic bool

	// Dependencies holds what it imports, in order.
	Dependencies []*Dependency
	HasRuntime   bool
	// Namespaces holds the flat modules whose namespace object it makes.
	Namespaces []graph.ModuleID
	// Defines holds the wrapped modules that it puts in the runtime's table.
	Defines []graph.ModuleID
	// Steps holds the modules that it runs, in order: a flat one by its code, a wrapped one by a call.
	Steps   []graph.ModuleID
	Exports link.Exports
	// AddedExports counts those that an entry has only for other chunks: see [graph.Signature].
	AddedExports int

	atoms []atom
	// isManual reports that the user chose its modules, so that it is never split.
	isManual bool
	// roots holds those of its Steps that loading can start from.
	roots        []graph.ModuleID
	dependencies map[Source]*Dependency
	imported     map[link.BindingID]bool
	names        map[link.BindingID]string // of its exports
	bindings     map[string]link.BindingID // the same, the other way round
}

// UsesRuntime reports whether the chunk has the runtime, or imports it.
func (c *Chunk) UsesRuntime() bool { return c.HasRuntime || c.imported[Runtime] }

// A Dependency is another chunk or an external, and what is imported from it.
type Dependency struct {
	Source
	Imports []Import
}

// A Source is a chunk or an external.
type Source struct {
	// Chunk is nil for an external.
	Chunk    *Chunk
	External graph.ModuleID
}

// An Import is a binding, and the name under which a [Dependency] exports it.
type Import struct {
	link.Export
	// IsWhole reports that the binding is the dependency's own namespace.
	IsWhole bool
}

// A Lazy is the file that an import() loads.
type Lazy struct {
	Chunk *Chunk
	// Export holds the target's namespace. It is empty if that is the chunk's
	// own, or if the target is wrapped, so that the runtime has it.
	Export string
}

// A builder is the state of one [Build].
type builder struct {
	Options
	*Graph
	program  *link.Program
	live     *shake.Result
	wrapping link.Wrapping

	roots       []root
	isRoot      map[graph.ModuleID]bool
	publicNames map[graph.ModuleID]map[link.BindingID]string
	// chunkOf is indexed by atom.
	chunkOf []*Chunk
	// startUp marks the steps of the only entry, if all of them have run before any import() can end.
	startUp []bool
	// effectsBelow holds, for each skippable module, the nearest ones that it imports which are not.
	effectsBelow [][]graph.ModuleID
	log          *diag.Log
}

// Build makes the chunk graph of one output.
func Build(program *link.Program, live *shake.Result, wrapping link.Wrapping, options Options, log *diag.Log) *Graph {
	b := &builder{
		Options: options, program: program, live: live, wrapping: wrapping, log: log,
		Graph:  &Graph{hasObject: make([]bool, len(program.Modules))},
		isRoot: map[graph.ModuleID]bool{}, publicNames: map[graph.ModuleID]map[link.BindingID]string{},
		chunkOf: make([]*Chunk, 2*len(program.Modules)+1),
	}
	b.findRoots()
	b.findObjects()
	b.findSteps()
	if options.Split {
		b.split()
	} else {
		b.gather()
	}
	b.linkChunks()
	return b.Graph
}

// gather puts all of the one entry's program in one chunk.
func (b *builder) gather() {
	var atoms []atom
	for _, id := range b.program.Order {
		if b.wrapping.Has(id) {
			atoms = append(atoms, b.definition(id))
		}
	}
	if len(atoms) > 0 {
		atoms = append(atoms, b.runtime())
	}
	for _, id := range b.roots[0].steps {
		atoms = append(atoms, atom(id))
	}
	c := b.newChunk(atoms)
	b.Chunks = []*Chunk{c}
	for _, id := range b.externalsOf(c) {
		c.dependOn(Source{External: id})
	}
}

func (c *Chunk) dependOn(from Source) *Dependency {
	if c.dependencies[from] == nil {
		if c.dependencies == nil {
			c.dependencies = map[Source]*Dependency{}
		}
		c.dependencies[from] = &Dependency{Source: from}
		c.Dependencies = append(c.Dependencies, c.dependencies[from])
	}
	return c.dependencies[from]
}
