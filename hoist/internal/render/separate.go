package render

import "strings"

// wouldJoin reports whether the last token of one text and the first of the
// next would be read as something else with no space between them:
//
//	const[a]=[1],v=2   without its first declarator is not   constv=2
//	a-OFFSET           with OFFSET defined as -1 is not      a--1
func wouldJoin(before, after string) bool {
	if before == "" || after == "" {
		return false
	}
	switch last, first := before[len(before)-1], after[0]; {
	case isWordByte(last):
		return isWordByte(first) || first == '.' && endsInInteger(before)
	case last == '+' || last == '-':
		return first == last
	case last == '/': // A comment would begin, or a regular expression get flags.
		return (first == '/' || first == '*') && !strings.HasSuffix(before, "*/") || startsWithKeywordOperator(after)
	case last == '.':
		return startsWithKeywordOperator(after) && endsInInteger(before[:len(before)-1])
	case last == '<': // A script takes "<!--" for a comment.
		return first == '!'
	}
	return false
}

// isWordByte reports whether a byte can be part of a name, keyword or number.
func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c == '\\' || c >= 0x80
}

// endsInInteger reports whether a dot after the text would be a decimal point.
func endsInInteger(text string) bool {
	start := len(strings.TrimRight(text, "0123456789_"))
	return start < len(text) && text[start] != '_' && (start == 0 || !isWordByte(text[start-1]) && text[start-1] != '.')
}

// startsWithKeywordOperator finds the only words that can follow an operand.
func startsWithKeywordOperator(text string) bool {
	rest, found := strings.CutPrefix(text, "in")
	rest = strings.TrimPrefix(rest, "stanceof")
	return found && (rest == "" || !isWordByte(rest[0]))
}
