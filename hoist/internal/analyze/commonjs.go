package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// CommonJSExports returns the export names that a CommonJS module spells out,
// in the forms that Node looks for, and the requests that it passes on whole:
//
//	exports.a = …;  Object.defineProperty(exports, "b", …);
//	module.exports = { c, d: … };  module.exports = require("e");
func (info *Info) CommonJSExports() (names []string, forwarded []RequestID) {
	tree := info.Tree
	names, forwarded = slices.Clone(info.LoweredExports), slices.Clone(info.LoweredStars)
	for id := range tree.Nodes {
		switch n := &tree.Nodes[id]; {
		case n.Kind == syntax.Assign && n.Op == syntax.OpAssign && info.isStaticMember(n.A) && info.isExportsObject(tree.At(n.A).A):
			names = append(names, info.MemberName(n.A))
		case n.Kind == syntax.Assign && n.Op == syntax.OpAssign && info.isExportsObject(n.A):
			names = append(names, info.literalKeys(n.B)...)
			if i := slices.IndexFunc(info.Requests, func(r Request) bool { return r.Kind == Require && r.Node == n.B }); i >= 0 {
				forwarded = append(forwarded, RequestID(i))
			}
		case n.Kind == syntax.Call && info.isStaticMember(n.A) && info.MemberName(n.A) == "defineProperty" && info.isExportsObject(n.B):
			if key := tree.At(n.B).Next; tree.At(key).Kind == syntax.String {
				names = append(names, tree.StringValue(key))
			}
		}
	}
	return names, forwarded
}

func (info *Info) isStaticMember(id syntax.NodeID) bool {
	n := info.Tree.At(id)
	return n.Kind == syntax.Member || n.Kind == syntax.Index && info.Tree.At(n.B).Kind == syntax.String
}

// isExportsObject goes by spelling, as Node does, so it sees into a UMD wrapper too.
func (info *Info) isExportsObject(id syntax.NodeID) bool {
	isName := func(id syntax.NodeID, name syntax.Name) bool {
		n := info.Tree.At(id)
		return n.Kind == syntax.Identifier && n.Name() == name
	}
	return isName(id, syntax.NameExports) ||
		info.isStaticMember(id) && isName(info.Tree.At(id).A, syntax.NameModule) && info.MemberName(id) == "exports"
}

func (info *Info) literalKeys(object syntax.NodeID) (keys []string) {
	if info.Tree.At(object).Kind != syntax.Object {
		return nil
	}
	for _, property := range info.Tree.List(info.Tree.At(object).A) {
		if property.Kind != syntax.Property || property.Is(syntax.Computed) {
			continue
		}
		if kind := info.Tree.At(property.A).Kind; kind == syntax.PropertyName || kind == syntax.String {
			keys = append(keys, info.Tree.StringValue(property.A))
		}
	}
	return keys
}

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
			if chain = info.Members(chain[:0], use); info.MemberName(chain[0]) == "callee" {
				places = append(places, SloppyPlace{info.Tree.At(chain[0]).Span, "reads arguments.callee"})
			}
		}
	}
	for _, this := range info.CalledThis {
		places = append(places, SloppyPlace{info.Tree.At(this).Span, `takes "this" for the global object`})
	}
	return places
}
