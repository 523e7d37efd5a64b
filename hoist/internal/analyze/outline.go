package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An Outline is a module as tree shaking sees it.
type Outline struct {
	Parts []Part
	// Declarations says which parts declare each top-level symbol.
	Declarations []Declaration
	// Branches holds those that may turn out to be constant, outer ones first.
	Branches []Branch
}

// A Part is what tree shaking keeps or drops as one: a top-level statement, or one declarator of it.
type Part struct {
	// Node is the Declarator, or else the Statement.
	Node, Statement syntax.NodeID
	Span            syntax.Span
	// Its uses are those from FirstUse up to EndUse.
	FirstUse, EndUse UseID
	Form             Form
	// IsHoisted reports a function declaration.
	IsHoisted bool
	// Needs is the variable that is the callee of an [AnnotatedForm], or the parent of a [SubclassForm].
	Needs scope.SymbolID
	// Function is the function with parameters that it declares, if nothing else can be called by that name.
	Function syntax.NodeID
}

// IsFirstDeclarator reports whether a part comes right after the keyword of its statement.
func (info *Info) IsFirstDeclarator(part *Part) bool {
	return part.Node != part.Statement && info.Tree.Variables(info.DeclarationIn(part.Statement)).Declarators == part.Node
}

// WithKeywords returns a part's span, which for a first declarator starts with the statement.
func (info *Info) WithKeywords(part *Part) syntax.Span {
	if info.IsFirstDeclarator(part) {
		return syntax.Span{Start: info.Tree.At(part.Statement).Start, End: part.Span.End}
	}
	return part.Span
}

// A Form is a common way to declare a variable that never changes. Most parts
// have one, and need no dry run to show that they have no effect.
type Form uint8

// The forms.
const (
	OtherForm     Form = iota
	LiteralForm        // See [eval.Literal].
	ClassForm          // class A {}, with plain members
	SubclassForm       // class B extends A {}, likewise
	AnnotatedForm      // const a = /*#__PURE__*/ new A(1), with literal arguments
)

// A Declaration is a top-level symbol, and the index of a part that declares it.
type Declaration struct {
	Symbol scope.SymbolID
	Part   int32
}

// outline prepares a module for tree shaking, once types are erased. That is
// several times faster now, with the tree in the processor's cache, than later.
func (info *Info) outline() {
	tree, count := info.Tree, 0
	info.eachPart(func(_, _ syntax.NodeID) { count++ })
	info.Parts, info.Declarations = make([]Part, 0, count), make([]Declaration, 0, count)
	info.eachPart(func(node, statement syntax.NodeID) {
		part := Part{Node: node, Statement: statement, Span: tree.At(node).Span}
		part.FirstUse, part.EndUse = info.UsesIn(part.Span)
		if symbol := info.findDeclarations(&part); symbol != 0 && !info.Facts[symbol].Reassigned {
			info.findForm(&part, info.ValueOf(symbol))
		}
		info.Parts = append(info.Parts, part)
	})
	info.dropVaryingBranches()
}

func (info *Info) eachPart(visit func(node, statement syntax.NodeID)) {
	tree := info.Tree
	for id, n := range tree.List(tree.Body) {
		switch declaration := tree.At(info.DeclarationIn(id)); {
		case n.Kind == syntax.Import, n.Kind == syntax.ExportList, n.Kind == syntax.ExportStar, n.Kind == syntax.TypeStatement, n.Is(syntax.Directive):
		case declaration.Kind == syntax.Variables && declaration.Op != syntax.Using:
			for declarator := range tree.List(declaration.Variables().Declarators) {
				visit(declarator, id)
			}
		default:
			visit(id, id)
		}
	}
}

// findDeclarations notes what the next part declares. It returns the last such
// symbol, if the part is a declaration and not a statement with some inside.
func (info *Info) findDeclarations(part *Part) (last scope.SymbolID) {
	declare := func(symbol scope.SymbolID) {
		last = symbol
		if info.Scopes.Symbols[symbol].Scope == scope.Top {
			info.Declarations = append(info.Declarations, Declaration{symbol, int32(len(info.Parts))})
		}
	}
	declaration := info.DeclarationIn(part.Node)
	kind := info.Tree.Kind(declaration)
	part.IsHoisted = kind == syntax.FunctionDecl
	switch {
	case info.Default != 0 && info.Facts[info.Default].Node == part.Node:
		declare(info.Default)
	case kind == syntax.Declarator || kind == syntax.FunctionDecl || kind == syntax.ClassDecl:
		info.EachBoundName(declaration, func(name syntax.NodeID) { declare(info.SymbolOf(name)) })
	case kind != syntax.Expression:
		for use := part.FirstUse; use < part.EndUse; use++ {
			if info.Uses[use].Is(Declared) {
				declare(info.Symbol(use))
				declare(info.Scopes.Symbols[info.Symbol(use)].Tied)
			}
		}
		return 0
	}
	return last
}

