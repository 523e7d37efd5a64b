package assets

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// followURLs points each live new URL(…, import.meta.url) in some chunks to a file of the output.
func (c *Collector) followURLs(chunks []*output.Chunk, options format.Options) error {
	if !c.options.HasFolder {
		return nil
	}
	for _, chunk := range chunks {
		for _, m := range chunk.Modules {
			for _, found := range findURLs(m.Source) {
				if !m.Keeps(found.span.Start) {
					continue
				}
				fileName, err := c.fileFor(sourceAt(found.address, m.Path, c.options.Resolver), found.worker, chunk, options)
				if err != nil {
					return err
				}
				if fileName != "" {
					m.AddURL(found.meta, format.URL{Span: found.span, FileName: fileName, Suffix: found.suffix})
				}
			}
		}
	}
	return nil
}

// WorkersOf returns the paths of the scripts that a module may start workers from.
func WorkersOf(source *graph.Source, resolver *resolve.Resolver) (paths []string) {
	for _, found := range findURLs(source) {
		if found.worker == noWorker {
			continue
		}
		if path := sourceAt(found.address, source.Path, resolver); graph.IsScript(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// sourceAt returns the real path of the file that an address names from a module, or "".
func sourceAt(address, importer string, resolver *resolve.Resolver) string {
	if graph.IsScript(address) { // It may be named as it is after compiling: "./worker.js" for worker.ts.
		found, err := resolver.Resolve("./"+strings.TrimPrefix(address, "./"), importer, resolve.Import)
		if err != nil || found.External || found.Empty {
			return ""
		}
		return found.Path
	}
	name, err := url.PathUnescape(address)
	if err != nil {
		name = address
	}
	real, err := filepath.EvalSymlinks(filepath.Join(filepath.Dir(importer), filepath.FromSlash(name)))
	if info, statErr := os.Stat(real); err != nil || statErr != nil || !info.Mode().IsRegular() {
		return ""
	}
	return real
}

// fileFor returns the name of the output's file for a source that a URL in a chunk names, or "" if the URL stays.
func (c *Collector) fileFor(source string, worker workerKind, from *output.Chunk, options format.Options) (string, error) {
	switch {
	case source == "":
		return "", nil
	case c.entries[source] != nil:
		return c.entries[source].FileName, nil
	case !graph.IsScript(source):
		return c.copy(source), nil
	case worker != noWorker:
		return c.addWorker(source, worker, from, options)
	}
	return "", nil
}

// A workerKey tells the bundles of workers apart.
type workerKey struct {
	path   string
	format format.Format
}

// addWorker adds a worker's script as a program of its own. A worker shares no
// state with the code that starts it, so sharing chunks would gain little, and a classic one could not load them.
func (c *Collector) addWorker(source string, kind workerKind, from *output.Chunk, options format.Options) (string, error) {
	own, extension := workerOptions(kind, options, path.Ext(from.FileName))
	key := workerKey{source, own.Format}
	if known := c.workers[key]; known != nil {
		return known.FileName, nil
	}
	program, ok := c.options.SealWorker(source)
	if !ok {
		return "", nil
	}
	chunk, err := c.bundle.AddWorker(program, own, extension)
	if err != nil || c.log.Failed() {
		return "", err
	}
	c.workers[key] = chunk
	c.Files = append(c.Files, File{Kind: Worker, worker: chunk})
	return chunk.FileName, c.followURLs([]*output.Chunk{chunk}, own)
}

// workerOptions returns the format of a worker and its file's ending, given those of the file that starts it.
func workerOptions(kind workerKind, options format.Options, extension string) (format.Options, string) {
	starter := options.Format
	options.Name, options.Extend, options.NoConflict, options.Exports = "", false, false, format.ExportsAuto
	switch {
	case kind == classicWorker:
		options.Format, extension = format.IIFE, ".js"
	case kind == moduleWorker:
		options.Format, extension = format.ES, ".js"
	case starter != format.ES && starter != format.CJS:
		options.Format, extension = format.CJS, ".cjs"
	case extension == "": // A command has no ending, so its own says nothing of how Node reads it.
		extension = map[format.Format]string{format.ES: ".mjs", format.CJS: ".cjs"}[starter]
	}
	return options, extension
}
