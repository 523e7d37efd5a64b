package shake

import (
	"iter"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A partID indexes [shaker.parts].
type partID = dryrun.Part

// A part is what stays or goes as one: a top-level statement, one declarator
// of it, or all of a CommonJS module.
type part struct {
	module graph.ModuleID
	// node is the Declarator, or else the statement. Both are None for a whole module.
	node, statement syntax.NodeID
	span            syntax.Span
	contents

	// followers holds the parts that live if this one does: they declare its
	// variables again, or change what it owns.
	followers []partID
	// function is the function that it declares, if calls may fix that one's parameters.
	function   syntax.NodeID
	parameters []parameter
	// remnant, if not nil, is enough for its effect.
	remnant *remnant
	culprit syntax.NodeID
	effect  dryrun.Effect

	// isLiteral reports that it only gives a function or a literal to a variable that never changes.
	isLiteral bool
	// isEffectFree reports that its dry run had no effect, and changed nothing.
	isEffectFree bool
	// isTimely reports that it matters when it runs.
	isTimely bool
	// isReadEarly reports that code before its end may read its variables.
	isReadEarly bool
	isExposed   bool
	// isWanted reports that it follows a live part, but its module may yet go whole.
	isWanted         bool
	isLive, isQueued bool
	// isSpecialized reports that its contents rest on its parameters.
	isSpecialized bool
}

// A module is what the shaker keeps for each one.
type module struct {
	first, end partID
	// cycleStart, in the last module of a cycle, is the position of the first.
	cycleStart int32
	// knowsEarlyReads reports that isReadEarly is set in its parts.
	knowsEarlyReads bool
	inclusion
}

// partsOf iterates over a module's parts.
func (s *shaker) partsOf(id graph.ModuleID) iter.Seq2[partID, *part] {
	return func(yield func(partID, *part) bool) {
		for p := s.modules[id].first; p < s.modules[id].end && yield(p, &s.parts[p]); p++ {
		}
	}
}

// partAt returns the part that holds a place.
func (s *shaker) partAt(id graph.ModuleID, pos syntax.Pos) partID {
	m := &s.modules[id]
	return m.first + partID(sort.Search(int(m.end-m.first)-1, func(i int) bool { return s.parts[int(m.first)+i].span.End > pos }))
}

// declarationIn returns the declaration in a statement that may export it.
func declarationIn(tree *syntax.Tree, statement syntax.NodeID) syntax.NodeID {
	n := tree.At(statement)
	if kind := tree.At(n.A).Kind; n.Kind == syntax.ExportDecl || n.Kind == syntax.ExportDefault && (kind == syntax.FunctionDecl || kind == syntax.ClassDecl) {
		return n.A
	}
	return statement
}

// eachPart calls visit with the node and the statement of each part of a module.
func eachPart(m *link.Module, visit func(node, statement syntax.NodeID)) {
	if m.Kind == graph.CommonJS {
		visit(syntax.None, syntax.None)
	}
	if m.Kind != graph.ES {
		return
	}
	for id, n := range m.Tree.List(m.Tree.Body) {
		switch n.Kind {
		case syntax.Import, syntax.ExportList, syntax.ExportStar, syntax.TypeStatement:
			continue
		}
		if variables := m.Tree.At(declarationIn(m.Tree, id)); variables.Kind == syntax.Variables && variables.Op != syntax.Using {
			for declarator := range m.Tree.List(variables.A) {
				visit(declarator, id)
			}
		} else if !n.Is(syntax.Directive) {
			visit(id, id)
		}
	}
}

// splitModules makes the parts, and finds those that declare each variable.
func (s *shaker) splitModules() {
	s.eachModule(func(_ *scanner, id graph.ModuleID) {
		count := partID(0)
		eachPart(&s.program.Modules[id], func(_, _ syntax.NodeID) { count++ })
		s.modules[id].end = count
	})
	next := partID(1)
	for _, id := range s.program.Order {
		m := &s.modules[id]
		m.first, m.end = next, next+m.end
		next = m.end
	}
	s.parts = make([]part, next)
	s.eachModule(func(_ *scanner, id graph.ModuleID) {
		m, next := &s.program.Modules[id], s.modules[id].first
		eachPart(m, func(node, statement syntax.NodeID) {
			p := &s.parts[next]
			p.module, p.node, p.statement, p.span = id, node, statement, m.Tree.At(node).Span
			if node == syntax.None {
				p.span.End = syntax.Pos(len(m.Tree.Source))
			} else {
				s.findDeclarations(m, next)
			}
			next++
		})
	})
}

func (s *shaker) findDeclarations(m *link.Module, id partID) {
	p := &s.parts[id]
	var declared scope.SymbolID
	declare := func(symbol scope.SymbolID) {
		declared = symbol
		switch binding := m.BindingOf(symbol); {
		case binding == link.NoBinding || s.declarations[binding] == id:
		case s.declarations[binding] == 0:
			s.declarations[binding] = id
		default:
			s.follow(s.declarations[binding], id)
		}
	}

	node := declarationIn(m.Tree, p.node)
	switch n := m.Tree.At(node); {
	case m.Default != 0 && m.Facts[m.Default].Node == p.node:
		declare(m.Default)
		p.isLiteral = m.DefaultIsAlias
	case n.Kind == syntax.Expression || n.Kind == syntax.Empty:
		return
	case n.Kind == syntax.Declarator || n.Kind == syntax.FunctionDecl || n.Kind == syntax.ClassDecl:
		m.EachBoundName(node, func(name syntax.NodeID) { declare(m.SymbolOf(name)) })
	default:
		for use, end := m.UsesIn(p.span); use < end; use++ {
			if m.Uses[use].Is(analyze.Declared) {
				declare(m.Symbol(use))
				declare(m.Scopes.Symbols[m.Symbol(use)].Tied)
			}
		}
		return
	}

	if declared != 0 && !m.Facts[declared].Reassigned {
		value := m.ValueOf(declared)
		p.isLiteral = p.isLiteral || m.IsLiteral(value)
		// A function expression with a name of its own may call itself by that.
		if n := m.Tree.At(m.FunctionOf(declared)); !s.KeepAll && n.B != syntax.None && (n.Kind != syntax.FunctionExpr || n.A == syntax.None) {
			p.function = value
		}
	}
}

// follow makes a part live whenever another does.
func (s *shaker) follow(leader, follower partID) {
	p := &s.parts[leader]
	if last := len(p.followers) - 1; last < 0 || p.followers[last] != follower {
		p.followers = append(p.followers, follower)
	}
}

// findOrder works out how much is known of the order in which modules run.
func (s *shaker) findOrder() {
	p := s.program
	isFixed := len(p.Entries) == 1
	for id := range p.Modules {
		m := &p.Modules[id]
		isFixed = isFixed && m.Await == syntax.None
		for i := 0; i < len(m.Targets) && isFixed; i++ {
			isFixed = m.Requests[i].Kind != analyze.Require || m.Targets[i] == graph.NoModule || p.Modules[m.Targets[i]].Kind != graph.ES
		}
	}
	if isFixed {
		s.ordered = p.Modules[p.Entries[0].Module].Position + 1
	}
	for position := len(p.Order) - 1; position >= 0; position-- {
		if m := &p.Modules[p.Order[position]]; m.IsCyclic() {
			s.modules[m.Cycle].cycleStart = m.Position
		}
	}
}
