package es5

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A loop is a for, for-in, while or do loop. If closures capture a variable
// that it makes anew on each pass, its body is wrapped in a function:
//
//	for (var i = 0; i < 3; i++) (function (i) { … })(i);
type loop struct {
	node, body syntax.NodeID
	function   *function
	// outer is the next loop of the same function.
	outer *loop
	// head holds the variables in its head that are new on each pass.
	head []scope.SymbolID

	isWrapped bool
	// movesHead reports a closure in the test or the update, which must then run in the pass.
	movesHead bool
	// betweenPasses spans the test and the update, unless they move.
	betweenPasses syntax.Span

	// exits holds the jumps that leave the body, and returns reports that a return does.
	exits   []jump
	returns bool
}

// A jump is a break or a continue.
type jump struct {
	keyword, label string
	target         syntax.NodeID
}

func (j jump) String() string { return strings.TrimSpace(j.keyword + " " + j.label) }

func (p *planner) newLoop(v *visit) *loop {
	n := &p.nodes[v.id]
	l := &loop{node: v.id, body: n.B, function: v.function, outer: v.loop}
	var head syntax.NodeID
	switch n.Kind {
	case syntax.DoWhile:
		l.body = n.A
	case syntax.ForIn:
		l.body = n.C
		if first := &p.nodes[n.A]; first.Kind == syntax.Variables && first.Op != syntax.Var {
			head = n.A
		}
	case syntax.For:
		// A constant is the same in all passes.
		if first := p.nodes[n.A].A; p.nodes[first].Kind == syntax.Variables && p.nodes[first].Op == syntax.Let {
			head = first
		}
	}
	p.EachBoundName(head, func(name syntax.NodeID) {
		id := p.SymbolOf(name)
		p.variables[id].loop, p.variables[id].inHead = l, true
		l.head = append(l.head, id)
	})
	p.loops = append(p.loops, l)
	return l
}

// wrap asks for a function for each pass. The loop may be nil.
func (l *loop) wrap() {
	if l != nil {
		l.isWrapped = true
	}
}

// pass returns the innermost loop whose function holds the body of this one. Both may be nil.
func (l *loop) pass() *loop {
	for l != nil && !l.isWrapped {
		l = l.outer
	}
	return l
}

func (l *loop) runsBetweenPasses(pos syntax.Pos) bool {
	return l.betweenPasses.Start <= pos && pos < l.betweenPasses.End
}

// prepareLoops gives a carrier to each variable of a for loop that the pass
// hides while it has to be written, or that a closure holds from the start:
//
//	for (var i = 0, i$1 = i; i$1 < 9; i$1++) (function (i) { try { … } finally { i$1 = i; } })(i$1);
func (p *planner) prepareLoops() {
	for _, l := range p.loops {
		n := &p.nodes[l.node]
		if n.Kind != syntax.For || !l.isWrapped {
			continue
		}
		for _, id := range l.head {
			if v := &p.variables[id]; v.isCaptured && (v.isCapturedAtStart || v.isWrittenInPass || l.movesHead) {
				v.carrier = p.NewSymbol(p.Name(id), l.function.scope)
			}
		}
		if head := &p.nodes[n.A]; !l.movesHead {
			l.betweenPasses = syntax.Span{Start: p.nodes[head.A].End, End: head.End}
		}
	}
}

func (p *planner) jump(v *visit) {
	n, pass := &p.nodes[v.id], v.loop.pass()
	if pass == nil {
		return
	}
	j := jump{keyword: "break", target: v.breakable}
	if n.Kind == syntax.Continue {
		j = jump{keyword: "continue", target: v.loop.node}
	}
	span := token(n.Start, j.keyword)
	if name := &p.nodes[n.A]; n.A != syntax.None {
		l := v.labels
		for l.name != name.Name() {
			l = l.outer
		}
		j.label, j.target, span.End = p.Tree.StringValue(n.A), l.statement, name.End
	}
	if statement := p.jumpFrom(pass, j); statement != j.String() {
		p.replace(span, textAt(statement, n.Start))
	}
}

// jumpFrom returns the statement, without its semicolon, that makes a jump from the function of a pass.
func (p *planner) jumpFrom(pass *loop, j jump) string {
	switch {
	case pass == nil || p.nodes[pass.body].Contains(p.nodes[j.target].Span):
		return j.String()
	case j.target == pass.node && j.keyword == "continue":
		return "return"
	case !slices.Contains(pass.exits, j):
		pass.exits = append(pass.exits, j)
	}
	return "return " + syntax.Quote(j.String())
}

