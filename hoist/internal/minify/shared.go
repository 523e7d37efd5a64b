package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// findSharedVariables marks what other code can reach by name: other scripts,
// Node, a direct eval, the object of a "with", and the verbatim text.
func (u *Unit) findSharedVariables() {
	if len(u.DynamicScopes) > 0 {
		u.own |= hasDynamicScope
	}
	var evals []scope.ID
	for _, call := range u.Evals {
		callee := u.Tree.Unwrap(u.Tree.Call(call).Callee)
		evals = append(evals, u.Scopes.References[u.UseOf(callee)].Scope)
	}
	u.shareAround(evals)
	if u.Tree.FirstSloppy != nil {
		u.shareThroughWith()
	}

	hasGlobalTop := !u.isRun && (u.Goal == Script || u.Goal == Universal)
	for id := scope.SymbolID(1); int(id) < len(u.variables); id++ {
		switch symbol := &u.Scopes.Symbols[id]; {
		case symbol.Tied != 0:
			u.share(id)
			u.share(symbol.Tied)
		case symbol.Scope == scope.Outside && !u.isRun:
			u.share(id)
			u.variables[id].marks |= isGlobal
		case symbol.Scope == scope.Top && hasGlobalTop, u.isImplicit(symbol), u.isNamedByVerbatim(id):
			u.share(id)
		}
	}
}

func (u *Unit) share(id scope.SymbolID) { u.variables[id].marks |= isShared | keepsName | escapes }

// shareAround marks all variables that can be seen from some scopes.
func (u *Unit) shareAround(scopes []scope.ID) {
	if len(scopes) == 0 {
		return
	}
	isOpen := make([]bool, len(u.Scopes.Scopes))
	for _, id := range scopes {
		for ; !isOpen[id]; id = u.Scopes.Scopes[id].Parent {
			isOpen[id] = true
		}
	}
	for id := scope.SymbolID(1); int(id) < len(u.variables); id++ {
		if isOpen[u.Scopes.Symbols[id].Scope] {
			u.share(id)
		}
	}
}

// shareWithEvals marks what the direct evals of the runs can see of the other units.
func (f *File) shareWithEvals() {
	var scopes []scope.ID
	for _, run := range f.runs {
		if len(run.Evals) > 0 {
			scopes = append(scopes, run.scope)
		}
	}
	f.root.shareAround(scopes)
}

// shareThroughWith marks the outer variables that the body of a "with" names, since each may mean a property.
func (u *Unit) shareThroughWith() {
	for i := range u.Tree.Nodes {
		if u.Tree.Nodes[i].Kind != syntax.With {
			continue
		}
		body := u.at(u.Tree.Nodes[i].With().Body).Span
		for use, end := u.UsesIn(body); use < end; use++ {
			if symbol := u.Symbol(use); !body.Contains(u.at(u.ScopeNodes[u.Scopes.Symbols[symbol].Scope]).Span) {
				u.share(symbol)
			}
		}
	}
}

// isImplicit reports whether a symbol's name means something even with no declaration.
func (u *Unit) isImplicit(symbol *scope.Symbol) bool {
	switch syntax.Name(symbol.Name) {
	case syntax.NameArguments, syntax.NameEval:
		return true
	case syntax.NameExports:
		// Node finds the exports of a UMD factory by this spelling.
		if u.Goal == Universal && u.isTopLevel && u.Scopes.Scopes[symbol.Scope].Parent == scope.Top {
			return true
		}
		fallthrough
	case syntax.NameModule, syntax.NameRequire, syntax.NameFilename, syntax.NameDirname:
		return u.Goal == CommonJS && !u.isRun && symbol.Scope == scope.Top
	}
	return false
}

// isNamedByVerbatim reports whether verbatim text in a symbol's scope may have its name.
func (u *Unit) isNamedByVerbatim(id scope.SymbolID) bool {
	if len(u.verbatimWords) == 0 || !u.verbatimWords[u.Name(id)] {
		return false
	}
	home := u.Scopes.Symbols[id].Scope
	for start := range u.Verbatim {
		if home == scope.Top && !u.isRun || u.at(u.ScopeNodes[home]).Contains(syntax.Span{Start: start, End: start + 1}) {
			return true
		}
	}
	return false
}
