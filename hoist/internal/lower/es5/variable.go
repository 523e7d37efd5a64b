package es5

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A variable is what lowering knows of a symbol.
type variable struct {
	// loop is the one that makes the variable anew on each pass.
	loop *loop
	// inHead reports that the loop's head declares it.
	inHead bool
	inWith bool

	// isCaptured reports a use in an inner function, and isCapturedAtStart one
	// in the first part of a for loop's head, which gets a binding of its own.
	isCaptured, isCapturedAtStart bool
	isWrittenInPass               bool
	// carrier takes a loop variable's value from one pass to the next.
	carrier scope.SymbolID

	// isHoisted reports that it has left its scope for the function's, and
	// wasInBlock that this scope was a block.
	isHoisted, wasInBlock bool
	// tied is its [scope.Symbol.Tied], if the two had to be parted.
	tied scope.SymbolID
}

func (v *variable) declare(at *visit) {
	if v.inWith = at.inWith; !v.inHead {
		v.loop = at.loop
	}
}

// home returns the scope of the function that a scope is in.
func (p *planner) home(id scope.ID) scope.ID {
	scopes := p.Scopes.Scopes
	if id = scopes[id].Vars; scopes[id].Kind == scope.Body {
		return scopes[id].Parent
	}
	return id
}

// needsHoisting reports whether a symbol lives in a scope that ES5 lacks.
func (p *planner) needsHoisting(s *scope.Symbol) bool {
	return s.Scope != p.home(s.Scope) && s.Declaration != scope.CatchName && s.Declaration != scope.OwnName
}

// findCaptures finds the variables that closures use, and so the loops that need a function for each pass.
func (p *planner) findCaptures() {
	for i, reference := range p.Scopes.References {
		s, v, use := &p.Scopes.Symbols[reference.Symbol], &p.variables[reference.Symbol], &p.Uses[i]
		if !p.needsHoisting(s) {
			continue
		}
		inPass := v.inHead && use.Start >= p.nodes[v.loop.body].Start
		v.isWrittenInPass = v.isWrittenInPass || inPass && use.IsBare(analyze.Written)
		if p.home(reference.Scope) == p.home(s.Scope) {
			continue
		}
		v.isCaptured = true
		v.loop.wrap()
		switch {
		case !v.inHead || inPass || p.nodes[v.loop.node].Kind != syntax.For:
		case use.Start < p.nodes[p.nodes[p.nodes[v.loop.node].A].A].End:
			v.isCapturedAtStart = true
			v.loop.outer.wrap()
		default:
			v.loop.movesHead = true
		}
	}
}

// A slot is a name in a function.
type slot struct {
	home scope.ID
	name scope.Name
}

// hoistVariables moves the symbols of blocks to their functions, and renames
// those that would clash there. Blocks that stand apart can share a name, as
// long as no closure outlives either:
//
//	for (let i = 0; …) {}  for (let i = 0; …) {}
func (p *planner) hoistVariables() {
	table := p.Scopes
	var inBlocks []scope.SymbolID
	for id := range p.variables {
		if s := &table.Symbols[id]; p.needsHoisting(s) || s.Declaration == scope.CatchName {
			inBlocks = append(inBlocks, scope.SymbolID(id))
		}
	}
	slices.SortStableFunc(inBlocks, func(a, b scope.SymbolID) int { return cmp.Compare(table.Symbols[a].Scope, table.Symbols[b].Scope) })

	type storage struct {
		slot
		pass *loop
	}
	taken := p.takenSlots(inBlocks)
	holders := map[slot]scope.ID{} // the last scope to keep a name; outer scopes come first
	outlives := map[storage]bool{}
	for _, id := range inBlocks {
		s, v := &table.Symbols[id], &p.variables[id]
		here := slot{p.home(s.Scope), s.Name}
		holder, isHeld := holders[here]
		shadows := isHeld && table.Encloses(holder, s.Scope)
		if s.Declaration == scope.CatchName {
			if !shadows {
				holders[here] = s.Scope
			}
			continue
		}

		// Closures over a loop's own variable get a parameter of the pass, not the var.
		place, isCaptured := storage{here, v.loop.pass()}, v.isCaptured
		if v.inHead {
			place.pass, isCaptured = v.loop.outer.pass(), v.isCapturedAtStart
		}
		otherIsCaptured, isShared := outlives[place]
		if shadows || taken[here] || isShared && (isCaptured || otherIsCaptured) || p.needsOwnName(id) {
			v.tied, s.Tied = s.Tied, 0
			p.Rename(id)
			if f := p.functions[p.ScopeNodes[here.home]]; f != nil && v.tied != 0 && table.Scopes[s.Scope].Kind == scope.Body {
				f.shadows = append(f.shadows, id)
			}
		} else {
			holders[here], outlives[place] = s.Scope, isCaptured
		}
		v.isHoisted, v.wasInBlock = true, table.Scopes[s.Scope].Kind != scope.Body
		table.Move(id, here.home)
	}
}

