// Package assets adds to an output what its code needs besides modules: style
// sheets, the files that URLs name, and the bundles of workers.
package assets

import (
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// Options describe the output.
type Options struct {
	// Dir is the working folder's real path.
	Dir      string
	Resolver *resolve.Resolver
	// HasFolder reports that the output can have more than one file.
	HasFolder       bool
	PreserveModules bool
	Minify, Maps    bool
	// SealWorker returns the program of a worker's script, in one chunk. It reports false after it logs an error.
	SealWorker func(path string) (render.Program, bool)
}

// A Collector fills one output's bundle.
type Collector struct {
	// Inputs holds the files that it has read.
	Inputs []string
	// Files describes what it has added, besides chunks of the entries' program.
	Files []File

	options Options
	bundle  *output.Bundle
	log     *diag.Log
	// entries, workers and copies hold the output's files by the path of their source.
	entries map[string]*output.Chunk
	workers map[workerKey]*output.Chunk
	copies  map[string]*output.Asset
}

// A File is a style sheet, a copy or a worker. Just one of the three is set.
type File struct {
	Sheet  *output.Sheet
	Copy   *output.Asset
	Worker *output.Chunk
	// Sources holds what it is made of.
	Sources []Source
}

// A Source is a file that goes into a [File].
type Source struct {
	Path string
	// Size is its length on disk, and Bytes what it takes in the output.
	Size, Bytes int
}

// NewCollector returns a collector for an empty bundle.
func NewCollector(bundle *output.Bundle, options Options, log *diag.Log) *Collector {
	return &Collector{
		options: options, bundle: bundle, log: log,
		entries: map[string]*output.Chunk{}, workers: map[workerKey]*output.Chunk{}, copies: map[string]*output.Asset{},
	}
}

// AddProgram is like [output.Bundle.AddProgram], and adds all that the program's live code needs too.
func (c *Collector) AddProgram(program render.Program, options format.Options) ([]*output.Chunk, error) {
	options.SheetFiles = map[*css.Sheet]string{}
	chunks, err := c.bundle.AddProgram(program, options)
	if err != nil || c.log.Failed() {
		return chunks, err
	}
	for i, entry := range program.Entries {
		c.entries[program.Modules[entry.Module].Path] = chunks[i]
	}
	if slices.ContainsFunc(program.Modules, func(m link.Module) bool { return m.Sheet != nil }) {
		c.addSheets(program, chunks, options.SheetFiles)
	}
	return chunks, c.followURLs(chunks, options)
}

// copy adds a file as it is, and returns its name in the output.
func (c *Collector) copy(path string) string {
	if c.copies[path] == nil {
		content, err := graph.ReadFile(path)
		if err != nil {
			c.log.Errorf(graph.NewFile(c.options.Dir, path), diag.WholeFile, "%s", graph.CannotRead(err))
		}
		c.copies[path], c.Inputs = c.bundle.AddAsset(filepath.Base(path), content), append(c.Inputs, path)
		c.Files = append(c.Files, File{Copy: c.copies[path], Sources: []Source{{path, len(content), len(content)}}})
	}
	return c.copies[path].FileName
}
