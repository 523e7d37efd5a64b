package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var javaScriptShapes = []shapeTest{
	{"a + b * c - d", "(Binary - (Binary + a (Binary * b c)) d)"},
	{"a ** b ** -c", "(Binary ** a (Binary ** b (Unary - c)))"},
	{"a || b && c | d ^ e & f == g < h >>> i", "(Binary || a (Binary && b (Binary | c (Binary ^ d (Binary & e (Binary == f (Binary < g (Binary >>> h i))))))))"},
	{"a = b ??= c ? d : e ? f : g", "(Assign = a (Assign ??= b (Conditional c d (Conditional e f g))))"},
	{"a?.5:b", "(Conditional a .5 b)"},
	{"a\n++b\nc--", "a (Update ++ +prefix b) (Update -- c)"},
	{"a / b / c; /[/]\\//gu.d", "(Binary / (Binary / a b) c) (Member /[/]\\//gu .d)"},
	{"a<!--b", "(Binary < a (Unary ! (Update -- +prefix b)))"},
	{"1..a, 0x1Fn, 1_0e-2", "(Sequence (Member 1. .a) 0x1Fn 1_0e-2)"},
	{"a.b?.[c](d).e", "(Member +chain (Call +chain (Index +optional +chain (Member a .b) c) d) .e)"},
	{"(a?.b).\\u0063", "(Member (Paren (Member +optional +chain a .b)) .c)"},
	{"new new a.b()(c).d; new e", "(Member (New (New (Member a .b)) c) .d) (New e)"},
	{"a`\\u${`${{}}`}c`", "(TaggedTemplate a (Template «\\u» (Template «» (Object) «») «c»))"},
	{"[a, , ...b]", "(Array a (Hole) (Spread b))"},
	{"[a = 1, { b = 2, c: d.e, ...f }] = g", "(Assign = (ArrayPattern (Default a 1) (ObjectPattern (Property +shorthand :b (Default b 2)) (Property :c (Member d .e)) (Rest f))) g)"},
	{"({ __proto__: a, __proto__: b } = c)", "(Paren (Assign = (ObjectPattern (Property :__proto__ a) (Property :__proto__ b)) c))"},
	{"({ get, set: 1, get a() {}, async *[b]() {} })", "(Paren (Object (Property +shorthand :get get) (Property :set 1) (Property +method +getter :a (FunctionExpr +method (Block))) (Property +computed +method b (FunctionExpr +async +generator +method (Block)))))"},
	{"(a, [b] = c, ...d) => e, f", "(Sequence (Arrow a (Default (ArrayPattern b) c) (Rest d) e) f)"},
	{"async a => await a; async (a) => {}; async (a); async => b", "(Arrow +async a (Await a)) (Arrow +async a (Block)) (Call async a) (Arrow async b)"},
	{"() => {}\n(a)", "(Arrow (Block)) (Paren a)"},
	{"function* f() { yield\na; yield* /b/ }", "(FunctionDecl +generator f (Block (Yield) a (Yield +generator /b/)))"},
	{"'a'; 'b' + c; 'd'", "(Expression +directive 'a') (Binary + 'b' c) 'd'"},
	{"class A extends B { static #a = 1; get\nb() { #a in this } static\n{} static; async\nc }", "(ClassDecl A B (ClassBody (Field +static #a 1) (Property +method +getter :b (FunctionExpr +method (Block (Binary in #a this)))) (StaticBlock (Block)) (Field :static) (Field :async) (Field :c)))"},
	{"if (a) b; else if (c) d; else e", "(If a b (If c d e))"},
	{"for (let a = (b in c);;); for (d.e in f); for await (const [g] of h);", "(For (ForHead (Variables let (Declarator a (Paren (Binary in b c))))) ;) (ForIn (Member d .e) f ;) (ForOf +async (Variables const (Declarator (ArrayPattern g))) h ;)"},
	{"using a = b; await using c = d; using\ne; for (using of f);", "(Variables using (Declarator a b)) (Variables using +async (Declarator c d)) using e (ForOf using f ;)"},
	{"a: b: do continue a; while (c) d", "(Labeled :a (Labeled :b (DoWhile (Continue :a) c))) d"},
	{"switch (a) { case b: break; default: } try {} catch {} finally {}", "(Switch a (Case b (Break)) (Case)) (Try (Block) (Catch (Block)) (Block))"},
	{"import a, { b, 'c' as d } from 'e' with { type: 'json' }; import 'f' assert {}", "(Import (ImportDefault a) (ImportNamed :b b) (ImportNamed 'c' d) 'e' (Object (Property :type 'json'))) (Import +bare 'f' (Object))"},
	{"import source from 'a'; import(b, c,); import.meta", "(Import (ImportDefault source) 'a') (ImportCall b c) import.meta"},
	{"export { a, b as 'c' }; export { default } from 'd'; export * as e from 'f'", "(ExportList (ExportNamed a :a) (ExportNamed b 'c')) (ExportList (ExportNamed :default :default) 'd') (ExportStar :e 'f')"},
	{"export default async function () {} (a)", "(ExportDefault (FunctionDecl +async (Block))) (Paren a)"},
	{"/*#__PURE__*/ a().b(c()) + d()", "(Binary + (Call +pure (Member (Call a) .b) (Call c)) (Call d))"},
	{"/* @__PURE__ */ (new a); /* __PURE__ */ b()", "(Paren (New +pure a)) (Call b)"},
	{"/*@__NO_SIDE_EFFECTS__*/ export const a = () => b, c = () => d", "(ExportDecl (Variables const (Declarator a (Arrow +pure b)) (Declarator c (Arrow d))))"},
	{"/** @type {T} @__PURE__ */ a(); /* @__PURE__ @__KEY__ */ b(); // @__PURE__ - cached\r\n c()", "(Call +pure a) (Call +pure b) (Call +pure c)"},
	{"/**\n * Text.\n * @__PURE__\n */ a(); /*! Text. #__PURE__ **/ b()", "(Call +pure a) (Call +pure b)"},
	{"/* not @__PURE__ */ a(); /* @__PURE__ is wrong */ b(); /* `@__PURE__` */ c(); // /*#__PURE__*/ x()\n d()", "(Call a) (Call b) (Call c) (Call d)"},
	{"export default /*#__NO_SIDE_EFFECTS__*/ function () {}", "(ExportDefault (FunctionDecl +pure (Block)))"},
	{"a /*\u2028*/ é\u00a0\ufeff\r\nin1 // b\rinstanceof_ ", "a é in1 instanceof_"},
}

