package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

// A constant is what a name stands for after "@value", or what a declaration in ":export" exports.
type constant struct {
	name  string
	token int32
	text  tokenRange
	// imported indexes the Compositions if the constant is another sheet's, and is -1 otherwise.
	imported int
}

// maxExpansion bounds the tokens of one value, since values can double each other, or import each other in a circle.
const maxExpansion = 10_000

// findValues reads the @value rules before all others, since a name holds in the whole sheet.
// A plain sheet has them only for the modules that import them.
func (p *parser) findValues() {
	if !strings.Contains(p.File.Text, "@value") {
		return
	}
	p.values = map[string]constant{}
	for i := p.skipTrivia(0); i < p.eof(); i = p.next(i) {
		if p.text(i) == "@value" {
			p.valueRule(i, p.trim(tokenRange{i + 1, p.endOfStatement(i)}))
		}
	}
}

// valueRule parses: @value a[:] text; or @value a, b as c from "file";
func (p *parser) valueRule(start int32, prelude tokenRange) {
	from := p.trim(tokenRange{prelude.start, max(prelude.start, prelude.end-1)}).end - 1
	switch second := p.next(prelude.start); {
	case p.tokens[second].kind != lexer.ColonToken && from > prelude.start && p.text(from) == "from":
		if p.IsModule() {
			p.importValues(tokenRange{prelude.start, from}, prelude.end-1)
		}
	case p.tokens[prelude.start].isName():
		if p.tokens[second].kind == lexer.ColonToken {
			second++
		}
		p.define(prelude.start, p.trim(tokenRange{second, prelude.end}), -1)
	case p.IsModule():
		p.log.Errorf(p.File, p.span(start), "expected a name after @value")
	}
}

func (p *parser) importValues(names tokenRange, source int32) {
	if path, ok := p.values[p.text(source)]; ok { // @value colors: "./colors.css"; @value red from colors;
		source = path.text.start
	}
	if p.tokens[source].kind != lexer.StringToken {
		p.log.Errorf(p.File, p.span(source), `expected a string after "from"`)
		return
	}
	for i := names.start; i < names.end; i++ {
		if !p.tokens[i].isName() {
			continue
		}
		p.Compositions = append(p.Compositions, Composition{Name: p.text(i), Span: p.span(i), From: p.reference(source), IsValue: true})
		if as := p.next(i); p.text(as) == "as" {
			i = p.next(as)
		}
		p.define(i, tokenRange{}, len(p.Compositions)-1)
	}
}

func (p *parser) define(name int32, text tokenRange, imported int) {
	c := constant{p.text(name), name, text, imported}
	p.values[c.name], p.constants = c, append(p.constants, c)
}

// noteValues marks the names of values in a stretch of a CSS module.
func (p *parser) noteValues(r tokenRange) {
	for i := r.start; i < r.end && p.values != nil && p.IsModule(); i++ {
		if _, ok := p.values[p.text(i)]; ok && p.tokens[i].isName() {
			p.tokens[i].notes |= namesValue
		}
	}
}

// An expansion is the text that a value comes to.
type expansion struct {
	strings.Builder
	log *diag.Log
	// follow, unless it is nil, rewrites the address in a token.
	follow func(s *Sheet, i int32, text string) string
	steps  int
}

// of returns the text of one of a sheet's constants.
func (e *expansion) of(s *Sheet, c constant) string {
	if e.add(s, c); e.steps > maxExpansion {
		e.log.Errorf(s.File, s.span(c.token), "the value %q has no end, or is too long", c.name)
	}
	return e.String()
}

func (e *expansion) add(s *Sheet, c constant) {
	if e.steps++; e.steps > maxExpansion {
		return
	}
	if c.imported >= 0 {
		e.addImported(s, &s.Compositions[c.imported])
	}
	for i := c.text.start; i < c.text.end; i++ {
		// A value sees only those above it, so "@value red: red" ends.
		switch inner, ok := s.values[s.text(i)]; {
		case ok && (inner.token < c.token || s.tokens[i].has(namesValue)):
			e.add(s, inner)
		case e.follow != nil && (s.tokens[i].kind == lexer.URLToken || s.tokens[i].kind == lexer.StringToken):
			e.WriteString(e.follow(s, i, s.text(i)))
		default:
			e.WriteString(s.text(i))
		}
		e.steps++
	}
}

// addImported adds an export of another sheet, which may be a class.
func (e *expansion) addImported(s *Sheet, from *Composition) {
	home := from.Target
	if home == nil {
		return // The loader has said why.
	}
	for _, c := range slices.Backward(home.constants) {
		if c.name == from.Name {
			e.add(home, c)
			return
		}
	}
	if !home.isLocal[from.Name] {
		e.log.Errorf(s.File, from.Span, "%s has no value %q", home.File.Path, from.Name)
	}
	e.WriteString(from.Name + home.suffix)
}
