// Package minify makes a finished output file small.
//
// It works on the file and not on its modules, so wrappers, runtime and lowered
// code shrink by the same rules as the author's, under one true scope tree. It
// decides which names must stay, rewrites the tree into shorter forms, shortens
// the other names, and prints.
package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Goal says how a file is loaded.
type Goal uint8

const (
	// Module is an ES module.
	Module Goal = iota
	// CommonJS is the body of Node's module function.
	CommonJS
	// Script is a classic script, whose top-level names are globals.
	Script
	// Universal is a script that Node may load as CommonJS too.
	Universal
)

// Options describe a file.
type Options struct {
	Goal Goal
	// ES5 keeps newer syntax from being brought in.
	ES5 bool
	// Verbatim holds stretches between statements, in order, that are copied
	// unread. Any word in them may be a use of a variable.
	Verbatim []syntax.Span
	// Trace makes the result remember where each of its tokens comes from.
	Trace bool
}

// A Result is a minified file.
type Result struct {
	Code []byte

	source string
	marks  []mark
}

// A mark says where the token at an offset of the result comes from.
type mark struct {
	offset int32
	origin syntax.Pos
	// nameEnd is the end of the identifier at origin, if the token is its new name.
	nameEnd syntax.Pos
}

// Minify returns the short form of a file, or says where it is not JavaScript.
func Minify(code string, options Options) (*Result, *syntax.Error) {
	f, err := read(code, options)
	if err != nil {
		return nil, err
	}
	f.findSharedVariables()
	f.keepFunctionNames()
	f.findSettledUses()
	f.inlineConstants()
	f.placeExports()
	body := simplify(f)
	f.shortenNames()
	return write(f, body), nil
}

// read parses and binds a file, with an empty statement for each verbatim stretch.
func read(code string, options Options) (*file, *syntax.Error) {
	text := append(make([]byte, 0, len(code)+1), code...) // The parser wants a spare byte.
	for _, span := range options.Verbatim {
		for i := span.Start; i < span.End; i++ {
			text[i] = ' '
		}
		text[span.Start] = ';'
	}
	goal := syntax.GoalCommonJS
	if options.Goal == Module {
		goal = syntax.GoalModule
	}
	tree, err := new(syntax.Parser).Parse(text, syntax.Options{Goal: goal})
	if err != nil {
		return nil, err
	}
	// What the analysis could object to, a name declared twice, fails alike under any spelling.
	info := new(analyze.Analyzer).Analyze(tree, &diag.File{Text: code}, analyze.Options{}, new(diag.Log))
	return newFile(code, info, options), nil
}

// Run returns the mappings of a traced result. The source's text is the file that was minified.
func (r *Result) Run(source *sourcemap.Source) sourcemap.Run {
	var b sourcemap.Builder
	b.Reset(source)
	code, done := string(r.Code), int32(0)
	for _, m := range r.marks {
		b.Advance(code[done:m.offset])
		b.Mark(m.origin, r.source[m.origin:max(m.origin, m.nameEnd)])
		done = m.offset
	}
	b.Advance(code[done:])
	return b.Finish()
}

// SizeOf returns how many bytes of a traced result come from the given spans, which are in order and apart.
func (r *Result) SizeOf(spans []syntax.Span) int {
	size, end := 0, len(r.Code)
	for _, m := range slices.Backward(r.marks) {
		if analyze.Covers(spans, m.origin) {
			size += end - int(m.offset)
		}
		end = int(m.offset)
	}
	return size
}

type Unit struct{}
