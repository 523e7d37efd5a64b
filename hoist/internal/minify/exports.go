package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// surveyExports marks the variables that are exported, and those whose declaration could do that.
func (u *Unit) surveyExports() {
	if !u.Tree.IsModule {
		return
	}
	for id, statement := range u.Tree.List(u.Tree.Body) {
		if u.isStub(id) {
			continue
		}
		switch statement.Kind {
		case syntax.FunctionDecl, syntax.ClassDecl:
			u.variable(u.NameOf(id)).marks |= canTakeExport
		case syntax.Variables:
			for id, declarator := range u.Tree.List(statement.Variables().Declarators) {
				if symbol := u.symbol(declarator.Declarator().Target); symbol != 0 && u.Facts[symbol].Node == id && statement.Op != syntax.Using {
					u.variables[symbol].marks |= canTakeExport
				}
			}
		case syntax.ExportDecl:
			u.EachBoundName(statement.Export().Value, func(name nodeID) { u.share(u.symbol(name)) })
		case syntax.ExportDefault:
			u.surveyDefault(statement.Export().Value)
		case syntax.ExportList:
			for _, specifier := range u.Tree.List(statement.ExportList().Specifiers) {
				u.surveySpecifier(specifier.ExportNamed())
			}
		}
	}
}

func (u *Unit) surveyDefault(value nodeID) {
	name := u.symbol(u.NameOf(value))
	if symbol := max(name, u.Default); symbol != 0 {
		u.variables[symbol].marks |= isExported | escapes
	}
	if u.kind(value) == syntax.ClassDecl && name != 0 && !u.NoKeepNames {
		u.variables[name].marks |= keepsName // It has no room for an alias.
	}
}

func (u *Unit) surveySpecifier(specifier *syntax.ExportNamedView) {
	if symbol := u.symbol(specifier.Local); symbol != 0 {
		u.variables[symbol].marks |= isExported
		if u.Name(symbol) == u.Tree.StringValue(specifier.Exported) {
			u.variables[symbol].marks |= isExportedByName
		}
	}
}

// placeExports decides which exports move from the list to their declarations.
// Then a name that has to stay is written only once:
//
//	function area() {} export { area };  →  export function area() {}
func (u *Unit) placeExports() {
	for _, symbol := range u.Scopes.TopLevel {
		v := &u.variables[symbol]
		isRedeclared := v.has(isReassigned) && u.Scopes.Symbols[symbol].Declaration == scope.Var && len(u.runs) > 0 // perhaps in two units
		if v.has(canTakeExport) && v.has(isExportedByName) && !isRedeclared && (v.has(keepsName) || u.isSeldomUsed(symbol)) {
			v.marks |= takesExport | keepsName
		}
	}
}

// isSeldomUsed reports whether an exported variable costs less under its own
// name than with a second one. Repeats compress well, so the bound is generous.
func (u *Unit) isSeldomUsed(symbol scope.SymbolID) bool {
	return int(u.variables[symbol].uses-2)*(len(u.Name(symbol))-2) <= 50
}

// exportList takes the exports that have moved out of a list, and reports whether anything is left to say.
func (s *simplifier) exportList(n *syntax.ExportListView) bool {
	if n.Source != none || n.Specifiers == none {
		return true
	}
	bottom := len(s.stack)
	for id, specifier := range s.list(n.Specifiers) {
		local, exported := specifier.ExportNamed().Local, specifier.ExportNamed().Exported
		if !s.variable(local).has(takesExport) || s.Tree.StringValue(local) != s.Tree.StringValue(exported) {
			s.stack = append(s.stack, id)
		}
	}
	n.Specifiers = s.popList(bottom)
	return n.Specifiers != none
}

// exported puts "export" before a statement, if that is where the export of the name that a node declares goes.
func (s *simplifier) exported(statement, declaration, name nodeID) nodeID {
	if symbol := s.symbol(name); s.variables[symbol].has(takesExport) && s.Facts[symbol].Node == declaration {
		return s.around(statement, syntax.NewExport(syntax.ExportDecl, statement))
	}
	return statement
}
