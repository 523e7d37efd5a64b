package isolated

import (
	"cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A subject is what a type is wanted for, as a message names it.
type subject struct {
	span       syntax.Span
	name, hint string
}

// A literalMode says what becomes of a literal's type.
type literalMode bool

const (
	widened literalMode = false // 1 is a number
	asConst literalMode = true  // 1 is 1, and objects and arrays are readonly
)

// annotation writes a type after its colon, and reports whether there is one.
func (d *deriver) annotation(span syntax.Span) bool {
	if span.IsEmpty() {
		return false
	}
	d.write(": ")
	d.copy(span)
	return true
}

// inferred writes what follows a name that has a value and no annotation. A constant
// keeps a literal as its initializer, since that widens where a literal type would not.
func (d *deriver) inferred(value syntax.NodeID, isConst bool, s subject) {
	inner := d.unparen(value)
	if literal, _ := d.literal(inner); isConst && literal != syntax.None {
		d.write(" = ")
		d.copyNode(literal)
		return
	}
	if isConst && d.tree.Kind(inner) == syntax.Template { // Its type may be a literal.
		value = syntax.None
	}
	d.write(": ")
	d.typeOf(value, widened, s)
}

func (d *deriver) unparen(id syntax.NodeID) syntax.NodeID {
	for d.tree.Kind(id) == syntax.Paren {
		id = d.tree.Paren(id).Inner
	}
	return id
}

// literal returns the node whose text is an expression's literal type, and the type that it widens to.
func (d *deriver) literal(id syntax.NodeID) (literal syntax.NodeID, wide string) {
	switch n := d.tree.At(id); n.Kind {
	case syntax.Number:
		return id, "number"
	case syntax.BigInt:
		return id, "bigint"
	case syntax.String:
		return id, "string"
	case syntax.True, syntax.False:
		return id, "boolean"
	case syntax.Template:
		if d.tree.At(n.Template().Parts).Next == syntax.None {
			return id, "string"
		}
	case syntax.Unary:
		switch operand := n.Unary().Operand; {
		case n.Op == syntax.OpAdd && d.tree.Kind(operand) == syntax.Number:
			return operand, "number"
		case n.Op == syntax.OpSub && d.tree.Kind(operand) == syntax.Number:
			return id, "number"
		case n.Op == syntax.OpSub && d.tree.Kind(operand) == syntax.BigInt:
			return id, "bigint"
		}
	}
	return syntax.None, ""
}

// typeOf writes the type of an expression, which may be None.
func (d *deriver) typeOf(id syntax.NodeID, mode literalMode, s subject) {
	id = d.unparen(id)
	n := d.tree.At(id)
	switch literal, wide := d.literal(id); {
	case literal != syntax.None && mode == asConst:
		d.copyNode(literal)
	case literal != syntax.None:
		d.write(wide)
	case n.Kind == syntax.Template && mode == widened:
		d.write("string")
	case n.Kind == syntax.Null, n.Kind == syntax.Identifier && d.tree.StringValue(id) == "undefined":
		d.nullish(d.tree.Text(n.Span))
	case n.Kind == syntax.Hole:
		d.nullish("undefined")
	case n.Kind == syntax.Cast && d.tree.Text(d.tree.AssertedType(id)) == "const":
		d.typeOf(n.Paren().Inner, asConst, s)
	case n.Kind == syntax.Cast && !d.tree.AssertedType(id).IsEmpty():
		d.copy(d.tree.AssertedType(id))
	case n.Kind == syntax.Arrow, n.Kind == syntax.FunctionExpr:
		d.signature(id, " => ", d.tree.Signature(id).Span)
	case n.Kind == syntax.Array && mode == asConst:
		d.tuple(n.Array(), s)
	case n.Kind == syntax.Array:
		d.unknown(n.Span, "the type of an array cannot be derived", s.hint+`, or write "as const" after the array`)
	case n.Kind == syntax.Object:
		d.object(n.Object(), mode, s)
	default:
		d.unknown(s.span, "the type of "+s.name+" cannot be derived", s.hint)
	}
}

func (d *deriver) nullish(name string) {
	if d.StrictNullChecks {
		d.write(name)
	} else {
		d.write("any")
	}
}

// inside returns the subject for a part of an object or an array.
func (s subject) inside(span syntax.Span) subject { return subject{span, "this expression", s.hint} }

func (d *deriver) tuple(array *syntax.ArrayView, s subject) {
	d.write("readonly [")
	for id, element := range d.tree.List(array.Elements) {
		d.typeOf(id, asConst, s.inside(element.Span))
		if element.Next != syntax.None {
			d.write(", ")
		}
	}
	d.write("]")
}

func (d *deriver) object(object *syntax.ObjectView, mode literalMode, s subject) {
	d.writeFor(object.Start, "{")
	accessors := d.accessors(object.Properties)
	for id, n := range d.tree.List(object.Properties) {
		switch {
		case n.Kind != syntax.Property || n.Is(syntax.Shorthand):
			d.refuse(n.Span, "the type of an object with a spread or a shorthand property cannot be derived", s.hint)
		case d.isInternal(n.Start):
		case n.Is(syntax.Getter | syntax.Setter):
			d.objectAccessor(id, accessors[d.memberName(id)])
		default:
			d.lead(n.Start)
			d.property(id, mode, s)
		}
	}
	d.closeBrace(object.Span)
}

func (d *deriver) property(id syntax.NodeID, mode literalMode, s subject) {
	property, key := d.tree.Property(id), d.tree.KeySpan(id)
	if mode == asConst {
		d.write("readonly ")
	}
	if d.tree.Text(key) == "new" { // "new(): T" would be a constructor's signature.
		d.writeFor(key.Start, `"new"`)
	} else {
		d.key(id)
	}
	switch {
	case !property.Is(syntax.Method):
		d.write(": ")
		d.typeOf(property.Value, mode, s.inside(d.tree.At(property.Value).Span))
	case mode == asConst:
		d.write(": ")
		d.signature(property.Value, " => ", key)
	default:
		d.signature(property.Value, ": ", key)
	}
	d.write(";")
}

// objectAccessor writes a getter and its setter as one property, unless each has a type of its own.
func (d *deriver) objectAccessor(id syntax.NodeID, pair accessorPair) {
	switch {
	case !d.accessorAnnotation(pair.getter).IsEmpty() && !d.accessorAnnotation(pair.setter).IsEmpty():
		d.lead(d.tree.At(id).Start)
		d.accessor(id, pair)
	case id == cmp.Or(pair.getter, pair.setter):
		d.lead(d.tree.At(id).Start)
		if pair.setter == syntax.None {
			d.write("readonly ")
		}
		d.key(id)
		d.accessorType(id, pair)
		d.write(";")
	}
}
