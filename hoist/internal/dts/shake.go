package dts

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// shake makes the public files, and marks all that they need.
func (b *bundle) shake() {
	for _, entry := range b.Entries {
		b.addPublicFile(entry)
	}
	if b.ModuleName != nil {
		for _, m := range b.loaded {
			if m.file == nil && !m.isScript && !graph.IsInstalled(m.path) {
				b.addPublicFile(Entry{Path: m.path, FileName: b.preservedName(m), IsPreserved: true})
			}
		}
	}
	for _, f := range b.files {
		b.findExports(f)
	}
	for _, f := range b.files {
		for _, s := range f.roots() {
			b.include(s)
		}
	}
	for _, m := range b.loaded {
		b.include(m.ambient)
		for _, p := range m.augmenting {
			if p.declares.kind == imported { // The external's consumers see it whether or not ours do.
				b.include(p.declares)
			}
		}
	}
}

func (b *bundle) addPublicFile(entry Entry) {
	f := &file{name: FileName(entry.FileName), entry: &entry, facade: b.modules[entry.Path]}
	b.files, b.isTaken[strings.ToLower(f.name)] = append(b.files, f), true
	if b.ModuleName != nil && f.facade.file == nil {
		f.facade.file = f
	}
}

func (b *bundle) preservedName(m *module) string { return b.claimName(FileName(b.ModuleName(m.path))) }

func (b *bundle) findExports(f *file) {
	m := f.facade
	isWhole := m.assigned != nil || f.entry.IsCommonJS
	switch shape := f.entry.Shape; {
	case m.isScript:
	case isWhole && shape == Named && !resolve.IsDeclaration(m.path):
		f.exports = b.commonJSAsNamed(m)
	case m.assigned != nil:
		f.assigned = b.require(b.wholeOf(m))
		if f.assigned != nil {
			f.members = append([]export{{"default", b.wholeOf(m)}}, b.exportsOf(m)...)
		}
	case isWhole || shape == Named || !b.assignDefault(f):
		f.exports, f.stars = b.exportsOf(m), b.starsOf(m).externals
	}
}

// require reports a failure, and returns the symbol, which is then nil.
func (l *linker) require(t target) *symbol {
	if t.symbol == nil {
		l.log.Add(*t.failure)
	}
	return t.symbol
}

// roots returns the symbols that a file exports.
func (f *file) roots() (roots []*symbol) {
	if f.assigned != nil {
		roots = append(roots, f.assigned)
	}
	for _, e := range f.exports {
		roots = append(roots, e.symbol)
	}
	return roots
}

// include marks a symbol as live, with all that its declarations name.
func (b *bundle) include(first *symbol) {
	for work := []*symbol{first}; len(work) > 0; work = work[1:] {
		s := work[0]
		if s.isLive {
			continue
		}
		s.isLive, b.live = true, append(b.live, s)
		switch {
		case s.kind == moduleNamespace && !b.isImportedWhole(s):
			s.parts = append(s.parts, b.namespacePart(s))
		case s.kind == topLevel && s.alias != nil:
			s.parts = append(s.parts, b.mergedAliasPart(s))
		}
		for _, p := range s.parts {
			work = append(work, b.includePart(p)...)
		}
	}
}

// includePart marks a part as live, and returns the symbols that it names.
func (b *bundle) includePart(p *part) []*symbol {
	if p.isLive {
		return nil
	}
	p.isLive = true
	for _, problem := range p.problems {
		b.log.Add(diag.Message{Text: problem.Text, File: p.module.original(), Span: problem.Span}).
			Note("%s", problem.Hint).Note("with isolatedDeclarations, declarations are made without the type checker")
	}
	top := p
	for top.parent != nil {
		top = top.parent
	}
	named := slices.Clone(p.needs)
	for _, r := range p.references {
		b.resolveReference(r, p.module)
		if r.symbol == nil {
			continue
		}
		named = append(named, r.symbol)
		if r.symbol.hasOwnName() {
			top.needs = append(top.needs, r.symbol)
		}
	}
	return named
}

// hasOwnName reports whether the file that uses a symbol has to give it a name.
func (s *symbol) hasOwnName() bool { return s.kind != nested && s.kind != enumMember }

// isImportedWhole reports whether a module's namespace is that of a file.
func (b *bundle) isImportedWhole(namespace *symbol) bool {
	f := namespace.module.file
	return f != nil && f.entry != nil && f.assigned == nil && !f.entry.IsCommonJS && resolve.Extension(f.facade.path) != ".json"
}

func (b *bundle) namespacePart(namespace *symbol) *part {
	exports := b.listedExportsOf(namespace.module)
	hasValue := slices.ContainsFunc(exports, func(e export) bool { return b.meaningsOf(e.symbol)&asValue != 0 })
	return &part{module: namespace.module, needs: symbolsOf(exports), generate: func(w *writer) { w.namespace(namespace, exports, !hasValue) }}
}

func symbolsOf(exports []export) []*symbol {
	symbols := make([]*symbol, len(exports))
	for i, e := range exports {
		symbols[i] = e.symbol
	}
	return symbols
}

// mergedAliasPart keeps together a name that is imported for one meaning and declared for another:
//
//	import { Id } from './types.js'; const Id: …; export { Id };
//
// Only an alias can carry the imported meanings, and "import a = b" needs a namespace to take b from.
func (b *bundle) mergedAliasPart(s *symbol) *part {
	p := &part{module: s.module, generate: func(*writer) {}}
	t := b.resolveAlias(s.alias)
	if b.require(t) == nil || t.symbol == s {
		return p
	}
	holder := &symbol{name: identifierFor(s.name) + "_import", module: s.module, meanings: asValue | asNamespace}
	p.needs = []*symbol{holder, t.symbol}
	p.generate = func(w *writer) {
		w.namespace(holder, []export{{"target", target{symbol: t.symbol}}}, false)
		w.printf("import %s = %s.target;\n", w.nameOf(s), w.nameOf(holder))
	}
	return p
}
