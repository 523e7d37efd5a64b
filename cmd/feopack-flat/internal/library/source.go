package library

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A place is where a source may be.
type place struct {
	// stem is a path without its ending.
	stem string
	// dropped are the folders of the promised path that stem lacks.
	dropped []string
}

// findSourceFolder takes another usual name for a package that has no src, unless files are promised there.
func (l *Library) findSourceFolder(promises []promise) {
	for _, name := range []string{"src", "source", "lib"} {
		isOutput := func(p promise) bool { return p.kind() != other && topFolder(p.path) == name }
		if _, err := os.Stat(l.disk.absolute(name)); err == nil && (name != "lib" || !slices.ContainsFunc(promises, isOutput)) {
			l.disk.sources = name
			return
		}
	}
}

// placesOf returns where the source of a promise is looked for, in order.
//
//	dist/a/b.x.js: src/a/b.x, src/a/b, src/a/b/index, and then src/b.x, src/b, src/b/index
func (l *Library) placesOf(p *promise) (places []place) {
	names := strings.Split(withoutEnding(p.path), "/")
	first := min(1, len(names)-1)
	if slices.Contains(strings.Split(p.subpath, "/"), names[0]) || strings.Contains(names[0], "*") || names[0] == "bin" {
		first = 0 // "./utils": "./utils/index.js" is in no output folder, and bin/cli.js may come from src/bin.
	}
	for i := first; i < len(names); i++ {
		stem := path.Join(l.disk.sources, path.Join(names[i:]...))
		for ; path.Ext(stem) != "" && !strings.Contains(path.Ext(stem), "*"); stem = strings.TrimSuffix(stem, path.Ext(stem)) {
			places = append(places, place{stem, names[:i]})
		}
		places = append(places, place{stem, names[:i]})
		if path.Base(stem) != "index" {
			places = append(places, place{stem + "/index", names[:i]})
		} else if path.Dir(stem) != l.disk.sources && !p.isPattern() && path.Base(path.Dir(stem)) == path.Base(p.subpath) {
			places = append(places, place{path.Dir(stem), names[:i]}) // "./a": "./dist/a/index.js" from src/a.ts
		}
		if strings.Contains(names[i], "*") {
			break
		}
	}
	return places
}

// sourceEndings returns the endings of the sources of a kind of file, in order.
// Where index.cts stands beside index.ts, it is the one for CommonJS.
func sourceEndings(kind kind, format hoist.Format) []string {
	typeScript, javaScript := []string{".mts", ".ts", ".tsx", ".cts"}, []string{".mjs", ".js", ".jsx", ".cjs"}
	if format == hoist.FormatCJS {
		typeScript, javaScript = []string{".cts", ".ts", ".tsx", ".mts"}, []string{".cjs", ".js", ".jsx", ".mjs"}
	}
	switch kind {
	case styleSheet:
		return []string{".css"}
	case declaration:
		return slices.Concat(typeScript, []string{".d.ts", ".d.mts", ".d.cts"}, javaScript)
	}
	return slices.Concat(typeScript, javaScript)
}

// findSource returns the source of a file, or "".
func (l *Library) findSource(f *file) string {
	if named := f.promise.source; named != "" && (f.kind() == styleSheet) == (endingOf(named) == ".css") {
		if !l.disk.isFile(named) {
			l.fail(f.at, fmt.Sprintf("the source %s does not exist", named))
		}
		return named
	}
	endings := sourceEndings(f.kind(), f.format)
	for _, place := range l.places(&f.promise) {
		if source := l.disk.find(place.stem, endings...); source != "" {
			l.checkDropped(f, place, source)
			return source
		}
	}
	// With the package as tsc's root, dist/bin/cli.js comes from bin/cli.ts. JavaScript there may only load the build.
	if _, rest, _ := strings.Cut(withoutEnding(f.path), "/"); isInOutputFolder(f.path) && f.kind() != styleSheet {
		return l.disk.find(rest, ".mts", ".ts", ".tsx", ".cts")
	}
	return ""
}

// places adds those that the way to a file suggests, where its own name tells nothing:
//
//	".": "./dist/tiny-sum.umd.js" from src/index, "./react": "./dist/for-react.js" from src/react
func (l *Library) places(p *promise) []place {
	places := l.placesOf(p)
	add := func(stems ...string) {
		for _, stem := range stems {
			if stem = path.Join(l.disk.sources, stem); !slices.ContainsFunc(places, func(known place) bool { return known.stem == stem }) {
				places = append(places, place{stem: stem})
			}
		}
	}
	if p.likelySource != "" && p.kind() != styleSheet && isInOutputFolder(p.path) {
		places = append(places, place{stem: withoutEnding(p.likelySource)})
	}
	name := l.manifest.unscopedName()
	isNamesake := name != "" && strings.HasPrefix(path.Base(p.path), name+".")
	if p.subpath == "." && isNamesake {
		add("index")
	}
	switch {
	case !isInOutputFolder(p.path) || p.kind() == styleSheet || p.isPattern():
	case p.subpath == ".":
		add("index", "main")
	case p.field == "exports":
		stem := strings.TrimSuffix(p.subpath, endingOf(p.path))
		add(stem, stem+"/index")
	case isNamesake:
		add("bin/"+name, "cli", "bin")
	}
	return places
}

// isInOutputFolder reports whether nobody would write a file by hand, so that a guess at its source can destroy nothing.
func isInOutputFolder(name string) bool {
	return slices.Contains([]string{"dist", "distribution", "build", "out", "output"}, topFolder(name))
}

// checkDropped warns where a source fits only without a folder that seems to matter:
//
//	"./utils": "./dist/utils/index.js" with src/index.ts, and no src/utils
func (l *Library) checkDropped(f *file, found place, source string) {
	for i, folder := range found.dropped {
		if i > 0 && slices.Contains(strings.Split(f.subpath, "/"), folder) && !isFormatFolder(folder) {
			l.warn(f.at, fmt.Sprintf("the export %q is built from %s, since %s/%s has no source for it", f.subpath, source, l.disk.sources, folder),
				`if that is meant, name it in a "source" condition`)
		}
	}
}

func isFormatFolder(name string) bool {
	return typeOfFolderName(name) != "" || slices.Contains([]string{"umd", "types", "browser", "node"}, name)
}

// failForSource reports a file that has no source.
func (l *Library) failForSource(f *file) {
	var stems []string
	for _, place := range l.places(&f.promise) {
		stems = append(stems, place.stem)
	}
	looked := fmt.Sprintf("looked for %s, with the endings %s", strings.Join(stems, ", "), strings.Join(sourceEndings(f.kind(), f.format), " "))
	text := "there is no source for " + f.path
	if l.isUsualPlaceOfSources(f.path) && l.disk.isFile(f.path) {
		text = f.path + " would be its own source"
	}
	if f.field == "bin" {
		l.fail(f.at, text, looked)
	} else {
		l.fail(f.at, text, looked, `a "source" condition or field can name another file`)
	}
}

// isUsualPlaceOfSources reports whether a file is where people write by hand, as well as where builds write.
func (l *Library) isUsualPlaceOfSources(name string) bool {
	return slices.Contains([]string{"", l.disk.sources, "bin", "types", "typings"}, topFolder(name))
}

// declarationSource returns what the declarations of a script are made from: its source, or those written for it.
func (l *Library) declarationSource(source string, format hoist.Format) string {
	if isTypeScript(source) {
		return source
	}
	return l.disk.find(withoutEnding(source), sourceEndings(declaration, format)...)
}

func isTypeScript(name string) bool { return strings.Contains(endingOf(name), "ts") }
