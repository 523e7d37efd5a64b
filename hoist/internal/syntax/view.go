package syntax

import "unsafe"

// A view is a node whose three slots have the names that its kind gives them:
//
//	loop := tree.While(id)
//	loop.Test, loop.Body
//
// It is the node's own memory, so it costs nothing, and writing to it changes
// the tree. Each view has two accessors of its name, on Node and on Tree, and
// neither checks the kind. A part that is a list holds the list's first node,
// and one that is optional may be [None].
func (n *Node) view() unsafe.Pointer { return unsafe.Pointer(n) }

// A Header is what all kinds of node have in common.
type Header struct {
	Kind  Kind
	Op    Token
	Flags Flags
	// Span runs from the node's first token to its last. It includes type
	// syntax that belongs to the node, except that an [Identifier] or a pattern
	// never includes the annotation after it.
	Span
	// Next is the following node of a list.
	Next NodeID
}

// Is reports whether the node has any of the flags.
func (h *Header) Is(flags Flags) bool { return h.Flags&flags != 0 }
