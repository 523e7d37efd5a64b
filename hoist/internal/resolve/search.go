package resolve

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
)

// A search is the state of one resolution. Its steps report whether they found
// the module. A step that rules out every other way sets err, which ends the search.
type search struct {
	*Resolver
	specifier        string
	importer         string
	from             *folder
	kind             Kind
	isEntry          bool
	preferTypeScript bool
	wantsTypes       bool
	onlyTypes        bool // JavaScript does not count as found
	ignoresExports   bool
	wantsStyle       bool
	ignoresExternals bool

	// project governs the importer. It is nil if none does, or if its config is broken.
	project    *Project
	projectErr *Error

	result Resolution
	err    *Error
	trace  *trace // nil until the search has failed once
}

func (r *Resolver) newSearch(specifier, importer string, kind Kind) search {
	s := search{
		Resolver: r, specifier: specifier, importer: importer, kind: kind,
		from: r.folderOf(importer), preferTypeScript: IsTypeScript(importer),
	}
	s.project, s.projectErr = r.ownProjectOf(s.from, importer)
	return s
}

func (s *search) run() (Resolution, error) {
	again := *s
	if s.start() && s.err == nil {
		return s.result, nil
	}
	// Only failures pay for explanations: the same search runs again, and takes notes.
	again.trace = new(trace)
	again.start()
	return Resolution{}, again.explain()
}

func (s *search) start() bool {
	if s.isEntry {
		return s.path(s.from, filepath.ToSlash(s.specifier))
	}
	var isFound bool
	switch key, replaced := s.alias(s.specifier); {
	// An alias comes first, unless the external is the narrower: --alias @=./src --external @/config.
	case key != "" && (s.isExternal(key) || !s.isExternal(s.specifier)):
		isFound = s.aliased(replaced)
	case s.external(s.from, s.specifier):
		return true
	default:
		isFound = s.module(s.specifier)
	}
	if !isFound || !s.browserFile() {
		return false
	}
	s.externalizeIfFileMatches()
	return true
}

// module resolves a specifier that is neither aliased nor external.
func (s *search) module(specifier string) bool {
	switch scheme := urlScheme(specifier); {
	case specifier == "":
		return false
	case isAbsolute(specifier) && s.projectPaths(specifier):
		return true
	case strings.HasPrefix(specifier, "//") && s.kind == Import:
		return s.externalize(specifier)
	case isPath(specifier):
		return s.relative(s.from, specifier) || s.inOtherRootDirs(specifier) || s.browserAbsentFile(specifier)
	case strings.EqualFold(scheme, "file"):
		return s.fileURL(specifier)
	case s.browserModule(specifier):
		return true
	case IsBuiltin(specifier):
		return s.shadowedBuiltin(specifier) || s.externalize(specifier)
	case s.projectPaths(specifier):
		return true
	case scheme != "":
		return s.externalize(specifier)
	case specifier[0] == '#':
		return s.subpathImport(specifier)
	}
	return s.bare(s.from, specifier)
}

// alias returns the longest aliased prefix of a specifier, or "", and the specifier with that replaced.
func (s *search) alias(specifier string) (key, replaced string) {
	for _, key := range s.aliases {
		rest, ok := strings.CutPrefix(specifier, key)
		if !ok {
			continue
		}
		if rest == "" || rest[0] == '/' {
			return key, s.options.Alias[key] + rest
		}
		if strings.HasSuffix(key, "/") {
			return key, strings.TrimSuffix(s.options.Alias[key], "/") + "/" + rest
		}
	}
	return "", ""
}

// aliased resolves the result of an alias, which was written from the working folder.
func (s *search) aliased(specifier string) bool {
	s.hint("an alias replaces it with %q", specifier)
	if s.external(s.work, specifier) {
		return true
	}
	if isPath(specifier) {
		return s.relative(s.work, filepath.ToSlash(specifier))
	}
	importing := s.from
	s.from = s.work
	found := s.module(specifier)
	s.from = importing
	return found || s.module(specifier)
}

// dependency resolves a bare specifier that stands in the package.json of a folder.
func (s *search) dependency(from *folder, specifier string) bool {
	if IsBuiltin(specifier) || s.isExternal(specifier) {
		return s.externalize(specifier)
	}
	return s.bare(from, specifier)
}

// bare resolves a specifier that starts with the name of a package.
func (s *search) bare(from *folder, specifier string) bool {
	name, subpath := splitPackage(specifier)
	scope, err := s.scopeOf(from)
	if err != nil {
		return s.fail(err)
	}
	if scope != nil && scope.Name == name && scope.exports.isSet() {
		return s.exported(scope, subpath)
	}
	if s.trace != nil {
		s.trace.wanted = name
	}
	s.preferTypeScript = false // A package may ship index.ts beside the index.js that Node loads.
	if s.wantsTypes {
		return s.typesOfPackage(from, name, subpath)
	}
	return s.inNodeModules(from, name, subpath)
}

