package graph

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// optionsFor writes files to a new folder, and returns the options that load main.js from there.
func optionsFor(t *testing.T, files map[string]string) Options {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		write(t, filepath.Join(dir, name), text)
	}
	return Options{Dir: dir, Resolver: resolve.New(resolve.Options{Dir: dir}), Entries: []EntryFile{{Path: "main.js"}}}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// load returns the graph, and a line for each of its modules and messages.
func load(t *testing.T, options Options) (*Graph, []string) {
	var log diag.Log
	g, _ := Load(t.Context(), options, &log)
	var lines []string
	for _, m := range g.Modules {
		kind := [...]string{ES: "es", CommonJS: "commonjs", Interop: "interop", External: "external"}[m.Kind]
		lines = append(lines, fmt.Sprint(m.File.Path, " ", kind, " ", m.Targets))
	}
	for _, message := range log.Messages() {
		lines = append(lines, fmt.Sprint(message.Code, " in ", message.File.Path))
	}
	return g, lines
}

func check(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestModulesAreNumberedBreadthFirst(t *testing.T) {
	_, lines := load(t, optionsFor(t, map[string]string{
		"main.js": "import './a.js'; import './b.js'; import './a.js?again'; import 'node:os';",
		"a.js":    "import './main.js'; import('./lazy.js');",
		"b.js":    "export {}",
		"lazy.js": "import './b.js';",
	}))
	check(t, lines, "main.js es [1 2 3 4]", "a.js es [0 5]", "b.js es []", "a.js?again es [0 5]", "node:os external []", "lazy.js es [2]")
}

func TestImportersDecideWhatAScriptIs(t *testing.T) {
	_, lines := load(t, optionsFor(t, map[string]string{
		"main.js":      "import './effect.js'; import value from './value.js'; import './strict.mjs';",
		"effect.js":    "console.log(1);",
		"value.js":     "module.exports = require('./data.json');",
		"strict.mjs":   "import value from './value.js';",
		"data.json":    "{}",
		"package.json": "{}",
	}))
	check(t, lines, "main.js es [1 3 4]", "effect.js es []", "value.js commonjs [5]", "value.js?interop interop [2]", "strict.mjs es [2]", "data.json commonjs []")
}

func TestContextMakesAPolyfillAModule(t *testing.T) {
	options := optionsFor(t, map[string]string{"main.js": "import './polyfill.js';", "polyfill.js": "this.fetch = 1;"})
	options.Context = func(string) string { return "window" }
	g, lines := load(t, options)
	check(t, append(lines, g.Modules[1].Context), "main.js es [1]", "polyfill.js es []", "window")
}

func TestOneLoadReportsEveryFault(t *testing.T) {
	_, lines := load(t, optionsFor(t, map[string]string{"main.js": "import './bad.js'; import './gone.js';", "bad.js": "let = = 1"}))
	check(t, lines, "main.js es [-1 -1]", "PARSE_ERROR in bad.js", "UNRESOLVED_IMPORT in main.js")
}

func TestCacheKeepsSourcesUntilTheyAreForgotten(t *testing.T) {
	options := optionsFor(t, map[string]string{"main.js": "import './a.js';", "a.js": "export const a = 1;"})
	options.Cache = new(Cache)
	first, _ := load(t, options)
	path := filepath.Join(options.Dir, "a.js")
	write(t, path, "export const a = 2;")
	options.Cache.Forget(path)
	second, _ := load(t, options)
	if first.Modules[0].Source != second.Modules[0].Source || !strings.Contains(second.Modules[1].File.Text, "2") {
		t.Error("want main.js reused, and a.js read again")
	}
}

// virtualModules gives each specifier that it has code for an ID that is no file.
type virtualModules map[string]*Code

func (v virtualModules) MayWait() bool { return true }

func (v virtualModules) Resolve(request Import) (*Target, error) {
	if v[request.Specifier] == nil {
		return nil, nil
	}
	return &Target{Resolution: resolve.Resolution{Path: "\x00" + request.Specifier}}, nil
}

func (v virtualModules) Load(resolution resolve.Resolution) (*Code, error) {
	return v[strings.TrimPrefix(resolution.Path, "\x00")], nil
}

func fromPlugin(text string) *Code { return &Code{Text: []byte(text), FromPlugin: true} }

func TestCodeFromPluginsIsJavaScriptFirst(t *testing.T) {
	options := optionsFor(t, map[string]string{"main.js": "import 'js.ts'; import 'ts.ts'; import 'js.json'; import 'js.vue';", "file.js": "export {}"})
	options.Plugins = virtualModules{
		"js.ts":   fromPlugin("import { unused } from './file.js';"),
		"ts.ts":   fromPlugin("import { Type } from './gone.js'; let a: Type;"),
		"js.json": fromPlugin("export default 1;"),
		"js.vue":  fromPlugin("export default 1;"),
	}
	_, lines := load(t, options)
	check(t, lines, "main.js es [1 2 3 4]", `\0js.ts es [5]`, `\0ts.ts es [-1]`, `\0js.json es []`, `\0js.vue es []`, "file.js es []")
}

func TestCodeIsAnalyzedOnceForEachVariant(t *testing.T) {
	options := optionsFor(t, map[string]string{"dev.js": "export {}"})
	code := fromPlugin("if (DEV) import('./dev.js'); export {}")
	options.Plugins = virtualModules{"main.js": code}
	inspected := Inspect(options, resolve.Resolution{Path: "\x00main.js"}, code, new(diag.Log))
	g, lines := load(t, options)
	if g.Modules[0].Source != inspected {
		t.Error("the module was parsed again")
	}
	defines, err := analyze.ParseDefines(map[string]string{"DEV": "false"})
	if err != nil {
		t.Fatal(err)
	}
	options.Variant.Defines = defines
	_, defined := load(t, options)
	check(t, slices.Concat(lines, defined), `\0main.js es [1]`, "dev.js es []", `\0main.js es [-1]`)
}
