package dts

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A target is what a name comes to once aliases are followed.
type target struct {
	// symbol is nil after a failure, which is reported only if the name is needed.
	*symbol
	failure *diag.Message
	// isStripped reports that the failure is stripInternal's doing.
	isStripped bool
	// isTypeOnly and doc are gathered on the way.
	isTypeOnly bool
	doc        string
}

// follow returns what a symbol stands for: itself, unless it is only an alias.
func (l *linker) follow(s *symbol) target {
	for s.mergedInto != nil {
		s = s.mergedInto
	}
	if s.alias == nil || s.meanings != 0 {
		return target{symbol: s}
	}
	t := l.resolveAlias(s.alias)
	if t.symbol != nil && t.name == "" && s.name != "default" {
		t.name = s.name
	}
	if t.symbol != nil && t.kind == moduleNamespace && t.symbol.doc == "" {
		t.symbol.doc = t.doc
	}
	return t
}

// followAll returns what a symbol stands for, then what that is an alias for as well, and so on.
// Most chains have one link, since few names are both declared and imported.
func (l *linker) followAll(s *symbol) []target {
	chain := []target{l.follow(s)}
	for {
		last := chain[len(chain)-1]
		if last.symbol == nil || last.alias == nil || last.alias.isResolving {
			return chain
		}
		next := l.resolveAlias(last.alias)
		if slices.ContainsFunc(chain, func(t target) bool { return t.symbol == next.symbol }) {
			return chain
		}
		chain = append(chain, next)
	}
}

// followAs is follow for one meaning. It returns false if the symbol lacks that.
func (l *linker) followAs(s *symbol, wanted meaning) (target, bool) {
	chain := l.followAll(s)
	for _, t := range chain {
		if t.symbol == nil || l.ownMeaningsOf(t.symbol)&wanted != 0 {
			return t, true
		}
	}
	return chain[0], false
}

func (l *linker) resolveAlias(a *alias) target {
	if a.resolved != nil {
		return *a.resolved
	}
	if a.isResolving {
		return target{failure: a.module.errorAt(a.span, "this name stands only for itself")}
	}
	a.isResolving = true
	var t target
	if a.request != nil {
		t = l.importFrom(a.request, a.importName, a.span)
	} else {
		t = l.resolvePath(a)
	}
	t.isTypeOnly, t.doc = t.isTypeOnly || a.isTypeOnly, cmp.Or(a.doc, t.doc)
	a.isResolving, a.resolved = false, &t
	return t
}

func (l *linker) resolvePath(a *alias) target {
	if a.path == nil {
		return target{failure: a.module.errorAt(a.span, "a declaration file can export only a name")}
	}
	head := a.path[0]
	var t target
	switch found, _ := l.lookUp(a.scope, head.Text, a.meaning); {
	case found != nil:
		t = l.follow(found)
	case len(a.path) > 1:
		t.symbol = l.global(head.Text)
	case l.isStripped(a.module, head.Text):
		return target{failure: strippedError(a.module, a.span, head.Text), isStripped: true}
	case a.isListed:
		return target{failure: a.module.errorAt(a.span, "%q is exported, but not declared in this file", head.Text).As(diag.MissingExport)}
	default: // export default Promise; an export list can name a global only through an alias.
		return l.memberOf(l.global("globalThis"), head, a.module)
	}
	for _, name := range a.path[1:] {
		if t.symbol == nil {
			break
		}
		t = l.memberOf(t.symbol, name, a.module)
	}
	return t
}

func (l *linker) global(name string) *symbol {
	if l.globals[name] == nil {
		l.globals[name] = &symbol{kind: global, name: name, meanings: anyMeaning}
	}
	return l.globals[name]
}

// lookUp returns the symbol that a name has in a scope under a meaning. That is nil for a parameter and for a global.
func (l *linker) lookUp(s *scope, name string, wanted meaning) (found *symbol, isGlobal bool) {
	for ; s != nil; s = s.parent {
		if found, ok := l.lookUpIn(s, name, wanted); ok {
			return found, false
		}
	}
	if found := l.umdGlobals.get(name); l.isVisibleAs(found, wanted) {
		return found, false
	}
	return nil, true
}

func (l *linker) lookUpIn(s *scope, name string, wanted meaning) (*symbol, bool) {
	for _, p := range s.parameters {
		if p.name == name && p.meaning&wanted != 0 {
			return nil, true
		}
	}
	if s.exports == nil {
		return nil, false
	}
	local, exported := s.locals.get(name), s.exports.get(name)
	if exported != nil && (exported.kind == enumMember) != s.isEnum {
		exported = nil
	}
	candidates := [...]*symbol{local, exported, nil}
	if local != nil {
		candidates[2] = local.defaultExport
	}
	for _, candidate := range candidates {
		if l.isVisibleAs(candidate, wanted) {
			return candidate, true
		}
	}
	if s.augmented != nil {
		return l.lookUpAugmented(s.augmented, name, wanted)
	}
	return nil, false
}

