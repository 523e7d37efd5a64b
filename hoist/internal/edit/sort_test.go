package edit

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func TestSortIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sorter Sorter
	for count := range 200 {
		var list List
		for range count {
			start := random.Int32N(8)
			list.Replace(Layer(random.IntN(3)), syntax.Span{Start: start, End: start + 1 + random.Int32N(3)}, Text(""))
		}
		want := slices.Clone(list.Sites)
		slices.SortStableFunc(want, func(a, b Site) int {
			return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(a.Layer, b.Layer))
		})
		if got := sorter.Sort(list.Sites); !slices.EqualFunc(got, want, func(a, b Site) bool { return &a.Pieces[0] == &b.Pieces[0] }) {
			t.Fatalf("%d sites are sorted as\n%v, want\n%v", count, got, want)
		}
	}
}
