package lower_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// There are few names, so that they clash. All are globals too.
var (
	valueNames    = []string{"a", "b", "c"}
	functionNames = []string{"f", "g"}
)

// A generator writes random programs from the features that are lowered. They
// call the probes of testdata/run.cjs, end soon, and never enter a dead zone.
type generator struct {
	*rand.Rand
	labelCount int
}

// A state says what a name means in some place. Without one, it is a variable further out.
type state uint8

const (
	lexical state = iota + 1
	ownVar        // "var" may declare it here
	deadZone
)

// A place is what may be written somewhere in a program.
type place struct {
	names              map[string]state
	depth              int
	inFunction         bool
	hasArguments       bool
	canBreak, inLoop   bool
	labels, loopLabels []string
	// inClass reports that #p and #m are declared, and inMethod that super may be used.
	canYield, canAwait, inClass, inMethod bool
}

func (p place) deeper() place { p.depth++; return p }

func (p place) inArrow() place { p.canYield, p.canAwait = false, false; return p }

func (p place) with(s state, names ...string) place {
	p.names = maps.Clone(p.names)
	for _, name := range names {
		p.names[name] = s
	}
	return p
}

func (g *generator) oneOf(options ...string) string { return options[g.IntN(len(options))] }

// some returns a few of the names, in any order.
func (g *generator) some(names []string) (chosen []string) {
	for _, i := range g.Perm(len(names)) {
		if g.IntN(5) < 2 {
			chosen = append(chosen, names[i])
		}
	}
	return chosen
}

// name returns one of the names that is outside its dead zone.
func (g *generator) name(p place, names []string) string {
	if name := g.oneOf(names...); p.names[name] != deadZone {
		return name
	}
	return "spare"
}

