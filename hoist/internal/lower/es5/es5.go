// Package es5 plans how a module is rewritten as ECMAScript 5.
//
// A survey lists the nodes with what surrounds each. Then the variables of
// blocks get their place and name, since that decides which loops need a
// function for each pass. Then each node gets its sites. Those are as small as
// can be, often one token, so that they compose with the other stages' sites.
package es5

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A planner is the state of one module's lowering.
type planner struct {
	*analyze.Info
	nodes []syntax.Node

	visits    []visit
	top       *function
	functions map[syntax.NodeID]*function
	loops     []*loop
	// scopes leads from a node to the innermost scope that it opens.
	scopes map[syntax.NodeID]scope.ID
	// variables runs parallel to the symbols that the source declares.
	variables []variable
	// hoisted holds the functions that move to the start of a Block or a Switch.
	hoisted map[syntax.NodeID][]code
	// temporaries holds the first temporary of each name.
	temporaries map[string]scope.SymbolID

	refusals []Refusal
}

// Plan adds a module's lowering to its info, and returns what is not lowered.
func Plan(info *analyze.Info, file *diag.File, log *diag.Log) []Refusal {
	p := &planner{
		Info:        info,
		nodes:       info.Tree.Nodes,
		functions:   map[syntax.NodeID]*function{},
		scopes:      make(map[syntax.NodeID]scope.ID, len(info.ScopeNodes)),
		variables:   make([]variable, len(info.Scopes.Symbols)),
		hoisted:     map[syntax.NodeID][]code{},
		temporaries: map[string]scope.SymbolID{},
	}
	for id, node := range info.ScopeNodes {
		p.scopes[node] = scope.ID(id)
	}

	p.survey()
	p.findCaptures()
	p.hoistVariables()
	p.prepareLoops()
	for i := range p.visits {
		p.lower(&p.visits[i])
	}

	// What code needs of its surroundings is known only now.
	for _, l := range slices.Backward(p.loops) {
		p.wrapLoop(l)
	}
	for i := range p.visits {
		p.open(&p.visits[i])
	}
	if prologue := p.prologue(p.top); len(prologue) > 0 {
		info.Prologue = slices.Concat(info.Prologue, join(prologue, "\n"), text("\n"))
	}

	p.refuseDefines()
	p.warnOfEvals(file, log)
	slices.SortStableFunc(p.refusals, func(a, b Refusal) int { return cmp.Compare(a.Start, b.Start) })
	return p.refusals
}

// lower adds the sites of one node.
func (p *planner) lower(v *visit) {
	switch n := &p.nodes[v.id]; n.Kind {
	case syntax.Identifier:
		p.identifier(v)
	case syntax.PropertyName:
		if !p.nodes[v.parent].Is(syntax.Shorthand) {
			p.name(n.Span, p.Tree.StringValue(v.id))
		}
	case syntax.Member:
		p.name(syntax.Span{Start: syntax.Pos(n.C), End: n.End}, p.Tree.MemberName(v.id))
	case syntax.This:
		p.this(v)
	case syntax.Number:
		p.number(n)
	case syntax.String:
		p.string(v)
	case syntax.Template:
		if parent := &p.nodes[v.parent]; parent.Kind != syntax.TaggedTemplate || parent.B != v.id {
			p.template(v)
		}
	case syntax.TaggedTemplate:
		p.taggedTemplate(v)
	case syntax.Array:
		p.array(v)
	case syntax.Object:
		p.object(v)
	case syntax.Call, syntax.New:
		p.call(v)
	case syntax.Variables:
		p.declaration(v)
	case syntax.FunctionDecl:
		p.blockFunction(v)
	case syntax.Break, syntax.Continue:
		p.jump(v)
	case syntax.Return:
		p.returnStatement(v)
	case syntax.Catch:
		if n.A == syntax.None {
			unused := p.temporary("_error", p.scopes[v.id])
			p.replace(token(n.Start, "catch"), format(n.Start, "catch (%)", symbol(unused, n.Start)))
		}
	case syntax.DoWhile:
		// ES5 inserts no semicolon in "do {} while (a) b()". The emitter writes one after any site.
		if n.Is(syntax.NoSemicolon) {
			p.replace(token(n.End-1, ")"), source(n.End-1, n.End))
		}
	}
}

// open adds the sites that start a function or a block with what its code needs.
func (p *planner) open(v *visit) {
	switch n := &p.nodes[v.id]; n.Kind {
	case syntax.Arrow:
		p.arrow(v)
	case syntax.FunctionDecl, syntax.FunctionExpr:
		p.startBlock(n.C, p.lowerFunction(p.functions[v.id]))
	case syntax.Block:
		if p.functions[v.parent] == nil {
			p.startBlock(v.id, p.hoisted[v.id])
		}
	case syntax.Switch:
		if functions := p.hoisted[v.id]; functions != nil {
			gap := p.gapBefore(n.Start)
			p.replace(token(n.Start, "switch"), format(n.Start, "{ %%switch", join(functions, gap), text(gap)))
			p.replace(token(n.End-1, "}"), format(n.End-1, "} }"))
		}
	}
}

// temporary declares a variable that may share its name with those of other functions.
func (p *planner) temporary(name string, in scope.ID) scope.SymbolID {
	if first := p.temporaries[name]; first != 0 {
		return p.NewNamesake(first, in)
	}
	p.temporaries[name] = p.NewSymbol(name, in)
	return p.temporaries[name]
}
