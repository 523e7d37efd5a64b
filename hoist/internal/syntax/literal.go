package syntax

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// lexerAt returns a js.Lexer that reads on from offset i.
func (p *parser) lexerAt(i int) *js.Lexer {
	if p.lexer == nil {
		p.lexer = js.NewLexer(p.lexerInput())
	}
	p.input.Move(i - p.input.Offset())
	p.input.Skip()
	return p.lexer
}

// lexerInput writes the NUL after the source again, so parsers that share a source must copy one input.
func (p *parser) lexerInput() *parse.Input {
	if p.input == nil {
		// The spare capacity is the NUL that the lexer would otherwise copy the file to add.
		p.input = parse.NewInputBytes(unsafe.Slice(unsafe.StringData(p.src), len(p.src))[:len(p.src)-1])
	}
	return p.input
}

func (p *parser) scanNumber(start int) (Token, int) {
	src, end := p.src, start
	for isDigit(src[end]) {
		end++
	}
	tok := tNumber
	isLegacy := src[start] == '0' && end > start+1
	if isLegacy {
		p.marks |= legacyOctal
	}
	// The lexer takes what is more than digits. It refuses leading zeros, but
	// the rest of 09.5 reads the same from its last digit.
	c := src[end]
	if (c == '.' || wordBytes[c]) && (!isLegacy || c != '_' && c != 'n' && strings.ContainsAny(src[start:end], "89")) {
		from := start
		if isLegacy {
			from = end - 1
		}
		if kind, _ := p.lexerAt(from).Next(); kind == js.ErrorToken || isLegacy && kind != js.DecimalToken {
			return p.scanError(start, max(end, p.input.Offset()), "invalid number")
		}
		end = p.input.Offset()
		if src[end-1] == 'n' {
			tok = tBigInt
		}
	}
	if r, size := utf8.DecodeRuneInString(src[end:]); r == '\\' || isDigit(src[end]) || isIdentifierStart(r) {
		return p.scanError(start, end+size, "invalid number")
	}
	return tok, end
}

// stringStops marks the bytes at which the scan of a string must look closer.
var stringStops = [256]bool{'"': true, '\'': true, '\\': true, '\n': true, '\r': true, 0: true}

func (p *parser) scanString(start int) (Token, int) {
	if p.rawString {
		return p.scanJSXString(start)
	}
	src := p.src
	for i := start + 1; ; {
		for !stringStops[src[i]] {
			i++
		}
		switch c := src[i]; {
		case c == src[start]:
			return tString, i + 1
		case c == '\\':
			_, size, kind := readEscape(p.tree.Source[i:])
			if kind == escapeBad {
				return p.scanError(i, i+size, "invalid escape sequence")
			}
			if kind == escapeLegacy {
				p.marks |= legacyOctal
			}
			i += size
		case c == '\n' || c == '\r' || i == len(src)-1:
			return p.scanError(start, i, "unterminated string")
		default:
			i++
		}
	}
}

// scanTemplate scans from a "`" or "}" to the next "`" or "${".
func (p *parser) scanTemplate(start int) (Token, int) {
	src := p.src
	for i := start + 1; i < len(src)-1; i++ {
		switch src[i] {
		case '`':
			return tTemplate, i + 1
		case '$':
			if src[i+1] == '{' {
				return tTemplate, i + 2
			}
		case '\\':
			i++
		}
	}
	return p.scanError(start, start+1, "unterminated template")
}

// literal consumes a string or a number.
func (p *parser) literal(kind Kind) NodeID {
	if p.has(legacyOctal) {
		p.sloppyOctal(p.span())
	}
	return p.leaf(kind)
}

func (p *parser) sloppyOctal(span Span) {
	if isDigit(p.src[span.Start]) {
		p.sloppy(span, "a number with a leading zero")
	} else {
		p.sloppy(span, "an octal escape")
	}
}

func (p *parser) stringLiteral() NodeID {
	if p.tok != tString {
		p.expected("a string")
	}
	return p.literal(String)
}

// RegExp = "/" Body "/" Flags .
//
// The body is left for the engine to check.
func (p *parser) regExp() NodeID {
	start := int(p.start)
	if kind, _ := p.lexerAt(start + 1).RegExp(); kind == js.ErrorToken {
		p.fail(Span{p.start, Pos(lineEnd(p.tree.Source, start))}, "unterminated regular expression")
		return None
	}
	p.end = Pos(p.input.Offset())
	text := p.text()
	flags := text[strings.LastIndexByte(text, '/')+1:]
	for i, flag := range flags {
		if !strings.ContainsRune("dgimsuvy", flag) || strings.ContainsRune(flags[:i], flag) ||
			flag == 'u' && strings.Contains(flags, "v") {
			p.fail(Span{p.end - Pos(len(flags)), p.end}, "invalid regular expression flags")
			break
		}
	}
	return p.leaf(RegExp)
}

// Template = "`" Text { "${" Expression "}" Text } "`" .
func (p *parser) template(tagged bool) NodeID {
	start := p.start
	var parts list
	for p.tok == tTemplate {
		text, isLast := Span{p.start + 1, p.end - 1}, p.atTemplateEnd()
		if !isLast {
			text.End--
		}
		if !tagged {
			p.checkTemplateEscapes(text)
		}
		p.push(&parts, p.addSpan(TemplateText, text))
		p.next()
		if isLast {
			break
		}
		p.push(&parts, p.expression(0))
		p.resumeTemplate()
	}
	return p.add(Template, start, parts.first, None, None)
}

func (p *parser) atTemplateEnd() bool { return p.src[p.end-1] == '`' }

// resumeTemplate rescans a "}" as the next part of a template.
func (p *parser) resumeTemplate() {
	if p.tok != tRBrace {
		p.expectedToken(tRBrace)
	} else if tok, end := p.scanTemplate(int(p.start)); tok != tEOF {
		p.tok, p.end = tok, Pos(end)
	}
}

func (p *parser) checkTemplateEscapes(text Span) {
	for rest := p.tree.Text(text); ; {
		i := strings.IndexByte(rest, '\\')
		if i < 0 {
			return
		}
		_, size, kind := readEscape(rest[i:])
		rest = rest[i+size:]
		if kind == escapeBad || kind == escapeLegacy {
			end := text.End - Pos(len(rest))
			p.fail(Span{end - Pos(size), end}, "invalid escape sequence in a template")
			return
		}
	}
}
