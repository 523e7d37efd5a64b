package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// fitCommonJS puts a CommonJS module in its function, and gives it the variables that it expects.
func (m *Module) fitCommonJS(options *render.Options) {
	f := m.file
	options.Globals = map[scope.SymbolID]string{}
	for _, symbol := range m.Scopes.Globals {
		if helper := f.shim(syntax.Name(m.Scopes.Symbols[symbol].Name)); helper != "" {
			options.Globals[symbol] = helper
		}
	}
	hidden := m.hiddenExports()
	if hidden != 0 {
		options.Globals[hidden] = "exports"
	}
	if m.canBeMain() {
		m.rewriteRequireMain()
	}
	function := "function (" + m.commonJSParameters(hidden != 0) + ") {\n"
	options.Header, options.Footer = f.runtime.label(m.ID)+function, "}"
	if imports := f.runtime.imports[m.ID]; imports != nil {
		options.Header, options.Footer = f.runtime.label(m.ID)+f.runtime.name+".commonjs("+function, "}"+imports.arguments()+")"
	}
}

// interopEntry returns the table's entry for a CommonJS module as importers see it that go by __esModule.
func (m *Module) interopEntry() string {
	runtime := m.file.runtime
	return runtime.label(m.ID) + runtime.name + ".interop(" + runtime.key(m.Targets[0]) + runtime.imports[m.ID].arguments() + ")"
}

// shim returns the helper for a variable of CommonJS that the format lacks, or "".
func (f *File) shim(name syntax.Name) string {
	switch isNodeModule := f.options.Format == ES && f.options.IsNode; {
	case f.options.Format == CJS:
	case name == syntax.NameRequire && isNodeModule:
		return "nodeRequire"
	case name == syntax.NameRequire:
		return "require"
	case name == syntax.NameFilename && isNodeModule:
		return "filename"
	case name == syntax.NameDirname && isNodeModule:
		return "dirname"
	}
	return ""
}

// commonJSParameters returns those of a CommonJS module's function. It leaves
// out a name that the module declares with let, const or class.
func (m *Module) commonJSParameters(hidesExports bool) string {
	prefix := m.file.runtime.prefix
	parameters := []string{"exports", "module"}
	for i, name := range parameters {
		switch symbol := m.Scopes.Symbols[m.Lookup(name, scope.Top)]; symbol.Declaration {
		case scope.Let, scope.Const, scope.Class:
			parameters[i] = prefix.Name(name + "Parameter")
		}
	}
	if hidesExports {
		parameters[0] = prefix.Name("exports")
	}
	if m.looksForAMD() {
		parameters = append(parameters, "define") // It gets no value, so a UMD wrapper does not turn to the page's loader.
	}
	return strings.Join(parameters, ", ")
}

// looksForAMD reports whether a module reads the global "define.amd".
func (m *Module) looksForAMD() bool {
	for _, use := range m.UsesOf(m.global("define")) {
		if use.Outer != use.Node && m.MemberName(use.Outer) == "amd" {
			return true
		}
	}
	return false
}

// hiddenExports returns a module's "exports" if that needs another name, or else 0. Node's
// ES loader scans a file without regard to scopes, and drops an export that has this anywhere:
//
//	Object.defineProperty(exports, "a", { get: function () { return f(b).a; } });
func (m *Module) hiddenExports() scope.SymbolID {
	f, symbol := m.file, m.global("exports")
	if symbol == 0 || !f.isScannedByNode() || f.facade() != nil && f.facade().Kind == graph.CommonJS || len(m.Evals) > 0 {
		return 0
	}
	names, _ := m.CommonJSExports()
	if !slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return export.Name != "default" && slices.Contains(names, export.Name) }) {
		return 0
	}
	return symbol
}

func (f *File) isScannedByNode() bool {
	return f.Chunk.IsEntry && (f.options.Format == CJS || f.options.Format == UMD)
}

// canBeMain reports whether a CommonJS module is an entry whose file can tell that Node was started with it.
func (m *Module) canBeMain() bool {
	options := m.file.options
	return m.ID == m.file.Chunk.Facade && (options.Format == CJS || options.Format == ES && options.IsNode)
}

// rewriteRequireMain keeps "require.main === module" true in a program's entry.
func (m *Module) rewriteRequireMain() {
	isMain := "isMain"
	if m.file.options.Format == ES {
		isMain = "isNodeMain"
	}
	m.eachCommonJSVariable(func(name syntax.Name, use *analyze.Use) {
		if name == syntax.NameRequire && m.isRequireMain(use) && !use.Is(analyze.Written) {
			span := m.Tree.At(use.Outer).Span
			m.edits.Replace(edit.Folded, span, edit.TextAt("(", span.Start), edit.Helper(isMain, edit.Nowhere), edit.Text(" ? module : "), edit.Source(span), edit.Text(")"))
		}
	})
}

// isRequireMain reports whether a use of require is just require.main.
func (m *Module) isRequireMain(use *analyze.Use) bool {
	return use.Outer != use.Node && m.Tree.Member(use.Outer).Object == use.Node && m.MemberName(use.Outer) == "main"
}

func isCommonJSVariable(name syntax.Name) bool {
	return name == syntax.NameRequire || name == syntax.NameModule || name == syntax.NameExports || name == syntax.NameFilename || name == syntax.NameDirname
}

// eachCommonJSVariable calls visit with each live use of a variable that CommonJS provides.
func (m *Module) eachCommonJSVariable(visit func(syntax.Name, *analyze.Use)) {
	var symbols []scope.SymbolID
	for _, id := range m.Scopes.Globals {
		if isCommonJSVariable(syntax.Name(m.Scopes.Symbols[id].Name)) {
			symbols = append(symbols, id)
		}
	}
	for i := 0; symbols != nil && i < len(m.Uses); i++ {
		id, use := m.Scopes.References[i].Symbol, &m.Uses[i]
		if slices.Contains(symbols, id) && !use.Is(analyze.Replaced|analyze.Implied) && m.Keeps(use.Start) {
			visit(syntax.Name(m.Scopes.Symbols[id].Name), use)
		}
	}
}
