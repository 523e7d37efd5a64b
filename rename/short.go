package rename

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/feopack-flat/feopack-flat/scope"
)

// ShortOptions tell [Short] about the names that a table's symbols have.
type ShortOptions struct {
	// Spell returns the text of a name. It must be set.
	Spell func(scope.Name) string
	// Keep, if set, reports the symbols that must keep their names.
	Keep func(scope.SymbolID) bool
	// Reserved holds further names that no symbol may be given.
	Reserved []string
}

// Short returns a name for each of a table's symbols, by [scope.SymbolID], such
// that every reference still means its symbol. Globals and tied symbols keep
// their names. Any other symbol that has no reference gets the empty string,
// and references to the zero symbol do not count.
//
// The names suit compression as well as size: those that are used most are the
// shortest, and functions that look alike get the same names in the same order.
func Short(table *scope.Table, options ShortOptions) []string {
	names := make([]string, len(table.Symbols))
	reserved := make(map[string]bool)
	for _, name := range slices.Concat(shortKeywords, options.Reserved) {
		reserved[name] = true
	}
	keep := func(id scope.SymbolID) {
		names[id] = options.Spell(table.Symbols[id].Name)
		reserved[names[id]] = true
	}
	for id := scope.SymbolID(1); int(id) < len(names); id++ {
		if symbol := &table.Symbols[id]; symbol.Tied != 0 {
			keep(id)
			keep(symbol.Tied)
		} else if symbol.Scope == scope.Outside || options.Keep != nil && options.Keep(id) {
			keep(id)
		}
	}

	slots := assignSlots(table, names)
	nameSlots(slots, reserved)
	for _, slot := range slots {
		for _, id := range slot.symbols {
			names[id] = slot.name
		}
	}
	return names
}

// A slot is a set of symbols that can share one name.
type slot struct {
	symbols    []scope.SymbolID
	references int
	name       string
}

const (
	// The first slots are common to all functions: each uses those again that
	// hold no outer symbol that it refers to.
	commonSlots = 64
	// A scope with more symbols than this is a whole program or module. It stays
	// out of the common slots, or every function in it would be left with others.
	crowd = 48
)

// A room is what a scope knows about the slots.
type room struct {
	// taken has a bit for each common slot that the scope's symbols cannot have.
	taken uint64
	// used counts the further slots that it and the scopes around it have filled.
	used int
}

// assignSlots finds a slot for each symbol that has references and no name yet.
func assignSlots(table *scope.Table, names []string) []slot {
	referencesOf := groupBy(len(table.Symbols), len(table.References), func(i int) int { return int(table.References[i].Symbol) })
	symbolsOf := groupBy(len(table.Scopes), len(table.Symbols), func(id int) int {
		if names[id] != "" || len(referencesOf(id)) == 0 {
			return int(scope.Outside)
		}
		return int(table.Symbols[id].Scope)
	})

	slots := make([]slot, commonSlots)
	rooms := make([]room, len(table.Scopes))
	for id := scope.Top; int(id) < len(rooms); id++ {
		here, outer := &rooms[id], rooms[table.Scopes[id].Parent]
		here.used = outer.used
		if table.Scopes[id].Kind != scope.Function {
			here.taken |= outer.taken // A body must not repeat a parameter, even an unused one.
		}
		symbols := symbolsOf(int(id))
		for _, symbol := range symbols {
			references := referencesOf(int(symbol))
			index := bits.TrailingZeros64(^here.taken)
			if index == commonSlots || len(symbols) > crowd {
				index = commonSlots + here.used
				here.used++
			} else {
				// The scopes between a reference and its symbol must not capture it.
				bit := uint64(1) << index
				here.taken |= bit
				for _, i := range references {
					for in := table.References[i].Scope; rooms[in].taken&bit == 0; in = table.Scopes[in].Parent {
						rooms[in].taken |= bit
					}
				}
			}
			if index == len(slots) {
				slots = append(slots, slot{})
			}
			slots[index].symbols = append(slots[index].symbols, scope.SymbolID(symbol))
			slots[index].references += len(references)
		}
	}
	return slots
}

// groupBy sorts the numbers below count into groups, and returns a way to get each group, in order.
func groupBy(groups, count int, groupOf func(int) int) func(group int) []int32 {
	starts := make([]int32, groups+1)
	for i := range count {
		starts[groupOf(i)]++
	}
	for group := range groups {
		starts[group+1] += starts[group]
	}
	members := make([]int32, count)
	for i := count - 1; i >= 0; i-- {
		start := &starts[groupOf(i)]
		*start--
		members[*start] = int32(i)
	}
	return func(group int) []int32 { return members[starts[group]:starts[group+1]] }
}

// nameSlots gives the shortest names to the slots with the most references.
func nameSlots(slots []slot, reserved map[string]bool) {
	order := make([]int, len(slots))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(slots[b].references, slots[a].references) })

	names := make([]string, 0, len(slots))
	for i := 0; len(names) < len(slots); i++ {
		if name := shortName(i); !reserved[name] {
			names = append(names, name)
		}
	}
	// Among names of one length, neighbours get like ones, which compresses better.
	for start, end := 0, 0; start < len(names); start = end {
		for end < len(names) && len(names[end]) == len(names[start]) {
			end++
		}
		if len(names[start]) > 1 {
			slices.Sort(order[start:end])
		}
	}
	for i, index := range order {
		slots[index].name = names[i]
	}
}

// alphabet is in the order of how common each character is in JavaScript code.
// The digits, which cannot start a name, come last.
const alphabet = "etnrisoaclufdhpmgvybxw_STMCAERPDILNOFBUkjzqVGHWKXYZJQ$0123456789"

// shortKeywords holds the words of up to four letters that cannot name a
// variable everywhere. Longer names would take more symbols than a file can hold.
var shortKeywords = []string{"do", "if", "in", "of", "for", "let", "new", "try", "var", "case", "else", "enum", "eval", "null", "this", "true", "void", "with"}

// shortName returns the identifier with the given number, shortest first.
func shortName(number int) string {
	const starts = len(alphabet) - len("0123456789")
	name := []byte{alphabet[number%starts]}
	for number /= starts; number > 0; number /= len(alphabet) {
		number--
		name = append(name, alphabet[number%len(alphabet)])
	}
	return string(name)
}
