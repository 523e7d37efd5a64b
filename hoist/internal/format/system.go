package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// assembleSystem writes a call of System.register. Its loader copies values
// about: the file hands it each export when that changes, and gets its imports through setters.
//
//	System.register(["./a.js"], function (exports, module) {
//	var a;
//	return { setters: [function (module) { a = module.a; }], execute: function () {
//	…
//	exports({ b: b });
//	} };
//	});
func (f *File) assembleSystem(intro, outro rope.Part) (t rope.Text) {
	var specifiers, setters, variables []string
	for _, dependency := range f.Chunk.Dependencies {
		specifiers, setters = append(specifiers, f.sourceSpecifier(dependency.Source)), append(setters, f.setter(dependency))
		for _, record := range dependency.Imports {
			variables = append(variables, f.variableOf(record.Binding))
		}
	}
	name := ""
	if f.options.Name != "" {
		name = syntax.Quote(f.options.Name) + ", "
	}
	linking, running := f.systemBody(intro, outro)

	t.Paragraph(statements(slices.DeleteFunc(f.directives(), isUseStrict))...)
	t.Paragraph("System.register(" + name + "[" + strings.Join(specifiers, ", ") + "], function (exports, module) {")
	t.Line(f.useStrict())
	if variables != nil {
		t.Line("var " + strings.Join(variables, ", ") + ";")
	}
	t.Add(2, f.helperDefinitions())
	f.addExecute(&t, "return { setters: ["+strings.Join(setters, ", ")+"], execute: ", linking, running)
	t.Line("});")
	return t
}

// addExecute adds the file's code, and the statement that gives it to the loader. In a cycle other
// files may call its functions before it runs, so it is a generator with two phases, as a wrapped module is.
func (f *File) addExecute(t *rope.Text, declaration string, linking, running rope.Text) {
	isAsync := f.lastAsyncStep() != graph.NoModule || slices.ContainsFunc(f.flat, func(m *Module) bool { return m.Await != syntax.None })
	keyword, result := "function", ""
	if isAsync {
		keyword, result = "async function", "return "
	}
	if !f.Chunk.IsCyclic {
		t.Paragraph(declaration + keyword + " () {")
		t.Join(2, linking)
		t.Join(2, running)
		t.Paragraph("} };")
		return
	}
	body := f.runtime.prefix.Name("body")
	t.Paragraph("var " + body + " = (" + keyword + "* () {")
	t.Join(2, linking)
	t.Paragraph("yield;")
	t.Join(2, running)
	t.Paragraph("})();", body+".next();")
	t.Paragraph(declaration + "function () { " + result + body + ".next(); } };")
}

// systemBody returns the code that needs no import, and the rest.
func (f *File) systemBody(intro, outro rope.Part) (linking, running rope.Text) {
	linking.Paragraph(f.liveObject(f.systemAccessors(), "")...)
	linking.Join(2, f.namespaceObjects(nil))
	f.addHoisted(&linking)
	if f.Chunk.IsCyclic {
		linking.Paragraph(f.exportCall(func(id link.BindingID) bool {
			return f.scope.Declares(id) && (f.program.Bindings[id].Kind == link.Namespace || f.isFunctionDeclaration(id))
		}))
	}
	running.Add(2, intro)
	f.addTable(&running, f.wrapped)
	running.Join(2, f.steps())
	running.Paragraph(f.exportCall(func(id link.BindingID) bool { return !f.isImported(id) }))
	running.Paragraph(f.observers(f.exportOne)...)
	running.Add(2, outro)
	return linking, running
}

func (f *File) isImported(id link.BindingID) bool {
	return f.scope.Imports(id) || id == chunk.Runtime && !f.Chunk.HasRuntime
}

// setter returns the function that takes a dependency's exports, whenever they change.
func (f *File) setter(dependency *chunk.Dependency) string {
	var lines []string
	isFromHere := map[link.BindingID]bool{}
	for _, record := range dependency.Imports {
		value := "module"
		if !record.IsWhole {
			value += render.Member(record.Name)
		}
		lines, isFromHere[record.Binding] = append(lines, f.variableOf(record.Binding)+" = "+value+";"), true
	}
	if call := f.exportCall(func(id link.BindingID) bool { return isFromHere[id] }); call != "" {
		lines = append(lines, call)
	}
	if f.isStarred(dependency) {
		var own []string
		for _, export := range f.Chunk.Exports.Named {
			own = append(own, syntax.Quote(export.Name))
		}
		lines = append(lines, "exports("+f.helpers.use("starred")+"(module, ["+strings.Join(own, ", ")+"]));")
	}
	if lines == nil {
		return "function () {}"
	}
	return "function (module) {\n" + indented(lines) + "}"
}

// exportCall returns the statement that hands some of the file's exports to the loader, or "" if there are none.
func (f *File) exportCall(isWanted func(link.BindingID) bool) string {
	var properties []string
	for _, export := range f.Chunk.Exports.Named {
		if isWanted(export.Binding) {
			properties = append(properties, render.OwnKey(export.Name)+": "+f.variableOf(export.Binding))
		}
	}
	if properties == nil {
		return ""
	}
	return "exports(" + braces(properties) + ");"
}

func (f *File) exportOne(export link.Export) string {
	return "exports(" + syntax.Quote(export.Name) + ", " + f.variableOf(export.Binding) + ");"
}

// exportStatements returns, for each exported variable of the flat code, the statements that export it.
func (f *File) exportStatements() map[link.BindingID]string {
	statements := map[link.BindingID]string{}
	for _, export := range f.Chunk.Exports.Named {
		if f.scope.Declares(export.Binding) {
			statements[export.Binding] = strings.TrimSpace(statements[export.Binding] + " " + f.exportOne(export))
		}
	}
	return statements
}

// systemAccessors returns the accessors that export a flat variable whenever it is assigned.
func (f *File) systemAccessors() (accessors []string) {
	statements := f.exportStatements()
	for _, m := range f.flat {
		for symbol := range m.observedVariables() {
			accessors = append(accessors, f.accessors(m.NameOf(symbol), statements[m.BindingOf(symbol)])...)
		}
	}
	return accessors
}

// promptExports exports each variable right after its declaration, since other files of a cycle may read it from then on.
func (m *Module) promptExports() (insertions []render.Insertion) {
	statements := m.file.exportStatements()
	for _, statement := range m.Tree.List(m.Tree.Body) {
		var code []string
		export := func(symbol scope.SymbolID, at syntax.Pos) {
			if id := m.BindingOf(symbol); statements[id] != "" && m.owns(id) && m.Keeps(at) && !m.file.isFunctionDeclaration(id) {
				code = append(code, statements[id])
			}
		}
		for use, end := m.UsesIn(statement.Span); use < end; use++ {
			if m.Uses[use].Is(analyze.Declared) {
				export(m.Symbol(use), m.Uses[use].Start)
			}
		}
		if statement.Kind == syntax.ExportDefault && m.Default != 0 {
			export(m.Default, statement.Start)
		}
		if code != nil {
			insertions = append(insertions, render.Insertion{After: statement.End, Code: strings.Join(code, " ")})
		}
	}
	return insertions
}
