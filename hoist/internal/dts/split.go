package dts

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/rename"
)

// A file is one declaration file of the output.
type file struct {
	// name is empty for a chunk until it is written.
	name string
	// entry and face are those of a public file, whose exports are fixed.
	entry *Entry
	face  *module
	// exports and stars are empty if assigned is set. Then members holds what can be imported all the same.
	exports  []export
	stars    []externalStar
	assigned *symbol
	members  []export

	// entries holds the indexes of those that share a chunk.
	entries []int
	parts   []*part
	// ambient holds the modules whose directives and bare imports it has.
	ambient []*module
	// loads holds the files that it imports even if it needs no name from them.
	loads []*file

	exportNames map[*symbol]export
	exportNamer rename.Namer
}

// An entrySet is a set of entries. Equal sets are one value, since entries are added in order.
type entrySet struct {
	entries []int
	larger  map[int]*entrySet
	file    *file
}

func (s *entrySet) has(entry int) bool { return s != nil && slices.Contains(s.entries, entry) }

// add adds an entry to *set, and reports whether it is new there.
func (empty *entrySet) add(set **entrySet, entry int) bool {
	s := cmp.Or(*set, empty)
	if n := len(s.entries); n > 0 && s.entries[n-1] == entry {
		return false
	}
	if s.larger[entry] == nil {
		if s.larger == nil {
			s.larger = map[int]*entrySet{}
		}
		s.larger[entry] = &entrySet{entries: append(slices.Clone(s.entries), entry)}
	}
	*set = s.larger[entry]
	return true
}

// split gives each part its file. A declaration stands in one file only, since a
// copy of a class with a private member, or of a unique symbol, would be another type.
func (b *bundle) split() {
	b.public = slices.Clone(b.files)
	if b.ModuleName == nil {
		b.shareByEntries()
	} else {
		b.loadPreservedModules()
	}
	for _, s := range b.live {
		for _, p := range s.parts {
			if f := b.fileOfPart(p, s); f != nil && !p.isPlaced {
				f.parts, p.isPlaced = append(f.parts, p), true
			}
		}
	}
	for _, m := range b.loaded {
		if b.hasEffects(m) {
			f := b.homeOf(m.ambient)
			f.ambient = append(f.ambient, m)
		}
	}
	if b.ModuleName == nil {
		for i, f := range b.public {
			b.loadChunks(i, f)
			b.loadNamers(i, f)
		}
	}
}

// shareByEntries finds the entries that need each symbol. An augmenting part is needed only by those that load its module.
func (b *bundle) shareByEntries() {
	var empty entrySet
	for i, f := range b.public {
		work := f.roots()
		for modules := []*module{f.face}; len(modules) > 0; modules = modules[1:] {
			if m := modules[0]; empty.add(&m.loadedBy, i) {
				modules, work = append(modules, m.edges...), append(work, m.ambient)
				for _, p := range m.augmenting {
					work = append(work, p.declares)
				}
			}
		}
		for ; len(work) > 0; work = work[1:] {
			if s := work[0]; s.isLive && empty.add(&s.reachedBy, i) {
				for _, p := range s.parts {
					if (!p.isAugmentation || p.module.loadedBy.has(i)) && empty.add(&p.reachedBy, i) {
						work = append(work, p.needs...)
					}
				}
			}
		}
	}
}

// homeOf returns the file that declares a symbol, or nil if each file that needs it declares or imports it.
func (b *bundle) homeOf(s *symbol) *file {
	switch {
	case s.kind != topLevel && s.kind != moduleNamespace && s.kind != ambient:
		return nil
	case b.ModuleName == nil:
		return b.fileOfSet(s.reachedBy)
	case s.kind == moduleNamespace && !b.isImportedWhole(s):
		return nil
	}
	return b.fileOfModule(s.module)
}

func (b *bundle) fileOfPart(p *part, s *symbol) *file {
	switch {
	case !p.isAugmentation:
		return b.homeOf(s)
	case b.ModuleName == nil:
		return b.fileOfSet(p.reachedBy)
	case p.isMember:
		return b.homeOf(s)
	}
	return b.fileOfModule(p.module)
}

func (b *bundle) fileOfSet(set *entrySet) *file {
	switch {
	case set == nil:
		return nil
	case len(set.entries) == 1:
		return b.public[set.entries[0]]
	case set.file == nil:
		set.file = &file{entries: set.entries}
		b.files = append(b.files, set.file)
	}
	return set.file
}

func (b *bundle) fileOfModule(m *module) *file {
	if m.file == nil {
		m.file = &file{name: b.preservedName(m)}
		b.files = append(b.files, m.file)
	}
	return m.file
}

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

func (b *bundle) loadChunks(entry int, f *file) {
	for _, chunk := range b.files[len(b.public):] {
		if slices.Contains(chunk.entries, entry) && chunk.hasEffects() {
			f.loads = append(f.loads, chunk)
		}
	}
}

// loadNamers makes an entry load the others that export a type which it only uses. A consumer who emits
// declarations can name a type only through a public file that is in their program.
func (b *bundle) loadNamers(entry int, f *file) {
	isOwn := map[*symbol]bool{}
	for _, s := range f.roots() {
		isOwn[s] = true
	}
	for i, other := range b.public {
		names := slices.ContainsFunc(other.roots(), func(s *symbol) bool { return s.kind == topLevel && !isOwn[s] && s.reachedBy.has(entry) })
		if names && (other.face.loadedBy.has(entry) || !b.bringsMore(i, entry)) {
			f.loads = append(f.loads, other)
		}
	}
}

// bringsMore reports whether one entry has globals or externals that the consumers of another do not expect.
func (b *bundle) bringsMore(entry, than int) bool {
	isShared := map[*external]bool{}
	for _, s := range b.live {
		if s.kind == imported && s.reachedBy.has(than) {
			isShared[s.external] = true
		}
	}
	isNew := func(s *symbol) bool { return s.kind == imported && s.reachedBy.has(entry) && !isShared[s.external] }
	return len(b.public[entry].stars) > 0 || slices.ContainsFunc(b.live, isNew) || slices.ContainsFunc(b.loaded, func(m *module) bool {
		return m.loadedBy.has(entry) && !m.loadedBy.has(than) && (b.hasEffects(m) || len(m.augmenting) > 0)
	})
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

// chunkStem returns [name] for a chunk: that of the last module in it, which tends to import the others.
func (f *file) chunkStem() string {
	if len(f.parts) == 0 {
		return "types"
	}
	return filepath.Base(WithoutEnding(f.parts[len(f.parts)-1].module.path))
}

// exportOf returns the export under which other files import a symbol of this one. It adds one if there is none.
func (f *file) exportOf(s *symbol) export {
	if f.exportNames == nil {
		f.exportNames = map[*symbol]export{}
		for _, e := range slices.Concat(f.exports, f.members) {
			f.exportNamer.Reserve(e.as)
			if known, ok := f.exportNames[e.symbol]; !ok || known.isTypeOnly && !e.isTypeOnly {
				f.exportNames[e.symbol] = e
			}
		}
	}
	if _, ok := f.exportNames[s]; !ok {
		f.exportNames[s] = export{f.exportNamer.Claim(s.wantedName()), target{symbol: s}}
		f.exports = append(f.exports, f.exportNames[s])
	}
	return f.exportNames[s]
}
