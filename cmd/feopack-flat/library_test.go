package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestLibrarySharesChunksWithItsCommand(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"package.json": `{"name": "lib", "type": "module", "bin": {"one": "bin/one.js", "two": "dist/two.js"},
			"exports": {".": "./dist/index.js", "./more": "./dist/more.mjs"}, "devDependencies": {"where": "1"}}`,
		"src/shared.js":     "export class Shared { mark = 'SHARED'; }",
		"src/index.js":      "export { Shared } from './shared.js';",
		"src/more.js":       "import { Shared } from 'lib'; import 'lib/unexported'; export const made = new Shared();",
		"src/one.js":        "#!/usr/bin/env node\nimport { Shared } from './shared.js'; console.log(new Shared().mark);",
		"src/unexported.js": "",
		"jsconfig.json":     `{"compilerOptions": {"paths": {"lib/*": ["./src/*"]}}}`,
		"src/two.js":        "console.log('two');",

		"node_modules/where/package.json": `{"type": "module", "exports": {"node": "./node.js", "default": "./other.js"}}`,
		"node_modules/where/node.js":      "export default 'node';",
		"node_modules/where/other.js":     "export default 'other';",
	})
	_, stderr := p.run(p.feopack("--library"), 0)
	contains(t, stderr, "bin/one.js", "dist/more.mjs", " B\n", "built in")
	lacks(t, stderr, "warning")
	equal(t, p.list("bin"), []string{"one.js"})
	lacks(t, p.read("bin/one.js"), "SHARED")
	equal(t, p.evaluate("import { Shared } from 'lib'; import { made } from 'lib/more'; console.log(made instanceof Shared)"), "true")
	stdout, _ := p.run(p.command(p.path("dist/two.js")), 0)
	equal(t, stdout, "two\n")

	// A package may differ by platform, so the command no longer shares the portable code.
	p.write("src/shared.js", "import where from 'where'; export class Shared { mark = where; }")
	p.succeed("--library")
	equal(t, p.node("bin/one.js"), "node")
	equal(t, p.evaluate("import { Shared } from 'lib'; console.log(new Shared().mark)"), "other")
}

func TestLibraryWritesAllOrNone(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"package.json":  `{"exports": {".": "./dist/index.js", "./web": {"browser": "./dist/web.mjs"}}}`,
		"src/index.js":  "export const a = 1;",
		"src/web.js":    "export const b = ;",
		"dist/stale.js": "",
	})
	contains(t, p.fail("--library", "--clean"), "src/web.js:1:18: error")
	equal(t, p.list("dist"), []string{"stale.js"})
	contains(t, p.fail("--library", "-f", "cjs"), `--library takes no "format"`)
}

func TestLibraryInWatchMode(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"package.json": `{"type": "module", "exports": {"./*": "./dist/*.js"}}`})
	w := p.start(p.feopack("--library", "--watch"))
	lists := func(name string) func(string) bool {
		return func(messages string) bool { return strings.Contains(messages, "  "+name) }
	}
	contains(t, w.readUntil("waiting for changes"), "there is no source for dist/*.js")
	p.write("src/a.js", "export default 'a';")
	w.await(lists("dist/a.js"))
	p.write("src/b.js", "export default 'b';")
	w.await(lists("dist/b.js"))
	p.write("package.json", `{"type": "module", "exports": {"./*": "./dist/*.cjs"}}`)
	w.await(lists("dist/b.cjs"))
	equal(t, p.node("--print", "require('./dist/b.cjs')"), "b")
}

func TestCleanRemovesOnlyStaleOutput(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{"dist/old/a.js": "", "dist/old.d.ts": "", "dist/.git/HEAD": "", "notes/mine.txt": "", "served/main.js": ""})
	for link, target := range map[string]string{"dist/notes": "../notes", "dist/main.js": "../served/main.js"} {
		if err := os.Symlink(target, p.path(link)); err != nil {
			t.Skip("symbolic links are not available:", err)
		}
	}
	p.succeed("main.js", "-d", "dist", "--clean")
	equal(t, p.list("dist"), []string{".git/HEAD", "main.js"})
	equal(t, p.list("notes"), []string{"mine.txt"})
	equal(t, p.node("served/main.js"), "1")
}

func TestCleanRefusesFoldersOfSources(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.ts":               "import type { T } from './types/t'; import './lib/a.js';",
		"lib/a.js":              "",
		"types/t.ts":            "",
		"other/in/package.json": "{}",
		"tools/build.json":      `{"input": "main.ts", "clean": true, "output": {"dir": "tools"}}`,
	})
	p.check(os.Symlink("lib", p.path("linked")))
	before := p.list(".")
	for flags, want := range map[string]string{
		"-o out.js": "the working folder", "-d ..": "the working folder", "-d lib": "the input lib/a.js", "-o linked/out.js": "the input lib/a.js",
		"-d types": "types/t.ts", "-d other": "other/in/package.json", "-c tools/build.json": "the config file",
	} {
		contains(t, p.fail(slices.Concat([]string{"main.ts", "--clean"}, strings.Fields(flags))...), want)
	}
	equal(t, p.list("."), before)
}
