package format

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A parameter is one of the function that holds an AMD, IIFE or UMD file's code.
type parameter struct {
	name string
	// id is the literal by which a loader knows its value.
	id string
	// global is the dotted name of its value on a page, or "" if the code does not read it.
	global string
}

// sources returns what the file's wrapper loads, and which of those values the code reads.
func (f *File) sources() (sources []chunk.Source, isRead map[chunk.Source]bool) {
	isRead = map[chunk.Source]bool{}
	for _, dependency := range f.Chunk.Dependencies {
		sources, isRead[dependency.Source] = append(sources, dependency.Source), len(dependency.Imports) > 0
	}
	for _, id := range f.required {
		source := chunk.Source{External: id}
		if _, isListed := isRead[source]; !isListed {
			sources = append(sources, source)
		}
		isRead[source] = true
	}
	return sources, isRead
}

// loadedParameters returns the parameters for the file's sources.
func (f *File) loadedParameters() (parameters []parameter) {
	sources, isRead := f.sources()
	for _, source := range sources {
		p := parameter{name: f.loaded[source].Name, id: f.sourceSpecifier(source)}
		if isRead[source] && source.Chunk == nil {
			p.global, _ = f.globalOf(source.External)
		}
		parameters = append(parameters, p)
	}
	return parameters
}

func (f *File) hasExportsObject() bool { return f.Mode == ExportsNamed || f.Mode == ExportsMerged }

// scriptWrapper returns the text before and after the body of the format's function.
func (f *File) scriptWrapper() (opening, closing string) {
	if f.options.Format == CJS {
		return "", ""
	}
	loaded := f.loadedParameters()
	var own []parameter
	if f.hasExportsObject() {
		own = append(own, parameter{name: "exports", id: `"exports"`})
	}
	// What a plugin writes for import.meta or import() may use both variables of the loader.
	isCustom := f.options.Format == AMD && slices.ContainsFunc(f.Modules, (*Module).asksPlugins)
	if isCustom || f.options.Format == AMD && (f.helpers.has("load") || f.helpers.has("toUrl") || f.Chunk.IsCyclic) {
		own = append(own, parameter{name: "require", id: `"require"`})
	}
	if isCustom || f.runtime.features["amdLoader"] && f.helpers.has("script") {
		own = append(own, parameter{name: "module", id: `"module"`})
	}
	var names, ids []string
	for _, p := range slices.Concat(own, loaded) {
		names, ids = append(names, p.name), append(ids, p.id)
	}
	function := "function (" + strings.Join(names, ", ") + ") {"
	define := f.defineName() + "(" + f.amdID() + "[" + strings.Join(ids, ", ") + "], "

	switch f.options.Format {
	case AMD:
		return define + function, "});"
	case IIFE:
		return f.iifeTarget() + "(" + function, "})(" + strings.Join(f.globalArguments(loaded), ", ") + ");"
	}
	return f.umdHead(loaded, define) + function, "});"
}

func (f *File) defineName() string { return cmp.Or(f.options.AMD.Define, "define") }

// amdID returns the argument of define that names the module, with its comma, or "".
func (f *File) amdID() string {
	id := f.options.AMD.ID
	if f.options.AMD.AutoID {
		id = path.Join(f.options.AMD.BasePath, strings.TrimSuffix(f.Name, ".js"))
	}
	if id == "" {
		return ""
	}
	return syntax.Quote(id) + ", "
}

// umdHead returns the function that picks a loader, up to the place for the factory.
func (f *File) umdHead(loaded []parameter, define string) string {
	var required []string
	if f.hasExportsObject() {
		required = []string{"exports"}
	}
	for _, p := range loaded {
		required = append(required, "require("+p.id+")")
	}
	asCommonJS := "factory(" + strings.Join(required, ", ") + ")"
	if f.Mode == ExportsDefault || f.Mode == ExportsMerged {
		asCommonJS = "module.exports = " + asCommonJS
	}
	return "(function (global, factory) {\n" +
		`  typeof exports === "object" && typeof module !== "undefined" ? ` + asCommonJS + " :\n" +
		"  typeof " + f.defineName() + ` === "function" && ` + f.defineName() + ".amd ? " + define + "factory) :\n" +
		`  (global = typeof globalThis !== "undefined" ? globalThis : global || self, ` + f.asGlobal(loaded) + ");\n" +
		"})(this, "
}

// asGlobal returns the expression by which a UMD file runs on a page.
func (f *File) asGlobal(loaded []parameter) string {
	arguments := f.globalArguments(loaded)
	call := func() string { return "factory(" + strings.Join(arguments, ", ") + ")" }
	if f.Mode == ExportsNone || f.options.Name == "" {
		return call()
	}
	global, steps := f.globalPath(f.options.Name), f.parentObjects()
	switch {
	case f.options.NoConflict:
		steps = append(steps, "function (previous) {\n"+
			"    var exports = "+global+" = "+call()+";\n"+
			"    exports.noConflict = function () { "+global+" = previous; return exports; };\n"+
			"  }("+global+")")
	case f.Mode == ExportsNamed && !f.setsGlobalLast():
		arguments[0] = global + " = " + arguments[0]
		steps = append(steps, call())
	default:
		steps = append(steps, global+" = "+call())
	}
	return strings.Join(steps, ", ")
}

// setsGlobalLast reports whether a UMD file needs the earlier value of its global:
//
//	export { core } from "kit"; // --name Kit --globals kit:Kit
func (f *File) setsGlobalLast() bool {
	isUnderName := func(p parameter) bool { return strings.HasPrefix(p.global+".", f.options.Name+".") }
	return f.options.Name != "" && (f.options.NoConflict || !f.options.Extend && slices.ContainsFunc(f.loadedParameters(), isUnderName))
}
