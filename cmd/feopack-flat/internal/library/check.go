package library

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// Finish fits the results of the builds to the promises, and warns of what would break a
// consumer. It runs before anything is written. The error is a [*hoist.Error].
func (l *Library) Finish(results []*hoist.Result) (warnings []hoist.Message, err error) {
	l.checkStyleSheets(results)
	for _, f := range l.files {
		l.checkFormat(f)
	}
	made := map[string]bool{}
	for _, result := range results {
		for _, f := range result.Files {
			made[l.disk.relative(f.Path)] = true
		}
	}
	l.checkUntouched(made)
	l.checkPublished(results)
	if l.settings.FailOnWarnings && len(l.warnings) > 0 {
		l.fail(config.Member{}, "the build has warnings, and is set to fail on them")
	}
	if len(l.errors) > 0 {
		return l.warnings, &hoist.Error{Messages: l.errors}
	}
	return l.warnings, nil
}

// checkType warns of a "type" such as "Module", which Node ignores without a word.
func (l *Library) checkType() {
	if field := l.manifest.get("type"); field.Value != nil && field.Value != "module" && field.Value != "commonjs" {
		l.warn(field, `"type" is neither "module" nor "commonjs", so .js files are built as CommonJS`)
	}
}

// checkOrder warns of conditions that nobody reaches, since the first that holds wins.
func (l *Library) checkOrder(subpath string, conditions config.Object) {
	for i, condition := range conditions {
		hides := func(earlier config.Member) bool {
			_, isPath := earlier.Value.(string)
			isScript := isPath && (earlier.Key == "import" || earlier.Key == "require" || earlier.Key == "node")
			return earlier.Key == "default" && isPath || condition.Key == "types" && isScript
		}
		if j := slices.IndexFunc(conditions[:i], hides); j >= 0 && !isSourceCondition(condition) {
			l.warn(condition, fmt.Sprintf("%q comes after %q in the export %q, and the first condition that holds wins", condition.Key, conditions[j].Key, subpath),
				`put "types" first, and "default" last`)
		}
	}
}

// checkFormat warns where a file is not what the way to it suggests.
func (l *Library) checkFormat(f *file) {
	for _, p := range f.promises {
		isESInNode := f.formatInNode == hoist.FormatES
		switch {
		case p.isUnder("module"):
		case f.kind() == script && p.isUnder("require") && isESInNode:
			l.warn(p.at, f.path+` is for "require", but Node reads it as an ES module`, "give it the ending .cjs")
		case f.kind() == script && p.field == "exports" && f.format == hoist.FormatES && !isESInNode && !p.isUnder("browser"):
			l.warn(p.at, f.path+` is an ES module, but Node reads it as CommonJS`, `give it the ending .mjs, or set "type": "module"`)
		case f.kind() == script && p.isUnder("import") && f.format != hoist.FormatES && !f.isPromisedBy(isRequired):
			l.warn(p.at, f.path+` is for "import", but is built as CommonJS, since Node reads it so`, `give it the ending .mjs, or set "type": "module"`)
		case f.kind() == script && p.field == "module" && f.format != hoist.FormatES:
			l.warn(p.at, f.path+` is the "module", but Node loads it too, so it is built as CommonJS`, `give "module" a file of its own`)
		case f.kind() == declaration && p.field == "exports":
			l.checkTypes(f, &p)
		}
	}
}

// checkTypes warns of declarations that tell tsc another format than their script has.
//
//	{ "types": "./index.d.ts", "import": "./index.js", "require": "./index.cjs" }
func (l *Library) checkTypes(types *file, at *promise) {
	above := at.conditions[:max(len(at.conditions)-1, 0)]
	if len(at.conditions) == 0 || at.conditions[len(above)] != "types" {
		return
	}
	isDescribed := func(p *promise) bool {
		return p.field == "exports" && p.subpath == at.subpath && p.hasTypes && !p.isUnder("module") && !p.isUnder("browser") &&
			len(p.conditions) > len(above) && slices.Equal(p.conditions[:len(above)], above)
	}
	for _, f := range l.scripts[at.subpath] {
		if f.formatInNode != types.formatInNode && f.isPromisedBy(isDescribed) {
			l.warn(at.at, fmt.Sprintf("%s gives the types of %s, but tsc takes them for %s", types.path, f.path, describe(types.formatInNode)),
				fmt.Sprintf(`give each format its own "types", such as "./%s"`, declarationBeside(f.path)))
		}
	}
}

func describe(format hoist.Format) string {
	if format == hoist.FormatES {
		return "those of an ES module"
	}
	return "those of CommonJS"
}

// checkUntouched warns of a path that no build makes, and that is not there either.
func (l *Library) checkUntouched(made map[string]bool) {
	promises := slices.Clone(l.untouched)
	for _, field := range []string{"browser", "style", "umd:main"} {
		if text := l.manifest.text(field); text != "" {
			promises = append(promises, promise{path: cleanPath(text), at: l.manifest.get(field)})
		}
	}
	for _, p := range promises {
		switch isPattern := strings.Contains(p.path, "*"); {
		case !isPattern && endingOf(p.path) != "" && !made[p.path] && !l.disk.isFile(p.path):
			l.warn(p.at, p.path+" does not exist, and --library does not make it")
		case !isPattern || !isInOutputFolder(p.path) || slices.ContainsFunc(slices.Collect(maps.Keys(made)), p.fits):
		case len(l.filesFitting(&p)) == 0:
			l.warn(p.at, "no file fits "+p.path+", and --library makes none", "a pattern is built if it ends in .js, .mjs, .cjs, .css or that of declarations")
		}
	}
}
