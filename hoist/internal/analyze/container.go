package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Container is one declaration of an enum or a namespace. Its body runs as a
// function that fills an object, which declarations of one name share.
type Container struct {
	Node  syntax.NodeID
	Scope scope.ID
	// Object is the parameter through which the body reaches the object.
	Object scope.SymbolID
	// Owner is the namespace that exports it, or nil.
	Owner *Container
	// Redeclares reports that an earlier statement has declared the variable,
	// and Extends that one has made the object.
	Redeclares, Extends bool
	// IsInert reports that nobody can tell when, or whether, the body ran, but by looking at the object.
	IsInert bool
	// Values holds the value of each member of an enum, which may be [eval.Unknown].
	Values []eval.Value

	entity *entity
	// The symbols from firstSymbol up to endSymbol are those that the body declares.
	firstSymbol, endSymbol scope.SymbolID
}

// An entity is what all declarations together say of an enum, a namespace, or a member of one.
type entity struct {
	members      map[string]*entity
	isEnumMember bool
	// isInlined reports a member of a const enum.
	isInlined bool
	value     eval.Value
}

// member returns a member, and adds it if it is new.
func (e *entity) member(name string) (member *entity, existed bool) {
	if existing := e.members[name]; existing != nil {
		return existing, true
	}
	if e.members == nil {
		e.members = map[string]*entity{}
	}
	member = &entity{}
	e.members[name] = member
	return member, false
}

// ContainerOf returns the container that an Enum or a Namespace is.
func (info *Info) ContainerOf(node syntax.NodeID) *Container {
	i, _ := slices.BinarySearchFunc(info.Containers, info.Tree.At(node).Start, func(c *Container, start syntax.Pos) int {
		return int(info.Tree.At(c.Node).Start - start)
	})
	return info.Containers[i]
}

func (w *walker) declareContainer(id syntax.NodeID, owner *Container) {
	if w.entities == nil {
		w.entities, w.exportedVariables = map[scope.SymbolID]*entity{}, map[scope.SymbolID]bool{}
	}
	c := &Container{Node: id, Owner: owner}
	w.Containers = append(w.Containers, c)

	name := w.NameOf(id)
	symbol, merges := w.declareMerging(id)
	w.use(name, name, Declared)
	switch {
	case owner != nil:
		c.entity, c.Extends = owner.entity.member(w.Tree.StringValue(name))
	case w.entities[symbol] != nil:
		c.entity = w.entities[symbol]
	default:
		c.entity = &entity{}
	}
	w.entities[symbol], c.Redeclares, c.Extends = c.entity, merges, c.Extends || merges

	outer := w.container
	w.enter(scope.Function, id)
	w.container, c.Scope, c.firstSymbol = c, w.scopes.Current(), scope.SymbolID(len(w.facts))
	w.containerBody(c)
	w.container, c.endSymbol = outer, scope.SymbolID(len(w.facts))
	w.leave()
}

func (w *walker) containerBody(c *Container) {
	switch n := &w.nodes[c.Node]; {
	case n.Kind == syntax.Enum:
		w.HasConstEnums = w.HasConstEnums || n.Op == syntax.Const
		for _, member := range w.Tree.List(n.Enum().Members) {
			declared, _ := c.entity.member(w.Tree.StringValue(member.EnumMember().Key))
			declared.isEnumMember, declared.isInlined = true, n.Op == syntax.Const
			w.expression(member.EnumMember().Value, 0)
		}
	case w.Tree.Kind(n.Namespace().Body) == syntax.Namespace:
		w.declareContainer(n.Namespace().Body, c)
	default:
		body := w.Tree.Block(n.Namespace().Body)
		w.statements(body.Statements)
		w.exportAmbients(body)
	}
}

// declareMerging declares a container's name, unless it merges with an earlier declaration.
func (w *walker) declareMerging(id syntax.NodeID) (symbol scope.SymbolID, merges bool) {
	name := w.NameOf(id)
	symbol, ok := w.scopes.Declare(scope.Name(w.nodes[name].Name()), scope.Let)
	if ok {
		w.facts = append(w.facts, eval.Fact{Node: id})
		return symbol, false
	}
	switch first := &w.nodes[w.facts[symbol].Node]; first.Kind {
	case syntax.Enum, syntax.Namespace:
		return symbol, true
	case syntax.FunctionDecl, syntax.ClassDecl:
		if w.Tree.Kind(id) == syntax.Namespace {
			return symbol, true
		}
	}
	return w.declare(name, scope.Let, id), false // This reports the clash.
}

