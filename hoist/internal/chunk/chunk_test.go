package chunk_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph/graphtest"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

type files = graphtest.Files

const effect = "export {}; console.log();"

// expect requires the chunks of a graph, as sorted lines of "name: modules < dependencies > exports", and then the warnings.
func expect(t *testing.T, g *graph.Graph, options chunk.Options, want ...string) {
	t.Helper()
	var log diag.Log
	p := link.Link(g, link.Options{}, &log)
	graphtest.Succeed(t, &log)
	live := shake.Shake(p, shake.Options{})
	options.Split, options.IsModule = true, true
	var got []string
	for _, c := range chunk.Build(p, live, p.Wrap(live, link.WrapOptions{Split: true}), options, &log).Chunks {
		words := []string{c.Name + ":"}
		for _, id := range c.Steps {
			words = append(words, graph.Stem(p.Modules[id].Path))
		}
		for _, dependency := range c.Dependencies {
			words = append(words, "<"+dependency.Chunk.Name)
		}
		for _, export := range c.Exports.Named {
			words = append(words, ">"+export.Name)
		}
		got = append(got, strings.Join(words, " "))
	}
	slices.Sort(got)
	if diff := cmp.Diff(want, append(got, graphtest.Texts(&log)...)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestSharedModulesKeepTheirOrder(t *testing.T) {
	sources := files{"a.js": "import './x.js'; import './y.js';", "b.js": "import './x.js'; import './y.js';", "x.js": effect, "y.js": effect}
	expect(t, graphtest.Load(t, sources, "a.js", "b.js"), chunk.Options{}, "a: a <y", "b: b <y", "y: x y")

	sources["b.js"] = "import './y.js'; import './x.js';"
	expect(t, graphtest.Load(t, sources, "a.js", "b.js"), chunk.Options{}, "a: a <x <y", "b: b <y <x", "x: x", "y: y")
}

func TestAnEntryImportsWhatMustRunFirstRatherThanSplitIt(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":  "import './a.js'; import './x.js'; import './y.js'; import './last.js';",
		"last.js":  effect,
		"a.js":     "import './one.js'; import './two.js'; import './x.js'; console.log();",
		"other.js": "import './y.js'; import './x.js';",
		"one.js":   effect, "two.js": effect, "x.js": effect, "y.js": effect,
	}, "main.js", "other.js")
	expect(t, g, chunk.Options{}, "a: a <two <x", "main: last main <two <x <a <y", "other: other <y <x", "two: one two", "x: x", "y: y")
}

func TestPureModulesShipTogetherInAnyOrder(t *testing.T) {
	g := graphtest.Load(t, files{
		"a.js": "import { x } from './x.js'; import { y } from './y.js'; console.log(x, y);",
		"b.js": "import { y } from './y.js'; import { x } from './x.js'; console.log(x, y);",
		"x.js": "export const x = [];", "y.js": "export const y = [];",
	}, "a.js", "b.js")
	expect(t, g, chunk.Options{}, "a: a <y", "b: b <y", "y: x y >x >y")
}

func TestARootRunsOnlyWhatItUsesOfAPackageWithoutSideEffects(t *testing.T) {
	sources := files{
		"few.js":                      "import { one } from 'p'; console.log(one);",
		"all.js":                      "export * from 'p';",
		"lazy.js":                     "import './few.js'; import('./all.js');",
		"node_modules/p/package.json": `{"sideEffects": ["./setup.js"]}`,
		"node_modules/p/index.js":     "import './setup.js'; export * from './one.js'; export * from './two.js';",
		"node_modules/p/setup.js":     effect,
		"node_modules/p/one.js":       "export const one = make();",
		"node_modules/p/two.js":       "export const two = make();",
	}
	expect(t, graphtest.Load(t, sources, "few.js", "all.js"), chunk.Options{}, "all: two all <one >one >two", "few: few <one", "one: setup one >one")
	g := graphtest.Load(t, sources, "lazy.js")
	g.Entries[0].Signature = graph.SignatureExportsOnly
	expect(t, g, chunk.Options{}, "all: two all <lazy >one >two", "lazy: setup one few lazy >one")
}

