package dts

import (
	"cmp"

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

// followAs is follow for one meaning. It returns false if the symbol lacks that.
func (l *linker) followAs(s *symbol, wanted meaning) (target, bool) {
	t := l.follow(s)
	for range 2 { // An alias may lead to a name that is an alias too for its other meanings.
		if t.symbol != nil && t.alias != nil && t.meanings&wanted == 0 {
			t = l.resolveAlias(t.alias)
		}
	}
	return t, t.symbol == nil || l.meaningsOf(t.symbol)&wanted != 0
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
	var t target
	if found, _ := l.lookUp(a.scope, a.path[0].Text, a.meaning); found != nil {
		t = l.follow(found)
	} else if len(a.path) > 1 {
		t.symbol = l.global(a.path[0].Text)
	} else if l.isStripped(a.module, a.path[0].Text) {
		return target{failure: strippedError(a.module, a.span, a.path[0].Text), isStripped: true}
	} else {
		// Only a local name can be exported.
		return l.memberOf(l.global("globalThis"), a.path[0], a.module)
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

// meaningsOf returns the meanings of a symbol that [linker.follow] has given. One that cannot be known has all.
func (l *linker) meaningsOf(s *symbol) meaning {
	switch {
	case s.kind == imported:
		if t := l.peekAt(s); t.symbol != nil {
			return l.peeker.meaningsOf(t.symbol)
		}
		if s.imported.form == importNamespace {
			return asValue | asNamespace
		}
		return anyMeaning
	case s.alias != nil && !s.alias.isResolving:
		if t := l.resolveAlias(s.alias); t.symbol != nil && t.symbol != s {
			return s.meanings | t.meanings | l.aliasedMeanings(t.symbol)
		}
	}
	return s.meanings
}

func (l *linker) aliasedMeanings(s *symbol) meaning {
	if s.kind == imported {
		return l.meaningsOf(s)
	}
	return 0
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
	if known := base.memberAliases[name.Text]; known != nil {
		return target{symbol: known}
	}
	s := &symbol{kind: member, key: name.Text, module: user, meanings: anyMeaning, base: base}
	isProperty := false
	if declaration := cmp.Or(base.declaration, base); declaration.kind == topLevel || declaration.kind == nested {
		if found := declaration.members.get(name.Text); found != nil {
			t := l.follow(found)
			if t.symbol == nil || t.kind != nested && t.kind != enumMember {
				return t
			}
			s.declaration, s.meanings = t.symbol, l.meaningsOf(t.symbol)
		} else if isProperty = declaration.isVariable || declaration.meanings&(asValue|asType) == asValue|asType; isProperty {
			s.meanings, s.isVariable = asValue, true
		} else {
			return target{failure: user.errorAt(name.Span, "%q has no member %q", declaration.name, name.Text).As(diag.MissingExport).Suggest(name.Text, declaration.ensureMembers().names)}
		}
	}
	s.parts = []*part{{module: user, needs: []*symbol{base}, generate: func(w *writer) { w.memberAlias(s) }}}
	if base.memberAliases == nil {
		base.memberAliases = map[string]*symbol{}
	}
	base.memberAliases[name.Text] = s
	return target{symbol: s}
}

// resolveReference binds a use. Where its path leads through modules, they drop out: parts.Input becomes Input.
func (l *linker) resolveReference(r *reference, user *module) {
	if r.role == declarationName || r.role == shorthandProperty {
		r.symbol = l.follow(r.symbol).symbol
		return
	}
	var t target
	if r.length = 1; r.request != nil {
		if l.externalOf(r.request) != nil {
			return
		}
		t = l.importFrom(r.request, importName{form: importNamespace}, r.path[0].Span)
	} else {
		var found *symbol
		if found, r.isGlobal = l.lookUp(r.scope, r.path[0].Text, r.meaningAt(0)); found == nil || found.kind != topLevel {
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
		if t = l.memberOf(t.symbol, r.path[r.length], user); t.symbol != nil {
			t, _ = l.followAs(t.symbol, r.meaningAt(r.length))
		}
	}
	if r.symbol = t.symbol; t.symbol == nil {
		l.log.Add(*t.failure)
	}
}
