package minify

import (
	"strings"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (s *simplifier) property(n *syntax.PropertyView) {
	if n.Is(syntax.Computed) {
		n.Key = s.expression(n.Key)
		if s.kind(n.Key) == syntax.Number {
			n.Flags &^= syntax.Computed
		}
	} else {
		s.unquote(n.Key)
	}
	n.Value = s.expression(n.Value)
}

// index shortens a["b"] to a.b.
func (s *simplifier) index(n *syntax.MemberView) {
	n.Key = s.expression(n.Key)
	if s.unquote(n.Key) {
		n.Kind = syntax.Member
	}
}

// unquote turns a String into a PropertyName, if it is a plain ASCII name.
func (s *simplifier) unquote(id nodeID) bool {
	if s.kind(id) != syntax.String {
		return false
	}
	text := s.Tree.LiteralText(id)
	name := text[1 : len(text)-1]
	if !syntax.IsIdentifierName(name) || strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return false
	}
	span := s.at(id).Span
	if s.Tree.Text(span) == text { // and not a constant that stands in for its variable
		span.Start, span.End = span.Start+1, span.End-1
	}
	s.replace(id, syntax.NewName(syntax.PropertyName, s.Tree.Names.Intern(name)).At(span))
	return true
}
