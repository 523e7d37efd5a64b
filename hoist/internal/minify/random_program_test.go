package minify_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a program from templates, in which %E is an expression, %S
// a statement, %L a list, %F a function's body, %V a variable, %W one that %U
// repeats, %D a new one, %T the last new one, %N a number that is nowhere else, and %M that number again.
//
// The program always ends. Its effects are calls of log, and it may well throw.
type generator struct {
	*rand.Rand
	depth, count int
	// visible holds the variables in scope, and pending those of this list that are not declared yet.
	visible, pending []string
	inLoop           bool
}

var (
	leafTemplates = []string{
		"%V", "%V", "%V", "%V", "log(%N)", "log(%N, %V)", "log(%N, 0)", "0", "1", "1000", "0.50", "true", "false", "null", "undefined",
		`'a"b'`, `"use strict"`, "/x/", "this", "box", "box.value", "box.self", "Infinity", "2 * 3", "1 / 3", "7 - 9", `'a' + 'b'`, `"\0" + "1"`, `box["self"]`, `box["a-b"]`,
	}
	expressionTemplates = []string{
		"(%E + %E)", "(%E - %E)", "(%E * %E)", "(%E / %E)", "((%E) ** %E)", "(%E < %E)", "(%E > %E)", "(%E === %E)", "(%E != %E)", "(%E in box)",
		"(%E && %E)", "(%E || %E)", "(%E ?? %E)", "(%E, %E)", "(%E ? %E : %E)", "(%E ? true : false)", "(%E ? false : true)", "(%V ? %V : %E)",
		"(!%E)", "(!%E)", "(!!%E)", "(- %E)", "(+ %E)", "(typeof %E)", `(typeof %E === "number")`, "(void %E)", "(%V--)", "(--%V)", "(++%V)",
		"(%V = %E)", "(%V ||= %E)", "(box.value = %E)", "({ value: %V } = box)", "([%V = %E] = [])", "(delete box.other)",
		"log(%N, %E)", "log(%N, %E, %E)", "[%E, , %E]", "({ %V, key: %E })", "`${%E}:${%E}`", "(%E)?.self", "(box?.self).value", "box[%E]",
		"box.method(%E)", "(0, box.method)(%E)", "(new box.Class(%E))", "(new (box.make())).made", "call(%V)", "call(() => %E)",
		"(%E ? true : %E)", "(%E ? %E : false)", "(%E ? false : %E)", "(%E ? %E : true)", "(%E < %E ? true : %E)", "(%E < %E ? %E : false)",
		"(%W ? %E : %U)", "(%W ? %U : %E)", "(%W === null || %U === undefined)", "(%E && %W !== undefined && %U !== null)", "(%E == undefined)",
		"(%W = %U + %E)", "(%W = %U << %E)", "(!(%E == %E || !%E))", "(!(!%E && %E !== %E && %E))", "(%E + 'a' + 'b')", "(!%E === !%E)", "(- %E === 0)",
		`({ "key": %E, [1]: %E, "__proto__": null, "a b": %V })`,
		"(() => {%F})()", "(function (%D) {%F})(%E)", "(function () {})", "(() => {})", "(class {})", "(function own() { log(%N) })",
	}
	declarationTemplates = []string{
		"const %D = %E;", "let %D = %E;", "var %D = %E;", "let %D;", "const %D = 1, %D = 'text';", "var %D = 2;", "const { value: %D, %D = %E } = box;",
		"function %D() {%F}", "function %D() { return %E; } call(%T);", "const %D = () => {%F}; %T();", "class %D { static field = %E; }",
		"const %D = %E; log(%N, %T);", "const %D = %E; if (%V + %T) %S", "var %D = %E; %V = [%V, %T];", "const %D = box.method; %T();",
		"let %D = %E; return typeof %T;", "const %D = %E; %T.value = %E;", "const %D = %E; call(%T);", "const %D = %E; %S",
		"const %D = [%V, () => %E]; %S log(%N, %T);", "const %D = {}; for (const item of [0, 1]) log(%N, (%T.seen += item));",
		"function %D() {%F} %S %T();", "const %D = [%V]; { let %D = log(%N); log(%N, %T, %T); }", "var %D = []; do log(%N, %T.push(1)); while (log(%N, second++ === 1));",
	}
	statementTemplates = []string{
		"%E;", "%E;", "log(%N, %E);", "log(%N, %V);", ";", "{%L}", "if (%E) %S", "if (%E) %S else %S", "if (%E) {%L} else {%L}", "if (!%E) {%L}",
		"if (%E) return;", "if (%E) return %E;", "if (%E) return false;", "if (%E) %V = %E; else %V = %E;", "if (%E) throw %E;", "return %E;",
		"try {%L} catch (error) { log(%N, error); }", "try {%L} catch { log(%N); } finally {%L}", "switch (%E) { case 0: %L case 1: %L break; default: %L break; }",
		"label%N: { if (%E) break label%M; %L }", "if (!(%E === %E && !%E)) %S", "if (%E == %E || %E != %E) return;",
		"try { throw box; } catch ({ value: caught%N }) { let inner%M = log(%M); log(%M, inner%M, inner%M); }",
	}
	loopTemplates = []string{
		"for (let i = 0; i < 2; i++) {%L}", "for (const item of [0, 1]) %S", "for (var key in { a: 1 }) {%L}",
		"{ var turn%N = 0; while (turn%M++ < 2) {%L} }", "do %S while (false);",
		"for (let i = 0; i < 2; i++) { if (%E) break; %L }", "for (let i = 0; ; i++) { if (i > 1) break; %S }",
	}
	jumpTemplates = []string{"if (%E) continue;", "if (%E) break;", "continue;"}
)

