package css

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// load parses sheets that refer to each other by name. Those whose name starts with "m" are CSS modules.
func load(texts map[string]string, log *diag.Log) map[string]*Sheet {
	sheets := map[string]*Sheet{}
	for name, text := range texts {
		suffix := ""
		if strings.HasPrefix(name, "m") {
			suffix = "_" + name
		}
		sheets[name] = Parse(&diag.File{Path: name, Text: text}, suffix, log)
		mapped := sourcemap.NewSource(name, text, nil)
		sheets[name].Mapped = func(*diag.Log) *sourcemap.Source { return mapped }
	}
	for _, sheet := range sheets {
		for i := range sheet.Imports {
			sheet.Imports[i].Target = sheets[sheet.Imports[i].Address]
		}
		for i := range sheet.Compositions {
			sheet.Compositions[i].Target = sheets[sheet.Compositions[i].From.Address]
		}
		for i := range sheet.URLs {
			if address := sheet.URLs[i].Address; strings.HasSuffix(address, ".png") {
				sheet.URLs[i].Path = address
			}
		}
	}
	return sheets
}

func messages(log *diag.Log) string {
	var lines []string
	for _, message := range log.Messages() {
		lines = append(lines, fmt.Sprintf("%d: %s", message.Span.Start, message.Text))
	}
	return strings.Join(lines, "\n")
}

func bundle(t *testing.T, root string, texts map[string]string, minify bool) string {
	t.Helper()
	var log diag.Log
	options := Options{Minify: minify, AssetURL: func(path string) string { return "new/" + path }}
	result := Bundle([]*Sheet{load(texts, &log)[root]}, options, &log)
	if text := messages(&log); text != "" {
		t.Errorf("%v: %s", texts, text)
	}
	return strings.TrimSuffix(string(result.Text), "\n")
}

func TestTextIsKept(t *testing.T) {
	const text = "/* note */\n@future  x { a ; b }\n\n.a  >  b {\n  color : #FFFFFF;\n  &:hover { --x: { a: b };  *zoom: 1 }\n}"
	if diff := cmp.Diff(text, bundle(t, "a", map[string]string{"a": text}, false)); diff != "" {
		t.Error(diff)
	}
}

