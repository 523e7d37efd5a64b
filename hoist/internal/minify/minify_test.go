package minify_test

import (
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// minifyWithMap returns the short form of some code, and its map if the options ask for one.
func minifyWithMap(t testing.TB, code string, options finish.Options) (string, []byte) {
	t.Helper()
	var log diag.Log
	options.Minify = true
	short, sourceMap := finish.Text(&diag.File{Path: "in.js", Text: code}, options, &log)
	for _, message := range log.Messages() {
		t.Fatalf("%s at %d in\n%.5000s", message.Text, message.Span.Start, code)
	}
	return short, sourceMap
}

func mustMinify(t testing.TB, code string, options finish.Options) string {
	t.Helper()
	short, _ := minifyWithMap(t, code, options)
	return strings.TrimSuffix(short, "\n")
}

// checkOutputs takes a source and its minified form in turn.
func checkOutputs(t *testing.T, options finish.Options, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := mustMinify(t, pairs[i], options); got != pairs[i+1] {
			t.Errorf("%s\n got %s\nwant %s", pairs[i], got, pairs[i+1])
		}
	}
}

func TestLiterals(t *testing.T) {
	checkOutputs(t, finish.Options{},
		`f(true, false, undefined, undefined.a, null)`, `f(!0,!1,void 0,(void 0).a,null);`,
		`f(1000, 100, 0.50, 0.0001, 0.001, 0xFF, 1_0, 1.0, 1.5e10, 0.0, 1e999, 0xFFn)`, `f(1e3,100,.5,1e-4,.001,255,10,1,15e9,0,2e308,0xFFn);`,
		`1.0.a; 1.5.a; 1000.0.a`, `1..a;1.5.a;1e3.a;`,
		`f('a', 'it\'s', "say \"a\"", '\\', "\u00e9<\/script>")`, `f("a","it's",'say "a"',"\\","\u00e9<\/script>");`,
		"f`a\\x ${ b } c`", "f`a\\x ${b} c`;",
	)
}

func TestParentheses(t *testing.T) {
	checkOutputs(t, finish.Options{},
		`x = (a * b) + (c * (d + e)) - (f - g)`, `x=a*b+c*(d+e)-(f-g);`,
		`x = a && (b && c) || (d ?? e)`, `x=a&&b&&c||(d??e);`,
		`x = [(-a) ** b, (a ** b) ** c, a ** (b ** c), true ** a]`, `x=[(-a)**b,(a**b)**c,a**b**c,(!0)**a];`,
		`x = [new A(), new A().b, new (a.b)(), new (a().b)(), new (a?.b)(), (new A)()]`, `x=[new A,new A().b,new a.b,new(a().b),new(a?.b),new A()()];`,
		`(a?.b).c; (a?.b)?.c; (a?.b)()`, `(a?.b).c;a?.b?.c;(a?.b)();`,
		`({}).a; ({ a } = b); (class {}).a; f(() => ({}).a)`, `({}).a;({a}=b);(class{}).a;f(()=>({}).a);`,
		`for (x = (a in b);;);`, `for(x=(a in b);;);`,
		`export default (function () {})`, `export default(function(){});`,
	)
}

func TestStatements(t *testing.T) {
	checkOutputs(t, finish.Options{Goal: minify.CommonJS},
		`a(); { b(); } ;`, `a(),b();`,
		`if (a) b(); if (!a) { b(); } if (a) b(); else c();`, `a&&b(),a||b(),a?b():c();`,
		`if (a) { if (b) throw c; }`, `if(a&&b)throw c;`,
		`if (a) { return b; } else { c(); } return d;`, `return a?b:(c(),d);`,
		`if (a) return true; return false;`, `return!!a;`,
		`x = function () { if (a) return; if (b) return; c(); return undefined; }`, `x=function(){a||b||c()};`,
		`var a = f(); while (true) { if (a) continue; a++; }`, `for(var e=f();;)e||e++;`,
		`switch (a) { case 1: b(); break; default: c(); break; }`, `switch(a){case 1:b();break;default:c()}`,
		`let v; if (a) v = 1; else v = 2; f(v)`, `let e;e=a?1:2,f(e);`,
		`const size = 8, area = w * h; return area / size`, `return w*h/8;`,
		`const first = f(); return g(first)`, `let e=f();return g(e);`,
		`x = async function* () { return undefined; }`, `x=async function*(){return void 0};`,
		`x = (value) => { return typeof value === "string"; }`, `x=e=>typeof e=="string";`,
	)
}

