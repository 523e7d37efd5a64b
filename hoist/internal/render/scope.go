package render

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
)

// A Scope is the top level of one file.
type Scope struct {
	// Modules holds those with text here: the wrapped ones, and then the flat ones in order.
	Modules []*Module

	program Program
	chunk   *chunk.Chunk
	prefix  Prefix
	// variables runs parallel to the program's bindings. All scopes share it, and each names its own.
	variables []Variable
	own       []link.BindingID
	// generated holds the variables from [Scope.NewVariable].
	generated []*Variable
	imports   map[link.BindingID]Reference
	// namespaces holds the variables with the exports of wrapped modules.
	namespaces map[graph.ModuleID]*Variable
}

// NewScopes returns a scope for each chunk, with the variables that its modules declare.
func NewScopes(program Program, prefix Prefix) []*Scope {
	scopes := make([]*Scope, len(program.Chunks.Chunks))
	variables := make([]Variable, len(program.Bindings))
	parallel.Each(len(scopes), func(_, i int) {
		scopes[i] = &Scope{
			program: program, chunk: program.Chunks.Chunks[i], prefix: prefix, variables: variables,
			imports: map[link.BindingID]Reference{}, namespaces: map[graph.ModuleID]*Variable{},
		}
		scopes[i].listModules()
		scopes[i].declareOwn()
	})
	return scopes
}

func (s *Scope) listModules() {
	p, c := s.program, s.chunk
	modules := make([]Module, 0, len(c.Defines)+len(c.Steps))
	for _, id := range c.Defines {
		modules = append(modules, Module{Module: &p.Modules[id], ID: id, IsWrapped: true, scope: s})
	}
	cycleEnd := int32(-1)
	for _, id := range c.Steps {
		m := &p.Modules[id]
		if m.IsCyclic() {
			cycleEnd = max(cycleEnd, p.Modules[m.Cycle].Position)
		}
		if !p.Wrapping.Has(id) && p.Live.Modules[id].HasCode {
			modules = append(modules, Module{Module: m, ID: id, MayBeCalledEarly: m.Position <= cycleEnd || c.IsCyclic, scope: s})
		}
	}
	s.Modules = make([]*Module, len(modules))
	for i := range modules {
		s.Modules[i] = &modules[i]
	}
}

func (s *Scope) declareOwn() {
	declare := func(id link.BindingID) link.BindingID {
		s.variables[id] = Variable{Name: s.program.Name(id), home: s, showsName: s.program.showsName(id)}
		return id
	}
	byModule := make([][]link.BindingID, len(s.Modules))
	parallel.Each(len(s.Modules), func(_, i int) {
		m := s.Modules[i]
		for slot, id := range m.Bound {
			if m.needsVariable(m.Scopes.TopLevel[slot], id) {
				byModule[i] = append(byModule[i], declare(id))
			}
		}
	})
	s.own = slices.Concat(byModule...)
	for _, id := range s.chunk.Namespaces {
		s.own = append(s.own, declare(s.program.NamespaceOf(id)))
	}
}

// NewVariable adds a variable for generated code, which would like a name.
func (s *Scope) NewVariable(name string) *Variable {
	v := &Variable{Name: name}
	s.generated = append(s.generated, v)
	return v
}

// Import says how the file reads a binding of another file, or of an external.
func (s *Scope) Import(id link.BindingID, reference Reference) { s.imports[id] = reference }

// Imports reports whether [Scope.Import] has been called for a binding.
func (s *Scope) Imports(id link.BindingID) bool { return s.imports[id].Root != nil }

// Declares reports whether a binding is a variable of the file's flat code.
func (s *Scope) Declares(id link.BindingID) bool {
	return id != chunk.Runtime && s.variables[id].home == s && !s.program.Wrapping.Has(s.program.Bindings[id].Module)
}

// Namespace returns the variable through which a wrapped module's exports are read.
// The first call for a module makes it, and must come before [Scope.AssignNames].
func (s *Scope) Namespace(id graph.ModuleID) *Variable {
	if s.namespaces[id] == nil {
		s.namespaces[id] = s.NewVariable(s.program.Name(s.program.NamespaceOf(id)))
	}
	return s.namespaces[id]
}

// Reference returns how the file reads a binding.
func (s *Scope) Reference(id link.BindingID) Reference {
	binding := &s.program.Bindings[id]
	if s.program.Wrapping.Has(binding.Module) && s.program.Base(id) == id {
		if binding.Kind == link.Namespace {
			return Reference{Root: s.namespaces[binding.Module]}
		}
		return Reference{s.namespaces[binding.Module], Member(binding.Export)}
	}
	if imported, found := s.imports[id]; found {
		return imported
	}
	if binding.Kind == link.Property {
		object := s.Reference(s.program.ObjectOf(id))
		return Reference{object.Root, object.Path + Member(binding.Export)}
	}
	return Reference{Root: &s.variables[id]}
}

// Read returns the expression that reads a binding, once names are assigned.
func (s *Scope) Read(id link.BindingID) string { return s.Reference(id).String() }
