package resolve

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sideEffects is the "sideEffects" of a package.json. The zero value lets every file have them.
type sideEffects struct {
	limited bool       // only the files that match a glob have side effects
	globs   [][]string // each split at its slashes
}

// maxGlobs bounds what braces expand to. Past it, every file is kept.
const maxGlobs = 4096

func newSideEffects(v value) sideEffects {
	effects := sideEffects{limited: v.raw == "false" || v.isArray()}
	for element := range v.elements() {
		if !element.isString() {
			return sideEffects{}
		}
		pending := []string{element.text()}
		for len(pending) > 0 {
			if len(pending)+len(effects.globs) > maxGlobs {
				return sideEffects{}
			}
			glob := pending[0]
			pending = pending[1:]
			if choices := expandBraces(glob); choices != nil {
				pending = append(pending, choices...)
				continue
			}
			if !strings.Contains(glob, "/") {
				glob = "**/" + glob
			} else if strings.HasSuffix(glob, "/") {
				glob += "**"
			}
			effects.globs = append(effects.globs, strings.Split(path.Clean("./"+glob), "/"))
		}
	}
	return effects
}

// HasSideEffects reports whether a file of p must run even if nothing that it
// exports is used. That is so unless "sideEffects" says otherwise, and for a nil p.
func (p *Package) HasSideEffects(file string) bool {
	if p == nil || !p.sideEffects.limited {
		return true
	}
	if len(p.sideEffects.globs) == 0 {
		return false
	}
	relative, err := filepath.Rel(p.Dir, file)
	if err != nil {
		return true
	}
	names := strings.Split(filepath.ToSlash(relative), "/")
	return slices.ContainsFunc(p.sideEffects.globs, func(glob []string) bool { return matchGlob(glob, names) })
}

// expandBraces expands one innermost {a,b} of glob. It returns nil if there is none.
func expandBraces(glob string) (choices []string) {
	open := -1
	for i, c := range []byte(glob) {
		if c == '{' {
			open = i
		} else if c == '}' && open >= 0 {
			for choice := range strings.SplitSeq(glob[open+1:i], ",") {
				choices = append(choices, glob[:open]+choice+glob[i+1:])
			}
			break
		}
	}
	return choices
}

// matchGlob matches the names of a path. Only the latest ** needs to be tried at other lengths.
func matchGlob(glob, names []string) bool {
	g, n := 0, 0
	retryG, retryN := -1, 0
	for n < len(names) {
		switch {
		case g < len(glob) && glob[g] == "**":
			g++
			retryG, retryN = g, n
		case g < len(glob) && matchName(glob[g], names[n]):
			g, n = g+1, n+1
		case retryG >= 0:
			retryN++
			g, n = retryG, retryN
		default:
			return false
		}
	}
	return !slices.ContainsFunc(glob[g:], func(part string) bool { return part != "**" })
}

func matchName(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched || pattern == name // "[id].js" is a file's name more often than a class
}
