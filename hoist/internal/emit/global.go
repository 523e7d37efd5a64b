package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A dependency is an external as the wrapper of an IIFE, UMD or AMD file takes it.
type dependency struct {
	id graph.ModuleID
	// isRead reports that the code needs its value, and does not only have it run.
	isRead bool
}

func (f *file) dependencies() (dependencies []dependency) {
	for _, load := range f.Loads {
		dependencies = append(dependencies, dependency{load.External, len(load.Imports) > 0 || slices.Contains(f.required, load.External)})
	}
	for _, id := range f.required {
		if !slices.ContainsFunc(f.Loads, func(load *chunk.Load) bool { return load.External == id }) {
			dependencies = append(dependencies, dependency{id, true})
		}
	}
	return dependencies
}

// globalOf returns the dotted name of the global behind an external, and whether the user gave it.
func (f *file) globalOf(id graph.ModuleID) (name string, isGiven bool) {
	if name, isGiven = f.Globals[f.Modules[id].Path]; isGiven {
		return name, true
	}
	return f.ModuleName(id), false
}

// scriptWrapper returns the text before and after the body of the format's function.
func (f *file) scriptWrapper() (opening, closing string) {
	if f.Format == CJS {
		return "", ""
	}
	var parameters, specifiers, required, globals []string
	hasExportsObject := f.mode == ExportsNamed || f.mode == ExportsMerged
	if hasExportsObject {
		parameters, specifiers, required, globals = []string{"exports"}, []string{`"exports"`}, []string{"exports"}, []string{"{}"}
	}
	if f.Extend && f.mode == ExportsNamed && f.Options.Name != "" {
		globals[0] = f.pathFromGlobalObject(f.Options.Name) + " || {}"
	}
	for _, dependency := range f.dependencies() {
		specifier, global := f.externalSpecifier(dependency.id), "void 0"
		if name, _ := f.globalOf(dependency.id); dependency.isRead {
			global = f.globalPath(name)
		}
		parameters, specifiers = append(parameters, f.handles[dependency.id].name), append(specifiers, specifier)
		required, globals = append(required, "require("+specifier+")"), append(globals, global)
	}
	function := "function (" + strings.Join(parameters, ", ") + ") {"
	define := "define([" + strings.Join(specifiers, ", ") + "], "

	switch f.Format {
	case AMD:
		return define + function, "});"
	case IIFE:
		return f.iifeTarget() + "(" + function, "})(" + strings.Join(globals, ", ") + ");"
	}

	asCommonJS := "factory(" + strings.Join(required, ", ") + ")"
	if f.mode == ExportsDefault || f.mode == ExportsMerged {
		asCommonJS = "module.exports = " + asCommonJS
	}
	steps := []string{`global = typeof globalThis !== "undefined" ? globalThis : global || self`}
	target := ""
	if f.mode != ExportsNone && f.Options.Name != "" {
		steps, target = append(steps, f.parentObjects()...), f.globalPath(f.Options.Name)+" = "
	}
	if f.mode == ExportsNamed {
		globals[0], target = target+globals[0], ""
	}
	steps = append(steps, target+"factory("+strings.Join(globals, ", ")+")")
	return "(function (global, factory) {\n" +
		`  typeof exports === "object" && typeof module !== "undefined" ? ` + asCommonJS + " :\n" +
		`  typeof define === "function" && define.amd ? ` + define + "factory) :\n" +
		"  (" + strings.Join(steps, ", ") + ");\n" +
		"})(this, " + function, "});"
}

// iifeTarget returns the text that stores the function's result under the bundle's name.
func (f *file) iifeTarget() string {
	name := f.Options.Name
	switch {
	case f.mode == ExportsNone || name == "":
		return ""
	case isVariableName(name):
		return "var " + name + " = "
	}
	return strings.Join(append(f.parentObjects(), f.pathFromGlobalObject(name)+" = "), ";\n")
}

// parentObjects returns the assignments that make the objects on the way to a dotted name.
func (f *file) parentObjects() (assignments []string) {
	for i, r := range f.Options.Name {
		if r == '.' {
			parent := f.pathFromGlobalObject(f.Options.Name[:i])
			assignments = append(assignments, parent+" = "+parent+" || {}")
		}
	}
	return assignments
}

// globalPath returns the expression for a dotted global name, outside the format's function.
func (f *file) globalPath(name string) string {
	path := f.pathFromGlobalObject(name)
	if first, _, _ := strings.Cut(name, "."); f.Format == IIFE && isVariableName(first) {
		return strings.TrimPrefix(path, "this.")
	}
	return path
}

func (f *file) pathFromGlobalObject(name string) string {
	path := "global"
	if f.Format == IIFE {
		path = "this"
	}
	for part := range strings.SplitSeq(name, ".") {
		path += member(part)
	}
	return path
}

func isVariableName(name string) bool { return isPlainName(name) && !syntax.IsReservedWord(name) }
