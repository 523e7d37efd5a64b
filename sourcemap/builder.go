package sourcemap

import (
	"bytes"
	"slices"
	"strings"
)

// A Run is the mappings of a stretch of generated text. It never changes.
// The zero Run stands for no text.
type Run struct {
	files     []*file
	spans     []span
	mappings  []byte // the bodies of the spans
	names     []byte // JSON strings, each after a comma
	nameCount int32

	// A leading \n is no part of size or of the segments' positions, because it
	// starts no line if the run before ends with \r.
	size               point
	startsLF, endsInCR bool
}

// A span is a head segment, whose encoding depends on what Join puts before
// it, and a body of segments that are encoded already. A run's first segment,
// its first name and each change of source start a span.
type span struct {
	head       segment
	last       segment // the encoder's state after the body, with none for fields not yet set
	start, end int     // the body, in Run.mappings
	endsMapped bool    // the span's last segment has a source
}

// A Builder makes runs, one at a time: call Reset, describe the generated
// text from start to end, then call Finish. It keeps its buffers between runs.
// The zero Builder is ready for Reset.
type Builder struct {
	source *Source
	index  index
	cursor int   // the anchor last used
	own    index // holds the index of a small source
	traced int   // the segment of the source's origin last used

	at                          point // where the generated text ends
	started, startsLF, endsInCR bool
	// A mark waits for text to follow it, as a later mark may replace it.
	pending    mark
	hasPending bool

	encoder   encoder
	spans     []span
	mapped    bool // the last segment has a source
	names     []byte
	nameIDs   map[string]int32
	nameCount int32

	// These serve Add.
	textIndex index
	added     addedNames
}

type mark struct {
	offset int32 // none for text without a source
	name   string
}

// Reset starts a run of text that is generated from source. Text before the
// first mark has no origin.
func (b *Builder) Reset(source *Source) {
	switch {
	case source == b.source || source == nil:
	case len(source.text) >= sharedIndexSize:
		b.index = source.sharedIndex()
	default:
		b.own = appendIndex(b.own[:0], source.text)
		b.index = b.own
	}
	if len(b.nameIDs) > 1024 {
		b.nameIDs = nil // clearing a map costs as much as its largest size, in every later run
	}
	clear(b.nameIDs)
	*b = Builder{
		source: source, index: b.index, own: b.own,
		pending: mark{offset: none}, hasPending: true,
		encoder: encoder{buf: b.encoder.buf[:0]},
		spans:   b.spans[:0], names: b.names[:0], nameIDs: b.nameIDs,
		textIndex: b.textIndex, added: b.added,
	}
}

// Mark says that the text generated next comes from offset in the source.
// The name, unless empty, is what the source calls the identifier there.
// Of several marks at one generated position, the last wins.
func (b *Builder) Mark(offset int32, name string) {
	b.pending, b.hasPending = mark{offset, name}, true
}

// Advance says that the generated text continues with text.
func (b *Builder) Advance(text string) {
	if text != "" && b.absorbLF(text[0]) {
		text = text[1:]
	}
	if text == "" {
		return
	}
	b.flush()
	b.at = b.at.plus(measure(text))
	b.endsInCR = text[len(text)-1] == '\r'
}

// Copy says that the generated text continues with the source from start to
// end, and marks each of the given offsets, which are sorted and in that range.
func (b *Builder) Copy(start, end int32, marks []int32) {
	if start >= end {
		return
	}
	text := b.source.text
	if b.absorbLF(text[start]) {
		marks = after(start, marks)
		start++
		if start == end {
			return
		}
	}
	if len(marks) > 0 && marks[0] == start {
		b.hasPending = false
	}
	b.flush()

	// The text keeps its shape, so the index gives generated positions too.
	from := b.locate(start)
	for ; len(marks) > 0; marks = after(marks[0], marks) {
		original := b.locate(marks[0])
		b.add(b.at.plus(original.minus(from)), original, "")
		if b.source.origin == nil {
			b.cursor = b.encoder.encodeCopied(b.index, b.cursor, marks[1:])
			break
		}
	}
	b.at = b.at.plus(b.locate(end).minus(from))
	b.endsInCR = text[end-1] == '\r'
	if b.endsInCR && strings.HasPrefix(text[end:], "\n") {
		b.at = b.at.after('\r') // the index ends that line only after the \n
	}
}

