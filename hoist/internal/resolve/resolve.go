// Package resolve finds the file that an import names, as Node does, with the
// additions that sources written for bundlers and for tsc rely on.
//
// Each folder is listed once, and every later question is answered from that
// listing. A Resolver therefore sees one state of the disk, and serves one build.
package resolve

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Options configure a Resolver.
type Options struct {
	Dir              string // the absolute working folder
	Platform         string // "neutral", "node" or "browser"
	Conditions       []string
	Alias            map[string]string
	External         []string
	ExternalPatterns []*regexp.Regexp
	TSConfig         string // absolute, or empty for the nearest one to each file
	// PreserveSymlinks takes a file by the path that leads to it, and not by its real one.
	PreserveSymlinks bool
	// Library stands in for "rootDir" and "outDir" in the package that is being built.
	Library Folders
}

// Folders are the absolute paths of those that a package is built from and into.
type Folders struct {
	Source  string
	Outputs []string
}

// A Kind is the way a module is asked for.
type Kind uint8

// The kinds.
const (
	Import Kind = iota
	Require
)

// A Resolution is what a specifier names.
type Resolution struct {
	Path     string // the absolute real path; for an external, the specifier to write
	Suffix   string // the "?query#hash" of an import, which makes a distinct module
	External bool
	Empty    bool // "browser" maps it to false; Path is a label that is the same on every machine
}

// An Error is the type of all this package's errors. Its paths are relative to Options.Dir.
type Error struct {
	Text  string
	Hints []string
	// NotFound means that the specifier names nothing that can be loaded, so
	// a require of it would throw. Otherwise a file is broken or unreadable.
	NotFound bool
	// IsUninstalled means that the specifier names a package that no node_modules has.
	IsUninstalled bool
	// File, if not empty, is the absolute path of a broken package.json or
	// tsconfig.json, and Offset the byte at fault, counting any byte order mark.
	File   string
	Offset int
}

func (e *Error) Error() string { return e.Text }

// A Resolver resolves specifiers. It is safe for concurrent use.
type Resolver struct {
	options    Options
	work       *folder // the real Options.Dir
	conditions []string
	externals  externals
	aliases    []string // the keys of Options.Alias, longest first
	readDir    func(string) ([]fs.DirEntry, error)

	// chosenProject returns what Options.TSConfig names.
	chosenProject func() (*Project, *Error)
	projects      sync.Map // a *lazy[*Project] for each path

	mu        sync.RWMutex
	folders   map[string]*folder
	consulted map[string]bool
}

// New returns a Resolver with an empty cache.
func New(options Options) *Resolver {
	r := &Resolver{
		options:    options,
		conditions: append(platformConditions(options.Platform), options.Conditions...),
		aliases:    slices.SortedFunc(maps.Keys(options.Alias), func(a, b string) int { return len(b) - len(a) }),
		readDir:    os.ReadDir,
		folders:    make(map[string]*folder),
		consulted:  make(map[string]bool),
	}
	r.work = r.folder(realPath(options.Dir))
	r.externals = r.newExternals()
	r.chosenProject = sync.OnceValues(func() (*Project, *Error) { return r.projectAt(realPath(options.TSConfig)) })
	return r
}

func platformConditions(platform string) []string {
	switch platform {
	case "node":
		return []string{"default", "node", "module-sync"}
	case "browser":
		return []string{"default", "browser", "module"}
	}
	return []string{"default", "module"}
}

// Entry resolves the path of an entry module, which is relative to Options.Dir
// and may omit its extension. It is a path, not a URL.
func (r *Resolver) Entry(path string) (Resolution, error) {
	if r.options.TSConfig != "" {
		if _, err := r.chosenProject(); err != nil {
			return Resolution{}, err
		}
	}
	s := search{Resolver: r, specifier: path, from: r.work, isEntry: true}
	return s.run()
}

// Resolve resolves a specifier that stands in the file importer, an absolute
// real path that need not exist.
func (r *Resolver) Resolve(specifier, importer string, kind Kind) (Resolution, error) {
	s := r.newSearch(specifier, importer, kind)
	return s.run()
}

// Consulted returns the package.json and tsconfig.json files that were read, the
// links that were followed and the paths where a failed resolution looked,
// sorted. A change to any of them may change a result.
func (r *Resolver) Consulted() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Sorted(maps.Keys(r.consulted))
}

func (r *Resolver) consult(path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.consulted[path] = true
}

// pretty returns an absolute path as messages show it.
func (r *Resolver) pretty(path string) string {
	if relative, err := filepath.Rel(r.work.path, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// realPath resolves the links in path. What is wrong with a path that has no
// real one is reported when it is read.
func realPath(path string) string {
	if resolved, err := RealPath(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

// Extension returns that of a path in lower case, which tells the kind of file.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// IsTypeScript reports whether a path has an extension of TypeScript.
func IsTypeScript(path string) bool {
	switch Extension(path) {
	case ".ts", ".tsx", ".mts", ".cts":
		return true
	}
	return false
}

// isPath reports whether a specifier is relative or absolute, as opposed to bare.
func isPath(specifier string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(specifier), "/")
	return first == "." || first == ".." || isAbsolute(specifier)
}

func isAbsolute(path string) bool {
	return strings.HasPrefix(path, "/") || filepath.IsAbs(path)
}
