package main

import (
	"os"
	"testing"
)

func TestConfigShapes(t *testing.T) {
	t.Parallel()
	const object = `{ input: 'main.js', output: { file: 'dist/out.js' } }`
	for name, config := range map[string]files{
		"object":         {"feopack.config.js": "export default " + object},
		"array":          {"feopack.config.mjs": "export default [false, Promise.resolve(" + object + ")]"},
		"async function": {"rollup.config.js": "export default async () => (" + object + ")"},
		"CommonJS":       {"rollup.config.cjs": "module.exports = " + object},
		"compiled":       {"rollup.config.cjs": "exports.__esModule = true; exports.default = " + object},
		"TypeScript":     {"feopack.config.ts": "import c from './c.js'; export default c as object", "c.ts": "export default " + object},
		"open timer":     {"feopack.config.js": "setInterval(() => {}, 1000); export default " + object},
		"ours first":     {"feopack.config.cjs": "module.exports = " + object, "rollup.config.js": "throw 1"},
		"JSON":           {"feopack.config.json": "\ufeff{\r\n// note\r\n\"input\": \"main.js\", \"output\": {\"file\": \"dist/out.js\"},}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, counter, config)
			stdout, stderr := p.run(p.feopack("-c"), 0)
			equal(t, stdout+stderr, "")
			equal(t, p.read("dist/out.js"), p.succeed("main.js"))
		})
	}
}

func TestConfigSeesFlagsAndEnvironment(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.js": "import 'Lodash/map'; console.log(SEEN);",
		"build/my.js": `export default flags => {
			console.log('from the config');
			const { A, B } = process.env;
			return { input: 'main.js', external: /^lodash\//i, define: { SEEN: JSON.stringify([A, B, flags.configDebug, flags.configMode, flags.format]) } };
		}`,
	})
	stdout, stderr := p.run(p.feopack("-c", "build/my.js", "--environment", "A,B:x:y", "--configDebug", "--configMode", "fast", "-f", "es"), 0)
	equal(t, stderr, "from the config\n")
	contains(t, stdout, "Lodash/map", `["true","x:y",true,"fast","es"]`)
}

func TestConfigAsCommonJS(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{
		"package.json": `{"type": "module", "main": "dist/out.js"}`,
		"rollup.config.js": `import pkg from './package.json';
			export default { input: require('path').join(__dirname, 'main.js'), output: { file: pkg.main } };`,
	})
	contains(t, p.fail("-c"), "--bundleConfigAsCjs")
	p.succeed("-c", "--bundleConfigAsCjs")
	equal(t, p.node("dist/out.js"), "1")
}

func TestTypeScriptConfigKeepsItsPlaces(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{
		"tools/paths.ts":   `export const input: string = require('url').fileURLToPath(new URL('../main.js', import.meta.url));`,
		"tools/folder.cjs": `exports.folder = require('path').basename(__dirname);`,
		"feopack.config.ts": `import { input } from './tools/paths.js';
import { folder } from './tools/folder.cjs';
interface Gone {
  a: 1;
}
if (process.argv.includes('--configFail')) throw new Error('asked to');
export default { input, output: { file: folder + '.out.js' } };`,
		"my config/script.cts": `export = { input: require('path').join(__dirname, '../main.js') };`,
	})
	p.succeed("-c")
	equal(t, p.node("tools.out.js"), "1")
	contains(t, p.fail("-c", "--configFail"), "feopack.config.ts:6:50: error: the config failed: Error: asked to")
	equal(t, p.evaluate(p.succeed("-c", "my config/script.cts")), "1")
}

func TestOnlyJSONConfigsWorkWithoutNode(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{"a.json": `{"input": "main.js"}`, "a.js": "export default {}"})
	p.env = []string{"PATH="}
	contains(t, p.succeed("-c", "a.json"), "increment()")
	contains(t, p.fail("-c", "a.js"), "a.js: error: this config needs Node.js")
}

