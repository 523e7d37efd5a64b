// Package analyze walks a syntax tree once, and records what later stages ask
// about: scopes, the uses of names, and imports and exports.
package analyze

import (
	"iter"
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// Info is what is known of one module by itself. It never changes once its
// [Draft] is finished, so outputs and rebuilds share it. Its lists are in source order.
type Info struct {
	// Code and Uses bind the names, which every stage needs.
	eval.Code
	// Uses runs parallel to Scopes.References.
	Uses []Use

	Records   // for graph and link
	Features  // for link and format
	Outline   // for shake
	Rendering // for render
	Typed     // for typescript
}

// Records are what a module takes from others, and what it offers them.
type Records struct {
	Requests []Request
	Imports  []Import
	// Exports is sorted by name.
	Exports []Export
	// Stars holds the request of each "export *".
	Stars []RequestID
	// ComputedRequests holds each import() and require() of no constant string.
	ComputedRequests []syntax.NodeID
}

// Features lists the code that depends on what is around the module, and so
// may need a wrapper, a shim or a warning.
type Features struct {
	// Evals holds the direct calls of eval.
	Evals []syntax.NodeID
	// DynamicScopes holds the scopes of direct evals and of "with" bodies.
	DynamicScopes []scope.ID
	// OuterThis holds each "this" that belongs to no function or class.
	OuterThis []syntax.NodeID
	// ThisUsers holds the functions, methods aside, that have a "this" of their own in them, by ID.
	ThisUsers []syntax.NodeID
	// CalledThis holds each "this" that is the global object only because the code is sloppy:
	//
	//	(function () { this.name = 1; })();
	CalledThis []syntax.NodeID
	// ImportMetas holds each import.meta, with the static members read from it.
	ImportMetas []Use
	// Await and Using are the first top-level await and "using" declaration.
	Await, Using syntax.NodeID
	// HasOuterReturn reports a return statement outside any function.
	HasOuterReturn bool
}

// Rendering is what writing the module's text needs, in any output.
type Rendering struct {
	// Edits holds the sites that are the same in every bundle of the module.
	Edits edit.List
	// Prologue is generated code that goes before the module's first statement.
	Prologue []edit.Piece
	// Namings holds the anonymous functions and classes that take a variable's name.
	Namings []Naming
	// Unterminated holds the statements and fields that end in an inserted semicolon.
	Unterminated []syntax.Span
	// ReservedNames holds the module's names that have the shape of generated ones, which must avoid them.
	ReservedNames []string
	// HasRenamed reports that some [eval.Fact] is Renamed.
	HasRenamed bool
}

// A UseID indexes [Info.Uses].
type UseID int32

// A Use is one occurrence of a variable's name.
type Use struct {
	Start syntax.Pos
	Node  syntax.NodeID
	// Outer is Node with the static members that are read from it: in
	// a.b["c"][d] it is a.b["c"]. Role says what happens to that.
	Outer syntax.NodeID
	Role  Role
}

// A Role says what code does with an expression. With no flag it is read.
type Role uint16

const (
	Declared  Role = 1 << iota // It is a declaration's name.
	Written                    // It is assigned, updated or deleted.
	Called                     // It is called, or is a template's tag.
	Probed                     // It is the operand of typeof.
	Shorthand                  // It is a property's key as well: { a }.
	Exported                   // It is named in an export list, which runs no code.
	Deferred                   // It is in a function or an instance field, so loading does not run it.
	Implied                    // The name is not in the text: generated code uses it.
	Replaced                   // A define replaces it.
	AsType                     // It names a type in decorators' metadata, and may have no value.
)

// Is reports whether the use has any of the roles.
func (u *Use) Is(roles Role) bool { return u.Role&roles != 0 }

// IsBare reports whether the name itself, and no member of it, has any of the roles.
func (u *Use) IsBare(roles Role) bool { return u.Outer == u.Node && u.Is(roles) }

// A Naming is an anonymous function or class that is named after a variable:
//
//	const f = () => {}; // f.name is "f"
type Naming struct {
	Use   UseID
	Value syntax.NodeID
}

// Symbol returns the symbol that a use means.
func (info *Info) Symbol(use UseID) scope.SymbolID { return info.Scopes.References[use].Symbol }

// UseOf returns the use that an Identifier is.
func (info *Info) UseOf(identifier syntax.NodeID) UseID {
	return UseID(info.Tree.Identifier(identifier).Reference)
}

// CallOf returns the Call whose callee is a use's Outer, or [syntax.None].
func (info *Info) CallOf(use *Use) syntax.NodeID {
	if !use.Is(Called) || use.Is(Implied) {
		return syntax.None
	}
	return info.Tree.Identifier(use.Node).Call
}

// Name returns a symbol's name.
func (info *Info) Name(symbol scope.SymbolID) string {
	return info.Tree.Names.Text(syntax.Name(info.Scopes.Symbols[symbol].Name))
}

// Lookup returns the symbol that a name would mean in a scope, or 0.
func (info *Info) Lookup(name string, in scope.ID) scope.SymbolID {
	if id, ok := info.Tree.Names.Lookup(name); ok {
		return info.Scopes.Lookup(scope.Name(id), in)
	}
	return 0
}

// UsesIn returns the range of uses that start in a span.
func (info *Info) UsesIn(span syntax.Span) (first, end UseID) {
	at := func(pos syntax.Pos) UseID {
		return UseID(sort.Search(len(info.Uses), func(i int) bool { return info.Uses[i].Start >= pos }))
	}
	return at(span.Start), at(span.End)
}

// UsesOf iterates over the uses of a symbol, which is 0 if a look-up found none.
func (info *Info) UsesOf(symbol scope.SymbolID) iter.Seq2[UseID, *Use] {
	return func(yield func(UseID, *Use) bool) {
		if symbol == 0 {
			return
		}
		for i := range info.Uses {
			if info.Symbol(UseID(i)) == symbol && !yield(UseID(i), &info.Uses[i]) {
				return
			}
		}
	}
}

// Members appends the member expressions from a use's Node out to its Outer.
func (info *Info) Members(members []syntax.NodeID, use *Use) []syntax.NodeID {
	first := len(members)
	for id := use.Outer; id != use.Node; id = info.Tree.Unwrap(info.Tree.Member(id).Object) {
		members = append(members, id)
	}
	slices.Reverse(members[first:])
	return members
}

// isStaticMember reports whether a node is a.b or a["b"].
func (info *Info) isStaticMember(id syntax.NodeID) bool {
	n := info.Tree.At(id)
	return n.Kind == syntax.Member || n.Kind == syntax.Index && info.Tree.Kind(n.Member().Key) == syntax.String
}

// rootOf returns the a of a.b["c"].
func (info *Info) rootOf(id syntax.NodeID) syntax.NodeID {
	for info.isStaticMember(id) {
		id = info.Tree.Member(id).Object
	}
	return id
}

// MemberName returns the key of one of a use's members.
func (info *Info) MemberName(member syntax.NodeID) string {
	if n := info.Tree.At(member); n.Kind == syntax.Index {
		return info.Tree.StringValue(n.Member().Key)
	}
	return info.Tree.MemberName(member)
}

// Release frees all but the [Records] and the text, for a module that no output or rebuild will use again.
func (info *Info) Release() {
	tree := info.Tree
	tree.Nodes, tree.Tokens, tree.Comments, tree.Erased, tree.Names = nil, nil, nil, nil, syntax.NameTable{}
	info.Scopes, info.Facts, info.ScopeNodes, info.Uses = nil, nil, nil, nil
	info.Outline, info.Rendering, info.Typed = Outline{}, Rendering{}, Typed{}
}
