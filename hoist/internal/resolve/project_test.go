package resolve

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDefaultsFollowTheInstalledTypeScript(t *testing.T) {
	dir := writeTree(t, `
	none/tsconfig.json {}
	five/node_modules/typescript/package.json {"version":"5.9.3"}
	five/tsconfig.json {}
	five/bundled/tsconfig.json {"compilerOptions":{"moduleResolution":"Bundler"}}
	six/node_modules/typescript/package.json {"version":"6.0.2"}
	six/tsconfig.json {}
	six/loose/tsconfig.json {"compilerOptions":{"strict":false,"target":"es2020"}}`)
	for folder, want := range map[string]TSConfig{
		"none":         {},
		"five":         {NoESModuleInterop: true},
		"five/bundled": {},
		"six":          {UseDefineForClassFields: true, AlwaysStrict: true, StrictNullChecks: true},
		"six/loose":    {AlwaysStrict: true},
	} {
		got, err := New(Options{Dir: dir}).TSConfig(filepath.Join(dir, folder, "a.ts"))
		if diff := cmp.Diff(&want, got); diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", folder, err, diff)
		}
	}
}

func TestGoverningProject(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {"files":[],"references":[{"path":"./tsconfig.node.json"},{"path":"./gone"},{"path":"./configs"}]}
	tsconfig.node.json {"files":["build.ts"],"include":["*.config.*"],"references":[{"path":"."}]}
	configs/tsconfig.json {"include":[],"references":[{"path":"app.json"},{"path":".\\test.json"}]}
	configs/base.json {"include":["../src"],"exclude":["../src/**/*.test.ts"]}
	configs/app.json {"extends":"./base.json"}
	configs/test.json {"include":["${configDir}/../**/*.test.ts"]}
	mixed/tsconfig.json {}
	mixed/jsconfig.json {}
	mixed/checked/tsconfig.json {"compilerOptions":{"allowJs":true}}
	mixed/checked/jsconfig.json {}
	mixed/plain/jsconfig.json {}`)
	r := New(Options{Dir: dir})
	for file, want := range map[string]string{
		"build.ts":           "tsconfig.node.json",
		"vite.config.mts":    "tsconfig.node.json",
		"src/a/b.tsx":        "configs/app.json",
		"src/a.js":           "configs/app.json",
		"src/a.test.ts":      "configs/test.json",
		"srcs/a.ts":          "tsconfig.json",
		"mixed/a.js":         "mixed/jsconfig.json",
		"mixed/checked/a.js": "mixed/checked/tsconfig.json",
		"mixed/plain/a.ts":   "mixed/tsconfig.json",
	} {
		if p, err := r.Project(filepath.Join(dir, file)); err != nil || r.pretty(p.Path) != want {
			t.Errorf("%s: got %+v, %v, want %s", file, p, err, want)
		}
	}
}

func TestBrokenReferenceMattersOnlyIfNoOtherIncludesTheFile(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {"files":[],"references":[{"path":"./broken.json"},{"path":"./app.json"}]}
	broken.json {"extends":"@absent/base"}
	app.json {"include":["src"]}
	src/a.ts`)
	r := New(Options{Dir: filepath.Join(dir, "src")})
	if p, err := r.Project(filepath.Join(dir, "src", "a.ts")); err != nil || filepath.Base(p.Path) != "app.json" {
		t.Errorf("got %+v, %v", p, err)
	}
	if _, err := r.Project(filepath.Join(dir, "other.ts")); err == nil {
		t.Error("the broken reference is not reported")
	}
}

func TestProjectOptionsOfResolution(t *testing.T) {
	dir := writeTree(t, `
	package.json {"name":"self","exports":{"./*":"./dist/*.js"},"imports":{"#a":"./dist/deep/a.js","#built":"./dist/built.js"}}
	tsconfig.json {"compilerOptions":{"outDir":"dist","customConditions":["source"],
		"moduleSuffixes":[".ios",""],"rootDirs":["src","src/views","generated"]}}
	src/deep/a.ts
	src/button.ts
	src/button.ios.ts
	dist/deep/a.js
	dist/built.js
	generated/words.ts
	node_modules/dep/package.json {"exports":{"source":"./source.js","default":"./index.js"}}
	node_modules/dep/source.js
	node_modules/dep/source.ios.js
	node_modules/dep/index.js`)
	expect(t, New(Options{Dir: dir}), []query{
		{"src/m.ts", "#a", "src/deep/a.ts"},
		{"src/m.ts", "self/deep/a", "src/deep/a.ts"},
		{"src/m.ts", "#built", "dist/built.js"},
		{"script.js", "#a", "dist/deep/a.js"},
		{"src/m.ts", "dep", "node_modules/dep/source.js"},
		{"node_modules/other/m.js", "dep", "node_modules/dep/index.js"},
		{"src/m.ts", "./button", "src/button.ios.ts"},
		{"src/m.ts", "./button.js", "src/button.ios.ts"},
		{"src/views/m.ts", "./words.js", "generated/words.ts"},
		{"generated/m.ts", "./deep/a", "src/deep/a.ts"},
		{"m.ts", "./words", "missing"},
	})
}

