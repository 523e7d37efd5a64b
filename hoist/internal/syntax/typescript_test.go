package syntax

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// erasures mark the types: «suffix», ‹prefix›, ⟦return type⟧, ⟨member⟩ and ⟪statement⟫.
var erasures = []string{
	"let a«: A<B<C>>»= 1, b«!»«: typeof c.d<E>[]», { f }«: F» = g",
	"a« as const»; b« satisfies C»« as D | E» ? f : g; h /* i */ «as J»; k« as number» < l",
	"a«!».b«!»«!»(c); (d« as E»)++; [f«!»] = g; ‹<H>›i; ‹<const> ›[j]",
	"a«<B>»(c); a«<<B>() => C>»`d`; new A«<B, C>»; a?.«<B>»(); e = a«<B>»;",
	"a < b > c; a < b >= c; a < b >> (c); a < b > -c; a < (b) || c > (d); f(a < b, c > d)",
	"function f«<const T extends U = V,>»(‹this: A, ›b«?»«: B», { c }«: C» = d, ...e«: E[]»)«: asserts b is T» {}",
	"(a«?», b«?»«: B», c«: C» = 1, ...d«: D»)⟦: a is E ⟧=> f",
	"‹<T>›(a«: T»)⟦: A<B<T>>⟧=> a; async ‹<T,>›(a) => a; async‹<T>›(a); ‹<T>›(a)",
	"a ? (b) : c => d; a ? (b)⟦: c ⟧=> d : e; a ? b ? (c + d) : e => f : g; a ? async() : b => c",
	"switch (a) { case (b): c => d }",
	"try {} catch (a«: unknown») {} for (const b«: B» of c);",
	"({ a«<T>»(b«: T»)«: T» {}, get c()«: C» {}, set d(‹this: D, ›e) {} })",
	"export ‹abstract ›class A«<in out T>» extends B«<T>»« implements C, D.E<T>» { ⟨abstract f(): void;⟩ ⟨abstract accessor g: G⟩ }",
	"class A { ‹private ›static ‹readonly ›a«?»«: A» = 1; b«!»«: B»; ⟨declare c: C;⟩ ⟨static [d: string]: D⟩\n ⟨e?<T>(): E⟩\n ‹override ›async *e() {} }",
	"class A { declare; readonly\n a; private() {} ‹readonly ›readonly = 1 }",
	"class A { ⟨constructor();⟩ constructor(‹private ›‹readonly ›a«: A» = 1, readonly) {} }",
	"⟪export function f(a: A): void⟫\n⟪export default function (): void;⟫ export function f() {}",
	"⟪interface A<T> extends B<T>, C { a: A, b?(): B; new (c: C): D; <T>(): E\n get f(): F; get: G; readonly [h: string]: H; [Symbol.i]: I }⟫",
	"⟪type A<T> = { -readonly [K in keyof T as `a${K}`]+?: T[K] }⟫\n[a]",
	"⟪type A = B extends [infer C extends D, e?: E, ...new: F[]] ? -1n : [infer G extends H ? I : J];⟫",
	"⟪type A = (<T>() => T extends B ? 1 : 2) extends <T>() => T extends C ? 1 : 2 ? true : false⟫",
	"⟪type A = | (abstract new (...[a, b]: C) => D) | (({ e }: E) => this is F) | ({ g: G }) & (H)[] & unique symbol⟫",
	"⟪type A = import('a', { with: { b: 'c' } }).D<typeof import('e')> | readonly keyof[]⟫",
	"⟪declare const a: A, b;⟫ ⟪declare class C { d(): D }⟫ ⟪declare enum E { F }⟫ ⟪export declare function g(): G⟫",
	"⟪declare module 'a' { import b from 'b'; export default b }⟫ ⟪declare module 'c';⟫ ⟪declare global { var d: D }⟫",
	"⟪export namespace A.B { export type C = D; import e = f.g }⟫ ⟪export as namespace H;⟫ ⟪export default interface I {}⟫",
	"⟪import type A from 'a';⟫ ⟪import type * as B from 'b';⟫ ⟪import type C = require('c');⟫ import type from 'd'",
	"import { ‹type A, ›type, type as as, ‹type as as b, ›‹type as ›} from 'a'; export { ‹type A as C ›}",
	"⟪export type { A };⟫ ⟪export type * as B from 'b'⟫",
	"type\nA; declare\nlet b; abstract\nclass C {}; namespace\nD\n{} type« as E»; module.f = 1",
}

