package analyze

import (
	"math"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// inlineConstEnums writes the value in the place of each member of the module's
// own const enums. Linking does the same for imported ones.
func (w *walker) inlineConstEnums() {
	var chain []syntax.NodeID
	for i := 0; w.HasConstEnums && i < len(w.Uses); i++ {
		use, e := &w.Uses[i], w.entityOfUse(UseID(i))
		if e == nil {
			continue
		}
		chain = w.Members(chain[:0], use)
		if node, constant := w.inlinedMember(use, chain, e); constant != nil {
			w.inline(use, node, constant)
		}
	}
}

// inlineDeclaredEnums does the same for the const enums of packages. Those uses
// no longer count, so an import that had no others is dropped.
func (w *walker) inlineDeclaredEnums(imports []*Import, useCounts []int32) {
	if len(w.offered) == 0 {
		return
	}
	var chain []syntax.NodeID
	var path []string
	for i := range w.Uses {
		use, symbol := &w.Uses[i], w.Symbol(UseID(i))
		from := imports[symbol]
		if from == nil || use.Outer == use.Node {
			continue
		}
		chain, path = w.Members(chain[:0], use), path[:0]
		if use.Is(Called | Written) {
			chain = chain[:len(chain)-1]
		}
		if !from.IsNamespace {
			path = append(path, from.Name)
		}
		for _, node := range chain {
			path = append(path, w.MemberName(node))
			if len(path) < 2 {
				continue
			}
			if value := w.options.DeclaredEnums.Value(w.Requests[from.Request].Specifier, path); value.IsKnown() {
				w.inline(use, node, &eval.Define{Text: w.inlinedText(node, node != use.Outer, value), Value: value, IsLiteral: true})
				useCounts[symbol]--
				break
			}
		}
	}
}

// elideDeclaredExports finds the re-exports that a package's JavaScript lacks. A type
// goes, and a const enum comes from a stand-in, through which linking inlines it:
//
//	export { Options, Level } from "logger";
func (w *walker) elideDeclaredExports(imports []*Import, useCounts []int32) {
	if !w.elidesImports {
		return
	}
	lost := map[RequestID]bool{}
	kept := w.Exports[:0]
	for _, export := range w.Exports {
		from := &export.From
		if export.local != syntax.None {
			from = imports[w.SymbolOf(export.local)]
		}
		var standIn string
		var isErased bool
		if from != nil && from.Request != NoRequest && !from.IsNamespace {
			standIn, isErased = w.options.DeclaredEnums.Erased(w.Requests[from.Request].Specifier, from.Name)
		}
		switch {
		case !isErased:
		case export.local != syntax.None:
			useCounts[w.SymbolOf(export.local)]--
		default:
			lost[from.Request] = true
		}
		if standIn != "" {
			request := w.Requests[from.Request]
			request.StandIn = standIn
			w.Requests = append(w.Requests, request)
			export = Export{Name: export.Name, Span: export.Span, From: Import{Request: RequestID(len(w.Requests) - 1), Name: "default", Span: from.Span}}
		} else if isErased {
			w.exportType(export.Name)
			continue
		}
		kept = append(kept, export)
	}
	w.Exports = kept
	for request := range lost {
		if !slices.ContainsFunc(kept, func(export Export) bool { return export.local == syntax.None && export.From.Request == request }) {
			w.Requests[request].Kind = Dropped
		}
	}
}

// offersBySymbol returns the import that each symbol is, if code uses it.
func (w *walker) offersBySymbol() []*Import {
	imports := make([]*Import, len(w.Scopes.Symbols))
	for i, o := range w.offered {
		if symbol := w.Scopes.Lookup(scope.Name(o.local), scope.Top); w.Scopes.Symbols[symbol].Declaration == scope.Global {
			imports[symbol] = &w.offered[i].Import
		}
	}
	return imports
}

func (w *walker) inline(use *Use, member syntax.NodeID, constant *eval.Define) {
	w.define(use, member, constant)
	w.Edits.Replace(edit.Expression, w.nodes[member].Span, edit.TextAt(constant.Text, use.Start))
}

// warnOfAmbientEnums warns where tsc would write a value that only erased code holds:
//
//	declare namespace N { const enum E { A } }  N.E.A;
func (w *walker) warnOfAmbientEnums() {
	isEnum := func(name string) bool {
		id, isKnown := w.Tree.Names.Lookup(name)
		return isKnown && slices.Contains(w.Tree.AmbientEnums, id)
	}
	for i := 0; len(w.Tree.AmbientEnums) > 0 && i < len(w.Uses); i++ {
		use, symbol := &w.Uses[i], w.Symbol(UseID(i))
		if w.Scopes.Symbols[symbol].Declaration != scope.Global || use.Is(Replaced) {
			continue
		}
		if isEnum(w.Name(symbol)) || slices.ContainsFunc(w.Members(nil, use), func(member syntax.NodeID) bool { return isEnum(w.MemberName(member)) }) {
			w.log.Warnf(w.file, w.nodes[use.Outer].Span, "a const enum inside a \"declare\" block is not inlined, so this reads a global").
				Note("declare the enum outside that block")
		}
	}
}

// InlinedMember follows the last members of a use, which are read from a
// variable of the module home. If they lead to a member of a const enum, it
// returns that node and what to write for it.
func (info *Info) InlinedMember(use *Use, chain []syntax.NodeID, home *Info, variable scope.SymbolID) (syntax.NodeID, *eval.Define) {
	return info.inlinedMember(use, chain, home.entities[variable])
}

func (info *Info) inlinedMember(use *Use, chain []syntax.NodeID, e *entity) (syntax.NodeID, *eval.Define) {
	for _, node := range chain {
		e = e.lookup(info.MemberName(node))
		if e == nil || node == use.Outer && use.Is(Written) {
			break
		}
		if e.isInlined && e.value.IsKnown() {
			return node, &eval.Define{Text: info.inlinedText(node, node != use.Outer, e.value), Value: e.value, IsLiteral: true}
		}
	}
	return syntax.None, nil
}

// inlinedText keeps the member's name for the reader, if a comment can hold it:
//
//	90 /* Turn.Right */
func (info *Info) inlinedText(member syntax.NodeID, hasMembers bool, value eval.Value) string {
	text, written := value.Literal(), info.Tree.Text(info.Tree.At(member).Span)
	isNamed := !strings.ContainsAny(written, "/\n\r\u2028\u2029")
	if isNamed {
		text += " /* " + written + " */"
	}
	// Neither -1 ** 2 nor 1.toFixed() would parse.
	if value.Kind == eval.Number && (math.Signbit(value.Number) || hasMembers || !isNamed) {
		return "(" + text + ")"
	}
	return text
}
