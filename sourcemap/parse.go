package sourcemap

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A document is the JSON of a map, or of an index map if it has sections.
type document struct {
	Version        json.Number `json:"version"`
	SourceRoot     string      `json:"sourceRoot"`
	Sources        []*string   `json:"sources"`
	SourcesContent []*string   `json:"sourcesContent"`
	Names          []string    `json:"names"`
	Mappings       *string     `json:"mappings"`
	Sections       []struct {
		Offset struct {
			Line   int32 `json:"line"`
			Column int32 `json:"column"`
		} `json:"offset"`
		Map *document `json:"map"`
	} `json:"sections"`
}

// Parse reads a source map or an index map. The data may start with a byte
// order mark, and with the line )]}' that servers add to keep it from being run.
func Parse(data []byte) (*Map, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.HasPrefix(data, []byte(")]}'")) {
		data = data[max(bytes.IndexAny(data, "\r\n"), len(")]}'")):]
	}
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
		switch {
		case !ok:
			return nil, fmt.Errorf("invalid JSON: %w", err)
		case mismatch.Field == "":
			return nil, errors.New("the JSON is not an object")
		}
		return nil, fmt.Errorf("%q holds an unexpected %s", mismatch.Field, mismatch.Value)
	}
	m := new(Map)
	if err := m.add(&doc, point{}); err != nil {
		return nil, err
	}
	byPosition := func(a, b segment) int { return a.generated.compare(b.generated) }
	if !slices.IsSortedFunc(m.segments, byPosition) {
		slices.SortStableFunc(m.segments, byPosition)
	}
	return m, nil
}

// add adds the map of the text that begins at start.
func (m *Map) add(doc *document, start point) error {
	switch {
	case doc.Version == "":
		return errors.New(`"version" is missing`)
	case doc.Version != "3":
		return fmt.Errorf(`"version" is %s, not 3`, doc.Version)
	case doc.Sections != nil:
		return m.addSections(doc, start)
	case doc.Mappings == nil:
		return errors.New(`"mappings" is missing`)
	}
	if err := m.addSegments(doc, start); err != nil {
		return err
	}
	root := doc.SourceRoot
	if root != "" && !strings.HasSuffix(root, "/") {
		root += "/"
	}
	for i, source := range doc.Sources {
		f := new(file)
		if source != nil {
			f.path = new(root + *source)
		}
		if i < len(doc.SourcesContent) {
			f.content = doc.SourcesContent[i]
		}
		m.files = append(m.files, f)
	}
	m.names = append(m.names, doc.Names...)
	return nil
}

func (m *Map) addSections(doc *document, start point) error {
	first := 0 // the first segment of the section before
	for i, section := range doc.Sections {
		offset := point{section.Offset.Line, section.Offset.Column}
		at := start.plus(offset)
		if min(offset.line, offset.column, at.line, at.column) < 0 {
			return fmt.Errorf(`the "offset" of section %d is out of range`, i)
		}
		if section.Map == nil {
			return fmt.Errorf(`section %d has no "map"`, i)
		}
		if i > 0 && m.endsAfter(first, at) {
			return fmt.Errorf("section %d starts before the end of section %d", i, i-1)
		}
		first = len(m.segments)
		m.segments = append(m.segments, unmappedAt(at)) // the section before ends here
		if err := m.add(section.Map, at); err != nil {
			return err
		}
	}
	return nil
}

// endsAfter reports whether a section, whose segments start at an index with one for its offset, reaches a point.
func (m *Map) endsAfter(first int, p point) bool {
	return m.segments[first].generated.compare(p) > 0 ||
		slices.ContainsFunc(m.segments[first+1:], func(s segment) bool { return s.source != none && s.generated.compare(p) >= 0 })
}

// addSegments decodes doc's mappings, before its sources and names are added.
func (m *Map) addSegments(doc *document, start point) error {
	text := *doc.Mappings
	m.segments = slices.Grow(m.segments, len(text)/5)
	var line int32
	var fields [5]int32 // generated column, source, original line, original column, name
	for i := 0; i < len(text); {
		if text[i] == ';' {
			line, fields[0] = line+1, 0
		}
		if text[i] == ';' || text[i] == ',' {
			i++
			continue
		}
		count, next, err := readSegment(text, i, &fields)
		s := unmappedAt(start.plus(point{line, fields[0]}))
		switch {
		case err != nil:
		case min(slices.Min(fields[:]), s.generated.line, s.generated.column) < 0:
			err = errors.New("a position or an index is out of range")
		case count >= 4 && int(fields[1]) >= len(doc.Sources):
			err = fmt.Errorf("there is no source %d", fields[1])
		case count == 5 && int(fields[4]) >= len(doc.Names):
			err = fmt.Errorf("there is no name %d", fields[4])
		}
		if err != nil {
			return fmt.Errorf(`invalid "mappings" at character %d: %w`, i+1, err)
		}
		if count >= 4 {
			s.source, s.original = int32(len(m.files))+fields[1], point{fields[2], fields[3]}
		}
		if count == 5 {
			s.name = int32(len(m.names)) + fields[4]
		}
		m.segments, i = append(m.segments, s), next
	}
	return nil
}

// readSegment adds the numbers of the segment at text[i] to fields. A sum that overflows turns negative.
func readSegment(text string, i int, fields *[5]int32) (count, next int, err error) {
	for ; i < len(text) && text[i] != ',' && text[i] != ';'; count++ {
		var delta int32
		delta, i, err = readVLQ(text, i)
		if err != nil {
			return 0, 0, err
		}
		if count < len(fields) {
			fields[count] += delta
		}
	}
	if count != 1 && count != 4 && count != 5 {
		return 0, 0, fmt.Errorf("a segment has %d fields, not 1, 4 or 5", count)
	}
	return count, i, nil
}