func TestNothingIsWrittenUnlessAllSucceed(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{
		"other.js":     "export const = 1;",
		"dist/main.js": "old",
		"feopack.config.json": `[
			{"input": "main.js", "output": [{"file": "dist/main.js"}, {"file": "dist/main.cjs", "format": "cjs"}]},
			{"input": "other.js", "output": {"file": "dist/other.js"}}]`,
	})
	contains(t, p.fail("-c"), "other.js:1:14: error: ")
	equal(t, p.list("dist"), []string{"main.js"})
	equal(t, p.read("dist/main.js"), "old")

	p.write("other.js", "console.log(2);")
	p.succeed("-c")
	equal(t, p.node("dist/main.js")+p.node("dist/main.cjs")+p.node("dist/other.js"), "112")
}

// Builds share a cache, which must not carry one build's resolution into the next.
func TestConfigsKeepTheirOwnInputOptions(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.js":                       "import where from 'dep'; console.log(where);",
		"node_modules/dep/package.json": `{"type": "module", "exports": {"browser": "./b.js", "default": "./d.js"}}`,
		"node_modules/dep/b.js":         "export default 'in a browser';",
		"node_modules/dep/d.js":         "export default 'elsewhere';",
		"feopack.config.json": `[
			{"input": "main.js", "platform": "browser", "output": {"file": "browser.js"}},
			{"input": "main.js", "external": "dep", "output": {"file": "external.js"}},
			{"input": "main.js", "output": {"file": "neutral.js"}}]`,
	})
	p.succeed("-c")
	contains(t, p.read("browser.js"), "in a browser")
	lacks(t, p.read("external.js"), "in a browser", "elsewhere")
	contains(t, p.read("neutral.js"), "elsewhere")
}

func TestBadConfigs(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ config, want string }{
		"throws":         {"\nconst a = null;\n  a.b;", "rollup.config.js:3:5: error: the config failed: TypeError: "},
		"throws text":    {"throw 'no'", "the config failed: Error: no"},
		"syntax":         {"export default {\n  input: 'a' 'b' }", "rollup.config.js:2:14: error: "},
		"exits":          {"process.exit(3)", "ended with exit code 3"},
		"no export":      {"export const a = 1", "exports no config"},
		"circular":       {"const c = {}; c.c = c; export default c", "circular"},
		"unknown key":    {"export default {\n  input: 'main.js',\n  output: { fromat: 'es' } }", "rollup.config.js:3:13: error: unknown option \"output.fromat\""},
		"not there":      {"import a from '@rollup/plugin-commonjs';\nimport b from 'rollup-plugin-terser';", "@rollup/plugin-commonjs: install it, or remove it; CommonJS is built in\n  rollup-plugin-terser: install it, or use minify: true"},
		"rollup":         {"import { defineConfig } from 'rollup';", `import defineConfig from "feopack-flat"`},
		"two printed":    {"export default { input: 'main.js', output: [{}, { format: 'cjs' }] }", "2 outputs cannot share standard output"},
		"over itself":    {"export default { input: 'main.js', output: { file: './rollup.config.js' } }", "would overwrite the config"},
		"over a source":  {"export default [{ input: 'main.js', output: { file: 'x.js' } }, { input: 'counter.js', output: { file: 'main.js' } }]", "main.js"},
		"one file twice": {"export default [{ input: 'main.js', output: { file: 'x.js' } }, { input: 'counter.js', output: { file: 'x.js' } }]", "x.js"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, counter, files{"rollup.config.js": test.config})
			stderr := p.fail("-c")
			contains(t, stderr, test.want)
			lacks(t, stderr, "    at ")
			equal(t, p.list("."), []string{"counter.js", "main.js", "package.json", "rollup.config.js"})
		})
	}
}

func TestMissingConfig(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	contains(t, p.fail("-c"), "there is no config file")
	contains(t, p.fail("-c", "gone.js"), "gone.js: error: cannot read the config")
	p.check(os.Mkdir(p.path("folder.json"), 0o777))
	contains(t, p.fail("-c", "folder.json"), "folder.json: error: cannot read the config")
}
