package library

import (
	"math"
	"slices"
	"strings"
)

// closestScript returns the script that a declaration file describes, or else fallback:
// the one that shares the most conditions with it, and has the fewest others.
func closestScript(types *promise, promises []promise, fallback *promise) *promise {
	closest, best := fallback, math.MinInt
	for i := range promises {
		p := &promises[i]
		if p.subpath != types.subpath || p.kind() != script || p.isForCDN() {
			continue
		}
		score := 0
		for _, condition := range p.conditions {
			if types.isUnder(condition) {
				score += 100
			} else if !isFormatCondition(condition) {
				score -= 10
			}
		}
		if declarationBeside(p.path) == types.path {
			score += 1000
		}
		if score > best {
			closest, best = p, score
		}
	}
	return closest
}

// declarationBeside returns "a.d.mts" for "a.mjs".
func declarationBeside(script string) string {
	return withoutEnding(script) + ".d" + strings.Replace(endingOf(script), "js", "ts", 1)
}

// addImpliedDeclarations adds the declarations that tsc looks for beside a script
// for which nothing names any. A package that promises no types gets none.
func (l *Library) addImpliedDeclarations(byPath map[string]*file) {
	forAll := l.settings.Outputs[0].DTS
	if !forAll && !slices.ContainsFunc(l.files, func(f *file) bool { return f.kind() == declaration }) {
		return
	}
	for _, f := range l.files {
		beside := declarationBeside(f.path)
		isWanted := forAll && !f.isCommand() && !f.isForCDN() || f.isPromisedBy(lacksTypes)
		if f.kind() != script || !isWanted || byPath[beside] != nil || l.isUsualPlaceOfSources(beside) && l.disk.isFile(beside) && !isTypeScript(f.input) {
			continue
		}
		implied := &file{promise: f.promise, input: l.declarationSource(f.input, f.format), format: f.formatInNode, formatInNode: f.formatInNode}
		implied.path = beside
		byPath[beside], l.files = implied, append(l.files, implied)
	}
}

// lacksTypes reports whether tsc would reach a promise with no "types" on its way.
func lacksTypes(p *promise) bool {
	isHidden := slices.ContainsFunc(p.conditions, func(condition string) bool {
		return !slices.Contains([]string{"import", "require", "node", "default"}, condition)
	})
	return !p.hasTypes && !isHidden && (p.field == "exports" || p.field == "main")
}
