package library

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A file is one that the builds make, with the first promise that names it.
type file struct {
	promise
	// promises are all that name it.
	promises []promise
	// input is its source. It is empty for a style sheet that gathers what the scripts import.
	input string
	// format is the file's own, and formatInNode what Node and tsc take it for.
	format, formatInNode hoist.Format
}

func (f *file) isPromisedBy(test func(*promise) bool) bool {
	return slices.ContainsFunc(f.promises, func(p promise) bool { return test(&p) })
}

func (f *file) isCommand() bool {
	return f.isPromisedBy(func(p *promise) bool { return p.field == "bin" })
}

func (f *file) isMinified() bool {
	return strings.Contains(strings.ToLower(path.Base(f.path)), ".min.")
}

// findFiles makes a file of each path that a build can make, and finds its source.
func (l *Library) findFiles(ctx context.Context, promises []promise) {
	promises = l.expand(promises)
	byPath := map[string]*file{}
	var files []*file
	for _, p := range promises {
		switch f := byPath[p.path]; {
		case p.kind() == other:
			l.untouched = append(l.untouched, p)
		case f != nil:
			f.promises = append(f.promises, p)
		default:
			byPath[p.path] = &file{promise: p, promises: []promise{p}}
			files = append(files, byPath[p.path])
		}
	}
	bySubpath := map[string][]promise{}
	for _, p := range promises {
		bySubpath[p.subpath] = append(bySubpath[p.subpath], p)
	}

	// Scripts go first, since declarations take their sources.
	slices.SortStableFunc(files, func(a, b *file) int { return int(a.kind()) - int(b.kind()) })
	for _, f := range files {
		l.chooseFormat(ctx, f)
		var script *promise
		if f.kind() == declaration {
			script = closestScript(&f.promise, bySubpath[f.subpath], nil)
		}
		if script != nil && byPath[script.path].input != "" {
			f.input = l.declarationSource(byPath[script.path].input, f.format)
		} else {
			f.input = l.findSource(f)
		}
		l.admit(ctx, f)
	}
	l.addImpliedDeclarations(byPath)
}

// admit adds a file to the plan, unless writing it would destroy somebody's work.
func (l *Library) admit(ctx context.Context, f *file) {
	switch {
	case l.isHandwritten(ctx, f):
		l.untouched = append(l.untouched, f.promise)
		if f.kind() == script && f.input != "" && f.input != f.path {
			l.warn(f.at, fmt.Sprintf("%s is not built from %s, because git tracks it", f.path, f.input), "promise a file in an output folder, such as dist")
		}
		f.input = ""
	case f.input == f.path:
		l.fail(f.at, f.path+" would be its own source", "promise a file in an output folder, such as dist")
	case f.input == "" && f.kind() != styleSheet:
		l.failForSource(f)
	default:
		l.files = append(l.files, f)
		for _, p := range f.promises {
			if f.kind() == script && !slices.Contains(l.scripts[p.subpath], f) {
				l.scripts[p.subpath] = append(l.scripts[p.subpath], f)
			}
		}
	}
}

// isHandwritten reports whether a promised file is published as it was written, as bin/cli.js or index.d.ts may be.
func (l *Library) isHandwritten(ctx context.Context, f *file) bool {
	if !isUsualPlaceOfSources(f.path) || !l.disk.isFile(f.path) {
		return false
	}
	// Without a config, no tsc has made declarations of JavaScript.
	describesJavaScript := f.kind() == declaration && f.input != "" && !isTypeScript(f.input)
	return describesJavaScript && !l.disk.isFile("tsconfig.json") && !l.disk.isFile("jsconfig.json") || l.disk.isTracked(ctx, f.path)
}

// closestScript returns the script that a declaration file describes, or else fallback:
// the one that shares the most conditions with it, and has the fewest others.
func closestScript(types *promise, promises []promise, fallback *promise) *promise {
	closest, best := fallback, -1<<31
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
		if f.kind() != script || !isWanted || byPath[beside] != nil || isUsualPlaceOfSources(beside) && l.disk.isFile(beside) && !isTypeScript(f.input) {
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

// chooseFormat follows Node, but for the files that only bundlers and browsers read.
func (l *Library) chooseFormat(ctx context.Context, f *file) {
	f.formatInNode = l.formatInNode(ctx, f.path)
	isForBundlers := func(p *promise) bool { return p.field == "module" || p.isUnder("module") }
	isForOthers := func(p *promise) bool { return !p.isForCDN() }
	switch ending := endingOf(f.path); {
	case f.kind() != script || ending == ".mjs":
		f.format = f.formatInNode
	case f.isPromisedBy(isForBundlers) && ending != ".cjs" && !f.isPromisedBy(isRequired):
		f.format = hoist.FormatES
	case !f.isPromisedBy(isForOthers):
		f.format = hoist.FormatUMD
	case f.formatInNode == hoist.FormatCJS && (f.isPromisedBy((*promise).isForCDN) || strings.Contains(path.Base(f.path), ".umd.")):
		f.format = hoist.FormatUMD // It serves require() as well.
	default:
		f.format = f.formatInNode
	}
	if f.format == hoist.FormatUMD && l.globalName() == "" {
		l.fail(f.at, f.path+` needs a global, and the package has no "name"`, "add one, or pass --name")
	}
}

func isRequired(p *promise) bool {
	return p.field == "main" || p.field == "bin" || p.isUnder("require") && !p.isUnder("module")
}

func (l *Library) formatInNode(ctx context.Context, name string) hoist.Format {
	kind, isInner := l.disk.innerType(ctx, name)
	if !isInner {
		kind = l.manifest.text("type")
	}
	switch ending := endingOf(name); {
	case ending == ".mjs" || ending == ".d.mts":
		return hoist.FormatES
	case ending == ".cjs" || ending == ".d.cts" || kind != "module":
		return hoist.FormatCJS
	}
	return hoist.FormatES
}

// isFormatCondition reports whether a condition tells how a file is loaded, and not where it runs.
func isFormatCondition(condition string) bool {
	return slices.Contains([]string{"import", "require", "module", "module-sync", "default", "types"}, condition) || strings.HasPrefix(condition, "types@")
}

// buildConditions returns the conditions that hold wherever "exports" leads to the
// file, sorted. A file for "browser" is one although "worker" shares it.
func (f *file) buildConditions() []string {
	var known, custom [][]string
	for _, p := range f.promises {
		if p.field != "exports" {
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
