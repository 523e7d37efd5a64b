package hoist_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
)

var twoModules = tree{
	"main.js":  "import { value } from './value.js';\nconsole.log(value);\n",
	"value.js": "export const value = 1;\n",
}

func TestBadOptions(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	for want, output := range map[string]hoist.Output{
		"unknown format \"webpack\"\n  it is one of es, cjs": {Format: "webpack"},

		`unknown linker "x"`:             {Linker: "x"},
		`unknown target "es2014"`:        {Target: "es2014"},
		`unknown export mode "x"`:        {Exports: "x"},
		`unknown interop mode "x"`:       {Interop: "x"},
		`unknown source map mode "x"`:    {Sourcemap: "x"},
		`either --file or --dir`:         {File: "out.js", Dir: "dist"},
		`"dist/" names a folder`:         {File: "dist/"},
		`"[id].js" has an unknown`:       {Dir: "dist", EntryFileNames: "[id].js"},
		`"[hash:99]" has an unknown`:     {Dir: "dist", ChunkFileNames: "[hash:99]"},
		`"../[name].js" does not name a`: {Dir: "dist", ChunkFileNames: "../[name].js"},
		`"[name]/" does not name a`:      {Dir: "dist", EntryFileNames: "[name]/"},
		`"a..b" has an empty part`:       {Format: hoist.FormatIIFE, Name: "a..b"},
		`ends in .html or .json`:         {Report: "report.txt"},
		`cannot define "a-b"`:            {Define: map[string]string{"a-b": "1"}},
		`"1 1" is not one expression`:    {Define: map[string]string{"a": "1 1"}},
		`name their folder with --dir`:   {File: "out.js", PreserveModules: true},
		`umd output cannot join`:         {Dir: "dist", PreserveModules: true, Format: hoist.FormatUMD},
		`cannot make one`:                {Dir: "dist", PreserveModules: true, InlineDynamicImports: true},
	} {
		w.refuse(w.options("main.js", hoist.Output{File: "good.js"}, output), want)
	}
	for want, change := range map[string]func(*hoist.Options){
		`there is no entry`:             func(o *hoist.Options) { o.Entries = nil },
		`cannot find the entry "gone"`:  func(o *hoist.Options) { o.Entries[0].Path = "gone" },
		`the entry name "../up"`:        func(o *hoist.Options) { o.Entries[0].Name = "../up" },
		`more than one entry`:           func(o *hoist.Options) { o.Entries = append(o.Entries, hoist.Entry{Path: "value.js"}) },
		`cannot use the working folder`: func(o *hoist.Options) { o.Dir = w.path("gone") },
		`unknown platform "deno"`:       func(o *hoist.Options) { o.Platform = "deno" },
		`unknown cycle policy "x"`:      func(o *hoist.Options) { o.Cycles = "x" },
		`cannot read gone.json`:         func(o *hoist.Options) { o.TSConfig = "gone.json" },
	} {
		options := w.options("main.js")
		change(&options)
		w.refuse(options, want)
	}
}

func TestBuildLeavesItsOptionsAlone(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	options := w.options("main.js", hoist.Output{File: "out.js"})
	w.build(options)
	w.equal(options, w.options("main.js", hoist.Output{File: "out.js"}))
}

func TestErrorsAreLocatedAndComeTogether(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js":        "import './broken.js';\nimport './p/a.js';\n'😀'; import './gone.js';",
		"broken.js":      "let = = 1;",
		"p/a.js":         "",
		"p/package.json": "\ufeff{\r\n  \"a\": 1,\r\n  b\r\n}",
	})
	result, err := hoist.Build(t.Context(), w.options("main.js"))
	failure, ok := errors.AsType[*hoist.Error](err)
	if !ok {
		t.Fatalf("got the error %v", err)
	}
	var places []string
	for _, message := range failure.Messages {
		places = append(places, fmt.Sprint(message.Path, ":", message.Line, ":", message.Column))
	}
	w.equal(places, []string{"broken.js:1:5", "main.js:3:14", "p/package.json:3:3"})
	if !slices.Contains(result.Inputs(), w.path("gone.js")) {
		t.Errorf("the missing file is not among the inputs: %q", result.Inputs())
	}
}

