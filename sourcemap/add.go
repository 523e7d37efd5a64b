package sourcemap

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
	lines, cursor := b.textIndex, 0
	for i, m := range mappings {
		offset := m.Generated - skipped
		if i+1 < len(mappings) && mappings[i+1].Generated == m.Generated || int(offset) >= len(text) {
			continue
		}
		if offset >= lines[cursor+1].offset {
			cursor = lines.seek(cursor, offset)
		}
		b.addMapping(b.at.plus(lines[cursor].pointAt(offset)), m, spell)
	}
	for _, m := range mappings {
		if int(m.Name) < len(b.addedNames) {
			b.addedNames[m.Name] = 0
		}
	}
	b.at = b.at.plus(lines[len(lines)-2].pointAt(int32(len(text))))
	b.endsInCR = text[len(text)-1] == '\r'
}

func (b *Builder) addMapping(generated point, m Mapping, spell func(int32) string) {
	switch {
	case m.Original < 0:
		b.emit(unmappedAt(generated))
	case m.Name == 0:
		b.add(generated, b.locate(m.Original), "")
	case b.source.origin != nil:
		b.add(generated, b.locate(m.Original), spell(m.Name))
	default:
		if missing := int(m.Name) + 1 - len(b.addedNames); missing > 0 {
			b.addedNames = append(b.addedNames, make([]int32, missing)...)
		}
		if b.addedNames[m.Name] == 0 {
			b.addedNames[m.Name] = b.newName(spell(m.Name)) + 1
		}
		b.emit(segment{generated: generated, original: b.locate(m.Original), name: b.addedNames[m.Name] - 1})
	}
}
