package eval

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An Initialization tells which reads of a variable cannot come before its declaration has run.
//
// Code does not run before control has got to its place, unless it is in a
// hoisted function. And the functions in a variable do not run before other
// code that runs has mentioned that variable:
//
//	const early = () => a, late = () => b;
//	const a = 1;
//	early();          // a is initialized; b would not be
//	const b = 2;
//	export { late };  // so both reads are safe
//
// Once made it no longer looks at the tree, and goroutines can share it. If
// the tree is only a part of a file, the caller corrects the exported fields.
type Initialization struct {
	scopes *scope.Table
	// InitializedAt holds, by symbol, the place from which it has its first value.
	InitializedAt []syntax.Pos
	// holders holds, by scope, the variable that is the only way to the function or class that the scope is.
	holders []holder
	// MentionedAt holds, by symbol, the first place from which code can get to a holder.
	MentionedAt []syntax.Pos
}

// A holder is a variable that is declared as a function, or as a [Literal] with functions in it.
type holder struct {
	symbol    scope.SymbolID
	isHoisted bool
}

// Never is a place after all code.
const Never = syntax.Pos(math.MaxInt32)

// Initialization analyzes the code in linear time. It needs each reference
// that can get at a variable's value, with its place, in source order. A symbol
// escapes if code outside the tree may use it at any time.
func (c *Code) Initialization(mentions iter.Seq2[scope.Reference, syntax.Pos], escapes func(scope.SymbolID) bool) *Initialization {
	in := &Initialization{scopes: c.Scopes, InitializedAt: c.findInitializations(), holders: c.findHolders()}
	in.findMentions(mentions, func(symbol scope.SymbolID) bool { return c.HasAlias(symbol) || escapes(symbol) })
	return in
}

// IsInitialized reports whether the declaration of a variable has run whenever a reference at a place does.
func (in *Initialization) IsInitialized(reference scope.Reference, at syntax.Pos) bool {
	from := in.InitializedAt[reference.Symbol]
	if from == Never || from == 0 {
		return from == 0
	}
	switch h := in.holderAround(reference); {
	case h.isHoisted:
		at = in.MentionedAt[h.symbol]
	case h.symbol != 0:
		at = max(at, in.MentionedAt[h.symbol])
	}
	return from <= at
}

// Holder returns the variable that is the only way to the code around a
// reference, if one is declared beside the variable that it means, or else 0.
func (in *Initialization) Holder(reference scope.Reference) scope.SymbolID {
	return in.holderAround(reference).symbol
}

// holderAround returns the holder of the code around a reference, if one is declared beside the variable.
func (in *Initialization) holderAround(reference scope.Reference) (found holder) {
	// What looks like a global may be declared by code beside the tree.
	home := max(in.scopes.Symbols[reference.Symbol].Scope, scope.Top)
	for id := reference.Scope; id > home; id = in.scopes.Scopes[id].Parent {
		if h := in.holders[id]; h.symbol != 0 && in.scopes.Symbols[h.symbol].Scope == home {
			found = h
		}
	}
	return found
}

func (in *Initialization) findMentions(mentions iter.Seq2[scope.Reference, syntax.Pos], escapes func(scope.SymbolID) bool) {
	isHolder := make([]bool, len(in.InitializedAt))
	for _, h := range in.holders {
		isHolder[h.symbol] = h.symbol != 0
	}
	graph := NewMentionGraph(len(in.InitializedAt))
	for symbol := range scope.SymbolID(len(isHolder)) {
		if isHolder[symbol] && escapes(symbol) {
			graph.MentionAt(symbol, 0)
		}
	}
	for reference, at := range mentions {
		if !isHolder[reference.Symbol] {
			continue
		}
		if h := in.holderAround(reference); h.symbol != 0 {
			graph.MentionIn(reference.Symbol, h.symbol)
		} else {
			graph.MentionAt(reference.Symbol, at)
		}
	}
	in.MentionedAt = graph.Earliest()
}

// HasAlias reports whether code can get at a variable's value without naming it:
//
//	{ function f() {} }              // in sloppy code, as an outer var
//	(function (f) { function f() {} })() // as arguments[0]
//	namespace N { export function f() {} } // as N.f
func (c *Code) HasAlias(symbol scope.SymbolID) bool {
	s := &c.Scopes.Symbols[symbol]
	return s.Tied != 0 || s.Declaration == scope.Parameter || c.Tree.Kind(c.ScopeNodes[s.Scope]) == syntax.Namespace
}

func (c *Code) findHolders() []holder {
	holders := make([]holder, len(c.ScopeNodes))
	for id, node := range c.ScopeNodes {
		if c.Tree.Kind(node) != syntax.FunctionDecl {
			continue
		}
		holders[id] = holder{c.Default, true}
		if name := c.Tree.Function(node).Name; name != syntax.None {
			holders[id].symbol = c.SymbolOf(name)
		}
	}
	judge := Evaluator{Code: c, Read: func(syntax.NodeID) Effect { return HasSideEffects }}
	for symbol := range scope.SymbolID(len(c.Facts)) {
		value := c.ValueOf(symbol)
		if c.mayHoldFunctions(value) && !c.Facts[symbol].Reassigned && c.Scopes.Symbols[symbol].Declaration != scope.OwnName && judge.Effect(value) == Literal {
			for id := range c.outermostScopes(c.Tree.At(value).Span) {
				holders[id] = holder{symbol: symbol}
			}
		}
	}
	return holders
}

