package printer

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// changes says how a tree differs from the one that was parsed.
type changes struct {
	parsed []node
	// starts holds where each parsed node starts that has changed since, in order.
	starts []syntax.Pos
	// moved leads to the parsed nodes that have been copied to another ID.
	moved map[identity]nodeID
}

// An identity tells parsed nodes apart.
type identity struct {
	kind syntax.Kind
	span syntax.Span
}

func identityOf(n *node) identity { return identity{n.Kind, n.Span} }

func (p *printer) findChanges(parsed []node) {
	p.changes = changes{parsed: parsed, moved: map[identity]nodeID{}}
	// isWanted filters the look-ups in moved, by the low bits of a node's start.
	var isWanted [1 << 14]bool
	for id := range p.nodes {
		n := &p.nodes[id]
		isParsed := id < len(parsed)
		if isParsed && p.hasChanged(n, &parsed[id]) {
			p.starts = append(p.starts, parsed[id].Start)
		}
		if n.End > 0 && n.Kind >= syntax.Template && (!isParsed || identityOf(n) != identityOf(&parsed[id])) {
			p.moved[identityOf(n)], isWanted[int(n.Start)%len(isWanted)] = none, true
		}
	}
	slices.Sort(p.starts)
	for id := range parsed {
		if n := &parsed[id]; isWanted[int(n.Start)%len(isWanted)] {
			if _, ok := p.moved[identityOf(n)]; ok {
				p.moved[identityOf(n)] = nodeID(id)
			}
		}
	}
}

func (p *printer) hasChanged(n, old *node) bool {
	switch n.Kind {
	case syntax.Identifier, syntax.PrivateName, syntax.PropertyName:
		return n.Identifier().Header != old.Identifier().Header || p.tree.Names.Text(n.Name()) != p.tree.Text(n.Span)
	}
	return *n != *old || isGap(n.Kind)
}

// original returns the parsed node whose text a node can be copied from, around its children, or nil.
func (p *printer) original(id nodeID) *node {
	n := p.at(id)
	if n.Kind < syntax.Template || n.End == 0 { // A leaf has no layout to keep.
		return nil
	}
	if int(id) >= len(p.parsed) || identityOf(n) != identityOf(&p.parsed[id]) {
		id = p.moved[identityOf(n)]
	}
	const unwritten = syntax.Strict | syntax.InChain | syntax.NoSemicolon | syntax.Pure
	if old := &p.parsed[id]; id != none && n.Op == old.Op && (n.Flags^old.Flags)&^unwritten == 0 {
		return old
	}
	return nil
}

// isUnchanged reports whether a node and all below it are as they were parsed.
func (p *printer) isUnchanged(n, old *node) bool {
	i, _ := slices.BinarySearch(p.starts, old.Start)
	same := *n
	same.Next = old.Next
	return same == *old && (i == len(p.starts) || p.starts[i] >= old.End)
}

// A children value holds the lists of a node's children, in source order.
type children struct {
	lists [3]*nodeID
	count int
}

func childrenOf(n *node) (c children) {
	for list := range n.Parts() {
		c.lists[c.count] = list
		c.count++
	}
	return c
}

// fitsGaps reports whether a node's children can take the places of the original's.
func (p *printer) fitsGaps(n, old *node) bool {
	holdsStatements := n.Kind == syntax.Block || n.Kind == syntax.ClassBody || n.Kind == syntax.Case
	now, before := childrenOf(n), childrenOf(old)
	for i := range now.count {
		id, oldID := *now.lists[i], *before.lists[i]
		for ; id != none && oldID != none; id, oldID = p.at(id).Next, p.parsed[oldID].Next {
			child, oldChild := p.at(id), &p.parsed[oldID]
			isSameStatement := child.Span == oldChild.Span || child.Kind < syntax.Template
			if holdsStatements && !isSameStatement || (child.Kind == syntax.Hole) != (oldChild.Kind == syntax.Hole) || child.Kind == syntax.Rest && oldChild.Kind != syntax.Rest {
				return false
			}
		}
		if id != none || oldID != none {
			return false
		}
	}

	switch n.Kind {
	case syntax.Import, syntax.ExportList, syntax.ExportStar:
		return false // In { a }, two children share a span.
	case syntax.Member:
		return n.Member().Key == none
	case syntax.Arrow: // a => b has no parentheses for a pattern, and a new block starts on the arrow's line.
		first, hasNewBlock := p.kind(n.Arrow().Parameters), p.kind(n.Arrow().Body) == syntax.Block && p.parsed[old.Arrow().Body].Kind != syntax.Block
		return !hasNewBlock && (first == syntax.Identifier || first == p.parsed[old.Arrow().Parameters].Kind)
	case syntax.Property: // Its text says whether its method is async or a generator.
		differences := p.at(n.Property().Value).Flags ^ p.parsed[old.Property().Value].Flags
		return !n.Is(syntax.Shorthand) && (!n.Is(syntax.Method) || differences&(syntax.Async|syntax.Generator) == 0)
	case syntax.ExportDefault: // A declaration has no semicolon.
		return p.kind(n.Export().Value) == p.parsed[old.Export().Value].Kind
	}
	return true
}
