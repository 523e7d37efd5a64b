package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// This file writes the calls of the runtime in a file's flat code.

// tableReads says how flat code gets at the exports of wrapped modules.
type tableReads struct {
	// modules holds those whose exports it reads.
	modules []graph.ModuleID
	// isEarly holds each of them, and marks those that it may read before their step.
	isEarly map[graph.ModuleID]bool
}

// declareTableReads makes a variable for the exports of each wrapped module that the file's code reads.
func (f *File) declareTableReads() {
	if !f.runtime.features["modules"] && !f.runtime.features["commonjs"] {
		return
	}
	for _, m := range f.wrapped {
		isListed := map[graph.ModuleID]bool{}
		read := func(binding link.BindingID) {
			if id, isWrapped := f.declareNamespaceFor(binding); isWrapped && !isListed[id] {
				isListed[id], m.reads = true, append(m.reads, id)
			}
		}
		for _, binding := range f.program.Live.Modules[m.ID].Needs {
			read(binding)
		}
		m.eachForwarded(read)
	}
	f.declareFlatReads()
}

// declareNamespaceFor makes the variable through which a binding is read, if its module is wrapped.
func (f *File) declareNamespaceFor(binding link.BindingID) (id graph.ModuleID, isWrapped bool) {
	binding = f.program.Base(binding)
	if binding == chunk.Runtime || !f.program.Wrapping.Has(f.program.Bindings[binding].Module) {
		return graph.NoModule, false
	}
	id = f.program.Bindings[binding].Module
	f.scope.Namespace(id)
	return id, true
}

func (f *File) declareFlatReads() {
	f.table.isEarly = map[graph.ModuleID]bool{}
	hasRun := map[graph.ModuleID]bool{}
	read := func(binding link.BindingID, mayBeEarly bool) {
		id, isWrapped := f.declareNamespaceFor(binding)
		if !isWrapped {
			return
		}
		isEarly, isListed := f.table.isEarly[id]
		f.table.isEarly[id] = isEarly || mayBeEarly || !hasRun[id]
		if !isListed {
			f.table.modules = append(f.table.modules, id)
		}
	}
	readAll := func(exports *link.Exports, mayBeEarly bool) {
		for _, export := range exports.Named {
			if export.Binding != chunk.Runtime && f.program.Live.Bindings[export.Binding].IsLive {
				read(export.Binding, mayBeEarly)
			}
		}
		for _, source := range f.program.StarSources(exports) {
			read(source, mayBeEarly)
		}
	}
	for _, id := range f.Chunk.Namespaces {
		readAll(f.program.Exports(id), true)
	}
	flat := f.flat
	for _, id := range f.Chunk.Steps {
		hasRun[id] = !f.program.Wrapping[id].IsAsync
		if len(flat) > 0 && flat[0].ID == id {
			for _, binding := range f.program.Live.Modules[id].Needs {
				read(binding, flat[0].MayBeCalledEarly)
			}
			flat = flat[1:]
		}
	}
	readAll(&f.Chunk.Exports, f.Chunk.IsCyclic)
}

// beforeSteps returns the statements that come before any module runs.
func (f *File) beforeSteps() (lines []string) {
	// An async generator stops at its first yield a tick late, and must be there to start without delay.
	if last := f.lastAsyncStep(); last != graph.NoModule {
		lines = append(lines, "await "+f.runtime.call(".link", last)+";")
	}
	for _, id := range f.table.modules {
		if f.table.isEarly[id] {
			lines = append(lines, f.namespaceDeclaration(id, ".namespace"))
		}
	}
	return lines
}

func (f *File) namespaceDeclaration(id graph.ModuleID, method string) string {
	return f.style.Const() + " " + f.scope.Namespace(id).Name + " = " + f.runtime.call(method, id) + ";"
}

// lastAsyncStep returns the last wrapped step that has to be waited for. It waits for all the others.
func (f *File) lastAsyncStep() graph.ModuleID {
	for _, id := range slices.Backward(f.Chunk.Steps) {
		if f.program.Wrapping.Has(id) && f.program.Wrapping[id].IsAsync {
			return id
		}
	}
	return graph.NoModule
}

// runWrapped returns the statement that runs a wrapped module.
func (f *File) runWrapped(id graph.ModuleID, waits bool) string {
	if waits {
		return "await " + f.runtime.call(".wait", id) + ";"
	}
	if isEarly, isRead := f.table.isEarly[id]; isRead && !isEarly {
		return f.namespaceDeclaration(id, "")
	}
	if f.program.Modules[id].Kind == graph.CommonJS && f.runtime.imports[id] == nil {
		return f.runtime.call(".require", id) + ";"
	}
	return f.runtime.call("", id) + ";"
}

// readsBeforeRunning reports whether the file asks the runtime for a module's exports without having that run.
func (f *File) readsBeforeRunning() bool {
	return slices.ContainsFunc(f.wrapped, func(m *Module) bool { return len(m.reads) > 0 }) ||
		slices.ContainsFunc(f.table.modules, func(id graph.ModuleID) bool { return f.table.isEarly[id] })
}

// addTable adds the statement that defines wrapped modules.
func (f *File) addTable(t *rope.Text, modules []*Module) {
	if len(modules) == 0 {
		return
	}
	opening, closing := ".define({", "});"
	if f.runtime.features["numbers"] {
		opening, closing = ".list("+f.runtime.key(modules[0].ID)+", [", "]);"
	}
	t.Paragraph(f.runtime.name + opening)
	comma := rope.Generated(",", rope.Code)
	for i, m := range modules {
		if i > 0 {
			t.Add(0, comma)
		}
		t.Add(2, m.Text.Body)
	}
	t.Paragraph(closing)
}

// observers returns the statements that renew copies whenever a wrapped module
// assigns to an export. For each export, renew gives the statement that does so.
func (f *File) observers(renew func(link.Export) string) (lines []string) {
	renewals := map[graph.ModuleID][]string{}
	var homes []graph.ModuleID
	for _, export := range f.Chunk.Exports.Named {
		if !f.runtime.observed[export.Binding] || !f.program.Wrapping.Has(f.program.Bindings[export.Binding].Module) {
			continue
		}
		home := f.program.Bindings[export.Binding].Module
		if renewals[home] == nil {
			homes = append(homes, home)
		}
		if statement := renew(export); !slices.Contains(renewals[home], statement) {
			renewals[home] = append(renewals[home], statement)
		}
	}
	for _, id := range homes {
		lines = append(lines, f.runtime.name+".observe("+f.runtime.key(id)+", function () { "+strings.Join(renewals[id], " ")+" });")
	}
	return lines
}
