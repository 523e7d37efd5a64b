package scope_test

import (
	"fmt"

	"github.com/feopack-flat/feopack-flat/scope"
)

// The caller walks this module, and tells the builder what it meets:
//
//	{ a; b; let b; var a; }
//	b;
func Example() {
	const a, b scope.Name = 1, 2
	spellings := map[scope.Name]string{a: "a", b: "b"}

	var builder scope.Builder
	builder.Begin(scope.Module)
	block := builder.Enter(scope.Block)
	builder.Refer(a)
	builder.Refer(b)
	builder.Declare(b, scope.Let)
	builder.Declare(a, scope.Var)
	builder.Leave()
	builder.Refer(b)
	table := builder.Finish()

	places := map[scope.ID]string{scope.Outside: "a global", scope.Top: "the module's", block: "the block's"}
	for _, reference := range table.References {
		symbol := table.Symbols[reference.Symbol]
		fmt.Println(spellings[symbol.Name], "is", places[symbol.Scope])
	}
	// Output:
	// a is the module's
	// b is the block's
	// b is a global
}
