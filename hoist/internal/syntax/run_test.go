package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// split returns the runs of a file, and the tokens of all its trees.
func split(t *testing.T, code string, splitting Splitting) (texts []string, tokens []Pos, ok bool) {
	t.Helper()
	var runs []Run
	splitting.Found = func(run Run) { runs = append(runs, run) }
	root, err := new(Parser).Split([]byte(code), GoalCommonJS, splitting)
	if err != nil {
		return nil, nil, false
	}
	tokens = root.Tokens
	for _, run := range runs {
		tree, err := new(Parser).ParseRun(run)
		if err != nil {
			return nil, nil, false
		}
		texts, tokens = append(texts, strings.TrimSpace(tree.Text(run.Span))), append(tokens, tree.Tokens...)
	}
	slices.Sort(tokens)
	return texts, tokens, true
}

func TestSplitFindsRuns(t *testing.T) {
	const body = " first(1, 2, 3, 4); second(1, 2, 3, 4); "
	inner := []string{"first(1, 2, 3, 4);", "second(1, 2, 3, 4);"}
	for code, want := range map[string][]string{
		body: inner,
		"(function () { 'use strict';" + body + "})();":         inner,
		"t = { a: () => {" + body + "} };":                      inner,
		"t = async function () {" + body + "};":                 nil,
		"for (;;) f(function () {" + body + "});":               nil,
		"a: f(function () {" + body + "});":                     nil,
		"class A { m() { f(function () {" + body + "}); } }":    nil,
		"if (a) bbbbbbbbbb(); else c(); do d(); while (eeeee);": {"if (a) bbbbbbbbbb(); else c();", "do d(); while (eeeee);"},
		"a = /[/};]/, '};', b / 2; /* }; */ c = `${`;`}};`;":    {"a = /[/};]/, '};', b / 2;", "/* }; */ c = `${`;`}};`;"},
		"function aaaaaaaaaa() {} function bbbbbbbbbb() {} //":  {"function aaaaaaaaaa() {}", "function bbbbbbbbbb() {}"},
	} {
		got, tokens, ok := split(t, code, Splitting{Size: 16, WholeFunctions: Async})
		if diff := cmp.Diff(want, got); diff != "" || !ok {
			t.Errorf("%s: parsed %v (-want +got):\n%s", code, ok, diff)
		}
		if whole, _ := new(Parser).Parse([]byte(code), Options{Goal: GoalCommonJS}); !slices.Equal(tokens, whole.Tokens) {
			t.Errorf("%s: got the tokens %v, want %v", code, tokens, whole.Tokens)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("if (aaaaaaaa) /;;;;;;;;'/.test(b); c(); d('eeeeeeeeeeeeeeee');")
	f.Add("aaaaaaaaaaaaaaaaaa(); using b = c(); ddddddddddddddddd();")
	f.Add("x = function () { aaaaaaaaaaaaaaaa(`${b}`); return c\nvar ddddddddddddd; } /*")
	f.Fuzz(func(t *testing.T, code string) {
		if _, tokens, ok := split(t, code, Splitting{Size: 8}); ok {
			if whole, err := new(Parser).Parse([]byte(code), Options{Goal: GoalCommonJS}); err != nil || !slices.Equal(tokens, whole.Tokens) {
				t.Errorf("the runs parse, but not as the file does: %v", err)
			}
		}
	})
}
