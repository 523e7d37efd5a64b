package origin

import (
	"iter"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Table holds the traces of a whole file. Once it is filled, goroutines can share it.
type Table struct {
	traces []*Trace
	// ends holds where each trace ends in the file.
	ends []int32
}

// Append says that the file continues with the text of a trace.
func (t *Table) Append(trace *Trace) {
	end := trace.size
	if end == 0 {
		return
	}
	if len(t.ends) > 0 {
		end += t.ends[len(t.ends)-1]
	}
	t.traces, t.ends = append(t.traces, trace), append(t.ends, end)
}

// traceAt returns the index of the trace that holds an offset.
func (t *Table) traceAt(offset int32) int {
	return sort.Search(len(t.ends), func(i int) bool { return t.ends[i] > offset })
}

// A cursor is a stretch of a table, with the span that it has in the file.
type cursor struct {
	stretch
	syntax.Span
	trace *Trace
	// base is where trace starts in the file, and index is that of the stretch in it.
	base  int32
	index int
}

// seek moves to the stretch that holds an offset, which most often is the next one.
func (c *cursor) seek(t *Table, offset int32) {
	if c.trace == nil || offset < c.base || offset >= c.base+c.trace.size {
		i := min(t.traceAt(offset), len(t.ends)-1)
		c.trace, c.base, c.index = t.traces[i], t.ends[i]-t.traces[i].size, -1
	}
	stretches, local := c.trace.stretches, offset-c.base
	c.index++
	if i := c.index; i >= len(stretches) || stretches[i].offset > local || i+1 < len(stretches) && stretches[i+1].offset <= local {
		c.index = sort.Search(len(stretches), func(i int) bool { return stretches[i].offset > local }) - 1
	}
	c.stretch = stretches[c.index]
	c.Start, c.End = c.base+c.offset, c.base+c.trace.size
	if c.index+1 < len(stretches) {
		c.End = c.base + stretches[c.index+1].offset
	}
}

func (c *cursor) original(offset int32) int32 {
	if c.name == copied {
		return c.from + offset - c.Start
	}
	return c.from
}

// Locate returns the place in a source that a span of the file comes from, or nil if it is generated.
func (t *Table) Locate(span syntax.Span) (*diag.File, syntax.Span) {
	var first, last cursor
	first.seek(t, span.Start)
	if first.from == nowhere {
		return nil, span
	}
	start := first.original(span.Start)
	last.seek(t, max(span.End-1, span.Start))
	end := last.original(span.End - 1)
	if last.trace.input != first.trace.input || end < start {
		end = start
	}
	return first.trace.input.File, syntax.Span{Start: start, End: end + 1}
}

// HasRuntime reports whether some of the runtime lies in a span of the file.
func (t *Table) HasRuntime(span syntax.Span) bool {
	for i := t.traceAt(span.Start); i < len(t.traces) && t.ends[i]-t.traces[i].size < span.End; i++ {
		if t.traces[i].input.IsRuntime {
			return true
		}
	}
	return false
}

// A Section is a part of a printed text that comes from one input.
type Section struct {
	Input
	Text string
	// Mappings lead from Text to the input.
	Mappings []sourcemap.Mapping
}

// Sections takes a text that was printed from the file, and the mappings between
// the two, whose names are those of a table. It cuts the text wherever the input
// changes, and makes the mappings, in place, lead to that input.
func (t *Table) Sections(text string, mappings []sourcemap.Mapping, names *syntax.NameTable) iter.Seq[Section] {
	return func(yield func(Section) bool) {
		var c cursor
		var input Input
		start, first := int32(0), 0
		for i := range mappings {
			m := &mappings[i]
			if m.Original < c.Start || m.Original >= c.End {
				c.seek(t, m.Original)
				if c.trace.input != input {
					if m.Generated > start && !yield(Section{input, text[start:m.Generated], mappings[first:i]}) {
						return
					}
					input, start, first = c.trace.input, m.Generated, i
				}
			}
			switch {
			case c.name == copied:
			case c.name == unnamed || m.Original != c.Start:
				m.Name = 0 // The source has no such identifier.
			case m.Name != 0 || firstWord(text[m.Generated:]) != c.trace.names[c.name]:
				m.Name = int32(names.Intern(c.trace.names[c.name]))
			}
			m.Generated, m.Original = m.Generated-start, c.original(m.Original)
		}
		if int(start) < len(text) {
			yield(Section{input, text[start:], mappings[first:]})
		}
	}
}
