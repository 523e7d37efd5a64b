package es5

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A function is any function, or the top level of a module.
type function struct {
	node  syntax.NodeID
	scope scope.ID
	// receiver is the function whose "this" and "arguments" it sees: itself, unless it is an arrow.
	receiver *function

	isSetter, usesArguments bool
	// this and arguments are their copies, for the functions that lowering puts in between.
	this, arguments scope.SymbolID
	// object holds the receiver of a call, and exit the way in which a loop's pass ended.
	object, exit scope.SymbolID
	// vars holds those that the prologue declares. It may repeat them.
	vars []scope.SymbolID
	// shadows holds the vars that start with the value of a parameter of their name.
	shadows []scope.SymbolID
}

func (p *planner) newFunction(v *visit) *function {
	f := &function{node: v.id, scope: p.scopes[v.id], isSetter: p.nodes[v.parent].Is(syntax.Setter) && p.nodes[v.parent].B == v.id}
	if f.receiver = f; p.nodes[v.id].Kind == syntax.Arrow {
		f.receiver = v.function.receiver
	}
	p.functions[v.id] = f
	return f
}

// isDisplaced reports whether a node comes to lie in a function that has a "this" and "arguments" of its own.
func (v *visit) isDisplaced() bool { return v.function.receiver != v.function || v.loop.pass() != nil }

func (p *planner) this(v *visit) {
	n, f := &p.nodes[v.id], v.function.receiver
	switch {
	case !v.isDisplaced():
	case f == p.top && p.Tree.IsModule:
		p.replace(n.Span, textAt("(void 0)", n.Start))
	default:
		if f.this == 0 {
			f.this = p.temporary("_this", f.scope)
		}
		p.replace(n.Span, symbol(f.this, n.Start))
	}
}

// arguments returns the symbol that stands for an Identifier of that name.
func (p *planner) arguments(v *visit) scope.SymbolID {
	f, id := v.function.receiver, p.SymbolOf(v.id)
	f.usesArguments = true
	isDeclared := p.Scopes.Symbols[id].Scope != scope.Outside
	isInTheWay := isDeclared && (p.variables[id].isHoisted || !p.HasSimpleParameters(f.node))
	if isInTheWay || v.isDisplaced() && (isDeclared || p.Facts[id].Reassigned) {
		p.refuse(p.nodes[v.id].Span, `a variable named "arguments" amid newer syntax`)
	}
	if !v.isDisplaced() {
		return id
	}
	if f.arguments == 0 && f == p.top && p.Tree.IsModule {
		f.arguments = p.temporary("_arguments", scope.Outside) // A module has none, so this stays undeclared.
	} else if f.arguments == 0 {
		f.arguments = p.temporary("_arguments", f.scope)
	}
	return f.arguments
}

// declare has a temporary declared at the start of a function, for the code at a place.
func (p *planner) declare(f *function, id scope.SymbolID, at syntax.Pos) {
	if f == p.top {
		p.Temporaries = append(p.Temporaries, analyze.Temporary{Symbol: id, UsedAt: at})
	} else {
		f.vars = append(f.vars, id)
	}
}

// prologue returns the statements that declare what lowering adds to a function.
func (p *planner) prologue(f *function) (statements []code) {
	at := p.nodes[f.node].Start
	if f.this != 0 {
		statements = append(statements, format(at, "var % = this;", symbol(f.this, at)))
	}
	if f.arguments != 0 && p.Scopes.Symbols[f.arguments].Scope != scope.Outside {
		statements = append(statements, format(at, "var % = arguments;", symbol(f.arguments, at)))
	}
	if f.vars != nil {
		slices.Sort(f.vars)
		statements = append(statements, format(at, "var %;", symbols(slices.Compact(f.vars), at)))
	}
	return statements
}

// lowerFunction lowers a function's parameters, and returns the statements that its body must start with.
func (p *planner) lowerFunction(f *function) []code {
	n := &p.nodes[f.node]
	statements := slices.Concat(p.prologue(f), p.parameters(f))
	for _, id := range f.shadows {
		statements = append(statements, format(n.Start, "var % = %;", symbol(id, n.Start), symbol(p.variables[id].tied, n.Start)))
	}
	return append(statements, p.hoisted[n.C]...)
}

