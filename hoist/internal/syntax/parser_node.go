package syntax

// at returns a node. The pointer is good only until the next one is added.
func (p *parser) at(id NodeID) *Node { return &p.tree.Nodes[id] }

func (p *parser) kind(id NodeID) Kind { return p.tree.Nodes[id].Kind }

// add adds a node that runs from start to the end of the last token consumed.
func (p *parser) add(kind Kind, start Pos, a, b, c NodeID) NodeID {
	id := len(p.tree.Nodes)
	if id == cap(p.tree.Nodes) {
		p.tree.Nodes = grow(p, p.tree.Nodes)
	}
	p.tree.Nodes = p.tree.Nodes[:id+1]
	n := &p.tree.Nodes[id]
	n.Kind, n.Op, n.Flags = kind, 0, 0
	n.Start, n.End = start, p.prevEnd
	n.a, n.b, n.c, n.Next = a, b, c, None
	return NodeID(id)
}

// addSpan adds a node without children on the given span.
func (p *parser) addSpan(kind Kind, span Span) NodeID {
	id := p.add(kind, span.Start, None, None, None)
	p.at(id).End = span.End
	return id
}

// leaf consumes a token that is a whole node.
func (p *parser) leaf(kind Kind) NodeID {
	start := p.start
	p.next()
	return p.add(kind, start, None, None, None)
}

func (p *parser) withFlags(id NodeID, flags Flags) NodeID {
	p.at(id).Flags |= flags
	return id
}

func (p *parser) withOp(id NodeID, op Token) NodeID {
	p.at(id).Op = op
	return id
}

// A list is a chain of nodes under construction.
type list struct{ first, last NodeID }

func (p *parser) push(l *list, id NodeID) {
	if id == None {
		return
	}
	if l.first == None {
		l.first = id
	} else {
		p.at(l.last).Next = id
	}
	l.last = id
}
