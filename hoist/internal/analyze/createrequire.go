package analyze

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A RelativeRequire loads a file at run time, from beside the module that it is in:
//
//	const require = createRequire(import.meta.url);
//	require("./data.json");
type RelativeRequire struct {
	// Path is the specifier, or its constant start. Span is the specifier's.
	Path string
	syntax.Span
}

// RelativeRequires returns those of the module.
func (info *Info) RelativeRequires() (found []RelativeRequire) {
	if len(info.ImportMetas) == 0 {
		return nil
	}
	for i := range info.Tree.Nodes {
		call := info.Tree.Nodes[i].Call()
		if call.Kind != syntax.Call || call.Arguments == syntax.None || !info.isCreatedRequire(call.Callee) {
			continue
		}
		if path := info.constantStart(call.Arguments); strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../") {
			found = append(found, RelativeRequire{path, info.Tree.At(call.Arguments).Span})
		}
	}
	return found
}

// isCreatedRequire reports whether a callee is what createRequire makes for the module's own place, or its resolve method.
func (info *Info) isCreatedRequire(callee syntax.NodeID) bool {
	tree := info.Tree
	callee = tree.Unwrap(callee)
	if tree.Kind(callee) == syntax.Member && tree.MemberName(callee) == "resolve" {
		callee = tree.Unwrap(tree.Member(callee).Object)
	}
	if tree.Kind(callee) == syntax.Identifier {
		callee = info.ValueOf(info.SymbolOf(callee))
	}
	if tree.Kind(callee) != syntax.Call {
		return false
	}
	name, factory := info.calleeName(callee), tree.Call(callee)
	if tree.Kind(factory.Callee) == syntax.Identifier {
		if symbol := info.SymbolOf(factory.Callee); info.Scopes.Symbols[symbol].Declaration == scope.Import {
			name = info.Imports[info.Facts[symbol].Import].Name
		}
	}
	return name == "createRequire" && info.contains(factory.Arguments, func(id syntax.NodeID) bool { return tree.Kind(id) == syntax.ImportMeta })
}

// constantStart returns the text that a string is sure to start with.
func (info *Info) constantStart(id syntax.NodeID) string {
	for {
		id = info.Tree.Unwrap(id)
		switch n := info.Tree.At(id); {
		case n.Kind == syntax.Binary && n.Op == syntax.OpAdd:
			id = n.Binary().Left
		case n.Kind == syntax.Template:
			id = n.Template().Parts
		default:
			return (&eval.Evaluator{Code: &info.Code}).Value(id).Text
		}
	}
}
