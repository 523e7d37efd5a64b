package library

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// enter makes a package in a new working folder. A file is "path" or "path=text".
func enter(t *testing.T, manifest, files string) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, file := range append(strings.Fields(files), "package.json="+manifest) {
		name, text, _ := strings.Cut(file, "=")
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// describePlan returns a line for each output: its settings, and then each file with its source.
func describePlan(t *testing.T) (lines []string) {
	t.Helper()
	l, err := Plan(t.Context(), hoist.Options{Outputs: []hoist.Output{{}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, build := range l.Builds(t.Context()) {
		for _, out := range build.Outputs {
			words := slices.Concat([]string{string(out.Format), string(build.Platform), out.Name, out.Define["process.env.NODE_ENV"]}, build.Conditions)
			if out.Minify {
				words = append(words, "min")
			}
			for _, entry := range build.Entries {
				name := out.File
				if name == "" {
					name = path.Join(out.Dir, strings.Replace(out.EntryFileNames, "[name]", entry.Name, 1))
				}
				words = append(words, name+"<"+strings.TrimPrefix(entry.Path, "src/"))
			}
			lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	return lines
}

func TestPlan(t *testing.T) {
	for _, test := range []struct {
		name, manifest, files string
		want                  []string
	}{
		{"older fields", `{"name":"@a/tiny-sum.js","main":"lib","module":"es\\index.js","jsdelivr":"dist/tiny-sum.js.min.js","typings":"types/index"}`, "src/index.tsx",
			[]string{"cjs lib/index.js<index.tsx", "es es/index.js<index.tsx", "cjs types/index.d.ts<index.tsx", "umd tinySumJs min dist/tiny-sum.js.min.js<index.tsx"}},
		{"saved on Windows", "\ufeff{\r\n\"type\":\"module\",\r\n\"exports\":\"./dist/caf%C3%A9.JS\"\r\n}\r\n", "src/café.TS",
			[]string{"es dist/café.JS<café.TS"}},
		{"declarations follow their script", `{"exports":{"types":"./dist/types/index.d.ts","default":"./dist/index.js"}}`, "src/index.ts src/types/index.ts",
			[]string{"cjs dist/index.js<index.ts", "cjs dist/types/index.d.ts<index.ts"}},
		{"declarations where tsc looks", `{"types":"dist/index.d.ts","exports":{"import":"./dist/index.mjs","require":"./dist/index.js"}}`, "src/index.js src/index.d.ts",
			[]string{"es dist/index.mjs<index.js", "cjs dist/index.js<index.js", "cjs dist/index.d.ts<index.d.ts", "es dist/index.d.mts<index.d.ts"}},
		{"named sources", `{"source":"lib/main.ts","main":"out/a.js","exports":{"./b":{"@a/source":"./lib/other.ts","default":"./out/b.js"},"./c.json":"./c.json"}}`, "lib/main.ts lib/other.ts",
			[]string{"cjs out/b.js<lib/other.ts out/a.js<lib/main.ts"}},
		{"published fields", `{"exports":"./src/index.ts","publishConfig":{"exports":"./dist/index.cjs"}}`, "src/index.ts src/index.cts",
			[]string{"cjs dist/index.cjs<index.cts"}},
		{"a package.json in the output", `{"type":"module","exports":{"import":"./dist/esm/index.js","require":"./dist/cjs/index.js"}}`, `src/index.js dist/cjs/package.json={}`,
			[]string{"es dist/esm/index.js<index.js", "cjs dist/cjs/index.js<index.js"}},
		{"shared conditions", `{"exports":{"worker":"./dist/index.web.mjs","browser":{"production":"./dist/index.web.mjs"},"deno":"./dist/index.deno.mjs","node":"./dist/index.mjs","default":"./dist/index.mjs"}}`, "src/index.js src/index.web.js",
			[]string{`es browser "production" production dist/index.web.mjs<index.web.js`, "es deno dist/index.deno.mjs<index.js", "es dist/index.mjs<index.js"}},
		{"one file for require and a CDN", `{"name":"3d","main":"dist/3d.js","unpkg":"dist/3d.js"}`, "src/index.js",
			[]string{"umd _3d dist/3d.js<index.js"}},
		{"patterns", `{"exports":{"./*":{"types":"./dist/types/*.d.ts","default":"./dist/cjs/*.js"},"./internal/*":null,"./b":"./dist/b.mjs"}}`,
			"src/a/index.ts src/b.ts src/c/d.ts src/c/d.spec.ts src/__tests__/e.ts src/env.d.ts src/.hidden.ts src/internal/f.ts src/notes.md",
			[]string{"cjs dist/cjs/a.js<a/index.ts dist/cjs/c/d.js<c/d.ts", "cjs dist/types/a.d.ts<a/index.ts dist/types/c/d.d.ts<c/d.ts", "es dist/b.mjs<b.ts", "es dist/b.d.mts<b.ts"}},
		{"a pattern of folders", `{"exports":{"./*":"./dist/*/index.js","./dist/*":"./dist/*"}}`, "src/a/index.ts src/a/helper.ts src/b/index.ts",
			[]string{"cjs dist/a/index.js<a/index.ts dist/b/index.js<b/index.ts"}},
		{"a pattern for a platform", `{"exports":{"./*":{"browser":"./dist/*.web.js","default":"./dist/*.js"}}}`, "src/a.ts src/a.web.ts src/b.ts",
			[]string{"cjs browser dist/a.web.js<a.web.ts dist/b.web.js<b.ts", "cjs dist/a.js<a.ts dist/b.js<b.ts"}},
		{"names that tell nothing", `{"name":"a","exports":{".":"./dist/Bundle.mjs","./b":"./dist/a-b.mjs"},"bin":"dist/a.js"}`, "src/main.js src/b/index.js src/cli.js",
			[]string{"es dist/Bundle.mjs<main.js dist/a-b.mjs<b/index.js", "cjs node dist/a.js<cli.js"}},
		{"other folders of sources", `{"exports":{"./*":"./dist/x/*.js","./t":"./dist/tools/t.js"}}`, "lib/x/a.js tools/t.ts",
			[]string{"cjs dist/x/a.js<lib/x/a.js dist/tools/t.js<tools/t.ts"}},
		{"fields of some tools", `{"name":"a","main":"dist/a.js","browser":"dist/a.min.js","umd:main":"dist/all.js","style":"dist/a.css"}`, "src/index.js src/a.css",
			[]string{"cjs dist/a.js<index.js", "umd a dist/all.js<index.js", "umd browser a min dist/a.min.js<index.js", "cjs dist/a.css<a.css"}},
		{"files that the browser replaces", `{"main":"dist/a.js","module":"dist/b.js","browser":{"./dist/b.js":"./dist/web.js","./dist/a.js":"./shim.js","fs":false}}`, "src/index.js src/web.js",
			[]string{"cjs dist/a.js<index.js", "es dist/b.js<index.js", "es browser dist/web.js<web.js"}},
		{"a source under another condition", `{"exports":{"./a":{"development":"./src/deep/b.ts","default":"./dist/a.js"}}}`, "src/deep/b.ts",
			[]string{"cjs dist/a.js<deep/b.ts"}},
		{"written by hand, outside git", `{"exports":{".":"./dist/index.js","./env":"./env.d.ts"},"bin":"bin/a.js"}`, "src/index.js env.d.ts bin/a.js=require('../dist')",
			[]string{"cjs dist/index.js<index.js"}},
		{"fallbacks", `{"exports":{"./*":{"types":["./dist/*.d.ts","./dist/*/index.d.ts"],"default":"./dist/*.js"}}}`, "src/a.ts",
			[]string{"cjs dist/a.js<a.ts", "cjs dist/a.d.ts<a.ts"}},
		{"commands", `{"type":"module","exports":"./dist/index.js","bin":{"a":"bin/a","b":"dist/b.js","c":"dist/c.cjs"}}`, "src/index.js src/bin/a.js=#! src/b.js src/c.js=#!",
			[]string{"es dist/index.js<index.js bin/a<bin/a.js", "es node dist/b.js<b.js", "cjs node dist/c.cjs<c.js"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			enter(t, test.manifest, test.files)
			if diff := cmp.Diff(test.want, describePlan(t)); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestPreservedModulesTakeTheirEntrysEnding(t *testing.T) {
	enter(t, `{"main":"dist/index.js","module":"dist/index.esm.js"}`, "src/index.js")
	l, err := Plan(t.Context(), hoist.Options{Outputs: []hoist.Output{{PreserveModules: true}}})
	if err != nil {
		t.Fatal(err)
	}
	outputs := l.Builds(t.Context())[0].Outputs
	if len(outputs) != 2 || outputs[0].EntryFileNames != "[name].js" || outputs[1].EntryFileNames != "[name].esm.js" {
		t.Errorf("got %+v", outputs)
	}
}

func TestHandwrittenFilesAreLeftAlone(t *testing.T) {
	enter(t, `{"main":"dist/index.js","types":"index.d.ts","bin":"bin/cli.js"}`, "src/index.js src/cli.js index.d.ts bin/cli.js")
	for _, args := range [][]string{{"init", "-q"}, {"add", "bin"}} {
		if err := exec.Command("git", args...).Run(); err != nil {
			t.Skip("git is not available:", err)
		}
	}
	if diff := cmp.Diff([]string{"cjs dist/index.js<index.js"}, describePlan(t)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// In each manifest, ‸ marks the key that the one message points at.
func TestMessages(t *testing.T) {
	for _, test := range []struct{ manifest, files, want string }{
		{`{"exports":{".":"./dist/index.js","‸./a":"./dist/esm/a.js"}}`, "", "error: there is no source for dist/esm/a.js\n  looked for src/esm/a, src/esm/a/index, src/a, src/a/index,"},
		{`{"exports":{"‸./*":"./dist/x/*.css"}}`, "", "error: there is no source for dist/x/*.css"},
		{`{"exports":{"source":"./gone.ts","‸default":"./dist/a.js"}}`, "", "error: the source gone.ts does not exist"},
		{`{"‸main":"src/index.js"}`, "", "error: src/index.js would be its own source"},
		{`{"‸main":"shims/empty.js"}`, "shims/empty.js", "error: there is no source for shims/empty.js"},
		{`{"‸main":"own.js"}`, "own.js", "error: own.js would be its own source"},
		{`{"‸exports":"./src/a.ts"}`, "src/a.ts", "error: there is nothing to build: src/a.ts would be"},
		{`{"‸main":"../other/index.js"}`, "", "error: ../other/index.js is outside the package"},
		{`{"‸exports":"dist/index.js"}`, "", `error: Node refuses the export "dist/index.js"`},
		{`{"exports":{".":"./dist/index.js","‸import":"./dist/index.js"}}`, "", `error: "exports" mixes subpaths`},
		{`{"‸main":["dist/index.js"]}`, "", `error: "main" must be a path`},
		{`{"‸unpkg":"dist/index.js"}`, "", "error: dist/index.js needs a global"},

		{`{"exports":{"default":"./dist/index.js","‸browser":"./dist/index.js"}}`, "", `warning: "browser" comes after "default"`},
		{`{"‸type":"Module","main":"dist/index.js"}`, "", `warning: "type" is neither`},
		{`{"type":"module","exports":{"‸require":"./dist/index.js"}}`, "", "warning: dist/index.js is for \"require\", but"},
		{`{"exports":{"‸import":"./dist/index.js"}}`, "", "warning: dist/index.js is for \"import\", but is built as CommonJS"},
		{`{"module":"dist/index.js","exports":{"‸import":"./dist/index.js"}}`, "", "warning: dist/index.js is an ES module, but"},
		{`{"exports":{"‸./utils":"./dist/utils/index.js"}}`, "", `warning: the export "./utils" is built from src/index.js`},
		{`{"exports":{".":"./dist/index.js","‸./data":"./data.json"}}`, "", "warning: data.json does not exist"},
		{`{"exports":{".":"./dist/index.js","./*":"./dist/*","‸./css/*":"./dist/css/*"}}`, "", "warning: no file fits dist/css/*"},
		{`{"‸files":["dist","!dist/a*"],"exports":{".":"./dist/index.js","./a":"./dist/a.js"}}`, "src/a.js", `warning: "files" leaves dist/a.js out`},
		{`{"‸files":["dist/**/!(*.map)"],"exports":{".":"./dist/index.js","./a":"./out/a.js"}}`, "src/a.js", `warning: "files" leaves out/a.js out`},
		{`{"exports":"./dist/index.js"}`, ".gitignore=/dist/", "warning: .gitignore leaves dist/index.js out"},
	} {
		t.Run(test.want, func(t *testing.T) {
			enter(t, strings.Replace(test.manifest, "‸", "", 1), "src/index.js=export{} "+test.files)
			messages := messagesOfBuild(t)
			if len(messages) != 1 {
				t.Fatalf("got %v", messages)
			}
			got := messages[0]
			text := fmt.Sprintf("%s: %s", got.Severity, strings.Join(append([]string{got.Text}, got.Notes...), "\n  "))
			if !strings.HasPrefix(text, test.want) || got.Path != "package.json" || got.Column != strings.Index(test.manifest, "‸")+1 {
				t.Errorf("got %v", got)
			}
		})
	}
}

// messagesOfBuild returns what the plan of the working folder has to say, before and after its builds.
func messagesOfBuild(t *testing.T) (messages []hoist.Message) {
	l, err := Plan(t.Context(), hoist.Options{Outputs: []hoist.Output{{}}, NoWrite: true})
	if err == nil {
		var results []*hoist.Result
		for _, build := range l.Builds(t.Context()) {
			result, err := hoist.Build(t.Context(), build)
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, result)
		}
		messages, err = l.Finish(results)
	}
	if failure, ok := errors.AsType[*hoist.Error](err); ok {
		return failure.Messages
	}
	return messages
}

func TestOldestNode(t *testing.T) {
	for versions, want := range map[string]hoist.Target{
		">=18": "node18.0.0", ">= v16.14": "node16.14.0", "^20.19.0 || ^14.17.6 || >=22": "node14.17.6", "18.x": "node18.0.0",
		"<22 >=12.20.0-0": "node12.20.0", "16 - 20": "node16.0.0", "*": "", "<20": "", "": "",
	} {
		if got := oldestNode(versions); got != want {
			t.Errorf("%q: got %q, want %q", versions, got, want)
		}
	}
}
