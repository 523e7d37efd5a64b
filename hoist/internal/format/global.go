package format

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// globalOf returns the dotted name of the global behind an external, and whether the user gave it.
func (f *File) globalOf(id graph.ModuleID) (name string, isGiven bool) {
	if name, isGiven := f.options.Globals[f.program.Modules[id].Path]; isGiven {
		return name, true
	}
	return f.program.ModuleName(id), false
}

// extendsGlobal reports whether the file adds its exports to an object that may exist.
func (f *File) extendsGlobal() bool {
	return f.options.Extend && f.Mode == ExportsNamed && f.options.Name != "" && !f.options.Format.HasChunks()
}

// globalArguments returns what the format's function is called with on a page.
func (f *File) globalArguments(loaded []parameter) (arguments []string) {
	if f.extendsGlobal() {
		arguments = []string{f.pathFromGlobalObject(f.options.Name) + " || {}"}
	} else if f.hasExportsObject() {
		arguments = []string{"{}"}
	}
	for _, p := range loaded {
		switch {
		case p.global == "":
			arguments = append(arguments, "void 0")
		case f.options.Format == IIFE && f.options.GlobalsMayBeCode && isExpression(p.global):
			arguments = append(arguments, p.global)
		default:
			arguments = append(arguments, f.globalPath(p.global))
		}
	}
	return arguments
}

// isExpression reports whether a global is given as code, such as window["a-b"], and not as a dotted name.
func isExpression(global string) bool {
	return strings.ContainsAny(global, `([{"'|?`) || strings.HasPrefix(global+".", "this.") || global == "null"
}

// iifeTarget returns the text that stores the function's result under the bundle's name.
func (f *File) iifeTarget() string {
	name := f.options.Name
	switch {
	case f.Mode == ExportsNone || name == "":
		return ""
	case isVariableName(name):
		return "var " + name + " = "
	}
	return strings.Join(append(f.parentObjects(), f.pathFromGlobalObject(name)+" = "), ";\n")
}

// parentObjects returns the assignments that make the objects on the way to a dotted name.
func (f *File) parentObjects() (assignments []string) {
	for i, r := range f.options.Name {
		if r == '.' {
			parent := f.pathFromGlobalObject(f.options.Name[:i])
			assignments = append(assignments, parent+" = "+parent+" || {}")
		}
	}
	return assignments
}

// globalPath returns the expression for a dotted global name, outside the format's function.
func (f *File) globalPath(name string) string {
	path := f.pathFromGlobalObject(name)
	if first, _, _ := strings.Cut(name, "."); f.options.Format == IIFE && isVariableName(first) {
		return strings.TrimPrefix(path, "this.")
	}
	return path
}

func (f *File) pathFromGlobalObject(name string) string {
	path := "global"
	if f.options.Format == IIFE {
		path = "this"
	}
	for part := range strings.SplitSeq(name, ".") {
		path += render.Member(part)
	}
	return path
}

func isVariableName(name string) bool {
	return render.IsPlainName(name) && !syntax.IsReservedWord(name)
}
