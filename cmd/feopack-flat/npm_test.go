package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
)

func TestNPMPackage(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a release binary")
	}
	t.Parallel()
	npm := &project{t: t, dir: repository(t, "npm")}
	// The test cache sees only the files that the test itself reads.
	for _, name := range []string{"index.cjs", "binary.cjs", "bin/feopack-flat.cjs", "scripts/compile.mjs", "scripts/prepack.mjs"} {
		npm.read(name)
	}
	var manifest struct{ Version string }
	npm.check(json.Unmarshal([]byte(npm.read("package.json")), &manifest))
	packed := t.TempDir()
	npm.run(npm.command("npm", "pack", "--ignore-scripts=false", "--pack-destination", packed), 0)

	installed := newProject(t, counter, files{
		"package.json": "{}",
		"src/index.ts": "export { n, increment } from '../counter.js';\nexport const double = (x: number): number => 2 * x;\n",
		"index.html":   `<script src="dist/lib.min.js"></script>`,
		"rollup.config.js": `import { defineConfig } from 'feopack-flat';
			export default defineConfig({
				input: 'src/index.ts',
				output: [
					{ file: 'dist/lib.mjs', sourcemap: true },
					{ file: 'dist/lib.cjs', format: 'cjs' },
					{ file: 'dist/lib.min.js', format: 'umd', name: 'Lib', minify: true },
				],
			});`,
	})
	installed.env = []string{"npm_config_offline=true", "npm_config_update_notifier=false", "npm_config_cache=" + t.TempDir()}
	installed.run(installed.command("npm", "install", "--ignore-scripts", "--no-audit", filepath.Join(packed, "feopack-flat-"+manifest.Version+".tgz")), 0)
	in := func(t *testing.T) *project { return &project{t: t, dir: installed.dir, env: installed.env} }

	t.Run("command", func(t *testing.T) {
		p := in(t)
		stdout, _ := p.run(p.command("npx", "feopack-flat", "--version"), 0)
		equal(t, stdout, "feopack-flat "+manifest.Version+"\n")
		p.run(p.command("npx", "feopack-flat", "gone.js"), 1)
		p.run(p.command("npx", "feopack-flat", "-c", "rollup.config.js"), 0)

		const use = "(lib.increment(), lib.double(lib.n))"
		equal(t, p.evaluate("import * as lib from './dist/lib.mjs'; console.log("+use+")"), "2")
		equal(t, p.node("--print", "const lib = require('./dist/lib.cjs');"+use), "2")
		page := browser.Open(t, p.dir)
		page.Load("index.html")
		equal(t, page.Evaluate("(lib => "+use+")(Lib)"), "2")
	})
	t.Run("signal", func(t *testing.T) {
		p := in(t)
		w := p.start(p.command("node", "node_modules/feopack-flat/bin/feopack-flat.cjs", "main.js", "-o", "dist/out.js", "-w"))
		w.awaitCode("increment")
		w.signal(syscall.SIGTERM, 0)
	})
	t.Run("API", func(t *testing.T) {
		p := in(t)
		script, err := os.ReadFile("testdata/api.test.mjs")
		p.check(err)
		p.write("api.test.mjs", string(script))
		p.node("api.test.mjs")
	})
}

func TestPlatformPackage(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a release binary")
	}
	t.Parallel()
	npm := &project{t: t, dir: repository(t, "npm")}
	npm.read("scripts/release.mjs") // for the test cache
	release := t.TempDir()
	npm.node("scripts/release.mjs", release, npm.node("--print", "process.platform + '-' + process.arch"))
	tarballs, err := filepath.Glob(filepath.Join(release, "*.tgz"))
	npm.check(err)

	p := newProject(t, files{"package.json": "{}", "main.js": "console.log(6 * 7);"})
	p.env = []string{"npm_config_offline=true", "npm_config_update_notifier=false", "npm_config_cache=" + t.TempDir()}
	p.run(p.command("npm", append([]string{"install", "--ignore-scripts", "--no-audit"}, tarballs...)...), 0)
	command := filepath.Join(p.dir, "node_modules", ".bin", "feopack-flat")
	p.run(p.command(command, "main.js", "-o", "out.js"), 0)
	equal(t, p.node("out.js"), "42")

	p.check(os.RemoveAll(filepath.Join(p.dir, "node_modules", "@feopack-flat")))
	if _, stderr := p.run(p.command(command, "main.js"), 1); !strings.Contains(stderr, "the package @feopack-flat/") {
		t.Errorf("without the platform's package, the command says %q", stderr)
	}
}
