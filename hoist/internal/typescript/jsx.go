package typescript

import (
	"fmt"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// element writes an element as a call. Attributes and children keep their lines.
//
//	jsx(type, { …attributes, children }, key)
//	createElement(type, { …attributes }, …children)
func (p *planner) element(e *analyze.Element) {
	n := p.Tree.JSXElement(e.Node)
	if p.JSX.IsPreserved {
		p.closingTag(n)
		return
	}
	p.textAt(pure, n.Start)
	p.factory(e.Factory, n.Start, true).text("(")

	switch tag := &p.nodes[n.Tag]; tag.Kind {
	case syntax.Absent:
		p.factory(e.Fragment, n.Start, false)
	case syntax.JSXName:
		p.textAt(syntax.Quote(p.jsxName(n.Tag)), tag.Start)
	default:
		p.node(n.Tag)
	}
	p.text(", ")
	key := p.props(e)

	switch {
	case e.IsClassic && p.lastChild(n) != syntax.None:
		p.text(",").children(n).text(")")
	case p.JSX.IsDev && !e.IsClassic:
		p.devArguments(e, key)
	case key != nil:
		p.text(", ").attributeValue(key).text(")")
	default:
		p.text(")")
	}
	p.replace(edit.Expression, n.Span)
}

// closingTag makes an element that stays JSX end with the name that it starts with, should that be renamed.
func (p *planner) closingTag(n *syntax.JSXElementView) {
	text := p.Tree.Text(n.Span)
	if kind := p.Tree.Kind(n.Tag); kind == syntax.Absent || kind == syntax.JSXName || strings.HasSuffix(text, "/>") {
		return
	}
	start := n.Start + syntax.Pos(strings.LastIndexByte(text, '/')+1)
	p.node(n.Tag).replace(edit.Expression, span(start, n.End-1))
}

func (p *planner) factory(f analyze.Factory, at syntax.Pos, isCalled bool) *planner {
	switch key, isProperty := p.Properties[f.Use]; {
	case f.Use == analyze.NoUse:
	case isProperty:
		p.property(f.Use, key)
	case isCalled && f.Text == "":
		p.add(edit.Callee(p.Symbol(f.Use), at))
	default:
		p.variable(p.Symbol(f.Use), at)
	}
	return p.textAt(f.Text, at)
}

func (p *planner) devArguments(e *analyze.Element, key *syntax.Node) {
	p.text(", ")
	if key != nil {
		p.attributeValue(key)
	} else {
		p.text("void 0")
	}
	self := "void 0"
	if e.HasThis {
		self = "this"
	}
	line, column := p.locator.Locate(p.file, p.nodes[e.Node].Start)
	p.text(fmt.Sprintf(", %t, { fileName: %s, lineNumber: %d, columnNumber: %d }, %s)", e.HasStaticChildren, syntax.Quote(p.file.Path), line, column, self))
}

// jsxName returns a name without any spaces around its colon.
func (p *planner) jsxName(id syntax.NodeID) string {
	name := p.Tree.StringValue(id)
	if strings.Contains(name, ":") {
		return strings.Join(strings.Fields(name), "")
	}
	return name
}

// props adds the object of properties, and returns the key if that is passed apart.
func (p *planner) props(e *analyze.Element) (key *syntax.Node) {
	n := p.Tree.JSXElement(e.Node)
	hasChildren := !e.IsClassic && p.lastChild(n) != syntax.None
	if e.IsClassic && n.Attributes == syntax.None {
		p.text("null")
		return nil
	}

	object := objectWriter{planner: p.text("{")}
	end := p.nodes[n.Tag].End
	for _, attribute := range p.Tree.List(n.Attributes) {
		start, gapStart := attribute.Start, end
		end = attribute.End
		if attribute.Kind == syntax.Spread {
			start, end = p.tokenBefore(start), p.tokenAfter(end)+1
		}
		switch {
		case attribute.Kind == syntax.Spread:
			object.next().gap(gapStart, start).between(start+1, end-1)
		case !e.IsClassic && key == nil && p.Tree.StringValue(attribute.JSXAttribute().Key) == "key":
			key = attribute
		default:
			object.next().gap(gapStart, start).key(p.jsxName(attribute.JSXAttribute().Key), start).text(": ").attributeValue(attribute)
		}
	}

	closing := " "
	if n.Attributes != syntax.None {
		closing = p.gapBefore(p.tokenAfter(end))
	}
	if hasChildren {
		if closing != " " {
			closing = p.gapBefore(p.tokenAfter(p.nodes[n.Tag].End))
		}
		object.next().text(closing + "children:").childrenProperty(e)
		closing = " "
	}
	object.close(closing)
	return key
}

// An objectWriter writes the braces and commas of an object literal.
type objectWriter struct {
	*planner
	hasProperties bool
}

// next starts a property.
func (o *objectWriter) next() *planner {
	if o.hasProperties {
		o.text(",")
	}
	o.hasProperties = true
	return o.planner
}

func (o *objectWriter) close(gap string) {
	if o.hasProperties {
		o.text(gap)
	}
	o.text("}")
}

// gap adds the white space and the comments before an attribute.
func (p *planner) gap(start, end syntax.Pos) *planner {
	if start == end {
		return p.text(" ")
	}
	return p.between(start, end)
}

func (p *planner) attributeValue(attribute *syntax.Node) *planner {
	if attribute.JSXAttribute().Value == syntax.None {
		return p.textAt("true", attribute.Start)
	}
	return p.value(attribute.JSXAttribute().Value)
}

// value adds an attribute's value or a child.
func (p *planner) value(id syntax.NodeID) *planner {
	switch n := &p.nodes[id]; n.Kind {
	case syntax.JSXString, syntax.JSXText:
		return p.textAt(syntax.Quote(p.Tree.JSXValue(id)), p.childStart(n))
	case syntax.JSXContainer:
		inner := &p.nodes[n.JSXContainer().Value]
		if inner.Kind == syntax.Sequence {
			return p.text("(").between(n.Start+1, n.End-1).text(")")
		}
		if strings.Contains(p.source[n.Start:inner.Start], "/") || strings.Contains(p.source[inner.End:n.End], "/") {
			return p.between(n.Start+1, n.End-1) // with its comments
		}
		return p.node(n.JSXContainer().Value)
	}
	return p.node(id)
}

// childStart skips the white space that starts a text.
func (p *planner) childStart(child *syntax.Node) syntax.Pos {
	if rest := syntax.TrimJSXSpace(p.Tree.Text(child.Span)); rest != "" {
		return child.End - syntax.Pos(len(rest))
	}
	return child.Start
}

// lastChild returns the last child that is passed on, or [syntax.None].
func (p *planner) lastChild(element *syntax.JSXElementView) (last syntax.NodeID) {
	for child := range p.Tree.List(element.Children) {
		if p.Tree.IsJSXChild(child) {
			last = child
		}
	}
	return last
}

func (p *planner) childrenProperty(e *analyze.Element) {
	n := p.Tree.JSXElement(e.Node)
	if !e.HasStaticChildren {
		p.children(n)
		return
	}
	p.text(" [")
	first := len(p.pieces)
	p.children(n).text("]")
	if p.pieces[first].Text == " " {
		p.pieces = append(p.pieces[:first], p.pieces[first+1:]...)
	}
}

// children adds the children with commas between them, each after a gap.
func (p *planner) children(element *syntax.JSXElementView) *planner {
	last, end := p.lastChild(element), element.Start
	for id, child := range p.Tree.List(element.Children) {
		end = child.End
		isChild := p.Tree.IsJSXChild(id)
		if !isChild && (child.Kind == syntax.JSXText || !strings.Contains(p.Tree.Text(child.Span), "/")) {
			continue
		}
		p.text(p.gapBefore(p.childStart(child)))
		if !isChild {
			p.between(child.Start+1, child.End-1) // its comments
			continue
		}
		p.value(id)
		if id != last {
			p.text(",")
		}
	}
	return p.text(p.lineBreakBefore(end))
}
