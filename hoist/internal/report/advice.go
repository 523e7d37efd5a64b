package report

import (
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// The fixes. Each is offered only where it keeps what the library does.
const (
	annotate    = "annotate"
	sideEffects = "side-effects"
)

var fixes = map[string]Reason{
	annotate: {
		"computing the value only reads globals and properties, so nothing is lost where it is unused",
		"wrap the value: /*#__PURE__*/ (() => (…))()",
	},
	sideEffects: {
		"these modules set up only their own exports, or their package.json says so, so nothing is lost where those are unused",
		`build with --preserveModules, and list under "sideEffects" in package.json only the files that must always run and any "*.css", or write false if there are none`,
	},
}

// advise finds the fixes that are safe. It shakes once more, taking reads of
// globals and properties on trust, which leaves the statements that do more than read.
func (c *consumer) advise(entry *Entry, modules []*moduleEffects) {
	if len(modules) == 0 {
		return
	}
	changes := map[shake.Place]bool{}
	changesOthers, hasGeneratedChange := map[graph.ModuleID]bool{}, false
	for changer, changed := range c.shake(false, shake.Settings{PropertyReads: shake.ReadsHaveNoEffects, GlobalsExist: true}).Changes() {
		changes[changer] = true
		if from, isLocated := c.sourceOf(changer.Module, changer.Span); !isLocated || c.program.Wrapping.Has(from.Module) {
			hasGeneratedChange = true
		} else if !c.isIn(changed, from.Module) {
			changesOthers[from.Module] = true
		}
	}
	for _, m := range modules {
		for _, e := range m.effects {
			if len(e.published) == 1 && c.isWrappable(e) && !changes[e.published[0].Place] && e.saved.Bytes > 0 {
				e.fix = annotate
			}
		}
	}
	// The file of a wrapped module registers that with the runtime, which a consumer must not skip.
	if !hasGeneratedChange {
		c.adviseSideEffects(entry, modules, changesOthers)
	}
}

// isIn reports whether some published code comes from a module.
func (c *consumer) isIn(published shake.Place, module graph.ModuleID) bool {
	if published == shake.Outside {
		return false
	}
	source, isLocated := c.sourceOf(published.Module, published.Span)
	return isLocated && source.Module == module
}

// isWrappable reports whether an effect gives a variable a value that is the same when a function returns it.
func (c *consumer) isWrappable(e *effect) bool {
	m := &c.program.Modules[e.Module]
	i := sort.Search(len(m.Parts), func(i int) bool { return m.Parts[i].Span.End >= e.End })
	var value syntax.NodeID
	switch n := m.Tree.At(m.Parts[i].Node); {
	case n.Kind == syntax.Declarator && m.Tree.Kind(n.Declarator().Target) == syntax.Identifier:
		value = n.Declarator().Value
	case n.Kind == syntax.ExportDefault && m.DeclarationIn(m.Parts[i].Node) == m.Parts[i].Node:
		value = n.Export().Value
	}
	// An anonymous class would lose the name that its variable gives it.
	return value != syntax.None && !m.IsAnonymous(value)
}

// adviseSideEffects offers to let consumers skip the modules that need not run unless they are used.
func (c *consumer) adviseSideEffects(entry *Entry, modules []*moduleEffects, changesOthers map[graph.ModuleID]bool) {
	mustRun := c.findMustRun(c.program.Entries[entry.File].Module, changesOthers)
	var skipped []*moduleEffects
	var effects []shake.Effect
	for _, m := range modules {
		if !mustRun[m.module] {
			skipped, effects = append(skipped, m), append(effects, m.published()...)
		}
	}
	if len(effects) == 0 {
		return
	}
	advice := Advice{Fix: sideEffects, Saving: savingOf(c.base)}
	if len(mustRun) > 0 {
		advice.Saving = savingOf(c.base.Minus(c.baseWithout(effects)))
	}
	if advice.SavedBytes == 0 {
		return
	}
	for module := range mustRun {
		advice.Modules = append(advice.Modules, c.index[module])
	}
	slices.Sort(advice.Modules)
	for _, m := range skipped {
		m.fix = sideEffects
	}
	entry.Advice = append(entry.Advice, advice)
}

// findMustRun returns the modules of an entry that change something outside
// themselves, unless their package.json denies that, and those that import them.
func (b *builder) findMustRun(entry graph.ModuleID, changesOthers map[graph.ModuleID]bool) map[graph.ModuleID]bool {
	importers := map[graph.ModuleID][]graph.ModuleID{}
	var stack []graph.ModuleID
	walk := link.Walk{Leave: func(id graph.ModuleID) {
		m := &b.program.Modules[id]
		if !b.program.Live.Modules[id].IsIncluded && !b.program.Live.Matters(id) {
			return
		}
		if changesOthers[id] && m.Package.HasSideEffects(m.Path) || b.importsForEffect(m) {
			stack = append(stack, id)
		}
		for target := range m.Dependencies() {
			importers[target] = append(importers[target], id)
		}
	}}
	walk.From(b.program.Program, entry)

	mustRun := map[graph.ModuleID]bool{}
	for len(stack) > 0 {
		id := stack[len(stack)-1]
		stack = append(stack[:len(stack)-1], importers[id]...)
		mustRun[id] = true
		delete(importers, id)
	}
	return mustRun
}

// importsForEffect reports whether a module has a bare import of what is not in the published code:
//
//	import "reflect-metadata";
//	import "./button.css";
func (b *builder) importsForEffect(m *link.Module) bool {
	for target := range m.BareImports() {
		if other := &b.program.Modules[target]; other.Kind == graph.External || other.Sheet != nil {
			return true
		}
	}
	return false
}
