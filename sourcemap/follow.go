package sourcemap

// Follow says that the generated text continues with text, which another tool
// has made of the builder's source, along with the map m. If that source has an
// origin, this composes the two maps.
func (b *Builder) Follow(text string, m *Map) {
	b.hasPending = false
	start, size := b.at, measure(text)
	for _, s := range m.segments {
		switch {
		case s.generated.compare(size) >= 0:
		case s.source == none:
			b.emit(unmappedAt(start.plus(s.generated)))
		case s.name == none:
			b.add(start.plus(s.generated), s.original, "")
		default:
			b.add(start.plus(s.generated), s.original, m.names[s.name])
		}
	}
	if text != "" {
		b.at, b.started, b.endsInCR = start.plus(size), true, text[len(text)-1] == '\r'
	}
}
