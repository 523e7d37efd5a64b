package bridge

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Hooks put the questions of one output to Node, where a hook or a function in the config has a say.
type Hooks struct {
	call Call
	// Questions lists those that Node wants to be asked.
	Questions []string
	// Tables holds what functions of a module have returned for each. Those
	// of externals are keyed by the specifier, and ManualChunks by the ID.
	Tables struct {
		Paths, Places, Globals, ManualChunks map[string]string
		Interops                             map[string]format.Interop
	}

	chunks  []*output.Chunk
	indexes map[*format.File]int
	// declarations stand in for chunks where plugins have made declarations. They have only names and maps.
	declarations []*output.Chunk
}

// NewHooks returns the hooks for a request to generate an output.
func NewHooks(call Call) (*Hooks, error) {
	h := &Hooks{call: call, indexes: map[*format.File]int{}}
	_, err := call.Decode(h)
	return h, err
}

func (h *Hooks) wants(question string) bool { return slices.Contains(h.Questions, question) }

// ask returns Node's answer to a question that has no texts.
func ask[T any](h *Hooks, question string, params any) (answer T, err error) {
	_, err = h.call.Ask(question, params, nil, &answer)
	return answer, err
}

// tell passes on what Node only needs to know, if it wants to.
func (h *Hooks) tell(question string, params any, texts [][]byte) (err error) {
	if h.wants(question) {
		_, err = h.call.Ask(question, params, texts, nil)
	}
	return err
}

// ApplyToFormat adds the hooks that write parts of modules. They have no way
// to fail, but after a failure no question is answered, which ends the output.
func (h *Hooks) ApplyToFormat(options *format.Options) {
	options.Paths, options.Places, options.Globals, options.Interops = h.Tables.Paths, h.Tables.Places, h.Tables.Globals, h.Tables.Interops
	options.Hooks.ImportMeta = when(h.wants("importMeta"), h.importMeta)
	options.Hooks.DynamicImport = when(h.wants("dynamicImport"), h.dynamicImport)
}

func (h *Hooks) importMeta(m *format.Module, property string) format.MetaValue {
	value, _ := ask[format.MetaValue](h, "importMeta", map[string]any{"chunk": h.indexes[m.In()], "moduleId": m.Source.ID, "property": property})
	return value
}

func (h *Hooks) dynamicImport(m *format.Module, target graph.ModuleID, file *format.File) (left, right string, ok bool) {
	index := h.indexes[m.In()]
	site := map[string]any{"chunk": index, "moduleId": m.Source.ID, "targetModuleId": nil, "targetChunk": -1}
	if target != graph.NoModule {
		site["targetModuleId"] = h.chunks[index].Program().Modules[target].Source.ID
	}
	if file != nil {
		site["targetChunk"] = h.indexes[file]
	}
	answer, _ := ask[*struct{ Left, Right string }](h, "dynamicImport", site)
	if answer == nil {
		return "", "", false
	}
	return answer.Left, answer.Right, true
}

// ApplyToOutput adds the hooks that see whole files.
func (h *Hooks) ApplyToOutput(options *output.Options) {
	if h.wants("sanitize") {
		options.SanitizeFileName = func(name string) string {
			sanitized, _ := ask[string](h, "sanitize", name)
			return sanitized
		}
	}
	if h.wants("sources") {
		options.Hooks.MapSources = h.mapSources
	}
	fixed := options.Addons
	options.Hooks.Addons = func(chunks []*output.Chunk) ([]output.Addons, error) { return h.addons(chunks, fixed) }
	options.Hooks.FileNames = when(h.wants("fileNames"), h.fileNames)
	options.Hooks.AssetFileName = when(h.wants("assetFileName"), h.assetFileName)
	options.Hooks.RenderChunks = when(h.wants("renderChunks"), h.renderChunks)
	options.Hooks.AugmentHash = when(h.wants("augmentHash"), func([]*output.Chunk) ([]string, error) { return ask[[]string](h, "augmentHash", nil) })
}

func (h *Hooks) fileNames(chunks []*output.Chunk) ([]output.FileNames, error) {
	return ask[[]output.FileNames](h, "fileNames", outlinesOf(chunks))
}

func (h *Hooks) assetFileName(name string, content []byte) (pattern string) {
	h.call.Ask("assetFileName", name, [][]byte{content}, &pattern)
	return pattern
}

// Announce tells Node of the chunks, which have their preliminary names.
func (h *Hooks) Announce(chunks []*output.Chunk) (err error) {
	h.chunks = chunks
	for i, c := range chunks {
		h.indexes[c.File] = i
	}
	if h.wants("chunks") {
		_, err = ask[any](h, "chunks", describeNamed(chunks))
	}
	return err
}

// addons is the first hook after the modules have their text, so it tells Node of that too.
func (h *Hooks) addons(chunks []*output.Chunk, fixed output.Addons) ([]output.Addons, error) {
	if h.wants("modules") {
		lists, texts := make([][]moduleText, len(chunks)), make([][]byte, len(chunks))
		for i, c := range chunks {
			lists[i], texts[i] = describeModules(c)
		}
		if _, err := h.call.Ask("modules", lists, texts, nil); err != nil {
			return nil, err
		}
	}
	return h.askForAddons(len(chunks), fixed)
}

func (h *Hooks) askForAddons(chunks int, fixed output.Addons) ([]output.Addons, error) {
	if !h.wants("addons") {
		return slices.Repeat([]output.Addons{fixed}, chunks), nil
	}
	return ask[[]output.Addons](h, "addons", nil)
}

func (h *Hooks) mapSources(sources []string, mapPath string) (renamed []string, ignored []bool, err error) {
	answers, err := ask[[]struct {
		Path      string
		IsIgnored bool
	}](h, "sources", map[string]any{"sources": orEmpty(sources), "mapPath": mapPath})
	renamed, ignored = slices.Clone(sources), make([]bool, len(sources))
	for i, answer := range answers {
		renamed[i], ignored[i] = answer.Path, answer.IsIgnored
	}
	return renamed, ignored, err
}

func (h *Hooks) renderChunks(_ []*output.Chunk, codes []string) ([]output.Rendered, error) {
	texts := make([][]byte, len(codes))
	for i, code := range codes {
		texts[i] = unsafe.Slice(unsafe.StringData(code), len(code))
	}
	// Each indexes the texts. An answer is null for code that has not changed.
	var answers []struct{ Code, Map *int }
	texts, err := h.call.Ask("renderChunks", nil, texts, &answers)
	if err != nil {
		return nil, err
	}
	rendered := make([]output.Rendered, len(codes))
	for i, answer := range answers {
		rendered[i].Code = codes[i]
		if answer.Code != nil {
			rendered[i].Code = asString(texts[*answer.Code])
		}
		if answer.Map != nil {
			rendered[i].Map, err = sourcemap.Parse(texts[*answer.Map])
		}
		if err != nil {
			return nil, fmt.Errorf("a renderChunk hook gave a source map that cannot be used: %w", err)
		}
	}
	return rendered, nil
}
