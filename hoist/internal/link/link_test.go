package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph/graphtest"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

type files = graphtest.Files

func linked(t *testing.T, g *graph.Graph) *link.Program {
	t.Helper()
	var log diag.Log
	p := link.Link(g, link.Options{}, &log)
	graphtest.Succeed(t, &log)
	return p
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// describe tells a binding as "a.js:x" for a variable, "a.js:*" for a namespace, and "….x" for a property.
func describe(p *link.Program, id link.BindingID) string {
	switch b := &p.Bindings[id]; b.Kind {
	case link.Variable:
		return p.Modules[b.Module].File.Path + ":" + p.Name(id)
	case link.Namespace:
		return p.Modules[b.Module].File.Path + ":*"
	case link.Property:
		return describe(p, p.ObjectOf(id)) + "." + b.Export
	}
	return "undefined"
}

func importsOfEntry(p *link.Program) (bindings []string) {
	m := &p.Modules[p.Entries[0].Module]
	for _, record := range m.Imports {
		bindings = append(bindings, describe(p, m.BindingOf(record.Symbol)))
	}
	return bindings
}

func exportNames(exports *link.Exports) (names []string) {
	for _, export := range exports.Named {
		names = append(names, export.Name)
	}
	return names
}

func TestOrderAndCycles(t *testing.T) {
	p := linked(t, graphtest.Load(t, files{
		"main.js": "import('./lazy.js'); import './a.js'; import './self.js';",
		"a.js":    "import './b.js'; import './leaf.js';",
		"b.js":    "import './a.js';",
		"self.js": "import './self.js';",
		"leaf.js": "",
		"lazy.js": "import './leaf.js';",
	}))
	var got []string
	for _, id := range p.Order {
		got = append(got, p.Modules[id].File.Path)
		if m := &p.Modules[id]; m.IsCyclic() {
			got[len(got)-1] += " in " + p.Modules[m.Cycle].File.Path
		}
	}
	equal(t, got, []string{"b.js in a.js", "leaf.js", "a.js in a.js", "self.js in self.js", "main.js", "lazy.js"})
}

func TestImportsMeanTheirExporters(t *testing.T) {
	p := linked(t, graphtest.Load(t, files{
		"main.js":   "import { x, renamed, all, unknown } from './barrel.js'; import same from './a.js'; import copy from './b.js'; import { y } from './c.cjs';",
		"barrel.js": "export * from './a.js'; export { x as renamed } from './a.js'; export * as all from './a.js'; export * from 'external';",
		"a.js":      "export const x = 1; export default x;",
		"b.js":      "let changing = 1; export default changing; changing++;",
		"c.cjs":     "exports.y = 1;",
	}))
	equal(t, importsOfEntry(p), []string{"a.js:x", "a.js:x", "a.js:*", "external:*.unknown", "a.js:x", "b.js:copy", "c.cjs:*.y"})
}

func TestUnresolvedImports(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":   "import { absent } from './a.js';\nimport { twice } from './barrel.js';",
		"barrel.js": "export * from './a.js'; export * from './b.js';",
		"a.js":      "export const twice = 1;",
		"b.js":      "export const twice = 2;",
	})
	for shims, want := range map[bool]string{false: "MISSING_EXPORT false, NAMESPACE_CONFLICT false", true: "SHIMMED_EXPORT true, NAMESPACE_CONFLICT false"} {
		var log diag.Log
		link.Link(g, link.Options{ShimMissingExports: shims}, &log)
		var got []string
		for _, message := range log.Messages() {
			got = append(got, fmt.Sprint(message.Code, " ", message.IsWarning))
		}
		equal(t, strings.Join(got, ", "), want)
	}
}

func TestCallsKeepTheNamespaceOnlyForItsThis(t *testing.T) {
	for source, isDirect := range map[string]bool{
		"export const f = () => this;":                                                                      true,
		"export function f() { return this; }":                                                              false,
		"export function f() { return () => this; }":                                                        false,
		"export function f() { return { [this]: 1 }; }":                                                     false,
		"export function f() { return eval('this'); }":                                                      false,
		"export let f = () => {}; f = function () { return this; };":                                        false,
		"const g = () => {}; export function f(thisArg) { return g.call(this, thisArg); }":                  true,
		"const g = () => {}; export function f() { return g.call(this, this); }":                            false,
		"const g = () => {}; export function f() { g.call(this); return function () { return this; }; }":    true,
		"function g() { return this; } export function f() { return g.apply(this); }":                       false,
		"const wrap = g => function () { return g.apply(this, arguments); }; export const f = wrap(x => x)": true,
	} {
		p := linked(t, graphtest.Load(t, files{"main.js": "import * as ns from './a.js'; ns.f();", "a.js": source}))
		if got := len(p.Modules[p.Entries[0].Module].Members) > 0; got != isDirect {
			t.Errorf("%s: is called directly: %t", source, got)
		}
	}
}

func TestSyntheticExports(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":   "import value, { real, made } from './a.js'; import { passed } from './barrel.js';",
		"barrel.js": "export * from './a.js';",
		"a.js":      "export const real = 1, rest = { made: 2 };",
	})
	a := graphtest.Find(t, g, "a.js")
	g.Modules[a].SyntheticExports = "rest"
	p := linked(t, g)
	equal(t, importsOfEntry(p), []string{"a.js:rest.default", "a.js:real", "a.js:rest.made", "a.js:rest.passed"})
	equal(t, exportNames(p.Exports(a)), []string{"default", "real"})

	var log diag.Log
	g.Modules[a].SyntheticExports = "absent"
	link.Link(g, link.Options{}, &log)
	equal(t, graphtest.Texts(&log), []string{`a plugin has this module's missing exports read from its export "absent", but it has none of that name`})
}

func TestPublicExports(t *testing.T) {
	g := graphtest.Load(t, files{
		"main.js":    "export const own = 1; export * from './a.cjs';",
		"a.cjs":      "exports.seen = 1; exports['un' + 'seen'] = 2;",
		"program.js": "export const unwanted = 1;",
	}, "main.js", "program.js")
	g.Entries[1].Signature = graph.SignatureNone
	p := linked(t, g)
	equal(t, exportNames(p.PublicExports(p.Entries[0].Module)), []string{"own", "seen"})
	equal(t, exportNames(p.PublicExports(p.Entries[1].Module)), nil)
}

func TestReasonsToWrap(t *testing.T) {
	sources := files{
		"main.js":     "import './flat.js'; import './evals.js'; import './a.cjs'; import('./lazy.js');",
		"flat.js":     "console.log();",
		"evals.js":    "import './flat.js'; eval('1');",
		"a.cjs":       "require('./required.js');",
		"required.js": "import './below.js';",
		"below.js":    "export {}; console.log();",
		"lazy.js":     "export {}; console.log();",
	}
	reasons := func(options link.WrapOptions) map[string]link.Reason {
		p := linked(t, graphtest.Load(t, sources))
		found := map[string]link.Reason{}
		for id, wrap := range p.Wrap(shake.Shake(p, shake.Options{}), options) {
			if wrap.Reason != "" {
				found[p.Modules[id].File.Path] = wrap.Reason
			}
		}
		return found
	}
	want := map[string]link.Reason{"evals.js": link.ByEval, "a.cjs": link.ByCommonJS, "required.js": link.ByRequire, "below.js": link.ByImporter, "lazy.js": link.ByLaziness}
	equal(t, reasons(link.WrapOptions{}), want)

	delete(want, "lazy.js")
	want["flat.js"] = link.ByImporter
	equal(t, reasons(link.WrapOptions{Split: true}), want)
}
