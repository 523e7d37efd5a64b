package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// IsPlainScript reports whether CommonJS code would do the same as an ES
// module: it uses nothing of CommonJS, and nothing that strict mode changes.
func (info *Info) IsPlainScript() bool {
	// A var of such a name starts with the value that CommonJS gives it.
	for _, symbol := range slices.Concat(info.Scopes.Globals, info.Scopes.TopLevel) {
		switch syntax.Name(info.Scopes.Symbols[symbol].Name) {
		case syntax.NameModule, syntax.NameExports, syntax.NameRequire, syntax.NameFilename, syntax.NameDirname:
			return false
		}
	}
	for _, symbol := range info.Scopes.TopLevel {
		if info.Scopes.Symbols[symbol].Declaration != scope.Let && info.Facts[symbol].Reassigned {
			return false // It may be declared twice, as only a script allows.
		}
	}
	if info.HasOuterReturn || len(info.OuterThis) > 0 || len(info.Exports) > 0 || info.Tree.FirstSloppy != nil {
		return false
	}
	return info.Tree.IsStrict || len(info.SloppyPlaces()) == 0 && !slices.ContainsFunc(info.Tree.Nodes, func(n syntax.Node) bool {
		return n.Kind == syntax.This || n.Kind == syntax.Identifier && n.Name() == syntax.NameArguments
	})
}

// MayWriteInVain reports whether sloppy code assigns to a property or deletes
// one. Where that fails, strict code would throw.
func (info *Info) MayWriteInVain() bool {
	isProperty := func(id syntax.NodeID) bool {
		kind := info.Tree.Kind(info.Tree.Unwrap(id))
		return kind == syntax.Member || kind == syntax.Index
	}
	return !info.Tree.IsStrict && slices.ContainsFunc(info.Tree.Nodes, func(n syntax.Node) bool {
		if n.Kind == syntax.Assign {
			return isProperty(n.Assign().Target)
		}
		return (n.Kind == syntax.Update || n.Kind == syntax.Unary && n.Op == syntax.OpDelete) && isProperty(n.Unary().Operand)
	})
}

// A SloppyPlace is code that parses in strict mode, but does something else there.
type SloppyPlace struct {
	syntax.Span
	// What says what the code relies on.
	What string
}

// SloppyPlaces returns the places where a sloppy module is seen to rely on being sloppy.
func (info *Info) SloppyPlaces() (places []SloppyPlace) {
	if info.Tree.IsStrict {
		return nil
	}
	isCopy := map[scope.SymbolID]bool{} // the vars that blocks copy their functions to
	for i := range info.Scopes.Symbols {
		if s := &info.Scopes.Symbols[i]; s.Declaration == scope.SloppyFunction && info.Scopes.Symbols[s.Tied].Declaration == scope.Var {
			isCopy[s.Tied] = true
		}
	}
	var chain []syntax.NodeID
	for i := range info.Uses {
		use, id := &info.Uses[i], info.Symbol(UseID(i))
		switch symbol := &info.Scopes.Symbols[id]; {
		case symbol.Scope == scope.Outside && use.IsBare(Written) && syntax.Name(symbol.Name) != syntax.NameExports:
			places = append(places, SloppyPlace{info.Tree.At(use.Node).Span, "assigns to an undeclared variable"})
		case symbol.Declaration == scope.Var && isCopy[id] && !use.Is(Declared):
			places = append(places, SloppyPlace{info.Tree.At(use.Node).Span, "uses a function from outside the block that declares it"})
		case syntax.Name(symbol.Name) == syntax.NameArguments && use.Outer != use.Node:
			chain = info.Members(chain[:0], use)
			if info.MemberName(chain[0]) == "callee" {
				places = append(places, SloppyPlace{info.Tree.At(chain[0]).Span, "reads arguments.callee"})
			}
		}
	}
	for _, this := range info.CalledThis {
		places = append(places, SloppyPlace{info.Tree.At(this).Span, `takes "this" for the global object`})
	}
	return places
}
