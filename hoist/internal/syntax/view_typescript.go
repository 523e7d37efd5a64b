package syntax

// An EnumView is an [Enum].
type EnumView struct {
	Header
	Name    NodeID // Identifier
	Members NodeID // list: EnumMember
	Open    Pos    // of "{"
}

func (n *Node) Enum() *EnumView          { return (*EnumView)(n.view()) }
func (t *Tree) Enum(id NodeID) *EnumView { return t.Nodes[id].Enum() }

// An EnumMemberView is an [EnumMember].
type EnumMemberView struct {
	Header
	Key   NodeID // PropertyName or String
	Value NodeID // optional
}

func (n *Node) EnumMember() *EnumMemberView          { return (*EnumMemberView)(n.view()) }
func (t *Tree) EnumMember(id NodeID) *EnumMemberView { return t.Nodes[id].EnumMember() }

// A NamespaceView is a [Namespace].
type NamespaceView struct {
	Header
	Name NodeID // Identifier
	Body NodeID // Block, or the Namespace after a dot
}

func (n *Node) Namespace() *NamespaceView          { return (*NamespaceView)(n.view()) }
func (t *Tree) Namespace(id NodeID) *NamespaceView { return t.Nodes[id].Namespace() }

// A ParameterPropertyView is a [ParameterProperty].
type ParameterPropertyView struct {
	Header
	Parameter NodeID // Identifier or Default
}

func (n *Node) ParameterProperty() *ParameterPropertyView { return (*ParameterPropertyView)(n.view()) }
func (t *Tree) ParameterProperty(id NodeID) *ParameterPropertyView {
	return t.Nodes[id].ParameterProperty()
}

// An ImportEqualsView is an [ImportRequire] or an [ImportAlias].
type ImportEqualsView struct {
	Header
	Local NodeID // Identifier
	Value NodeID // the String that is required, or the Identifier or Member that is aliased
}

func (n *Node) ImportEquals() *ImportEqualsView          { return (*ImportEqualsView)(n.view()) }
func (t *Tree) ImportEquals(id NodeID) *ImportEqualsView { return t.Nodes[id].ImportEquals() }

// A JSXElementView is a [JSXElement].
type JSXElementView struct {
	Header
	Tag        NodeID // JSXName, Identifier, This or Member; None in a fragment
	Attributes NodeID // list: JSXAttribute or Spread
	Children   NodeID // list
}

func (n *Node) JSXElement() *JSXElementView          { return (*JSXElementView)(n.view()) }
func (t *Tree) JSXElement(id NodeID) *JSXElementView { return t.Nodes[id].JSXElement() }

// A JSXAttributeView is a [JSXAttribute].
type JSXAttributeView struct {
	Header
	Key   NodeID // JSXName
	Value NodeID // optional JSXString, JSXContainer or JSXElement
}

func (n *Node) JSXAttribute() *JSXAttributeView          { return (*JSXAttributeView)(n.view()) }
func (t *Tree) JSXAttribute(id NodeID) *JSXAttributeView { return t.Nodes[id].JSXAttribute() }

// A JSXContainerView is a [JSXContainer].
type JSXContainerView struct {
	Header
	Value NodeID // optional expression or Spread
}

func (n *Node) JSXContainer() *JSXContainerView          { return (*JSXContainerView)(n.view()) }
func (t *Tree) JSXContainer(id NodeID) *JSXContainerView { return t.Nodes[id].JSXContainer() }