func TestAllFilesAreWrittenOrNone(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js": "await 0; export const a = import.meta.url;", "dist/old.js": "old", "dist/folder/file": "",
	})
	for want, second := range map[string]hoist.Output{
		"cjs output cannot hold a top-level await": {File: "dist/b.cjs", Format: hoist.FormatCJS},
		"two outputs would be written":             {File: "dist/../dist/old.js.map"},
		"it is a folder":                           {File: "dist/folder"},
		"dist/folder/file/b.js: error: cannot":     {File: "dist/folder/file/b.js"},
		"takes the place of its folder":            {File: "dist/old.js.map/b.js"},
	} {
		w.refuse(w.options("main.js", hoist.Output{File: "dist/old.js", Sourcemap: hoist.SourcemapFile}, second), want)
	}
	w.refuse(w.options("main.js", hoist.Output{File: "new/a.js"}, hoist.Output{File: "new"}), "it is a folder")

	options := w.options("main.js", hoist.Output{File: "dist/old.js"})
	w.write(tree{"main.js": "import(process.argv[2]);"})
	options.FailOnWarnings = true
	w.refuse(options, "the build has warnings")
}

func TestWriteJoinsBuilds(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	inMemory := func(entry, file string) *hoist.Result {
		options := w.options(entry, hoist.Output{File: file})
		options.NoWrite = true
		return w.build(options)
	}
	want := w.onDisk()
	a, b := inMemory("main.js", "dist/a.js"), inMemory("value.js", "dist/b.js")
	for _, clash := range []string{"dist/a.js", "main.js"} {
		if err := hoist.Write(t.Context(), b, a, inMemory("value.js", clash)); err == nil {
			t.Errorf("one build wrote over another's %s", clash)
		}
	}
	w.equal(w.onDisk(), want)

	w.must(hoist.Write(t.Context(), a, b))
	maps.Copy(want, w.made(a))
	maps.Copy(want, w.made(b))
	w.equal(w.onDisk(), want)
}

func TestInputsAreNotOverwritten(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	w.write(tree{"typed.ts": "import './main.js';", "tsconfig.json": "{}"})
	w.must(os.Symlink("value.js", w.path("link.js")))
	w.must(os.Symlink(".", w.path("here")))
	for _, output := range []hoist.Output{
		{File: "main.js"}, {File: "dist/../value.js"}, {File: "link.js"}, {File: "here/value.js"},
		{Dir: "here", PreserveModules: true}, {File: "package.json"}, {File: "tsconfig.json"},
	} {
		w.refuse(w.options("typed.ts", output), "this file is an input")
	}

	w.must(os.Link(w.path("value.js"), w.path("hard.js")))
	w.build(w.options("main.js", hoist.Output{File: "hard.js"}))
	w.equal(w.onDisk()["value.js"], twoModules["value.js"])
}

func TestOutputIsWrittenThroughALink(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	w.write(tree{"site/out.js": "old"})
	w.must(os.Symlink("site/out.js", w.path("out.js")))
	result := w.build(w.options("main.js", hoist.Output{File: "out.js"}))
	w.equal(w.onDisk()["site/out.js"], w.made(result)["out.js"])
}

func TestCancellingAtAnyPointLeavesNothing(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	w.write(tree{"dist/main.js": "old"})
	before := w.onDisk()
	options := w.options("main.js", hoist.Output{Dir: "dist", PreserveModules: true, Sourcemap: hoist.SourcemapFile})
	for checks := int32(0); ; checks++ {
		var asked atomic.Int32
		ctx := meddler{t.Context(), func() error {
			if asked.Add(1) > checks {
				return context.Canceled
			}
			return nil
		}}
		result, err := hoist.Build(ctx, options)
		if err == nil && checks > 0 {
			break
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled after %d checks, the error is %v", checks, err)
		}
		w.equal(w.made(result), tree{})
		w.equal(w.onDisk(), before)
	}
	w.equal(w.evaluate("import './dist/main.js';"), "1")
}

// A meddler is a context that calls a function whenever a build checks it.
type meddler struct {
	context.Context
	meddle func() error
}

func (m meddler) Err() error { return m.meddle() }

func TestSourcesAreReadOnceForAllOutputs(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{"main.js": ""})
	var edits atomic.Int32
	ctx := meddler{t.Context(), func() error {
		return os.WriteFile(w.path("main.js"), fmt.Appendf(nil, "console.log(%d);", edits.Add(1)), 0o666)
	}}
	result, err := hoist.Build(ctx, w.options("main.js",
		hoist.Output{}, hoist.Output{Target: hoist.TargetES5}, hoist.Output{Define: map[string]string{"A": "1"}}))
	w.must(err)
	for _, file := range result.Files[1:] {
		w.equal(string(file.Bytes()), string(result.Files[0].Bytes()))
	}
}

