package printer

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// nowhere is the origin of a token that goes with the one before it. It is also
// the start of a node without a span.
const nowhere syntax.Pos = 0

// mark notes where the next token comes from.
func (p *printer) mark(origin syntax.Pos) {
	if p.pending != nowhere {
		origin, p.pending = cmp.Or(origin, p.pending), nowhere
	}
	if p.WithMappings && (origin > nowhere || origin == 0 && len(p.Mappings) == 0 && p.Span.Start == 0) {
		p.Mappings = append(p.Mappings, sourcemap.Mapping{Generated: int32(len(p.Code)), Original: origin})
	}
}

// after returns the start of the token that follows a word in the source, or nowhere if the word is not there.
func (p *printer) after(word string, start syntax.Pos) syntax.Pos {
	if !strings.HasPrefix(p.src[start:], word) {
		return nowhere
	}
	return syntax.SkipTrivia(p.src, start+syntax.Pos(len(word)))
}

// char and text write tokens that nothing before them can run into.
func (p *printer) char(c byte)      { p.Code = append(p.Code, c) }
func (p *printer) text(text string) { p.Code = append(p.Code, text...) }

func (p *printer) charAt(c byte, origin syntax.Pos) {
	p.mark(origin)
	p.char(c)
}

func (p *printer) textAt(text string, origin syntax.Pos) {
	p.mark(origin)
	p.text(text)
}

// space writes a space that is only for the reader.
func (p *printer) space() {
	if p.isReadable {
		p.char(' ')
	}
}

// word writes a keyword, a name or a number.
func (p *printer) word(text string, origin syntax.Pos) {
	if p.wordEnd == len(p.Code) && text[0] != '.' && text[0] != '#' {
		p.char(' ')
	}
	p.mark(origin)
	if len(text) == 1 {
		p.char(text[0])
	} else {
		p.text(text)
	}
	p.wordEnd = len(p.Code)
}

// keyword writes a word that something follows.
func (p *printer) keyword(text string, origin syntax.Pos) {
	p.word(text, origin)
	p.space()
}

// spacedKeyword writes a word between two things.
func (p *printer) spacedKeyword(text string, origin syntax.Pos) {
	p.space()
	p.keyword(text, origin)
}

// nameOf returns what a variable, a label or a private member is to be called.
func (p *printer) nameOf(n *node) string {
	if p.Rename != nil {
		return p.Rename(n.Identifier())
	}
	return p.tree.Names.Text(n.Name())
}

// name writes a name in the place of a span. If the source has another there, the map keeps that.
func (p *printer) name(text string, span syntax.Span, original syntax.Name) {
	written := p.src[span.Start:max(span.Start, span.End)]
	if text == written || !isASCII(text) && syntax.NameValue(written) == text {
		p.word(written, span.Start) // An escape may be there to keep the file ASCII.
		return
	}
	count := len(p.Mappings)
	p.word(text, span.Start)
	if len(p.Mappings) == count {
		return
	}
	if original == 0 {
		original, _ = p.tree.Names.Lookup(written)
	}
	p.Mappings[count].Name = int32(original)
}

// variable writes an Identifier, a PrivateName or a label.
func (p *printer) variable(n *node) {
	if p.Rename == nil {
		p.name(p.tree.Names.Text(n.Name()), n.Span, 0)
		return
	}
	text := p.Rename(n.Identifier())
	if len(text) != 1 || n.End-n.Start <= 1 || !p.WithMappings || n.Start == nowhere {
		p.name(text, n.Span, n.Name())
		return
	}
	// Most variables of minified code come this way.
	if p.wordEnd == len(p.Code) {
		p.char(' ')
	}
	p.Mappings = append(p.Mappings, sourcemap.Mapping{Generated: int32(len(p.Code)), Original: n.Start, Name: int32(n.Name())})
	p.char(text[0])
	p.wordEnd = len(p.Code)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return false
		}
	}
	return true
}

// operator writes an operator, or any other token that starts like one.
func (p *printer) operator(text string, origin syntax.Pos) {
	if 'a' <= text[0] && text[0] <= 'z' {
		p.word(text, origin)
		return
	}
	if p.wouldFuse(text[0]) {
		p.char(' ')
	}
	p.textAt(text, origin)
}

// infix writes an operator between two operands.
func (p *printer) infix(text string, origin syntax.Pos) {
	p.space()
	p.operator(text, origin)
	p.space()
}

// wouldFuse reports whether a character would make another operator, a comment or an HTML tag of what is written.
func (p *printer) wouldFuse(next byte) bool {
	if len(p.Code) == 0 {
		return false
	}
	switch last := p.Code[len(p.Code)-1]; next {
	case '+':
		return last == '+'
	case '-':
		return last == '-' || last == '!' && bytes.HasSuffix(p.Code, []byte("<!"))
	case '>':
		return last == '-'
	case '/':
		return last == '/' || last == '<'
	}
	return false
}

func (p *printer) comma() {
	p.char(',')
	p.space()
}

// semicolon ends a statement.
func (p *printer) semicolon() {
	if p.isReadable {
		p.char(';')
	} else {
		p.owesSemicolon = true
	}
}

func (p *printer) paySemicolon() {
	if p.owesSemicolon {
		p.char(';')
		p.owesSemicolon = false
	}
}

// closeBrace writes the "}" of a node, which may have had none in the source.
func (p *printer) closeBrace(span syntax.Span) {
	p.owesSemicolon = false
	if span.End > 0 && p.src[span.End-1] == '}' {
		p.mark(span.End - 1)
	}
	p.char('}')
}

func (p *printer) endLine() {
	if len(p.Code) > 0 && p.Code[len(p.Code)-1] != '\n' {
		p.char('\n')
	}
}

// keptCommentsBefore writes some of [TightOptions.Comments]. Between two statements a line break does no harm.
func (p *printer) keptCommentsBefore(place syntax.Pos) {
	for ; len(p.Comments) > 0 && p.Comments[0].Start < place; p.Comments = p.Comments[1:] {
		text := p.tree.Text(p.Comments[0])
		p.textAt(text, p.Comments[0].Start)
		if strings.HasPrefix(text, "//") || strings.Contains(text, "\n") {
			p.endLine()
		}
	}
}

// The annotations that let the next bundler drop what its program does not use.
const (
	pure          = "/*#__PURE__*/"
	noSideEffects = "/*#__NO_SIDE_EFFECTS__*/"
)

// needsAnnotation reports whether a node's annotation is still to be written.
func (p *printer) needsAnnotation(n *node) bool {
	if !n.Is(syntax.Pure) || !p.isReadable {
		return n.Is(syntax.Pure) && p.Annotations
	}
	// The author's own may have been copied already. That of a function stands before its statement.
	written := bytes.TrimRight(p.Code, " \t\r\n(*/")
	return (n.Kind == syntax.Call || n.Kind == syntax.New) && !bytes.HasSuffix(written, []byte("__PURE__"))
}

func (p *printer) annotate(n *node, comment string) {
	if !p.needsAnnotation(n) {
		return
	}
	before := len(p.Code)
	p.operator(comment, nowhere)
	p.space()
	for _, start := range [...]*int{&p.statementStart, &p.arrowBodyStart, &p.defaultStart} {
		if *start == before {
			*start = len(p.Code)
		}
	}
}
