package es5

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// template calls concat once for each value, since that converts it as a
// template does, and before the next one is evaluated:
//
//	"a".concat(b, "c").concat(d)
func (p *planner) template(v *visit) {
	n := &p.nodes[v.id]
	// A string that stands alone may be a directive.
	isAlone := p.nodes[n.A].Next == syntax.None
	needsParentheses := isAlone && v.startsStatement || !isAlone && v.isConstructed
	p.eachText(n, func(id syntax.NodeID, before, after string) code {
		part := &p.nodes[id]
		switch {
		case id == n.A && needsParentheses:
			before = "(" + p.quoteText(id)
		case id == n.A:
			before = p.quoteText(id)
		case part.Start == part.End:
			before += ")"
		default:
			before += ", " + p.quoteText(id) + ")"
		}
		if part.Next != syntax.None {
			after = ".concat(" + after
		} else if needsParentheses {
			after = ")"
		}
		return textAt(before+after, part.Start-1)
	})
}

// eachText replaces each text of a template, with its delimiters. It passes
// the parentheses that the values before and after the text need, if any.
func (p *planner) eachText(template *syntax.Node, spell func(text syntax.NodeID, before, after string) code) {
	before := ""
	for id := template.A; id != syntax.None; id = p.nodes[p.nodes[id].Next].Next {
		part := &p.nodes[id]
		span, after := syntax.Span{Start: part.Start - 1, End: part.End + 1}, ""
		if part.Next != syntax.None {
			span.End++
		}
		if p.nodes[part.Next].Kind == syntax.Sequence {
			after = "("
		}
		p.replace(span, spell(id, before, after))
		before = strings.Repeat(")", len(after))
	}
}

// quoteText returns a string literal for a template's text, on as many lines as that has.
func (p *planner) quoteText(id syntax.NodeID) string {
	value := p.Tree.StringValue(id)
	if strings.Count(value, "\n") != strings.Count(p.Tree.Text(p.nodes[id].Span), "\n") {
		return syntax.Quote(value)
	}
	lines := strings.SplitAfter(value, "\n")
	for i, line := range lines {
		quoted := syntax.Quote(line)
		lines[i] = quoted[1 : len(quoted)-1]
	}
	return `"` + strings.Join(lines, "\\\n") + `"`
}

// taggedTemplate calls the tag, with strings that are made once for each place:
//
//	tag(_strings || (_strings = template(["a", "c"])), b)
func (p *planner) taggedTemplate(v *visit) {
	n := &p.nodes[v.id]
	template := &p.nodes[n.B]
	cache := p.NewSymbol("_strings", scope.Top)
	p.declare(p.top, cache, template.Start)

	p.eachText(template, func(id syntax.NodeID, before, after string) (c code) {
		at := p.nodes[id].Start - 1
		if id == template.A {
			c = format(at, "(% || (% = %(%))", symbol(cache, at), symbol(cache, at), helper("template", at), textAt(p.templateStrings(template), at))
		}
		if p.nodes[id].Next == syntax.None {
			return append(c, textAt(before+")", at)...)
		}
		return append(c, textAt(before+", "+after, at)...)
	})
	if v.isConstructed {
		p.Edits.Wrap(edit.Expression, n.Span, "(", ")")
	}
}

// templateStrings returns an array of a template's cooked strings, and one of the raw ones if they differ.
func (p *planner) templateStrings(template *syntax.Node) string {
	var cooked, raw []string
	for id, part := range p.Tree.List(template.A) {
		if part.Kind != syntax.TemplateText {
			continue
		}
		raw = append(raw, syntax.Quote(lineBreaks.Replace(p.Tree.Text(part.Span))))
		if value, ok := p.Tree.Cooked(id); ok {
			cooked = append(cooked, syntax.Quote(value))
		} else {
			cooked = append(cooked, "void 0")
		}
	}
	arrays := "[" + strings.Join(cooked, ", ") + "]"
	if !slices.Equal(cooked, raw) {
		arrays += ", [" + strings.Join(raw, ", ") + "]"
	}
	return arrays
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")
