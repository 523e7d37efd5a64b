package resolve

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCompilerOptions(t *testing.T) {
	dir := writeTree(t, `
	one.json {"compilerOptions":{"jsx":"react","jsxFactory":"one","verbatimModuleSyntax":true}}
	two.json {"extends":"./one","compilerOptions":{"jsxFactory":"two"}}
	node_modules/@bases/plain/tsconfig.json {"compilerOptions":{"jsxFactory":"plain"}}
	node_modules/@bases/plain/strict.json {"compilerOptions":{"jsxFactory":"strict"}}
	node_modules/field/package.json {"tsconfig":"base.json","exports":"./index.js"}
	node_modules/field/index.js
	node_modules/field/base.json {"compilerOptions":{"jsxFactory":"field"}}
	node_modules/mapped/package.json {"exports":{"./web":"./configs/w.json"}}
	node_modules/mapped/configs/w.json {"compilerOptions":{"jsxFactory":"mapped"}}`)
	defines := TSConfig{UseDefineForClassFields: true}
	for content, want := range map[string]TSConfig{
		"":                   {},
		"// only Ren\xe9":    {},
		"\ufeff{/* a */} //": {},
		`{"compilerOptions":{"target":"ES2021"}}`:                                 {},
		`{"compilerOptions":{"target":"es6","module":"NodeNext"}}`:                {AlwaysStrict: true},
		`{"compilerOptions":{"target":"eS2022",},}`:                               defines,
		`{"compilerOptions":{"target":"ESNext"}}`:                                 defines,
		`{"compilerOptions":{"module":"Node16"}}`:                                 {UseDefineForClassFields: true, AlwaysStrict: true},
		`{"compilerOptions":{"useDefineForClassFields":true}}`:                    {UseDefineForClassFields: true, ParametersFirst: true},
		`{"compilerOptions":{"target":"esnext","useDefineForClassFields":false}}`: {},

		`{"compilerOptions":{"jsx":"React-JSX","jsxImportSource":"p","jsxFragmentFactory":"F"}}`: {JSX: "react-jsx", JSXImportSource: "p", JSXFragmentFactory: "F"},
		`{"compilerOptions":{"jsx":null},"extends":["./one.json",".\\two"]}`:                     {JSXFactory: "two", VerbatimModuleSyntax: true},

		`{"compilerOptions":{"strict":true}}`:                                              {AlwaysStrict: true, StrictNullChecks: true},
		`{"compilerOptions":{"strict":true,"alwaysStrict":false}}`:                         {StrictNullChecks: true},
		`{"compilerOptions":{"moduleDetection":"Force"}}`:                                  {AlwaysStrict: true},
		`{"compilerOptions":{"esModuleInterop":false}}`:                                    {NoESModuleInterop: true},
		`{"compilerOptions":{"experimentalDecorators":true,"emitDecoratorMetadata":true}}`: {ExperimentalDecorators: true, EmitDecoratorMetadata: true},
		`{"compilerOptions":{"reactNamespace":"P"}}`:                                       {JSXFactory: "P.createElement", JSXFragmentFactory: "P.Fragment"},

		`{"extends":"@bases/plain"}`:        {JSXFactory: "plain"},
		`{"extends":"@bases/plain/strict"}`: {JSXFactory: "strict"},
		`{"extends":"field"}`:               {JSXFactory: "field"},
		`{"extends":"mapped/web"}`:          {JSXFactory: "mapped"},
	} {
		writeFile(t, filepath.Join(dir, "tsconfig.json"), content)
		got, err := New(Options{Dir: dir}).TSConfig(filepath.Join(dir, "src", "a.ts"))
		if diff := cmp.Diff(&want, got); diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", content, err, diff)
		}
	}
}

