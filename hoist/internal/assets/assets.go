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
	// Sheets holds the files for the styles of some scripts, by absolute paths. Those of any other go beside it.
	Sheets map[string][]string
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
	// indexOf holds each copy's place in Files.
	indexOf map[*output.Asset]int
}

// NewCollector returns a collector for an empty bundle.
func NewCollector(bundle *output.Bundle, options Options, log *diag.Log) *Collector {
	return &Collector{
		options: options, bundle: bundle, log: log,
		entries: map[string]*output.Chunk{}, workers: map[workerKey]*output.Chunk{},
		copies: map[string]*output.Asset{}, indexOf: map[*output.Asset]int{},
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
	if known := c.copies[path]; known != nil {
		return known.FileName
	}
	content, err := graph.ReadFile(path)
	if err != nil {
		c.log.Errorf(graph.NewFile(c.options.Dir, path), diag.WholeFile, "%s", graph.CannotRead(err))
	}
	if graph.IsSheet(path) {
		c.warnOfReferences(path, content)
	}
	asset := c.bundle.AddAsset(filepath.Base(path), content)
	c.copies[path], c.Inputs = asset, append(c.Inputs, path)
	index, isShared := c.indexOf[asset] // Equal files share a copy.
	if !isShared {
		index = len(c.Files)
		c.indexOf[asset], c.Files = index, append(c.Files, File{Kind: Copy, copy: asset})
	}
	c.Files[index].sources = append(c.Files[index].sources, Source{path, len(content), len(content)})
	return asset.FileName
}
