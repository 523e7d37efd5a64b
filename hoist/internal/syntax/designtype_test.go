package syntax

import (
	"strings"
	"testing"
)

func describeDesignType(parts DesignType) string {
	var names []string
	for _, part := range parts {
		names = append(names, part.Builtin+strings.Join(part.Reference, "."))
	}
	return strings.Join(names, " ")
}

func TestDesignType(t *testing.T) {
	for text, want := range map[string]string{
		"string | 1 | -2 | `a${b}` | null":       "String Number Number String null",
		"(A.B<C[]> | undefined) & {}":            "A.B void Object",
		"(a: A) => B | C":                        "Function",
		"(a) => void":                            "Function",
		"(() => void)[]":                         "Array",
		"abstract new () => A":                   "Function",
		"readonly [a: A, b?: B]":                 "Array",
		"A['b']":                                 "Object",
		"keyof A | typeof b":                     "Object Object",
		"A extends (infer B)[] ? true : boolean": "Boolean Boolean",
	} {
		aliases := mustParse(t, "export type T<U> = "+text+"\nlet after", asTS).AliasedDesignTypes()
		if got := describeDesignType(aliases["T"]); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestElementDesignType(t *testing.T) {
	for text, want := range map[string]string{"A[]": "A", "Array<string>": "String", "(A | B)[]": "A B", "A[][]": "Array", "Rest": "Object", "[A, B]": "Object"} {
		tree := mustParse(t, "let a: "+text, asTS)
		if got := describeDesignType(tree.ElementDesignType(tree.Annotation(Pos(len("let a"))).Type)); got != want {
			t.Errorf("an element of %s is %s, want %s", text, got, want)
		}
	}
}
