package bridge

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/assets"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An outline is what Node is told of a module that it has had parsed.
type outline struct {
	Requests []request `json:"requests,omitempty"`
	// Exports holds the names that it exports from its own code.
	Exports  []string         `json:"exports,omitempty"`
	Computed []computedImport `json:"computed,omitempty"`
	// Workers holds the IDs of the scripts that it starts, which plugins must get to see too.
	Workers []string `json:"workers,omitempty"`
}

type request struct {
	Specifier  string            `json:"specifier"`
	Kind       string            `json:"kind,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Reexports  []string          `json:"reexports,omitempty"`
	// Builtin saves Node an exchange if no plugin has an answer.
	Builtin *builtin `json:"builtin,omitempty"`
}

var kindNames = map[analyze.RequestKind]string{analyze.DynamicImport: "dynamic", analyze.Require: "require"}

// A builtin is what the resolver makes of a specifier.
type builtin struct {
	ID       string `json:"id"`
	External bool   `json:"external,omitempty"`
	// Listed reports that the options make it external, so that plugins have no say.
	Listed bool `json:"listed,omitempty"`
	Pure   bool `json:"pure,omitempty"`
}

// A computedImport is the place of an import()'s argument that is no string. Its column counts from 0.
type computedImport struct {
	Line       int               `json:"line"`
	Column     int               `json:"column"`
	Attributes map[string]string `json:"attributes,omitempty"`
}

// Parse takes in a module, and tells Node what it imports and exports. It logs only
// errors: warnings come again when the graph is loaded, if the module is part of that.
func (ms *Modules) Parse(call Call, log *diag.Log) error {
	var params struct {
		ID                    string
		IsFromPlugin, HasTree bool
		// HasType reports that it is imported with a type, such as "text".
		HasType bool
	}
	texts, err := call.Decode(&params)
	if err != nil {
		return err
	}
	var text []byte
	if len(texts) > 0 {
		text = texts[0]
	}
	m := ms.add(params.ID, text, params.IsFromPlugin)
	if !params.IsFromPlugin && !params.HasType && !graph.IsBundleable(m.target.Path) {
		// As under Rollup, a file such as "index.es6" is a script if it parses as one.
		own, err := graph.ReadText(m.target.Path)
		m.code.FromPlugin = err == nil && isJavaScript(own)
	}

	if params.HasTree && isDeclarations(params.ID, text) {
		ms.areDeclarations.Store(true)
		call.SetResult(m.outlineDeclarations(ms, log))
		return nil
	}

	var result outline
	var own diag.Log
	for i, variant := range ms.Variants {
		options := ms.Options
		options.Variant = variant
		source := graph.Inspect(options, m.target.Resolution, &m.code, &own)
		if source == nil { // Data and style sheets are read later.
			result.Exports = []string{"default"}
			break
		}
		indexes := ms.addRequests(m, source, &result)
		if i == 0 {
			result.addExports(source, indexes)
			result.addComputed(source)
			result.Workers = assets.WorkersOf(source, options.Resolver)
		}
	}
	for _, message := range own.Messages() {
		if !message.IsWarning {
			log.Add(*message)
		}
	}
	call.SetResult(result)
	return nil
}

func isJavaScript(text []byte) bool {
	_, err := new(syntax.Parser).Parse(text, syntax.Options{Goal: syntax.GoalDetect})
	return err == nil
}

// addRequests lists those of a source's requests that are new. It returns the index in the list of each one.
func (ms *Modules) addRequests(m *module, source *graph.Source, result *outline) []int {
	indexes := make([]int, len(source.Requests))
	for i := range source.Requests {
		r := &source.Requests[i]
		key := importKey{r.Specifier, r.Kind}
		index, isKnown := m.imports[key]
		switch {
		case r.Kind == analyze.Dropped:
			index = -1
		case !isKnown:
			index = len(result.Requests)
			m.imports[key] = index
			result.Requests = append(result.Requests, request{
				Specifier: r.Specifier, Kind: kindNames[r.Kind], Attributes: attributesOf(source.Tree, graph.AttributesOf(source.Tree, r)),
				Builtin: ms.resolve(r.Specifier, source.Path, r.Kind),
			})
		}
		indexes[i] = index
	}
	return indexes
}

func attributesOf(tree *syntax.Tree, object syntax.NodeID) map[string]string {
	if tree.Kind(object) != syntax.Object {
		return nil
	}
	attributes := map[string]string{}
	for _, node := range tree.List(tree.Object(object).Properties) {
		if property := node.Property(); node.Kind == syntax.Property && !node.Is(syntax.Computed) && tree.Kind(property.Value) == syntax.String {
			attributes[tree.StringValue(property.Key)] = tree.StringValue(property.Value)
		}
	}
	return attributes
}

func (o *outline) addExports(source *graph.Source, indexes []int) {
	forward := func(from analyze.RequestID, name string) {
		if index := indexes[from]; index >= 0 {
			o.Requests[index].Reexports = append(o.Requests[index].Reexports, name)
		}
	}
	for i := range source.Exports {
		if export := &source.Exports[i]; export.From.Request == analyze.NoRequest {
			o.Exports = append(o.Exports, export.Name)
		} else {
			forward(export.From.Request, export.Name)
		}
	}
	for _, star := range source.Stars {
		forward(star, "*")
	}
	if !source.Tree.IsModule && len(o.Exports) > 0 && !slices.Contains(o.Exports, "default") {
		o.Exports = append(o.Exports, "default") // module.exports
	}
}

func (o *outline) addComputed(source *graph.Source) {
	var locator diag.Locator
	tree := source.Tree
	for _, node := range source.ComputedCalls() {
		if tree.Kind(node) == syntax.ImportCall {
			line, column := locator.Locate(source.File, tree.At(tree.ImportCall(node).Specifier).Start)
			o.Computed = append(o.Computed, computedImport{line, column - 1, attributesOf(tree, graph.AttributesOf(tree, &analyze.Request{Node: node}))})
		}
	}
}

// AnswerResolve tells Node what the resolver makes of a specifier.
func (ms *Modules) AnswerResolve(call Call) error {
	var params struct{ Specifier, Importer, Kind string }
	if _, err := call.Decode(&params); err != nil {
		return err
	}
	call.SetResult(ms.resolve(params.Specifier, params.Importer, when(params.Kind == "require", analyze.Require)))
	return nil
}

// resolve returns nil if a specifier names nothing that Node could load.
func (ms *Modules) resolve(specifier, importer string, kind analyze.RequestKind) *builtin {
	resolver := ms.Options.Resolver
	isListed := importer != "" && resolver.IsExternal(specifier)
	if ms.LeavesPackages && importer != "" && !isListed && resolver.IsBare(specifier) {
		return nil
	}
	resolution, err := ms.Options.Resolve(specifier, importer, kind)
	if err != nil || resolution.Empty {
		return nil
	}
	found := &builtin{ID: graph.IDOf(resolution), External: resolution.External, Listed: isListed}
	if !found.External && !ms.LeavesPackages {
		pkg, _ := resolver.Package(resolution.Path) // Parsing the module reports a fault.
		found.Pure = !pkg.HasSideEffects(resolution.Path)
	}
	if resolution.Suffix != "" {
		ms.mutex.Lock()
		defer ms.mutex.Unlock()
		if ms.found == nil {
			ms.found = map[string]resolve.Resolution{}
		}
		ms.found[found.ID] = resolution
	}
	return found
}
