package dts

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file gives an entry the shape "export = value". No other export can stand
// beside that, so the others become members of a namespace that merges with the value.

// assignDefault gives a file that shape, and reports whether its exports allow it.
func (b *bundle) assignDefault(f *file) bool {
	exports := b.exportsOf(f.face)
	i := slices.IndexFunc(exports, func(e export) bool { return e.as == "default" && b.isValue(e) })
	if i < 0 {
		return false
	}
	value, members := exports[i], slices.Delete(slices.Clone(exports), i, i+1)
	if f.entry.Shape == DefaultIfAlone && (slices.ContainsFunc(members, b.isValue) || len(b.starsOf(f.face).externals) > 0) {
		return false
	}
	members = slices.DeleteFunc(b.listedExportsOf(f.face), func(e export) bool { return e.as == "default" && f.entry.Shape != Merged })
	for i := range members {
		members[i].isTypeOnly = members[i].isTypeOnly || f.entry.Shape != Merged
	}

	f.assigned, f.members = value.symbol, append(slices.Clone(members), value)
	switch {
	case len(members) == 0:
	case value.kind == topLevel && value.alias == nil && !value.isVariable:
		b.attach(value.symbol, members)
	default:
		f.assigned = b.standIn(f.face, value.symbol, members)
	}
	return true
}

func (b *bundle) isValue(e export) bool { return !e.isTypeOnly && b.meaningsOf(e.symbol)&asValue != 0 }

// attach adds members to a symbol's namespace. Its own members, and those of another entry, come first.
func (b *bundle) attach(owner *symbol, members []export) {
	if owner.attached == nil {
		owner.attached = map[string]bool{}
	}
	members = slices.DeleteFunc(slices.Clone(members), func(e export) bool { return owner.attached[e.as] || owner.members.get(e.as) != nil })
	for _, e := range members {
		owner.attached[e.as] = true
	}
	if len(members) > 0 {
		owner.parts = append(owner.parts, &part{module: owner.module, needs: symbolsOf(members), generate: func(w *writer) { w.namespace(owner, members, false) }})
	}
}

// standIn returns a constant for a value that cannot merge with a namespace of values.
// The other values become its properties, and its namespace holds only types:
//
//	declare const _default: typeof client & { version: typeof version };
//	declare namespace _default { export { Options }; }
func (b *bundle) standIn(face *module, value *symbol, members []export) *symbol {
	s := &symbol{name: "_default", module: face, meanings: asValue | asNamespace, isVariable: true}
	properties := slices.DeleteFunc(slices.Clone(members), func(e export) bool { return !b.isValue(e) })
	s.parts = []*part{{module: face, needs: append(symbolsOf(properties), value), generate: func(w *writer) {
		w.commentsOf(value)
		w.printf("declare const %s: typeof %s", w.nameOf(s), w.nameOf(value))
		if len(properties) > 0 {
			w.print(" & {\n")
			for _, e := range properties {
				w.commentsOf(e.symbol)
				w.printf("    %s: typeof %s;\n", quoteKey(e.as), w.nameOf(e.symbol))
			}
			w.print("}")
		}
		w.print(";\n")
	}}}
	if value.kind == topLevel && b.meaningsOf(value)&asType != 0 {
		s.meanings, s.parts = s.meanings|asType, append(s.parts, typeAliasPart(face, s, value))
	}
	if value.kind == topLevel && value.members != nil {
		for _, name := range value.members.names {
			members = append(members, export{name, b.memberOf(value, syntax.NamePart{Text: name}, face)})
		}
	}

	var types []export
	for _, e := range members {
		switch {
		case e.symbol == nil || e.as == "default" || slices.ContainsFunc(types, func(known export) bool { return known.as == e.as }):
		// TypeScript takes an imported name for a value, so a type from another file needs an alias too.
		case e.kind == topLevel && b.meaningsOf(e.symbol)&asValue == 0 && len(b.files) == 1:
			types = append(types, export{e.as, target{symbol: e.symbol, doc: e.doc}})
		case b.meaningsOf(e.symbol)&asType != 0:
			alias := &symbol{name: e.as, module: face, meanings: asType}
			alias.parts = []*part{typeAliasPart(face, alias, e.symbol)}
			types = append(types, export{e.as, target{symbol: alias, doc: e.doc}})
		}
	}
	b.attach(s, types)
	return s
}

// typeAliasPart declares alias as a type that has the parameters of another.
func typeAliasPart(face *module, alias, of *symbol) *part {
	p := &part{module: face, needs: []*symbol{of}}
	declaration, parameters := of.typeParameters()
	for _, parameter := range parameters {
		for _, r := range declaration.references {
			if parameter.Contains(r.path[0].Span) {
				p.references = append(p.references, r)
			}
		}
	}
	p.generate = func(w *writer) {
		w.commentsOf(of)
		w.print("type " + w.nameOf(alias))
		arguments, separator := []string{}, "<"
		for _, parameter := range parameters {
			w.print(separator)
			w.copy(&part{module: declaration.module, references: p.references}, parameter.Span)
			arguments, separator = append(arguments, parameter.name), ", "
		}
		if len(parameters) == 0 {
			w.printf(" = %s;\n", w.nameOf(of))
		} else {
			w.printf("> = %s<%s>;\n", w.nameOf(of), strings.Join(arguments, ", "))
		}
	}
	return p
}

// typeParameters returns those of a symbol's type, and the part that declares them.
func (s *symbol) typeParameters() (*part, []parameter) {
	for _, p := range s.parts {
		if p.scope != nil && len(p.scope.parameters) > 0 {
			return p, p.scope.parameters
		}
	}
	return nil, nil
}

// commonJSAsNamed returns the exports of a CommonJS entry whose code has module.exports as its default export.
func (b *bundle) commonJSAsNamed(m *module) []export {
	whole := b.wholeOf(m)
	if b.require(whole) == nil {
		return nil
	}
	exports := slices.DeleteFunc(b.exportsOf(m), func(e export) bool { return e.as == "default" })
	for i := range exports { // What "export =" holds is known only at run time.
		exports[i].isTypeOnly = exports[i].isTypeOnly || m.assigned != nil
	}
	return append(exports, export{"default", whole})
}
