package bridge

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Modules holds what Node has loaded. Node has each module parsed as soon as the
// plugins are done with it, and in the end tells where each import leads. From then
// on this stands for the plugins when a graph is loaded, and has every answer at hand.
type Modules struct {
	// Options are those for loading a graph. Variants holds those that the config foresees.
	Options  graph.Options
	Variants []graph.Variant
	// LeavesPackages keeps the resolver from looking for packages, which only plugins may do.
	LeavesPackages bool

	mutex sync.RWMutex
	byID  map[string]*module
	// found holds the resolutions whose ID is more than their path.
	found map[string]resolve.Resolution

	// The rest is set by Link.
	Entries []Entry
	// linked is in the order of Node's list.
	linked    []*module
	externals map[string]*module
	hasMaps   bool
	// areDeclarations reports that plugins have made a module into declarations, which are then all that is bundled.
	areDeclarations atomic.Bool
}

type module struct {
	target graph.Target
	code   graph.Code
	// imports holds the index of each among those that Node was told of, and targets runs parallel to those.
	imports map[importKey]int
	targets []*module
	traits

	// Either the map from its code to its sources or, if nothing has moved, the text that it was loaded with.
	sourceMap, original []byte
}

type importKey struct {
	specifier string
	kind      analyze.RequestKind
}

// traits are what plugins and options say of a module.
type traits struct {
	// SideEffects is "none", "no-treeshake" or empty.
	SideEffects      string
	SyntheticExports string
	Context          string
}

// An Entry is a module that Node wants a file for.
type Entry struct {
	ID        string `json:"-"`
	Module    int
	Name      string
	IsEmitted bool
	FileName  string
	Signature any
}

// add replaces any module of the same ID.
func (ms *Modules) add(id string, text []byte, isFromPlugin bool) *module {
	m := &module{imports: map[importKey]int{}}
	m.code.Text, m.code.FromPlugin = text, isFromPlugin
	if isFromPlugin {
		m.code.Trace = m.trace
	}
	ms.mutex.Lock()
	defer ms.mutex.Unlock()
	resolution, isFound := ms.found[id]
	if !isFound {
		resolution = resolve.Resolution{Path: id}
	}
	if ms.byID == nil {
		ms.byID = map[string]*module{}
	}
	m.target.Resolution, ms.byID[id] = resolution, m
	return m
}

func (ms *Modules) find(id string) *module {
	ms.mutex.RLock()
	defer ms.mutex.RUnlock()
	return ms.byID[id]
}

// AddMaps takes in the origins of the modules that plugins have changed.
func (ms *Modules) AddMaps(call Call) error {
	var params struct {
		Origins []struct {
			ID            string
			Map, Original *int
		}
	}
	texts, err := call.Decode(&params)
	for _, origin := range params.Origins {
		if m := ms.find(origin.ID); origin.Map != nil {
			m.sourceMap = texts[*origin.Map]
		} else {
			m.original = texts[*origin.Original]
		}
	}
	ms.hasMaps = true
	return err
}

// HasMaps reports whether [Modules.AddMaps] has been called, so that sources may be traced.
func (ms *Modules) HasMaps() bool { return ms.hasMaps }

// AreDeclarations reports whether plugins have made the modules into declarations, as rollup-plugin-dts does.
func (ms *Modules) AreDeclarations() bool { return ms.areDeclarations.Load() }

func (m *module) trace(text string) (*sourcemap.Source, error) {
	if m.sourceMap == nil {
		return sourcemap.NewEditedSource(m.target.Path, text, asString(m.original)), nil
	}
	origin, err := sourcemap.Parse(m.sourceMap)
	if err != nil {
		return nil, err
	}
	return sourcemap.NewSource(m.target.Path, text, origin), nil
}