func TestDeclarations(t *testing.T) {
	dir := writeTree(t, `
	source.ts
	source.d.ts
	typed.mjs
	typed.d.mts
	only.d.ts
	node_modules/field/package.json {"main":"a.js","types":"b.d.ts","typesVersions":{"*":{"sub":["types/sub.d.ts"]}}}
	node_modules/field/b.d.ts
	node_modules/field/types/sub.d.ts
	node_modules/mapped/package.json {"exports":{".":{"types":"./t.d.ts","default":"./a.js"},"./beside":"./a.js"}}
	node_modules/mapped/t.d.ts
	node_modules/mapped/a.js
	node_modules/mapped/a.d.ts
	node_modules/@scope/bare/index.js
	node_modules/@types/scope__bare/index.d.ts
	style.css
	style.d.css.ts
	node_modules/rooted/package.json {"main":"lib/a.js"}
	node_modules/rooted/lib/a.js
	node_modules/rooted/index.d.ts
	node_modules/later/package.json {"exports":{"import":{"types":"./gone.d.mts","default":"./a.mjs"},"default":"./b.js"}}
	node_modules/later/a.mjs
	node_modules/later/b.d.ts
	node_modules/old/package.json {"types":"t.d.ts","exports":"./a.js"}
	node_modules/old/a.js
	node_modules/old/t.d.ts
	node_modules/untyped/index.js
	node_modules/peer/index.d.ts`)
	r, importer := New(Options{Dir: dir, External: []string{"peer"}}), filepath.Join(dir, "m.ts")
	for specifier, want := range map[string]string{
		"./source.js":   "source.ts",
		"./typed.mjs":   "typed.d.mts",
		"./typed.mts":   "typed.d.mts",
		"./source.ts":   "source.ts",
		"./style.css":   "style.d.css.ts",
		"rooted":        "node_modules/rooted/index.d.ts",
		"later":         "node_modules/later/b.d.ts",
		"old":           "node_modules/old/t.d.ts",
		"./only":        "only.d.ts",
		"field":         "node_modules/field/b.d.ts",
		"field/sub":     "node_modules/field/types/sub.d.ts",
		"mapped":        "node_modules/mapped/t.d.ts",
		"mapped/beside": "node_modules/mapped/a.d.ts",
		"@scope/bare":   "node_modules/@types/scope__bare/index.d.ts",
		"untyped":       "node_modules/untyped/index.js",
		"peer":          "external peer",
		"absent":        "missing",
	} {
		if found, err := r.Declarations(specifier, importer, Import); describe(r, found, err) != want {
			t.Errorf("%s: got %s, want %s", specifier, describe(r, found, err), want)
		}
	}
	if got := r.pretty(r.DeclarationFile("peer", importer)); got != "node_modules/peer/index.d.ts" {
		t.Errorf("the declarations of an external are in %q", got)
	}
}

func TestExternalUnderAnySpelling(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {"compilerOptions":{"paths":{"~/*":["./*"]}}}
	config.ts
	host/index.js
	src/own.js`)
	r := New(Options{
		Dir:      dir,
		Alias:    map[string]string{"heavy": "light", "settings": "./config.js", "@": "./src"},
		External: []string{"heavy", "light", "./config.js", "./host", "./later.js", "@/env"},
	})
	expect(t, r, []query{
		{"m.js", "heavy/sub", "external light/sub"},
		{"src/m.js", "@/env", "external @/env"},
		{"src/m.js", "@/own", "src/own.js"},
		{"src/m.js", "settings", "external ../config.js"},
		{"src/m.ts", "../config", "external ../config.js"},
		{"src/m.ts", "../config.ts", "external ../config.js"},
		{"src/m.ts", "~/config", "external ../config.js"},
		{"src/m.js", "../host/index", "external ../host/index.js"},
		{"m.js", "./later", "external ./later.js"},
	})
}
