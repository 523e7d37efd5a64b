package resolve

import (
	"path/filepath"
	"slices"
	"strings"
)

// A browserTable is the object form of "browser", which replaces the files of a
// package and the modules that it imports:
//
//	"browser": { "./lib/disk.js": "./lib/storage.js", "fs": false }
type browserTable struct {
	pkg     *Package
	modules map[string]value
	files   map[string]value // by absolute path, which may lack its extension
}

// browserTableFor returns the table that governs a folder, or nil.
func (s *search) browserTableFor(f *folder) *browserTable {
	p, err := s.scopeOf(f)
	if err != nil {
		s.fail(err)
	}
	if p == nil || !p.browser.isObject() {
		return nil
	}
	table, _ := p.browserTable.get(func() (*browserTable, *Error) {
		t := &browserTable{p, make(map[string]value), make(map[string]value)}
		for key, replacement := range p.browser.members() {
			if replacement.raw != "false" && replacement.text() == "" {
				continue
			}
			if !isPath(key) {
				t.modules[key] = replacement
			}
			// "lib/disk.js" may be a file, but "fs" does not mean "./fs.js".
			if isPath(key) || filepath.Ext(key) != "" {
				t.files[filepath.Join(p.Dir, key)] = replacement
			}
		}
		return t, nil
	})
	return table
}

func (s *search) isBrowser() bool { return s.options.Platform == "browser" && !s.wantsTypes }

// browserModule resolves a bare specifier that the importer's package replaces.
func (s *search) browserModule(specifier string) bool {
	if !s.isBrowser() {
		return false
	}
	table := s.browserTableFor(s.from)
	if table == nil {
		return false
	}
	names := []string{specifier}
	if IsBuiltin(specifier) {
		bare := strings.TrimPrefix(specifier, "node:")
		names = append(names, bare, "node:"+bare)
	}
	for _, name := range names {
		if replacement, ok := table.modules[name]; ok {
			return s.replace(table.pkg, replacement, name)
		}
	}
	return false
}

// browserFile replaces the file that the search has found, if its package says so.
// It reports whether the search still has a result.
func (s *search) browserFile() bool {
	if !s.isBrowser() || s.result.External || s.result.Empty {
		return true
	}
	found := s.result
	f := s.folderOf(found.Path)
	table := s.browserTableFor(f)
	if table == nil {
		return true
	}
	stem := strings.TrimSuffix(found.Path, filepath.Ext(found.Path))
	keys := []string{found.Path, stem}
	if filepath.Base(stem) == "index" {
		keys = append(keys, f.path)
	}
	for _, key := range keys {
		if replacement, ok := table.files[key]; ok {
			if !s.replace(table.pkg, replacement, s.pretty(found.Path)) {
				return false
			}
			if s.result.Path == s.importer {
				s.result = found // a replacement may build on the file that it replaces
			}
			break
		}
	}
	return true
}

// browserAbsentFile resolves a path that leads to no file, but has a replacement.
func (s *search) browserAbsentFile(specifier string) bool {
	if !s.isBrowser() {
		return false
	}
	table := s.browserTableFor(s.from)
	if table == nil {
		return false
	}
	path := filepath.Join(s.from.path, specifier)
	for _, extension := range slices.Concat([]string{""}, importExtensions[:]) {
		if replacement, ok := table.files[path+extension]; ok {
			return s.replace(table.pkg, replacement, s.pretty(path+extension))
		}
	}
	return false
}

// replace resolves what p puts in the place of the module with the given label.
func (s *search) replace(p *Package, replacement value, label string) bool {
	if replacement.raw == "false" {
		s.result = Resolution{Path: "empty:" + label, Empty: true}
		return true
	}
	specifier := replacement.text()
	s.hint(`"browser" in %s replaces it with %q`, s.pretty(p.file.path), specifier)
	return !isPath(specifier) && s.dependency(p.folder, specifier) || s.path(p.folder, specifier) || s.refuse("")
}
