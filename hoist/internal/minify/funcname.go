package minify

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A confinement tells which functions no code can get hold of, so that nobody can read their names.
type confinement struct {
	// stored holds the function expressions that are called on the spot or go straight into a variable, by ID.
	stored []storedFunction
}

// A storedFunction is one whose value goes nowhere but into a variable. That is 0 if it is called on the spot.
type storedFunction struct {
	function nodeID
	variable scope.SymbolID
}

func (u *Unit) surveyFunctions() {
	for i := range u.Tree.Nodes {
		switch n := &u.Tree.Nodes[i]; n.Kind {
		case syntax.Declarator:
			u.noteStore(n.Declarator().Target, n.Declarator().Value)
		case syntax.Default:
			u.noteStore(n.Assign().Target, n.Assign().Value)
		case syntax.Expression: // Elsewhere, the value of an assignment goes on.
			if assign := u.Tree.Assign(n.Expression().Value); assign.Kind == syntax.Assign {
				u.noteStore(assign.Target, assign.Value)
			}
		case syntax.Assign:
			if symbol := u.symbol(u.Tree.Unwrap(n.Assign().Target)); n.Op >= syntax.OpAndAssign && symbol != 0 {
				u.variables[symbol].marks |= escapes // a ||= b gives what a was.
			}
		case syntax.Call:
			if callee := u.Tree.Unwrap(n.Call().Callee); isFunction(u.kind(callee)) {
				u.stored = append(u.stored, storedFunction{callee, 0})
			}
		case syntax.Member:
			if u.Goal != Module && u.Tree.Source[n.Member().NameStart:n.End] == "callee" {
				u.own |= readsCallee
			}
		}
	}
	slices.SortFunc(u.stored, func(a, b storedFunction) int { return int(a.function - b.function) })
}

func (u *Unit) noteStore(target, value nodeID) {
	value = u.Tree.Unwrap(value)
	if isFunction(u.kind(value)) && u.symbol(target) != 0 {
		u.stored = append(u.stored, storedFunction{value, u.symbol(target)})
	}
}

// letsEscape reports whether a use may hand the variable's value to other code.
func (u *Unit) letsEscape(use *analyze.Use) bool {
	if use.Outer == use.Node {
		return !use.Is(analyze.Declared|analyze.Called|analyze.Probed|analyze.Written) && !u.isStub(use.Node)
	}
	if member := u.Tree.Member(use.Outer); use.Is(analyze.Called) && member.Kind == syntax.Member && member.Object == use.Node {
		name := u.Tree.MemberName(use.Outer)
		return name != "call" && name != "apply"
	}
	return true
}

// keepFunctionNames keeps the name of each function and class whose "name"
// property can be read, which it can unless the function is only ever called.
func (u *Unit) keepFunctionNames() {
	keep := func(symbol scope.SymbolID) {
		if !strings.HasPrefix(u.Name(symbol), analyze.GeneratedPrefix) {
			u.variables[symbol].marks |= keepsName
		}
	}
	for _, naming := range u.Namings {
		if !u.isOnlyCalled(u.Tree.Unwrap(naming.Value)) {
			keep(u.Symbol(naming.Use))
		}
	}
	for _, id := range u.ScopeNodes {
		switch n := u.at(id); {
		case (n.Kind == syntax.FunctionDecl || n.Kind == syntax.FunctionExpr) && n.Function().Name != none && !u.isOnlyCalled(id):
			keep(u.symbol(n.Function().Name))
		case n.Kind == syntax.ClassDecl && n.Class().Name != none && !u.isWorthAnAlias(u.symbol(n.Class().Name)):
			u.variable(n.Class().Name).marks |= keepsName
		}
	}
	for id, symbol := range u.Scopes.Symbols {
		if symbol.Declaration == scope.OwnName && u.kind(u.Facts[id].Node) != syntax.FunctionExpr {
			u.variables[id].marks |= keepsName
		}
	}
}

// isWorthAnAlias reports whether a class is used enough to pay for a second, short name:
//
//	let a = class Vector3 {};
func (u *Unit) isWorthAnAlias(class scope.SymbolID) bool {
	return int(u.variables[class].uses-1)*(len(u.Name(class))-2) > 150
}

// isOnlyCalled reports whether a node is a function that no code can get hold of.
func (u *Unit) isOnlyCalled(id nodeID) bool {
	n := u.Tree.Function(id)
	if n.Kind != syntax.FunctionDecl {
		i, isStored := slices.BinarySearchFunc(u.stored, id, func(s storedFunction, id nodeID) int { return int(s.function - id) })
		if !isStored || u.variables[u.stored[i].variable].has(escapes) {
			return false
		}
	}
	return n.Kind == syntax.Arrow || !u.variable(n.Name).has(escapes) && (n.Is(syntax.Strict) || u.traits&readsCallee == 0)
}
