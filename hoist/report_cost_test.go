package hoist_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/hoist/internal/report"
)

// randomLibrary returns the entries main.js and other.js, and modules whose exports use each other, and a few of which have effects.
func randomLibrary(seed uint64) tree {
	random := rand.New(rand.NewPCG(seed, 0))
	filler := func() string { return strings.Repeat("x", 300+random.IntN(1500)) }
	sources := tree{"old.cjs": "module.exports = '" + filler() + "';"}
	for m := range 6 {
		var imports, body string
		for d := range 4 {
			name, used := fmt.Sprintf("v%d_%d", m, d), "null"
			if m > 0 && random.IntN(3) > 0 {
				from := random.IntN(m)
				used = fmt.Sprintf("used%d", d)
				imports += fmt.Sprintf("import { v%d_%d as %s } from './m%d.ts';\n", from, random.IntN(4), used, from)
			}
			forms := []string{
				"export function %s(x: number) { return [x, %s, '%s']; }\n",
				"export const %s = [%s, '%s'];\n",
				"// A loose comment: %[3]s\n\nexport var %[1]s = () => %[2]s, unused%[1]s = '%[3]s';\n",
				"/** %[3]s */\nexport const %[1]s = () => %[2]s;\n",
				"export class %[1]s { get used() { return %[2]s; } }\n(%[1]s.prototype as any).text = '%[3]s';\n",
				"interface %[1]sType { %[3]s: 1 }\nexport const %[1]s = { %[3]s: %[2]s };\n",
			}
			body += fmt.Sprintf(forms[random.IntN(len(forms))], name, used, filler())
		}
		if random.IntN(4) == 0 {
			body += fmt.Sprintf("console.log(v%d_0, '%s');\n", m, filler())
		}
		sources[fmt.Sprintf("m%d.ts", m)] = imports + body
		sources[[]string{"main.js", "other.js"}[m%2]] += fmt.Sprintf("export * from './m%d.ts';\n", m)
	}
	sources["main.js"] += []string{"", "export * as ns from './m2.ts';", "export { default as old } from './old.cjs';"}[seed%3]
	return sources
}

// paid returns the size of a consumer's bundle, which imports one name, or none, from a published file.
func (w workspace) paid(file, name string, minify bool) int {
	w.Helper()
	consumer := hoist.Entry{Path: "consumer.js", Source: []byte("export { " + name + " } from './" + file + "';")}
	return w.build(hoist.Options{Dir: w.dir, Entries: []hoist.Entry{consumer}, Outputs: []hoist.Output{{Minify: minify}}}).Files[0].Size()
}

// near allows for 5%, and for a few blank lines.
func (w workspace) near(what string, promised, measured int) {
	w.Helper()
	if slack := 16 + measured/20; promised < measured-slack || promised > measured+slack {
		w.Errorf("%s: the report says %d bytes, and a build gives %d", what, promised, measured)
	}
}

// The oracle is a consumer's build: it imports one name from the output, and shakes the rest.
func TestReportPredictsWhatConsumersPay(t *testing.T) {
	t.Parallel()
	seeds := uint64(8)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		sources := randomLibrary(seed)
		sources["package.json"] = fmt.Sprintf(`{ "type": "module", "sideEffects": %t }`, seed%4 < 2)
		w := newWorkspace(t, sources)
		r, _ := w.report(w.options("main.js other.js", hoist.Output{Dir: "dist", PreserveModules: seed%2 == 1}))
		for _, entry := range r.Entries {
			file := r.Files[entry.File].Path
			if seed%4 != 2 { // A consumer who imports no name skips such a file whole.
				w.near(fmt.Sprint(seed, " ", file), entry.BaseBytes, w.paid(file, "", false))
			}
			for _, export := range entry.Exports {
				w.near(fmt.Sprint(seed, " ", export.Name), export.Bytes, w.paid(file, export.Name, false))
				w.near(fmt.Sprint(seed, " minified ", export.Name), export.MinifiedBytes, w.paid(file, export.Name, true))
			}
		}
	}
}

func TestReportFiguresAreThoseOfPlainESOutput(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, randomLibrary(1))
	plain, _ := w.report(w.options("main.js"))
	other, _ := w.report(w.options("main.js", hoist.Output{File: "out.cjs", Format: hoist.FormatCJS, Minify: true}))
	w.equal(other.Entries, plain.Entries)
	w.equal(other.Effects, plain.Effects)
}

var filler = strings.Repeat("x", 2000)

