// Package graph makes the module graph: it reads, parses and analyzes every
// module that the entries reach, in parallel. Modules never change once they
// are loaded, so builds can share them.
package graph

import (
	"iter"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A ModuleID indexes [Graph.Modules]. Indexes depend on the sources alone, never on timing.
type ModuleID int32

// NoModule is the target of a request that is never made.
const NoModule ModuleID = -1

// A Kind is a way that a module gets its exports.
type Kind uint8

const (
	ES Kind = iota
	// CommonJS is such a module as Node's importers see it: its default export is module.exports.
	CommonJS
	// Interop is a CommonJS module as other importers see it: with __esModule
	// set, its default export is exports.default. Its one target is that module.
	Interop
	// External is left to run time. Its Path is the specifier.
	External
)

// A Graph is the modules of one build.
type Graph struct {
	Modules []Module
	Entries []Entry
}

// An Entry is a module that a bundle starts from.
type Entry struct {
	Module ModuleID
	Name   string
	// IsNamed reports that the user chose the name.
	IsNamed bool
	// IsEmitted reports that a plugin added the entry. Its file is named as chunks are.
	IsEmitted bool
	// FileName, if not empty, is its file's name, whatever the patterns say.
	FileName  string
	Signature Signature
}

// A Signature says how faithfully an entry's file keeps its exports.
type Signature string

// The signatures, which are the values of Rollup's preserveEntrySignatures.
const (
	SignatureStrict         Signature = ""                // exactly the entry's exports
	SignatureExportsOnly    Signature = "exports-only"    // strict, unless the entry exports nothing
	SignatureAllowExtension Signature = "allow-extension" // others may be added
	SignatureNone           Signature = "none"            // none need be kept
)

// A Module is a source and its place in one graph.
type Module struct {
	*Source
	Kind Kind
	// Targets runs parallel to Requests.
	Targets []ModuleID
	// Package is nil outside any package.
	Package *resolve.Package
	// ExternalAttributes is the "with" clause of an external's imports, as written.
	ExternalAttributes string
	// SyntheticExports, if not empty, names the export whose properties stand in for missing exports.
	SyntheticExports string
	// Context, if not empty, is the expression that top-level "this" stands for.
	Context string
}

// A Source is a file, parsed, analyzed and lowered. Only ES and CommonJS
// modules have text; the others have an Info with no tree.
type Source struct {
	// ID is the module's name for plugins: Path and any "?query", unless a plugin chose another.
	ID string
	// Path is absolute, unless the module [IsVirtual]. File.Path is for people, and tells modules apart.
	Path string
	File *diag.File
	*analyze.Info

	// Size is the length of the file on disk.
	Size int
	// untraced and traced are the two results of [Source.Mapped].
	untraced *sourcemap.Source
	traced   func() (*sourcemap.Source, error)
	// mapComment names the file's own map, and mapFile is its path, if it has one.
	mapComment syntax.Span
	mapFile    string
	// matches counts the last Requests, which are for files that fit a pattern.
	matches int
	// declarationFiles were searched for the const enums that it imports.
	declarationFiles []string

	IsJSON, IsTypeScript bool
	// IsStandIn reports generated text that stands for a file of another kind.
	// That is the place of a Sheet, the names of a CSS module, or a file's text or bytes.
	IsStandIn, IsSheetNames bool
	Sheet                   *css.Sheet
	// IsInstalled reports a file under node_modules.
	IsInstalled bool

	// isMarkedES reports that Node would take it for an ES module without looking inside.
	isMarkedES bool
	messages   []*diag.Message
}

// HasText reports whether the module has a source text.
func (m *Module) HasText() bool { return m.Tree != nil }

// Dependencies iterates over the targets of static imports, in source order.
func (m *Module) Dependencies() iter.Seq[ModuleID] {
	return func(yield func(ModuleID) bool) {
		for i, target := range m.Targets {
			if m.Requests[i].Kind == analyze.StaticImport && target != NoModule && !yield(target) {
				return
			}
		}
	}
}

// BareImports iterates over the modules that one imports only for their effects.
func (m *Module) BareImports() iter.Seq[ModuleID] {
	return func(yield func(ModuleID) bool) {
		for i, target := range m.Targets {
			request := &m.Requests[i]
			if request.Kind == analyze.StaticImport && target != NoModule && m.Tree.At(request.Node).Is(syntax.Bare) && !yield(target) {
				return
			}
		}
	}
}

// DynamicImports iterates over the calls of import() that have a target.
func (m *Module) DynamicImports() iter.Seq2[*analyze.Request, ModuleID] {
	return func(yield func(*analyze.Request, ModuleID) bool) {
		for i, target := range m.Targets {
			if m.Requests[i].Kind == analyze.DynamicImport && target != NoModule && !yield(&m.Requests[i], target) {
				return
			}
		}
	}
}