func (g *generator) list(most int, item func() string) string {
	items := make([]string, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	if len(items) > 0 && g.IntN(6) == 0 {
		items = append(items, "")
	}
	return strings.Join(items, g.oneOf(", ", ",", ", // note\n"))
}

func (g *generator) program() string {
	return g.body(place{names: map[string]state{}}, nil) + "\n"
}

// body writes the statements of a function or a module.
func (g *generator) body(p place, parameters []string) string {
	vars := g.some(valueNames)
	p = p.with(ownVar, vars...)
	text := g.statements(p, slices.Concat(parameters, vars))
	if vars != nil {
		text += "\nvar " + strings.Join(vars, ", ") + ";"
	}
	return text
}

func (g *generator) block(p place, taken ...string) string {
	return "{\n" + g.statements(p.deeper(), taken) + "\n}"
}

// statements writes a list that declares none of the taken names.
func (g *generator) statements(p place, taken []string) string {
	pending := slices.DeleteFunc(g.some(slices.Concat(valueNames, functionNames)), func(name string) bool { return slices.Contains(taken, name) })
	p = p.with(deadZone, pending...)
	var lines, hoisted []string
	pending = slices.DeleteFunc(pending, func(name string) bool {
		isHoisted := slices.Contains(functionNames, name) && g.IntN(2) == 0
		if isHoisted {
			p = p.with(lexical, name)
			hoisted = append(hoisted, "function "+name+g.function(p, form{}))
		}
		return isHoisted
	})
	for count := 1 + g.IntN(3); count > 0 || len(pending) > 0; count-- {
		if len(pending) > 0 && g.IntN(3) > 0 {
			lines = append(lines, g.declaration(p, pending[0]))
			p, pending = p.with(lexical, pending[0]), pending[1:]
		} else {
			lines = append(lines, g.statement(p))
		}
	}
	for _, function := range hoisted {
		lines = slices.Insert(lines, g.IntN(len(lines)+1), function)
	}
	return strings.Join(lines, "\n")
}

func (g *generator) declaration(p place, name string) string {
	switch keyword := g.oneOf("let", "let", "const"); {
	case slices.Contains(functionNames, name):
		return fmt.Sprintf("%s %s = %s;", keyword, name, g.closure(p))
	case keyword == "let" && g.IntN(3) == 0:
		return "let " + name + ";"
	case g.IntN(3) == 0:
		pattern, value := g.pattern(p, name)
		return fmt.Sprintf("%s %s = %s;", keyword, pattern, value)
	default:
		return fmt.Sprintf("%s %s = %s;", keyword, name, g.value(p))
	}
}

func (g *generator) statement(p place) string {
	kinds := 16
	if p.depth > 3 {
		kinds = 8
	}
	switch g.IntN(kinds) {
	case 0, 1:
		return "later(" + g.closure(p) + ");"
	case 2:
		if name := g.oneOf(valueNames...); p.names[name] == ownVar {
			return fmt.Sprintf(g.oneOf("var %s = %s;", "for (var %s in { k: %s });"), name, g.value(p))
		}
	case 3, 4:
		return g.oneOf("if (flip()) ", "if (flip()) ", "if (flip()) ", "if (false) ", "") + g.jump(p) + ";"
	case 5:
		return fmt.Sprintf("try { %s; } catch { see('refused'); }", g.write(p))
	case 8:
		return g.block(p)
	case 9:
		return fmt.Sprintf("if (%s) %s else %s", g.oneOf("flip()", "true", "false", "see() && false"), g.block(p), g.block(p))
	case 10:
		name := g.oneOf(valueNames...)
		return fmt.Sprintf("try %s catch (%s) %s finally %s", g.block(p), name, g.block(p.with(lexical, name), name), g.block(p))
	case 11:
		p.canBreak = true
		return fmt.Sprintf("switch (flip()) {\ncase true: see(1);\ndefault:\n%s\n}", g.statements(p.deeper(), nil))
	case 12:
		label := g.label()
		p.labels = append(slices.Clip(p.labels), label)
		return label + ": " + g.block(p)
	case 13, 14, 15:
		return g.loop(p)
	}
	return "see(" + g.value(p) + ");"
}

func (g *generator) label() string {
	g.labelCount++
	return fmt.Sprint("label", g.labelCount)
}

func (g *generator) jump(p place) string {
	jumps := []string{"see()"}
	if p.inFunction {
		jumps = append(jumps, "return", "return "+g.value(p), "return see(), 'break'")
	}
	if p.canBreak {
		jumps = append(jumps, "break")
	}
	if p.inLoop {
		jumps = append(jumps, "continue")
	}
	for _, label := range p.labels {
		jumps = append(jumps, "break "+label)
	}
	for _, label := range p.loopLabels {
		jumps = append(jumps, "continue "+label)
	}
	return g.oneOf(jumps...)
}

func (g *generator) loop(p place) string {
	label, name := g.label(), g.oneOf(valueNames...)
	inner := p
	inner.canBreak, inner.inLoop = true, true
	inner.labels, inner.loopLabels = append(slices.Clip(p.labels), label), append(slices.Clip(p.loopLabels), label)
	body := func(p place) string {
		if g.IntN(5) == 0 {
			return g.statement(p.deeper())
		}
		return g.block(p)
	}
	switch g.IntN(8) {
	case 6, 7:
		head := g.oneOf("let ", "const ") + g.oneOf(name, name, "{ length: "+name+" = 1 } ")
		if p.canAwait && g.IntN(2) == 0 {
			return fmt.Sprintf("%s: for await (%s of %s) %s", label, head, g.oneOf("closableAsync()", "'xy'"), body(inner.with(lexical, name)))
		}
		return fmt.Sprintf("%s: for (%s of %s) %s", label, head, g.oneOf("closable()", "counted()", "'xy'"), body(inner.with(lexical, name)))
	case 0:
		return fmt.Sprintf("%s: while (flip()) %s", label, body(inner))
	case 1:
		return fmt.Sprintf("%s: do %s while (flip())", label, body(inner))
	case 2:
		return fmt.Sprintf("%s: for (%s %s in { p: 1, q: 2 }) %s", label, g.oneOf("let", "const"), name, body(inner.with(lexical, name)))
	case 3:
		return fmt.Sprintf("%s: for (const %s = see(); flip(); ) %s", label, name, body(inner.with(lexical, name)))
	}
	inner = inner.with(lexical, name)
	sometimes := func(format string) string {
		if g.IntN(4) > 0 {
			return ""
		}
		return fmt.Sprintf(format, g.oneOf("() => "+name, "() => "+name+"++", g.closure(inner.deeper())))
	}
	return fmt.Sprintf("%s: for (let %s = 0%s; %sflip(); %s%[2]s++) %[6]s", label, name,
		sometimes(", _ = later(%s)"), sometimes("later(%s), "), sometimes("later(%s), "), body(inner))
}

func (g *generator) write(p place) string {
	name := g.name(p, valueNames)
	return g.oneOf(name+"++", "--"+name, name+" = "+g.value(p), name+g.oneOf(" += ", " ||= ", " &&= ", " ??= ", " **= ")+g.value(p))
}

// value writes an expression whose value is a primitive.
func (g *generator) value(p place) string {
	p = p.deeper()
	switch {
	case p.canYield && g.IntN(5) == 0:
		return "(" + g.oneOf("yield", "yield "+g.value(p), "yield* closable()", "yield* counted()") + ")"
	case p.canAwait && g.IntN(5) == 0:
		return "(await " + g.oneOf(g.value(p), "Promise.resolve(see())") + ")"
	case p.depth <= 5 && g.IntN(3) == 0:
		return g.newerValue(p)
	}
	kinds := 16
	if p.depth > 5 {
		kinds = 6
	}
	switch g.IntN(kinds) {
	case 0:
		return g.oneOf("1", "0b11", "0o17", "1_000", `"\u{1F600}"`, "undefined", "see(this)")
	case 1:
		if p.hasArguments {
			return g.oneOf("see(...arguments)", "arguments.length", "see(arguments[0])")
		}
	case 6:
		return "see(" + g.elements(p) + ")"
	case 7:
		return "see([" + g.list(4, func() string { return g.oneOf("", g.element(p), g.element(p)) }) + "])"
	case 8:
		return "see(" + g.oneOf("", "", "tag", "host.tag") + g.template(p) + ")"
	case 9, 10:
		return "see({ " + g.list(4, func() string { return g.property(p) }) + " })"
	case 11:
		callee := g.oneOf("host.method", "(host.method)", "getHost().method", "host.self.method", "getHost()[see(host.self.method(...[1])), 'method']", "new Thing", "(0, host.method)")
		return "see(" + callee + "(" + g.elements(p) + "))"
	case 12, 13:
		name := g.name(p, functionNames)
		return fmt.Sprintf("see(%s, %[1]s && flip() && attempt(() => %[1]s(%[2]s)))", name, g.elements(p.inArrow()))
	case 14:
		return "attempt(() => " + g.write(p.inArrow()) + ")"
	case 15:
		return "attempt(" + g.closure(p) + ")"
	}
	return g.name(p, valueNames)
}

func (g *generator) elements(p place) string {
	return g.list(3, func() string { return g.element(p) })
}

func (g *generator) element(p place) string {
	if g.IntN(3) > 0 {
		return g.value(p)
	}
	return "..." + g.oneOf("'xy'", "[1, , 2]", "counted()", "new Set([1])", "["+g.elements(p.deeper())+"]")
}

func (g *generator) template(p place) string {
	text := func() string { return g.oneOf("", "x", `'"`, "\n  ", `\n\u{41}\\`, "$ {", "\\`") }
	template := "`" + text()
	for range g.IntN(3) {
		template += "${" + g.oneOf(g.value(p), "loud()", "see(), 2") + "}" + text()
	}
	return template + "`"
}

func (g *generator) property(p place) string {
	key := g.oneOf("a", "b", "'a'", "1", "0b1", "[loud()]", "['a']", "['__proto__']", "[Symbol.for('s')]", "["+g.value(p)+"]")
	switch g.IntN(9) {
	case 8:
		// After a spread that comes first, V8 defines accessors out of turn.
		return "z: 0, ..." + g.oneOf("source()", "null", "'xy'", "{ "+g.property(p.deeper())+" }")
	case 0:
		return g.name(p, valueNames)
	case 1:
		return g.oneOf(key, "__proto__") + g.function(p, form{isMethod: true})
	case 2:
		return "get " + key + "() { return see(this.b); }"
	case 3:
		return "set " + key + "(x) {}"
	case 4:
		return key + ": " + g.closure(p)
	}
	return key + ": " + g.value(p)
}

func (g *generator) closure(p place) string {
	if g.IntN(4) == 0 {
		return "function " + g.function(p, form{})
	}
	return g.function(p, form{isArrow: true})
}

// A form is a kind of function.
type form struct{ isArrow, isMethod, isAsync, isGenerator bool }

// function writes the parameters and the body of a function.
func (g *generator) function(outer place, f form) string {
	isArrow := f.isArrow
	p := place{names: maps.Clone(outer.names), depth: outer.depth + 1, inFunction: true, hasArguments: outer.hasArguments || !isArrow}
	p.inClass, p.inMethod = outer.inClass, f.isMethod || isArrow && outer.inMethod
	maps.DeleteFunc(p.names, func(_ string, s state) bool { return s == ownVar })
	names := g.some(valueNames)
	p = p.with(deadZone, names...)
	parameters := slices.Clone(names)
	for i, name := range names {
		switch kind := g.IntN(6); {
		case kind == 0 && p.depth < 6:
			parameters[i] += " = " + g.oneOf(g.value(p), "later("+g.closure(p.deeper())+")")
		case kind == 2 && p.depth < 5:
			pattern, value := g.pattern(p, name)
			parameters[i] = pattern + " = " + value
		case kind == 1 && i == len(names)-1:
			parameters[i] = "..." + name
		}
		p = p.with(lexical, name)
	}

	p.canYield, p.canAwait = f.isGenerator, f.isAsync
	head := "(" + strings.Join(parameters, ", ") + ")"
	if isArrow {
		head += g.oneOf(" => ", "=>", " =>\n")
	}
	switch isShort := p.depth > 4 || g.IntN(2) == 0 && !f.isGenerator && !f.isAsync; {
	case isShort && isArrow:
		return head + g.value(p)
	case isShort:
		return head + "{ return " + g.value(p) + "; }"
	}
	return head + "{\n" + g.body(p, names) + "\n}"
}

// newerValue is value for the syntax that needs more than a helper.
func (g *generator) newerValue(p place) string {
	v := func() string { return g.value(p) }
	switch g.IntN(14) {
	case 0:
		return "(" + v() + g.oneOf(" ?? ", " ?? host.none ?? ", " || ", " && ", " + ", " ** ", ", ", " ? "+v()+" : ") + v() + ")"
	case 1:
		start := g.oneOf("host", "getHost()", "host.none", "(host?.self)", "(flip() ? host : null)")
		links := g.list(2, func() string { return g.oneOf("?.self", "?.none", "?.['self']", "?.self.self") })
		links = strings.NewReplacer(",", "", "// note", "").Replace(links)
		return "see(" + g.oneOf("", "", "delete ") + start + links + g.oneOf("?.name.length", "?.method("+g.elements(p)+")", "?.method?.("+v()+")", "?.none?.("+v()+").a") + ")"
	case 2:
		return "(" + g.member(p) + g.oneOf(" = ", " += ", " ||= ", " &&= ", " ??= ", " **= ") + v() + ")"
	case 3:
		pattern, value := g.pattern(p, g.oneOf("spare", g.member(p)))
		return "see(typeof (" + pattern + " = " + value + "))"
	case 4, 5:
		return "drive(" + g.called(p, form{isGenerator: true}) + ")"
	case 6, 7:
		return "settle(" + g.called(p, form{isAsync: true, isArrow: g.IntN(2) == 0}) + ")"
	case 8:
		return "drive(" + g.called(p, form{isAsync: true, isGenerator: true}) + ")"
	case 9, 10:
		return "see(new (" + g.class(p) + ")(" + g.elements(p) + ").run(" + v() + "))"
	}
	switch {
	case p.inMethod && g.IntN(2) == 0:
		return "see(" + g.oneOf("super.hasOwnProperty('a')", "super['toString']?.name", "super.none?.()", "typeof new.target") + ")"
	case p.inClass:
		return "attempt(() => " + g.oneOf("this.#p", "this.#p++", "this?.#m()", "this.#m?.(1)", "#p in Object(this)", "this.#g", "this.#g ??= 1", "[this.#g] = 'x'", "this.#m`a`") + ")"
	}
	return v()
}

// member writes a property to assign to.
func (g *generator) member(p place) string {
	return g.oneOf("host.slot", "getHost().slot", "host.self[see() && 'slot']", "host[("+g.value(p)+", 'slot')]")
}

// called writes a function, and a call of it.
func (g *generator) called(p place, f form) string {
	// Its statements start near the top, so that they are of every kind.
	p.depth = max(p.depth-2, min(p.depth, 2))
	return "(" + f.keywords("function") + g.function(p.deeper(), f) + ").call(host, " + g.value(p.deeper().deeper().deeper()) + ")"
}

func (f form) keywords(function string) (text string) {
	if f.isAsync {
		text = "async "
	}
	if !f.isArrow {
		text += function
	}
	if f.isGenerator {
		text += "*"
	}
	return text
}

// pattern writes one that has a target somewhere in it, and a value to go with it.
func (g *generator) pattern(p place, target string) (pattern, value string) {
	p = p.deeper()
	element := target + g.oneOf("", " = 1", " = "+g.value(p))
	if p.depth < 6 && g.IntN(3) == 0 {
		inner, value := g.pattern(p, target)
		return fmt.Sprintf(g.oneOf("{ b: %s = %s }", "{ [(see(), 'b')]: %s = %s }"), inner, value), "source()"
	}
	switch g.IntN(4) {
	case 0:
		return "[" + g.oneOf("", ", ", ", , , ") + g.oneOf(element, element+", ,") + "]", g.oneOf("closable()", "counted()", "'xy'")
	case 1:
		return "[, ...{ length: " + element + " }]", "'xyz'"
	case 2:
		return "{ " + g.oneOf("a", "b", "'c'", "[loud()]") + ": " + element + " }", "source()"
	}
	return "{ " + g.oneOf("", "a: {}, ", "[(see(), 'a')]: {}, ") + "..." + target + " }", "source()"
}

// class writes one with a method run.
func (g *generator) class(outer place) string {
	outer = outer.deeper()
	p := place{names: maps.Clone(outer.names), depth: outer.depth + 1, inClass: true, inMethod: true}
	maps.DeleteFunc(p.names, func(_ string, s state) bool { return s == ownVar })
	method := func(f form) string { f.isMethod = true; return g.function(p, f) }
	members := []string{
		"#p = " + g.value(p) + ";", "#m" + method(form{}), "get #g() { return see('get'); }", "set #g(value) { see(value); }",
	}
	for range g.IntN(4) {
		key := g.oneOf("a", "b", "[loud()]", "["+g.value(outer)+" + 'k']")
		members = append(members, g.oneOf("", "static ")+g.oneOf(key+";", key+" = "+g.value(p)+";", key+" = "+g.closure(p)+";", key+method(form{})))
	}
	if g.IntN(3) == 0 {
		members = append(members, "static {\n"+g.body(p, nil)+"\n}")
	}
	f := form{isAsync: g.IntN(3) == 0, isGenerator: g.IntN(3) == 0}
	use := "%s"
	if f.isGenerator {
		use = "drive(%s)"
	} else if f.isAsync {
		use = "settle(%s)"
	}
	members = append(members, f.keywords("")+"main"+method(f), "run(x) { return see(this, "+fmt.Sprintf(use, "this.main(x)")+"); }")

	heritage, callSuper := "", ""
	if g.IntN(2) == 0 {
		heritage = "extends " + g.oneOf("Thing", "class { constructor(x) { see(x); } }", "(see(), Array)")
		callSuper = g.oneOf("super();", "super(...'xy');", "if (flip()) super(1); else super();", "(() => super())();")
	}
	if name := g.oneOf(valueNames...); g.IntN(2) == 0 {
		members = append(members, fmt.Sprintf("constructor(%s%s) { %s see(%[1]s, this, %[4]s); }", name, g.oneOf("", " = see()"), callSuper, g.value(p.with(lexical, name))))
	}
	g.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	return "class " + g.oneOf("", "K ") + heritage + " {\n" + strings.Join(members, "\n") + "\n}"
}
