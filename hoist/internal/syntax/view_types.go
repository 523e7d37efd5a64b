package syntax

// The views in this file are those of the kinds that need [Options.KeepTypes].

// TypeOnly is the Op of an import, an export or a specifier that says "type".
const TypeOnly = tType

// A DeclareView is a [Declare].
type DeclareView struct {
	Header
	Declaration NodeID
}

func (n *Node) Declare() *DeclareView          { return (*DeclareView)(n.view()) }
func (t *Tree) Declare(id NodeID) *DeclareView { return t.Nodes[id].Declare() }

// A TypeDeclView is a [TypeDecl], [TypeParameter], [InferType], [ValueParameter] or [ExportAsNamespace].
type TypeDeclView struct {
	Header
	Name NodeID // Identifier; a pattern too in a ValueParameter, and a PropertyName in an ExportAsNamespace
}

func (n *Node) TypeDecl() *TypeDeclView          { return (*TypeDeclView)(n.view()) }
func (t *Tree) TypeDecl(id NodeID) *TypeDeclView { return t.Nodes[id].TypeDecl() }

// An AmbientModuleView is an [AmbientModule].
type AmbientModuleView struct {
	Header
	Name NodeID // String, or None for "global"
	Body NodeID // optional Block
}

func (n *Node) AmbientModule() *AmbientModuleView          { return (*AmbientModuleView)(n.view()) }
func (t *Tree) AmbientModule(id NodeID) *AmbientModuleView { return t.Nodes[id].AmbientModule() }

// A TypeReferenceView is a [TypeReference]. Its span has neither "typeof" nor type arguments.
type TypeReferenceView struct {
	Header
	Head    NodeID // Identifier or ImportType
	Members NodeID // list: the PropertyName after each dot
}

func (n *Node) TypeReference() *TypeReferenceView          { return (*TypeReferenceView)(n.view()) }
func (t *Tree) TypeReference(id NodeID) *TypeReferenceView { return t.Nodes[id].TypeReference() }

// An ImportTypeView is an [ImportType].
type ImportTypeView struct {
	Header
	Source NodeID // String
}

func (n *Node) ImportType() *ImportTypeView          { return (*ImportTypeView)(n.view()) }
func (t *Tree) ImportType(id NodeID) *ImportTypeView { return t.Nodes[id].ImportType() }

// A TypeKeyView is a [TypeKey].
type TypeKeyView struct {
	Header
	Value NodeID // expression
}

func (n *Node) TypeKey() *TypeKeyView          { return (*TypeKeyView)(n.view()) }
func (t *Tree) TypeKey(id NodeID) *TypeKeyView { return t.Nodes[id].TypeKey() }

// A ConditionalTypeView is a [ConditionalType].
type ConditionalTypeView struct {
	Header
	Question Pos // of "?"
}

func (n *Node) ConditionalType() *ConditionalTypeView          { return (*ConditionalTypeView)(n.view()) }
func (t *Tree) ConditionalType(id NodeID) *ConditionalTypeView { return t.Nodes[id].ConditionalType() }