func TestWhichConfigApplies(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {"compilerOptions":{"jsxFactory":"root"}}
	sub/tsconfig.json {"compilerOptions":{"jsxFactory":"sub"}}
	node_modules/own/tsconfig.json {"extends":["../../../workspace.json","@absent/base"],"compilerOptions":{"jsxFactory":"own"}}`)
	for _, test := range []struct {
		chosen, file string
		want         TSConfig
	}{
		{"", "a/b.ts", TSConfig{JSXFactory: "root"}},
		{"", "sub/a/b.ts", TSConfig{JSXFactory: "sub"}},
		{"", "node_modules/own/src/a.ts", TSConfig{JSXFactory: "own"}},
		{"", "node_modules/without/a.ts", TSConfig{UseDefineForClassFields: true, ParametersFirst: true}},
		{filepath.Join(dir, "sub", "tsconfig.json"), "a.ts", TSConfig{JSXFactory: "sub"}},
	} {
		got, err := New(Options{Dir: dir, TSConfig: test.chosen}).TSConfig(filepath.Join(dir, test.file))
		if diff := cmp.Diff(&test.want, got); diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", test.file, err, diff)
		}
	}
	_, err := New(Options{Dir: dir, TSConfig: filepath.Join(dir, "typo.json")}).Entry("a.js")
	if !strings.HasPrefix(message(err), "cannot read typo.json: ") {
		t.Errorf("a missing --tsconfig gives %v", err)
	}
}

func TestPaths(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {"extends":"./config/base"}
	config/base.json {"compilerOptions":{"paths":{"@app/*":["../first/*","../lib/*"],"@app/text/*":["../words/*"],
		"root":[".."],"here/*":["${configDir}/lib/*"],"dep":["../dep.d.ts"],"fs":["../lib/a"],"/@/*":["../lib/*"],"app:*":["../lib/*"]}}}
	index.ts
	dep.d.ts
	lib/a.ts
	lib/text/b.ts
	words/b.ts
	node_modules/dep/index.js
	based/tsconfig.json {"extends":"../config/base.json","compilerOptions":{"baseUrl":"src"}}
	based/src/own.ts
	based/lib/a.ts
	starter/tsconfig.json {"compilerOptions":{"paths":{"*":["node_modules/*"]}}}
	starter/node_modules/dual/package.json {"main":"old.js","exports":"./new.js"}
	starter/node_modules/buffer/index.js
	starter/node_modules/dual/old.js
	starter/node_modules/dual/new.js`)
	expect(t, New(Options{Dir: dir}), []query{
		{"m.ts", "@app/a", "lib/a.ts"},
		{"m.js", "@app/a.js", "lib/a.ts"},
		{"m.ts", "@app/text/b", "words/b.ts"},
		{"lib/m.ts", "root", "index.ts"},
		{"m.ts", "app:a", "lib/a.ts"},
		{"m.ts", "dep", "node_modules/dep/index.js"},
		{"m.ts", "fs", "lib/a.ts"},
		{"lib/a.ts", "fs", "external fs"},
		{"m.js", "fs", "external fs"},
		{"m.ts", "node:fs", "external node:fs"},
		{"m.ts", "/@/a", "lib/a.ts"},
		{"starter/m.ts", "buffer", "external buffer"},
		{"m.ts", "lib/a", "missing"},
		{"node_modules/dep/index.js", "@app/a", "missing"},
		{"starter/m.ts", "dual", "starter/node_modules/dual/new.js"},
		{"starter/m.ts", "dep", "node_modules/dep/index.js"},
		{"based/m.ts", "own", "based/src/own.ts"},
		{"based/m.ts", "@app/a", "based/lib/a.ts"},
		{"based/m.ts", "here/a", "based/lib/a.ts"},
	})
}

func TestBrokenConfig(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff{ // é\r\n\"a\": 1 ‸\"b\": 2 }": "invalid tsconfig.json: invalid character",
		`{"a":‸`:                                    "unexpected EOF",
		`{/**/"extends":‸"./none"}`:                 `cannot find "./none"`,
		`{"extends":[‸"./tsconfig"]}`:               "makes a cycle",
		`{"extends":‸1}`:                            "must be a path",
		`{"compilerOptions":{"jsx":‸"recat"}}`:      "one of react,",
		`{"compilerOptions":{"target":‸"ES2022 "}}`: "an edition",
		`{"compilerOptions":{"paths":‸{"a":"b"}}}`:  "an object of arrays",
	} {
		expectBroken(t, "tsconfig.json", content, want, func(r *Resolver, file string) error {
			_, err := r.TSConfig(file)
			return err
		})
	}
}

func TestBrokenConfigSparesJavaScript(t *testing.T) {
	dir := writeTree(t, `
	tsconfig.json {
	node_modules/dep/index.js`)
	r := New(Options{Dir: dir})
	if _, err := r.TSConfig(filepath.Join(dir, "m.js")); err != nil {
		t.Error(err)
	}
	expect(t, r, []query{{"m.js", "dep", "node_modules/dep/index.js"}})
	_, err := query{"m.js", "@app/a", ""}.resolve(r)
	if got := message(err); !strings.HasPrefix(got, "invalid tsconfig.json") || !strings.Contains(got, `cannot resolve "@app/a"`) {
		t.Errorf("got %s", got)
	}
}
