package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// declareImportVariables gives each import a variable of its own.
func (f *File) declareImportVariables() {
	for _, dependency := range f.Chunk.Dependencies {
		for _, record := range dependency.Imports {
			if record.Binding != chunk.Runtime {
				f.scope.Import(record.Binding, render.Reference{Root: f.scope.NewVariable(f.program.Name(record.Binding))})
			}
		}
	}
}

// declareCopies makes a variable for each export that the file can only read as a member.
func (f *File) declareCopies() {
	f.copies = map[link.BindingID]*render.Variable{}
	for _, export := range f.Chunk.Exports.Named {
		if export.Binding != chunk.Runtime && f.copies[export.Binding] == nil && f.scope.Reference(export.Binding).Path != "" {
			f.copies[export.Binding] = f.scope.NewVariable(f.program.Name(export.Binding))
		}
	}
}

// findKeptDefault lets the last module's "export default" stay as it is, if nothing else needs a name for its value.
func (f *File) findKeptDefault() {
	if len(f.flat) == 0 {
		return
	}
	m, c := f.flat[len(f.flat)-1], f.Chunk
	if m.Default == 0 || m.DefaultIsAlias || slices.Contains(c.Namespaces, m.ID) || m.IsCyclic() && len(c.Steps)+len(c.Defines) > 1 {
		return
	}
	if m.Decorated[m.ValueOf(m.Default)] != nil { // It becomes an expression, which needs a semicolon.
		return
	}
	own := link.Export{Name: "default", Binding: m.BindingOf(m.Default)}
	f.keepsDefault = slices.Contains(c.Exports.Named, own) &&
		!slices.ContainsFunc(c.Exports.Named, func(export link.Export) bool { return f.program.Base(export.Binding) == own.Binding && export != own }) &&
		!slices.ContainsFunc(f.Modules, func(other *Module) bool { return other.needs(own.Binding) }) &&
		!slices.ContainsFunc(c.Namespaces, func(id graph.ModuleID) bool { return f.program.Modules[id].Position > m.Position }) &&
		!slices.ContainsFunc(f.wrapped, func(other *Module) bool { return other.Position > m.Position })
	if f.keepsDefault {
		m.KeepDefault()
	}
}

// needs reports whether the module's code reaches a binding through an import.
func (m *Module) needs(id link.BindingID) bool {
	program := m.file.program
	return slices.ContainsFunc(program.Live.Modules[m.ID].Needs, func(need link.BindingID) bool { return program.Base(need) == id })
}

func (f *File) assembleES(intro, outro rope.Part) (t rope.Text) {
	declarations, steps := f.declarations(f.wrapped, nil), f.steps()
	t.Paragraph(statements(f.directives())...)
	t.Paragraph(f.esImports()...)
	t.Add(2, intro)
	t.Add(2, f.helperDefinitions())
	t.Join(2, declarations)
	t.Join(2, steps)
	t.Paragraph(f.copyDeclarations()...)
	t.Paragraph(f.esExports()...)
	t.Add(2, outro)
	return t
}

func (f *File) esImports() (lines []string) {
	for _, dependency := range f.Chunk.Dependencies {
		from := f.sourceSpecifier(dependency.Source) + f.attributesClause(dependency.Source)
		var clauses, named []string
		whole := ""
		for _, record := range dependency.Imports {
			switch name := f.variableOf(record.Binding); {
			case record.IsWhole && f.isOnlyStarred(dependency, record):
			case record.IsWhole:
				whole = "* as " + name
			case record.Name == "default":
				clauses = []string{name}
			default:
				named = append(named, renaming(render.Key(record.Name), name))
			}
		}
		if named != nil {
			clauses = append(clauses, braces(named))
		}
		if whole != "" {
			lines = append(lines, "import "+whole+" from "+from+";")
		}
		if clauses != nil {
			lines = append(lines, "import "+strings.Join(clauses, ", ")+" from "+from+";")
		}
		if f.isStarred(dependency) {
			lines = append(lines, "export * from "+from+";")
		} else if clauses == nil && whole == "" {
			lines = append(lines, "import "+from+";")
		}
	}
	return lines
}

// isStarred reports whether the file has "export *" from a dependency.
func (f *File) isStarred(dependency *chunk.Dependency) bool {
	return dependency.Chunk == nil && slices.Contains(f.Chunk.Exports.Stars, dependency.External)
}

// isOnlyStarred reports whether the file has an external's namespace for nothing but its own "export *".
func (f *File) isOnlyStarred(dependency *chunk.Dependency, record chunk.Import) bool {
	return dependency.Chunk == nil && len(f.Chunk.Namespaces)+len(f.wrapped) == 0 &&
		!slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return f.program.Base(export.Binding) == record.Binding }) &&
		!slices.ContainsFunc(f.flat, func(m *Module) bool { return m.needs(record.Binding) })
}

// attributesClause returns what follows the specifier of an external with import attributes.
func (f *File) attributesClause(source chunk.Source) string {
	if source.Chunk != nil || f.options.NoImportAttributes || f.program.Modules[source.External].ExternalAttributes == "" {
		return ""
	}
	return " " + cmp.Or(f.options.ImportAttributesKey, "with") + " " + f.program.Modules[source.External].ExternalAttributes
}

// variableOf returns what the file imports a binding as, or exports it from.
func (f *File) variableOf(id link.BindingID) string {
	if id == chunk.Runtime {
		return f.runtime.name
	}
	if copied := f.copies[id]; copied != nil {
		return copied.Name
	}
	return f.scope.Read(id)
}

func renaming(from, to string) string {
	if from == to {
		return from
	}
	return from + " as " + to
}

// copyDeclarations copies the exports of wrapped modules into variables, and keeps them up to date.
func (f *File) copyDeclarations() (lines []string) {
	assignment := func(export link.Export) string {
		return f.copies[export.Binding].Name + " = " + f.scope.Read(export.Binding) + ";"
	}
	isDeclared := map[link.BindingID]bool{}
	for _, export := range f.Chunk.Exports.Named {
		if f.copies[export.Binding] == nil || isDeclared[export.Binding] {
			continue
		}
		isDeclared[export.Binding] = true
		keyword := f.style.Const()
		if f.runtime.observed[export.Binding] {
			keyword = f.style.Let()
		}
		lines = append(lines, keyword+" "+assignment(export))
	}
	return append(lines, f.observers(assignment)...)
}

func (f *File) esExports() []string {
	items := make([]string, 0, len(f.Chunk.Exports.Named))
	for _, export := range f.Chunk.Exports.Named {
		if export.Name != "default" || !f.keepsDefault {
			items = append(items, renaming(f.variableOf(export.Binding), render.Key(export.Name)))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return []string{"export " + braces(items) + ";"}
}
