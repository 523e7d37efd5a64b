package hoist_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// The grammar of the programs has a space between any two tokens. E is an
// expression, P an operand, and N a new name. Most rules invite an edit.
var tightGrammar = map[string][]string{
	"S": {
		"const [ N ] = [ 1 ] , N = see ( E ) ;", "let { N } = { } , N = see ( E ) , N = 1 ;", "var [ N ] = [ ] , N = see ( E ) ;",
		"export const [ N ] = [ 1 ] , N = E ;", "export function N ( ) { return E ; }", "export function * N ( ) { yield E ; }",
		"see ( ( ) => { throw E ; } ) ;", "switch ( x ) { case E : see ( ) ; }", "for ( const N of [ E ] ) see ( ) ;",
		"if ( x ) see ( ) ; else if ( ! 0 ) see ( E ) ;", "if ( x ) see ( ) ; else if ( ! 1 ) { } else see ( ) ;",
		"do if ( ! 0 ) see ( ) ; while ( x ) ;", "const N = [ see ( E ) , 1 ] ;", "export class N extends ( ! 0 ? x : y ) { }",
		"export class N { static readonly [ x ] = E ; private static y = 1 ; }",
	},
	"E": {"P", "P + P", "P - P", "P / P", "P < P", "P in P", "P instanceof P", "! 0 ? E : E", "! 1 ? E : E", "! 0 && P", `"" || P`, "x ? E : E"},
	"P": {
		"x", "1", "1.", "/r/", `"s"`, "NEGATIVE", "PATTERN", "NUMBER", "NUMBER . p", "imported", "ns . imported", "ns . missing", "imported ( )",
		"+ P", "- P", "++ x", "! -- x", "typeof P", "void P", "( E )", "< any > P", "1 ! . p", "1. !", "/r/ !", "x !", "this", "import . meta",
	},
}

// TestTightPrograms requires that the bundle of a program without needless
// spaces has the tokens of the bundle of the same program with all of them.
func TestTightPrograms(t *testing.T) {
	w := newWorkspace(t, tree{"dep.js": "export let imported = () => {};"})
	tokensOfBundle := func(source string, format hoist.Format) []string {
		options := w.options("", hoist.Output{Format: format, Define: map[string]string{"NEGATIVE": "-1", "PATTERN": "/d/", "NUMBER": "2"}})
		options.Entries = []hoist.Entry{{Path: "main.ts", Source: []byte(source)}}
		result, err := hoist.Build(t.Context(), options)
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		tokens, syntaxErr := tokensOf(result.Files[0].Bytes())
		if syntaxErr != nil {
			t.Fatalf("%v\n%s\n%s", syntaxErr, source, result.Files[0].Bytes())
		}
		return tokens
	}
	for seed := range uint64(300) {
		tokens := randomTokens(seed)
		format := []hoist.Format{hoist.FormatES, hoist.FormatCJS}[seed%2]
		tight := printTightly(tokens)
		if diff := cmp.Diff(tokensOfBundle(strings.Join(tokens, " "), format), tokensOfBundle(tight, format)); diff != "" {
			t.Fatalf("seed %d (-spaced +tight)\n%s\n%s", seed, diff, tight)
		}
	}
}

func randomTokens(seed uint64) (tokens []string) {
	random, names := rand.New(rand.NewPCG(seed, 2)), 0
	var expand func(rule string, depth int)
	expand = func(rule string, depth int) {
		for symbol := range strings.FieldsSeq(rule) {
			switch choices := tightGrammar[symbol]; {
			case symbol == "N":
				names++
				tokens = append(tokens, fmt.Sprint("v", names))
			case choices == nil:
				tokens = append(tokens, symbol)
			case depth > 5:
				tokens = append(tokens, "x")
			default:
				expand(choices[random.IntN(len(choices))], depth+1)
			}
		}
	}
	expand(`import { imported } from "./dep.js" ; import * as ns from "./dep.js" ; S S S S S export default E ;`, 0)
	return tokens
}

// printTightly leaves a space only between the tokens of the grammar that need one.
func printTightly(tokens []string) string {
	isWord := func(c byte) bool { return syntax.IsIdentifierPart(rune(c)) }
	var text strings.Builder
	previous := ";"
	for _, token := range tokens {
		last, first := previous[len(previous)-1], token[0]
		if isWord(first) && (isWord(last) || previous == "1." || previous == "/r/") || last == first && strings.IndexByte("+-/<", last) >= 0 || last == '<' && first == '!' {
			text.WriteByte(' ')
		}
		text.WriteString(token)
		previous = token
	}
	return text.String()
}

// tokensOf leaves out parentheses, which may stand in for a space.
func tokensOf(code []byte) (tokens []string, err *syntax.Error) {
	tree, err := new(syntax.Parser).Parse(code, syntax.Options{Goal: syntax.GoalModule})
	if err != nil {
		return nil, err
	}
	ends := append(tree.Tokens[1:], syntax.Pos(len(code)))
	for i, start := range tree.Tokens {
		if token := strings.TrimSpace(tree.Source[start:ends[i]]); token != "(" && token != ")" {
			tokens = append(tokens, token)
		}
	}
	return tokens, nil
}
