package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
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

func (f *file) isMarkedESModule() bool {
	isWanted := f.ESModule == ESModuleAlways || f.ESModule == ESModuleAuto && f.defaultExport() != link.NoBinding
	return isWanted && f.IsEntry && f.mode == ExportsNamed &&
		!slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return export.Name == "__esModule" })
}

// exportMode returns the file's mode, which is never ExportsAuto.
func (f *file) exportMode() ExportMode {
	exports, wanted := &f.Chunk.Exports, f.Options.Exports
	count, hasDefault := len(exports.Named)+len(exports.Stars), f.defaultExport() != link.NoBinding
	isLoneDefault := hasDefault && (count == 1 || f.face() != nil && f.face().Kind == graph.CommonJS)
	if f.Format != ES && f.Index < len(f.Entries) && (wanted == ExportsDefault && !isLoneDefault || wanted == ExportsNone && count > 0) {
		f.log.Errorf(f.face().File, diag.WholeFile, "--exports %s does not fit this entry, which has %s", wanted, f.describeExports()).
			Note("use --exports named, or --exports merged to attach named exports to the default one")
	}
	switch {
	case f.Format == ES:
		return ExportsNamed
	case count == 0:
		return ExportsNone
	case !f.IsEntry || wanted == ExportsNamed:
		return ExportsNamed
	case isLoneDefault:
		return ExportsDefault
	case wanted == ExportsMerged && hasDefault && f.Index < len(f.Entries):
		return ExportsMerged
	}
	return ExportsNamed
}

func (f *file) describeExports() string {
	named := slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return export.Name != "default" })
	switch {
	case named || len(f.Chunk.Exports.Stars) > 0:
		return "named exports"
	case len(f.Chunk.Exports.Named) > 0:
		return "a default export"
	}
	return "no exports"
}

func (f *file) defaultExport() link.BindingID {
	for _, export := range f.Chunk.Exports.Named {
		if export.Name == "default" {
			return export.Binding
		}
	}
	return link.NoBinding
}

// exportPath returns the text that reads an export from the value that loading the file gives.
func (f *file) exportPath(name string) string {
	if f.mode == ExportsDefault && name == "default" {
		return ""
	}
	return member(name)
}

// scriptExports returns the statements that come before the file's imports,
// those that come after its code, and the one that ends the wrapper's function.
// All have the forms that Node's ES loader finds names in.
func (g *generator) scriptExports() (early, late []string, last string) {
	result := "module.exports = "
	if g.Format != CJS {
		result = "return "
	}
	switch g.mode {
	case ExportsNone:
		return nil, nil, ""
	case ExportsDefault:
		last = result + g.spell(g.defaultExport()) + ";"
		if g.IsCyclic && g.isHoisted(g.defaultExport()) {
			return []string{last}, nil, ""
		}
		return nil, nil, last
	}

	if g.isMarkedESModule() {
		late = append(late, `Object.defineProperty(exports, "__esModule", { value: true });`)
	}
	for _, export := range g.Chunk.Exports.Named {
		late = append(late, g.exportStatement(export))
	}
	if g.IsCyclic {
		early, late = late, nil
	}
	for _, star := range g.Chunk.Exports.Stars {
		late = append(late, g.helper("exportStar")+"(exports, "+g.handles[star].name+");")
	}
	switch {
	case g.mode == ExportsMerged:
		last = result + g.helper("merge") + "(" + g.spell(g.defaultExport()) + ", exports);"
	case g.Format == IIFE:
		last = "return exports;"
	}
	return early, late, last
}

func (f *file) exportStatement(export link.Export) string {
	value, isLive := f.runtime(), f.IsCyclic || export.Name == "__proto__"
	if export.Binding != chunk.Runtime {
		value, isLive = f.spell(export.Binding), isLive || f.IsMutable(export.Binding)
	}
	if isLive {
		return "Object.defineProperty(exports, " + syntax.Quote(export.Name) + ", { enumerable: true, get: function () { return " + value + "; } });"
	}
	return "exports" + member(export.Name) + " = " + value + ";"
}

// isHoisted reports whether a binding is a function of this file that is there before any statement runs.
func (f *file) isHoisted(id link.BindingID) bool {
	binding := &f.Bindings[id]
	if binding.Kind != link.Variable || f.IsAnonymous(id) || f.placeOf(id).root != &f.variables[id] {
		return false
	}
	m := &f.Modules[binding.Module]
	return m.Scopes.Symbols[binding.Symbol].Declaration == scope.FunctionName && f.spell(id) == m.Name(binding.Symbol)
}

// hints returns statements that never run, from which Node's ES loader learns the
// names of a CommonJS entry, and whose names the file passes on.
func (f *file) hints() (lines []string) {
	if f.isScannedByNode() && f.mode == ExportsDefault && len(f.Chunk.Exports.Named) > 1 {
		var targets strings.Builder
		for _, export := range f.Chunk.Exports.Named {
			if export.Name != "default" {
				targets.WriteString("exports" + member(export.Name) + " = ")
			}
		}
		lines = append(lines, "0 && ("+targets.String()+"0);")
	}
	for _, star := range f.Chunk.Exports.Stars {
		if f.Format == CJS && f.Modules[star].Kind == graph.External {
			lines = append(lines, "0 && __exportStar(require("+f.externalSpecifier(star)+"));")
		}
	}
	return lines
}
