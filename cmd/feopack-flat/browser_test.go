package main

import (
	"os"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

func TestScriptTags(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{
		"lib.js": `import prefix from 'prefix';
			export { n, increment } from './counter.js';
			export const greet = name => prefix + name;
			export const strict = (function () { return this === undefined; })();
			export const url = import.meta.url;`,
		"index.html": `<script>var Prefix = 'hello ';</script><script src="umd.js"></script><script src="iife.js"></script>`,
	})
	p.succeed("lib.js", "-f", "umd", "-n", "Umd", "-g", "prefix:Prefix", "-o", "umd.js")
	p.succeed("lib.js", "-f", "iife", "-n", "My.Iife", "-g", "prefix:Prefix", "-o", "iife.js")

	page := browser.Open(t, p.dir)
	page.Load("index.html")
	for global, file := range map[string]string{"Umd": "umd.js", "My.Iife": "iife.js"} {
		got := page.Evaluate("(lib => (lib.increment(), [lib.n, lib.greet('you'), lib.strict, lib.url]))(" + global + ")")
		equal(t, got, "1,hello you,true,"+page.URL(file))
	}
	equal(t, page.Evaluate("typeof increment"), "undefined")
}

func TestExampleLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("runs tsc")
	}
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	p.check(os.CopyFS(p.path("src"), os.DirFS(repository(t, "docs/example/src"))))
	example := &project{t: t, dir: repository(t, "docs/example")}
	for _, name := range []string{"package.json", "tsconfig.json", "index.html"} {
		p.write(name, example.read(name))
	}
	p.check(os.Symlink(packages.Dir(t), p.path("node_modules")))
	p.succeed("--library", "--clean", "--sourcemap", "--failAfterWarnings")

	const use = "console.log(t.format(t.parse('90m 1500ms'), { precision: t.Unit.Second }))"
	equal(t, p.evaluate("import * as t from 'timespan';"+use), "1h 30m 1s")
	equal(t, p.node("--input-type=commonjs", "--eval", "const t = require('timespan');"+use), "1h 30m 1s")
	contains(t, p.read("dist/index.d.cts"), "function badge(milliseconds: number): HTMLElement;")
	page := browser.Open(t, p.dir)
	page.Load("index.html")
	equal(t, page.Evaluate("document.querySelector('time').textContent"), "1h 30m 45s")
	equal(t, page.Evaluate("(style => style.fontWeight + ' ' + style.backgroundColor)(getComputedStyle(document.querySelector('time')))"), "700 rgb(227, 236, 250)")
}
