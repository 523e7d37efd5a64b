package output

import (
	"bytes"
	"crypto/sha256"
	"iter"
	"strconv"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// placeholders stand for the hashes of chunks. Each is as long as its hash, so
// that putting that in moves no mapping. They look like Rollup's, !~{0aZ}~, which
// some plugins know, or like ~0a~ where that would leave too few digits.
type placeholders struct {
	owners map[string]*Chunk
	// inSources holds the text of this kind that the modules have already.
	inSources map[string]bool
	isScanned map[*link.Program]bool
	// drawn counts the placeholders that have been tried for each name.
	drawn map[string]int
}

const (
	longOpening, longClosing = "!~{", "}~"
	placeholderDigits        = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// maxDraws is how often to look for a free placeholder.
	maxDraws = 10_000
)

// newPlaceholder derives one from the chunk's name. A number would change when
// another chunk is added, and with it the plans and the minified names of all that import this one.
func (b *Bundle) newPlaceholder(c *Chunk, length int) string {
	p := &b.placeholders
	p.scan(c.program)
	opening, closing := longOpening, longClosing
	if length < defaultHashLength {
		opening, closing = "~", "~"
	}
	for range maxDraws {
		p.drawn[c.names.Name]++
		random := sha256.Sum256(strconv.AppendInt([]byte(c.names.Name+"/"), int64(p.drawn[c.names.Name]), 10))
		digits := random[:length-len(opening)-len(closing)]
		for i := range digits {
			digits[i] = placeholderDigits[int(digits[i])%len(placeholderDigits)]
		}
		if placeholder := opening + string(digits) + closing; p.owners[placeholder] == nil && !p.inSources[placeholder] {
			p.owners[placeholder] = c
			return placeholder
		}
	}
	b.refuse("[hash:%d] is too short for so many files", length)
	return ""
}

func (p *placeholders) scan(program render.Program) {
	if p.owners == nil {
		*p = placeholders{map[string]*Chunk{}, map[string]bool{}, map[*link.Program]bool{}, map[string]int{}}
	}
	if p.isScanned[program.Program] {
		return
	}
	p.isScanned[program.Program] = true
	for id := range program.Modules {
		if m := &program.Modules[id]; m.HasText() && program.Live.Modules[id].HasCode {
			text := unsafe.Slice(unsafe.StringData(m.File.Text), len(m.File.Text))
			for start, end := range candidates(text) {
				p.inSources[string(text[start:end])] = true
			}
		}
	}
}

// candidates iterates over the stretches of a text that look like a placeholder.
func candidates(text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for at := 0; ; at++ {
			tilde := bytes.IndexByte(text[at:], '~')
			if tilde < 0 {
				return
			}
			at += tilde
			start, opening, closing := at, "~", "~"
			if at > 0 && bytes.HasPrefix(text[at-1:], []byte(longOpening)) {
				start, opening, closing = at-1, longOpening, longClosing
			}
			rest := bytes.TrimLeft(text[start+len(opening):], placeholderDigits)
			if bytes.HasPrefix(rest, []byte(closing)) && !yield(start, len(text)-len(rest)+len(closing)) {
				return
			}
		}
	}
}

// in iterates over the placeholders in a text, by their start.
func (p *placeholders) in(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		done := 0
		for start, end := range candidates(text) {
			if start < done || p.owners[string(text[start:end])] == nil {
				continue
			}
			done = end
			if !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// fill returns a text with the hashes in it. It is the same slice if it has no placeholder.
func (p *placeholders) fill(text []byte) []byte {
	filled, isCopy := text, false
	for start, placeholder := range p.in(text) {
		if !isCopy {
			filled, isCopy = bytes.Clone(text), true
		}
		copy(filled[start:start+len(placeholder)], p.owners[string(placeholder)].hash)
	}
	return filled
}

// Fill puts the chunks' hashes into a text, once [Bundle.Generate] has ended.
func (b *Bundle) Fill(text string) string { return string(b.placeholders.fill([]byte(text))) }
