// Package eval answers three questions about code without running it: what an
// expression is worth, whether running it can be seen, and whether a variable
// has its value by the time that it is read.
//
// It looks at one module, and follows no calls. A caller that knows more, such
// as the values of imports, supplies that through the hooks of an [Evaluator].
// Package shake/dryrun is the deep tier, for top-level code that is beyond this one.
package eval

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// Code is a tree whose names are bound. Package analyze makes it.
type Code struct {
	Tree *syntax.Tree
	// Scopes has a reference for each Identifier that is no import specifier.
	Scopes *scope.Table
	// Facts runs parallel to Scopes.Symbols, and ScopeNodes to Scopes.Scopes.
	Facts      []Fact
	ScopeNodes []syntax.NodeID
	// Default is the variable behind an "export default" that declares no name.
	Default scope.SymbolID
	// Defined holds the expressions that the output replaces.
	Defined map[syntax.NodeID]*Define
}

// A Fact describes a symbol.
type Fact struct {
	// Node declares it first: a Declarator, function, class, Catch, import
	// specifier or ExportDefault. For a parameter it is the function.
	Node syntax.NodeID
	// Import indexes the module's imports, if the symbol is one.
	Import int32
	// Reassigned reports that something besides one declaration can write to it.
	Reassigned bool
	// Renamed reports that the output gives it another name than the source has.
	Renamed bool
}

// A Define is what is written for an expression: the value of a define, or of a member of a const enum.
type Define struct {
	// Text is the new expression, in parentheses unless it is safe anywhere.
	Text  string
	Value Value
	// IsLiteral reports that its effect is [Literal].
	IsLiteral bool
	// Globals are the names that it reads.
	Globals []string
}

// SymbolOf returns the symbol that an Identifier means.
func (c *Code) SymbolOf(identifier syntax.NodeID) scope.SymbolID {
	return c.Scopes.References[c.Tree.Identifier(identifier).Reference].Symbol
}

// IsGlobal reports whether a node is the given name, and no declaration binds it.
func (c *Code) IsGlobal(id syntax.NodeID, name syntax.Name) bool {
	n := c.Tree.At(id)
	return n.Kind == syntax.Identifier && n.Name() == name && c.Scopes.Symbols[c.SymbolOf(id)].Scope == scope.Outside
}

// ValueOf returns the function, class or expression that a symbol is declared
// as, without parentheses. For a parameter or a name in a pattern it returns [syntax.None].
func (c *Code) ValueOf(symbol scope.SymbolID) syntax.NodeID {
	if c.Scopes.Symbols[symbol].Declaration == scope.Parameter {
		return syntax.None
	}
	id := c.Facts[symbol].Node
	switch n := c.Tree.At(id); n.Kind {
	case syntax.FunctionDecl, syntax.ClassDecl, syntax.FunctionExpr, syntax.ClassExpr:
		return id
	case syntax.ExportDefault:
		return c.Tree.Unwrap(n.Export().Value)
	case syntax.Declarator:
		if declarator := n.Declarator(); c.Tree.Kind(declarator.Target) == syntax.Identifier {
			return c.Tree.Unwrap(declarator.Value)
		}
	}
	return syntax.None
}

// HasPlainMembers reports whether a class has no decorator, computed key, static
// field or static block, so that defining its members runs no code. The binder flags the others.
func (c *Code) HasPlainMembers(class syntax.NodeID) bool {
	n := c.Tree.Class(class)
	return n.Op != syntax.Decorated && !c.Tree.At(n.Body).Is(syntax.Static)
}
