package lower

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// blockScope turns let, const and functions in blocks into vars, which are renamed if they would clash:
//
//	let a = 1; { let a; }   →   var a = 1; { var a$1 = void 0; }
func (l *lowerer) blockScope(program nodeID) nodeID {
	h := &hoister{binder: l.bindNames(program), functions: map[nodeID]blockFunction{}, resets: map[nodeID]bool{}}
	h.variables = make([]blockVariable, len(h.table.Symbols))
	h.findUses()
	h.chooseNames()
	h.rewriteOccurrences()
	h.warnOfEvals()
	if len(h.functions) > 0 {
		l.visitAllWith(program, h.hoistFunctions)
	}
	return l.visitAllWith(program, h.rewrite)
}

// A hoister moves the variables of blocks to their functions.
type hoister struct {
	*binder
	variables []blockVariable // by symbol
	// functions holds those that blocks declare, by their names' nodes.
	functions map[nodeID]blockFunction
	// resets holds the names that blocks declare, since their vars may have an older value.
	resets map[nodeID]bool
}

// A blockVariable is what is known about a symbol.
type blockVariable struct {
	// name is its new name, if it has one.
	name syntax.Name
	// isCaptured reports a use in an inner function, and isCapturedAtStart one in the
	// first part of a for loop's head, where the variable has a binding of its own.
	isCaptured, isCapturedAtStart bool
	isWritten, isConstant         bool
	// initialization is the index of the occurrence that declares it.
	initialization int
}

// A blockFunction has the variable of a function in a block and, in sloppy code, the var that the declaration assigns as well.
type blockFunction struct{ variable, outerVariable nodeID }

// home returns the scope of the function that a scope is in.
func (h *hoister) home(id scope.ID) scope.ID { return h.table.Scopes[id].Vars }

// isInBlock reports whether a symbol lives in a scope that ES5 lacks.
func (h *hoister) isInBlock(s *scope.Symbol) bool {
	return s.Scope != h.home(s.Scope) && s.Declaration != scope.CatchName && s.Declaration != scope.OwnName
}

// isOuter reports whether other top-level statements can see a symbol, or may be what declares it.
func (h *hoister) isOuter(s *scope.Symbol) bool {
	return s.Scope == h.home(s.Scope) && h.scopes[s.Scope].isOuter
}

// findUses finds the variables that closures use, and so the loops that need a function for each pass.
func (h *hoister) findUses() {
	for i, reference := range h.table.References {
		s, v, use := &h.table.Symbols[reference.Symbol], &h.variables[reference.Symbol], h.occurrences[i]
		if use.role == declared {
			v.initialization = i
		}
		v.isWritten = v.isWritten || use.role == written
		v.isConstant = v.isConstant || s.Declaration == scope.Const || h.isConstant[use.node]
		if !h.isInBlock(s) {
			continue
		}
		isCaptured, loop := h.home(reference.Scope) != h.home(s.Scope), h.scopes[s.Scope].loop
		v.isCaptured = v.isCaptured || isCaptured
		if loop == nil {
			continue
		}
		loop.needsFunction = loop.needsFunction || isCaptured
		if loop.isFor && loop.head == s.Scope {
			loop.carriesValues = loop.carriesValues || isCaptured && i < loop.headEnd || use.role == written && i >= loop.headEnd
			if isCaptured && i < loop.initEnd {
				v.isCapturedAtStart = true
				if loop.outer != nil {
					loop.outer.needsFunction = true
				}
			}
		}
	}
}

// A slot is a name in a function.
type slot struct {
	home scope.ID
	name scope.Name
}

