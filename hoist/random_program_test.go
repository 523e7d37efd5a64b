package hoist_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A randomProgram is a module graph that logs what it sees, through the globals of testdata/run.mjs.
type randomProgram struct {
	*rand.Rand
	modules []*randomModule
	entries []string
	// What the graph may have.
	hasCycles, hasAwait, hasCommonJS, hasLazy, hasThrow bool
	// logCount numbers the calls of log.
	logCount int
}

type randomModule struct {
	name       string
	isCommonJS bool
	// isBarrel reports that it has no code, and only passes on the exports of others.
	isBarrel bool
	// exports holds the names that it is sure to export.
	exports []string
	lines   []string
	// variables holds the names that it declares or imports.
	variables []string
}

// Few names make many clashes, also with generated names and with globals that other modules read.
var namePool = []string{"a", "b", "c", "d", "a$1", "m1", "Object", "Promise", "exports", "require", "escape"}

func newRandomProgram(seed uint64) *randomProgram {
	p := &randomProgram{Rand: rand.New(rand.NewPCG(seed, 1))}
	p.hasCycles, p.hasAwait, p.hasCommonJS, p.hasLazy, p.hasThrow = p.chance(40), p.chance(35), p.chance(25), p.chance(40), p.chance(10)
	for i := range 2 + p.IntN(8) {
		m := &randomModule{name: fmt.Sprintf("m%d.js", i)}
		m.isCommonJS = i > 2 && p.hasCommonJS && p.chance(40)
		if m.isCommonJS {
			m.name = fmt.Sprintf("m%d.cjs", i)
		}
		m.isBarrel = i > 1 && !m.isCommonJS && p.chance(25)
		p.modules = append(p.modules, m)
	}
	p.entries = []string{"m0.js"}
	if p.chance(40) {
		for _, m := range p.modules[1:min(len(p.modules), 2+p.IntN(2))] {
			p.entries = append(p.entries, m.name)
		}
	}
	for _, m := range p.modules {
		p.declare(m)
	}
	for i, m := range slices.Backward(p.modules) {
		switch {
		case m.isCommonJS:
			p.require(m, p.modules[i+1:])
		case m.isBarrel:
			p.reexport(m, p.modules[i+1:])
		default:
			p.connect(m, p.modules[i+1:])
			p.use(m)
		}
	}
	return p
}

func (p *randomProgram) chance(percent int) bool { return p.IntN(100) < percent }

func pick[T any](p *randomProgram, choices ...T) T { return choices[p.IntN(len(choices))] }

// newVariable returns a name that the module does not have yet.
func (p *randomProgram) newVariable(m *randomModule) string {
	name := pick(p, namePool...)
	for slices.Contains(m.variables, name) {
		name += pick(p, "_", "$1")
	}
	m.variables = append(m.variables, name)
	return name
}

// add puts a statement at a random place. In its text, %L is a label for log.
func (p *randomProgram) add(m *randomModule, format string, args ...any) {
	p.logCount++
	line := fmt.Sprintf(strings.ReplaceAll(format, "%L", fmt.Sprintf(`"%s:%d"`, m.name, p.logCount)), args...)
	m.lines = slices.Insert(m.lines, p.IntN(len(m.lines)+1), line)
}

func (p *randomProgram) declare(m *randomModule) {
	if m.isCommonJS {
		m.exports = []string{"default", "a"}
		p.add(m, `exports.a = %L;`)
		p.add(m, `log(%L);`)
		return
	}
	if m.isBarrel {
		return
	}
	for range p.IntN(4) {
		name := p.newVariable(m)
		declaration := pick(p,
			`const %s = %L;`, `let %s = %L;`, `var %s = %L;`, `const %s = log(%L);`, `const %s = { id: %L };`,
			`function %s() { return %L; }`, `class %s { static id = %L; }`, `const %s = () => %L;`, `const { %s = %L } = {};`)
		switch {
		case strings.HasPrefix(declaration, "let") && p.chance(70):
			changer := p.newVariable(m)
			m.exports = append(m.exports, name, changer)
			p.add(m, "export "+declaration, name)
			p.add(m, `export function %s() { `+pick(p, `return %s += "+";`, `[%[2]s] = [%[2]s + "-"];`)+` }`, changer, name)
		case p.chance(50):
			m.exports = append(m.exports, name)
			p.add(m, "export "+declaration, name)
		default:
			p.add(m, declaration, name)
			if p.chance(50) {
				m.exports = append(m.exports, "as_"+name)
				p.add(m, "export { %s as as_%[1]s };", name)
			}
		}
	}
	if p.chance(40) {
		m.exports = append(m.exports, "default")
		p.add(m, "export default "+pick(p, `%L;`, `function () { return %L; }`, `class { static id = %L; }`, `() => %L;`))
	}
}

