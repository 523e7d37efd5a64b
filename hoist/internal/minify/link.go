package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// The variables at a run's top level, and those that it does not declare, may
// occur in other units too. So the file's own tree is bound with a stub in the
// place of each run, which declares the one kind and mentions the other:
//
//	function area(r) { return PI * square(r); } const unit = area(1);
//	var area; let unit; PI, square;
//
// Each such variable then has one symbol there, where the units pool what they know.

// linkage ties a run to the file's own tree.
type linkage struct {
	links []link
	// scope is the one that the run stands in, in that tree.
	scope scope.ID
	// mentionedIn and mentionedAt tell how the run can get at the linked variables. See [eval.MentionGraph].
	mentionedIn []mention
	mentionedAt []syntax.Pos // by link
	// stubs is the first node of the stubs, in the file's own tree.
	stubs nodeID
}

// A link leads from a symbol of a run to that of the file's own tree.
type link struct {
	symbol, outer scope.SymbolID
	// stub is the identifier that stands for it there, and name that of the identifier.
	stub nodeID
	name syntax.Name
	// uses is the variable's count when the run last learnt it.
	uses int32
}

// A mention is a use of one linked variable, in the function that another holds. Both index the links.
type mention struct{ used, holder int32 }

// findInterface lists what a run may have in common with others.
func (u *Unit) findInterface() {
	u.links = make([]link, 0, len(u.Scopes.TopLevel)+len(u.Scopes.Globals))
	u.mentionedAt = slices.Repeat([]syntax.Pos{eval.Never}, cap(u.links))
	indexOf := make([]int32, len(u.variables)) // one more than that of the link
	for _, symbols := range [...][]scope.SymbolID{u.Scopes.TopLevel, u.Scopes.Globals} {
		for _, symbol := range symbols {
			u.links = append(u.links, link{symbol: symbol})
			indexOf[symbol] = int32(len(u.links))
		}
	}
	u.mentionedIn = make([]mention, 0, len(u.links)*2)
	lastHolder := make([]scope.SymbolID, len(u.links))
	for reference, at := range u.Mentions {
		used := indexOf[reference.Symbol] - 1
		if used < 0 {
			continue
		}
		switch holder := u.initialization.Holder(reference); holder {
		case 0:
			u.mentionedAt[used] = min(u.mentionedAt[used], at)
		case lastHolder[used]:
		default:
			lastHolder[used] = holder
			u.mentionedIn = append(u.mentionedIn, mention{used, indexOf[holder] - 1})
		}
	}
}

// bindRoot binds the file's own tree, and the runs to it.
func (f *File) bindRoot() {
	tree := f.rootTree
	var places []nodeID
	for id := range tree.Nodes {
		if tree.Nodes[id].Kind == syntax.Unparsed {
			places = append(places, nodeID(id))
		}
	}
	count := 0
	for _, run := range f.runs {
		f.largestRun = max(f.largestRun, len(run.Tree.Nodes))
		count += len(run.links) + len(run.Scopes.TopLevel) + 4
	}
	tree.Nodes = slices.Grow(tree.Nodes, count)
	stubs, rests := nodeID(len(tree.Nodes)), make([]nodeID, len(places))
	for i, place := range places {
		rests[i] = tree.At(place).Next
		stub := f.runs[i].addStub(tree, rests[i])
		tree.At(place).Next = stub
	}

	f.root = &Unit{File: f, span: syntax.Span{End: syntax.Pos(len(tree.Source))}, isTopLevel: true}
	f.root.stubs = stubs
	f.root.bind(tree, &f.workers[0])
	f.traits = f.root.own
	for i, run := range f.runs {
		tree.At(places[i]).Next = rests[i]
		run.resolveLinks()
		f.traits |= run.own
	}
	f.shareWithEvals()
}

// internLinks gives the links their names in the file's own tree, unless they have them.
func (u *Unit) internLinks() {
	for i := 0; i < len(u.links) && u.links[i].name == 0; i++ {
		u.links[i].name = u.rootTree.Names.InternFrom(&u.Tree.Names, syntax.Name(u.Scopes.Symbols[u.links[i].symbol].Name))
	}
}

// isStub reports whether a node is part of a stub.
func (u *Unit) isStub(id nodeID) bool { return !u.isRun && id >= u.stubs }

