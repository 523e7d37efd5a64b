package resolve

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestExtensions(t *testing.T) {
	dir := writeTree(t, `
	package.json {"imports":{"#view":"./view.js"}}
	both.js
	both.ts
	both/index.js
	view.tsx
	modern.mts
	old.cts
	plain.jsx
	user.model.mjs
	c#.ts
	100%.js
	folder/index.ts
	node_modules/lib/package.json {"main":"index.js"}
	node_modules/lib/index.js
	node_modules/lib/index.ts`)
	expect(t, New(Options{Dir: dir}), []query{
		{"m.js", "./both", "both.js"},
		{"m.js", "./both.js", "both.js"},
		{"m.ts", "./both", "both.ts"},
		{"m.ts", "./both.js", "both.ts"},
		{"m.js", "./view.js", "view.tsx"},
		{"m.ts", "./view.jsx", "view.tsx"},
		{"m.ts", "#view", "view.tsx"},
		{"m.ts", "./modern.mjs", "modern.mts"},
		{"m.ts", "./old.cjs", "old.cts"},
		{"m.ts", "./plain.js", "plain.jsx"},
		{"m.js", "./user.model", "user.model.mjs"},
		{"m.ts", "./c#", "c#.ts"},
		{"m.js", "./100%.js", "100%.js"},
		{"m.js", "./folder", "folder/index.ts"},
		{"m.ts", "lib", "node_modules/lib/index.js"},
		{"m.js", "", "missing"},
		{"m.js", "@", "missing"},
		{"m.js", "#", "missing"},
		{"m.js", "./a\x00.js", "missing"},
	})
}

