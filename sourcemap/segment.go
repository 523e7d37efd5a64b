package sourcemap

import "cmp"

// none stands for a missing source or name index.
const none = -1

// A point is a line and a column.
type point struct{ line, column int32 }

func (p point) compare(q point) int {
	if p.line != q.line {
		return cmp.Compare(p.line, q.line)
	}
	return cmp.Compare(p.column, q.column)
}

// plus returns where a text ends that starts at p and would end at size if it stood alone.
func (p point) plus(size point) point {
	if size.line == 0 {
		return point{p.line, p.column + size.column}
	}
	return point{p.line + size.line, size.column}
}

// minus returns the size of the text from start to p. It undoes plus.
func (p point) minus(start point) point {
	if p.line == start.line {
		return point{0, p.column - start.column}
	}
	return point{p.line - start.line, p.column}
}

// A segment says where the generated text from one point onwards comes from.
type segment struct {
	generated point
	source    int32 // an index, or none for text without an origin
	original  point
	name      int32 // an index, or none
}

func unmappedAt(generated point) segment {
	return segment{generated: generated, source: none, name: none}
}

// An encoder writes segments, each field relative to its last value.
type encoder struct {
	buf     []byte
	last    segment // source and name are never none
	started bool    // the last segment's line takes a comma before the next one
}

func (e *encoder) encode(s segment) {
	buf := e.buf
	if lines := s.generated.line - e.last.generated.line; lines > 0 {
		for range lines {
			buf = append(buf, ';')
		}
		e.last.generated.column = 0
	} else if e.started {
		buf = append(buf, ',')
	}
	buf = appendVLQ(buf, s.generated.column-e.last.generated.column)
	if s.source != none {
		buf = appendVLQ(buf, s.source-e.last.source)
		buf = appendVLQ(buf, s.original.line-e.last.original.line)
		buf = appendVLQ(buf, s.original.column-e.last.original.column)
		if s.name != none {
			buf = appendVLQ(buf, s.name-e.last.name)
		}
	}
	e.buf = buf
	e.skip(s)
}

// skip goes on after s, which is written by someone else.
func (e *encoder) skip(s segment) {
	e.started = true
	e.last.generated = s.generated
	if s.source != none {
		e.last.source, e.last.original = s.source, s.original
	}
	if s.name != none {
		e.last.name = s.name
	}
}

// encodeCopied writes a segment for each mark in a text that is copied as it
// stands. The last segment is in that text too, after the anchor x[cursor].
// It returns the anchor of the last mark.
//
// Nearly all segments are written here. Both positions move alike, and the
// source and the name stay, so most of encode's work falls away.
func (e *encoder) encodeCopied(x index, cursor int, marks []int32) int {
	buf, last := e.buf, e.last.original
	shift, limit := x[cursor].column-x[cursor].offset, x[cursor+1].offset
	for _, offset := range marks {
		if offset >= limit {
			for cursor++; offset >= x[cursor+1].offset; {
				cursor++
			}
			shift, limit = x[cursor].column-x[cursor].offset, x[cursor+1].offset
			if lines := x[cursor].line - last.line; lines > 0 {
				next := point{last.line + lines, offset + shift}
				buf = appendLineStart(buf, lines, next.column, next.column-last.column)
				last = next
				continue
			}
		}
		step := offset + shift - last.column
		last.column += step
		if 0 < step && step < continuation/2 {
			digit := digits[step<<1]
			buf = append(buf, ',', digit, 'A', 'A', digit)
		} else if step != 0 {
			buf = appendVLQ(append(buf, ','), step)
			buf = appendVLQ(append(buf, 'A', 'A'), step)
		}
	}
	e.buf = buf
	e.last.generated = e.last.generated.plus(last.minus(e.last.original))
	e.last.original = last
	return cursor
}

// appendLineStart writes the first segment of a copied line, which is some lines below the last segment.
func appendLineStart(buf []byte, lines, column, columnChange int32) []byte {
	for n := int(lines); n > 0; n -= 8 {
		buf = append(buf, ";;;;;;;;"...)[:len(buf)+min(n, 8)]
	}
	buf = appendVLQ(buf, column)
	buf = appendVLQ(append(buf, 'A'), lines)
	return appendVLQ(buf, columnChange)
}
