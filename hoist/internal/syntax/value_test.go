package syntax

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// literalIn parses an expression and returns its node.
func literalIn(t *testing.T, src string) (*Tree, NodeID) {
	t.Helper()
	tree := mustParse(t, src, asCommonJS)
	return tree, tree.At(tree.Body).a
}

func TestStringValue(t *testing.T) {
	for src, want := range map[string]string{
		`'a"b'`:                      `a"b`,
		`'\b\t\n\v\f\r\0\q\é'`:       "\b\t\n\v\f\r\x00qé",
		`'\x41\u0042\u{00043}'`:      "ABC",
		`'\101\400\8'`:               "A 08",
		`'\ud83d\ude00\ude00\ud83d'`: "😀\xed\xb8\x80\xed\xa0\xbd",
		"'a\\\r\nb\\\u2028c'":        "abc",
		`\u{61}b`:                    "ab",
	} {
		if tree, id := literalIn(t, src); tree.StringValue(id) != want {
			t.Errorf("%s is %q, want %q", src, tree.StringValue(id), want)
		}
	}
}

func TestCooked(t *testing.T) {
	tree, tagged := literalIn(t, "f`a\r\n\\n\r${b}\\1${c}\\u{`")
	var got []string
	for id, n := range tree.List(tree.At(tree.At(tagged).b).a) {
		if n.Kind == TemplateText {
			value, ok := tree.Cooked(id)
			got = append(got, fmt.Sprintf("%q %v", value, ok))
		}
	}
	if got, want := strings.Join(got, ", "), `"a\n\n\n" true, "" false, "" false`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNumberValue(t *testing.T) {
	for src, want := range map[string]float64{
		"0": 0, "1_000": 1000, ".5e1": 5, "0.5": 0.5, "0e1": 0, "0XfF": 255, "0o17": 15, "0b11": 3, "017": 15, "019": 19, "08.5": 8.5,
		"0x20000000000001": 1 << 53, "0x10000000000000000": 1 << 64, "1e999": math.Inf(1),
	} {
		if tree, id := literalIn(t, src); tree.NumberValue(id) != want {
			t.Errorf("%s is %v, want %v", src, tree.NumberValue(id), want)
		}
	}
}

func TestQuote(t *testing.T) {
	for value, want := range map[string]string{
		"é'😀\"\\":       `"é'😀\"\\"`,
		"\n\x001\u2028": `"\n\u00001\u2028"`,
		"\xed\xa0\xbd":  `"\uD83D"`,
		"</ScRiPt></a>": `"<\/ScRiPt></a>"`,
	} {
		got := Quote(value)
		if tree, id := literalIn(t, got); got != want || tree.StringValue(id) != value {
			t.Errorf("Quote(%q) = %s, want %s", value, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	// The padding takes the scanner's other path, which reads eight bytes at a time.
	for _, padding := range []string{"", strings.Repeat(" ", 20)} {
		scan := func(src string) token {
			src += padding
			p := parser{src: src + "\x00", tree: Tree{Source: src, Tokens: make([]Pos, 0, 1)}}
			p.next()
			return p.token
		}
		for tok := tAbstract; tok < tokenCount; tok++ {
			if got := scan(tok.String()).tok; got != tok {
				t.Errorf("%q scans as %q", tok, got)
			}
			for _, suffix := range []string{"X", "_", "$", "1", "é"} {
				if word := tok.String() + suffix; scan(word) != (token{tok: tName, end: Pos(len(word))}) {
					t.Errorf("%q scans as %+v", word, scan(word))
				}
			}
		}
		for c := range rune(256) {
			if got := scan("a"+string(c)).end > 1; c != '\\' && got != IsIdentifierPart(c) {
				t.Errorf("%q continues a name: %v", c, got)
			}
		}
	}
	for word, want := range map[string][2]bool{
		"a1": {true, false}, "$é\u200c": {true, false}, "async": {true, false}, "1a": {}, "a-b": {}, "": {}, "\xff": {},
		"class": {true, true}, "await": {true, true}, "let": {true, true}, "eval": {true, true},
	} {
		if got := [2]bool{IsIdentifierName(word), IsReservedWord(word)}; got != want {
			t.Errorf("%q is a name, and reserved: %v, want %v", word, got, want)
		}
	}
}

func TestNameTable(t *testing.T) {
	tree, id := literalIn(t, `\u0061, a, require`)
	names := &tree.Names
	clone := names.Clone()
	var got []Name
	for _, n := range tree.List(tree.At(id).a) {
		got = append(got, n.Name())
	}
	if got[0] != got[1] || got[2] != NameRequire || names.Text(NameProto) != "__proto__" {
		t.Errorf("the names are %v", got)
	}
	first := names.Len()
	for i := range 500 {
		names.Intern(fmt.Sprint("added", i))
	}
	other := clone.Intern("other")
	for i := range 500 {
		text := fmt.Sprint("added", i)
		if name, ok := names.Lookup(text); !ok || int(name) != first+i || names.Text(name) != text {
			t.Fatalf("%s is name %d, %v", text, name, ok)
		}
	}
	if _, ok := clone.Lookup("added0"); ok || clone.Text(other) != "other" {
		t.Error("a clone shares its additions")
	}
}
