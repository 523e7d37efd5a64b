package render

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Module is a linked module, and its place in a file.
type Module struct {
	*link.Module
	ID graph.ModuleID
	// IsWrapped reports that it is a function in the runtime's table, with a scope of its own.
	IsWrapped bool
	// MayBeCalledEarly reports that a cycle lets other code call its functions before it runs.
	MayBeCalledEarly bool

	scope        *Scope
	keepsDefault bool
}

// Keeps reports whether the code at a place survives tree shaking.
func (m *Module) Keeps(at syntax.Pos) bool { return m.scope.program.Live.Keeps(m.ID, at) }

// KeepDefault leaves the module's "export default" as it is, as that of the file, so that its value needs no name.
func (m *Module) KeepDefault() {
	m.keepsDefault = true
	m.scope.variables[m.BindingOf(m.Default)].isNamed = true
}

// NameOf returns the name in the bundle of a top-level variable that the module declares.
func (m *Module) NameOf(symbol scope.SymbolID) string {
	if name := m.scope.variables[m.BindingOf(symbol)].Name; name != "" {
		return name
	}
	return m.Name(symbol)
}

// needsVariable reports whether one of the module's top-level symbols takes its name from the file's scope.
func (m *Module) needsVariable(symbol scope.SymbolID, id link.BindingID) bool {
	live := m.scope.program.Live
	switch node := m.Facts[symbol].Node; {
	case m.Scopes.Symbols[symbol].Declaration == scope.Import:
		return false
	case symbol == m.Default:
		return !m.DefaultIsAlias && (live.Bindings[id].IsLive || m.Keeps(m.Tree.At(node).Start))
	case m.IsWrapped:
		return false
	default:
		return live.Bindings[id].IsLive || node == syntax.None
	}
}

// Directives returns the string literals of a tree's directive prologue.
func Directives(tree *syntax.Tree) (literals []syntax.Span) {
	for _, statement := range tree.List(tree.Body) {
		if !statement.Is(syntax.Directive) {
			break
		}
		literals = append(literals, tree.At(statement.Expression().Value).Span)
	}
	return literals
}
