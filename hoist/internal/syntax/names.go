package syntax

import (
	"math/bits"
	"slices"
)

// A Name stands for a spelling. Names are dense within one file; 0 is no name.
type Name int32

// These names are the same in every file.
const (
	NameArguments Name = iota + 1
	NameEval
	NameUndefined
	NameRequire
	NameModule
	NameExports
	NameDefault
	NameConstructor
	NameFilename // __filename
	NameDirname  // __dirname
	NameProto    // __proto__
	NameLet
)

// A NameTable spells the names of one file.
type NameTable struct {
	source  string
	extra   []string    // the spellings that source does not hold, beginning with the fixed ones
	entries []nameEntry // indexed by Name
	slots   []Name      // an open-addressed hash table, at most half full
}

// A nameEntry is source[start:end] or, if start is negative, extra[end].
type nameEntry struct {
	start, end Pos
	hash       uint32
}

// fixedNames is the table that each file begins with.
var fixedNames = func() NameTable {
	t := NameTable{extra: []string{""}, entries: []nameEntry{{start: -1}}, slots: make([]Name, 64)}
	for _, text := range [...]string{
		"arguments", "eval", "undefined", "require", "module", "exports",
		"default", "constructor", "__filename", "__dirname", "__proto__", "let",
	} {
		t.Intern(text)
	}
	return t
}()

// Len returns one more than the highest name.
func (t *NameTable) Len() int { return len(t.entries) }

// Text returns the spelling of a name.
func (t *NameTable) Text(name Name) string { return t.spell(&t.entries[name]) }

func (t *NameTable) spell(e *nameEntry) string {
	if e.start < 0 {
		return t.extra[e.end]
	}
	return t.source[e.start:e.end]
}

// Lookup returns the name that is spelled text. It is safe for concurrent use.
func (t *NameTable) Lookup(text string) (Name, bool) {
	name := *t.find(text, hashName(text))
	return name, name != 0
}

// Intern returns the name that is spelled text, and adds it if it is new.
func (t *NameTable) Intern(text string) Name { return t.intern(text, hashName(text)) }

// InternFrom is like [NameTable.Intern] for a name of another table.
func (t *NameTable) InternFrom(other *NameTable, name Name) Name {
	return t.intern(other.Text(name), other.entries[name].hash)
}

func (t *NameTable) intern(text string, hash uint32) Name {
	slot := t.find(text, hash)
	if *slot != 0 {
		return *slot
	}
	t.extra = append(t.extra, text)
	return t.insert(slot, nameEntry{-1, Pos(len(t.extra) - 1), hash})
}

// SetText gives a name another text, which [NameTable.Lookup] does not know.
// It serves names that are chosen after their nodes have been made.
func (t *NameTable) SetText(name Name, text string) {
	t.extra = append(t.extra, text)
	t.entries[name].start, t.entries[name].end = -1, Pos(len(t.extra)-1)
}

// Clone returns a table that can grow apart from t.
func (t *NameTable) Clone() NameTable {
	return NameTable{t.source, slices.Clip(t.extra), slices.Clone(t.entries), slices.Clone(t.slots)}
}

// internSpan is Intern for a stretch of the source.
func (t *NameTable) internSpan(start, end Pos) Name {
	text := t.source[start:end]
	hash := hashName(text)
	slot := t.find(text, hash)
	if *slot == 0 {
		return t.insert(slot, nameEntry{start, end, hash})
	}
	// The latest spelling is the likeliest to be in the cache at the next comparison.
	t.entries[*slot] = nameEntry{start, end, hash}
	return *slot
}

// find returns the slot that holds text, or the empty one where it belongs.
func (t *NameTable) find(text string, hash uint32) *Name {
	mask := uint32(len(t.slots) - 1)
	for i := hash; ; i++ {
		slot := &t.slots[i&mask]
		if *slot == 0 {
			return slot
		}
		if e := &t.entries[*slot]; e.hash == hash && t.spell(e) == text {
			return slot
		}
	}
}

func (t *NameTable) insert(slot *Name, e nameEntry) Name {
	name := Name(len(t.entries))
	t.entries = append(t.entries, e)
	*slot = name
	if 2*len(t.entries) > len(t.slots) {
		t.rehash(2 * len(t.slots))
	}
	return name
}

func (t *NameTable) rehash(size int) {
	t.slots = append(t.slots[:0], make([]Name, size)...)
	mask := uint32(size - 1)
	for name := 1; name < len(t.entries); name++ {
		i := t.entries[name].hash
		for t.slots[i&mask] != 0 {
			i++
		}
		t.slots[i&mask] = Name(name)
	}
}

// reset leaves only the fixed names, and keeps the table's memory.
func (t *NameTable) reset(source string) {
	t.source = source
	t.extra = slices.Clip(fixedNames.extra)
	t.entries = append(t.entries[:0], fixedNames.entries...)
	t.slots = append(t.slots[:0], fixedNames.slots...)
}

// hashName reads s a word at a time; the words at its ends may overlap.
func hashName(s string) uint32 {
	h := uint64(len(s))
	switch n := len(s); {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			h = mix(h ^ load64(s[i:]))
		}
		h ^= load64(s[n-8:])
	case n >= 4:
		h ^= uint64(load32(s))<<32 | uint64(load32(s[n-4:]))
	case n > 0:
		h ^= uint64(s[0])<<8 | uint64(s[n/2])<<16 | uint64(s[n-1])<<24
	}
	return uint32(mix(h))
}

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return hi ^ lo
}
