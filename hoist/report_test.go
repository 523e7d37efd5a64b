package hoist_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/hoist/internal/report"
)

// report builds one output, and returns its report as a reader of the JSON gets it.
func (w workspace) report(options hoist.Options) (r report.Report, made tree) {
	w.Helper()
	if len(options.Outputs) == 0 {
		options.Outputs = []hoist.Output{{File: "out.js"}}
	}
	options.Outputs[0].Report = "report.json"
	made = w.made(w.build(options))
	w.must(json.Unmarshal([]byte(made["report.json"]), &r))
	return r, made
}

// importChains returns the chain of each module, as "main.js:1 import a.js:3 require()".
func importChains(r report.Report) map[string]string {
	chains := map[string]string{}
	for _, m := range r.Modules {
		if chains[m.Path] = ""; m.Importer != nil {
			importer := r.Modules[m.Importer.Module].Path
			chains[m.Path] = strings.TrimSpace(fmt.Sprintf("%s %s:%d %s", chains[importer], importer, m.Importer.Line, m.Importer.By))
		}
	}
	return chains
}

func TestReportModules(t *testing.T) {
	t.Parallel()
	sources := tree{
		"main.js":   "import { a } from './a.js';\nimport './gone.js';\nimport { size } from './data.json';\nimport fs from 'node:fs';\nconst name = 1;\nconsole.log(a, size, fs, name);\n",
		"a.js":      "\uFEFFexport let name = ['é'];\r\nexport { name as a };\r\nexport const unused = 2;\r\n",
		"gone.js":   "export function unused() {}\n",
		"data.json": `{"size": [1], "other": 2}`,
	}
	w := newWorkspace(t, sources)
	r, made := w.report(w.options("main.js", hoist.Output{File: "dist/out.js", Sourcemap: hoist.SourcemapFile}))
	w.equal(r.Version, 1)
	w.equal(r.Files, []report.File{{Path: "dist/out.js", Bytes: len(made["dist/out.js"])}})

	kept := tree{"main.js": "const name$1 = 1;\nconsole.log(name, size, fs, name$1);", "a.js": "let name = ['é'];", "data.json": "const size = [1];"}
	var got []string
	for _, m := range r.Modules {
		w.equal(m.BytesIn, len(sources[m.Path]))
		if text := kept[m.Path]; !strings.Contains(made["dist/out.js"], text) || m.BytesOut != len(text) && m.BytesOut != len(text+"\n") {
			t.Errorf("%s has %d bytes out, for %q in:\n%s", m.Path, m.BytesOut, text, made["dist/out.js"])
		}
		got = append(got, fmt.Sprint(m.Path, " ", m.Kind, " ", m.File != nil, " ", m.Renames))
	}
	w.equal(got, []string{"main.js es true [{name name$1}]", "a.js es true []", "data.json json true []", "node:fs external false []", "gone.js es false []"})

	// The folder is another, and the bytes are the same.
	elsewhere := newWorkspace(t, sources)
	_, again := elsewhere.report(elsewhere.options("main.js", hoist.Output{File: "dist/out.js", Sourcemap: hoist.SourcemapFile}))
	w.equal(again, made)
}

func TestReportImportChains(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js":      "import { debounce } from './barrel.js';\nif (false) import('./lazy.js');\nimport './plain/user.js';\ndebounce(() => import('./lazy.js'));",
		"barrel.js":    "export * from './isObject.js';\nexport * from './unused.js';\nexport * from './debounce.js';",
		"debounce.js":  "import './main.js';\nimport { isObject } from './isObject.js';\nexport const debounce = f => console.log(isObject, f);",
		"isObject.js":  "export const isObject = x => Object(x) === x;",
		"unused.js":    "export const unused = 1;",
		"lazy.js":      "export default 1;",
		"plain/old.js": "\nmodule.exports = require('./older.js');",

		"plain/package.json": "{}",
		"plain/user.js":      "import old from './old.js'; console.log(old);",
		"plain/older.js":     "exports.x = 1;",
	})
	r, _ := w.report(w.options("main.js"))
	w.equal(importChains(r), map[string]string{
		"main.js":        "",
		"barrel.js":      "main.js:1 import",
		"unused.js":      "main.js:1 import barrel.js:2 import",
		"debounce.js":    "main.js:1 import barrel.js:3 import",
		"isObject.js":    "main.js:1 import barrel.js:3 import debounce.js:2 import",
		"lazy.js":        "main.js:4 import()",
		"plain/user.js":  "main.js:3 import",
		"plain/old.js":   "main.js:3 import plain/user.js:1 import",
		"plain/older.js": "main.js:3 import plain/user.js:1 import plain/old.js:2 require()",
	})
}

