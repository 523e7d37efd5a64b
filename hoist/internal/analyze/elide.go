package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An offer is an import that may be a type. The walk does not declare it, so
// code that uses it as a value makes a global of its name. Only such an offer
// becomes an import, and a value that the module declares wins over it:
//
//	import { Point } from "./types.js"; const Point = …;
type offer struct {
	Import
	local syntax.Name
	by    syntax.NodeID
}

// elideImports accepts the offers that code uses, and drops the requests that are left with nothing.
func (w *walker) elideImports() {
	if len(w.offered) == 0 && len(w.aliases) == 0 && len(w.Requests) == 0 {
		return
	}
	useCounts := make([]int32, len(w.Scopes.Symbols))
	for _, reference := range w.Scopes.References {
		useCounts[reference.Symbol]++
	}
	w.elideAliases(useCounts)
	if w.options.DeclaredEnums != nil {
		imports := w.offersBySymbol()
		w.inlineDeclaredEnums(imports, useCounts)
		w.elideDeclaredExports(imports, useCounts)
	}

	isNeeded := make([]bool, len(w.Requests))
	for _, o := range w.offered {
		o.Symbol = w.Scopes.Lookup(scope.Name(o.local), scope.Top)
		symbol := &w.Scopes.Symbols[o.Symbol]
		switch {
		case useCounts[o.Symbol] == 0:
		case symbol.Declaration == scope.Import:
			w.errorf(o.by, "%q is already declared", w.Name(o.Symbol))
		case symbol.Declaration == scope.Global:
			symbol.Declaration = scope.Import
			w.Scopes.Move(o.Symbol, scope.Top)
			w.Facts[o.Symbol] = eval.Fact{Node: o.by, Import: int32(len(w.Imports))}
			if o.IsNamespace && w.callsRequiredValue(o.Symbol) {
				o.IsNamespace, o.Name = false, "default"
			}
			w.Imports = append(w.Imports, o.Import)
			isNeeded[o.Request] = true
		}
	}
	w.Scopes.Globals = slices.DeleteFunc(w.Scopes.Globals, func(id scope.SymbolID) bool { return w.Scopes.Symbols[id].Scope == scope.Top })

	for i := range w.Requests {
		request := &w.Requests[i]
		switch n := &w.nodes[request.Node]; {
		case request.StandIn != "":
		case n.Kind == syntax.TypeStatement,
			n.Kind == syntax.Import && w.elidesImports && !n.Is(syntax.Bare) && !isNeeded[i],
			n.Kind == syntax.ExportList && w.elidesImports && n.ExportList().Specifiers == syntax.None:
			request.Kind = Dropped
		}
	}
}

// callsRequiredValue reports whether an ES module calls a namespace import, which
// works once tsc has compiled it to CommonJS without esModuleInterop:
//
//	import * as express from "express"; express();
func (w *walker) callsRequiredValue(namespace scope.SymbolID) bool {
	if !w.ImportsAsRequired || !w.Tree.IsModule {
		return false
	}
	for _, use := range w.UsesOf(namespace) {
		if use.IsBare(Called) {
			return true
		}
	}
	return false
}

// elideAliases erases each "import a = …" that nothing uses, since it may name
// a type. That may leave what it names unused in turn.
func (w *walker) elideAliases(useCounts []int32) {
	if !w.elidesImports || len(w.aliases) == 0 {
		return
	}
	isExported := map[syntax.NodeID]bool{}
	for i := range w.Exports {
		isExported[w.Exports[i].local] = true
	}
	for work := w.aliases; len(work) > 0; work = work[1:] {
		id := work[0]
		n := &w.nodes[id]
		if n.Kind != syntax.ImportAlias && n.Kind != syntax.ImportRequire || isExported[n.ImportEquals().Local] {
			continue
		}
		if _, isProperty := w.Properties[w.UseOf(n.ImportEquals().Local)]; isProperty || useCounts[w.SymbolOf(n.ImportEquals().Local)] > 1 {
			continue
		}
		if n.Kind == syntax.ImportAlias {
			root := w.UseOf(w.aliasRoot(id))
			named := w.Symbol(root)
			useCounts[named]--
			work = append(work, w.Facts[named].Node)
			w.retire(root, w.SymbolOf(n.ImportEquals().Local))
		}
		w.eraseStatement(id)
	}
}

// retire makes a use in erased code count for nothing. A use must mean some symbol, so it gets the erased one:
//
//	import a = b.c; // no longer a use of b
func (w *walker) retire(id UseID, to scope.SymbolID) {
	use := &w.Uses[id]
	w.Scopes.References[id].Symbol, use.Outer, use.Role = to, use.Node, Implied|Declared
	delete(w.Properties, id)
}
