package hoist

import "regexp"

// Options describe one build: what to read, and the outputs to make of it.
// Only Entries is required. Relative paths start at Dir.
type Options struct {
	// Dir is the working folder. The default is that of the process.
	Dir     string
	Entries []Entry
	// Outputs defaults to one zero Output: a flat ES module, in memory.
	Outputs []Output

	// External lists imports to leave as they are. "a" also covers "a/sub",
	// and "*" is a wildcard. Node's built-in modules are always external.
	External []string
	// ExternalPatterns leaves the imports whose specifier matches as they are.
	ExternalPatterns []*regexp.Regexp
	// ExternalPackages leaves the dependencies and peerDependencies of each
	// entry's package.json as imports.
	ExternalPackages bool

	Platform Platform
	// Conditions are further conditions for "exports" and "imports".
	Conditions []string
	// Alias replaces a specifier, or its leading path segments, before it is resolved.
	Alias map[string]string
	// TSConfig is the tsconfig.json for all sources. The default is the nearest one to each.
	TSConfig string

	Cycles      CyclePolicy
	NoTreeshake bool
	// FailOnWarnings makes a build with warnings fail, so that nothing is written.
	FailOnWarnings bool
	// Clean removes the other files from the outputs' folders, once all are written.
	// It refuses a folder that holds an input, a package.json or a TypeScript source.
	Clean bool
	// NoWrite keeps every file in memory, even if its output names a place for it.
	NoWrite bool

	// Plugins are asked in turn.
	Plugins []Plugin

	// Cache carries parsed modules from one build to the next.
	Cache *Cache
}

// An Entry is a module that a bundle starts from.
type Entry struct {
	Path string
	// Name is [name] in file-name patterns. The default is Path's base name without its extension.
	Name string
	// Source, if not nil, is the module's text, and Path need not exist.
	Source []byte
}

// An Output is one bundle of the entries. With neither File nor Dir it is one
// file that stays in memory: dynamic imports are inlined, and so is the source map.
type Output struct {
	File string
	Dir  string
	// EntryFileNames and ChunkFileNames are patterns under Dir, with [name],
	// [format], [hash] and [hash:N]. The defaults are "[name].js" and "[name]-[hash].js".
	EntryFileNames string
	ChunkFileNames string
	// AssetFileNames is a pattern for the files that are no code, with [name], [ext],
	// [extname] and the hashes. The default is "assets/[name]-[hash][extname]".
	AssetFileNames string

	InlineDynamicImports bool
	// PreserveModules writes one file for each module.
	PreserveModules bool
	// PreserveModulesRoot is a folder whose modules go straight into Dir. The
	// others are laid out from the deepest folder that holds them all.
	PreserveModulesRoot string

	Format Format
	Linker Linker
	Target Target
	Minify bool
	// NoKeepNames lets Minify shorten the names of functions and classes, which code can read.
	NoKeepNames bool
	// MangleProps, if not nil, shortens the unquoted property names that match, alike in all of the output's files.
	MangleProps *regexp.Regexp
	// Define replaces free identifiers and member chains with expressions.
	Define map[string]string

	// Name is the global of IIFE and UMD output. It may be dotted.
	Name string
	// Extend adds named exports to that global, if it exists, where they would replace it.
	Extend bool
	// Globals names the global behind each external, and makes those imports external.
	Globals  map[string]string
	Exports  Exports
	ESModule ESModule
	Interop  Interop

	Sourcemap               Sourcemap
	SourcemapExcludeSources bool

	// Banner and Footer stand outside the format's wrapper, Intro and Outro inside it.
	Banner, Footer, Intro, Outro string

	// DTS bundles each entry's type declarations into a file beside its code. If File
	// or EntryFileNames ends in .d.ts, .d.mts or .d.cts, the output holds only those.
	DTS bool

	// Report is a file, ending in .html or .json, that tells what is in the bundle and why.
	Report string
}

// A Platform chooses the conditions and main fields of packages.
type Platform string

// The platforms. The empty string means PlatformNeutral.
const (
	PlatformNeutral Platform = "neutral"
	PlatformNode    Platform = "node"
	PlatformBrowser Platform = "browser"
)

// A CyclePolicy says what an import cycle outside node_modules leads to.
type CyclePolicy string

// The cycle policies. The empty string means CyclesWarn.
const (
	CyclesWarn   CyclePolicy = "warn"
	CyclesError  CyclePolicy = "error"
	CyclesIgnore CyclePolicy = "ignore"
)

// A Format is the module system of an output.
type Format string

// The formats. The empty string means FormatES.
const (
	FormatES     Format = "es"
	FormatCJS    Format = "cjs"
	FormatIIFE   Format = "iife"
	FormatUMD    Format = "umd"
	FormatAMD    Format = "amd"
	FormatSystem Format = "system"
)

// A Linker is a way to join modules.
type Linker string

// The linkers. The empty string means LinkerFlat.
const (
	LinkerFlat  Linker = "flat"  // one scope
	LinkerTable Linker = "table" // a table of module functions, and a runtime
)

// A Target says what syntax an output may hold. It is an edition, from "es5" and
// "es2015" on, or engines with commas between them, such as "node18,safari15.4".
type Target string

// The newest and the oldest target. The empty string means TargetESNext.
const (
	TargetESNext Target = "esnext"
	TargetES5    Target = "es5"
)

// Exports says how formats other than FormatES and FormatSystem present an entry's exports.
type Exports string

// The export modes. The empty string means ExportsAuto.
const (
	ExportsAuto    Exports = "auto"    // ExportsDefault for a lone default export, else ExportsNamed
	ExportsDefault Exports = "default" // the default export itself
	ExportsNamed   Exports = "named"   // an object of all exports
	ExportsNone    Exports = "none"    // the entry must export nothing
	ExportsMerged  Exports = "merged"  // the default export, with the named ones attached
)

// ESModule says when an object of named exports is marked with __esModule.
type ESModule string

// The times to mark it. The empty string means ESModuleAuto.
const (
	ESModuleAuto   ESModule = "auto" // if it has a default export
	ESModuleAlways ESModule = "always"
	ESModuleNever  ESModule = "never"
)

// Interop says how formats other than FormatES and FormatSystem read an external's default export.
type Interop string

// The interop modes. The empty string means InteropDefault.
const (
	InteropDefault     Interop = "default"     // the whole required value, as in Node
	InteropAuto        Interop = "auto"        // its "default" property if it has __esModule
	InteropESModule    Interop = "esModule"    // always its "default" property
	InteropCompat      Interop = "compat"      // its "default" property if it has one
	InteropDefaultOnly Interop = "defaultOnly" // the whole required value, which has no named exports
)

// Sourcemap says where an output's source map goes. The empty string means none.
type Sourcemap string

// The places for a source map.
const (
	SourcemapFile   Sourcemap = "file"   // beside the code, which points to it
	SourcemapInline Sourcemap = "inline" // in the code
	SourcemapHidden Sourcemap = "hidden" // beside the code, which does not point to it
)
