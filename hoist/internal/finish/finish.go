// Package finish is the last stage of a file's code. It parses the rendered
// text, lowers the syntax that the target lacks, minifies, and prints.
//
// It works on the file and not on its modules, so only live code costs anything,
// and the bundler's own code follows the same rules as the author's. A large
// file is cut into units, each with a tree of its own, which the cores share.
package finish

import (
	"bytes"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Options describe a file, and what is to be done to it.
type Options struct {
	// Name is the file's, for messages about generated code.
	Name   string
	Goal   minify.Goal
	Target compat.Target
	// Properties holds new names for properties: see [Mangler].
	Properties map[string]string
	// Lower rewrites what the target lacks.
	Lower  bool
	Minify bool
	// NoKeepNames lets the minifier shorten the names of functions and classes.
	NoKeepNames bool
	Maps        bool
	// KeepTraces gives the result traces in place of runs.
	KeepTraces bool
	// UnitSize is about how many bytes a core takes at once. It has a default.
	UnitSize int32
}

// unitSizeFor returns the default size of units, which lets a tree fit in a core's own
// cache. A small file is soon done anyway, and with fewer units it gets a little shorter.
func unitSizeFor(fileSize int) int32 {
	if fileSize < 1<<20 {
		return 128 << 10
	}
	return 88 << 10
}

// A Result is a finished file.
type Result struct {
	// Text has runs if the options ask for maps.
	Text rope.Text
	// RuntimeSize counts the bytes of the runtime and the helpers.
	RuntimeSize int
}

// Run finishes a file whose parts have traces. The helpers of lowering go before
// the first part of the runtime, which may be empty. After an error, which it logs, the result is empty.
func Run(parts rope.Text, options Options, log *diag.Log) Result {
	f := read(parts, options, log)
	if f == nil {
		return Result{}
	}
	f.mangle() // It comes first, since lowering writes some names as strings.
	f.lower()
	if log.Failed() {
		return Result{}
	}
	// The minifier reasons from the order of the text, in which new nodes have no
	// place. So it takes over the trees only if they are as they were parsed.
	if options.Minify && slices.ContainsFunc(f.units, func(u *unit) bool { return u.parsed != nil }) {
		options.Properties, options.Lower = nil, false
		f = read(f.copy(false), options, log)
	}
	switch {
	case f == nil:
		return Result{}
	case options.Minify:
		parts = f.minify()
	default:
		parts = f.copy(!options.KeepTraces)
	}
	return Result{parts, int(f.runtimeSize.Load())}
}

// Text finishes a text that is its own source, and returns its code and, if the options ask for one, its map.
func Text(file *diag.File, options Options, log *diag.Log) (code string, sourceMap []byte) {
	input := origin.Input{File: file, Source: sourcemap.NewSource(file.Path, file.Text, nil)}
	result := Run(rope.Text{{Pieces: [][]byte{[]byte(file.Text)}, Traces: []origin.Trace{origin.Copied(input, 0, len(file.Text))}}}, options, log)
	if options.Maps {
		sourceMap = bytes.Join(sourcemap.Join(result.Text.Mappings(), sourcemap.Options{}), nil)
	}
	return result.Text.String(), sourceMap
}

// report logs a message about a span of the file, at the place in the sources that it comes from.
func (f *file) report(message diag.Message) {
	source, span := f.origins.Locate(message.Span)
	if source == nil {
		source = &diag.File{Path: f.Name, Text: f.text}
		message.Note("the place is in the bundle as it is without --target and --minify")
	}
	message.File, message.Span = source, span
	f.log.Add(message)
}

func (f *file) goal() syntax.Goal {
	if f.Goal == minify.Module {
		return syntax.GoalModule
	}
	return syntax.GoalCommonJS
}
