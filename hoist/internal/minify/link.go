package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// The variables at a run's top level, and those that it does not declare, may
// occur in other units too. So the root is bound with a stub in the
// place of each run, which declares the one kind and mentions the other:
//
//	function area(r) { return PI * square(r); } const unit = area(1);
//	var area; let unit; PI, square;
//
// Each such variable then has one symbol there, where the units pool what they know.

// linkage ties a run to the root.
type linkage struct {
	links []link
	// scope is the one that the run stands in, in the root.
	scope scope.ID
	// mentionedIn and mentionedAt tell how the run can get at the linked variables. See [eval.MentionGraph].
	mentionedIn []mention
	mentionedAt []syntax.Pos // by link
	// stubs is the first node of the stubs, in the root.
	stubs nodeID
}

// A link leads from a symbol of a run to that of the root.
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
func (u *Unit) findInterface(w *worker) {
	u.links = make([]link, 0, len(u.Scopes.TopLevel)+len(u.Scopes.Globals))
	u.mentionedAt = slices.Repeat([]syntax.Pos{eval.Never}, cap(u.links))
	w.linkIndexes = append(w.linkIndexes[:0], make([]int32, len(u.variables))...)
	indexOf := w.linkIndexes // one more than that of the link
	for _, symbols := range [...][]scope.SymbolID{u.Scopes.TopLevel, u.Scopes.Globals} {
		for _, symbol := range symbols {
			u.links = append(u.links, link{symbol: symbol})
			indexOf[symbol] = int32(len(u.links))
		}
	}
	u.mentionedIn = w.mentions[:0]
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
	w.mentions, u.mentionedIn = u.mentionedIn, slices.Clone(u.mentionedIn)
}

// bindRoot binds the root, and the runs to it.
func (f *File) bindRoot() {
	tree := f.rootTree
	f.root = &Unit{File: f, span: syntax.Span{End: syntax.Pos(len(tree.Source))}, isTopLevel: true}
	f.root.stubs = nodeID(len(tree.Nodes))
	removeStubs := f.insertStubs()
	f.root.bind(tree, &f.workers[0])
	removeStubs()

	f.traits = f.root.own
	for _, run := range f.runs {
		run.resolveLinks()
		f.traits |= run.own
		f.largestRun = max(f.largestRun, len(run.Tree.Nodes))
	}
	f.shareWithEvals()
}

// insertStubs puts a stub after each [syntax.Unparsed] of the root, until remove is called.
func (f *File) insertStubs() (remove func()) {
	tree, parsed := f.rootTree, f.rootTree.Nodes
	size := 0
	for _, run := range f.runs {
		size += len(run.links) + len(run.Scopes.TopLevel) + 4
	}
	tree.Nodes = slices.Grow(parsed, max(size, roomFor(len(parsed))-len(parsed)))

	var places, followers []nodeID
	for id := range nodeID(len(parsed)) {
		if tree.Kind(id) == syntax.Unparsed {
			follower := tree.At(id).Next
			stub := f.runs[len(places)].addStub(tree, follower)
			tree.At(id).Next, places, followers = stub, append(places, id), append(followers, follower)
		}
	}
	return func() {
		for i, id := range places {
			tree.At(id).Next = followers[i]
		}
	}
}

// internLinks gives the links their names in the root, unless they have them.
func (u *Unit) internLinks() {
	for i := 0; i < len(u.links) && u.links[i].name == 0; i++ {
		u.links[i].name = u.rootTree.Names.InternFrom(&u.Tree.Names, syntax.Name(u.Scopes.Symbols[u.links[i].symbol].Name))
	}
}

// isStub reports whether a node is part of a stub.
func (u *Unit) isStub(id nodeID) bool { return !u.isRun && id >= u.stubs }

// addStub adds a run's stub to the root, before the statements that follow the run.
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

// gather pools what the runs know of the linked variables in the root.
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
