// Package css bundles style sheets.
//
// It knows the grammar that all of CSS shares: blocks, at-rules, selectors and
// declarations. What it need not understand passes through, so the output is
// the author's text. A sheet is a list of tokens, on which the parser notes
// what the writer has to drop, rename or rewrite.
package css

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Sheet is a parsed style sheet. Whoever loads it fills in where its references lead.
type Sheet struct {
	File *diag.File
	// The loader sets these: the absolute path, the length on disk, and the text as source maps know it.
	Path   string
	Size   int
	Mapped func(*diag.Log) *sourcemap.Source

	Imports      []Import
	URLs         []URL
	Compositions []Composition
	// MapComment names the sheet's own source map, whose address is MapURL.
	MapComment syntax.Span
	MapURL     string

	tokens []token
	// suffix ends each local name of a CSS module, and locals holds those names, in source order.
	suffix  string
	locals  []string
	isLocal map[string]bool
	// composes holds the Compositions of each class, by index.
	composes map[string][]int
	// constants holds what @value and :export define, in that order, and values the former by name.
	constants []constant
	values    map[string]constant

	// layers holds the top-level @layer rules that have names.
	layers []layerRule
	// namespaces holds the @namespace rules, which must stand before all other rules of a bundle.
	namespaces []namespaceRule

	hasCharset, hasAnonymousLayer, hasImportant bool
}

func newEmptySheet() *Sheet { return &Sheet{tokens: make([]token, 1)} }

// A Reference is a URL in a sheet.
type Reference struct {
	// Address has its CSS escapes decoded.
	Address string
	Span    syntax.Span

	token int32
}

// An Import is an @import rule.
type Import struct {
	Reference
	// Target is nil if the rule is left to the browser.
	Target *Sheet

	conditions
	rule tokenRange
}

// A URL is a url() in a declaration, or a string in image-set().
type URL struct {
	Reference
	// Path is the file that it names, or empty if the URL stays as it is.
	Path string
	// Suffix is the "?query#fragment" after the file's name.
	Suffix string
}

// A Composition is one name in a "composes" declaration of a CSS module, or one that @value imports.
type Composition struct {
	Name string
	Span syntax.Span
	// From has no Address if the name is the sheet's own, or a global one.
	From    Reference
	Target  *Sheet
	IsValue bool

	isGlobal bool
}

// A layerRule is the list of names in an @layer rule.
type layerRule struct {
	token int32
	names string
}

// A namespaceRule is an @namespace rule. That of the default namespace has no prefix.
type namespaceRule struct {
	prefix, text string
	span         syntax.Span
}
