package syntax

import (
	"strings"
	"unicode"
)

func (p *parser) hashbang() {
	if strings.HasPrefix(p.src, "#!") {
		p.end = Pos(lineEnd(p.tree.Source, 0))
		p.tree.Hashbang = Span{0, p.end}
	}
}

func (p *parser) blockComment(start int) (Token, int) {
	// Doc comments are full of stars, so look for the slash.
	end := min(start+len("/**"), len(p.src))
	for {
		slash := strings.IndexByte(p.src[end:], '/')
		if slash < 0 {
			return p.scanError(start, start+2, "unterminated comment")
		}
		end += slash + 1
		if p.src[end-2] == '*' {
			break
		}
	}
	if !p.has(afterNewline) && lineEnd(p.src[:end], start) < end {
		p.marks |= afterNewline
	}
	return p.comment(start, end)
}

// hasHTMLComments reports whether "<!--" and "-->" begin comments, not operators.
func (p *parser) hasHTMLComments() bool { return !p.tree.IsModule && !p.TypeScript }

func (p *parser) htmlComment(start int) (Token, int) {
	end := lineEnd(p.tree.Source, start)
	p.scriptOnly(Span{Pos(start), Pos(end)}, "an HTML comment")
	return p.comment(start, end)
}

// comment records a comment and marks the next token with its annotations.
func (p *parser) comment(start, end int) (Token, int) {
	p.tree.Comments = append(p.tree.Comments, Span{Pos(start), Pos(end)})
	for text := p.src[start:end]; ; {
		i := strings.IndexByte(text[1:], '_')
		if i < 0 {
			return tSpace, end
		}
		sigil := text[i]
		text = text[i+1:]
		if (sigil == '#' || sigil == '@') && strings.HasPrefix(text, "__") {
			p.markAnnotations(strings.TrimSuffix(p.src[start:end], "*/"))
			return tSpace, end
		}
	}
}

// markAnnotations looks for annotations that stand by themselves, or among other
// tags. One in the midst of a sentence is only mentioned:
//
//	/** Makes a point. @__NO_SIDE_EFFECTS__ */
//	// Never mark this call @__PURE__, because it prints.
func (p *parser) markAnnotations(comment string) {
	isTag := func(word string) bool { return word[0] == '@' || word[0] == '#' }
	endsClause := func(word string) bool {
		return isTag(word) || strings.HasSuffix(word, ".") || strings.HasSuffix(word, "}")
	}
	for line := range strings.Lines(comment) {
		words := strings.Fields(strings.Trim(line, "/*! \t"))
		for i, word := range words {
			switch {
			case !isTag(word), i > 0 && !endsClause(words[i-1]), i+1 < len(words) && unicode.IsLetter(rune(words[i+1][0])):
			case word[1:] == "__PURE__":
				p.marks |= afterPure
			case word[1:] == "__NO_SIDE_EFFECTS__":
				p.marks |= afterNoSideEffects
			}
		}
	}
}
