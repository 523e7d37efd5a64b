package resolve

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

func TestPackageScope(t *testing.T) {
	dir := writeTree(t, `
	package.json { "name" : "outer", "scripts": {"a": "}\"]"}, "n": [1, -2e3, true, [], {}], "type":"module"}
	inner/package.json {"name":7,"type":"other"}`)
	r := New(Options{Dir: dir})
	for file, want := range map[string]string{"a/b/c.js": ". outer module", "inner/a.js": "inner  ", "node_modules/x/a.js": "none"} {
		p, err := r.Package(filepath.Join(dir, file))
		got := "none"
		if p != nil {
			got = r.pretty(p.Dir) + " " + p.Name + " " + p.Type
		}
		if got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", file, got, err, want)
		}
	}
}

// expectBroken writes a file in which ‸ marks the fault, and checks the error of load.
func expectBroken(t *testing.T, name, content, want string, load func(r *Resolver, file string) error) {
	t.Helper()
	dir := realPath(t.TempDir())
	writeFile(t, filepath.Join(dir, name), strings.Replace(content, "‸", "", 1))
	err, ok := errors.AsType[*Error](load(New(Options{Dir: dir}), filepath.Join(dir, "a.ts")))
	if !ok || err.File != filepath.Join(dir, name) || err.Offset != strings.Index(content, "‸") || !strings.Contains(err.Text, want) {
		t.Errorf("%q: got %#v, want %q", content, err, want)
	}
}

func TestBrokenPackage(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff{\r\n\"a\": 1,‸}": "invalid package.json: invalid character '}'",
		"‸":                      "unexpected end",
		" ‸[]":                   "must hold an object",
		"‸\xff\xfe{\x00}\x00":    "UTF-16",
	} {
		expectBroken(t, "package.json", content, want, func(r *Resolver, file string) error {
			_, err := r.Package(file)
			return err
		})
	}
}

func TestHasSideEffects(t *testing.T) {
	for _, test := range []struct{ field, with, without string }{
		{`true`, "a.js", ""},
		{`"false"`, "a.js", ""},
		{`false`, "", "a.js"},
		{`[]`, "", "a.js"},
		{`["*.css", "setup.js"]`, "a.css x/y/a.css x/setup.js", "a.js a.css/b.js xsetup.js"},
		{`["./a.js", "src/?.js"]`, "a.js src/b.js", "x/a.js src/bc.js x/src/b.js"},
		{`["./src/**/init/*"]`, "src/init/a.js src/a/init/init/b.js", "src/init/a/b.js init/a.js"},
		{`["lib/**", "dist/"]`, "lib/a.js lib/a/b.js dist/a.js", "libs/a.js"},
		{`["{es,cjs/{a,b}}/*.{js,mjs}"]`, "es/x.js cjs/b/x.mjs", "cjs/x.js es/x.ts"},
		{`["./[id].js", "./[a"]`, "[id].js [a", "x.js"},
		{`["` + strings.Repeat("{a,b}", 40) + `"]`, strings.Repeat("ab", 20), "x.js"},
		{`["./@(a|b).js", "./c+(d|e).js", "./f?(g).js", "./h*(i).js"]`, "a.js b.js cdde.js f.js fg.js h.js hii.js", "ab.js c.js fgg.js"},
		{`["./(es|lib)/v{1..3}[!x][[:digit:]].js", "./{é}.js"]`, "es/v1a0.js lib/v3b9.js {é}.js", "es/v4a0.js es/v1x0.js es/v1aa.js é.js"},
		{`["./(group)/a.js"]`, "(group)/a.js group/a.js", "a.js"},
		{`["./!(a).js"]`, "a.js b.js", ""},
		{`["!a.js"]`, "a.js b.js", ""},
		{`["./@(a.js"]`, "b.js", ""},
		{`["./[z-a].js", 1]`, "b.js", ""},
	} {
		p := &Package{Dir: t.TempDir(), sideEffects: value{raw: test.field}}
		for want, files := range map[bool]string{true: test.with, false: test.without} {
			for file := range strings.FieldsSeq(files) {
				if got := p.HasSideEffects(filepath.Join(p.Dir, file)); got != want {
					t.Errorf("%s under %s: got %v", file, test.field, got)
				}
			}
		}
	}
	if !(*Package)(nil).HasSideEffects("a.js") {
		t.Error("a file outside any package has no side effects")
	}
}
