package analyze

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// IsInert reports whether a statement only makes values: it calls nothing and
// reads nothing that can change, so nobody can tell when it ran.
func (info *Info) IsInert(statement syntax.NodeID) bool {
	declaration := info.DeclarationIn(statement)
	if kind := info.Tree.Kind(declaration); kind == syntax.Enum || kind == syntax.Namespace {
		return info.ContainerOf(declaration).IsInert
	}
	judge := eval.Evaluator{Code: &info.Code}
	return judge.Effect(statement) <= eval.ReadsConstants
}

// Initialization finds the reads that come after their variable's declaration.
// In an import cycle, an importer can call an exported function before the
// module has run. isShared, if not nil, reports the symbols that other code may
// use by name at any time.
func (info *Info) Initialization(mayBeInCycle bool, isShared func(scope.SymbolID) bool) *eval.Initialization {
	isExported := map[scope.SymbolID]bool{}
	if mayBeInCycle {
		for i := range info.Exports {
			isExported[info.Exports[i].Symbol] = true
		}
	}
	return info.Code.Initialization(info.Mentions, func(symbol scope.SymbolID) bool {
		// A namespace reaches the function that it merges with through a parameter.
		isMerged := info.entities[symbol] != nil
		return isExported[symbol] || isMerged || len(info.Evals)+len(info.LoweredExports) > 0 || isShared != nil && isShared(symbol)
	})
}

// Mentions iterates over the uses that can get at a variable's value.
func (info *Info) Mentions(yield func(scope.Reference, syntax.Pos) bool) {
	for i := range info.Uses {
		if use := &info.Uses[i]; !use.Is(Declared|Exported) && !yield(info.Scopes.References[i], use.Start) {
			return
		}
	}
}
