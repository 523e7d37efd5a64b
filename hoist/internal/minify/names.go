package minify

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// findSharedVariables marks what other code can reach by name: other scripts,
// importers, Node, a direct eval, the object of a "with", and the verbatim text.
func (f *file) findSharedVariables() {
	scopes := f.Scopes.Scopes
	isOpen := make([]bool, len(scopes))
	isOpen[scope.Outside] = true
	isOpen[scope.Top] = f.Goal == Script || f.Goal == Universal
	for _, call := range f.Evals {
		callee := f.UseOf(f.Tree.Unwrap(f.at(call).A))
		for id := f.Scopes.References[callee].Scope; !isOpen[id]; id = scopes[id].Parent {
			isOpen[id] = true
		}
	}
	if f.Tree.FirstSloppy != nil {
		f.shareThroughWith()
	}

	isWord := make(map[string]bool)
	for _, span := range f.Verbatim {
		for word := range strings.FieldsFuncSeq(f.code[span.Start:span.End], func(r rune) bool { return !syntax.IsIdentifierPart(r) }) {
			isWord[word] = true
			f.reserved = append(f.reserved, word)
		}
	}

	for id := scope.SymbolID(1); int(id) < len(f.variables); id++ {
		symbol := &f.Scopes.Symbols[id]
		if isOpen[symbol.Scope] || f.isImplicit(symbol) || len(isWord) > 0 && isWord[f.Name(id)] && f.holdsVerbatim(symbol.Scope) {
			f.share(id)
		}
		if symbol.Tied != 0 {
			f.share(id)
			f.share(symbol.Tied)
		}
	}
	for _, statement := range f.list(f.Tree.Body) {
		if statement.Kind == syntax.ExportDecl {
			f.EachBoundName(statement.A, func(name nodeID) { f.share(f.symbol(name)) })
		}
	}
}

// shareThroughWith marks the outer variables that the body of a "with" names, since each may mean a property.
func (f *file) shareThroughWith() {
	for i := range f.parsed {
		if f.parsed[i].Kind != syntax.With {
			continue
		}
		body := f.at(f.parsed[i].B).Span
		for use, end := f.UsesIn(body); use < end; use++ {
			if symbol := f.Symbol(use); !body.Contains(f.at(f.ScopeNodes[f.Scopes.Symbols[symbol].Scope]).Span) {
				f.share(symbol)
			}
		}
	}
}

func (f *file) share(id scope.SymbolID) {
	f.variables[id].isShared, f.variables[id].keepsName = true, true
}

// isImplicit reports whether a symbol's name means something even with no declaration.
func (f *file) isImplicit(symbol *scope.Symbol) bool {
	switch syntax.Name(symbol.Name) {
	case syntax.NameArguments, syntax.NameEval:
		return true
	case syntax.NameExports:
		// Node finds the exports of a UMD factory by this spelling.
		if f.Goal == Universal && f.Scopes.Scopes[symbol.Scope].Parent == scope.Top {
			return true
		}
		fallthrough
	case syntax.NameModule, syntax.NameRequire, syntax.NameFilename, syntax.NameDirname:
		return f.Goal == CommonJS && symbol.Scope == scope.Top
	}
	return false
}

func (f *file) holdsVerbatim(id scope.ID) bool {
	for _, span := range f.Verbatim {
		if id == scope.Top || f.at(f.ScopeNodes[id]).Contains(span) {
			return true
		}
	}
	return false
}

// shortenNames names the variables that are left in the tree, the private members and the labels.
func (f *file) shortenNames() {
	f.names = rename.Short(f.Scopes, rename.ShortOptions{
		Spell:    f.spell,
		Keep:     func(id scope.SymbolID) bool { return f.variables[id].keepsName },
		Reserved: f.reserved,
	})
	f.labels.shorten(f.spell, false)
	f.privates.shorten(func(name scope.Name) string { return f.spell(name)[len("#"):] }, len(f.Evals) > 0)
}

func (f *file) spell(name scope.Name) string { return f.Tree.Names.Text(syntax.Name(name)) }

// A nameSpace binds and shortens names that are no variables: labels, or private names.
type nameSpace struct {
	scope.Builder
	// isRead reports, by reference, that it takes a value and does not call it.
	isRead []bool
	// functions holds the symbols that a function is named after.
	functions []scope.SymbolID

	table *scope.Table
	names []string
}

// refer records an occurrence of a name.
func (s *nameSpace) refer(n *node, isRead bool) {
	n.B = nodeID(len(s.isRead))
	s.Refer(scope.Name(n.Name()))
	s.isRead = append(s.isRead, isRead)
}

// declare declares a name in the current scope.
func (s *nameSpace) declare(n *node, namesFunction bool) {
	if symbol, _ := s.Declare(scope.Name(n.Name()), scope.Let); namesFunction {
		s.functions = append(s.functions, symbol)
	}
	s.refer(n, false)
}

// shorten chooses the names. A method that is handed out keeps its own, which shows.
func (s *nameSpace) shorten(spell func(scope.Name) string, keepAll bool) {
	s.table = s.Finish()
	isRead, isKept := make([]bool, len(s.table.Symbols)), make([]bool, len(s.table.Symbols))
	for i, reference := range s.table.References {
		isRead[reference.Symbol] = isRead[reference.Symbol] || s.isRead[i]
	}
	for _, symbol := range s.functions {
		isKept[symbol] = isRead[symbol]
	}
	s.names = rename.Short(s.table, rename.ShortOptions{Spell: spell, Keep: func(id scope.SymbolID) bool { return keepAll || isKept[id] }})
}

func (s *nameSpace) nameOf(n *node) string { return s.names[s.table.References[n.B].Symbol] }