func TestJavaScriptShapes(t *testing.T) {
	for _, options := range []Options{asModule, asJSX, asTS, asTSX} {
		checkShapes(t, javaScriptShapes, options)
	}
}

var javaScriptRefusals = []refusal{
	{"a ‸b", `expected ";" but found "b"`},
	{"f(a‸", "found end of file"},
	{"a; ‸/* b", "unterminated comment"},
	{"‸'a\n'", "unterminated string"},
	{"`${a‸}b", "unterminated template"},
	{"‸/a\n/", "unterminated regular expression"},
	{"/a/‸gg", "flags"},
	{"/a/‸uv", "flags"},
	{`'‸\u{110000}'`, "invalid escape"},
	{"`‸\\01`", "invalid escape"},
	{`a‸\u0020`, "invalid escape"},
	{`‸v\u0061r`, "reserved word"},
	{"‸1_", "invalid number"},
	{"‸3in a", "invalid number"},
	{"‸0b12", "invalid number"},
	{"‸01n", "invalid number"},
	{"a ‸\xff", "unexpected character"},
	{"a‸\x00", "unexpected character"},
	{"‸# a", `unexpected "#"`},
	{"a ?? b ‸|| c", "cannot be mixed"},
	{"a && b ‸?? c", "cannot be mixed"},
	{"‸-a ** b", "needs parentheses"},
	{"a?.b‸`c`", "cannot tag"},
	{"‸a?.b = c", "cannot be assigned"},
	{"new a‸?.b()", "needs parentheses"},
	{"‸a + b = c", "invalid assignment target"},
	{"‸([a]) = b", "invalid assignment target"},
	{"[‸...a,] = b", "must come last"},
	{"({ ...‸{ a } } = b)", "cannot be a pattern"},
	{"({ a ‸= 1 })", `expected ":"`},
	{"[{ a ‸= 1 }.b] = c", `expected ":"`},
	{"({ __proto__: a, ‸'__proto__': b })", "set twice"},
	{"([‸a.b] = c) => d", "invalid parameter"},
	{"(a,)‸;", `expected "=>"`},
	{"a\n‸=> b", "line break"},
	{"a || () ‸=> b", "needs parentheses"},
	{"() => {} ‸? a : b", `expected ";"`},
	{"async (a = ‸await b) => c", "not allowed in parameters"},
	{"function* f(a = ‸yield) {}", "not allowed in parameters"},
	{"function f() { ‸await a }", "needs an async function"},
	{"function f(a = 1) { ‸'use strict' }", "use strict"},
	{"({ get a(‸b) {} })", "no parameters"},
	{"({ set a‸(...b) {} })", "exactly one"},
	{"() => ‸new.target", "outside a function"},
	{"function f() { ‸super.a }", "outside a method"},
	{"class A { constructor() { ‸super() } }", "extends another"},
	{"class A { constructor() {} ‸'constructor'() {} }", "only one constructor"},
	{"class A { *‸constructor() {} }", "a constructor cannot"},
	{"class A { static ‸prototype }", "prototype"},
	{"class A { a = () => ‸arguments }", "class field"},
	{"class A { static { ‸return } }", "outside a function"},
	{"class A { get #a() {} static set ‸#a(b) {} }", "already declared"},
	{"class A { a = this.‸#b } class B { #b }", "not declared"},
	{"class A { #a; b = delete ‸this.#a }", "cannot be deleted"},
	{"class A { #a; b = 1 + ‸#a in c }", "unexpected"},
	{"class A { ‸@b constructor() {} }", "a constructor cannot be decorated"},
	{"@a ‸let b", "only a class"},
	{"@a export ‸@b class C {}", "not both"},
	{"class A { b(‸@c d) {} }", "experimentalDecorators"},
	{"class A { accessor ‸b() {} }", "not a method"},
	{"const ‸a", "needs a value"},
	{"var ‸[a]", "needs a value"},
	{"if (a) ‸class B {}", "cannot be the body"},
	{"switch (a) { case b: ‸using c = d }", "in a case"},
	{"switch (a) { default: ‸default: }", "only one"},
	{"for (‸let a, b of c);", "only one variable"},
	{"for (let ‸a = 1 of b);", "cannot have a value"},
	{"for (‸async of a);", "needs parentheses"},
	{"a: ‸a: b", "already in use"},
	{"a: { continue ‸a }", "label of a loop"},
	{"a: for (;;) () => { break ‸a }", "no enclosing statement"},
	{"‸break", "outside a loop"},
	{"‸throw\na", "line break"},
	{"‸return", "outside a function"},
	{"{ ‸import 'a' }", "top level"},
	{"import { ‸default } from 'a'", "reserved word"},
	{"import ‸defer * as a from 'b'", "not supported"},
	{"import ‸source a from 'b'", "not supported"},
	{"import 'a' with { b: 'c', ‸'b': 'd' }", "twice"},
	{"export { ‸'a' }", "names no variable"},
	{`export { a as ‸'\ud800' }`, "lone surrogate"},
	{"export ‸a", "expected a declaration"},
	{"a = ‸<b/>", ".jsx"},
	{"const a‸: b = c", ".ts"},
	{"type ‸A = b", ".ts"},
}

