// Package minify rewrites the trees of a finished file into shorter forms, and shortens its names.
//
// A large file comes as several units: a tree for each run of statements, and
// the root, which is the file without those. Each unit is bound, simplified and
// named by itself, on any core. Only the variables that units have in common are
// looked at serially, in the root: see link.go.
package minify

import (
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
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
	// Target limits the syntax that is brought in.
	Target compat.Target
	// NoKeepNames shortens the names of functions and classes even where they can be read.
	NoKeepNames bool
	// Verbatim holds the text of each [syntax.Verbatim], by its start. Any word in it may be a use of a variable.
	Verbatim map[syntax.Pos]string
}

// A File is the minifier's state for one file.
type File struct {
	Options
	workers []worker
	// verbatimWords holds the words of all verbatim text.
	verbatimWords map[string]bool

	// rootTree is nil until it is known. While runs are being bound, mutex guards it and its names.
	rootTree *syntax.Tree
	mutex    sync.Mutex

	root *Unit
	runs []*Unit
	// largestRun is the greatest number of nodes in a run.
	largestRun int
	// traits are those of all units.
	traits traits
}

// A worker holds the buffers that a core uses for one unit after another.
type worker struct {
	analyzer    analyze.Analyzer
	nodes       []node
	heights     []uint8
	linkIndexes []int32
	mentions    []mention
}

// NewFile begins a file.
func NewFile(options Options) *File {
	return &File{Options: options, workers: make([]worker, parallel.Workers()), verbatimWords: wordsOf(options.Verbatim)}
}

// BindRun finds out what can be known of a run by itself. Calls with different workers may overlap.
func (f *File) BindRun(worker int, tree *syntax.Tree, run syntax.Run) *Unit {
	tree.IsModule = tree.IsModule && run.IsTopLevel // In a function's body, functions are not lexical.
	u := &Unit{File: f, span: run.Span, isRun: true, isTopLevel: run.IsTopLevel}
	u.bind(tree, &f.workers[worker])

	// This would be the longest serial step, if it were left for the end.
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.rootTree != nil {
		u.internLinks()
	}
	return u
}

// SetRoot gives the root's tree. It may overlap with calls of [File.BindRun], which it speeds up.
func (f *File) SetRoot(tree *syntax.Tree) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.rootTree = tree
}

// Minify takes the file's runs, in order. It hands each tree to
// print once that is rewritten, on one of the workers of [parallel.Each]. Unit 0
// is the root, and the runs follow. A tree is good only during its call.
func (f *File) Minify(runs []*Unit, print func(worker, unit int, options printer.TightOptions)) {
	f.runs = runs
	f.bindRoot()
	units := append([]*Unit{f.root}, runs...)
	f.keepLicencesOnce(units)
	f.gather()
	f.linkInitialization()
	parallel.Each(len(runs), func(_, i int) {
		runs[i].learn()
		runs[i].learnInitialization()
		runs[i].decide()
	})
	f.root.decide()
	f.gather()
	f.root.placeExports()

	// The runs need the names that the root chooses.
	f.rootTree.Nodes = f.rootTree.Nodes[:f.root.stubs] // Their room is free now.
	f.root.simplify(nil)
	f.root.shortenNames()
	parallel.Each(len(units), func(worker, i int) {
		u := units[i]
		if u.isRun {
			u.learn()
			f.workers[worker].makeRoom(u)
			u.simplify(f.workers[worker].heights)
			u.shortenNames()
		}
		print(worker, i, printer.TightOptions{Target: f.Target, Rename: u.nameOf, Annotations: f.Goal == Module, Comments: u.licences})
	})
}

// decide takes the steps that need to know of all uses of a variable, and that change what other units know.
func (u *Unit) decide() {
	if !u.NoKeepNames {
		u.keepFunctionNames()
	}
	u.inlineConstants()
	u.findKeptNames()
}

func wordsOf(texts map[syntax.Pos]string) map[string]bool {
	words := map[string]bool{}
	for _, text := range texts {
		for word := range syntax.Words(text) {
			words[word] = true
		}
	}
	return words
}

// keepLicencesOnce drops each licence comment that repeats an earlier one.
func (f *File) keepLicencesOnce(units []*Unit) {
	first := map[string]syntax.Pos{}
	for _, u := range units {
		for _, span := range u.licences {
			if start, ok := first[u.Tree.Text(span)]; !ok || span.Start < start {
				first[u.Tree.Text(span)] = span.Start
			}
		}
	}
	for _, u := range units {
		u.licences = slices.DeleteFunc(u.licences, func(span syntax.Span) bool { return first[u.Tree.Text(span)] != span.Start })
	}
}