func (info *Info) findForm(part *Part, value syntax.NodeID) {
	needs := func(id syntax.NodeID, form Form) {
		if info.Tree.Kind(id) == syntax.Identifier && info.Scopes.Symbols[info.SymbolOf(id)].Scope == scope.Top {
			part.Form, part.Needs = form, info.SymbolOf(id)
		}
	}
	switch n := info.Tree.At(value); n.Kind {
	case syntax.Absent:
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		part.Form = LiteralForm
		// An expression with a name of its own may call itself by that.
		if function := n.Function(); function.Parameters != syntax.None && (n.Kind != syntax.FunctionExpr || function.Name == syntax.None) {
			part.Function = value
		}
	case syntax.ClassDecl, syntax.ClassExpr:
		if isPlain := info.HasPlainMembers(value); isPlain && n.Class().Heritage == syntax.None {
			part.Form = ClassForm
		} else if isPlain {
			needs(n.Class().Heritage, SubclassForm)
		}
	case syntax.Call, syntax.New:
		if n.Is(syntax.Pure) && info.areLiterals(n.Call().Arguments) {
			needs(n.Call().Callee, AnnotatedForm)
		}
	default:
		if info.isLiteral(value) {
			part.Form = LiteralForm
		}
	}
}

func (info *Info) isLiteral(id syntax.NodeID) bool {
	// The judge stops at the first side effect, and here any read is as bad.
	judge := eval.Evaluator{Code: &info.Code, Read: func(syntax.NodeID) eval.Effect { return eval.HasSideEffects }}
	return judge.Effect(id) == eval.Literal
}

func (info *Info) areLiterals(first syntax.NodeID) bool {
	for id := range info.Tree.List(first) {
		if !info.isLiteral(id) {
			return false
		}
	}
	return true
}

// dropVaryingBranches leaves the branches that linking or shaking may yet decide, which are few.
func (info *Info) dropVaryingBranches() {
	const batchSize = 4096 // Only a huge module has several batches.
	batches := slices.Collect(slices.Chunk(info.Branches, batchSize))
	parallel.Each(len(batches), func(_, i int) { batches[i] = info.withoutVarying(batches[i]) })
	info.Branches = slices.Concat(batches...)
}

func (info *Info) withoutVarying(branches []Branch) []Branch {
	var dependsOnOthers bool
	evaluator := eval.Evaluator{Code: &info.Code}
	evaluator.Variable = func(id syntax.NodeID) eval.Value {
		root := id
		for info.isStaticMember(root) && evaluator.Step() {
			root = info.Tree.Member(root).Object
		}
		if info.Tree.Kind(root) != syntax.Identifier {
			return eval.Value{}
		}
		symbol := info.SymbolOf(root)
		switch s, fact := &info.Scopes.Symbols[symbol], &info.Facts[symbol]; {
		case s.Declaration == scope.Import:
			dependsOnOthers = true
		case root != id || fact.Reassigned:
		case s.Declaration == scope.Parameter:
			dependsOnOthers = dependsOnOthers || info.Scopes.Scopes[s.Scope].Parent == scope.Top && !info.Tree.At(fact.Node).Is(syntax.Method)
		case s.Scope == scope.Top && info.Tree.Kind(fact.Node) == syntax.Declarator && info.Tree.Declarator(fact.Node).Value == syntax.None:
			return eval.Value{Kind: eval.Undefined}
		default:
			return evaluator.Value(info.ValueOf(symbol))
		}
		return eval.Value{}
	}
	return slices.DeleteFunc(branches, func(branch Branch) bool {
		dependsOnOthers = false
		return !evaluator.Decide(branch.Node).IsKnown && !dependsOnOthers
	})
}
