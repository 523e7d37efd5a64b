package syntax

// An IdentifierView is an [Identifier]. [PrivateName] and [PropertyName] have the same parts.
type IdentifierView struct {
	Header
	Name      Name
	Reference int32  // left to the binder: an index of its references
	Call      NodeID // left to the binder: the Call that it, or a member of it, is the callee of
}

func (n *Node) Identifier() *IdentifierView          { return (*IdentifierView)(n.view()) }
func (t *Tree) Identifier(id NodeID) *IdentifierView { return t.Nodes[id].Identifier() }

// A LiteralView is a [Number], [BigInt], [String], [RegExp] or [TemplateText].
type LiteralView struct {
	Header
	Text Name // of a node that was added; see [Tree.LiteralText]
}

func (n *Node) Literal() *LiteralView          { return (*LiteralView)(n.view()) }
func (t *Tree) Literal(id NodeID) *LiteralView { return t.Nodes[id].Literal() }

// A TemplateView is a [Template].
type TemplateView struct {
	Header
	Parts NodeID // list: TemplateText and expressions in turn, TemplateText first and last
}

func (n *Node) Template() *TemplateView          { return (*TemplateView)(n.view()) }
func (t *Tree) Template(id NodeID) *TemplateView { return t.Nodes[id].Template() }

// A TaggedTemplateView is a [TaggedTemplate].
type TaggedTemplateView struct {
	Header
	Tag      NodeID
	Template NodeID
}

func (n *Node) TaggedTemplate() *TaggedTemplateView          { return (*TaggedTemplateView)(n.view()) }
func (t *Tree) TaggedTemplate(id NodeID) *TaggedTemplateView { return t.Nodes[id].TaggedTemplate() }

// An ArrayView is an [Array] or an [ArrayPattern].
type ArrayView struct {
	Header
	Elements NodeID // list: expressions, Spread or Hole; in a pattern targets, Default, Rest or Hole
}

func (n *Node) Array() *ArrayView          { return (*ArrayView)(n.view()) }
func (t *Tree) Array(id NodeID) *ArrayView { return t.Nodes[id].Array() }

// An ObjectView is an [Object] or an [ObjectPattern].
type ObjectView struct {
	Header
	Properties NodeID // list: Property, and Spread or Rest
}

func (n *Node) Object() *ObjectView          { return (*ObjectView)(n.view()) }
func (t *Tree) Object(id NodeID) *ObjectView { return t.Nodes[id].Object() }

// A PropertyView is a [Property] or a [Field].
type PropertyView struct {
	Header
	Key        NodeID // with Shorthand, a PropertyName on the span of the value's Identifier
	Value      NodeID // optional in a Field
	Decorators NodeID // list, in a class: the member's own, then those of its parameters
}

func (n *Node) Property() *PropertyView          { return (*PropertyView)(n.view()) }
func (t *Tree) Property(id NodeID) *PropertyView { return t.Nodes[id].Property() }

// A FunctionView is a [FunctionExpr] or a [FunctionDecl]. All but Name fits an [Arrow] too.
type FunctionView struct {
	Header
	Name       NodeID // optional Identifier; a declaration lacks it only under ExportDefault
	Parameters NodeID // list
	Body       NodeID // Block
}

func (n *Node) Function() *FunctionView          { return (*FunctionView)(n.view()) }
func (t *Tree) Function(id NodeID) *FunctionView { return t.Nodes[id].Function() }

// An ArrowView is an [Arrow].
type ArrowView struct {
	Header
	Arrow      Pos    // of "=>"
	Parameters NodeID // list
	Body       NodeID // Block or expression
}

func (n *Node) Arrow() *ArrowView          { return (*ArrowView)(n.view()) }
func (t *Tree) Arrow(id NodeID) *ArrowView { return t.Nodes[id].Arrow() }

// A ClassView is a [ClassExpr] or a [ClassDecl].
type ClassView struct {
	Header
	Name     NodeID // optional Identifier; a declaration lacks it only under ExportDefault
	Heritage NodeID // optional
	Body     NodeID // ClassBody
}

func (n *Node) Class() *ClassView          { return (*ClassView)(n.view()) }
func (t *Tree) Class(id NodeID) *ClassView { return t.Nodes[id].Class() }

