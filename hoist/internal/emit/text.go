package emit

import (
	"bytes"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A text is a file's contents, as parts that are never copied together.
type text []part

// A part is a stretch of a file.
type part struct {
	pieces [][]byte
	// runs map the pieces. Generated code has none.
	runs []sourcemap.Run
	role role
}

// A role tells the parts that need care from plain code.
type role uint8

const (
	codeRole     role = iota
	runtimeRole       // the runtime and the helpers
	verbatimRole      // the user's intro or outro
)

func generatedPart(code string, role role) part {
	return part{pieces: [][]byte{[]byte(code)}, role: role}
}

func (p *part) size() (size int) {
	for _, piece := range p.pieces {
		size += len(piece)
	}
	return size
}

func (p *part) mappings() []sourcemap.Run {
	if p.runs != nil {
		return p.runs
	}
	return []sourcemap.Run{sourcemap.Unmapped(string(bytes.Join(p.pieces, nil)))}
}

func (t text) mappings() []sourcemap.Run {
	count := 0
	for i := range t {
		count += max(len(t[i].runs), 1)
	}
	runs := make([]sourcemap.Run, 0, count)
	for i := range t {
		runs = append(runs, t[i].mappings()...)
	}
	return runs
}

// sizeOf returns the length of the parts that have a role.
func (t text) sizeOf(role role) (size int) {
	for i := range t {
		if t[i].role == role {
			size += t[i].size()
		}
	}
	return size
}

// lineBreaks returns how many line breaks end the text, counting up to two.
func (t text) lineBreaks() (count int) {
	for i := len(t) - 1; i >= 0; i-- {
		for j := len(t[i].pieces) - 1; j >= 0; j-- {
			for k := len(t[i].pieces[j]) - 1; k >= 0; k-- {
				if count == 2 || t[i].pieces[j][k] != '\n' {
					return count
				}
				count++
			}
		}
	}
	return 2
}

// add adds a part after at least the given number of line breaks. An empty part is left out.
func (t *text) add(lineBreaks int, p part) {
	if p.size() == 0 {
		return
	}
	if missing := lineBreaks - t.lineBreaks(); missing > 0 {
		*t = append(*t, lineBreakParts[missing])
	}
	*t = append(*t, p)
}

var lineBreakParts = func() (parts [3]part) {
	for count := range parts {
		parts[count] = generatedPart(strings.Repeat("\n", count), codeRole)
		parts[count].runs = parts[count].mappings()
	}
	return parts
}()

// paragraph adds lines of generated code after a blank line.
func (t *text) paragraph(lines ...string) {
	if len(lines) > 0 {
		t.add(2, generatedPart(strings.Join(lines, "\n"), codeRole))
	}
}

// line adds generated code on a line of its own.
func (t *text) line(code string) { t.add(1, generatedPart(code, codeRole)) }

// join adds the parts of another text, after at least the given number of line breaks.
func (t *text) join(lineBreaks int, other text) {
	if len(other) > 0 {
		t.add(lineBreaks, other[0])
		*t = append(*t, other[1:]...)
	}
}

// end makes the text end in one line break, unless it is empty.
func (t *text) end() {
	if len(*t) == 0 {
		return
	}
	switch last := &(*t)[len(*t)-1]; t.lineBreaks() {
	case 0:
		*t = append(*t, lineBreakParts[1])
	case 2:
		pieces := append([][]byte(nil), last.pieces...)
		pieces[len(pieces)-1] = append(bytes.Clone(bytes.TrimRight(pieces[len(pieces)-1], "\n")), '\n')
		last.pieces = pieces
	}
}

// isPlainName reports whether a name can be written without quotes in any target.
func isPlainName(name string) bool {
	return syntax.IsIdentifierName(name) && !strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF })
}

// key returns a name as a property's key, or in an import or export list.
func key(name string) string {
	if isPlainName(name) {
		return name
	}
	return syntax.Quote(name)
}

// ownKey is like key, where "__proto__: x" would set the prototype. It is not ES5 for that name.
func ownKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return key(name)
}

// member returns the text that reads a property.
func member(name string) string {
	if isPlainName(name) {
		return "." + name
	}
	return "[" + syntax.Quote(name) + "]"
}

// maxListWidth is the length above which a list in braces gets a line for each item.
const maxListWidth = 100

func braces(items []string) string {
	if line := strings.Join(items, ", "); len(line) <= maxListWidth {
		return "{ " + line + " }"
	}
	return "{\n  " + strings.Join(items, ",\n  ") + "\n}"
}

func (t text) pieceCount() (count int) {
	for i := range t {
		count += len(t[i].pieces)
	}
	return count
}
