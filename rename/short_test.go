package rename

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/feopack-flat/feopack-flat/scope"
)

// The first few names are those that Short would like to hand out.
func spell(name scope.Name) string {
	if name < 4 {
		return shortName(int(name))
	}
	return fmt.Sprint("name", name)
}

// randomTable declares and uses a few names, in nested scopes of all sizes.
func randomTable(random *rand.Rand) *scope.Table {
	var b scope.Builder
	var fill func(depth int)
	fill = func(depth int) {
		for range []int{2, 5, 40, 90}[random.IntN(4)] {
			name := scope.Name(random.IntN(120))
			if random.IntN(2) == 0 {
				b.Declare(name, scope.Let)
			}
			b.Refer(name)
		}
		for range random.IntN(5 - depth) {
			b.Enter([]scope.Kind{scope.Block, scope.Function}[random.IntN(2)])
			fill(depth + 1)
			b.Leave()
		}
	}
	b.Begin(scope.Module)
	fill(0)
	return b.Finish()
}

func TestShortNamesCaptureNothing(t *testing.T) {
	for seed := range uint64(200) {
		table := randomTable(rand.New(rand.NewPCG(seed, 0)))
		keep := func(id scope.SymbolID) bool { return id%17 == 0 }
		names := Short(table, ShortOptions{Spell: spell, Keep: keep, Reserved: []string{"a"}})

		declared := make([]map[string]scope.SymbolID, len(table.Scopes))
		for i := range declared {
			declared[i] = make(map[string]scope.SymbolID)
		}
		for id := scope.SymbolID(1); int(id) < len(names); id++ {
			symbol := table.Symbols[id]
			if names[id] == "a" || (keep(id) || symbol.Scope == scope.Outside) && names[id] != spell(symbol.Name) {
				t.Fatalf("seed %d: %s became %s", seed, spell(symbol.Name), names[id])
			}
			declared[symbol.Scope][names[id]] = id
		}
		for _, reference := range table.References {
			in, name := reference.Scope, names[reference.Symbol]
			for declared[in][name] == 0 {
				in = table.Scopes[in].Parent
			}
			if declared[in][name] != reference.Symbol {
				t.Fatalf("seed %d: another symbol captures %s", seed, name)
			}
		}
	}
}

func TestShortNamesGoByUse(t *testing.T) {
	const count = 20_000
	var b scope.Builder
	b.Begin(scope.Module)
	var last scope.SymbolID
	for name := range scope.Name(count) {
		last, _ = b.Declare(name, scope.Let)
		b.Refer(name)
	}
	b.Refer(count - 1)
	unused, _ := b.Declare(count, scope.Let)
	names := Short(b.Finish(), ShortOptions{Spell: spell})

	if names[last] != "e" || names[unused] != "" {
		t.Errorf("the most used symbol is %q and the unused one %q", names[last], names[unused])
	}
	for _, keyword := range []string{"do", "if", "in", "let", "new", "var"} {
		if slices.Contains(names, keyword) {
			t.Errorf("a symbol is named %s", keyword)
		}
	}
	slices.Sort(names)
	if got := len(slices.Compact(names)); got != count+1 {
		t.Errorf("got %d different names, want %d and the empty one", got, count)
	}
}

func TestShortKeepsTiedSymbols(t *testing.T) {
	// try {} catch (name9) { var name9; }
	var b scope.Builder
	b.Begin(scope.Function)
	b.Enter(scope.Catch)
	parameter, _ := b.Declare(9, scope.CatchName)
	variable, _ := b.Declare(9, scope.Var)
	b.Refer(9)
	b.Leave()
	if names := Short(b.Finish(), ShortOptions{Spell: spell}); names[parameter] != "name9" || names[variable] != "name9" {
		t.Errorf("got %q", names)
	}
}

func TestNamesAndNumbersCorrespond(t *testing.T) {
	for number := 0; number < 1_000_000; number += 1 + number/100 {
		if name := shortName(number); numberOf(name) != number {
			t.Fatalf("%d gives %q, which gives %d", number, name, numberOf(name))
		}
	}
	for _, name := range []string{"", "1", "Ze", "eé", "toString"} {
		if number := numberOf(name); number != -1 {
			t.Errorf("%q gives %d, but is never given out", name, number)
		}
	}
}
