package lower

import (
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A bundle gets each helper with those that it calls, so they must need nothing else but [Globals].
func TestHelpersStandAlone(t *testing.T) {
	entries, err := helperFiles.ReadDir("helpers")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".js")
		code, chosen := defineHelpers([]string{name}, func(name string) string { return "helper_" + name })
		tree, failure := new(syntax.Parser).Parse(append(make([]byte, 0, len(code)+1), code...), syntax.Options{Goal: syntax.GoalModule})
		if failure != nil {
			t.Fatalf("%s: %v", name, failure)
		}
		if len(tree.Comments) > 0 || len(findUses(tree, compat.ES5, true)) > 0 {
			t.Errorf("%s has a comment, or syntax that is newer than ES5", name)
		}
		count := 0
		for _, n := range tree.List(tree.Body) {
			count++
			if n.Kind != syntax.FunctionDecl || count > len(chosen) {
				t.Errorf("%s has more at its top level than its function", name)
			}
		}
		table := new(analyze.Analyzer).Analyze(tree, &diag.File{Text: code}, analyze.Options{}, new(diag.Log)).Scopes
		for _, symbol := range table.Symbols[1:] {
			if text := tree.Names.Text(syntax.Name(symbol.Name)); symbol.Declaration == scope.Global && text != "arguments" && !slices.Contains(Globals, text) {
				t.Errorf("%s reads %s, which Globals lacks", name, text)
			}
		}
	}
}
