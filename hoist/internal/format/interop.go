package format

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// An Interop says how a script reads an external's default export and namespace.
type Interop string

// The interop modes.
const (
	InteropDefault     Interop = "default"     // the default export is the whole required value
	InteropDefaultOnly Interop = "defaultOnly" // and there is no other export
	InteropAuto        Interop = "auto"        // it is the value's "default" property if that has __esModule
	InteropCompat      Interop = "compat"      // it is that property if there is one
	InteropESModule    Interop = "esModule"    // it is always that property
)

// helper returns the helper that makes a namespace of a required value, or "" if that is one already.
func (i Interop) helper() string {
	switch i {
	case InteropESModule:
		return ""
	case InteropDefault:
		return "namespace"
	}
	return string(i) + "Namespace"
}

func (f *File) interopOf(external graph.ModuleID) Interop {
	return cmp.Or(f.options.Interops[f.program.Modules[external].Path], f.options.Interop)
}

// asNamespace returns an expression for an external's namespace, given one for its required value.
func (f *File) asNamespace(value string, external graph.ModuleID, helpers *helperSet) string {
	if helper := f.interopOf(external).helper(); helper != "" {
		return helpers.use(helper) + "(" + value + ")"
	}
	return value
}

// declareExternalImports reads each import from the external's value, or from the namespace that is made of it.
func (f *File) declareExternalImports(dependency *chunk.Dependency) {
	if len(dependency.Imports) == 0 && f.options.Format == CJS {
		return
	}
	value, whole, interop := f.declareLoaded(dependency.Source), f.program.NamespaceOf(dependency.External), f.interopOf(dependency.External)
	object := func() *render.Variable {
		if interop == InteropESModule {
			return value
		}
		if !f.scope.Imports(whole) {
			f.scope.Import(whole, render.Reference{Root: f.scope.NewVariable(f.program.Name(whole))})
		}
		return f.scope.Reference(whole).Root
	}
	for _, record := range dependency.Imports {
		switch {
		case record.IsWhole && f.isOnlyStarred(dependency, record):
		case record.IsWhole:
			f.scope.Import(whole, render.Reference{Root: object()})
		case record.Name != "default":
			f.scope.Import(record.Binding, render.Reference{Root: value, Path: render.Member(record.Name)})
		case interop == InteropDefault || interop == InteropDefaultOnly:
			value.Name = f.program.Name(record.Binding)
			f.scope.Import(record.Binding, render.Reference{Root: value})
		default:
			f.scope.Import(record.Binding, render.Reference{Root: object(), Path: ".default"})
		}
	}
}

// externalNamespace declares the namespace of an external, if the file needs one besides its value.
func (f *File) externalNamespace(external graph.ModuleID) []string {
	whole, value := f.program.NamespaceOf(external), f.loaded[chunk.Source{External: external}]
	if !f.scope.Imports(whole) || f.scope.Reference(whole).Root == value {
		return nil
	}
	return []string{f.style.Const() + " " + f.scope.Read(whole) + " = " + f.asNamespace(value.Name, external, &f.helpers) + ";"}
}

// checkInterop refuses the named imports of an external that is said to have none.
func (f *File) checkInterop(dependency *chunk.Dependency) {
	if dependency.Chunk != nil || f.interopOf(dependency.External) != InteropDefaultOnly {
		return
	}
	isNamed := func(record chunk.Import) bool { return !record.IsWhole && record.Name != "default" }
	if i := slices.IndexFunc(dependency.Imports, isNamed); i >= 0 {
		file, span := f.program.RequestOf(dependency.External)
		f.log.Errorf(file, span, "%q is imported from this external, but with interop defaultOnly it has only a default export", dependency.Imports[i].Name).
			Note("use interop default or auto for it")
	}
}
