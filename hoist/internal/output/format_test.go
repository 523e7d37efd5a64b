package output_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph/graphtest"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

// cycle is two entries that import each other, and call and read each other while they load.
var cycle = files{
	"a.js": `import { fromB, late } from './b.js';
		export function hoisted() { return 'hoisted'; }
		export let count = 0
		export const early = fromB();
		export function bump() { [count] = [count + 1]; return count++; }
		export * as all from './b.js';
		export * from 'external';
		export default () => import('./lazy.js');
		console.log(early, late);`,
	"b.js": `import { count } from './a.js';
		export const fromB = () => 'count ' + count, late = 'late';
		export { count as again };`,
	"lazy.js":    "import value from './legacy.cjs'; import { count } from './a.js'; export const text = value + count;",
	"legacy.cjs": "module.exports = 'legacy';",
}

const useCycle = `.then(async a => { a.bump(); console.log(a.count, a.all.again, a.outside, (await a.default()).text); })`

func requirePackage(t *testing.T, name string) string {
	if testing.Short() {
		t.Skip("it needs a package")
	}
	return "require(" + syntax.Quote(filepath.Join(packages.Dir(t), name)) + ")"
}

func TestSystemJSLoadsACycle(t *testing.T) {
	sources := maps.Clone(cycle)
	sources["b.js"] += "import { hoisted } from './a.js'; console.log(await hoisted());"
	for _, table := range []bool{false, true} {
		b := newBuild(t, format.System, sources, "a.js", "b.js")
		b.table, b.format.Paths = table, map[string]string{"external": "./external.js"}
		b.prints(requirePackage(t, "systemjs")+`.System.import(require('url').pathToFileURL('a.js').href)`+useCycle,
			files{"external.js": "System.register([], exports => ({ execute() { exports({ outside: 'outside', count: 'hidden' }); } }));"},
			"hoisted\ncount 0 late\n2 2 outside legacy2")
	}
}

func TestRequireJSLoadsACycle(t *testing.T) {
	b := newBuild(t, format.AMD, cycle, "a.js", "b.js")
	b.prints(`new Promise(resolve => `+requirePackage(t, "requirejs")+`.config({ baseUrl: '.' })(['a'], resolve))`+useCycle,
		files{"external.js": "define({ outside: 'outside' });"}, "count 0 late\n2 2 outside legacy2")
}

func TestAMDLeavesMoreToTheLoaderOnRequest(t *testing.T) {
	b := newBuild(t, format.AMD, files{"main.js": "import('external').then(all => console.log(import.meta.url, all.default));"})
	b.format.AMD.LoadsExternals = true
	b.prints(`const given = { module: { uri: 'js/main.js' }, require: ([id], resolve) => resolve('the ' + id) };
		const page = { console, URL, document: { baseURI: 'https://example.com/a/' }, define: (ids, factory) => factory(...ids.map(id => given[id])) };
		require('vm').runInNewContext(require('fs').readFileSync('main.js', 'utf8'), page);`, nil, "https://example.com/a/js/main.js the external")
}

func TestUMDOptions(t *testing.T) {
	for _, source := range []string{"export const answer = 42;", "export default { answer: 42 };"} {
		b := newBuild(t, format.UMD, files{"main.js": source})
		b.format.Name, b.format.NoConflict, b.format.AMD = "my.Lib", true, format.AMDOptions{AutoID: true, BasePath: "base", Define: "register"}
		b.prints(`const run = page => (require('vm').runInNewContext(require('fs').readFileSync('main.js', 'utf8'), page), page);
			run({ register: Object.assign(id => console.log(id), { amd: {} }) });
			const { my } = run({ my: { Lib: 'earlier' } });
			console.log(my.Lib.noConflict().answer, my.Lib);`, nil, "base/main\n42 earlier")
	}
}

