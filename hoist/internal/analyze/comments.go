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

// isAnnotation reports whether any bundler might take a comment for an annotation of the code after it.
func isAnnotation(comment string) bool {
	return strings.Contains(comment, "__PURE__") || strings.Contains(comment, "__NO_SIDE_EFFECTS__")
}

// commentAt returns the index of the first comment that starts at or after a place.
func (info *Info) commentAt(pos syntax.Pos) int {
	i, _ := slices.BinarySearchFunc(info.Tree.Comments, pos, func(comment syntax.Span, pos syntax.Pos) int { return int(comment.Start - pos) })
	return i
}

// commentsBefore returns the comments between a token and the one before it, and where that starts, or -1.
func (info *Info) commentsBefore(token syntax.Pos) (comments []syntax.Span, previous syntax.Pos) {
	previous = -1
	if i := info.TokenAt(token); i > 0 {
		previous = info.Tree.Tokens[i-1]
	}
	return info.Tree.Comments[info.commentAt(previous):info.commentAt(token)], previous
}

// WithComments extends a statement's span over the comments that are its own:
// those right above it, with no blank line between, up to a licence. An
// annotation is always its own, or it would pass to the next statement.
func (info *Info) WithComments(span syntax.Span) syntax.Span {
	tree := info.Tree
	comments, previous := info.commentsBefore(span.Start)
	if i := slices.IndexFunc(comments, func(comment syntax.Span) bool { return isAnnotation(tree.Text(comment)) }); i >= 0 {
		span.Start, comments = comments[i].Start, comments[:i]
	}
	// Those that end the line of the statement before belong to that.
	if previous >= 0 && len(comments) > 0 {
		lineEnd := previous + syntax.Pos(len(firstLine(tree.Source[previous:span.Start])))
		for len(comments) > 0 && comments[0].Start < lineEnd {
			comments = comments[1:]
		}
	}
	for _, comment := range slices.Backward(comments) {
		if strings.Count(tree.Source[comment.End:span.Start], "\n") > 1 || IsLicence(tree.Text(comment)) {
			break
		}
		span.Start = comment.Start
	}
	return span
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// WithAnnotation extends an expression's span over an annotation before it on its line.
func (info *Info) WithAnnotation(span syntax.Span) syntax.Span {
	comments, _ := info.commentsBefore(span.Start)
	if last := len(comments) - 1; last >= 0 {
		if text := info.Tree.Source[comments[last].Start:span.Start]; isAnnotation(text) && !strings.ContainsAny(text, "\n\r\u2028\u2029") {
			span.Start = comments[last].Start
		}
	}
	return span
}

// EndOfTrailingComment returns the end of a comment that fills the rest of the line after a statement, or else the statement's.
func (info *Info) EndOfTrailingComment(end syntax.Pos) syntax.Pos {
	tree := info.Tree
	if i := info.commentAt(end); i < len(tree.Comments) {
		comment := tree.Comments[i]
		after := strings.TrimLeft(tree.Source[comment.End:], " \t\r")
		if strings.TrimLeft(tree.Source[end:comment.Start], " \t") == "" && (after == "" || after[0] == '\n') &&
			!strings.Contains(tree.Text(comment), "\n") && !isAnnotation(tree.Text(comment)) && !strings.Contains(tree.Text(comment), "sourceMappingURL") {
			return comment.End
		}
	}
	return end
}

// HasComments reports whether a comment starts in a span.
func (info *Info) HasComments(span syntax.Span) bool {
	i := info.commentAt(span.Start)
	return i < len(info.Tree.Comments) && info.Tree.Comments[i].Start < span.End
}

// Licences returns the licence comments in a span.
func (info *Info) Licences(span syntax.Span) (licences []syntax.Span) {
	for _, comment := range info.Tree.Comments[info.commentAt(span.Start):info.commentAt(span.End)] {
		if IsLicence(info.Tree.Text(comment)) {
			licences = append(licences, comment)
		}
	}
	return licences
}

// TokenAt returns the index of the first token that starts at or after a place.
func (info *Info) TokenAt(pos syntax.Pos) int {
	i, _ := slices.BinarySearch(info.Tree.Tokens, pos)
	return i
}
