package finish

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/lower"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// lower rewrites the trees that need it.
func (f *file) lower() {
	if !slices.ContainsFunc(f.units, func(u *unit) bool { return u.needsLowering }) {
		return
	}
	units := make([]lower.Unit, len(f.units))
	for i, u := range f.units {
		units[i] = lower.Unit{Tree: u.tree, IsNeeded: u.needsLowering}
		if u.needsLowering && u.parsed == nil {
			u.parsed = u.tree.Nodes // Lowering works on a copy.
		}
	}
	result := lower.File(units, f.Target)
	for _, message := range result.Messages {
		f.report(message)
	}
	f.placeHelpers(result.Helpers)
}

// helpersGap stands in for the start of the statement that the helpers take the place of.
const helpersGap syntax.Pos = -1

// placeHelpers makes room for the helpers in the format's wrapper, after its directives and imports and the intro.
func (f *file) placeHelpers(helpers string) {
	if helpers == "" {
		return
	}
	f.helpers = strings.TrimRight(helpers, "\n")
	place := syntax.Span{Start: f.helpersAt, End: f.helpersAt}
	u := f.units[0]
	for _, other := range f.units[1:] {
		if other.run.Contains(place) {
			u = other
			break
		}
	}
	u.beginChanges()
	tree := u.tree
	gap := tree.Add(syntax.NewLeaf(syntax.Verbatim).At(syntax.Span{Start: helpersGap}))
	next := listAround(tree, place)
	for n := tree.At(*next); n.Is(syntax.Directive) || n.Kind == syntax.Import || n.Kind == syntax.Verbatim && n.Start < place.Start; n = tree.At(*next) {
		next = &n.Next
	}
	tree.At(gap).Next, *next = *next, gap
}

// listAround returns the innermost list of statements that holds a place.
func listAround(tree *syntax.Tree, place syntax.Span) *syntax.NodeID {
	list := &tree.Body
	for candidates := []syntax.NodeID{tree.Body}; len(candidates) > 0; {
		n := tree.At(candidates[len(candidates)-1])
		candidates = candidates[:len(candidates)-1]
		if n.Next != syntax.None {
			candidates = append(candidates, n.Next)
		}
		if n.Start >= place.Start || n.End <= place.End {
			continue
		}
		if n.Kind == syntax.Block {
			list = &n.Block().Statements
		}
		for child := range n.Parts() {
			candidates = append(candidates, *child)
		}
	}
	return list
}
