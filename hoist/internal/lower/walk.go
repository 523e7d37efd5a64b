package lower

import (
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// walk is the state of a pass on its way through a top-level statement.
type walk struct {
	rewrite func(*lowerer, nodeID) nodeID
	// program is a Block that holds the statement, and what it has become.
	program nodeID
	// features are the lacking ones that the statement may hold by now.
	features compat.Feature
	// spans cover the parsed nodes with such features. Passes write only in and
	// around them, so they skip all else, unless visitsAll is set.
	spans     []syntax.Span
	visitsAll bool
	// hasPrologue holds the blocks that have been given statements, such as those for parameters.
	hasPrologue map[nodeID]bool

	place
	// temporaries holds those that the open functions have yet to declare.
	temporaries []nodeID
}

// A place is what a walk knows about the code around a node.
type place struct {
	// function is the innermost function, or none in a field or at the top level.
	function nodeID
	// owner is the span of the innermost function that the author wrote, or empty.
	owner                syntax.Span
	isStrict             bool
	inParameters, inWith bool
}

// visit runs the current pass on a node that is in no list, and returns what replaces it.
func (l *lowerer) visit(id nodeID) nodeID {
	if id == none || !l.mayNeedLowering(id) {
		return id
	}
	span := l.At(id).Span
	result := l.rewrite(l, id)
	if result == id {
		return id
	}
	return l.standFor(span, result)
}

func (l *lowerer) mayNeedLowering(id nodeID) bool {
	n := l.At(id)
	if l.visitsAll || int(id) >= len(l.parsed) || n.End == 0 || n.Kind == syntax.Block && l.hasPrologue[id] {
		return true
	}
	span, found := firstToEndAfter(l.spans, n.Start)
	return found && span.Start < n.End
}

// firstToEndAfter searches spans that are in order and apart.
func firstToEndAfter(spans []syntax.Span, pos syntax.Pos) (syntax.Span, bool) {
	if i := sort.Search(len(spans), func(i int) bool { return spans[i].End > pos }); i < len(spans) {
		return spans[i], true
	}
	return syntax.Span{}, false
}

// visitList is visit for each node of a list.
func (l *lowerer) visitList(first nodeID) nodeID {
	var result list
	for id := range l.take(first) {
		if replacement := l.visit(id); replacement != id {
			l.push(&result, replacement)
		} else {
			l.relink(&result, id)
		}
	}
	return result.first
}

// visitAllWith visits every node of a list with another rewrite than the pass's own.
func (l *lowerer) visitAllWith(first nodeID, rewrite func(nodeID) nodeID) nodeID {
	outer, visitedAll := l.rewrite, l.visitsAll
	l.rewrite, l.visitsAll = func(_ *lowerer, id nodeID) nodeID { return rewrite(id) }, true
	first = l.visitList(first)
	l.rewrite, l.visitsAll = outer, visitedAll
	return first
}

// children replaces each child of a node with the result of visiting it, and returns the node.
func (l *lowerer) children(id nodeID) nodeID {
	switch n := l.At(id); n.Kind {
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		l.inside(id, func() {
			function := n.Function()
			if n.Kind != syntax.Arrow {
				function.Name = l.visit(function.Name)
			}
			l.inParameters = true
			function.Parameters = l.visitList(function.Parameters)
			l.inParameters = false
			function.Body = l.visit(function.Body)
		})
	case syntax.StaticBlock:
		l.inside(id, func() { l.parts(n) })
	case syntax.ClassDecl, syntax.ClassExpr, syntax.With:
		outer := l.place
		l.inWith, l.isStrict = l.inWith || n.Kind == syntax.With, l.isStrict || n.Kind != syntax.With
		l.parts(n)
		l.place = outer
	case syntax.Field:
		n.Property().Key = l.visit(n.Property().Key)
		n.Property().Value = l.visitApart(n.Property().Value)
	case syntax.Default:
		n.Assign().Target = l.visit(n.Assign().Target)
		n.Assign().Value = l.visitInPattern(n.Assign().Value)
	case syntax.Property:
		property := n.Property()
		property.Key = l.visitInPattern(property.Key)
		property.Value = l.visit(property.Value)
		if n.Is(syntax.Shorthand) && !l.isNamed(l.targetOf(property.Value), l.At(property.Key).Name()) {
			n.Flags &^= syntax.Shorthand
		}
	case syntax.If, syntax.For, syntax.ForIn, syntax.ForOf, syntax.While, syntax.DoWhile, syntax.Labeled:
		for slot := range n.Parts() {
			if *slot != none {
				*slot = l.oneStatement(l.visit(*slot))
			}
		}
	default:
		l.parts(n)
	}
	return id
}

func (l *lowerer) parts(n *syntax.Node) {
	for slot := range n.Parts() {
		*slot = l.visitList(*slot)
	}
	if n.Kind == syntax.With {
		n.With().Body = l.oneStatement(n.With().Body)
	}
}

// inside runs do as part of a function or a static block, which declares the temporaries that do makes.
func (l *lowerer) inside(function nodeID, do func()) {
	outer, mark, n := l.place, len(l.temporaries), l.At(function)
	l.function, l.isStrict, l.inParameters = function, l.isStrict || n.Is(syntax.Strict), false
	if !n.IsEmpty() {
		l.owner = n.Span
	}
	do()
	if len(l.temporaries) > mark {
		l.declareTemporaries(l.bodyOf(function), mark)
	}
	l.place = outer
}

func (l *lowerer) visitInPattern(expression nodeID) nodeID {
	if l.inParameters {
		return l.visitApart(expression)
	}
	return l.visit(expression)
}

// visitApart visits an expression that can see no function's body, such as a
// parameter's default. If it needs temporaries, it gets a function for them:
//
//	function f(a = (() => { var _a; return (_a = g()) === null || … })()) {}
func (l *lowerer) visitApart(expression nodeID) nodeID {
	if expression == none {
		return none
	}
	outer, mark, span := l.place, len(l.temporaries), l.At(expression).Span
	l.inParameters = false
	if l.Kind(l.Unwrap(expression)) == syntax.ClassExpr && l.Class(l.Unwrap(expression)).Name == none {
		// In a function, the class would lose its name. It runs where it stands anyway.
		expression = l.visit(expression)
	} else {
		l.function, l.owner = none, span
		expression = l.visit(expression)
		if len(l.temporaries) > mark {
			body := l.block(l.statements("return $0;", expression))
			l.declareTemporaries(body, mark)
			expression = l.call(l.standFor(span, l.arrow(none, body)))
		}
	}
	l.place = outer
	return expression
}

// declareTemporaries declares those after the first few at the start of a block.
func (l *lowerer) declareTemporaries(block nodeID, mark int) {
	if len(l.temporaries) == mark {
		return
	}
	var declarators list
	isDeclared := nameSet{}
	for _, variable := range l.temporaries[mark:] {
		if name := l.At(variable).Name(); !isDeclared[name] {
			isDeclared[name] = true
			l.push(&declarators, l.declarator(variable, none))
		}
	}
	l.temporaries = l.temporaries[:mark]
	// An earlier pass may have begun a declaration.
	if first := l.Variables(l.Block(block).Statements); first.Kind == syntax.Variables && first.Op == syntax.Var && first.IsEmpty() && l.Declarator(first.Declarators).Value == none {
		first.Declarators = l.chain(first.Declarators, declarators.first)
	} else {
		l.prepend(block, l.add(syntax.NewVariables(syntax.Var, declarators.first)))
	}
}

// contains reports whether a node of a list, or one in it, matches. It does not look into kinds that are opaque.
func (l *lowerer) contains(first nodeID, matches func(nodeID) bool, isOpaque func(syntax.Kind) bool) (found bool) {
	for root := range l.List(first) {
		l.Walk(root, func(id nodeID) bool {
			found = found || matches(id)
			return !found && (isOpaque == nil || !isOpaque(l.Kind(id)))
		})
	}
	return found
}
