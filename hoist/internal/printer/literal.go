package printer

import (
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// ShortNumber returns the shortest literal with the value of the given one.
func ShortNumber(text string) string {
	if len(text) <= 3 && !strings.ContainsAny(text, ".xXoObBeE_") && (text[0] != '0' || len(text) == 1) {
		return text
	}
	value := syntax.ParseNumber(text)
	if value == 0 {
		return "0"
	}
	mantissa, exponent, isFinite := strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
	if !isFinite {
		return "2e308"
	}
	// The value is digits times ten to the power of shift.
	digits := strings.Replace(mantissa, ".", "", 1)
	shift, _ := strconv.Atoi(exponent)
	shift -= len(digits) - 1

	var plain string
	switch point := len(digits) + shift; {
	case shift >= 0:
		plain = digits + strings.Repeat("0", shift)
	case point >= 0:
		plain = digits[:point] + "." + digits[point:]
	default:
		plain = "." + strings.Repeat("0", -point) + digits
	}
	if scientific := digits + "e" + strconv.Itoa(shift); len(scientific) < len(plain) {
		return scientific
	}
	return plain
}

// appendString appends a string literal in the quotes that need the fewest
// escapes. Other escapes stay: an author who wrote "\u00e9" or "<\/script>" may
// depend on the file being ASCII, or on its fitting in an HTML page.
func appendString(out []byte, literal string) []byte {
	body := literal[1 : len(literal)-1]
	if !strings.ContainsAny(body, `\"`) {
		return append(append(append(out, '"'), body...), '"')
	}
	quote := byte('"')
	if strings.Count(body, `'`) < strings.Count(body, `"`) {
		quote = '\''
	}
	out = append(out, quote)
	for i := 0; i < len(body); i++ {
		c, isEscaped := body[i], body[i] == '\\'
		if isEscaped {
			i++
			c = body[i]
		}
		if c == quote || isEscaped && c != '"' && c != '\'' {
			out = append(out, '\\')
		}
		out = append(out, c)
	}
	return append(out, quote)
}
