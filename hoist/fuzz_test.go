package hoist_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// FuzzBuild takes one module through every stage. It may be refused, but no
// stage may fail, and the minifier, which parses the bundle again, must accept it.
func FuzzBuild(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/cases/*/*.txtar")
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range txtar.Parse(data).Files {
			if strings.HasPrefix(file.Name, "main.") && !strings.Contains(string(file.Data), "./") {
				f.Add(file.Data, uint8(i))
			}
		}
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source []byte, choice uint8) {
		output := hoist.Output{
			Format:    []hoist.Format{hoist.FormatES, hoist.FormatCJS}[choice&1],
			Linker:    []hoist.Linker{hoist.LinkerFlat, hoist.LinkerTable}[choice>>1&1],
			Target:    []hoist.Target{hoist.TargetESNext, hoist.TargetES5}[choice>>2&1],
			Sourcemap: hoist.SourcemapInline, Minify: true,
		}
		entry := hoist.Entry{Path: []string{"main.mjs", "main.cjs", "main.ts", "main.tsx"}[choice>>3&3], Source: append([]byte{}, source...)}
		_, err := hoist.Build(t.Context(), hoist.Options{Dir: dir, Entries: []hoist.Entry{entry}, Outputs: []hoist.Output{output}, External: []string{"*"}})
		if err != nil && (strings.Contains(err.Error(), "error: internal error") || strings.Contains(err.Error(), "error: cannot minify")) {
			t.Fatalf("%s as %+v:\n%s\n%v", entry.Path, output, source, err)
		}
	})
}
