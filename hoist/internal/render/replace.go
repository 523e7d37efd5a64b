package render

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A replacement is the new text of one identifier, or of an "ns.x" that is written as "x".
type replacement struct {
	syntax.Span
	text string
	node syntax.NodeID
	// isCallee reports that the text is called, and must not get a receiver.
	isCallee bool
	// needsKey reports a shorthand property: { a } becomes { a: a$1 }.
	needsKey bool
	// isHelper reports that the text is a generated name, which the file may have to define.
	isHelper bool
}

func (r *replacement) startsWithParenthesis() bool {
	return r.text[0] == '(' || r.isCallee && isMember(r.text)
}

// isMember tells a [Reference] such as a.b or a["b"] from a name.
func isMember(text string) bool { return text[len(text)-1] == ']' || strings.IndexByte(text, '.') >= 0 }

// planReplacements finds the symbols that get another text, and then their uses.
func (p *planner) planReplacements() {
	m, s := p.module, p.module.scope
	symbols := m.Scopes.Symbols
	p.names = slices.Grow(p.names[:0], len(symbols))[:len(symbols)]
	clear(p.names)
	p.replacements = p.replacements[:0]

	isChanged := len(m.Members) > 0
	replace := func(symbol scope.SymbolID, text string) {
		if text != "" && (text != m.Name(symbol) || m.Facts[symbol].Renamed) {
			p.names[symbol], isChanged = text, true
		}
	}
	for symbol := 1; m.HasRenamed && symbol < len(symbols); symbol++ {
		replace(scope.SymbolID(symbol), m.Name(scope.SymbolID(symbol)))
	}
	for symbol, name := range p.options.Globals {
		replace(symbol, p.prefix.Name(name))
	}
	for slot, id := range m.Bound {
		switch symbol := m.Scopes.TopLevel[slot]; {
		case symbols[symbol].Declaration != scope.Import:
			replace(symbol, s.variables[id].Name)
			isChanged = isChanged || p.isObserved(symbol)
		case id == link.NoBinding:
			replace(symbol, "(void 0)") // TypeScript's "export default T" may pass on a type.
		case s.program.Live.Bindings[id].IsLive:
			replace(symbol, p.read(id))
		}
	}
	if !isChanged {
		return
	}
	for symbol := range symbols {
		for tied := symbols[symbol].Tied; tied != 0 && p.names[symbol] == ""; tied = symbols[tied].Tied {
			p.names[symbol] = p.names[tied]
		}
	}
	p.replaceUses()
}

func (p *planner) replaceUses() {
	m, members := p.module, p.module.Members
	for i, reference := range m.Scopes.References {
		use, text := &m.Uses[i], p.names[reference.Symbol]
		node := use.Node
		switch {
		case len(members) > 0 && int(members[0].Use) == i:
			text, node = p.memberText(&members[0]), members[0].Node
			members = members[1:]
		case len(p.options.Observed) > 0 && use.IsBare(analyze.Written) && p.isObserved(reference.Symbol):
			text = p.prefix.Name("live") + "." + p.nameOf(reference.Symbol)
		}
		if text == "" || use.Is(analyze.Implied|analyze.Replaced) {
			continue
		}
		p.replacements = append(p.replacements, replacement{
			Span: m.Tree.At(node).Span, text: text, node: node,
			isCallee: node == use.Outer && use.Is(analyze.Called),
			needsKey: use.Is(analyze.Shorthand),
			isHelper: p.options.Globals[reference.Symbol] != "",
		})
	}
}

func (p *planner) memberText(member *link.Member) string {
	switch m := p.module; {
	case member.Binding != link.NoBinding && m.Keeps(m.Uses[member.Use].Start):
		return p.read(member.Binding)
	case member.Constant != nil:
		return member.Constant.Text
	}
	return "(void 0)"
}

// read is like [Scope.Read]. It returns "" for a binding that only other files use, or that folding has replaced.
func (p *planner) read(id link.BindingID) string {
	if reference := p.module.scope.Reference(id); reference.Root != nil {
		return reference.String()
	}
	return ""
}

func (p *planner) isObserved(symbol scope.SymbolID) bool {
	observed := p.options.Observed
	return len(observed) > 0 && p.module.Scopes.Symbols[symbol].Declaration != scope.Import && observed[p.module.BindingOf(symbol)]
}
