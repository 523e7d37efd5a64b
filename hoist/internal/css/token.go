package css

import (
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A token ends where the next one starts. White space and comments are tokens
// too, and an ErrorToken stands for the end of the file.
type token struct {
	kind  lexer.TokenType
	start syntax.Pos
	// closer is the index of the bracket that closes this one, or else the token's own.
	closer int32
	role   role
	notes  note
}

// A tokenRange holds the indexes from start up to, but not including, end.
type tokenRange struct{ start, end int32 }

// A role is the part of a rule that a token is in. It decides which white space matters.
type role uint8

const (
	// inUnknown is a custom property's value, or syntax that means nothing to us.
	inUnknown role = iota
	inSelector
	inPrelude
	inValue
	// asPunctuation is a block's braces, a statement's semicolon or a declaration's colon.
	asPunctuation
)

// A note tells the writer what to do with a token.
type note uint16

const (
	dropped        note = 1 << iota // It is never written.
	redundant                       // It is not written when minifying.
	mapped                          // It gets a segment in the source map.
	local                           // It is a name that gets the CSS module's suffix.
	declaresLayer                   // It belongs to an @layer rule, or to a rule around one.
	needsSemicolon                  // It ends an at-rule at the end of the file.
	isColor                         // It is a hash that is known to be a color.
	isLength                        // It is a dimension where a plain 0 means the same as 0px.
	namesValue                      // It is a name that @value defines.
)

func (t *token) has(notes note) bool { return t.notes&notes != 0 }

func (t *token) isTrivia() bool {
	return t.kind == lexer.WhitespaceToken || t.kind == lexer.CommentToken
}

func (t *token) isName() bool {
	return t.kind == lexer.IdentToken || t.kind == lexer.CustomPropertyNameToken
}

func (s *Sheet) span(i int32) syntax.Span { return s.spanOf(tokenRange{i, i + 1}) }

func (s *Sheet) spanOf(r tokenRange) syntax.Span {
	return syntax.Span{Start: s.tokens[r.start].start, End: s.tokens[min(r.end, s.eof())].start}
}

func (s *Sheet) text(i int32) string { return s.textOf(tokenRange{i, i + 1}) }

func (s *Sheet) textOf(r tokenRange) string {
	span := s.spanOf(r)
	return s.File.Text[span.Start:span.End]
}

// eof returns the index of the token that stands for the end of the file.
func (s *Sheet) eof() int32 { return int32(len(s.tokens) - 1) }

// keyword returns a token's text as keywords are compared: decoded, and in lower case.
func (s *Sheet) keyword(i int32) string { return strings.ToLower(unescape(s.text(i))) }

// skipTrivia returns the first token from i on that is neither white space nor a comment.
func (s *Sheet) skipTrivia(i int32) int32 {
	for s.tokens[i].isTrivia() {
		i++
	}
	return i
}

// next returns the token after the one at i and after what that encloses, trivia aside.
func (s *Sheet) next(i int32) int32 { return s.skipTrivia(min(s.tokens[i].closer+1, s.eof())) }

// trim returns a range without the trivia at its ends.
func (s *Sheet) trim(r tokenRange) tokenRange {
	r.start = min(s.skipTrivia(r.start), r.end)
	for r.end > r.start && s.tokens[r.end-1].isTrivia() {
		r.end--
	}
	return r
}

// inside returns what the bracket at i encloses, trimmed.
func (s *Sheet) inside(i int32) tokenRange { return s.trim(tokenRange{i + 1, s.tokens[i].closer}) }

func (s *Sheet) note(r tokenRange, notes note) {
	for i := r.start; i < r.end; i++ {
		s.tokens[i].notes |= notes
	}
}

var closerOf = map[lexer.TokenType]lexer.TokenType{
	lexer.FunctionToken:        lexer.RightParenthesisToken,
	lexer.LeftParenthesisToken: lexer.RightParenthesisToken,
	lexer.LeftBracketToken:     lexer.RightBracketToken,
	lexer.LeftBraceToken:       lexer.RightBraceToken,
}

// tokenize splits the text and pairs its brackets. It refuses what is left
// open, which in a bundle would swallow the sheets that follow.
func (p *parser) tokenize() bool {
	// With a line break after it, every unclosed token can be told by its end.
	input := parse.NewInputString(p.File.Text + "\n")
	lex, size := lexer.NewLexer(input), len(p.File.Text)
	p.tokens = make([]token, 0, size/4+1)
	for start := 0; start < size; start = input.Offset() {
		kind, text := lex.Next()
		if kind == lexer.URLToken || kind == lexer.BadURLToken {
			// In the specification, url("a") is a function like any other. The lexer makes one token of it.
			if head := quotedURL.FindSubmatch(text); head != nil {
				input.Move(len(head[1]) - len(text))
				input.Skip()
				kind = lexer.FunctionToken
			}
		}
		if what := unclosed(kind, input.Offset() > size); what != "" {
			p.log.Errorf(p.File, syntax.Span{Start: syntax.Pos(start), End: syntax.Pos(start + 1)}, "this %s is never closed", what)
			return false
		}
		p.tokens = append(p.tokens, token{kind: kind, start: syntax.Pos(start), closer: int32(len(p.tokens))})
	}
	p.tokens = append(p.tokens, token{kind: lexer.ErrorToken, start: syntax.Pos(size), closer: int32(len(p.tokens))})
	return p.pairBrackets()
}

var quotedURL = regexp.MustCompile(`^([^(]*\()\s*["']`)

// unclosed names a token that lacks its end, and returns "" for any other.
func unclosed(kind lexer.TokenType, passesEnd bool) string {
	switch {
	case kind == lexer.BadStringToken, kind == lexer.StringToken && passesEnd:
		return "string"
	case kind == lexer.CommentToken && passesEnd:
		return "comment"
	case (kind == lexer.URLToken || kind == lexer.BadURLToken) && passesEnd:
		return "url("
	}
	return ""
}

func (p *parser) pairBrackets() bool {
	var open []int32
	for i := range p.eof() {
		switch kind := p.tokens[i].kind; kind {
		case lexer.FunctionToken, lexer.LeftParenthesisToken, lexer.LeftBracketToken, lexer.LeftBraceToken:
			open = append(open, i)
		case lexer.RightParenthesisToken, lexer.RightBracketToken, lexer.RightBraceToken:
			if last := len(open) - 1; last >= 0 && closerOf[p.tokens[open[last]].kind] == kind {
				p.tokens[open[last]].closer, open = i, open[:last]
			} else if last < 0 && kind == lexer.RightBraceToken {
				p.log.Errorf(p.File, p.span(i), `this "}" closes nothing`)
				return false
			}
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		p.log.Errorf(p.File, p.span(last), "this %q is never closed", p.text(last))
	}
	return len(open) == 0
}
