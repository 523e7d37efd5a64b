package sourcemap

import (
	"math"
	"sort"
)

// A Map is a parsed source map. It never changes.
type Map struct {
	files    []*file
	names    []string
	segments []segment // by generated position
}

// A Position is a place in an original source.
type Position struct {
	// Source is an element of "sources" under "sourceRoot", or empty if that is null.
	Source       string
	Line, Column int
	// Name is the original name of the identifier there, if the map has one.
	Name string
}

// Lookup returns the origin of a generated position: that of the nearest
// segment at or before it on its line. It reports false if the text there has no origin.
func (m *Map) Lookup(line, column int) (Position, bool) {
	if line < 0 || line > math.MaxInt32 || column < 0 {
		return Position{}, false
	}
	i, ok := m.find(point{int32(line), int32(min(column, math.MaxInt32))}, 0)
	if !ok {
		return Position{}, false
	}
	s := m.segments[i]
	position := Position{Line: int(s.original.line), Column: int(s.original.column)}
	if path := m.files[s.source].path; path != nil {
		position.Source = *path
	}
	if s.name != none {
		position.Name = m.names[s.name]
	}
	return position, true
}

// find returns the index of the last segment at or before p, or -1, and whether
// it gives p an origin. It is quickest when that index is hint or one soon after.
func (m *Map) find(p point, hint int) (int, bool) {
	isAfter := func(i int) bool { return i >= len(m.segments) || m.segments[i].generated.compare(p) > 0 }
	const near = 8
	i := hint
	if isAfter(hint) || !isAfter(hint+near) {
		i = sort.Search(len(m.segments), isAfter) - 1
	}
	for !isAfter(i + 1) {
		i++
	}
	return i, i >= 0 && m.segments[i].generated.line == p.line && m.segments[i].source != none
}

// Rebase returns a copy of m in which each source and its content are what f
// returns for them. A nil content is one that the map does not hold. Sources
// that are null stay as they are.
func (m *Map) Rebase(f func(source string, content *string) (string, *string)) *Map {
	rebased := &Map{files: make([]*file, len(m.files)), names: m.names, segments: m.segments}
	for i, old := range m.files {
		rebased.files[i] = old
		if old.path != nil {
			path, content := f(*old.path, detach(old.content))
			rebased.files[i] = &file{path: &path, content: detach(content)}
		}
	}
	return rebased
}

// detach keeps a caller from changing a map through a pointer.
func detach(s *string) *string {
	if s == nil {
		return nil
	}
	return new(*s)
}