// isMergedExport reports whether two exports come from declarations that merge.
func (w *walker) isMergedExport(a, b Export) bool {
	declares := func(export Export) bool {
		return export.local != syntax.None && w.Uses[w.UseOf(export.local)].Is(Declared)
	}
	return a.Name == b.Name && a.Symbol == b.Symbol && w.entities[a.Symbol] != nil && declares(a) && declares(b)
}

// namespaceExport walks a declaration that the open namespace exports.
func (w *walker) namespaceExport(id syntax.NodeID) {
	c, kind := w.container, w.Tree.Kind(id)
	if kind == syntax.Enum || kind == syntax.Namespace {
		w.declareContainer(id, c)
		return
	}
	first := len(w.facts)
	w.statement(id)
	w.EachBoundName(id, func(name syntax.NodeID) { c.entity.member(w.Tree.StringValue(name)) })
	for symbol := first; symbol < len(w.facts) && (kind == syntax.Variables || kind == syntax.ImportAlias); symbol++ {
		w.exportedVariables[scope.SymbolID(symbol)] = true // Those of inner scopes are told apart later.
	}
}

// exportAmbients notes each "export declare" in the block of the open namespace.
func (w *walker) exportAmbients(block *syntax.BlockView) {
	ambient := w.Tree.Ambient
	for _, statement := range w.Tree.List(block.Statements) {
		if statement.Kind != syntax.TypeStatement {
			continue
		}
		// Only "export" can come before the keyword "declare".
		keyword := w.Tree.Tokens[w.TokenAt(statement.Start)+1]
		i, _ := slices.BinarySearchFunc(ambient, keyword, func(a syntax.Ambient, pos syntax.Pos) int { return int(a.Start - pos) })
		for ; i < len(ambient) && ambient[i].Start == keyword && keyword < statement.End; i++ {
			w.container.entity.member(w.Tree.Names.Text(ambient[i].Name))
		}
	}
}

// bindContainers runs when all blocks have told their members. Inner containers go first, as they hide outer ones.
func (w *walker) bindContainers() {
	for _, c := range slices.Backward(w.Containers) {
		w.bindContainer(c)
	}
	if len(w.Properties) > 0 {
		// A function takes no name from a property: N.f = () => {}.
		w.Namings = slices.DeleteFunc(w.Namings, func(naming Naming) bool { return w.Properties[naming.Use] != "" })
	}
	for _, c := range w.Containers {
		if w.Tree.Kind(c.Node) == syntax.Enum {
			w.evaluateEnum(c)
		}
	}
}

func (w *walker) bindContainer(c *Container) {
	n, identifier, table := &w.nodes[c.Node], w.NameOf(c.Node), w.Scopes
	name, variable := scope.Name(w.nodes[identifier].Name()), w.SymbolOf(identifier)
	c.Object = table.Add(name, scope.Parameter, c.Scope)
	w.Facts = append(w.Facts, eval.Fact{Node: c.Node})
	w.entities[c.Object] = c.entity
	if slices.ContainsFunc(table.Symbols[c.firstSymbol:c.endSymbol], func(s scope.Symbol) bool { return s.Name == name }) {
		w.Rename(c.Object)
	}

	for use, end := w.UsesIn(syntax.Span{Start: w.nodes[identifier].End, End: n.End}); use < end; use++ {
		symbol := w.Symbol(use)
		home, key := table.Symbols[symbol].Scope, w.Name(symbol)
		if table.Encloses(c.Scope, home) {
			if home == c.Scope && w.exportedVariables[symbol] {
				w.Redirect(use, c.Object, key)
			}
		} else if member := c.entity.members[key]; member != nil && member.isEnumMember == (n.Kind == syntax.Enum) {
			w.Redirect(use, c.Object, key)
		} else if symbol == variable {
			table.References[use].Symbol = c.Object
		}
	}
}

// judgeContainers sets IsInert, once it is known which variables change. Inner containers go first.
func (w *walker) judgeContainers() {
	for _, c := range slices.Backward(w.Containers) {
		switch n := &w.nodes[c.Node]; {
		case n.Kind == syntax.Enum:
			c.IsInert = !slices.Contains(c.Values, eval.Value{})
		case w.Tree.Kind(n.Namespace().Body) == syntax.Namespace:
			c.IsInert = w.IsInert(n.Namespace().Body)
		default:
			c.IsInert = true
			for statement := range w.Tree.Children(n.Namespace().Body) {
				c.IsInert = c.IsInert && w.IsInert(statement)
			}
		}
	}
}
