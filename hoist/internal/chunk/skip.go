package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// isSkippable reports whether a module runs only for the roots that use it. In a
// package with "sideEffects": false, what one entry takes from a barrel costs the others nothing.
func (b *builder) isSkippable(id graph.ModuleID) bool {
	m, wrap := &b.program.Modules[id], b.wrapping[id]
	return b.Split && !b.PreserveModules && b.live.Modules[id].IsSkippable &&
		m.Kind == graph.ES && !m.IsCyclic() && !b.isRoot[id] && wrap == link.Wrap{}
}

// withoutUnused returns a root's steps, without the skippable ones that it has no use for. It marks the used ones with a number.
func (b *builder) withoutUnused(r *root, steps []graph.ModuleID, marks []int, mark int) []graph.ModuleID {
	if !slices.ContainsFunc(steps, b.isSkippable) {
		return steps
	}
	var work []atom
	isDefined := map[atom]bool{}
	use := func(a atom) {
		switch {
		case b.isStep(a) && marks[a] != mark && !b.startUp[a]:
			marks[a], work = mark, append(work, a)
		case !b.isStep(a) && !isDefined[a]:
			isDefined[a], work = true, append(work, a)
		}
	}
	b.eachExported(r, use)
	for _, id := range steps {
		if !b.isSkippable(id) {
			use(atom(id))
		}
	}
	for ; len(work) > 0; work = work[1:] {
		b.eachRequirement(work[0], use)
	}
	return slices.DeleteFunc(slices.Clone(steps), func(id graph.ModuleID) bool { return marks[id] != mark })
}

// findEffectsBelow fills in [builder.effectsBelow]. A skippable module is in no cycle, so it comes after all that it imports.
func (b *builder) findEffectsBelow() {
	b.effectsBelow = make([][]graph.ModuleID, len(b.program.Modules))
	for _, id := range b.program.Order {
		if b.isSkippable(id) && b.live.Matters(id) {
			b.effectsBelow[id] = b.effectiveImports(id)
		}
	}
}

// effectiveImports returns what a module imports for its effects, in order and once each: it sees through skippable modules.
func (b *builder) effectiveImports(id graph.ModuleID) (imports []graph.ModuleID) {
	isListed := map[graph.ModuleID]bool{}
	for target := range b.program.Modules[id].Dependencies() {
		targets := []graph.ModuleID{target}
		if b.isSkippable(target) {
			targets = b.effectsBelow[target]
		}
		for _, target := range targets {
			if b.live.Matters(target) && !isListed[target] {
				isListed[target], imports = true, append(imports, target)
			}
		}
	}
	return imports
}

// importsOf returns what a flat module must have run before it: its effectiveImports,
// and the skippable modules that it uses, each before the first of those that runs later.
func (b *builder) importsOf(id graph.ModuleID) (imports []graph.ModuleID) {
	var used []graph.ModuleID
	addUsed := func(a atom) {
		if b.isStep(a) && b.isSkippable(graph.ModuleID(a)) {
			used = append(used, graph.ModuleID(a))
		}
	}
	b.eachRequirement(atom(id), addUsed)
	if b.isRoot[id] {
		b.eachExported(&root{module: id}, addUsed)
	}
	position := func(id graph.ModuleID) int32 { return b.program.Modules[id].Position }
	slices.SortFunc(used, func(x, y graph.ModuleID) int { return int(position(x) - position(y)) })
	for _, target := range b.effectiveImports(id) {
		for len(used) > 0 && position(used[0]) < position(target) {
			imports, used = append(imports, used[0]), used[1:]
		}
		imports = append(imports, target)
	}
	return append(imports, used...)
}
