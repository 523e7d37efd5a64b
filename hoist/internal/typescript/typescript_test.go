package typescript_test

import (
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// check holds the text of each source, with nothing shaken out, against what it should become.
func check(t *testing.T, name string, tests map[string]string) {
	t.Helper()
	dir := t.TempDir()
	for source, want := range tests {
		entry := hoist.Entry{Path: name, Source: []byte(source + "\nexport {};")}
		result, err := hoist.Build(t.Context(), hoist.Options{Dir: dir, Entries: []hoist.Entry{entry}, NoTreeshake: true})
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := strings.TrimSpace(strings.TrimSuffix(string(result.Files[0].Bytes()), "export {};\n")); got != want {
			t.Errorf("%s\nbecame\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestTypesAreCutOut(t *testing.T) {
	check(t, "main.mts", map[string]string{
		"let a: number = f<string>(b!) as T;":                         "let a = f(b);",
		"function f<T>(this: W, a?: T, ...b: T[]): a is T {}":         "function f(a, ...b) {}",
		"const f = (a): {\n  b: 1\n} => a;":                           "const f = (a) => a;",
		"abstract class A<T> implements I { private x?: T = 1; }":     "class A { x = 1; }",
		"// Of I.\ninterface I {}\n// Of a.\nlet a;\ntype T = I;":     "// Of a.\nlet a;",
		"function f(a: 1): void;\nfunction f(a: any) {}":              "function f(a) {}",
		"import type { T } from 't'; import { U } from 'u'; f<U>(1);": "f(1);",
		"if (a) type T = 1; else b();":                                "if (a) {} else b();",
	})
}

func TestCutsKeepTheMeaning(t *testing.T) {
	check(t, "main.mts", map[string]string{
		"function f() { return<T>x; }":        "function f() { return x; }",
		"function f() { return(x as T).y; }":  "function f() { return x.y; }",
		"f(a+<T>+b, 1!.toFixed(), a/<T>/b/);": "f(a+ +b, 1 .toFixed(), a/ /b/);",
		"f(() => <T>{ a: 1 }, <T>{});":        "f(() => ({ a: 1 }), {});",
		"f(a + b as number * c);":             "f((a + b) * c);",
		"f((a as T).b, (a?.b as T).c);":       "f(a.b, (a?.b).c);",
		"f(new (a() as T)());":                "f(new (a())());",
	})
}

func TestSyntaxThatRuns(t *testing.T) {
	check(t, "main.mts", map[string]string{
		"enum E { A, B = A + 2, C = `c${B}` }":         `var E = { A: 0, 0: "A", B: 2, 2: "B", C: "c2" };`,
		"enum E { A = f() }":                           `var E = {}; (function (E) { E[E.A = f()] = "A"; })(E);`,
		"const enum E { A = -1 } f(E.A ** 2);":         `var E = { A: -1, "-1": "A" }; f((-1 /* E.A */) ** 2);`,
		"namespace N { export const a = 1, b = a; }":   "var N = /*#__PURE__*/ (function (N) { N.a = 1, N.b = N.a; return N; })({});",
		"class A { constructor(private a: T) {} }":     "class A { a; constructor(a) { this.a = a; } }",
		"declare const a: T; import b = a.b; f(a, b);": "const b = a.b; f(a, b);",
	})
}

func TestJSX(t *testing.T) {
	const classic = "/** @jsx h */ "
	check(t, "main.tsx", map[string]string{
		classic + `f(<a b="&lt;" {...c}>d {e}</a>);`: classic + `f(/*#__PURE__*/ h("a", { b: "<", ...c }, "d ", e));`,
		classic + "f(1/<A.B<T> />);":                 classic + "f(1/ /*#__PURE__*/ h(A.B, null));",
	})
}
