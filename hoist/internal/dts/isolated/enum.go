package isolated

import (
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An enum is one that is being written.
type enum struct {
	name string
	// isConstant has an entry for each member so far, those of earlier blocks included.
	isConstant map[string]bool
}

// enum gives every constant member an initializer, since a declared member without one is computed:
//
//	enum E { A, B = A | 4, C, D = f() }   →   enum E { A = 0, B = A | 4, C = (A | 4) + 1, D }
func (d *deriver) enum(b *block, view *syntax.EnumView) {
	e := enum{name: d.tree.StringValue(view.Name)}
	if b.enums[e.name] == nil {
		b.enums[e.name] = map[string]bool{}
	}
	e.isConstant = b.enums[e.name]
	d.copy(syntax.Span{Start: view.Start, End: view.Open + 1})

	// A member without a value is offset more than base, which is the last one with a value that is no plain integer.
	base, offset := "", -1
	for _, n := range d.tree.List(view.Members) {
		member := n.EnumMember()
		key, isWritten := d.tree.StringValue(member.Key), !d.isInternal(n.Start)
		e.isConstant[key] = member.Value == syntax.None || d.isEnumConstant(e, member.Value)
		if isWritten {
			d.lead(n.Start)
			d.copyNode(member.Key)
		}
		value := d.tree.Text(d.tree.At(member.Value).Span)
		if integer, err := strconv.Atoi(value); err == nil {
			base, offset = "", integer
		} else if member.Value != syntax.None {
			base, offset = "("+value+") + ", 0
		} else {
			offset++
			value = base + strconv.Itoa(offset)
		}
		if isWritten && e.isConstant[key] {
			d.write(" = " + value)
		}
		if isWritten {
			d.write(",")
		}
	}
	d.closeBrace(view.Span)
}

// isEnumConstant reports whether tsc can work out a member's value.
func (d *deriver) isEnumConstant(e enum, id syntax.NodeID) bool {
	for d.tree.Kind(id) == syntax.Binary { // A long chain leans to the left.
		binary := d.tree.Binary(id)
		if binary.Op < syntax.OpAdd || binary.Op > syntax.OpBitXor || !d.isEnumConstant(e, binary.Right) {
			return false
		}
		id = binary.Left
	}
	switch n := d.tree.At(id); n.Kind {
	case syntax.Number, syntax.String, syntax.TemplateText:
		return true
	case syntax.Paren:
		return d.isEnumConstant(e, n.Paren().Inner)
	case syntax.Unary:
		return (n.Op == syntax.OpAdd || n.Op == syntax.OpSub || n.Op == syntax.OpBitNot) && d.isEnumConstant(e, n.Unary().Operand)
	case syntax.Template:
		for part := range d.tree.List(n.Template().Parts) {
			if !d.isEnumConstant(e, part) {
				return false
			}
		}
		return true
	case syntax.Identifier, syntax.Member, syntax.Index:
		return d.isConstantMember(e, id)
	}
	return false
}

// isConstantMember reports whether an expression names a constant member of the enum itself.
func (d *deriver) isConstantMember(e enum, id syntax.NodeID) bool {
	n, key := d.tree.At(id), ""
	switch {
	case n.Kind == syntax.Identifier:
		key = d.tree.StringValue(id)
	case d.tree.EntityName(n.Member().Object) == nil:
		return false
	case d.tree.Text(d.tree.At(n.Member().Object).Span) != e.name:
	case n.Kind == syntax.Member:
		key = d.tree.MemberName(id)
	default:
		key = d.tree.StringValue(n.Member().Key)
	}
	isConstant, isMember := e.isConstant[key]
	if isMember || key == "Infinity" || key == "NaN" {
		return isConstant || !isMember
	}
	head := id
	for d.tree.Kind(head) != syntax.Identifier {
		head = d.tree.Member(head).Object
	}
	if d.mayHoldConstants(d.tree.StringValue(head), head == id) {
		d.refuse(n.Span, "the value of an enum's member cannot be derived from outside the enum", "write the value itself")
	}
	return false
}

// mayHoldConstants reports whether a name is that of an import, an enum or a namespace or, if it stands alone, of a constant.
// Any other, as in Number.MAX_VALUE, makes a computed member.
func (d *deriver) mayHoldConstants(name string, standsAlone bool) bool {
	for i := range d.tree.Nodes {
		n := &d.tree.Nodes[i]
		isConstant := n.Kind == syntax.Variables && n.Op == syntax.Const && standsAlone
		if !isConstant && n.Kind != syntax.Import && n.Kind != syntax.Enum && n.Kind != syntax.Namespace {
			continue
		}
		for declared := range d.tree.DeclaredNames(syntax.NodeID(i)) {
			if d.tree.StringValue(declared) == name {
				return true
			}
		}
	}
	return false
}