// after returns the marks that lie after offset.
func after(offset int32, marks []int32) []int32 {
	for len(marks) > 0 && marks[0] <= offset {
		marks = marks[1:]
	}
	return marks
}

// Finish returns the run. A mark that no text follows is dropped.
func (b *Builder) Finish() Run {
	b.closeSpan()
	run := Run{
		spans:     slices.Clone(b.spans),
		mappings:  bytes.Clone(b.encoder.buf),
		names:     bytes.Clone(b.names),
		nameCount: b.nameCount,
		size:      b.at,
		startsLF:  b.startsLF,
		endsInCR:  b.endsInCR,
	}
	if b.source != nil {
		run.files = b.source.files
	}
	return run
}

// Unmapped returns the run of a generated text that has no source.
func Unmapped(text string) Run {
	var b Builder
	code := strings.TrimLeft(text, "\r\n")
	b.Advance(text[:len(text)-len(code)])
	b.Mark(none, "")
	b.Advance(code)
	return b.Finish()
}

// absorbLF is told the next generated byte, and reports whether that is a \n
// that moves no position: the second half of \r\n, or the start of the run.
func (b *Builder) absorbLF(next byte) bool {
	absorbed := next == '\n' && (b.endsInCR || !b.started)
	if absorbed {
		b.startsLF = b.startsLF || !b.started
		b.pending = mark{offset: none} // a mark on the \n says nothing about the next line
	}
	b.started, b.endsInCR = true, false
	return absorbed
}

func (b *Builder) locate(offset int32) point {
	b.cursor = b.index.seek(b.cursor, offset)
	return b.index[b.cursor].pointAt(offset)
}

// flush turns the pending mark into a segment.
func (b *Builder) flush() {
	if !b.hasPending {
		return
	}
	b.hasPending = false
	if b.pending.offset == none {
		b.emit(unmappedAt(b.at))
	} else {
		b.add(b.at, b.locate(b.pending.offset), b.pending.name)
	}
}

// add maps a generated position to one in the source's text.
func (b *Builder) add(generated, original point, name string) {
	s := segment{generated: generated, original: original, name: none}
	if origin := b.source.origin; origin != nil {
		i, ok := origin.find(original, b.traced)
		b.traced = max(i, 0)
		if !ok {
			b.emit(unmappedAt(generated))
			return
		}
		found := origin.segments[i]
		s.source, s.original = found.source, found.original
		// A name belongs to the token that starts its segment, not to the later ones that it covers.
		if found.name != none && found.generated == original {
			name = origin.names[found.name]
		}
	}
	if name != "" {
		s.name = b.nameID(name)
	}
	b.emit(s)
}

func (b *Builder) nameID(name string) int32 {
	id, ok := b.nameIDs[name]
	if !ok {
		if b.nameIDs == nil {
			b.nameIDs = make(map[string]int32)
		}
		id = b.newName(name)
		b.nameIDs[name] = id
	}
	return id
}

func (b *Builder) newName(name string) int32 {
	b.names = appendQuoted(append(b.names, ','), name)
	b.nameCount++
	return b.nameCount - 1
}

func (b *Builder) emit(s segment) {
	e := &b.encoder
	switch {
	case len(b.spans) == 0:
		e.last = unmappedAt(point{})
		b.openSpan(s)
	case s.source == none:
		if b.mapped {
			e.encode(s)
		}
	case s.source != e.last.source, s.name != none && e.last.name == none:
		b.closeSpan()
		b.openSpan(s)
	default:
		e.encode(s)
	}
	b.mapped = s.source != none
}

func (b *Builder) openSpan(head segment) {
	b.spans = append(b.spans, span{head: head, start: len(b.encoder.buf)})
	b.encoder.skip(head)
}

func (b *Builder) closeSpan() {
	if len(b.spans) > 0 {
		last := &b.spans[len(b.spans)-1]
		last.last, last.end, last.endsMapped = b.encoder.last, len(b.encoder.buf), b.mapped
	}
}
