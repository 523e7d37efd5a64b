package typescript

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

func (p *planner) container(c *analyze.Container) {
	n := &p.nodes[c.Node]
	switch {
	case n.Kind == syntax.Enum:
		p.enum(c)
	case c.Owner == nil || p.Tree.Namespace(c.Owner.Node).Body != c.Node:
		p.namespace(c)
	}
}

// namespace lowers a block with all the names of "namespace A.B.C".
func (p *planner) namespace(outermost *analyze.Container) {
	path := []*analyze.Container{outermost}
	body := p.Tree.Namespace(outermost.Node).Body
	for ; p.Tree.Kind(body) == syntax.Namespace; body = p.Tree.Namespace(body).Body {
		path = append(path, p.ContainerOf(body))
	}
	block := p.Tree.Block(body)
	for i, c := range path {
		gap := " "
		if i == 0 {
			gap = p.gapBefore(block.End - 1)
		} else {
			p.text("{ ")
		}
		p.open(c, gap)
	}
	p.replace(edit.Expression, span(p.nodes[outermost.Node].Start, block.Start))

	for i := len(path) - 1; i >= 0; i-- {
		if i < len(path)-1 {
			p.text(" ").close(path[i], " ", " ")
		} else {
			p.close(path[i], p.gapBefore(p.nodes[block.Statements].Start), p.gapBefore(block.End-1))
		}
	}
	p.replace(edit.Expression, span(block.End-1, block.End))

	for _, statement := range p.Tree.List(block.Statements) {
		if statement.Kind == syntax.ExportDecl {
			p.namespaceExport(statement, path[len(path)-1])
		}
	}
}

// isOneExpression reports whether a container is written so that the next
// bundler can drop it. Otherwise the variable is set first, as code that the body calls may read it.
//
//	var N = /*#__PURE__*/ (function (N) { …; return N; })({});
//	var N = {}; (function (N) { … })(N);
func (p *planner) isOneExpression(c *analyze.Container) bool {
	symbol := p.SymbolOf(p.NameOf(c.Node))
	first := p.nodes[p.Facts[symbol].Node].Kind
	return p.Scopes.Symbols[symbol].Scope == scope.Top && (first == syntax.Enum || first == syntax.Namespace) &&
		(c.IsInert || p.Tree.Kind(c.Node) == syntax.Enum && p.onlyCalculates(c))
}

// declare adds the start of the statement that declares a container's variable.
func (p *planner) declare(c *analyze.Container) {
	n, identifier := &p.nodes[c.Node], p.NameOf(c.Node)
	keyword := "var "
	if home := p.Scopes.Symbols[p.SymbolOf(identifier)].Scope; p.Scopes.Scopes[home].Vars != home {
		keyword = "let "
	}
	p.textAt(keyword, n.Start).node(identifier).text(" = ")
	if name := &p.nodes[identifier]; c.Owner != nil {
		p.variable(c.Owner.Object, name.Start).member(p.Tree.StringValue(identifier), name.Start)
		if !c.Extends {
			p.text(" = ")
		}
	}
}

// open adds all that comes before the "{" of a container's function.
func (p *planner) open(c *analyze.Container, gap string) {
	n, identifier := &p.nodes[c.Node], p.NameOf(c.Node)
	switch {
	case p.isOneExpression(c):
		p.declare(c)
		p.text(pure)
	case c.Redeclares:
	default:
		p.declare(c)
		if !c.Extends {
			p.text("{}")
		}
		p.text(";" + gap)
	}
	p.textAt("(function (", n.Start).variable(c.Object, p.nodes[identifier].Start).text(") ")
}

// close adds the "}" of a container's function and all that follows. The gaps
// are those before a statement of the body, and before the brace.
func (p *planner) close(c *analyze.Container, inner, outer string) {
	n, identifier := &p.nodes[c.Node], p.NameOf(c.Node)
	name, isOneExpression := p.nodes[identifier].Start, p.isOneExpression(c)
	if isOneExpression {
		if len(inner) > len(outer) && outer != " " {
			p.text(inner[len(outer):])
		}
		p.textAt("return ", n.End-1).variable(c.Object, name).text(";" + outer)
	}
	p.textAt("})(", n.End-1)
	if isOneExpression && !c.Extends {
		p.text("{}")
	} else {
		p.variable(p.SymbolOf(identifier), name)
	}
	p.text(");")
}

func (p *planner) namespaceExport(export *syntax.Node, c *analyze.Container) {
	n, identifier := &p.nodes[export.Export().Value], p.NameOf(export.Export().Value)
	switch n.Kind {
	case syntax.Variables:
		p.exportedVariables(export)
		return
	case syntax.FunctionDecl, syntax.ClassDecl:
		name := p.nodes[identifier].Start
		p.add(edit.Source(export.Span)).text(p.gapBefore(export.Start))
		p.variable(c.Object, name).member(p.Tree.StringValue(identifier), name).text(" = ").variable(p.SymbolOf(identifier), name).text(";")
		p.replace(edit.Statement, export.Span)
	}
	p.Edits.Erase(span(export.Start, n.Start))
}

// exportedVariables turns declarators into assignments. Their names are properties already.
func (p *planner) exportedVariables(export *syntax.Node) {
	for _, declarator := range p.Tree.List(p.Tree.Variables(export.Export().Value).Declarators) {
		if declarator.Declarator().Value == syntax.None {
			continue
		}
		if len(p.pieces) > 0 {
			p.text("," + p.gapBefore(declarator.Start))
		}
		if p.Tree.Kind(declarator.Declarator().Target) == syntax.ObjectPattern {
			p.textAt("(", declarator.Start).add(edit.Source(declarator.Span)).text(")")
		} else {
			p.add(edit.Source(declarator.Span))
		}
	}
	if len(p.pieces) == 0 {
		p.Edits.Remove(p.withOwnComments(export.Span))
		return
	}
	p.text(";").replace(edit.Statement, export.Span)
}