// needsOwnName reports whether a symbol must be renamed even if nothing has its name.
func (p *planner) needsOwnName(id scope.SymbolID) bool {
	s, v := &p.Scopes.Symbols[id], &p.variables[id]
	// As an expression, a function takes its name in its body for itself.
	isReassignedFunction := p.Facts[id].Reassigned && p.nodes[p.Facts[id].Node].Kind == syntax.FunctionDecl &&
		p.Scopes.Scopes[s.Scope].Kind != scope.Body
	// In "with (o) { var x = 1; }", the value may go to o.x.
	return s.Tied != 0 || isReassignedFunction || v.inWith
}

// takenSlots finds, for the names of some symbols, the functions that declare
// such a name at their top, or that use one from further out.
func (p *planner) takenSlots(symbols []scope.SymbolID) map[slot]bool {
	table, taken := p.Scopes, map[slot]bool{}
	matters := make([]bool, p.Tree.Names.Len())
	for _, id := range symbols {
		matters[table.Symbols[id].Name] = true
	}
	reach := func(name scope.Name, from, to scope.ID) {
		for home := p.home(from); matters[name] && home != p.home(to) && !taken[slot{home, name}]; home = p.home(table.Scopes[home].Parent) {
			taken[slot{home, name}] = true
		}
	}

	for i, reference := range table.References {
		s := &table.Symbols[reference.Symbol]
		reach(s.Name, reference.Scope, s.Scope)
		if define := p.DefineOf(&p.Uses[i]); define != nil {
			for _, global := range define.Globals {
				name, _ := p.Tree.Names.Lookup(global)
				reach(scope.Name(name), reference.Scope, scope.Outside)
			}
		}
	}
	for _, s := range table.Symbols {
		if matters[s.Name] && s.Scope == p.home(s.Scope) {
			taken[slot{s.Scope, s.Name}] = true
		}
	}
	return taken
}

// declaration turns let and const into var, and takes a var out of the function of a loop's pass.
func (p *planner) declaration(v *visit) {
	n := &p.nodes[v.id]
	keyword, isForIn := token(n.Start, n.Op.String()), p.nodes[v.parent].Kind == syntax.ForIn && p.nodes[v.parent].A == v.id
	if n.Op != syntax.Var {
		p.replace(keyword, textAt("var", n.Start))
		for _, declarator := range p.Tree.List(n.A) {
			// The var may hold the value of an earlier pass, or of another block.
			if declarator.B == syntax.None && !isForIn && p.variables[p.SymbolOf(declarator.A)].wasInBlock {
				p.replace(declarator.Span, format(declarator.Start, "% = void 0", source(declarator.Start, declarator.End)))
			}
		}
	} else if v.loop.pass() != nil {
		p.Edits.Erase(syntax.Span{Start: n.Start, End: p.skipBlanks(keyword.End)})
		p.EachBoundName(v.id, func(name syntax.NodeID) { p.lift(p.varOf(name), v.function) })
		if isForIn && p.nodes[n.A].B != syntax.None {
			p.refuse(n.Span, "a value for the variable of a for-in loop, in a loop with closures")
		}
	}
}

// lift has a var declared at the start of its function, whatever becomes of its own declarations.
func (p *planner) lift(id scope.SymbolID, f *function) {
	if p.Facts[id].Lifted {
		return
	}
	if p.Scopes.Symbols[id].Scope != f.scope { // It is a TypeScript namespace's.
		p.Rename(id)
		p.Scopes.Move(id, f.scope)
	}
	p.Facts[id].Lifted, f.vars = true, append(f.vars, id)
}

// varOf returns the symbol that a var declares, which in a catch clause may not be the one that it assigns.
func (p *planner) varOf(name syntax.NodeID) scope.SymbolID {
	id := p.SymbolOf(name)
	if s := &p.Scopes.Symbols[id]; s.Declaration == scope.CatchName {
		return s.Tied
	}
	return id
}

// identifier respells a name if it must, and gives a shorthand property its key.
func (p *planner) identifier(v *visit) {
	n, use := &p.nodes[v.id], p.useOf(v.id)
	if _, isProperty := p.Properties[p.UseOf(v.id)]; use == nil || use.Is(analyze.Replaced) || isProperty {
		return
	}
	id, name := p.SymbolOf(v.id), p.Tree.StringValue(v.id)
	spelled := id
	if n.Name() == syntax.NameArguments {
		spelled = p.arguments(v)
	} else if variable := &p.variables[id]; variable.carrier != 0 && variable.loop.runsBetweenPasses(n.Start) {
		spelled = variable.carrier
	}

	c := symbol(spelled, n.Start)
	switch isEscaped := p.needsDecoding(n.Span, name); {
	case use.Is(analyze.Shorthand) && n.Name() != syntax.NameProto:
		p.replace(n.Span, format(n.Start, "%: %", textAt(name, n.Start), c))
	case use.Is(analyze.Shorthand):
		p.replace(n.Span, format(n.Start, `["__proto__", %]`, c))
	case use.IsBare(analyze.Written) && p.Scopes.Symbols[id].Declaration == scope.Const && p.nodes[v.parent].Kind != syntax.Unary:
		// A setter that throws serves every kind of assignment, and throws at the right moment.
		p.replace(n.Span, format(n.Start, "%(%).value", helper("constant", n.Start), c))
	case isEscaped && use.IsBare(analyze.Called):
		p.replace(n.Span, code{edit.Callee(spelled, n.Start)})
	case isEscaped || spelled != id:
		p.replace(n.Span, c)
	}
}
