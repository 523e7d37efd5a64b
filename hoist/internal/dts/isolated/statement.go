package isolated

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
)

// A block is what the statements of a file or a namespace need to know of each other.
type block struct {
	// overloaded holds the functions that have signatures, which hide the implementation.
	overloaded map[string]bool
	// expandos holds an assignment such as "f.x = 1" for each name that has one and no namespace to declare it.
	expandos map[string]syntax.Span
	// enums holds the members of each enum so far, and whether they are constant.
	enums map[string]map[string]bool
	// hasLocals reports a declaration that is not exported.
	hasLocals bool
}

// statements writes a list, and reports whether it declares more than it exports.
func (d *deriver) statements(first syntax.NodeID) bool {
	b := &block{overloaded: map[string]bool{}, expandos: d.findExpandos(first), enums: map[string]map[string]bool{}}
	for id := range d.tree.List(first) {
		d.statement(b, id)
	}
	return b.hasLocals
}

// declarationOf returns what a statement declares, behind "export" or "export default".
func (d *deriver) declarationOf(id syntax.NodeID) (declaration syntax.NodeID, prefix string) {
	switch n := d.tree.At(id); n.Kind {
	case syntax.ExportDecl:
		return n.Export().Value, "export "
	case syntax.ExportDefault:
		if value := n.Export().Value; slices.Contains([]syntax.Kind{syntax.FunctionDecl, syntax.ClassDecl, syntax.TypeDecl}, d.tree.Kind(value)) {
			return value, "export default "
		}
	}
	return id, ""
}

func (d *deriver) statement(b *block, statement syntax.NodeID) {
	id, prefix := d.declarationOf(statement)
	start, n := d.tree.At(statement).Start, d.tree.At(id)
	if n.Kind == syntax.FunctionDecl && b.hides(d.nameOf(n.Function().Name), n.Function().Body) || d.isInternal(start) {
		return
	}
	begin := func() {
		b.hasLocals = b.hasLocals || prefix == ""
		d.lead(start)
		d.writeFor(start, prefix)
	}
	switch n.Kind {
	case syntax.Import, syntax.ImportRequire, syntax.ImportAlias, syntax.ExportList, syntax.ExportStar, syntax.ExportAsNamespace, syntax.TypeDecl:
		begin()
		d.copyStatement(id)
	case syntax.Declare:
		begin()
		d.copyStatement(n.Declare().Declaration)
	case syntax.ExportDefault:
		begin()
		d.exportValue("export default ", n.Export().Value)
	case syntax.ExportAssign:
		begin()
		d.exportValue("export = ", n.Export().Value)
	case syntax.Variables:
		begin()
		d.variables(b, n.Variables())
	case syntax.FunctionDecl:
		begin()
		d.function(b, id)
	case syntax.ClassDecl:
		base := d.baseConstant(n.Class())
		begin()
		d.class(n.Class(), base)
		b.hasLocals = b.hasLocals || base != ""
	case syntax.Enum:
		begin()
		d.enum(b, n.Enum())
	case syntax.Namespace:
		begin()
		d.namespace(n.Namespace())
	}
}

// hides notes a function or method, and reports whether it is the implementation of overloads.
func (b *block) hides(name string, body syntax.NodeID) bool {
	if body == syntax.None {
		b.overloaded[name] = true
	}
	return body != syntax.None && b.overloaded[name]
}

func (d *deriver) nameOf(id syntax.NodeID) string {
	if id == syntax.None {
		return "default"
	}
	return d.tree.StringValue(id)
}

func (d *deriver) copyStatement(id syntax.NodeID) {
	d.copyNode(id)
	if d.tree.At(id).Is(syntax.NoSemicolon) {
		d.write(";")
	}
}

// exportValue gives an exported expression a constant, unless it is a name.
func (d *deriver) exportValue(keywords string, value syntax.NodeID) {
	if d.tree.Kind(value) == syntax.Identifier {
		d.write(keywords)
		d.copyNode(value)
		d.write(";")
		return
	}
	name := d.freshName("_default")
	d.write("const ")
	d.writeFor(d.tree.At(value).Start, name)
	d.inferred(value, true, subject{d.tree.At(value).Span, "the exported value", "assign it to a constant with a type annotation, and export that"})
	d.write(";\n" + keywords + name + ";")
}