func TestMinify(t *testing.T) {
	for text, want := range map[string]string{
		"a  b , c > d ~ e + f { color : red ; }":               "a b,c>d~e+f{color:red}",
		"a :hover, a:not( .b ) [ c ] { d: e !important }":      "a :hover,a:not(.b) [c]{d:e!important}",
		"a { b :hover { c: d; } e: f }":                        "a{b :hover{c:d}e:f}",
		"a { width: calc( 0px + 2px * 3 ) ; margin: 0px 0% }":  "a{width:calc(0px + 2px*3);margin:0 0%}",
		"a { flex: 1 0px; z-index: 1.0; top: -0.50em 10.5px }": "a{flex:1 0px;z-index:1.0;top:-.5em 10.5px}",
		"a { color: #ffcc00; b: #ffcc00; fill: #ffcc01 }":      "a{color:#fc0;b:#ffcc00;fill:#ffcc01}",
		"a { --a:  0.50  ,  #ffffff ; --b: ; --c: { d } }":     "a{--a:0.50 , #ffffff;--b: ;--c:{ d }}",
		"@media screen and ( min-width: 1px ) , print { a{} }": "@media screen and (min-width:1px),print{}",
		"/*! legal */ /* note */ a/**/b { c: d/**/e / * }":     "/*! legal */a/**/b{c:d/**/e/ *}",
		"a { content: ' /* b */ ' }  .\\31  b { c: d }":        "a{content:' /* b */ '}.\\31  b{c:d}",
		"a { b: c }; d { e: f };":                              "a{b:c}; d{e:f}",
		"<!-- a { b: c } --> @layer d":                         "a{b:c}@layer d;",
	} {
		if got := bundle(t, "a", map[string]string{"a": text}, true); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestURLs(t *testing.T) {
	for text, want := range map[string]string{
		`a{b:url( a.png ),URL('b.png'),url(c\ d.png),url(#e)}`:         `a{b:url(new/a.png),URL("new/b.png"),url("new/c d.png"),url(#e)}`,
		`a{b:image-set(url("a.png") 1x,"b.png" type("c.png"))}`:        `a{b:image-set(url("new/a.png") 1x,"new/b.png" type("c.png"))}`,
		`a{b:url("a.png" cross-origin(anonymous));content:"b.png"}`:    `a{b:url("new/a.png" cross-origin(anonymous));content:"b.png"}`,
		`@supports (b:url(a.png)){a{--b:url(\3c /style\3e \22 .png)}}`: `@supports (b:url(a.png)){a{--b:url("new/\3c /style>\22 .png")}}`,
	} {
		if got := bundle(t, "a", map[string]string{"a": text}, true); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestImports(t *testing.T) {
	type sheets = map[string]string
	for name, test := range map[string]struct {
		sheets
		want string
	}{
		"conditions": {sheets{"a": `@import url("b") layer(l) supports(c: d) print; a{a:a}`, "b": "b{b:b}"},
			"@media print{@supports (c: d){@layer l{b{b:b}}}}a{a:a}"},
		"the last copy wins": {sheets{"a": `@import "b"; @import "c"; @import "b"`, "b": "b{b:b}", "c": "c{c:c}"},
			"c{c:c}b{b:b}"},
		"the first copy orders layers": {sheets{"a": `@import "b"; @import "c"; @import "b";`, "b": "@media x{@layer b{b{b:b}}}", "c": "@layer c{c{c:c}}"},
			"@media x{@layer b{}}@layer c{c{c:c}}@media x{@layer b{b{b:b}}}"},
		"other conditions make another copy": {sheets{"a": `@import "b" print; @import "b" layer;`, "b": "b{b:b}"},
			"@media print{b{b:b}}@layer{b{b:b}}"},
		"an anonymous layer is one block": {sheets{"a": `@import "b" layer;`, "b": `@import "c"; b{b:b}`, "c": "c{c:c}"},
			"@layer{c{c:c}b{b:b}}"},
		"an empty sheet still declares its layer": {sheets{"a": `@import "b" layer(l); @import "b" print;`, "b": ""},
			"@layer l{}"},
		"cycle": {sheets{"a": `@import "b"; a{a:a}`, "b": `@import "a" print; b{b:b}`},
			"b{b:b}a{a:a}"},
		"remote": {sheets{"a": `@charset "utf-8"; @layer x, y; @import "b" layer(y) supports(c: d); a{a:a}`, "b": `@import "//r" layer(z) supports(e: f) print;`},
			`@charset "UTF-8";@layer x, y, y;@import "//r" layer(y.z) supports((c: d) and (e: f)) print;@layer x,y;@supports (c: d){@layer y{}}a{a:a}`},
		"remote under two media queries": {sheets{"a": `@import "b" print;`, "b": `@import "//r" (color);`},
			`@import "data:text/css,@import%20%22%2F%2Fr%22%20%28color%29%3B" print;`},
		"namespace": {sheets{"a": `@import "b"; @namespace s url(s); s|a{a:a}`, "b": "b{b:b}"},
			"@namespace s url(s);b{b:b}s|a{a:a}"},
	} {
		if got := bundle(t, "a", test.sheets, true); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestModuleNames(t *testing.T) {
	for text, want := range map[string]string{
		".a.b #c [d='.e'] :not(.f){x:y}":                  ".a_m.b_m #c [d='.e'] :not(.f_m){x:y}",
		":global(.a) .b:global( .c ){x:y}":                ".a .b_m.c{x:y}",
		":global .a :local(.b) .c, .d :global .e{x:y}":    ".a .b_m .c,.d_m .e{x:y}",
		":is(:global .a, .b) .c{x:y}":                     ":is(.a,.b_m) .c_m{x:y}",
		":global { .a{x:y} } .b :global { .c{x:y} }":      ".a{x:y}.b_m{.c{x:y}}",
		"@scope (.a) to (.b) { .c { & .d{x:.5} } }":       "@scope (.a_m) to (.b_m){.c_m{& .d_m{x:.5}}}",
		"a{animation:ease ease,b,c 1s} @keyframes ease{}": "a{animation:ease ease_m,b,c 1s}@keyframes ease_m{}",
		"@keyframes :global(a){} a{animation-name:a}":     "@keyframes a{}a{animation-name:a}",
		"@keyframes a{} a{animation:var(--b, a)}":         "@keyframes a_m{}a{animation:var(--b,a_m)}",
		".a{composes:b} .b{composes:c from global;x:y}":   ".b_m{x:y}",
	} {
		if got := bundle(t, "m", map[string]string{"m": text}, true); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestExports(t *testing.T) {
	var log diag.Log
	sheets := load(map[string]string{
		"m":     `.a, .b { composes: c, d e from "m2", f from global; composes: g from "plain" } .c { composes: a } .sm\:h {} @keyframes i {}`,
		"m2":    `.d { composes: e } .e {}`,
		"plain": ``,
	}, &log)
	want := map[string]string{
		"a": "a_m c_m d_m2 e_m2 f g", "b": "b_m c_m a_m d_m2 e_m2 f g", "c": "c_m a_m d_m2 e_m2 f g", "sm:h": "sm:h_m", "i": "i_m",
	}
	if diff := cmp.Diff(want, maps.Collect(sheets["m"].Exports(&log))); diff != "" || log.Failed() {
		t.Error(diff, messages(&log))
	}
}

func TestValues(t *testing.T) {
	texts := map[string]string{
		"m": `@value file: "m2"; @value red, dot as image, box from file; @value (wide) from "plain"; @value small 4px;
			@value edge: small solid red; :export { gap: calc(small * 2) }
			.small { composes: box; border: edge; background: image; content: "red" } @media wide { .box > a { top: late } } @value late: 0`,
		"m2":    `@value red: red; @value dot: url(dot.png); .box { color: red }`,
		"plain": `@value wide: (width > 9em);`,
	}
	const want = `.small_m{border:4px solid red;background:url(new/dot.png);content:"red"}@media (width > 9em){.box_m2>a{top:0}}`
	if got := bundle(t, "m", texts, true); got != want {
		t.Errorf("got %s", got)
	}
	var log diag.Log
	exports := maps.Collect(load(texts, &log)["m"].Exports(&log))
	if got := exports["edge"] + "|" + exports["gap"] + "|" + exports["small"]; got != "4px solid red|calc(4px * 2)|small_m box_m2" {
		t.Errorf("got %s", got)
	}
}

func TestMessages(t *testing.T) {
	for text, want := range map[string]string{
		"a { b { }":                       `2: this "{" is never closed`,
		"a { b: calc(1 }":                 `7: this "calc(" is never closed`,
		"a {} }":                          `5: this "}" closes nothing`,
		"a {} /* b":                       "5: this comment is never closed",
		"a { b: 'c\n}":                    "7: this string is never closed",
		"@import url(a":                   "8: this url( is never closed",
		"@import a;":                      "8: expected a string or a url() after @import",
		"a {} @import 'b';":               "5: browsers ignore an @import that follows another rule, so this one is left out",
		"a {} b":                          "5: this rule has no block, so browsers ignore it",
		"a { b: url(c d) }":               "7: this url() is not valid, so browsers ignore its declaration",
		"@charset \"latin1\"; /*\uFFFD*/": `9: cannot read a style sheet that is encoded as "latin1"; save it as UTF-8`,
		".a .b { composes: a }":           `8: "composes" needs a rule whose selector is one local class`,
		".a { composes: b }":              `15: m has no class "b"`,
		".a { composes: 1 }":              "15: expected the name of a class",
		"@value a from 'm';":              `7: the value "a" has no end, or is too long`,
		"@value a as b from 'm';":         `7: m has no value "a"`,
		"@value a from b;":                `14: expected a string after "from"`,
		"@value":                          "0: expected a name after @value",
		"a { @value b: c; }":              "4: @value must be at the top level",
		":import('a') { b: c }":           "0: :import is not supported in a CSS module",
	} {
		var log diag.Log
		for range load(map[string]string{"m": text}, &log)["m"].Exports(&log) {
		}
		if got := messages(&log); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMappings(t *testing.T) {
	for _, minify := range []bool{false, true} {
		var log diag.Log
		sheets := load(map[string]string{"m": "@import 'b' print;\n\n:global(.a),\n.é .c {\n  top: url(a.png);\n  left: 1px }", "b": "\n  b { color: red }"}, &log)
		result := Bundle([]*Sheet{sheets["m"]}, Options{Minify: minify, Maps: true, AssetURL: strings.ToUpper}, &log)
		for text, want := range map[string]string{"color": "b:1:6", ".a": "m:2:8", ".é": "m:3:0", "left": "m:5:2", "1px": "m:5:8"} {
			before, _, _ := strings.Cut(string(result.Text), text)
			column := len([]rune(before[strings.LastIndex(before, "\n")+1:]))
			place, _ := sourcemap.MapOf(result.Runs).Lookup(strings.Count(before, "\n"), column)
			if got := fmt.Sprintf("%s:%d:%d", place.Source, place.Line, place.Column); got != want {
				t.Errorf("minify %v: %s maps to %s, want %s", minify, text, got, want)
			}
		}
	}
}

// ladder returns sheets that each import the next one under each of the conditions.
func ladder(length int, conditions ...string) *Sheet {
	texts := map[string]string{}
	for i := range length {
		var text strings.Builder
		for _, condition := range conditions {
			if i+1 < length {
				fmt.Fprintf(&text, "@import '%d' %s;\n", i+1, condition)
			}
		}
		texts[fmt.Sprint(i)] = fmt.Sprintf("%s.rule%d { color: red }\n", &text, i)
	}
	return load(texts, new(diag.Log))["0"]
}

func TestDiamondsDoNotMultiply(t *testing.T) {
	var log diag.Log
	if text := Bundle([]*Sheet{ladder(200, "", "")}, Options{}, &log).Text; strings.Count(string(text), ".rule") != 200 {
		t.Errorf("want each rule once, got:\n%s", text)
	}
	Bundle([]*Sheet{ladder(200, "print", "(color)")}, Options{}, &log)
	if log.Failed() {
		t.Error(messages(&log))
	}
	Bundle([]*Sheet{ladder(200, "layer(a)", "layer(b)")}, Options{}, &log)
	if !strings.Contains(messages(&log), "too many different conditions") {
		t.Errorf("2^200 layers gave %q", messages(&log))
	}
}

// BenchmarkImports shows linear growth: the time for each sheet stays level.
func BenchmarkImports(b *testing.B) {
	for _, shape := range []struct {
		name       string
		conditions []string
	}{{"chain", []string{""}}, {"layered chain", []string{"layer(a)"}}, {"diamonds", []string{"", ""}}, {"conditional diamonds", []string{"print", "(color)"}}} {
		for _, length := range []int{100, 1000, 10_000} {
			b.Run(fmt.Sprint(shape.name, "/", length), func(b *testing.B) {
				for b.Loop() {
					if Bundle([]*Sheet{ladder(length, shape.conditions...)}, Options{Maps: true}, new(diag.Log)).Text == nil {
						b.Fatal("the sheets were refused")
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*length), "ns/sheet")
			})
		}
	}
}
