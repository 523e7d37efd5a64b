// Package edit describes changes to a module's text, as sites.
//
// A site is a span and the pieces that replace it. Sites nest as the syntax
// does, and never partly overlap. A piece may stand for a stretch of source,
// with the sites inside it applied. So stages that know nothing of each other
// compose: renaming, erasing, lowering, folding and moving.
package edit

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Layer orders sites that have the same span, outermost first. Within a
// layer, the site that was added first is the outer one.
type Layer uint8

const (
	// Removed takes out statements or class members, and closes the gap.
	Removed Layer = iota
	// Moved is like Removed, but a [Relocated] piece brings the text back.
	Moved
	// Statement rewrites a statement. Unless it keeps the statement's whole
	// source, it must write any semicolon itself. It also serves to put text
	// around an expression that may yet be folded.
	Statement
	// Semicolon writes an inserted semicolon after text that has changed.
	Semicolon
	// Naming keeps the name that a function takes from its variable.
	Naming
	// Folded replaces an expression with its value, or with the part that runs.
	Folded
	// Expression rewrites an expression, or any other fragment.
	Expression
)

// A Site replaces a span, which is never empty, with its pieces.
type Site struct {
	syntax.Span
	Layer  Layer
	Pieces []Piece
}

// Equal reports whether two sites make the same change.
func (s Site) Equal(other Site) bool {
	return s.Span == other.Span && s.Layer == other.Layer && slices.Equal(s.Pieces, other.Pieces)
}

// A List holds sites in any order. The zero value is empty.
type List struct {
	Sites []Site
	arena []Piece
}

// Replace adds a site.
func (l *List) Replace(layer Layer, span syntax.Span, pieces ...Piece) {
	if len(pieces) > cap(l.arena)-len(l.arena) {
		l.arena = make([]Piece, 0, max(len(pieces), min(2*cap(l.arena), 256)))
	}
	start := len(l.arena)
	l.arena = append(l.arena, pieces...)
	l.Sites = append(l.Sites, Site{span, layer, slices.Clip(l.arena[start:])})
}

// Remove takes out a statement that stands in a list of statements.
func (l *List) Remove(span syntax.Span) { l.Replace(Removed, span) }

// Erase takes out a fragment, and nothing around it.
func (l *List) Erase(span syntax.Span) { l.Replace(Expression, span) }

// Wrap puts text around a span.
func (l *List) Wrap(layer Layer, span syntax.Span, before, after string) {
	l.Replace(layer, span, TextAt(before, span.Start), Source(span), Text(after))
}

// A Piece is one part of a site's new text. It holds whole tokens: the writer
// puts a space between two pieces that would run into each other.
type Piece struct {
	Kind PieceKind
	Text string
	// Span is the source to write, or else starts where the piece maps to. A
	// Start of [Nowhere] leaves the piece under the mapping before it.
	Span   syntax.Span
	Symbol scope.SymbolID
}

// Nowhere is the place of a piece that has no counterpart in the source.
const Nowhere syntax.Pos = -1

// A PieceKind tells which function made a piece.
type PieceKind uint8

// The kinds of piece.
const (
	TextPiece PieceKind = iota
	SourcePiece
	RelocatedPiece
	VariablePiece
	CalleePiece
	HelperPiece
	LineEndPiece
)

// Text is generated code.
func Text(text string) Piece { return TextAt(text, Nowhere) }

// TextAt is generated code that stands for the source at a place.
func TextAt(text string, at syntax.Pos) Piece {
	return Piece{Kind: TextPiece, Text: text, Span: syntax.Span{Start: at}}
}

// LineEnd is a line break, unless the text before it ends in one.
func LineEnd() Piece { return Piece{Kind: LineEndPiece} }

// Source is a stretch of source, with the sites in it applied. Given the span
// of its own site, it goes on with the next layer.
func Source(span syntax.Span) Piece { return Piece{Kind: SourcePiece, Span: span} }

// Between is the [Source] from start to end.
func Between(start, end syntax.Pos) Piece { return Source(syntax.Span{Start: start, End: end}) }

// Relocated is the source that a [Moved] site with this span took out.
func Relocated(span syntax.Span) Piece { return Piece{Kind: RelocatedPiece, Span: span} }

// Variable is a symbol, as the output names it. That may be a member
// expression, such as "counter.n" for an import.
func Variable(symbol scope.SymbolID, at syntax.Pos) Piece {
	return Piece{Kind: VariablePiece, Symbol: symbol, Span: syntax.Span{Start: at}}
}

// Callee is like [Variable], for a function that is called with no receiver.
func Callee(symbol scope.SymbolID, at syntax.Pos) Piece {
	return Piece{Kind: CalleePiece, Symbol: symbol, Span: syntax.Span{Start: at}}
}

// Helper is the name of a function in the folder format/helpers. A file
// that uses one gets its definition, once.
func Helper(name string, at syntax.Pos) Piece {
	return Piece{Kind: HelperPiece, Text: name, Span: syntax.Span{Start: at}}
}
