package analyze

import (
	"slices"
	"strings"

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
		if call := tree.At(id); info.calleeName(call) == "require" && tree.At(call.B).Kind == syntax.String {
			if request, isMade := requests[tree.StringValue(call.B)]; isMade {
				forwarded = append(forwarded, request)
			}
		}
	}
	for id := range tree.Nodes {
		switch n := &tree.Nodes[id]; {
		case n.Kind == syntax.Assign && n.Op == syntax.OpAssign && info.isStaticMember(n.A) && info.isExportsObject(tree.At(n.A).A):
			names = append(names, info.MemberName(n.A))
		case n.Kind == syntax.Assign && n.Op == syntax.OpAssign && info.isExportsObject(n.A):
			names = append(names, info.literalKeys(n.B)...)
			forward(n.B)
			info.eachSpread(n.B, forward)
		case n.Kind == syntax.Call:
			switch key := tree.At(n.B).Next; info.calleeName(n) {
			case "defineProperty":
				if info.isExportsObject(n.B) && tree.At(key).Kind == syntax.String {
					names = append(names, tree.StringValue(key))
				}
			case "__export", "__exportStar":
				forward(n.B)
			case "forEach":
				forward(info.copiedModule(n))
			}
		}
	}
	return names, forwarded
}

// calleeName returns the f of "f()" or "a.f()", or "".
func (info *Info) calleeName(call *syntax.Node) string {
	switch {
	case call.Kind != syntax.Call:
	case info.isStaticMember(call.A):
		return info.MemberName(call.A)
	case info.Tree.At(call.A).Kind == syntax.Identifier:
		return info.Tree.StringValue(call.A)
	}
	return ""
}

// copiedModule returns the value of h, if a call is the loop that Babel writes for "export *":
//
//	Object.keys(h).forEach(function (key) { if (key === "default" …) return; exports[key] = h[key]; });
func (info *Info) copiedModule(forEach *syntax.Node) syntax.NodeID {
	tree := info.Tree
	if !info.isStaticMember(forEach.A) {
		return syntax.None
	}
	keys := tree.At(tree.At(forEach.A).A)
	if info.calleeName(keys) != "keys" || tree.At(keys.B).Kind != syntax.Identifier {
		return syntax.None
	}
	if body := tree.Text(tree.At(forEach.B).Span); !strings.Contains(body, "default") || !strings.Contains(body, "exports") {
		return syntax.None
	}
	value := info.ValueOf(info.SymbolOf(keys.B))
	if wrapped := tree.At(value); info.calleeName(wrapped) == "_interopRequireWildcard" {
		return wrapped.B
	}
	return value
}

// eachSpread calls visit with what an expression spreads, if it is an object literal.
func (info *Info) eachSpread(object syntax.NodeID, visit func(syntax.NodeID)) {
	if n := info.Tree.At(object); n.Kind == syntax.Object {
		for _, property := range info.Tree.List(n.A) {
			if property.Kind == syntax.Spread {
				visit(property.A)
			}
		}
	}
}

func (info *Info) isStaticMember(id syntax.NodeID) bool {
	n := info.Tree.At(id)
	return n.Kind == syntax.Member || n.Kind == syntax.Index && info.Tree.At(n.B).Kind == syntax.String
}

// isExportsObject goes by spelling, as Node does, so it sees into a UMD wrapper too.
func (info *Info) isExportsObject(id syntax.NodeID) bool {
	isName := func(id syntax.NodeID, name syntax.Name) bool {
		n := info.Tree.At(id)
		return n.Kind == syntax.Identifier && n.Name() == name
	}
	return isName(id, syntax.NameExports) ||
		info.isStaticMember(id) && isName(info.Tree.At(id).A, syntax.NameModule) && info.MemberName(id) == "exports"
}

func (info *Info) literalKeys(object syntax.NodeID) (keys []string) {
	if info.Tree.At(object).Kind != syntax.Object {
		return nil
	}
	for _, property := range info.Tree.List(info.Tree.At(object).A) {
		if property.Kind != syntax.Property || property.Is(syntax.Computed) {
			continue
		}
		if kind := info.Tree.At(property.A).Kind; kind == syntax.PropertyName || kind == syntax.String {
			keys = append(keys, info.Tree.StringValue(property.A))
		}
	}
	return keys
}