var erasureMarks = [...][2]string{ErasedSuffix: {"«", "»"}, ErasedPrefix: {"‹", "›"}, ErasedReturnType: {"⟦", "⟧"}, ErasedMember: {"⟨", "⟩"}, {"⟪", "⟫"}}

func withoutMarks(marked string) string {
	for _, marks := range erasureMarks {
		marked = strings.NewReplacer(marks[0], "", marks[1], "").Replace(marked)
	}
	return marked
}

func markErasures(t *Tree) string {
	erased := slices.Clone(t.Erased)
	for _, n := range t.Nodes {
		if n.Kind == TypeStatement {
			erased = append(erased, Erasure{n.Span, ErasedMember + 1})
		}
	}
	slices.SortFunc(erased, func(a, b Erasure) int { return cmp.Compare(a.Start, b.Start) })
	marked, end := "", Pos(0)
	for _, e := range erased {
		marked += t.Source[end:e.Start] + erasureMarks[e.Kind][0] + t.Text(e.Span) + erasureMarks[e.Kind][1]
		end = e.End
	}
	return marked + t.Source[end:]
}

func TestErasures(t *testing.T) {
	for _, want := range erasures {
		if got := markErasures(mustParse(t, withoutMarks(want), asTS)); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

var typeScriptShapes = []shapeTest{
	{"a + b as C == d", "(Binary == (Cast (Binary + a b)) d)"},
	{"a?.b!.c<D>(e<F>)", "(Call +chain (Member +chain (Cast (Member +optional +chain a .b)) .c) (Cast e))"},
	{"<A>b.c + d", "(Binary + (Cast (Member b .c)) d)"},
	{"(a: A = 1, { b }?: B) => c", "(Arrow (Default a 1) (ObjectPattern (Property +shorthand :b b)) c)"},
	{"export const enum A { B, 'c' = 1, }", "(ExportDecl (Enum const A (EnumMember :B) (EnumMember 'c' 1)))"},
	{"namespace A.B { export let c; type D = E }", "(Namespace A (Namespace B (Block (ExportDecl (Variables let (Declarator c))) «type D = E»)))"},
	{"namespace A { export declare let b }", "(Namespace A (Block «export declare let b»))"},
	{"class A { constructor(public b = 1) {} }", "(ClassDecl A (ClassBody (Property +method :constructor (FunctionExpr +method (ParameterProperty (Default b 1)) (Block)))))"},
	{"import a = require('a'); export import b = a.c; export = b", "(ImportRequire a 'a') (ExportDecl (ImportAlias b (Member a .c))) (ExportAssign b)"},
}

var jsxShapes = []shapeTest{
	{"<a-b c:d='\\' e {...f} g={h} i=<J/> />", "(JSXElement «a-b» (JSXAttribute «c:d» '\\') (JSXAttribute «e») (Spread f) (JSXAttribute «g» (JSXContainer h)) (JSXAttribute «i» (JSXElement J)))"},
	{"<>= it's // @a {/* b */}{...c}<this.d></this . d></> / e", "(Binary / (JSXElement «= it's // @a » (JSXContainer) (JSXContainer (Spread c)) (JSXElement (Member this .d))) e)"},
	{"<a.b class='\n'>{<_c/>}</a.b>", "(JSXElement (Member a .b) (JSXAttribute «class» '\n') (JSXContainer (JSXElement _c)))"},
	{"<T extends>(a)</T>", "(JSXElement T (JSXAttribute «extends») «(a)»)"},
}

func TestTypeScriptShapes(t *testing.T) { checkShapes(t, typeScriptShapes, asTS) }

func TestJSXShapes(t *testing.T) {
	checkShapes(t, jsxShapes, asJSX)
	checkShapes(t, jsxShapes, asTSX)
	checkShapes(t, []shapeTest{
		{"<T,>(a) => a; <const T extends U>(b) => b", "(Arrow a a) (Arrow b b)"},
		{"<A<B<C>>>d</A>", "(JSXElement A «d»)"},
	}, asTSX)
}

func TestTypeScriptRefusals(t *testing.T) {
	checkRefusals(t, []refusal{
		{"let a: ‸= 1", "expected a type"},
		{"(a: A)‸;", `expected "=>"`},
		{"interface A { b: B ‸c: C }", `expected ";"`},
		{"({ a(): A‸, })", `expected "{"`},
		{"class A { constructor(public ‸{ b }) {} }", "cannot be a pattern"},
		{"function f() { ‸namespace A { let b } }", "only at the top level"},
		{"namespace A { ‸export default b }", "only at the top level"},
		{"namespace A { ‸return }", "outside a function"},
		{"declare ‸a()", "expected a declaration"},
		{"function a(‸@b c) {}", "a method of a class"},
		{"class A { ‸@b c(): void; c() {} }", "a method without a body"},
	}, asTS)
	checkRefusals(t, []refusal{
		{"<a></‸b>", "expected </a> but found </b>"},
		{"<a>‸<b>c", "<b> is never closed"},
		{"<a>b ‸> c</a>", `{">"}`},
		{"<a b=‸{} />", "must hold an expression"},
		{"<a {‸b} />", `expected "..."`},
	}, asTSX)
}

func TestTypeNames(t *testing.T) {
	tree := mustParse(t, `
		import type A, { B as C } from 'a'; import { type D, e } from 'b'
		export interface F {} export declare const [g, { h }]: any; declare function i(): void
		export namespace J { export type Inner = 1 } { type Local = 1 }
		function k(): void; function k() {}
		export type { A as L }; export { type D as 'm', e }; export type * as N from 'c'; export default interface O {}`, asTS)
	var names []string
	for _, name := range tree.TypeNames {
		names = append(names, tree.Names.Text(name))
	}
	if got, want := strings.Join(names, " "), "A C D F g h i J O"; got != want {
		t.Errorf("TypeNames are %s, want %s", got, want)
	}
	if got, want := strings.Join(tree.TypeExports, " "), "F g h J L m N default"; got != want {
		t.Errorf("TypeExports are %s, want %s", got, want)
	}
}

// ambiguousNests each make a guess at every level.
var ambiguousNests = [][3]string{
	{"(a = ", "b", ")"},
	{"(a = ", "b", "): T => c"},
	{"<T>(a = ", "b", ")"},
	{"async <T>(a = ", "b", ") => c"},
	{"a ? (b) : c => ", "d", ""},
	{"a ? (b) : c => (", "d", ")"},
	{"a ? (b) : c => ", "d", " : e"},
	{"a < ", "b", ""},
	{"a < (", "b", ")"},
	{"a<B>(", "c", ")"},
	{"a ? (b) : { [", "c", "]: d }"},
	{"<T extends { [", "a", "]: B } ? C : D>e"},
}

// A parser that repeats its guesses takes exponential time here, and never ends.
func TestNestedGuesses(t *testing.T) {
	for _, form := range ambiguousNests {
		mustParse(t, strings.Repeat(form[0], 100)+form[1]+strings.Repeat(form[2], 100), asTS)
		if _, err := new(Parser).Parse([]byte(strings.Repeat(form[0], 100)+"%"), asTS); err == nil || err == errSpeculation {
			t.Errorf("%q: got %v, want a syntax error", form, err)
		}
	}
}
