package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is the scanner's whole state, so a copy of it is a snapshot.
type token struct {
	tok        Token
	marks      marks
	start, end Pos
	prevEnd    Pos // the end of the token before
}

// marks qualify a token.
type marks uint8

const (
	afterNewline       marks = 1 << iota
	afterPure                // a #__PURE__ comment
	afterNoSideEffects       // a #__NO_SIDE_EFFECTS__ comment
	legacyOctal              // 010 or "\1"
)

func (t *token) has(m marks) bool { return t.marks&m != 0 }
func (t *token) span() Span       { return Span{t.start, t.end} }
func (p *parser) text() string    { return p.src[p.start:p.end] }

// firstTokens holds the tokens that their first byte gives away.
var firstTokens = func() [256]Token {
	table := [256]Token{
		'(': tLParen, ')': tRParen, '[': tLBracket, ']': tRBracket, '{': tLBrace, '}': tRBrace,
		',': tComma, ';': tSemicolon, ':': tColon,
		' ': tSpace, '\t': tSpace, '\n': tSpace, '\r': tSpace,
	}
	for c := range rune(utf8.RuneSelf) {
		if isIdentifierStart(c) {
			table[c] = tName
		}
	}
	return table
}()

// next scans the next token. A "/" is division and a "}" is a brace until the
// parser says otherwise.
func (p *parser) next() {
	src, i := p.src, int(p.end)
	p.prevEnd, p.marks = p.end, 0
	for {
		// A single space is as likely as none, so skip it without a branch.
		i += oneIf(src[i] == ' ')
		c, start := src[i], i
		tok := firstTokens[c]
		i++
		switch {
		case tok == tName && start+16 < len(src):
			// Words are read eight bytes at a time, which saves a mispredicted loop.
			head := load64(src[start : start+8])
			n := plainWordLength(head)
			head &= 1<<(8*n) - 1
			i = start + int(n)
			if n == 8 {
				i += int(plainWordLength(load64(src[i : i+8])))
			}
			for wordBytes[src[i]] {
				head = 0 // This one is too long or too odd for a keyword.
				i++
			}
			if c := src[i]; c == '\\' || c >= utf8.RuneSelf {
				tok, i = p.unusualWord(start)
			} else if k := &keywords[keywordHash(head)]; k.head == head && head != 0 && (n < 8 || tokenText[k.tok] == src[start:i]) {
				tok = k.tok
			}
		case tLParen <= tok && tok <= tColon:
		case tok == tSpace:
			if c == '\n' || c == '\r' {
				p.marks |= afterNewline
				i = skipIndent(src, i)
			}
			continue
		case c == '.' && firstTokens[src[i]] == tName:
			tok = tDot
		case c == '=' && src[i] == ' ':
			tok = OpAssign
		default:
			tok, i = p.otherToken(start)
			if tok == tSpace {
				continue
			}
		}
		if n := len(p.tree.Tokens); tok != tEOF && n < cap(p.tree.Tokens) {
			p.tok, p.start, p.end = tok, Pos(start), Pos(i)
			p.tree.Tokens = p.tree.Tokens[:n+1]
			p.tree.Tokens[n] = Pos(start)
		} else {
			p.setToken(tok, start, i)
		}
		return
	}
}

// tSpace stands for white space and comments, which the parser never sees.
const tSpace = tokenCount

func (p *parser) setToken(tok Token, start, end int) {
	if tok == tEOF {
		p.stop()
		return
	}
	p.tok, p.start, p.end = tok, Pos(start), Pos(end)
	if len(p.tree.Tokens) == cap(p.tree.Tokens) {
		p.tree.Tokens = grow(p, p.tree.Tokens)
	}
	p.tree.Tokens = append(p.tree.Tokens, p.start)
}

