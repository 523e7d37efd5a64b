package hoist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// FuzzBuild takes one module through every stage. It may be refused, but no
// stage may fail, and the last one, which parses the bundle again, must accept it.
func FuzzBuild(f *testing.F) {
	for i, source := range mainModules(f, "*") {
		if !strings.Contains(source, "./") {
			f.Add(source, uint8(i))
		}
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, source string, choice uint8) {
		buildAnything(t, dir, []string{"main.mjs", "main.cjs", "main.ts", "main.tsx"}[choice>>3&3], source, choice)
	})
}

// FuzzDecorators is FuzzBuild from programs that have decorators, under each setting that changes them.
func FuzzDecorators(f *testing.F) {
	for i, source := range mainModules(f, "decorators") {
		for settings := range 4 {
			f.Add(strings.ReplaceAll(source, "./", ""), uint8(i%8+settings<<3))
		}
	}
	dirs := make([]string, 4)
	for i := range dirs {
		dirs[i] = f.TempDir()
		const config = `{"compilerOptions": {"experimentalDecorators": %t, "emitDecoratorMetadata": true, "useDefineForClassFields": %t}}`
		if err := os.WriteFile(filepath.Join(dirs[i], "tsconfig.json"), fmt.Appendf(nil, config, i&1 != 0, i&2 != 0), 0o666); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, source string, choice uint8) {
		buildAnything(t, dirs[choice>>3&3], "main.ts", source, choice)
	})
}

// mainModules returns the entries of the cases in the folders that match a pattern.
func mainModules(f *testing.F, folders string) (sources []string) {
	paths, _ := filepath.Glob("../testdata/cases/" + folders + "/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasPrefix(file.Name, "main.") {
				sources = append(sources, string(file.Data))
			}
		}
	}
	return sources
}

// buildAnything minifies a source into the output that the three lowest bits of choice describe.
func buildAnything(t *testing.T, dir, path, source string, choice uint8) {
	output := hoist.Output{
		Format:    []hoist.Format{hoist.FormatES, hoist.FormatCJS}[choice&1],
		Linker:    []hoist.Linker{hoist.LinkerFlat, hoist.LinkerTable}[choice>>1&1],
		Target:    []hoist.Target{hoist.TargetESNext, hoist.TargetES5}[choice>>2&1],
		Sourcemap: hoist.SourcemapInline, Minify: true,
	}
	entry := hoist.Entry{Path: path, Source: append([]byte{}, source...)}
	_, err := hoist.Build(t.Context(), hoist.Options{Dir: dir, Entries: []hoist.Entry{entry}, Outputs: []hoist.Output{output}, External: []string{"*"}})
	if err != nil && (strings.Contains(err.Error(), "error: internal error") || strings.Contains(err.Error(), "error: cannot parse the bundle")) {
		t.Fatalf("%s as %+v:\n%s\n%v", path, output, source, err)
	}
}
