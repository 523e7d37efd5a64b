package resolve

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// externals tells which specifiers the options leave as imports.
type externals struct {
	names     map[string]bool
	wildcards [][]string // the parts between the stars
	patterns  []*regexp.Regexp
	// files has the absolute path of each external that is a path, under every path that means it.
	files map[string]string
}

func (r *Resolver) newExternals() externals {
	e := externals{names: make(map[string]bool), patterns: r.options.ExternalPatterns, files: make(map[string]string)}
	for _, name := range r.options.External {
		if strings.Contains(name, "*") {
			e.wildcards = append(e.wildcards, strings.Split(name, "*"))
			continue
		}
		e.names[strings.TrimSuffix(name, "/")] = true
		if filepath.IsAbs(name) {
			r.addExternalFile(e.files, filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name)))
		} else if isPath(name) {
			r.addExternalFile(e.files, filepath.Join(r.work.path, name))
		}
	}
	return e
}

// addExternalFile notes a path, which may exist only at run time, and the file that it finds now.
func (r *Resolver) addExternalFile(files map[string]string, path string) {
	files[path] = path
	hasExtension := isSourceName(path)
	if hasExtension && files[stem(path)] == "" {
		files[stem(path)] = path
	}
	switch s := (search{Resolver: r}); {
	case !s.path(r.work, path):
	case hasExtension || IsTypeScript(s.result.Path):
		files[s.result.Path] = path
	default:
		files[s.result.Path] = s.result.Path // Node's import needs the extension.
	}
}

// ExternalizeDependencies makes the dependencies and peer dependencies of p
// external. It must be called before any Resolve. A nil p has none.
func (r *Resolver) ExternalizeDependencies(p *Package) {
	if p == nil {
		return
	}
	for _, name := range slices.Concat(p.Dependencies, p.PeerDependencies) {
		r.externals.names[name] = true
	}
}

func (e *externals) match(specifier string) bool {
	for prefix := specifier; prefix != "" && len(e.names) > 0; {
		if e.names[prefix] {
			return true
		}
		prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)]
	}
	return slices.ContainsFunc(e.wildcards, func(parts []string) bool { return matchWildcard(parts, specifier) }) || e.matchPattern(specifier)
}

func (e *externals) matchPattern(text string) bool {
	return slices.ContainsFunc(e.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

// matchWildcard reports whether text is the parts, two or more, with anything between them.
func matchWildcard(parts []string, text string) bool {
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}

// IsExternal reports whether the options leave a specifier as an import, wherever it stands.
func (r *Resolver) IsExternal(specifier string) bool { return r.externals.match(specifier) }

// IsBare reports whether a specifier is no path, and no alias replaces it.
func (r *Resolver) IsBare(specifier string) bool {
	key, _ := (&search{Resolver: r}).alias(specifier)
	return key == "" && !isPath(specifier)
}

func (s *search) isExternal(specifier string) bool {
	return !s.ignoresExternals && s.externals.match(specifier)
}

// external resolves a specifier, written in a folder, that the options leave as an import.
func (s *search) external(from *folder, specifier string) bool {
	if isPath(specifier) && !isAbsolute(specifier) {
		// Under --external ./config.js, "../config" in lib/ is the same external.
		if len(s.externals.files) > 0 && s.externalFile(filepath.Join(from.path, specifier)) {
			return true
		}
		if from != s.from {
			return s.isExternal(specifier) && s.externalizeFile(filepath.Join(from.path, specifier))
		}
	}
	return s.isExternal(specifier) && s.externalize(specifier)
}

func (s *search) externalFile(path string) bool {
	file := s.externals.files[path]
	return file != "" && !s.ignoresExternals && s.externalizeFile(file)
}

// externalizeFile ends the search with an external file, which it names as the importer would.
func (s *search) externalizeFile(path string) bool {
	relative, err := filepath.Rel(s.from.path, path)
	if err != nil {
		return s.externalize(filepath.ToSlash(path)) // It is on another drive.
	}
	relative = filepath.ToSlash(relative)
	if !isPath(relative) {
		relative = "./" + relative
	}
	return s.externalize(relative)
}

// externalizeIfFileMatches applies the externals to the file that was found. A pattern such as
// /node_modules/ sees its path from the working folder, since the names above that must not matter.
func (s *search) externalizeIfFileMatches() {
	if s.result.External || s.result.Empty || s.ignoresExternals || s.externalFile(s.result.Path) {
		return
	}
	if len(s.externals.patterns) > 0 && s.externals.matchPattern("/"+s.pretty(s.result.Path)) {
		s.externalize(s.specifier)
	}
}

// IsBuiltin reports whether a specifier names a module that is built into Node.
func IsBuiltin(specifier string) bool {
	switch specifier {
	case "_http_agent", "_http_client", "_http_common", "_http_incoming", "_http_outgoing", "_http_server",
		"_stream_duplex", "_stream_passthrough", "_stream_readable", "_stream_transform", "_stream_wrap",
		"_stream_writable", "_tls_common", "_tls_wrap",
		"assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants",
		"crypto", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises",
		"http", "http2", "https", "inspector", "inspector/promises", "module", "net", "os", "path", "path/posix",
		"path/win32", "perf_hooks", "process", "punycode", "querystring", "readline", "readline/promises", "repl",
		"stream", "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys", "timers",
		"timers/promises", "tls", "trace_events", "tty", "url", "util", "util/types", "v8", "vm", "wasi",
		"worker_threads", "zlib":
		return true
	}
	return strings.HasPrefix(specifier, "node:") // newer ones, such as node:test, have only this name
}
