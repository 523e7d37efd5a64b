package isolated

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// baseConstant declares a constant for a base class that is an assertion, and returns its name.
//
//	class A extends (mixin(B) as Base) {}
func (d *deriver) baseConstant(class *syntax.ClassView) string {
	base := d.unparen(class.Heritage)
	if d.tree.Kind(base) != syntax.Cast || d.tree.AssertedType(base).IsEmpty() {
		return ""
	}
	name := d.freshName(d.nameOf(class.Name) + "_base")
	d.space(class.Start)
	d.write("const " + name)
	d.inferred(base, true, subject{d.tree.At(base).Span, "the base class", "assert its type"})
	d.write(";")
	return name
}

func (d *deriver) class(class *syntax.ClassView, baseConstant string) {
	d.classHead(class, baseConstant)
	body := d.tree.ClassBody(class.Body)
	members, accessors := &block{overloaded: map[string]bool{}}, d.accessors(body.Members)
	hasPrivateNames := false
	for id, n := range d.tree.List(body.Members) {
		switch {
		case n.Kind == syntax.StaticBlock:
		case n.Kind == syntax.TypeMember:
			if !d.isInternal(n.Start) {
				d.lead(n.Start)
				d.copy(n.Span)
				d.write(semicolonAfter(d.tree.Text(n.Span)))
			}
		case d.tree.Kind(n.Property().Key) != syntax.PrivateName:
			d.member(id, members, accessors)
		case !hasPrivateNames:
			hasPrivateNames = true
			d.space(n.Start)
			d.write("#private;")
		}
	}
	d.closeBrace(body.Span)
}

// semicolonAfter returns what an index signature lacks to have another member follow on its line.
func semicolonAfter(text string) string {
	if strings.HasSuffix(text, ";") {
		return ""
	}
	return ";"
}

func (d *deriver) classHead(class *syntax.ClassView, baseConstant string) {
	head := syntax.Span{Start: class.Start, End: d.tree.At(class.Body).Start + 1}
	base := class.Heritage
	if n := d.tree.At(base); n.Kind == syntax.Cast && strings.HasSuffix(d.tree.Text(n.Span), ">") { // B<T>
		base = d.tree.Paren(base).Inner
	}
	if n := d.tree.At(base); base != syntax.None && n.Kind != syntax.Null && d.tree.EntityName(base) == nil {
		d.copy(syntax.Span{Start: head.Start, End: n.Start})
		if baseConstant == "" {
			d.refuse(n.Span, "the type of a base class that is an expression cannot be derived",
				"assign it to a constant with a type annotation, and extend that")
		}
		if d.tree.Source[n.Start-1] != ' ' {
			d.write(" ")
		}
		d.write(cmp.Or(baseConstant, "null"))
		head.Start = n.End
	}
	d.copy(head)
}

// memberName tells a member from the others of its class or object.
func (d *deriver) memberName(id syntax.NodeID) string {
	member := d.tree.Property(id)
	name := d.tree.StringValue(member.Key)
	if member.Is(syntax.Computed) && d.tree.Kind(member.Key) != syntax.String {
		name = "[" + name + "]"
	}
	if member.Is(syntax.Static) {
		return "static " + name
	}
	return name
}

func (d *deriver) member(id syntax.NodeID, members *block, accessors map[string]accessorPair) {
	member, key, name := d.tree.Property(id), d.tree.KeySpan(id), d.memberName(id)
	modifiers := d.tree.Modifiers(member.Start, key.Start)
	isPrivate, isConstructor := slices.Contains(modifiers, "private"), member.Is(syntax.Method) && name == "constructor"
	if isConstructor {
		d.parameterProperties(member)
	}
	if member.Is(syntax.Method) && !member.Is(syntax.Getter|syntax.Setter) {
		isRepeated := isPrivate && members.overloaded[name]
		if members.hides(name, d.tree.Function(member.Value).Body) || isRepeated {
			return
		}
	}
	if d.isInternal(member.Start) {
		return
	}
	d.lead(member.Start)
	d.modifiers(member.Start, modifiers)
	switch {
	case isPrivate:
		d.privateMember(id, isConstructor)
	case member.Is(syntax.Getter | syntax.Setter):
		d.accessor(id, accessors[name])
	case isConstructor:
		d.copy(key)
		d.parameterList(member.Value)
		d.write(";")
	default:
		d.fieldOrMethod(id, slices.Contains(modifiers, "readonly"))
	}
}

// modifiers writes those that are part of a type.
func (d *deriver) modifiers(start syntax.Pos, words []string) {
	for _, word := range words {
		switch word {
		case "private", "protected", "static", "abstract", "readonly", "accessor":
			d.writeFor(start, word+" ")
		}
	}
}

