package output

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// A Chunk is a file of code. [format.File] tells its modules, its export mode and its preliminary name.
type Chunk struct {
	*format.File
	// FileName is relative to [Options.Dir], with "/" between its parts. Until
	// [Bundle.Generate] has ended, it has a placeholder for each hash.
	FileName string

	// The rest is set by Generate. Code and Map are in pieces that must not be changed.
	Code, Map [][]byte
	// MapFileName is empty unless the map is a file of its own.
	MapFileName string
	// RuntimeSize counts the bytes of the runtime and the helpers.
	RuntimeSize  int
	IsExecutable bool

	program  render.Program
	format   *format.Options
	siblings []*Chunk

	names FileNames
	// extension, if not empty, replaces that of the pattern for its name.
	extension string
	addons    Addons
	text      rope.Text
	// extra is what the hash covers besides the text.
	extra []byte
	hash  string
}

// Program returns the program that the chunk is part of.
func (c *Chunk) Program() render.Program { return c.program }

// Entry returns the entry that the chunk is the file of, or nil.
func (c *Chunk) Entry() *graph.Entry {
	if c.Chunk.Index < len(c.program.Entries) {
		return &c.program.Entries[c.Chunk.Index]
	}
	return nil
}

// AugmentHash makes the chunk's hash cover more, such as a file that is named after it. Call it before [Bundle.Generate].
func (c *Chunk) AugmentHash(data []byte) { c.extra = append(c.extra, data...) }

// ExportNames returns what the file exports, with "*path" for an "export *" from an external.
func (c *Chunk) ExportNames() (names []string) {
	for _, export := range c.Chunk.Exports.Named {
		names = append(names, export.Name)
	}
	for _, star := range c.Chunk.Exports.Stars {
		if m := &c.program.Modules[star]; m.Kind == graph.External {
			names = append(names, "*"+m.Path)
		}
	}
	return names
}

// An Import is a file that a chunk imports, and the names that it takes from that, with "*" for all.
type Import struct {
	// FileName is a chunk's, or the specifier of an external.
	FileName string
	Names    []string
}

// Imports returns what the file imports, in order.
func (c *Chunk) Imports() []Import {
	imports := make([]Import, len(c.Chunk.Dependencies))
	for i, dependency := range c.Chunk.Dependencies {
		imports[i].FileName = c.fileNameOf(dependency.Source)
		for _, record := range dependency.Imports {
			if record.IsWhole {
				record.Name = "*"
			}
			imports[i].Names = append(imports[i].Names, record.Name)
		}
	}
	return imports
}

// DynamicImports returns the files and externals that its calls of import() load, once each.
func (c *Chunk) DynamicImports() (fileNames []string) {
	isListed := map[chunk.Source]bool{{Chunk: c.Chunk}: true}
	for _, m := range c.Modules {
		for request, target := range m.DynamicImports() {
			source := chunk.Source{Chunk: c.program.Chunks.Lazy[target].Chunk}
			if c.program.Modules[target].Kind == graph.External {
				source.External = target
			} else if source.Chunk == nil {
				continue
			}
			if m.Keeps(request.Span.Start) && !isListed[source] {
				isListed[source], fileNames = true, append(fileNames, c.fileNameOf(source))
			}
		}
	}
	return fileNames
}

func (c *Chunk) fileNameOf(source chunk.Source) string {
	if source.Chunk != nil {
		return c.siblings[source.Chunk.Index].FileName
	}
	return c.ExternalPath(source.External)
}
