package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// placeExports moves exports from a list to their declarations, where that is
// shorter. Then a name that has to stay is written only once:
//
//	function area() {} export { area };  →  export function area() {}
func (f *file) placeExports() {
	canMove := make([]bool, len(f.variables))
	for _, statement := range f.list(f.Tree.Body) {
		switch {
		case statement.Kind == syntax.FunctionDecl, statement.Kind == syntax.ClassDecl:
			canMove[f.symbol(statement.A)] = true
		case statement.Kind == syntax.Variables && statement.Op != syntax.Using:
			for id, declarator := range f.list(statement.A) {
				if symbol := f.symbol(declarator.A); symbol != 0 && f.Facts[symbol].Node == id {
					canMove[symbol] = true
				}
			}
		}
	}
	for _, statement := range f.list(f.Tree.Body) {
		if statement.Kind != syntax.ExportList || statement.B != none {
			continue
		}
		var rest []nodeID
		for id, specifier := range f.list(statement.A) {
			symbol := f.symbol(specifier.A)
			v := &f.variables[symbol]
			if canMove[symbol] && !v.isExportedInPlace && f.Name(symbol) == f.Tree.StringValue(specifier.B) && (v.keepsName || f.isSeldomUsed(symbol)) {
				v.isExportedInPlace, v.keepsName = true, true
			} else {
				rest = append(rest, id)
			}
		}
		if len(rest) == 0 && statement.A != none {
			statement.Kind = syntax.Empty
		}
		statement.A = f.link(rest)
	}
}

// isSeldomUsed reports whether an exported variable costs less under its own
// name than with a second one. Repeats compress well, so the bound is generous.
func (f *file) isSeldomUsed(symbol scope.SymbolID) bool {
	return int(f.variables[symbol].uses-2)*(len(f.Name(symbol))-2) <= 100
}
