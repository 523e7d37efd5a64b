package syntax

import (
	"strings"
	"testing"
)

// checkAnyInput requires a sound tree or a located error, and returns the tree.
func checkAnyInput(t *testing.T, parser *Parser, src string, options Options) *Tree {
	tree, err := parser.Parse([]byte(src), options)
	if err != nil {
		if err == errSpeculation || err.Start < 0 || err.End < err.Start || int(err.End) > len(src) {
			t.Fatalf("%+v: bad error %#v", options, err)
		}
		return nil
	}
	if err := checkTree(tree); err != nil {
		t.Fatalf("%+v: %v", options, err)
	}
	for id := range tree.Nodes {
		tree.StringValue(NodeID(id))
	}
	return tree
}

func addShapes(f *testing.F, lists ...[]shapeTest) {
	for _, tests := range lists {
		for _, test := range tests {
			f.Add(test.src)
		}
	}
}

func FuzzParseJavaScript(f *testing.F) {
	addShapes(f, javaScriptShapes, jsxShapes)
	for _, test := range javaScriptRefusals {
		f.Add(strings.ReplaceAll(test.src, "‸", ""))
	}
	for _, src := range sloppySources {
		f.Add(strings.ReplaceAll(src, "‸", ""))
	}
	var parser Parser
	f.Fuzz(func(t *testing.T, src string) {
		checkAnyInput(t, &parser, src, asJSX)
		// Detection changes its mind midway, but must end where a known goal does.
		want := checkAnyInput(t, &parser, src, asCommonJS)
		if module := checkAnyInput(t, &parser, src, asModule); want == nil {
			want = module
		}
		got := checkAnyInput(t, &parser, src, asDetected)
		if (got == nil) != (want == nil) || got != nil && (shape(got) != shape(want) || got.IsModule != got.HasModuleSyntax) {
			t.Fatal("detection agrees with neither goal")
		}
	})
}

func FuzzParseTypeScript(f *testing.F) {
	addShapes(f, javaScriptShapes, typeScriptShapes, jsxShapes)
	for _, marked := range erasures {
		f.Add(withoutMarks(marked))
	}
	for _, form := range ambiguousNests {
		f.Add(strings.Repeat(form[0], 3) + form[1] + strings.Repeat(form[2], 3))
	}
	var parser Parser
	f.Fuzz(func(t *testing.T, src string) {
		checkAnyInput(t, &parser, src, Options{Goal: GoalDetect, TypeScript: true})
		checkAnyInput(t, &parser, src, asTSX)
	})
}