// A ClassBodyView is a [ClassBody].
type ClassBodyView struct {
	Header
	Members    NodeID // list: Property, Field or StaticBlock
	Decorators NodeID // list: those of the class, which come before it
}

func (n *Node) ClassBody() *ClassBodyView          { return (*ClassBodyView)(n.view()) }
func (t *Tree) ClassBody(id NodeID) *ClassBodyView { return t.Nodes[id].ClassBody() }

// A StaticBlockView is a [StaticBlock].
type StaticBlockView struct {
	Header
	Body NodeID // Block
}

func (n *Node) StaticBlock() *StaticBlockView          { return (*StaticBlockView)(n.view()) }
func (t *Tree) StaticBlock(id NodeID) *StaticBlockView { return t.Nodes[id].StaticBlock() }

// A DecoratorView is a [Decorator].
type DecoratorView struct {
	Header
	Value     NodeID
	Parameter int32 // which parameter it decorates, from 1; 0 for a member or a class
}

func (n *Node) Decorator() *DecoratorView { return (*DecoratorView)(n.view()) }

// A MemberView is a [Member], an [Index] or a [PrivateMember].
type MemberView struct {
	Header
	Object    NodeID
	Key       NodeID // an Index's expression or a PrivateName; in a Member None, or a PropertyName that was added
	NameStart Pos    // of a Member's name, which ends the span (see [Tree.MemberName]), or of an Index's "["
}

func (n *Node) Member() *MemberView          { return (*MemberView)(n.view()) }
func (t *Tree) Member(id NodeID) *MemberView { return t.Nodes[id].Member() }

// A CallView is a [Call] or a [New].
type CallView struct {
	Header
	Callee    NodeID
	Arguments NodeID // list
	Open      Pos    // of "(", or 0 in a New without one
}

func (n *Node) Call() *CallView          { return (*CallView)(n.view()) }
func (t *Tree) Call(id NodeID) *CallView { return t.Nodes[id].Call() }

// An ImportCallView is an [ImportCall].
type ImportCallView struct {
	Header
	Specifier NodeID
	Options   NodeID // optional
}

func (n *Node) ImportCall() *ImportCallView          { return (*ImportCallView)(n.view()) }
func (t *Tree) ImportCall(id NodeID) *ImportCallView { return t.Nodes[id].ImportCall() }

// An UnaryView is a [Unary], [Update], [Await], [Yield], [Spread] or [Rest].
type UnaryView struct {
	Header
	Operand NodeID // optional in a Yield
}

func (n *Node) Unary() *UnaryView          { return (*UnaryView)(n.view()) }
func (t *Tree) Unary(id NodeID) *UnaryView { return t.Nodes[id].Unary() }

// A BinaryView is a [Binary].
type BinaryView struct {
	Header
	Left     NodeID
	Right    NodeID
	Operator Pos
}

func (n *Node) Binary() *BinaryView          { return (*BinaryView)(n.view()) }
func (t *Tree) Binary(id NodeID) *BinaryView { return t.Nodes[id].Binary() }

// An AssignView is an [Assign], or the [Default] of a pattern or a parameter.
type AssignView struct {
	Header
	Target   NodeID // may be a pattern
	Value    NodeID
	Operator Pos
}

func (n *Node) Assign() *AssignView          { return (*AssignView)(n.view()) }
func (t *Tree) Assign(id NodeID) *AssignView { return t.Nodes[id].Assign() }

// A ConditionalView is a [Conditional].
type ConditionalView struct {
	Header
	Test NodeID
	Then NodeID
	Else NodeID
}

func (n *Node) Conditional() *ConditionalView          { return (*ConditionalView)(n.view()) }
func (t *Tree) Conditional(id NodeID) *ConditionalView { return t.Nodes[id].Conditional() }

// A SequenceView is a [Sequence].
type SequenceView struct {
	Header
	Expressions NodeID // list
}

func (n *Node) Sequence() *SequenceView          { return (*SequenceView)(n.view()) }
func (t *Tree) Sequence(id NodeID) *SequenceView { return t.Nodes[id].Sequence() }

// A ParenView is a [Paren] or a [Cast].
type ParenView struct {
	Header
	Inner NodeID
}

func (n *Node) Paren() *ParenView          { return (*ParenView)(n.view()) }
func (t *Tree) Paren(id NodeID) *ParenView { return t.Nodes[id].Paren() }
