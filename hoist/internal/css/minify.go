package css

import (
	"regexp"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// Minifying changes only how tokens are spelled and spaced. It never merges or reorders rules.

var (
	// The hashes in these properties are colors. Elsewhere one may be an element's ID.
	colorProperties = []string{"color", "background", "border", "outline", "box-shadow", "text-shadow", "fill", "stroke"}
	// In these properties 0 is 0px. In "flex" it would be a factor, and in "line-height" a number.
	lengthProperties = []string{"margin", "padding", "inset", "top", "right", "bottom", "left", "width", "height", "gap", "outline", "box-shadow", "text-shadow", "border-radius", "border-width"}
)

// isAmong reports whether a property is one of some, or a longhand of one.
func isAmong(property string, shorthands []string) bool {
	return slices.ContainsFunc(shorthands, func(shorthand string) bool {
		rest, found := strings.CutPrefix(property, shorthand)
		return found && (rest == "" || rest[0] == '-')
	})
}

// noteShortForms marks the tokens of a value whose meaning is known from its property.
// That leaves out what is inside a function: calc(0px + 1em) needs its unit.
func (p *parser) noteShortForms(property string, value tokenRange) {
	for i := value.start; i < value.end; i = p.next(i) {
		switch t := &p.tokens[i]; {
		case t.kind == lexer.HashToken && (isAmong(property, colorProperties) || strings.HasSuffix(property, "-color")):
			t.notes |= isColor
		case t.kind == lexer.DimensionToken && isAmong(property, lengthProperties):
			t.notes |= isLength
		}
	}
}

// shortForm returns the shortest spelling of a token.
func (s *Sheet) shortForm(i int32) string {
	switch t, text := &s.tokens[i], s.text(i); {
	case t.has(isColor):
		return shortColor(text)
	case t.has(isLength) && (text == "0px" || text == "0em" || text == "0rem"):
		return "0"
	case t.role == inValue && (t.kind == lexer.NumberToken || t.kind == lexer.PercentageToken || t.kind == lexer.DimensionToken):
		// In "1-0.5" or "a0.5" the zero may be all that parts two tokens.
		if before := s.tokens[i-1].kind; before == lexer.WhitespaceToken || before == lexer.ColonToken || before == lexer.CommaToken || before == lexer.FunctionToken {
			return shortNumber(text)
		}
		return text
	default:
		return text
	}
}

var fraction = regexp.MustCompile(`^([+-]?)0*(\d*\.\d*[1-9])0*(\D.*)?$`)

// shortNumber turns 0.50em into .5em. It leaves 1.0, which unlike 1 is no integer.
func shortNumber(text string) string {
	if !strings.Contains(text, ".") {
		return text
	}
	return fraction.ReplaceAllString(text, "$1$2$3")
}

// shortColor turns #ffcc00 into #fc0.
func shortColor(text string) string {
	if len(text) != len("#rrggbb") && len(text) != len("#rrggbbaa") {
		return text
	}
	short := []byte{'#'}
	for i := 1; i < len(text); i += 2 {
		if text[i] != text[i+1] || !strings.ContainsRune("0123456789abcdefABCDEF", rune(text[i])) {
			return text
		}
		short = append(short, text[i])
	}
	return string(short)
}

// needsSpace reports whether white space between two tokens can matter.
func (s *Sheet) needsSpace(before, after int32) bool {
	left, right := &s.tokens[before], &s.tokens[after]
	leftText, rightText := s.text(before), s.text(after)
	switch {
	case leftText == `\`: // It would become an escape.
		return true
	case leftText == "!" && strings.HasPrefix(rightText, "--"), leftText == "--" && rightText == ">":
		return true // They could start or end an HTML comment.
	case rightText == "+" && strings.EqualFold(leftText, "u"), leftText == "+" && before > 0 && strings.EqualFold(s.text(before-1), "u"):
		return true // "u+a" is a range of code points.
	case left.role == asPunctuation:
		return false
	case right.role == asPunctuation:
		return left.kind == lexer.ColonToken // --a: ;
	case left.role == inUnknown || right.role == inUnknown:
		return true
	case left.closer != before, right.kind == lexer.RightParenthesisToken, right.kind == lexer.RightBracketToken, leftText == ",", rightText == ",":
		return false
	case left.role == inSelector:
		return !isCombinator(leftText) && !isCombinator(rightText) || isCombinator(leftText) && rightText == "="
	case left.role == inPrelude:
		return leftText != ":"
	}
	// "+" and "-" need their spaces in calc(), and "/ *" must not start a comment.
	return isOperator(leftText) == isOperator(rightText) || rightText == "=" || leftText == "<"
}

func isCombinator(text string) bool { return text == ">" || text == "+" || text == "~" }

func isOperator(text string) bool { return text == "/" || text == "*" || text == "!" }

// isLegalComment reports whether a comment must outlive minifying.
func isLegalComment(text string) bool {
	return strings.HasPrefix(text, "/*!") || strings.Contains(text, "@license") || strings.Contains(text, "@preserve")
}
