package sourcemap

import (
	"math"
	"math/bits"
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
	for start := 0; start < len(text); start += stride {
		for found := candidates(text[start:]); found != 0; found &= found - 1 {
			i := start + bits.TrailingZeros64(found)
			switch c := text[i]; {
			case c == '\n', c == '\r' && !strings.HasPrefix(text[i+1:], "\n"):
				last = anchor{int32(i + 1), point{last.line + 1, 0}}
			case c >= utf8.RuneSelf && int32(i) >= last.offset:
				r, size := utf8.DecodeRuneInString(text[i:])
				last = anchor{int32(i + size), last.pointAt(int32(i)).after(r)}
			default:
				continue
			}
			x = append(x, last)
		}
	}
	return append(x, anchor{offset: math.MaxInt32})
}

// seek returns the number of the last anchor at or before offset. It is
// quickest when that is anchor number hint or one near it.
func (x index) seek(hint int, offset int32) int {
	const near = 64
	for range near {
		switch {
		case offset >= x[hint+1].offset:
			hint++
		case offset < x[hint].offset:
			hint--
		default:
			return hint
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

// stride is the number of bytes that one word has a bit for.
const stride = 64

// candidates returns a bit for each byte in text's first stride that may need
// an anchor. Lines of code are so short that this beats a search for each end.
func candidates(text string) uint64 {
	if len(text) < stride {
		var padded [stride]byte
		copy(padded[:], text)
		return candidates(string(padded[:]))
	}
	return candidatesIn(word(text[0:8])) | candidatesIn(word(text[8:16]))<<8 |
		candidatesIn(word(text[16:24]))<<16 | candidatesIn(word(text[24:32]))<<24 |
		candidatesIn(word(text[32:40]))<<32 | candidatesIn(word(text[40:48]))<<40 |
		candidatesIn(word(text[48:56]))<<48 | candidatesIn(word(text[56:64]))<<56
}

// candidatesIn returns a bit for each byte of w that is not ASCII, or lies from \n to \r.
func candidatesIn(w uint64) uint64 {
	const (
		eachByte = 0x0101010101010101
		highBits = 0x80 * eachByte
		gather   = 0x0002040810204081 // multiplying moves each high bit into the top byte
	)
	low := w &^ highBits
	fromLF, pastCR := low+(0x80-'\n')*eachByte, low+(0x7f-'\r')*eachByte // in the high bits
	return ((fromLF&^pastCR | w) & highBits) * gather >> 56
}

// word returns the first eight bytes of s. It compiles to one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
