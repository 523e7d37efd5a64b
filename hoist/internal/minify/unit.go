package minify

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

type (
	node   = syntax.Node
	nodeID = syntax.NodeID
)

const none = syntax.None

// A Unit is one tree of a file, and what is known about it.
type Unit struct {
	*File
	*analyze.Info
	span syntax.Span
	// isRun tells the other units from the root, and isTopLevel those whose statements are in no function.
	isRun, isTopLevel bool

	own            traits
	variables      []variable // by symbol
	initialization *eval.Initialization
	licences       []syntax.Span
	confinement
	linkage

	names            []string // by symbol
	keptNames        []string
	privates, labels nameSpace
}

// traits are kinds of code that call for care in all of a file.
type traits uint8

const (
	hasDynamicScope traits = 1 << iota // a direct eval or a "with"
	hasImport                          // so the file may be in a cycle
	readsCallee                        // so a sloppy function may take itself from its arguments
)

// A variable is what the minifier knows about a symbol.
type variable struct {
	// uses counts the identifiers in the file that still stand for it, declarations included.
	uses int32
	// firstUse is where the first of them was.
	firstUse syntax.Pos
	// literal is the text of the literal that it is declared as, if it has a literalKind.
	literal     syntax.Span
	literalKind syntax.Kind
	marks
}

// marks qualify a variable. One that any unit sets holds for all.
type marks uint16

const (
	isGlobal         marks = 1 << iota
	isShared               // Code outside the file's trees may read or write it by name.
	keepsName              // It is shared, or its name shows.
	isReassigned           // Something besides one declaration can write to it.
	escapes                // Some use does more than call its value.
	isExported             // under any name
	isExportedByName       // An export list has it under its own name.
	canTakeExport          // "export" can go before its declaration.
	takesExport            // And it does.
	isInlined              // Its literal is written for its name.
	isMovable              // See [movable].
)

func (m marks) has(any marks) bool { return m&any != 0 }

func (u *Unit) bind(tree *syntax.Tree, w *worker) {
	u.Info = w.analyzer.Bind(tree)
	u.variables = make([]variable, len(u.Scopes.Symbols))
	u.bindImports()
	if u.NoKeepNames {
		u.mergeClassNames()
	}
	u.surveyUses()
	u.surveyDeclarations()
	u.surveyExports()
	u.findSharedVariables()
	if !u.NoKeepNames {
		u.surveyFunctions()
	}
	u.initialization = u.Code.Initialization(u.Mentions, func(symbol scope.SymbolID) bool { return u.variables[symbol].has(isShared) })
	if u.isRun {
		u.findInterface(w)
	}
	for _, span := range tree.Comments {
		if text := tree.Text(span); text[0] == '/' && analyze.IsLicence(text) {
			u.licences = append(u.licences, span)
		}
	}
}

// bindImports gives the name in each import specifier a reference, as any other declaration has.
func (u *Unit) bindImports() {
	for _, record := range u.Imports {
		local := u.NameOf(u.Facts[record.Symbol].Node)
		u.Tree.Identifier(local).Reference = int32(len(u.Uses))
		u.Scopes.References = append(u.Scopes.References, scope.Reference{Symbol: record.Symbol, Scope: scope.Top})
		u.Uses = append(u.Uses, analyze.Use{Start: u.at(local).Start, Node: local, Outer: local, Role: analyze.Declared})
	}
	if slices.ContainsFunc(u.Requests, func(r analyze.Request) bool { return r.Kind == analyze.StaticImport }) {
		u.own |= hasImport
	}
}

// mergeClassNames makes one variable of the two that a class declaration has, inside and out, since one identifier names both.
func (u *Unit) mergeClassNames() {
	for i := range u.Scopes.References {
		reference := &u.Scopes.References[i]
		if inner := reference.Symbol; u.Scopes.Symbols[inner].Declaration == scope.OwnName && u.kind(u.Facts[inner].Node) == syntax.ClassDecl {
			reference.Symbol = u.symbol(u.Tree.Class(u.Facts[inner].Node).Name)
			u.Facts[reference.Symbol].Reassigned = u.Facts[reference.Symbol].Reassigned || u.Facts[inner].Reassigned
		}
	}
}

func (u *Unit) surveyUses() {
	for i, reference := range slices.Backward(u.Scopes.References) {
		v, use := &u.variables[reference.Symbol], &u.Uses[i]
		v.uses, v.firstUse = v.uses+1, use.Start
		if !u.NoKeepNames && !v.has(escapes) && u.letsEscape(use) {
			v.marks |= escapes
		}
	}
}

func (u *Unit) surveyDeclarations() {
	for id := range u.variables {
		v, fact := &u.variables[id], &u.Facts[id]
		if fact.Reassigned {
			v.marks |= isReassigned
		}
		if declarator := u.Tree.Declarator(fact.Node); declarator.Kind == syntax.Declarator && u.kind(declarator.Target) == syntax.Identifier {
			if value := u.at(u.Tree.Unwrap(declarator.Value)); isLiteral(value.Kind) {
				v.literal, v.literalKind = value.Span, value.Kind
			}
		}
	}
}

// isFinal reports whether a use cannot run before its variable has its one and only value. Such a read can be moved or replaced.
func (u *Unit) isFinal(use int32) bool {
	reference := u.Scopes.References[use]
	return !u.variables[reference.Symbol].has(isShared|isReassigned) && u.initialization.IsInitialized(reference, u.Uses[use].Start)
}

func (u *Unit) at(id nodeID) *node         { return &u.Tree.Nodes[id] }
func (u *Unit) kind(id nodeID) syntax.Kind { return u.Tree.Nodes[id].Kind }

// is reports whether a node has the given kind and operator.
func (u *Unit) is(id nodeID, kind syntax.Kind, op syntax.Token) bool {
	n := u.at(id)
	return n.Kind == kind && n.Op == op
}

// symbol returns the symbol of an Identifier, and 0 for any other node.
func (u *Unit) symbol(id nodeID) scope.SymbolID {
	if u.kind(id) == syntax.Identifier {
		return u.SymbolOf(id)
	}
	return 0
}

func (u *Unit) variable(identifier nodeID) *variable { return &u.variables[u.symbol(identifier)] }

// isLocal reports whether a node is a variable that no getter or setter can stand behind.
func (u *Unit) isLocal(id nodeID) bool {
	symbol := u.symbol(id)
	return symbol != 0 && !u.variables[symbol].has(isShared)
}

// forget takes note that an Identifier has left the tree.
func (u *Unit) forget(identifier nodeID) {
	reference := &u.Scopes.References[u.Tree.Identifier(identifier).Reference]
	u.variables[reference.Symbol].uses--
	reference.Symbol = 0
}

// replace overwrites a node, which keeps its place in any list.
func (u *Unit) replace(id nodeID, with node) {
	with.Next = u.at(id).Next
	*u.at(id) = with
}

func isLiteral(kind syntax.Kind) bool { return syntax.Null <= kind && kind <= syntax.String }

func isFunction(kind syntax.Kind) bool {
	return kind == syntax.FunctionDecl || kind == syntax.FunctionExpr || kind == syntax.Arrow
}
