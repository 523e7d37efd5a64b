package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// frameContext is how many bytes a frame shows on each side of its place, so
// that a minified line does not flood the terminal.
const frameContext = 80

// A Locator turns offsets into lines and columns. It is fastest when offsets
// in one file come in order. The zero value is ready to use.
type Locator struct {
	file         *File
	offset       syntax.Pos
	line, column int
}

// Locate returns the line and the UTF-16 column of an offset, counted from 1.
func (l *Locator) Locate(file *File, offset syntax.Pos) (line, column int) {
	if file != l.file || offset < l.offset {
		*l = Locator{file: file, line: 1, column: 1}
	}
	rest := file.Text[l.offset:]
	for i, r := range rest[:offset-l.offset] {
		if isLineBreak(r) && !strings.HasPrefix(rest[i:], "\r\n") {
			l.line, l.column = l.line+1, 1
		} else {
			l.column += utf16.RuneLen(r)
		}
	}
	l.offset = offset
	return l.line, l.column
}

// Frame shows a span that starts on the given line, with a mark under it.
func Frame(file *File, span syntax.Span, line int) string {
	text, start := file.Text, int(span.Start)
	from := max(0, start-frameContext)
	before := strings.ToValidUTF8(text[from:start], "")
	if i := strings.LastIndexFunc(before, isLineBreak); i >= 0 {
		_, size := utf8.DecodeRuneInString(before[i:])
		before = before[i+size:]
	} else if from > 0 {
		before = "…" + before
	}
	to := min(len(text), start+frameContext)
	after := strings.ToValidUTF8(text[start:to], "")
	if i := strings.IndexFunc(after, isLineBreak); i >= 0 {
		after = after[:i]
	} else if to < len(text) {
		after += "…"
	}

	marked := after[:min(len(after), int(span.End-span.Start))]
	mark := strings.Map(blank, before) + strings.Repeat("^", max(1, utf8.RuneCountInString(marked)))
	number := fmt.Sprint(line)
	return fmt.Sprintf("  %s | %s\n  %*s | %s", number, strings.Map(printable, before+after), len(number), "", mark)
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

// blank keeps tabs, so that a mark lines up whatever their width.
func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}

// printable keeps a file's control characters from steering the terminal.
func printable(r rune) rune {
	if r != '\t' && unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}
