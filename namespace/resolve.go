// Package namespace answers what a module's exports are, as ECMA-262's
// ResolveExport and GetExportedNames do, and writes the frozen object of
// getters that stands for a module namespace in a flat bundle.
package namespace

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// A Module is the export statements of one module. Modules refer to each other
// by their index in the slice given to [NewResolver].
type Module struct {
	// Exports must be sorted by name, as [strings.Compare] has it.
	Exports []Export
	// Stars holds the target of each "export *".
	Stars []int
	// Opaque marks a module whose exports are known only at run time.
	Opaque bool
}

// An Export is a name and what it stands for.
type Export struct {
	Name   string
	Target Target
}

// A Target is something that can be exported. Targets are comparable.
type Target struct {
	Kind   Kind
	Module int
	// Variable is any number that tells a module's variables apart.
	Variable int
	// Name is set for the kind Named.
	Name string
}

// A Kind says what a [Target] is.
type Kind uint8

const (
	// Missing is the result for a name that is not exported, or only in a cycle of re-exports.
	Missing Kind = iota
	// Ambiguous is the result for a name that two "export *" give different targets.
	Ambiguous
	// Variable is a variable of Module.
	Variable
	// Whole is the namespace of Module.
	Whole
	// Named is the export Name of Module. As a result, it can be found only at
	// run time: Module is opaque, or has "export *" from several that are.
	Named
)

// A Resolver resolves exports, and remembers its results. It is not safe for concurrent use.
type Resolver struct {
	modules []Module
	states  []state
	// cycles counts the times that a look-up has met itself. A result that was
	// found while it went up may be partial, so it is not remembered.
	cycles int
	// walks numbers the walks over "export *", for marking visited modules.
	walks int
}

type state struct {
	reexports []reexport // parallel to Exports
	starred   map[string]Target
	index     *starIndex
	walk      int
}

type reexport struct {
	target         Target
	active, isDone bool
}

// A starIndex lists the modules that export each name, among those that a
// module reaches by "export *". It keeps a wide barrel from being quadratic.
type starIndex struct {
	exporters map[string][]int
	opaque    []int
}

// lookupsBeforeIndex keeps a long chain of barrels from being indexed at every link.
const lookupsBeforeIndex = 4

// NewResolver returns a resolver for the modules, which must not change afterwards.
func NewResolver(modules []Module) *Resolver {
	return &Resolver{modules: modules, states: make([]state, len(modules))}
}

// Resolve returns what an export of a module stands for in the end.
func (r *Resolver) Resolve(module int, name string) Target {
	m := &r.modules[module]
	if m.Opaque {
		return Target{Kind: Named, Module: module, Name: name}
	}
	if i, found := m.find(name); found {
		return r.follow(module, i)
	}
	if name == "default" || len(m.Stars) == 0 {
		return Target{}
	}

	s := &r.states[module]
	target, known := s.starred[name]
	if !known {
		cycles := r.cycles
		target = r.resolveStars(module, name)
		if s.starred == nil {
			s.starred = map[string]Target{}
		}
		if r.cycles == cycles {
			s.starred[name] = target
		}
	}
	return target
}

