package dts

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// findReferences finds the names that types use and declare. The nodes of types
// are in no tree, so their places say which scope and which part each belongs to.
func (b *binder) findReferences() {
	var parameters []syntax.NodeID
	for i := range b.tree.Nodes {
		id := syntax.NodeID(i)
		switch b.tree.Kind(id) {
		case syntax.TypeParameter, syntax.InferType, syntax.ValueParameter:
			parameters = append(parameters, id)
		default:
			b.visit(id)
		}
	}

	// Of two nodes on one span, the outer one comes later.
	slices.Reverse(b.scopes[1:])
	scopes := nest(b.scopes, func(s *scope) (syntax.Span, **scope) { return s.Span, &s.parent })
	parts := nest(b.allParts, func(p *part) (syntax.Span, **part) { return p.Span, &p.parent })
	for _, p := range b.allParts {
		if p.parent != nil {
			p.parent.children = append(p.parent.children, p)
		}
	}
	for _, id := range parameters {
		b.declareParameter(scopes(b.tree.At(id).Start), id)
	}
	for declared, start := range b.types {
		if s := scopes(start); s.Start == start && len(s.parameters) > 0 {
			declared.generic = &generic{s, parts(start)}
		}
	}
	slices.SortStableFunc(b.references, func(a, b *reference) int { return cmp.Compare(a.path[0].Start, b.path[0].Start) })
	for _, r := range b.references {
		if r.role == declarationName && b.shorthands[r.path[0].Start] {
			r.role = shorthandProperty
		}
		if p := parts(r.path[0].Start); p != nil {
			r.scope, p.references = scopes(r.path[0].Start), append(p.references, r)
		} else if r.request != nil { // It is in a script's "declare module".
			r.request.isUnused = true
		}
	}
	for _, problem := range b.problems {
		if p := parts(problem.At); p != nil {
			p.problems = append(p.problems, problem)
		}
	}
}

// nest sorts items by their spans, and gives each its parent. It returns a function that finds the innermost one at a place.
func nest[T any](items []*T, fields func(*T) (span syntax.Span, parent **T)) func(syntax.Pos) *T {
	spanOf := func(item *T) syntax.Span {
		span, _ := fields(item)
		return span
	}
	around := func(item *T, pos syntax.Pos) *T {
		for item != nil && spanOf(item).End <= pos {
			_, parent := fields(item)
			item = *parent
		}
		return item
	}
	slices.SortStableFunc(items, func(a, b *T) int {
		return cmp.Or(cmp.Compare(spanOf(a).Start, spanOf(b).Start), cmp.Compare(spanOf(b).End, spanOf(a).End))
	})
	for i := 1; i < len(items); i++ {
		span, parent := fields(items[i])
		*parent = around(items[i-1], span.Start)
	}
	return func(pos syntax.Pos) *T {
		after, _ := slices.BinarySearchFunc(items, pos+1, func(item *T, pos syntax.Pos) int { return cmp.Compare(spanOf(item).Start, pos) })
		if after == 0 {
			return nil
		}
		return around(items[after-1], pos)
	}
}

func (b *binder) visit(id syntax.NodeID) {
	switch n := b.tree.At(id); n.Kind {
	case syntax.TypeReference:
		b.typeReference(n.TypeReference())
	case syntax.TypeScope, syntax.TypeDecl:
		b.newScope(n.Span, nil)
	case syntax.ConditionalType:
		question := n.ConditionalType().Question
		b.newScope(syntax.Span{Start: n.Start, End: question}, nil).trueBranch = b.newScope(syntax.Span{Start: question, End: n.End}, nil)
	case syntax.ClassDecl:
		b.newScope(n.Span, nil)
		b.expression(n.Class().Heritage)
	case syntax.FunctionDecl:
		b.function(n.Span, n.Function())
	case syntax.Property, syntax.Field:
		b.member(id)
	case syntax.TypeKey:
		b.expression(n.TypeKey().Value)
	case syntax.Declarator:
		b.expression(n.Declarator().Value)
	case syntax.EnumMember:
		b.expression(n.EnumMember().Value)
	}
}

func (b *binder) member(id syntax.NodeID) {
	view := b.tree.Property(id)
	if view.Is(syntax.Computed) {
		b.expression(view.Key)
	}
	switch {
	case view.Kind == syntax.Field:
		b.expression(view.Value)
	case view.Is(syntax.Method):
		b.function(syntax.Span{Start: b.tree.KeySpan(id).End, End: view.End}, b.tree.Function(view.Value))
	case view.Is(syntax.Shorthand):
		b.shorthands[view.Start] = true
	}
}

func (b *binder) function(span syntax.Span, view *syntax.FunctionView) {
	s := b.newScope(span, nil)
	for id := range b.tree.List(view.Parameters) {
		b.declareParameter(s, id)
	}
}

func (b *binder) declareParameter(s *scope, id syntax.NodeID) {
	p := parameter{meaning: asValue}
	switch n := b.tree.At(id); n.Kind {
	case syntax.TypeParameter:
		p.meaning, p.Span = asType, n.Span
	case syntax.InferType:
		for s.trueBranch == nil && s.parent != nil {
			s = s.parent
		}
		p.meaning, s = asType, s.trueBranch
		if s == nil {
			return
		}
	}
	for name := range b.tree.DeclaredNames(id) {
		p.name = b.tree.StringValue(name)
		s.parameters = append(s.parameters, p)
	}
}

func (b *binder) typeReference(view *syntax.TypeReferenceView) {
	head := b.tree.At(view.Head)
	r := &reference{path: []syntax.NamePart{{Span: head.Span}}, meaning: asType}
	if view.Op == syntax.OpTypeof {
		r.meaning = asValue
	}
	if head.Kind == syntax.ImportType {
		r.request = b.request(head.ImportType().Source, syntax.None, resolve.Import)
	} else {
		r.path[0].Text = b.tree.StringValue(view.Head)
	}
	for id, n := range b.tree.List(view.Members) {
		r.path = append(r.path, syntax.NamePart{Span: n.Span, Text: b.tree.StringValue(id)})
	}
	b.references = append(b.references, r)
}

// expression finds the values that a base class, a computed key or a constant's initializer names.
func (b *binder) expression(id syntax.NodeID) {
	for work := []syntax.NodeID{id}; len(work) > 0; work = work[1:] {
		if path := b.tree.EntityName(work[0]); path != nil {
			b.references = append(b.references, &reference{path: path, meaning: asValue})
		} else if kind := b.tree.Kind(work[0]); kind != syntax.ClassExpr && kind != syntax.Object {
			work = slices.AppendSeq(work, b.tree.Children(work[0]))
		}
	}
}
