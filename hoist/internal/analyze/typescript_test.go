package analyze

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

func TestImportElision(t *testing.T) {
	asTypeScript.check(t, records, map[string]string{
		`import { a, B } from "m"; import C from "n"; let x: B | C = a`:                     "load(m) a<m.a",
		`import a from "m"; import {} from "n"; import "o"; a => a`:                         "load(o)",
		`import { A } from "m"; const A = 1; A`:                                             "",
		`import { a } from "m"; export { a }; export { type B } from "n"`:                   "load(m) a<m.a m.a>a",
		`import * as m from "m"; import a = m.A; import b = a.B; let x: b`:                  "",
		`import * as m from "m"; import a = m.A; import b = a.B; b`:                         "load(m) m<m.*",
		`import a = require("m"); import b = require("n"); import c = a.C; b`:               "require(n)",
		`export import a = require("m")`:                                                    "require(m) a>a",
		`import { a } from "m"; namespace N { export let a } namespace N { a }`:             "",
		`interface A {} type b = 1; const b = 1; export { A, b }; export default A`:         "b>b",
		`declare const a: 1; export default a`:                                              "default>default",
		`export function f() {} export namespace f { f } export enum E {} export enum E {}`: "E>E f>f",
	})

	verbatim := asTypeScript
	verbatim.settings.VerbatimModuleSyntax = true
	verbatim.check(t, records, map[string]string{
		`import { A } from "m"; import { type B } from "n"; import type C from "o"`: "load(m) load(n) A<m.A",
	})
}

func TestJSXImports(t *testing.T) {
	asTypeScript.check(t, records, map[string]string{
		`import "m"; let jsx = <a />`:                "load(react/jsx-runtime) load(m) jsx$1<react/jsx-runtime.jsx",
		`<a {...b} key="c" />`:                       "load(react) createElement<react.createElement",
		"// @jsxImportSource p\n<>a{b}</>":           "load(p/jsx-runtime) jsxs<p/jsx-runtime.jsxs Fragment<p/jsx-runtime.Fragment",
		`/** @jsx h*/ import { h } from "m"; <a />`:  "load(m) h<m.h",
		`import { h } from "m"; /** @jsx h */ <a />`: "load(react/jsx-runtime) jsx<react/jsx-runtime.jsx",
	})
}

func TestContainerScopes(t *testing.T) {
	asTypeScript.check(t, bindings, map[string]string{
		"namespace N { export let a; let b; a; b; N }":                "N1 N2.a b2 N2.a b2 N2",
		"namespace N { export function f() { f } } namespace N { f }": "N1 f2 f2 N1 N4.f",
		"namespace N { export let a; (N => a) }":                      "N1 N$12.a N3 N$12.a",
		"enum E { A, B = A } namespace E { A }":                       "E1 E2.A E1 A0",
		"namespace N { export let a } namespace N.M { a }":            "N1 N2.a N1 M3 N3.a",
	})
}

// Node computes each member too. Any value that is known must be Node's.
func TestEnumValues(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	operands := strings.Fields(`0 1 2 7 31 33 0.1 1e21 1e-7 123456789012 0xffffffff (-1) (-2.5) "s"`)
	operators := strings.Fields("+ - * / % ** << >> >>> & | ^")
	var expression func(depth int) string
	expression = func(depth int) string {
		switch {
		case depth == 0:
			return operands[random.IntN(len(operands))]
		case random.IntN(5) == 0:
			return "(" + string("+-~"[random.IntN(3)]) + expression(depth-1) + ")"
		}
		return "(" + expression(depth-1) + " " + operators[random.IntN(len(operators))] + " " + expression(random.IntN(depth)) + ")"
	}
	expressions := make([]string, 2000)
	var members strings.Builder
	for i := range expressions {
		expressions[i] = expression(1 + i%3)
		fmt.Fprintf(&members, "M%d = %s,\n", i, expressions[i])
	}
	node := exec.Command("node")
	node.Stdin = strings.NewReader("console.log([" + strings.Join(expressions, ",") + `].join("\n"))`)
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}

	info, _ := asTypeScript.analyze(t, "enum E {"+members.String()+"}")
	want, known := strings.Fields(string(output)), 0
	for i, value := range info.Containers[0].Values {
		if !value.IsKnown() {
			continue
		}
		known++
		if value.String() != want[i] {
			t.Errorf("%s is %s, want %s", expressions[i], value, want[i])
		}
	}
	if known < len(expressions)/2 {
		t.Errorf("only %d of %d members are constant", known, len(expressions))
	}
}
