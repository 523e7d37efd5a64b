package syntax

import "strings"

// skim guesses where the statements from a place on have filled the given
// size, many times faster than a parse could. It stops early at the end of
// their list, and before a statement of twice that size. It also returns how
// far it has read. src ends in a NUL.
//
// It only matches brackets, so it may take a regular expression for a division.
func skim(src string, start, size Pos) (end, read Pos) {
	s := skimmer{src: src, limit: int(start + 2*size)}
	end = start
	for i, parentheses := int(start), 0; end-start < size; {
		i = s.next(i, &statementStops)
		switch {
		case i >= s.limit || src[i] == 0 || src[i] == '}':
			return end, Pos(i)
		case src[i] == '(':
			i, parentheses = i+1, parentheses+1
			continue
		case src[i] == ')':
			i, parentheses = i+1, parentheses-1
			continue
		case src[i] == '{':
			i = s.braces(i + 1)
		default:
			i++
		}
		if parentheses == 0 && i < s.limit && endsStatement(src, i) {
			end, s.limit = Pos(i), i+int(2*size)
		}
	}
	return end, end
}

// endsStatement reports whether the ";" or "}" before a place surely ends a statement of a list.
func endsStatement(src string, i int) bool {
	start := int(SkipTrivia(src, Pos(i)))
	end := start
	for wordBytes[src[end]] {
		end++
	}
	switch keyword(src[start:end]) {
	case tElse, tWhile:
		return false
	case tFunction, tClass, Var, Let, Const, tExport:
		return true
	}
	return src[i-1] == ';' || src[start] == '}' || src[start] == 0
}

// SkipTrivia returns the first place from the given one on that is no comment and no ASCII white space.
func SkipTrivia(src string, at Pos) Pos {
	i := int(at)
	for i < len(src) {
		switch {
		case firstTokens[src[i]] == tSpace:
			i++
		case strings.HasPrefix(src[i:], "//"), strings.HasPrefix(src[i:], "/*"):
			i = commentEnd(src, i)
		default:
			return Pos(i)
		}
	}
	return Pos(i)
}

// commentEnd returns the end of the comment at i or, if it has none, the last place in src.
func commentEnd(src string, i int) int {
	if src[i+1] == '/' {
		if length := strings.IndexByte(src[i:], '\n'); length >= 0 {
			return i + length
		}
		return max(len(src)-1, i+1)
	}
	for end := min(i+len("/**"), len(src)); ; {
		slash := strings.IndexByte(src[end:], '/')
		if slash < 0 {
			return max(len(src)-1, i+1)
		}
		end += slash + 1
		if src[end-2] == '*' {
			return end
		}
	}
}

// A byteSet holds the bytes at which a skimmer has to look.
type byteSet [256]uint8

func newByteSet(members string) (set byteSet) {
	for _, c := range []byte(members) {
		set[c] = 1
	}
	return set
}

var (
	braceStops     = newByteSet("\x00'\"`/{}")
	statementStops = newByteSet("\x00'\"`/{}();")
)

// A skimmer's methods take a place and return a later one. They give up at a NUL, and soon after the limit.
type skimmer struct {
	src   string
	limit int
	// commentEnd is that of the latest comment.
	commentEnd int
	depth      int // of templates
}

// next finds the next bracket or semicolon of a set that is in no literal or comment.
func (s *skimmer) next(i int, stops *byteSet) int {
	for src := s.src; i < s.limit; {
		for ; i+4 < len(src) && stops[src[i]]|stops[src[i+1]]|stops[src[i+2]]|stops[src[i+3]] == 0; i += 4 {
		}
		for stops[src[i]] == 0 {
			i++
		}
		switch src[i] {
		case '"', '\'':
			i = s.quoted(i+1, src[i])
		case '`':
			i = s.template(i + 1)
		case '/':
			i = s.slash(i)
		default:
			return i
		}
	}
	return i
}

// braces skips to the end of the brace that is open.
func (s *skimmer) braces(i int) int {
	for open := 1; open > 0; i++ {
		i = s.next(i, &braceStops)
		switch {
		case i >= s.limit || s.src[i] == 0:
			return i
		case s.src[i] == '{':
			open++
		default:
			open--
		}
	}
	return i
}

// quoted skips the rest of a string, which ends with its line at the latest.
func (s *skimmer) quoted(i int, quote byte) int {
	for ; i < len(s.src)-1; i++ {
		switch s.src[i] {
		case quote, '\n':
			return i + 1
		case '\\':
			i++
		}
	}
	return len(s.src) - 1
}

func (s *skimmer) template(i int) int {
	for i < len(s.src)-1 {
		switch c := s.src[i]; {
		case c == '`':
			return i + 1
		case c == '\\':
			i += 2
		case c == '$' && s.src[i+1] == '{' && s.depth < MaxNesting:
			s.depth++
			i = s.braces(i + 2)
			s.depth--
		default:
			i++
		}
	}
	return len(s.src) - 1
}

// slash skips a comment, a regular expression or the operator.
func (s *skimmer) slash(start int) int {
	src := s.src
	if src[start+1] == '/' || src[start+1] == '*' {
		s.commentEnd = commentEnd(src, start)
		return s.commentEnd
	}
	if s.isDivision(start) {
		return start + 1
	}
	inClass := false
	for i := start + 1; i < len(src)-1 && src[i] != '\n'; i++ {
		switch src[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = src[i] == '['
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return start + 1
}

// isDivision judges a slash by the token before it.
func (s *skimmer) isDivision(slash int) bool {
	end := slash
	for end > s.commentEnd && firstTokens[s.src[end-1]] == tSpace {
		end--
	}
	if end == s.commentEnd {
		return s.src[slash+1] == ' '
	}
	start := end
	for start > 0 && wordBytes[s.src[start-1]] {
		start--
	}
	if start == end {
		return strings.IndexByte(")]", s.src[end-1]) >= 0 || s.src[end-1] >= 0x80
	}
	word := keyword(s.src[start:end])
	return word < tYield || word == tThis || start > 0 && s.src[start-1] == '.'
}