// freshName returns a name that the source does not have.
func (d *deriver) freshName(base string) string {
	var namer rename.Namer
	for {
		name := namer.Claim(base)
		if _, isTaken := d.tree.Names.Lookup(name); !isTaken {
			return name
		}
	}
}

func (d *deriver) variables(b *block, variables *syntax.VariablesView) {
	keyword := variables.Op
	if keyword == syntax.Using {
		keyword = syntax.Const
	}
	separator := keyword.String() + " "
	for _, n := range d.tree.List(variables.Declarators) {
		d.write(separator)
		d.declarator(b, n.Declarator(), keyword == syntax.Const)
		separator = ", "
	}
	d.write(";")
}

func (d *deriver) declarator(b *block, declarator *syntax.DeclaratorView, isConst bool) {
	target := d.tree.At(declarator.Target)
	if target.Kind != syntax.Identifier {
		d.refuse(target.Span, "the types of destructured variables cannot be derived", "declare each variable by itself, with a type annotation")
		d.pattern(declarator.Target)
		return
	}
	d.copy(target.Span)
	if d.annotation(d.tree.Annotation(target.End).Type) {
		return
	}
	name := d.tree.StringValue(declarator.Target)
	if kind := d.tree.Kind(d.tree.Unwrap(declarator.Value)); isConst && (kind == syntax.Arrow || kind == syntax.FunctionExpr) {
		d.refuseExpando(b, name)
	}
	d.inferred(declarator.Value, isConst, subject{target.Span, fmt.Sprintf("%q", name), "add a type annotation"})
}

func (d *deriver) function(b *block, id syntax.NodeID) {
	name := d.tree.Function(id).Name
	d.write("function ")
	d.copyNode(name)
	d.refuseExpando(b, d.nameOf(name))
	d.signature(id, ": ", cmp.Or(d.tree.At(name).Span, d.tree.Signature(id).Span))
	d.write(";")
}

func (d *deriver) findExpandos(first syntax.NodeID) map[string]syntax.Span {
	expandos := map[string]syntax.Span{}
	var namespaces []string
	for statement := range d.tree.List(first) {
		id, _ := d.declarationOf(statement)
		if d.tree.Kind(id) == syntax.Declare {
			id = d.tree.Declare(id).Declaration
		}
		switch n := d.tree.At(id); {
		case n.Kind == syntax.Namespace:
			namespaces = append(namespaces, d.tree.StringValue(n.Namespace().Name))
		case n.Kind == syntax.Expression && d.tree.At(n.Expression().Value).Op == syntax.OpAssign:
			target := d.tree.At(d.tree.Assign(n.Expression().Value).Target)
			if (target.Kind == syntax.Member || target.Kind == syntax.Index) && d.tree.Kind(target.Member().Object) == syntax.Identifier &&
				!strings.HasSuffix(d.tree.Text(target.Span), ".prototype") {
				expandos[d.tree.StringValue(target.Member().Object)] = target.Span
			}
		}
	}
	for _, name := range namespaces {
		delete(expandos, name)
	}
	return expandos
}

func (d *deriver) refuseExpando(b *block, name string) {
	if span, ok := b.expandos[name]; ok {
		d.refuse(span, fmt.Sprintf("a property that is assigned to the function %q needs a declaration", name),
			fmt.Sprintf("declare it in a namespace %s, or in the type of a constant", name))
	}
}

func (d *deriver) namespace(namespace *syntax.NamespaceView) {
	body := d.tree.At(namespace.Body)
	for body.Kind == syntax.Namespace {
		body = d.tree.At(body.Namespace().Body)
	}
	d.copy(syntax.Span{Start: namespace.Start, End: body.Start + 1})
	// Without an export list, a declared namespace exports all that it holds.
	if first := body.Block().Statements; d.statements(first) {
		d.space(d.tree.At(first).Start)
		d.write("export {};")
	}
	d.closeBrace(body.Span)
}
