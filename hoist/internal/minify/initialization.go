package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// linkInitialization works out, for the whole file, which reads come after their variable has its value.
func (f *File) linkInitialization() {
	root, whole := f.root, f.root.initialization
	graph := eval.NewMentionGraph(len(root.variables))
	edges := 0
	for _, run := range f.runs {
		edges += len(run.mentionedIn)
	}
	graph.Grow(edges + edges/8)
	mention := func(reference scope.Reference, at syntax.Pos) {
		if holder := whole.Holder(reference); holder != 0 {
			graph.MentionIn(reference.Symbol, holder)
		} else {
			graph.MentionAt(reference.Symbol, at)
		}
	}
	for symbol := range scope.SymbolID(len(root.variables)) {
		// In a cycle, an importer can call an exported function before this module runs.
		if v := &root.variables[symbol]; v.has(isShared) || v.has(isExported) && f.traits&hasImport != 0 || root.HasAlias(symbol) {
			graph.MentionAt(symbol, 0)
		}
	}
	for i := range root.Uses {
		if use := &root.Uses[i]; !root.isStub(use.Node) && !use.Is(analyze.Declared|analyze.Exported) {
			mention(root.Scopes.References[i], use.Start)
		}
	}
	for _, run := range f.runs {
		for i, link := range run.links {
			if !run.isBeside(link) {
				mention(scope.Reference{Symbol: link.outer, Scope: run.scope}, run.span.Start)
				continue
			}
			graph.MentionAt(link.outer, run.mentionedAt[i])
			if run.Scopes.Symbols[link.symbol].Scope == scope.Top {
				whole.InitializedAt[link.outer] = run.initialization.InitializedAt[link.symbol]
			}
		}
		for _, m := range run.mentionedIn {
			graph.MentionIn(run.links[m.used].outer, run.links[m.holder].outer)
		}
	}
	whole.MentionedAt = graph.Earliest()
}

// learnInitialization gives a run its part of what [File.linkInitialization] has found.
func (u *Unit) learnInitialization() {
	whole := u.root.initialization
	for _, link := range u.links {
		from := whole.InitializedAt[link.outer]
		if !u.isBeside(link) { // What holds for the start of the run holds for all of it.
			from = eval.Never
			if whole.IsInitialized(scope.Reference{Symbol: link.outer, Scope: u.scope}, u.span.Start) {
				from = 0
			}
		}
		u.initialization.InitializedAt[link.symbol] = from
		u.initialization.MentionedAt[link.symbol] = whole.MentionedAt[link.outer]
	}
}

// isBeside reports whether a linked variable is declared in the list that the run is part of, and not further out.
func (u *Unit) isBeside(link link) bool { return u.root.Scopes.Symbols[link.outer].Scope == u.scope }
