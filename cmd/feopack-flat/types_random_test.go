package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestRandomDeclarations bundles seeded modules that have few names and use them in every way. Each type is a string
// that spells the declarations which it was made from, so a name that is captured or merged shows in an export's type.
func TestRandomDeclarations(t *testing.T) {
	if testing.Short() {
		t.Skip("runs tsc")
	}
	t.Parallel()
	oracle := startOracle(t)
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			archive := randomDeclarations(seed)
			c := readTypesCase(t, archive, oracle)
			c.build()
			c.publish()
			c.judge(oracle)
			if t.Failed() {
				t.Logf("%s", txtar.Format(archive))
			}
		})
	}
}

// A declared is what a name means. A namespace has members.
type declared struct {
	isType, isValue bool
	members         declaredNames
}

type declaredNames map[string]declared

type declarationMaker struct {
	*rand.Rand
	// modules holds the exports of each so far.
	modules []declaredNames
	tags    int
}

// Uppercase is a global too.
var fewNames = []string{"A", "B", "C", "D", "A$1", "Uppercase"}

func randomDeclarations(seed uint64) *txtar.Archive {
	const count = 12
	m := &declarationMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
	settings := [...]string{"entries: m11.d.ts", "entries: m11.d.ts m10.d.ts m7.d.ts", "entries: m11.d.ts m10.d.ts\nargs: --preserveModules"}
	archive := &txtar.Archive{Comment: []byte(settings[seed%3] + "\ntypescript: none\noptions: {\"declaration\":true,\"isolatedDeclarations\":true}\n")}
	for i := range count {
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf("m%d.d.ts", i), Data: []byte(m.module())})
	}
	return archive
}

func pick[T any](m *declarationMaker, items []T) T { return items[m.IntN(len(items))] }

func (names declaredNames) sorted() []string { return slices.Sorted(maps.Keys(names)) }

// freeName returns one that names lacks, or "".
func (m *declarationMaker) freeName(names declaredNames) string {
	name := pick(m, fewNames)
	if _, isTaken := names[name]; isTaken {
		return ""
	}
	return name
}

func (m *declarationMaker) module() string {
	var b strings.Builder
	locals, exports := declaredNames{}, declaredNames{}
	for range min(len(m.modules), 3) {
		from, local := m.IntN(len(m.modules)), m.freeName(locals)
		switch name := pick(m, m.modules[from].sorted()); {
		case local == "":
		case m.IntN(3) == 0:
			locals[local] = declared{members: m.modules[from]}
			fmt.Fprintf(&b, "import * as %s from './m%d.js';\n", local, from)
		default:
			locals[local] = m.modules[from][name]
			fmt.Fprintf(&b, "import { %s as %s } from './m%d.js';\n", name, local, from)
		}
	}
	b.WriteString(m.declarations([]declaredNames{locals}, "declare "))
	for _, local := range locals.sorted() {
		if name := m.freeName(exports); name != "" {
			exports[name] = locals[local]
			fmt.Fprintf(&b, "export { %s as %s };\n", local, name)
		}
	}
	own := fmt.Sprint("own", len(m.modules))
	exports[own] = declared{isValue: true}
	fmt.Fprintf(&b, "export const %s: %s;\nexport {};\n", own, m.spelling([]declaredNames{locals}))
	if from := len(m.modules) - 1; from >= 0 && m.IntN(2) == 0 {
		fmt.Fprintf(&b, "export * from './m%d.js';\n", from)
		starred := maps.Clone(m.modules[from])
		maps.Copy(starred, exports)
		exports = starred
	}
	m.modules = append(m.modules, exports)
	return b.String()
}

// declarations adds names to the last scope. All hide outer ones from the start. To keep types from
// being circular, a name is not used while the scope marks it as "later".
func (m *declarationMaker) declarations(scopes []declaredNames, keyword string) string {
	var b strings.Builder
	own, planned := scopes[len(scopes)-1], declaredNames{}
	for range 3 {
		if name := m.freeName(own); name != "" {
			planned[name] = pick(m, []declared{{isType: true}, {isValue: true}, {isType: true, isValue: true}, {members: declaredNames{}}})
		}
	}
	for name, d := range planned {
		if d.members != nil && len(scopes) > 2 {
			d = declared{isType: true}
		}
		planned[name], own[name] = d, d
		own[name+" later"] = declared{}
	}
	for _, name := range planned.sorted() {
		d := planned[name]
		if d.isType {
			fmt.Fprintf(&b, "type %s = %s;\n", name, m.spelling(scopes))
		}
		if d.isValue {
			fmt.Fprintf(&b, "%sconst %s: %s;\n", keyword, name, m.spelling(scopes))
		}
		if d.members != nil {
			inner := append(slices.Clone(scopes), d.members)
			fmt.Fprintf(&b, "%snamespace %s {\n%sconst value: %s;\n}\n", keyword, name, m.declarations(inner, ""), m.spelling(inner))
			d.members["value"] = declared{isValue: true}
		}
		delete(own, name+" later")
	}
	return b.String()
}

// spelling returns a new string type that holds two of those which the scopes can name.
func (m *declarationMaker) spelling(scopes []declaredNames) string {
	inferred := pick(m, fewNames)
	m.tags++
	uses := append(usesIn(append(slices.Clone(scopes), declaredNames{inferred: {isType: true}})), "''")
	if from := len(m.modules) - 1; from >= 0 {
		uses = append(uses, pathsUnder(fmt.Sprintf("import('./m%d.js')", from), m.modules[from], true, true, 0)...)
	}
	return fmt.Sprintf("'i' extends infer %s extends string ? `%d${%s}${%s}` : never", inferred, m.tags, pick(m, uses), pick(m, uses))
}

// usesIn returns the types that can be written in the innermost scope. Each meaning of a name is looked up by itself.
func usesIn(scopes []declaredNames) (uses []string) {
	for _, name := range fewNames {
		needsType, needsValue, needsNamespace := true, true, true
		for _, names := range slices.Backward(scopes) {
			d := names[name]
			if _, isLater := names[name+" later"]; !isLater {
				if d.isType && needsType {
					uses = append(uses, name)
				}
				if d.isValue && needsValue {
					uses = append(uses, "typeof "+name)
				}
				uses = append(uses, pathsUnder(name, d.members, needsNamespace, needsValue, 0)...)
			}
			needsType, needsValue, needsNamespace = needsType && !d.isType, needsValue && !d.isValue && d.members == nil, needsNamespace && d.members == nil
		}
		if needsType && name == "Uppercase" {
			uses = append(uses, "Uppercase<'g'>")
		}
	}
	return uses
}

func pathsUnder(prefix string, members declaredNames, types, values bool, depth int) (uses []string) {
	for _, name := range members.sorted() {
		d, path := members[name], prefix+"."+name
		if d.isType && types {
			uses = append(uses, path)
		}
		if d.isValue && values {
			uses = append(uses, "typeof "+path)
		}
		if depth < 1 {
			uses = append(uses, pathsUnder(path, d.members, types, values, depth+1)...)
		}
	}
	return uses
}
