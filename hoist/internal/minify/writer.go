package minify

import (
	"bytes"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A writer joins tokens with no more space than keeps them apart.
type writer struct {
	*file
	out   []byte
	marks []mark
	// wordEnd is the length of out after the last token that a letter would continue.
	wordEnd int
	// owesSemicolon reports a statement that needs one, unless a "}" comes next.
	owesSemicolon bool
}

// nowhere is the origin of a token that goes with the one before it.
const nowhere syntax.Pos = -1

// mark notes that the next token comes from the first one at or after a place.
func (w *writer) mark(origin syntax.Pos) {
	if !w.Trace || origin < 0 || int(origin) >= len(w.code) {
		return
	}
	for w.code[origin] == ' ' && int(origin)+1 < len(w.code) {
		origin++
	}
	if c := w.code[origin]; c < ' ' || c == '/' {
		if i := w.TokenAt(origin); i < len(w.Tree.Tokens) {
			origin = w.Tree.Tokens[i]
		}
	}
	w.markExactly(origin)
}

func (w *writer) markExactly(origin syntax.Pos) {
	if w.Trace {
		w.marks = append(w.marks, mark{offset: int32(len(w.out)), origin: origin})
	}
}

// punctuation writes a token that nothing before it can run into.
func (w *writer) punctuation(text string) { w.out = append(w.out, text...) }

func (w *writer) punctuationAt(text string, origin syntax.Pos) {
	w.mark(origin)
	w.out = append(w.out, text...)
}

// word writes a keyword, a name or a number.
func (w *writer) word(text string, origin syntax.Pos) {
	if w.wordEnd == len(w.out) && len(w.out) > 0 && text[0] != '.' && text[0] != '#' {
		w.out = append(w.out, ' ')
	}
	w.punctuationAt(text, origin)
	w.wordEnd = len(w.out)
}

// name writes the new name of a variable, a label or a private member.
func (w *writer) name(text string, n *node) {
	if text == w.Tree.Names.Text(n.Name()) {
		w.word(w.text(n), n.Start) // with its escapes
		return
	}
	w.word(text, n.Start)
	if w.Trace {
		w.marks[len(w.marks)-1].nameEnd = n.End
	}
}

// operator writes an operator, or any other token that starts like one.
func (w *writer) operator(text string, origin syntax.Pos) {
	first := text[0]
	if 'a' <= first && first <= 'z' {
		w.word(text, origin)
		return
	}
	if len(w.out) > 0 && w.wouldFuse(w.out[len(w.out)-1], text) {
		w.out = append(w.out, ' ')
	}
	w.punctuationAt(text, origin)
}

// wouldFuse reports whether text would make another operator, a comment or an HTML tag of what is written.
func (w *writer) wouldFuse(last byte, text string) bool {
	switch text[0] {
	case '+':
		return last == '+'
	case '-':
		return last == '-' || last == '!' && bytes.HasSuffix(w.out, []byte("<!"))
	case '>':
		return last == '-'
	case '/':
		return last == '/' || last == '<'
	}
	return false
}

func (w *writer) paySemicolon() {
	if w.owesSemicolon {
		w.out, w.owesSemicolon = append(w.out, ';'), false
	}
}

// closeBrace writes the "}" of a node that ends at the given place, or at 0 if it had no braces.
func (w *writer) closeBrace(end syntax.Pos) {
	w.owesSemicolon = false
	w.punctuationAt("}", end-1)
}
