package dts

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
)

// typeKeywords can name a value, and mean something else at the start of a type.
var typeKeywords = map[string]meaning{
	"any": asType, "unknown": asType, "never": asType, "object": asType, "boolean": asType, "number": asType, "bigint": asType,
	"string": asType, "symbol": asType, "undefined": anyMeaning, "globalThis": anyMeaning,
	"infer": asType | asNamespace, "keyof": asType | asNamespace, "readonly": asType | asNamespace,
	"unique": asType | asNamespace, "asserts": asType | asNamespace,
}

// identifierFor returns a name like text that can be declared.
func identifierFor(text string) string {
	if !syntax.IsIdentifierName(text) {
		text = rename.Identifier(text)
	}
	if syntax.IsReservedWord(text) {
		return "_" + text
	}
	return text
}

// quoteKey returns a property's or an export's name as it is written.
func quoteKey(name string) string {
	if syntax.IsIdentifierName(name) {
		return name
	}
	return syntax.Quote(name)
}

func (s *symbol) wantedName() string {
	switch {
	case s.name != "":
		return identifierFor(s.name)
	case s.kind == member:
		return identifierFor(s.key)
	case s.kind == moduleNamespace:
		return identifierFor(filepath.Base(WithoutEnding(s.module.path)))
	case s.kind == imported && s.imported.name != "" && s.imported.name != "default":
		return identifierFor(s.imported.name)
	case s.kind == imported:
		return identifierFor(graph.Stem(s.external.specifier))
	}
	return "_default"
}

// chooseNames names the symbols of a file. Exports choose first. A symbol gives up its name only
// if another has it, if it would hide a global that the file uses, or if an inner scope would capture it.
func (w *writer) chooseNames() {
	globals, uses := map[string]meaning{}, map[*symbol][]*reference{}
	for _, p := range w.parts {
		p.eachLive(func(p *part) {
			for _, r := range p.references {
				if r.isGlobal {
					globals[r.path[0].Text] |= r.meaningAt(0)
				} else if r.symbol != nil && r.role != declarationName && !r.scope.isTop {
					uses[r.symbol] = append(uses[r.symbol], r)
				}
			}
		})
		if w.isKeptApart(p) {
			globals[w.augmentedName(p)] = anyMeaning
		}
	}
	for _, s := range w.symbols {
		w.namer.Avoid(s.wantedName())
		if s.kind == global {
			globals[s.name], w.names[s] = anyMeaning, s.name
		}
	}

	rank := map[*symbol]int{}
	for _, e := range w.exports {
		rank[e.symbol] = min(rank[e.symbol], -1)
		if e.as == e.wantedName() {
			rank[e.symbol] = -2
		}
	}
	for _, s := range slices.SortedStableFunc(slices.Values(w.symbols), func(a, b *symbol) int { return cmp.Compare(rank[a], rank[b]) }) {
		if s.kind == global {
			continue
		}
		wanted := s.wantedName()
		isUnfit := func(name string) bool {
			hidden := globals[name] | typeKeywords[name]
			return hidden != 0 && hidden&w.meaningsOf(s) != 0 || slices.ContainsFunc(uses[s], func(r *reference) bool { return w.isCaptured(r, name) })
		}
		w.names[s] = w.claim(wanted, isUnfit)
	}
}

func (w *writer) claim(wanted string, isUnfit func(string) bool) string {
	choose := w.namer.Claim
	if isUnfit(wanted) {
		choose = w.namer.Fresh
	}
	name := choose(wanted)
	for isUnfit(name) {
		name = w.namer.Fresh(wanted)
	}
	return name
}

// eachLive calls do for a part and the live parts in it.
func (p *part) eachLive(do func(*part)) {
	do(p)
	for _, child := range p.children {
		if child.isLive {
			child.eachLive(do)
		}
	}
}

// isCaptured reports whether a name would mean something else than a top-level symbol at a reference.
func (l *linker) isCaptured(r *reference, name string) bool {
	for s := r.scope; s != nil && !s.isTop; s = s.parent {
		if _, ok := l.lookUpIn(s, name, r.meaningAt(r.length-1)); ok || s.isAmbient && l.ambientNames[name] {
			return true
		}
	}
	return false
}
