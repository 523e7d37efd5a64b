package report

import (
	"sort"
	"strings"
	"unicode"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// excerptLength is the most characters of code that an excerpt shows.
const excerptLength = 120

// excerpt returns the start of some code. Comments go, but for the annotations that its reader looks for.
func excerpt(locator *diag.Locator, source *graph.Source, span syntax.Span) Excerpt {
	text, comments := source.File.Text, source.Tree.Comments
	comments = comments[sort.Search(len(comments), func(i int) bool { return comments[i].Start >= span.Start }):]
	var code oneLine
	at := span.Start
	for ; len(comments) > 0 && comments[0].End <= span.End && !code.isCut; comments = comments[1:] {
		if comment := comments[0]; !strings.Contains(text[comment.Start:comment.End], "__PURE__") {
			code.add(text[at:comment.Start])
			code.add(" ")
			at = comment.End
		}
	}
	code.add(text[at:span.End])
	line, column := locator.Locate(source.File, span.Start)
	return Excerpt{line, column, string(code.runes)}
}

// A oneLine is a text with one space for each run of white space, cut off at [excerptLength].
type oneLine struct {
	runes             []rune
	afterSpace, isCut bool
}

func (l *oneLine) add(text string) {
	for _, r := range text {
		switch {
		case l.isCut:
			return
		case unicode.IsSpace(r):
			l.afterSpace = len(l.runes) > 0
		case l.afterSpace && len(l.runes)+2 <= excerptLength:
			l.runes, l.afterSpace = append(l.runes, ' ', r), false
		case !l.afterSpace && len(l.runes) < excerptLength:
			l.runes = append(l.runes, r)
		default:
			l.runes, l.isCut = append(l.runes, '…'), true
		}
	}
}
