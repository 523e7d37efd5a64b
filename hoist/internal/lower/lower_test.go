package lower_test

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

func TestMessagesAreLocated(t *testing.T) {
	t.Parallel()
	// The message must point at the "§". With no text, there must be none.
	for _, test := range []struct{ target, file, code, text string }{
		{"es5", "a.mjs", "§await use", "error: --target es5 cannot lower a top-level"},
		{"es2021", "a.mjs", "{ §for await (const a of use); }", "error: --target es2021 cannot lower a top-level"},
		{"es2021", "a.mjs", "§await using a = use();", "error: --target es2021 cannot lower a top-level"},
		{"es2021", "a.mjs", "use(async () => await use); if (false) await use;", ""},
		{"node18,chrome62", "a.mjs", "§import(use)", "error: --target node18,chrome62 cannot lower import()"},
		{"node10,chrome90", "a.mjs", "import(use); use(import.meta)", ""},
		{"es2020", "a.mjs", "§import('node:fs', { with: { type: use } })", "error: --target es2020 cannot lower import attributes"},
		{"es5", "a.mjs", "use(§import.meta)", "error: --target es5 cannot lower import.meta"},
		{"es2019", "a.mjs", "use(§import.meta)", "warning: --target es2019 lacks import.meta"},
		{"es5", "a.mjs", "use(§𠮷)", "error: --target es5 cannot lower a name with a character beyond U+FFFF"},
		{"es5", "a.mjs", `use.\u{20BB7}({ 𠮷: 1, 1n: 2 }, NEWER)`, ""},
		{"es5", "a.mjs", "§eval(...use)", "error: --target es5 cannot lower spread in a direct eval"},
		{"es5", "a.cjs", "use(exports, function (§arguments, b = 1) {})", `error: --target es5 cannot lower a parameter named "arguments"`},
		{"es5", "a.cjs", "use(exports, function* () { §with (use) yield; })", `error: --target es5 cannot lower a yield or an await inside "with"`},
		{"es2016", "a.cjs", "use(exports, async () => §yield)", `error: --target es2016 cannot lower a variable named "yield"`},
		{"es2016", "a.mjs", "use(§(async () => {}).constructor)", "warning: --target es2016 makes this a plain function"},
		{"es2017", "a.mjs", "use(§Object.getPrototypeOf(async function* () {}))", "warning: --target es2017 makes this a plain function"},
		{"es2017", "a.mjs", "use((async () => {}).constructor, async function* () {}.call(), use?.a)", ""},
		{"es2021", "a.mjs", "use(class { #a; b() { §eval('this.#a'); } })", "warning: --target es2021 lowers the code around this eval"},
		{"es2016", "a.mjs", "use(async function () { §eval(use); })", "warning: --target es2016 lowers the code around this eval"},
		{"es2016", "a.mjs", "use(async a => eval('a'), function () { eval('this'); })", ""},
		{"es2019", "a.mjs", "use(§0x1_0n)", "warning: --target es2019 has no BigInt literals"},
		{"es5", "a.mjs", "use(§/a/gy)", `warning: --target es5 lacks the flag "y",`},
		{"es2017", "a.mjs", "use(§/[(](?<a>.)/s)", `warning: --target es2017 lacks the flag "s" and named groups,`},
		{"es2017", "a.mjs", `use(§/\p{L}/u)`, `warning: --target es2017 lacks \p{…},`},
		{"es5", "a.mjs", `use(/\p{L}[(?<a>]\(?<b>/)`, ""},
		{"safari16", "a.mjs", "use(§/(?<!a)b/)", "warning: --target safari16 lacks lookbehind,"},
		{"es2024", "a.mjs", "use(§/(?i:a)b/)", "warning: --target es2024 lacks modifiers,"},
		{"es2024", "a.mjs", "use(§/(?<a>1)|(?<a>2)/v)", "warning: --target es2024 lacks two groups of one name,"},
	} {
		before, after, _ := strings.Cut(test.code, "§")
		output := hoist.Output{Target: hoist.Target(test.target), Define: map[string]string{"NEWER": "() => 1"}}
		if test.file == "a.cjs" {
			output.Format = hoist.FormatCJS
		}
		var messages []hoist.Message
		result, err := build(t, files{test.file: "use(0);\n" + before + after}, test.file, output)
		if failure, isRefused := errors.AsType[*hoist.Error](err); isRefused {
			messages = failure.Messages
		} else {
			messages = result.Warnings
		}
		messages = slices.DeleteFunc(messages, func(m hoist.Message) bool { return !strings.Contains(m.Text, "--target") })
		want := fmt.Sprintf("%s:2:%d: %s", test.file, len(before)+1, test.text)
		if test.text == "" && len(messages) > 0 || test.text != "" && (len(messages) != 1 || !strings.HasPrefix(messages[0].String(), want)) {
			t.Errorf("%s: got %v, want %s", test.code, messages, want)
		}
	}
}

