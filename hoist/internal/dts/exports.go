package dts

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts/isolated"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An export is a public name and what it stands for.
type export struct {
	as string
	target
}

// A starTable is what a module's "export *" statements give. Unlike in JavaScript,
// the first of two exports with one name wins, and "export type *" marks what it passes on.
type starTable struct {
	offers map[string]offer
	names  []string
	// externals holds the stars that lead to one, and failures the reasons why others lead nowhere.
	externals []externalStar
	failures  []*diag.Message
	// reached holds the module itself and those that its stars lead to.
	reached []*module
}

type offer struct {
	module     *module
	isTypeOnly bool
}

type externalStar struct {
	*external
	isTypeOnly bool
	from       *request
}

// importFrom returns what an import takes from the target of a request.
func (l *linker) importFrom(r *request, what importName, span syntax.Span) target {
	if e := l.externalOf(r); e != nil {
		return target{symbol: e.binding(what)}
	}
	m, failure := l.moduleOf(r)
	switch {
	case m == nil:
		return target{failure: failure}
	case what.form == importRequire && resolve.Extension(m.path) == ".json":
		what = importName{name: "default"}
	case what.form != importNamed, what.name == "default" && l.hasSyntheticDefault(m, r.importer):
		return l.wholeOf(m)
	}
	return l.importOf(m, what.name, r.importer, span)
}

func (e *external) binding(what importName) *symbol {
	if e.bindings[what] == nil {
		e.bindings[what] = &symbol{kind: imported, external: e, imported: what}
	}
	return e.bindings[what]
}

// hasSyntheticDefault reports whether a default import is the whole of a CommonJS module.
// One with a default export of its own keeps that, unless Node's rule holds for the importer.
func (l *linker) hasSyntheticDefault(m, importer *module) bool {
	extension := resolve.Extension(m.path)
	isES := m.isES || extension == ".json" || extension != ".cts" && resolve.IsTypeScript(m.path) && !resolve.IsDeclaration(m.path)
	if isES && m.assigned == nil {
		return false
	}
	return l.ownTable(m).get("default") == nil || importer.isES && l.followsNode
}

// wholeOf returns what requiring a module gives.
func (l *linker) wholeOf(m *module) target {
	if m.assigned != nil {
		return l.follow(m.assigned)
	}
	if m.namespace == nil {
		m.namespace = &symbol{kind: moduleNamespace, module: m, meanings: asValue | asNamespace}
	}
	return target{symbol: m.namespace}
}

// importOf returns an export of a module, or a failure at the span in user.
func (l *linker) importOf(m *module, name string, user *module, span syntax.Span) target {
	if m.assigned != nil {
		whole := l.wholeOf(m)
		if whole.symbol == nil {
			return whole
		}
		return l.memberOf(whole.symbol, syntax.NamePart{Span: span, Text: name}, user)
	}
	if own := m.scope.exports.get(name); own != nil {
		return l.follow(own)
	}
	stars := l.starsOf(m)
	if offer, ok := stars.offers[name]; ok {
		t := l.importOf(offer.module, name, user, span)
		t.isTypeOnly = t.isTypeOnly || offer.isTypeOnly
		return t
	}
	if star, ok := l.externalWith(stars.externals, name); ok {
		return target{symbol: star.binding(importName{name: name}), isTypeOnly: star.isTypeOnly}
	}
	switch {
	case l.isPeeker():
		return target{failure: &diag.Message{}}
	case len(stars.failures) > 0:
		return target{failure: stars.failures[0]}
	case slices.ContainsFunc(stars.reached, func(m *module) bool { return l.isStripped(m, name) }):
		return target{failure: strippedError(user, span, name), isStripped: true}
	}
	return target{failure: user.errorAt(span, "%s does not export %q", m.source.file.Path, name).As(diag.MissingExport).Suggest(name, l.exportNames(m))}
}

// externalWith returns the star that has a name or, failing that, the first whose names cannot be known.
func (l *linker) externalWith(stars []externalStar, name string) (externalStar, bool) {
	if name == "default" || len(stars) == 0 {
		return externalStar{}, false
	}
	i := slices.IndexFunc(stars, func(star externalStar) bool { return l.peekAt(star.binding(importName{name: name})).symbol != nil })
	if i < 0 {
		i = max(0, slices.IndexFunc(stars, func(star externalStar) bool { return l.peek(star.external) == nil }))
	}
	return stars[i], true
}

func (l *linker) starsOf(m *module) *starTable {
	if m.starred == nil {
		m.starred = &starTable{offers: map[string]offer{}}
		// A name that is passed on both ways is no type-only one.
		l.walkStars(m.starred, m, map[*module]bool{m: true}, false)
		m.starred.reached = []*module{m}
		l.walkStars(m.starred, m, map[*module]bool{m: true}, true)
	}
	return m.starred
}

