package link

import (
	"fmt"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
	"github.com/feopack-flat/feopack-flat/scope"
)

// declareBindings gives every top-level variable and every namespace its
// binding, and tells the resolver what each module exports.
func (p *Program) declareBindings() {
	var slots, variables, exportCount int
	for id := range p.Modules {
		if m := &p.Modules[id]; m.Kind == graph.ES {
			slots += len(m.Scopes.TopLevel)
			variables += len(m.Scopes.TopLevel) - len(m.Imports)
			exportCount += len(m.Info.Exports)
		}
	}
	p.Bindings = make([]Binding, 1, 1+variables+len(p.Modules))
	bound, exports := make([]BindingID, slots), make([]namespace.Export, exportCount)

	// The extra module stands for those that failed to load: any import of it is fine.
	modules := make([]namespace.Module, len(p.Modules)+1)
	for id := range modules {
		if id == len(p.Modules) || p.Modules[id].Kind != graph.ES {
			modules[id].Opaque = true
			continue
		}
		m := &p.Modules[id]
		m.Bound, bound = bound[:len(m.Scopes.TopLevel)], bound[len(m.Scopes.TopLevel):]
		for slot, symbol := range m.Scopes.TopLevel {
			if m.Scopes.Symbols[symbol].Declaration != scope.Import {
				m.Bound[slot] = p.add(Binding{Kind: Variable, Module: graph.ModuleID(id), Symbol: symbol})
			}
		}
		modules[id].Exports, exports = exports[:len(m.Info.Exports)], exports[len(m.Info.Exports):]
		p.describeExports(m, &modules[id])
		m.exportStatements = modules[id].Exports
	}

	p.namespaces = BindingID(len(p.Bindings))
	for id := range p.Modules {
		p.add(Binding{Kind: Namespace, Module: graph.ModuleID(id)})
	}
	p.described = p.addSynthetics(modules)
	p.resolver = namespace.NewResolver(p.described)
}

func (p *Program) add(binding Binding) BindingID {
	p.Bindings = append(p.Bindings, binding)
	return BindingID(len(p.Bindings) - 1)
}

func (p *Program) describeExports(m *Module, description *namespace.Module) {
	for i := range m.Info.Exports {
		export := &m.Info.Exports[i]
		if export.From.Request != analyze.NoRequest {
			description.Exports[i] = namespace.Export{Name: export.Name, Target: p.targetOf(m, export.From)}
			continue
		}
		symbol := export.Symbol
		if symbol == m.Default {
			if alias := m.defaultAlias(); alias != 0 {
				symbol, m.DefaultIsAlias = alias, true
			}
		}
		id := m.BindingOf(symbol)
		if binding := &p.Bindings[id]; id != NoBinding && (binding.Export == "" || binding.Export == "default") {
			binding.Export = export.Name
		}
		description.Exports[i] = namespace.Export{Name: export.Name, Target: namespace.Target{Kind: namespace.Variable, Variable: int(id)}}
	}
	for _, star := range m.Stars {
		description.Stars = append(description.Stars, p.targetOf(m, analyze.Import{Request: star}).Module)
	}
}

// defaultAlias returns x for "export default x" if no importer can tell the
// copy from the variable: x is set by then and never changes, and no cycle can
// look in between.
func (m *Module) defaultAlias() scope.SymbolID {
	statement := m.Tree.At(m.Facts[m.Default].Node)
	value := m.Tree.Unwrap(statement.Export().Value)
	if m.IsCyclic() || m.Tree.At(value).Kind != syntax.Identifier {
		return 0
	}
	symbol := m.SymbolOf(value)
	fact := m.Facts[symbol]
	switch m.Scopes.Symbols[symbol].Declaration {
	case scope.Global, scope.Import:
		return 0
	case scope.FunctionName:
	default:
		if m.Tree.At(fact.Node).Start > statement.Start {
			return 0
		}
	}
	if fact.Reassigned {
		return 0
	}
	return symbol
}

// exportsAsDefault reports whether a module has "export default x" for a symbol x.
func (m *Module) exportsAsDefault(symbol scope.SymbolID) bool {
	if m.Default == 0 {
		return false
	}
	value := m.Tree.Export(m.Facts[m.Default].Node).Value
	return m.Tree.At(value).Kind == syntax.Identifier && m.SymbolOf(value) == symbol
}

// targetOf states an import in the resolver's terms.
func (p *Program) targetOf(m *Module, record analyze.Import) namespace.Target {
	target := namespace.Target{Kind: namespace.Named, Module: int(m.Targets[record.Request]), Name: record.Name}
	if target.Module == int(graph.NoModule) {
		target.Module = len(p.Modules)
	}
	if record.IsNamespace {
		target.Kind = namespace.Whole
	}
	return target
}

type property struct {
	module graph.ModuleID
	name   string
}

// bindingFor returns the binding of a resolved target.
func (p *Program) bindingFor(target namespace.Target) BindingID {
	module := graph.ModuleID(target.Module)
	switch {
	case target.Module == len(p.Modules):
	case target.Kind == namespace.Variable:
		return BindingID(target.Variable)
	case target.Kind == namespace.Whole:
		return p.NamespaceOf(module)
	case target.Kind == namespace.Named:
		key := property{module, target.Name}
		if p.properties[key] == NoBinding {
			binding := Binding{Kind: Property, Module: module, Export: target.Name}
			if synthetic := p.syntheticAt(target.Module); synthetic != nil {
				binding.Module, binding.fallback = synthetic.module, synthetic.fallback
			}
			p.properties[key] = p.add(binding)
		}
		return p.properties[key]
	}
	return NoBinding
}

