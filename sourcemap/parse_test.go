package sourcemap

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t *testing.T, data string) *Map {
	t.Helper()
	m, err := Parse([]byte(data))
	if err != nil {
		t.Fatalf("%v in %.500s", err, data)
	}
	return m
}

const (
	plainMap = `{"version":3,"sources":["a.ts"],"names":["n"],"mappings":"EAAA,IACEA,E;;AACA"}`
	indexMap = `{"version":3,"sections":[
		{"offset":{"line":0,"column":0},"map":` + plainMap + `},
		{"offset":{"line":2,"column":10},"map":{"version":3,"sections":[{"offset":{"line":0,"column":1},
			"map":{"version":3,"sources":["b.ts"],"names":["m"],"mappings":"EAAAA;CACA"}}]}}]}`
)

var lookups = []struct {
	name, data   string
	line, column int
	want         *Position
}{
	{"before the first segment", plainMap, 0, 1, nil},
	{"inside a segment", plainMap, 0, 5, &Position{"a.ts", 0, 0, ""}},
	{"a name", plainMap, 0, 6, &Position{"a.ts", 1, 2, "n"}},
	{"a segment of one field", plainMap, 0, 8, nil},
	{"an empty line", plainMap, 1, 0, nil},
	{"past the last line", plainMap, 3, 0, nil},
	{"a negative line", plainMap, -1, 0, nil},
	{"byte order mark and guard", "\ufeff)]}' junk\r\n" + plainMap, 2, 9, &Position{"a.ts", 2, 2, ""}},
	{"sourceRoot", `{"version":3,"sourceRoot":"src","sources":["a.ts"],"mappings":"AAAA"}`, 0, 0, &Position{Source: "src/a.ts"}},
	{"null source", `{"version":3,"sourceRoot":"src/","sources":[null],"sourcesContent":[null],"mappings":"AACA"}`, 0, 0, &Position{Line: 1}},
	{"unsorted", `{"version":3,"sources":["a"],"mappings":"IAAA,JACA"}`, 0, 2, &Position{Source: "a", Line: 1}},
	{"first section", indexMap, 2, 9, &Position{"a.ts", 2, 2, ""}},
	{"a section ends at the next", indexMap, 2, 12, nil},
	{"nested offsets add up", indexMap, 2, 13, &Position{"b.ts", 0, 0, "m"}},
	{"a column offset is for one line", indexMap, 3, 1, &Position{"b.ts", 1, 0, ""}},
	{"a far section", `{"version":3,"sections":[{"offset":{"line":2000000000,"column":0},"map":` + plainMap + `}]}`, 2000000000, 2, &Position{Source: "a.ts"}},
}

func TestLookup(t *testing.T) {
	for _, test := range lookups {
		var got *Position
		if position, ok := mustParse(t, test.data).Lookup(test.line, test.column); ok {
			got = &position
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

func withMappings(mappings string) string {
	return `{"version":3,"sources":["a"],"mappings":"` + mappings + `"}`
}

func withSections(firstLine int, mappings string, secondLine int) string {
	const section = `{"offset":{"line":%d,"column":0},"map":%s}`
	return fmt.Sprintf(`{"version":3,"sections":[`+section+","+section+"]}", firstLine, withMappings(mappings), secondLine, withMappings("AAAA"))
}

var brokenMaps = map[string]string{
	``:                              "invalid JSON",
	`)]}'`:                          "invalid JSON",
	`[]`:                            "not an object",
	`null`:                          `"version" is missing`,
	`{"version":2}`:                 `"version" is 2, not 3`,
	`{"version":3}`:                 `"mappings" is missing`,
	`{"version":3,"sources":[1]}`:   `"sources" holds an unexpected number`,
	`{"version":3,"sections":[{}]}`: `section 0 has no "map"`,
	`{"version":3,"sections":[{"offset":{"line":-1}}]}`: "out of range",

	withSections(1, "AAAA", 0):           "section 1 starts before the end of section 0",
	withSections(0, "AAAA;AACA;AACA", 1): "section 1 starts before the end of section 0",

	withMappings("AAAA,AA"):          "at character 6: a segment has 2 fields",
	withMappings("AAAAAA"):           "6 fields",
	withMappings("AAAg"):             "cut short",
	withMappings("AA!A"):             "not a base 64 digit",
	withMappings("gggggggggggggggB"): "32 bits",
	withMappings("+/////D,+/////D"):  "out of range",
	withMappings("AADA"):             "out of range",
	withMappings("ACAA"):             "no source 1",
	withMappings("AAAAA"):            "no name 0",
}

func TestParseNamesTheFault(t *testing.T) {
	for data, want := range brokenMaps {
		if _, err := Parse([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", data, err, want)
		}
	}
}

func TestRebase(t *testing.T) {
	m := mustParse(t, `{"version":3,"sources":["a.ts"],"mappings":"AAAA"}`)
	rebased := m.Rebase(func(source string, _ *string) (string, *string) { return "../" + source, new("text") })
	got := joined([]Run{wholeRun(NewSource("a.js", "a", rebased))}, Options{})
	if want := `"sources":["../a.ts"],"sourcesContent":["text"]`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
	if position, _ := m.Lookup(0, 0); position.Source != "a.ts" {
		t.Errorf("the original map now has %s", position.Source)
	}
}

// Whatever Parse accepts can be traced through, and gives a map that Parse accepts.
func FuzzParse(f *testing.F) {
	for _, test := range lookups {
		f.Add([]byte(test.data))
	}
	for data := range brokenMaps {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse(data)
		if err != nil {
			return
		}
		var b Builder
		b.Reset(NewSource("a.js", "let a = 1;\nb\nc(d, e, f, g, h)", m))
		b.Copy(0, 29, []int32{0, 4, 6, 8, 11, 13, 15, 27})
		out := joined([]Run{b.Finish()}, Options{})
		if !json.Valid([]byte(out)) {
			t.Fatalf("invalid JSON: %s", out)
		}
		mustParse(t, out)
	})
}