// inNodeModules resolves a package's subpath in the nearest node_modules that has the package.
func (s *search) inNodeModules(from *folder, name, subpath string) bool {
	for f := from; f != nil && s.err == nil; f = f.parent {
		if f.name == "node_modules" {
			continue
		}
		if modules := s.subfolder(f, "node_modules"); modules != nil && s.installed(modules, name, subpath) {
			return true
		}
	}
	return false
}

// installed resolves a package's subpath in one node_modules folder.
func (s *search) installed(modules *folder, name, subpath string) bool {
	root := s.descend(modules, name)
	var p *Package
	if root != nil {
		p = s.packageIn(root)
	}
	if p != nil && s.trace != nil {
		s.trace.wanted = ""
	}
	switch {
	case p != nil && p.exports.isSet() && !s.ignoresExports:
		return s.exported(p, subpath)
	case p != nil && s.wantsTypes && s.typesVersion(p, subpath):
		return true
	case p == nil || s.kind == Require:
		// require("a") also finds node_modules/a.js and, unlike import, goes on to the next node_modules.
		return s.relative(modules, name+subpath[1:])
	case subpath == ".":
		return s.folderEntry(root) || s.refuse("%s has no entry point for platform %s", s.pretty(p.file.path), s.platform())
	}
	return s.relative(root, subpath) || s.refuse("")
}

// PackageName returns the package that a specifier names, or "" if it is a path, a URL or a #name.
func PackageName(specifier string) string {
	if isPath(specifier) || strings.HasPrefix(specifier, "#") || urlScheme(specifier) != "" {
		return ""
	}
	name, _ := splitPackage(specifier)
	return name
}

// splitPackage turns "@scope/name/a" into "@scope/name" and "./a", and "name" into "name" and ".".
func splitPackage(specifier string) (name, subpath string) {
	start := 0
	if strings.HasPrefix(specifier, "@") {
		start = strings.IndexByte(specifier, '/') + 1
	}
	if i := strings.IndexByte(specifier[start:], '/'); i >= 0 {
		return specifier[:start+i], "." + specifier[start+i:]
	}
	return specifier, "."
}

// relative resolves a path, which in an import is a URL.
func (s *search) relative(from *folder, specifier string) bool {
	if s.kind == Import {
		if path, suffix := decodeURL(specifier); path != specifier && s.path(from, path) {
			s.result.Suffix = suffix
			return true
		}
	}
	return s.path(from, specifier) // To tsc, "./c#.ts" is a path and has no hash.
}

// decodeURL splits a relative URL into its decoded path and its "?query#hash".
func decodeURL(specifier string) (path, suffix string) {
	if !strings.ContainsAny(specifier, `%?#\`) {
		return specifier, ""
	}
	path, hash, _ := strings.Cut(specifier, "#")
	path, query, _ := strings.Cut(path, "?")
	if query != "" {
		suffix = "?" + query
	}
	if hash != "" {
		suffix += "#" + hash
	}
	path = strings.ReplaceAll(path, `\`, "/")
	// An escaped separator is an error in Node, so it must not become a real one.
	if decoded, err := url.PathUnescape(path); err == nil &&
		strings.Count(decoded, "/") == strings.Count(path, "/") && !strings.Contains(decoded, `\`) {
		path = decoded
	}
	return path, suffix
}

func (s *search) fileURL(specifier string) bool {
	path, suffix := decodeURL(specifier[len("file:"):])
	host := ""
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		host, rest, _ = strings.Cut(rest, "/")
		path = "/" + rest
	}
	path = PathOfFileURL(host, path)
	if strings.HasPrefix(path, "//") && filepath.VolumeName(path) == "" {
		return s.refuse("the URL names the host %q", host)
	}
	found := s.path(s.from, path)
	s.result.Suffix = suffix
	return found
}

// PathOfFileURL returns the slash-separated path that the decoded parts of a file: URL mean.
func PathOfFileURL(host, path string) string {
	if host != "" && host != "localhost" {
		return "//" + host + path // a share on Windows
	}
	if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		return rest // file:///C:/a.js
	}
	return path
}

// urlScheme returns the scheme that a specifier starts with, if any. One letter is a drive.
func urlScheme(specifier string) string {
	for i, c := range []byte(specifier) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
		case i > 0 && ('0' <= c && c <= '9' || c == '+' || c == '-' || c == '.'):
		case i > 1 && c == ':':
			return specifier[:i]
		default:
			return ""
		}
	}
	return ""
}

func (s *search) platform() string {
	if s.options.Platform == "" {
		return "neutral"
	}
	return s.options.Platform
}

// externalize ends the search with an external module.
func (s *search) externalize(specifier string) bool {
	s.result = Resolution{Path: specifier, External: true}
	return true
}

// fail ends the search with an error, unless an earlier one has ended it.
func (s *search) fail(err *Error) bool {
	if s.err == nil {
		s.err = err
	}
	return false
}

// refuse ends the search because the module cannot be found elsewhere either. The reason may be empty.
func (s *search) refuse(format string, args ...any) bool {
	return s.fail(&Error{Text: fmt.Sprintf(format, args...), NotFound: true})
}
