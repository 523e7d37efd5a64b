package isolated

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A parameter is one of a function's, taken apart.
type parameter struct {
	// Span ends after the annotation or the default value.
	syntax.Span
	annotation    syntax.Span
	isOptional    bool
	target, value syntax.NodeID
	isRest        bool
	// modifiers makes it a property too.
	modifiers []string
}

func (d *deriver) parameters(function syntax.NodeID) (parameters []parameter) {
	for id, n := range d.tree.List(d.tree.Function(function).Parameters) {
		p := parameter{Span: n.Span, target: id}
		if n.Kind == syntax.ParameterProperty {
			p.target = n.ParameterProperty().Parameter
			p.modifiers = d.tree.Modifiers(n.Start, d.tree.At(p.target).Start)
		}
		switch inner := d.tree.At(p.target); inner.Kind {
		case syntax.Default:
			p.target, p.value = inner.Assign().Target, inner.Assign().Value
		case syntax.Rest:
			p.target, p.isRest = inner.Unary().Operand, true
		}
		annotation := d.tree.Annotation(d.tree.At(p.target).End)
		p.annotation, p.isOptional, p.End = annotation.Type, annotation.IsOptional, max(p.End, annotation.End)
		parameters = append(parameters, p)
	}
	return parameters
}

// signature writes a function's parameters and, after the separator, its return type. A problem with that is reported at name.
func (d *deriver) signature(function syntax.NodeID, separator string, name syntax.Span) {
	d.parameterList(function)
	d.write(separator)
	d.returnType(function, name)
}

func (d *deriver) parameterList(function syntax.NodeID) {
	span, parameters := d.tree.Signature(function).Span, d.parameters(function)
	if len(parameters) > 0 && parameters[0].Start == span.Start { // x => y
		d.write("(")
		defer d.write(")")
	}
	lastRequired := -1
	for i, p := range parameters {
		if p.value == syntax.None && !p.isOptional && !p.isRest {
			lastRequired = i
		}
	}
	for i, p := range parameters {
		d.copy(syntax.Span{Start: span.Start, End: p.Start})
		span.Start = p.End
		if p.isRest {
			d.write("...")
		}
		d.pattern(p.target)
		if p.isOptional || p.value != syntax.None && i > lastRequired {
			d.write("?")
		}
		d.parameterType(p, p.value != syntax.None && i < lastRequired)
	}
	d.copy(span)
}

func (d *deriver) parameterType(p parameter, addsUndefined bool) {
	d.write(": ")
	target := d.tree.At(p.target).Span
	write := func() { d.copy(p.annotation) }
	text := d.tree.Text(p.annotation)
	if p.annotation.IsEmpty() {
		text = d.tree.Text(d.tree.At(p.value).Span)
		write = func() {
			d.typeOf(p.value, widened, subject{target, fmt.Sprintf("the parameter %q", d.tree.Text(target)), "add a type annotation"})
		}
	}
	if addsUndefined && (!strings.HasSuffix(text, "| undefined") || needsParentheses(text)) {
		d.orUndefined(text, write)
	} else {
		write()
	}
}

// needsParentheses reports whether a type or a value may give a function type or a conditional one. It errs towards yes, which does no harm.
func needsParentheses(text string) bool {
	return strings.Contains(text, "=>") || strings.Contains(text, "function") || strings.Contains(text, "extends")
}

// orUndefined adds undefined to the type that write derives from text.
func (d *deriver) orUndefined(text string, write func()) {
	if needsParentheses(text) {
		d.write("(")
		write()
		d.write(")")
	} else {
		write()
	}
	d.write(" | undefined")
}

// pattern writes a binding without its default values.
func (d *deriver) pattern(id syntax.NodeID) {
	switch n := d.tree.At(id); n.Kind {
	case syntax.Default:
		d.pattern(n.Assign().Target)
	case syntax.Rest:
		d.write("...")
		d.pattern(n.Unary().Operand)
	case syntax.Property:
		if !n.Is(syntax.Shorthand) {
			d.copy(d.tree.KeySpan(id))
			d.write(": ")
		}
		d.pattern(n.Property().Value)
	case syntax.ArrayPattern:
		d.patterns("[", n.Array().Elements, "]")
	case syntax.ObjectPattern:
		d.patterns("{ ", n.Object().Properties, " }")
	default:
		d.copy(n.Span)
	}
}

func (d *deriver) patterns(open string, first syntax.NodeID, close string) {
	d.write(open)
	for id, n := range d.tree.List(first) {
		d.pattern(id)
		if n.Next != syntax.None {
			d.write(", ")
		}
	}
	d.write(close)
}

func (d *deriver) returnType(function syntax.NodeID, name syntax.Span) {
	if annotation := d.tree.Signature(function).ReturnType; !annotation.IsEmpty() {
		d.copy(annotation)
		return
	}
	result := d.onlyResult(d.tree.Function(function))
	d.refuseLocalTypes(d.tree.Function(function).Body, result)
	d.typeOf(result, widened, subject{name, "what this function returns", "add a return type"})
}

// onlyResult returns the expression that a function ends in, or None if it can end in another way.
func (d *deriver) onlyResult(function *syntax.FunctionView) (result syntax.NodeID) {
	if function.Is(syntax.Async | syntax.Generator) {
		return syntax.None
	}
	if d.tree.Kind(function.Body) != syntax.Block {
		return function.Body
	}
	for id, n := range d.tree.List(d.tree.Block(function.Body).Statements) {
		if n.Kind == syntax.Return && result == syntax.None && n.Return().Value != syntax.None {
			result = n.Return().Value
		} else if d.hasReturn(id) {
			return syntax.None
		}
	}
	return result
}

func (d *deriver) hasReturn(statement syntax.NodeID) bool {
	for work := []syntax.NodeID{statement}; len(work) > 0; work = work[1:] {
		switch d.tree.Kind(work[0]) {
		case syntax.Return:
			return true
		case syntax.Block, syntax.If, syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile,
			syntax.Labeled, syntax.Switch, syntax.Case, syntax.Try, syntax.Catch:
			work = slices.AppendSeq(work, d.tree.Children(work[0]))
		}
	}
	return false
}

// refuseLocalTypes refuses a result whose type names what only the function's body can see.
//
//	function f() { type Local = 1; return 1 as Local; }
func (d *deriver) refuseLocalTypes(body, result syntax.NodeID) {
	if d.tree.Kind(body) != syntax.Block {
		return
	}
	locals := map[string]bool{}
	for statement := range d.tree.List(d.tree.Block(body).Statements) {
		for name := range d.tree.DeclaredNames(statement) {
			locals[d.tree.StringValue(name)] = true
		}
	}
	span := d.tree.At(result).Span
	byStart := func(id syntax.NodeID, pos syntax.Pos) int { return cmp.Compare(d.tree.At(id).Start, pos) }
	first, _ := slices.BinarySearchFunc(d.references, span.Start, byStart)
	for _, id := range d.references[first:] {
		if d.tree.At(id).Start >= span.End {
			break
		}
		if name := d.tree.StringValue(id); locals[name] {
			d.refuse(d.tree.At(id).Span, fmt.Sprintf("%q cannot be named outside its function", name), "add a return type")
		}
	}
}
