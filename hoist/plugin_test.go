package hoist_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

type textHook = func(ctx context.Context, name, text string) (*hoist.Code, error)

func replacing(old, new string) textHook {
	return func(_ context.Context, _, text string) (*hoist.Code, error) {
		return &hoist.Code{Text: strings.ReplaceAll(text, old, new)}, nil
	}
}

func TestPluginsComeBeforeBuiltInFeatures(t *testing.T) {
	w := newWorkspace(t, tree{
		"main.ts":  "import text from './note.txt'; import { sep } from 'paths'; const word: string = 'OLD'; console.log(word, text, sep, MODE);",
		"note.txt": "OLD",
	})
	var transforms atomic.Int32
	options := w.options("main.ts",
		hoist.Output{File: "a.js", Define: map[string]string{"MODE": "1"}},
		hoist.Output{File: "b.js", Define: map[string]string{"MODE": "2"}, Minify: true})
	options.Plugins = []hoist.Plugin{{Transform: replacing("OLD", "new")}, {
		Resolve: func(_ context.Context, specifier, _ string) (*hoist.Resolution, error) {
			if specifier == "paths" {
				return &hoist.Resolution{ID: "node:path/posix", External: true}, nil
			}
			return nil, nil
		},
		Transform: func(_ context.Context, id, text string) (*hoist.Code, error) {
			transforms.Add(1)
			if filepath.Ext(id) == ".txt" {
				return &hoist.Code{Text: "export default '" + text + "'"}, nil
			}
			return nil, nil
		},
	}}
	w.build(options)
	w.equal(w.evaluate("await import('./a.js'); await import('./b.js');"), "new new / 1\nnew new / 2")
	w.equal(transforms.Load(), int32(2))
}

// With more hooks waiting than there are workers, a hook that held one would never end.
func TestHooksDoNotHoldWorkers(t *testing.T) {
	const count = 100
	sources := tree{"main.js": ""}
	for i := range count {
		name := strings.Repeat("m", i+1) + ".js"
		sources["main.js"], sources[name] = sources["main.js"]+"import './"+name+"';", ""
	}
	w := newWorkspace(t, sources)
	var waiting sync.WaitGroup
	waiting.Add(count)
	options := w.options("main.js")
	options.Plugins = []hoist.Plugin{{Load: func(_ context.Context, id string) (*hoist.Code, error) {
		if filepath.Base(id) == "main.js" {
			return nil, nil
		}
		waiting.Done()
		waiting.Wait()
		return &hoist.Code{Text: "console.log(1);"}, nil
	}}}
	w.equal(strings.Count(string(w.build(options).Files[0].Bytes()), "console.log"), count)
}

func TestMapsChainThroughHooks(t *testing.T) {
	const source = "console.log('OLD');\n"
	// Each step puts a line before the text.
	shift := func(lines int) textHook {
		return func(_ context.Context, _, text string) (*hoist.Code, error) {
			mappings := ";AAAA" + strings.Repeat(";AACA", lines-1)
			return &hoist.Code{Text: "globalThis.a = 1;\n" + text, Map: []byte(`{"version":3,"sources":["x"],"mappings":"` + mappings + `"}`)}, nil
		}
	}
	for name, test := range map[string]struct {
		plugins []hoist.Plugin
		line    int
	}{
		"nothing moves": {[]hoist.Plugin{{Transform: replacing("OLD", "NEW")}}, 0},
		"chain":         {[]hoist.Plugin{{Transform: shift(1)}, {Transform: replacing("OLD", "NEW")}, {Transform: shift(2), RenderChunk: shift(3)}}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, tree{"main.js": source})
			options := w.options("main.js", hoist.Output{File: "out.js", Sourcemap: hoist.SourcemapFile})
			options.Plugins = test.plugins
			made := w.made(w.build(options))
			w.equal(strings.Split(made["out.js"], "\n")[test.line], "console.log('NEW');")
			parsed, err := sourcemap.Parse([]byte(made["out.js.map"]))
			w.must(err)
			position, _ := parsed.Lookup(test.line, 0)
			w.equal(position, sourcemap.Position{Source: "main.js"})
			w.equal(strings.Contains(made["out.js.map"], "'OLD'"), true)
		})
	}
}

func TestFailingHooks(t *testing.T) {
	fail := func(context.Context, string, string) (*hoist.Code, error) { return nil, errors.New("no") }
	resolveTo := func(id string) func(context.Context, string, string) (*hoist.Resolution, error) {
		return func(context.Context, string, string) (*hoist.Resolution, error) {
			return &hoist.Resolution{ID: id}, nil
		}
	}
	for want, plugin := range map[string]hoist.Plugin{
		`plugin p, in RenderChunk of "out.js": no`: {RenderChunk: fail},
		`main.js": no`:          {Transform: fail},
		`main.js": panic: oops`: {Load: func(context.Context, string) (*hoist.Code, error) { panic("oops") }},
		`plugin p, in Resolve of "main.js": the ID is empty`: {Resolve: resolveTo("")},
		`\0nowhere: error: cannot read`:                      {Resolve: resolveTo("\x00nowhere")},
		`main.js:1:`:                                         {Transform: replacing("(", "((")},
	} {
		w := newWorkspace(t, tree{"main.js": "console.log(1);", "out.js": "old"})
		options := w.options("main.js", hoist.Output{File: "out.js"})
		plugin.Name = "p"
		options.Plugins = []hoist.Plugin{plugin}
		w.refuse(options, want)
	}
}
