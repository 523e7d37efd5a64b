package main

import (
	"os"
	"syscall"
	"testing"
	"time"
)

// What plugins can do is tested by the projects in testdata/projects. These need a project without packages, or a watch.

func TestBareBinaryTellsOfMissingTools(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	const parses = "{name: 'p', transform(code) { this.parse(code) }}"
	contains(t, p.fail("main.js", "-p", parses), "plugin p, in transform: this.parse needs the package acorn", "npm install --save-dev acorn")
	contains(t, p.fail("main.js", "-p", "absent"), "@rollup/plugin-absent, rollup-plugin-absent, absent")
	p.env = []string{"PATH="}
	contains(t, p.fail("main.js", "-p", parses), "node is not on PATH")
}

func TestWatchKeepsItsPlugins(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.js": "console.log('first', BUILDS);",
		"rollup.config.js": `import fs from 'node:fs';
			let builds = 0;
			export default { input: 'main.js', output: { file: 'dist/out.js' }, plugins: [{
				name: 'count',
				transform: code => (code.includes('exit') ? process.exit(3) : code.replace('BUILDS', ++builds > 1 ? '"again"' : '"fresh"')),
				closeWatcher: () => fs.writeFileSync('closed', ''),
			}] };`,
	})
	// A file that is as new as the first build may have changed during it, and then the config is loaded again.
	for _, name := range []string{"rollup.config.js", "package.json"} {
		p.check(os.Chtimes(p.path(name), time.Time{}, time.Now().Add(-time.Minute)))
	}
	w := p.start(p.feopack("-cw"))
	w.awaitCode("first")
	p.write("main.js", "console.log('second', BUILDS);")
	w.awaitCode(`'second', "again"`)

	p.write("main.js", "exit;")
	w.awaitMessage("plugin count, in transform: Node.js was made to exit")
	p.write("main.js", "console.log('third', BUILDS);")
	w.awaitCode("third")
	w.signal(syscall.SIGTERM, 0)
	equal(t, p.read("closed"), "")
}