func TestReportWrappers(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js":      "import './async.js'; import './eval.js'; import './using.js'; import './commonjs.cjs'; import('./lazy.js');",
		"async.js":     "await 0;",
		"eval.js":      "eval('1');",
		"using.js":     "using x = open();",
		"commonjs.cjs": "module.exports = require('./required.js');",
		"required.js":  "import './imported.js'; console.log(1);",
		"imported.js":  "console.log(2);",
		"lazy.js":      "console.log(3);",
		"table.js":     "console.log(4);",
	})
	for entry, linker := range map[string]hoist.Linker{"main.js": hoist.LinkerFlat, "table.js": hoist.LinkerTable} {
		r, _ := w.report(w.options(entry, hoist.Output{File: "out.js", Linker: linker}))
		for _, m := range r.Modules {
			want, _, _ := strings.Cut(strings.Replace(m.Path, "main", "async", 1), ".")
			w.equal(m.Wrapped, want)
			if reason := r.Reasons.Wrapped[want]; reason.Text == "" || reason.Fix == "" {
				t.Errorf("%q is explained by %+v", want, reason)
			}
		}
		if r.Files[0].RuntimeBytes == 0 {
			t.Error("the runtime has no bytes")
		}
	}
}

func TestReportEffects(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é", 200)
	w := newWorkspace(t, tree{
		"main.js": "import './old.cjs';\n" +
			"export const pure = /*#__PURE__*/ make();\n" +
			"/* 😀 */ export const agent = navigator.userAgent;\n" +
			"globalThis.shared = { // why\n\tkey: /*#__PURE__*/ make(),\n};\n" +
			"console.log('" + long + "');\n" +
			"export const later = () => import('./lazy.js');\n" +
			"function make() { return '" + long + "'; }",
		"old.cjs": "// A comment.\nexports.x = 1;\n",
		"lazy.js": "console.log('only if later is called');",
	})
	r, _ := w.report(w.options("main.js", hoist.Output{Dir: "dist"}))
	var got []string
	for _, e := range r.Effects {
		got = append(got, fmt.Sprint(r.Modules[e.Module].Path, " ", e.Reason, " ", e.Excerpt, " ", e.Culprit, " ", e.Bytes > len(long)))
		if reason := r.Reasons.Effects[e.Reason]; reason.Text == "" || reason.Fix == "" {
			t.Errorf("%q is explained by %+v", e.Reason, reason)
		}
	}
	w.equal(got, []string{
		"old.cjs commonjs {1 1 exports.x = 1;} <nil> false",
		"main.js global {3 10 export const agent = navigator.userAgent} &{3 31 navigator} false",
		"main.js write {4 1 globalThis.shared = { key: /*#__PURE__*/ make(), };} <nil> true",
		"main.js call {7 1 console.log('" + strings.Repeat("é", 107) + "…} <nil> true",
	})

	options := w.options("main.js")
	options.NoTreeshake = true
	r, _ = w.report(options)
	w.equal(r.Effects, []report.Effect{})
	w.equal(r.Entries, []report.Entry{{}})
}

