package hoist_test

import (
	"encoding/json"
	"fmt"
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
		chains[m.Path] = ""
		if m.Importer != nil {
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
	w.equal(r.Entries, []report.Entry{{Exports: []report.Export{}, Effects: []report.ModuleEffects{}, Advice: []report.Advice{}}})
}

func TestReportEntries(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"pure.js":   "export { shared } from './shared.js';",
		"noisy.js":  "import { shared } from './shared.js'; console.log(shared);",
		"shared.js": "export function shared() {}",
	})
	r, made := w.report(w.options("pure.js noisy.js", hoist.Output{Dir: "dist", Sourcemap: hoist.SourcemapHidden}))
	pure, noisy := r.Entries[0], r.Entries[1]
	w.equal([]int{pure.Module, pure.File, pure.BaseBytes, len(pure.Effects), pure.Exports[0].Module}, []int{0, 0, 0, 0, 2})
	w.equal([]int{noisy.Module, noisy.File, len(noisy.Exports), len(noisy.Effects), noisy.Effects[0].Module}, []int{1, 1, 0, 1, 1})
	w.equal(noisy.Effects[0].SavedBytes, noisy.BaseBytes)
	w.equal([]string{r.Files[0].Path, r.Files[1].Path}, []string{"dist/pure.js", "dist/noisy.js"})
	for _, file := range r.Files {
		w.equal(file.Bytes, len(made[file.Path]))
	}
	if holder := made[r.Files[*r.Modules[2].File].Path]; !strings.Contains(holder, "function shared") {
		t.Errorf("shared.js is not in its file:\n%s", holder)
	}
}

func TestReportCountsLoweredText(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{"main.js": "export { pick } from './pick.js';", "pick.js": "export const pick = a => a?.b?.c ?? a?.d?.e ?? a?.f;"})
	r, made := w.report(w.options("main.js", hoist.Output{File: "out.js", Target: hoist.TargetES5}))
	code, _, _ := strings.Cut(made["out.js"], "export {")
	w.near("the module", r.Modules[1].BytesOut, len(code))
	w.near("the export", r.Entries[0].Exports[0].Bytes, len(made["out.js"]))
}
