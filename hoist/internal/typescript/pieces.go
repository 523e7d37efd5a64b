package typescript

import (
	"strings"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// These methods add to the new text of a site, and replace completes it.

const pure = "/*#__PURE__*/ "

type symbolSet map[scope.SymbolID]bool

func (p *planner) add(piece edit.Piece) *planner {
	p.pieces = append(p.pieces, piece)
	return p
}

func (p *planner) text(text string) *planner { return p.textAt(text, edit.Nowhere) }

func (p *planner) textAt(text string, at syntax.Pos) *planner {
	if text == "" {
		return p
	}
	return p.add(edit.TextAt(text, at))
}

func (p *planner) between(start, end syntax.Pos) *planner {
	if start >= end {
		return p
	}
	return p.add(edit.Between(start, end))
}

func (p *planner) node(id syntax.NodeID) *planner { return p.add(edit.Source(p.nodes[id].Span)) }

func (p *planner) variable(symbol scope.SymbolID, at syntax.Pos) *planner {
	return p.add(edit.Variable(symbol, at))
}

func (p *planner) helper(name string, at syntax.Pos) *planner { return p.add(edit.Helper(name, at)) }

// member adds ".key" or `["key"]`.
func (p *planner) member(key string, at syntax.Pos) *planner {
	if syntax.IsIdentifierName(key) {
		return p.text(".").textAt(key, at)
	}
	return p.text("[").textAt(syntax.Quote(key), at).text("]")
}

// key adds the key of a property in an object literal.
func (p *planner) key(key string, at syntax.Pos) *planner {
	if !syntax.IsIdentifierName(key) {
		key = syntax.Quote(key)
	}
	return p.textAt(key, at)
}

func (p *planner) replace(layer edit.Layer, span syntax.Span) {
	p.Edits.Replace(layer, span, p.pieces...)
	p.pieces = p.pieces[:0]
}

func span(start, end syntax.Pos) syntax.Span { return syntax.Span{Start: start, End: end} }

// tokenAfter returns the start of the first token at or after a place.
func (p *planner) tokenAfter(pos syntax.Pos) syntax.Pos { return p.Tree.Tokens[p.TokenAt(pos)] }

// afterSpace returns the end of the white space at a place.
func (p *planner) afterSpace(pos syntax.Pos) syntax.Pos {
	return syntax.Pos(len(p.source) - len(strings.TrimLeft(p.source[pos:], " \t\n")))
}

// tokenBefore returns the start of the last token before a place, or -1.
func (p *planner) tokenBefore(pos syntax.Pos) syntax.Pos {
	if i := p.TokenAt(pos); i > 0 {
		return p.Tree.Tokens[i-1]
	}
	return -1
}

// wordAt returns the word that starts at a place, if one does.
func (p *planner) wordAt(pos syntax.Pos) string {
	if pos < 0 {
		return ""
	}
	end := int(pos)
	for end < len(p.source) && isWordByte(p.source[end]) {
		end++
	}
	return p.source[pos:end]
}

func isWordByte(c byte) bool {
	return c >= utf8.RuneSelf || c == '\\' || syntax.IsIdentifierPart(rune(c))
}

// lineBreakBefore returns the line break and the indentation before a place
// that starts a line, or else "".
func (p *planner) lineBreakBefore(pos syntax.Pos) string {
	before := strings.TrimRight(p.source[:pos], " \t")
	switch {
	case before == "":
		return "\n" + p.source[:pos]
	case before[len(before)-1] == '\n':
		return p.source[len(before)-1 : pos]
	}
	return ""
}

// gapBefore is [planner.lineBreakBefore], or a space in the midst of a line.
func (p *planner) gapBefore(pos syntax.Pos) string {
	if gap := p.lineBreakBefore(pos); gap != "" {
		return gap
	}
	return " "
}

// deeper indents a gap by one more level, in the style that it has.
func deeper(gap, outer string) string {
	switch step := strings.TrimPrefix(gap, outer); {
	case gap == " ":
		return gap
	case step != gap && step != "":
		return gap + step
	case strings.Contains(gap, "\t"):
		return gap + "\t"
	}
	return gap + "  "
}
