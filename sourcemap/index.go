package sourcemap

import (
	"math"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An anchor is the position of an offset. Up to the next anchor each byte is
// one column, so a text has an anchor after each line terminator and each
// non-ASCII character.
type anchor struct {
	offset int32
	point
}

func (a anchor) pointAt(offset int32) point {
	return point{a.line, a.column + offset - a.offset}
}

// An index holds a text's anchors in order, and ends with one that no offset reaches.
type index []anchor

// appendIndex appends the index of text to x.
func appendIndex(x index, text string) index {
	var last anchor
	x = append(x, last)
	// One search for each kind of character lets the rare kinds be skipped in long strides.
	lf, cr, wide := find(text, 0, '\n'), find(text, 0, '\r'), findNonASCII(text, 0)
	for {
		for rare := min(cr, wide); lf < rare; lf = find(text, lf+1, '\n') {
			last = anchor{int32(lf + 1), point{last.line + 1, 0}}
			x = append(x, last)
		}
		switch {
		case cr < wide:
			if lf != cr+1 || lf == len(text) {
				last = anchor{int32(cr + 1), point{last.line + 1, 0}}
				x = append(x, last)
			}
			cr = find(text, cr+1, '\r')
		case wide < len(text):
			r, size := utf8.DecodeRuneInString(text[wide:])
			last = anchor{int32(wide + size), last.pointAt(int32(wide)).after(r)}
			x = append(x, last)
			wide = findNonASCII(text, wide+size)
		default:
			return append(x, anchor{offset: math.MaxInt32})
		}
	}
}

// seek returns the number of the last anchor at or before offset. It is
// quickest when that is anchor number hint or one soon after.
func (x index) seek(hint int, offset int32) int {
	if x[hint].offset <= offset {
		for range 8 {
			if offset < x[hint+1].offset {
				return hint
			}
			hint++
		}
	}
	return sort.Search(len(x), func(i int) bool { return x[i].offset > offset }) - 1
}

// after returns the position that follows the character r at p.
func (p point) after(r rune) point {
	if r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' {
		return point{p.line + 1, 0}
	}
	return point{p.line, p.column + int32(utf16.RuneLen(r))}
}

// measure returns the position of the end of text.
func measure(text string) (p point) {
	for i, r := range text {
		if r != '\n' || i == 0 || text[i-1] != '\r' {
			p = p.after(r)
		}
	}
	return p
}

// find returns the index of the first c at or after from, or len(text).
func find(text string, from int, c byte) int {
	if i := strings.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

// findNonASCII is like find, for any byte that is not ASCII.
func findNonASCII(text string, from int) int {
	rest := text[from:]
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&highBits == 0 {
		rest = rest[32:]
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// The lowest and the highest bit of each byte of a word.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// word returns the first eight bytes of s. It compiles to one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
