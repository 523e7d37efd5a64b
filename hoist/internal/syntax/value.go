package syntax

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// StringValue returns the value of a String or TemplateText, or the spelling of
// a name. Lone surrogates are in WTF-8. It returns any other node's text as it is.
func (t *Tree) StringValue(id NodeID) string {
	n := t.At(id)
	switch n.Kind {
	case Identifier, PrivateName, PropertyName:
		return t.Names.Text(n.Name())
	case String:
		text := t.LiteralText(id)
		value, _ := unescape(text[1:len(text)-1], true)
		return value
	case TemplateText:
		value, _ := t.Cooked(id)
		return value
	}
	return t.Text(n.Span)
}

// LiteralText returns the source text of a [LiteralView]'s node, whether it was parsed or added.
func (t *Tree) LiteralText(id NodeID) string {
	literal := t.Literal(id)
	if literal.Text != 0 {
		return t.Names.Text(literal.Text)
	}
	return t.Text(literal.Span)
}

// Cooked returns the value of a TemplateText. It reports false for a bad
// escape, which only a tagged template may hold.
func (t *Tree) Cooked(id NodeID) (string, bool) { return unescape(t.LiteralText(id), false) }

// MemberName returns the name after a Member's dot.
func (t *Tree) MemberName(id NodeID) string {
	n := t.At(id)
	if key := n.Member().Key; key != None {
		return t.StringValue(key)
	}
	return NameValue(t.Source[n.c:n.End])
}

// NameValue returns a name with its escapes decoded.
func NameValue(text string) string {
	name, _ := unescape(text, false)
	return name
}

// NumberValue returns the value of a Number.
func (t *Tree) NumberValue(id NodeID) float64 { return ParseNumber(t.LiteralText(id)) }

// ParseNumber returns the value of a numeric literal.
func ParseNumber(literal string) float64 {
	text := strings.ReplaceAll(literal, "_", "")
	if len(text) > 1 && text[0] == '0' && text[1] != '.' {
		// Go's prefixes are JavaScript's, that of the legacy 010 included.
		if small, err := strconv.ParseUint(text, 0, 53); err == nil {
			return float64(small)
		}
		if integer, ok := new(big.Int).SetString(text, 0); ok {
			value, _ := integer.Float64()
			return value
		}
	}
	value, _ := strconv.ParseFloat(text, 64) // Out of range, it is infinite.
	return value
}

// An escapeKind classifies an escape sequence.
type escapeKind uint8

const (
	escapePlain  escapeKind = iota
	escapeLine              // a line continuation, which stands for nothing
	escapeLegacy            // \1 or \8, which only sloppy strings allow
	escapeBad
)

// readEscape decodes the escape sequence whose backslash begins s.
func readEscape(s string) (r rune, size int, kind escapeKind) {
	if len(s) < 2 {
		return 0, len(s), escapeBad
	}
	switch c := s[1]; c {
	case 'b', 't', 'n', 'v', 'f', 'r':
		return '\b' + rune(strings.IndexByte("btnvfr", c)), 2, escapePlain
	case '\r', '\n':
		if strings.HasPrefix(s[1:], "\r\n") {
			return 0, 3, escapeLine
		}
		return 0, 2, escapeLine
	case 'x':
		return readHex(s, 2)
	case 'u':
		if !strings.HasPrefix(s[2:], "{") {
			return readHex(s, 4)
		}
		for size = 3; size < len(s) && hexDigit(s[size]) >= 0 && r <= unicode.MaxRune; size++ {
			r = r<<4 | hexDigit(s[size])
		}
		if size == 3 || r > unicode.MaxRune || !strings.HasPrefix(s[size:], "}") {
			return 0, size, escapeBad
		}
		return r, size + 1, escapePlain
	case '8', '9':
		return rune(c), 2, escapeLegacy
	case '0', '1', '2', '3', '4', '5', '6', '7':
		if c == '0' && (len(s) == 2 || !isDigit(s[2])) {
			return 0, 2, escapePlain
		}
		for size = 1; size < min(4, len(s)) && '0' <= s[size] && s[size] <= '7' && r < 0o40; size++ {
			r = r<<3 | rune(s[size]-'0')
		}
		return r, size, escapeLegacy
	}
	r, size = utf8.DecodeRuneInString(s[1:])
	if r == lineSeparator || r == paragraphSeparator {
		return 0, 1 + size, escapeLine
	}
	return r, 1 + size, escapePlain
}

// readHex is readEscape for \xFF and \uFFFF.
func readHex(s string, digits int) (r rune, size int, kind escapeKind) {
	for size = 2; size < 2+digits; size++ {
		if size == len(s) || hexDigit(s[size]) < 0 {
			return 0, size, escapeBad
		}
		r = r<<4 | hexDigit(s[size])
	}
	return r, size, escapePlain
}

func hexDigit(c byte) rune {
	switch {
	case isDigit(c):
		return rune(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return rune(c|0x20-'a') + 10
	}
	return -1
}

// unescape decodes the inside of a string, template or name.
func unescape(s string, allowLegacy bool) (string, bool) {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '\r') < 0 { // IndexAny is slow on short texts.
		return s, true
	}
	out := make([]byte, 0, len(s))
	for i := strings.IndexAny(s, "\\\r"); i >= 0; i = strings.IndexAny(s, "\\\r") {
		out, s = append(out, s[:i]...), s[i:]
		if s[0] == '\r' {
			out, s = append(out, '\n'), strings.TrimPrefix(s[1:], "\n")
			continue
		}
		r, size, kind := readEscape(s)
		if kind == escapeBad || kind == escapeLegacy && !allowLegacy {
			return "", false
		}
		if kind != escapeLine {
			out = appendWTF8(out, r)
		}
		s = s[size:]
	}
	return string(append(out, s...)), true
}

// appendWTF8 appends r, and joins a low surrogate to a high one before it.
func appendWTF8(out []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r)
	}
	if last := len(out) - 3; last >= 0 {
		if pair := utf16.DecodeRune(leadingSurrogate(string(out[last:])), r); pair != utf8.RuneError {
			return utf8.AppendRune(out[:last], pair)
		}
	}
	return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

// leadingSurrogate returns the surrogate that begins the WTF-8 text s, or 0.
func leadingSurrogate(s string) rune {
	if len(s) < 3 || s[0] != 0xED || s[1]&0xE0 != 0xA0 || s[2]&0xC0 != 0x80 {
		return 0
	}
	return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F)
}

// Quote returns a double-quoted ES5 string literal for the WTF-8 text s. It is
// safe inside an HTML script element.
func Quote(s string) string {
	out := append(make([]byte, 0, len(s)+2), '"')
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if surrogate := leadingSurrogate(s[i:]); surrogate != 0 {
			r, size = surrogate, 3
		}
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case '\b' <= r && r <= '\r':
			out = append(out, '\\', "btnvfr"[r-'\b'])
		case r < ' ' || r == 0x7F || r == lineSeparator || r == paragraphSeparator || r == '\uFEFF' || utf16.IsSurrogate(r):
			out = fmt.Appendf(out, `\u%04X`, r)
		case r == '/' && i > 0 && s[i-1] == '<' && strings.EqualFold(s[i:min(i+len("/script"), len(s))], "/script"):
			out = append(out, `\/`...)
		default:
			out = utf8.AppendRune(out, r)
		}
		i += size
	}
	return string(append(out, '"'))
}
