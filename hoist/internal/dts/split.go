package dts

import (
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/rename"
)

// A file is one declaration file of the output.
type file struct {
	// name is empty for a chunk until it is written.
	name string
	// entry and facade are those of a public file, whose exports are fixed.
	entry  *Entry
	facade *module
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

// An entrySet is a set of entries: the last one, and the set of those before it. The empty set is nil.
type entrySet struct {
	last int
	rest *entrySet
	file *file
}

func (s *entrySet) entries() (entries []int) {
	for ; s != nil; s = s.rest {
		entries = append(entries, s.last)
	}
	slices.Reverse(entries)
	return entries
}

// A newEntry adds one entry to sets. Entries are added in order, so equal sets are one value.
type newEntry struct {
	index  int
	larger map[*entrySet]*entrySet
}

func (e newEntry) isIn(set *entrySet) bool { return set != nil && set.last == e.index }

// addTo reports whether the entry is new in the set.
func (e newEntry) addTo(set **entrySet) bool {
	if e.isIn(*set) {
		return false
	}
	if e.larger[*set] == nil {
		e.larger[*set] = &entrySet{last: e.index, rest: *set}
	}
	*set = e.larger[*set]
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
		b.loadChunks()
		b.loadNamers()
	}
}

// shareByEntries finds the entries that need each symbol. An augmenting part is needed only by those that load its module.
func (b *bundle) shareByEntries() {
	for i, f := range b.public {
		entry, work := newEntry{i, map[*entrySet]*entrySet{}}, f.roots()
		for modules := []*module{f.facade}; len(modules) > 0; modules = modules[1:] {
			if m := modules[0]; entry.addTo(&m.loadedBy) {
				modules, work = append(modules, m.edges...), append(work, m.ambient)
				for _, p := range m.augmenting {
					work = append(work, p.declares)
				}
			}
		}
		for ; len(work) > 0; work = work[1:] {
			if s := work[0]; s.isLive && entry.addTo(&s.reachedBy) {
				for _, p := range s.parts {
					if (p.staysWithSymbol() || entry.isIn(p.module.loadedBy)) && entry.addTo(&p.reachedBy) {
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
	case p.staysWithSymbol():
		return b.homeOf(s)
	case b.ModuleName == nil:
		return b.fileOfSet(p.reachedBy)
	}
	return b.fileOfModule(p.module)
}

// staysWithSymbol reports a part that no other file can add. A member of an "export =" is
// written as a block of that namespace, and blocks merge only within one file.
func (p *part) staysWithSymbol() bool { return !p.isAugmentation || p.isMember }

func (b *bundle) fileOfSet(set *entrySet) *file {
	switch {
	case set == nil:
		return nil
	case set.rest == nil:
		return b.public[set.last]
	case set.file == nil:
		set.file = &file{entries: set.entries()}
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