func (l *linker) isVisibleAs(s *symbol, wanted meaning) bool {
	switch {
	case s == nil:
		return false
	case s.meanings&wanted != 0:
		return true
	case s.alias == nil || s.alias.isSpecifier || s.alias.isResolving:
		return false
	}
	_, ok := l.followAs(s, wanted)
	return ok
}

func (l *linker) meaningsOf(s *symbol) (meanings meaning) {
	for _, t := range l.followAll(s) {
		if t.symbol != nil {
			meanings |= l.ownMeaningsOf(t.symbol)
		}
	}
	return meanings
}

// ownMeaningsOf takes an external's binding to have all the meanings that it may have, unless its declarations tell.
func (l *linker) ownMeaningsOf(s *symbol) meaning {
	if s.kind != imported {
		return s.meanings
	}
	if t := l.peekAt(s); t.symbol != nil {
		return l.peeker.meaningsOf(t.symbol)
	}
	if s.imported.form == importNamespace {
		return asValue | asNamespace
	}
	return anyMeaning
}

// peekAt returns what an external's binding is in the external's own declarations.
func (l *linker) peekAt(s *symbol) target {
	if l.peek(s.external) == nil {
		return target{}
	}
	return l.peeker.importFrom(s.external.peeked, s.imported, diag.WholeFile)
}

// memberOf returns what base.name stands for.
func (l *linker) memberOf(base *symbol, name syntax.NamePart, user *module) target {
	if base.kind == moduleNamespace {
		return l.importOf(base.module, name.Text, user, name.Span)
	}
	owner := cmp.Or(base.declaration, base)
	if owner.kind != topLevel && owner.kind != nested {
		return memberAlias(base, &symbol{key: name.Text, module: user, meanings: anyMeaning})
	}
	if found := owner.members.get(name.Text); found != nil {
		t := l.follow(found)
		if t.symbol == nil || t.hasOwnName() {
			return t
		}
		return memberAlias(base, &symbol{key: name.Text, module: user, meanings: l.meaningsOf(t.symbol), declaration: t.symbol})
	}
	if isClass := owner.meanings&(asValue|asType) == asValue|asType; isClass || owner.isVariable { // It may be a property.
		return memberAlias(base, &symbol{key: name.Text, module: user, meanings: asValue, isVariable: true})
	}
	failure := user.errorAt(name.Span, "%q has no member %q", owner.name, name.Text).As(diag.MissingExport)
	return target{failure: failure.Suggest(name.Text, owner.ensureMembers().names)}
}

// memberAlias returns the alias for one of base's members. That is s, if there is none yet.
func memberAlias(base, s *symbol) target {
	if base.memberAliases.get(s.key) == nil {
		s.kind, s.base = member, base
		s.parts = []*part{{module: s.module, needs: []*symbol{base}, generate: func(w *writer) { w.memberAlias(s) }}}
		base.memberAliases.set(s.key, s)
	}
	return target{symbol: base.memberAliases.get(s.key)}
}

// resolveReference binds a use. Where its path leads through modules, they drop out: parts.Input becomes Input.
func (l *linker) resolveReference(r *reference, user *module) {
	if r.role == declarationName || r.role == shorthandProperty {
		r.symbol = l.follow(r.symbol).symbol
		return
	}
	var t target
	r.length = 1
	if r.request != nil {
		if l.externalOf(r.request) != nil {
			return
		}
		t = l.importFrom(r.request, importName{form: importNamespace}, r.path[0].Span)
	} else {
		var found *symbol
		found, r.isGlobal = l.lookUp(r.scope, r.path[0].Text, r.meaningAt(0))
		if found == nil || found.kind != topLevel {
			r.symbol = found
			return
		}
		t, _ = l.followAs(found, r.meaningAt(0))
	}
	last := len(r.path)
	if r.role == aliasTarget {
		last--
	}
	for ; t.symbol != nil && t.kind == moduleNamespace && r.length < last; r.length++ {
		t = l.memberOf(t.symbol, r.path[r.length], user)
		if t.symbol != nil {
			t, _ = l.followAs(t.symbol, r.meaningAt(r.length))
		}
	}
	r.symbol = t.symbol
	if t.symbol == nil {
		l.log.Add(*t.failure)
	}
}
