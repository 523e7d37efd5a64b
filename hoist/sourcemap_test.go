package hoist_test

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

func (w workspace) mapped(linker hoist.Linker) (code string, m *sourcemap.Map, warnings []hoist.Message) {
	w.Helper()
	result := w.build(w.options("main.js", hoist.Output{File: "out.js", Sourcemap: hoist.SourcemapHidden, Linker: linker}))
	m, err := sourcemap.Parse(result.Files[1].Bytes())
	w.must(err)
	return string(result.Files[0].Bytes()), m, result.Warnings
}

// checkMarkedNames requires each name that starts with "x" to map to itself in the sources, and returns how many there are.
func (w workspace) checkMarkedNames(code string, m *sourcemap.Map, sources tree) (count int) {
	w.Helper()
	lines := map[string][]string{}
	for path, text := range sources {
		lines[path] = strings.Split(text, "\n")
	}
	marked := regexp.MustCompile(`(\w+\.)?\b(x\w+)(\$\d+)?`)
	for number, line := range strings.Split(code, "\n") {
		if strings.Contains(line, "get ") || strings.HasPrefix(line, "export ") {
			continue // That is generated.
		}
		for _, match := range marked.FindAllStringSubmatchIndex(line, -1) {
			text, name := line[match[0]:match[1]], line[match[4]:match[5]]
			at, found := m.Lookup(number, len(utf16.Encode([]rune(line[:match[0]]))))
			if !found {
				w.Fatalf("%s on line %d has no source", text, number+1)
			}
			original := string(utf16.Decode(utf16.Encode([]rune(lines[at.Source][at.Line]))[at.Column:]))
			if !strings.HasPrefix(original, name) || text != name && at.Name != name {
				w.Fatalf("%s on line %d maps to %+v, which is %q", text, number+1, at, original)
			}
			count++
		}
	}
	return count
}

func TestMapLeadsEachNameToItsSource(t *testing.T) {
	sources := tree{
		"main.js":    "import { xSize, xTwice } from './lib/é #.js';\nconst xUnit = '😀', xAll = [xUnit, xSize];\r\n\n\tconsole.log('é😀', xAll, xTwice(xUnit));\n",
		"lib/é #.js": "/* 😀 */ const xUnit = 2;\nexport const xSize = `\n${xUnit}`, xTwice = (xValue) => [xValue, xUnit];\n",
	}
	sources["main.js"] = strings.Replace(sources["main.js"], "#", "%23", 1)
	w := newWorkspace(t, sources)
	sources["lib/é %23.js"] = sources["lib/é #.js"]
	for _, linker := range []hoist.Linker{hoist.LinkerFlat, hoist.LinkerTable} {
		code, m, _ := w.mapped(linker)
		w.equal(w.checkMarkedNames(code, m, sources), 14)
	}
}

// A large module is written in slices, also if one site spans it, as the semicolon that ends this one does.
func TestLargeModule(t *testing.T) {
	const count = 20_000
	var body strings.Builder
	for i := range count {
		fmt.Fprintf(&body, "  xTotal += xStep(%d) // é😀 and some more text\n", i)
	}
	sources := tree{
		"main.js": "import { xStep } from './step.js'\nlet xTotal = 0\n;(() => {\n" + body.String() + "  console.log(xTotal)\n})()\n",
		"step.js": "let xTotal = 0;\nexport const xStep = (n) => n + xTotal++;\n",
	}
	w := newWorkspace(t, sources)
	code, m, _ := w.mapped(hoist.LinkerFlat)
	w.equal(w.checkMarkedNames(code, m, sources), 2*count+5)
	w.equal(strings.Contains(code, strings.ReplaceAll(body.String(), "xTotal", "xTotal$1")), true)
	w.equal(w.evaluate("import './out.js';"), w.evaluate("import './main.js';"))
}

func TestInputMaps(t *testing.T) {
	// The first line of the file is the third of src/original.ts, from its fifth column.
	const origin = `{"version": 3, "sources": ["../src/original.ts"], "names": [], "mappings": "AAEI"}`
	for _, test := range []struct {
		name, address, text, source, warning string
	}{
		{"file", "lib.js.map", origin, "src/original.ts", ""},
		{"inline", "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(origin)), "", "src/original.ts", ""},
		{"broken", "lib.js.map", "{", "dist/lib.js", "dist/lib.js:2:1: warning: cannot use this source map: invalid JSON"},
		{"missing", "gone.map", "", "dist/lib.js", "dist/lib.js:2:1: warning: cannot use this source map"},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := newWorkspace(t, tree{
				"main.js": "import './dist/lib.js';", "dist/lib.js.map": test.text,
				"dist/lib.js": "console.log(1);\n//# sourceMappingURL=" + test.address + "\n",
			})
			code, m, warnings := w.mapped(hoist.LinkerFlat)
			at, _ := m.Lookup(0, 0)
			w.equal([]string{code, at.Source}, []string{"console.log(1);\n", test.source})
			if got := fmt.Sprint(warnings); (len(warnings) > 0) != (test.warning != "") || !strings.Contains(got, test.warning) {
				t.Errorf("the warnings are %s, want %q", got, test.warning)
			}
		})
	}
}
