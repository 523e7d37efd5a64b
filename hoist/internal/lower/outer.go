package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// outerScopes holds what lowering block scope cannot settle in one top-level statement, because
// others share its scope: that of the file, or of a function that was cut into units.
type outerScopes struct {
	// topScope is the one that the unit's statements stand in.
	topScope syntax.Span
	// outerNames holds the names that are declared in such scopes, or nowhere.
	outerNames        map[string]bool
	outerDeclarations []outerDeclaration
	// outerWrites holds the Identifiers that assign to those names.
	outerWrites []nodeID
	// directUses holds those that run in such a scope itself, and not in an inner function.
	directUses []directUse

	scopeBuilder scope.Builder
}

type outerDeclaration struct {
	name       string
	scope      syntax.Span
	isConstant bool
	// deadUntil is where a let or a const is declared, and 0 for any other.
	deadUntil syntax.Pos
}

type directUse struct {
	node  nodeID
	scope syntax.Span
}

func (h *hoister) noteOuterName(id scope.SymbolID) {
	s := &h.table.Symbols[id]
	if !h.isOuter(s) && (s.Declaration != scope.OwnName || !h.scopes[h.home(s.Scope)].isOuter) {
		return
	}
	if h.outerNames == nil {
		h.outerNames = map[string]bool{}
	}
	h.outerNames[h.nameOf(id)] = true
	if s.Declaration != scope.Global && s.Declaration != scope.OwnName {
		declaration := outerDeclaration{name: h.nameOf(id), scope: h.scopes[s.Scope].span, isConstant: h.variables[id].isConstant}
		if s.Declaration == scope.Let || s.Declaration == scope.Const {
			declaration.deadUntil = h.At(h.occurrences[h.variables[id].initialization].node).Start
		}
		h.outerDeclarations = append(h.outerDeclarations, declaration)
	}
}

// guardOuterVariables makes those uses of the variables of outer scopes throw that come too early, or assign to a constant.
func guardOuterVariables(lowered []*lowerer) {
	byName := map[string][]outerDeclaration{}
	for _, l := range lowered {
		for _, declaration := range l.outerDeclarations {
			if !slices.Contains(byName[declaration.name], declaration) {
				byName[declaration.name] = append(byName[declaration.name], declaration)
			}
		}
	}
	for _, l := range lowered {
		for _, use := range l.directUses {
			isAhead := func(d outerDeclaration) bool { return d.scope == use.scope && l.At(use.node).Start < d.deadUntil }
			if name := l.StringValue(use.node); slices.ContainsFunc(byName[name], isAhead) {
				l.Nodes = slices.Grow(l.Nodes, 16)
				l.guardDeadZone(use.node, name)
			}
		}
		for _, write := range l.outerWrites {
			if l.Kind(write) != syntax.Identifier { // It throws already.
				continue
			}
			innermost := outerDeclaration{scope: wholeFile}
			for _, declaration := range byName[l.StringValue(write)] {
				if declaration.scope.Contains(l.At(write).Span) && innermost.scope.Contains(declaration.scope) {
					innermost = declaration
				}
			}
			if innermost.isConstant {
				l.Nodes = slices.Grow(l.Nodes, 16)
				l.guardConstant(write)
			}
		}
	}
}