func (l *linker) walkStars(t *starTable, from *module, isMet map[*module]bool, withTypeOnly bool) {
	for _, star := range from.stars {
		if star.isTypeOnly && !withTypeOnly {
			continue
		}
		if e := l.externalOf(star.request); e != nil {
			if !slices.ContainsFunc(t.externals, func(known externalStar) bool { return known.external == e }) {
				t.externals = append(t.externals, externalStar{e, withTypeOnly, star.request})
			}
			continue
		}
		m, failure := l.moduleOf(star.request)
		if m == nil {
			t.failures = append(t.failures, failure)
		}
		if m == nil || isMet[m] {
			continue
		}
		isMet[m], t.reached = true, append(t.reached, m)
		for _, name := range l.ownNames(m) {
			if _, isOffered := t.offers[name]; !isOffered && name != "default" {
				t.offers[name], t.names = offer{m, withTypeOnly}, append(t.names, name)
			}
		}
		l.walkStars(t, m, isMet, withTypeOnly)
	}
}

// ownTable returns what a module exports by name. With "export =", that is the members of a namespace. It may be nil.
func (l *linker) ownTable(m *module) *table {
	if m.assigned == nil {
		return m.scope.exports
	}
	switch whole := l.wholeOf(m); {
	case whole.symbol == nil:
		return nil
	case whole.kind == moduleNamespace:
		return whole.module.scope.exports
	case whole.declaration != nil:
		return whole.declaration.members
	default:
		return whole.members
	}
}

func (l *linker) ownNames(m *module) []string {
	if t := l.ownTable(m); t != nil {
		return t.names
	}
	return nil
}

func (l *linker) exportNames(m *module) []string {
	own := l.ownTable(m)
	starred := slices.DeleteFunc(slices.Clone(l.starsOf(m).names), func(name string) bool { return own.get(name) != nil })
	return slices.Concat(l.ownNames(m), starred)
}

// exportsOf returns all of a module's exports but those of externals' stars, and reports the ones that lead nowhere.
func (l *linker) exportsOf(m *module) (exports []export) {
	for _, failure := range l.starsOf(m).failures {
		l.log.Add(*failure)
	}
	for _, name := range l.exportNames(m) {
		switch t := l.importOf(m, name, m, diag.WholeFile); {
		case t.symbol != nil:
			exports = append(exports, export{name, t})
		case t.isStripped:
		case t.failure.Code == diag.MissingExport && graph.IsInstalled(t.failure.File.ID): // The user cannot mend it, and tsc would not report it.
			l.warn(t.failure).Note("the declarations lack the export %q", name)
		default:
			l.log.Add(*t.failure)
		}
	}
	return exports
}

func (l *linker) warn(message *diag.Message) *diag.Message {
	warning := *message
	warning.IsWarning, warning.Notes = true, slices.Clone(message.Notes)
	return l.log.Add(warning)
}

// listedExportsOf is exportsOf for a namespace, which cannot say "export *" and has to list the externals' names.
func (l *linker) listedExportsOf(m *module) []export {
	exports, isListed := l.exportsOf(m), map[string]bool{"default": true}
	for _, e := range exports {
		isListed[e.as] = true
	}
	for _, star := range l.starsOf(m).externals {
		peeked := l.peek(star.external)
		if peeked == nil {
			const text = "the exports of %q cannot be listed, so the declarations of this module's namespace lack them"
			l.warn(star.from.importer.errorAt(star.from.span, text, star.specifier)).Note("install its types, or export its names one by one")
			continue
		}
		for _, name := range l.peeker.exportNames(peeked) {
			if !isListed[name] {
				isListed[name] = true
				exports = append(exports, export{name, target{symbol: star.binding(importName{name: name}), isTypeOnly: star.isTypeOnly}})
			}
		}
	}
	return exports
}

// isStripped reports whether a module's source declares or exports a name that its declarations lack.
func (l *linker) isStripped(m *module, name string) bool {
	if !isOn(m.project, "stripInternal") || m.origin == nil || !resolve.IsTypeScript(m.path) {
		return false
	}
	if m.unstripped == nil {
		m.unstripped = &scope{}
		var parser syntax.Parser
		if tree, err := m.parseOriginal(&parser); err == nil {
			text, _ := isolated.Derive(tree, isolated.Options{})
			whole := &source{file: &diag.File{}}
			whole.parse(&parser, text)
			m.unstripped = bind(whole, func(*request) bool { return false }).scope
		}
	}
	return m.unstripped.exports.get(name) != nil || m.unstripped.locals.get(name) != nil
}

func strippedError(user *module, span syntax.Span, name string) *diag.Message {
	return user.errorAt(span, "%q is marked @internal, so stripInternal removes it, but a public declaration needs it", name).
		Note("remove the mark, or mark what uses it too")
}
