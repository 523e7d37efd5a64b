// Package link closes the module graph: it puts the modules in evaluation
// order, ties each import to what it means, reports what Node would refuse,
// and decides which modules cannot be flat. Modules stay as they are; all
// results are side tables.
package link

import (
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Program is a linked graph.
type Program struct {
	Entries []graph.Entry
	Modules []Module
	// Order holds every module, in the order in which they run if the entries
	// are loaded in turn, and then each module that only a call asks for.
	Order    []graph.ModuleID
	Bindings []Binding

	resolver   *namespace.Resolver
	described  []namespace.Module // what the resolver has
	namespaces BindingID          // that of module 0
	properties map[property]BindingID
	synthetics []synthetic
	mutex      sync.Mutex // for the resolver
}

// A Module is a module of the graph, and what linking found out about it.
type Module struct {
	*graph.Module
	// Position indexes [Program.Order].
	Position int32
	// Cycle is the last module of the import cycle that this one is in, or [graph.NoModule].
	Cycle graph.ModuleID
	// Bound holds what each top-level symbol means, by slot.
	Bound []BindingID
	// Members holds the namespace members that are read directly, in source order.
	Members []Member
	// DefaultIsAlias reports that "export default x" can stand for x itself, so
	// that the statement is not needed.
	DefaultIsAlias bool

	// exportStatements are as the resolver has them.
	exportStatements []namespace.Export
	exports, public  *Exports
}

// A BindingID indexes [Program.Bindings].
type BindingID int32

// NoBinding is what a missing export, or an export of a type, is bound to.
const NoBinding BindingID = 0

// A BindingKind says what a [Binding] is.
type BindingKind uint8

const (
	// Variable is a top-level variable of Module.
	Variable BindingKind = iota + 1
	// Namespace is the namespace object of Module.
	Namespace
	// Property is an export that is found at run time: Module is external or
	// CommonJS, or has "export *" from several that are, or has synthetic exports.
	Property
)

// A Binding is something that an import can mean.
type Binding struct {
	Kind BindingKind
	// isType reports a default export that only passes on a type, so that no namespace has it.
	isType bool
	// isComponent reports that preserved JSX has it as a tag.
	isComponent bool
	Module      graph.ModuleID
	Symbol      scope.SymbolID
	// Export is a name under which Module exports it.
	Export string

	// fallback is the object that a synthetic export is a Property of.
	fallback BindingID
	// suggestedName is what its first importer calls it, for one with no name of its own.
	suggestedName string
}

// A Member is "ns.x" or "ns.inner.x" where it can be written as "x".
type Member struct {
	Use  analyze.UseID
	Node syntax.NodeID
	// Binding is NoBinding if there is no such export, so that the value is undefined.
	Binding BindingID
	// Constant, if not nil, is the value of a member of a const enum, which has no binding either.
	Constant *eval.Define
}

// Options say what to report.
type Options struct {
	WarnOfCycles, RefuseCycles bool
	// ShimMissingExports makes the import of a name that is not exported undefined, with a warning.
	ShimMissingExports bool
}

// Link links a graph, which may lack modules if loading it failed.
func Link(g *graph.Graph, options Options, log *diag.Log) *Program {
	p := &Program{Entries: g.Entries, Modules: make([]Module, len(g.Modules)), properties: map[property]BindingID{}}
	for id := range g.Modules {
		p.Modules[id] = Module{Module: &g.Modules[id], Cycle: graph.NoModule}
	}
	p.sortModules()
	p.declareBindings()
	p.bindFallbacks(log)
	p.bindImports(options.ShimMissingExports, log)
	p.bindMembers(log)
	p.bindPublicExports()
	p.markComponents()
	if options.WarnOfCycles || options.RefuseCycles {
		p.reportCycles(options.RefuseCycles, log)
		p.reportEarlyReads(log)
	}
	return p
}

// IsCyclic reports whether the module is in an import cycle.
func (m *Module) IsCyclic() bool { return m.Cycle != graph.NoModule }

// BindingOf returns what a symbol means, or [NoBinding] if it is not a
// top-level symbol of an ES module.
func (m *Module) BindingOf(symbol scope.SymbolID) BindingID {
	if s := &m.Scopes.Symbols[symbol]; s.Scope == scope.Top && m.Bound != nil {
		return m.Bound[s.Slot]
	}
	return NoBinding
}

// Referent returns what a use means, and the node that stands for that: the
// name itself, or one of [Module.Members].
func (m *Module) Referent(use analyze.UseID) (BindingID, syntax.NodeID) {
	low, high := 0, len(m.Members)
	for low < high {
		if middle := (low + high) / 2; m.Members[middle].Use < use {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(m.Members) && m.Members[low].Use == use {
		return m.Members[low].Binding, m.Members[low].Node
	}
	return m.BindingOf(m.Symbol(use)), m.Uses[use].Node
}

// NamespaceOf returns the binding of a module's namespace.
func (p *Program) NamespaceOf(module graph.ModuleID) BindingID {
	return p.namespaces + BindingID(module)
}

// IsMutable reports whether a binding can change after its module has run.
func (p *Program) IsMutable(id BindingID) bool {
	switch b := &p.Bindings[id]; b.Kind {
	case Variable:
		return p.Modules[b.Module].Facts[b.Symbol].Reassigned
	case Property:
		return p.Modules[b.Module].Kind != graph.CommonJS
	}
	return false
}

// RequestOf returns the first place that asks for a module, or no file if it is only an entry.
func (p *Program) RequestOf(target graph.ModuleID) (*diag.File, syntax.Span) {
	for id := range p.Modules {
		if m := &p.Modules[id]; m.HasText() {
			if i := slices.Index(m.Targets, target); i >= 0 {
				return m.File, m.Requests[i].Span
			}
		}
	}
	return nil, diag.WholeFile
}
