package rename

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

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
	// Uses, if set, counts a symbol's uses, for a table that lacks some of the references.
	Uses func(scope.SymbolID) int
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
	keep := func(id scope.SymbolID) { names[id] = options.Spell(table.Symbols[id].Name) }
	for id := scope.SymbolID(1); int(id) < len(names); id++ {
		if symbol := &table.Symbols[id]; symbol.Tied != 0 {
			keep(id)
			keep(symbol.Tied)
		} else if symbol.Scope == scope.Outside || options.Keep != nil && options.Keep(id) {
			keep(id)
		}
	}

	a := assignments.Get().(*assignment)
	defer assignments.Put(a)
	a.assignSlots(table, names, options.Uses)
	slotNames := nameSlots(a.weights, shortKeywords, options.Reserved, names)
	for id, symbol := range a.symbols {
		if symbol.count > 0 {
			names[id] = slotNames[symbol.slot]
		}
	}
	return names
}

// A slot is a set of symbols that can share one name.
const (
	// The first slots are common to all functions: each uses those again that
	// hold no outer symbol that it refers to.
	commonSlots = 64
	// A scope with more symbols than this is a whole program or module. It stays
	// out of the common slots, or every function in it would be left with others.
	crowd = 48
	// A variable that inner functions use leaves them the first few slots, so that they all start alike:
	//
	//	function (e, t) { let r; return function (e, t) { … r … }; }
	parameterSlots = 3
)

// An assignment puts the symbols that need a name into slots.
type assignment struct {
	table   *scope.Table
	symbols []symbolState
	scopes  []scopeState
	// inner holds lists of the scopes that refer to a symbol from inside its own.
	inner []innerScope
	// weights counts the uses of each slot.
	weights []int
}

// assignments keeps the buffers, since a large file is named in many parts.
var assignments = sync.Pool{New: func() any { return new(assignment) }}

type symbolState struct {
	// count is that of its references, or 0 if it needs no name.
	count, slot int32
	// inner starts its list in [assignment.inner], and next is the following symbol of its scope.
	inner      int32
	next       scope.SymbolID
	isCaptured bool
}

type innerScope struct {
	id   scope.ID
	next int32
}

type scopeState struct {
	// taken has a bit for each common slot that the scope's symbols cannot have.
	taken uint64
	// used counts the further slots that it and the scopes around it have filled.
	used int32
	// first starts the list of its symbols that need a name, and count is its length.
	first scope.SymbolID
	count int32
}

// assignSlots finds a slot for each symbol that has references and no name yet.
func (a *assignment) assignSlots(table *scope.Table, names []string, uses func(scope.SymbolID) int) {
	*a = assignment{table, zeroed(a.symbols, len(table.Symbols)), zeroed(a.scopes, len(table.Scopes)), zeroed(a.inner, 1), zeroed(a.weights, commonSlots)}
	defer func() { a.table = nil }()
	a.listSymbols(names)
	for id := scope.Top; int(id) < len(a.scopes); id++ {
		here, outer := &a.scopes[id], &a.scopes[table.Scopes[id].Parent]
		here.used = outer.used
		if table.Scopes[id].Kind == scope.Body || table.Scopes[table.Scopes[id].Parent].Kind == scope.Catch {
			here.taken |= outer.taken // A body must not repeat a parameter, even an unused one.
		}
		for symbol := here.first; symbol != 0; symbol = a.symbols[symbol].next {
			state := &a.symbols[symbol]
			state.slot = a.takeSlot(here, state)
			if uses != nil {
				a.weights[state.slot] += uses(symbol)
			} else {
				a.weights[state.slot] += int(state.count)
			}
		}
	}
}

func zeroed[E any](buffer []E, size int) []E { return append(buffer[:0], make([]E, size)...) }

func (a *assignment) listSymbols(names []string) {
	scopes := a.table.Scopes
	for _, reference := range a.table.References {
		if reference.Symbol == 0 || names[reference.Symbol] != "" {
			continue
		}
		state := &a.symbols[reference.Symbol]
		state.count++
		if symbol := &a.table.Symbols[reference.Symbol]; reference.Scope != symbol.Scope && reference.Scope != a.inner[state.inner].id {
			if symbol.Declaration != scope.Parameter && symbol.Scope != scope.Top && scopes[reference.Scope].Vars != scopes[symbol.Scope].Vars {
				state.isCaptured = true
			}
			a.inner = append(a.inner, innerScope{reference.Scope, state.inner})
			state.inner = int32(len(a.inner) - 1)
		}
	}
	for id := scope.SymbolID(len(a.symbols) - 1); id > 0; id-- {
		if state := &a.symbols[id]; state.count > 0 {
			home := &a.scopes[a.table.Symbols[id].Scope]
			state.next, home.first = home.first, id
			home.count++
		}
	}
}

func (a *assignment) takeSlot(home *scopeState, symbol *symbolState) int32 {
	free := ^home.taken
	if symbol.isCaptured {
		free &^= 1<<parameterSlots - 1
	}
	slot := int32(bits.TrailingZeros64(free))
	if slot == commonSlots || home.count > crowd {
		slot = commonSlots + home.used
		home.used++
		if int(slot) == len(a.weights) {
			a.weights = append(a.weights, 0)
		}
		return slot
	}
	// The scopes between a reference and its symbol must not capture it.
	bit := uint64(1) << slot
	home.taken |= bit
	for i := symbol.inner; i != 0; i = a.inner[i].next {
		for in := a.inner[i].id; a.scopes[in].taken&bit == 0; in = a.table.Scopes[in].Parent {
			a.scopes[in].taken |= bit
		}
	}
	return slot
}

// nameSlots gives the shortest names to the slots with the most uses.
func nameSlots(weights []int, reserved ...[]string) []string {
	order := make([]int32, len(weights))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(weights[b]-weights[a], int(a-b)) })

	free := freeNames(len(weights), reserved)
	// The common slots keep their order, so that a function gets the same names in any table.
	common := int32(0)
	for i, slot := range order {
		if slot < commonSlots && weights[slot] > 0 {
			for weights[common] == 0 {
				common++
			}
			order[i], common = common, common+1
		}
	}
	// Among longer names of one length, neighbours get like ones, which compresses better.
	for start, end := 0, 0; start < len(free); start = end {
		for end < len(free) && len(free[end]) == len(free[start]) {
			end++
		}
		if len(free[start]) > 1 {
			slices.Sort(order[start:end])
		}
	}
	names := make([]string, len(weights))
	for i, slot := range order {
		names[slot] = free[i]
	}
	return names
}

// freeNames returns the first so many names that are in none of some lists.
func freeNames(count int, reserved [][]string) []string {
	limit := count
	for _, list := range reserved {
		limit += len(list)
	}
	isReserved := make([]bool, limit)
	for _, list := range reserved {
		for _, name := range list {
			if number := numberOf(name); 0 <= number && number < limit {
				isReserved[number] = true
			}
		}
	}
	names := make([]string, 0, count)
	for number := 0; len(names) < count; number++ {
		if !isReserved[number] {
			names = append(names, shortName(number))
		}
	}
	return names
}
