package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An ExportMode says how a script presents its exports.
type ExportMode string

// The export modes.
const (
	ExportsAuto    ExportMode = "auto"
	ExportsDefault ExportMode = "default" // the default export itself
	ExportsNamed   ExportMode = "named"   // an object of all exports
	ExportsNone    ExportMode = "none"
	ExportsMerged  ExportMode = "merged" // the default export, with the named ones attached
)

// An ESModule says when named exports are marked with __esModule.
type ESModule string

// The times to mark them.
const (
	ESModuleAuto   ESModule = "auto" // if there is a default export
	ESModuleAlways ESModule = "always"
)

func (f *File) exportMode() ExportMode {
	if f.options.Format.IsModule() {
		return ExportsNamed
	}
	exports, wanted, isInput := &f.Chunk.Exports, f.options.Exports, f.Chunk.Index < len(f.program.Entries)
	count, hasDefault := len(exports.Named)+len(exports.Stars), f.defaultExport() != link.NoBinding
	isLoneDefault := hasDefault && (count == 1 || f.facade() != nil && f.facade().Kind == graph.CommonJS)
	if isInput && (wanted == ExportsDefault && !isLoneDefault || wanted == ExportsNone && count > f.Chunk.AddedExports) {
		f.log.Errorf(f.facade().File, diag.WholeFile, "--exports %s does not fit this entry, which has %s", wanted, describeExports(exports)).
			Note("use --exports named, or --exports merged to attach named exports to the default one").As(diag.InvalidExports)
	}
	switch {
	case count == 0:
		return ExportsNone
	case !f.Chunk.IsEntry || wanted == ExportsNamed:
		return ExportsNamed
	case isLoneDefault:
		return ExportsDefault
	case wanted == ExportsMerged && hasDefault && isInput:
		return ExportsMerged
	}
	return ExportsNamed
}

func describeExports(exports *link.Exports) string {
	named := slices.ContainsFunc(exports.Named, func(export link.Export) bool { return export.Name != "default" })
	switch {
	case named || len(exports.Stars) > 0:
		return "named exports"
	case len(exports.Named) > 0:
		return "a default export"
	}
	return "no exports"
}

func (f *File) defaultExport() link.BindingID { return f.exportNamed("default") }

func (f *File) exportNamed(name string) link.BindingID {
	for _, export := range f.Chunk.Exports.Named {
		if export.Name == name {
			return export.Binding
		}
	}
	return link.NoBinding
}

// exportPath returns the text that reads an export from the value that loading the file gives.
func (f *File) exportPath(name string) string {
	if f.Mode == ExportsDefault && name == "default" {
		return ""
	}
	return render.Member(name)
}

// scriptExports returns the statements that come before the file's imports,
// those that come after its code, and the one that ends the wrapper's function.
func (f *File) scriptExports() (early, late []string, last string) {
	result := cmp.Or(f.returning(), "module.exports = ")
	switch f.Mode {
	case ExportsNone:
		return nil, nil, ""
	case ExportsDefault:
		last = result + f.scope.Read(f.defaultExport()) + ";"
		if f.Chunk.IsCyclic && f.options.Format == CJS && f.isHoisted(f.defaultExport()) {
			return []string{last}, nil, ""
		}
		return nil, nil, last
	}

	late = f.marks()
	for _, export := range f.Chunk.Exports.Named {
		late = append(late, f.exportStatement(export))
	}
	if f.Chunk.IsCyclic {
		early, late = late, nil
	}
	for _, star := range f.Chunk.Exports.Stars {
		late = append(late, f.helpers.use("exportStar")+"(exports, "+f.starSource(star)+");")
	}
	switch {
	case f.Mode == ExportsMerged:
		last = result + f.helpers.use("merge") + "(" + f.scope.Read(f.defaultExport()) + ", exports);"
	case f.options.Format == IIFE || f.options.Format == UMD && f.setsGlobalLast():
		last = "return exports;"
	}
	return early, late, last
}

// starSource returns the object whose properties an "export *" passes on.
func (f *File) starSource(star graph.ModuleID) string {
	if f.isExternal(star) {
		return f.loaded[chunk.Source{External: star}].Name
	}
	return f.scope.Read(f.program.NamespaceOf(star))
}

// marks returns the statements that make an entry's object of exports pass for an ES module's.
func (f *File) marks() (lines []string) {
	if !f.Chunk.IsEntry || f.Mode != ExportsNamed {
		return nil
	}
	when := f.options.ESModule
	if (when == ESModuleAlways || when == ESModuleAuto && f.defaultExport() != link.NoBinding) && f.exportNamed("__esModule") == link.NoBinding {
		lines = append(lines, `Object.defineProperty(exports, "__esModule", { value: true });`)
	}
	if f.options.GeneratedCode.Symbols {
		lines = append(lines, `Object.defineProperty(exports, Symbol.toStringTag, { value: "Module" });`)
	}
	return lines
}

// exportStatement writes the forms that Node's ES loader finds names in, unless the export [File.mayReadItself].
func (f *File) exportStatement(export link.Export) string {
	value := f.variableOf(export.Binding)
	if !f.Chunk.IsCyclic && export.Name != "__proto__" && !f.isLiveExport(export.Binding) {
		return "exports" + render.Member(export.Name) + " = " + value + ";"
	}
	define := "Object.defineProperty"
	if f.mayReadItself(export.Binding) {
		define = f.helpers.use("attach")
	}
	return define + "(exports, " + syntax.Quote(export.Name) + ", { enumerable: true, get: function () { return " + value + "; } });"
}

func (f *File) isLiveExport(id link.BindingID) bool {
	return id != chunk.Runtime && f.program.IsMutable(id) && !(f.options.StaticExternals && f.isExternal(f.program.Bindings[id].Module))
}

// mayReadItself reports an export of an external that may be the very global which the file extends:
//
//	export { core } from "kit"; // --name Kit --extend --globals kit:Kit
func (f *File) mayReadItself(id link.BindingID) bool {
	return f.extendsGlobal() && id != chunk.Runtime && f.program.Bindings[id].Kind == link.Property
}

func (f *File) isFunctionDeclaration(id link.BindingID) bool {
	binding := &f.program.Bindings[id]
	m := &f.program.Modules[binding.Module]
	return binding.Kind == link.Variable && m.Tree.Kind(m.ValueOf(binding.Symbol)) == syntax.FunctionDecl
}

// isHoisted reports whether a binding is a function of this file that is there, with its name, before any statement runs.
func (f *File) isHoisted(id link.BindingID) bool {
	return f.scope.Declares(id) && !f.program.IsAnonymous(id) && f.isFunctionDeclaration(id) && f.scope.Read(id) == f.program.Name(id)
}

// hintsForNode returns statements that never run, from which Node's ES loader learns
// the names that no other statement shows, and whose names the file passes on.
func (f *File) hintsForNode() (lines []string) {
	var targets strings.Builder
	for _, export := range f.Chunk.Exports.Named {
		if f.isScannedByNode() && (f.Mode == ExportsDefault && export.Name != "default" || f.mayReadItself(export.Binding)) {
			targets.WriteString("exports" + render.Member(export.Name) + " = ")
		}
	}
	if targets.Len() > 0 {
		lines = append(lines, "0 && ("+targets.String()+"0);")
	}
	for _, star := range f.Chunk.Exports.Stars {
		if f.options.Format == CJS && f.isExternal(star) {
			lines = append(lines, "0 && __exportStar(require("+f.externalSpecifier(star)+"));")
		}
	}
	return lines
}
