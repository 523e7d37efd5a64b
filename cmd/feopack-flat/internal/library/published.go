package library

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// checkPublished warns of the files that consumers need and npm would not pack.
func (l *Library) checkPublished(results []*hoist.Result) {
	if l.manifest.get("private").Value == true {
		return
	}
	needed := map[string]bool{}
	for _, p := range l.untouched {
		needed[p.path] = l.disk.isFile(p.path) && p.path != manifestName && p.field != "main" && p.field != "bin"
	}
	for _, result := range results {
		for _, f := range result.Files {
			needed[l.disk.relative(f.Path)] = f.Kind != hoist.KindSourcemap && f.Kind != hoist.KindReport
		}
	}
	for _, f := range l.files {
		if f.isCommand() || f.isPromisedBy(func(p *promise) bool { return p.field == "main" }) {
			needed[f.path] = false // npm always packs these.
		}
	}

	list, at, isPacked := l.packingRule()
	var missing []string
	for name, isNeeded := range needed {
		if isNeeded && !isPacked(name) {
			missing = append(missing, name)
		}
	}
	if len(missing) == 0 {
		return
	}
	slices.Sort(missing)
	const shown = 4
	names := strings.Join(missing[:min(len(missing), shown)], ", ")
	if len(missing) > shown {
		names += fmt.Sprintf(" and %d more", len(missing)-shown)
	}
	l.warn(at, fmt.Sprintf("%s leaves %s out of the package", list, names), fmt.Sprintf(`list %q in "files"`, strings.Split(missing[0], "/")[0]))
}

// packingRule returns the list that decides what npm packs, its place and its verdict on a path.
func (l *Library) packingRule() (list string, at config.Member, isPacked func(string) bool) {
	at = l.manifest.get("files")
	if items, ok := at.Value.([]any); ok {
		var patterns []string
		group := regexp.MustCompile(`[!@+*?]\([^)]*\)`)
		for _, item := range items {
			text, _ := item.(string)
			if !strings.HasPrefix(text, "!") { // A group such as !(*.map) may fit anything, which errs towards silence.
				text = group.ReplaceAllString(text, "*")
			}
			patterns = append(patterns, text)
		}
		return `"files"`, at, func(name string) bool { return isListed(patterns, name) }
	}
	for _, list := range []string{".npmignore", ".gitignore"} {
		if text, err := os.ReadFile(l.disk.absolute(list)); err == nil {
			patterns := strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n")
			return list, config.Member{}, func(name string) bool { return !isListed(patterns, name) }
		}
	}
	return "", at, func(string) bool { return true }
}

// isListed reads patterns as in .gitignore: the last one that fits a file, or a folder above it, decides.
func isListed(patterns []string, name string) (listed bool) {
	for _, pattern := range patterns {
		pattern, isNegated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.ToLower(path.Clean("./" + pattern))
		for prefix := strings.ToLower(name); prefix != "."; prefix = path.Dir(prefix) {
			if fits, _ := doublestar.Match(pattern, prefix); fits {
				listed = !isNegated
			}
		}
	}
	return listed
}
