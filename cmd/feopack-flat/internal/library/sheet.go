package library

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// sheetsOfScripts returns where the sheets that each script imports are written, by absolute paths. Styles are
// the same in every format, so a source's are written where package.json promises them, or else once.
func (l *Library) sheetsOfScripts() map[string][]string {
	type styles struct{ input, conditions string }
	stylesOf := func(f *file) styles { return styles{f.input, strings.Join(f.buildConditions(), ",")} }
	scripts := slices.DeleteFunc(slices.Clone(l.files), func(f *file) bool { return f.kind() != script })
	sheets, isTaken, placed := map[string][]string{}, map[string]bool{}, map[styles][]*file{}
	for _, script := range scripts {
		sheets[l.disk.absolute(script.path)] = []string{}
	}
	place := func(script, sheet *file) {
		key := l.disk.absolute(script.path)
		sheets[key] = append(sheets[key], l.disk.absolute(sheet.path))
		isTaken[sheet.path], placed[stylesOf(script)] = true, append(placed[stylesOf(script)], sheet)
	}
	for _, rule := range []func(script, sheet *file) bool{
		func(script, sheet *file) bool { return sheetBeside(script) == sheet.path },
		func(script, sheet *file) bool { return sheet.input == "" && firstName(script) == firstName(sheet) },
		func(script, sheet *file) bool { // A second sheet with no source is more likely a mistake than a copy.
			isLike := func(other *file) bool { return other.isMinified() == sheet.isMinified() }
			return sheet.input == "" && slices.Contains(l.scripts["."], script) && !slices.ContainsFunc(placed[stylesOf(script)], isLike)
		},
	} {
		for _, sheet := range l.files {
			if sheet.kind() != styleSheet || isTaken[sheet.path] {
				continue
			}
			if fitting := slices.DeleteFunc(slices.Clone(scripts), func(script *file) bool { return !rule(script, sheet) }); len(fitting) > 0 {
				place(slices.MinFunc(fitting, compareAsStyled), sheet)
			}
		}
	}
	slices.SortStableFunc(scripts, compareAsStyled)
	for _, script := range scripts {
		isLibraryCommand := script.field == "bin" && scripts[0].field != "bin"
		hasSheet := slices.ContainsFunc(placed[stylesOf(script)], func(sheet *file) bool {
			return sheet.isMinified() || !script.isMinified() || !script.isPromisedBy((*promise).isForCDN) // No bundler minifies for a page.
		})
		if beside := sheetBeside(script); !hasSheet && !isTaken[beside] && !isLibraryCommand {
			place(script, &file{promise: promise{path: beside}})
		}
	}
	return sheets
}

func sheetBeside(script *file) string { return withoutEnding(script.path) + ".css" }

// firstName returns "a" for dist/a.min.css.
func firstName(f *file) string {
	name, _, _ := strings.Cut(path.Base(f.path), ".")
	return name
}

// compareAsStyled puts first the scripts whose sheets a page would want. Those for a server may import none.
func compareAsStyled(a, b *file) int {
	rank := func(f *file) int {
		switch conditions := f.buildConditions(); {
		case f.field == "bin":
			return 4
		case slices.Contains(conditions, "browser"):
			return 0
		case len(conditions) > 0:
			return 3
		case f.isMinified():
			return 2
		}
		return 1
	}
	return rank(a) - rank(b)
}

// checkStyleSheets finds the promised sheets that no build has made, or two. The sheets that a
// script imports win over a source of that name, which is one of them.
func (l *Library) checkStyleSheets(results []*hoist.Result) {
	for _, f := range l.files {
		if f.kind() != styleSheet {
			continue
		}
		absolute := l.disk.absolute(f.path)
		makers := slices.DeleteFunc(slices.Clone(results), func(r *hoist.Result) bool {
			return !slices.ContainsFunc(r.Files, func(made hoist.File) bool { return made.Path == absolute })
		})
		switch {
		case f.input != "" && len(makers) > 1:
			own := makers[len(makers)-1] // Sheets are built last.
			if !slices.Contains(makers[0].Inputs(), l.disk.absolute(f.input)) {
				l.fail(f.at, fmt.Sprintf("%s would be made both from %s and from the sheets that the script beside it imports", f.path, f.input),
					"import that sheet too, or give it another name")
			}
			own.Files = slices.DeleteFunc(own.Files, func(made hoist.File) bool { return strings.TrimSuffix(made.Path, ".map") == absolute })
		case len(makers) > 0, l.renamePluginSheet(results, f):
		case f.isOptional:
			l.untouched = append(l.untouched, f.promise)
		default:
			l.failForSource(f)
		}
	}
}

// renamePluginSheet gives a sheet that a plugin has put beside the main script the name that package.json has for it.
func (l *Library) renamePluginSheet(results []*hoist.Result, sheet *file) (isRenamed bool) {
	for _, main := range l.scripts["."] {
		beside := sheetBeside(main)
		isPromised := slices.ContainsFunc(l.files, func(f *file) bool { return f.path == beside })
		if isRenamed || isPromised || path.Dir(beside) != path.Dir(sheet.path) || main.isMinified() != sheet.isMinified() {
			continue // From another folder its URLs would lead nowhere.
		}
		for _, result := range results {
			for i := range result.Files {
				if made := &result.Files[i]; made.Path == l.disk.absolute(beside) {
					made.Path, isRenamed = l.disk.absolute(sheet.path), true
				}
			}
		}
	}
	return isRenamed
}
