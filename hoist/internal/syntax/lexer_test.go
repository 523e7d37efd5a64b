package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// Neighbours run together, as "+" and "=" or "a" and "1" do, so the scanners must agree on where each token ends.
var fragments = strings.Fields(`a _b $ é \u0061 if class instanceof implementation aVeryLongNameThatOutgrowsSixteenBytes #c
	( ) [ ] { } , ; : . ... ? ?. ?? => = == === ! != + ++ - -- * ** % & && | || ^ ~ < << > >> >>>
	'x' "y" '\'' "\\" '\u{1F600}' "é" ` + "`t` `\\``")

// These end in a space, since a word after a number is an error, and "/" could start a comment.
var separatedFragments = []string{
	" 0 ", " 12 ", " 1.5 ", " .5 ", " 1e-3 ", " 0xFF ", " 0b1 ", " 1_000 ", " 12n ", " / ", " /= ",
	" ", "\t", "\n", "\r\n", "\u00a0", "\u2028", " /* c */", " /*\n*/", " // d\n",
}

func TestScannerAgreesWithLexer(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		for range 40 {
			from := [][]string{fragments, fragments, separatedFragments}[random.IntN(3)]
			text.WriteString(from[random.IntN(len(from))])
		}
		// The lexer reads the first two as comments, which they are only in scripts, and stops at the others.
		source := strings.NewReplacer("<!--", "<! --", "-->", "-- >", "?=", "? =", "~=", "~ =").Replace(text.String())
		if diff := cmp.Diff(lexerTokens(source), scannerTokens(t, source)); diff != "" {
			t.Fatalf("seed %d, %q: (-js.Lexer +ours)\n%s", seed, source, diff)
		}
	}
}

func scannerTokens(t *testing.T, source string) (tokens []string) {
	p := (&Tree{Source: source}).typeReader(Span{0, Pos(len(source))})
	for ; p.tok != tEOF; p.next() {
		tokens = append(tokens, p.text())
	}
	if p.err != nil {
		t.Fatalf("%q: %v", source, p.err)
	}
	return tokens
}

func lexerTokens(source string) (tokens []string) {
	for lexer := js.NewLexer(parse.NewInputString(source)); ; {
		switch kind, text := lexer.Next(); kind {
		case js.ErrorToken:
			return tokens
		case js.WhitespaceToken, js.LineTerminatorToken, js.CommentToken, js.CommentLineTerminatorToken:
		default:
			tokens = append(tokens, string(text))
		}
	}
}
