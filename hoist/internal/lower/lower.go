// Package lower rewrites the syntax that a target lacks, tree to tree, in a
// finished file.
//
// Each top-level statement goes through the [passes] by itself. They run newest
// feature first, and each may write syntax that a later one lowers: an async
// method becomes a method that calls a generator, and then a function with a
// state machine. What they need at run time is in helpers/.
package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

type nodeID = syntax.NodeID

const none = syntax.None

// A pass lowers some features.
type pass struct {
	features compat.Feature
	// rewrite returns what replaces a node: for a statement, that may be a list.
	// It calls [lowerer.children] to go on into the node.
	rewrite func(*lowerer, nodeID) nodeID
}

var passes = []pass{
	{refused, (*lowerer).refusals},
	{compat.TrailingComma, (*lowerer).trailingCommas},
	{compat.Using, (*lowerer).using},
	{classElements, (*lowerer).fields},
	{compat.LogicalAssignment, (*lowerer).logicalAssignments},
	{compat.OptionalChain, (*lowerer).optionalChains},
	{compat.Nullish, (*lowerer).nullishCoalescing},
	{compat.ExportStarAs, (*lowerer).namespaceExports},
	{compat.ForAwait | compat.ForOf, (*lowerer).forOfLoops},
	{compat.AsyncGenerator, (*lowerer).asyncGenerators},
	{compat.ObjectSpread, (*lowerer).objectSpreads},
	{compat.Async, (*lowerer).asyncFunctions},
	{compat.Exponent, (*lowerer).exponents},
	{compat.Class, (*lowerer).classes},
	{compat.NewTarget, (*lowerer).newTargets},
	{compat.Template | compat.TemplateEscape, (*lowerer).templates},
	{compat.Spread, (*lowerer).spreads},
	{compat.ObjectLiteral, (*lowerer).objectLiterals},
	{compat.Parameters | compat.Destructuring | compat.ObjectSpread | compat.RestPattern | compat.Generator | compat.OptionalCatch, (*lowerer).bindings},
	{compat.BlockScope, (*lowerer).blockScope},
	{compat.Destructuring | compat.ObjectSpread | compat.RestPattern, (*lowerer).destructuring},
	{compat.Generator, (*lowerer).generators},
	{compat.Arrow, (*lowerer).arrows},
	{literalFeatures, (*lowerer).literals},
}

// A Unit is a part of a file that was parsed by itself. The first is the file's
// outline, in which a [syntax.Unparsed] statement stands for each of the others.
type Unit struct {
	Tree *syntax.Tree
	// IsNeeded is what [Needed] said of the tree.
	IsNeeded bool
}

// A Result is what goes with the lowered trees.
type Result struct {
	// Helpers is ES5 code that must be in scope in all of them.
	Helpers string
	// Messages have spans in the file, and no File.
	Messages []diag.Message
}

// Needed reports whether [File] has to look at a tree.
func Needed(tree *syntax.Tree, target compat.Target) bool {
	if target.Lacks(compat.BlockScope) {
		return true // Any name in it bears on what the variables of blocks may be called.
	}
	awaits := false
	for id := range tree.Nodes {
		features := featuresOf(tree, nodeID(id), target)
		if features&^compat.TopLevelAwait != 0 {
			return true
		}
		awaits = awaits || features != 0
	}
	return awaits && len(findUses(tree, target, true)) > 0
}

// File lowers the units of a file. A tree that changes gets new Nodes, so the
// slice that it came with goes on holding what was parsed.
func File(units []Unit, target compat.Target) Result {
	outline := outlineOf(units[0].Tree)
	lowered := make([]*lowerer, len(units))
	parallel.Each(len(units), func(_, i int) {
		if units[i].IsNeeded {
			lowered[i] = lowerUnit(units[i].Tree, target, outline)
		}
	})
	lowered = slices.DeleteFunc(lowered, func(l *lowerer) bool { return l == nil })

	guardOuterVariables(lowered)
	result := Result{Helpers: newNamer(units).nameAll(lowered)}
	for _, l := range lowered {
		result.Messages = append(result.Messages, l.messages...)
	}
	return result
}

