package syntax

import "iter"

// A links value says which of a node's fields hold children.
type links uint8

const (
	linkA links = 1 << iota
	linkB
	linkC
)

var kinds = [kindCount]struct {
	name  string
	links links
}{
	Absent:            {"Absent", 0},
	Identifier:        {"Identifier", 0},
	PrivateName:       {"PrivateName", 0},
	PropertyName:      {"PropertyName", 0},
	This:              {"This", 0},
	Super:             {"Super", 0},
	Null:              {"Null", 0},
	True:              {"True", 0},
	False:             {"False", 0},
	Number:            {"Number", 0},
	BigInt:            {"BigInt", 0},
	String:            {"String", 0},
	RegExp:            {"RegExp", 0},
	TemplateText:      {"TemplateText", 0},
	Hole:              {"Hole", 0},
	ImportMeta:        {"ImportMeta", 0},
	NewTarget:         {"NewTarget", 0},
	Template:          {"Template", linkA},
	TaggedTemplate:    {"TaggedTemplate", linkA | linkB},
	Array:             {"Array", linkA},
	Object:            {"Object", linkA},
	Property:          {"Property", linkA | linkB},
	Spread:            {"Spread", linkA},
	FunctionExpr:      {"FunctionExpr", linkA | linkB | linkC},
	Arrow:             {"Arrow", linkB | linkC},
	ClassExpr:         {"ClassExpr", linkA | linkB | linkC},
	Member:            {"Member", linkA},
	PrivateMember:     {"PrivateMember", linkA | linkB},
	Index:             {"Index", linkA | linkB},
	Call:              {"Call", linkA | linkB},
	New:               {"New", linkA | linkB},
	ImportCall:        {"ImportCall", linkA | linkB},
	Unary:             {"Unary", linkA},
	Update:            {"Update", linkA},
	Binary:            {"Binary", linkA | linkB},
	Assign:            {"Assign", linkA | linkB},
	Conditional:       {"Conditional", linkA | linkB | linkC},
	Sequence:          {"Sequence", linkA},
	Await:             {"Await", linkA},
	Yield:             {"Yield", linkA},
	Paren:             {"Paren", linkA},
	Cast:              {"Cast", linkA},
	ArrayPattern:      {"ArrayPattern", linkA},
	ObjectPattern:     {"ObjectPattern", linkA},
	Default:           {"Default", linkA | linkB},
	Rest:              {"Rest", linkA},
	ClassBody:         {"ClassBody", linkA},
	Field:             {"Field", linkA | linkB},
	StaticBlock:       {"StaticBlock", linkA},
	Decorator:         {"Decorator", linkA},
	Block:             {"Block", linkA},
	Empty:             {"Empty", 0},
	Debugger:          {"Debugger", 0},
	Expression:        {"Expression", linkA},
	Variables:         {"Variables", linkA},
	Declarator:        {"Declarator", linkA | linkB},
	FunctionDecl:      {"FunctionDecl", linkA | linkB | linkC},
	ClassDecl:         {"ClassDecl", linkA | linkB | linkC},
	If:                {"If", linkA | linkB | linkC},
	For:               {"For", linkA | linkB},
	ForHead:           {"ForHead", linkA | linkB | linkC},
	ForIn:             {"ForIn", linkA | linkB | linkC},
	ForOf:             {"ForOf", linkA | linkB | linkC},
	While:             {"While", linkA | linkB},
	DoWhile:           {"DoWhile", linkA | linkB},
	Return:            {"Return", linkA},
	Throw:             {"Throw", linkA},
	Break:             {"Break", linkA},
	Continue:          {"Continue", linkA},
	Labeled:           {"Labeled", linkA | linkB},
	Switch:            {"Switch", linkA | linkB},
	Case:              {"Case", linkA | linkB},
	Try:               {"Try", linkA | linkB | linkC},
	Catch:             {"Catch", linkA | linkB},
	With:              {"With", linkA | linkB},
	TypeStatement:     {"TypeStatement", 0},
	Unparsed:          {"Unparsed", 0},
	Verbatim:          {"Verbatim", 0},
	Import:            {"Import", linkA | linkB | linkC},
	ImportDefault:     {"ImportDefault", linkA},
	ImportNamespace:   {"ImportNamespace", linkA},
	ImportNamed:       {"ImportNamed", linkA | linkB},
	ExportDecl:        {"ExportDecl", linkA},
	ExportDefault:     {"ExportDefault", linkA},
	ExportList:        {"ExportList", linkA | linkB | linkC},
	ExportNamed:       {"ExportNamed", linkA | linkB},
	ExportStar:        {"ExportStar", linkA | linkB | linkC},
	Enum:              {"Enum", linkA | linkB},
	EnumMember:        {"EnumMember", linkA | linkB},
	Namespace:         {"Namespace", linkA | linkB},
	ParameterProperty: {"ParameterProperty", linkA},
	ImportRequire:     {"ImportRequire", linkA | linkB},
	ImportAlias:       {"ImportAlias", linkA | linkB},
	ExportAssign:      {"ExportAssign", linkA},
	Declare:           {"Declare", linkA},
	TypeDecl:          {"TypeDecl", linkA},
	AmbientModule:     {"AmbientModule", linkA | linkB},
	ExportAsNamespace: {"ExportAsNamespace", linkA},
	TypeReference:     {"TypeReference", linkA | linkB},
	ImportType:        {"ImportType", linkA},
	TypeKey:           {"TypeKey", linkA},
	TypeParameter:     {"TypeParameter", linkA},
	InferType:         {"InferType", linkA},
	ValueParameter:    {"ValueParameter", linkA},
	TypeScope:         {"TypeScope", 0},
	ConditionalType:   {"ConditionalType", 0},
	TypeMember:        {"TypeMember", 0},
	JSXElement:        {"JSXElement", linkA | linkB | linkC},
	JSXName:           {"JSXName", 0},
	JSXAttribute:      {"JSXAttribute", linkA | linkB},
	JSXString:         {"JSXString", 0},
	JSXText:           {"JSXText", 0},
	JSXContainer:      {"JSXContainer", linkA},
}

// String returns the name of the kind's constant.
func (k Kind) String() string { return kinds[k].name }

// Children iterates over the children of a node, in source order.
func (t *Tree) Children(id NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		n := &t.Nodes[id]
		links := kinds[n.Kind].links
		for i, child := range [...]NodeID{n.a, n.b, n.c} {
			if links&(linkA<<i) == 0 {
				continue
			}
			for ; child != None; child = t.Nodes[child].Next {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// Parts iterates over the slots of a node that hold a child, a list or [None],
// in source order. It serves passes that treat many kinds alike.
func (n *Node) Parts() iter.Seq[*NodeID] {
	return func(yield func(*NodeID) bool) {
		links := kinds[n.Kind].links
		for i, slot := range [...]*NodeID{&n.a, &n.b, &n.c} {
			if links&(linkA<<i) != 0 && !yield(slot) {
				return
			}
		}
	}
}

// Walk visits a node and, wherever visit reports true, its children. The node may be [None].
func (t *Tree) Walk(id NodeID, visit func(NodeID) bool) {
	if id != None && visit(id) {
		for child := range t.Children(id) {
			t.Walk(child, visit)
		}
	}
}
