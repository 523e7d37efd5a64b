package syntax

// An ImportView is an [Import].
type ImportView struct {
	Header
	Specifiers NodeID // list: ImportDefault, ImportNamespace or ImportNamed
	Source     NodeID // String
	Attributes NodeID // optional Object
}

func (n *Node) Import() *ImportView          { return (*ImportView)(n.view()) }
func (t *Tree) Import(id NodeID) *ImportView { return t.Nodes[id].Import() }

// An ImportDefaultView is an [ImportDefault] or an [ImportNamespace].
type ImportDefaultView struct {
	Header
	Local NodeID // Identifier
}

func (n *Node) ImportDefault() *ImportDefaultView          { return (*ImportDefaultView)(n.view()) }
func (t *Tree) ImportDefault(id NodeID) *ImportDefaultView { return t.Nodes[id].ImportDefault() }

// An ImportNamedView is an [ImportNamed]. Both parts are there in "{ x }" too.
type ImportNamedView struct {
	Header
	Imported NodeID // PropertyName or String
	Local    NodeID // Identifier
}

func (n *Node) ImportNamed() *ImportNamedView          { return (*ImportNamedView)(n.view()) }
func (t *Tree) ImportNamed(id NodeID) *ImportNamedView { return t.Nodes[id].ImportNamed() }

// An ExportView is an [ExportDecl], an [ExportDefault] or an [ExportAssign].
type ExportView struct {
	Header
	Value NodeID // declaration or expression
}

func (n *Node) Export() *ExportView          { return (*ExportView)(n.view()) }
func (t *Tree) Export(id NodeID) *ExportView { return t.Nodes[id].Export() }

// An ExportListView is an [ExportList].
type ExportListView struct {
	Header
	Specifiers NodeID // list: ExportNamed
	Source     NodeID // optional String
	Attributes NodeID // optional Object
}

func (n *Node) ExportList() *ExportListView          { return (*ExportListView)(n.view()) }
func (t *Tree) ExportList(id NodeID) *ExportListView { return t.Nodes[id].ExportList() }

// An ExportNamedView is an [ExportNamed]. Both parts are there in "{ x }" too.
type ExportNamedView struct {
	Header
	Local    NodeID // Identifier; PropertyName or String if the list has a source
	Exported NodeID // PropertyName or String
}

func (n *Node) ExportNamed() *ExportNamedView          { return (*ExportNamedView)(n.view()) }
func (t *Tree) ExportNamed(id NodeID) *ExportNamedView { return t.Nodes[id].ExportNamed() }

// An ExportStarView is an [ExportStar].
type ExportStarView struct {
	Header
	Exported   NodeID // optional PropertyName or String
	Source     NodeID // String
	Attributes NodeID // optional Object
}

func (n *Node) ExportStar() *ExportStarView          { return (*ExportStarView)(n.view()) }
func (t *Tree) ExportStar(id NodeID) *ExportStarView { return t.Nodes[id].ExportStar() }
