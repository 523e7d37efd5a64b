package minify

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// keepFunctionNames keeps the name of each function and class whose "name"
// property can be read, which it can unless the function is only ever called.
func (f *file) keepFunctionNames() {
	c := f.findConfinement()
	keep := func(symbol scope.SymbolID) {
		if !strings.HasPrefix(f.Name(symbol), analyze.GeneratedPrefix) {
			f.variables[symbol].keepsName = true
		}
	}
	for _, naming := range f.Namings {
		if !c.holds(f.Tree.Unwrap(naming.Value)) {
			keep(f.Symbol(naming.Use))
		}
	}
	for _, id := range f.ScopeNodes {
		if n := f.at(id); (n.Kind == syntax.FunctionDecl || n.Kind == syntax.FunctionExpr) && n.A != none && !c.holds(id) {
			keep(f.symbol(n.A))
		}
	}
	for id := range f.Scopes.Symbols {
		switch symbol := scope.SymbolID(id); f.Scopes.Symbols[id].Declaration {
		case scope.OwnName:
			if f.kind(f.Facts[id].Node) != syntax.FunctionExpr {
				f.variables[id].keepsName = true
			}
		case scope.Class:
			if !f.isWorthAnAlias(symbol) || c.defaultClass == f.Facts[id].Node {
				f.variables[id].keepsName = true
			}
		}
	}
}

// isWorthAnAlias reports whether a class is used enough to pay for a second, short name:
//
//	let a = class Vector3 {};
func (f *file) isWorthAnAlias(class scope.SymbolID) bool {
	return int(f.variables[class].uses-1)*(len(f.Name(class))-2) > 150
}

// A confinement knows which functions no code can get hold of.
type confinement struct {
	*file
	// escapes reports, by symbol, a use that does more than call the variable's value.
	escapes []bool
	// isPutAway holds the expressions that are called on the spot, or go only into a variable that does not escape.
	isPutAway map[nodeID]bool
	// readsCallee reports that a sloppy function may take itself from its arguments.
	readsCallee bool
	// defaultClass is the declaration after "export default", which has no room for an alias.
	defaultClass nodeID
}

func (f *file) findConfinement() *confinement {
	c := &confinement{file: f, escapes: make([]bool, len(f.variables)), isPutAway: make(map[nodeID]bool)}
	for i := range f.Uses {
		symbol := f.Symbol(analyze.UseID(i))
		c.escapes[symbol] = c.escapes[symbol] || f.variables[symbol].isShared || f.letsEscape(&f.Uses[i])
	}
	for _, export := range f.Exports {
		c.escapes[export.Symbol] = true
	}
	var stores []*node
	for i := range f.parsed {
		switch n := &f.parsed[i]; n.Kind {
		case syntax.Declarator, syntax.Default:
			stores = append(stores, n)
		case syntax.Expression: // Elsewhere, the value of an assignment goes on.
			if f.kind(n.A) == syntax.Assign {
				stores = append(stores, f.at(n.A))
			}
		case syntax.Assign:
			if n.Op >= syntax.OpAndAssign { // a ||= b gives what a was.
				c.escapes[f.symbol(f.Tree.Unwrap(n.A))] = true
			}
		case syntax.Call:
			c.putAway(n.A)
		case syntax.Member:
			c.readsCallee = c.readsCallee || f.code[n.C:n.End] == "callee"
		case syntax.ExportDefault:
			c.defaultClass = n.A
		}
	}
	for _, store := range stores {
		if symbol := f.symbol(store.A); symbol != 0 && !c.escapes[symbol] {
			c.putAway(store.B)
		}
	}
	return c
}

func (c *confinement) putAway(value nodeID) {
	if value = c.Tree.Unwrap(value); isFunction(c.kind(value)) {
		c.isPutAway[value] = true
	}
}

// holds reports whether a node is a function that is only ever called.
func (c *confinement) holds(id nodeID) bool {
	n := c.at(id)
	if n.Kind == syntax.Arrow {
		return c.isPutAway[id]
	}
	return (n.Kind == syntax.FunctionDecl || c.isPutAway[id]) && (n.A == none || !c.escapes[c.symbol(n.A)]) && (n.Is(syntax.Strict) || !c.readsCallee)
}

// letsEscape reports whether a use may hand the variable's value to other code.
func (f *file) letsEscape(use *analyze.Use) bool {
	if use.Outer == use.Node {
		return !use.Is(analyze.Declared | analyze.Called | analyze.Probed | analyze.Written)
	}
	if member := f.at(use.Outer); use.Is(analyze.Called) && member.Kind == syntax.Member && member.A == use.Node {
		name := f.code[member.C:member.End]
		return name != "call" && name != "apply"
	}
	return true
}
