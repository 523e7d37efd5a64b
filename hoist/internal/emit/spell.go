package emit

import (
	"slices"
	"sort"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A spelling is how one module's identifiers change. They are too many to be
// sites, so the writer respells them as it copies.
type spelling struct {
	// spellings holds each symbol's new text, or "" if it stays.
	spellings []string
	// changes holds the identifiers and members that change, in order.
	changes []change
	change  int // the index of the change after the last copy
}

// A change is the new text of one use.
type change struct {
	syntax.Span
	use  analyze.UseID
	text string
	// isCallee reports that the text is called, and must not get a receiver.
	isCallee bool
}

func (c *change) startsWithParenthesis() bool {
	return c.text[0] == '(' || c.isCallee && isMember(c.text)
}

// isMember tells a spelling such as "a.b" or a["b"] from a name.
func isMember(text string) bool { return text[len(text)-1] == ']' || strings.IndexByte(text, '.') >= 0 }

func (w *writer) chooseSpellings() {
	m := w.module
	symbols := m.Scopes.Symbols
	w.spellings = slices.Grow(w.spellings[:0], len(symbols))[:len(symbols)]
	clear(w.spellings)
	w.changes, w.change = w.changes[:0], 0

	isChanged := len(m.Members) > 0
	respell := func(symbol scope.SymbolID, text string) {
		if text != "" && (text != m.Name(symbol) || m.Facts[symbol].Renamed) {
			w.spellings[symbol], isChanged = text, true
		}
	}
	for symbol := 1; m.HasRenamed && symbol < len(symbols); symbol++ {
		respell(scope.SymbolID(symbol), m.Name(scope.SymbolID(symbol)))
	}
	if m.Kind == graph.CommonJS {
		for _, symbol := range m.Scopes.Globals {
			if helper := w.standIn(syntax.Name(symbols[symbol].Name)); helper != "" {
				respell(symbol, w.generated(helper))
			}
		}
		if symbol := m.hiddenExports(); symbol != 0 {
			respell(symbol, w.generated("exports"))
			m.hidesExports = true
		}
	}
	for slot, id := range m.Bound {
		symbol := m.Scopes.TopLevel[slot]
		if symbols[symbol].Declaration != scope.Import {
			respell(symbol, w.variables[id].name)
			isChanged = isChanged || w.isObserved(symbol)
		} else if id == link.NoBinding {
			respell(symbol, "(void 0)") // TypeScript's "export default T" may pass on a type.
		} else if w.Live.Bindings[id].IsLive {
			// The file has no place for an import that only other files use.
			if place := w.placeOf(id); place.root != nil {
				respell(symbol, place.String())
			}
		}
	}
	if !isChanged {
		return
	}
	for symbol := range symbols {
		for tied := symbols[symbol].Tied; tied != 0 && w.spellings[symbol] == ""; tied = symbols[tied].Tied {
			w.spellings[symbol] = w.spellings[tied]
		}
	}
	w.findChanges()
}

func (w *writer) findChanges() {
	m, members := w.module, w.module.Members
	for i, reference := range m.Scopes.References {
		use, text := &m.Uses[i], w.spellings[reference.Symbol]
		node := use.Node
		switch {
		case len(members) > 0 && int(members[0].Use) == i:
			if text, node = "(void 0)", members[0].Node; members[0].Binding != link.NoBinding && m.keeps(use.Start) {
				text = w.spellMember(members[0].Binding)
			} else if constant := members[0].Constant; constant != nil {
				text = constant.Text
			}
			members = members[1:]
		case len(w.observed) > 0 && use.IsBare(analyze.Written) && w.isObserved(reference.Symbol):
			text = w.generated("live") + "." + w.nameOf(reference.Symbol)
		}
		if text != "" && !use.Is(analyze.Implied|analyze.Replaced) {
			w.changes = append(w.changes, change{m.Tree.At(node).Span, analyze.UseID(i), text, node == use.Outer && use.Is(analyze.Called)})
		}
	}
}

func (w *writer) spellMember(id link.BindingID) string {
	// Folding may have replaced the member, so that nothing has made a place for it.
	if place := w.placeOf(id); place.root != nil {
		return place.String()
	}
	return ""
}

// nameOf returns a symbol as the output spells it.
func (w *writer) nameOf(symbol scope.SymbolID) string {
	if text := w.spellings[symbol]; text != "" {
		return text
	}
	return w.module.Name(symbol)
}

// respell writes a stretch of source that has no sites.
func (w *writer) respell(start, end syntax.Pos) {
	changes := w.changes
	i := seek(len(changes), w.change, func(i int) bool { return changes[i].Start >= start })
	for ; i < len(changes) && changes[i].End <= end; i++ {
		w.copy(start, changes[i].Start)
		w.writeChange(&changes[i])
		start = changes[i].End
	}
	w.change = i
	w.copy(start, end)
}

func (w *writer) writeChange(c *change) {
	m := w.module
	use := &m.Uses[c.use]
	at, original := c.Start, m.Tree.Names.Text(m.Tree.At(use.Node).Name())
	if c.End != m.Tree.At(use.Node).End {
		// The variable stands for the last name in "ns.x".
		_, node := m.Referent(c.use)
		if original = m.MemberName(node); m.Tree.At(node).Kind == syntax.Member {
			at = syntax.Pos(m.Tree.At(node).C)
		}
	}
	if m.Kind == graph.CommonJS && strings.HasPrefix(c.text, w.prefix) {
		w.helper(strings.TrimSuffix(c.text[len(w.prefix):], "__"))
	}
	// Under ES5 a shorthand property has been given its key already.
	if use.Is(analyze.Shorthand) && !w.ES5 {
		w.name(ownKey(original)+": ", at, "")
	}
	w.writeName(c.text, at, original, c.isCallee)
}

func (w *writer) writeVariable(symbol scope.SymbolID, at syntax.Pos, isCallee bool) {
	m := w.module
	original := ""
	if node := m.Facts[symbol].Node; at != edit.Nowhere && symbol != m.Default && (node != syntax.None || m.Scopes.Symbols[symbol].Declaration == scope.Import) {
		original = identifierAt(w.src, at)
	}
	w.writeName(w.nameOf(symbol), at, original, isCallee)
}

func identifierAt(src string, at syntax.Pos) string {
	rest := src[at:]
	if end := strings.IndexFunc(rest, func(r rune) bool { return !syntax.IsIdentifierPart(r) }); end >= 0 {
		rest = rest[:end]
	}
	if syntax.IsReservedWord(rest) {
		return ""
	}
	return rest
}

// writeName writes an identifier's new text, which may be a member expression.
func (w *writer) writeName(text string, at syntax.Pos, original string, isCallee bool) {
	if text == original {
		original = ""
	}
	if isCallee && isMember(text) {
		w.name("(0, ", at, "")
		w.name(text, at, original)
		w.generate(")")
		return
	}
	w.name(text, at, original)
}

// writeReceiver writes the "this" for a call of a member of the object at a span.
func (w *writer) writeReceiver(object syntax.Span, hint int) {
	i := sort.Search(len(w.changes), func(i int) bool { return w.changes[i].Start >= object.Start })
	if i < len(w.changes) && w.changes[i].Start == object.Start && w.changes[i].End > object.End {
		w.generate("void 0")
	} else {
		w.write(object, hint)
	}
}
