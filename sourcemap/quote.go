package sourcemap

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf8"
)

// blockSize is the most text that is escaped at once. Even if each byte grows
// to six, as in \u0000, a uint16 can index the result.
const blockSize = 10 << 10

// An escaper writes the inside of JSON strings. That is half the work of
// writing a map, and encoding/json is several times slower (see BenchmarkQuote).
type escaper struct {
	forms [256]uint64 // each byte as JSON writes it, from the low end
	sizes [256]uint16
	out   [1<<16 + 8]byte // a word fits at any uint16, so stores need no bounds check
}

var escapers = sync.Pool{New: func() any { return newEscaper() }}

func newEscaper() *escaper {
	const hex = "0123456789abcdef"
	e := new(escaper)
	for c := range e.forms {
		form, size := [8]byte{byte(c)}, 1
		if i := strings.IndexByte("\"\\\n\r\t", byte(c)); i >= 0 {
			form, size = [8]byte{'\\', `"\nrt`[i]}, 2
		} else if c < ' ' {
			form, size = [8]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15]}, 6
		}
		e.forms[c], e.sizes[c] = binary.LittleEndian.Uint64(form[:]), uint16(size)
	}
	return e
}

// escape passes the inside of text's JSON string to yield, in pieces that are
// valid only during the call. Each byte that is not UTF-8 becomes U+FFFD.
func escape(text string, yield func([]byte)) {
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	e := escapers.Get().(*escaper)
	for len(text) > 0 {
		size := min(len(text), blockSize)
		yield(e.block(text[:size]))
		text = text[size:]
	}
	escapers.Put(e)
}

// block treats all bytes alike. Code has an escape in every dozen bytes, so
// skipping the plain stretches costs more in mispredicted branches than it saves.
func (e *escaper) block(text string) []byte {
	var n uint16
	put := func(c byte) {
		binary.LittleEndian.PutUint64(e.out[n:], e.forms[c])
		n += e.sizes[c]
	}
	for ; len(text) >= 8; text = text[8:] {
		put(text[0])
		put(text[1])
		put(text[2])
		put(text[3])
		put(text[4])
		put(text[5])
		put(text[6])
		put(text[7])
	}
	for i := range len(text) {
		put(text[i])
	}
	return e.out[:n]
}

func appendQuoted(dst []byte, text string) []byte {
	dst = append(dst, '"')
	escape(text, func(piece []byte) { dst = append(dst, piece...) })
	return append(dst, '"')
}
