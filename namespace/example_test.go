package namespace_test

import (
	"fmt"

	"github.com/feopack-flat/feopack-flat/namespace"
)

// Module 0 has "export *" from modules 1 and 2, which both declare a "size".
func Example() {
	variable := func(name string, module, number int) namespace.Export {
		return namespace.Export{Name: name, Target: namespace.Target{Kind: namespace.Variable, Module: module, Variable: number}}
	}
	resolver := namespace.NewResolver([]namespace.Module{
		{Stars: []int{1, 2}},
		{Exports: []namespace.Export{variable("circle", 1, 0), variable("size", 1, 1)}},
		{Exports: []namespace.Export{variable("size", 2, 0), variable("square", 2, 1)}},
	})

	fmt.Println("size is ambiguous:", resolver.Resolve(0, "size").Kind == namespace.Ambiguous)
	exports, _ := resolver.Exports(0)
	for _, export := range exports {
		fmt.Println(export.Name, "comes from module", export.Target.Module)
	}
	// Output:
	// size is ambiguous: true
	// circle comes from module 1
	// square comes from module 2
}

func ExampleObject() {
	fmt.Println(namespace.Object([]namespace.Getter{{Key: "count", Value: "count$1"}}))
	// Output:
	// /*#__PURE__*/ Object.freeze(/*#__PURE__*/ Object.defineProperty({
	//   __proto__: null,
	//   get count() { return count$1; }
	// }, Symbol.toStringTag, { value: "Module" }))
}
