package resolve

import (
	"path"
	"path/filepath"
	"strings"
)

// The orders in which extensions are tried. That of require starts as in Node.
var (
	importExtensions     = [...]string{".js", ".mjs", ".cjs", ".json", ".jsx", ".ts", ".tsx", ".mts", ".cts"}
	requireExtensions    = [...]string{".js", ".json", ".cjs", ".mjs", ".jsx", ".ts", ".tsx", ".cts", ".mts"}
	typeScriptExtensions = [...]string{".ts", ".tsx", ".mts", ".cts", ".js", ".mjs", ".cjs", ".jsx", ".json"}
)

// path resolves a slash-separated path as a file, and then as a folder.
func (s *search) path(from *folder, p string) bool {
	f, name := s.walk(from, p)
	if f != nil && name != "" {
		if s.file(f, name) {
			return true
		}
		f = s.subfolder(f, name)
	}
	return f != nil && s.folderEntry(f)
}

// walk goes to the folder that holds the last name of p, or returns nil. The
// name is empty if p can only be a folder, as ".." and "lib/" can.
func (s *search) walk(from *folder, p string) (f *folder, name string) {
	p = filepath.ToSlash(p)
	if isAbsolute(p) {
		from, p = s.anchor(p)
	}
	dir, name := path.Split(p)
	if name == "." || name == ".." {
		dir, name = p, ""
	}
	return s.descend(from, dir), name
}

// anchor splits an absolute path into a real folder and the path from there.
func (s *search) anchor(p string) (*folder, string) {
	for _, dir := range [...]string{s.work.path, s.options.Dir} {
		if rest, ok := strings.CutPrefix(p, filepath.ToSlash(dir)+"/"); ok && !strings.Contains(rest, "..") {
			return s.work, rest
		}
	}
	// Only the system knows the other names of a folder, such as short names on Windows.
	dir, name := path.Split(p)
	if resolved, err := RealPath(filepath.Clean(dir)); err == nil && filepath.IsAbs(resolved) {
		return s.folder(resolved), name
	}
	volume := filepath.VolumeName(p)
	rest := p[len(volume):]
	if volume == "" {
		volume = filepath.VolumeName(s.work.path)
	}
	return s.folder(volume + string(filepath.Separator)), rest
}

// descend follows a path of folders, or returns nil.
func (s *search) descend(f *folder, dir string) *folder {
	// As in a URL, "link/.." cancels out before the link is followed.
	if strings.Contains(strings.TrimLeft(dir, "./"), "..") || strings.Contains(dir, "...") {
		dir = path.Clean("./" + dir)
	}
	for f != nil && dir != "" {
		var name string
		name, dir, _ = strings.Cut(dir, "/")
		switch name {
		case "", ".":
		case "..":
			if f.parent != nil {
				f = f.parent
			}
		default:
			f = s.subfolder(f, name)
		}
	}
	return f
}

// find returns where a name in f leads, and takes note if that is nowhere.
func (s *search) find(f *folder, name string) target {
	if s.err != nil {
		return target{}
	}
	found, err := s.lookup(f, name)
	if err != nil {
		s.fail(err)
	} else if found.path == "" && s.trace != nil {
		s.trace.misses = append(s.trace.misses, miss{f, name, found.problem})
	}
	return found
}

func (s *search) subfolder(f *folder, name string) *folder {
	if found := s.find(f, name); found.isFolder {
		return s.folder(found.path)
	}
	return nil
}

// exactly resolves a name that has its extension.
func (s *search) exactly(f *folder, name string) bool {
	return s.withModuleSuffix(f, name) || s.named(f, name)
}

// named resolves to the file of just this name.
func (s *search) named(f *folder, name string) bool {
	if s.onlyTypes && !IsTypeScript(name) {
		return false
	}
	found := s.find(f, name)
	if found.path == "" || found.isFolder {
		return false
	}
	s.result = Resolution{Path: found.path}
	return true
}

// file resolves a name that may lack its extension.
func (s *search) file(f *folder, name string) bool {
	return s.fileOrSource(f, name) || s.withExtension(f, name)
}

// fileOrSource resolves a name with its extension, to that file or to the one that tsc compiles to it.
func (s *search) fileOrSource(f *folder, name string) bool {
	if s.wantsTypes && s.typesOfScript(f, name) {
		return true
	}
	if s.preferTypeScript {
		return s.source(f, name) || s.exactly(f, name)
	}
	return s.exactly(f, name) || s.source(f, name)
}

func (s *search) source(f *folder, name string) bool {
	extension := path.Ext(name)
	stem := name[:len(name)-len(extension)]
	switch extension {
	case ".js":
		return s.exactly(f, stem+".ts") || s.exactly(f, stem+".tsx") || s.exactly(f, name) || s.exactly(f, stem+".jsx")
	case ".jsx":
		return s.exactly(f, stem+".tsx") || s.exactly(f, stem+".ts")
	case ".mjs":
		return s.exactly(f, stem+".mts")
	case ".cjs":
		return s.exactly(f, stem+".cts")
	}
	return false
}

func (s *search) withExtension(f *folder, stem string) bool {
	extensions := importExtensions[:]
	switch {
	case s.wantsTypes:
		extensions = declarationExtensions[:]
	case s.wantsStyle:
		extensions = []string{".css"}
	case s.preferTypeScript:
		extensions = typeScriptExtensions[:]
	case s.kind == Require:
		extensions = requireExtensions[:]
	}
	for _, extension := range extensions {
		if s.exactly(f, stem+extension) {
			return true
		}
	}
	return false
}

// folderEntry resolves a folder to the main file of its package.json, or else to its index.
func (s *search) folderEntry(f *folder) bool {
	if p := s.packageIn(f); p != nil {
		for _, main := range s.mainFields(p) {
			if main != "" && s.main(f, main) {
				return true
			}
		}
	}
	return s.withExtension(f, "index")
}

// mainFields returns the paths to try as p's entry, in order. Some may be empty.
func (s *search) mainFields(p *Package) [3]string {
	if s.wantsTypes {
		return [3]string{p.types, p.main}
	}
	if s.wantsStyle {
		return [3]string{p.style, p.main}
	}
	var browser string
	switch s.options.Platform {
	case "node":
		return [3]string{p.main}
	case "browser":
		browser = p.browser.text()
	}
	// The caller of require expects module.exports, which may be a function, not a namespace.
	if s.kind == Require {
		return [3]string{browser, p.main, p.module}
	}
	return [3]string{browser, p.module, p.main}
}

// main resolves a main field. If that names a folder, a package.json there does not count.
func (s *search) main(root *folder, main string) bool {
	f, name := s.walk(root, "./"+strings.TrimSuffix(main, "/"))
	if f != nil && name != "" {
		if s.file(f, name) {
			return true
		}
		f = s.subfolder(f, name)
	}
	return f != nil && s.withExtension(f, "index")
}

// packageIn returns the package whose package.json is in f, or nil.
func (s *search) packageIn(f *folder) *Package {
	if s.trace != nil {
		s.find(f, "package.json")
	}
	p, err := s.ownPackage(f)
	if err != nil {
		s.fail(err)
	}
	return p
}