// startBlock puts statements first in a block, after any directives.
func (p *planner) startBlock(id syntax.NodeID, statements []code) {
	if len(statements) == 0 {
		return
	}
	block := &p.nodes[id]
	anchor, semicolon := token(block.Start, "{"), ""
	for _, statement := range p.Tree.List(block.A) {
		if !statement.Is(syntax.Directive) {
			break
		}
		// The emitter writes no semicolon before a "}".
		if anchor = statement.Span; statement.Is(syntax.NoSemicolon) && statement.Next == syntax.None {
			semicolon = ";"
		}
	}
	gap := " "
	if block.A != syntax.None {
		gap = p.gapBefore(p.nodes[block.A].Start)
	}
	p.Edits.Replace(edit.Statement, anchor, slices.Concat(source(anchor.Start, anchor.End), text(semicolon+gap), join(statements, gap))...)
}

func (p *planner) arrow(v *visit) {
	n := &p.nodes[v.id]
	arrow, body := token(syntax.Pos(n.A), "=>"), &p.nodes[n.C]
	statements := p.lowerFunction(p.functions[v.id])

	head := source(n.Start, arrow.Start)
	if parameter := &p.nodes[n.B]; n.B != syntax.None && parameter.Start == n.Start {
		head = format(n.Start, "(%)%", p.source(n.B), source(parameter.End, arrow.Start))
	}
	if p.Tree.Source[arrow.Start-1] != ' ' && !p.isErased(arrow.Start-1) {
		head = append(head, text(" ")...)
	}

	var tail code
	if gapStart := p.skipBlanks(arrow.End); body.Kind == syntax.Block {
		p.startBlock(n.C, statements)
		tail = source(gapStart, n.End)
	} else {
		tail = format(arrow.Start, "{")
		for _, statement := range statements {
			tail = append(append(tail, text(" ")...), statement...)
		}
		gap := source(arrow.End, body.Start)
		if gap == nil {
			gap = text(" ")
		}
		tail = slices.Concat(tail, gap, textAt("return ", body.Start), p.source(n.C), text("; }"))
	}
	p.replaceOperand(n.Span, parenthesizeIf(v.startsStatement, format(n.Start, "function %%", head, tail)))
}

// blockFunction turns a function that a block declares into a var that is set at the block's start:
//
//	var f$1 = function f() {};
func (p *planner) blockFunction(v *visit) {
	n := &p.nodes[v.id]
	if n.A == syntax.None {
		return
	}
	id, name := p.SymbolOf(n.A), &p.nodes[n.A]
	variable := &p.variables[id]
	if !variable.wasInBlock && !p.Facts[id].Renamed {
		return
	}
	declaration := format(n.Start, "var % = %%%;", p.source(n.A), source(n.Start, name.Start), textAt(p.Tree.StringValue(n.A), name.Start), source(name.End, n.End))
	// No other stage may give this name to something that the body uses.
	p.Scopes.Add(scope.Name(name.Name()), scope.OwnName, p.functions[v.id].scope)
	p.Facts = append(p.Facts, eval.Fact{Node: v.id})

	block := v.parent
	if p.nodes[block].Kind == syntax.Case {
		block = v.breakable
	}
	if outer := p.sloppyVar(id); outer != 0 {
		if nearest := p.Scopes.Lookup(p.Scopes.Symbols[outer].Name, p.scopes[block]); p.Scopes.Symbols[nearest].Declaration == scope.CatchName {
			p.refuse(name.Span, "a function in a block with the name of a catch parameter")
		}
		p.lift(outer, v.function)
		p.Edits.Replace(edit.Statement, n.Span, format(n.Start, "% = %;", symbol(outer, name.Start), symbol(id, name.Start))...)
		p.hoisted[block] = append(p.hoisted[block], declaration)
		return
	}

	p.Edits.Replace(edit.Statement, n.Span, declaration...)
	if p.nodes[block].Kind == syntax.Switch || p.nodes[block].A != v.id {
		span := p.WithComments(n.Span)
		p.Edits.Replace(edit.Moved, span)
		p.hoisted[block] = append(p.hoisted[block], code{edit.Relocated(span)})
	}
}

// sloppyVar returns the var that a block's function is copied to in sloppy code, or 0.
func (p *planner) sloppyVar(id scope.SymbolID) scope.SymbolID {
	outer := p.variables[id].tied
	// Node copies it past a function of its name in an outer block.
	for p.Scopes.Symbols[outer].Declaration == scope.SloppyFunction {
		outer = p.variables[outer].tied
	}
	if s := &p.Scopes.Symbols[outer]; p.variables[id].wasInBlock && !p.variables[outer].wasInBlock &&
		(s.Declaration == scope.Var || s.Declaration == scope.FunctionName) {
		return outer
	}
	return 0
}
