package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
	"github.com/feopack-flat/feopack-flat/scope"
)

// writeWrapped writes a module's entry in the runtime's table. An ES module is
// a generator, which has the two phases of a module with no change to its text:
// up to the yield it is linked, so its functions exist and its other variables
// are in their dead zone, and after that it runs.
//
//	"./a.js": function* (__feopack_exports__) {
//	  __feopack_import__.d(__feopack_exports__, { get n() { return n; } });
//	  const b = __feopack_import__.namespace("./b.js");
//	  yield __feopack_import__.after("./b.js");
//	…
//	}
func (w *writer) writeWrapped() {
	m, f := w.module, w.module.file
	w.generate(f.tableKey(m.id) + ": ")
	switch m.Kind {
	case graph.Interop:
		w.generate(f.invoke(".interop", m.Targets[0]))
		return
	case graph.CommonJS:
		w.generate(f.runtime() + ".commonjs(function (" + m.commonJSParameters() + ") {\n")
		w.writeSource()
		w.generate(w.lineEnd() + "})")
		return
	}

	keyword := f.modern("function*", "function")
	if m.Await != syntax.None {
		keyword = "async function*"
	}
	w.generate(keyword + " (" + f.generated("exports") + ") {\n")
	w.writeIndented(w.linkPhase())
	w.writeHoisted()
	w.writeIndented(w.startOfRun())
	w.writeSource()
	w.generate(w.lineEnd() + "}")
}

func (w *writer) writeIndented(lines []string) {
	for _, line := range lines {
		w.generate("  " + line + "\n")
	}
}

// tableExports returns what a wrapped ES module defines on its exports object.
func (m *module) tableExports() *link.Exports {
	f := m.file
	if f.Chunks.HasObject(m.id) {
		return f.Program.Exports(m.id)
	}
	var own link.Exports
	for _, id := range m.Bound {
		if binding := &f.Bindings[id]; binding.Kind == link.Variable && binding.Module == m.id && binding.Export != "" {
			own.Named = append(own.Named, link.Export{Name: binding.Export, Binding: id})
		}
	}
	// A module that imports itself has a binding twice.
	slices.SortFunc(own.Named, func(a, b link.Export) int { return strings.Compare(a.Name, b.Name) })
	own.Named = slices.Compact(own.Named)
	return &own
}

// eachForwarded calls visit with the bindings of other modules that a wrapped module's exports read.
func (m *module) eachForwarded(visit func(link.BindingID)) {
	f := m.file
	if m.Kind != graph.ES || !f.Chunks.HasObject(m.id) {
		return
	}
	exports := f.Program.Exports(m.id)
	for _, export := range exports.Named {
		if f.Live.Bindings[export.Binding].IsLive && !m.owns(export.Binding) {
			visit(export.Binding)
		}
	}
	for _, star := range exports.Stars {
		visit(f.NamespaceOf(star))
	}
}

func (m *module) owns(id link.BindingID) bool {
	binding := &m.file.Bindings[id]
	return binding.Kind == link.Variable && binding.Module == m.id
}

// linkPhase returns the statements that run before any module does.
func (w *writer) linkPhase() (lines []string) {
	m, f := w.module, w.module.file
	exports := m.tableExports()
	var getters []namespace.Getter
	for _, export := range exports.Named {
		switch {
		case !f.Live.Bindings[export.Binding].IsLive:
		case m.owns(export.Binding):
			getters = append(getters, namespace.Getter{Key: key(export.Name), Value: w.nameOf(f.Bindings[export.Binding].Symbol)})
		default:
			getters = append(getters, namespace.Getter{Key: key(export.Name), Value: f.spell(export.Binding)})
		}
	}
	if len(exports.Stars) > 0 {
		lines = append(lines, f.runtime()+".d("+f.generated("exports")+", "+getterLiteral(getters, "  ")+", true);")
	} else if len(getters) > 0 {
		lines = append(lines, f.runtime()+".d("+f.generated("exports")+", "+getterLiteral(getters, "  ")+");")
	} else if f.Chunks.HasObject(m.id) {
		lines = append(lines, f.runtime()+".d("+f.generated("exports")+", {});")
	}
	for _, id := range m.handles {
		lines = append(lines, f.handleDeclaration(id, ".namespace"))
	}
	return append(lines, w.liveSetters()...)
}

