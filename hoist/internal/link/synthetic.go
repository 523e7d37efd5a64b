package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// A synthetic is a module whose missing exports are read from one that it has,
// its fallback. Plugins ask for that, as when they convert CommonJS:
//
//	import { useState } from "react"; // reads reactExports.useState
//
// To the resolver it has "export *" from an opaque module, which comes after the real ones.
type synthetic struct {
	module   graph.ModuleID
	fallback BindingID
}

// addSynthetics adds those opaque modules.
func (p *Program) addSynthetics(modules []namespace.Module) []namespace.Module {
	for id := range p.Modules {
		m := &p.Modules[id]
		if m.SyntheticExports == "" || m.Kind != graph.ES {
			continue
		}
		opaque, own := len(modules), &modules[id]
		own.Stars = append(own.Stars, opaque)
		// "export *" passes on no default.
		if at, found := findExport(own.Exports, "default"); !found && m.SyntheticExports != "default" {
			target := namespace.Target{Kind: namespace.Named, Module: opaque, Name: "default"}
			own.Exports = slices.Insert(slices.Clone(own.Exports), at, namespace.Export{Name: "default", Target: target})
		}
		p.synthetics = append(p.synthetics, synthetic{module: graph.ModuleID(id)})
		modules = append(modules, namespace.Module{Opaque: true})
	}
	return modules
}

func findExport(exports []namespace.Export, name string) (int, bool) {
	return slices.BinarySearchFunc(exports, name, func(export namespace.Export, name string) int { return strings.Compare(export.Name, name) })
}

// syntheticAt returns the synthetic that one of the resolver's modules stands for, or nil.
func (p *Program) syntheticAt(module int) *synthetic {
	if index := module - len(p.Modules) - 1; index >= 0 {
		return &p.synthetics[index]
	}
	return nil
}

// bindFallbacks finds each fallback. One may be a synthetic export of a module that runs earlier.
func (p *Program) bindFallbacks(log *diag.Log) {
	inOrder := make([]*synthetic, len(p.synthetics))
	for i := range inOrder {
		inOrder[i] = &p.synthetics[i]
	}
	slices.SortFunc(inOrder, func(x, y *synthetic) int { return int(p.Modules[x.module].Position - p.Modules[y.module].Position) })
	for _, s := range inOrder {
		m := &p.Modules[s.module]
		target := p.resolver.Resolve(int(s.module), m.SyntheticExports)
		if other := p.syntheticAt(target.Module); other == nil || other.fallback != NoBinding {
			s.fallback = p.bindingFor(target)
		}
		if s.fallback == NoBinding {
			log.Errorf(m.File, diag.WholeFile, "a plugin has this module's missing exports read from its export %q, but it has none of that name", m.SyntheticExports)
		}
	}
	for _, s := range p.synthetics {
		p.bindingFor(p.resolver.Resolve(int(s.module), "default"))
	}
}

// ObjectOf returns what a [Property] is read from: a namespace, or the fallback of a synthetic export.
func (p *Program) ObjectOf(id BindingID) BindingID {
	return cmp.Or(p.Bindings[id].fallback, p.NamespaceOf(p.Bindings[id].Module))
}

// Base returns the binding that a file needs in order to read another. Only a synthetic export is not its own.
func (p *Program) Base(id BindingID) BindingID {
	for id > NoBinding && p.Bindings[id].fallback != NoBinding {
		id = p.Bindings[id].fallback
	}
	return id
}
