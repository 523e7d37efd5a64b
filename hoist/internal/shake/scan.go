package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// The contents of some code are what keeping it brings along.
type contents struct {
	// references and calls leave out what the folds make dead.
	references []reference
	calls      []call
	folds      []fold
	// evalScope is nil unless the code has a direct eval.
	evalScope *evalScope
}

// An evalScope is what a direct eval may use: all of its module's top level. The
// module's evals share one, so each pass follows it once.
type evalScope struct {
	references         []reference
	isLive, hasEscaped bool
}

func newEvalScope(m *link.Module) *evalScope {
	all := new(evalScope)
	for slot, binding := range m.Bound {
		if symbol := m.Scopes.TopLevel[slot]; symbol != m.Default && binding != link.NoBinding {
			all.references = append(all.references, reference{binding, observed | usageOf(&m.Scopes.Symbols[symbol])})
		}
	}
	return all
}

// A reference is the uses of one binding in some code.
type reference struct {
	binding link.BindingID
	usage
}

// A usage is the ways in which a binding is used.
type usage uint8

const (
	observed usage = 1 << iota // see [Binding.IsObserved]
	imported                   // It is reached through an import.
	loaded                     // It is the namespace that an import() or a require() asks for.
)

// A call is a call of the function that a part declares.
type call struct {
	callee partID
	node   syntax.NodeID
}

// A scanner finds the contents of code. Each worker has one.
type scanner struct {
	*shaker
	constants
	// The contents of many parts share these, which only grow.
	contents
	// latest holds the place in references where each binding was last added.
	latest []int32
	start  int // of the current code's references
	dead   []syntax.Span
}

// A dynamicUse is a request for a module or, with [graph.NoModule], a direct eval.
type dynamicUse struct {
	pos    syntax.Pos
	target graph.ModuleID
}

func (s *shaker) scanner(worker int) *scanner {
	c := &s.scanners[worker]
	if c.shaker == nil {
		c.shaker, c.latest = s, make([]int32, len(s.declarations))
		c.evaluator.Variable = c.variable
	}
	return c
}

// scanOnce scans a module, or waits for the goroutine that has begun to.
func (c *scanner) scanOnce(id graph.ModuleID) { c.modules[id].scanned.Do(func() { c.scanModule(id) }) }

func (c *scanner) scanModule(id graph.ModuleID) {
	m := &c.program.Modules[id]
	c.modules[id].dynamic = dynamicUses(m)
	if len(m.Evals) > 0 {
		c.modules[id].evalScope = newEvalScope(m)
	}
	if c.pureFunctions != nil && m.HasText() {
		c.modules[id].pureStatements = c.findPureStatements(m)
	}
	for current, p := range c.partsOf(id) {
		if m.DefaultIsAlias && m.Facts[m.Default].Node == p.Node {
			p.skipsDryRun = true // Rendering removes it.
		} else {
			p.contents, p.skipsDryRun = c.scan(p, nil, p.Span), c.isPureByForm(current, m)
		}
		if len(m.Containers) > 0 && m.Tree.Kind(m.DeclarationIn(p.Node)) == syntax.Namespace {
			// Its body gets the function that it merges with, under a symbol of its own.
			for i := range p.references {
				p.references[i].usage |= observed
			}
		}
		p.maySpecialize = p.Function != syntax.None && (len(p.calls) > 0 || len(branchesIn(m.Branches, p.Span)) > 0)
	}
}

// scan finds the contents of stretches of a part, given what is known of its parameters.
func (c *scanner) scan(p *part, parameters []parameter, spans ...syntax.Span) contents {
	c.focus(p, parameters)
	c.references, c.calls, c.folds = withRoom(c.references), withRoom(c.calls), withRoom(c.folds)
	c.start, c.evalScope = len(c.references), nil
	firstCall, firstFold := len(c.calls), len(c.folds)
	for _, span := range spans {
		c.dead = c.dead[:0]
		if !c.keepsWhole(p.module) {
			c.findFolds(span)
		}
		for _, dead := range c.dead {
			c.addUses(syntax.Span{Start: span.Start, End: dead.Start})
			span.Start = dead.End
		}
		c.addUses(span)
	}
	return contents{slices.Clip(c.references[c.start:]), slices.Clip(c.calls[firstCall:]), slices.Clip(c.folds[firstFold:]), c.evalScope}
}

// withRoom starts a new array when one is nearly full, which saves copying what others point to.
func withRoom[T any](shared []T) []T {
	if cap(shared)-len(shared) < 32 {
		return make([]T, 0, 1024)
	}
	return shared
}

func (c *scanner) addUses(span syntax.Span) {
	m := c.module
	if m.Kind == graph.ES {
		first, end := c.part.FirstUse, c.part.EndUse
		if span != c.part.Span {
			first, end = m.UsesIn(span)
		}
		symbols := m.Scopes.Symbols
		for i, use := range m.Scopes.References[first:end] {
			if symbol := &symbols[use.Symbol]; symbol.Scope == scope.Top {
				c.addUse(first+analyze.UseID(i), symbol)
			}
		}
	}
	dynamic := c.modules[c.part.module].dynamic
	first, _ := slices.BinarySearchFunc(dynamic, span.Start, func(use dynamicUse, pos syntax.Pos) int { return int(use.pos - pos) })
	for _, use := range dynamic[first:] {
		if use.pos >= span.End {
			break
		} else if use.target != graph.NoModule {
			c.add(c.program.NamespaceOf(use.target), loaded)
		} else {
			c.evalScope = c.modules[c.part.module].evalScope
		}
	}
}

func usageOf(symbol *scope.Symbol) usage {
	if symbol.Declaration == scope.Import {
		return imported
	}
	return 0
}

func (c *scanner) addUse(id analyze.UseID, symbol *scope.Symbol) {
	m := c.module
	use, how := &m.Uses[id], usageOf(symbol)
	binding, node := m.Bound[symbol.Slot], use.Node
	if how == imported && len(m.Members) > 0 {
		binding, node = m.Referent(id)
	}
	switch {
	case use.Is(analyze.Replaced):
		return
	case node != use.Outer || !use.Is(analyze.Declared|analyze.Called|analyze.Probed|analyze.Written):
		how |= observed
	case !use.Is(analyze.Called):
	case m.CallOf(use) == syntax.None:
		how |= observed // It is a tag, or generated code calls it.
	case c.parts[c.declarations[binding]].Function != syntax.None && !c.KeepAll:
		c.calls = append(c.calls, call{c.declarations[binding], m.CallOf(use)})
	}
	c.add(binding, how)
}

func (c *scanner) add(binding link.BindingID, how usage) {
	if i := int(c.latest[binding]); c.start <= i && i < len(c.references) && c.references[i].binding == binding {
		c.references[i].usage |= how
	} else if binding != link.NoBinding {
		c.latest[binding] = int32(len(c.references))
		c.references = append(c.references, reference{binding, how})
	}
}

// dynamicUses returns those of a module, by place.
func dynamicUses(m *link.Module) (uses []dynamicUse) {
	for i, target := range m.Targets {
		if request := &m.Requests[i]; request.Kind != analyze.StaticImport && target != graph.NoModule {
			uses = append(uses, dynamicUse{request.Span.Start, target})
		}
	}
	for _, call := range m.Evals {
		uses = append(uses, dynamicUse{m.Tree.At(call).Start, graph.NoModule})
	}
	slices.SortFunc(uses, func(a, b dynamicUse) int { return int(a.pos - b.pos) })
	return uses
}