// startOfRun returns the statements that end the link phase, and those that come before the module's own.
func (w *writer) startOfRun() (lines []string) {
	m, f := w.module, w.module.file
	var keys []string
	isListed := map[graph.ModuleID]bool{}
	for target := range m.Dependencies() {
		if f.Wrapping.Has(target) && !isListed[target] {
			isListed[target], keys = true, append(keys, f.tableKey(target))
		}
	}
	switch {
	case f.ES5: // With no dead zone to keep, a plain function will do.
		for _, key := range keys {
			lines = append(lines, f.runtime()+"("+key+");")
		}
	case len(keys) == 0:
		lines = append(lines, "yield;")
	case len(keys) <= 3:
		lines = append(lines, "yield "+f.runtime()+".after(["+strings.Join(keys, ", ")+"]);")
	default:
		lines = append(lines, "yield "+f.runtime()+".after([\n    "+strings.Join(keys, ",\n    ")+"\n  ]);")
	}
	if len(m.tableExports().Stars) > 0 {
		lines = append(lines, w.addStars(f.generated("exports"), m.id))
	}
	return append(lines, w.evalVariables()...)
}

// evalImports returns the imports that a direct eval would not find under their own names.
func (m *module) evalImports() (symbols []scope.SymbolID) {
	if !m.isWrapped || !slices.ContainsFunc(m.Evals, func(call syntax.NodeID) bool { return m.keeps(m.Tree.At(call).Start) }) {
		return nil
	}
	for _, record := range m.Imports {
		if id := m.BindingOf(record.Symbol); id != link.NoBinding && m.file.spell(id) != m.Name(record.Symbol) {
			symbols = append(symbols, record.Symbol)
		}
	}
	return symbols
}

// evalVariables declares copies of the evalImports, and the function that renews them before each eval.
func (w *writer) evalVariables() []string {
	m, f := w.module, w.module.file
	var names, renewals []string
	for _, symbol := range m.evalImports() {
		names = append(names, m.Name(symbol))
		// In a cycle, one may still be in its dead zone.
		renewals = append(renewals, "    try { "+m.Name(symbol)+" = "+f.spell(m.BindingOf(symbol))+"; } catch ("+f.generated("error")+") {}\n")
	}
	if names == nil {
		return nil
	}
	code := f.generated("code")
	return []string{
		"var " + strings.Join(names, ", ") + ";",
		"function " + f.generated("renew") + "(" + code + ") {\n" + strings.Join(renewals, "") + "    return " + code + ";\n  }",
	}
}

// findObserved finds the variables of wrapped modules that change, and that an ES file exports.
func (b *bundle) findObserved() {
	b.observed = map[link.BindingID]bool{}
	for _, f := range b.files {
		for _, export := range f.Chunk.Exports.Named {
			if export.Binding == chunk.Runtime || b.Format != ES {
				continue
			}
			if binding := &b.Bindings[export.Binding]; binding.Kind == link.Variable && b.Wrapping.Has(binding.Module) && b.IsMutable(export.Binding) {
				b.observed[export.Binding] = true
			}
		}
	}
}

// liveSetters declares the object through which the module assigns to its
// observed variables, whatever form the assignment has: n++ becomes __feopack_live__.n++.
func (w *writer) liveSetters() []string {
	m, f := w.module, w.module.file
	var accessors []string
	for slot, id := range m.Bound {
		if symbol := m.Scopes.TopLevel[slot]; w.isObserved(symbol) {
			name, value := w.nameOf(f.Bindings[id].Symbol), f.generated("value")
			accessors = append(accessors,
				"    get "+name+"() { return "+name+"; }",
				"    set "+name+"("+value+") { "+name+" = "+value+"; "+f.invoke(".changed", m.id)+"; }")
		}
	}
	if accessors == nil {
		return nil
	}
	return []string{f.constant() + " " + f.generated("live") + " = {\n" + strings.Join(accessors, ",\n") + "\n  };"}
}

func (w *writer) isObserved(symbol scope.SymbolID) bool {
	return len(w.observed) > 0 && w.module.Scopes.Symbols[symbol].Declaration != scope.Import && w.observed[w.module.BindingOf(symbol)]
}