// chooseNames renames the variables of blocks that would clash in their functions.
// Blocks that stand apart can share a name, as long as no closure outlives either:
//
//	for (let i = 0; …) {}  for (let i = 0; …) {}
func (h *hoister) chooseNames() {
	var inBlocks []scope.SymbolID
	for id := 1; id < len(h.variables); id++ {
		if s := &h.table.Symbols[id]; h.isInBlock(s) || s.Declaration == scope.CatchName {
			inBlocks = append(inBlocks, scope.SymbolID(id))
		}
		h.noteOuterName(scope.SymbolID(id))
	}
	slices.SortStableFunc(inBlocks, func(a, b scope.SymbolID) int { return cmp.Compare(h.table.Symbols[a].Scope, h.table.Symbols[b].Scope) })

	type storage struct {
		slot
		pass *loop
	}
	taken := h.takenSlots(inBlocks)
	holders := map[slot]scope.ID{} // the last scope to keep a name; outer scopes come first
	outlives := map[storage]bool{}
	for _, id := range inBlocks {
		s, v := &h.table.Symbols[id], &h.variables[id]
		here := slot{h.home(s.Scope), s.Name}
		holder, isHeld := holders[here]
		shadows := isHeld && h.table.Encloses(holder, s.Scope)
		if s.Declaration == scope.CatchName {
			if !shadows {
				holders[here] = s.Scope
			}
			continue
		}

		// Closures over a loop's own variable get a parameter of the pass, not the var.
		loop := h.scopes[s.Scope].loop
		place, isCaptured := storage{here, loop.pass()}, v.isCaptured
		if loop != nil && loop.head == s.Scope {
			place.pass, isCaptured = loop.outer.pass(), v.isCapturedAtStart
		}
		otherIsCaptured, isShared := outlives[place]
		if shadows || taken[here] || isShared && (isCaptured || otherIsCaptured) || h.needsOwnName(id) {
			h.rename(id, variable{})
			continue
		}
		holders[here], outlives[place] = s.Scope, isCaptured
		if h.scopes[here.home].isOuter {
			h.rename(id, variable{original: h.nameOf(id), isCaptured: isCaptured && place.pass == nil})
		}
	}
}

func (h *hoister) nameOf(id scope.SymbolID) string {
	return h.Names.Text(h.names[h.table.Symbols[id].Name])
}

func (h *hoister) rename(id scope.SymbolID, v variable) {
	if isPlaceholder(h.nameOf(id)) {
		return
	}
	v.base, v.reach = h.nameOf(id)+"$", inStatement
	if h.scopes[h.home(h.table.Symbols[id].Scope)].isOuter {
		v.reach = inFile
	}
	h.variables[id].name = h.newName(v)
}

// needsOwnName reports whether a symbol must be renamed even if nothing has its name.
func (h *hoister) needsOwnName(id scope.SymbolID) bool {
	s := &h.table.Symbols[id]
	// As an expression, a function takes its name in its body for itself.
	isReassignedFunction := h.variables[id].isWritten && (s.Declaration == scope.FunctionName || s.Declaration == scope.SloppyFunction)
	// The helpers may stand in the same function.
	hidesGlobal := slices.Contains(Globals, h.nameOf(id))
	// In "with (o) { var x = 1; }", the value may go to o.x.
	return s.Tied != 0 || isReassignedFunction || hidesGlobal || h.scopes[s.Scope].inWith
}

// takenSlots finds, for the names of some symbols, the functions that declare
// such a name at their top, or that use one from further out.
func (h *hoister) takenSlots(symbols []scope.SymbolID) map[slot]bool {
	taken, matters := map[slot]bool{}, make([]bool, len(h.names))
	for _, id := range symbols {
		matters[h.table.Symbols[id].Name] = true
	}
	for _, reference := range h.table.References {
		s := &h.table.Symbols[reference.Symbol]
		for home := h.home(reference.Scope); matters[s.Name] && home != h.home(s.Scope) && !taken[slot{home, s.Name}]; home = h.home(h.table.Scopes[home].Parent) {
			taken[slot{home, s.Name}] = true
		}
	}
	for _, s := range h.table.Symbols[1:] {
		if matters[s.Name] && s.Scope == h.home(s.Scope) {
			taken[slot{s.Scope, s.Name}] = true
		}
	}
	return taken
}

// rewriteOccurrences renames variables, and makes those uses throw that must.
func (h *hoister) rewriteOccurrences() {
	for i, reference := range h.table.References {
		if use := h.occurrences[i]; use.role == functionName && h.isInBlock(&h.table.Symbols[reference.Symbol]) {
			h.noteBlockFunction(use.node, reference.Symbol)
		}
	}
	for i, reference := range h.table.References {
		s, v, use := &h.table.Symbols[reference.Symbol], &h.variables[reference.Symbol], h.occurrences[i]
		if use.role == functionName {
			continue
		}
		if v.name != 0 {
			if use.value != nil {
				*use.value = h.named(*use.value, use.node)
			}
			h.Identifier(use.node).Name = v.name
		}
		if home := h.scopes[h.home(reference.Scope)]; s.Declaration == scope.Global && home.isOuter && !h.At(use.node).IsEmpty() {
			h.directUses = append(h.directUses, directUse{use.node, home.span})
		}
		isLexical := s.Declaration == scope.Let || s.Declaration == scope.Const
		switch {
		case use.role == declared:
			if h.isInBlock(s) {
				h.resets[use.node] = true
			}
		case isLexical && i < v.initialization && h.home(reference.Scope) == h.home(s.Scope):
			h.guardDeadZone(use.node, h.nameOf(reference.Symbol))
		case use.role == written && h.isOuter(s):
			h.outerWrites = append(h.outerWrites, use.node)
		case use.role == written && v.isConstant:
			h.guardConstant(use.node)
		}
	}
}

