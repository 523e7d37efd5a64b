package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// This file finds the type syntax that belongs to a node, among the tokens and erasures around it.

// IsEmpty reports whether the span holds no text.
func (s Span) IsEmpty() bool { return s.End <= s.Start }

// TokenFrom returns the start of the first token at or after pos, or the end of the source.
func (t *Tree) TokenFrom(pos Pos) Pos {
	if i, _ := slices.BinarySearch(t.Tokens, pos); i < len(t.Tokens) {
		return t.Tokens[i]
	}
	return Pos(len(t.Source))
}

// tokenBefore returns the start of the last token that starts before pos, or 0.
func (t *Tree) tokenBefore(pos Pos) Pos {
	if i, _ := slices.BinarySearch(t.Tokens, pos); i > 0 {
		return t.Tokens[i-1]
	}
	return 0
}

// TokensIn returns the starts of the tokens in a span.
func (t *Tree) TokensIn(span Span) []Pos {
	first, _ := slices.BinarySearch(t.Tokens, span.Start)
	count, _ := slices.BinarySearch(t.Tokens[first:], span.End)
	return t.Tokens[first : first+count]
}

// CommentsIn returns the comments that start in a span.
func (t *Tree) CommentsIn(span Span) []Span {
	byStart := func(comment Span, pos Pos) int { return cmp.Compare(comment.Start, pos) }
	first, _ := slices.BinarySearchFunc(t.Comments, span.Start, byStart)
	count, _ := slices.BinarySearchFunc(t.Comments[first:], span.End, byStart)
	return t.Comments[first : first+count]
}

// LeadingComments returns the comments that belong to the token at pos. One that ends
// the line of the token before belongs to that:
//
//	a; // not this
//	/** but this */ b; /** and this */ c;
func (t *Tree) LeadingComments(pos Pos) []Span {
	before := t.tokenBefore(pos)
	comments := t.CommentsIn(Span{before, pos})
	if len(t.Tokens) == 0 || pos <= t.Tokens[0] || !strings.Contains(t.Source[before:pos], "\n") {
		return comments
	}
	for len(comments) > 0 && !strings.Contains(t.Source[before:comments[0].Start], "\n") {
		comments = comments[1:]
	}
	return comments
}

// StartsLine reports whether only white space is before pos on its line.
func (t *Tree) StartsLine(pos Pos) bool {
	before := strings.TrimRight(t.Source[:pos], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// Indentation returns that white space, and "" if pos does not start its line.
func (t *Tree) Indentation(pos Pos) string {
	if !t.StartsLine(pos) {
		return ""
	}
	return t.Source[len(strings.TrimRight(t.Source[:pos], " \t")):pos]
}

// erasureOf returns the erasure that holds the token at pos, from its first token on, or an empty span.
func (t *Tree) erasureOf(pos Pos) Span {
	i, _ := slices.BinarySearchFunc(t.Erased, pos+1, func(e Erasure, pos Pos) int { return cmp.Compare(e.Start, pos) })
	if i == 0 || t.Erased[i-1].End <= pos {
		return Span{}
	}
	return t.trimmed(t.Erased[i-1].Span)
}

// trimmed returns a span from its first token on, without white space at its end.
func (t *Tree) trimmed(span Span) Span {
	start := min(t.TokenFrom(span.Start), span.End)
	return Span{start, start + Pos(len(strings.TrimRight(t.Source[start:span.End], " \t\r\n")))}
}

// after returns what follows the first token of a span, or an empty span if that token is another.
func (t *Tree) after(first string, span Span) Span {
	if !strings.HasPrefix(t.Text(span), first) {
		return Span{}
	}
	return t.trimmed(Span{span.Start + Pos(len(first)), span.End})
}

// An Annotation is what follows the name of a variable, a parameter or a member.
type Annotation struct {
	IsOptional bool
	// End is where its "?" and type end.
	End Pos
	// Type is empty if there is none.
	Type Span
}

// Annotation returns the annotation of the name, key or pattern that ends at end.
func (t *Tree) Annotation(end Pos) Annotation {
	erased := t.erasureOf(t.TokenFrom(end))
	mark := t.Text(erased)
	if mark == "?" || mark == "!" {
		end = erased.End
		erased = t.erasureOf(t.TokenFrom(end))
	}
	span := t.after(":", erased)
	return Annotation{IsOptional: mark == "?", End: max(end, span.End), Type: span}
}

// KeySpan returns the key of a Property or a Field, with its brackets.
func (t *Tree) KeySpan(member NodeID) Span {
	key := t.At(t.Property(member).Key).Span
	if t.At(member).Is(Computed) {
		return Span{t.tokenBefore(key.Start), t.TokenFrom(key.End) + 1}
	}
	return key
}

// A Signature is the head of a function.
type Signature struct {
	// Span has the type parameters and the parameters in their parentheses, or the x of "x => y".
	Span
	// ReturnType is empty if there is none.
	ReturnType Span
}

// Signature returns that of a function or an arrow.
func (t *Tree) Signature(id NodeID) Signature {
	function := t.Function(id)
	end := function.End
	switch {
	case function.Kind == Arrow:
		end = t.Arrow(id).Arrow
	case function.Body != None:
		end = t.At(function.Body).Start
	case function.Kind == FunctionDecl && !function.Is(NoSemicolon):
		end--
	}
	last := t.tokenBefore(end)
	result := t.erasureOf(last)
	if !result.IsEmpty() {
		last = t.tokenBefore(result.Start)
	} else if t.Source[last] != ')' {
		return Signature{Span: t.At(function.Parameters).Span}
	}

	start := function.Start
	for start < last && t.Source[start] != '(' && t.Source[start] != '<' {
		start = t.TokenFrom(start + 1)
	}
	if function.Is(Method) {
		if before := t.erasureOf(t.tokenBefore(start)); strings.HasPrefix(t.Text(before), "<") {
			start = before.Start
		}
	}
	return Signature{Span{start, last + 1}, t.after(":", result)}
}

// NamePlace returns where the name of an anonymous function or class would stand.
func (t *Tree) NamePlace(id NodeID) Pos {
	if t.Kind(id) == FunctionDecl {
		return t.Signature(id).Start
	}
	pos := t.At(id).Start
	for pos < t.At(id).End && !strings.HasPrefix(t.Source[pos:], "class") {
		pos = t.TokenFrom(pos + 1)
	}
	return pos + Pos(len("class"))
}

// AssertedType returns the T of a Cast that is "x as T" or "<T>x", and an empty span for any other.
func (t *Tree) AssertedType(id NodeID) Span {
	cast := t.Paren(id)
	inner := t.At(cast.Inner)
	if cast.Start < inner.Start {
		return t.trimmed(Span{cast.Start + 1, t.tokenBefore(inner.Start)})
	}
	return t.after("as", t.erasureOf(t.TokenFrom(inner.End)))
}

// Modifiers returns the words, such as "static" and "get", that lead from start up to the token at pos.
// Decorators and a generator's star are left out.
func (t *Tree) Modifiers(start, pos Pos) []string {
	var words []string
	for pos > start {
		pos = t.tokenBefore(pos)
		text := t.Source[pos:]
		word := text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz"))]
		if text[0] == '*' {
			continue
		}
		if before := t.Source[t.tokenBefore(pos)]; keyword(word) == tName || pos > start && (before == '@' || before == '.') {
			break
		}
		words = append(words, word)
	}
	slices.Reverse(words)
	return words
}
