// Package origin remembers where rendered text comes from, for a file that is
// going to be parsed and printed again.
//
// Rendered text is mostly long stretches of source, so a few numbers for each
// stretch say all that a source map would. The final tokens are then led
// straight back to the sources, and no map is ever encoded, decoded or composed.
package origin

import (
	"iter"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// An Input is what text comes from. The zero value stands for generated code.
type Input struct {
	File *diag.File
	// Source is nil if the output has no map.
	Source *sourcemap.Source
	// IsRuntime reports the bundler's runtime and helpers.
	IsRuntime bool
}

// A Trace says where a piece of text comes from. It never changes.
type Trace struct {
	input     Input
	size      int32
	stretches []stretch
	names     []string
}

// A stretch is the text from an offset up to the next stretch.
type stretch struct {
	offset int32
	// from is where it starts in the input, or nowhere.
	from int32
	// name is copied, unnamed, or the index of what the input calls the identifier that starts the stretch.
	name int32
}

const (
	nowhere = -1
	// copied marks text that is as in the input, byte for byte. In any other, all tokens come from one place.
	copied  = -1
	unnamed = -2
)

// Generated returns the trace of text that has no origin.
func Generated(size int, isRuntime bool) Trace {
	return Trace{input: Input{IsRuntime: isRuntime}, size: int32(size), stretches: noOrigin}
}

var noOrigin = []stretch{{0, nowhere, unnamed}}

// Copied returns the trace of an input's own text, from start to end.
func Copied(input Input, start, end int) Trace {
	return Trace{input: input, size: int32(end - start), stretches: []stretch{{0, int32(start), copied}}}
}

// File returns the file that the text comes from, or nil, and the size of the text.
func (t *Trace) File() (file *diag.File, size int) { return t.input.File, int(t.size) }

// Origins iterates over the stretches of the text that have an origin: where each starts in the input, and its size.
func (t *Trace) Origins() iter.Seq2[syntax.Pos, int32] {
	return func(yield func(from syntax.Pos, size int32) bool) {
		for i, s := range t.stretches {
			end := t.size
			if i+1 < len(t.stretches) {
				end = t.stretches[i+1].offset
			}
			if s.from != nowhere && !yield(s.from, end-s.offset) {
				return
			}
		}
	}
}

// A Recorder makes traces, one at a time. Its methods are those of a
// [sourcemap.Builder], and mean the same. The zero value is ready for Reset.
type Recorder struct {
	trace Trace
	// next is what the text generated next gets, unless it is copied.
	next     stretch
	isMarked bool
}

// Reset starts the trace of a text that is generated from an input.
func (r *Recorder) Reset(input Input) {
	*r = Recorder{trace: Trace{input: input, stretches: r.trace.stretches[:0], names: r.trace.names[:0]}}
	r.Mark(nowhere, "")
}

// Mark says that the text generated next comes from an offset in the input, where it may have another name.
func (r *Recorder) Mark(offset int32, name string) {
	r.next, r.isMarked = stretch{from: offset, name: unnamed}, true
	if name != "" {
		r.next.name = int32(len(r.trace.names))
		r.trace.names = append(r.trace.names, name)
	}
}

// Advance says that the text continues with generated code.
func (r *Recorder) Advance(text string) {
	// As in a source map, a mark holds to the end of its line.
	if lineBreak := strings.IndexByte(text, '\n'); lineBreak >= 0 && r.next.from != nowhere {
		r.extend(lineBreak)
		r.Mark(nowhere, "")
		text = text[lineBreak:]
	}
	r.extend(len(text))
}

func (r *Recorder) extend(size int) {
	if r.isMarked && size > 0 {
		r.next.offset, r.isMarked = r.trace.size, false
		r.trace.stretches = append(r.trace.stretches, r.next)
	}
	r.trace.size += int32(size)
}

// Copy says that the text continues with the input from start to end, which has tokens at the given offsets.
func (r *Recorder) Copy(start, end int32, tokens []int32) {
	after := r.next.from
	r.next, r.isMarked = stretch{from: start, name: copied}, true
	r.extend(int(end - start))
	if len(tokens) > 0 {
		start = tokens[len(tokens)-1]
		after = start
	}
	if strings.Contains(r.trace.input.File.Text[start:end], "\n") {
		after = nowhere
	}
	r.Mark(after, "")
}

// Add is like [sourcemap.Builder.Add].
func (r *Recorder) Add(text string, mappings []sourcemap.Mapping, spell func(int32) string) {
	done := int32(0)
	for _, m := range mappings {
		r.Advance(text[done:m.Generated])
		done = m.Generated
		if m.Name != 0 {
			r.Mark(m.Original, spell(m.Name))
		} else {
			r.Mark(m.Original, r.wordAt(m.Original, text[done:]))
		}
	}
	r.Advance(text[done:])
}

// wordAt returns the word that text starts with, if the input has the same at an offset.
// It is the name that the map needs, should a later pass change it.
func (r *Recorder) wordAt(offset int32, text string) string {
	if offset == nowhere || r.trace.input.File == nil {
		return ""
	}
	if word := firstWord(text); word == firstWord(r.trace.input.File.Text[offset:]) {
		return word
	}
	return ""
}

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, func(r rune) bool { return r == '#' || syntax.IsIdentifierPart(r) }))]
}

// Finish returns the trace.
func (r *Recorder) Finish() Trace {
	trace := r.trace
	trace.stretches, trace.names = slices.Clone(trace.stretches), slices.Clone(trace.names)
	return trace
}
