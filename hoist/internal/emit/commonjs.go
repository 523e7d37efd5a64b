package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/scope"
)

// commonJSParameters returns those of a CommonJS module's function. It leaves
// out a name that the module declares with let, const or class.
func (m *module) commonJSParameters() string {
	parameters := []string{"exports", "module"}
	for i, name := range parameters {
		switch symbol := m.Scopes.Symbols[m.Lookup(name, scope.Top)]; symbol.Declaration {
		case scope.Let, scope.Const, scope.Class:
			parameters[i] = m.file.generated(name)
		}
	}
	if m.hidesExports {
		parameters[0] = m.file.generated("exports")
	}
	if m.looksForAMD() {
		parameters = append(parameters, "define") // It gets no value, so a UMD wrapper does not turn to the page's loader.
	}
	return strings.Join(parameters, ", ")
}

// looksForAMD reports whether a module reads the global "define.amd".
func (m *module) looksForAMD() bool {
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
func (m *module) hiddenExports() scope.SymbolID {
	f := m.file
	if !f.isScannedByNode() || f.face() != nil && f.face().Kind == graph.CommonJS || len(m.Evals) > 0 {
		return 0
	}
	names, _ := m.CommonJSExports()
	if !slices.ContainsFunc(f.Chunk.Exports.Named, func(export link.Export) bool { return export.Name != "default" && slices.Contains(names, export.Name) }) {
		return 0
	}
	return m.global("exports")
}

func (f *file) isScannedByNode() bool { return f.IsEntry && (f.Format == CJS || f.Format == UMD) }

// global returns the symbol of a name that the module uses and does not declare, or 0.
func (m *module) global(name string) scope.SymbolID {
	if id := m.Lookup(name, scope.Top); m.Scopes.Symbols[id].Scope == scope.Outside {
		return id
	}
	return 0
}
