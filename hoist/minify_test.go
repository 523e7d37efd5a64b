package hoist_test

import (
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

func TestMinifiedMapLeadsToTheSources(t *testing.T) {
	w := newWorkspace(t, tree{
		"main.js":  "import { check } from './check.ts';\nfunction count() { return check('é😀', 2); }\nconsole.log(count(), count());",
		"check.ts": "const count = [1];\nexport function check(label: string, limit: number) {\n  if (label && count.length < limit) return new Error(label).stack;\n}",
	})
	made := w.made(w.build(w.options("main.js", hoist.Output{File: "out.js", Minify: true, Sourcemap: hoist.SourcemapFile, Banner: "// banner"})))

	stack := w.evaluate("process.setSourceMapsEnabled(true); await import('./out.js');")
	for _, place := range []string{"check.ts:3:45", "main.js:2:27", "main.js:3:13"} {
		if !strings.Contains(stack, place) {
			t.Errorf("the stack trace lacks %s:\n%s", place, stack)
		}
	}

	// One "count" is renamed twice, and its name in the map is still the author's.
	parsed, err := sourcemap.Parse([]byte(made["out.js.map"]))
	w.must(err)
	code := strings.Split(made["out.js"], "\n")[1]
	ofVariable, _ := parsed.Lookup(1, len("let "))
	ofFunction, _ := parsed.Lookup(1, strings.LastIndex(code, "function ")+len("function "))
	w.equal([]sourcemap.Position{ofVariable, ofFunction}, []sourcemap.Position{
		{Source: "check.ts", Line: 0, Column: 6, Name: "count"},
		{Source: "main.js", Line: 1, Column: 9, Name: "count"},
	})
}

func TestMinifiedRuntimeSize(t *testing.T) {
	w := newWorkspace(t, tree{"plain.js": "console.log(1);", "main.js": "import './a.cjs';", "a.cjs": "exports.a = 1;"})
	output := hoist.Output{Minify: true, Banner: "/* banner */"}
	w.equal(w.build(w.options("plain.js", output)).Files[0].RuntimeSize, 0)

	// All that comes between the banner and the table of modules is the runtime.
	file := w.build(w.options("main.js", output)).Files[0]
	code := strings.TrimPrefix(string(file.Bytes()), "/* banner */\n")
	beforeTable := code[:strings.LastIndex(code, ".list(")]
	w.equal(file.RuntimeSize, strings.LastIndex(beforeTable, ";")+1)
}
