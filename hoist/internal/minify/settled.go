package minify

import (
	"cmp"
	"math"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// never is a place after all code.
const never = syntax.Pos(math.MaxInt32)

// findSettledUses finds the uses that cannot run before their variable has its
// value, and where that value is final. Such a read can be moved or replaced.
//
// Code cannot run before control has got to its place, with one exception: a
// function declaration is hoisted, so it runs no earlier than its first mention.
func (f *file) findSettledUses() {
	hosts, isHoisted := f.findHosts()
	firstMention := f.findFirstMentions(hosts, isHoisted)
	settledFrom := f.findSettlingPlaces()
	f.settled = make([]bool, len(f.Uses))
	for i := range f.Uses {
		runsFrom := f.Uses[i].Start
		if hosts[i] != 0 {
			runsFrom = firstMention[hosts[i]]
		}
		from := settledFrom[f.Symbol(analyze.UseID(i))]
		f.settled[i] = from != never && from <= runsFrom
	}
}

// findHosts returns, by use, the function declaration around it that is in the
// same scope as its variable, if there is one. It also marks all such functions.
func (f *file) findHosts() (hosts []scope.SymbolID, isHoisted []bool) {
	hosts, isHoisted = make([]scope.SymbolID, len(f.Uses)), make([]bool, len(f.variables))
	declaredAs := make([]scope.SymbolID, len(f.ScopeNodes))
	for id, function := range f.ScopeNodes {
		if n := f.at(function); n.Kind == syntax.FunctionDecl {
			declaredAs[id] = cmp.Or(f.symbol(n.A), f.Default)
			isHoisted[declaredAs[id]] = true
		}
	}
	for i, reference := range f.Scopes.References {
		home := f.Scopes.Symbols[reference.Symbol].Scope
		for in := reference.Scope; in != home && home != scope.Outside; in = f.Scopes.Scopes[in].Parent {
			if function := declaredAs[in]; function != 0 && f.Scopes.Symbols[function].Scope == home {
				hosts[i] = function
			}
		}
	}
	return hosts, isHoisted
}

// findFirstMentions returns, by symbol, the first place from which code can get to a hoisted function.
func (f *file) findFirstMentions(hosts []scope.SymbolID, isHoisted []bool) []syntax.Pos {
	mentions := make(map[scope.SymbolID][]scope.SymbolID)
	for i, reference := range f.Scopes.References {
		if hosts[i] != 0 && isHoisted[reference.Symbol] {
			mentions[hosts[i]] = append(mentions[hosts[i]], reference.Symbol)
		}
	}
	firstMention := slices.Repeat([]syntax.Pos{never}, len(f.variables))
	var stack []scope.SymbolID
	mention := func(function scope.SymbolID, at syntax.Pos) {
		for stack = append(stack, function); len(stack) > 0; {
			function, stack = stack[len(stack)-1], stack[:len(stack)-1]
			if at < firstMention[function] {
				firstMention[function] = at
				stack = append(stack, mentions[function]...)
			}
		}
	}
	for id, v := range f.variables {
		if v.isShared {
			mention(scope.SymbolID(id), 0)
		}
	}
	// In a cycle, an importer can call an exported function before this module runs.
	if slices.ContainsFunc(f.Requests, func(r analyze.Request) bool { return r.Kind == analyze.StaticImport }) {
		for _, export := range f.Exports {
			mention(export.Symbol, 0)
		}
	}
	for i := range f.Uses {
		if use, symbol := &f.Uses[i], f.Symbol(analyze.UseID(i)); hosts[i] == 0 && isHoisted[symbol] && !use.Is(analyze.Declared|analyze.Exported) {
			mention(symbol, use.Start)
		}
	}
	return firstMention
}

// findSettlingPlaces returns, by symbol, the place from which a variable has its final value.
func (f *file) findSettlingPlaces() []syntax.Pos {
	// A var may be declared in a branch or a loop. Those in a function's own list are not.
	runsOnce := make([]bool, len(f.variables))
	noteVars := func(first nodeID) {
		for _, statement := range f.list(first) {
			if statement.Kind == syntax.Variables {
				for id, declarator := range f.list(statement.A) {
					symbol := f.symbol(declarator.A)
					runsOnce[symbol] = f.Facts[symbol].Node == id
				}
			}
		}
	}
	noteVars(f.Tree.Body)
	for _, id := range f.ScopeNodes {
		if n := f.at(id); isFunction(n.Kind) && f.kind(n.C) == syntax.Block {
			noteVars(f.at(n.C).A)
		}
	}
	hasArguments := f.Lookup("arguments", scope.Top) != 0

	places := make([]syntax.Pos, len(f.variables))
	for id := range places {
		symbol, declaration := &f.Scopes.Symbols[id], f.at(f.Facts[id].Node)
		places[id] = never
		if f.Facts[id].Reassigned || f.variables[id].isShared {
			continue
		}
		switch symbol.Declaration {
		case scope.FunctionName:
			places[id] = 0
		case scope.Parameter:
			if declaration.Is(syntax.Strict) || !hasArguments { // Sloppy code can assign it as arguments[0].
				places[id] = f.at(declaration.C).Start
			}
		case scope.Let, scope.Const, scope.Class:
			// A switch can jump over a declaration, and the object of a for-of loop runs before it.
			if home := f.kind(f.ScopeNodes[symbol.Scope]); home != syntax.Switch && home != syntax.ForIn && home != syntax.ForOf {
				places[id] = declaration.End
			}
		case scope.Var:
			if runsOnce[id] {
				places[id] = declaration.End
			}
		}
	}
	return places
}

func isFunction(kind syntax.Kind) bool {
	return kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow
}
