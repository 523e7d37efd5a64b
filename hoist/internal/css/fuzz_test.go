package css

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

// FuzzParse checks that no text makes a panic, that the output of a sheet
// leaves nothing open for the next one, and that minifying joins no two tokens.
func FuzzParse(f *testing.F) {
	f.Add(`@charset "utf-8"; @layer a, b; @import url("m") layer(a) supports(b: c) print; @import '//r' layer; @namespace a url(b);`)
	f.Add(`.a:not(:global(.b), :local .c) > [d~="e"] { composes: f from "m"; animation: g 0.50s, ease !important; &:hover { --h: { i } } }`)
	f.Add(`@media (a: b) { @layer { @keyframes :global(a) { 0% { b: url(c.png) image-set("d.png" 1x) calc(1px * -2 / 3) #aabbcc } } } } /*! e */`)
	f.Add(`@value a: url(b.png) c; @value (a as d) from "plain"; :export { e: a } @media d { .d { f: a } } @value g`)
	f.Add(`:global { .\31 a/**/b { margin: 0px; unicode-range: U+26 } } <!-- --> /*# sourceMappingURL=a */ @layer z`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\r") {
			return // The loader has mended both.
		}
		var log diag.Log
		sheets := load(map[string]string{"m": text, "plain": text}, &log)
		for range sheets["m"].Exports(&log) {
		}
		var outputs []*Sheet
		for _, minify := range []bool{false, true} {
			options := Options{Minify: minify, Maps: true, AssetURL: strings.ToUpper, SheetURL: func(s *Sheet) string { return s.File.Path }}
			Bundle([]*Sheet{sheets["m"]}, options, &log)
			Bundle([]*Sheet{sheets["plain"]}, options, &log)
			output := string(Print(sheets["plain"], options, &log).Text)
			if log.Failed() {
				return
			}
			outputs = append(outputs, Parse(&diag.File{Text: output}, "", &log))
			if log.Failed() {
				t.Fatalf("the output %q does not parse: %s", output, messages(&log))
			}
		}
		if plain, minified := namesIn(outputs[0], redundant), namesIn(outputs[1], 0); !slices.Equal(plain, minified) {
			t.Fatalf("minifying changed the names %q into %q", plain, minified)
		}
	})
}

// namesIn returns the names in a sheet, except those with a note.
func namesIn(s *Sheet, except note) (names []string) {
	for i := range s.eof() {
		if t := &s.tokens[i]; t.isName() && !t.has(except|dropped) {
			names = append(names, strings.TrimSpace(s.text(i)))
		}
	}
	return names
}