func TestOperators(t *testing.T) {
	checkOutputs(t, finish.Options{Goal: minify.CommonJS},
		`f(60 * 60, 1 / 3, 1 - 2, a + "b" + "c", "</scr" + "ipt>", Infinity, -Infinity)`, `f(3600,1/3,1-2,a+"bc","</scr"+"ipt>",1/0,-(1/0));`,
		`f(a["b"], a?.["b"], a["b-c"], { "b": 1, [2]: 3, "é": 4 })`, `f(a.b,a?.b,a["b-c"],{b:1,2:3,"é":4});`,
		`x = v => [v === null || v === undefined, a && v !== undefined && v !== null, v == undefined]`, `x=e=>[e==null,a&&e!=null,e==null];`,
		`x = v => { v = v + 1; g = g + 1; return v ? f() : v; }`, `x=e=>(e+=1,g=g+1,e&&f());`,
		`f(a < b ? true : c, a < b ? c : false, a ? false : c, a ? c : true, a ? true : c)`, `f(a<b||c,a<b&&c,!a&&c,!a||c,a?!0:c);`,
		`if (!(a == b || !c)) throw d; for (; a; ) { if (b === c) break; d(); }`, `if(a!=b&&c)throw d;for(;a&&b!==c;)d();`,
	)
}

func TestValuesMoveToTheirOnlyUse(t *testing.T) {
	checkOutputs(t, finish.Options{Goal: minify.CommonJS, NoKeepNames: true},
		`function compare(a, b) { return a - b; } const limits = [1]; f(); g.sort(compare, limits)`, `f(),g.sort(function(e,t){return e-t},[1]);`,
		`const once = {}; f(); while (g()) h(once)`, `let e={};for(f();g();)h(e);`,
		`const unused = [1], kept = f()`, `let e=f();`,
		`class Shape { static make() { return new Shape(); } } f(Shape, class Own {})`, `class e{static make(){return new e}}f(e,class{});`,
	)
}

