package format

import (
	"strconv"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A runtime describes helpers/import.js and the other helpers, as all files of one bundle have them.
type runtime struct {
	prefix render.Prefix
	// name is that of the runtime's function.
	name string
	// keys holds the literal under which each wrapped module is in the table.
	keys []string
	// hasShortRequire reports that require() is a call of a function, whose name the minifier can shorten.
	hasShortRequire bool
	// imports holds what ES modules take from each CommonJS or interop module, if they need more than that it runs.
	imports map[graph.ModuleID]*commonJSImports
	// features holds the conditions under which parts of helpers are written.
	features map[string]bool
	// observed marks the variables whose exports are copies, which must be renewed when they change.
	observed map[link.BindingID]bool
	// helpers holds each [helper] that has been prepared, by name.
	helpers sync.Map
}

func newRuntime(program render.Program, options *Options, style render.Style) *runtime {
	prefix := render.ChoosePrefix(program.Program)
	r := &runtime{prefix: prefix, name: prefix.Name("import"), keys: make([]string, len(program.Modules)), observed: map[link.BindingID]bool{}}
	r.features = map[string]bool{string(options.Format): true, "freeze": !options.NoFreeze, "liveExternals": !options.StaticExternals}
	r.note("amdLoader", options.Format == AMD && options.AMD.LoadsExternals)
	r.findKeys(program, options)
	r.findFeatures(program)
	r.findImports(program)
	// With no cycle to look into a module before it runs, a plain function does as well as a generator.
	r.features["generators"] = !style.Avoids(compat.Generator) || r.features["async"] || r.features["cycles"] && !options.Target.Lacks(compat.Generator)
	if options.Format.IsModule() {
		r.findObserved(program, options.Format)
	}
	return r
}

func (r *runtime) findKeys(program render.Program, options *Options) {
	count := 0
	for _, c := range program.Chunks.Chunks {
		// Each table that a file has gets a run of numbers.
		for _, isSloppy := range []bool{true, false} {
			for _, id := range c.Defines {
				switch path := program.Modules[id].File.Path; {
				case options.staysSloppy(&program.Modules[id]) != isSloppy:
				case options.ShortIDs:
					r.keys[id] = strconv.Itoa(count)
					count++
				case strings.HasPrefix(path, "../"):
					r.keys[id] = syntax.Quote(path)
				default:
					r.keys[id] = syntax.Quote("./" + path)
				}
			}
		}
	}
	r.note("numbers", options.ShortIDs)
	r.hasShortRequire = count >= manyModules
}

// manyModules is the size of a minified table from which a second name for require pays.
const manyModules = 16

// label returns what precedes a module's entry in the table. Numbered entries are a list.
func (r *runtime) label(id graph.ModuleID) string {
	if r.features["numbers"] {
		return ""
	}
	return r.keys[id] + ": "
}

func (r *runtime) key(id graph.ModuleID) string { return r.keys[id] }

// call returns a call of one of the runtime's methods on a module.
func (r *runtime) call(method string, id graph.ModuleID) string {
	return r.name + method + "(" + r.keys[id] + ")"
}

func (r *runtime) note(feature string, isNeeded bool) {
	if isNeeded {
		r.features[feature] = true
	}
}

// findFeatures notes which parts of the runtime the wrapped modules need.
func (r *runtime) findFeatures(program render.Program) {
	for id := range program.Modules {
		m, wrap := &program.Modules[id], program.Wrapping[id]
		if wrap.Reason != "" {
			r.note("modules", m.Kind == graph.ES)
			r.note("commonjs", m.Kind == graph.CommonJS)
			r.note("interop", m.Kind == graph.Interop)
			r.note("async", wrap.IsAsync)
			r.note("cycles", m.IsCyclic())
		}
		for i, target := range m.Targets {
			if request := &m.Requests[i]; target != graph.NoModule && program.Wrapping.Has(target) && program.Live.Keeps(graph.ModuleID(id), request.Span.Start) {
				r.note("load", request.Kind == analyze.DynamicImport)
				r.note("requireModule", request.Kind == analyze.Require && program.Modules[target].Kind == graph.ES)
			}
		}
	}
	// Without these, flat code puts all in order, and no import is tried twice.
	r.note("evaluate", r.features["modules"] || r.features["load"])
}

// findObserved finds the exported variables that change. An ES file copies
// only those of wrapped modules, and System's loader copies all.
func (r *runtime) findObserved(program render.Program, format Format) {
	for _, c := range program.Chunks.Chunks {
		for _, export := range c.Exports.Named {
			if export.Binding == chunk.Runtime {
				continue
			}
			binding := &program.Bindings[export.Binding]
			isWrapped := program.Wrapping.Has(binding.Module)
			if binding.Kind == link.Variable && program.IsMutable(export.Binding) && (isWrapped || format == System) {
				r.observed[export.Binding] = true
				r.note("observe", isWrapped)
			}
		}
	}
}