// privateMember writes only the name, which keeps other classes from fitting the type.
func (d *deriver) privateMember(id syntax.NodeID, isConstructor bool) {
	member, key := d.tree.Property(id), d.tree.KeySpan(id)
	before, after := "", ";"
	switch {
	case isConstructor:
		after = "();"
	case member.Is(syntax.Getter):
		before, after = "get ", "();"
	case member.Is(syntax.Setter):
		before, after = "set ", "(value);"
	case !member.Is(syntax.Method) && d.tree.Annotation(key.End).IsOptional:
		after = "?;"
	}
	d.write(before)
	d.key(id)
	d.write(after)
}

func (d *deriver) fieldOrMethod(id syntax.NodeID, isReadonly bool) {
	member, key := d.tree.Property(id), d.tree.KeySpan(id)
	annotation := d.tree.Annotation(key.End)
	d.key(id)
	if annotation.IsOptional {
		d.write("?")
	}
	s := subject{key, fmt.Sprintf("the property %q", d.tree.Text(key)), "add a type annotation"}
	switch literal, _ := d.literal(d.unparen(member.Value)); {
	case member.Is(syntax.Method):
		d.signature(member.Value, ": ", key)
	case d.annotation(annotation.Type):
	case annotation.IsOptional && (!isReadonly || literal == syntax.None):
		d.write(": ")
		d.orUndefined(d.tree.Text(d.tree.At(member.Value).Span), func() { d.typeOf(member.Value, widened, s) })
	default:
		d.inferred(member.Value, isReadonly, s)
	}
	d.write(";")
}

// key writes that of a member. Only a checker can tell whether a computed one is a single name.
func (d *deriver) key(id syntax.NodeID) {
	member, span := d.tree.Property(id), d.tree.KeySpan(id)
	literal, _ := d.literal(member.Key)
	path := d.tree.EntityName(member.Key)
	isWellKnown := len(path) == 2 && path[0].Text == "Symbol" || len(path) == 3 && path[0].Text == "globalThis" && path[1].Text == "Symbol"
	if member.Is(syntax.Computed) && literal == syntax.None && !isWellKnown {
		d.refuse(span, "the type of a computed name cannot be derived", "declare the member in an interface, or annotate the object")
		d.write("unknown")
		return
	}
	d.copy(span)
}

func (d *deriver) parameterProperties(constructor *syntax.PropertyView) {
	for _, p := range d.parameters(constructor.Value) {
		if p.modifiers == nil || d.hasInternalTag(p.Start) {
			continue
		}
		for _, comment := range d.docComments(p.Start) {
			d.space(constructor.Start)
			d.copyAll(comment)
		}
		d.space(constructor.Start)
		d.modifiers(p.Start, p.modifiers)
		d.copyNode(p.target)
		if p.isOptional {
			d.write("?")
		}
		if !slices.Contains(p.modifiers, "private") {
			d.parameterType(p, p.isOptional)
		}
		d.write(";")
	}
}

// An accessorPair is the getter and the setter of one name. Either may be None.
type accessorPair struct{ getter, setter syntax.NodeID }

func (d *deriver) accessors(first syntax.NodeID) map[string]accessorPair {
	pairs := map[string]accessorPair{}
	for id, n := range d.tree.List(first) {
		if n.Kind != syntax.Property || !n.Is(syntax.Getter|syntax.Setter) {
			continue
		}
		pair := pairs[d.memberName(id)]
		if n.Is(syntax.Getter) {
			pair.getter = id
		} else {
			pair.setter = id
		}
		pairs[d.memberName(id)] = pair
	}
	return pairs
}

func (d *deriver) accessor(id syntax.NodeID, pair accessorPair) {
	if d.tree.At(id).Is(syntax.Getter) {
		d.write("get ")
		d.key(id)
		d.write("()")
		d.accessorType(id, pair)
	} else {
		d.write("set ")
		d.key(id)
		d.write("(")
		d.pattern(d.parameters(d.tree.Property(id).Value)[0].target)
		d.accessorType(id, pair)
		d.write(")")
	}
	d.write(";")
}

// accessorType writes an accessor's own annotation, else its partner's, else the type of what the getter returns.
func (d *deriver) accessorType(id syntax.NodeID, pair accessorPair) {
	if d.annotation(cmp.Or(d.accessorAnnotation(id), d.accessorAnnotation(pair.getter), d.accessorAnnotation(pair.setter))) {
		return
	}
	d.write(": ")
	if pair.getter == syntax.None {
		d.unknown(d.tree.KeySpan(id), "the type of this setter cannot be derived", "add a type annotation to its parameter")
	} else {
		d.returnType(d.tree.Property(pair.getter).Value, d.tree.KeySpan(pair.getter))
	}
}

func (d *deriver) accessorAnnotation(id syntax.NodeID) syntax.Span {
	switch accessor := d.tree.Property(id); {
	case accessor.Is(syntax.Getter):
		return d.tree.Signature(accessor.Value).ReturnType
	case accessor.Is(syntax.Setter):
		return d.parameters(accessor.Value)[0].annotation
	}
	return syntax.Span{}
}