func TestEntry(t *testing.T) {
	dir := writeTree(t, `
	real/src/a%20b.js
	real/src/index.ts
	real/fs.js
	other.js
	work -> real`)
	r := New(Options{Dir: filepath.Join(dir, "work"), External: []string{"*"}})
	for path, want := range map[string]string{
		"src/a%20b":                      "src/a%20b.js",
		"src":                            "src/index.ts",
		"fs":                             "fs.js",
		"../other.js":                    "../other.js",
		filepath.Join(dir, "other.js"):   "../other.js",
		filepath.Join(dir, "work/fs.js"): "fs.js",
		filepath.Join(dir, "no/a.js"):    "missing",
	} {
		found, err := r.Entry(path)
		if got := describe(r, found, err); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestPlatforms(t *testing.T) {
	dir := writeTree(t, `
	node_modules/fields/package.json {"main":"main.js","module":"module.js","browser":"browser.js"}
	node_modules/fields/main.js
	node_modules/fields/module.js
	node_modules/fields/browser.js
	node_modules/cond/package.json {"exports":{"browser":"./browser.js","module":"./module.js","module-sync":"./main.js"}}
	node_modules/cond/main.js
	node_modules/cond/module.js
	node_modules/cond/browser.js`)
	for platform, want := range map[string][2]string{"node": {"main", "main"}, "neutral": {"module", "main"}, "browser": {"browser", "browser"}} {
		expect(t, New(Options{Dir: dir, Platform: platform}), []query{
			{"m.js", "cond", "node_modules/cond/" + want[0] + ".js"},
			{"m.js", "fields", "node_modules/fields/" + want[0] + ".js"},
			{"m.cjs", "fields", "node_modules/fields/" + want[1] + ".js"},
		})
	}
}

func TestBrowserMap(t *testing.T) {
	dir := writeTree(t, `
	node_modules/io/package.json {"main":"lib/index.js","browser":{"./lib/index.js":"./web/index.js","lib/read.js":"web/read.js",
		"./lib/write":"./web/read","./lib/disk.js":false,"./lib/absent.js":false,"./lib/net":false,
		"fs":false,"util":"shim","ws":"./web/read.js","./lib/bad.js":"./none.js"}}
	node_modules/io/lib/index.js
	node_modules/io/lib/read.js
	node_modules/io/lib/write.js
	node_modules/io/lib/disk.js
	node_modules/io/lib/bad.js
	node_modules/io/lib/net/index.js
	node_modules/io/web/index.js
	node_modules/io/web/read.js
	node_modules/io/fs.js
	node_modules/shim/index.js`)
	const inside = "node_modules/io/lib/m.cjs"
	expect(t, New(Options{Dir: dir, Platform: "browser"}), []query{
		{"m.js", "io", "node_modules/io/web/index.js"},
		{"m.js", "io/lib/read", "node_modules/io/web/read.js"},
		{"m.js", "fs", "external fs"},
		{inside, "./write.js", "node_modules/io/web/read.js"},
		{inside, "./disk", "empty:node_modules/io/lib/disk.js"},
		{inside, "./absent", "empty:node_modules/io/lib/absent.js"},
		{inside, "./net", "empty:node_modules/io/lib/net/index.js"},
		{inside, "./bad", "missing"},
		{inside, "node:fs", "empty:fs"},
		{inside, "../fs", "node_modules/io/fs.js"},
		{inside, "util", "node_modules/shim/index.js"},
		{inside, "ws", "node_modules/io/web/read.js"},
		{"node_modules/io/web/read.js", "../lib/read.js", "node_modules/io/lib/read.js"},
	})
	expect(t, New(Options{Dir: dir}), []query{{inside, "fs", "external fs"}, {inside, "./disk", "node_modules/io/lib/disk.js"}})
}

func TestAliasesAndExternals(t *testing.T) {
	dir := writeTree(t, `
	package.json {"dependencies":{"dep":"1"},"peerDependencies":{"@s/peer":"1"},"devDependencies":{"dev":"1"},"imports":{"#dep":"dep"}}
	src/util.js
	node_modules/dev/index.js
	node_modules/dev/sub.js
	lib/node_modules/near/index.js`)
	r := New(Options{
		Dir: dir,
		Alias: map[string]string{
			"@": "./src", "~/": "./src/", "old": "dev", "old/special": "./src/util.js",
			"gone": "ext/sub", "path": "dev", "dev": "dev/sub", "far": "near",
		},
		External:         []string{"ext", "@scope/*", "*.css", "a*b*c", "./config.js", filepath.Join(dir, "src", "host.js")},
		ExternalPatterns: []*regexp.Regexp{regexp.MustCompile(`^re-\d$`)},
	})
	p, err := r.Package(filepath.Join(dir, "src", "unwritten.js"))
	if err != nil {
		t.Fatal(err)
	}
	r.ExternalizeDependencies(p)
	expect(t, r, []query{
		{"lib/m.js", "@/util", "src/util.js"},
		{"lib/m.js", "~/util", "src/util.js"},
		{"m.js", "old/sub", "node_modules/dev/sub.js"},
		{"m.js", "old/special", "src/util.js"},
		{"m.js", "older", "missing"},
		{"m.js", "gone", "external ext/sub"},
		{"m.js", "path", "node_modules/dev/index.js"},
		{"m.js", "dev", "node_modules/dev/sub.js"},
		{"lib/m.js", "far", "lib/node_modules/near/index.js"},
		{"m.js", "ext/a/b", "external ext/a/b"},
		{"m.js", "extra", "missing"},
		{"m.js", "@scope/a/b", "external @scope/a/b"},
		{"m.js", "./a.css", "external ./a.css"},
		{"m.js", "a-b-c", "external a-b-c"},
		{"m.js", "a-c", "missing"},
		{"m.js", "re-1", "external re-1"},
		{"lib/m.js", "../config.js", "external ../config.js"},
		{"src/m.js", "./host.js", "external ./host.js"},
		{"m.js", "dep/sub", "external dep/sub"},
		{"m.js", "#dep", "external dep"},
		{"m.js", "@s/peer", "external @s/peer"},
		{"m.js", "https://example.com/a.js?b", "external https://example.com/a.js?b"},
		{"m.js", "data:text/javascript,1", "external data:text/javascript,1"},
	})
}

func TestPatternsMatchFilesFromTheWorkingFolder(t *testing.T) {
	dir := writeTree(t, `
	above/work/own.js
	above/work/node_modules/dep/index.js`)
	patterns := []*regexp.Regexp{regexp.MustCompile(`/node_modules/`), regexp.MustCompile(`above`)}
	expect(t, New(Options{Dir: filepath.Join(dir, "above", "work"), ExternalPatterns: patterns}), []query{
		{"m.js", "dep", "external dep"},
		{"m.js", "./own.js", "own.js"},
	})
}

func TestMessages(t *testing.T) {
	dir := writeTree(t, `
	package.json {"imports":{"#config":"./gone.js"}}
	src/Button.js
	src/counter.js
	src/shape.d.ts
	loop.js -> loop.js
	node_modules/lodash/package.json {"module":"m.js"}
	node_modules/sealed/package.json {"exports":{"./utils":"./u.js","./web":{"browser":"./u.js","deno":"./u.js"}}}`)
	r := New(Options{Dir: dir, Platform: "node"})
	for specifier, want := range map[string]string{
		"@s/absent/sub":     "\ninstall it, or leave it as an import with --external @s/absent",
		"lodahs/fp":         "\ndid you mean \"lodash/fp\"?\ninstall it, or leave it as an import with --external lodahs",
		"src/counter.js":    "\ndid you mean \"./src/counter.js\"? Without \"./\" it names a package\ninstall it, or leave it as an import with --external src",
		"lodash":            ": node_modules/lodash/package.json has no entry point for platform node",
		"./src/button":      "\nsrc/Button.js exists, but differs in letter case",
		"./SRC/counter.js":  "\nsrc exists, but differs in letter case",
		"./src/conuter.js":  "\ndid you mean \"./src/counter.js\"?",
		"./src/countr":      "\ndid you mean \"./src/counter\"?",
		"./src/counter.tsx": "\ndid you mean \"./src/counter.js\"?",
		"./src/shape.js":    "\nsrc/shape.d.ts holds only types; import them with \"import type\"",
		"./src/unlike.js":   "",
		"./loop.js":         "\ncannot open loop.js: it is a symbolic link that leads in a loop",
		"sealed/utils.js":   ": node_modules/sealed/package.json does not export \"./utils.js\"\ndid you mean \"sealed/utils\"?",
		"sealed/web": ": node_modules/sealed/package.json does not export \"./web\"\n" +
			"it is defined for the conditions browser, deno; see --platform and --conditions",
		"#config": "\npackage.json maps it to \"./gone.js\"",
		"#confg":  ": it is not in the \"imports\" of package.json\ndid you mean \"#config\"?",
	} {
		_, err := query{"m.js", specifier, ""}.resolve(r)
		if diff := cmp.Diff(fmt.Sprintf("cannot resolve %q%s", specifier, want), message(err)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", specifier, diff)
		}
	}
}

func TestConsulted(t *testing.T) {
	dir := writeTree(t, `
	package.json {}
	tsconfig.json {"extends":"./base"}
	base.json {}
	found.ts`)
	r := New(Options{Dir: dir})
	expect(t, r, []query{{"m.js", "./found", "found.ts"}, {"m.js", "./later", "missing"}, {"m.js", "absent", "missing"}})
	for name, want := range map[string]bool{
		"package.json": true, "tsconfig.json": true, "base.json": true, "later.ts": true, "later": true, "node_modules": true, "found.js": false,
	} {
		if got := slices.Contains(r.Consulted(), filepath.Join(dir, name)); got != want {
			t.Errorf("%s is consulted: got %v, want %v", name, got, want)
		}
	}
}

func TestFolderIsListedOnce(t *testing.T) {
	r := New(Options{Dir: writeTree(t, nodeTree), Platform: "node", Conditions: []string{"custom"}})
	listed := make(map[string]bool)
	r.readDir = func(path string) ([]fs.DirEntry, error) {
		if listed[path] {
			t.Errorf("%s is listed again", path)
		}
		listed[path] = true
		return os.ReadDir(path)
	}
	expect(t, r, nodeQueries)
}

func TestFoldersThatCannotBeListed(t *testing.T) {
	r := New(Options{Dir: writeTree(t, nodeTree), Platform: "node", Conditions: []string{"custom"}})
	r.readDir = func(path string) ([]fs.DirEntry, error) {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
	}
	expect(t, r, nodeQueries)
}

func TestLackOfDescriptorsIsNotAMissingFile(t *testing.T) {
	r := New(Options{Dir: writeTree(t, `
	lib/node_modules/dep/index.js
	node_modules/dep/index.js`)})
	r.readDir = func(path string) ([]fs.DirEntry, error) {
		if strings.HasSuffix(path, filepath.Join("lib", "node_modules")) {
			return nil, &fs.PathError{Op: "open", Path: path, Err: syscall.EMFILE}
		}
		return os.ReadDir(path)
	}
	found, err := query{"lib/m.js", "dep", ""}.resolve(r)
	if describe(r, found, err) != "broken" || message(err) != "cannot read lib/node_modules: "+syscall.EMFILE.Error() {
		t.Errorf("got %+v, %v", found, err)
	}
}

func BenchmarkResolve(b *testing.B) {
	dir := writeTree(b, nodeTree)
	r := New(Options{Dir: dir})
	importer := filepath.Join(dir, "lib", "deep", "x.js")
	for name, specifier := range map[string]string{"relative": "../units.js", "extensionless": "../../data", "package": "shapes/icons/sun"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := r.Resolve(specifier, importer, Import); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
