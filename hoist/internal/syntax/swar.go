package syntax

import "math/bits"

// The functions in this file treat eight bytes of text as one integer.

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// plainWordLength counts the ASCII letters and underscores that w begins with.
func plainWordLength(w uint64) uint {
	// Adding 0x80-c to a byte below 0x80 sets its high bit if the byte is at least c.
	// Only a byte that is not counted can carry into the next.
	lower := w | lowBits*0x20
	letters := (lower + lowBits*(0x80-'a')) &^ (lower + lowBits*(0x7F-'z'))
	underscores := (w + lowBits*(0x80-'_')) &^ (w + lowBits*(0x7F-'_'))
	return uint(bits.TrailingZeros64((^(letters|underscores)|w)&highBits)) / 8
}

// skipIndent skips a run of spaces or of tabs, but may stop short near the end of s.
func skipIndent(s string, i int) int {
	if c := s[i]; c == ' ' || c == '\t' {
		for n := 8; n == 8 && i+8 < len(s); i += n {
			n = bits.TrailingZeros64(load64(s[i:i+8])^lowBits*uint64(c)) / 8
		}
	}
	return i
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
