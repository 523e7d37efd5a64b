package render

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// findCaptures marks the file's variables whose own name would mean something
// else where the module uses them:
//
//	import { size as measure } from "./size.js";
//	const area = (size) => measure(size) ** 2; // cannot become size(size)
func (m *Module) findCaptures() {
	if m.Kind != graph.ES {
		return
	}
	s := m.scope
	if m.IsWrapped && m.Default != 0 && m.needsVariable(m.Default, m.BindingOf(m.Default)) {
		m.UseAtTop(&s.variables[m.BindingOf(m.Default)], link.NoBinding)
	}
	for _, member := range m.Members {
		if member.Binding != link.NoBinding && m.Keeps(m.Uses[member.Use].Start) {
			m.checkUse(s.Reference(member.Binding).Root, member.Binding, member.Use)
		}
	}
	atRisk := m.importsAtRisk()
	for use := analyze.UseID(0); atRisk != nil && int(use) < len(m.Uses); use++ {
		if v := atRisk[m.Symbol(use)]; v != nil {
			m.checkUse(v, m.BindingOf(m.Symbol(use)), use)
		}
	}
	for _, v := range atRisk {
		v.captureIf(len(m.Evals) > 0) // The variables that an eval sees hide the file's.
	}
}

// importsAtRisk returns the imports that get another name, which the module has somewhere. Most modules have none.
func (m *Module) importsAtRisk() (atRisk map[scope.SymbolID]*Variable) {
	s := m.scope
	for _, record := range m.Imports {
		id := m.BindingOf(record.Symbol)
		if id == link.NoBinding || !s.program.Live.Bindings[id].IsLive {
			continue
		}
		reference := s.Reference(id)
		root := reference.Root
		if root == nil || root.home != nil && root.home != s {
			continue // Only other files use it.
		}
		if (root.Name != m.Name(record.Symbol) || reference.Path != "" && len(m.Evals) > 0) && m.mentions(root.Name) {
			if atRisk == nil {
				atRisk = map[scope.SymbolID]*Variable{}
			}
			atRisk[record.Symbol] = root
		}
	}
	return atRisk
}

// UseAnywhere notes that generated code reads a variable in some scope of the module.
func (m *Module) UseAnywhere(v *Variable) {
	if v != nil {
		v.captureIf(m.mentions(v.Name))
	}
}

// UseAtTop notes that generated code reads a binding through a variable at the top level of a wrapped module.
func (m *Module) UseAtTop(v *Variable, binding link.BindingID) {
	v.captureIf(m.captures(v.Name, binding, scope.Top, -1))
}

func (v *Variable) captureIf(isCaptured bool) {
	if isCaptured {
		v.isCaptured.Store(true)
	}
}

func (m *Module) mentions(name string) bool {
	_, found := m.Tree.Names.Lookup(name)
	return found
}

func (m *Module) checkUse(v *Variable, binding link.BindingID, use analyze.UseID) {
	if v != nil && !v.isCaptured.Load() {
		v.captureIf(m.captures(v.Name, binding, m.Scopes.References[use].Scope, m.Uses[use].Start))
		for _, host := range m.MovedUses[use] {
			v.captureIf(m.captures(v.Name, binding, host, m.Uses[use].Start))
		}
	}
}

// captures reports whether the module hides a top-level name of the file at a place.
func (m *Module) captures(name string, binding link.BindingID, in scope.ID, at syntax.Pos) bool {
	id := m.Lookup(name, in)
	switch symbol := &m.Scopes.Symbols[id]; {
	case id == 0 || symbol.Scope == scope.Outside:
		return false
	case symbol.Scope != scope.Top:
		return true
	case symbol.Declaration == scope.Import:
		return len(m.Evals) > 0 && m.BindingOf(id) != binding
	case m.IsWrapped:
		return true
	case symbol.Declaration == scope.FunctionName && m.BindingOf(id) != binding:
		// If it is renamed, it keeps its name for itself: var f$1 = function f() {…}
		return m.Tree.At(m.Facts[id].Node).Contains(syntax.Span{Start: at, End: at})
	}
	return false
}