func TestJavaScriptRefusals(t *testing.T) { checkRefusals(t, javaScriptRefusals, asModule) }

// sloppySources are refused in a module where the ‸ is, and noted there in CommonJS.
var sloppySources = []string{
	"‸with (a) b", "‸010", "‸09.5", `‸'\1'`, "delete (‸a)", "‸eval = 1", "function f(‸arguments) {}",
	"var ‸let, static", "‸yield: a", "var ‸await", "if (a) ‸function f() {}", "a: ‸function f() {}",
	"for (var ‸a = 1 in b);", "‸f() = 1", "({ ‸package })",
}

func TestSloppy(t *testing.T) {
	for _, marked := range sloppySources {
		checkRefusals(t, []refusal{{marked, ""}}, asModule)
		checkRefusals(t, []refusal{{marked + "\nexport {}", ""}, {"export {}\n" + marked, ""}}, asDetected)
		before, after, _ := strings.Cut(marked, "‸")
		for _, options := range []Options{asCommonJS, asDetected} {
			if first := mustParse(t, before+after, options).FirstSloppy; first == nil || int(first.Start) != len(before) {
				t.Errorf("%q: FirstSloppy is %#v", marked, first)
			}
		}
	}
	checkShapes(t, []shapeTest{
		{"a <!-- b\n--> c\nd", "a d"},
		{"let\n= 1; if (a) let\nb", "(Assign = let 1) (If a let) b"},
		{"return new.target", "(Return new.target)"},
	}, asCommonJS)
	checkRefusals(t, []refusal{
		{"'use strict'\n‸010", "strict mode"},
		{`function f() { ‸'\1'; 'use strict' }`, "strict mode"},
		{"function ‸static() { 'use strict' }", "strict mode"},
		{"(‸eval) => { 'use strict' }", "strict mode"},
		{"class A extends (‸010) {}", "strict mode"},
		{"async (‸await) => a", "reserved word"},
		{"while (a) b: ‸function f() {}", "cannot be the body"},
		{"let ‸let", "cannot name"},
		{"await ‸a", "needs an async function"},
		{"‸import.meta", "CommonJS"},
		{"‸export {}", "CommonJS"},
	}, asCommonJS)
}

