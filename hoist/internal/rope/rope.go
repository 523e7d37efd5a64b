// Package rope holds a file's text as a list of parts, each with its mappings.
// Most parts point into the sources, so putting a file together copies nothing.
package rope

import (
	"bytes"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Text is a file's contents. The zero value is empty.
type Text []Part

// A Part is a stretch of a file. Its pieces are shared, and must not be changed.
type Part struct {
	Pieces [][]byte
	// Runs map the pieces. Generated code has none.
	Runs []sourcemap.Run
	// Traces stand in for Runs in text that is still to be lowered or minified.
	Traces []origin.Trace
	Role   Role
}

// A Role tells the parts that need care from plain code.
type Role uint8

// The roles.
const (
	Code     Role = iota
	Runtime       // the runtime and the helpers
	Verbatim      // the user's intro or outro
)

// Generated returns a part that has no source.
func Generated(code string, role Role) Part {
	return Part{Pieces: [][]byte{[]byte(code)}, Role: role}
}

// Size returns the part's length in bytes.
func (p *Part) Size() (size int) {
	for _, piece := range p.Pieces {
		size += len(piece)
	}
	return size
}

func (p *Part) isEmpty() bool {
	return !slices.ContainsFunc(p.Pieces, func(piece []byte) bool { return len(piece) > 0 })
}

// Mappings returns runs that cover the part.
func (p *Part) Mappings() []sourcemap.Run {
	if p.Runs != nil {
		return p.Runs
	}
	return []sourcemap.Run{sourcemap.Unmapped(string(bytes.Join(p.Pieces, nil)))}
}

// Mappings returns runs that cover the text.
func (t Text) Mappings() []sourcemap.Run {
	count := 0
	for i := range t {
		count += max(len(t[i].Runs), 1)
	}
	runs := make([]sourcemap.Run, 0, count)
	for i := range t {
		runs = append(runs, t[i].Mappings()...)
	}
	return runs
}

// Pieces returns the pieces of all parts, in a new slice with room for a few more.
func (t Text) Pieces() [][]byte {
	count := 0
	for i := range t {
		count += len(t[i].Pieces)
	}
	pieces := make([][]byte, 0, count+4)
	for i := range t {
		pieces = append(pieces, t[i].Pieces...)
	}
	return pieces
}

// SizeOf returns the length of the parts that have a role.
func (t Text) SizeOf(role Role) (size int) {
	for i := range t {
		if t[i].Role == role {
			size += t[i].Size()
		}
	}
	return size
}

// String returns the text in one piece.
func (t Text) String() string { return string(bytes.Join(t.Pieces(), nil)) }

// lineBreaks returns how many line breaks end the text, counting up to two. An empty text needs no more.
func (t Text) lineBreaks() (count int) {
	for i := len(t) - 1; i >= 0; i-- {
		for j := len(t[i].Pieces) - 1; j >= 0; j-- {
			piece := t[i].Pieces[j]
			rest := len(bytes.TrimRight(piece, "\n"))
			count += len(piece) - rest
			if rest > 0 || count >= 2 {
				return min(count, 2)
			}
		}
	}
	return 2
}

var lineBreakParts = func() (parts [3]Part) {
	for count := range parts {
		parts[count] = Generated(strings.Repeat("\n", count), Code)
		parts[count].Runs = parts[count].Mappings()
	}
	return parts
}()

// Add adds a part after at least the given number of line breaks. An empty
// part is left out, unless it marks the place for helpers.
func (t *Text) Add(lineBreaks int, part Part) {
	if part.isEmpty() {
		if part.Role == Runtime {
			*t = append(*t, part)
		}
		return
	}
	if missing := lineBreaks - t.lineBreaks(); missing > 0 {
		*t = append(*t, lineBreakParts[missing])
	}
	*t = append(*t, part)
}

// Paragraph adds lines of generated code after a blank line.
func (t *Text) Paragraph(lines ...string) {
	if len(lines) > 0 {
		t.Add(2, Generated(strings.Join(lines, "\n"), Code))
	}
}

// Line adds generated code on a line of its own.
func (t *Text) Line(code string) { t.Add(1, Generated(code, Code)) }

// Join adds the parts of another text, after at least the given number of line breaks.
func (t *Text) Join(lineBreaks int, other Text) {
	for i := range other {
		t.Add(lineBreaks, other[i])
		if !other[i].isEmpty() {
			*t = append(*t, other[i+1:]...)
			return
		}
	}
}

// End makes the text end in one line break, unless it is empty.
func (t *Text) End() {
	for len(*t) > 0 && (*t)[len(*t)-1].isEmpty() {
		*t = (*t)[:len(*t)-1]
	}
	if len(*t) == 0 {
		return
	}
	switch t.lineBreaks() {
	case 0:
		*t = append(*t, lineBreakParts[1])
	case 2:
		part := &(*t)[len(*t)-1]
		part.Pieces = slices.Clone(part.Pieces)
		last := &part.Pieces[len(part.Pieces)-1]
		*last = append(bytes.Clone(bytes.TrimRight(*last, "\n")), '\n')
	}
}

// Origins returns the table of the text's traces.
func (t Text) Origins() *origin.Table {
	origins := new(origin.Table)
	for i := range t {
		part := &t[i]
		if part.Traces == nil {
			origins.Append(new(origin.Generated(part.Size(), part.Role == Runtime)))
		}
		for j := range part.Traces {
			origins.Append(&part.Traces[j])
		}
	}
	return origins
}
