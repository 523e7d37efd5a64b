// Package syntax scans and parses JavaScript, TypeScript and JSX into a flat
// tree of byte spans. It reports the early errors that need no scopes.
package syntax

import (
	"iter"
	"slices"
)

// A Tree is one parsed file. Types are not in it: see Erased.
type Tree struct {
	Source string
	Nodes  []Node // Nodes[None] is the Absent node.
	Body   NodeID // the top-level statements

	// Names spells each Name, with escapes decoded.
	Names NameTable

	// Tokens holds the start of every token, in order, erased ones included.
	// A template's "`a${", "}b${" and "}c`" are one token each.
	Tokens []Pos
	// Comments holds every comment, in order, but not the hashbang.
	Comments []Span
	// InsertedSemicolons holds the end of the token before each one, in order.
	InsertedSemicolons []Pos
	// Hashbang is the "#!" line without its line break, if there is one.
	Hashbang Span

	// Erased holds the type syntax outside any TypeStatement, in order and
	// without overlap. What is left when it is cut out is JavaScript, line
	// breaks and semicolon insertion aside.
	Erased []Erasure
	// TypeNames holds the names that top-level statements declare or import as
	// types or as ambient values, so that "export { T }" can be told from a mistake.
	TypeNames []Name
	// TypeExports holds the export names that stand for such things, and
	// [AnyType] for "export type *".
	TypeExports []string
	// Ambient holds the values that "declare" declares, at any depth, in order.
	Ambient []Ambient
	// AmbientEnums holds the names of the const enums under "declare".
	AmbientEnums []Name

	// IsModule reports that the file was parsed as module code.
	IsModule bool
	// HasModuleSyntax reports an import or export statement (also of types
	// only), import.meta or a top-level await.
	HasModuleSyntax bool
	// IsStrict reports module code or a top-level "use strict".
	IsStrict bool
	// FirstSloppy is the first syntax that module code would refuse, such as
	// "with", 010 or a variable named "await". It is nil if there is none.
	// A top-level return or new.target does not count: CommonJS stays in a function.
	FirstSloppy *Error
}

// AnyType stands in [Tree.TypeExports] for types whose names the file does not tell.
const AnyType = "*"

// An Ambient is a value that other code is trusted to provide.
type Ambient struct {
	Name Name
	// Start is that of the keyword "declare".
	Start Pos
}

// An Erasure is a stretch of type syntax.
type Erasure struct {
	Span
	Kind ErasureKind
}

// An ErasureKind says what an erasure leaves behind.
type ErasureKind uint8

const (
	// ErasedSuffix follows code: an annotation, "?", "!", "as T", type arguments, "implements I".
	ErasedSuffix ErasureKind = iota
	// ErasedPrefix comes before code, and its span runs up to the next token:
	// a modifier, "<T>" before an operand or arrow, a "this" parameter with its comma.
	ErasedPrefix
	// ErasedReturnType stands between an arrow's ")" and "=>", and spans all that is between them.
	ErasedReturnType
	// ErasedMember is a whole class member: an overload, an index signature, an abstract or declared one.
	ErasedMember
)

// An Error is a syntax error.
type Error struct {
	Span
	Text string
	Hint string // how to mend it, if that is known
}

func (e *Error) Error() string { return e.Text }

// At returns the node with the given ID.
func (t *Tree) At(id NodeID) *Node { return &t.Nodes[id] }

// Kind returns the kind of a node, which is [Absent] for [None].
func (t *Tree) Kind(id NodeID) Kind { return t.Nodes[id].Kind }

// Text returns the source text of a span.
func (t *Tree) Text(s Span) string { return t.Source[s.Start:s.End] }

// List iterates over the list that starts at first.
func (t *Tree) List(first NodeID) iter.Seq2[NodeID, *Node] {
	return func(yield func(NodeID, *Node) bool) {
		for id := first; id != None; id = t.Nodes[id].Next {
			if !yield(id, &t.Nodes[id]) {
				return
			}
		}
	}
}

// Count returns the length of the list that starts at first.
func (t *Tree) Count(first NodeID) (count int) {
	for range t.List(first) {
		count++
	}
	return count
}

// Unwrap returns the expression inside any parentheses and casts.
func (t *Tree) Unwrap(id NodeID) NodeID {
	for t.Nodes[id].Kind == Paren || t.Nodes[id].Kind == Cast {
		id = t.Nodes[id].a
	}
	return id
}

// MakeModule turns a script that has no sloppy syntax into module code.
func (t *Tree) MakeModule() {
	t.IsModule = true
	t.MakeStrict()
}

// MakeStrict treats a script as if it began with "use strict".
func (t *Tree) MakeStrict() {
	t.IsStrict = true
	for i := range t.Nodes {
		if n := &t.Nodes[i]; n.Kind == FunctionDecl || n.Kind == FunctionExpr || n.Kind == Arrow {
			n.Flags |= Strict
		}
	}
}

// Clone returns a tree that can be bound apart from t.
func (t *Tree) Clone() *Tree {
	clone := *t
	clone.Nodes = slices.Clone(t.Nodes)
	clone.Names = t.Names.Clone()
	return &clone
}
