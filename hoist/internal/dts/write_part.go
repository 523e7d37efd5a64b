package dts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// body writes the file's parts, with an empty line between modules.
func (w *writer) body() {
	var last *module
	for i, p := range w.parts {
		if p.module != last {
			w.separate()
			w.legalComments(p.module)
		}
		isGlobal := p.module.isScript && p.generate == nil
		if isGlobal && p.module != last {
			w.print("declare global {\n")
		}
		w.part(p)
		last = p.module
		if isGlobal && (i+1 == len(w.parts) || w.parts[i+1].module != last) {
			w.print("}\n")
		}
	}
}

func (w *writer) separate() {
	if len(w.text) > 0 {
		w.print("\n")
	}
}

// legalComments writes the licence at the top of a module, unless it stays with the statement below it.
func (w *writer) legalComments(m *module) {
	for _, text := range m.looseComments() {
		if isLegalComment(text) && !w.hasComment[text] {
			w.hasComment[text] = true
			w.print(text + "\n")
		}
	}
}

// looseComments returns those at the top of a module that no live part has.
func (m *module) looseComments() (texts []string) {
	for _, comment := range m.tree.CommentsIn(syntax.Span{End: m.tree.TokenFrom(0)}) {
		if len(m.parts) == 0 || !m.parts[0].isLive || !slices.Contains(m.parts[0].comments, comment) {
			texts = append(texts, m.tree.Text(comment))
		}
	}
	return texts
}

func isLegalComment(text string) bool {
	return strings.HasPrefix(text, "/*!") || strings.Contains(text, "@license") || strings.Contains(text, "@preserve")
}

// isFileComment reports whether a comment is about its file, not about the statement below it.
func isFileComment(text string) bool {
	return isLegalComment(text) || strings.Contains(text, "@packageDocumentation") || strings.Contains(text, "@module")
}

func (w *writer) part(p *part) {
	switch {
	case p.generate != nil:
		p.generate(w)
	case w.isKeptApart(p):
		w.printf("declare module %s {\n", w.augmentedSpecifier(p))
		w.statement(p, false)
		w.print("}\n")
	case p.isMember:
		w.printf("declare namespace %s {\n", w.nameOf(p.declares))
		w.statement(p, false)
		w.print("}\n")
	default:
		w.statement(p, !p.module.isScript)
	}
}

func (w *writer) statement(p *part, isTop bool) {
	w.shift.from, w.shift.to = p.indent, ""
	if !isTop {
		w.shift.to = "    "
	}
	indent := w.shift.to
	for _, comment := range p.comments {
		w.printFor(p.module, comment.Start, indent)
		w.copyText(p.module, comment)
		w.printFor(p.module, comment.Start, "\n")
	}
	// A line break in a template is part of the type.
	startsTemplate := func(pos syntax.Pos) bool { return p.module.tree.Source[pos] == '`' }
	if w.shift.from != w.shift.to && slices.ContainsFunc(p.module.tree.TokensIn(p.Span), startsTemplate) {
		w.shift.to = w.shift.from
	}
	w.print(indent)
	keywords := p.keyword
	if isTop && p.needsDeclare {
		keywords = "declare " + keywords
	} else if w.isKeptApart(p) && w.augmentedName(p) == "default" {
		keywords = "export default " + keywords
	}
	w.printFor(p.module, p.Start, keywords)
	w.copy(p, p.Span)
	end := "\n"
	if p.needsSemicolon {
		end = ";\n"
	}
	w.printFor(p.module, p.End, end)
	w.shift.to = w.shift.from
}

// isKeptApart reports an augmentation that stays one, because some consumers of its target do not load it.
func (w *writer) isKeptApart(p *part) bool {
	return p.isAugmentation && !p.isMember && w.homeOf(p.declares) != w.file
}

func (w *writer) augmentedSpecifier(p *part) string {
	if p.declares.kind == imported {
		return w.externalSpecifier(p.declares.external)
	}
	return w.specifierOf(w.homeOf(p.declares))
}

// augmentedName returns the export that a part which is kept apart augments.
func (w *writer) augmentedName(p *part) string {
	if home := w.homeOf(p.declares); home != nil {
		return home.exportOf(p.declares).as
	}
	return p.declares.imported.name
}

