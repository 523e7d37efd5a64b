package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file writes the calls of the runtime, helpers/import.js, in a file's flat code.

func (b *bundle) runtime() string { return b.generated("import") }

// tableKey returns the literal under which a module is in the runtime's table.
func (b *bundle) tableKey(id graph.ModuleID) string {
	path := b.Modules[id].File.Path
	if !strings.HasPrefix(path, "../") {
		path = "./" + path
	}
	return syntax.Quote(path)
}

// invoke returns a call of one of the runtime's methods on a module.
func (b *bundle) invoke(method string, id graph.ModuleID) string {
	return b.runtime() + method + "(" + b.tableKey(id) + ")"
}

// findFeatures notes which parts of the runtime and the helpers the output needs.
func (b *bundle) findFeatures() {
	b.features = map[string]bool{"es5": b.ES5, "observe": len(b.observed) > 0, string(b.Format): true}
	for id := range b.Modules {
		m, wrap := &b.Modules[id], b.Wrapping[id]
		if wrap.Reason != "" {
			b.features[[...]string{graph.ES: "modules", graph.CommonJS: "commonjs", graph.Interop: "interop"}[m.Kind]] = true
			b.features["async"] = b.features["async"] || wrap.IsAsync
		}
		for i, target := range m.Targets {
			switch request := &m.Requests[i]; {
			case target == graph.NoModule || !b.Wrapping.Has(target) || !b.Live.Keeps(graph.ModuleID(id), request.Span.Start):
			case request.Kind == analyze.DynamicImport:
				b.features["load"] = true
			case request.Kind == analyze.Require && b.Modules[target].Kind == graph.ES:
				b.features["requireModule"] = true
			}
		}
	}
}

// declareHandles makes a variable for the exports of each wrapped module that the file's code reads.
func (f *file) declareHandles() {
	if !f.features["modules"] && !f.features["commonjs"] {
		return
	}
	handleFor := func(binding link.BindingID) (id graph.ModuleID, isWrapped bool) {
		if binding == chunk.Runtime || !f.Wrapping.Has(f.Bindings[binding].Module) {
			return graph.NoModule, false
		}
		if id = f.Bindings[binding].Module; f.handles[id] == nil {
			f.handles[id] = f.newVariable(f.handleName(id))
		}
		return id, true
	}
	for _, m := range f.wrapped {
		isListed := map[graph.ModuleID]bool{}
		use := func(binding link.BindingID) {
			if id, isWrapped := handleFor(binding); isWrapped && !isListed[id] {
				isListed[id], m.handles = true, append(m.handles, id)
			}
		}
		for _, binding := range f.Live.Modules[m.id].Needs {
			use(binding)
		}
		m.eachForwarded(use)
	}

	hasRun := map[graph.ModuleID]bool{}
	use := func(binding link.BindingID, mayBeEarly bool) {
		id, isWrapped := handleFor(binding)
		if !isWrapped {
			return
		}
		isEarly, isListed := f.isHandleEarly[id]
		if f.isHandleEarly[id] = isEarly || mayBeEarly || !hasRun[id]; !isListed {
			f.flatHandles = append(f.flatHandles, id)
		}
	}
	useAll := func(exports *link.Exports, mayBeEarly bool) {
		for _, export := range exports.Named {
			if export.Binding != chunk.Runtime && f.Live.Bindings[export.Binding].IsLive {
				use(export.Binding, mayBeEarly)
			}
		}
		for _, star := range exports.Stars {
			use(f.NamespaceOf(star), mayBeEarly)
		}
	}
	for _, id := range f.Namespaces {
		useAll(f.Program.Exports(id), true)
	}
	flat := f.flat
	for _, id := range f.Steps {
		if hasRun[id] = !f.Wrapping[id].IsAsync; len(flat) > 0 && flat[0].id == id {
			for _, binding := range f.Live.Modules[id].Needs {
				use(binding, flat[0].mayBeCalledEarly)
			}
			flat = flat[1:]
		}
	}
	useAll(&f.Chunk.Exports, f.IsCyclic)
}

// handleName prefers the name of a namespace import, so that its text can stay.
func (f *file) handleName(id graph.ModuleID) string { return f.Program.Name(f.NamespaceOf(id)) }

// earlyHandles returns the statements that come before the first step.
func (g *generator) earlyHandles() (lines []string) {
	// An async generator stops at its first yield a tick late, and must be there to start without delay.
	if last := g.lastAsyncStep(); last != graph.NoModule {
		lines = append(lines, "await "+g.invoke(".link", last)+";")
	}
	for _, id := range g.flatHandles {
		if g.isHandleEarly[id] {
			lines = append(lines, g.handleDeclaration(id, ".namespace"))
		}
	}
	return lines
}

func (f *file) handleDeclaration(id graph.ModuleID, method string) string {
	return f.constant() + " " + f.handles[id].name + " = " + f.invoke(method, id) + ";"
}

// lastAsyncStep returns the last wrapped step that has to be waited for. It waits for all the others.
func (f *file) lastAsyncStep() graph.ModuleID {
	for _, id := range slices.Backward(f.Steps) {
		if f.Wrapping.Has(id) && f.Wrapping[id].IsAsync {
			return id
		}
	}
	return graph.NoModule
}

// call returns the statement that runs a wrapped module.
func (f *file) call(id graph.ModuleID, waits bool) string {
	if waits {
		return "await " + f.invoke(".wait", id) + ";"
	}
	if isEarly, isUsed := f.isHandleEarly[id]; isUsed && !isEarly {
		return f.handleDeclaration(id, "")
	}
	return f.invoke("", id) + ";"
}

// addTable adds the statement that defines wrapped modules.
func (f *file) addTable(t *text, modules []*module) {
	if len(modules) == 0 {
		return
	}
	t.paragraph(f.runtime() + ".define({")
	for i, m := range modules {
		if i > 0 {
			t.add(0, generatedPart(",", codeRole))
		}
		t.add(2, m.body)
	}
	t.paragraph("});")
}
