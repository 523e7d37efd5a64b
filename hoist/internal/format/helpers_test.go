package format

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A top-level variable of the author's would capture a global that is not reserved.
func TestHelpersReadOnlyReservedGlobals(t *testing.T) {
	paths, _ := fs.Glob(helperFiles, "helpers/*")
	if len(paths) == 0 {
		t.Fatal("there are no helpers")
	}
	for _, path := range paths {
		source, _ := helperFiles.ReadFile(path)
		tree, err := new(syntax.Parser).Parse(source, syntax.Options{Goal: syntax.GoalModule})
		if err != nil {
			t.Fatalf("%s: %s", path, err.Text)
		}
		info := new(analyze.Analyzer).Analyze(tree, &diag.File{Text: tree.Source}, analyze.Options{}, new(diag.Log))
		for _, symbol := range info.Scopes.Globals {
			name, id := info.Name(symbol), syntax.Name(info.Scopes.Symbols[symbol].Name)
			if !slices.Contains(helperGlobals, name) && !strings.HasPrefix(name, analyze.GeneratedPrefix) && !isCommonJSVariable(id) && id != syntax.NameArguments {
				t.Errorf("%s reads the global %s", path, name)
			}
		}
	}
}
