package finish

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func mustRun(t *testing.T, options Options, parts ...rope.Part) (code string, runtimeSize int) {
	t.Helper()
	var log diag.Log
	result := Run(parts, options, &log)
	for _, message := range log.Messages() {
		t.Fatal(message.Text)
	}
	return result.Text.String(), result.RuntimeSize
}

func code(text string) rope.Part { return rope.Generated(text, rope.Code) }

func TestVerbatimTextIsNotRead(t *testing.T) {
	const intro, outro = "try { var e = 1 // start", "} finally { report( total ) }"
	parts := []rope.Part{
		code("(function () {\n"), rope.Generated(intro, rope.Verbatim),
		code("\nvar total = 0, other = f(); g(other, other, function (total) { return total; });\n"),
		rope.Generated(outro, rope.Verbatim), code("\n})();\n"),
	}
	got, _ := mustRun(t, Options{Goal: minify.Script, Minify: true}, parts...)
	if want := "(function(){" + intro + "\n;var total=0,t=f();g(t,t,function(t){return t});" + outro + "\n})();"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for _, size := range []int32{0, 24} {
		got, _ = mustRun(t, Options{Goal: minify.Script, Minify: true, UnitSize: size}, parts...)
		if !strings.Contains(got, "var total=0") || strings.Contains(got, "e=f()") {
			t.Errorf("in units of %d, the words of the intro and outro are not kept: %s", size, got)
		}
		got, _ = mustRun(t, Options{Goal: minify.Script, Lower: true, UnitSize: size}, parts...)
		if want := rope.Text(parts).String(); got != want {
			t.Errorf("in units of %d:\ngot  %s\nwant %s", size, got, want)
		}
	}
}

func TestSyntaxErrorIsLocatedInItsSource(t *testing.T) {
	var log diag.Log
	file := &diag.File{Path: "in.js", Text: strings.Repeat("f();\n", 20) + "let a = ;"}
	Text(file, Options{Minify: true, UnitSize: 16}, &log)
	if messages := log.Messages(); len(messages) != 1 || messages[0].File != file || messages[0].Span != (syntax.Span{Start: 108, End: 109}) {
		t.Errorf("got %+v, want one error at 108", messages)
	}
}

func TestRuntimeIsMeasured(t *testing.T) {
	got, size := mustRun(t, Options{Minify: true},
		code("first();\n"), rope.Generated("function helper(value) {\n  return value;\n}\n", rope.Runtime), code("/*! licence */ helper(helper(1));"))
	if want := len("function e(e){return e}"); size != want {
		t.Errorf("got %d, want %d in %s", size, want, got)
	}
}

func TestLargeFilesAreSharedOut(t *testing.T) {
	var body strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&body, "function f%d() { return f%d(/[{]/); }\n", i, i+1)
	}
	for _, wrapper := range []string{"%s", "(function (f) { f(); })(function () { 'use strict';\n%s});", "t = { a: () => {\n%s} };"} {
		f := read(rope.Text{code(fmt.Sprintf(wrapper, &body))}, Options{Goal: minify.Script, UnitSize: 4 << 10}, new(diag.Log))
		if own := len(f.units[0].tree.Nodes); len(f.units) < 10 || own > 200 {
			t.Errorf("%q: got %d units, and %d nodes in the root", wrapper, len(f.units), own)
		}
	}
}

func TestMangledPropertiesAreAlikeInAllFiles(t *testing.T) {
	files := []string{
		"class A { _size = 1; _grow() { const { _size } = this; return { _size, e: this?._quoted }; } }\n",
		"a._size++; // stays\na['_quoted'] = a._exported + a.__proto__;\n",
	}
	mangler := NewMangler(regexp.MustCompile("^_"))
	mangler.Reserve("_exported")
	for _, file := range files {
		mangler.Survey(rope.Text{code(file)}, Options{}, new(diag.Log))
	}
	for i, want := range []string{
		"class A { n = 1; t() { const { n: _size } = this; return { n: _size, e: this?._quoted }; } }\n",
		"a.n++; // stays\na['_quoted'] = a._exported + a.__proto__;\n",
	} {
		if got, _ := mustRun(t, Options{Properties: mangler.Names()}, code(files[i])); got != want {
			t.Errorf("got  %swant %s", got, want)
		}
	}
}

func TestLoweredUnitsStayApart(t *testing.T) {
	// Each statement is a unit. Some lose the place of a comment, and some start with a bracket now.
	source := strings.Repeat("f(a // lost?\n?? b, 1, 2); var c = function () { g(1) }\nconst d = 1; `${c}`.e?.(3, 4, 5); h(1, 2, 3, 4, 5, 6); ", 3)
	target, _ := compat.Parse("es2019")
	options := Options{Target: target, Lower: true}
	whole, _ := mustRun(t, options, code(source))
	options.UnitSize = 20
	inUnits, _ := mustRun(t, options, code(source))
	for _, text := range []string{whole, inUnits} {
		short, _ := mustRun(t, Options{Minify: true}, code(text))
		if strings.Count(text, "// lost?") != 3 || strings.Count(short, "h(1,2,3,4,5,6)") != 3 || strings.Count(short, "c=function(){g(1)}") != 3 || strings.Contains(short, "?.") {
			t.Errorf("got\n%s", text)
		}
	}
}
