package main

import (
	"os"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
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
	t.Parallel()
	p := &project{t: t, dir: t.TempDir()}
	p.check(os.CopyFS(p.dir, os.DirFS(repository(t, "docs/example"))))
	p.check(os.RemoveAll(p.path("dist")))
	_, stderr := p.run(p.feopack("-c"), 0)
	equal(t, stderr, "")

	const use = "console.log(t.format(t.parse('90m 1500ms'), { precision: t.Unit.Second }), t.version)"
	equal(t, p.evaluate("import * as t from 'timespan';"+use), "1h 30m 1s 1.0.0")
	equal(t, p.node("--input-type=commonjs", "--eval", "const t = require('timespan');"+use), "1h 30m 1s 1.0.0")
	page := browser.Open(t, p.dir)
	page.Load("index.html")
	equal(t, page.Evaluate("document.querySelector('output').value"), "1h 30m 45s")
}
