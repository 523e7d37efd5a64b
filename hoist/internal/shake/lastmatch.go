package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// readsLastMatch reports whether a program may read what every match leaves on
// RegExp. Then even an unused match is an effect:
//
//	/(\d+)/.test(text);
//	const { $1: digits } = RegExp;
func readsLastMatch(program *link.Program) bool {
	for id := range program.Modules {
		if m := &program.Modules[id]; m.HasText() && mayReadRegExp(m) {
			return true
		}
	}
	return false
}

// mayReadRegExp reports whether a module reads a property of RegExp that
// matches set, or passes RegExp to code that might.
func mayReadRegExp(m *link.Module) bool {
	passed := map[syntax.NodeID]bool{}
	for _, global := range []string{"RegExp", "globalThis", "window", "self", "global"} {
		symbol := m.Lookup(global, scope.Top)
		if symbol == 0 || m.Scopes.Symbols[symbol].Scope != scope.Outside {
			continue
		}
		for _, use := range m.UsesOf(symbol) {
			members := m.Info.Members(nil, use)
			if global != "RegExp" {
				if len(members) == 0 || m.MemberName(members[0]) != "RegExp" {
					continue
				}
				members = members[1:]
			}
			if len(members) > 0 && !slices.Contains([]string{"prototype", "escape"}, m.MemberName(members[0])) {
				return true
			}
			if len(members) == 0 && !use.Is(analyze.Called|analyze.Probed) {
				passed[use.Outer] = true
			}
		}
	}
	// Constructing it or comparing with it passes it nowhere.
	for i := 0; len(passed) > 0 && i < len(m.Tree.Nodes); i++ {
		switch n := &m.Tree.Nodes[i]; {
		case n.Kind == syntax.New:
			delete(passed, m.Tree.Unwrap(n.Call().Callee))
		case n.Kind == syntax.Binary && !eval.IsLogical(n.Op) && n.Op != syntax.OpIn:
			delete(passed, m.Tree.Unwrap(n.Binary().Left))
			delete(passed, m.Tree.Unwrap(n.Binary().Right))
		}
	}
	return len(passed) > 0
}