func TestDetect(t *testing.T) {
	typeScript := Options{Goal: GoalDetect, TypeScript: true}
	for _, test := range []struct {
		src      string
		options  Options
		isModule bool
	}{
		{"function f() {} import('a')", asDetected, false},
		{"function f() {} await (a); return", asDetected, false},
		{"function f() {} async () => await a", asDetected, false},
		{"function f() {} export {}", asDetected, true},
		{"function f() { import.meta }", asDetected, true},
		{"function f() {} await a", asDetected, true},
		{"function f() {} await (a); export {}", asDetected, true},
		{"function f() {} a <!--b\nexport {}", asDetected, true},
		{"function f() {} for await (a of b);", asDetected, true},
		{"function f() {} await using a = b", asDetected, true},
		{"function f() {} import a = require('a'); export = a", typeScript, false},
		{"function f() {} namespace A { export let b } declare module 'c' { export {} }", typeScript, false},
		{"function f() {} export type A = B", typeScript, true},
	} {
		tree := mustParse(t, test.src, test.options)
		for _, got := range []bool{tree.IsModule, tree.HasModuleSyntax, tree.IsStrict, tree.At(tree.Body).Is(Strict)} {
			if got != test.isModule {
				t.Errorf("%q: want a module: %v", test.src, test.isModule)
			}
		}
		if test.isModule && shape(tree) != shape(mustParse(t, test.src, Options{TypeScript: test.options.TypeScript})) {
			t.Errorf("%q is not read as a module is", test.src)
		}
	}
	checkRefusals(t, []refusal{{"‸return; export {}", "outside a function"}, {"await a; b ‸c", `";"`}, {"var await; b ‸c", `";"`}}, asDetected)
}

func TestSideTables(t *testing.T) {
	tree := mustParse(t, "#!node\nexport let a = `b${c}` // d\n/* e */ f;", asModule)
	got := []any{tree.Hashbang, tree.Tokens, tree.Comments, tree.InsertedSemicolons, tree.At(tree.Body).Span, tree.At(tree.Body).Flags}
	want := []any{Span{0, 6}, []Pos{7, 14, 18, 20, 22, 26, 27, 43, 44}, []Span{{30, 34}, {35, 42}}, []Pos{29}, Span{7, 29}, NoSemicolon}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTreesOutliveTheParser(t *testing.T) {
	var parser Parser
	var sources []string
	var trees []*Tree
	for i, lines := range []int{3, scratchTokens, 0, 2, scratchTokens / 4} {
		var src strings.Builder
		for line := range lines {
			fmt.Fprintf(&src, "a%d_%d! // b\n", i, line)
		}
		tree, err := parser.Parse([]byte(src.String()), asTS)
		if err != nil {
			t.Fatal(err)
		}
		sources, trees = append(sources, src.String()), append(trees, tree)
	}
	for i, tree := range trees {
		fresh := mustParse(t, sources[i], asTS)
		if fmt.Sprint(tree) != fmt.Sprint(fresh) {
			t.Errorf("tree %d differs from that of a fresh parser", i)
		}
	}
}

func TestNesting(t *testing.T) {
	for _, form := range [][4]string{
		{"", "(", "a", ")"}, {"", "[", "a", "]"}, {"", "{", "a", "}"}, {"a = ", "{b:", "a", "}"}, {"", "!", "a", ""},
		{"", "new ", "a", ""}, {"", "a ** ", "a", ""}, {"", "a => ", "a", ""}, {"", "`${", "a", "}`"},
		{"", "if (a) ", "a", ""}, {"", "function f() {", "", "}"}, {"a = ", "class extends ", "a", " {}"},
		{"function f(", "[", "a", "]"}, {"let a: ", "A<", "B", ">"}, {"let a: ", "keyof ", "B", ""},
		{"let a: ", "() => ", "B", ""}, {"namespace A", ".A", "{}", ""}, {"", "namespace A {", "", "}"},
		{"", "<a>", "", "</a>"}, {"", "<a b=", "''", "/>"},
	} {
		nest := func(depth int) string {
			src := form[0] + strings.Repeat(form[1], depth) + form[2] + strings.Repeat(form[3], depth)
			if strings.HasSuffix(form[0], "(") {
				src += ") {}"
			}
			return src
		}
		mustParse(t, nest(MaxNesting-10), asTSX)
		if _, err := new(Parser).Parse([]byte(nest(MaxNesting+1)), asTSX); err == nil || !strings.Contains(err.Text, "nested") {
			t.Errorf("%q: got %v, want the nesting limit", form, err)
		}
	}
}

func TestChains(t *testing.T) {
	for _, link := range []string{"a + ", "a.b().", "a, ", "a = ", "a ? b : ", "if (a) b; else "} {
		mustParse(t, strings.Repeat(link, 3*MaxNesting)+"z", asModule)
	}
	if _, err := new(Parser).Parse([]byte(strings.Repeat("a.", MaxChain+1)+"z"), asModule); err == nil || !strings.Contains(err.Text, "links") {
		t.Errorf("got %v, want the chain limit", err)
	}
}
