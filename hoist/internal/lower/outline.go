package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// An outline tells where a file was cut into units.
type outline struct {
	// runs holds the spans of the units other than the first, in order.
	runs []syntax.Span
	// functions holds the spans of the functions that have such a unit in them, inner ones first.
	functions []syntax.Span
}

func outlineOf(tree *syntax.Tree) *outline {
	o := new(outline)
	for i := range tree.Nodes {
		switch n := &tree.Nodes[i]; {
		case n.Kind == syntax.Unparsed:
			o.runs = append(o.runs, n.Span)
		case isFunction(n.Kind) && o.isCut(n.Span):
			o.functions = append(o.functions, n.Span)
		}
	}
	return o
}

// isCut reports whether another unit holds some of the statements in a function.
func (o *outline) isCut(function syntax.Span) bool {
	run, found := firstToEndAfter(o.runs, function.Start)
	return found && run != function && function.Contains(run)
}

// wholeFile is the scope of the top level.
var wholeFile = syntax.Span{End: 1<<31 - 1}

// scopeOf returns the function that a unit's statements stand in, or [wholeFile].
func (o *outline) scopeOf(tree *syntax.Tree) syntax.Span {
	first := tree.At(tree.Body).Span
	for _, function := range o.functions {
		if function != first && function.Contains(first) {
			return function
		}
	}
	return wholeFile
}
