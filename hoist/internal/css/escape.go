package css

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

var escapeSequence = regexp.MustCompile(`(?s)\\(?:[[:xdigit:]]{1,6}[ \t\n\f]?|.)`)

// unescape decodes the escapes in a name, a URL or the inside of a string.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapeSequence.ReplaceAllStringFunc(text, func(escape string) string {
		switch code, err := strconv.ParseUint(strings.TrimSpace(escape[1:]), 16, 31); {
		case escape == "\\\n":
			return ""
		case err != nil:
			return escape[1:]
		case code == 0:
			return string(utf8.RuneError)
		default:
			return string(rune(code))
		}
	})
}

// endsInHexEscape reports whether a token ends in an escape such as \31, with no space after it.
func endsInHexEscape(text string) bool {
	rest := strings.TrimRight(text, "0123456789abcdefABCDEF")
	return rest != text && strings.HasSuffix(rest, `\`)
}

// quote returns a string token with the given value.
func quote(value string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range value {
		// With "<" escaped, the text cannot end a <style> element.
		if r < ' ' || r == '"' || r == '\\' || r == '<' {
			fmt.Fprintf(&b, `\%x `, r)
		} else {
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
