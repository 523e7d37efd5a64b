package config

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
)

func decode(t *testing.T, text string, flags ...Member) (*Plan, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("c.json", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := Loader{}.Load(t.Context(), "c.json")
	if err != nil {
		return nil, err
	}
	return Decode(file, flags)
}

func checkBuilds(t *testing.T, text string, flags Object, want ...hoist.Options) {
	t.Helper()
	plan, err := decode(t, text, flags...)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, plan.Builds); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

var entry = []hoist.Entry{{Path: "a.js"}}

func TestOutputsInheritAndOverride(t *testing.T) {
	checkBuilds(t, `{
		"input": {"z": "z.js", "a": "a.js"},
		"output": [{"dir": "a"}, false, {"dir": "b", "minify": false, "define": {"B": false, "C": 1.5}, "banner": false}],
		"minify": true, "define": {"A": "'a'", "B": true}, "report": "r.html"
	}`, nil, hoist.Options{
		Entries: []hoist.Entry{{Name: "z", Path: "z.js"}, {Name: "a", Path: "a.js"}},
		Outputs: []hoist.Output{
			{Dir: "a", Minify: true, Define: map[string]string{"A": "'a'", "B": "true"}, Report: "r.html"},
			{Dir: "b", Define: map[string]string{"A": "'a'", "B": "false", "C": "1.5"}},
		},
	})
}

func TestFlagsOverrideTheConfig(t *testing.T) {
	checkBuilds(t, `{"input": "b.js", "external": ["x"], "output": {"file": "out.js", "sourcemap": true, "define": {"A": "1", "B": "1"}}}`,
		Object{{Key: "input", Value: "a.js"}, {Key: "external", Value: "y"}, {Key: "dir", Value: "dist"},
			{Key: "sourcemap", Value: false}, {Key: "define", Value: Object{{Key: "B", Value: "2"}}}},
		hoist.Options{Entries: entry, External: []string{"x", "y"}, Outputs: []hoist.Output{{Dir: "dist", Define: map[string]string{"A": "1", "B": "2"}}}})
}

func TestConfigsWithOneGraphShareABuild(t *testing.T) {
	globals := map[string]string{"x": "X"}
	checkBuilds(t, `[
		{"input": "a.js", "external": "x", "output": {"file": "1"}},
		{"input": "a.js", "minify": true, "output": {"file": "2", "globals": {"x": "X"}}},
		{"input": "a.js", "output": {"file": "3"}}
	]`, Object{{Key: "report", Value: "r.json"}},
		hoist.Options{Entries: entry, External: []string{"x"}, Outputs: []hoist.Output{{File: "1", Report: "r.json"}, {File: "2", Minify: true, Globals: globals}}},
		hoist.Options{Entries: entry, Outputs: []hoist.Output{{File: "3"}}})
}

func TestHarmlessRollupOptions(t *testing.T) {
	checkBuilds(t, `{
		"input": "a.js", "plugins": [null, false], "context": "undefined", "watch": {"clearScreen": false}, "preserveEntrySignatures": "strict",
		"treeshake": {"propertyReadSideEffects": false, "moduleSideEffects": true},
		"output": {"indent": "\t", "freeze": false, "generatedCode": {"constBindings": true}, "plugins": [], "extend": false, "name": null}
	}`, nil, hoist.Options{Entries: entry, Outputs: []hoist.Output{{}}})
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"{\"input\": \"é\",\r\n\t\"minfy\": true}\r\n": "c.json:2:3: error: unknown option \"minfy\"\n  2 |  \"minfy\": true}\n    |   ^^^^^\n  did you mean \"minify\"?",

		`{"input": "😀", "format": "cjs"}`:                     "c.json:1:18: error: unknown option \"format\"",
		`{"input": "a", "sourcemaps": true}`:                  `"sourcemap" belongs inside "output"`,
		`{"input": "a", "output": {"external": []}}`:          `"external" belongs outside "output"`,
		`[{"input": "a"}, {"output": [{}, {"minify": 1}]}]`:   "[1].output[1].minify must be true or false, not 1",
		`{"input": "a", "output": {"format": "csj"}}`:         `c.json:1:28: error: output.format must be "es", "cjs", "iife", "umd", "amd" or "system", not "csj"`,
		`{"input": "a", "output": "dist"}`:                    `output must be an object, not "dist"`,
		`{"input": 1, "alias": [], "external": [2]}`:          "external must be strings and regular expressions, not 2",
		`{"input": "a", "define": {"A": {}}}`:                 "JSON.stringify",
		`{"input": "a", "treeshake": {"anotations": true}}`:   `did you mean "annotations"?`,
		`{"input": "a", "output": {"amd": {"id": 1}}}`:        "output.amd.id must be a string, not 1",
		`{"input": "a", "output": {"hashCharacters": "oct"}}`: `must be "base64", "base36" or "hex"`,
		`{"output": {}}`:      "input is missing",
		`[]`:                  "there is no config",
		`"a.js"`:              "a config must be an object",
		"{\n\"input\" \"a\"}": "c.json:2:9: error: invalid JSON",
		"":                    "c.json:1:1: error: invalid JSON",
		"\xff\xfe{\x00}\x00":  "UTF-16",
	} {
		if _, err := decode(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives: %v\nwant: %s", text, err, want)
		}
	}
}

func TestRegexps(t *testing.T) {
	for _, test := range []struct{ source, flags, match, other string }{
		{`^@scope\/`, "g", "@scope/a", "a/@scope/"},
		{`^react$`, "i", "React", "reactor"},
		{`^\u00e9\u{1F600}`, "u", "é😀", "e"},
		{`^\\u0041`, "", `\u0041`, `\A`},
		{`a|b`, "y", "b", "cb"},
	} {
		pattern, err := jsRegexp{test.source, test.flags}.compile()
		if err != nil || !pattern.MatchString(test.match) || pattern.MatchString(test.other) {
			t.Errorf("/%s/%s gives %v, %v", test.source, test.flags, pattern, err)
		}
	}
}

func TestManualAndTypesNameEveryOption(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile("../../../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	manual, types, fromRollup := read("docs/config.md"), read("npm/index.d.cts"), read("docs/from-rollup.md")
	var output hoist.Output
	for _, f := range slices.Concat(new(decoder).inputFields(new(hoist.Options)), sharedFields(&output), outputFields(&output)) {
		if !strings.Contains(manual, "`"+f.name+"`") {
			t.Errorf("docs/config.md lacks %s", f.name)
		}
		if !strings.Contains(types, " "+f.name+"?: ") && !strings.Contains(types, " "+f.name+": ") {
			t.Errorf("npm/index.d.cts lacks %s", f.name)
		}
	}
	for _, option := range rollupOptions {
		if group, _, _ := strings.Cut(option.name, "."); !strings.Contains(fromRollup, group) {
			t.Errorf("docs/from-rollup.md lacks %s", group)
		}
	}
}
