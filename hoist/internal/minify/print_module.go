package minify

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

func (p *printer) importDeclaration(n *node) {
	p.word("import", n.Start)
	inBraces := false
	for id, specifier := range p.list(n.A) {
		p.separate(id, n.A)
		switch specifier.Kind {
		case syntax.ImportDefault:
			p.identifier(specifier.A)
		case syntax.ImportNamespace:
			p.punctuationAt("*", specifier.Start)
			p.word("as", nowhere)
			p.identifier(specifier.A)
		default:
			if !inBraces {
				inBraces = true
				p.punctuation("{")
			}
			if p.Tree.StringValue(specifier.A) != p.names[p.symbol(specifier.B)] {
				p.key(specifier.A)
				p.word("as", nowhere)
			}
			p.identifier(specifier.B)
		}
	}
	if inBraces {
		p.punctuation("}")
	}
	if n.A != none {
		p.word("from", nowhere)
	}
	p.request(n)
}

// request writes the specifier and the attributes of an import or an export.
func (p *printer) request(n *node) {
	p.string(p.at(n.B))
	if n.C == none {
		return
	}
	p.word("with", nowhere)
	p.punctuation("{")
	for id, attribute := range p.list(p.at(n.C).A) {
		p.separate(id, p.at(n.C).A)
		p.key(attribute.A)
		p.punctuation(":")
		p.string(p.at(attribute.B))
	}
	p.punctuation("}")
}

func (p *printer) exportList(n *node) {
	p.word("export", n.Start)
	if n.Kind == syntax.ExportStar {
		p.punctuation("*")
		if n.A != none {
			p.word("as", nowhere)
			p.key(n.A)
		}
	} else {
		p.punctuation("{")
		for id, specifier := range p.list(n.A) {
			p.separate(id, n.A)
			p.exportSpecifier(specifier)
		}
		p.punctuation("}")
	}
	if n.B != none {
		p.word("from", nowhere)
		p.request(n)
	}
}

func (p *printer) exportSpecifier(n *node) {
	local := p.Tree.StringValue(n.A)
	if p.kind(n.A) == syntax.Identifier {
		local = p.names[p.symbol(n.A)]
		p.identifier(n.A)
	} else {
		p.key(n.A)
	}
	if local != p.Tree.StringValue(n.B) {
		p.word("as", nowhere)
		p.key(n.B)
	}
}

func (p *printer) exportDefault(n *node) {
	p.word("export", n.Start)
	p.word("default", nowhere)
	if kind := p.kind(n.A); kind == syntax.FunctionDecl || kind == syntax.ClassDecl {
		p.statement(n.A)
		return
	}
	p.defaultStart = len(p.out)
	p.expression(n.A, levelAssign)
	p.owesSemicolon = true
}
