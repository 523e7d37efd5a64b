package lower

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// templates lowers template literals, with and without a tag.
func (l *lowerer) templates(id nodeID) nodeID {
	switch n := l.At(id); {
	case n.Kind == syntax.Template && l.target.Lacks(compat.Template):
		return l.concatenate(l.children(id))
	case n.Kind == syntax.TaggedTemplate && (l.target.Lacks(compat.Template) || hasInvalidEscape(l.Tree, n.TaggedTemplate().Template)):
		return l.children(l.callTag(id))
	}
	return l.children(id)
}

// concatenate calls concat for each substitution. Unlike +, that converts
// with toString, and it does so before the next substitution runs:
//
//	`a${b}c${d}`   →   "a".concat(b, "c").concat(d)
func (l *lowerer) concatenate(template nodeID) (result nodeID) {
	substitution := none
	for part := range l.take(l.Template(template).Parts) {
		switch {
		case l.Kind(part) != syntax.TemplateText:
			substitution = part
		case result == none:
			result = l.text(l.StringValue(part))
		case l.StringValue(part) == "":
			result = l.expression("$0.concat($1)", result, substitution)
		default:
			result = l.expression("$0.concat($1, $2)", result, substitution, l.text(l.StringValue(part)))
		}
	}
	return result
}

// callTag passes a tag the same array each time, as the language does:
//
//	tag`a${b}`   →   tag(_strings || (_strings = __template(["a", ""])), b)
func (l *lowerer) callTag(id nodeID) nodeID {
	tagged := l.TaggedTemplate(id)
	var cooked, raw, substitutions list
	differ := false
	for part := range l.take(l.Template(tagged.Template).Parts) {
		if l.Kind(part) != syntax.TemplateText {
			l.push(&substitutions, part)
			continue
		}
		written := lineBreaks.Replace(l.LiteralText(part))
		value, isValid := l.Cooked(part)
		differ = differ || !isValid || value != written
		if isValid {
			l.push(&cooked, l.text(value))
		} else {
			l.push(&cooked, l.undefined())
		}
		l.push(&raw, l.text(written))
	}
	rawArray := none
	if differ {
		rawArray = l.expression("[$0]", raw.first)
	}
	cache := l.identifier(l.newName(variable{base: "_strings", reach: inFile, isGlobal: true}))
	return l.expression("$0($1 || ($1 = __template([$2], $3)), $4)", tagged.Tag, cache, cooked.first, rawArray, substitutions.first)
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func hasInvalidEscape(t *syntax.Tree, template nodeID) bool {
	for part, n := range t.List(t.Template(template).Parts) {
		if n.Kind == syntax.TemplateText {
			if _, isValid := t.Cooked(part); !isValid {
				return true
			}
		}
	}
	return false
}
