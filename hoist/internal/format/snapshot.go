package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// commonJSImports is what ES modules take from a CommonJS module. The runtime
// looks at nothing else, so a getter that nobody imports never runs.
type commonJSImports struct {
	// names leaves out the default export, which is always there.
	names []string
	// isWhole reports that its namespace is used as a value.
	isWhole bool
}

// arguments returns those for the runtime's commonjs and interop methods, each after a comma.
func (c *commonJSImports) arguments() string {
	literals := make([]string, len(c.names))
	for i, name := range c.names {
		literals[i] = syntax.Quote(name)
	}
	switch list := ", [" + strings.Join(literals, ", ") + "]"; {
	case c.isWhole:
		return list + ", true"
	case len(c.names) > 0:
		return list
	}
	return ""
}

// findImports finds what is imported from each CommonJS module, and notes the features for that.
func (r *runtime) findImports(program render.Program) {
	if !r.features["commonjs"] {
		return
	}
	r.imports = map[graph.ModuleID]*commonJSImports{}
	importsOf := func(id graph.ModuleID) *commonJSImports {
		if r.imports[id] == nil {
			r.imports[id] = new(commonJSImports)
		}
		return r.imports[id]
	}
	isCommonJS := func(id graph.ModuleID) bool { return program.Wrapping.Has(id) && program.Modules[id].Kind != graph.ES }
	for id := range program.Bindings {
		if binding := &program.Bindings[id]; binding.Kind == link.Property && program.Live.Bindings[id].IsLive && isCommonJS(binding.Module) {
			if imports := importsOf(binding.Module); binding.Export != "default" {
				imports.names = append(imports.names, binding.Export)
			}
		}
	}
	for _, id := range program.Order {
		if isCommonJS(id) && (program.Modules[id].Kind == graph.Interop || program.Chunks.HasObject(id)) {
			importsOf(id).isWhole = program.Chunks.HasObject(id)
		}
		for target := range program.Modules[id].Dependencies() {
			if isCommonJS(target) && program.Wrapping.Has(id) {
				importsOf(target) // The runtime is to run it in its turn.
			}
		}
	}
	for id, imports := range r.imports {
		isInterop := program.Modules[id].Kind == graph.Interop
		if imports.isWhole && isInterop {
			imports.names = nil
		} else if imports.isWhole {
			imports.names = append(imports.names, program.DetectedGetters(id)...)
		}
		slices.Sort(imports.names)
		imports.names = slices.Compact(imports.names)
		r.note("snapshots", true)
		r.note("copies", !isInterop)
		r.note("names", len(imports.names) > 0)
		r.note("whole", imports.isWhole)
	}
}
