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

	scopeBuilder scope.Builder
}

type outerDeclaration struct {
	name       string
	scope      syntax.Span
	isConstant bool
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
		h.outerDeclarations = append(h.outerDeclarations, outerDeclaration{h.nameOf(id), h.scopes[s.Scope].span, h.variables[id].isConstant})
	}
}

// guardOuterConstants makes the assignments to the constants of outer scopes throw.
func guardOuterConstants(lowered []*lowerer) {
	byName := map[string][]outerDeclaration{}
	for _, l := range lowered {
		for _, declaration := range l.outerDeclarations {
			if !slices.Contains(byName[declaration.name], declaration) {
				byName[declaration.name] = append(byName[declaration.name], declaration)
			}
		}
	}
	for _, l := range lowered {
		for _, write := range l.outerWrites {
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
