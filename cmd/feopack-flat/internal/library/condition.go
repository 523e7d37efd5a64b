package library

import (
	"slices"
	"strings"
)

// isFormatCondition reports whether a condition tells how a file is loaded, and not where it runs.
func isFormatCondition(condition string) bool {
	return slices.Contains([]string{"import", "require", "module", "module-sync", "default", "types"}, condition) || strings.HasPrefix(condition, "types@")
}

// buildConditions returns the conditions that hold wherever "exports" leads to the
// file, sorted. A file for "browser" is one although "worker" shares it.
func (f *file) buildConditions() []string {
	var known, custom [][]string
	for _, p := range f.promises {
		if p.field != "exports" && len(p.conditions) == 0 {
			continue
		}
		conditions := slices.DeleteFunc(slices.Clone(p.conditions), isFormatCondition)
		if len(conditions) == 0 || slices.ContainsFunc(conditions, isKnownCondition) {
			known = append(known, conditions)
		} else {
			custom = append(custom, conditions)
		}
	}
	if known == nil {
		known = custom
	}
	if known == nil || f.kind() != script {
		return nil
	}
	common := slices.DeleteFunc(known[0], func(condition string) bool {
		return slices.ContainsFunc(known[1:], func(others []string) bool { return !slices.Contains(others, condition) })
	})
	slices.Sort(common)
	return slices.Compact(common)
}

func isKnownCondition(condition string) bool {
	return slices.Contains([]string{"browser", "node", "development", "production"}, condition)
}