func TestHashbangMakesAFileExecutable(t *testing.T) {
	t.Parallel()
	const hashbang = "#!/usr/bin/env node"
	w := newWorkspace(t, twoModules)
	w.write(tree{"cli.js": hashbang + "\r\nimport './main.js';", "es.js": "not executable yet"})
	w.build(w.options("cli.js", hoist.Output{File: "es.js", Banner: "/* banner */"}, hoist.Output{File: "min.cjs", Format: hoist.FormatCJS, Minify: true}))
	w.build(w.options("main.js", hoist.Output{File: "banner.js", Banner: hashbang}, hoist.Output{File: "plain.js"}))
	for _, name := range []string{"es.js", "min.cjs", "banner.js"} {
		printed, err := exec.Command(w.path(name)).Output()
		w.must(err)
		w.equal(string(printed), "1\n")
	}
	stat, err := os.Stat(w.path("plain.js"))
	w.must(err)
	w.equal(stat.Mode()&0o111, os.FileMode(0))
}

func TestCachedBuildsEqualColdOnes(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.ts": `import { a } from './a'; import data from './data.json'; import p from 'p'; import { Box } from './box';
			export const all = [a, data, p, new Box(), MODE];`,
		"a.js":                        "export const a = 1;",
		"box.ts":                      "export class Box { field?: number }",
		"data.json":                   "[1]",
		"tsconfig.json":               `{"compilerOptions": {"useDefineForClassFields": true}}`,
		"node_modules/p/package.json": `{"main": "one.js"}`,
		"node_modules/p/one.js":       "module.exports = 1;",
		"node_modules/p/two.js":       "module.exports = 2;",
	})
	cold := w.options("main.ts",
		hoist.Output{Dir: "es", Sourcemap: hoist.SourcemapFile, Define: map[string]string{"MODE": "1"}},
		hoist.Output{File: "min.cjs", Format: hoist.FormatCJS, Minify: true, Linker: hoist.LinkerTable})
	cold.NoWrite = true
	warm := cold
	warm.Cache = new(hoist.Cache)
	outcome := func(options hoist.Options) tree {
		result, err := hoist.Build(t.Context(), options)
		made := w.made(result)
		made["messages"] = fmt.Sprint(err, result.Warnings)
		return made
	}

	last := outcome(warm)
	w.equal(last, outcome(cold))
	const removed = ""
	for _, edit := range []struct{ name, text string }{
		{"a.js", "export const a = 2, Box = console.log();"},
		{"a.js", "export const a = ;"},
		{"a.js", removed},
		{"a/index.js", "export const a = 3;"},
		{"a.ts", "export const a: number = 4;"},
		{"data.json", "[2]"},
		{"tsconfig.json", `{"compilerOptions": {"useDefineForClassFields": false}}`},
		{"node_modules/p/package.json", `{"main": "two.js"}`},
		{"node_modules/p", removed},
		{"node_modules/p/index.js", "exports.__esModule = true; exports.default = 3;"},
		{"package.json", "{}"},
	} {
		if edit.text == removed {
			w.must(os.RemoveAll(w.path(edit.name)))
		} else {
			w.write(tree{edit.name: edit.text})
		}
		warm.Cache.Invalidate(w.path(edit.name))
		next := outcome(warm)
		w.equal(next, outcome(cold))
		if t.Failed() || maps.Equal(next, last) {
			t.Fatalf("after %q became %q, the build is stale or has not changed", edit.name, edit.text)
		}
		last = next
	}
}

func TestCacheReadsOnlyWhatWasInvalidated(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	options := w.options("main.js")
	options.Cache = new(hoist.Cache)
	var builds sync.WaitGroup
	for range 4 {
		builds.Go(func() {
			if _, err := hoist.Build(t.Context(), options); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()

	w.write(tree{"main.js": "unread", "value.js": "export const value = 2;"})
	options.Cache.Invalidate(w.path("value.js"))
	w.equal(w.evaluate(w.made(w.build(options))[""]), "2")
}

func TestResultDescribesItsFiles(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoModules)
	options := w.options("", hoist.Output{}, hoist.Output{Dir: "dist", ChunkFileNames: "[name].js", Sourcemap: hoist.SourcemapHidden})
	options.Entries = []hoist.Entry{{Path: "virtual.js", Name: "app", Source: []byte("import('./main.js');")}}
	result := w.build(options)
	var described []string
	for _, file := range result.Files {
		var text strings.Builder
		written, err := file.WriteTo(&text)
		w.must(err)
		w.equal([]any{text.String(), int(written), file.Size()}, []any{string(file.Bytes()), text.Len(), text.Len()})
		described = append(described, fmt.Sprintln(file.Output, file.Kind, filepath.Base(file.Path), file.RuntimeSize > 0))
	}
	w.equal(described, []string{
		"0 entry . true\n", "1 entry app.js false\n", "1 sourcemap app.js.map false\n", "1 chunk main.js false\n", "1 sourcemap main.js.map false\n",
	})
	w.equal(result.Inputs(), []string{w.path("main.js"), w.path("package.json"), w.path("value.js")})
}
