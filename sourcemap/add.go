package sourcemap

import "slices"

// A Mapping says where the generated text from an offset on comes from.
type Mapping struct {
	// Original is an offset in the source, or negative for text that has no origin.
	Generated, Original int32
	// Name, unless zero, is a small number that stands for what the source calls the identifier there.
	Name int32
}

// Add says that the generated text continues with text, which has the given
// mappings, in order of their offsets in it. It does what [Builder.Advance] and
// [Builder.Mark] would, several times faster. Spell returns the name for a number.
func (b *Builder) Add(text string, mappings []Mapping, spell func(name int32) string) {
	skipped := int32(0)
	if text != "" && b.absorbLF(text[0]) {
		text, skipped = text[1:], 1
	}
	if text == "" {
		return
	}
	for len(mappings) > 0 && mappings[0].Generated < skipped {
		mappings = mappings[1:]
	}
	if len(mappings) > 0 && mappings[0].Generated == skipped {
		b.hasPending = false
	}
	b.flush()

	b.textIndex = appendIndex(b.textIndex[:0], text)
	b.added.spell = spell
	anchors, cursor, end := b.textIndex, 0, int32(len(text))
	for len(mappings) > 0 && mappings[0].Generated-skipped < end {
		m := mappings[0]
		mappings = mappings[1:]
		if len(mappings) > 0 && mappings[0].Generated == m.Generated {
			continue
		}
		cursor = anchors.seek(cursor, m.Generated-skipped)
		b.addMapping(b.at.plus(anchors[cursor].pointAt(m.Generated-skipped)), m)
		if b.mapped && b.source.origin == nil {
			mappings = mappings[b.addPlain(mappings, m.Generated, min(anchors[cursor+1].offset, end)+skipped):]
		}
	}
	b.added.reset()
	b.at = b.at.plus(anchors[len(anchors)-2].pointAt(end))
	b.endsInCR = text[len(text)-1] == '\r'
}

func (b *Builder) addMapping(generated point, m Mapping) {
	switch {
	case m.Original < 0:
		b.emit(unmappedAt(generated))
	case m.Name == 0:
		b.add(generated, b.locate(m.Original), "")
	case b.source.origin != nil:
		b.add(generated, b.locate(m.Original), b.added.spell(m.Name))
	default:
		b.emit(segment{generated: generated, original: b.locate(m.Original), name: b.addedName(m.Name)})
	}
}

// addPlain encodes mappings for as long as they need no special care, and returns how many did.
// The last segment is at the offset previous, and each byte from there to limit is one column.
//
// Nearly all segments of minified code are written here.
func (b *Builder) addPlain(mappings []Mapping, previous, limit int32) (count int) {
	e, x, cursor := &b.encoder, b.index, b.cursor
	buf, last, start := e.buf, e.last.original, previous
	for ; count < len(mappings)-1; count++ {
		m := &mappings[count]
		if m.Generated >= limit || m.Original < 0 || m.Generated == mappings[count+1].Generated || m.Name != 0 && e.last.name == none {
			break
		}
		if m.Original >= x[cursor+1].offset || m.Original < x[cursor].offset {
			cursor = x.seek(cursor, m.Original)
		}
		original := x[cursor].pointAt(m.Original)
		step, lines, columns := zigzag(m.Generated-previous), zigzag(original.line-last.line), zigzag(original.column-last.column)
		if step|lines|columns < continuation {
			buf = append(buf, ',', digits[step&digitMask], 'A', digits[lines&digitMask], digits[columns&digitMask])
		} else {
			buf = appendDigits(appendDigits(append(appendDigits(append(buf, ','), step), 'A'), lines), columns)
		}
		if m.Name != 0 {
			name := b.addedName(m.Name)
			buf, e.last.name = appendVLQ(buf, name-e.last.name), name
		}
		previous, last = m.Generated, original
	}
	e.buf, e.last.original, b.cursor = buf, last, cursor
	e.last.generated.column += previous - start
	return count
}

// addedNames gives the names of one call of [Builder.Add] their IDs, without hashing.
type addedNames struct {
	spell func(int32) string
	// ids holds one more than the ID of each number, and numbers those that have one.
	ids, numbers []int32
}

func (b *Builder) addedName(number int32) int32 {
	if ids := b.added.ids; int(number) < len(ids) && ids[number] != 0 {
		return ids[number] - 1
	}
	return b.addName(number)
}

func (b *Builder) addName(number int32) int32 {
	a := &b.added
	if missing := int(number) + 1 - len(a.ids); missing > 0 {
		a.ids = slices.Grow(a.ids, missing)[:number+1]
	}
	id := b.newName(a.spell(number))
	a.ids[number], a.numbers = id+1, append(a.numbers, number)
	return id
}

func (a *addedNames) reset() {
	for _, number := range a.numbers {
		a.ids[number] = 0
	}
	a.spell, a.numbers = nil, a.numbers[:0]
}