// addStub adds a run's stub to the file's own tree, before the statements that follow the run.
func (u *Unit) addStub(tree *syntax.Tree, rest nodeID) nodeID {
	place := syntax.Span{Start: u.span.Start, End: u.span.Start}
	u.internLinks()
	var vars, lets, uses nodeID
	prepend := func(list *nodeID, n node) {
		n.Next = *list
		*list = tree.Add(n.At(place))
	}
	for i := range u.links {
		link := &u.links[i]
		name := syntax.NewName(syntax.Identifier, link.name)
		switch u.Scopes.Symbols[link.symbol].Declaration {
		case scope.Global:
			prepend(&uses, name)
			link.stub = uses
		case scope.Var, scope.FunctionName:
			link.stub = tree.Add(name.At(place))
			prepend(&vars, syntax.NewDeclarator(link.stub, none))
		default:
			link.stub = tree.Add(name.At(place))
			prepend(&lets, syntax.NewDeclarator(link.stub, none))
		}
	}
	prepend(&rest, syntax.NewExpression(tree.Add(syntax.NewSequence(uses))))
	prepend(&rest, syntax.NewVariables(syntax.Let, lets))
	prepend(&rest, syntax.NewVariables(syntax.Var, vars))
	return rest
}

func (u *Unit) resolveLinks() {
	for i := range u.links {
		link := &u.links[i]
		reference := u.root.Scopes.References[u.root.UseOf(link.stub)]
		link.outer, u.scope = reference.Symbol, reference.Scope
		u.root.variables[link.outer].uses-- // The stub is no use.
	}
}

// gather pools what the runs know of the linked variables in the file's own unit.
func (f *File) gather() {
	for _, run := range f.runs {
		for _, link := range run.links {
			v, outer := &run.variables[link.symbol], &f.root.variables[link.outer]
			outer.uses += v.uses - link.uses
			outer.marks |= v.marks
			if v.literalKind != syntax.Absent {
				outer.literal, outer.literalKind = v.literal, v.literalKind
			}
		}
	}
}

// learn brings a run up to date with what has been gathered.
func (u *Unit) learn() {
	for i := range u.links {
		link := &u.links[i]
		v, outer := &u.variables[link.symbol], u.root.variables[link.outer]
		if outer.firstUse >= u.span.Start { // A stub is at the start of its run.
			outer.firstUse = v.firstUse
		}
		*v, link.uses = outer, outer.uses
	}
}

// linkInitialization works out, for the whole file, which reads come after their variable has its value.
func (f *File) linkInitialization() {
	root, whole := f.root, f.root.initialization
	graph := eval.NewMentionGraph(len(root.variables))
	mention := func(reference scope.Reference, at syntax.Pos) {
		if holder := whole.Holder(reference); holder != 0 {
			graph.MentionIn(reference.Symbol, holder)
		} else {
			graph.MentionAt(reference.Symbol, at)
		}
	}
	for symbol := range scope.SymbolID(len(root.variables)) {
		// In a cycle, an importer can call an exported function before this module runs.
		if v := &root.variables[symbol]; v.has(isShared) || v.has(isExported) && f.traits&hasImport != 0 || root.HasAlias(symbol) {
			graph.MentionAt(symbol, 0)
		}
	}
	for i := range root.Uses {
		if use := &root.Uses[i]; !root.isStub(use.Node) && !use.Is(analyze.Declared|analyze.Exported) {
			mention(root.Scopes.References[i], use.Start)
		}
	}
	for _, run := range f.runs {
		for i, link := range run.links {
			if !run.isBeside(link) {
				mention(scope.Reference{Symbol: link.outer, Scope: run.scope}, run.span.Start)
				continue
			}
			graph.MentionAt(link.outer, run.mentionedAt[i])
			if run.Scopes.Symbols[link.symbol].Scope == scope.Top {
				whole.InitializedAt[link.outer] = run.initialization.InitializedAt[link.symbol]
			}
		}
		for _, m := range run.mentionedIn {
			graph.MentionIn(run.links[m.used].outer, run.links[m.holder].outer)
		}
	}
	whole.MentionedAt = graph.Earliest()
}

// learnInitialization gives a run its part of what [File.linkInitialization] has found.
func (u *Unit) learnInitialization() {
	whole := u.root.initialization
	for _, link := range u.links {
		from := whole.InitializedAt[link.outer]
		if !u.isBeside(link) { // What holds for the start of the run holds for all of it.
			from = eval.Never
			if whole.IsInitialized(scope.Reference{Symbol: link.outer, Scope: u.scope}, u.span.Start) {
				from = 0
			}
		}
		u.initialization.InitializedAt[link.symbol] = from
		u.initialization.MentionedAt[link.symbol] = whole.MentionedAt[link.outer]
	}
}

// isBeside reports whether a linked variable is declared in the list that the run is part of, and not further out.
func (u *Unit) isBeside(link link) bool { return u.root.Scopes.Symbols[link.outer].Scope == u.scope }