// describeEffects returns an entry's effects as "path fix: line fix, line fix", and whether each saves about so many fillers.
func describeEffects(r report.Report) (lines []string) {
	for _, m := range r.Entries[0].Effects {
		line := fmt.Sprintf("%s saves %d %s:", r.Modules[m.Module].Path, m.SavedBytes/len(filler), m.Fix)
		for _, statement := range m.Statements {
			line += fmt.Sprintf(" [line %d saves %d %s]", r.Effects[statement.Effect].Line, statement.SavedBytes/len(filler), statement.Fix)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestReportSavings(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, tree{
		"main.js":   "export * from './shared.js'; export * from './widget.js'; export * from './units.js';",
		"shared.js": "export const text = '" + filler + "';\nconsole.log(text);\nconsole.warn(text);",
		"widget.js": "export class Widget { a = '" + filler + filler + "' }\nexport const id = register(Widget);\nWidget.size = 1;",
		"units.js":  "const names = { a: '" + filler + filler + filler + "' };\nexport const units = names[navigator.language];",
	})
	r, _ := w.report(w.options("main.js"))
	w.equal(describeEffects(r), []string{
		"units.js saves 3 side-effects: [line 2 saves 3 annotate]",
		"widget.js saves 2 : [line 2 saves 2 ] [line 3 saves 0 ]",
		"shared.js saves 1 : [line 3 saves 0 ] [line 2 saves 0 ]",
	})
}

// applyAdvice follows one piece of advice, and returns the options of the new build.
func (w workspace) applyAdvice(r report.Report, advice report.Advice, sources tree) hoist.Options {
	w.Helper()
	if r.Reasons.Fixes[advice.Fix].Fix == "" {
		w.Errorf("%q is not explained", advice.Fix)
	}
	if advice.Fix == "annotate" {
		effect := r.Effects[*advice.Effect]
		path := r.Modules[effect.Module].Path
		_, value, _ := strings.Cut(effect.Code, " = ")
		w.write(tree{path: strings.Replace(sources[path], value, "/*#__PURE__*/ (() => ("+value+"))()", 1)})
		return w.options("main.js", hoist.Output{Dir: "dist"})
	}
	listed := []string{`"./*.js"`} // the sources
	for _, module := range advice.Modules {
		listed = append(listed, `"./dist/`+r.Modules[module].Path+`"`)
	}
	w.write(tree{"package.json": `{ "type": "module", "sideEffects": [` + strings.Join(listed, ", ") + "] }"})
	return w.options("main.js", hoist.Output{Dir: "dist", PreserveModules: true})
}

func TestReportAdviceIsSafeAndKeepsItsPromise(t *testing.T) {
	t.Parallel()
	const chain = "import * as methods from './methods.js';\nexport function chain() {}\nchain.os = process.platform;\nchain.a = methods.a;\nchain.b = methods.b;"
	for fix, own := range map[string]tree{
		"annotate":     {"lib.js": "import { a, b } from './methods.js';\nconsole.log('loaded');\nexport const chain = { os: process.platform, a, b };"},
		"side-effects": {"lib.js": chain},
	} {
		sources := tree{
			"main.js":    "import './setup.js'; export { chain } from './lib.js'; export const small = 1;",
			"setup.js":   "globalThis.ready = true;",
			"methods.js": "export const a = () => 'a" + filler + "', b = () => 'b" + filler + "';",
			"lib.js":     own["lib.js"],
			"use.js":     "import { chain, small } from './dist/main.js'; console.log(ready, small, typeof chain.os, chain.a()[0], chain.b()[0]);",
			"skip.js":    "import { small } from './dist/main.js'; console.log(ready, small);",
		}
		w := newWorkspace(t, sources)
		behaviour := func() (printed []string) {
			for _, consumer := range []string{"use.js", "skip.js"} {
				w.build(w.options(consumer, hoist.Output{File: "app.mjs"}))
				printed = append(printed, w.evaluate("await import('./app.mjs')"))
			}
			return printed
		}
		r, _ := w.report(w.options("main.js", hoist.Output{Dir: "dist"}))
		before, paid, paidMinified := behaviour(), w.paid("dist/main.js", "small", false), w.paid("dist/main.js", "small", true)

		top := r.Entries[0].Advice[0]
		w.equal(top.Fix, fix)
		after, _ := w.report(w.applyAdvice(r, top, sources))
		w.equal(behaviour(), before)
		w.near(fix, top.SavedBytes, paid-w.paid("dist/main.js", "small", false))
		w.near(fix+", minified", top.SavedMinifiedBytes, paidMinified-w.paid("dist/main.js", "small", true))
		if top.SavedBytes < 2*len(filler) || len(after.Entries[0].Advice) > 0 {
			t.Errorf("%s saves %d bytes, and leaves the advice %+v", fix, top.SavedBytes, after.Entries[0].Advice)
		}
	}
}

func TestReportWithholdsUnsafeAdvice(t *testing.T) {
	t.Parallel()
	const large = "const large = { a: 'x'.repeat(9) };"
	for source, want := range map[string][]string{
		large + "export const a = large[location.hash];":                         {"annotate", "side-effects"},
		large + "export const a = register(large);":                              nil,
		large + "export const a = globalThis.shared = large;":                    nil,
		large + "export class A {} A.b = location.hash; A.c = large;":            {"side-effects"},
		"import { list } from './list.js'; list.push(location.hash);":            nil,
		"import 'node:polyfill'; export class A {} A.b = location.hash;":         nil,
		"import './old.cjs'; export class A {} A.b = location.hash;":             nil,
		"import { list } from './list.js'; export const a = list[0] = location;": nil,
	} {
		w := newWorkspace(t, tree{
			"main.js": "export * from './lib.js'; export * from './list.js';",
			"lib.js":  source, "list.js": "export const list = [];", "old.cjs": "exports.a = 1;",
		})
		r, _ := w.report(w.options("main.js"))
		var got []string
		for _, advice := range r.Entries[0].Advice {
			got = append(got, advice.Fix)
		}
		slices.Sort(got)
		if !slices.Equal(got, want) || len(r.Effects) == 0 {
			t.Errorf("%s has %d effects and gets the advice %q, want %q", source, len(r.Effects), got, want)
		}
	}
}
