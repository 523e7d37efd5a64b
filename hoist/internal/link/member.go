package link

import (
	"slices"
	"sync/atomic"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// bindMembers finds each "ns.x" that can be written as "x", so that most
// namespaces need no object.
func (p *Program) bindMembers(log *diag.Log) {
	parallel.Each(len(p.Modules), func(_, id int) {
		m := &p.Modules[id]
		if !slices.ContainsFunc(m.Bound, p.hasKnownMembers) {
			return
		}
		hasMembers := make([]bool, len(m.Scopes.Symbols))
		for slot, symbol := range m.Scopes.TopLevel {
			hasMembers[symbol] = p.hasKnownMembers(m.Bound[slot])
		}
		var chain []syntax.NodeID
		for i, reference := range m.Scopes.References {
			if use := &m.Uses[i]; hasMembers[reference.Symbol] && use.Outer != use.Node && !use.Is(analyze.Implied|analyze.Replaced) {
				chain = m.Info.Members(chain[:0], use)
				p.bindChain(m, analyze.UseID(i), chain, log)
			}
		}
	})

	// Only now can a function be followed through "const f = ns.g".
	verdicts, kept := make([]atomic.Int32, len(p.Bindings)), make([][]Member, len(p.Modules))
	parallel.Each(len(p.Modules), func(_, id int) {
		kept[id] = p.keepReceivers(&p.Modules[id], &receivers{Program: p, verdicts: verdicts})
	})
	for id := range p.Modules {
		p.Modules[id].Members = kept[id]
	}
}

// keepReceivers returns a module's members, without the last step of those whose call needs the namespace as "this".
func (p *Program) keepReceivers(m *Module, receivers *receivers) []Member {
	kept := make([]Member, 0, len(m.Members))
	for _, member := range m.Members {
		if use := &m.Uses[member.Use]; member.Node == use.Outer && use.Is(analyze.Called) && receivers.matter(member.Binding) {
			member.Node = m.Tree.Member(member.Node).Object
			if member.Node == use.Node {
				continue
			}
			member.Binding = p.namespaceAt(m, member.Use, member.Node)
		}
		kept = append(kept, member)
	}
	return kept
}

// resolveShared resolves an export while other goroutines do so too.
func (p *Program) resolveShared(module graph.ModuleID, name string) namespace.Target {
	m := &p.Modules[module]
	// Most are a module's own variables, which takes no memory of the resolver's.
	i, found := findExport(m.exportStatements, name)
	if found && m.exportStatements[i].Target.Kind != namespace.Named {
		return m.exportStatements[i].Target
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.resolver.Resolve(int(module), name)
}

func (p *Program) hasKnownMembers(id BindingID) bool {
	return p.isOwnNamespace(id) || p.mayHoldConstEnum(id)
}

func (p *Program) mayHoldConstEnum(id BindingID) bool {
	b := &p.Bindings[id]
	return b.Kind == Variable && p.Modules[b.Module].HasConstEnums
}

// isOwnNamespace reports whether a binding is the namespace of a bundled ES module.
func (p *Program) isOwnNamespace(id BindingID) bool {
	b := &p.Bindings[id]
	return b.Kind == Namespace && p.Modules[b.Module].Kind == graph.ES
}

// bindChain follows the members of a use for as long as they are read from namespaces.
func (p *Program) bindChain(m *Module, id analyze.UseID, chain []syntax.NodeID, log *diag.Log) {
	use := &m.Uses[id]
	member := Member{Use: id, Node: use.Node, Binding: m.BindingOf(m.Symbol(id))}
	for i, node := range chain {
		if b := &p.Bindings[member.Binding]; p.mayHoldConstEnum(member.Binding) {
			if last, constant := m.InlinedMember(use, chain[i:], p.Modules[b.Module].Info, b.Symbol); constant != nil {
				member = Member{Use: id, Node: last, Constant: constant}
			}
			break
		}
		// A write must reach the frozen object, so that it throws.
		if !p.isOwnNamespace(member.Binding) || node == use.Outer && use.Is(analyze.Written) {
			break
		}
		exporter, name := p.Bindings[member.Binding].Module, m.MemberName(node)
		target := p.resolveShared(exporter, name)
		if target.Kind == namespace.Named {
			break // It may be missing, which only the object can tell.
		}
		binding := p.bindingFor(target)
		member.Node, member.Binding = node, binding
		if binding == NoBinding && !m.IsInstalled && !use.Is(analyze.Probed) {
			message := log.Warnf(m.File, m.Tree.At(node).Span, "%q is not exported by %s, so this is undefined", name, p.Modules[exporter].File.Path)
			message.Suggest(name, p.exportNames(exporter))
			message.Details = diag.Details{Code: diag.MissingExport, Binding: name, Exporter: p.Modules[exporter].ID}
		}
	}
	if member.Node != use.Node {
		m.Members = append(m.Members, member)
	}
}

// namespaceAt returns the namespace that a node in a use's chain stands for.
func (p *Program) namespaceAt(m *Module, use analyze.UseID, node syntax.NodeID) BindingID {
	if node == m.Uses[use].Node {
		return m.BindingOf(m.Symbol(use))
	}
	outer := p.Bindings[p.namespaceAt(m, use, m.Tree.Member(node).Object)].Module
	return p.bindingFor(p.resolveShared(outer, m.MemberName(node)))
}

// BindingAt returns what "x" or "ns.x" means, or [NoBinding] for any other expression.
func (m *Module) BindingAt(id syntax.NodeID) BindingID {
	if m.Tree.At(id).Kind == syntax.Identifier {
		return m.BindingOf(m.SymbolOf(id))
	}
	if member := m.MemberAt(id); member != nil {
		return member.Binding
	}
	return NoBinding
}

// MemberAt returns the one of [Module.Members] that an expression is, or nil.
func (m *Module) MemberAt(id syntax.NodeID) *Member {
	start := m.Tree.At(id).Start
	i, found := slices.BinarySearchFunc(m.Members, start, func(member Member, start syntax.Pos) int { return int(m.Uses[member.Use].Start - start) })
	if found && m.Members[i].Node == id {
		return &m.Members[i]
	}
	return nil
}
