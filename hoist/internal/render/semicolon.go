package render

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// planSemicolons writes each inserted semicolon whose neighbours change:
//
//	let a = b
//	import "./c.js"
//	(d)()
func (p *planner) planSemicolons() {
	m := p.module
	if len(m.Unterminated) == 0 {
		return
	}
	tokens, sites, replacements := m.Tree.Tokens, p.sites, p.replacements
	p.siteEnds = p.siteEnds[:0]
	for i := range sites {
		p.siteEnds = append(p.siteEnds, sites[i].End)
	}
	slices.Sort(p.siteEnds)

	// The statements come in the order of their ends, so each search goes on from the last.
	var token, site, siteEnd, replaced int
	needsSemicolon := func(end syntax.Pos) bool {
		token = seekPos(tokens, token, end)
		if token == len(tokens) {
			return true
		}
		next := tokens[token]
		site = seek(len(sites), site, func(i int) bool { return sites[i].Start >= end })
		if site < len(sites) && sites[site].Start <= next {
			return true
		}
		if m.File.Text[next] == '}' {
			return false
		}
		siteEnd = seekPos(p.siteEnds, siteEnd, end)
		replaced = seek(len(replacements), replaced, func(i int) bool { return replacements[i].Start >= next })
		return siteEnd < len(p.siteEnds) && p.siteEnds[siteEnd] == end ||
			replaced < len(replacements) && replacements[replaced].Start == next && replacements[replaced].startsWithParenthesis()
	}
	for _, span := range m.Unterminated {
		if needsSemicolon(span.End) {
			p.edits.Replace(edit.Semicolon, span, edit.Source(span), edit.Text(";"))
		}
	}
}
