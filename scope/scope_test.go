package scope_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/scope"
)

var (
	kinds        = map[string]scope.Kind{"{": scope.Block, "function{": scope.Function, "body{": scope.Body, "catch{": scope.Catch}
	declarations = map[string]scope.Declaration{
		"var": scope.Var, "let": scope.Let, "function": scope.FunctionName, "sloppy": scope.SloppyFunction,
		"parameter": scope.Parameter, "caught": scope.CatchName,
	}
)

// build plays a script of words: "{" and its like open a scope, "let:a"
// declares a name of one letter, and "a" refers to one. It reports whether
// every declaration was allowed.
func build(b *scope.Builder, top scope.Kind, script string) (table *scope.Table, ok bool) {
	b.Begin(top)
	ok = true
	for word := range strings.FieldsSeq(script) {
		kind, opens := kinds[word]
		switch how, name, declares := strings.Cut(word, ":"); {
		case opens:
			b.Enter(kind)
		case word == "}":
			b.Leave()
		case declares:
			_, isAllowed := b.Declare(scope.Name(name[0]), declarations[how])
			ok = ok && isAllowed
		default:
			b.Refer(scope.Name(word[0]))
		}
	}
	return b.Finish(), ok
}

func TestRedeclaration(t *testing.T) {
	for script, want := range map[string]bool{
		"var:a var:a":                             true,
		"let:a let:a":                             false,
		"let:a var:a":                             false,
		"var:a let:a":                             false,
		"let:a { let:a }":                         true,
		"let:a { { var:a } }":                     false,
		"{ { var:a } let:a }":                     false,
		"{ var:a } { let:a }":                     true,
		"let:a function{ var:a }":                 true,
		"function:a function:a":                   false,
		"function:a var:a":                        false,
		"function{ function:a function:a var:a }": true,
		"function{ parameter:a var:a }":           true,
		"function{ parameter:a let:a }":           false,
		"function{ parameter:a body{ let:a } }":   false,
		"function{ parameter:a body{ var:a } }":   true,
		"catch{ caught:a var:a }":                 true,
		"catch{ caught:a let:a }":                 false,
		"catch{ let:a var:a }":                    false,
		"{ sloppy:a sloppy:a }":                   true,
		"{ sloppy:a function:a }":                 false,
	} {
		if _, got := build(new(scope.Builder), scope.Module, script); got != want {
			t.Errorf("%s: allowed is %v, want %v", script, got, want)
		}
	}
}

func TestResolution(t *testing.T) {
	for script, want := range map[string][]scope.ID{
		"a let:a b":                                  {scope.Top, scope.Outside},
		"a { { var:a } a }":                          {scope.Top, scope.Top},
		"a function{ a { var:a } }":                  {scope.Outside, 2},
		"let:a { a let:a } { a }":                    {2, scope.Top},
		"var:a function{ a body{ var:a a } }":        {scope.Top, 3},
		"catch{ caught:a var:a a } a":                {2, scope.Top},
		"a { sloppy:a a }":                           {scope.Top, 2},
		"function{ { let:a { sloppy:a } } a }":       {scope.Outside},
		"function{ parameter:a { sloppy:a a } a } a": {3, 2, scope.Outside},
	} {
		table, _ := build(new(scope.Builder), scope.Function, script)
		var got []scope.ID
		for _, reference := range table.References {
			got = append(got, table.Symbols[reference.Symbol].Scope)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the references mean symbols of scopes %v, want %v", script, got, want)
		}
	}
}

func TestTiedSymbols(t *testing.T) {
	for _, script := range []string{
		"catch{ caught:a var:a a } a",
		"{ sloppy:a a } a",
		"catch{ caught:a { sloppy:a a } } a",
		"catch{ caught:a { sloppy:a } a } a",
		"function{ parameter:a body{ var:a a } a }",
	} {
		table, _ := build(new(scope.Builder), scope.Function, script)
		if inner, outer := table.References[0].Symbol, table.References[1].Symbol; table.Symbols[inner].Tied != outer {
			t.Errorf("%s: symbol %d is tied to %d, want %d", script, inner, table.Symbols[inner].Tied, outer)
		}
	}
}

func TestChangingATable(t *testing.T) {
	table, _ := build(new(scope.Builder), scope.Module, "let:a { let:a a } a")
	const block scope.ID = 2
	inner, outer := table.References[0].Symbol, table.References[1].Symbol

	table.Rename(inner, 'b')
	if table.Lookup('a', block) != outer || table.Lookup('b', block) != inner || table.Lookup('b', scope.Top) != 0 {
		t.Error("a renamed symbol must be found by its new name only, and in its scope only")
	}
	table.Move(inner, scope.Top)
	added := table.Add('c', scope.Var, scope.Top)
	if want := []scope.SymbolID{outer, inner, added}; !slices.Equal(table.TopLevel, want) {
		t.Errorf("the top level is %v, want %v", table.TopLevel, want)
	}
	for slot, id := range table.TopLevel {
		if symbol := table.Symbols[id]; int(symbol.Slot) != slot || table.Lookup(symbol.Name, block) != id {
			t.Errorf("symbol %d is not found in slot %d, or by its name", id, slot)
		}
	}
}

// One builder serves all scripts, so that what it keeps from file to file is tested too.
func TestRandomScripts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var builder scope.Builder
	for range 500 {
		// A plain model: each open scope has a set of names, which references look through at the end.
		type model struct {
			id         scope.ID
			isFunction bool
			names      map[string]bool
		}
		type reference struct {
			name string
			open []model
		}
		open, last := []model{{scope.Top, true, map[string]bool{}}}, scope.Top
		var words []string
		var references []reference
		for range 40 {
			name := string(rune('a' + random.IntN(6)))
			switch choice := random.IntN(8); {
			case choice < 2:
				last++
				open = append(open, model{last, choice == 0, map[string]bool{}})
				words = append(words, []string{"function{", "{"}[choice])
			case choice == 2 && len(open) > 1:
				open, words = open[:len(open)-1], append(words, "}")
			case choice == 3 && name < "d" && !open[len(open)-1].names[name]:
				open[len(open)-1].names[name], words = true, append(words, "let:"+name)
			case choice == 3 && name >= "d":
				home := len(open) - 1
				for !open[home].isFunction {
					home--
				}
				open[home].names[name], words = true, append(words, "var:"+name)
			default:
				references, words = append(references, reference{name, slices.Clone(open)}), append(words, name)
			}
		}
		script := strings.Join(words, " ") + strings.Repeat(" }", len(open)-1)

		table, ok := build(&builder, scope.Module, script)
		if !ok {
			t.Fatalf("%s: a declaration was refused", script)
		}
		for i, r := range references {
			want := scope.Outside
			for _, m := range r.open {
				if m.names[r.name] {
					want = m.id
				}
			}
			got := table.References[i]
			if table.Symbols[got.Symbol].Scope != want || table.Lookup(scope.Name(r.name[0]), got.Scope) != got.Symbol {
				t.Fatalf("%s: reference %d does not mean the %s of scope %d", script, i, r.name, want)
			}
		}
	}
}