// otherToken scans what next has no short cut for. Like the functions that it
// calls, it returns the token and its end, and tEOF after an error.
func (p *parser) otherToken(i int) (Token, int) {
	src := p.src
	switch src[i] {
	case '"', '\'':
		return p.scanString(i)
	case '`':
		return p.scanTemplate(i)
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return p.scanNumber(i)
	case '.':
		if isDigit(src[i+1]) {
			return p.scanNumber(i)
		}
		if src[i+1] == '.' && src[i+2] == '.' {
			return tEllipsis, i + 3
		}
		return tDot, i + 1
	case '/':
		switch src[i+1] {
		case '/':
			return p.comment(i, lineEnd(p.tree.Source, i))
		case '*':
			return p.blockComment(i)
		}
		return p.orAssignment(OpDiv, i+1)
	case '=':
		switch {
		case src[i+1] == '>':
			return tArrow, i + 2
		case src[i+1] != '=':
			return OpAssign, i + 1
		case src[i+2] == '=':
			return OpStrictEq, i + 3
		}
		return OpEq, i + 2
	case '!':
		switch {
		case src[i+1] != '=':
			return OpNot, i + 1
		case src[i+2] == '=':
			return OpStrictNotEq, i + 3
		}
		return OpNotEq, i + 2
	case '+':
		if src[i+1] == '+' {
			return OpIncrement, i + 2
		}
		return p.orAssignment(OpAdd, i+1)
	case '-':
		if src[i+1] != '-' {
			return p.orAssignment(OpSub, i+1)
		}
		if src[i+2] == '>' && (p.has(afterNewline) || len(p.tree.Tokens) == 0) && p.hasHTMLComments() {
			return p.htmlComment(i)
		}
		return OpDecrement, i + 2
	case '*':
		return p.orDoubled(OpMul, OpPow, i)
	case '&':
		return p.orDoubled(OpBitAnd, OpAnd, i)
	case '|':
		return p.orDoubled(OpBitOr, OpOr, i)
	case '~':
		return OpBitNot, i + 1
	case '%':
		return p.orAssignment(OpMod, i+1)
	case '^':
		return p.orAssignment(OpBitXor, i+1)
	case '<':
		switch {
		case src[i+1] == '=':
			return OpLessEq, i + 2
		case src[i+1] == '<':
			return p.orAssignment(OpShl, i+2)
		case strings.HasPrefix(src[i:], "<!--") && p.hasHTMLComments():
			return p.htmlComment(i)
		}
		return OpLess, i + 1
	case '>':
		switch {
		case src[i+1] == '=':
			return OpGreaterEq, i + 2
		case src[i+1] != '>':
			return OpGreater, i + 1
		case src[i+2] == '>':
			return p.orAssignment(OpUShr, i+3)
		}
		return p.orAssignment(OpShr, i+2)
	case '?':
		switch {
		case src[i+1] == '?':
			return p.orAssignment(OpNullish, i+2)
		case src[i+1] == '.' && !isDigit(src[i+2]): // a?.5:b
			return tQuestionDot, i + 2
		}
		return tQuestion, i + 1
	case '#':
		tok, end := p.unusualWord(i + 1)
		if tok == tEOF {
			return tok, end
		}
		if end == i+1 {
			return p.scanError(i, end, `unexpected "#"`)
		}
		return tPrivateName, end
	case '@':
		return tAt, i + 1
	}
	return p.unusualToken(i)
}

// orAssignment returns op, which ends at i, or its assignment form.
func (p *parser) orAssignment(op Token, i int) (Token, int) {
	if p.src[i] == '=' {
		return op + (OpAddAssign - OpAdd), i + 1
	}
	return op, i
}

func (p *parser) orDoubled(single, double Token, i int) (Token, int) {
	if p.src[i+1] == p.src[i] {
		return p.orAssignment(double, i+2)
	}
	return p.orAssignment(single, i+1)
}

func (p *parser) unusualToken(i int) (Token, int) {
	r, size := utf8.DecodeRuneInString(p.src[i:])
	switch {
	case i == len(p.tree.Source):
		return tEOF, i
	case r == '\\' || isIdentifierStart(r):
		return p.unusualWord(i)
	case r == lineSeparator || r == paragraphSeparator:
		p.marks |= afterNewline
		return tSpace, i + size
	case r == '\v' || r == '\f' || r == '\uFEFF' || unicode.Is(unicode.Zs, r):
		return tSpace, i + size
	}
	return p.scanError(i, i+size, fmt.Sprintf("unexpected character %#U", r))
}

// unusualWord scans a name that may hold escapes or characters beyond ASCII.
func (p *parser) unusualWord(start int) (Token, int) {
	escaped := false
	for i := start; ; {
		r, size := utf8.DecodeRuneInString(p.src[i:])
		isEscape := r == '\\'
		if isEscape {
			r, size, _ = readEscape(p.tree.Source[i:])
			escaped = true
		}
		valid := IsIdentifierPart(r) && (i > start || isIdentifierStart(r))
		switch {
		case isEscape && (!valid || p.src[i+1] != 'u'):
			return p.scanError(i, i+size, "invalid escape in a name")
		case valid:
			i += size
		case escaped:
			return tEscapedName, i
		default:
			return keyword(p.src[start:i]), i
		}
	}
}

func (p *parser) scanError(start, end int, text string) (Token, int) {
	p.fail(Span{Pos(start), Pos(end)}, text)
	return tEOF, 0
}

// split cuts the current token down to its first character, which is tok.
//
//	let a: Set<Set<T>>= b
func (p *parser) split(tok Token) { p.tok, p.end = tok, p.start+1 }

// peek returns the token after the current one.
func (p *parser) peek() token { return p.lookAhead(1) }

// lookAhead returns the nth token after the current one.
func (p *parser) lookAhead(n int) token {
	current, err, tokens, comments := p.token, p.err, len(p.tree.Tokens), len(p.tree.Comments)
	for range n {
		p.next()
	}
	ahead := p.token
	p.token, p.err = current, err
	p.tree.Tokens, p.tree.Comments = p.tree.Tokens[:tokens], p.tree.Comments[:comments]
	return ahead
}

// peekOnLine returns the kind of the next token, or tEOF if a line break comes first.
func (p *parser) peekOnLine() Token {
	if next := p.peek(); !next.has(afterNewline) {
		return next.tok
	}
	return tEOF
}

// atWord reports whether the token is a word too rare to have a Token of its own.
func (p *parser) atWord(word string) bool { return p.tok == tName && p.text() == word }
