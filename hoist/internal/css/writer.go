package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A writer puts stretches of sheets together, with their mappings.
type writer struct {
	Options
	log     *diag.Log
	out     []byte
	runs    []sourcemap.Run
	builder sourcemap.Builder
	// sizes holds the bytes that each sheet takes.
	sizes map[*Sheet]int
}

// generate writes text that has no source.
func (w *writer) generate(text string) {
	w.out = append(w.out, text...)
	if w.Maps {
		w.runs = append(w.runs, sourcemap.Unmapped(text))
	}
}

// line writes a generated rule, or the start or end of one.
func (w *writer) line(text string) {
	if w.Minify {
		w.generate(text)
	} else {
		w.generate(text + "\n")
	}
}

// A selection is the tokens of a sheet that are to be written.
type selection struct {
	*Sheet
	tokenRange
	// only, unless it is 0, leaves out the tokens that lack this note.
	only note
	// minify leaves out what is redundant.
	minify bool
}

func (s *selection) keeps(i int32) bool {
	t := &s.tokens[i]
	switch {
	case t.has(dropped), s.only != 0 && !t.has(s.only):
		return false
	case s.minify && t.kind == lexer.CommentToken:
		return isLegalComment(s.text(i))
	}
	return !s.minify || !t.has(redundant)
}

// shrink narrows the selection to its first and last visible token, and reports whether there is one.
func (s *selection) shrink() bool {
	isBlank := func(i int32) bool { return !s.keeps(i) || s.tokens[i].kind == lexer.WhitespaceToken }
	for s.start < s.end && isBlank(s.start) {
		s.start++
	}
	for s.start < s.end && isBlank(s.end-1) {
		s.end--
	}
	return s.start < s.end
}

// write writes a selection, on lines of its own unless it is minified.
func (w *writer) write(s selection) {
	start := len(w.out)
	if w.Maps {
		w.builder.Reset(s.Mapped(w.log))
	}
	if w.Minify {
		w.writeMinified(s)
	} else {
		w.writeAsWritten(s)
	}
	if w.Maps {
		w.runs = append(w.runs, w.builder.Finish())
	}
	w.sizes[s.Sheet] += len(w.out) - start
}

func (w *writer) writeAsWritten(s selection) {
	for i := s.start; i < s.end; i++ {
		if s.keeps(i) {
			w.writeToken(s.Sheet, i, s.text(i))
		}
	}
	w.text("\n")
}

func (w *writer) writeMinified(s selection) {
	last, gap := int32(-1), ""
	for i := s.start; i < s.end; i++ {
		switch t := &s.tokens[i]; {
		case t.has(dropped | redundant):
		case t.kind == lexer.WhitespaceToken && s.keeps(i):
			gap = " "
		case t.kind == lexer.CommentToken && s.keeps(i):
			w.text(s.text(i))
		case t.kind == lexer.CommentToken && gap == "":
			gap = "/**/" // a/**/b is neither "ab" nor "a b".
		case s.keeps(i):
			if gap != "" && last >= 0 && s.needsSpace(last, i) {
				w.writeGap(s.text(last), gap)
			}
			w.writeToken(s.Sheet, i, s.shortForm(i))
			last, gap = i, ""
		}
	}
}

// writeGap parts the token before from the next one.
func (w *writer) writeGap(before, gap string) {
	switch {
	case before == `\`:
		gap = "\n" // Anything else would be escaped.
	case gap == " " && endsInHexEscape(before):
		gap = "  " // The first space ends the escape.
	}
	w.text(gap)
}

func (w *writer) writeToken(s *Sheet, i int32, text string) {
	t := &s.tokens[i]
	if w.Maps && t.has(mapped) {
		w.builder.Mark(int32(t.start), "")
	}
	if t.kind == lexer.URLToken || t.kind == lexer.StringToken {
		text = w.follow(s, i, text)
	}
	if t.has(namesValue) {
		text = (&expansion{log: w.log, follow: w.follow}).of(s, s.values[text])
	}
	w.text(text)
	if t.has(local) && !t.has(namesValue) {
		w.text(s.suffix)
	}
	if t.has(needsSemicolon) {
		w.text(";")
	}
}

func (w *writer) text(text string) {
	w.out = append(w.out, text...)
	if w.Maps {
		w.builder.Advance(text)
	}
}

// follow returns the text of a string or a url(), with the new address of the file that it names, if it names one.
func (w *writer) follow(s *Sheet, i int32, text string) string {
	var address string
	if at, found := slices.BinarySearchFunc(s.URLs, i, func(u URL, i int32) int { return int(u.token - i) }); found && s.URLs[at].Path != "" && w.AssetURL != nil {
		address = w.AssetURL(s.URLs[at].Path) + s.URLs[at].Suffix
	} else if at, found := slices.BinarySearchFunc(s.Imports, i, func(rule Import, i int32) int { return int(rule.token - i) }); found && s.Imports[at].Target != nil {
		address = w.SheetURL(s.Imports[at].Target)
	} else {
		return text
	}
	switch {
	case s.tokens[i].kind == lexer.StringToken:
		return quote(address)
	case strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"'()\<`, r) }):
		return "url(" + quote(address) + ")"
	}
	return "url(" + address + ")"
}
