package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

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

// A Form is a common way to declare a variable that never changes, which takes no more than a look to judge.
type Form uint8

// The forms.
const (
	OtherForm     Form = iota
	LiteralForm        // See [Info.IsLiteral].
	ClassForm          // class A {}, with plain members
	SubclassForm       // class B extends A {}, likewise
	AnnotatedForm      // const a = /*#__PURE__*/ new A(1), with literal arguments
)

// A Declaring is a top-level symbol, and the index of a part that declares it.
type Declaring struct {
	Symbol scope.SymbolID
	Part   int32
}

// Outline prepares a module for tree shaking, once it is lowered. That is
// several times faster now, with the tree in the processor's cache, than later.
func (info *Info) Outline() {
	tree, count := info.Tree, 0
	info.eachPart(func(_, _ syntax.NodeID) { count++ })
	info.Parts, info.Declarings = make([]Part, 0, count), make([]Declaring, 0, count)
	info.eachPart(func(node, statement syntax.NodeID) {
		part := Part{Node: node, Statement: statement, Span: tree.At(node).Span}
		part.FirstUse, part.EndUse = info.UsesIn(part.Span)
		if symbol := info.findDeclarings(&part); symbol != 0 && !info.Facts[symbol].Reassigned {
			info.findForm(&part, info.ValueOf(symbol))
		}
		info.Parts = append(info.Parts, part)
	})
	info.dropVaryingBranches()
}

// DeclarationIn returns the declaration in a statement that may export it, or else the node itself.
func (info *Info) DeclarationIn(id syntax.NodeID) syntax.NodeID {
	n := info.Tree.At(id)
	if n.Kind == syntax.ExportDecl {
		return n.A
	} else if n.Kind == syntax.ExportDefault {
		if kind := info.Tree.At(n.A).Kind; kind == syntax.FunctionDecl || kind == syntax.ClassDecl {
			return n.A
		}
	}
	return id
}

func (info *Info) eachPart(visit func(node, statement syntax.NodeID)) {
	tree := info.Tree
	for id, n := range tree.List(tree.Body) {
		switch declaration := tree.At(info.DeclarationIn(id)); {
		case n.Kind == syntax.Import, n.Kind == syntax.ExportList, n.Kind == syntax.ExportStar, n.Kind == syntax.TypeStatement, n.Is(syntax.Directive):
		case declaration.Kind == syntax.Variables && declaration.Op != syntax.Using:
			for declarator := range tree.List(declaration.A) {
				visit(declarator, id)
			}
		default:
			visit(id, id)
		}
	}
}

// findDeclarings notes what the next part declares. It returns the last such
// symbol, if the part is a declaration and not a statement with some inside.
func (info *Info) findDeclarings(part *Part) (last scope.SymbolID) {
	declare := func(symbol scope.SymbolID) {
		if last = symbol; info.Scopes.Symbols[symbol].Scope == scope.Top {
			info.Declarings = append(info.Declarings, Declaring{symbol, int32(len(info.Parts))})
		}
	}
	declaration := info.DeclarationIn(part.Node)
	kind := info.Tree.At(declaration).Kind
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
		if info.Tree.At(id).Kind == syntax.Identifier && info.Scopes.Symbols[info.SymbolOf(id)].Scope == scope.Top {
			part.Form, part.Needs = form, info.SymbolOf(id)
		}
	}
	switch n := info.Tree.At(value); n.Kind {
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		// An expression with a name of its own may call itself by that.
		if part.Form = LiteralForm; n.B != syntax.None && (n.Kind != syntax.FunctionExpr || n.A == syntax.None) {
			part.Function = value
		}
	case syntax.ClassDecl, syntax.ClassExpr:
		if isPlain := info.HasPlainMembers(n.C); isPlain && n.B == syntax.None {
			part.Form = ClassForm
		} else if isPlain {
			needs(n.B, SubclassForm)
		}
	case syntax.Call, syntax.New:
		if n.Is(syntax.Pure) && info.areLiterals(n.B) {
			needs(n.A, AnnotatedForm)
		}
	default:
		if info.IsLiteral(value) {
			part.Form = LiteralForm
		}
	}
}

// dropVaryingBranches leaves the branches that linking or shaking may yet decide, which are few.
func (info *Info) dropVaryingBranches() {
	var dependsOnOthers bool
	evaluator := Evaluator{Info: info}
	evaluator.Variable = func(id syntax.NodeID) Value {
		root := id
		for info.isStaticMember(root) && evaluator.Step() {
			root = info.Tree.At(root).A
		}
		if info.Tree.At(root).Kind != syntax.Identifier {
			return Value{}
		}
		symbol := info.SymbolOf(root)
		switch s, fact := &info.Scopes.Symbols[symbol], &info.Facts[symbol]; {
		case s.Declaration == scope.Import:
			dependsOnOthers = true
		case root != id || fact.Reassigned:
		case s.Declaration == scope.Parameter:
			dependsOnOthers = dependsOnOthers || info.Scopes.Scopes[s.Scope].Parent == scope.Top && !info.Tree.At(fact.Node).Is(syntax.Method)
		case s.Scope == scope.Top && info.Tree.At(fact.Node).Kind == syntax.Declarator && info.Tree.At(fact.Node).B == syntax.None:
			return Value{Kind: UndefinedValue}
		default:
			return evaluator.Evaluate(info.ValueOf(symbol))
		}
		return Value{}
	}
	info.Branches = slices.DeleteFunc(info.Branches, func(branch Branch) bool {
		dependsOnOthers = false
		return !evaluator.Decide(info.Tree.At(branch.Node)).IsKnown && !dependsOnOthers
	})
}
