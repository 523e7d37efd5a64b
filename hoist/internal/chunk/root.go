package chunk

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// A root is a module that loading can start from: an entry, or the target of an import().
type root struct {
	module  graph.ModuleID
	isEntry bool
	// steps holds the modules that it runs if none has run before, in order.
	steps []graph.ModuleID
}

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
	for _, entry := range b.program.Entries {
		b.isRoot[entry.Module] = true
		b.roots = append(b.roots, root{entry.Module, true, b.stepsFrom(entry.Module)})
	}
	if !b.Split {
		return
	}
	b.Lazy = map[graph.ModuleID]Lazy{}
	for _, id := range b.program.Order {
		for target := range b.calls(id, analyze.DynamicImport) {
			if b.Lazy[target] = (Lazy{}); b.isRoot[target] {
				continue
			}
			b.isRoot[target] = true
			r := root{module: target}
			if !b.wrapping.Has(target) { // The runtime runs a wrapped one, once its file is loaded.
				r.steps = b.stepsFrom(target)
			}
			b.roots = append(b.roots, r)
		}
	}
}

func (b *builder) stepsFrom(module graph.ModuleID) (steps []graph.ModuleID) {
	walk := link.Walk{
		Enter: func(id graph.ModuleID) bool { return !b.wrapping[id].IsDeep },
		Leave: func(id graph.ModuleID) {
			if b.live.Matters(id) && !b.isExternal(id) {
				steps = append(steps, id)
			}
		},
	}
	walk.From(b.program, module)
	return steps
}

// start returns the unit that loading a root asks for.
func (b *builder) start(r *root) unit {
	if r.isEntry {
		return unit(r.module)
	}
	return b.code(r.module)
}

// findObjects marks the modules whose namespace is used as a value.
func (b *builder) findObjects() {
	for _, r := range b.roots {
		if !b.wrapping.Has(r.module) || r.isEntry {
			for binding := range b.contents(b.program.PublicExports(r.module)) {
				b.needObject(binding)
			}
		}
	}
	for _, id := range b.program.Order {
		for _, binding := range b.live.Modules[id].Needs {
			b.needObject(binding)
		}
		for target := range b.calls(id, analyze.Require) {
			b.needObject(b.program.NamespaceOf(target))
		}
		for target := range b.calls(id, analyze.DynamicImport) {
			if !b.Split || !b.IsModule || b.wrapping.Has(target) {
				b.needObject(b.program.NamespaceOf(target))
			}
		}
	}
}

// needObject marks the namespace that a binding is or is read from, and those inside that.
func (b *builder) needObject(first link.BindingID) {
	for work := []link.BindingID{first}; len(work) > 0; work = work[1:] {
		binding := &b.program.Bindings[work[0]]
		id := binding.Module
		if binding.Kind == link.Variable || b.program.Modules[id].Kind != graph.ES || b.hasObject[id] {
			continue
		}
		b.hasObject[id] = true
		for inner := range b.contents(b.program.Exports(id)) {
			work = append(work, inner)
		}
	}
}

// HasObject reports whether a module's whole namespace is used as a value.
func (g *Graph) HasObject(id graph.ModuleID) bool { return g.hasObject[id] }
