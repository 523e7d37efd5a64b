package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// kept returns the contents of what stays of a part, or nil.
func (s *shaker) kept(p *part) *contents {
	switch {
	case p.isLive:
		return p.liveContents()
	case p.remnant != nil && s.modules[p.module].has(included):
		return &p.remnant.contents
	}
	return nil
}

// finishModule fills in a module's result, but for Matters.
func (c *scanner) finishModule(id graph.ModuleID) {
	m, result, state := &c.program.Modules[id], &c.result.Modules[id], &c.modules[id]
	result.IsIncluded, result.IsSkippable = state.has(included), !state.hasSideEffects && !c.KeepAll
	if !m.HasText() {
		result.HasCode = m.Kind == graph.Interop && state.has(included)
		result.HasEffects = state.has(included)
		return
	}

	c.references = withRoom(c.references)
	c.start = len(c.references)
	isWhole := true
	for _, p := range c.partsOf(id) {
		kept := c.kept(p)
		isWhole = isWhole && p.isLive && len(kept.folds) == 0
		if p.isLive && p.isEffectFree && slices.ContainsFunc(kept.references, c.isNamespace) {
			annotateSpread(m, p, c.program, &result.Edits)
		}
		if kept == nil {
			continue
		}
		result.HasCode, result.HasEffects = true, result.HasEffects || p.dependsOnOrder || c.KeepAll
		c.addImported(kept.references)
	}
	if all := state.evalScope; all != nil && all.isLive {
		c.addImported(all.references)
	}
	result.Needs = make([]link.BindingID, len(c.references)-c.start)
	for i := range result.Needs {
		result.Needs[i] = c.references[c.start+i].binding
	}
	c.references = c.references[:c.start]

	if !result.HasCode && (state.has(included) || state.has(reached|exporting)) {
		result.HasCode = c.keepsWhole(id) || m.Kind == graph.ES && len(m.Licences(syntax.Span{End: syntax.Pos(len(m.Tree.Source))})) > 0
	}
	if result.HasCode && !isWhole {
		e := editor{shaker: c.shaker, Module: m, result: result}
		e.editModule(id)
		result.Dropped = analyze.Outermost(result.Dropped)
	}
}

func (c *scanner) addImported(references []reference) {
	for _, reference := range references {
		if reference.usage&imported != 0 {
			c.add(reference.binding, imported)
		}
	}
}

func (s *shaker) isNamespace(r reference) bool {
	return s.program.Bindings[r.binding].Kind == link.Namespace
}

// annotateSpread keeps a copy of a namespace shakeable. The next bundler would
// take our getters for effects, and keep the copy with every export in it:
//
//	const all = /*#__PURE__*/ (function () { return { ...ns }; })();
func annotateSpread(m *link.Module, p *part, program *link.Program, edits *edit.List) {
	declarator := m.Tree.Declarator(p.Node)
	if declarator.Kind != syntax.Declarator || m.Tree.Kind(declarator.Value) != syntax.Object {
		return
	}
	literal := m.Tree.Object(declarator.Value)
	for _, n := range m.Tree.List(literal.Properties) {
		if n.Kind == syntax.Spread && program.Bindings[m.BindingAt(n.Unary().Operand)].Kind == link.Namespace {
			edits.Wrap(edit.Naming, literal.Span, "/*#__PURE__*/ (function () { return ", "; })()")
			return
		}
	}
}

// An editor makes the edits of one module.
type editor struct {
	*shaker
	*link.Module
	result *Module
}

func (e *editor) editModule(id graph.ModuleID) {
	// gap is a run of statements that go, and next the statement after it.
	var gap syntax.Span
	var next syntax.NodeID
	for parts := e.parts[e.modules[id].first:e.modules[id].end]; len(parts) > 0; {
		count, live := 0, 0
		for ; count < len(parts) && parts[count].Statement == parts[0].Statement; count++ {
			if kept := e.kept(&parts[count]); kept != nil {
				live++
				e.applyFolds(&parts[count], kept.folds)
			}
		}
		statement := e.Tree.At(parts[0].Statement)
		switch {
		case live == 0 && parts[0].Statement == next:
			gap.End, next = statement.End, statement.Next
		case live == 0:
			e.remove(gap)
			gap, next = statement.Span, statement.Next
		case live < count:
			e.removeDeclarators(parts[:count])
		case !parts[0].isLive:
			e.leaveRemnant(statement, parts[0].remnant)
		}
		parts = parts[count:]
	}
	e.remove(gap)
}

// remove takes out a run of statements with their comments, licences aside.
func (e *editor) remove(statements syntax.Span) {
	if statements.End == 0 {
		return
	}
	span := e.WithComments(statements)
	span.End = e.EndOfTrailingComment(span.End)
	e.result.Dropped = append(e.result.Dropped, span)

	var pieces []edit.Piece
	for _, licence := range e.Licences(span) {
		pieces = append(pieces, edit.TextAt(e.Tree.Text(licence), licence.Start), edit.Text("\n"))
	}
	e.result.Edits.Replace(edit.Removed, span, pieces...)
}

// removeDeclarators takes out the dead ones among the parts of a statement, with their commas.
func (e *editor) removeDeclarators(parts []part) {
	erase := func(start, end syntax.Pos) {
		span := syntax.Span{Start: start, End: end}
		e.result.Edits.Erase(span)
		e.result.Dropped = append(e.result.Dropped, span)
	}
	firstDead := 0
	for i := range parts {
		if !parts[i].isLive {
			continue
		}
		if firstDead < i {
			erase(e.WithComments(parts[firstDead].Span).Start, e.WithComments(parts[i].Span).Start)
		}
		firstDead = i + 1
	}
	if firstDead < len(parts) {
		erase(parts[firstDead-1].Span.End, parts[len(parts)-1].Span.End)
	}
}

// leaveRemnant replaces a statement with the expressions that have its effect.
func (e *editor) leaveRemnant(statement *syntax.Node, r *remnant) {
	var pieces []edit.Piece
	at := statement.Start
	for i, id := range r.expressions {
		if i > 0 {
			pieces = append(pieces, edit.Text("\n"))
		}
		pieces = append(append(pieces, e.standalone(id)...), edit.Text(";"))
		e.drop(at, e.Tree.At(id).Start)
		at = e.Tree.At(id).End
	}
	e.drop(at, statement.End)
	e.result.Edits.Replace(edit.Statement, statement.Span, pieces...)
}

func (e *editor) drop(start, end syntax.Pos) {
	if start < end {
		e.result.Dropped = append(e.result.Dropped, syntax.Span{Start: start, End: end})
	}
}
