// Package output makes the files of one output: it names them, has their code
// written and finished, hashes that, and adds source maps and assets.
//
// A file's name is part of the code that imports it, and its hash comes from
// its code. So names hold placeholders until all code is final.
package output

import (
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// Options describe an output's files. They have been checked, and have their defaults filled in.
type Options struct {
	// Dir is the absolute folder that the files' names start from.
	Dir string
	// FileName, if not empty, is the name of the first entry's file.
	FileName string
	// These are patterns: see [CheckPattern].
	EntryFileNames, ChunkFileNames, AssetFileNames string
	HashCharacters                                 HashCharacters
	// SanitizeFileName, if not nil, replaces the rule for what [name] may hold.
	SanitizeFileName func(string) string
	// NumbersBeforeEndings calls a second "a.min.js" "a2.min.js", as Rollup does, and not "a.min2.js".
	NumbersBeforeEndings bool

	Minify      bool
	NoKeepNames bool
	MangleProps *regexp.Regexp
	Addons      Addons
	Sourcemap   SourcemapOptions
	Hooks       Hooks
	// Release, if not nil, is called once the modules' trees are needed no more, if much work is still to come.
	Release func()
	// Cache may be nil.
	Cache *render.Cache
}

// Addons are the user's text. Banner and Footer stand outside the format's wrapper, Intro and Outro inside it.
type Addons struct {
	Banner, Footer, Intro, Outro string
}

// Hooks let plugins and functions in a config take part. Any may be nil. They
// get many chunks at once, and answer for each in order. An error ends the output.
type Hooks struct {
	// FileNames may choose what chunks are named after, before they have a FileName.
	FileNames func([]*Chunk) ([]FileNames, error)
	// AssetFileName gives the pattern for one asset, in place of [Options.AssetFileNames].
	AssetFileName func(name string, content []byte) string
	// Addons replaces [Options.Addons]. The modules have their text by then.
	Addons func([]*Chunk) ([]Addons, error)
	// RenderChunks may change the code, between lowering and minifying. It returns unchanged code as it is.
	RenderChunks func(chunks []*Chunk, codes []string) ([]Rendered, error)
	// AugmentHash gives more text for the hashes to cover, once the code is finished.
	AugmentHash func([]*Chunk) ([]string, error)
	// MapSources renames the sources of the map at an absolute path, and picks those for debuggers to ignore.
	MapSources func(sources []string, mapPath string) (renamed []string, ignored []bool, err error)
}

// A Bundle is the files of one output. Add what it holds, then call [Bundle.Generate].
type Bundle struct {
	// Chunks starts with the entries' files, in the entries' order. Generate takes out those of entries that are style sheets.
	Chunks []*Chunk
	Sheets []*Sheet
	Assets []*Asset

	options  Options
	log      *diag.Log
	programs []formatted
	// uses counts the requests for each file name, in lower case.
	uses         map[string]int
	placeholders placeholders
	// assets holds the Assets by their content.
	assets     map[digest]*Asset
	assetMutex sync.Mutex
}

// A formatted is the files of one program, with the options that they were made with.
type formatted struct {
	*format.Bundle
	options *format.Options
}

// New returns an empty bundle.
func New(options Options, log *diag.Log) *Bundle {
	return &Bundle{options: options, log: log, uses: map[string]int{}, assets: map[digest]*Asset{}}
}

// AddProgram adds a file for each chunk of a program, and returns them with their preliminary names.
func (b *Bundle) AddProgram(program render.Program, options format.Options) ([]*Chunk, error) {
	return b.addProgram(program, options, "")
}

// AddWorker adds the one file of a worker's program, named as chunks are, but with the given ending.
func (b *Bundle) AddWorker(program render.Program, options format.Options, extension string) (*Chunk, error) {
	chunks, err := b.addProgram(program, options, extension)
	chunks[0].Chunk.IsEntry = false // Consumers do not import it.
	return chunks[0], err
}

func (b *Bundle) addProgram(program render.Program, options format.Options, extension string) ([]*Chunk, error) {
	options.ShortIDs = b.options.Minify
	files := format.New(program, options, b.log)
	chunks := make([]*Chunk, len(files.Files))
	for i, file := range files.Files {
		chunks[i] = &Chunk{File: file, program: program, format: &options, siblings: chunks, extension: extension}
	}
	if b.log.Failed() {
		return chunks, nil
	}
	err := b.nameChunks(chunks)
	b.Chunks, b.programs = append(b.Chunks, chunks...), append(b.programs, formatted{files, &options})
	return chunks, err
}

// Generate gives the chunks their code, final names and maps. It returns the error
// of a hook, and logs any other. After either, the bundle is of no use.
func (b *Bundle) Generate() error {
	for _, stage := range []func() error{b.renderModules, b.assemble, b.finish, b.hash, b.finishSheets, b.addMaps} {
		if b.log.Failed() {
			break
		}
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bundle) renderModules() error {
	maps := format.MapsWithSources
	if b.options.Sourcemap.Mode == "" {
		maps = format.NoMaps
	} else if b.options.Sourcemap.ExcludeSources {
		maps = format.MapsWithoutSources
	}
	for _, program := range b.programs {
		program.RenderModules(maps, b.isParsedAgain(program.options), b.options.Cache)
	}
	return nil
}

func (b *Bundle) assemble() error {
	addons, err := ask(b.options.Hooks.Addons, b.Chunks, b.options.Addons)
	if err != nil {
		return err
	}
	parallel.Each(len(b.Chunks), func(_, i int) {
		c := b.Chunks[i]
		c.addons = addons[i]
		c.text = c.Assemble(c.addons.Intro, c.addons.Outro)
		c.RuntimeSize = c.text.SizeOf(rope.Runtime)
	})
	return nil
}

// ask returns a hook's answer for each chunk, or the same one for all if there is no hook.
func ask[T any](hook func([]*Chunk) ([]T, error), chunks []*Chunk, fallback T) ([]T, error) {
	if hook == nil {
		return slices.Repeat([]T{fallback}, len(chunks)), nil
	}
	return hook(chunks)
}

// Path returns the absolute path of one of the bundle's files.
func (b *Bundle) Path(fileName string) string {
	return filepath.Join(b.options.Dir, filepath.FromSlash(fileName))
}

func (b *Bundle) refuse(format string, args ...any) *diag.Message {
	return b.log.Errorf(nil, diag.WholeFile, format, args...).As(diag.InvalidOption)
}
