package eval

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// IsFileURL reports a way to name an asset that cannot throw, so that an unused one goes with its file:
//
//	new URL("./logo.svg", import.meta.url)
func (c *Code) IsFileURL(id syntax.NodeID) bool {
	tree := c.Tree
	if tree.Kind(id) != syntax.New {
		return false
	}
	callee, address := tree.Call(id).Callee, tree.Call(id).Arguments
	base := tree.At(address).Next
	if tree.Kind(base) != syntax.Member || tree.Kind(tree.Member(base).Object) != syntax.ImportMeta || tree.Kind(callee) != syntax.Identifier {
		return false
	}
	symbol := c.SymbolOf(callee)
	return tree.StringValue(callee) == "URL" && c.Scopes.Symbols[symbol].Scope == scope.Outside &&
		tree.Kind(address) == syntax.String && strings.HasPrefix(tree.StringValue(address), ".") &&
		tree.MemberName(base) == "url" && c.Defined[base] == nil && tree.At(base).Next == syntax.None
}