// guardDeadZone makes any use of a variable throw.
func (l *lowerer) guardDeadZone(use nodeID, name string) {
	l.overwrite(use, l.expression("__deadZone($0).value", l.text(name)))
}

// guardConstant makes an assignment throw. A setter serves every kind of them, at the right moment.
func (l *lowerer) guardConstant(target nodeID) {
	l.overwrite(target, l.expression("__constant($0).value", l.move(target)))
}

func (h *hoister) variableOf(id scope.SymbolID) nodeID {
	return h.identifier(cmp.Or(h.variables[id].name, h.names[h.table.Symbols[id].Name]))
}

func (h *hoister) noteBlockFunction(name nodeID, id scope.SymbolID) {
	s, function := &h.table.Symbols[id], blockFunction{variable: h.variableOf(id)}
	outer := &h.table.Symbols[s.Tied]
	if s.Tied != 0 && outer.Scope == h.home(s.Scope) && (outer.Declaration == scope.Var || outer.Declaration == scope.FunctionName) {
		function.outerVariable = h.variableOf(s.Tied)
		// The var is assigned past any catch parameter of its name.
		for between := h.table.Lookup(s.Name, h.table.Scopes[s.Scope].Parent); between != s.Tied; {
			h.rename(between, variable{})
			between = h.table.Lookup(s.Name, h.table.Scopes[h.table.Symbols[between].Scope].Parent)
		}
	}
	h.functions[name] = function
}

func (h *hoister) warnOfEvals() {
	for _, eval := range h.evals {
		seesBlock := slices.ContainsFunc(h.table.Symbols[1:], func(s scope.Symbol) bool { return h.isInBlock(&s) && h.table.Encloses(s.Scope, eval.scope) })
		if eval.inArrow || seesBlock {
			h.warnf(h.At(eval.call).Span, "the code that this eval runs is not lowered to ES5").
				Note(`it may not find the variables of blocks, or an arrow's "this" and "arguments"`)
		}
	}
}

// rewrite changes the declarations and the loops.
func (h *hoister) rewrite(id nodeID) nodeID {
	switch n := h.At(id); {
	case isLoop(n.Kind):
		if loop := h.loops[id]; loop.needsFunction {
			h.wrapLoop(id, loop)
		}
		n.Flags &^= syntax.NoSemicolon // ES5 inserts none in "do a(); while (b) c();".
		if n.Kind == syntax.ForIn && h.Kind(n.ForIn().Left) == syntax.Variables {
			h.At(n.ForIn().Left).Op = syntax.Var
		}
	case n.Kind == syntax.Variables && n.Op != syntax.Var:
		n.Op = syntax.Var
		for _, d := range h.List(n.Variables().Declarators) {
			if declarator := d.Declarator(); declarator.Value == none && h.resets[declarator.Target] {
				declarator.Value = h.undefined()
			}
		}
	}
	return h.children(id)
}

// hoistFunctions makes the functions of a block variables that are set at its start.
func (h *hoister) hoistFunctions(id nodeID) nodeID {
	switch n := h.At(h.children(id)); n.Kind {
	case syntax.Block:
		h.prepend(id, h.takeFunctions(&n.Block().Statements))
	case syntax.Switch:
		var functions list
		for _, clause := range h.List(n.Switch().Cases) {
			h.push(&functions, h.takeFunctions(&clause.Case().Statements))
		}
		if functions.first != none {
			return h.block(functions.first, id)
		}
	}
	return id
}

// takeFunctions takes the functions out of a block's statements, and returns declarations for them.
func (h *hoister) takeFunctions(statements *nodeID) nodeID {
	var kept, taken list
	for id := range h.take(*statements) {
		n := h.Function(id)
		function, isInBlock := h.functions[n.Name]
		if n.Kind != syntax.FunctionDecl || !isInBlock {
			h.push(&kept, id)
			continue
		}
		n.Kind = syntax.FunctionExpr
		h.push(&taken, h.standFor(n.Span, h.declaration(syntax.Let, function.variable, id)))
		if function.outerVariable != none {
			h.push(&kept, h.statement(h.assign(h.hoisted(function.outerVariable), function.variable)))
		}
	}
	*statements = kept.first
	return taken.first
}