// asString returns bytes that never change as a string.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Link takes in Node's list of the modules that the entries reach.
func (ms *Modules) Link(call Call) error {
	var params struct {
		Modules []struct {
			ID string
			// Specifier is set for an external.
			Specifier  string
			Attributes map[string]string
			// Targets indexes Modules, or is -1 for an import that the resolver is to explain.
			Targets []int
			traits
		}
		Entries []Entry
	}
	if _, err := call.Decode(&params); err != nil {
		return err
	}
	ms.linked, ms.externals = make([]*module, len(params.Modules)), map[string]*module{}
	for i, listed := range params.Modules {
		m := ms.find(listed.ID)
		if listed.Specifier != "" {
			m = &module{target: graph.Target{Resolution: resolve.Resolution{Path: listed.Specifier, External: true}, Attributes: withClause(listed.Attributes)}}
			ms.externals[listed.Specifier] = m
		} else if m == nil {
			return errors.New("a module was never parsed: " + listed.ID)
		}
		m.traits, ms.linked[i] = listed.traits, m
	}
	for i, m := range ms.linked {
		m.targets = make([]*module, len(params.Modules[i].Targets))
		for j, target := range params.Modules[i].Targets {
			if target >= 0 {
				m.targets[j] = ms.linked[target]
			}
		}
	}
	ms.Entries = params.Entries
	for i := range ms.Entries {
		ms.Entries[i].ID = params.Modules[ms.Entries[i].Module].ID
	}
	return nil
}

func withClause(attributes map[string]string) string {
	if len(attributes) == 0 {
		return ""
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(attributes)) {
		value := syntax.Quote(attributes[key])
		if !syntax.IsIdentifierName(key) {
			key = syntax.Quote(key)
		}
		pairs = append(pairs, key+": "+value)
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// Resolve implements [graph.Plugins]. What Node has not met, such as the imports of a style sheet, is left to the resolver.
func (ms *Modules) Resolve(request graph.Import) (*graph.Target, error) {
	var target *module
	if request.Importer == "" {
		target = ms.find(request.Specifier)
	} else if importer := ms.find(request.Importer); importer != nil && importer.targets != nil {
		if i, isKnown := importer.imports[importKey{request.Specifier, request.Kind}]; isKnown {
			target = importer.targets[i]
		}
	}
	if target == nil {
		return nil, nil
	}
	return &target.target, nil
}

// Load implements [graph.Plugins].
func (ms *Modules) Load(resolution resolve.Resolution) (*graph.Code, error) {
	if m := ms.find(graph.IDOf(resolution)); m != nil {
		return &m.code, nil
	}
	return nil, nil
}

// MayWait implements [graph.Plugins].
func (ms *Modules) MayWait() bool { return false }

// Context is the function for [graph.Options.Context].
func (ms *Modules) Context(id string) string {
	if m := ms.find(id); m != nil {
		return m.Context
	}
	return ""
}

// of returns what Node knows as a module of a graph, or nil.
func (ms *Modules) of(m *graph.Module) *module {
	if m.Kind == graph.External {
		return ms.externals[m.ID]
	}
	return ms.find(m.ID)
}

// Complete gives a graph that has been loaded the rest of what Node has said.
func (ms *Modules) Complete(g *graph.Graph) {
	for id := range g.Modules {
		if m := ms.of(&g.Modules[id]); m != nil && g.Modules[id].Kind == graph.ES {
			g.Modules[id].SyntheticExports = m.SyntheticExports
		}
	}
	if !slices.EqualFunc(g.Entries, ms.Entries, func(a graph.Entry, b Entry) bool { return g.Modules[a.Module].ID == b.ID }) {
		return // One has failed to load, or the graph is that of a worker.
	}
	for i, entry := range ms.Entries {
		g.Entries[i].IsEmitted, g.Entries[i].FileName, g.Entries[i].Signature = entry.IsEmitted, entry.FileName, signatureOf(entry.Signature)
	}
}

// SideEffects returns the function for [shake.Options.SideEffects].
func (ms *Modules) SideEffects(g *graph.Graph) func(graph.ModuleID) shake.SideEffects {
	return func(id graph.ModuleID) shake.SideEffects {
		switch m := ms.of(&g.Modules[id]); {
		case m == nil:
			return shake.SideEffectsUnknown
		case m.SideEffects == "none":
			return shake.SideEffectsNo
		case m.SideEffects == "no-treeshake":
			return shake.NoTreeshake
		}
		return shake.SideEffectsYes
	}
}

// Included returns the indexes, in Node's list, of the modules of which something is in the bundle.
func (ms *Modules) Included(g *graph.Graph, live *shake.Result) []int {
	isIncluded := map[*module]bool{}
	for id := range g.Modules {
		if live.Modules[id].HasCode {
			isIncluded[ms.of(&g.Modules[id])] = true
		}
	}
	indexes := []int{}
	for i, m := range ms.linked {
		if isIncluded[m] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
