package dts

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts/isolated"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// oneText gives a text to the entry, and again to what that imports by a relative path. All else is external.
type oneText []byte

func (oneText) MayWait() bool { return false }

func (text oneText) Load(resolve.Resolution) (*graph.Code, error) {
	return &graph.Code{Text: text}, nil
}

func (oneText) Resolve(request graph.Import) (*graph.Target, error) {
	if strings.HasPrefix(request.Specifier, ".") {
		return &graph.Target{Resolution: resolve.Resolution{Path: filepath.Join(filepath.Dir(request.Importer), "other.d.ts")}}, nil
	}
	return &graph.Target{Resolution: resolve.Resolution{Path: "external", External: true}}, nil
}

// ringsOfAliases holds texts that random edits seldom make.
var ringsOfAliases = []string{
	"import a = b.c; import b = a.d; export const x: typeof a; export {}",
	"import x = require('./b'); export = x;",
	"export * from './b'; export * as n from './b'; export { n as default } from './b';",
	"import { A } from './b'; declare const A: A; export { A }; export default A;",
	"declare namespace n { export { n }; export import m = n.m } export = n; declare module './b' { interface Q {} }",
	"import x = require('ext'); export = x; declare module './b' { interface Q {} }",
	"export { X } from 'ext'; declare module './b' { interface X { a: 1 } }",
	"import T = Intl.Collator; export { T }; declare module './b' { interface T { a: 1 } }",
}

// FuzzDeclarations takes a text for a declaration file, and for a source to derive one from. Neither may crash or
// hang a stage, keeping types must not make the parser refuse what it otherwise takes, and a bundle must parse.
func FuzzDeclarations(f *testing.F) {
	cases, _ := filepath.Glob("../../../testdata/types/*/*.txtar")
	for _, path := range cases {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if resolve.IsTypeScript(file.Name) && !strings.HasPrefix(file.Name, "use") {
				f.Add(string(file.Data), uint8(len(file.Data)))
			}
		}
	}
	for _, text := range ringsOfAliases {
		f.Add(text, uint8(0))
		f.Add(text, uint8(14))
	}
	dir := f.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o666); err != nil {
		f.Fatal(err)
	}
	resolver := resolve.New(resolve.Options{Dir: dir})
	var parser syntax.Parser
	f.Fuzz(func(t *testing.T, text string, settings uint8) {
		bundle := func(text []byte) {
			output := Output{Dir: dir, Maps: true, ChunkName: func(name string, _ []byte) string { return name + "-chunk.js" }}
			for _, name := range []string{"main", "other"}[:1+settings>>2&1] {
				output.Entries = append(output.Entries, Entry{Path: filepath.Join(dir, name+".d.ts"), FileName: name + ".js", Shape: Shape(settings & 3)})
			}
			if settings&8 != 0 {
				output.ModuleName = filepath.Base
			}
			sources := Start(context.Background(), Options{Dir: dir, Resolver: resolver, Plugins: oneText(text), FromPlugins: true, Cache: new(Cache)})
			defer sources.Close(nil)
			for _, file := range sources.Bundle(output, new(diag.Log)) {
				if _, err := parser.Parse(file.Text, syntax.Options{TypeScript: true, KeepTypes: true, Ambient: true}); err != nil {
					t.Fatalf("%v at %d in the bundle:\n%s", err, err.Start, file.Text)
				}
			}
		}
		bundle([]byte(text))

		_, erasing := parser.Parse([]byte(text), syntax.Options{TypeScript: true})
		tree, keeping := parser.Parse([]byte(text), syntax.Options{TypeScript: true, KeepTypes: true})
		if keeping != nil {
			if erasing == nil && !strings.Contains(text, "import") && !strings.Contains(text, "#") {
				t.Fatalf("only with types kept: %v at %d", keeping, keeping.Start)
			}
			return
		}
		options := isolated.Options{StripInternal: true, Map: new(sourcemap.Builder)}
		options.Map.Reset(sourcemap.NewSource("main.ts", tree.Source, nil))
		derived, _ := isolated.Derive(tree, options)
		bundle(derived)
	})
}
