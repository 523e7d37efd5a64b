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
	files     map[string]bool // the absolute paths of the externals that are paths
}

func newExternals(options Options, dir string) externals {
	e := externals{names: make(map[string]bool), patterns: options.ExternalPatterns, files: make(map[string]bool)}
	for _, name := range options.External {
		if strings.Contains(name, "*") {
			e.wildcards = append(e.wildcards, strings.Split(name, "*"))
			continue
		}
		e.names[strings.TrimSuffix(name, "/")] = true
		if filepath.IsAbs(name) {
			e.files[filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))] = true
		} else if isPath(name) {
			e.files[filepath.Join(dir, name)] = true
		}
	}
	return e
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

// external resolves a specifier that the options leave as an import.
func (s *search) external(specifier string) bool {
	// Under --external ./config.js, "../config.js" in lib/ is the same external.
	isFile := len(s.externals.files) > 0 && isPath(specifier) && s.externals.files[filepath.Join(s.from.path, specifier)]
	return (isFile || s.externals.match(specifier)) && s.leave(specifier)
}

// leaveIfFileMatches applies the patterns to the file that was found, so that /node_modules/
// works. The path starts at the working folder, since the names above that must not matter.
func (s *search) leaveIfFileMatches() {
	if len(s.externals.patterns) > 0 && !s.result.External && !s.result.Empty && s.externals.matchPattern("/"+s.pretty(s.result.Path)) {
		s.leave(s.specifier)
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
