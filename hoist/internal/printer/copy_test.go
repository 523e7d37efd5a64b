package printer

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/google/go-cmp/cmp"
)

// An editor rewrites a tree for a test.
type editor struct {
	*syntax.Tree
	t *testing.T
}

// find returns the outermost node of a kind whose text starts with a prefix.
func (e editor) find(kind syntax.Kind, prefix string) nodeID {
	for id, n := range slices.Backward(e.Nodes) {
		if n.Kind == kind && strings.HasPrefix(e.Text(n.Span), prefix) {
			return nodeID(id)
		}
	}
	e.t.Fatalf("no %v starts with %q", kind, prefix)
	return none
}

func (e editor) name(text string) nodeID {
	return e.Add(syntax.NewName(syntax.Identifier, e.Names.Intern(text)))
}

// take returns a copy of a node that is in no list.
func (e editor) take(id nodeID) nodeID {
	n := *e.At(id)
	n.Next = none
	return e.Add(n)
}

func (e editor) replace(id nodeID, n node) {
	n.Next, n.Span = e.At(id).Next, e.At(id).Span
	*e.At(id) = n
}

// each replaces every variable of a name.
func (e editor) each(name string, build func() node) {
	for id, n := range e.Nodes {
		if n.Kind == syntax.Identifier && e.Text(n.Span) == name {
			e.replace(nodeID(id), build())
		}
	}
}

func checkCopy(t *testing.T, code string, edit func(editor), want string) {
	t.Helper()
	tree, options := mustParse(t, code)
	parsed := slices.Clone(tree.Nodes)
	edit(editor{tree, t})
	output := new(Printer).Copy(tree, parsed, options)
	if diff := cmp.Diff(want, string(output.Code)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const sample = `// head

import  a, { b }  from 'x'
function f( x /* x */, y = 1 ) { // brace
	/** doc */
	const o = { x, [y]: X, async *m() {} }; // tail

	for (let i = X; i in o; i++) if (X) break; else continue
	switch (X) {
		case 1: // one
			return  X ?. a ( X ) + ` + "`a${X}\n  b`" + `
	}
	// last
}
class A extends X { static  p = X; get  q() { return new X } }
// end
`

func TestCopyKeepsTheText(t *testing.T) {
	checkCopy(t, sample, func(editor) {}, sample)
	want := strings.NewReplacer("X", "renamed", "b`\n", "b`;\n", "new X }", "new renamed; }", "continue", "continue;", "'x'\n", "'x';\n").Replace(sample)
	checkCopy(t, sample, func(e editor) {
		e.each("X", func() node { return syntax.NewName(syntax.Identifier, e.Names.Intern("renamed")) })
	}, want)
}

func TestCopyAddsParentheses(t *testing.T) {
	for _, c := range []struct {
		code, want string
		build      func(editor) node
	}{
		{"X.a; f(X); 1 - X; X - 1; -X; new X; a = X ?? b;", "(a || b).a; f(a || b); 1 - (a || b); (a || b) - 1; -(a || b); new (a || b); a = (a || b) ?? b;",
			func(e editor) node { return syntax.NewBinary(syntax.OpOr, e.name("a"), e.name("b")) }},
		{"X.a(); a = () => X.b; a = X;", "({}).a(); a = () => ({}).b; a = {};",
			func(e editor) node { return syntax.NewObject(syntax.Object, none) }},
		{"for (var a = X;;); a = X;", "for (var a = (a in b);;); a = a in b;",
			func(e editor) node { return syntax.NewBinary(syntax.OpIn, e.name("a"), e.name("b")) }},
		{"new X.a(); a = X; X.b;", "new ((/*#__PURE__*/ f()).a)(); a = /*#__PURE__*/ f(); (/*#__PURE__*/ f()).b;",
			func(e editor) node { return syntax.NewCall(syntax.Call, e.name("f"), none).Flagged(syntax.Pure) }},
		{"a=b-X;", "a=b- -c;",
			func(e editor) node { return syntax.NewUnary(syntax.Unary, syntax.OpSub, e.name("c")) }},
		{"X; f(X);", `("use strict"); f("use strict");`,
			func(e editor) node { return syntax.NewLiteral(syntax.String, e.Names.Intern(`"use strict"`)) }},
	} {
		inFunction := func(code string) string { return "function w() { " + code + " }\n" }
		checkCopy(t, inFunction(c.code), func(e editor) { e.each("X", func() node { return c.build(e) }) }, inFunction(c.want))
	}
}

func TestCopyIndentsWhatMoves(t *testing.T) {
	checkCopy(t, "function f() {\n\t// first\n\tif (a) {\n\t\tb(`\n\tc`);\n\t} // tail\n\n\td()\n\t// last\n}\n", func(e editor) {
		body := e.find(syntax.Block, "{\n\t// first")
		inner := e.Add(syntax.NewBlock(e.Block(body).Statements))
		try := e.Add(syntax.NewTry(inner, none, e.Add(syntax.NewBlock(none))))
		e.Block(body).Statements = try
	}, "function f() {\n\ttry {\n\t\t// first\n\t\tif (a) {\n\t\t\tb(`\n\tc`);\n\t\t} // tail\n\n\t\td();\n\t} finally {}\n\t// last\n}\n")
}

func TestCopyLosesNoComment(t *testing.T) {
	checkCopy(t, "// about\nlet a = /* inside */ 1;\nf(\n  a, // one\n  b\n);\n", func(e editor) {
		e.At(e.find(syntax.Variables, "let")).Op = syntax.Var
		declarator := e.find(syntax.Declarator, "a")
		e.Declarator(declarator).Value = none
		extra := e.name("c")
		e.At(e.find(syntax.Identifier, "b")).Next = extra
	}, "// about\nvar a;\n/* inside */\nf(\n  a, // one\n  b,\n  c\n);\n")
}

func TestCopyKeepsStatementsApart(t *testing.T) {
	checkCopy(t, "a()\nif (b) X\nelse c\nX.d\n", func(e editor) {
		statement := e.find(syntax.Expression, "X.d")
		e.replace(e.Expression(statement).Value, syntax.NewArray(syntax.Array, none))
		then := e.If(e.find(syntax.If, "if")).Then
		e.replace(then, syntax.NewIf(e.name("e"), e.take(then), none))
	}, "a();\nif (b) { if (e) X; }\nelse c;\n[];\n")
}

func TestCopyOfLongChainsNeedsLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(16 << 20))
	for _, link := range [][3]string{{"X", " + a", ";\n"}, {"", "if (a) b(); else ", "X;\n"}, {"", "a ? b : ", "X;\n"}} {
		code := link[0] + strings.Repeat(link[1], 60_000) + link[2]
		checkCopy(t, code, func(e editor) {
			e.each("X", func() node { return syntax.NewName(syntax.Identifier, e.Names.Intern("Y")) })
		}, strings.Replace(code, "X", "Y", 1))
	}
}
