package emit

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
func (m *module) findCaptures() {
	if !m.HasText() {
		return
	}
	m.findGeneratedCaptures()
	if m.Kind != graph.ES {
		return
	}
	f := m.file
	for _, member := range m.Members {
		if member.Binding != link.NoBinding && f.Live.Keeps(m.id, m.Uses[member.Use].Start) {
			m.checkUse(f.placeOf(member.Binding).root, member.Binding, member.Use)
		}
	}

	// Most imports keep their spelling, or get one that the module has nowhere.
	var atRisk map[scope.SymbolID]*variable
	for _, record := range m.Imports {
		id := m.BindingOf(record.Symbol)
		if id == link.NoBinding || !f.Live.Bindings[id].IsLive {
			continue
		}
		place := f.placeOf(id)
		if place.root == nil || place.root.home != nil && place.root.home != f {
			continue // Only other files use it.
		}
		if (place.root.name != m.Name(record.Symbol) || place.path != "" && len(m.Evals) > 0) && m.mentions(place.root.name) {
			if atRisk == nil {
				atRisk = map[scope.SymbolID]*variable{}
			}
			atRisk[record.Symbol] = place.root
			place.root.captureIf(len(m.Evals) > 0) // The variables that an eval sees hide the file's.
		}
	}
	for use := analyze.UseID(0); atRisk != nil && int(use) < len(m.Uses); use++ {
		if v := atRisk[m.Symbol(use)]; v != nil {
			m.checkUse(v, m.BindingOf(m.Symbol(use)), use)
		}
	}
}

func (v *variable) captureIf(isCaptured bool) {
	if isCaptured {
		v.isCaptured.Store(true)
	}
}

func (m *module) mentions(name string) bool {
	_, found := m.Tree.Names.Lookup(name)
	return found
}

func (m *module) checkUse(v *variable, binding link.BindingID, use analyze.UseID) {
	if v != nil && !v.isCaptured.Load() {
		v.captureIf(m.captures(v.name, binding, m.Scopes.References[use].Scope, m.Uses[use].Start))
		for _, host := range m.Guests[use] {
			v.captureIf(m.captures(v.name, binding, host, m.Uses[use].Start))
		}
	}
}

// captures reports whether the module hides a top-level name of the file at a place.
func (m *module) captures(name string, binding link.BindingID, in scope.ID, at syntax.Pos) bool {
	id := m.Lookup(name, in)
	switch symbol := &m.Scopes.Symbols[id]; {
	case id == 0 || symbol.Scope == scope.Outside:
		return false
	case symbol.Scope != scope.Top:
		return true
	case symbol.Declaration == scope.Import:
		return len(m.Evals) > 0 && m.BindingOf(id) != binding
	case m.isWrapped:
		return true
	case symbol.Declaration == scope.FunctionName && m.BindingOf(id) != binding:
		// If it is renamed, it keeps its name for itself: var f$1 = function f() {…}
		return m.Tree.At(m.Facts[id].Node).Contains(syntax.Span{Start: at, End: at})
	}
	return false
}

// findGeneratedCaptures does the same for the variables that only generated code in the module names.
func (m *module) findGeneratedCaptures() {
	f := m.file
	avoid := func(v *variable) {
		if v != nil {
			v.captureIf(m.mentions(v.name))
		}
	}
	for i, target := range m.Targets {
		switch kind := m.Requests[i].Kind; {
		case target == graph.NoModule:
		case kind == analyze.Require && f.Modules[target].Kind == graph.External:
			avoid(f.handles[target])
		case kind == analyze.DynamicImport && f.importsObject(target):
			avoid(f.placeOf(f.NamespaceOf(target)).root)
		}
	}
	if !m.isWrapped || m.Kind != graph.ES {
		return
	}
	atTop := func(v *variable, binding link.BindingID) {
		v.captureIf(m.captures(v.name, binding, scope.Top, -1))
	}
	if m.Default != 0 && m.declares(m.Default, m.BindingOf(m.Default)) {
		atTop(&f.variables[m.BindingOf(m.Default)], link.NoBinding)
	}
	for _, id := range m.handles {
		atTop(f.handles[id], f.NamespaceOf(id))
	}
	m.eachForwarded(func(binding link.BindingID) { atTop(f.placeOf(binding).root, binding) })
}
