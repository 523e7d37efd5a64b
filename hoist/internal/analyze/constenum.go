package analyze

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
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
			w.define(use, node, constant)
			w.Edits.Replace(edit.Expression, w.nodes[node].Span, edit.TextAt(constant.Text, use.Start))
		}
	}
}

// InlinedMember follows the last members of a use, which are read from a
// variable of the module home. If they lead to a member of a const enum, it
// returns that node and what to write for it.
func (info *Info) InlinedMember(use *Use, chain []syntax.NodeID, home *Info, variable scope.SymbolID) (syntax.NodeID, *Define) {
	return info.inlinedMember(use, chain, home.entities[variable])
}

func (info *Info) inlinedMember(use *Use, chain []syntax.NodeID, e *entity) (syntax.NodeID, *Define) {
	for _, node := range chain {
		if e = e.lookup(info.MemberName(node)); e == nil || node == use.Outer && use.Is(Written) {
			break
		}
		if e.isInlined && e.value.Kind != Unknown {
			return node, &Define{Text: info.inlinedText(info.Tree.At(node).Span, e.value), Value: e.value}
		}
	}
	return syntax.None, nil
}

// inlinedText keeps the member's name for the reader:
//
//	90 /* Turn.Right */
func (info *Info) inlinedText(member syntax.Span, value Value) string {
	text := value.Literal()
	if written := info.Tree.Text(member); !strings.ContainsAny(written, "/\n\r\u2028\u2029") {
		text += " /* " + written + " */"
	}
	// Neither -1 ** 2 nor 1.toFixed() would parse.
	if next := strings.TrimLeft(info.Tree.Source[member.End:], " \t\r\n!)"); text[0] == '-' || value.Kind == NumberValue && strings.HasPrefix(next, ".") {
		return "(" + text + ")"
	}
	return text
}
