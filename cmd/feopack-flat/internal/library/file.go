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

// ending is like [endingOf], in the letter case that package.json has.
func (f *file) ending() string { return f.path[len(withoutEnding(f.path)):] }

func (f *file) isMinified() bool {
	return strings.Contains(strings.ToLower(path.Base(f.path)), ".min.")
}

// findFiles makes a file of each path that a build can make, and finds its source.
func (l *Library) findFiles(ctx context.Context, promises []promise) {
	promises = l.expand(promises)
	l.planFolderTypes(ctx, promises)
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
	case f.input == "" && f.kind() != styleSheet && f.isOptional:
		l.untouched = append(l.untouched, f.promise)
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
	if !l.isUsualPlaceOfSources(f.path) || !l.disk.isFile(f.path) {
		return false
	}
	if f.input == "" && (f.kind() == declaration || f.field == "bin" && l.loadsOutput(f)) {
		return true
	}
	// Without a config, no tsc has made declarations of JavaScript.
	describesJavaScript := f.kind() == declaration && f.input != "" && !isTypeScript(f.input)
	return describesJavaScript && !l.disk.isFile("tsconfig.json") && !l.disk.isFile("jsconfig.json") || l.disk.isTracked(ctx, f.path)
}