func TestEvalIsWarnedOf(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]bool{
		"use(function (a) { return eval('a'); })":        false,
		"use(function () { return () => eval('this') })": true,
		"use(function (a) { { let a; eval('a'); } })":    true,
	} {
		result, err := build(t, files{"a.mjs": code}, "a.mjs", hoist.Output{})
		if err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(result.Warnings, func(m hoist.Message) bool { return strings.Contains(m.Text, "ES5") }) != want {
			t.Errorf("%s: got the warnings %v", code, result.Warnings)
		}
	}
}

// everyKindOfModule makes the bundler generate all that it can.
var everyKindOfModule = files{
	"main.mjs": `import * as barrel from './barrel.mjs';
		import common, { named } from './common.cjs';
		import data, { key } from './data.json' with { type: 'json' };
		import arrow from './arrow.mjs';
		import early from './early.mjs';
		export * from './barrel.mjs';
		export { barrel };
		export let count = 0;
		export default function () { count++; }
		const clash = () => {};
		function twin() {}
		see(Object.keys(barrel).join(), barrel.clash, barrel.twin, clash, twin, common.required, named, data, key, arrow, early, (() => this)());
		import('./lazy.mjs').then(see);`,
	"barrel.mjs":   "export * from './clash.mjs'; export * as inner from './clash.mjs';",
	"clash.mjs":    "export const clash = () => {}; export function twin() {} export { twin as class };",
	"lazy.mjs":     "export let lazy = see('lazy');",
	"arrow.mjs":    "export default (a, b = 1) => a;",
	"early.mjs":    "import './main.mjs'; export default function (...all) {}",
	"common.cjs":   "exports.named = 1; exports.required = require('./required.mjs').value;",
	"required.mjs": "export const value = `required`;",
	"data.json":    `{ "key": "\u2028", "twice": { "a": 1, "a": 2 }, "not a name": 1 }`,
}

func TestGeneratedCodeIsES5(t *testing.T) {
	t.Parallel()
	const amd = "function define(names, factory) { (factory || names)({}); }\n"
	var scripts []script
	var names []string
	for _, linker := range []hoist.Linker{hoist.LinkerFlat, hoist.LinkerTable} {
		for _, format := range []hoist.Format{hoist.FormatCJS, hoist.FormatIIFE, hoist.FormatUMD, hoist.FormatAMD, hoist.FormatES} {
			code := bundle(t, everyKindOfModule, "main.mjs", hoist.Output{Linker: linker, Format: format, Name: "my.library", Exports: hoist.ExportsNamed})
			switch format {
			case hoist.FormatAMD:
				code = amd + code
			case hoist.FormatES:
				code = "(function () { 'use strict';" + moduleSyntax.ReplaceAllString(code, "") + "})();"
			}
			scripts, names = append(scripts, script{code, 5}), append(names, fmt.Sprint(linker, " ", format))
		}
	}
	const want = "string clash,class,inner,twin | function clash/0 | function twin/0 | function clash/0 | function twin/0 | string required | number 1 | "
	for i, got := range run(t, scripts) {
		if got.Error != "" || !strings.HasPrefix(got.Trace[0], want) || !strings.HasSuffix(got.Trace[0], "function default/1 | function default/0 | undefined undefined") {
			t.Errorf("%s: %v", names[i], got)
		}
	}
}

