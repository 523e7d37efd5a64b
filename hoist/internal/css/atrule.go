package css

import (
	"slices"
	"strings"
	"unicode/utf8"

	lexer "github.com/tdewolff/parse/v2/css"
)

// atRule parses an at-rule up to its block. The body is whole without the ";" or "{" that ends it.
func (p *parser) atRule(body, whole tokenRange) {
	name, prelude := p.keyword(body.start), p.trim(tokenRange{body.start + 1, body.end})
	hasBlock, isTop := p.tokens[body.end].kind == lexer.LeftBraceToken, len(p.blocks) == 0
	p.setRole(body, inPrelude)
	if p.tokens[body.end].kind == lexer.ErrorToken {
		p.tokens[p.trim(body).end-1].notes |= needsSemicolon
	}
	if hasBlock {
		p.isPastImports = true
		p.enter(whole)
	}
	if name == "@media" || name == "@container" || name == "@supports" || name == "@custom-media" {
		p.noteValues(prelude)
	}
	switch {
	case name == "@layer":
		p.layerRule(prelude, whole, isTop)
	case hasBlock:
		p.scopeAtRule(name, prelude)
	case name == "@import":
		p.importRule(prelude, whole)
	case name == "@charset":
		p.charsetRule(prelude, whole)
	case name == "@namespace" && isTop:
		p.namespaceRule(prelude, whole)
	case name == "@value" && p.IsModule():
		if !isTop {
			p.log.Errorf(p.File, p.span(body.start), "@value must be at the top level")
		}
		p.scanValue(prelude)
		p.drop(whole)
	}
}

func (p *parser) charsetRule(prelude, whole tokenRange) {
	p.hasCharset = true
	p.drop(whole)
	if charset := p.textOf(prelude); !strings.EqualFold(charset, `"utf-8"`) && strings.ContainsRune(p.File.Text, utf8.RuneError) {
		p.log.Errorf(p.File, p.spanOf(prelude), "cannot read a style sheet that is encoded as %s; save it as UTF-8", charset)
	}
}

func (p *parser) namespaceRule(prelude, whole tokenRange) {
	rule := namespaceRule{text: "@namespace " + p.textOf(prelude) + ";", span: p.spanOf(whole)}
	if p.tokens[prelude.start].isName() {
		rule.prefix = p.text(prelude.start)
	}
	p.namespaces, p.isPastImports = append(p.namespaces, rule), true
	p.drop(whole)
}

func (p *parser) layerRule(names, whole tokenRange, isTop bool) {
	// An @layer statement may stand before the imports, but not between them.
	p.isPastImports = p.isPastImports || len(p.Imports) > 0
	if names.start == names.end {
		p.hasAnonymousLayer = true
	} else if isTop {
		p.layers = append(p.layers, layerRule{whole.start, p.textOf(names)})
	}
	for _, around := range slices.Backward(p.blocks) {
		if p.tokens[around.head.start].has(declaresLayer) {
			break
		}
		p.note(around.head, declaresLayer)
		p.tokens[p.closerOfBlock(around.head)].notes |= declaresLayer
	}
	p.note(whole, declaresLayer)
}

// importRule parses: @import url [layer | layer(name)] [supports(condition)] [media queries];
func (p *parser) importRule(prelude, whole tokenRange) {
	address := prelude.start
	if p.keyword(address) == "url(" {
		address = p.skipTrivia(address + 1)
	}
	switch kind := p.tokens[address].kind; {
	case p.isPastImports:
		p.log.Warnf(p.File, p.span(whole.start), "browsers ignore an @import that follows another rule, so this one is left out").
			Note("move it to the top of the file")
		p.drop(whole)
	case kind != lexer.StringToken && kind != lexer.URLToken:
		p.log.Errorf(p.File, p.span(address), "expected a string or a url() after @import")
	default:
		conditions := p.conditions(tokenRange{min(p.next(prelude.start), prelude.end), prelude.end})
		p.Imports = append(p.Imports, Import{Reference: p.reference(address), conditions: conditions, rule: whole})
	}
}

func (p *parser) conditions(r tokenRange) (c conditions) {
	take := func(keyword string) (argument string, found bool) {
		if r.start >= r.end || p.keyword(r.start) != keyword {
			return "", false
		}
		if p.tokens[r.start].kind == lexer.FunctionToken {
			argument = p.textOf(p.inside(r.start))
		}
		r.start = min(p.next(r.start), r.end)
		return argument, true
	}
	c.layer, c.hasLayer = take("layer(")
	if !c.hasLayer {
		_, c.hasLayer = take("layer")
	}
	c.supports, _ = take("supports(")
	c.media = p.textOf(r)
	return c
}
