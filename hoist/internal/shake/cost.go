package shake

import (
	"slices"

	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/retain"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// A Meter tells how much of a program stays for a consumer who imports just one
// name from its entry. It counts source text, so it suits a program that is a bundle.
type Meter struct {
	shaker *shaker
	graph  *retain.Graph
	weigh  func(graph.ModuleID, syntax.Span) retain.Size
}

// The graph has several nodes for each part and for each module, and then one for each binding.
type (
	partNode   int
	moduleNode int
)

const (
	// wholePart is all its code, and remnantPart what its effect needs.
	wholePart partNode = iota
	remnantPart
	// The first part of a statement has the comments and keywords of that, and
	// the loose comments before those, which stay with either neighbour.
	statementFrame
	looseComments
	partNodes
)

// These follow the steps of an [inclusion]. The text is what stays with any code of the module.
const (
	includedModule moduleNode = iota
	exportingModule
	moduleText
	moduleNodes
)

func (m *Meter) part(id partID, node partNode) retain.Node {
	return retain.Node(int(id)*int(partNodes) + int(node))
}

func (m *Meter) module(id graph.ModuleID, node moduleNode) retain.Node {
	return m.part(partID(len(m.shaker.parts)), 0) + retain.Node(int(id)*int(moduleNodes)+int(node))
}

func (m *Meter) binding(id link.BindingID) retain.Node {
	return m.module(graph.ModuleID(len(m.shaker.modules)), 0) + retain.Node(id)
}

// effectOf returns the least that has a part's effect.
func (m *Meter) effectOf(id partID) retain.Node {
	if m.shaker.parts[id].remnant != nil {
		return m.part(id, remnantPart)
	}
	return m.part(id, wholePart)
}

// Meter returns the meter of a program with one entry, given the size of any stretch of a module.
func (r *Result) Meter(weigh func(graph.ModuleID, syntax.Span) retain.Size) *Meter {
	s := r.shaker
	m := &Meter{shaker: s, weigh: weigh}
	m.graph = retain.NewGraph(int(m.binding(link.BindingID(len(s.declarations)))))
	for id, forwarders := range s.findForwarders() {
		if id := graph.ModuleID(id); s.modules[id].has(reached) {
			m.addModule(id, forwarders)
		}
	}
	for id := range link.BindingID(len(r.Bindings)) {
		if r.Bindings[id].IsLive {
			m.addBinding(id)
		}
	}
	return m
}

// addModule follows [marker.step].
func (m *Meter) addModule(id graph.ModuleID, forwarders []graph.ModuleID) {
	module := &m.shaker.program.Modules[id]
	included, exporting := m.module(id, includedModule), m.module(id, exportingModule)
	run := func(from retain.Node, target graph.ModuleID) {
		if m.shaker.modules[target].hasSideEffects {
			m.graph.Link(from, m.module(target, includedModule))
		}
	}
	run(exporting, id)
	for target := range module.Dependencies() {
		run(included, target)
	}
	for target := range module.BareImports() {
		run(exporting, target)
	}
	for _, forwarder := range forwarders {
		m.graph.Link(exporting, m.module(forwarder, exportingModule))
	}
	if module.Kind == graph.External {
		m.graph.Sizes[included] = textSize(`import "";` + module.Path)
	} else if module.Kind == graph.ES {
		m.addStatements(id)
	}
}

func textSize(text string) retain.Size {
	return retain.Size{Bytes: len(text) + 1, Minified: len(text) - 1}
}

// addStatements shares out a module's text as [editor.editModule] would cut it.
func (m *Meter) addStatements(id graph.ModuleID) {
	module, state := &m.shaker.program.Modules[id], &m.shaker.modules[id]
	text := m.module(id, moduleText)
	end := syntax.Pos(len(module.Tree.Source))
	if len(module.Licences(syntax.Span{End: end})) > 0 {
		m.graph.Link(m.module(id, includedModule), text)
	}
	// previous is the frame of the statement before. Imports and export lists have none, and go with no comments.
	previous, at, next := text, syntax.Pos(0), state.first
	for statement, n := range module.Tree.List(module.Tree.Body) {
		if next == state.end || m.shaker.parts[next].Statement != statement {
			m.addGap(id, syntax.Span{Start: at, End: n.Start}, text)
			previous, at = text, n.End
			continue
		}
		own := module.WithComments(n.Span)
		own.End = module.EndOfTrailingComment(own.End)
		frame, loose := m.part(next, statementFrame), m.part(next, looseComments)
		if gap := (syntax.Span{Start: at, End: own.Start}); module.HasComments(gap) {
			m.addGap(id, gap, loose)
			m.graph.Link(previous, loose)
			m.graph.Link(frame, loose)
		} else {
			own.Start = at
		}
		m.graph.Link(frame, text)
		m.graph.Sizes[frame] = m.weigh(id, own)
		for ; next < state.end && m.shaker.parts[next].Statement == statement; next++ {
			m.graph.Sizes[frame] = m.graph.Sizes[frame].Minus(m.addPart(next, frame))
		}
		previous, at = frame, own.End
	}
	m.addGap(id, syntax.Span{Start: at, End: end}, text)
}

// addGap gives the comments between two statements to a node, but for the licences, which always stay.
func (m *Meter) addGap(id graph.ModuleID, gap syntax.Span, node retain.Node) {
	module, text := &m.shaker.program.Modules[id], m.module(id, moduleText)
	if !module.HasComments(gap) {
		return
	}
	m.graph.Sizes[node] = m.graph.Sizes[node].Plus(m.weigh(id, gap))
	for _, licence := range module.Licences(gap) {
		size := m.weigh(id, licence)
		m.graph.Sizes[node] = m.graph.Sizes[node].Minus(size)
		m.graph.Sizes[text] = m.graph.Sizes[text].Plus(size)
	}
}

// addPart returns the size of the text that goes with a part, though the rest of its statement stays.
func (m *Meter) addPart(id partID, frame retain.Node) retain.Size {
	p := &m.shaker.parts[id]
	module, own := &m.shaker.program.Modules[p.module], p.Span
	if next := module.Tree.At(p.Node).Next; p.Node != p.Statement && next != syntax.None {
		own.End = module.Tree.At(next).Start
	}
	whole, remnant := m.part(id, wholePart), m.part(id, remnantPart)
	size := m.weigh(p.module, own)
	m.graph.Sizes[whole] = size
	m.graph.Link(whole, remnant)
	m.graph.Link(remnant, frame)
	if p.effect != dryrun.NoEffect {
		m.graph.Link(m.module(p.module, includedModule), m.effectOf(id))
	}
	if p.remnant != nil {
		for _, expression := range p.remnant.expressions {
			m.graph.Sizes[remnant] = m.graph.Sizes[remnant].Plus(m.weigh(p.module, module.Tree.At(expression).Span))
		}
		m.addContents(remnant, p, &p.remnant.contents)
		m.graph.Sizes[whole] = size.Minus(m.graph.Sizes[remnant])
	}
	m.addContents(whole, p, p.liveContents())
	for _, dependent := range p.dependents {
		// It stays only if its module is included too, which one that consumers can skip mostly is not.
		if home := m.shaker.parts[dependent].module; home == p.module || m.shaker.modules[home].hasSideEffects {
			m.graph.Link(whole, m.part(dependent, wholePart))
		}
	}
	return size
}

func (m *Meter) addContents(node retain.Node, p *part, c *contents) {
	m.graph.Sizes[node] = m.graph.Sizes[node].Minus(m.deadSize(p, c))
	references := c.references
	if c.evalScope != nil {
		references = slices.Concat(references, c.evalScope.references)
	}
	for _, reference := range references {
		m.graph.Link(node, m.binding(reference.binding))
	}
}

// deadSize returns how much the folds take out of some code in a part.
func (m *Meter) deadSize(p *part, c *contents) (size retain.Size) {
	var dead []syntax.Span
	for i := range c.folds {
		dead = c.folds[i].appendDead(dead, m.shaker.program.Modules[p.module].Tree)
	}
	for _, span := range analyze.Outermost(dead) {
		size = size.Plus(m.weigh(p.module, span))
	}
	return size
}

// addBinding follows [marker.use].
func (m *Meter) addBinding(id link.BindingID) {
	p, node := m.shaker.program, m.binding(id)
	b := &p.Bindings[id]
	m.graph.Link(node, m.module(b.Module, includedModule))
	m.graph.Link(node, m.module(b.Module, exportingModule))
	switch {
	case b.Kind == link.Variable:
		m.graph.Link(node, m.part(m.shaker.declarations[id], wholePart))
	case p.Modules[b.Module].Kind != graph.ES:
		m.graph.Sizes[node] = textSize(p.Name(id) + ",")
	case b.Kind == link.Property:
		m.graph.Link(node, m.binding(p.ObjectOf(id)))
	default:
		var getters []namespace.Getter
		for _, export := range p.Exports(b.Module).Named {
			m.graph.Link(node, m.binding(export.Binding))
			getters = append(getters, namespace.Getter{Key: export.Name, Value: p.Name(export.Binding)})
		}
		object := namespace.Object(getters)
		m.graph.Sizes[node] = retain.Size{Bytes: len(object), Minified: len(strings.Join(strings.Fields(object), ""))}
	}
}
