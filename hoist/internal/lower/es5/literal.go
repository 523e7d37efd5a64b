package es5

import (
	"math/big"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// number spells binary and octal numbers in decimal, and drops separators.
func (p *planner) number(n *syntax.Node) {
	written := p.Tree.Text(n.Span)
	spelling := strings.ReplaceAll(written, "_", "")
	if len(spelling) > 2 && strings.Contains("bBoO", spelling[1:2]) {
		value, _ := new(big.Int).SetString(spelling, 0)
		if spelling = value.String(); strings.HasPrefix(p.Tree.Source[n.End:], ".") {
			spelling += ".0" // 0b1.toString()
		}
	}
	if spelling != written {
		p.replace(n.Span, textAt(spelling, n.Start))
	}
}

// string respells a string that has a \u{…} escape, or one of the line breaks that only strings may hold.
func (p *planner) string(v *visit) {
	n := &p.nodes[v.id]
	if written := p.Tree.Text(n.Span); strings.Contains(written, `\u{`) || strings.Contains(written, "\u2028") || strings.Contains(written, "\u2029") {
		// Without its escape, "use\u{20}strict" would be a directive.
		p.replace(n.Span, parenthesizeIf(v.startsStatement, textAt(syntax.Quote(p.Tree.StringValue(v.id)), n.Start)))
	}
}

// name respells a key or a label that has a \u{…} escape.
func (p *planner) name(span syntax.Span, name string) {
	if p.needsDecoding(span, name) {
		p.replace(span, textAt(name, span.Start))
	}
}

// needsDecoding reports whether a name has a \u{…} escape. It refuses one that ES5 cannot spell at all.
func (p *planner) needsDecoding(span syntax.Span, name string) bool {
	if strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF }) {
		p.refuse(span, "a name with a character beyond U+FFFF")
	}
	return int(span.End-span.Start) != len(name) && strings.Contains(p.Tree.Text(span), "{")
}
