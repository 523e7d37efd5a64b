package diag

import (
	"strings"

	"github.com/xrash/smetrics"
)

// nearest returns the candidate that the fewest edits turn word into, letter
// case aside, unless so many are needed that it is another word.
func nearest(word string, candidates []string) (best string, found bool) {
	limit := (len(word) + 1) / 3
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > limit {
			continue
		}
		if edits := smetrics.WagnerFischer(strings.ToLower(word), strings.ToLower(candidate), 1, 1, 1); edits <= limit {
			best, found, limit = candidate, true, edits-1
		}
	}
	return best, found
}