// A lowerer rewrites one unit.
type lowerer struct {
	*syntax.Tree
	target  compat.Target
	outline *outline
	// parsed holds the nodes as they came. Those that are added have higher IDs.
	parsed []syntax.Node

	walk
	names
	outerScopes
	messages []diag.Message

	// What one pass tells another, or itself, about a node.
	inferredNames map[nodeID]nodeID // an expression for the name that an anonymous class gets from its place
	standsAlone   map[nodeID]bool   // a class declaration in a function that was made for it
	runsAtOnce    map[nodeID]bool   // a generator that is started as soon as it is called
	isConstant    map[nodeID]bool   // the name of a function that was a class
	isMethod      map[nodeID]bool   // the variable of a private method
	restOfChain   nodeID            // the next link of an optional chain that has been searched already
	privateNames  []privateScope
}

// lowerUnit returns nil if there is nothing to do.
func lowerUnit(tree *syntax.Tree, target compat.Target, outline *outline) *lowerer {
	uses := findUses(tree, target, outline.scopeOf(tree) == wholeFile)
	if len(uses) == 0 && !target.Lacks(compat.BlockScope) {
		return nil
	}
	// Passes hold views while they add nodes, so the nodes must not move. In the
	// rare case that the room runs out, it all starts again with more.
	parsed, body := tree.Nodes, tree.Body
	for room := 512 + len(parsed)/16 + 48*len(uses); ; room *= 4 {
		tree.Nodes, tree.Body = append(make([]syntax.Node, 0, len(parsed)+room), parsed...), body
		l := &lowerer{
			Tree: tree, target: target, outline: outline, parsed: parsed, walk: walk{hasPrologue: map[nodeID]bool{}},
			inferredNames: map[nodeID]nodeID{}, standsAlone: map[nodeID]bool{}, runsAtOnce: map[nodeID]bool{}, isConstant: map[nodeID]bool{},
			isMethod: map[nodeID]bool{},
		}
		if l.fits(func() { l.lowerBody(uses) }) {
			return l
		}
	}
}

// outOfRoom is the panic with which [lowerer.add] gives up.
type outOfRoom struct{}

func (l *lowerer) fits(do func()) (ok bool) {
	defer func() {
		if failure := recover(); failure != nil && failure != (outOfRoom{}) {
			panic(failure)
		}
	}()
	do()
	return true
}

func (l *lowerer) lowerBody(uses []use) {
	l.spans = outermost(uses)
	l.isStrict = l.IsStrict
	l.topScope = l.outline.scopeOf(l.Tree)
	l.warnOfReflection(uses)
	if l.target.Lacks(compat.Using) && l.hasUsing(l.Body) {
		l.Body = l.lowerStatements(l.usingAtTopLevel(l.Body), l.target.Lacking())
		return
	}
	var body list
	for statement := range l.take(l.Body) {
		var features compat.Feature
		for end := l.At(statement).End; len(uses) > 0 && uses[0].Start < end; uses = uses[1:] {
			features |= uses[0].features
		}
		features |= l.target.Lacking() & compat.BlockScope
		if features != 0 {
			statement = l.lowerStatements(statement, features)
		}
		l.push(&body, statement)
	}
	l.Body = body.first
}

// lowerStatements runs the passes over top-level statements that use the given features.
func (l *lowerer) lowerStatements(statements nodeID, features compat.Feature) nodeID {
	l.features = features
	program := l.block(l.splitDefaultClass(statements))
	for _, pass := range passes {
		if l.features&pass.features == 0 {
			continue
		}
		l.rewrite = pass.rewrite
		l.program = program
		l.visit(program)
		l.declareTemporaries(program, 0)
	}
	l.endStatement()
	return l.Block(program).Statements
}
