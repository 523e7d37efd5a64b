package syntax

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	lineSeparator      = '\u2028'
	paragraphSeparator = '\u2029'
	separatorLead      = 0xE2 // the first byte of both
)

// wordBytes marks the ASCII characters of identifiers.
var wordBytes = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$'
	}
	return table
}()

// newerIdentifiers holds the blocks in which Unicode 15.1 to 17 added letters.
// Package unicode lags behind engines, so these are let through whole.
var newerIdentifiers = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x088F, Hi: 0x088F, Stride: 1},
		{Lo: 0x0C5C, Hi: 0x0C5C, Stride: 1},
		{Lo: 0x0CDC, Hi: 0x0CDC, Stride: 1},
		{Lo: 0x1C89, Hi: 0x1C8A, Stride: 1},
		{Lo: 0xA7CB, Hi: 0xA7DC, Stride: 1},
		{Lo: 0xA7F1, Hi: 0xA7F1, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x105C0, Hi: 0x105FF, Stride: 1},
		{Lo: 0x10940, Hi: 0x1095F, Stride: 1},
		{Lo: 0x10D40, Hi: 0x10D8F, Stride: 1},
		{Lo: 0x10EC0, Hi: 0x10EFF, Stride: 1},
		{Lo: 0x11380, Hi: 0x113FF, Stride: 1},
		{Lo: 0x116D0, Hi: 0x116FF, Stride: 1},
		{Lo: 0x11B60, Hi: 0x11B7F, Stride: 1},
		{Lo: 0x11BC0, Hi: 0x11BFF, Stride: 1},
		{Lo: 0x11DB0, Hi: 0x11DEF, Stride: 1},
		{Lo: 0x11F5A, Hi: 0x11F5A, Stride: 1},
		{Lo: 0x13460, Hi: 0x143FF, Stride: 1},
		{Lo: 0x16100, Hi: 0x1613F, Stride: 1},
		{Lo: 0x16D40, Hi: 0x16D7F, Stride: 1},
		{Lo: 0x16EA0, Hi: 0x16EDF, Stride: 1},
		{Lo: 0x16FF2, Hi: 0x18DFF, Stride: 1},
		{Lo: 0x1CCF0, Hi: 0x1CCF9, Stride: 1},
		{Lo: 0x1E5D0, Hi: 0x1E5FF, Stride: 1},
		{Lo: 0x1E6C0, Hi: 0x1E6FF, Stride: 1},
		{Lo: 0x2B73A, Hi: 0x2B73F, Stride: 1},
		{Lo: 0x2CEA2, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2EBF0, Hi: 0x2EE5F, Stride: 1},
		{Lo: 0x323B0, Hi: 0x3347F, Stride: 1},
	},
}

// newerIdentifierParts is newerIdentifiers for characters that cannot come first.
var newerIdentifierParts = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x0897, Hi: 0x0897, Stride: 1},
		{Lo: 0x1ACF, Hi: 0x1AEB, Stride: 1},
		{Lo: 0x200C, Hi: 0x200D, Stride: 1},
		{Lo: 0x30FB, Hi: 0x30FB, Stride: 1},
		{Lo: 0xFF65, Hi: 0xFF65, Stride: 1},
	},
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isIdentifierStart(r rune) bool {
	if r < utf8.RuneSelf {
		return wordBytes[byte(r)] && !isDigit(byte(r))
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start, newerIdentifiers) &&
		!unicode.Is(unicode.Pattern_Syntax, r)
}

// IsIdentifierPart reports whether r can continue an identifier.
func IsIdentifierPart(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 0 && wordBytes[r]
	}
	return isIdentifierStart(r) ||
		unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue, newerIdentifierParts)
}

// IsIdentifierName reports whether s can follow a dot. Reserved words can.
func IsIdentifierName(s string) bool {
	for i, r := range s {
		if !IsIdentifierPart(r) || i == 0 && !isIdentifierStart(r) {
			return false
		}
	}
	return s != ""
}

// isSeparatorAt reports whether s has U+2028 or U+2029 at i.
func isSeparatorAt(s string, i int) bool {
	return i+2 < len(s) && s[i] == separatorLead && s[i+1] == 0x80 && s[i+2]&^1 == 0xA8
}

// lineEnd returns the offset of the first line break in s from i on, or len(s).
func lineEnd(s string, i int) int {
	for ; i < len(s); i++ {
		if c := s[i]; c-' ' >= separatorLead-' ' && (c == '\n' || c == '\r' || isSeparatorAt(s, i)) {
			break
		}
	}
	return i
}

// Words iterates over all that could be a name in a text that is not parsed.
func Words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !IsIdentifierPart(r) })
}
