// Package isolated derives a TypeScript file's declarations from its text alone,
// by the rules of tsc's isolatedDeclarations.
//
// It writes every declaration, needed or not, and leaves out "declare". The
// linker drops what no export reaches, and adds that word where it belongs.
package isolated

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Options are the compiler options that change declarations.
type Options struct {
	StripInternal, StrictNullChecks bool
	// IsModule makes a file with no import or export a module too.
	IsModule bool
	// Map, if not nil, is told how the text is made from the source.
	Map *sourcemap.Builder
}

// A Problem is a type that only a checker could infer. It matters only if its declaration is needed.
type Problem struct {
	// At is in the declarations, and Span in the source.
	At         syntax.Pos
	Span       syntax.Span
	Text, Hint string
}

// Derive returns the declarations of a tree that was parsed with its types kept.
func Derive(tree *syntax.Tree, options Options) ([]byte, []Problem) {
	d := &deriver{Options: options, tree: tree, out: make([]byte, 0, len(tree.Source)/2)}
	d.survey()
	d.directives()
	d.statements(tree.Body)
	if tree.HasModuleSyntax || options.IsModule {
		d.write("\nexport {};")
	}
	d.write("\n")
	return d.out, d.problems
}

// A deriver is the state of one [Derive].
type deriver struct {
	Options
	tree     *syntax.Tree
	out      []byte
	problems []Problem

	// omitted holds the stretches that are never copied, in order.
	omitted []syntax.Span
	// references holds the names that types start from, in order.
	references []syntax.NodeID
}

func (d *deriver) survey() {
	stripsInternal := d.StripInternal && strings.Contains(d.tree.Source, "@internal")
	for i := range d.tree.Nodes {
		switch n := &d.tree.Nodes[i]; n.Kind {
		case syntax.TypeReference:
			d.references = append(d.references, n.TypeReference().Head)
		case syntax.Decorator:
			d.omitted = append(d.omitted, syntax.Span{Start: n.Start, End: d.tree.TokenFrom(n.End)})
		case syntax.TypeMember:
			if stripsInternal {
				d.omitIfInternal(n.Span)
			}
		case syntax.ClassBody, syntax.Block, syntax.Enum:
			if stripsInternal {
				d.omitInternalItems(syntax.NodeID(i))
			}
		}
	}
	slices.SortFunc(d.omitted, func(a, b syntax.Span) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortFunc(d.references, func(a, b syntax.NodeID) int { return cmp.Compare(d.tree.At(a).Start, d.tree.At(b).Start) })
}

// omitInternalItems serves bodies under "declare", which are copied whole.
func (d *deriver) omitInternalItems(parent syntax.NodeID) {
	for child := range d.tree.Children(parent) {
		span := d.tree.At(child).Span
		if next := d.tree.TokenFrom(span.End); d.tree.Kind(child) == syntax.EnumMember && d.tree.Source[next] == ',' {
			span.End = next + 1
		}
		d.omitIfInternal(span)
	}
}

func (d *deriver) omitIfInternal(span syntax.Span) {
	if !d.isInternal(span.Start) {
		return
	}
	span.Start = d.tree.LeadingComments(span.Start)[0].Start
	if strings.HasPrefix(d.tree.Source[span.End:], "\n") { // Its lines go whole.
		span = syntax.Span{Start: span.Start - syntax.Pos(len(d.tree.Indentation(span.Start))), End: span.End + 1}
	}
	d.omitted = append(d.omitted, span)
}

// isInternal reports whether stripInternal removes the declaration that starts at pos.
// As in tsc, a comment on the line of the token before does not count.
func (d *deriver) isInternal(pos syntax.Pos) bool {
	return d.hasInternalTag(pos) && d.tree.StartsLine(d.tree.LeadingComments(pos)[0].Start)
}

func (d *deriver) hasInternalTag(pos syntax.Pos) bool {
	return d.StripInternal && slices.ContainsFunc(d.tree.LeadingComments(pos), func(comment syntax.Span) bool {
		return strings.Contains(d.tree.Text(comment), "@internal")
	})
}

// directives keeps the triple-slash references that ask for it.
func (d *deriver) directives() {
	for _, comment := range d.tree.CommentsIn(syntax.Span{End: d.tree.TokenFrom(0)}) {
		if directive, ok := syntax.ParseReference(d.tree.Text(comment)); ok && directive["preserve"] == "true" {
			d.copy(comment)
			d.write("\n")
		}
	}
}

func (d *deriver) write(text string) {
	d.out = append(d.out, text...)
	if d.Map != nil {
		d.Map.Advance(text)
	}
}

// writeFor writes text that stands for what is at pos in the source.
func (d *deriver) writeFor(pos syntax.Pos, text string) {
	if d.Map != nil {
		d.Map.Mark(pos, "")
	}
	d.write(text)
}

func (d *deriver) copyNode(id syntax.NodeID) { d.copy(d.tree.At(id).Span) }

// copy writes a stretch of the source, without what is omitted from it.
func (d *deriver) copy(span syntax.Span) {
	first, _ := slices.BinarySearchFunc(d.omitted, span.Start, func(gap syntax.Span, pos syntax.Pos) int { return cmp.Compare(gap.Start, pos) })
	for _, gap := range d.omitted[first:] {
		if gap.Start >= span.End {
			break
		}
		d.copyAll(syntax.Span{Start: span.Start, End: gap.Start})
		span.Start = max(span.Start, gap.End)
	}
	d.copyAll(span)
}

func (d *deriver) copyAll(span syntax.Span) {
	if span.IsEmpty() {
		return
	}
	d.out = append(d.out, d.tree.Text(span)...)
	if d.Map != nil {
		d.Map.Copy(span.Start, span.End, d.tree.TokensIn(span))
	}
}

// space starts a new line if the source has one before pos, with the same indentation.
func (d *deriver) space(pos syntax.Pos) {
	if d.tree.StartsLine(pos) {
		d.write("\n" + d.tree.Indentation(pos))
	} else {
		d.write(" ")
	}
}

// lead writes the doc comments and the space before the declaration at pos.
func (d *deriver) lead(pos syntax.Pos) {
	for _, comment := range d.docComments(pos) {
		d.space(comment.Start)
		d.copyAll(comment)
	}
	d.space(pos)
}

func (d *deriver) docComments(pos syntax.Pos) []syntax.Span {
	return slices.DeleteFunc(slices.Clone(d.tree.LeadingComments(pos)), func(comment syntax.Span) bool {
		return !strings.HasPrefix(d.tree.Text(comment), "/**") && !strings.HasPrefix(d.tree.Text(comment), "/*!")
	})
}

// closeBrace writes the "}" that ends a span.
func (d *deriver) closeBrace(span syntax.Span) {
	d.space(span.End - 1)
	d.writeFor(span.End-1, "}")
}

func (d *deriver) refuse(span syntax.Span, text, hint string) {
	d.problems = append(d.problems, Problem{syntax.Pos(len(d.out)), span, text, hint})
}

// unknown stands in for a type that is refused.
func (d *deriver) unknown(span syntax.Span, text, hint string) {
	d.refuse(span, text, hint)
	d.write("unknown")
}
