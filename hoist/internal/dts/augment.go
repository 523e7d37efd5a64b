package dts

import "github.com/feopack-flat/feopack-flat/hoist/internal/diag"

// mergeAugmentations makes each declaration in a "declare module" part of the symbol that it augments.
func (l *linker) mergeAugmentations() {
	l.ambientNames = map[string]bool{}
	for _, m := range l.loaded {
		for _, s := range m.ambientScopes {
			for _, name := range s.exports.names {
				l.ambientNames[name] = true
			}
		}
		for _, a := range m.augmentations {
			if !a.scope.isTop {
				continue
			}
			if target, failure := l.moduleOf(a.request); target != nil {
				l.augment(target, a.scope.exports)
			} else {
				l.log.Add(*failure)
			}
		}
	}
	for _, m := range l.modules {
		m.starred = nil // Augmentations may have added names.
	}
}

func (l *linker) augment(m *module, additions *table) {
	for _, name := range additions.names {
		added := additions.get(name)
		if added.alias != nil || len(added.parts) == 0 {
			continue
		}
		_, isStarred := l.starsOf(m).offers[name]
		var owner *symbol
		switch {
		case m.assigned != nil:
			owner = l.wholeOf(m).symbol
			added.kind = nested
		case m.scope.exports.get(name) != nil || isStarred:
			owner = l.importOf(m, name, m, diag.WholeFile).symbol
		default:
			m.scope.exports.set(name, added)
			continue
		}
		if owner == nil {
			continue
		}
		if !owner.canBeAugmented(m.assigned != nil) {
			l.log.Add(*added.module.errorAt(added.parts[0].Span, "cannot bundle this augmentation: %s only passes %q on", m.source.file.Path, name)).
				Note("augment the module or the namespace that declares it")
			continue
		}
		for _, p := range added.parts {
			p.declares, p.isAugmentation, p.isMember = owner, true, m.assigned != nil
		}
		owner.parts, added.module.augmenting = append(owner.parts, added.parts...), append(added.module.augmenting, added.parts...)
		added.parts = nil
		if m.assigned != nil {
			mergeMember(owner.ensureMembers(), name, added)
		} else {
			mergeSymbol(owner, added)
		}
	}
}

// canBeAugmented reports whether declarations can be added to a symbol, or to its members.
func (s *symbol) canBeAugmented(inMembers bool) bool {
	return s.kind == topLevel || s.kind == moduleNamespace || s.kind == imported && s.imported.form == importNamed && !inMembers
}

// mergeSymbol merges the members both ways, so that the blocks of each namespace see those of the other.
func mergeSymbol(owner, added *symbol) {
	added.mergedInto = owner
	owner.meanings |= added.meanings
	if added.members == nil {
		return
	}
	for _, name := range added.members.names {
		mergeMember(owner.ensureMembers(), name, added.members.get(name))
	}
	added.members.symbols = owner.ensureMembers().symbols
}

func mergeMember(members *table, name string, added *symbol) {
	if owner := members.get(name); owner == nil {
		members.set(name, added)
	} else if owner != added {
		mergeSymbol(owner, added)
	}
}

// lookUpAugmented looks among the exports of an augmented module, which its "declare module" can see.
func (l *linker) lookUpAugmented(r *request, name string, wanted meaning) (*symbol, bool) {
	if e := l.externalOf(r); e != nil {
		m := l.peek(e)
		return nil, m != nil && l.peeker.isVisibleAs(l.peeker.ownTable(m).get(name), wanted)
	}
	m, _ := l.moduleOf(r)
	if m == nil {
		return nil, false
	}
	s := l.ownTable(m).get(name)
	return s, l.isVisibleAs(s, wanted)
}