var moduleSyntax = regexp.MustCompile(`(?m)^(export|import) [^;]*;$`)

// An ES5 engine has no iterators, so this takes them away.
func TestHelpersNeedOnlyES5(t *testing.T) {
	t.Parallel()
	code := bundle(t, files{"a.mjs": `
		import * as own from './a.mjs';
		export const __proto__ = 1;
		function all() { return [...arguments]; }
		see([...'a\u{1F600}', ...[1, , 2], ...all(3), ...''].join(), new Thing(...'xy').values.join(), { [loud()]: 1, b: 2 }.b, (s => s.raw[0])` + "`\\n`" + `);
		see(Object.keys(own).join(), Object.getPrototypeOf(own));
		attempt(() => [...5]);
		class Base { static kind() { return 'base'; } get size() { return this.n; } set size(n) { this.n = n; } *[0]() { yield* 'ab'; } }
		class Derived extends Base { constructor() { super(); super.size = 2; } get size() { return super.size + 1; } }
		for (const [letter] of new Derived()[0]()) see(letter + new Derived().size + Derived.kind());`}, "a.mjs", hoist.Output{Format: hoist.FormatIIFE, Name: "library"})
	got := run(t, []script{{"Symbol = Reflect = Object.setPrototypeOf = Object.getOwnPropertySymbols = Object.assign = Array.from = void 0;" + code, 5}})[0]
	if want := []string{"string toString", `string a,😀,1,,2,3 | string x,y | number 2 | string \n`, "string __proto__ | object null", "TypeError", "string a3base", "string b3base"}; len(got.Trace) < len(want) || !slices.Equal(got.Trace[:len(want)], want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLoweredCodeIsMapped(t *testing.T) {
	t.Parallel()
	const source = "use(function (name) {\n" +
		"  { const name = () => this; use(name); }\n" +
		"  { use(helper); function helper(size = 5, ...rest) { return [...rest, `n${size}`]; } }\n" +
		"  for (let i = 0; i < 2; i++) { use({ [name]: () => i }); if (i) break; }\n" +
		"});\n"
	result, err := build(t, files{"a.mjs": source}, "a.mjs", hoist.Output{Sourcemap: hoist.SourcemapHidden})
	if err != nil {
		t.Fatal(err)
	}
	code := string(result.Files[0].Bytes())
	m, err := sourcemap.Parse(result.Files[1].Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ generated, original, name string }{
		{"var name$1", "const name", ""},
		{"name$1 =", "name = ()", "name"},
		{"name$1);", "name); }", "name"},
		{"function () { return _this", "() => this", ""},
		{"_this; }", "this;", ""},
		{"var helper", "function helper", ""},
		{"helper() {", "helper(size", ""},
		{"size = arguments", "size = 5", ""},
		{"5 :", "5,", ""},
		{"rest = __slice", "rest) {", ""},
		{"__spread(rest)", "...rest, `", ""},
		{`"n".concat`, "`n$", ""},
		{"__object({}", "{ [name]", ""},
		{"[/*#__PURE__*/ __key", "[name]", ""},
		{`return "break"`, "break", ""},
	} {
		before, _, found := strings.Cut(code, test.generated)
		got, _ := m.Lookup(strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1)
		if !found || !strings.HasPrefix(strings.Split(source, "\n")[got.Line][got.Column:], test.original) || test.name != "" && got.Name != test.name {
			t.Errorf("%q maps to %+v, want %q", test.generated, got, test.original)
		}
	}
}

func TestLongChains(t *testing.T) {
	t.Parallel()
	links := 20_000
	if testing.Short() {
		links /= 10
	}
	for _, code := range []string{
		"use" + strings.Repeat(".a(...use)", links),
		"use" + strings.Repeat("`a`", links),
		"use(" + strings.Repeat("`${use}` + ", links) + "1)",
		"for (let i in use) { use(() => i);" + strings.Repeat("if (use()) break; else ", links) + "; }",
		strings.Repeat("use(function (i) { { let i = use(); use(i); } });\n", links),
	} {
		if got := bundle(t, files{"a.mjs": code}, "a.mjs", hoist.Output{}); len(got) < len(code) || strings.ContainsAny(got, "`") || strings.Contains(got, "let ") {
			t.Errorf("%.40s became %.200s", code, got)
		}
	}
}

// What one statement declares bears on the others, also if they are in other units.
func TestUnitsShareTheirScopes(t *testing.T) {
	t.Parallel()
	padding := strings.Repeat("see('padding');\n", 8)
	code := "'use strict'; const fixed = 1; let free = 1;\n" + strings.Join([]string{
		"(function (shadowed) {",
		"try { see(free); } catch (error) { see(error.name); }",
		"const free = 3;",
		"{ let a = 'block'; later(() => a); }",
		"{ let a = 'other'; later(() => a); for (let b = 0; b < 1; b++) see(b); }",
		"attempt(() => fixed = 2); attempt(() => free = 2); attempt(() => shadowed = 2);",
		"see(a, b, getHost()?.name, tag`a`);",
		"})();",
		"const shadowed = 1; attempt(() => free = 4); see(getHost()?.name, tag`a`);",
	}, "\n"+padding)
	lowered := lowerScript(t, code, "es5", 32)
	outcomes := run(t, []script{{Code: code}, {lowered, 5}})
	if !reflect.DeepEqual(outcomes[0], outcomes[1]) || outcomes[0].Error != "" {
		t.Errorf("got %v, want %v, from\n%s", outcomes[1], outcomes[0], lowered)
	}
}

// Few uses get little room for new nodes, so this has to start again.
func TestCodeMayGrowALot(t *testing.T) {
	t.Parallel()
	code := "see([...(function* () { see(" + strings.Repeat("yield 1, ", 2000) + "0); })()].length);"
	outcomes := run(t, []script{{Code: code}, {lowerScript(t, code, "es5", 0), 5}})
	if !reflect.DeepEqual(outcomes[0], outcomes[1]) || outcomes[0].Error != "" {
		t.Errorf("got %.200v, want %.200v", outcomes[1], outcomes[0])
	}
}

func TestOnlyInertClassesArePure(t *testing.T) {
	t.Parallel()
	for members, want := range map[string]bool{
		"static a = -1; static b = [x, { y() {} }]; #c = f();":                       true,
		"static #a = new WeakMap(); static b = Symbol.for(`b`); [Symbol.iterator];":  true,
		"static a = Object.freeze({ b: Math.PI * 2 }); static c = /*#__PURE__*/ f()": true,
		"static { this.a = 1; A.prototype.b = 2; }":                                  true,
		"static { this.a = 1; } static set a(value) {}":                              false,
		"static { B.a = 1; }":          false,
		"static a = f();":              false,
		"static a = b.c;":              false,
		"static a = `${b}`;":           false,
		"static a = Object.freeze(b);": false,
		"static a; [f()]() {}":         false,
	} {
		for _, target := range []string{"es5", "es2021"} {
			if code := lowerScript(t, "class A { "+members+" }", target, 0); strings.Contains(code, " A = /*#__PURE__*/") != want {
				t.Errorf("for %s, a class with %s is pure: %v", target, members, !want)
			}
		}
	}
}
