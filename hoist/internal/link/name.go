package link

import (
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
)

// IsAnonymous reports whether no declaration in the sources names a binding.
func (p *Program) IsAnonymous(id BindingID) bool {
	b := &p.Bindings[id]
	return b.Kind != Variable || b.Symbol == p.Modules[b.Module].Default
}

// suggestName lets the first importer name what has no name, so that its text can stay as it is.
func (p *Program) suggestName(id BindingID, name string) {
	if b := &p.Bindings[id]; b.suggestedName == "" && p.IsAnonymous(id) && isVariableName(name) {
		b.suggestedName = name
	}
}

// Name returns the name that a binding should have, if nothing clashes with it.
func (p *Program) Name(id BindingID) string {
	name := p.ownName(id)
	if p.Bindings[id].isComponent && 'a' <= name[0] && name[0] <= 'z' {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// markComponents finds the bindings that preserved JSX has as tags. In lower case, one would name an HTML element:
//
//	import { bold as Bold } from "./bold.js";
//	<Bold />
func (p *Program) markComponents() {
	for id := range p.Modules {
		m := &p.Modules[id]
		for i := 0; m.JSX.IsPreserved && i < len(m.Elements); i++ {
			if tag := m.Tree.JSXElement(m.Elements[i].Node).Tag; m.Tree.Kind(tag) == syntax.Identifier || m.Tree.Kind(tag) == syntax.Member {
				p.Bindings[m.BindingAt(tag)].isComponent = true
			}
		}
	}
}

func (p *Program) ownName(id BindingID) string {
	b := &p.Bindings[id]
	switch {
	case !p.IsAnonymous(id):
		return p.Modules[b.Module].Name(b.Symbol)
	case b.suggestedName != "":
		return b.suggestedName
	case b.Kind == Property && b.Export != "default":
		return VariableName(b.Export)
	}
	return p.ModuleName(b.Module)
}

// ModuleName returns a variable name that recalls a module.
func (p *Program) ModuleName(id graph.ModuleID) string {
	m := &p.Modules[id]
	if m.Kind == graph.External {
		return VariableName(strings.TrimPrefix(graph.Stem(m.Path), "node:"))
	}
	stem := graph.Stem(m.Path)
	// The working folder's own name must not reach the output.
	if stem == "index" && strings.Contains(strings.TrimLeft(m.File.Path, "./"), "/") {
		stem = filepath.Base(filepath.Dir(m.Path))
	}
	return VariableName(stem)
}

// VariableName makes a variable's name of any text.
func VariableName(text string) string {
	name := rename.Identifier(text)
	if !isVariableName(name) {
		return "_" + name
	}
	return name
}

func isVariableName(name string) bool {
	return syntax.IsIdentifierName(name) && !syntax.IsReservedWord(name) && name != "undefined"
}
