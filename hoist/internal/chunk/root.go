package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// A root is a module that loading can start from: an entry, or the target of an import().
type root struct {
	module graph.ModuleID
	// entry is nil unless it is one.
	entry *graph.Entry
	// steps holds the modules that it runs, in order, if none but those of the start-up has run before.
	steps    []graph.ModuleID
	hoisting hoisting
}

func (r *root) isEntry() bool { return r.entry != nil }

// HasLazyImports reports whether live code calls import() on a bundled module.
func HasLazyImports(program *link.Program, live *shake.Result) bool {
	b := builder{program: program, live: live}
	for _, id := range program.Order {
		for range b.calls(id, analyze.DynamicImport) {
			return true
		}
	}
	return false
}

func (b *builder) findRoots() {
	for i := range b.program.Entries {
		entry := &b.program.Entries[i]
		b.isRoot[entry.Module] = true
		b.roots = append(b.roots, root{module: entry.Module, entry: entry})
	}
	if !b.Split {
		return
	}
	b.Lazy = map[graph.ModuleID]Lazy{}
	for _, id := range b.program.Order {
		for target := range b.calls(id, analyze.DynamicImport) {
			b.Lazy[target] = Lazy{}
			if !b.isRoot[target] {
				b.isRoot[target] = true
				b.roots = append(b.roots, root{module: target})
			}
		}
	}
}

// findSteps finds what each root runs.
func (b *builder) findSteps() {
	b.startUp = make([]bool, len(b.program.Modules))
	var steps []graph.ModuleID
	isStartUpWhole := false // It has left out nothing that lies below it.
	walk := link.Walk{
		Enter: func(id graph.ModuleID) bool { return !b.wrapping[id].IsDeep && !(b.startUp[id] && isStartUpWhole) },
		Leave: func(id graph.ModuleID) {
			if b.live.Matters(id) && !b.isExternal(id) && !b.startUp[id] {
				steps = append(steps, id)
			}
		},
	}
	marks := make([]int, len(b.program.Modules))
	for i := range b.roots {
		r := &b.roots[i]
		if !r.isEntry() && b.wrapping.Has(r.module) {
			continue // The runtime runs it, once its file is loaded.
		}
		steps = nil
		walk.Reset()
		walk.From(b.program, r.module)
		r.steps = b.withoutUnused(r, steps, marks, i+1)
		if r.isEntry() && b.Split && b.hasStartUp() {
			isStartUpWhole = len(r.steps) == len(steps)
			for _, id := range r.steps {
				b.startUp[id] = true
			}
		}
	}
}

// hasStartUp reports whether there is one entry, which has run to its end before any import() can.
func (b *builder) hasStartUp() bool {
	return len(b.program.Entries) == 1 && !b.wrapping[b.roots[0].module].IsAsync && !b.PreserveModules
}

// isExtensible reports whether a root's file may export more than its module does, which spares a file.
func (b *builder) isExtensible(r *root) bool {
	if r.entry == nil || b.isLazy(r.module) || b.PreserveModules {
		return false
	}
	exports := b.program.PublicExports(r.module)
	switch r.entry.Signature {
	case graph.SignatureStrict:
		return false
	case graph.SignatureExportsOnly:
		return len(exports.Named)+len(exports.Stars) == 0
	}
	// In a script, further exports would change what stands for a default one.
	return b.IsModule || !slices.ContainsFunc(exports.Named, func(export link.Export) bool { return export.Name == "default" })
}

// start returns the atom that loading a root asks for.
func (b *builder) start(r *root) atom {
	if r.isEntry() {
		return atom(r.module)
	}
	return b.code(r.module)
}

// findObjects marks the modules whose namespace is used as a value.
func (b *builder) findObjects() {
	for _, r := range b.roots {
		if !b.wrapping.Has(r.module) || r.isEntry() {
			for binding := range b.liveBindings(b.program.PublicExports(r.module)) {
				b.needObject(binding)
			}
		}
	}
	for _, id := range b.program.Order {
		for _, binding := range b.live.Modules[id].Needs {
			b.needObject(binding)
		}
		for target := range b.calls(id, analyze.Require) {
			if b.program.Modules[target].Kind == graph.ES {
				b.needObject(b.program.NamespaceOf(target))
			}
		}
		for target := range b.calls(id, analyze.DynamicImport) {
			if !b.Split || !b.IsModule || b.wrapping.Has(target) || len(b.program.Exports(target).Fallbacks) > 0 {
				b.needObject(b.program.NamespaceOf(target))
			}
		}
	}
}

// needObject marks the namespace that a binding is or is read from, and those inside that.
func (b *builder) needObject(first link.BindingID) {
	for work := []link.BindingID{first}; len(work) > 0; work = work[1:] {
		binding := &b.program.Bindings[b.program.Base(work[0])]
		id := binding.Module
		isES := b.program.Modules[id].Kind == graph.ES
		if binding.Kind == link.Variable || binding.Kind == link.Property && !isES || b.hasObject[id] {
			continue
		}
		b.hasObject[id] = true
		if !isES {
			continue
		}
		for inner := range b.liveBindings(b.program.Exports(id)) {
			work = append(work, inner)
		}
	}
}

// HasObject reports whether a module's whole namespace is used as a value.
func (g *Graph) HasObject(id graph.ModuleID) bool { return g.hasObject[id] }
