package format

import (
	"iter"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
	"github.com/feopack-flat/feopack-flat/scope"
)

// wrapES makes an ES module an entry of the runtime's table. It becomes a
// generator, which has the two phases of a module with no change to its text:
// up to the yield it is linked, so its functions exist and its other variables
// are in their dead zone, and after that it runs.
//
//	"./a.js": function* (__feopack_exports__) {
//	  __feopack_import__.d(__feopack_exports__, { get n() { return n; } });
//	  const b = __feopack_import__.namespace("./b.js");
//	  yield __feopack_import__.after(["./b.js"]);
//	…
//	}
func (m *Module) wrapES(options *render.Options) {
	runtime, keyword := m.file.runtime, "function"
	if m.Await != syntax.None {
		keyword = "async function*"
	} else if runtime.features["generators"] {
		keyword = "function*"
	}
	exports := m.tableExports()
	options.Header = runtime.label(m.ID) + keyword + " (" + runtime.prefix.Name("exports") + ") {\n" + indented(m.linkPhase(exports))
	prelude := m.runDependencies()
	var epilogue []string
	if len(exports.Fallbacks) > 0 {
		epilogue = []string{m.file.addStars(runtime.prefix.Name("exports"), m.ID, &m.helpers)}
	} else if exports.IsOpen() {
		prelude = append(prelude, m.file.addStars(runtime.prefix.Name("exports"), m.ID, &m.helpers))
	}
	options.Prelude = indented(append(prelude, m.provideForEval()...))
	options.Footer = indented(epilogue) + "}"
}

func indented(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "  " + strings.Join(lines, "\n  ") + "\n"
}

// tableExports returns what a wrapped ES module defines on its exports object.
func (m *Module) tableExports() *link.Exports {
	program := m.file.program
	if program.Chunks.HasObject(m.ID) {
		exports := *program.Exports(m.ID)
		// No namespace lists a fallback, but importers read it from this object.
		for _, id := range exports.Fallbacks {
			if export := (link.Export{Name: program.Bindings[id].Export, Binding: id}); m.owns(id) && !slices.Contains(exports.Named, export) {
				exports.Named = append(slices.Clip(exports.Named), export)
			}
		}
		return &exports
	}
	var own link.Exports
	for _, id := range m.Bound {
		if name := program.Bindings[id].Export; m.owns(id) && name != "" {
			own.Named = append(own.Named, link.Export{Name: name, Binding: id})
		}
	}
	// A module that imports itself has a binding twice.
	slices.SortFunc(own.Named, func(a, b link.Export) int { return strings.Compare(a.Name, b.Name) })
	own.Named = slices.Compact(own.Named)
	return &own
}

// eachForwarded calls visit with the bindings of other modules that a wrapped module's exports read.
func (m *Module) eachForwarded(visit func(link.BindingID)) {
	program := m.file.program
	if m.Kind != graph.ES || !program.Chunks.HasObject(m.ID) {
		return
	}
	exports := program.Exports(m.ID)
	for _, export := range exports.Named {
		if program.Live.Bindings[export.Binding].IsLive && !m.owns(export.Binding) {
			visit(export.Binding)
		}
	}
	for _, source := range program.StarSources(exports) {
		visit(source)
	}
}

func (m *Module) owns(id link.BindingID) bool {
	binding := &m.file.program.Bindings[id]
	return binding.Kind == link.Variable && binding.Module == m.ID
}

// linkPhase returns the statements that run before any module does.
func (m *Module) linkPhase(exports *link.Exports) (lines []string) {
	f := m.file
	var getters []namespace.Getter
	for _, export := range exports.Named {
		switch {
		case !f.program.Live.Bindings[export.Binding].IsLive:
		case m.owns(export.Binding):
			getters = append(getters, namespace.Getter{Key: render.Key(export.Name), Value: m.NameOf(f.program.Bindings[export.Binding].Symbol)})
		default:
			getters = append(getters, namespace.Getter{Key: render.Key(export.Name), Value: f.scope.Read(export.Binding)})
		}
	}
	switch define := f.runtime.name + ".d(" + f.runtime.prefix.Name("exports") + ", "; {
	case exports.IsOpen():
		lines = append(lines, define+getterLiteral(getters, "  ")+", true);")
	case len(getters) > 0:
		lines = append(lines, define+getterLiteral(getters, "  ")+");")
	case f.program.Chunks.HasObject(m.ID):
		lines = append(lines, define+"{});")
	}
	for _, id := range m.reads {
		lines = append(lines, f.namespaceDeclaration(id, ".namespace"))
	}
	var accessors []string
	for symbol := range m.observedVariables() {
		accessors = append(accessors, f.accessors(m.NameOf(symbol), f.runtime.call(".changed", m.ID)+";")...)
	}
	return append(lines, f.liveObject(accessors, "  ")...)
}

// runDependencies returns the statements that end the link phase, and have the module's imports run.
func (m *Module) runDependencies() (lines []string) {
	f := m.file
	var keys []string
	isListed := map[graph.ModuleID]bool{}
	for target := range m.Dependencies() {
		if f.program.Wrapping.Has(target) && !isListed[target] {
			isListed[target], keys = true, append(keys, f.runtime.key(target))
		}
	}
	switch {
	case !f.runtime.features["generators"]:
		for _, key := range keys {
			lines = append(lines, f.runtime.name+"("+key+");")
		}
		return lines
	case len(keys) == 0:
		return []string{"yield;"}
	case len(keys) <= 3:
		return []string{"yield " + f.runtime.name + ".after([" + strings.Join(keys, ", ") + "]);"}
	}
	return []string{"yield " + f.runtime.name + ".after([\n    " + strings.Join(keys, ",\n    ") + "\n  ]);"}
}

// observedVariables iterates over the module's own variables that are assigned through [File.liveObject].
func (m *Module) observedVariables() iter.Seq[scope.SymbolID] {
	return func(yield func(scope.SymbolID) bool) {
		for slot, id := range m.Bound {
			symbol := m.Scopes.TopLevel[slot]
			if m.file.runtime.observed[id] && m.Scopes.Symbols[symbol].Declaration != scope.Import && !yield(symbol) {
				return
			}
		}
	}
}

// accessors returns a getter and a setter for a variable. The setter ends with a statement.
func (f *File) accessors(name, afterChange string) []string {
	value := f.runtime.prefix.Name("value")
	return []string{"get " + name + "() { return " + name + "; }", "set " + name + "(" + value + ") { " + name + " = " + value + "; " + afterChange + " }"}
}

// liveObject declares the object through which code assigns to observed
// variables, whatever form the assignment has: n++ becomes __feopack_live__.n++.
func (f *File) liveObject(accessors []string, indent string) []string {
	if accessors == nil {
		return nil
	}
	lineBreak := "\n  " + indent
	return []string{f.style.Const() + " " + f.runtime.prefix.Name("live") + " = {" + lineBreak + strings.Join(accessors, ","+lineBreak) + "\n" + indent + "};"}
}