func (m *Module) find(name string) (int, bool) {
	low, high := 0, len(m.Exports)
	for low < high {
		if middle := (low + high) / 2; m.Exports[middle].Name < name {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(m.Exports) && m.Exports[low].Name == name
}

// follow resolves one of a module's own export statements.
func (r *Resolver) follow(module, export int) Target {
	target := r.modules[module].Exports[export].Target
	if target.Kind != Named {
		return target
	}
	s := &r.states[module]
	if s.reexports == nil {
		s.reexports = make([]reexport, len(r.modules[module].Exports))
	}
	f := &s.reexports[export]
	if f.active {
		r.cycles++
		return Target{}
	}
	if !f.isDone {
		cycles := r.cycles
		f.active = true
		f.target = r.Resolve(target.Module, target.Name)
		f.active, f.isDone = false, r.cycles == cycles
	}
	return f.target
}

func (r *Resolver) resolveStars(module int, name string) Target {
	exporters, opaque := r.exporters(module, name)
	var found Target
	for _, exporter := range exporters {
		switch target := r.Resolve(exporter, name); {
		case target.Kind == Missing:
		case found.Kind == Missing:
			found = target
		case target != found:
			return Target{Kind: Ambiguous}
		}
	}
	switch {
	case found.Kind != Missing || len(opaque) == 0:
		return found
	case len(opaque) == 1:
		return Target{Kind: Named, Module: opaque[0], Name: name}
	}
	return Target{Kind: Named, Module: module, Name: name}
}

// exporters returns the modules whose export of a name reaches a module through
// "export *", and the opaque modules that may have one.
func (r *Resolver) exporters(module int, name string) (exporters, opaque []int) {
	if s := &r.states[module]; s.index != nil || len(s.starred) >= lookupsBeforeIndex {
		// One of several may hide another, which only the walk can tell:
		//
		//	export * from "./b.js"; export const x = 1; // hides the x of b.js
		if index := r.index(module); len(index.exporters[name]) <= 1 {
			return index.exporters[name], index.opaque
		}
	}
	r.walkStars(module, func(id int) bool {
		_, isOwn := r.modules[id].find(name)
		switch {
		case r.modules[id].Opaque:
			opaque = append(opaque, id)
			return !isOwn
		case isOwn || r.states[id].starred[name].Kind == Variable:
			exporters = append(exporters, id)
			return false
		}
		return true
	})
	return exporters, opaque
}

func (r *Resolver) index(module int) *starIndex {
	if r.states[module].index == nil {
		index := &starIndex{exporters: map[string][]int{}}
		r.walkStars(module, func(id int) bool {
			if r.modules[id].Opaque {
				index.opaque = append(index.opaque, id)
			}
			for _, export := range r.modules[id].Exports {
				index.exporters[export.Name] = append(index.exporters[export.Name], id)
			}
			return true
		})
		r.states[module].index = index
	}
	return r.states[module].index
}

// walkStars visits each module that root reaches by "export *" once, in source
// order, and goes on below it if visit returns true.
func (r *Resolver) walkStars(root int, visit func(module int) bool) {
	r.walks++
	for stack := []int{root}; len(stack) > 0; {
		id := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if r.states[id].walk == r.walks {
			continue
		}
		r.states[id].walk = r.walks
		if id == root || visit(id) {
			for _, star := range slices.Backward(r.modules[id].Stars) {
				stack = append(stack, star)
			}
		}
	}
}

// Exports returns the properties of a module's namespace, resolved and in the
// order of its keys, and the opaque modules that add more at run time.
func (r *Resolver) Exports(module int) (exports []Export, opaque []int) {
	m := &r.modules[module]
	add := func(name string, target Target) {
		if target.Kind != Missing && target.Kind != Ambiguous {
			exports = append(exports, Export{name, target})
		}
	}
	exports = make([]Export, 0, len(m.Exports))
	for i, export := range m.Exports {
		add(export.Name, r.follow(module, i))
	}
	if len(m.Stars) > 0 {
		index := r.index(module)
		opaque = index.opaque
		for name := range index.exporters {
			if _, isHidden := m.find(name); !isHidden && name != "default" {
				add(name, r.resolveStars(module, name))
			}
		}
	}
	slices.SortFunc(exports, func(a, b Export) int { return compareKeys(a.Name, b.Name) })
	return exports, opaque
}

// compareKeys orders by UTF-16 code unit. That differs from the order of UTF-8
// only where a character above U+FFFF, which starts with 0xF0 or more, is involved.
func compareKeys(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			if max(a[i], b[i]) >= 0xF0 {
				return slices.Compare(utf16.Encode([]rune(a[i:])), utf16.Encode([]rune(b[i:])))
			}
			break
		}
	}
	return strings.Compare(a, b)
}
