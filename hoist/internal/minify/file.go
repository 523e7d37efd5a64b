package minify

import (
	"cmp"
	"iter"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

type (
	node   = syntax.Node
	nodeID = syntax.NodeID
)

const none = syntax.None

// The simplified tree has no Sequence, and a Paren only where it changes a
// function's name. It differs from a parsed tree in these ways too:
//
//   - The C of a Binary, Assign, Default, Declarator or Index is a Pos: its operator is the next token from there.
//   - A literal that stands in for a constant has the constant's value as its A.
//   - The B of a PrivateName or a label indexes the references of its [nameSpace].
const (
	// comma is "A, B". As a pair, it can be extended at either end at once.
	comma syntax.Kind = 0xF0 + iota
	// undefined is the value, however it was written.
	undefined
	// verbatim is a statement that stands for one of [Options.Verbatim].
	verbatim
)

// spelledOut marks a True that must not become !0.
const spelledOut = syntax.Bare

// A file is the program being minified, and what is known about it.
type file struct {
	*analyze.Info
	Options
	code string

	// New nodes go after the parsed ones, but in blocks of their own, so that no node ever moves.
	parsed []node
	added  []*[blockSize]node
	// heights says, by node, how much nesting the rewriting has added under an expression.
	heights []uint8

	variables []variable // by symbol
	// settled reports, by use, that the variable has its one and only value whenever the use runs.
	settled []bool
	// reserved holds the words of the verbatim text.
	reserved []string

	names            []string // by symbol
	privates, labels nameSpace
}

// A variable is what the minifier knows about a symbol.
type variable struct {
	// uses counts the identifiers that still stand for it, declarations included.
	uses int32
	// firstUse is where the first of them was.
	firstUse syntax.Pos
	// isShared reports that code outside the tree may read or write it by name.
	isShared bool
	// keepsName reports that it is shared, or that its name shows.
	keepsName bool
	// isExportedInPlace reports that its declaration takes over from an export list.
	isExportedInPlace bool
}

const blockSize = 1 << 10

func newFile(code string, info *analyze.Info, options Options) *file {
	f := &file{
		Info: info, Options: options, code: code,
		parsed: info.Tree.Nodes, heights: make([]uint8, len(info.Tree.Nodes), len(info.Tree.Nodes)*9/8),
		variables: make([]variable, len(info.Scopes.Symbols)),
	}
	// An import's specifier is a place for its name too.
	for _, record := range info.Imports {
		info.Scopes.References = append(info.Scopes.References, scope.Reference{Symbol: record.Symbol, Scope: scope.Top})
		specifier := f.at(info.Facts[record.Symbol].Node)
		local := cmp.Or(specifier.B, specifier.A)
		f.at(local).B = nodeID(len(info.Uses))
		info.Uses = append(info.Uses, analyze.Use{Start: f.at(local).Start, Node: local, Outer: local, Role: analyze.Declared})
	}
	for i, reference := range slices.Backward(info.Scopes.References) {
		v := &f.variables[reference.Symbol]
		v.uses, v.firstUse = v.uses+1, info.Uses[i].Start
	}
	return f
}

func (f *file) at(id nodeID) *node {
	if int(id) < len(f.parsed) {
		return &f.parsed[id]
	}
	i := int(id) - len(f.parsed)
	return &f.added[i/blockSize][i%blockSize]
}

func (f *file) kind(id nodeID) syntax.Kind { return f.at(id).Kind }

// is reports whether a node has the given kind and operator.
func (f *file) is(id nodeID, kind syntax.Kind, op syntax.Token) bool {
	n := f.at(id)
	return n.Kind == kind && n.Op == op
}

func (f *file) add(n node) nodeID {
	id := nodeID(len(f.heights))
	f.heights = append(f.heights, 0)
	if (int(id)-len(f.parsed))%blockSize == 0 {
		f.added = append(f.added, new([blockSize]node))
	}
	*f.at(id) = n
	return id
}

// wrap adds a node with one child, in the child's place.
func (f *file) wrap(kind syntax.Kind, op syntax.Token, child nodeID) nodeID {
	id := f.add(node{Kind: kind, Op: op, Span: f.at(child).Span, A: child})
	f.heights[id] = f.heights[child]
	return id
}

// list iterates over a list. The loop may link the node that it is given elsewhere.
func (f *file) list(first nodeID) iter.Seq2[nodeID, *node] {
	return func(yield func(nodeID, *node) bool) {
		for id := first; id != none; {
			n := f.at(id)
			next := n.Next
			if !yield(id, n) {
				return
			}
			id = next
		}
	}
}

// link makes a list of nodes.
func (f *file) link(ids []nodeID) nodeID {
	first := none
	for i := len(ids) - 1; i >= 0; i-- {
		f.at(ids[i]).Next, first = first, ids[i]
	}
	return first
}

// symbol returns the symbol of an Identifier, and 0 for any other node.
func (f *file) symbol(id nodeID) scope.SymbolID {
	if n := f.at(id); n.Kind == syntax.Identifier {
		return f.Symbol(analyze.UseID(n.B))
	}
	return 0
}

// isLocal reports whether a node is a variable that no getter or setter can stand behind.
func (f *file) isLocal(id nodeID) bool {
	symbol := f.symbol(id)
	return symbol != 0 && !f.variables[symbol].isShared
}

// forget takes note that an Identifier has left the tree.
func (f *file) forget(identifier nodeID) {
	reference := &f.Scopes.References[f.at(identifier).B]
	f.variables[reference.Symbol].uses--
	reference.Symbol = 0
}

// text returns the source text of a leaf.
func (f *file) text(n *node) string { return f.code[n.Start:n.End] }

// literalText returns the text of a Number or a String.
func (f *file) literalText(n *node) string {
	if n.A != none {
		n = f.at(n.A)
	}
	return f.text(n)
}