// randomProgram returns the body of a function, strict for every other seed.
func randomProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	directive := [...]string{"", "'use strict';"}[seed%2]
	g.visible = []string{"first", "second"}
	return directive + "var first = 0, second = 1;" + g.expand(strings.Repeat("call(function () {%F});", 4)+"%L")
}

func (g *generator) pick(choices []string) string { return choices[g.IntN(len(choices))] }

func (g *generator) expand(template string) string {
	g.depth++
	defer func() { g.depth-- }()
	var out strings.Builder
	var declared, used string
	var number int
	for i, part := range strings.Split(template, "%") {
		if i == 0 {
			out.WriteString(part)
			continue
		}
		switch part[0] {
		case 'E':
			out.WriteString(g.expression())
		case 'S':
			out.WriteString(g.statement())
		case 'L':
			out.WriteString(g.list())
		case 'F':
			inLoop := g.inLoop
			g.inLoop = false
			out.WriteString(g.list())
			g.inLoop = inLoop
		case 'V':
			out.WriteString(g.variable())
		case 'W':
			used = g.variable()
			fallthrough
		case 'U':
			out.WriteString(used)
		case 'D':
			declared = g.declare(strings.HasPrefix(template, "(") || strings.Contains(template, "%T"))
			out.WriteString(declared)
		case 'T':
			out.WriteString(declared)
		case 'N':
			g.count++
			number = g.count
			fallthrough
		case 'M':
			fmt.Fprint(&out, number)
		}
		out.WriteString(part[1:])
	}
	return out.String()
}

func (g *generator) expression() string {
	if g.IntN(8) < g.depth {
		return g.expand(g.pick(leafTemplates))
	}
	return g.expand(g.pick(expressionTemplates))
}

func (g *generator) statement() string {
	switch choice := g.IntN(10); {
	case g.depth > 5:
		return g.expand("log(%N, %E);")
	case choice == 0:
		inLoop := g.inLoop
		g.inLoop = true
		defer func() { g.inLoop = inLoop }()
		return g.expand(g.pick(loopTemplates))
	case choice < 3 && g.inLoop:
		return g.expand(g.pick(jumpTemplates))
	}
	return g.expand(g.pick(statementTemplates))
}

func (g *generator) list() string {
	visible, pending := len(g.visible), g.pending
	g.pending = nil
	var out strings.Builder
	for range g.IntN(max(2, 8-g.depth)) {
		if g.IntN(5) < 2 {
			out.WriteString(g.expand(g.pick(declarationTemplates)) + "\n")
		} else {
			out.WriteString(g.statement() + "\n")
		}
	}
	for len(g.pending) > 0 {
		out.WriteString(g.expand(g.pick([]string{"const %D = 3;", "var %D = 4;", "function %D() { log(%N, %V); }"})))
	}
	g.visible, g.pending = g.visible[:visible], pending
	return out.String()
}

// variable returns a name to use. Now and then its declaration is still to come.
func (g *generator) variable() string {
	if g.IntN(25) == 0 {
		g.count++
		name := fmt.Sprint("later", g.count)
		g.pending = append(g.pending, name)
		return name
	}
	return g.pick(g.visible[max(0, len(g.visible)-4):])
}

// declare returns a name to declare. A private one is used only by its own template.
func (g *generator) declare(isPrivate bool) string {
	g.count++
	name := fmt.Sprint("name", g.count)
	if isPrivate {
		return name
	}
	if len(g.pending) > 0 {
		name, g.pending = g.pending[0], slices.Clone(g.pending[1:])
	}
	g.visible = append(g.visible, name)
	return name
}
