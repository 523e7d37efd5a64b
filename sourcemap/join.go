package sourcemap

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// Options control what [Join] writes.
type Options struct {
	// File is the name of the generated file. It may be empty.
	File string
	// ExcludeSources leaves out "sourcesContent".
	ExcludeSources bool
	// Address, if not nil, returns what "sources" lists for a source's path.
	Address func(path string) string
	// IsIgnored, if not nil, picks the sources for "ignoreList", which debuggers step over.
	IsIgnored func(path string) bool
	// DebugID, if not empty, is the map's "debugId".
	DebugID string
}

// Join returns the map of the text that the runs make up, as pieces of JSON to
// be written one after another. The pieces share memory with the runs and their
// sources, and must not be changed.
//
// Sources are listed once each, in order of first use. A name is listed once
// for each run that uses it.
func Join(runs []Run, options Options) [][]byte {
	j := newJoiner(len(runs))
	j.text(`{"version":3,`)
	if options.File != "" {
		j.text(`"file":`)
		j.quote(&options.File)
		j.text(`,`)
	}
	j.text(`"mappings":"`)
	j.mappings(runs)
	j.text(`","names":[`)
	j.names(runs)
	j.text(`],"sources":[`)
	j.eachFile(func(f *file) {
		if f.path != nil && options.Address != nil {
			j.quote(new(options.Address(*f.path)))
		} else {
			j.quote(f.path)
		}
	})
	if !options.ExcludeSources {
		j.text(`],"sourcesContent":[`)
		j.eachFile(j.content)
	}
	j.text("]")
	if options.IsIgnored != nil {
		j.ignoreList(options.IsIgnored)
	}
	if options.DebugID != "" {
		j.text(`,"debugId":`)
		j.quote(&options.DebugID)
	}
	j.text("}\n")
	return append(j.pieces, j.buf)
}

func (j *joiner) ignoreList(isIgnored func(path string) bool) {
	var indexes []string
	for i, f := range j.files {
		if f.path != nil && isIgnored(*f.path) {
			indexes = append(indexes, strconv.Itoa(i))
		}
	}
	if indexes != nil {
		j.text(`,"ignoreList":[` + strings.Join(indexes, ",") + "]")
	}
}

// MapOf returns what [Parse] would make of the result of [Join], without
// quoting and reading the sources. It serves as the origin of a text that is
// generated in two steps.
func MapOf(runs []Run) *Map {
	j := newJoiner(len(runs))
	j.mappings(runs)
	mappings := string(j.take())
	j.text("[")
	j.names(runs)
	j.text("]")

	m := new(Map)
	doc := &document{Mappings: &mappings, Sources: make([]*string, len(j.files))}
	err := json.Unmarshal(j.take(), &doc.Names)
	if err == nil {
		err = m.addSegments(doc, point{})
	}
	if err != nil {
		panic("sourcemap: a Builder made a bad run: " + err.Error())
	}
	m.files, m.names = j.files, doc.Names
	return m
}

// A joiner collects the pieces of a map. Its encoder's buffer is the piece in progress.
type joiner struct {
	encoder
	pieces [][]byte

	files  []*file
	ids    map[*file]int32
	byPath map[string]int32
}

// newJoiner makes room for the usual case, in which a source has a run and another stands between each two.
func newJoiner(runs int) *joiner {
	return &joiner{pieces: make([][]byte, 0, 3*runs), ids: make(map[*file]int32, runs/2), byPath: make(map[string]int32, runs/2)}
}

// smallPiece is the size below which copying bytes is cheaper than making them a piece.
const smallPiece = 256

func (j *joiner) text(s string) { j.buf = append(j.buf, s...) }

// take returns all that has been written, and starts afresh.
func (j *joiner) take() []byte {
	all := bytes.Join(append(j.pieces, j.buf), nil)
	j.pieces, j.buf = nil, nil
	return all
}

// share adds bytes that will not change.
func (j *joiner) share(piece []byte) {
	if len(piece) < smallPiece {
		j.buf = append(j.buf, piece...)
		return
	}
	if n := len(j.buf); n > 0 {
		j.pieces = append(j.pieces, j.buf[:n:n])
		j.buf = j.buf[n:]
	}
	j.pieces = append(j.pieces, piece[:len(piece):len(piece)])
	if cap(j.buf) < smallPiece {
		j.buf = make([]byte, 0, 16*smallPiece)
	}
}

func (j *joiner) quote(s *string) {
	if s == nil {
		j.text("null")
		return
	}
	j.buf = appendQuoted(j.buf, *s)
}

func (j *joiner) mappings(runs []Run) {
	var (
		start           point // of the run
		firstName       int32 // of the run
		mapped, afterCR bool
	)
	for i := range runs {
		run := &runs[i]
		if run.startsLF && !afterCR {
			start = start.after('\n')
		}
		place := func(s segment) segment {
			s.generated = start.plus(s.generated)
			if s.source != none {
				s.source = j.fileID(run.files[s.source])
			}
			if s.name != none {
				s.name += firstName
			}
			return s
		}
		for _, span := range run.spans {
			if span.head.source == none && !mapped {
				continue // there is no mapping to end, and such a span has no body
			}
			j.encode(place(span.head))
			j.share(run.mappings[span.start:span.end])
			j.skip(place(span.last))
			mapped = span.endsMapped
		}
		start = start.plus(run.size)
		firstName += run.nameCount
		if run.startsLF || run.size != (point{}) {
			afterCR = run.endsInCR
		}
	}
	if j.started && !mapped {
		j.text(";") // Node misreads a segment of one field at the very end
	}
}

// fileID returns f's index in "sources". Two inputs' maps may lead to the same file.
func (j *joiner) fileID(f *file) int32 {
	if id, ok := j.ids[f]; ok {
		return id
	}
	id := int32(len(j.files))
	if f.path != nil {
		if known, ok := j.byPath[*f.path]; !ok {
			j.byPath[*f.path] = id
		} else if other := j.files[known].content; other == nil || f.content == nil || *other == *f.content {
			id = known
		}
	}
	if int(id) == len(j.files) {
		j.files = append(j.files, f)
	} else if j.files[id].content == nil {
		j.files[id] = f
	}
	j.ids[f] = id
	return id
}

func (j *joiner) names(runs []Run) {
	comma := 1 // the first name needs none
	for i := range runs {
		if names := runs[i].names; len(names) > 0 {
			j.share(names[comma:])
			comma = 0
		}
	}
}

func (j *joiner) eachFile(write func(*file)) {
	for i, f := range j.files {
		if i > 0 {
			j.text(",")
		}
		write(f)
	}
}

func (j *joiner) content(f *file) {
	if f.content == nil {
		j.text("null")
		return
	}
	j.text(`"`)
	for _, piece := range f.escapedContent() {
		j.share(piece)
	}
	j.text(`"`)
}