// copy writes a stretch of a part, with the file's names for top-level symbols and without its dead children.
func (w *writer) copy(p *part, span syntax.Span) {
	for _, child := range p.children {
		if child.isLive {
			w.copyReferences(p, syntax.Span{Start: span.Start, End: child.Start})
			w.copy(child, child.Span)
		} else {
			start := child.Start
			if len(child.comments) > 0 {
				start = child.comments[0].Start
			}
			w.copyReferences(p, syntax.Span{Start: span.Start, End: trimLineEnd(p.module.tree, start)})
		}
		span.Start = child.End
	}
	w.copyReferences(p, span)
}

// trimLineEnd returns where the white space before pos starts, unless a line comment ends there and needs it.
func trimLineEnd(tree *syntax.Tree, pos syntax.Pos) syntax.Pos {
	start := syntax.Pos(len(strings.TrimRight(tree.Source[:pos], " \t\n")))
	line := syntax.Span{Start: syntax.Pos(strings.LastIndexByte(tree.Source[:start], '\n') + 1), End: start}
	if len(tree.CommentsIn(line)) > 0 || !strings.ContainsAny(tree.Source[max(start-1, 0):start], "{};") {
		return pos
	}
	return start
}

func (w *writer) copyReferences(p *part, span syntax.Span) {
	first, _ := slices.BinarySearchFunc(p.references, span.Start, func(r *reference, pos syntax.Pos) int { return cmp.Compare(r.path[0].Start, pos) })
	for _, r := range p.references[first:] {
		if r.path[0].Start >= span.End {
			break
		}
		if old, text := w.replacement(p, r); text != p.module.tree.Text(old) && old.Start >= span.Start {
			w.copyText(p.module, syntax.Span{Start: span.Start, End: old.Start})
			w.printFor(p.module, old.Start, text)
			span.Start = old.End
		}
	}
	w.copyText(p.module, span)
}

// replacement returns a stretch of a reference, and the text to write for it.
func (w *writer) replacement(p *part, r *reference) (syntax.Span, string) {
	span := r.span()
	old := p.module.tree.Text(span)
	if r.request != nil && r.request.isExternal {
		return r.request.span, w.externalSpecifier(w.externalOf(r.request))
	}
	if r.symbol == nil || !r.symbol.hasOwnName() {
		return span, old
	}
	name := w.nameOf(r.symbol)
	if r.role == declarationName && w.isKeptApart(p) {
		name = w.augmentedName(p)
		if name == "default" {
			name = old
		}
	}
	switch {
	case name == old:
	case span.IsEmpty() && p.module.tree.Source[span.Start-1] != ' ':
		name = " " + name
	case r.role == shorthandExport:
		name += " as " + old
	case r.role == shorthandProperty:
		name = old + ": " + name
	}
	return span, name
}

// commentsOf writes the comments of a symbol's first declaration, for another that stands in for it.
func (w *writer) commentsOf(s *symbol) {
	if len(s.parts) > 0 {
		for _, comment := range s.parts[0].comments {
			w.print(s.parts[0].module.tree.Text(comment) + "\n")
		}
	}
}

// namespace writes one that only lists its members. One of nothing but types is no value, unless it is made one.
func (w *writer) namespace(s *symbol, members []export, needsValue bool) {
	if s.doc != "" {
		w.print(s.doc + "\n")
	}
	w.print("declare namespace ")
	if s.kind == moduleNamespace {
		w.printFor(s.module, s.module.tree.TokenFrom(0), w.nameOf(s))
	} else {
		w.print(w.nameOf(s))
	}
	w.print(" {\n")
	if needsValue {
		w.printf("    const %s: never;\n", w.namer.Fresh("value"))
	}
	w.exportList(members, "    ")
	w.print("}\n")
}

func (w *writer) memberAlias(s *symbol) {
	switch key := s.key; {
	case !s.isVariable:
		w.printf("import %s = %s.%s;\n", w.nameOf(s), w.nameOf(s.base), key)
	case syntax.IsIdentifierName(key):
		w.printf("declare const %s: typeof %s.%s;\n", w.nameOf(s), w.nameOf(s.base), key)
	default:
		w.printf("declare const %s: (typeof %s)[%s];\n", w.nameOf(s), w.nameOf(s.base), syntax.Quote(key))
	}
}
