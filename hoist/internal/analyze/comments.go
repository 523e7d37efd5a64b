package analyze

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// IsLicence reports whether a comment must stay in every bundle.
func IsLicence(comment string) bool {
	return len(comment) > 2 && comment[2] == '!' || strings.Contains(comment, "@license") || strings.Contains(comment, "@preserve")
}

// WithComments extends a statement's span over the comments that are its own:
// those right above it, with no blank line between, up to a licence.
func (info *Info) WithComments(span syntax.Span) syntax.Span {
	tree := info.Tree
	previousToken := syntax.Pos(-1)
	if i := info.TokenAt(span.Start); i > 0 {
		previousToken = tree.Tokens[i-1]
	}
	i, _ := slices.BinarySearchFunc(tree.Comments, span.Start, func(comment syntax.Span, pos syntax.Pos) int { return int(comment.Start - pos) })
	for _, comment := range slices.Backward(tree.Comments[:i]) {
		if comment.Start < previousToken || strings.Count(tree.Source[comment.End:span.Start], "\n") > 1 || IsLicence(tree.Text(comment)) {
			break
		}
		// One that ends the line of the statement before belongs to that.
		if previousToken >= 0 && !strings.Contains(tree.Source[previousToken:comment.Start], "\n") {
			break
		}
		span.Start = comment.Start
	}
	return span
}

// TokenAt returns the index of the first token that starts at or after a place.
func (info *Info) TokenAt(pos syntax.Pos) int {
	i, _ := slices.BinarySearch(info.Tree.Tokens, pos)
	return i
}
