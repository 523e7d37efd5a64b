package lower

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
)

const regExpFeatures = compat.RegExpSticky | compat.RegExpUnicode | compat.RegExpDotAll | compat.RegExpLookbehind | compat.RegExpNamedGroup |
	compat.RegExpProperty | compat.RegExpIndices | compat.RegExpSets | compat.RegExpDuplicateGroup | compat.RegExpModifier

var regExpPhrases = []struct {
	feature compat.Feature
	flag    string
	phrase  string
}{
	{compat.RegExpSticky, "y", `the flag "y"`},
	{compat.RegExpUnicode, "u", `the flag "u"`},
	{compat.RegExpDotAll, "s", `the flag "s"`},
	{compat.RegExpIndices, "d", `the flag "d"`},
	{compat.RegExpSets, "v", `the flag "v"`},
	{compat.RegExpLookbehind, "", "lookbehind"},
	{compat.RegExpNamedGroup, "", "named groups"},
	{compat.RegExpProperty, "", `\p{…}`},
	{compat.RegExpDuplicateGroup, "", "two groups of one name"},
	{compat.RegExpModifier, "", "modifiers"},
}

// regExp turns a regular expression into a call. An old engine can then run the rest of the file.
func (l *lowerer) regExp(id nodeID, lacking compat.Feature) nodeID {
	var phrases []string
	for _, row := range regExpPhrases {
		if lacking&row.feature != 0 {
			phrases = append(phrases, row.phrase)
		}
	}
	l.warnf(l.At(id).Span, "--target %s lacks %s, so this regular expression becomes a RegExp call", l.target, strings.Join(phrases, " and ")).
		Note("it throws when it runs in an engine that cannot parse it")
	pattern, flags := splitRegExp(l.LiteralText(id))
	return l.pure(l.expression("__RegExp($0, $1)", l.text(pattern), l.text(flags)))
}

func splitRegExp(literal string) (pattern, flags string) {
	end := strings.LastIndexByte(literal, '/')
	return literal[1:end], literal[end+1:]
}

func regExpFeaturesOf(literal string) (features compat.Feature) {
	pattern, flags := splitRegExp(literal)
	for _, row := range regExpPhrases {
		features |= when(row.flag != "" && strings.Contains(flags, row.flag), row.feature)
	}
	inClass, groups := false, map[string]bool{}
	for i := 0; i < len(pattern); i++ {
		switch rest := pattern[i:]; {
		case rest[0] == '\\':
			i++
			features |= when(strings.ContainsAny(flags, "uv") && (rest[1] == 'p' || rest[1] == 'P'), compat.RegExpProperty)
		case rest[0] == '[' || rest[0] == ']':
			inClass = rest[0] == '['
		case inClass || !strings.HasPrefix(rest, "(?") || len(rest) < 3 || strings.Contains(":=!", rest[2:3]):
		case strings.HasPrefix(rest, "(?<=") || strings.HasPrefix(rest, "(?<!"):
			features |= compat.RegExpLookbehind
		case rest[2] == '<':
			name, _, _ := strings.Cut(rest, ">")
			features |= compat.RegExpNamedGroup | when(groups[name], compat.RegExpDuplicateGroup)
			groups[name] = true
		default:
			features |= compat.RegExpModifier
		}
	}
	return features
}
