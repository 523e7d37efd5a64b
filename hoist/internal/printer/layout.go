package printer

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// layout is what readable output knows about lines and their indentation.
type layout struct {
	// indent is that of the line on which the current statement or function starts, and step what a block adds.
	indent, step string
	shift        shift
	// inPlace is the span of the child that a copied node has just made room for.
	inPlace syntax.Span
	// pending is where a new node comes from, for its first token if that has no place of its own.
	pending syntax.Pos
	// lineStart is that of the last line in Code[:scanned].
	lineStart, scanned int
	// literals holds the strings and templates that have a line break, in order, once hasLiterals is set.
	literals    []syntax.Span
	hasLiterals bool

	// isWritten runs parallel to the tree's comments.
	isWritten []bool
	// commentEnd is the length of Code after the latest comment that a line break must follow.
	commentEnd int
}

// A shift replaces the indentation that copied lines start with.
type shift struct{ from, to string }

// lineIndent returns the indentation of the line being written.
func (p *printer) lineIndent() string {
	if i := bytes.LastIndexByte(p.Code[p.scanned:], '\n'); i >= 0 {
		p.lineStart = p.scanned + i + 1
	}
	p.scanned = len(p.Code)
	line := p.Code[p.lineStart:]
	if indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]; string(indent) != p.indent {
		return string(indent)
	}
	return p.indent
}

// indentFromHere makes blocks line up with the current line, and returns the indentation to restore.
func (p *printer) indentFromHere() (outer string) {
	outer = p.indent
	if p.isReadable {
		p.indent = p.lineIndent()
	}
	return outer
}

// maxLookBack keeps the time linear on a long line, which has no layout to speak of.
const maxLookBack = 1 << 10

