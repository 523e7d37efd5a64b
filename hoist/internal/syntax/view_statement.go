package syntax

// A BlockView is a [Block].
type BlockView struct {
	Header
	Statements NodeID // list
}

func (n *Node) Block() *BlockView          { return (*BlockView)(n.view()) }
func (t *Tree) Block(id NodeID) *BlockView { return t.Nodes[id].Block() }

// An ExpressionView is an [Expression] statement.
type ExpressionView struct {
	Header
	Value NodeID
}

func (n *Node) Expression() *ExpressionView          { return (*ExpressionView)(n.view()) }
func (t *Tree) Expression(id NodeID) *ExpressionView { return t.Nodes[id].Expression() }

// A VariablesView is a [Variables] statement.
type VariablesView struct {
	Header
	Declarators NodeID // list
}

func (n *Node) Variables() *VariablesView          { return (*VariablesView)(n.view()) }
func (t *Tree) Variables(id NodeID) *VariablesView { return t.Nodes[id].Variables() }

// A DeclaratorView is a [Declarator].
type DeclaratorView struct {
	Header
	Target   NodeID // Identifier or pattern
	Value    NodeID // optional
	Operator Pos    // of "=", if there is a value
}

func (n *Node) Declarator() *DeclaratorView          { return (*DeclaratorView)(n.view()) }
func (t *Tree) Declarator(id NodeID) *DeclaratorView { return t.Nodes[id].Declarator() }

// An IfView is an [If].
type IfView struct {
	Header
	Test NodeID
	Then NodeID
	Else NodeID // optional
}

func (n *Node) If() *IfView          { return (*IfView)(n.view()) }
func (t *Tree) If(id NodeID) *IfView { return t.Nodes[id].If() }

// A ForView is a [For].
type ForView struct {
	Header
	Head NodeID // ForHead
	Body NodeID
}

func (n *Node) For() *ForView          { return (*ForView)(n.view()) }
func (t *Tree) For(id NodeID) *ForView { return t.Nodes[id].For() }

// A ForHeadView is a [ForHead].
type ForHeadView struct {
	Header
	Init   NodeID // optional Variables or expression
	Test   NodeID // optional
	Update NodeID // optional
}

func (n *Node) ForHead() *ForHeadView          { return (*ForHeadView)(n.view()) }
func (t *Tree) ForHead(id NodeID) *ForHeadView { return t.Nodes[id].ForHead() }

// A ForInView is a [ForIn] or a [ForOf].
type ForInView struct {
	Header
	Left  NodeID // Variables, target or pattern
	Right NodeID
	Body  NodeID
}

func (n *Node) ForIn() *ForInView          { return (*ForInView)(n.view()) }
func (t *Tree) ForIn(id NodeID) *ForInView { return t.Nodes[id].ForIn() }

// A WhileView is a [While].
type WhileView struct {
	Header
	Test NodeID
	Body NodeID
}

func (n *Node) While() *WhileView          { return (*WhileView)(n.view()) }
func (t *Tree) While(id NodeID) *WhileView { return t.Nodes[id].While() }

// A DoWhileView is a [DoWhile].
type DoWhileView struct {
	Header
	Body NodeID
	Test NodeID
}

func (n *Node) DoWhile() *DoWhileView          { return (*DoWhileView)(n.view()) }
func (t *Tree) DoWhile(id NodeID) *DoWhileView { return t.Nodes[id].DoWhile() }

// A ReturnView is a [Return] or a [Throw].
type ReturnView struct {
	Header
	Value NodeID // optional in a Return
}

func (n *Node) Return() *ReturnView          { return (*ReturnView)(n.view()) }
func (t *Tree) Return(id NodeID) *ReturnView { return t.Nodes[id].Return() }

// A JumpView is a [Break] or a [Continue].
type JumpView struct {
	Header
	Label NodeID // optional PropertyName
}

func (n *Node) Jump() *JumpView          { return (*JumpView)(n.view()) }
func (t *Tree) Jump(id NodeID) *JumpView { return t.Nodes[id].Jump() }

// A LabeledView is a [Labeled] statement.
type LabeledView struct {
	Header
	Label NodeID // PropertyName
	Body  NodeID
}

func (n *Node) Labeled() *LabeledView          { return (*LabeledView)(n.view()) }
func (t *Tree) Labeled(id NodeID) *LabeledView { return t.Nodes[id].Labeled() }

// A SwitchView is a [Switch].
type SwitchView struct {
	Header
	Discriminant NodeID
	Cases        NodeID // list
	Open         Pos    // of "{"
}

func (n *Node) Switch() *SwitchView          { return (*SwitchView)(n.view()) }
func (t *Tree) Switch(id NodeID) *SwitchView { return t.Nodes[id].Switch() }

// A CaseView is a [Case].
type CaseView struct {
	Header
	Test       NodeID // None for "default"
	Statements NodeID // list
}

func (n *Node) Case() *CaseView          { return (*CaseView)(n.view()) }
func (t *Tree) Case(id NodeID) *CaseView { return t.Nodes[id].Case() }

// A TryView is a [Try].
type TryView struct {
	Header
	Body    NodeID // Block
	Catch   NodeID // optional
	Finally NodeID // optional Block
}

func (n *Node) Try() *TryView          { return (*TryView)(n.view()) }
func (t *Tree) Try(id NodeID) *TryView { return t.Nodes[id].Try() }

// A CatchView is a [Catch].
type CatchView struct {
	Header
	Parameter NodeID // optional
	Body      NodeID // Block
}

func (n *Node) Catch() *CatchView          { return (*CatchView)(n.view()) }
func (t *Tree) Catch(id NodeID) *CatchView { return t.Nodes[id].Catch() }

// A WithView is a [With].
type WithView struct {
	Header
	Object NodeID
	Body   NodeID
}

func (n *Node) With() *WithView          { return (*WithView)(n.view()) }
func (t *Tree) With(id NodeID) *WithView { return t.Nodes[id].With() }
