package sourcemap

import (
	"bytes"
	"strings"
	"sync"
)

// A Source is an input text. It never changes, and builders may share it concurrently.
type Source struct {
	text   string
	origin *Map
	files  []*file // what its segments point to: the text itself, or the sources of its origin

	indexOnce sync.Once
	index     index
}

// sharedIndexSize is the size from which a Source keeps its index. A smaller
// text is indexed in the builder's own buffer, which saves the memory.
const sharedIndexSize = 128 << 10

// NewSource returns the source with the given text, to be listed as path in "sources".
//
// If the text was itself generated, origin is its map, and otherwise nil.
// Segments are traced through origin, whose sources, contents and names are
// then listed instead.
func NewSource(path, text string, origin *Map) *Source {
	if origin != nil {
		return &Source{text: text, origin: origin, files: origin.files}
	}
	return &Source{text: text, files: []*file{{path: &path, content: &text}}}
}

// NewEditedSource returns the source of a text that was made from another by
// edits that moved no line or column. The map then lists that original's content.
func NewEditedSource(path, text, original string) *Source {
	return &Source{text: text, files: []*file{{path: &path, content: &original}}}
}

// Prepare quotes the source for "sourcesContent". Calling it is optional: it
// lets that work be done early and in parallel, rather than by [Join].
func (s *Source) Prepare() {
	if len(s.text) >= sharedIndexSize {
		s.sharedIndex()
	}
	// The sources of an origin are left to Join, since other inputs often lead to the same ones.
	if s.origin == nil {
		s.files[0].escapedContent()
	}
}

func (s *Source) sharedIndex() index {
	s.indexOnce.Do(func() {
		lines := strings.Count(s.text, "\n")
		s.index = appendIndex(make(index, 0, lines+lines/16+2), s.text)
	})
	return s.index
}

// A file is an element of "sources" with its "sourcesContent". Either may be null.
type file struct {
	path, content *string

	escapeOnce sync.Once
	escaped    [][]byte
}

// escapedContent returns the inside of the content's JSON string, in pieces.
func (f *file) escapedContent() [][]byte {
	f.escapeOnce.Do(func() {
		if f.content != nil {
			escape(*f.content, func(piece []byte) { f.escaped = append(f.escaped, bytes.Clone(piece)) })
		}
	})
	return f.escaped
}
