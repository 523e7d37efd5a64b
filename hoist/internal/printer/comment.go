package printer

import (
	"bytes"
	"sort"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// The gap between two tokens is cut at its first line break. The comments before
// that trail the first token, and the rest leads up to the second:
//
//	a(); // trails a
//	// leads up to b
//	b();

// commentFrom returns the index of the first comment that starts at or after a place.
func (p *printer) commentFrom(place syntax.Pos) int {
	return sort.Search(len(p.tree.Comments), func(i int) bool { return p.tree.Comments[i].Start >= place })
}

// gapBefore returns where the comments and white space before a place start.
func (p *printer) gapBefore(place syntax.Pos) syntax.Pos {
	for i := p.commentFrom(place) - 1; ; i-- {
		place = syntax.Pos(len(strings.TrimRight(p.src[:place], " \t\r\n")))
		if i < 0 || p.tree.Comments[i].End < place {
			return place
		}
		place = p.tree.Comments[i].Start
	}
}

// lineEndInGap returns the first line break in the gap that starts at a place, or -1 if a token comes first.
func (p *printer) lineEndInGap(place syntax.Pos) syntax.Pos {
	for i := p.commentFrom(place); ; i++ {
		rest := strings.TrimLeft(p.src[place:], " \t")
		place = syntax.Pos(len(p.src) - len(rest))
		switch {
		case rest == "" || startsWithLineBreak(rest):
			return place
		case i == len(p.tree.Comments) || p.tree.Comments[i].Start != place:
			return -1
		}
		place = p.tree.Comments[i].End
	}
}

// hasWritten reports whether the first comment in a span has been written.
func (p *printer) hasWritten(span syntax.Span) bool {
	i := p.commentFrom(span.Start)
	return i < len(p.isWritten) && p.tree.Comments[i].Start < span.End && p.isWritten[i]
}

// trailingComments writes the comments from a place, or from the comma there, to the end of its line.
// A line break must come next.
func (p *printer) trailingComments(place syntax.Pos) {
	if place > 0 && strings.HasPrefix(p.src[place:], ",") {
		place++
	}
	if span := (syntax.Span{Start: place, End: p.lineEndInGap(place)}); place > 0 && span.End > place && span.End <= p.Span.End && !p.hasWritten(span) {
		p.copyExactly(span)
		p.commentEnd = len(p.Code)
	}
}

// leadingComments starts a line for the token at a place, after the comments and blank lines that lead up to it.
func (p *printer) leadingComments(place syntax.Pos, indent string) {
	gap := syntax.Span{Start: p.gapBefore(place), End: place}
	lineEnd := p.lineEndInGap(gap.Start)
	startsLine := lineEnd >= 0 && lineEnd < place
	if startsLine && gap.Start > 0 {
		wasFirst := p.src[gap.Start-1] == '{'
		gap.Start = lineEnd
		if !wasFirst && bytes.HasSuffix(p.Code, []byte("{")) {
			gap.Start = p.afterBlankLines(gap)
		}
	}
	switch {
	case place == nowhere || p.hasWritten(gap):
		p.newLine(indent)
	case gap.Start == 0:
		p.newLine("")
		p.copyExactly(gap)
	case startsLine:
		outer := p.shift
		p.shift = shift{p.indentAt(place), indent}
		p.copyText(gap)
		p.shift = outer
	default:
		p.newLine(indent)
		gap.Start = place - syntax.Pos(len(strings.TrimLeft(p.tree.Text(gap), " \t")))
		p.copyExactly(gap)
	}
}

// unclaimedComments writes the comments in a span that no node has brought along, so that none is lost.
func (p *printer) unclaimedComments(span syntax.Span, indent string) {
	for i := p.commentFrom(span.Start); i < len(p.isWritten) && p.tree.Comments[i].Start < span.End; i++ {
		// An annotation would be about whatever comes next.
		if text := p.tree.Text(p.tree.Comments[i]); !p.isWritten[i] && !strings.Contains(text, "__PURE__") && !strings.Contains(text, "__NO_SIDE_EFFECTS__") {
			p.newLine(indent)
			p.copyExactly(p.tree.Comments[i])
			p.commentEnd = len(p.Code)
		}
	}
}

// endComment keeps text from elsewhere off the line of a comment.
func (p *printer) endComment() {
	if p.commentEnd == len(p.Code) {
		p.endLine()
	}
}

// afterBlankLines returns the last line break in the white space that a gap starts with.
func (p *printer) afterBlankLines(gap syntax.Span) syntax.Pos {
	text := p.tree.Text(gap)
	blank := text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))]
	return gap.Start + syntax.Pos(max(strings.LastIndexByte(blank, '\n'), 0))
}