func TestUnitsKnowOfEachOther(t *testing.T) {
	const filler = "filler(1, 2, 3, 4, 5, 6, 7, 8, 9);"
	units := func(statements ...string) string { return strings.Join(statements, filler) }
	options := finish.Options{UnitSize: int32(len(filler))}
	for code, want := range map[string]string{
		units("const size = 8;", "f(size, size);"):                                       "f(8,8)",
		units("function late() { return size; }", "const size = 8;", "late(late());"):    "{return 8}",
		units("function early() { return size; }", "early(early());", "const size = 8;"): "=8",
		units("function shown() {}", "f(shown);"):                                        "function shown(",
		units("function area() {}", "export { area };"):                                  "export function area(",
		units("let seen = f();", "eval('seen');"):                                        "let seen=",
		units("const fixed = f();", "fixed = 1;"):                                        "const ",
		units("let undefined = f();", "g(undefined);"):                                   "=f()",
	} {
		if got := mustMinify(t, code, options); !strings.Contains(got, want) || strings.Contains(got, "void") {
			t.Errorf("%s\ngave %s\nwant %s in that", code, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	checkOutputs(t, finish.Options{},
		`function called(value) { return value; } function shown() {} called(called(shown))`, `function e(e){return e}function shown(){}e(e(shown));`,
		`f(function shown() {}); (function hidden() {})()`, `f(function shown(){});(function(){})();`,
		`import a, { b as local, "c d" as other } from 'x' with { type: 'json' }; import * as ns from 'y'; f(a, local, other, ns)`,
		`import e,{b as t,"c d"as n}from"x"with{type:"json"};import*as r from"y";f(e,t,n,r);`,
		`function area() {} const a = f(), b = g(); let c; export { area, a, b, c as d }`, `export function area(){}export let a=f(),b=g();let e;export{e as d};`,
		`export * as all from "x"; export { a, b as c } from "x"; export {}`, `export*as all from"x";export{a,b as c}from"x";export{};`,
		`class Temperature { #degrees; read() { outer: for (;;) for (;;) if (this.#degrees) break outer; } }`,
		`class Temperature{#e;read(){e:for(;;)for(;;)if(this.#e)break e}}`,
		`class Temperature {} f(`+strings.Repeat("Temperature,", 20)+`)`, `let e=class Temperature{};f(`+strings.Repeat("e,", 19)+`e);`,
	)
}

func TestGoals(t *testing.T) {
	const wrapper = `var Name = (function (exports) { exports.a = 1; })({});`
	checkOutputs(t, finish.Options{Goal: minify.Script}, wrapper, `var Name=function(e){e.a=1}({});`)
	checkOutputs(t, finish.Options{Goal: minify.Universal}, wrapper, `var Name=function(exports){exports.a=1}({});`)
	checkOutputs(t, finish.Options{Goal: minify.CommonJS},
		`var exports; Object.defineProperty(exports, "a", { enumerable: true, get: function () { return a; } }); 0 && __exportStar(require("x"));`,
		`var exports;Object.defineProperty(exports,"a",{enumerable:true,get:function(){return a}}),0&&__exportStar(require("x"));`,
	)
	checkOutputs(t, finish.Options{Goal: minify.Script}, `f({ a: a })`, `f({a});`)
	checkOutputs(t, finish.Options{Goal: minify.Script, Target: compat.ES5}, `f({ a: a })`, `f({a:a});`)
}

func TestComments(t *testing.T) {
	const annotated = "x = /*#__PURE__*/ f(/*#__PURE__*/ new A()); y = (/*#__PURE__*/ f()).g(); /*#__NO_SIDE_EFFECTS__*/ function h() {}"
	checkOutputs(t, finish.Options{},
		annotated, "x=/*#__PURE__*/f(/*#__PURE__*/new A);y=(/*#__PURE__*/f()).g();/*#__NO_SIDE_EFFECTS__*/function e(){}",
		"/*#__PURE__*/ (function () {})()", "/*#__PURE__*/(function(){})();",
		"#!/bin/node\n/*! a */ 'use client'; // b\nf( //! c\n); /*! a */ g(); // @license d", "#!/bin/node\n/*! a */\"use client\";f();//! c\ng();// @license d",
	)
	checkOutputs(t, finish.Options{Goal: minify.CommonJS}, annotated, "x=f(new A),y=f().g();function e(){}")
}

func TestEveryWordMapsToItsSource(t *testing.T) {
	// The words that the minifier may write where the source has none.
	isNew := regexp.MustCompile(`^(else|while|in|of|extends|for|let|void|true|false|null|self|key|__proto__)$`)
	for seed := range uint64(40) {
		code := strings.NewReplacer("'text'", "1", `'a"b'`, "1", `"use strict"`, "1", "'use strict'", "1", `"number"`, "1", "/x/", "1", "'a'", "1", "'b'", "1", `"a-b"`, "1", `"a b"`, "1").Replace(randomProgram(seed))
		short, encoded := minifyWithMap(t, code, finish.Options{Goal: minify.CommonJS, Maps: true, UnitSize: int32(seed % 2 * 64)})
		parsed, err := sourcemap.Parse(encoded)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(code, "\n")
		for _, match := range regexp.MustCompile(`\b[a-zA-Z_]\w*`).FindAllStringIndex(short, -1) {
			word := short[match[0]:match[1]]
			position, ok := parsed.Lookup(0, match[0])
			original := lines[position.Line][position.Column:]
			isRight := strings.HasPrefix(original, word) || position.Name != "" && strings.HasPrefix(original, position.Name)
			if !ok || !isRight && !isNew.MatchString(word) {
				t.Fatalf("seed %d: %q at %d maps to %.30q with the name %q", seed, word, match[0], original, position.Name)
			}
		}
	}
}

// repeat writes a text many times, with its # as a running number and its @ as the one before.
func repeat(text string, count int) string {
	var out strings.Builder
	for i := range count {
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i+1)), "@", fmt.Sprint(i)))
	}
	return out.String()
}

func TestLongChainsNeedNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	for _, link := range [][3]string{
		{"x = a", " + a", ""}, {"a", ".b()", ""}, {"x = ", "a ? b : ", "c"}, {"x = ", "a ? b : (c), ", "c"},
		{"", "if (a) b(); else ", "c();"}, {"", "if (a) return b; else ", "c();"}, {"", "a();", ""}, {"", "var v# = a();", ""},
		{"", "a(); if (!b) return c, d;", "return e;"}, {"x = () => {", "if (a) return; b();", "}"}, {"", "if (a) return;", ""},
		{"const v0 = a();", "const v# = [v@];", ""}, {"f1();", "function f@() { f#(); }", ""},
	} {
		code := mustMinify(t, link[0]+repeat(link[1], 20_000)+link[2], finish.Options{Goal: minify.CommonJS})
		mustMinify(t, code, finish.Options{Goal: minify.CommonJS})
	}
}

func TestLongListsStayFlatForTheEngine(t *testing.T) {
	const count = 20_000
	checkBehaviour(t, []string{
		"const wanted = log(1, 19000);" + repeat("if (wanted === #) return #;", count) + "return 0;",
		"const v0 = log(1);" + repeat("const v# = v@ + 1;", count) + fmt.Sprint("return v", count),
		"let i = 0; call(() => {" + repeat("if (i > 19000) return; i++;", count) + "}); return i;",
	})
}
