package link

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// An Export is a name and its binding.
type Export struct {
	Name    string
	Binding BindingID
}

// Exports is all that a module exports.
type Exports struct {
	// Named is in the order of a namespace's keys.
	Named []Export
	// Stars holds the external and CommonJS modules that add more at run time.
	Stars []graph.ModuleID
	// Fallbacks holds the objects whose properties are synthetic exports. A namespace has those too, but a file does not.
	Fallbacks []BindingID
}

// IsOpen reports whether a namespace gets more names at run time.
func (e *Exports) IsOpen() bool { return len(e.Stars)+len(e.Fallbacks) > 0 }

// StarSources returns the objects that those names come from.
func (p *Program) StarSources(exports *Exports) (sources []BindingID) {
	for _, star := range exports.Stars {
		sources = append(sources, p.NamespaceOf(star))
	}
	return append(sources, exports.Fallbacks...)
}

// Exports returns what a module's namespace holds. It is safe for concurrent
// use, and adds no bindings that linking has not made.
func (p *Program) Exports(module graph.ModuleID) *Exports {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	m := &p.Modules[module]
	if m.exports == nil {
		named, stars := p.resolver.Exports(int(module))
		m.exports = &Exports{Named: make([]Export, 0, len(named))}
		var hidden []string
		for _, star := range stars {
			if synthetic := p.syntheticAt(star); synthetic != nil {
				m.exports.Fallbacks = append(m.exports.Fallbacks, synthetic.fallback)
				hidden = append(hidden, p.Modules[synthetic.module].SyntheticExports)
			} else if star < len(p.Modules) {
				m.exports.Stars = append(m.exports.Stars, graph.ModuleID(star))
			}
		}
		for _, export := range named {
			isHidden := export.Name != "default" && slices.Contains(hidden, export.Name)
			if binding := p.bindingFor(export.Target); binding != NoBinding && !p.Bindings[binding].isType && !isHidden {
				m.exports.Named = append(m.exports.Named, Export{export.Name, binding})
			}
		}
	}
	return m.exports
}

// PublicExports returns what a file that stands for a module must export. A
// file's names are fixed before it runs, so those of CommonJS modules are the
// ones that can be detected in their text, as in Node.
func (p *Program) PublicExports(module graph.ModuleID) *Exports {
	if public := p.Modules[module].public; public != nil {
		return public
	}
	return p.Exports(module)
}

// bindPublicExports makes the bindings for PublicExports of the modules that may get a file.
func (p *Program) bindPublicExports() {
	p.dropUnwantedExports()
	if !slices.ContainsFunc(p.Modules, func(m Module) bool { return m.Kind == graph.CommonJS }) {
		return
	}
	for _, entry := range p.Entries {
		p.bindPublic(entry.Module)
	}
	for id := range p.Modules {
		for _, target := range p.Modules[id].DynamicImports() {
			p.bindPublic(target)
		}
	}
}

// dropUnwantedExports leaves the entries with no exports that need keep none, unless something else wants them.
func (p *Program) dropUnwantedExports() {
	isUnwanted := map[graph.ModuleID]bool{}
	for _, entry := range p.Entries {
		if soFar, isListed := isUnwanted[entry.Module]; soFar || !isListed {
			isUnwanted[entry.Module] = entry.Signature == graph.SignatureNone
		}
	}
	for id := range p.Modules {
		for _, target := range p.Modules[id].DynamicImports() {
			delete(isUnwanted, target)
		}
	}
	for id, drops := range isUnwanted {
		if drops {
			p.Modules[id].public = new(Exports)
		}
	}
}

func (p *Program) bindPublic(module graph.ModuleID) {
	m := &p.Modules[module]
	if m.public != nil || m.Kind == graph.External {
		return
	}
	exports := p.Exports(module)
	m.public = &Exports{Named: slices.Clone(exports.Named), Stars: exports.Stars, Fallbacks: exports.Fallbacks}
	seen := map[string]bool{}
	for _, export := range exports.Named {
		seen[export.Name] = true
	}
	add := func(source graph.ModuleID, names ...string) {
		for _, name := range names {
			if !seen[name] {
				seen[name] = true
				binding := p.bindingFor(namespace.Target{Kind: namespace.Named, Module: int(source), Name: name})
				m.public.Named = append(m.public.Named, Export{name, binding})
			}
		}
	}
	sources := exports.Stars
	if m.Kind != graph.ES {
		add(module, "default")
		sources = []graph.ModuleID{module}
	}
	seen["default"], seen["__esModule"] = true, true
	for _, source := range sources {
		add(source, p.detectedExports(source, map[graph.ModuleID]bool{})...)
	}
}

// DetectedGetters returns the names that a CommonJS module is seen to export, and may have getters for.
func (p *Program) DetectedGetters(module graph.ModuleID) []string {
	visited := map[graph.ModuleID]bool{}
	names := p.detectedExports(module, visited)
	for id := range visited {
		if m := &p.Modules[id]; m.Kind == graph.CommonJS {
			if _, hasGetters := m.Tree.Names.Lookup("get"); hasGetters {
				return slices.DeleteFunc(names, func(name string) bool { return name == "default" || name == "__esModule" })
			}
		}
	}
	return nil
}

// detectedExports returns the names that a CommonJS module is seen to export.
func (p *Program) detectedExports(module graph.ModuleID, visited map[graph.ModuleID]bool) []string {
	if module == graph.NoModule || visited[module] {
		return nil
	}
	visited[module] = true
	switch m := &p.Modules[module]; m.Kind {
	case graph.Interop:
		return p.detectedExports(m.Targets[0], visited)
	case graph.CommonJS:
		names, forwarded := m.CommonJSExports()
		for _, request := range forwarded {
			names = append(names, p.detectedExports(m.Targets[request], visited)...)
		}
		return names
	}
	return nil
}
