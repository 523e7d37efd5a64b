package hoist_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
)

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

var twoEntries = tree{
	"a.js":      "import { shared } from './shared.js'; console.log('a', shared); import('./lazy.js');",
	"b.js":      "import { shared } from './shared.js'; console.log('b', shared);",
	"shared.js": "export const shared = [1];",
	"lazy.js":   "console.log('lazy');",
}

func TestFileNamePatterns(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoEntries)
	options := w.options("a.js b.js", hoist.Output{
		Dir: "dist", Format: hoist.FormatCJS, EntryFileNames: "[format]/[name].cjs", ChunkFileNames: "chunks/[hash:12]/[name].[hash].cjs",
	})
	options.Entries[1].Name = "deep/[hash]"
	var shapes []string
	for name := range w.made(w.build(options)) {
		shapes = append(shapes, regexp.MustCompile(`/[a-z2-7]{12}/(\w+)\.[a-z2-7]{8}\.`).ReplaceAllString(name, "/H/$1.H."))
	}
	slices.Sort(shapes)
	w.equal(shapes, []string{"dist/chunks/H/lazy.H.cjs", "dist/chunks/H/shared.H.cjs", "dist/cjs/a.cjs", "dist/cjs/deep/[hash].cjs"})
	w.equal(w.evaluate("require('./dist/cjs/a.cjs'); require('./dist/cjs/deep/[hash].cjs');"), "a [ 1 ]\nb [ 1 ]\nlazy")

	result := w.build(w.options("a.js b.js", hoist.Output{Dir: "same", EntryFileNames: "x.js", ChunkFileNames: "X.js"}))
	w.equal(w.made(result).names(), []string{"same/X3.js", "same/X4.js", "same/x.js", "same/x2.js"})
	w.equal(w.evaluate("import './same/x.js';"), "a [ 1 ]\nlazy")

	result = w.build(w.options("a.js b.js", hoist.Output{Dir: "min", EntryFileNames: "x.min.js", ChunkFileNames: "[name].js"}))
	w.equal(w.made(result).names(), []string{"min/lazy.js", "min/shared.js", "min/x.min.js", "min/x.min2.js"})
}

func TestHashesFollowContentAndDependencies(t *testing.T) {
	t.Parallel()
	hashed := hoist.Output{Dir: "dist", EntryFileNames: "[name]-[hash].js"}
	build := func(edits tree, output hoist.Output) tree {
		w := newWorkspace(t, twoEntries) // Each time in another folder.
		w.write(edits)
		return w.made(w.build(w.options("a.js b.js", output)))
	}
	with := func(change func(*hoist.Output)) hoist.Output {
		output := hashed
		change(&output)
		return output
	}
	first := build(nil, hashed)
	for _, test := range []struct {
		edits   tree
		output  hoist.Output
		renamed string
	}{
		{nil, hashed, ""},
		{tree{"b.js": twoEntries["b.js"] + "console.log(2);"}, hashed, "b"},
		{tree{"lazy.js": "console.log('later');"}, hashed, "a lazy"},
		{tree{"shared.js": "export const shared = [2];"}, hashed, "a b shared"},
		{nil, with(func(o *hoist.Output) { o.Banner = "/* banner */" }), "a b lazy shared"},
		{nil, with(func(o *hoist.Output) { o.Minify = true }), "a b lazy shared"},
		{nil, with(func(o *hoist.Output) { o.Sourcemap = hoist.SourcemapInline }), "a b lazy shared"},
	} {
		var renamed []string
		made := build(test.edits, test.output)
		for _, name := range made.names() {
			if text, isKept := first[name]; !isKept {
				renamed = append(renamed, name[len("dist/"):strings.Index(name, "-")])
			} else if text != made[name] {
				t.Errorf("with %v, %s has the same name and another text", test.edits, name)
			}
		}
		if got := strings.Join(renamed, " "); got != test.renamed {
			t.Errorf("%v and %+v rename %q, want %q", test.edits, test.output, got, test.renamed)
		}
	}
}

