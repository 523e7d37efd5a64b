package analyze

import (
	"sort"
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Draft is an [Info] that loading may still add to, as TypeScript's erasure does.
type Draft struct{ *Info }

// Finish outlines the module for tree shaking. Nothing may change it after that.
func (d Draft) Finish() *Info {
	d.outline()
	return d.Info
}

// NewSymbol declares a variable for generated code. Its name is base, or like
// it, and is nowhere else in the module.
func (d Draft) NewSymbol(base string, in scope.ID) scope.SymbolID {
	d.Facts = append(d.Facts, eval.Fact{Reassigned: true})
	return d.Scopes.Add(d.unusedName(base), scope.Var, in)
}

// Rename gives a symbol a name that is nowhere else in the module.
func (d Draft) Rename(symbol scope.SymbolID) {
	d.Scopes.Rename(symbol, d.unusedName(d.Name(symbol)))
	d.Facts[symbol].Renamed, d.HasRenamed = true, true
}

func (d Draft) unusedName(base string) scope.Name {
	names := &d.Tree.Names
	taken := func(name string) bool { _, found := names.Lookup(name); return found }
	name := base
	if taken(name) {
		// The suffixes in use are mostly 1 to n, so bisecting finds a free one quickly.
		suffixed := func(n int) string { return base + "$" + strconv.Itoa(n+1) }
		name = suffixed(sort.Search(2*names.Len(), func(n int) bool { return !taken(suffixed(n)) }))
		d.ReservedNames = append(d.ReservedNames, name)
	}
	return scope.Name(names.Intern(name))
}

// Redirect makes a use stand for a property of another symbol.
func (d Draft) Redirect(use UseID, object scope.SymbolID, key string) {
	if d.Properties == nil {
		d.Properties = map[UseID]string{}
	}
	d.Scopes.References[use].Symbol, d.Properties[use] = object, key
}
