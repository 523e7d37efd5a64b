package main

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/compare"
)

func (p *project) compare(exitCode int, args ...string) (c compare.Comparison, notes []string) {
	p.t.Helper()
	before := p.list(".")
	stdout, _ := p.run(p.feopack(append([]string{"compare", "--json", "--runs=1"}, args...)...), exitCode)
	p.check(json.Unmarshal([]byte(stdout), &c))
	if !slices.Contains(args, "--keep") {
		equal(p.t, p.list("."), before)
	}
	for _, note := range c.Notes {
		notes = append(notes, note.Code)
	}
	return c, notes
}

var allAgree = compare.Agreement{Output: new(true), ExitCode: new(true), Exports: new(true)}

func TestCompareAgrees(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{
		"lib/node_modules/dep/index.js": "module.exports = 'external';",
		"lib/data.txt":                  "beside the entry",
		"lib/index.js": `import dep from 'dep';
			import { readFileSync } from 'node:fs';
			import '../main.js';
			export * as counter from '../counter.js';
			export class Thing {}
			console.log(dep, readFileSync(new URL('data.txt', import.meta.url), 'utf8'));
			console.error(new Error('logged, with a stack'), import.meta.url);
			process.exitCode = 3;`,
	})
	for _, format := range []string{"es", "cjs", "umd"} {
		c, notes := p.compare(0, "lib/index.js", "-e", "dep", "-f", format, "--platform=node")
		equal(t, c.Verdict, compare.Agree)
		equal(t, []compare.Agreement{c.Flat.Agrees, c.Table.Agrees}, []compare.Agreement{allAgree, allAgree})
		equal(t, c.Table.Run.ExitCode, new(3))
		equal(t, notes, nil)
	}
	contains(t, p.succeed("compare", "main.js", "--runs", "1"), "sources        flat       table\n", "gzip bytes", "median load time", "same        same\n")
}

func TestCompareShowsDifferences(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"main.js": `const bundled = typeof BUNDLED !== 'undefined';
		console.log('same\n' + bundled + '\nafter');
		export const value = { bundled };
		process.exitCode = +bundled;`})
	args := []string{"main.js", "--define", "BUNDLED=1"}
	c, notes := p.compare(1, args...)
	equal(t, notes, []string{"bundles-only", "treeshake", "platform"})
	equal(t, c.Verdict, compare.Differ)
	equal(t, c.Differences[:3], []compare.Difference{
		{Bundle: "flat", Aspect: "stdout", Line: 2, Expected: []string{"false", "after"}, Actual: []string{"true", "after"}},
		{Bundle: "flat", Aspect: "exitCode", Line: 1, Expected: []string{"0"}, Actual: []string{"1"}},
		{Bundle: "flat", Aspect: "exports", Line: 1, Expected: []string{`"value": object { "bundled": false }`}, Actual: []string{`"value": object { "bundled": true }`}},
	})
	stdout, _ := p.run(p.feopack(append([]string{"compare", "--runs=1"}, args...)...), 1)
	contains(t, stdout, "DIFFERS", "table: stdout differs at line 2\n  sources | false\n          | after\n  table   | true\n")
}

func TestCompareDoesWhatItCan(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		main    string
		args    []string
		verdict compare.Verdict
		notes   []string
	}{
		"extensionless import": {"import './counter';", nil, compare.Agree, []string{"sources-not-runnable"}},
		"missing external":     {"import 'gone';", []string{"-e", "gone"}, compare.NotCompared, []string{"sources-not-runnable", "bundles-not-runnable"}},
		"own syntax error":     {"JSON.parse('{');", nil, compare.Agree, []string{"failed"}},
		"random":               {"console.log(Math.random()); export const r = Math.random();", []string{"--runs=2"}, compare.Agree, []string{"varies", "varies"}},
		"endless":              {"for (;;);", []string{"--timeout", "0.3"}, compare.Agree, []string{"timed-out"}},
		"script":               {"console.log(1);", []string{"-f", "iife"}, compare.NotCompared, []string{"format-not-runnable"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, notes := newProject(t, counter, files{"main.js": test.main}).compare(0, append(test.args, "main.js")...)
			equal(t, c.Verdict, test.verdict)
			equal(t, notes, test.notes)
		})
	}
}

func TestCompareSizesOnly(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{"writes.js": "import fs from 'node:fs'; fs.writeFileSync('ran', '');"})
	c, _ := p.compare(0, "writes.js", "--no-run")
	equal(t, c.Verdict, compare.NotCompared)

	p.env = []string{"PATH="}
	c, notes := p.compare(0, "main.js", "--keep", "kept")
	equal(t, notes, []string{"no-node"})
	equal(t, []int{c.Flat.Bytes, c.Table.Bytes}, []int{len(p.read("kept/flat.mjs")), len(p.read("kept/table.mjs"))})
	if c.Flat.RuntimeBytes != 0 || c.Table.RuntimeBytes == 0 || c.Table.GzipBytes >= c.Table.Bytes {
		t.Errorf("unlikely sizes: %+v, %+v", c.Flat, c.Table)
	}
}

func TestCompareKeepsItsJSONKeys(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	var top map[string]any
	p.check(json.Unmarshal([]byte(p.succeed("compare", "main.js", "--json", "--runs=1")), &top))
	keys := func(object any) []string { return slices.Sorted(maps.Keys(object.(map[string]any))) }
	equal(t, keys(top), []string{"baseline", "differences", "entry", "flat", "notes", "sources", "table", "verdict", "version"})
	equal(t, keys(top["flat"]), []string{"agrees", "buildMs", "bytes", "file", "gzipBytes", "run", "runtimeBytes"})
	equal(t, keys(top["flat"].(map[string]any)["agrees"]), []string{"exitCode", "exports", "output"})
	equal(t, keys(top["sources"]), []string{"exitCode", "loadMs", "timedOut"})
}

func TestCompareRefuses(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	contains(t, p.fail("compare"), "one entry file")
	contains(t, p.fail("compare", "main.js", "counter.js"), "one entry file")
	contains(t, p.fail("compare", "gone.js"), "gone.js")
	contains(t, p.fail("compare", "main.js", "--runs=0"), "--runs must be")
	contains(t, p.fail("compare", "main.js", "--timeout=1m"), "--timeout must be")
	contains(t, p.fail("compare", "main.js", "-o", "out.js"), "-o is not a flag of feopack-flat compare")
}
