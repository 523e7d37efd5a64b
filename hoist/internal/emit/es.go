package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

func (f *file) declareESImports() {
	for _, load := range f.Loads {
		for _, record := range load.Imports {
			if record.Binding != chunk.Runtime {
				f.imports[record.Binding] = place{root: f.newVariable(f.Program.Name(record.Binding))}
			}
		}
	}
}

// declareMirrors makes a variable for each export that the file can only read as a member.
func (f *file) declareMirrors() {
	for _, export := range f.Chunk.Exports.Named {
		if export.Binding != chunk.Runtime && f.mirrors[export.Binding] == nil && f.placeOf(export.Binding).path != "" {
			f.mirrors[export.Binding] = f.newVariable(f.Program.Name(export.Binding))
		}
	}
}

// findKeptDefault lets the last module's "export default" stay as it is, if nothing else needs a name for its value.
func (f *file) findKeptDefault() {
	if len(f.flat) == 0 {
		return
	}
	m := f.flat[len(f.flat)-1]
	if m.Default == 0 || m.DefaultIsAlias || slices.Contains(f.Namespaces, m.id) || m.IsCyclic() && len(f.Steps)+len(f.Defines) > 1 {
		return
	}
	own := link.Export{Name: "default", Binding: m.BindingOf(m.Default)}
	exports := f.Chunk.Exports.Named
	m.keepsDefault = slices.Contains(exports, own) &&
		!slices.ContainsFunc(exports, func(export link.Export) bool { return export.Binding == own.Binding && export != own }) &&
		!slices.ContainsFunc(f.modules, func(other *module) bool { return slices.Contains(f.Live.Modules[other.id].Needs, own.Binding) }) &&
		!slices.ContainsFunc(f.Namespaces, func(id graph.ModuleID) bool { return f.Modules[id].Position > m.Position }) &&
		!slices.ContainsFunc(f.wrapped, func(other *module) bool { return other.Position > m.Position })
	f.variables[own.Binding].isNamed = m.keepsDefault
}

func (g *generator) esFile() (t text) {
	declarations, steps := g.declarations(g.wrapped), g.steps()
	t.paragraph(statements(g.directives())...)
	t.paragraph(g.esImports()...)
	t.add(2, generatedPart(g.Intro, verbatimRole))
	t.add(2, g.helperDefinitions())
	t.join(2, declarations)
	t.join(2, steps)
	t.paragraph(g.mirrorDeclarations()...)
	t.paragraph(g.esExports()...)
	t.add(2, generatedPart(g.Outro, verbatimRole))
	return t
}

func (f *file) esImports() (lines []string) {
	for _, load := range f.Loads {
		from := f.esSpecifier(load)
		var defaultName, whole string
		var named []string
		for _, record := range load.Imports {
			name := f.esName(record.Binding)
			switch {
			case record.IsWhole && f.isOnlyStarred(load, record):
			case record.IsWhole:
				whole = "* as " + name
			case record.Name == "default":
				defaultName = name
			default:
				named = append(named, renaming(key(record.Name), name))
			}
		}

		var clauses []string
		if defaultName != "" {
			clauses = append(clauses, defaultName)
		}
		if named != nil {
			clauses = append(clauses, braces(named))
		}
		if whole != "" {
			lines = append(lines, "import "+whole+" from "+from+";")
		}
		isStarred := load.Chunk == nil && slices.Contains(f.Chunk.Exports.Stars, load.External)
		if clauses != nil {
			lines = append(lines, "import "+strings.Join(clauses, ", ")+" from "+from+";")
		} else if whole == "" && !isStarred {
			lines = append(lines, "import "+from+";")
		}
		if isStarred {
			lines = append(lines, "export * from "+from+";")
		}
	}
	return lines
}

// isOnlyStarred reports whether the file has an external's namespace for nothing but its own "export *".
func (f *file) isOnlyStarred(load *chunk.Load, record chunk.Import) bool {
	return load.Chunk == nil && len(f.Namespaces)+len(f.wrapped) == 0 &&
		!slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return export.Binding == record.Binding }) &&
		!slices.ContainsFunc(f.flat, func(m *module) bool { return slices.Contains(f.Live.Modules[m.id].Needs, record.Binding) })
}

func (f *file) esSpecifier(load *chunk.Load) string {
	if load.Chunk != nil {
		return f.specifierOf(f.files[load.Chunk.Index])
	}
	if attributes := f.Modules[load.External].ExternalAttributes; attributes != "" {
		return f.externalSpecifier(load.External) + " with " + attributes
	}
	return f.externalSpecifier(load.External)
}

// esName returns the variable that an import or export list names for a binding.
func (f *file) esName(id link.BindingID) string {
	if id == chunk.Runtime {
		return f.runtime()
	}
	if mirror := f.mirrors[id]; mirror != nil {
		return mirror.name
	}
	return f.spell(id)
}

func renaming(from, to string) string {
	if from == to {
		return from
	}
	return from + " as " + to
}

// mirrorDeclarations copies the exports of wrapped modules into variables, and keeps them up to date.
func (f *file) mirrorDeclarations() (lines []string) {
	isDeclared := map[link.BindingID]bool{}
	updates := map[graph.ModuleID][]string{}
	var observed []graph.ModuleID
	for _, export := range f.Chunk.Exports.Named {
		id := export.Binding
		if f.mirrors[id] == nil || isDeclared[id] {
			continue
		}
		isDeclared[id] = true
		keyword, assignment := f.constant(), f.mirrors[id].name+" = "+f.spell(id)+";"
		if home := f.Bindings[id].Module; f.observed[id] {
			if updates[home] == nil {
				observed = append(observed, home)
			}
			keyword, updates[home] = f.mutable(), append(updates[home], assignment)
		}
		lines = append(lines, keyword+" "+assignment)
	}
	for _, id := range observed {
		lines = append(lines, f.runtime()+".observe("+f.tableKey(id)+", function () { "+strings.Join(updates[id], " ")+" });")
	}
	return lines
}

func (f *file) esExports() []string {
	keepsDefault := len(f.flat) > 0 && f.flat[len(f.flat)-1].keepsDefault
	items := make([]string, 0, len(f.Chunk.Exports.Named))
	for _, export := range f.Chunk.Exports.Named {
		if export.Name != "default" || !keepsDefault {
			items = append(items, renaming(f.esName(export.Binding), key(export.Name)))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return []string{"export " + braces(items) + ";"}
}
