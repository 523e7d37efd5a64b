package shake_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

type files map[string]string

// linked writes files to a folder, and links the program that starts at main.js.
func linked(t testing.TB, sources files) *link.Program {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range sources {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return linkedFrom(t, filepath.Join(dir, "main.js"))
}

func linkedFrom(t testing.TB, entry string) *link.Program {
	t.Helper()
	var log diag.Log
	dir := filepath.Dir(entry)
	modules, _ := graph.Load(t.Context(), graph.Options{Dir: dir, Resolver: resolve.New(resolve.Options{Dir: dir}), Entries: []graph.EntryFile{{Path: entry}}}, &log)
	program := link.Link(modules, link.Options{}, &log)
	if log.Failed() {
		t.Fatal(log.Messages()[0].Text)
	}
	return program
}

func TestEffects(t *testing.T) {
	tests := []struct {
		source, culprit string
		reason          shake.Reason
	}{
		{"export const a = [1, console.log(2)];", "console.log(2)", shake.ByCall},
		{"const f = () => alert(); export const a = { b: f() };", "f()", shake.ByCall},
		{"import path from 'node:path'; export const a = 1 + path.sep.length;", "path.sep", shake.ByRead},
		{"export {}; globalThis.a = 1;", "globalThis.a = 1", shake.ByWrite},
		{"export class A extends HTMLElement {}", "HTMLElement", shake.ByGlobal},
		{"import { sep } from 'node:path'; export const a = [sep + 1];", "sep + 1", shake.ByCoercion},
		{"import { argv } from 'node:process'; export const a = [...argv];", "...argv", shake.ByIteration},
		{"export const a = [b], b = 1;", "b", shake.ByDeadZone},
		{"export {}; if (Math.random()) throw 1;", "throw 1;", shake.ByThrow},
		{"export const a = [await 1];", "await 1", shake.ByAwait},
		{"export {}; try {} finally {}", "try {} finally {}", shake.ByControl},
		{"import './legacy.cjs';", "exports.a = 1;", shake.ByCommonJS},
		{"export const a = () => import('./legacy.cjs'); a.b = new Map();", "", ""},
	}
	for _, test := range tests {
		program := linked(t, files{"main.js": test.source, "legacy.cjs": "exports.a = 1;"})
		var got, want []string
		for _, effect := range shake.Shake(program, shake.Options{}).Effects() {
			got = append(got, string(effect.Reason), program.Modules[effect.Module].Tree.Text(effect.Culprit))
			if !effect.Span.Contains(effect.Culprit) {
				t.Errorf("%s: incomplete effect %+v", test.source, effect)
			}
		}
		if test.reason != "" {
			want = []string{string(test.reason), test.culprit}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.source, diff)
		}
	}
}

func TestModuleResults(t *testing.T) {
	program := linked(t, files{
		"main.js":   "import { a, b } from './barrel.js'; import './unused.js'; import './effect.js'; export { a, b };",
		"barrel.js": "export * from './inert.js'; export * from './reads.js';",
		"inert.js":  "export let count = 0; export class Base {} export function a() { count++; }",
		"reads.js":  "import { count, Base } from './inert.js'; export const b = count; class Unused extends Base {}",
		"unused.js": "export const c = 1;",
		"effect.js": "import { a } from './inert.js'; a(); a();",
	})
	got := map[string]string{}
	for id, m := range shake.Shake(program, shake.Options{}).Modules {
		summary := fmt.Sprintf("matters=%t code=%t effects=%t", m.Matters, m.HasCode, m.HasEffects)
		for _, binding := range m.Needs {
			summary += " " + program.Name(binding)
		}
		got[program.Modules[id].File.Path] = summary
	}
	want := map[string]string{
		"main.js":   "matters=true code=false effects=false",
		"barrel.js": "matters=true code=false effects=false",
		"inert.js":  "matters=true code=true effects=false",
		"reads.js":  "matters=true code=true effects=true count",
		"unused.js": "matters=false code=false effects=false",
		"effect.js": "matters=true code=true effects=true a",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOpenModulesKeepTheirBranches(t *testing.T) {
	program := linked(t, files{
		"main.js": "import { f } from './lib.js'; console.log(f(true));",
		"lib.js":  "export const f = flag => flag ? 1 : 2;",
	})
	for _, isOpen := range []bool{false, true} {
		if dropped := shake.Shake(program, shake.Options{OpenModules: isOpen}).Modules[1].Dropped; (len(dropped) == 0) != isOpen {
			t.Errorf("with OpenModules %t, dropped %v", isOpen, dropped)
		}
	}
}

// TestLongInputs has inputs on which quadratic or exponential work would not end.
func TestLongInputs(t *testing.T) {
	const length = 30_000
	numbered := func(format string) string {
		var b strings.Builder
		for i := range length {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	tests := map[string]struct {
		source string
		stays  bool
	}{
		"sum":          {"const a = 1" + strings.Repeat(" + 1", length), false},
		"conjunction":  {"const a = true" + strings.Repeat(" && true", length), false},
		"doubling":     {"const v0 = 'ab';" + numbered("const v%[2]d = v%[1]d + v%[1]d; if (v%[2]d === 1) {}"), false},
		"properties":   {"const o = {};" + numbered("o.p%d = %d;"), false},
		"declarators":  {"var a" + numbered(", v%d = %d"), false},
		"members":      {"a" + strings.Repeat(".b()", length), true},
		"else if":      {"export const f = () => {" + numbered("if (%d === %d) { var a; } else ") + "return a; }", true},
		"early return": {"export const f = () => {" + numbered("if (%d < %d) return; f();") + "}", true},
		"call chain":   {numbered("function f%d(x) { if (x) f%d(x); }") + fmt.Sprintf("function f%d() { alert(); } f0(1);", length), true},
		"inheritance":  {"class C0 {}" + numbered("class C%[2]d extends C%[1]d {}") + fmt.Sprintf("const a = [C%d];", length), false},
		"endless loop": {"for (;;);", true},
		"recursion":    {"function f() { f(); f(); } f();", true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result := shake.Shake(linked(t, files{"main.js": "export {};" + test.source}), shake.Options{})
			if got := result.Modules[0].HasCode; got != test.stays {
				t.Errorf("HasCode is %t", got)
			}
		})
	}
}

var benchmarkEntry = flag.String("entry", "", "the absolute path of a program to shake in place of the generated one")

func BenchmarkShake(b *testing.B) {
	const library = `
		import { Shape%[2]d } from './%[2]d.js';
		const DEBUG = false, scratch = /*#__PURE__*/ new Map();
		function clamp(value, low) { return value < low ? low : value; }
		export class Shape%[1]d extends Shape%[2]d {
			resize(by) { if (DEBUG) console.log(by); scratch.set(this, clamp(by, 0)); return by ? this : null; }
		}
		Shape%[1]d.prototype.id = %[1]d;`
	var program *link.Program
	if *benchmarkEntry != "" {
		program = linkedFrom(b, *benchmarkEntry)
	} else {
		sources := files{"0.js": "export class Shape0 {}"}
		for i := 1; i < 1000; i++ {
			sources[fmt.Sprint(i, ".js")] = fmt.Sprintf(library, i, i/2)
			sources["main.js"] += fmt.Sprintf("export * from './%d.js';\n", i)
		}
		program = linked(b, sources)
	}
	b.ReportAllocs()
	for b.Loop() {
		shake.Shake(program, shake.Options{})
	}
}
