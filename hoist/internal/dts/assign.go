package dts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file gives an entry the shape "export = value". No other export can stand
// beside that, so the others become members of a namespace that merges with the value.

// assignDefault gives a file that shape, and reports whether its exports allow it.
func (b *bundle) assignDefault(f *file) bool {
	exports, isMerged := b.exportsOf(f.facade), f.entry.Shape == Merged
	values := slices.DeleteFunc(slices.Clone(exports), func(e export) bool { return !b.isValue(e) })
	hasStar := slices.ContainsFunc(b.starsOf(f.facade).externals, func(star externalStar) bool { return !star.isTypeOnly })
	i := slices.IndexFunc(values, func(e export) bool { return e.as == "default" })
	if i < 0 || f.entry.Shape == DefaultIfAlone && (len(values) > 1 || hasStar) {
		return false
	}
	value := values[i]
	members := slices.DeleteFunc(b.listedExportsOf(f.facade), func(e export) bool { return e.as == "default" && !isMerged })
	for i := range members {
		members[i].isTypeOnly = members[i].isTypeOnly || !isMerged
	}
	f.assigned, f.members = value.symbol, append(slices.Clone(members), value)
	if b.canMerge(value.symbol, members) {
		b.attach(value.symbol, members)
	} else {
		f.assigned = b.standIn(f.facade, value.symbol, members)
	}
	return true
}

// canMerge reports whether a namespace with the members can be declared under a symbol's name.
func (b *bundle) canMerge(s *symbol, members []export) bool {
	switch {
	case len(members) == 0:
		return true
	case s.kind == moduleNamespace:
		return b.ModuleName == nil
	case s.kind != topLevel || s.alias != nil:
		return false
	}
	return !s.isVariable || !slices.ContainsFunc(members, func(e export) bool { return !b.isPlainType(e.symbol) })
}

// isPlainType reports whether a namespace that lists a symbol is still no value. TypeScript
// takes an imported name for one, and only with a single file is it sure not to be imported.
func (b *bundle) isPlainType(s *symbol) bool {
	return s.kind == topLevel && b.meaningsOf(s)&asValue == 0 && len(b.files) == 1 && b.ModuleName == nil
}

func (b *bundle) isValue(e export) bool { return !e.isTypeOnly && b.meaningsOf(e.symbol)&asValue != 0 }

// attach adds members to a symbol's namespace. Its own members, and those of another entry, come first.
func (b *bundle) attach(owner *symbol, members []export) {
	if owner.attached == nil {
		owner.attached = map[string]bool{}
		for _, name := range b.memberNames(owner) {
			owner.attached[name] = true
		}
	}
	members = slices.DeleteFunc(slices.Clone(members), func(e export) bool { return owner.attached[e.as] })
	for _, e := range members {
		owner.attached[e.as] = true
	}
	if len(members) > 0 {
		generate := func(w *writer) { w.namespace(owner, members, false) }
		owner.parts = append(owner.parts, &part{module: owner.module, needs: symbolsOf(members), generate: generate})
	}
}

func (b *bundle) memberNames(s *symbol) []string {
	if s.kind == moduleNamespace {
		return b.exportNames(s.module)
	}
	return s.ensureMembers().names
}

// standIn returns a constant for a value that cannot merge with a namespace of values.
// The other values become its properties, and its namespace holds only types:
//
//	declare const _default: typeof client & { version: typeof version };
//	declare namespace _default { export { Options }; }
func (b *bundle) standIn(facade *module, value *symbol, members []export) *symbol {
	s := &symbol{name: "_default", module: facade, meanings: asValue | asNamespace, isVariable: true}
	properties := slices.DeleteFunc(slices.Clone(members), func(e export) bool { return !b.isValue(e) })
	s.parts = []*part{{module: facade, needs: append(symbolsOf(properties), value), generate: func(w *writer) {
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
		s.meanings, s.parts = s.meanings|asType, append(s.parts, typeAliasPart(facade, s, value))
	}
	for _, name := range b.memberNames(value) {
		if !slices.ContainsFunc(members, func(e export) bool { return e.as == name }) {
			members = append(members, export{name, b.memberOf(value, syntax.NamePart{Text: name}, facade)})
		}
	}
	b.attach(s, b.asPlainTypes(facade, members))
	return s
}

// asPlainTypes returns the types among exports, each through an alias unless it is plain already.
func (b *bundle) asPlainTypes(facade *module, exports []export) (types []export) {
	for _, e := range exports {
		switch {
		case e.symbol == nil || e.as == "default":
		case b.isPlainType(e.symbol):
			types = append(types, export{e.as, target{symbol: e.symbol, doc: e.doc}})
		case b.meaningsOf(e.symbol)&asType == 0:
		case e.kind == imported && b.peekAt(e.symbol).isGeneric():
			b.warn(facade.errorAt(diag.WholeFile, "the declarations lack the type %q", e.as)).
				Note("an external's generic type cannot join a default export that is a constant; use --exports named")
		default:
			alias := &symbol{name: e.as, module: facade, meanings: asType}
			alias.parts = []*part{typeAliasPart(facade, alias, e.symbol)}
			types = append(types, export{e.as, target{symbol: alias, doc: e.doc}})
		}
	}
	return types
}

func (t target) isGeneric() bool { return t.symbol != nil && t.generic != nil }

// typeAliasPart declares alias as a type that has the parameters of another.
func typeAliasPart(facade *module, alias, of *symbol) *part {
	p := &part{module: facade, needs: []*symbol{of}}
	generic := cmp.Or(of.declaration, of).generic
	var parameters []parameter
	if generic != nil {
		p.module, parameters = generic.part.module, generic.scope.parameters
		list := syntax.Span{Start: parameters[0].Start, End: parameters[len(parameters)-1].End}
		p.references = slices.DeleteFunc(slices.Clone(generic.part.references), func(r *reference) bool { return !list.Contains(r.path[0].Span) })
	}
	p.generate = func(w *writer) {
		w.commentsOf(of)
		w.print("type " + w.nameOf(alias))
		arguments, separator := []string{}, "<"
		for _, parameter := range parameters {
			w.print(separator)
			w.copy(p, parameter.Span)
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