func TestPreserveModules(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"src/index.js":            "export { count, bump } from './state/count.js'; export { default as Button } from './button.js';",
		"src/state/count.js":      "import step from 'p'; export let count = 0; export function bump() { count += step; }",
		"src/button.js":           "'use client';\nimport '../setup.js';\nexport default function Button() {}",
		"setup.js":                "console.log('setup');",
		"node_modules/p/index.js": "export default Number('2');",
	})
	for format, extension := range map[hoist.Format]string{hoist.FormatES: ".js", hoist.FormatCJS: ".cjs"} {
		for root, prefix := range map[string]string{"": "src/", "src": ""} {
			dir := fmt.Sprint("dist/", format, root)
			result := w.build(w.options("src/index.js", hoist.Output{
				Dir: dir, Format: format, PreserveModules: true, PreserveModulesRoot: root, EntryFileNames: "[name]" + extension,
			}))
			w.equal(result.Warnings, []hoist.Message{})
			path := func(name string) string { return dir + "/" + name + extension }
			want := []string{path(prefix + "button"), path(prefix + "index"), path(prefix + "state/count"), path("setup"), path("vendor/p/index")}
			made := w.made(result)
			w.equal(made.names(), slices.Sorted(slices.Values(want)))
			if button := made[want[0]]; !strings.HasPrefix(button, "'use client';") {
				t.Errorf("the directive is not first:\n%s", button)
			}
			load := map[hoist.Format]string{hoist.FormatES: "await import", hoist.FormatCJS: "require"}[format]
			w.equal(w.evaluate(fmt.Sprintf(`const lib = %[1]s('./%[2]s'), state = %[1]s('./%[3]s');
				state.bump(); console.log(lib.count, state.count, lib.Button.name);`, load, want[1], want[2])), "setup\n2 2 Button")
		}
	}
}

func TestExportModes(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"none.js":    "export {};",
		"default.js": "export default function lib() {}",
		"named.js":   "export let n = 0; export function bump() { n++; }",
		"frozen.js":  "export const n = 1; export default Object.freeze({ n });",
		"both.js":    "export { default } from './default.js'; export * from './named.js';",
	})
	// Each is the type of the value, its keys, __esModule, and n after bump().
	const describe = `const describe = v => (v?.bump?.(), console.log(typeof v, Object.keys(v ?? {}).sort().join(), v?.__esModule ?? '-', v?.n ?? '-'));
		const script = (file, globals) => (require('vm').runInNewContext(require('fs').readFileSync(file, 'utf8'), globals), globals);
		const define = Object.assign((ids, factory) => { const exports = {}, value = factory(exports); describe(value ?? exports); }, { amd: {} });`
	code, want := describe, ""
	for i, test := range []struct {
		entry string
		mode  hoist.Exports
		want  string
	}{
		{"default.js", hoist.ExportsAuto, "function  - -"},
		{"default.js", hoist.ExportsDefault, "function  - -"},
		{"default.js", hoist.ExportsNamed, "object default true -"},
		{"named.js", hoist.ExportsAuto, "object bump,n - 1"},
		{"named.js", hoist.ExportsMerged, "object bump,n - 1"},
		{"both.js", hoist.ExportsAuto, "object bump,default,n true 1"},
		{"both.js", hoist.ExportsMerged, "function bump,n - 1"},
		{"frozen.js", hoist.ExportsMerged, "object n - 1"},
	} {
		var outputs []hoist.Output
		for _, format := range []hoist.Format{hoist.FormatCJS, hoist.FormatUMD, hoist.FormatIIFE, hoist.FormatAMD} {
			outputs = append(outputs, hoist.Output{File: fmt.Sprint(i, "/", format, ".cjs"), Format: format, Name: "my.lib", Exports: test.mode})
		}
		w.build(w.options(test.entry, outputs...))
		code += fmt.Sprintf(`describe(require('./%[1]d/cjs.cjs')); describe(require('./%[1]d/umd.cjs'));
			describe(script('%[1]d/umd.cjs', {}).my.lib); describe(script('%[1]d/iife.cjs', {}).my.lib);
			script('%[1]d/umd.cjs', { define }); script('%[1]d/amd.cjs', { define });`, i)
		want += strings.Repeat(test.want+"\n", 6)
	}
	w.equal(w.evaluate(code)+"\n", want)
	w.equal(w.evaluate("import lib, { bump } from './6/cjs.cjs'; console.log(lib.name, bump.name);"), "lib bump")

	w.build(w.options("none.js", hoist.Output{Format: hoist.FormatCJS, Exports: hoist.ExportsNone}))
	w.refuse(w.options("both.js", hoist.Output{Format: hoist.FormatCJS, Exports: hoist.ExportsDefault}), "which has named exports")
	w.refuse(w.options("none.js", hoist.Output{Format: hoist.FormatCJS, Exports: hoist.ExportsDefault}), "which has no exports")
	w.refuse(w.options("default.js", hoist.Output{Format: hoist.FormatCJS, Exports: hoist.ExportsNone}), "which has a default export")
	w.refuse(w.options("named.js", hoist.Output{Format: hoist.FormatUMD}), "name one with --name")
}

