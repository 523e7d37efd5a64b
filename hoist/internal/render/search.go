package render

import (
	"sort"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// seek is [sort.Search] for an answer that is likely to be at or soon after a hint.
func seek(count, hint int, isPast func(int) bool) int {
	low := 0
	if hint > 0 && !isPast(hint-1) {
		low = hint
	}
	step := 1
	for ; low+step <= count && !isPast(low+step-1); step *= 2 {
		low += step
	}
	return low + sort.Search(min(step, count-low), func(i int) bool { return isPast(low + i) })
}

// seekPos is [seek] for the first of some places that is at or after another. Most are only a few steps on.
func seekPos(places []syntax.Pos, hint int, at syntax.Pos) int {
	if hint == 0 || places[hint-1] < at {
		for limit := min(hint+32, len(places)); hint < limit; hint++ {
			if places[hint] >= at {
				return hint
			}
		}
	}
	return seek(len(places), hint, func(i int) bool { return places[i] >= at })
}

// skip returns the first place from another on that holds none of the characters.
func skip(src string, at syntax.Pos, characters string) syntax.Pos {
	return syntax.Pos(len(src) - len(strings.TrimLeft(src[at:], characters)))
}

// skipBlankLines returns the start of the first line from a place on that has more than white space.
func skipBlankLines(src string, at syntax.Pos) syntax.Pos {
	return at + syntax.Pos(strings.LastIndexByte(src[at:skip(src, at, " \t\n")], '\n')+1)
}
