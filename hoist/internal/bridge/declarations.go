package bridge

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// A plugin can have Rollup bundle type declarations: it returns them as a module's
// code, with a made-up tree of JavaScript that has the same names in the same places.
// That is how rollup-plugin-dts works. Trees are ignored here, so such code goes
// to the linker for declarations, and the files then pass through the output hooks.

// isDeclarations reports whether code that came with a tree is declarations.
func isDeclarations(id string, text []byte) bool {
	if resolve.IsDeclaration(id) {
		return true
	}
	if isJavaScript(text) {
		return false
	}
	_, err := dts.Requests(text)
	return err == nil
}

func (m *module) outlineDeclarations(ms *Modules, log *diag.Log) (result outline) {
	requests, err := dts.Requests(m.code.Text)
	if err != nil {
		file := graph.NewFile(ms.Options.Dir, m.target.Path)
		file.Text = string(m.code.Text)
		log.Errorf(file, err.Span, "%s", err.Text).As(diag.ParseError)
	}
	for _, r := range requests {
		key := importKey{r.Specifier, analyze.StaticImport}
		if _, isKnown := m.imports[key]; !isKnown {
			m.imports[key] = len(result.Requests)
			result.Requests = append(result.Requests, request{Specifier: r.Specifier, Builtin: ms.resolve(r.Specifier, m.target.Path, key.kind)})
		}
	}
	return result
}

// A DeclarationEntry is an entry whose module is declarations.
type DeclarationEntry struct{ ID, Name string }

func (e *DeclarationEntry) outline() chunkOutline {
	return chunkOutline{Name: e.Name, FacadeModuleID: &e.ID, IsEntry: true, IsNamedAsEntry: true, ModuleIDs: []string{e.ID}, Exports: []string{}}
}

// DeclarationPatterns returns the pattern that a function chooses for each entry's file, or "".
func (h *Hooks) DeclarationPatterns(entries []DeclarationEntry) ([]string, error) {
	patterns := make([]string, len(entries))
	if !h.wants("fileNames") {
		return patterns, nil
	}
	outlines := make([]chunkOutline, len(entries))
	for i := range entries {
		outlines[i] = entries[i].outline()
	}
	names, err := ask[[]output.FileNames](h, "fileNames", outlines)
	for i := range names {
		patterns[i] = names[i].Pattern
	}
	return patterns, err
}

// RenderDeclarations passes declaration files through the hooks for chunks, and changes their text in place.
func (h *Hooks) RenderDeclarations(files []dts.File, entries []DeclarationEntry, fixed output.Addons) error {
	described, lists := make([]namedChunk, len(files)), make([][]moduleText, len(files))
	for i, file := range files {
		outline := chunkOutline{Name: graph.Stem(file.Name), Exports: []string{}}
		if at := slices.IndexFunc(entries, func(e DeclarationEntry) bool { return file.Entry != nil && e.ID == file.Entry.Path }); at >= 0 {
			outline = entries[at].outline()
		}
		outline.ModuleIDs, lists[i] = orEmpty(file.Modules), make([]moduleText, len(file.Modules))
		if outline.IsEntry && !slices.Contains(file.Modules, file.Entry.Path) {
			outline.ModuleIDs, lists[i] = append(outline.ModuleIDs, file.Entry.Path), append(lists[i], moduleText{})
		}
		described[i] = namedChunk{outline, file.Name, []string{}, map[string][]string{}, []string{}}
		h.declarations = append(h.declarations, &output.Chunk{FileName: file.Name, MapFileName: file.Name + ".map", Map: file.Map})
	}
	if err := h.tell("chunks", described, nil); err != nil {
		return err
	}
	if err := h.tell("modules", lists, make([][]byte, len(files))); err != nil {
		return err
	}
	addons, err := h.askForAddons(len(files), fixed)
	if err != nil {
		return err
	}
	codes := make([]string, len(files))
	for i, around := range addons {
		var text rope.Text
		for _, part := range []string{around.Banner, around.Intro, string(files[i].Text), around.Outro, around.Footer} {
			text.Line(part)
		}
		text.End()
		codes[i] = text.String()
		files[i].Text = []byte(codes[i])
	}
	if !h.wants("renderChunks") {
		return nil
	}
	rendered, err := h.renderChunks(nil, codes)
	for i := range rendered {
		files[i].Text = []byte(rendered[i].Code)
	}
	return err
}
