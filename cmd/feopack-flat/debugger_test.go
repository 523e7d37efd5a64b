package main

import (
	"os"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A location is a place in a script, as the DevTools protocol gives it.
type location struct{ LineNumber, ColumnNumber int }

// A debugSession does what DevTools does with a source map: Chromium itself only reports where the map is.
type debugSession struct {
	*project
	page     *browser.Page
	scriptID string
	bundle   string
	mappings *sourcemap.Map
}

type callFrame struct {
	CallFrameID, FunctionName string
	Location                  location
}

// startDebugging builds the page of docs/debugger, with some files replaced, and opens it.
func startDebugging(t *testing.T, target string, replaced map[string]string) *debugSession {
	s := &debugSession{project: &project{t: t, dir: t.TempDir()}}
	s.check(os.CopyFS(s.dir, os.DirFS(repository(t, "docs/debugger"))))
	for name, text := range replaced {
		s.write(name, text)
	}
	s.succeed("src/main.js", "--target", target, "-f", "iife", "-m", "-o", "dist/shop.js")
	s.bundle, s.page = s.read("dist/shop.js"), browser.Open(t, s.dir)
	s.page.Call("Debugger.enable", nil, nil)
	s.page.Load("index.html")
	var script struct{ ScriptID, URL, SourceMapURL string }
	for script.URL != s.page.URL("dist/shop.js") {
		s.page.Event("Debugger.scriptParsed", &script)
	}
	mappings, err := sourcemap.Parse([]byte(s.page.Evaluate("fetch(new URL('" + script.SourceMapURL + "', '" + script.URL + "')).then(r => r.text())")))
	s.check(err)
	s.scriptID, s.mappings = script.ScriptID, mappings
	return s
}

func (s *debugSession) original(at location) sourcemap.Position {
	position, _ := s.mappings.Lookup(at.LineNumber, at.ColumnNumber)
	return position
}

// lineAt returns the text of the source's line that a place in the bundle comes from.
func (s *debugSession) lineAt(at location) string {
	position := s.original(at)
	if position.Source == "" {
		return ""
	}
	return strings.TrimSpace(strings.Split(s.read(strings.TrimPrefix(position.Source, "../")), "\n")[position.Line])
}

// breakAt sets a breakpoint at the first place that maps to a line. It returns the bundle's variables for the names on that line.
func (s *debugSession) breakAt(line string) map[string]string {
	var places []location
	variables := map[string]string{}
	for number, text := range strings.Split(s.bundle, "\n") {
		for column := range text {
			if at := (location{number, column}); s.lineAt(at) == line {
				places = append(places, at)
				if name := s.original(at).Name; name != "" && variables[name] == "" {
					variables[name] = text[column : column+strings.IndexAny(text[column:], " .;")]
				}
			}
		}
	}
	if len(places) == 0 {
		s.t.Fatalf("the map lacks the line %q:\n%s", line, s.bundle)
	}
	s.page.Call("Debugger.setBreakpoint", map[string]any{"location": map[string]any{
		"scriptId": s.scriptID, "lineNumber": places[0].LineNumber, "columnNumber": places[0].ColumnNumber,
	}}, nil)
	return variables
}

func (s *debugSession) pause() []callFrame {
	var paused struct{ CallFrames []callFrame }
	s.page.Event("Debugger.paused", &paused)
	return paused.CallFrames
}

func (s *debugSession) evaluate(frame callFrame, expression string) string {
	var answer struct{ Result struct{ Value string } }
	s.page.Call("Debugger.evaluateOnCallFrame", map[string]any{"callFrameId": frame.CallFrameID, "expression": expression}, &answer)
	return answer.Result.Value
}

func TestDebuggerFollowsES5Map(t *testing.T) {
	t.Parallel()
	s := startDebugging(t, "es5", nil)
	lacks(t, s.bundle, "=>", "`", "const ", "let ")
	product := s.breakAt("total += product.price;")["product"]
	s.page.Evaluate("void setTimeout(() => document.querySelectorAll('button').forEach(button => button.click()))")
	for _, want := range []string{"tea 0 EUR", "tea 0 EUR", "cake 3 EUR"} {
		frames := s.pause()
		equal(t, frames[0].FunctionName, "add")
		equal(t, s.lineAt(frames[0].Location), "total += product.price;")
		equal(t, s.lineAt(frames[1].Location), "document.querySelectorAll('output')[0].value = add(products[i]);")
		equal(t, s.evaluate(frames[0], "["+product+".name, total, currency].join(' ')"), want)
		s.page.Call("Debugger.resume", nil, nil)
	}
	equal(t, s.page.Evaluate("document.querySelector('output').value"), "tea + cake = 8 EUR")
}

func TestDebuggerFollowsAsyncFunction(t *testing.T) {
	t.Parallel()
	const source = `class Till {
  #total = 0;
  async ring(prices) {
    for (const price of prices) {
      const paid = await price;
      this.#total += paid;
      document.title = paid;
    }
  }
}
globalThis.ring = () => new Till().ring([3, Promise.resolve(5)]);
`
	for _, target := range []string{"es5", "es2015"} {
		s := startDebugging(t, target, map[string]string{"src/main.js": source})
		lacks(t, s.bundle, "async ", "await ")
		s.breakAt("const paid = await price;")
		s.breakAt("this.#total += paid;")
		s.page.Evaluate("void setTimeout(ring)")
		for _, paid := range []string{"3", "5"} {
			equal(t, s.lineAt(s.pause()[0].Location), "const paid = await price;")
			s.page.Call("Debugger.resume", nil, nil)
			frame := s.pause()[0]
			equal(t, s.lineAt(frame.Location), "this.#total += paid;")
			equal(t, s.evaluate(frame, "String(paid)"), paid)
			s.page.Call("Debugger.stepOver", nil, nil)
			equal(t, s.lineAt(s.pause()[0].Location), "document.title = paid;")
			s.page.Call("Debugger.resume", nil, nil)
		}
	}
}
