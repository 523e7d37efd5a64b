package lower

import (
	"math/big"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

const literalFeatures = compat.BigInt | compat.BinaryOctal | compat.NumericSeparator | compat.CodePoint | compat.LineSeparator | regExpFeatures

// textFeatures holds the features that the text of each kind of leaf may have.
var textFeatures = [256]compat.Feature{
	syntax.Identifier: compat.CodePoint, syntax.PropertyName: compat.CodePoint, syntax.RegExp: regExpFeatures,
	syntax.Number: compat.BinaryOctal | compat.NumericSeparator, syntax.BigInt: compat.NumericSeparator,
	syntax.String: compat.CodePoint | compat.LineSeparator,
}

// textFeaturesOf returns the features in the text of a leaf, or of a Member's name.
func textFeaturesOf(t *syntax.Tree, id nodeID) compat.Feature {
	switch n := t.At(id); n.Kind {
	case syntax.Number, syntax.BigInt:
		text := t.LiteralText(id)
		return when(len(text) > 2 && strings.Contains("bBoO", text[1:2]), compat.BinaryOctal) | when(strings.Contains(text, "_"), compat.NumericSeparator)
	case syntax.String:
		text := t.LiteralText(id)
		return when(strings.Contains(text, `\u{`), compat.CodePoint) |
			when(strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029"), compat.LineSeparator)
	case syntax.RegExp:
		return regExpFeaturesOf(t.LiteralText(id))
	default:
		span := n.Span
		if member := n.Member(); n.Kind == syntax.Member && member.Key == none {
			span.Start = member.NameStart
		} else if n.Kind == syntax.Member || isPlaceholder(t.StringValue(id)) {
			return 0
		}
		// Only an escape has a brace, and only a character beyond U+FFFF such a byte.
		for i := span.Start; i < span.End; i++ {
			if c := t.Source[i]; c == '{' || c >= 0xF0 {
				return compat.CodePoint
			}
		}
		return 0
	}
}

// literals rewrites numbers, strings and names, and turns into calls what has no older form.
func (l *lowerer) literals(id nodeID) nodeID {
	n := l.At(id)
	if (n.Kind == syntax.Property || n.Kind == syntax.Field) && !n.Is(syntax.Computed) {
		if key := n.Property().Key; l.Kind(key) == syntax.BigInt && l.target.Lacks(compat.BigInt) || l.Kind(key) == syntax.PropertyName && l.needsQuotes(l.StringValue(key)) {
			n.Property().Key = l.keyOf(id)
		}
	}
	features := featuresOf(l.Tree, l.children(id), l.target)
	switch {
	case n.Kind == syntax.Expression && n.Is(syntax.Directive) && l.needsNewText(n.Expression().Value):
		// Without its escape, "use\u{20}strict" would take effect.
		n.Flags &^= syntax.Directive
	case features&literalFeatures == 0:
	case n.Kind == syntax.RegExp:
		return l.regExp(id, features)
	case n.Kind == syntax.BigInt && features&compat.BigInt != 0:
		l.warnf(n.Span, "--target %s has no BigInt literals, so this one becomes a call", l.target).Note("it throws in an engine that has no BigInt")
		return l.pure(l.expression("__BigInt($0)", l.text(decimal(l.LiteralText(id)))))
	case n.Kind == syntax.Number && features&compat.BinaryOctal != 0:
		return l.literal(syntax.Number, decimal(l.LiteralText(id)))
	case n.Kind == syntax.Number || n.Kind == syntax.BigInt:
		return l.literal(n.Kind, strings.ReplaceAll(l.LiteralText(id), "_", ""))
	case n.Kind == syntax.String:
		return l.text(l.StringValue(id))
	case n.Kind == syntax.Member && l.needsQuotes(l.MemberName(id)):
		return l.expression("$0[$1]", n.Member().Object, l.text(l.MemberName(id)))
	case n.Kind == syntax.Member:
		return l.member(n.Member().Object, l.MemberName(id))
	case l.needsQuotes(l.StringValue(id)):
		l.refuse(n.Span, "a name with a character beyond U+FFFF")
	default:
		n.Span = syntax.Span{} // With no text to copy, the name is written without its escapes.
	}
	return id
}

func (l *lowerer) needsNewText(literal nodeID) bool {
	return l.Literal(literal).Text != 0 && !l.At(literal).IsEmpty()
}

// needsQuotes reports whether a name has a character that the target allows only in strings.
func (l *lowerer) needsQuotes(name string) bool {
	return l.target.Lacks(compat.CodePoint) && strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF })
}

// decimal returns the digits of an integer literal in any base, which may be a BigInt.
func decimal(literal string) string {
	value, _ := new(big.Int).SetString(strings.TrimSuffix(literal, "n"), 0)
	return value.String()
}

// hasTrailingComma reports whether a comma follows the last of some arguments or parameters.
func hasTrailingComma(t *syntax.Tree, first nodeID) bool {
	last := t.At(first)
	for last.Next != none {
		last = t.At(last.Next)
	}
	if last.End == 0 || int(last.End) == len(t.Source) || t.Source[last.End] == ')' {
		return false
	}
	comma := t.TokenFrom(last.End)
	return strings.HasPrefix(t.Source[comma:], ",") && strings.HasPrefix(t.Source[t.TokenFrom(comma+1):], ")")
}

// trailingCommas tells the printer to leave them out.
func (l *lowerer) trailingCommas(id nodeID) nodeID {
	if featuresOf(l.Tree, id, l.target)&compat.TrailingComma != 0 {
		l.At(id).Flags |= syntax.Bare
	}
	return l.children(id)
}
