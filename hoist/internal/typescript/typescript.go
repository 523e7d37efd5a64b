// Package typescript plans how TypeScript, JSX and decorators become JavaScript.
//
// Types are cut out of the text. The few constructs that run (enums,
// namespaces, parameter properties, JSX, decorators) get sites that keep their parts in
// place, so the author's layout and comments stay. The code behaves as tsc's.
package typescript

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A planner is the state of one module's lowering.
type planner struct {
	analyze.Draft
	settings analyze.TypeScript
	file     *diag.File
	nodes    []syntax.Node
	source   string

	// pieces holds the new text of the site that is being planned.
	pieces []edit.Piece
	// superCalls holds the calls of super() whose class has not ended yet.
	superCalls []syntax.NodeID
	// detached holds the objects whose properties are called with no receiver: those of imports.
	detached symbolSet
	locator  diag.Locator
}

// Plan adds the sites that make JavaScript of a module.
func Plan(draft analyze.Draft, file *diag.File, settings analyze.TypeScript) {
	p := &planner{Draft: draft, settings: settings, file: file, nodes: draft.Tree.Nodes, source: draft.Tree.Source}
	if !draft.Tree.IsModule {
		p.commonJS()
	}
	if settings.Enabled {
		draft.Edits.Sites = slices.Grow(draft.Edits.Sites, len(draft.Tree.Erased)+len(draft.Tree.TypeNames))
		p.erase()
		p.lowerNodes()
		for _, c := range draft.Containers {
			p.container(c)
		}
	} else if draft.Decorated != nil {
		p.settings.UseDefineForClassFields = true
		p.lowerNodes()
	}
	for i := range draft.Elements {
		p.element(&draft.Elements[i])
	}
	p.properties()
}

// lowerNodes needs no walk: a node's kind and its children say all. Calls come before the class that holds them.
func (p *planner) lowerNodes() {
	for i := range p.nodes {
		switch id, n := syntax.NodeID(i), &p.nodes[i]; n.Kind {
		case syntax.TypeStatement:
			p.typeStatement(n)
		case syntax.Cast:
			p.cast(n.Paren())
		case syntax.Paren:
			if p.Tree.Kind(n.Paren().Inner) == syntax.Cast {
				p.dropParentheses(n.Paren())
			}
		case syntax.Binary:
			if p.Tree.Kind(n.Binary().Left) == syntax.Cast {
				p.keepGrouping(n.Binary())
			}
		case syntax.Call:
			if p.Tree.Kind(n.Call().Callee) == syntax.Super {
				p.superCalls = append(p.superCalls, id)
			}
		case syntax.ClassDecl, syntax.ClassExpr:
			p.class(id)
		case syntax.ImportAlias, syntax.ImportRequire:
			if n.ImportEquals().Local != syntax.None {
				p.importEquals(n.ImportEquals())
			}
		}
	}
}

// importEquals lowers "import a = b.c" and "import a = require('a')".
func (p *planner) importEquals(n *syntax.ImportEqualsView) {
	if _, isProperty := p.Properties[p.UseOf(n.Local)]; !isProperty {
		p.textAt("const ", n.Start)
	}
	p.node(n.Local).text(" = ").node(n.Value).text(";") // Rendering turns a specifier into the module.
	p.replace(edit.Statement, n.Span)
}

// properties spells out each use that stands for a property.
func (p *planner) properties() {
	for id, key := range p.Properties {
		use := &p.Uses[id]
		if use.Is(analyze.Implied | analyze.Replaced) {
			continue
		}
		if use.Is(analyze.Shorthand) {
			p.textAt(p.Tree.StringValue(use.Node)+": ", use.Start)
		}
		p.property(id, key)
		p.replace(edit.Expression, p.nodes[use.Node].Span)
	}
}

func (p *planner) property(id analyze.UseID, key string) {
	use, object := &p.Uses[id], p.Symbol(id)
	if !use.IsBare(analyze.Called) || !p.detached[object] {
		p.variable(object, use.Start).member(key, use.Start)
		return
	}
	p.textAt("(0, ", use.Start).variable(object, use.Start).member(key, use.Start).text(")")
}