func TestEntrySignatures(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js": "import { x } from './x.js'; import { y } from './y.js'; export const api = [x, y]; import('./one.js'); import('./two.js');",
		"one.js":  "import { x } from './x.js'; console.log(x);",
		"two.js":  "import { y } from './y.js'; console.log(y);",
		"x.js":    "export const x = [];", "y.js": "export const y = [];",
	})
	// The start-up loads x and y anyway, so they need no file each.
	strict := []string{"main: main <y >api", "one: one <y", "two: two <y", "y: x y >x >y"}
	expect(t, g, chunk.Options{}, strict...)
	g.Entries[0].Signature = graph.SignatureExportsOnly
	expect(t, g, chunk.Options{}, strict...)
	g.Entries[0].Signature = graph.SignatureAllowExtension
	expect(t, g, chunk.Options{}, "main: x y main >api >x >y", "one: one <main", "two: two <main")
}

func TestAnEntryThatOthersNeedMoreOfGetsAFacade(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":  "import { state } from './state.js'; export const api = state; import('./lazy.js');",
		"lazy.js":  "import { state } from './state.js'; console.log(state);",
		"state.js": "export const state = console.log();",
	})
	expect(t, g, chunk.Options{}, "lazy: lazy <main", "main: <main >api", "main: state main >state >api")
}

func TestManualChunks(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":    "import './setup.js'; import { run } from './library.js'; run();",
		"setup.js":   effect,
		"library.js": "import { part } from './part.js'; export const run = console.log(part);",
		"part.js":    "export const part = [];",
	})
	const warning = "manualChunks makes library.js run before setup.js"
	options := chunk.Options{Manual: map[graph.ModuleID]string{graphtest.Find(t, g, "library.js"): "vendor"}}
	expect(t, g, options, "main: setup main <vendor", "vendor: part library >run", warning)

	options.OnlyExplicitManual = true
	options.Manual[graphtest.Find(t, g, "setup.js")] = "vendor"
	expect(t, g, options, "main: main <vendor", "part: part >part", "vendor: setup library <part >run")
}

func TestManualChunksInACycle(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js": "export { a } from './a.js';",
		"a.js":    "import { b } from './b.js'; export const a = [b];",
		"b.js":    "import { c } from './c.js'; export const b = [c];",
		"c.js":    "export const c = [];",
	})
	manual := map[graph.ModuleID]string{graphtest.Find(t, g, "a.js"): "outer", graphtest.Find(t, g, "b.js"): "inner", graphtest.Find(t, g, "c.js"): "outer"}
	expect(t, g, chunk.Options{Manual: manual}, "inner: b <outer >b", "main: main <outer >a", "outer: c a <inner >c >a",
		`manualChunks puts "inner", "outer" in a cycle of chunks, where a module may run before one that it imports`)
}

func TestPreservedNames(t *testing.T) {
	g := graphtest.Load(t, files{
		"src/main.js":             "import './deep/a.mjs'; import data from './data.json' with { type: 'json' }; import 'p'; console.log(data);",
		"src/deep/a.mjs":          effect,
		"src/data.json":           "[]",
		"node_modules/p/index.js": effect,
	}, "src/main.js")
	expect(t, g, chunk.Options{PreserveModules: true},
		"data.json: data >default", "deep/a: a", "main: main <data.json <deep/a <vendor/p/index", "vendor/p/index: index")
	expect(t, g, chunk.Options{PreserveModules: true, RollupNames: true},
		"node_modules/p/index: index", "src/data.json: data >default", "src/deep/a: a", "src/main: main <src/data.json <src/deep/a <node_modules/p/index")
}
