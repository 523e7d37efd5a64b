package assets

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// A sheetFinder is the state of one [sheetsOf].
type sheetFinder struct {
	render.Program
	// isLoaded marks the modules in the files that the entry can load.
	isLoaded, isMet []bool
	// roots holds the entry, and the targets of the import() calls that have been met.
	roots  []graph.ModuleID
	sheets []*css.Sheet
}

// sheetsOf returns the sheets that an entry's live modules import, in the order of evaluation. Lazy ones come last.
func sheetsOf(program render.Program, entry graph.ModuleID, file *chunk.Chunk) []*css.Sheet {
	count := len(program.Modules)
	f := &sheetFinder{Program: program, isLoaded: make([]bool, count), isMet: make([]bool, count), roots: []graph.ModuleID{entry}}
	f.markLoaded(file, map[*chunk.Chunk]bool{})
	for i := 0; i < len(f.roots); i++ {
		f.visit(f.roots[i])
	}
	return f.sheets
}

func (f *sheetFinder) markLoaded(c *chunk.Chunk, isMet map[*chunk.Chunk]bool) {
	if c == nil || isMet[c] {
		return
	}
	isMet[c] = true
	for _, dependency := range c.Dependencies {
		f.markLoaded(dependency.Chunk, isMet)
	}
	for _, id := range slices.Concat(c.Steps, c.Defines) {
		f.isLoaded[id] = true
		for _, target := range f.Modules[id].DynamicImports() {
			f.markLoaded(f.Chunks.Lazy[target].Chunk, isMet)
		}
	}
}

// isDropped reports whether the entry does without a module, which may still live for another entry.
// A barrel is not included, but it matters if what it passes on does.
func (f *sheetFinder) isDropped(id graph.ModuleID) bool {
	live := &f.Live.Modules[id]
	return !live.IsIncluded && !live.Matters || live.IsSkippable && live.HasCode && !f.isLoaded[id]
}

func (f *sheetFinder) visit(id graph.ModuleID) {
	if f.isMet[id] {
		return
	}
	f.isMet[id] = true
	m, isDropped := &f.Modules[id], f.isDropped(id)
	if m.Sheet != nil && !isDropped {
		f.sheets = append(f.sheets, m.Sheet)
	}
	for target := range m.Dependencies() {
		// The names of a CSS module may be used through a module that goes.
		if other := &f.Modules[target]; !isDropped || other.Sheet == nil && (!other.IsSheetNames || f.isUsedThrough(id, target)) {
			f.visit(target)
		}
	}
	for i, target := range m.Targets {
		switch request := &m.Requests[i]; {
		case isDropped || target == graph.NoModule || request.Kind == analyze.StaticImport:
		case m.HasText() && !f.Live.Keeps(id, request.Span.Start):
		case request.Kind == analyze.Require:
			f.visit(target)
		case f.isLoaded[id]:
			f.roots = append(f.roots, target)
		}
	}
}

// isUsedThrough reports whether a module passes on names of another, which the entry loads.
func (f *sheetFinder) isUsedThrough(id, target graph.ModuleID) bool {
	m := &f.Modules[id]
	leadsThere := func(request analyze.RequestID) bool {
		return request != analyze.NoRequest && m.Targets[request] == target
	}
	return f.isLoaded[target] && (slices.ContainsFunc(m.Stars, leadsThere) ||
		slices.ContainsFunc(m.Exports, func(export analyze.Export) bool { return leadsThere(export.From.Request) }))
}
