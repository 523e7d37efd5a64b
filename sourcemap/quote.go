package sourcemap

import (
	"bytes"
	"encoding/binary"
	"sync"
	"unicode/utf8"
)

// Quoting sourcesContent is most of the work of writing a map, and this does it
// several times as fast as encoding/json.

const (
	blockSize   = 32 << 10 // text is escaped in blocks, so that the worst case fits a fixed buffer
	longestForm = len(`\u0000`)
)

type block [blockSize*longestForm + 8]byte

var blocks = sync.Pool{New: func() any { return new(block) }}

// forms holds each byte as JSON writes it: up to six bytes from the low end,
// and their number in the highest byte.
var forms = sync.OnceValue(func() *[256]uint64 {
	const hex = "0123456789abcdef"
	var table [256]uint64
	for c := range table {
		form := []byte{byte(c)}
		if i := bytes.IndexByte([]byte("\"\\\n\r\t"), byte(c)); i >= 0 {
			form = []byte{'\\', `"\nrt`[i]}
		} else if c < ' ' {
			form = []byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15]}
		}
		packed := [8]byte{7: byte(len(form))}
		copy(packed[:], form)
		table[c] = binary.LittleEndian.Uint64(packed[:])
	}
	return &table
})

// escape passes the inside of text's JSON string to yield, in pieces that are
// valid only during the call. Each byte that is not UTF-8 becomes U+FFFD.
func escape(text string, yield func([]byte)) {
	if !utf8.ValidString(text) {
		text = string([]rune(text))
	}
	buf := blocks.Get().(*block)
	for len(text) > 0 {
		n := min(len(text), blockSize)
		yield(buf[:escapeBlock(buf, text[:n])])
		text = text[n:]
	}
	blocks.Put(buf)
}

func escapeBlock(dst *block, text string) (n int) {
	table := forms()
	// Writing a whole word for each byte needs no branch, which would often be mispredicted.
	put := func(c byte) {
		form := table[c]
		binary.LittleEndian.PutUint64(dst[n:n+8], form)
		n += int(form >> 56)
	}
	for ; len(text) >= 8; text = text[8:] {
		if w := word(text); !needsEscape(w) {
			binary.LittleEndian.PutUint64(dst[n:n+8], w)
			n += 8
			continue
		}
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
	return n
}

// needsEscape reports whether a byte of w is a control character, a quote or a backslash.
func needsEscape(w uint64) bool {
	// Each subtraction sets the high bit of an ASCII byte only if it, or a byte below it, is too small.
	control := w - ' '*lowBits
	quote := (w ^ '"'*lowBits) - lowBits
	backslash := (w ^ '\\'*lowBits) - lowBits
	return (control|quote|backslash)&^w&highBits != 0
}

func appendQuoted(dst []byte, text string) []byte {
	dst = append(dst, '"')
	escape(text, func(piece []byte) { dst = append(dst, piece...) })
	return append(dst, '"')
}
