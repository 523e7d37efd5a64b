// Package render writes the text of a module as it stands in a bundle: the
// author's own, with the sites of all stages applied and variables renamed.
//
// It knows no output format. For each chunk the caller takes the [Scope], adds
// the variables that its format needs, and has names assigned. Then it hands
// each [Module] to a [Renderer], with the [Options] that say what the format changes.
package render

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Program is all that linking, shaking and chunking have found out about one output.
type Program struct {
	*link.Program
	Live     *shake.Result
	Wrapping link.Wrapping
	Chunks   *chunk.Graph
}

// Options say how a module fits into its file.
type Options struct {
	// Sites rewrite what depends on the format, such as import() and import.meta.
	Sites []edit.Site
	// Globals replaces free names with generated ones: "require" gives __feopack_require__.
	Globals map[scope.SymbolID]string
	// Observed marks the variables that are assigned through setters, so that
	// an export can follow them: n++ becomes __feopack_live__.n++.
	Observed map[link.BindingID]bool

	// The text is Header, the hoisted functions, Prelude, the statements, and Footer on a line of its own.
	Header, Prelude, Footer string
	// Insertions are in source order.
	Insertions []Insertion

	Style Style
	// Mapped is the module's text as source maps know it, or nil for no mappings.
	Mapped *sourcemap.Source
	// IsTraced asks for traces in the place of mappings, for a text that is parsed again.
	IsTraced bool
	// Cache may be nil.
	Cache *Cache
}

// An Insertion is a statement that follows the top-level statement which ends at After.
type Insertion struct {
	After syntax.Pos
	Code  string
}

// A Result is a module's text.
type Result struct {
	// Hoisted holds the functions that must exist before any module runs. It is empty unless [Module.MayBeCalledEarly].
	Body, Hoisted rope.Part
	// Helpers names the generated variables that the text uses.
	Helpers []string
}

// A Renderer renders one module at a time, and keeps its buffers. The zero value is ready to use.
type Renderer struct {
	planner planner
	writer  writer
}

// Render returns the text of a module whose scope has its names.
func (r *Renderer) Render(m *Module, options Options) Result {
	plan := r.planner.planModule(m, options)
	if options.Cache == nil {
		return r.writer.writeModule(plan)
	}
	result, found := options.Cache.load(plan)
	if !found {
		result = r.writer.writeModule(plan)
		options.Cache.store(plan, result)
	}
	return result
}