func (c *Code) mayHoldFunctions(value syntax.NodeID) bool {
	switch c.Tree.Kind(value) {
	case syntax.FunctionExpr, syntax.Arrow, syntax.ClassDecl, syntax.ClassExpr, syntax.Object, syntax.Array:
		return true
	}
	return false
}

// outermostScopes iterates over the scopes in a span that lie in no other of them.
func (c *Code) outermostScopes(span syntax.Span) iter.Seq[scope.ID] {
	return func(yield func(scope.ID) bool) {
		spanOf := func(id scope.ID) syntax.Span { return c.Tree.At(c.ScopeNodes[id]).Span }
		after := func(id scope.ID, isPast func(scope.ID) bool) scope.ID {
			return id + scope.ID(sort.Search(len(c.ScopeNodes)-int(id), func(i int) bool { return isPast(id + scope.ID(i)) }))
		}
		id := after(scope.Top+1, func(id scope.ID) bool { return spanOf(id).Start >= span.Start })
		for int(id) < len(c.ScopeNodes) && span.Contains(spanOf(id)) && yield(id) {
			outer := id
			id = after(outer, func(id scope.ID) bool { return !c.Scopes.Encloses(outer, id) })
		}
	}
}

// findInitializations returns, by symbol, the place from which a variable has its first value.
func (c *Code) findInitializations() []syntax.Pos {
	places := slices.Repeat([]syntax.Pos{Never}, len(c.Facts))
	mayAssignArguments := c.Scopes.Lookup(scope.Name(syntax.NameArguments), scope.Top) != 0
	for id := range places {
		symbol, declaration := &c.Scopes.Symbols[id], c.Tree.At(c.Facts[id].Node)
		switch symbol.Declaration {
		case scope.FunctionName:
			places[id] = 0
		case scope.Parameter:
			// In sloppy code, arguments[0] = 1 changes a parameter unseen.
			if isFunction(declaration.Kind) && (declaration.Is(syntax.Strict) || !mayAssignArguments) {
				places[id] = c.Tree.At(declaration.Function().Body).Start
			}
		default:
			places[id] = c.placeOfLexical(scope.SymbolID(id))
		}
	}
	for id := range scope.ID(len(c.ScopeNodes)) {
		c.placeVars(c.statementsOf(id), places)
	}
	return places
}

// placeOfLexical returns the place from which a let, const or class has its value. For other symbols it is [Never].
func (c *Code) placeOfLexical(id scope.SymbolID) syntax.Pos {
	symbol := &c.Scopes.Symbols[id]
	if symbol.Declaration != scope.Let && symbol.Declaration != scope.Const && symbol.Declaration != scope.Class {
		return Never
	}
	// A switch can jump over a declaration, and the object of a for-of loop runs before it.
	if home := c.Tree.Kind(c.ScopeNodes[symbol.Scope]); home == syntax.Switch || home == syntax.ForIn || home == syntax.ForOf {
		return Never
	}
	return cmp.Or(c.Tree.At(c.Facts[id].Node).End, Never)
}

// FollowsDeclaration is a shortcut for [Initialization.IsInitialized] that needs no analysis.
// It knows the common case: the reference comes after the declaration, in no hoisted function.
func (c *Code) FollowsDeclaration(reference scope.Reference, at syntax.Pos) bool {
	symbol := &c.Scopes.Symbols[reference.Symbol]
	for id := reference.Scope; id > symbol.Scope; id = c.Scopes.Scopes[id].Parent {
		if c.Tree.Kind(c.ScopeNodes[id]) == syntax.FunctionDecl {
			return false
		}
	}
	if symbol.Declaration != scope.Var {
		return c.placeOfLexical(reference.Symbol) <= at
	}
	declarator, statement := c.Tree.At(c.Facts[reference.Symbol].Node), c.statementsOf(symbol.Scope)
	for steps := 0; statement != syntax.None && c.Tree.At(statement).End < declarator.End && steps < maxSteps; steps++ {
		statement = c.Tree.At(statement).Next
	}
	return c.Tree.Kind(statement) == syntax.Variables && c.Tree.At(statement).Contains(declarator.Span) && declarator.End <= at
}

// statementsOf returns those of the function or the file whose vars a scope holds, or [syntax.None].
func (c *Code) statementsOf(id scope.ID) syntax.NodeID {
	n := c.Tree.At(c.ScopeNodes[id])
	switch {
	case id == scope.Top:
		return c.Tree.Body
	case c.Scopes.Scopes[id].Kind == scope.Body:
		return n.Block().Statements
	case c.Scopes.Scopes[id].Kind == scope.Function && isFunction(n.Kind) && c.Tree.Kind(n.Function().Body) == syntax.Block:
		return c.Tree.Block(n.Function().Body).Statements
	}
	return syntax.None
}

// placeVars sets the places of the vars in the statements of a function. Any
// other var is in a branch or a loop, which may not run.
func (c *Code) placeVars(statements syntax.NodeID, places []syntax.Pos) {
	for _, n := range c.Tree.List(statements) {
		if n.Kind == syntax.ExportDecl {
			n = c.Tree.At(n.Export().Value)
		}
		if n.Kind != syntax.Variables || n.Op != syntax.Var {
			continue
		}
		for id, declarator := range c.Tree.List(n.Variables().Declarators) {
			if name := declarator.Declarator().Target; c.Tree.Kind(name) == syntax.Identifier && c.Facts[c.SymbolOf(name)].Node == id {
				places[c.SymbolOf(name)] = declarator.End
			}
		}
	}
}

func isFunction(kind syntax.Kind) bool {
	return kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow
}