func (p *Program) resolve(m *Module, record analyze.Import) namespace.Target {
	target := p.targetOf(m, record)
	if target.Kind == namespace.Named {
		return p.resolver.Resolve(target.Module, target.Name)
	}
	return target
}

// bindImports ties each import to its binding, and checks each re-export.
func (p *Program) bindImports(shimsMissing bool, log *diag.Log) {
	types := typeExports{program: p}
	var shims []*namespace.Target
	for _, id := range p.Order {
		m := &p.Modules[id]
		for _, record := range m.Imports {
			target := p.resolve(m, record)
			binding := p.bindingFor(target)
			m.Bound[m.Scopes.Symbols[record.Symbol].Slot] = binding
			if binding != NoBinding && m.Requests[record.Request].Attributes != syntax.None && p.Modules[p.Bindings[binding].Module].IsJSON && !record.IsNamespace && record.Name != "default" {
				log.Warnf(m.File, record.Span, "this works only in a bundle: Node gives a JSON module just a default export")
			}
			if binding != NoBinding {
				p.suggestName(binding, m.Name(record.Symbol))
			} else if !types.excuses(m, record, target) {
				p.reportUnresolved(m, record, target, shimsMissing, log)
			} else if m.exportsAsDefault(record.Symbol) {
				p.Bindings[m.BindingOf(m.Default)].isType = true
			}
		}
		for i := range m.Info.Exports {
			export := &m.Info.Exports[i]
			if export.From.Request == analyze.NoRequest {
				continue
			}
			target := p.resolve(m, export.From)
			if binding := p.bindingFor(target); binding != NoBinding {
				p.suggestName(binding, export.Name)
			} else if types.excuses(m, export.From, target) {
				types.names[export.Name] = true
			} else {
				p.reportUnresolved(m, export.From, target, shimsMissing, log)
				if shimsMissing && target.Kind == namespace.Missing {
					shims = append(shims, &m.exportStatements[i].Target)
				}
			}
		}
	}
	p.shimReexports(shims)
}

// shimReexports has each read its name from the namespace that lacks it, so that it is exported and undefined.
func (p *Program) shimReexports(targets []*namespace.Target) {
	for _, target := range targets {
		if _, isPassedOn := findExport(p.described[target.Module].Exports, target.Name); !isPassedOn {
			module := graph.ModuleID(target.Module)
			id := p.add(Binding{Kind: Property, Module: module, Export: target.Name, fallback: p.NamespaceOf(module)})
			*target = namespace.Target{Kind: namespace.Variable, Variable: int(id)}
		}
	}
	if len(targets) > 0 {
		p.resolver = namespace.NewResolver(p.described)
	}
}

func (p *Program) reportUnresolved(m *Module, record analyze.Import, target namespace.Target, shimsMissing bool, log *diag.Log) {
	if target.Kind != namespace.Missing && target.Kind != namespace.Ambiguous {
		return // Its module failed to load, which has been reported.
	}
	exporter := m.Targets[record.Request]
	path := p.Modules[exporter].File.Path
	if target.Kind == namespace.Ambiguous {
		log.Errorf(m.File, record.Span, "%q is ambiguous: several \"export *\" bring different things of that name to %s", record.Name, path).
			Note("export the one that is meant from %s by name", path).As(diag.AmbiguousExport)
		return
	}

	message := log.Add(diag.Message{IsWarning: shimsMissing, File: m.File, Span: record.Span, Text: fmt.Sprintf("%q is not exported by %s", record.Name, path)})
	message.Details = diag.Details{Code: diag.MissingExport, Binding: record.Name, Exporter: p.Modules[exporter].ID}
	if shimsMissing {
		message.As(diag.ShimmedExport).Text += ", so it is undefined"
	}
	switch own := p.Modules[exporter].Info; {
	case slices.ContainsFunc(own.Exports, func(export analyze.Export) bool { return export.Name == record.Name }):
		message.Note("it only re-exports that name, and nothing declares it")
	case slices.Contains(own.Tree.TypeExports, record.Name):
		message.Note("that is a type; import it with \"import type\"")
	case p.Modules[exporter].Sheet != nil:
		message.Note(`a style sheet exports names only if it ends in .module.css; for its text, import it with { type: "text" }`)
	case record.Name == "default" && len(own.Stars) > 0:
		message.Note("\"export *\" does not pass on a default export")
	case record.Name != "default" && own.Scopes.Symbols[own.Lookup(record.Name, scope.Top)].Scope == scope.Top:
		message.Note("it declares %q, but without \"export\"", record.Name)
	default:
		message.Suggest(record.Name, p.exportNames(exporter))
	}
}

// exportNames is safe for concurrent use, and adds no binding.
func (p *Program) exportNames(module graph.ModuleID) (names []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	exports, _ := p.resolver.Exports(int(module))
	for _, export := range exports {
		names = append(names, export.Name)
	}
	return names
}

// typeExports knows the names under which modules export types.
type typeExports struct {
	program *Program
	names   map[string]bool
}

// excuses reports whether a missing export is a type that TypeScript code only passes on:
//
//	export { Options } from "./types.js";
func (t *typeExports) excuses(m *Module, record analyze.Import, target namespace.Target) bool {
	if !m.IsTypeScript || target.Kind != namespace.Missing {
		return false
	}
	if t.names == nil {
		t.names = map[string]bool{}
		for i := range t.program.Modules {
			if other := &t.program.Modules[i]; other.IsTypeScript {
				for _, name := range other.Tree.TypeExports {
					t.names[name] = true
				}
			}
		}
	}
	for use := range m.UsesOf(record.Symbol) {
		if !m.OnlyPassesOn(use) {
			return false
		}
	}
	return t.names[record.Name] || t.names[syntax.AnyType]
}
