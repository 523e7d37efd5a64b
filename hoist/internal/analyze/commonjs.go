package analyze

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// CommonJSExports returns the export names that a CommonJS module spells out,
// in the forms that Node looks for, and the requests that it passes on whole:
//
//	exports.a = …;  Object.defineProperty(exports, "b", …);
//	module.exports = { c, d: …, ...require("e") };  module.exports = require("f");
//	__exportStar(require("g"), exports);  var h = require("h"); Object.keys(h).forEach(…);
func (info *Info) CommonJSExports() (names []string, forwarded []RequestID) {
	tree := info.Tree
	names, forwarded = slices.Clone(info.LoweredExports), slices.Clone(info.LoweredStars)
	// Requests go by their specifiers, since esbuild lists them again in dead code: 0 && (module.exports = …).
	requests := map[string]RequestID{}
	for i := range info.Requests {
		if request := &info.Requests[i]; request.Kind == Require {
			requests[request.Specifier] = RequestID(i)
		}
	}
	forward := func(id syntax.NodeID) {
		if call := tree.Call(id); info.calleeName(id) == "require" && tree.Kind(call.Arguments) == syntax.String {
			if request, isMade := requests[tree.StringValue(call.Arguments)]; isMade {
				forwarded = append(forwarded, request)
			}
		}
	}
	for id := range syntax.NodeID(len(tree.Nodes)) {
		switch n := tree.At(id); {
		case n.Kind == syntax.Assign && n.Op == syntax.OpAssign:
			if target, value := n.Assign().Target, n.Assign().Value; info.isExportsMember(target) {
				names = append(names, info.MemberName(target))
			} else if info.isExportsObject(target) {
				names = append(names, info.literalKeys(value)...)
				forward(value)
				info.eachSpread(value, forward)
			}
		case n.Kind == syntax.Call:
			// The arguments rule out most calls, and are quicker to look at than a name.
			first := n.Call().Arguments
			switch kind, key := tree.Kind(first), tree.At(first).Next; {
			case kind == syntax.Call:
				if name := info.calleeName(id); name == "__export" || name == "__exportStar" {
					forward(first)
				}
			case kind == syntax.FunctionExpr || kind == syntax.Arrow:
				if info.calleeName(id) == "forEach" {
					forward(info.copiedModule(n.Call()))
				}
			case tree.Kind(key) == syntax.String && info.isExportsObject(first) && info.calleeName(id) == "defineProperty":
				names = append(names, tree.StringValue(key))
			}
		}
	}
	return names, forwarded
}

// calleeName returns the f of "f()" or "a.f()", or "".
func (info *Info) calleeName(id syntax.NodeID) string {
	switch call := info.Tree.Call(id); {
	case call.Kind != syntax.Call:
	case info.isStaticMember(call.Callee):
		return info.MemberName(call.Callee)
	case info.Tree.Kind(call.Callee) == syntax.Identifier:
		return info.Tree.StringValue(call.Callee)
	}
	return ""
}

// copiedModule returns the value of h, if a call is the loop that Babel writes for "export *":
//
//	Object.keys(h).forEach(function (key) { if (key === "default" …) return; exports[key] = h[key]; });
func (info *Info) copiedModule(forEach *syntax.CallView) syntax.NodeID {
	tree := info.Tree
	if !info.isStaticMember(forEach.Callee) {
		return syntax.None
	}
	keys := tree.Member(forEach.Callee).Object
	if info.calleeName(keys) != "keys" || tree.Kind(tree.Call(keys).Arguments) != syntax.Identifier {
		return syntax.None
	}
	isDefault := func(id syntax.NodeID) bool {
		return tree.Kind(id) == syntax.String && tree.StringValue(id) == "default"
	}
	if !info.contains(forEach.Arguments, isDefault) || !info.contains(forEach.Arguments, info.isExportsObject) {
		return syntax.None
	}
	value := info.ValueOf(info.SymbolOf(tree.Call(keys).Arguments))
	if info.calleeName(value) == "_interopRequireWildcard" {
		return tree.Call(value).Arguments
	}
	return value
}

// contains reports whether a node, or any under it, passes a test.
func (info *Info) contains(id syntax.NodeID, passes func(syntax.NodeID) bool) (found bool) {
	info.Tree.Walk(id, func(id syntax.NodeID) bool {
		found = found || passes(id)
		return !found
	})
	return found
}

// eachSpread calls visit with what an expression spreads, if it is an object literal.
func (info *Info) eachSpread(object syntax.NodeID, visit func(syntax.NodeID)) {
	if n := info.Tree.Object(object); n.Kind == syntax.Object {
		for _, property := range info.Tree.List(n.Properties) {
			if property.Kind == syntax.Spread {
				visit(property.Unary().Operand)
			}
		}
	}
}

func (info *Info) isExportsMember(id syntax.NodeID) bool {
	return info.isStaticMember(id) && info.isExportsObject(info.Tree.Member(id).Object)
}

// isExportsObject goes by name alone, as Node does, so it sees into a UMD wrapper too.
func (info *Info) isExportsObject(id syntax.NodeID) bool {
	isName := func(id syntax.NodeID, name syntax.Name) bool {
		n := info.Tree.At(id)
		return n.Kind == syntax.Identifier && n.Name() == name
	}
	return isName(id, syntax.NameExports) ||
		info.isStaticMember(id) && isName(info.Tree.Member(id).Object, syntax.NameModule) && info.MemberName(id) == "exports"
}

func (info *Info) literalKeys(object syntax.NodeID) (keys []string) {
	if info.Tree.Kind(object) != syntax.Object {
		return nil
	}
	for _, property := range info.Tree.List(info.Tree.Object(object).Properties) {
		if property.Kind != syntax.Property || property.Is(syntax.Computed) {
			continue
		}
		if kind := info.Tree.Kind(property.Property().Key); kind == syntax.PropertyName || kind == syntax.String {
			keys = append(keys, info.Tree.StringValue(property.Property().Key))
		}
	}
	return keys
}
