package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A location is a place in a script, as the DevTools protocol gives it.
type location struct{ LineNumber, ColumnNumber int }

// TestDebuggerFollowsES5Map does what DevTools does for a breakpoint in an
// original file: Chromium itself only reports where the map is.
func TestDebuggerFollowsES5Map(t *testing.T) {
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	p.check(os.CopyFS(p.dir, os.DirFS(repository(t, "docs/debugger"))))
	p.succeed("src/main.js", "--target", "es5", "-f", "iife", "-m", "-o", "dist/shop.js")
	bundle := p.read("dist/shop.js")
	lacks(t, bundle, "=>", "`", "const ", "let ")

	page := browser.Open(t, p.dir)
	page.Call("Debugger.enable", nil, nil)
	page.Load("index.html")
	var script struct{ ScriptID, URL, SourceMapURL string }
	for script.URL != page.URL("dist/shop.js") {
		page.Event("Debugger.scriptParsed", &script)
	}
	m, err := sourcemap.Parse([]byte(page.Evaluate("fetch(new URL('" + script.SourceMapURL + "', '" + script.URL + "')).then(r => r.text())")))
	p.check(err)
	original := func(at location) sourcemap.Position {
		position, _ := m.Lookup(at.LineNumber, at.ColumnNumber)
		return position
	}
	lineOf := func(file, text string) int {
		return slices.IndexFunc(strings.Split(p.read(file), "\n"), func(line string) bool { return strings.Contains(line, text) })
	}

	// The breakpoint goes to the first place that maps to the line. The names on that line lead to the bundle's variables.
	line := lineOf("src/cart.js", "total +=")
	var places []location
	variables := map[string]string{}
	for number, text := range strings.Split(bundle, "\n") {
		for column := range text {
			at := location{number, column}
			if position := original(at); position.Source == "../src/cart.js" && position.Line == line {
				places = append(places, at)
				if position.Name != "" && variables[position.Name] == "" {
					variables[position.Name] = text[column : column+strings.IndexAny(text[column:], " .;")]
				}
			}
		}
	}
	if len(places) == 0 || variables["product"] == "" {
		t.Fatalf("the map lacks the line, or the name of the renamed variable:\n%s", bundle)
	}
	page.Call("Debugger.setBreakpoint", map[string]any{"location": map[string]any{
		"scriptId": script.ScriptID, "lineNumber": places[0].LineNumber, "columnNumber": places[0].ColumnNumber,
	}}, nil)

	page.Evaluate("void setTimeout(() => document.querySelectorAll('button').forEach(button => button.click()))")
	for _, want := range []string{"tea 0 EUR", "tea 0 EUR", "cake 3 EUR"} {
		var paused struct {
			CallFrames []struct {
				CallFrameID, FunctionName string
				Location                  location
			}
		}
		page.Event("Debugger.paused", &paused)
		here, caller := paused.CallFrames[0], original(paused.CallFrames[1].Location)
		equal(t, here.FunctionName, "add")
		equal(t, original(here.Location).Source, "../src/cart.js")
		equal(t, original(here.Location).Line, line)
		equal(t, caller.Source, "../src/main.js")
		equal(t, caller.Line, lineOf("src/main.js", "add(products[i])"))

		var answer struct{ Result struct{ Value string } }
		page.Call("Debugger.evaluateOnCallFrame", map[string]any{
			"callFrameId": here.CallFrameID, "expression": "[" + variables["product"] + ".name, total, currency].join(' ')",
		}, &answer)
		equal(t, answer.Result.Value, want)
		page.Call("Debugger.resume", nil, nil)
	}
	equal(t, page.Evaluate("document.querySelector('output').value"), "tea + cake = 8 EUR")
}
