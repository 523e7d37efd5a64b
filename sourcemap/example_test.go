package sourcemap_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// This maps a file that has a banner, and in which n is renamed:
//
//	// banner
//	let n$1 = 0;
func Example() {
	source := sourcemap.NewSource("counter.js", "export let n = 0;", nil)

	var b sourcemap.Builder
	b.Reset(source)
	b.Copy(7, 11, []int32{7}) // "let "
	b.Mark(11, "n")
	b.Advance("n$1")
	b.Copy(12, 17, []int32{13, 15}) // " = 0;"

	runs := []sourcemap.Run{sourcemap.Unmapped("// banner\n"), b.Finish()}
	data := bytes.Join(sourcemap.Join(runs, sourcemap.Options{ExcludeSources: true}), nil)
	fmt.Printf("%s", data)

	m, err := sourcemap.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	position, _ := m.Lookup(1, 4)
	fmt.Printf("%+v\n", position)
	// Output:
	// {"version":3,"mappings":";AAAO,IAAIA,IAAE,EAAE","names":["n"],"sources":["counter.js"]}
	// {Source:counter.js Line:0 Column:11 Name:n}
}