// returnStatement boxes the value that is returned from a pass, to tell it from a jump.
func (p *planner) returnStatement(v *visit) {
	n, pass := &p.nodes[v.id], v.loop.pass()
	if pass == nil {
		return
	}
	pass.returns = true
	if n.A == syntax.None {
		p.replace(token(n.Start, "return"), format(n.Start, "return { value: void 0 }"))
	} else {
		p.Edits.Replace(edit.Statement, p.nodes[n.A].Span, format(p.nodes[n.A].Start, "{ value: % }", p.element(n.A))...)
	}
}

// wrapLoop puts a loop's body in a function, if it needs one. Inner loops must come first.
func (p *planner) wrapLoop(l *loop) {
	if !l.isWrapped {
		return
	}
	n, body := &p.nodes[l.node], &p.nodes[l.body]
	start, end := body.Start, body.End-1
	var parameters, arguments []scope.SymbolID
	var firstCopies, lastCopies code
	for _, id := range l.head {
		v := &p.variables[id]
		if v.isCaptured {
			parameters, arguments = append(parameters, id), append(arguments, cmp.Or(v.carrier, id))
		}
		if v.carrier != 0 {
			firstCopies = append(firstCopies, format(n.Start, ", % = %", symbol(v.carrier, n.Start), symbol(id, n.Start))...)
			lastCopies = append(lastCopies, format(end, " % = %;", symbol(v.carrier, end), symbol(id, end))...)
		}
	}

	block := p.source(l.body)
	if l.movesHead {
		block = format(start, "{ %% }", p.moveHead(l, firstCopies), block)
	} else if body.Kind != syntax.Block {
		block = format(start, "{ % }", block)
	}
	if lastCopies != nil {
		block = slices.Concat(textAt("{ try ", start), block, format(end, " finally {% } }", lastCopies))
		if !l.movesHead {
			semicolon := p.nextToken(l.betweenPasses.Start)
			p.replace(token(semicolon, ";"), format(semicolon, "%;", firstCopies))
		}
	}
	call := slices.Concat(format(start, "(function (%) %", symbols(parameters, start), block), format(end, ")(%);", symbols(arguments, end)))

	// The site takes in the token before the body, so that it lies outside any site on the body itself.
	before := p.previousToken(body.Start)
	p.replace(syntax.Span{Start: before, End: body.End}, slices.Concat(source(before, body.Start), p.followExits(l, call)))
}

// moveHead takes the test and the update out of a for loop's head, and returns them as statements:
//
//	for (var i = 0, i$1 = i, _again = false; ; _again = true)
func (p *planner) moveHead(l *loop, firstCopies code) (statements code) {
	head := &p.nodes[p.nodes[l.node].A]
	semicolon := p.nextToken(p.nodes[head.A].End)
	rest := format(semicolon, "%;;", firstCopies)
	if head.C != syntax.None {
		at := p.nodes[head.C].Start
		again := symbol(p.NewSymbol("_again", l.function.scope), at)
		rest = format(semicolon, "%, % = false;; % = true", firstCopies, again, again)
		statements = format(at, "if (%) (%); ", again, p.source(head.C))
	}
	if head.B != syntax.None {
		leave := p.jumpFrom(l, jump{keyword: "break", target: l.node})
		statements = append(statements, format(p.nodes[head.B].Start, "if (!(%)) %; ", p.source(head.B), text(leave))...)
	}
	p.replace(syntax.Span{Start: semicolon, End: head.End - 1}, rest)
	return statements
}

// followExits adds to the call of a pass the jumps that the pass asks for.
func (p *planner) followExits(l *loop, call code) code {
	if l.exits == nil && !l.returns {
		return call
	}
	if l.function.exit == 0 {
		l.function.exit = p.temporary("_exit", l.function.scope)
	}
	body, outer := &p.nodes[l.body], l.outer.pass()
	at := body.End - 1
	exit := symbol(l.function.exit, at)
	c := format(body.Start, "{ var % = %", symbol(l.function.exit, body.Start), call)
	for _, j := range l.exits {
		c = append(c, format(at, " if (% === %) %;", exit, text(syntax.Quote(j.String())), text(p.jumpFrom(outer, j)))...)
	}
	if l.returns && outer != nil {
		outer.returns = true
		c = append(c, format(at, " if (%) return %;", exit, exit)...)
	} else if l.returns {
		c = append(c, format(at, " if (%) return %.value;", exit, exit)...)
	}
	return append(c, textAt(" }", at)...)
}
