package bridge

import (
	"bytes"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
)

// A chunkOutline is Rollup's PreRenderedChunk.
type chunkOutline struct {
	Name           string   `json:"name"`
	FacadeModuleID *string  `json:"facadeModuleId"`
	IsEntry        bool     `json:"isEntry"`
	IsDynamicEntry bool     `json:"isDynamicEntry"`
	ModuleIDs      []string `json:"moduleIds"`
	Exports        []string `json:"exports"`
	// IsNamedAsEntry reports that entryFileNames applies, and not chunkFileNames.
	IsNamedAsEntry bool `json:"isNamedAsEntry"`
}

// A namedChunk adds what can be said once all chunks have their preliminary names.
type namedChunk struct {
	chunkOutline
	FileName         string              `json:"fileName"`
	Imports          []string            `json:"imports"`
	ImportedBindings map[string][]string `json:"importedBindings"`
	DynamicImports   []string            `json:"dynamicImports"`
}

// A moduleText describes one of a chunk's modules. Size counts its bytes in the text that travels beside it.
type moduleText struct {
	Size            int      `json:"size"`
	RenderedExports []string `json:"renderedExports,omitempty"`
	RemovedExports  []string `json:"removedExports,omitempty"`
}

// orEmpty keeps a list from becoming null in JSON.
func orEmpty(list []string) []string { return append([]string{}, list...) }

// outlinesOf describes the chunks of one or more programs.
func outlinesOf(chunks []*output.Chunk) []chunkOutline {
	outlines := make([]chunkOutline, len(chunks))
	for i, c := range chunks {
		entry := c.Entry()
		outlines[i] = chunkOutline{
			Name: c.Chunk.Name, IsEntry: c.Chunk.IsEntry, IsNamedAsEntry: c.Chunk.IsEntry && (entry == nil || !entry.IsEmitted),
			ModuleIDs: []string{}, Exports: orEmpty(c.ExportNames()),
		}
		program := c.Program()
		if facade := c.Chunk.Facade; facade != graph.NoModule {
			outlines[i].FacadeModuleID = &program.Modules[facade].Source.ID
			outlines[i].IsDynamicEntry = program.Chunks.Lazy[facade].Chunk == c.Chunk
		}
		for _, m := range listedModules(c) {
			outlines[i].ModuleIDs = append(outlines[i].ModuleIDs, program.Modules[m.id].Source.ID)
		}
	}
	return outlines
}

// A listedModule is a module that plugins find in a chunk. Its text is nil if it has none.
type listedModule struct {
	id   graph.ModuleID
	text *format.Module
}

// listedModules leaves out the bundler's own stand-ins, and adds an entry that only passes on what others export.
func listedModules(c *output.Chunk) (listed []listedModule) {
	for _, m := range c.Modules {
		if m.Kind != graph.Interop && !m.IsSheetNames {
			listed = append(listed, listedModule{m.ID, m})
		}
	}
	facade := c.Chunk.Facade
	isListed := slices.ContainsFunc(listed, func(m listedModule) bool { return m.id == facade })
	if facade != graph.NoModule && !isListed && !c.Program().Live.Modules[facade].HasCode {
		listed = append(listed, listedModule{id: facade})
	}
	return listed
}

func describeNamed(chunks []*output.Chunk) []namedChunk {
	described := make([]namedChunk, len(chunks))
	for i, outline := range outlinesOf(chunks) {
		c := chunks[i]
		described[i] = namedChunk{outline, c.FileName, []string{}, map[string][]string{}, orEmpty(c.DynamicImports())}
		for _, imported := range c.Imports() {
			described[i].Imports = append(described[i].Imports, imported.FileName)
			described[i].ImportedBindings[imported.FileName] = orEmpty(imported.Names)
		}
	}
	return described
}

// describeModules returns a chunk's modules, and their texts in a row.
func describeModules(c *output.Chunk) ([]moduleText, []byte) {
	var pieces [][]byte
	described := []moduleText{}
	program := c.Program()
	for _, listed := range listedModules(c) {
		var description moduleText
		if listed.text != nil {
			description.Size = listed.text.Size()
			pieces = append(append(pieces, listed.text.Text.Hoisted.Pieces...), listed.text.Text.Body.Pieces...)
		}
		m := &program.Modules[listed.id]
		for _, export := range m.Exports {
			switch {
			case export.From.Request != analyze.NoRequest:
			case m.Kind != graph.ES || program.Live.Bindings[m.BindingOf(export.Symbol)].IsLive:
				description.RenderedExports = append(description.RenderedExports, export.Name)
			default:
				description.RemovedExports = append(description.RemovedExports, export.Name)
			}
		}
		described = append(described, description)
	}
	return described, bytes.Join(pieces, nil)
}
