// Package report tells what is in a bundle and why, as JSON or as a web page.
package report

import (
	"cmp"
	"context"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// A Chunk is a rendered file as it is written.
type Chunk struct {
	*format.File
	// Path is relative to the working folder, or empty.
	Path string
	// Bytes includes the comment that leads to its source map.
	Bytes, RuntimeSize int
	// Lowered is its text before minifying, with traces, if the target has changed that.
	Lowered rope.Text
}

// A builder is the state of one [New].
type builder struct {
	*Report
	program render.Program
	// index holds each module's place in Modules, or unlisted.
	index []int
	// byFile holds the module of each text, and effects those that shaking found in its source.
	byFile  map[*diag.File]graph.ModuleID
	effects map[graph.ModuleID][]shake.Effect
}

const unlisted = -1

// New describes one output. Its chunks run parallel to the program's. If the
// published files cannot be bundled, it returns an error and a report without their figures.
func New(ctx context.Context, program render.Program, chunks []Chunk, published Package, settings Settings) (*Report, error) {
	reasons := Reasons{Wrapped: map[string]Reason{}, Effects: map[string]Reason{}, Fixes: map[string]Reason{}}
	b := &builder{program: program, Report: &Report{Version: version, Settings: settings, Effects: []Effect{}, Assets: []Asset{}, Reasons: reasons}}
	b.listModules()
	for _, c := range chunks {
		b.addFile(c)
	}
	for file, entry := range program.Entries {
		b.Entries = append(b.Entries, Entry{Module: b.index[entry.Module], File: file, Exports: []Export{}, Effects: []ModuleEffects{}, Advice: []Advice{}})
	}
	if !settings.Treeshake { // Nothing has looked for effects.
		return b.Report, nil
	}
	return b.Report, b.measureEntries(ctx, published)
}

// wrappers gives each reason for a wrapper its code in the stored format, and its usual fix.
var wrappers = map[link.Reason]struct{ code, fix string }{
	link.ByTable:    {"table", "use --linker flat"},
	link.ByCommonJS: {"commonjs", "import the package's ES build, or leave it out with --external"},
	link.ByEval:     {"eval", "if the code needs only globals, write (0, eval)(code)"},
	link.ByUsing:    {"using", "move the declaration into a block or a function"},
	link.ByRequire:  {"required", "make the module that requires it an ES module"},
	link.ByLaziness: {"lazy", "write to a folder with --dir, so that it gets a file of its own"},
	link.ByAwait:    {"async", "move the await into an async function, or into the entry"},
	link.ByImporter: {"imported", "unwrap the module that imports it"},
}

func (b *builder) addModule(id graph.ModuleID, importer *Importer) {
	m := &b.program.Modules[id]
	listed := Module{Path: m.File.Path, Kind: kindOf(m), BytesIn: m.Size, Importer: importer}
	if reason := b.program.Wrapping[id].Reason; reason != "" {
		listed.Wrapped = wrappers[reason].code
		b.Reasons.Wrapped[listed.Wrapped] = Reason{string(reason), wrappers[reason].fix}
	}
	b.index[id], b.Modules = len(b.Modules), append(b.Modules, listed)
}

const kindCSS = "css"

func kindOf(m *link.Module) string {
	switch {
	case m.Sheet != nil:
		return kindCSS
	case m.Kind == graph.External:
		return "external"
	case m.IsJSON:
		return "json"
	case m.Kind == graph.CommonJS:
		return "commonjs"
	}
	return "es"
}

func (b *builder) addFile(c Chunk) {
	file := len(b.Files)
	b.Files = append(b.Files, File{c.Path, c.Bytes, c.RuntimeSize})
	lowered := map[*diag.File]int{}
	for _, part := range c.Lowered {
		for i := range part.Traces {
			source, size := part.Traces[i].File()
			lowered[source] += size
		}
	}
	for _, module := range c.Modules {
		if module.Size() > 0 && b.source(module.ID) == module.ID {
			m := &b.Modules[b.index[module.ID]]
			m.BytesOut, m.File = cmp.Or(lowered[module.File], module.Size()), &file
		}
	}
	for _, rename := range c.Renames() {
		m := &b.Modules[b.moduleOf(rename.Binding)]
		m.Renames = append(m.Renames, Rename{b.program.Name(rename.Binding), rename.Name})
	}
}

// source sees through the interop modules, which no user has written.
func (b *builder) source(id graph.ModuleID) graph.ModuleID {
	if m := &b.program.Modules[id]; m.Kind == graph.Interop {
		return m.Targets[0]
	}
	return id
}

// moduleOf returns the index of the module that declares a binding.
func (b *builder) moduleOf(binding link.BindingID) int {
	return b.index[b.source(b.program.Bindings[binding].Module)]
}
