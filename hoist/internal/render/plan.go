package render

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A plan is all that a module's text depends on.
type plan struct {
	inputs
	// hoisted and body are the two parts of a [Result].
	hoisted, body []edit.Piece
	// sites holds those of all stages, sorted.
	sites []edit.Site
	// replacements holds the identifiers that change, in order. They are too many to be sites.
	replacements []replacement
	// names holds each symbol's new text, or "" if it stays.
	names []string
}

// inputs is the part of a plan that can be compared as it is.
type inputs struct {
	source   *graph.Source
	mapped   *sourcemap.Source
	isTraced bool
	prefix   Prefix
}

// nameOf returns a symbol as the output has it.
func (p *plan) nameOf(symbol scope.SymbolID) string {
	if text := p.names[symbol]; text != "" {
		return text
	}
	return p.source.Name(symbol)
}

// A planner makes one plan at a time, in the buffers of the one before.
type planner struct {
	plan
	module  *Module
	options Options

	// edits holds the sites that are not in the plan yet.
	edits    edit.List
	sorter   edit.Sorter
	siteEnds []syntax.Pos
	// hoistedSpans holds the functions that are written before the module's other statements.
	hoistedSpans []syntax.Span
	// nameStatements name the functions that could not become expressions.
	nameStatements []string
}

func (p *planner) planModule(m *Module, options Options) *plan {
	p.module, p.options, p.inputs = m, options, inputs{m.Source, options.Mapped, options.IsTraced, m.scope.prefix}
	p.hoistedSpans, p.nameStatements = p.hoistedSpans[:0], p.nameStatements[:0]
	p.planReplacements()
	p.planSites()
	p.planPieces()
	return &p.plan
}

// planSites adds the sites that take a module's statements into a shared scope to those of the other stages.
func (p *planner) planSites() {
	m := p.module
	p.sites = append(p.sites[:0], m.Edits.Sites...)
	p.sites = append(p.sites, m.scope.program.Live.Modules[m.ID].Edits.Sites...)
	p.sites = append(p.sites, p.options.Sites...)
	if m.Kind == graph.ES {
		p.planStatements()
	}
	p.planNamings()
	p.mergeEdits()
	p.planSemicolons()
	// These come last because they leave a keyword first, which needs no semicolon before it.
	if m.Kind == graph.ES {
		p.planExportKeywords()
	}
	if len(p.edits.Sites) > 0 {
		p.mergeEdits()
	}
}

func (p *planner) mergeEdits() {
	p.sites = p.sorter.Sort(append(p.sites, p.edits.Sites...))
	p.edits.Sites = p.edits.Sites[:0]
}

// planStatements takes out the statements that only link modules, and keeps the names of renamed declarations.
func (p *planner) planStatements() {
	m, tree := p.module, p.module.Tree
	var early earlyUses
	for id, n := range tree.List(tree.Body) {
		switch {
		case n.Kind == syntax.Import || n.Kind == syntax.ExportList || n.Kind == syntax.ExportStar || n.Is(syntax.Directive):
			p.edits.Remove(n.Span)
		case n.Kind == syntax.ExportDefault && m.DefaultIsAlias:
			p.edits.Remove(n.Span)
		case n.Kind == syntax.ExportDefault && m.Default != 0 && m.Facts[m.Default].Node == id:
			if !m.keepsDefault {
				p.planAnonymousDefault(n)
			}
		case n.Kind == syntax.ExportDefault || n.Kind == syntax.ExportDecl:
			p.planDeclaration(n, tree.At(n.Export().Value), &early)
		default:
			p.planDeclaration(n, n, &early)
		}
		if n.Kind != syntax.Import && !early.hasRunCode {
			early.hasRunCode = !m.IsInert(id)
		}
	}
}

// planExportKeywords turns each exported declaration into a plain one.
func (p *planner) planExportKeywords() {
	m, tree := p.module, p.module.Tree
	for id, n := range tree.List(tree.Body) {
		if n.Kind == syntax.ExportDecl || n.Kind == syntax.ExportDefault && (m.Default == 0 || m.Facts[m.Default].Node != id) {
			keywords := tree.ExportKeywords(n)
			p.eraseKeywords(keywords.Start, keywords.End)
		}
	}
}

func (p *planner) eraseKeywords(start, end syntax.Pos) {
	p.edits.Erase(syntax.Span{Start: start, End: skip(p.module.File.Text, end, " \t")})
}

// planPieces lays out the module's text.
func (p *planner) planPieces() {
	p.hoisted, p.body = p.hoisted[:0], append(p.body[:0], edit.Text(p.options.Header))
	if p.module.MayBeCalledEarly {
		p.hoisted = p.appendHoisted(p.hoisted)
	} else {
		p.body = p.appendHoisted(p.body)
	}
	p.body = append(p.body, edit.Text(p.options.Prelude))
	if p.module.scope.program.Live.Modules[p.module.ID].HasCode {
		p.body = p.appendStatements(p.body)
	}
	if p.options.Footer != "" {
		p.body = append(p.body, edit.LineEnd(), edit.Text(p.options.Footer))
	}
}

// appendHoisted adds the functions that had to become expressions, and may be called before their place.
func (p *planner) appendHoisted(pieces []edit.Piece) []edit.Piece {
	for _, statement := range p.nameStatements {
		pieces = append(pieces, edit.Text(statement))
	}
	for _, span := range p.hoistedSpans {
		pieces = append(pieces, edit.Relocated(span), edit.LineEnd(), edit.Text("\n"))
	}
	return pieces
}

// appendStatements adds the module's own text, without the white space around it.
func (p *planner) appendStatements(pieces []edit.Piece) []edit.Piece {
	m, text := p.module, p.module.File.Text
	start, end := skipBlankLines(text, m.Tree.Hashbang.End), syntax.Pos(len(strings.TrimRight(text, " \t\n")))
	// A CommonJS module keeps its directives, and they must stay first.
	if prologueEnd := directivesEnd(m.Tree); m.Kind == graph.CommonJS && prologueEnd > 0 && len(m.Prologue) > 0 {
		pieces = append(pieces, edit.Between(start, prologueEnd), edit.LineEnd())
		start = skipBlankLines(text, prologueEnd)
	}
	pieces = append(pieces, m.Prologue...)
	for _, insertion := range p.options.Insertions {
		pieces = append(pieces, edit.Between(start, insertion.After), edit.LineEnd(), edit.Text(insertion.Code+"\n"))
		start = min(skipBlankLines(text, insertion.After), end)
	}
	return append(pieces, edit.Between(start, end))
}

// directivesEnd returns the end of a tree's last directive, or 0.
func directivesEnd(tree *syntax.Tree) (end syntax.Pos) {
	for _, statement := range tree.List(tree.Body) {
		if !statement.Is(syntax.Directive) {
			break
		}
		end = statement.End
	}
	return end
}
