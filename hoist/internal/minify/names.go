package minify

import (
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// localLetters are left to the local variables of the runs. They are the first that [rename.Short] gives out.
const localLetters = "etnrisoaclufdhpmgv"

// longestShortName is as long as a new name gets, in any file.
const longestShortName = 6

// shortenNames names the variables that are left in the tree, the private members and the labels.
func (u *Unit) shortenNames() {
	options := rename.ShortOptions{
		Spell:    u.spell,
		Keep:     func(id scope.SymbolID) bool { return u.variables[id].has(keepsName) },
		Reserved: slices.Collect(maps.Keys(u.verbatimWords)),
	}
	switch {
	case u.isRun:
		for _, link := range u.links {
			u.Scopes.Symbols[link.symbol].Name = -scope.Name(link.outer)
			u.variables[link.symbol].marks |= keepsName
		}
	case len(u.runs) > 0:
		options.Reserved = append(options.Reserved, u.namesOfRuns()...)
		options.Uses = func(id scope.SymbolID) int { return int(u.variables[id].uses) }
	}
	u.names = rename.Short(u.Scopes, options)
	u.labels.shorten(u.spell, "", false)
	u.privates.shorten(u.spell, "#", len(u.Evals) > 0)
}

// namesOfRuns returns the short names that the runs keep or want for their inner variables, which would hide an outer one.
func (f *File) namesOfRuns() []string {
	names := strings.Split(localLetters, "")
	for _, run := range f.runs {
		names = append(names, run.keptNames...)
	}
	return names
}

// findKeptNames notes a run's part of [File.namesOfRuns].
func (u *Unit) findKeptNames() {
	for id := range scope.SymbolID(len(u.variables)) {
		if u.variables[id].has(keepsName) && u.Scopes.Symbols[id].Scope > scope.Top && len(u.Name(id)) <= longestShortName {
			u.keptNames = append(u.keptNames, u.Name(id))
		}
	}
}

// spell returns the text of a name. A negative one stands for the new name of a symbol of the root.
func (u *Unit) spell(name scope.Name) string {
	if name < 0 {
		return u.root.names[-name]
	}
	return u.Tree.Names.Text(syntax.Name(name))
}

// unbound is the reference of an Identifier that keeps its name, whatever becomes of the variable.
const unbound = -1

// nameOf returns the new name of an Identifier, a PrivateName or a label.
func (u *Unit) nameOf(n *syntax.IdentifierView) string {
	switch {
	case n.Kind == syntax.PrivateName:
		return u.privates.nameOf(n)
	case n.Kind == syntax.PropertyName:
		return u.labels.nameOf(n)
	case n.Reference == unbound:
		return u.Tree.Names.Text(n.Name)
	}
	return u.names[u.Scopes.References[n.Reference].Symbol]
}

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
func (s *nameSpace) refer(n *syntax.IdentifierView, isRead bool) {
	n.Reference = int32(len(s.isRead))
	s.Refer(scope.Name(n.Name))
	s.isRead = append(s.isRead, isRead)
}

// declare declares a name in the current scope.
func (s *nameSpace) declare(n *syntax.IdentifierView, namesFunction bool) {
	if symbol, _ := s.Declare(scope.Name(n.Name), scope.Let); namesFunction {
		s.functions = append(s.functions, symbol)
	}
	s.refer(n, false)
}

// shorten chooses the names, which all start with a prefix. A method that is handed out keeps its own, which shows.
func (s *nameSpace) shorten(spell func(scope.Name) string, prefix string, keepAll bool) {
	if len(s.isRead) == 0 {
		return
	}
	s.table = s.Finish()
	isRead, isKept := make([]bool, len(s.table.Symbols)), make([]bool, len(s.table.Symbols))
	for i, reference := range s.table.References {
		isRead[reference.Symbol] = isRead[reference.Symbol] || s.isRead[i]
	}
	for _, symbol := range s.functions {
		isKept[symbol] = isRead[symbol]
	}
	s.names = rename.Short(s.table, rename.ShortOptions{
		Spell: func(name scope.Name) string { return spell(name)[len(prefix):] },
		Keep:  func(id scope.SymbolID) bool { return keepAll || isKept[id] },
	})
	for i := range s.names {
		s.names[i] = prefix + s.names[i]
	}
}

func (s *nameSpace) nameOf(n *syntax.IdentifierView) string {
	return s.names[s.table.References[n.Reference].Symbol]
}
