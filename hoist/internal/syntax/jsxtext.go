package syntax

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"
)

// IsJSXChild reports whether one of an element's children is passed on. Empty
// braces are not, and neither is white space that holds a line break.
func (t *Tree) IsJSXChild(id NodeID) bool {
	switch n := t.At(id); n.Kind {
	case JSXContainer:
		return n.a != None
	case JSXText:
		text := t.Text(n.Span)
		return TrimJSXSpace(text) != "" || !strings.ContainsFunc(text, isJSXLineBreak)
	}
	return true
}

// JSXValue returns the value of a JSXString or a JSXText. Text loses the white
// space around its line breaks, and its lines are joined by spaces.
func (t *Tree) JSXValue(id NodeID) string {
	n := t.At(id)
	text := t.Text(n.Span)
	if n.Kind == JSXString {
		return decodeEntities(text[1 : len(text)-1])
	}
	var lines []string
	for {
		end := strings.IndexFunc(text, isJSXLineBreak)
		if end < 0 {
			break
		}
		if line := strings.TrimRightFunc(text[:end], isJSXSpace); line != "" {
			lines = append(lines, line)
		}
		text = strings.TrimLeftFunc(text[end:], isJSXSpace)
	}
	if text != "" {
		lines = append(lines, text)
	}
	return decodeEntities(strings.Join(lines, " "))
}

// TrimJSXSpace cuts the white space from the start of JSX text.
func TrimJSXSpace(text string) string { return strings.TrimLeftFunc(text, isJSXSpace) }

func isJSXLineBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == lineSeparator || r == paragraphSeparator
}

// isJSXSpace follows tsc, which counts the no-break and zero-width spaces too.
func isJSXSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' }

// longestEntity keeps the search for a ";" short, and leaves room for leading zeros.
const longestEntity = 32

// decodeEntities decodes numeric entities and those of XHTML, and leaves any other "&" as it is.
func decodeEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	var out []byte
	for {
		before, rest, found := strings.Cut(text, "&")
		out = append(out, before...)
		if !found {
			return string(out)
		}
		name, _, isClosed := strings.Cut(rest[:min(len(rest), longestEntity)], ";")
		if r, ok := entity(name); isClosed && ok {
			out, text = appendWTF8(out, r), rest[len(name)+1:]
		} else {
			out, text = append(out, '&'), rest
		}
	}
}

func entity(name string) (rune, bool) {
	digits, isNumber := strings.CutPrefix(name, "#")
	switch {
	case name == "apos":
		return '\'', true
	case !isNumber:
		for _, r := range xml.HTMLEntity[name] {
			return r, true
		}
		return 0, false
	}
	base := 10
	if strings.HasPrefix(digits, "x") {
		digits, base = digits[1:], 16
	}
	code, err := strconv.ParseUint(digits, base, 32)
	return rune(code), err == nil && code <= unicode.MaxRune
}