func (p *randomProgram) require(m *randomModule, later []*randomModule) {
	for _, target := range later {
		if target.isCommonJS && p.chance(50) {
			p.add(m, `log(%L, require("./%s").a);`, target.name)
		}
	}
}

// reexport fills a barrel: one "export *", so that no name is ambiguous, and single names.
func (p *randomProgram) reexport(m *randomModule, later []*randomModule) {
	p.add(m, "export {};")
	hasStar := false
	for _, target := range later {
		switch {
		case target.isCommonJS || len(target.exports) == 0 || p.chance(30):
		case !hasStar && len(m.exports) == 0 && p.chance(60):
			hasStar = true
			m.exports = slices.DeleteFunc(slices.Clone(target.exports), func(name string) bool { return name == "default" })
			p.add(m, `export * from "./%s";`, target.name)
		default:
			m.exports = append(m.exports, fmt.Sprint("from_", strings.TrimSuffix(target.name, ".js")))
			p.add(m, `export { %s as %s } from "./%s";`, pick(p, target.exports...), m.exports[len(m.exports)-1], target.name)
		}
	}
}

// connect adds the module's imports and re-exports.
func (p *randomProgram) connect(m *randomModule, later []*randomModule) {
	for range p.IntN(4) + 1 {
		targets := later
		if p.hasCycles && p.chance(30) {
			targets = p.modules
		}
		if len(targets) == 0 {
			continue
		}
		target := pick(p, targets...)
		from := `"./` + target.name + `";`
		// Node gives a CommonJS module's exports no dead zone, and neither tells what they are before it has run.
		isOpaque := target.isCommonJS && p.hasCycles
		switch kind := p.IntN(10); {
		case kind == 0 && p.hasLazy, kind == 1 && p.hasLazy:
			p.add(m, `later(%L, () => import(%s));`, strings.TrimSuffix(from, ";"))
		case isOpaque || kind == 2:
			p.add(m, "import %s", from)
		case kind == 3:
			p.add(m, "import * as %s from %s", p.newVariable(m), from)
		case kind == 4 && !target.isCommonJS:
			p.add(m, "export * from %s", from)
		case kind == 5:
			m.exports = append(m.exports, fmt.Sprint("all", len(m.exports)))
			p.add(m, "export * as %s from %s", m.exports[len(m.exports)-1], from)
		case len(target.exports) == 0:
			p.add(m, "import {} from %s", from)
		case kind == 6:
			name := pick(p, target.exports...)
			m.exports = append(m.exports, fmt.Sprint("passed", len(m.exports)))
			p.add(m, "export { %s as %s } from %s", name, m.exports[len(m.exports)-1], from)
		default:
			p.add(m, "import { %s as %s } from %s", pick(p, target.exports...), p.newVariable(m), from)
		}
	}
}

// use adds statements with and without effects. Some modules get none, so that they can be shaken out.
func (p *randomProgram) use(m *randomModule) {
	for range p.IntN(5) {
		if len(m.variables) == 0 {
			p.add(m, `log(%L);`)
			continue
		}
		name, other := pick(p, m.variables...), pick(p, namePool[:6]...)
		switch kind := p.IntN(12); {
		case kind == 0 && other != name:
			p.add(m, `see(%L, () => ((%s) => [%[1]s, %s])(0));`, other, name)
		case kind == 1:
			p.add(m, `see(%L, () => ({ %s }));`, name)
		case kind == 2:
			p.add(m, `see(%L, () => %s.%s);`, name, pick(p, "a", "b", "default", "id"))
		case kind == 3 || kind == 4:
			p.add(m, `see(%L, () => %s());`, name)
		case kind == 5:
			p.add(m, `later(%L, () => [%s]);`, name)
		case kind == 6:
			p.add(m, pick(p, `void (() => %s);`, `if (false) log(%L, %s);`, `[%L, function () { return %s; }];`), name)
		case kind == 7 && !slices.Contains(m.variables, "escape"):
			p.add(m, `log(%L, typeof escape);`)
		case kind == 8 && !p.hasCycles && p.chance(30): // In a cycle the build warns.
			p.add(m, `see(%L, () => eval("%s"));`, name)
		default:
			p.add(m, `see(%L, () => %s);`, name)
		}
	}
	for p.hasAwait && p.chance(30) {
		p.add(m, pick(p, `await 0; log(%L);`, `await ticks(3); log(%L);`, `log(%L); await turn(); log(%L);`))
	}
	if p.hasThrow && p.chance(25) {
		p.add(m, `fail(%L);`)
	}
}

func (p *randomProgram) files() map[string]string {
	files := map[string]string{}
	for _, m := range p.modules {
		files[m.name] = strings.Join(m.lines, "\n") + "\n"
	}
	return files
}
