package dts

import (
	"cmp"
	"maps"
	"slices"
)

// This file finds the imports that a file needs although it takes no name from them.

// hasEffects reports whether loading a module changes what other files see.
func (b *bundle) hasEffects(m *module) bool {
	return len(m.ambient.parts)+len(m.directives)+len(m.ambientModules)+len(b.bareImports(m)) > 0
}

// bareImports returns the externals that a module loads for their globals, or to augment them.
func (b *bundle) bareImports(m *module) (externals []*external) {
	for _, r := range m.requests {
		isAugmented := slices.ContainsFunc(m.augmentations, func(a *augmentation) bool { return a.request == r })
		if r.isExternal && (r.isBare || isAugmented) {
			externals = append(externals, b.externalOf(r))
		}
	}
	return externals
}

func (f *file) hasEffects() bool {
	return len(f.ambient) > 0 || slices.ContainsFunc(f.parts, func(p *part) bool { return p.isAugmentation })
}

func (b *bundle) loadChunks() {
	for _, chunk := range b.files[len(b.public):] {
		if chunk.hasEffects() {
			for _, entry := range chunk.entries {
				b.public[entry].loads = append(b.public[entry].loads, chunk)
			}
		}
	}
}

// loadNamers makes an entry that only uses a type load one that exports it, the smallest that it may.
// A consumer who emits declarations can name a type only through a public file that is in their program.
func (b *bundle) loadNamers() {
	if len(b.public) == 1 {
		return
	}
	namers := map[*symbol][]*file{}
	bySize := func(f, other *file) int { return cmp.Compare(len(f.exports), len(other.exports)) }
	for _, f := range slices.SortedStableFunc(slices.Values(b.public), bySize) {
		for _, s := range f.roots() {
			namers[s] = append(namers[s], f)
		}
	}
	needs := b.needsOfEntries()
	for _, s := range b.live {
		if s.kind != topLevel || namers[s] == nil {
			continue
		}
		for _, entry := range s.reachedBy.entries() {
			f := b.public[entry]
			if slices.ContainsFunc(namers[s], func(namer *file) bool { return namer == f || slices.Contains(f.loads, namer) }) {
				continue
			}
			if i := slices.IndexFunc(namers[s], func(namer *file) bool { return needs[f].cover(namer.facade, needs[namer]) }); i >= 0 {
				f.loads = append(f.loads, namers[s][i])
			}
		}
	}
}

// entryNeeds is what an entry's declarations bring into a consumer's program.
type entryNeeds struct {
	// modules holds the entries and the modules with globals or augmentations that it loads, and whether they are the latter.
	modules   map[*module]bool
	externals map[*external]bool
}

func (b *bundle) needsOfEntries() map[*file]entryNeeds {
	needs, isEntry := map[*file]entryNeeds{}, map[*module]bool{}
	for _, f := range b.public {
		needs[f], isEntry[f.facade] = entryNeeds{map[*module]bool{}, map[*external]bool{}}, true
		for _, star := range f.stars {
			needs[f].externals[star.external] = true
		}
	}
	for _, m := range b.loaded {
		if hasEffects := b.hasEffects(m) || len(m.augmenting) > 0; hasEffects || isEntry[m] {
			for _, entry := range m.loadedBy.entries() {
				needs[b.public[entry]].modules[m] = hasEffects
			}
		}
	}
	for _, s := range b.live {
		if s.kind == imported {
			for _, entry := range s.reachedBy.entries() {
				needs[b.public[entry]].externals[s.external] = true
			}
		}
	}
	return needs
}

// cover reports whether loading another entry brings no surprise: the sources load it too, or it has no further globals or externals.
func (n entryNeeds) cover(entry *module, other entryNeeds) bool {
	if _, isLoaded := n.modules[entry]; isLoaded {
		return true
	}
	for m, hasEffects := range other.modules {
		if hasEffects && !n.modules[m] {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Collect(maps.Keys(other.externals)), func(e *external) bool { return !n.externals[e] })
}

// loadPreservedModules keeps the imports that lead to globals and augmentations, and those of one entry by another.
func (b *bundle) loadPreservedModules() {
	importers, matters := map[*module][]*module{}, map[*module]bool{}
	var work []*module
	for _, m := range b.loaded {
		for _, edge := range m.edges {
			importers[edge] = append(importers[edge], m)
		}
		if b.hasEffects(m) || len(m.augmenting) > 0 {
			work = append(work, m)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if !matters[work[0]] {
			matters[work[0]], work = true, append(work, importers[work[0]]...)
		}
	}
	isEntry := func(m *module) bool { return m.file != nil && m.file.entry != nil && !m.file.entry.IsPreserved }
	for _, m := range b.loaded {
		for _, edge := range m.edges {
			if matters[edge] || isEntry(m) && isEntry(edge) {
				f := b.fileOfModule(m)
				f.loads = append(f.loads, b.fileOfModule(edge))
			}
		}
	}
}
