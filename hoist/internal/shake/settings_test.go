package shake_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

var marker = regexp.MustCompile(`\b(stays|goes)\w*`)

// checkMarkers shakes a program, whose words "stays…" and "goes…" say what becomes of the code that they are in.
func checkMarkers(t *testing.T, sources files, options shake.Options, sideEffects map[string]shake.SideEffects) {
	t.Helper()
	program := linked(t, sources)
	options.SideEffects = func(id graph.ModuleID) shake.SideEffects { return sideEffects[filepath.Base(program.Modules[id].Path)] }
	result := shake.Shake(program, options)
	for id := range graph.ModuleID(len(program.Modules)) {
		text := program.Modules[id].File.Text
		for _, at := range marker.FindAllStringIndex(text, -1) {
			if word := text[at[0]:at[1]]; result.Keeps(id, syntax.Pos(at[0])) != strings.HasPrefix(word, "stays") {
				t.Errorf("wrong about %q at %d in:\n%s", word, at[0], text)
			}
		}
	}
}

func TestSettings(t *testing.T) {
	const imports = "import { styled, theme } from 'node:fs';\n"
	for name, test := range map[string]struct {
		settings shake.Settings
		source   string
	}{
		"defaults": {shake.Settings{}, `
			/*#__PURE__*/ styled('goes'); styled('stays'); theme.stays; staysGlobal; try { 'stays'; } catch {}`},
		"annotations": {shake.Settings{IgnoreAnnotations: true}, `
			/*@__NO_SIDE_EFFECTS__*/ function log() { styled(); }
			const a = /*#__PURE__*/ log('stays'); log('stays'); /*#__PURE__*/ styled('stays', theme());
			/*#__PURE__*/ Symbol('goes');`},
		"pure functions": {shake.Settings{PureFunctions: []string{"styled", "console.log", "styled.div"}}, `
			const a = styled('goes'), b = styled.div` + "`goes${1}`" + `, c = new styled.Goes().attrs(1)(2);
			styled(theme('stays')).div(); console.log('goes'); console.warn('stays'); theme.styled('stays');
			export function f(x) {
				console.log('goes', x + 1); if (x) console.log('goes'); else console.log(x('stays'));
				console.log(x.stays); return styled('stays');
			}`},
		"trusted reads": {shake.Settings{PropertyReads: shake.ReadsHaveNoEffects}, `
			theme.goes.deep; const { goes } = theme; ({ get a() { styled(); } }).goes; theme.stays(); theme[styled('stays')]; theme.stays = 1;`},
		"distrusted reads": {shake.Settings{PropertyReads: shake.ReadsAlwaysHaveEffects}, `
			({}).stays; const { stays } = {}; const goes = {};`},
		"try": {shake.Settings{ShakeTry: true}, `
			try { new Map(), 'goes'; } catch { styled(); } try { styled('stays'); } catch {} try {} finally { styled('stays'); }`},
		"globals": {shake.Settings{GlobalsExist: true}, `
			const a = goesGlobal; class B extends goesElement {} staysGlobal.member; staysFunction();`},
	} {
		t.Run(name, func(t *testing.T) {
			checkMarkers(t, files{"main.js": imports + test.source}, shake.Options{Settings: test.settings}, nil)
		})
	}
}

func TestModuleSideEffects(t *testing.T) {
	sources := files{
		"main.js":      "import './yes.js'; import './no.js'; import './whole.js'; import './unknown.js'; export { a } from './used.js';",
		"package.json": `{ "type": "module", "sideEffects": ["./no.js"] }`,
		"yes.js":       "alert('stays'); const goes = 1;",
		"no.js":        "alert('goes');",
		"whole.js":     "import { b } from './helper.js'; const stays = b; if (false) stays;",
		"helper.js":    "export const b = 'stays', c = 'goes';",
		"unknown.js":   "alert('goes');",
		"used.js":      "export const a = 1; alert('stays');",
	}
	said := map[string]shake.SideEffects{"yes.js": shake.SideEffectsYes, "no.js": shake.SideEffectsNo, "used.js": shake.SideEffectsNo, "whole.js": shake.NoTreeshake}
	checkMarkers(t, sources, shake.Options{}, said)

	sources["package.json"] = `{ "type": "module" }`
	smallest, _ := shake.Preset("smallest")
	checkMarkers(t, sources, shake.Options{Settings: smallest}, said)
}

func TestLastMatch(t *testing.T) {
	reads := []string{"RegExp.$1", "RegExp['$&']", "RegExp[key]", "globalThis.RegExp.lastMatch", "(({ $1 }) => $1)(RegExp)", "[RegExp][0].input"}
	others := []string{"new RegExp(key)", "RegExp(key)", "key instanceof RegExp", "key.constructor === RegExp", "RegExp.prototype.test"}
	for _, use := range slices.Concat(reads, others) {
		word := map[bool]string{true: "stays", false: "goes"}[slices.Contains(reads, use)]
		checkMarkers(t, files{"main.js": "/(a)/.test('" + word + "'); export const f = key => " + use}, shake.Options{}, nil)
	}
}
