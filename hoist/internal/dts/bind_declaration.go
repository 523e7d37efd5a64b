package dts

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file gives declarations their symbols and parts.

// topPart adds a part for a top-level statement, or for one of its variables.
func (b *binder) topPart(s statement, span syntax.Span) *part {
	kind := b.tree.Kind(s.declaration)
	p := &part{
		module: b.module, Span: span, comments: b.commentsOf(s.Start), indent: b.tree.Indentation(s.Start),
		needsDeclare: kind != syntax.TypeDecl, needsSemicolon: b.tree.At(s.declaration).Is(syntax.NoSemicolon),
	}
	b.parts, b.allParts = append(b.parts, p), append(b.allParts, p)
	return p
}

// partFor returns a new part for a declaration, or nil if it lives and dies with its namespace.
func (b *binder) partFor(list *block, s statement) *part {
	switch {
	case list.isTop:
		return b.topPart(s, b.tree.At(s.declaration).Span)
	case s.isExported || list.exportsAll:
		return nil
	}
	p := &part{module: b.module, Span: s.Span, comments: b.commentsOf(s.Start)}
	b.allParts = append(b.allParts, p)
	return p
}

func (b *binder) commentsOf(start syntax.Pos) []syntax.Span {
	return slices.DeleteFunc(slices.Clone(b.tree.LeadingComments(start)), func(comment syntax.Span) bool {
		text := b.tree.Text(comment)
		return strings.HasPrefix(text, "///") || strings.HasPrefix(text, "//#")
	})
}

// symbolIn returns the symbol that a list has for a name, and adds it if it is new.
func (b *binder) symbolIn(list *block, name string, isExported bool) *symbol {
	symbols := &list.locals
	if isExported {
		symbols = list.exports
	}
	if symbols.get(name) == nil {
		s := &symbol{kind: nested, name: name, module: b.module}
		if list.isTop {
			s.kind = topLevel
		}
		symbols.set(name, s)
	}
	return symbols.get(name)
}

func (b *binder) declare(list *block, s statement, name syntax.NodeID, meanings meaning) *symbol {
	site := syntax.NamePart{Span: b.tree.At(name).Span, Text: b.tree.StringValue(name)}
	if name == syntax.None {
		site.Start = b.tree.NamePlace(s.declaration)
		site.End = site.Start
	}
	return b.declareIn(list, s, b.partFor(list, s), site, meanings)
}

func (b *binder) declareIn(list *block, s statement, p *part, name syntax.NamePart, meanings meaning) *symbol {
	key := name.Text
	if s.isDefault {
		key = "default"
	}
	declared := b.symbolIn(list, key, s.isExported || list.exportsAll)
	if s.isDefault && declared.meanings == 0 {
		declared.name = name.Text
	}
	if s.isDefault && name.Text != "" {
		b.symbolIn(list, name.Text, false).defaultExport = declared
	}
	declared.meanings |= meanings
	if meanings&asType != 0 {
		b.types[declared] = b.tree.At(s.declaration).Start
	}
	list.hasValues = list.hasValues || meanings&asValue != 0
	if p != nil {
		declared.parts, p.declares = append(declared.parts, p), declared
	}
	if list.isTop {
		site := &reference{path: []syntax.NamePart{name}, meaning: meanings, role: declarationName, symbol: declared, length: 1}
		b.references = append(b.references, site)
	}
	return declared
}

func (b *binder) bindVariables(list *block, s statement) {
	variables := b.tree.Variables(s.declaration)
	var p *part
	if !list.isTop {
		p = b.partFor(list, s)
	}
	for id, declarator := range b.tree.List(variables.Declarators) {
		if list.isTop {
			p = b.topPart(s, declarator.Span)
			p.keyword, p.needsSemicolon = variables.Op.String()+" ", true
			if own := b.commentsOf(declarator.Start); id != variables.Declarators || len(own) > 0 {
				p.comments = own
			}
		}
		for name := range b.tree.DeclaredNames(id) {
			b.declareIn(list, s, p, syntax.NamePart{Span: b.tree.At(name).Span, Text: b.tree.StringValue(name)}, asValue).isVariable = true
		}
	}
}

func (s *symbol) ensureMembers() *table {
	if s.members == nil {
		s.members = &table{}
	}
	return s.members
}

// bindEnum puts an enum's members in scope for its initializers. A namespace of the same name does not see them.
func (b *binder) bindEnum(enum *symbol, view *syntax.EnumView) {
	b.newScope(syntax.Span{Start: view.Open, End: view.End}, enum.ensureMembers()).isEnum = true
	for _, n := range b.tree.List(view.Members) {
		name := b.tree.StringValue(n.EnumMember().Key)
		if enum.members.get(name) == nil {
			enum.members.set(name, &symbol{kind: enumMember, name: name, module: b.module, meanings: asValue | asType})
		}
	}
}

// bindNamespace reports whether the block declares a value, which makes the namespace one.
func (b *binder) bindNamespace(namespace *symbol, view *syntax.NamespaceView) (hasValues bool) {
	body := b.tree.At(view.Body)
	inner := b.newScope(body.Span, namespace.ensureMembers())
	if body.Kind == syntax.Namespace {
		dotted := b.symbolIn(&block{scope: inner}, b.tree.StringValue(body.Namespace().Name), true)
		dotted.meanings |= asNamespace
		hasValues = b.bindNamespace(dotted, body.Namespace())
	} else {
		hasValues = b.statements(inner, body.Block().Statements)
	}
	if hasValues {
		namespace.meanings |= asValue
	}
	return hasValues
}
