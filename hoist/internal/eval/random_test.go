package eval_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
)

// runInNode gives each source to a JavaScript function, and returns the results.
func runInNode[T any](t *testing.T, function string, sources []string) (results []T) {
	t.Helper()
	list, _ := json.Marshal(sources)
	node := exec.CommandContext(t.Context(), "node")
	node.Stdin = strings.NewReader(fmt.Sprintf("console.log(JSON.stringify(%s.map(%s)))", list, function))
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &results)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func randomExpression(random *rand.Rand, depth int) string {
	pick := func(words string) string {
		choices := strings.Fields(words)
		return choices[random.IntN(len(choices))]
	}
	inner := func() string { return randomExpression(random, random.IntN(depth)) }
	switch {
	case depth == 0:
		return pick(`0 1 2 33 0.1 1e21 1e-7 0xffffffff (-1) "" "s" "1" true false null undefined 1n fixed f() [] ({})`)
	case random.IntN(4) == 0:
		return fmt.Sprintf("(%s %s)", pick("+ - ~ ! ! void typeof"), inner())
	case random.IntN(8) == 0:
		return fmt.Sprintf(pick("(%s?%s:%s) `${%s}-${%s}${%s}` [%s,{[%s]:%s}]"), inner(), inner(), inner())
	}
	return fmt.Sprintf("(%s %s %s)", inner(), pick("+ + - * / % ** << >> >>> & | ^ < >= == != === !== && && || || ?? , ,"), inner())
}

func TestRandomExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sources := make([]string, 3000)
	for i := range sources {
		sources[i] = randomExpression(random, 1+i%4)
	}
	type run struct {
		Threw, Called, Truthy bool
		Type, Text            string
	}
	runs := runInNode[run](t, `source => {
		let called = false;
		const f = () => (called = true, 0), fixed = { valueOf: f, toString: f };
		try {
			const value = eval(source), isPrimitive = Object(value) !== value;
			return { called, truthy: !!value, type: value === null ? 'null' : typeof value, text: Object.is(value, -0) ? '-0' : isPrimitive ? String(value) : '' };
		} catch {
			return { threw: true };
		}
	}`, sources)

	types := [...]string{eval.Undefined: "undefined", eval.Null: "null", eval.Boolean: "boolean", eval.Number: "number", eval.String: "string"}
	var values, pure int
	for i, source := range sources {
		e, id := last(t, "("+source+")")
		want, value := runs[i], e.Value(id)
		if value.IsKnown() {
			values++
			text := value.Literal()
			if value.Kind == eval.String {
				text = value.Text
			}
			if want.Threw || want.Called || text != want.Text || types[value.Kind] != want.Type {
				t.Errorf("%s is taken for %s, but Node says %+v", source, value.Literal(), want)
			}
		}
		if e.Effect(id) != eval.HasSideEffects {
			pure++
			if want.Threw || want.Called {
				t.Errorf("%s is taken for pure, but Node says %+v", source, want)
			}
		}
		isTruthy, isKnown := e.Truth(id)
		if kind := e.Type(id); !want.Threw && (isKnown && isTruthy != want.Truthy || kind != eval.Unknown && types[kind] != want.Type) {
			t.Errorf("%s is taken for %q, truthy %t, but Node says %+v", source, types[kind], isTruthy, want)
		}
	}
	if values < len(sources)/5 || pure <= values {
		t.Errorf("only %d are constant and %d pure, so little was put to the test", values, pure)
	}
}

// randomDeclarations returns variables and functions that use each other, in any order.
// A read that finds no value calls early with its own number.
func randomDeclarations(random *rand.Rand) string {
	var statements []string
	reads := 0
	code := func() string {
		reads++
		return fmt.Sprintf("try { if (!v%[1]d) early(%[2]d); } catch { early(%[2]d); } try { call(f%[3]d); } catch {}", random.IntN(3), reads, random.IntN(8))
	}
	for i := range 3 {
		forms := []string{"const v%d = 1;", "let v%d = 1;", "var v%d = 1;", "if (false) var v%d = 1;", "class v%d {}"}
		statements = append(statements, fmt.Sprintf(forms[random.IntN(len(forms))], i), "{ "+code()+" }")
	}
	for i := range 4 {
		forms := []string{"function f%d() { %s }", "const f%d = () => { %s };", "var f%d = { run() { %s } };", "class f%d { static run() { %s } }", "var f%d = call(() => { %s });"}
		statements = append(statements, fmt.Sprintf(forms[random.IntN(len(forms))], i, code()))
	}
	random.Shuffle(len(statements), func(i, j int) { statements[i], statements[j] = statements[j], statements[i] })
	return strings.Join(statements, "\n")
}

func TestRandomInitialization(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sources := make([]string, 500)
	for i := range sources {
		sources[i] = randomDeclarations(random)
	}
	early := runInNode[map[string]bool](t, `source => {
		const early = {}, called = new Set();
		const call = f => { if (!called.has(f)) { called.add(f); f.run ? f.run() : f(); called.delete(f); } };
		new Function('early', 'call', source)(read => early[read] = true, call);
		return early;
	}`, sources)

	safe := 0
	for i, source := range sources {
		info := bind(t, source)
		initialization := info.Initialization(false, nil)
		for id, use := range info.Uses {
			if info.Name(info.Symbol(analyze.UseID(id)))[0] != 'v' || use.Is(analyze.Declared) || !initialization.IsInitialized(info.Scopes.References[id], use.Start) && !info.FollowsDeclaration(info.Scopes.References[id], use.Start) {
				continue
			}
			safe++
			read, _, _ := strings.Cut(source[int(use.Start)+len("v0) early("):], ")")
			if early[i][read] {
				t.Errorf("read %s is taken for safe in:\n%s", read, source)
			}
		}
	}
	if safe < len(sources) {
		t.Errorf("only %d reads are safe, so little was put to the test", safe)
	}
}
