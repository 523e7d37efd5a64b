package emit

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
func (w *writer) planSemicolons() {
	m := w.module
	if len(m.Unterminated) == 0 {
		return
	}
	tokens, sites, changes := m.Tree.Tokens, w.sites, w.changes
	w.siteEnds = w.siteEnds[:0]
	for i := range sites {
		w.siteEnds = append(w.siteEnds, sites[i].End)
	}
	slices.Sort(w.siteEnds)

	// The statements come in the order of their ends, so each search goes on from the last.
	var token, site, siteEnd, change int
	needsSemicolon := func(end syntax.Pos) bool {
		if token = seekPos(tokens, token, end); token == len(tokens) {
			return true
		}
		next := tokens[token]
		if site = seek(len(sites), site, func(i int) bool { return sites[i].Start >= end }); site < len(sites) && sites[site].Start <= next {
			return true
		}
		if w.src[next] == '}' {
			return false
		}
		siteEnd = seekPos(w.siteEnds, siteEnd, end)
		change = seek(len(changes), change, func(i int) bool { return changes[i].Start >= next })
		return siteEnd < len(w.siteEnds) && w.siteEnds[siteEnd] == end ||
			change < len(changes) && changes[change].Start == next && changes[change].startsWithParenthesis()
	}
	for _, span := range m.Unterminated {
		if needsSemicolon(span.End) {
			w.edits.Replace(edit.Semicolon, span, edit.Source(span), edit.Text(";"))
		}
	}
}