func TestScriptOptions(t *testing.T) {
	b := newBuild(t, format.CJS, files{
		"main.js":  "export * as tools from './tools.js'; export { n } from 'external'; export function self() { return this; } export const load = name => [import('external'), import(name)];",
		"tools.js": "export const hammer = 1;",
	})
	external := files{"node_modules/external/index.js": "exports.n = 1;", "node_modules/external/index.mjs": "export const n = 'imported';",
		"node_modules/external/package.json": `{"exports": {"import": "./index.mjs", "require": "./index.js"}}`}
	const script = `const lib = require('./main.js'), { self } = lib;
		require('external').n++;
		Promise.all(lib.load('external')).then(all => console.log(typeof self(), Object.isExtensible(lib.tools), lib.n, all.map(m => m.n).join(), lib[Symbol.toStringTag]));`
	b.prints(script, external, "undefined false 2 imported,imported undefined")
	b.format.Sloppy, b.format.NoFreeze, b.format.StaticExternals, b.format.RequireInCJS, b.format.GeneratedCode.Symbols = true, true, true, true, true
	b.prints(script, external, "object true 1 2,2 Module")
}

func TestInteropOfEachExternal(t *testing.T) {
	var source strings.Builder
	interops, externals := map[string]format.Interop{}, files{}
	for i, interop := range []format.Interop{format.InteropDefault, format.InteropDefaultOnly, format.InteropAuto, format.InteropCompat, format.InteropESModule} {
		fmt.Fprintf(&source, "import d%d, * as n%[1]d from 'external/%[1]d'; console.log(typeof d%[1]d, Object.keys(n%[1]d).join());\n", i)
		interops[fmt.Sprint("external/", i)], externals[fmt.Sprintf("node_modules/external/%d.js", i)] = interop, "exports.default = 1; exports.x = 2;"
	}
	b := newBuild(t, format.CJS, files{"main.js": source.String()})
	b.format.Interops = interops
	b.prints("require('./main.js')", externals, "object default,x\nobject default\nobject default,x\nnumber default,x\nnumber default,x")
}

func TestSyntheticExportsAndContext(t *testing.T) {
	for _, kind := range []format.Format{format.ES, format.CJS} {
		for _, table := range []bool{false, true} {
			b := newBuild(t, kind, files{
				"main.js": `import { made, bump } from './a.js'; export { made };
					bump(); import('./a.js').then(all => console.log(made, all.made, all.own, this.abs(-1)));`,
				"a.js": "export const rest = {}, own = 'own'; rest.made = 1; rest.bump = () => rest.made++;",
			})
			b.graph.Modules[graphtest.Find(t, b.graph, "a.js")].SyntheticExports = "rest"
			b.graph.Modules[graphtest.Find(t, b.graph, "main.js")].Context = "globalThis.Math"
			b.table = table
			b.prints("import('./main.js')", nil, "2 2 own 1")
		}
	}
}

func TestModuleHooks(t *testing.T) {
	for _, kind := range []format.Format{format.ES, format.CJS} {
		b := newBuild(t, kind, files{
			"main.js": "const URL = 1; console.log(URL, import.meta.answer, import.meta.file.endsWith('/a%23b.txt')); import('./lazy.js').then(lazy => console.log(lazy.default));",
			"lazy.js": "export default 'lazy';",
		})
		b.output.Addons.Intro = "const load = (file, note) => (console.log(note), import(file));"
		b.format.Hooks.ImportMeta = func(_ *format.Module, property string) format.MetaValue {
			return map[string]format.MetaValue{"answer": {Code: "42"}, "file": {FileName: "a#b.txt"}}[property]
		}
		b.format.Hooks.DynamicImport = func(_ *format.Module, _ graph.ModuleID, file *format.File) (string, string, bool) {
			return "load(", ", '" + file.Chunk.Name + " note')", true
		}
		b.prints("import('./main.js')", nil, "1 42 true\nlazy note\nlazy")
	}
}
