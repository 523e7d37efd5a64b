// Package dts bundles type declarations.
//
// Each source gets a declaration file from tsc or from package isolated. Such a
// file is a module whose names have up to three meanings: value, type and
// namespace. The linker binds each use under its own meaning, keeps the
// declarations that exports reach, and copies their text with top-level names replaced.
package dts

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An Output describes the declarations of one output.
type Output struct {
	Entries []Entry
	// Dir is the real path of the folder that names start from.
	Dir string
	// ChunkName returns the name of a file that is no entry's, as if it held code.
	ChunkName func(name string, hash []byte) string
	// ModuleName, if not nil, preserves modules. It names one that is not among Entries.
	ModuleName func(path string) string
	// Paths replaces the specifiers of externals.
	Paths map[string]string
	// Global is the name that scripts know the first entry's exports by, if they do.
	Global string
	Maps   bool
}

// An Entry is a module whose exports are public.
type Entry struct {
	// Path is absolute and real.
	Path string
	// FileName is that of its code, or of its declarations if it has none.
	FileName string
	Shape    Shape
	// IsCommonJS reports that the code has module.exports as its default export.
	IsCommonJS bool
	// IsPreserved reports that it is an entry only because modules are preserved.
	IsPreserved bool
}

// A Shape is how an entry's code presents its exports.
type Shape uint8

const (
	// Named exports have their names, "default" too.
	Named Shape = iota
	// Default is the default export itself.
	Default
	// Merged is the default export, with the named ones attached.
	Merged
	// DefaultIfAlone is for an entry with no code to tell: Default if that is its only value, else Named.
	DefaultIfAlone
)

// A File is a declaration file.
type File struct {
	// Name is relative to [Output.Dir], with "/" between its parts.
	Name string
	Text []byte
	// Map is nil unless maps are wanted.
	Map [][]byte
	// Entry is nil for a file that only others import. Modules holds the paths of those that it has text from.
	Entry   *Entry
	Modules []string
}

// A Request is a specifier in a declaration file.
type Request struct {
	Specifier string
	Span      syntax.Span
}

// Requests returns all that a declaration file imports or augments.
func Requests(text []byte) (requests []Request, err *syntax.Error) {
	src := &source{file: &diag.File{}}
	if err := src.parse(new(syntax.Parser), slices.Clone(text)); err != nil {
		return nil, err
	}
	for _, r := range bind(src, func(*request) bool { return false }).requests {
		if !r.isReference {
			requests = append(requests, Request{r.specifier, r.span})
		}
	}
	return requests, nil
}

// FileName returns the name of the declarations that TypeScript looks for beside a script.
func FileName(script string) string {
	if name := resolve.DeclarationOf(script); resolve.IsDeclaration(name) {
		return name
	}
	return script + ".d.ts"
}

// WithoutEnding returns a script's or a declaration file's path without its ".js" or ".d.ts".
func WithoutEnding(path string) string {
	name := FileName(path)
	return strings.TrimSuffix(name, endingOf(name))
}

// Bundle returns the declaration files of an output, or nothing if it logs an error.
func (s *Sources) Bundle(output Output, log *diag.Log) []File {
	l := newLinker(s, output.Entries[0].Path, log)
	b := &bundle{Output: output, linker: l, isTaken: map[string]bool{}}
	b.load()
	if log.Failed() || s.ctx.Err() != nil {
		return nil
	}
	l.mergeAugmentations()
	b.shake()
	if log.Failed() {
		return nil
	}
	b.split()
	return b.write()
}

// A bundle is the state of one [Sources.Bundle].
type bundle struct {
	Output
	*linker
	// live holds the symbols that are needed.
	live []*symbol
	// files starts with the public ones.
	files, public []*file
	// isTaken holds the names of files, in lower case.
	isTaken map[string]bool
	written []File
}