func TestReportEntries(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"pure.js":   "export { shared } from './shared.js';",
		"noisy.js":  "import { shared } from './shared.js'; console.log(shared);",
		"shared.js": "export function shared() {}",
	})
	r, made := w.report(w.options("pure.js noisy.js", hoist.Output{Dir: "dist", Sourcemap: hoist.SourcemapHidden}))
	const shared, call = len("function shared() {}"), len("console.log(shared);")
	w.equal(r.Entries, []report.Entry{
		{Module: 0, File: 0, Exports: []report.Export{{Name: "shared", Module: 2, Bytes: shared}}},
		{Module: 1, File: 1, BaseBytes: shared + call},
	})
	w.equal([]string{r.Files[0].Path, r.Files[1].Path}, []string{"dist/pure.js", "dist/noisy.js"})
	for _, file := range r.Files {
		w.equal(file.Bytes, len(made[file.Path]))
	}
	if holder := made[r.Files[*r.Modules[2].File].Path]; !strings.Contains(holder, "function shared") {
		t.Errorf("shared.js is not in its file:\n%s", holder)
	}
}

// randomLibrary returns modules whose exports use each other, and a few of which have effects.
func randomLibrary(seed uint64) tree {
	random := rand.New(rand.NewPCG(seed, 0))
	filler := func() string { return strings.Repeat("x", 300+random.IntN(1500)) }
	sources := tree{"old.cjs": "module.exports = '" + filler() + "';"}
	for m := range 6 {
		var imports, body string
		for d := range 4 {
			name, used := fmt.Sprintf("v%d_%d", m, d), "null"
			if m > 0 && random.IntN(3) > 0 {
				from := random.IntN(m)
				used = fmt.Sprintf("used%d", d)
				imports += fmt.Sprintf("import { v%d_%d as %s } from './m%d.ts';\n", from, random.IntN(4), used, from)
			}
			forms := []string{
				"export function %s(x: number) { return [x, %s, '%s']; }\n",
				"export const %s = [%s, '%s'];\n",
				"/** %[3]s */\nexport const %[1]s = () => %[2]s;\n",
				"export class %[1]s { get used() { return %[2]s; } }\n(%[1]s.prototype as any).text = '%[3]s';\n",
				"interface %[1]sType { %[3]s: 1 }\nexport const %[1]s = { %[3]s: %[2]s };\n",
			}
			body += fmt.Sprintf(forms[random.IntN(len(forms))], name, used, filler())
		}
		if random.IntN(4) == 0 {
			body += fmt.Sprintf("console.log(v%d_0, '%s');\n", m, filler())
		}
		sources[fmt.Sprintf("m%d.ts", m)] = imports + body
		sources["main.js"] += fmt.Sprintf("export * from './m%d.ts';\n", m)
	}
	sources["main.js"] += []string{"", "export * as ns from './m2.ts';", "export { default as old } from './old.cjs';"}[seed%3]
	return sources
}

// The oracle is a consumer's build: it imports one name from the bundle, and shakes the rest.
func TestReportPredictsWhatConsumersPay(t *testing.T) {
	t.Parallel()
	seeds := uint64(12)
	if testing.Short() {
		seeds = 3
	}
	for seed := range seeds {
		w := newWorkspace(t, randomLibrary(seed))
		r, _ := w.report(w.options("main.js"))
		predicted := map[string]int{"": r.Entries[0].BaseBytes}
		for _, export := range r.Entries[0].Exports {
			predicted[export.Name] = export.Bytes
		}
		for _, name := range slices.Sorted(maps.Keys(predicted)) {
			consumer := hoist.Entry{Path: "consumer.js", Source: []byte("export { " + name + " } from './out.js';")}
			paid := w.build(hoist.Options{Dir: w.dir, Entries: []hoist.Entry{consumer}}).Files[0].Size()
			// The slack is for blank lines, the export list and the runtime's calls.
			if slack := 50 + paid/20; predicted[name] < paid-slack || predicted[name] > paid+slack {
				t.Errorf("seed %d: the report says that %q costs %d bytes, and a consumer pays %d", seed, name, predicted[name], paid)
			}
		}
	}
}
