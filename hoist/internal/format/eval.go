package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// evalImports returns the imports that a direct eval would not find under their own names.
func (m *Module) evalImports() (symbols []scope.SymbolID) {
	if !m.IsWrapped || !slices.ContainsFunc(m.Evals, func(call syntax.NodeID) bool { return m.Keeps(m.Tree.At(call).Start) }) {
		return nil
	}
	for _, record := range m.Imports {
		if id := m.BindingOf(record.Symbol); id != link.NoBinding && m.file.scope.Read(id) != m.Name(record.Symbol) {
			symbols = append(symbols, record.Symbol)
		}
	}
	return symbols
}

// provideForEval declares copies of the evalImports, and has them renewed before each eval:
//
//	eval(code)   becomes   eval(__feopack_renew__(code))
func (m *Module) provideForEval() []string {
	prefix := m.file.runtime.prefix
	var names, renewals []string
	for _, symbol := range m.evalImports() {
		names = append(names, m.Name(symbol))
		// In a cycle, one may still be in its dead zone.
		renewals = append(renewals, "    try { "+m.Name(symbol)+" = "+m.file.scope.Read(m.BindingOf(symbol))+"; } catch ("+prefix.Name("error")+") {}\n")
	}
	if names == nil {
		return nil
	}
	for _, call := range m.Evals {
		if code := m.Tree.At(m.Tree.Call(call).Arguments); code.Kind != syntax.Absent && code.Kind != syntax.Spread {
			m.edits.Wrap(edit.Naming, code.Span, prefix.Name("renew")+"(", ")")
		}
	}
	code := prefix.Name("code")
	return []string{
		"var " + strings.Join(names, ", ") + ";",
		"function " + prefix.Name("renew") + "(" + code + ") {\n" + strings.Join(renewals, "") + "    return " + code + ";\n  }",
	}
}
