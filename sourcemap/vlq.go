package sourcemap

import "errors"

// A number in "mappings" is a base 64 VLQ: its sign in the lowest bit, then
// five bits to a digit, least significant first.
const (
	digits       = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	digitBits    = 5
	continuation = 1 << digitBits
	digitMask    = continuation - 1
)

func appendVLQ(dst []byte, n int32) []byte { return appendDigits(dst, zigzag(n)) }

// zigzag moves a number's sign to its lowest bit, without a branch.
func zigzag(n int32) uint32 {
	sign := n >> 31
	return uint32((n^sign)-sign)<<1 | uint32(sign&1)
}

func appendDigits(dst []byte, bits uint32) []byte {
	for ; bits >= continuation; bits >>= digitBits {
		dst = append(dst, digits[bits&digitMask|continuation])
	}
	return append(dst, digits[bits])
}

// readVLQ decodes the number that starts at text[i], and returns the index after it.
func readVLQ(text string, i int) (n int32, next int, err error) {
	var bits uint64
	for shift := 0; ; shift += digitBits {
		if i == len(text) || text[i] == ',' || text[i] == ';' {
			return 0, i, errors.New("a number is cut short")
		}
		digit := digitValue(text[i])
		if digit < 0 {
			return 0, i, errors.New("a character is not a base 64 digit")
		}
		// Capping the shift keeps the bits of an overlong number in sight.
		bits |= uint64(digit&digitMask) << min(shift, 32)
		if bits >= 1<<32 {
			return 0, i, errors.New("a number does not fit in 32 bits")
		}
		i++
		if digit < continuation {
			break
		}
	}
	n = int32(bits >> 1)
	if bits&1 != 0 {
		n = -n
	}
	return n, i, nil
}

func digitValue(c byte) int {
	switch {
	case 'A' <= c && c <= 'Z':
		return int(c - 'A')
	case 'a' <= c && c <= 'z':
		return int(c-'a') + 26
	case '0' <= c && c <= '9':
		return int(c-'0') + 52
	case c == '+':
		return 62
	case c == '/':
		return 63
	}
	return -1
}
