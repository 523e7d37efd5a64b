package analyze

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A language is how a test's source is read.
type language struct {
	syntax.Options
	settings TypeScript
}

var (
	asModule     = language{}
	asCommonJS   = language{Options: syntax.Options{Goal: syntax.GoalCommonJS}}
	asTypeScript = language{syntax.Options{Goal: syntax.GoalDetect, TypeScript: true, JSX: true}, TypeScript{Enabled: true, AllowsJSX: true}}
)

func (l language) analyze(t *testing.T, source string) (*Info, []*diag.Message) {
	t.Helper()
	tree, err := new(syntax.Parser).Parse([]byte(source), l.Options)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	var log diag.Log
	info := new(Analyzer).Analyze(tree, &diag.File{Text: source}, Options{TypeScript: l.settings}, &log).Info
	return info, log.Messages()
}

// check compares what describe says of each valid source with what is wanted.
func (l language) check(t *testing.T, describe func(*Info) []string, tests map[string]string) {
	t.Helper()
	for source, want := range tests {
		info, messages := l.analyze(t, source)
		if len(messages) > 0 {
			t.Errorf("%s: %s", source, messages[0].Text)
		} else if got := strings.Join(describe(info), " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

// bindings spells each use as its symbol's name and scope.
func bindings(info *Info) (uses []string) {
	for i := range info.Uses {
		symbol := info.Symbol(UseID(i))
		use := fmt.Sprint(info.Name(symbol), info.Scopes.Symbols[symbol].Scope)
		if key, isProperty := info.Properties[UseID(i)]; isProperty {
			use += "." + key
		}
		uses = append(uses, use)
	}
	return uses
}

func TestScopes(t *testing.T) {
	asModule.check(t, bindings, map[string]string{
		"a; { var a; let b; } b":                      "a1 a1 b2 b0",
		"(function f() { f }); f":                     "f2 f2 f0",
		"function f(a = b) { var b; a }":              "f1 a2 b0 b3 a2",
		"class A extends A { m() { A } } A":           "A1 A2 A2 A1",
		"for (let i of i) { i } i":                    "i2 i2 i2 i0",
		"switch (a) { case a: let a }":                "a0 a2 a2",
		"try {} catch ({ e = f }) { let f; e }":       "e3 f0 f4 e3",
		"class A { static { var a } b = a }":          "A1 a3 a0",
		"{ function f() {} } f":                       "f2 f0",
		"a: for (;;) { b.c; ({ d: e, [f]: 1, g }); }": "b0 e0 f0 g0",
	})
	asCommonJS.check(t, bindings, map[string]string{
		"{ function f() {} } f":               "f2 f1",
		"{ async function f() {} } f":         "f2 f0",
		"'use strict'; { function f() {} } f": "f2 f0",
		"function f(a, a) { a }":              "f1 a2 a2 a2",
	})
}

func TestRoles(t *testing.T) {
	asModule.check(t, func(info *Info) (uses []string) {
		for _, use := range info.Uses {
			text := info.Tree.Text(info.Tree.At(use.Outer).Span)
			for role, name := range []string{"declared", "written", "called", "probed", "shorthand", "exported", "deferred"} {
				if use.Is(1 << role) {
					text += ":" + name
				}
			}
			uses = append(uses, text)
		}
		return uses
	}, map[string]string{
		`a.b["c"][d]`:                                        `a.b["c"] d`,
		"a.b(); (c)(); d`e`; new F; (g).h()":                 "a.b:called c:called d:called F g",
		"a = b; c.d++; delete e.f; [g] = h":                  "a:written b c.d:written e.f:written g:written h",
		"typeof a; ({ b } = { c })":                          "a:probed b:written:shorthand c:shorthand",
		"let a; export { a }":                                "a:declared a:exported",
		"() => a; class B { c = d; static e = f; [g]() {} }": "a:deferred B:declared d:deferred f g",
	})
}

func TestReassigned(t *testing.T) {
	asModule.check(t, func(info *Info) (names []string) {
		for _, symbol := range info.Scopes.TopLevel {
			if info.Facts[symbol].Reassigned {
				names = append(names, info.Name(symbol))
			}
		}
		return names
	}, map[string]string{
		"let a, b, c; a = 1; b.x = 1; () => c++": "a c",
		"var a; var a; var b":                    "a",
		"for (var a in {}); var b":               "a",
		"let a; const b = 1; eval('')":           "a",
	})
}

func records(info *Info) (lines []string) {
	from := func(record Import) string {
		if record.IsNamespace {
			record.Name = "*"
		}
		return info.Requests[record.Request].Specifier + "." + record.Name
	}
	for _, request := range info.Requests {
		if request.Kind != Dropped {
			lines = append(lines, [...]string{"load", "import", "require"}[request.Kind]+"("+request.Specifier+")")
		}
	}
	for _, record := range info.Imports {
		lines = append(lines, info.Name(record.Symbol)+"<"+from(record))
	}
	for _, export := range info.Exports {
		if export.From.Request == NoRequest {
			lines = append(lines, info.Name(export.Symbol)+">"+export.Name)
		} else {
			lines = append(lines, from(export.From)+">"+export.Name)
		}
	}
	for _, star := range info.Stars {
		lines = append(lines, info.Requests[star].Specifier+">*")
	}
	return lines
}

func TestRecords(t *testing.T) {
	asModule.check(t, records, map[string]string{
		`import a, { b as c, "d e" as f } from "m"; import * as g from "n"`: "load(m) load(n) a<m.default c<m.b f<m.d e g<n.*",
		`export const { z, y: [x] } = {}; export default 1`:                 "default>default x>x z>z",
		`export default function f() {} export { f as g }`:                  "f>default f>g",
		`export { a as b }; import { a } from "m"`:                          "load(m) a<m.a m.a>b",
		`export * from "m"; export * as a from "n"; export { b } from "o"`:  "load(m) load(n) load(o) n.*>a o.b>b m>*",
		`import("a" + "b"); import(c); if (false) import("d")`:              "import(ab)",
		`require("a")`: "",
	})
	asCommonJS.check(t, records, map[string]string{
		`require("a"); (require => require("b"))(); false && require("c")`: "require(a)",
	})
}

func TestEarlyErrors(t *testing.T) {
	for _, test := range []struct {
		language
		source, want string
	}{
		{asModule, "let a; var ‸a", `"a" is already declared`},
		{asModule, "function f(a, ‸a) {}", `"a" is already declared`},
		{asCommonJS, "(a, ‸a) => {}", `"a" is already declared`},
		{asModule, "import a from 'm'; class ‸a {}", `"a" is already declared`},
		{asModule, "try {} catch ([a]) { var ‸a }", `"a" is already declared`},
		{asModule, "import a from 'm'; ({ x: ‸a } = {})", `cannot assign to "a", which is an import`},
		{asModule, "export { ‸Math }", `cannot export "Math", which this module does not declare`},
		{asModule, "export let a; export { a as ‸a }", `"a" is exported twice`},
		{asTypeScript, "import a from 'm'; ‸a++", `cannot assign to "a", which is an import`},
		{asTypeScript, "import a from 'm'; import ‸a from 'n'; a", `"a" is already declared`},
		{asTypeScript, "class A {} enum ‸A {}", `"A" is already declared`},
		{asTypeScript, "export enum A {} export { A as ‸A }", `"A" is exported twice`},
		{asTypeScript, "export = 1; ‸await 1", "top-level await is not allowed in CommonJS"},
		{asTypeScript, "/* @jsx a-b */ ‸<p />", `"a-b" cannot make JSX: a factory is a name, or names joined by dots`},
	} {
		before, after, _ := strings.Cut(test.source, "‸")
		_, messages := test.analyze(t, before+after)
		if len(messages) != 1 {
			t.Errorf("%s: got %d messages, want one", test.source, len(messages))
		} else if got := messages[0]; got.Text != test.want || int(got.Span.Start) != len(before) {
			t.Errorf("%s: got %q at %d, want %q at %d", test.source, got.Text, got.Span.Start, test.want, len(before))
		}
	}
}

func TestLongChains(t *testing.T) {
	const links = 200_000
	for _, link := range []string{" + a", ".b(a)", " ? 1 : a", "; if (a); else 1"} {
		info, _ := asModule.analyze(t, "a"+strings.Repeat(link, links))
		if len(info.Uses) != links+1 || info.Scopes.Symbols[info.Symbol(links)].Scope != scope.Outside {
			t.Errorf("%q: got %d uses, want %d of a global", link, len(info.Uses), links+1)
		}
	}
}
