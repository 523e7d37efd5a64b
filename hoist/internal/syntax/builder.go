package syntax

// Builders make nodes for passes that rewrite a tree. Their parameters are the
// parts of the kind's view, after the kind itself where a view serves several.
// A new node has no place in the source until [Node.At] gives it one:
//
//	tree.Add(NewBinary(OpAnd, left, right).At(span))

// Add appends a node to the tree. That may move the others, so views taken before it are stale.
func (t *Tree) Add(n Node) NodeID {
	t.Nodes = append(t.Nodes, n)
	return NodeID(len(t.Nodes) - 1)
}

// Link makes a list of nodes, and returns its first.
func (t *Tree) Link(ids ...NodeID) NodeID {
	first := None
	for i := len(ids) - 1; i >= 0; i-- {
		if ids[i] != None {
			t.Nodes[ids[i]].Next, first = first, ids[i]
		}
	}
	return first
}

// At returns the node with a span.
func (n Node) At(span Span) Node {
	n.Span = span
	return n
}

// Flagged returns the node with further flags.
func (n Node) Flagged(flags Flags) Node {
	n.Flags |= flags
	return n
}

func newNode(kind Kind, op Token, parts ...NodeID) Node {
	var slots [3]NodeID
	copy(slots[:], parts)
	return Node{Header{Kind: kind, Op: op}, slots[0], slots[1], slots[2]}
}

// NewLeaf makes a node without parts, such as [This] or [Empty].
func NewLeaf(kind Kind) Node { return newNode(kind, 0) }

// NewName makes an [Identifier], a [PrivateName] or a [PropertyName].
func NewName(kind Kind, name Name) Node { return newNode(kind, 0, NodeID(name)) }

// NewLiteral makes a node of a [LiteralView]'s kind. Its text is as in source code, quotes included.
func NewLiteral(kind Kind, text Name) Node { return newNode(kind, 0, NodeID(text)) }

// Expressions and patterns.

func NewArray(kind Kind, elements NodeID) Node          { return newNode(kind, 0, elements) }
func NewObject(kind Kind, properties NodeID) Node       { return newNode(kind, 0, properties) }
func NewProperty(kind Kind, key, value NodeID) Node     { return newNode(kind, 0, key, value) }
func NewMember(kind Kind, object, key NodeID) Node      { return newNode(kind, 0, object, key) }
func NewCall(kind Kind, callee, arguments NodeID) Node  { return newNode(kind, 0, callee, arguments) }
func NewUnary(kind Kind, op Token, operand NodeID) Node { return newNode(kind, op, operand) }
func NewBinary(op Token, left, right NodeID) Node       { return newNode(Binary, op, left, right) }
func NewAssign(op Token, target, value NodeID) Node     { return newNode(Assign, op, target, value) }
func NewDefault(target, value NodeID) Node              { return newNode(Default, 0, target, value) }
func NewConditional(test, then, otherwise NodeID) Node {
	return newNode(Conditional, 0, test, then, otherwise)
}
func NewSequence(expressions NodeID) Node { return newNode(Sequence, 0, expressions) }

// Functions.

func NewFunction(kind Kind, name, parameters, body NodeID) Node {
	return newNode(kind, 0, name, parameters, body)
}
func NewArrow(parameters, body NodeID) Node { return newNode(Arrow, 0, None, parameters, body) }

// Statements.

func NewBlock(statements NodeID) Node                { return newNode(Block, 0, statements) }
func NewExpression(value NodeID) Node                { return newNode(Expression, 0, value) }
func NewVariables(op Token, declarators NodeID) Node { return newNode(Variables, op, declarators) }
func NewDeclarator(target, value NodeID) Node        { return newNode(Declarator, 0, target, value) }
func NewIf(test, then, otherwise NodeID) Node        { return newNode(If, 0, test, then, otherwise) }
func NewFor(head, body NodeID) Node                  { return newNode(For, 0, head, body) }
func NewForHead(init, test, update NodeID) Node      { return newNode(ForHead, 0, init, test, update) }
func NewJump(kind Kind, label NodeID) Node           { return newNode(kind, 0, label) }
func NewSwitch(discriminant, cases NodeID) Node      { return newNode(Switch, 0, discriminant, cases) }
func NewCase(test, statements NodeID) Node           { return newNode(Case, 0, test, statements) }
func NewTry(body, catch, finally NodeID) Node        { return newNode(Try, 0, body, catch, finally) }

// Exports.

func NewExport(kind Kind, value NodeID) Node     { return newNode(kind, 0, value) }
func NewExportList(specifiers NodeID) Node       { return newNode(ExportList, 0, specifiers) }
func NewExportNamed(local, exported NodeID) Node { return newNode(ExportNamed, 0, local, exported) }
