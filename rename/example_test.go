package rename_test

import (
	"fmt"

	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// Two modules declare "count", and a third declares "Map" while others read the global.
func Example() {
	var namer rename.Namer
	namer.Reserve("Map")
	fmt.Println(namer.Claim("count"), namer.Claim("count"), namer.Claim("Map"))
	// Output: count count$1 Map$1
}

func ExampleShort() {
	spellings := []string{"total", "add", "amount", "show", "text"}
	const total, add, amount, show, text = 0, 1, 2, 3, 4

	var b scope.Builder
	declare := func(name scope.Name, declaration scope.Declaration) {
		b.Declare(name, declaration)
		b.Refer(name)
	}
	b.Begin(scope.Module)
	declare(total, scope.Let) // let total;

	declare(add, scope.FunctionName) // function add(amount) { total += amount; }
	b.Enter(scope.Function)
	declare(amount, scope.Parameter)
	b.Refer(total)
	b.Refer(amount)
	b.Leave()

	declare(show, scope.FunctionName) // export function show(text) {}
	b.Enter(scope.Function)
	declare(text, scope.Parameter)
	b.Leave()
	table := b.Finish()

	names := rename.Short(table, rename.ShortOptions{
		Spell: func(name scope.Name) string { return spellings[name] },
		Keep:  func(id scope.SymbolID) bool { return table.Symbols[id].Name == show },
	})
	for id := 1; id < len(names); id++ {
		fmt.Println(spellings[table.Symbols[id].Name], names[id])
	}
	// Output:
	// total e
	// add t
	// amount t
	// show show
	// text e
}
