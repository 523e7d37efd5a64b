package resolve

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// A trace holds the notes of a failing search.
type trace struct {
	misses        []miss
	hints         []string
	wanted        string // a package that was not found
	brokenProject *Error // the tsconfig.json whose "paths" might have helped
}

// A miss is a name that led nowhere.
type miss struct {
	folder  *folder
	name    string
	problem error
}

func (s *search) hint(format string, args ...any) {
	if s.trace == nil {
		return
	}
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.trace.hints, text) {
		s.trace.hints = append(s.trace.hints, text)
	}
}

// explain returns the error of a search that has failed with a trace.
func (s *search) explain() *Error {
	for _, m := range s.trace.misses {
		s.consult(m.folder.join(m.name))
	}
	if s.err != nil && !s.err.NotFound {
		return s.err
	}
	text := fmt.Sprintf("cannot resolve %q", s.specifier)
	if s.isEntry {
		text = fmt.Sprintf("cannot find the entry %q", s.specifier)
	}
	if s.trace.brokenProject != nil {
		// It stays a NotFound, so that try { require("optional") } still builds.
		err := *s.trace.brokenProject
		err.Hints = append(slices.Clip(err.Hints), text+` without its "paths" and "baseUrl"`)
		err.NotFound = true
		return &err
	}
	if s.err != nil && s.err.Text != "" {
		text += ": " + s.err.Text
	}
	if !s.hintAtCause() {
		s.hintAtNeighbour()
	}
	if wanted := s.trace.wanted; wanted != "" {
		local := search{Resolver: s.Resolver, kind: s.kind}
		if local.path(s.from, s.specifier) {
			s.hint("did you mean %q? Without \"./\" it names a package", "./"+s.specifier)
		}
		s.hint("install it, or leave it as an import with --external %s", wanted)
	}
	return &Error{Text: text, Hints: s.trace.hints, NotFound: true, IsUninstalled: s.trace.wanted != ""}
}

// hintAtCause looks for a file that is surely the one meant.
func (s *search) hintAtCause() bool {
	for _, m := range s.trace.misses {
		if m.problem != nil {
			s.hint("cannot open %s: %v", s.pretty(m.folder.join(m.name)), m.problem)
			return true
		}
		for _, name := range s.namesIn(m.folder) {
			switch {
			case strings.EqualFold(name, m.name):
				s.hint("%s exists, but differs in letter case", s.pretty(m.folder.join(name)))
			case IsDeclaration(name) && strings.Replace(name, ".d.", ".", 1) == m.name:
				s.hint(`%s holds only types; import them with "import type"`, s.pretty(m.folder.join(name)))
			default:
				continue
			}
			return true
		}
	}
	return false
}

// hintAtNeighbour looks for a name that is spelled much like one in the specifier.
func (s *search) hintAtNeighbour() {
	parts := strings.Split(s.specifier, "/")
	for _, m := range s.trace.misses {
		i := slices.Index(parts, m.name)
		if i < 0 || m.name == "node_modules" {
			continue
		}
		names := s.namesIn(m.folder)
		if !isSourceName(m.name) { // the suggestion omits the extension too
			for j, name := range names {
				if isSourceName(name) {
					names[j] = stem(name)
				}
			}
		}
		near := nearest(m.name, names)
		if near == "" {
			near = first(names, func(name string) bool { return name != m.name && isSourceName(name) && stem(name) == stem(m.name) })
		}
		if near != "" {
			parts[i] = near
			s.hint("did you mean %q?", strings.Join(parts, "/"))
			return
		}
	}
}

// nearKey returns a key of the table that is spelled much like the given one, or "".
func (s *search) nearKey(table *subpathTable, key string) string {
	if _, listed := table.exact[key]; listed || s.trace == nil {
		return ""
	}
	keys := slices.Sorted(maps.Keys(table.exact))
	keys = slices.DeleteFunc(keys, func(key string) bool { return !table.exact[key].isSet() })
	if near := first(keys, func(other string) bool { return stem(other) == stem(key) }); near != "" {
		return near
	}
	return nearest(key, keys)
}

func (s *search) namesIn(f *folder) []string {
	l, _ := s.list(f) // the search has listed it
	names := make([]string, len(l.entries))
	for i, e := range l.entries {
		names[i] = e.name
	}
	return names
}

func isSourceName(name string) bool { return slices.Contains(importExtensions[:], path.Ext(name)) }

// stem returns a name without the extension of a source file.
func stem(name string) string {
	if isSourceName(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func first(names []string, accept func(string) bool) string {
	if i := slices.IndexFunc(names, accept); i >= 0 {
		return names[i]
	}
	return ""
}

// nearest returns the other name that is fewest edits away, if those are few enough for a typo.
func nearest(name string, names []string) (best string) {
	limit := min(len(strings.TrimLeft(stem(name), "./#@"))/3, 2)
	for _, other := range names {
		if other == name || max(len(other)-len(name), len(name)-len(other)) > limit {
			continue
		}
		if edits := editDistance(name, other); edits <= limit {
			best, limit = other, edits-1
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of bytes that turn a into b.
func editDistance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
