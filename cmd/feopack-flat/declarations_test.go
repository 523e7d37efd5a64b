package main

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

var typedLibrary = files{
	"tsconfig.json":    `{"compilerOptions": {"strict": true, "module": "nodenext", "lib": ["es2022"], "types": []}}`,
	"src/main.ts":      "import type { Size } from './size.js';\nexport default (size: Size) => UNIT;\n",
	"src/size.ts":      "export type Size = 'small';\n",
	"src/globals.d.ts": "declare const UNIT: 'px';\n",
}

func TestDeclarationsOfAllOutputsComeFromOneRun(t *testing.T) {
	t.Parallel()
	p := newProject(t, typedLibrary, files{"feopack.config.mjs": `export default { input: 'src/main.ts', dts: true, output: [
		{ file: 'dist/index.mjs' },
		{ file: 'dist/index.cjs', format: 'cjs', sourcemap: 'inline' },
		{ file: 'dist/types/index.d.ts' },
		{ file: 'dist/plain.js', dts: false },
	] };`})
	startOracle(t).install(p)
	p.succeed("-c")
	equal(t, p.list("dist"), []string{"index.cjs", "index.d.cts", "index.d.mts", "index.mjs", "plain.js", "types/index.d.ts"})
	equal(t, p.read("node_modules/typescript/bin/runs"), ".")
	equal(t, p.read("dist/types/index.d.ts"), p.read("dist/index.d.mts"))
	contains(t, p.read("dist/index.d.cts"), "export = _default;", "sourceMappingURL=data:")
}

func TestDeclarationsFollowEdits(t *testing.T) {
	t.Parallel()
	p := newProject(t, typedLibrary)
	startOracle(t).install(p)
	// The tsconfig.json includes this output, which must count neither as a source nor as an input.
	w := p.start(p.feopack("src/main.ts", "--dts", "-o", "out.js", "--watch"))
	await := func(part string) {
		t.Helper()
		w.await(func(messages string) bool {
			return strings.Contains(messages, "built in") && strings.Contains(p.read("out.d.ts"), part)
		})
	}
	await("'small'")
	p.write("src/size.ts", "export type Size = 'large';\n")
	await("'large'")
	p.write("src/globals.d.ts", "declare const UNIT: 'em';\n")
	await(`"em"`)
	p.write("src/size.ts", "export type Other = 1;\n")
	w.awaitMessage(`src/main.ts:1:15: error: src/size.ts does not export "Size"`)
	p.write("src/size.ts", "export type Size = 'mended';\n")
	await("'mended'")
}

func TestDeclarationsNeedAPlace(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"main.ts": "export const a = 1;", "types.d.ts": "\uFEFFexport const a: 1;\r\n"})
	contains(t, p.fail("main.ts", "--dts"), "--file or --dir")
	equal(t, p.succeed("types.d.ts"), "declare const a: 1;\n\nexport { a };\n")
	contains(t, p.fail("types.d.ts", "--dir", "."), "types.d.ts", "is an input")
}

// slowCompiler is a "typescript" whose command never ends.
var slowCompiler = files{
	"node_modules/typescript/package.json": `{"version": "5.9.3"}`,
	"node_modules/typescript/bin/tsc":      "require('node:fs').writeFileSync('started', ''); setInterval(() => {}, 1000);",
}

func TestFailedBuildEndsTheCompiler(t *testing.T) {
	t.Parallel()
	p := newProject(t, slowCompiler, files{"main.ts": "import './missing.js';"})
	leftOver := p.ownTemporaryFolder()
	contains(t, p.fail("main.ts", "--dts", "-d", "dist"), "missing.js")
	equal(t, len(leftOver()), 0)
}

func TestSignalEndsTheCompiler(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signals to send")
	}
	t.Parallel()
	p := newProject(t, slowCompiler, files{"main.ts": "export const a = 1;"})
	leftOver := p.ownTemporaryFolder()
	build := p.start(p.feopack("main.ts", "--dts", "-d", "dist"))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(p.path("started")); err == nil {
			break
		}
	}
	build.signal(os.Interrupt, 1)
	equal(t, len(leftOver()), 0)
	equal(t, p.list("dist"), nil)
}

func TestCrashOfTheCompilerIsReported(t *testing.T) {
	t.Parallel()
	p := newProject(t, slowCompiler, files{"main.ts": "export const a = 1;", "node_modules/typescript/bin/tsc": "throw new Error('out of luck');"})
	contains(t, p.fail("main.ts", "--dts", "-d", "dist"), "main.ts: error: cannot run tsc", "out of luck")
}
