package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

var (
	parser     syntax.Parser
	defines, _ = analyze.ParseDefines(map[string]string{"DEBUG": "false", "env.LIST": "[1]", "env.NOW": "Date.now()"})
)

func bind(t *testing.T, source string) *analyze.Info {
	t.Helper()
	tree, err := parser.Parse([]byte(source), syntax.Options{Goal: syntax.GoalDetect})
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return new(analyze.Analyzer).Analyze(tree, &diag.File{Text: source}, analyze.Options{Defines: defines}, new(diag.Log)).Finish()
}

const prelude = "import imported from 'm'; const fixed = f(); let changing; changing++;"

// last returns the last statement of a source that follows the prelude, or the expression that it is.
func last(t *testing.T, source string) (*eval.Evaluator, syntax.NodeID) {
	t.Helper()
	info := bind(t, prelude+source)
	var id syntax.NodeID
	for id = range info.Tree.List(info.Tree.Body) {
	}
	if n := info.Tree.Expression(id); n.Kind == syntax.Expression {
		id = n.Value
	}
	return &eval.Evaluator{Code: &info.Code}, id
}

func TestValue(t *testing.T) {
	for source, want := range map[string]string{
		"1 + 2 * 3":                      "7",
		"0 * -1":                         "-0",
		"`a${1 + 1}${null}` + true":      `"a2nulltrue"`,
		"typeof undefined":               `"undefined"`,
		"DEBUG ? f() : 2 ** 10":          "1024",
		"null ?? (0, 'b')":               `"b"`,
		"DEBUG && f()":                   "false",
		"f(), 1":                         "",
		"void f()":                       "",
		"2 ** 0.5":                       "",
		"1 == '1'":                       "",
		`'\ud83d' + '\ude00'`:            "",
		"fixed":                          "",
		"const undefined = 1; undefined": "",
	} {
		e, id := last(t, source)
		got := ""
		if value := e.Value(id); value.IsKnown() {
			got = value.Literal()
		}
		if got != want {
			t.Errorf("%s is %q, want %q", source, got, want)
		}
	}
}

func TestDecide(t *testing.T) {
	for source, want := range map[string]string{
		"if (DEBUG) a; else b;":         "constant: b; not a;",
		"!DEBUG ? a : b":                "constant: a not b",
		"DEBUG || a":                    "constant: a not ",
		"0 ?? a":                        "constant:  not a",
		"while (DEBUG) a;":              "constant:  not a;",
		"if (f() && DEBUG) a;":          "runs:  not a;",
		"(f(), DEBUG) && a":             "runs:  not a",
		"(f(), 'x') === 'x' ? a : b":    "runs: a not b",
		"(f(), null) ?? a":              "runs: a not ",
		"if (!(f(), g() || !DEBUG)) a;": "runs:  not a;",
		"if (f() || DEBUG) a;":          "",
		"while (!DEBUG) a;":             "",
		"1 + 2":                         "",
	} {
		e, id := last(t, source)
		got := ""
		if d := e.Decide(id); d.IsKnown {
			test := map[bool]string{true: "constant", false: "runs"}[d.IsConstant]
			got = fmt.Sprintf("%s: %s not %s", test, e.Tree.Text(e.Tree.At(d.Taken).Span), e.Tree.Text(e.Tree.At(d.Dead).Span))
		}
		if got != want {
			t.Errorf("%s is decided as %q, want %q", source, got, want)
		}
	}
}

func TestEffect(t *testing.T) {
	for want, sources := range map[eval.Effect][]string{
		eval.Literal: {
			"[1, , -2n, /a/, `b${1 + 2}`, { [0]: undefined, get c() { f(); } }, () => f()]", "env.LIST",
			"class A { a = f(); static b = 1; c() {} }", "export const a = 1, b = !0;", "function a() {}",
		},
		eval.ReadsConstants: {"[fixed, !fixed, fixed == null, fixed ? 1 : fixed ?? 2]", "class A extends fixed {}", "DEBUG && f()"},
		eval.ReadsVariables: {"changing", "imported === 1", "typeof window", "`${!changing}`"},
		eval.HasSideEffects: {
			"window", "env.NOW", "fixed.a", "f()", "fixed + 1", "`${fixed}`", "fixed == 1", "1n + 1", "-(1n) * 2", "'a' in fixed", "[...fixed]",
			"({ [fixed]: 1 })", "({ ...fixed })", "changing = 1", "delete fixed.a", "const { a } = fixed;", "using a = null;",
			"class A extends 1 {}", "class A { static a = f(); }", "class A { static {} }", "class A { ['a']() {} }", "@fixed class A {}",
		},
	} {
		for _, source := range sources {
			if e, id := last(t, source); e.Effect(id) != want {
				t.Errorf("%s has effect %d, want %d", source, e.Effect(id), want)
			}
		}
	}
}

func TestHooks(t *testing.T) {
	e, id := last(t, "outer.size * 2")
	e.Variable = func(syntax.NodeID) eval.Value { return eval.OfNumber(21) }
	e.Read = func(syntax.NodeID) eval.Effect { return eval.ReadsVariables }
	if value, effect := e.Value(id), e.Effect(id); value.Number != 42 || effect != eval.ReadsVariables {
		t.Errorf("got %v with effect %d", value, effect)
	}

	e, id = last(t, "undefined")
	e.IsOuter = func(syntax.Name) bool { return true }
	if e.Value(id).IsKnown() {
		t.Error("an outer variable is taken for the global")
	}
}

// In these sources each read of "safe" comes after its declaration, and a read of "early" may not.
func TestInitialization(t *testing.T) {
	for _, source := range []string{
		"early; var early = 1, safe = 2; safe;",
		"f(); const early = 1; function f() { early; }",
		"const safe = 1; f(); function f() { g(); } function g() { safe; }",
		"function f() { safe; } const safe = 1; export { f };",
		"const o = { f() { g(); } }; const safe = 1; o.f(); function g() { safe; }",
		"const o = { f() { g(); } }; run(o); const early = 1; function g() { early; }",
		"class A { a = safe; } const safe = 1; new A();",
		"run(() => early); const early = 1;",
		"let f = () => early; f = g; const early = 1;",
		"if (a) var early = 1; early;",
		"switch (a) { case 1: const early = 1; case 2: early; }",
		"for (const early of [() => early]);",
		"function f(a = () => early, early) { var safe = 1; return () => safe; }",
		"{ function f() { early; } } f(); let early = 1;",
		"function f() { early; } eval(a); const early = 1;",
		"import 'cycle'; export function f() { early; } export const g = () => early; const early = 1, safe = 2; export const h = () => safe;",
		"import 'cycle'; const early = 1; export default function () { early; }",
	} {
		info := bind(t, source)
		initialization := info.Initialization(strings.Contains(source, "cycle"), nil)
		for i, use := range info.Uses {
			name := info.Name(info.Symbol(analyze.UseID(i)))
			if !use.Is(analyze.Declared) && (name == "safe" || name == "early") && initialization.IsInitialized(info.Scopes.References[i], use.Start) != (name == "safe") {
				t.Errorf("%s: wrong about %q at %d", source, name, use.Start)
			}
		}
	}
}

// Quadratic work, or recursion on the left side, would not end on these.
func TestLongChains(t *testing.T) {
	for _, link := range []string{" + 1", " && fixed", " ? 1 : fixed"} {
		if e, id := last(t, "1"+strings.Repeat(link, 200_000)); e.Effect(id) > eval.ReadsConstants {
			t.Errorf("a chain of %q has an effect", link)
		}
	}
}