// indentAt returns the indentation of the source's line that holds a place.
func (p *printer) indentAt(place syntax.Pos) string {
	from := max(int(place)-maxLookBack, 0)
	lineBreak := strings.LastIndexByte(p.src[from:place], '\n')
	if lineBreak < 0 && from > 0 {
		return ""
	}
	line := p.src[from+lineBreak+1 : place]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentInSource returns the indentation that a parsed node's lines start from.
func (p *printer) indentInSource(n *node) string {
	if (n.Kind == syntax.Block || n.Kind == syntax.ClassBody) && p.startsLine(n.End-1) {
		return p.indentAt(n.End - 1) // The opening brace may follow a wrapped line.
	}
	return p.indentAt(n.Start)
}

// startsLine reports whether only white space stands before a place on its line of the source.
func (p *printer) startsLine(place syntax.Pos) bool {
	return strings.HasSuffix(strings.TrimRight(p.src[:place], " \t"), "\n")
}

// adoptStep makes new blocks indent as the author does in a span.
func (p *printer) adoptStep(span syntax.Span) {
	if span.End <= max(span.Start, 0) {
		return
	}
	head := p.src[span.Start:min(span.End, span.Start+maxLookBack)]
	if i := strings.Index(head, "{\n"); i >= 0 {
		brace := span.Start + syntax.Pos(i)
		step, ok := strings.CutPrefix(p.indentAt(syntax.SkipTrivia(p.src, brace+1)), p.indentAt(brace))
		if ok && (step == "\t" || step == "  " || step == "    ") {
			p.step = step
		}
	}
}

// isInLiteral reports whether a line starts inside a string or a template, so that its indentation is part of a value.
func (p *printer) isInLiteral(lineStart syntax.Pos) bool {
	if !p.hasLiterals {
		p.hasLiterals = true
		for i := range p.parsed {
			if n := &p.parsed[i]; (n.Kind == syntax.TemplateText || n.Kind == syntax.String) && strings.Contains(p.tree.Text(n.Span), "\n") {
				p.literals = append(p.literals, n.Span)
			}
		}
		slices.SortFunc(p.literals, func(a, b syntax.Span) int { return cmp.Compare(a.Start, b.Start) })
	}
	i := sort.Search(len(p.literals), func(i int) bool { return p.literals[i].End >= lineStart })
	return i < len(p.literals) && p.literals[i].Start < lineStart
}

func (p *printer) newLine(indent string) {
	if len(p.Code)+len(p.Gaps) > 0 || p.Span.Start > 0 {
		p.char('\n')
	}
	p.text(indent)
}

// topLevel writes the body of a tree, with the comments at both of its ends.
func (p *printer) topLevel(span syntax.Span) {
	p.copyText(p.tree.Hashbang)
	first := syntax.SkipTrivia(p.src, max(span.Start, p.tree.Hashbang.End))
	if span.Start > 0 {
		p.trailingComments(span.Start)
	}
	p.readableStatements(p.tree.Body, p.indentAt(first), span)
	if p.IsRun {
		p.endComment()
	} else {
		p.leadingComments(span.End, "")
	}
}

// indentedStatements writes what stands between the braces of a span, or of new braces.
func (p *printer) indentedStatements(first nodeID, span syntax.Span) {
	inner, before, source := p.indent+p.step, len(p.Code), syntax.Span{}
	isBraced := span.End > span.Start && p.src[span.Start] == '{' && p.src[span.End-1] == '}'
	if isBraced {
		// A format's wrapper does not indent its code at all.
		content := syntax.SkipTrivia(p.src, span.Start+1)
		if step, ok := strings.CutPrefix(p.indentAt(content), p.indentAt(span.End-1)); ok && content < span.End-1 && p.startsLine(content) && p.startsLine(span.End-1) {
			inner = p.indent + step
		}
		source = syntax.Span{Start: span.Start + 1, End: span.End - 1}
		p.trailingComments(source.Start)
	}
	p.readableStatements(first, inner, source)
	switch {
	case isBraced && p.startsLine(span.End-1):
		p.leadingComments(span.End-1, p.indent)
	case len(p.Code) > before:
		p.newLine(p.indent)
	}
}

// readableStatements writes statements, class members or cases, each on a line of its own and with its comments.
//
// If the list stands for a stretch of source, no comment in that is lost: those
// that its statements do not bring along come before the next one, or at the end.
func (p *printer) readableStatements(first nodeID, indent string, source syntax.Span) {
	outer := p.indent
	// The comments before done have been seen to, and the statements so far cover the source up to covered.
	done, covered, previousStart := source.Start, source.Start, syntax.Pos(-1)
	for id, n := range p.tree.List(first) {
		if n.End > 0 && source.Contains(n.Span) {
			if n.Start >= covered {
				p.unclaimedComments(syntax.Span{Start: done, End: covered}, indent)
				done = covered
			}
			covered = max(covered, n.End)
		}
		switch {
		case n.Kind == syntax.Unparsed: // A run starts with its own white space.
			p.endComment()
		case n.End == 0 || n.Start == previousStart:
			p.newLine(indent)
		default:
			p.leadingComments(n.Start, indent)
			previousStart = n.Start
		}
		p.indent, p.inPlace = indent, syntax.Span{}
		p.statement(id)
		if n.End > 0 && p.at(n.Next).End != n.End {
			p.trailingComments(n.End)
		}
	}
	if source.End > source.Start {
		p.unclaimedComments(syntax.Span{Start: done, End: max(covered, p.gapBefore(source.End))}, indent)
	}
	p.indent = outer
}

// readableElements writes what stands between brackets, on one line or with a line for each.
func (p *printer) readableElements(first nodeID, of syntax.Kind) {
	if first == none {
		return
	}
	outer := p.lineIndent()
	inner, isTall := outer+p.step, p.isTall(first, of)
	hasBraces := of != syntax.Call && of != syntax.Array
	switch head := p.at(first); {
	case isTall && head.End > 0:
		p.leadingComments(head.Start, inner)
	case isTall:
		p.newLine(inner)
	case hasBraces:
		p.char(' ')
	}
	for id, n := range p.tree.List(first) {
		p.element(id, of)
		if p.needsComma(id) {
			p.char(',')
		}
		switch next := p.at(n.Next); {
		case n.Next == none && isTall:
			p.trailingComments(n.End)
			p.newLine(outer)
		case n.Next == none && hasBraces:
			p.char(' ')
		case n.Next == none:
		case isTall && !p.sharesLine(n, next):
			p.trailingComments(n.End)
			p.leadingComments(next.Start, inner)
		default:
			p.breakAsInSource(n, inner)
		}
	}
}

// breakAsInSource writes what follows an element's comma: a line break if the source has one there, or else a space.
func (p *printer) breakAsInSource(n *node, indent string) {
	if next := p.at(n.Next); p.areNeighbours(n, next) && !p.sharesLine(n, next) {
		p.trailingComments(n.End)
		p.leadingComments(next.Start, indent)
	} else {
		p.char(' ')
	}
}

// areNeighbours reports whether only a comma stands between two nodes in the source.
func (p *printer) areNeighbours(a, b *node) bool {
	return a.End > 0 && b.End > 0 && p.after(",", syntax.SkipTrivia(p.src, a.End)) == b.Start
}

func (p *printer) sharesLine(a, b *node) bool {
	return p.areNeighbours(a, b) && !strings.Contains(p.src[a.End:b.Start], "\n")
}

// isTall reports whether a list gets lines of its own: if it had them, or if it is data with functions in it.
func (p *printer) isTall(first nodeID, of syntax.Kind) bool {
	if head := p.at(first); head.End > 0 && p.startsLine(head.Start) {
		if gap := p.gapBefore(head.Start); gap > 0 && strings.IndexByte("([{", p.src[gap-1]) >= 0 && (of != syntax.Call || p.src[gap-1] == '(') {
			return true
		}
	}
	for _, n := range p.tree.List(first) {
		switch {
		case of == syntax.Call:
			return false
		case n.Kind == syntax.Property && p.kind(n.Property().Value) == syntax.FunctionExpr:
			return true
		case n.Kind == syntax.Object && n.Object().Properties != none && p.isTall(n.Object().Properties, n.Kind):
			return true
		}
	}
	return false
}