func TestExtendAndESModule(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{"a.js": "export const a = 1;", "b.js": "export const b = 2; export default 3;"})
	for _, format := range []hoist.Format{hoist.FormatIIFE, hoist.FormatUMD} {
		for _, name := range []string{"lib", "my.lib"} {
			script := func(entry string, extend bool, mark hoist.ESModule) string {
				code := w.made(w.build(w.options(entry, hoist.Output{Format: format, Name: name, Extend: extend, ESModule: mark})))[""]
				return fmt.Sprintf("run(%q);", code+"print(Object.getOwnPropertyNames("+name+").join());")
			}
			w.equal(w.evaluate("const page = { print: console.log }, run = code => require('vm').runInNewContext(code, page);"+
				script("a.js", true, "")+script("b.js", true, hoist.ESModuleNever)+script("a.js", false, hoist.ESModuleAlways)),
				"a\na,b,default\n__esModule,a")
		}
	}
}

func TestInterop(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js": `import plain, * as all from 'plain'; import marked, { name } from 'marked';
			console.log(JSON.stringify([plain, marked, name, Object.keys(all)]));`,
		"node_modules/plain/index.js":  "module.exports = { a: 1 };",
		"node_modules/marked/index.js": "Object.defineProperty(exports, '__esModule', { value: true }); exports.default = 2; exports.name = 3;",
	})
	for interop, want := range map[hoist.Interop]string{
		hoist.InteropDefault:  `[{"a":1},{"default":2,"name":3},3,["a","default"]]`,
		hoist.InteropAuto:     `[{"a":1},2,3,["a","default"]]`,
		hoist.InteropESModule: `[null,2,3,["a"]]`,
	} {
		options := w.options("main.js",
			hoist.Output{File: "a.cjs", Format: hoist.FormatCJS, Interop: interop},
			hoist.Output{File: "b.cjs", Format: hoist.FormatUMD, Interop: interop})
		options.External = []string{"plain", "marked"}
		w.build(options)
		w.equal(w.evaluate("require('./a.cjs'); require('./b.cjs');"), want+"\n"+want)
	}
}

func TestExternalFileIsNamedFromTheEntry(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"src/main.js":    "import a from './config.js'; import b from './deep/x.js'; console.log(a, b);",
		"src/deep/x.js":  "export { default } from '../config.js';",
		"dist/config.js": "export default 1;",
	})
	for _, external := range []string{"./src/config.js", w.path("src/config.js"), "*/config.js"} {
		options := w.options("src/main.js", hoist.Output{Dir: "dist"})
		options.External = []string{external}
		w.build(options)
		w.equal(w.evaluate("import './dist/main.js';"), "1 1")
	}
}

func TestPackageWarnings(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"package.json":                   `{"type": "module", "peerDependencies": {"peer": "*"}}`,
		"commonjs/package.json":          `{}`,
		"node_modules/peer/package.json": `{"name": "peer"}`,
		"node_modules/peer/index.js":     "export default {};",
		"peer.js":                        "import peer from 'peer';\nconsole.log(peer);",
		"lazy.js":                        "import('./plain.js');",
		"plain.js":                       "console.log(1);",
		"page.js":                        "import './client.js';",
		"client.js":                      "'use client';\nconsole.log(1);",
		"pure/package.json":              `{"sideEffects": false}`,
		"wrapper.js":                     "import legacy from './legacy.cjs';\nexport const a = legacy.a;",
		"legacy.cjs":                     "exports.a = 1;",
	})
	external := func(options hoist.Options) hoist.Options {
		options.ExternalPackages = true
		return options
	}
	const cjs, umd, iife = hoist.FormatCJS, hoist.FormatUMD, hoist.FormatIIFE
	for _, test := range []struct {
		want        string
		warns, fine hoist.Options
	}{
		{`peer.js:1:18: warning: "peer" is a peer dependency`,
			w.options("peer.js", hoist.Output{}, hoist.Output{Define: map[string]string{"A": "1"}}), external(w.options("peer.js"))},
		{`peer.js:1:18: warning: no global is named for the external "peer"; guessing "peer"`,
			external(w.options("peer.js", hoist.Output{Format: iife})), w.options("peer.js", hoist.Output{Format: iife, Globals: map[string]string{"peer": "Peer"}})},
		{`client.js:1:1: warning: the directive 'use client' is lost`,
			w.options("page.js", hoist.Output{}, hoist.Output{Format: cjs}), w.options("page.js", hoist.Output{Dir: "dist", PreserveModules: true})},
		{`a.js: warning: Node cannot load cjs output from a .js file`,
			w.options("plain.js", hoist.Output{File: "a.js", Format: cjs}), w.options("plain.js", hoist.Output{File: "a.cjs", Format: cjs})},
		{`dist/a.js: warning: Node cannot load umd output from a .js file`,
			w.options("plain.js", hoist.Output{File: "dist/a.js", Format: umd}), w.options("plain.js", hoist.Output{File: "commonjs/a.js", Format: umd})},
		{`legacy.cjs: warning: this module is wrapped, and "sideEffects" in package.json`,
			w.options("wrapper.js", hoist.Output{Dir: "pure", PreserveModules: true}), w.options("wrapper.js", hoist.Output{Dir: "pure"}, hoist.Output{Dir: "dist", PreserveModules: true})},
		{`--entryFileNames`,
			w.options("lazy.js", hoist.Output{Dir: "dist", Format: cjs}), w.options("lazy.js", hoist.Output{Dir: "dist"})},
		{`--chunkFileNames`,
			w.options("lazy.js", hoist.Output{Dir: "dist", Format: cjs, EntryFileNames: "[name].cjs"}),
			w.options("lazy.js", hoist.Output{Dir: "dist", Format: cjs, EntryFileNames: "[name].cjs", ChunkFileNames: "[name].cjs"})},
	} {
		if warnings := w.build(test.warns).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0].String(), test.want) {
			t.Errorf("got the warnings %v, want only %q", warnings, test.want)
		}
		w.equal(w.build(test.fine).Warnings, []hoist.Message{})
	}
}

func TestLargeNamespace(t *testing.T) {
	t.Parallel()
	var exports strings.Builder
	for i := range 250 {
		fmt.Fprintf(&exports, "export let v%d = %d;\n", i, i)
	}
	w := newWorkspace(t, tree{
		"many.js": exports.String() + "export const bump = () => v7++;\nexport { v1 as __proto__, v2 as 'a-b', v3 as default };",
		"main.js": `import * as many from './many.js';
			many.bump();
			console.log(JSON.stringify(Object.entries(many)), Object.getPrototypeOf(many), many[Symbol.toStringTag], Reflect.set(many, 'v0', 1), Object.isExtensible(many));`,
	})
	for _, isMinified := range []bool{false, true} {
		code := string(w.build(w.options("main.js", hoist.Output{File: "out.js", Minify: isMinified})).Files[0].Bytes())
		w.equal(strings.Contains(code, "get v7()"), false)
		w.equal(w.evaluate("import './out.js';"), w.evaluate("import './main.js';"))
	}
}
