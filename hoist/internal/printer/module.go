package printer

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

func (p *printer) importDeclaration(n *syntax.ImportView) {
	p.keyword("import", n.Start)
	inBraces := false
	for _, specifier := range p.tree.List(n.Specifiers) {
		switch specifier.Kind {
		case syntax.ImportDefault:
			p.variable(p.at(specifier.ImportDefault().Local))
		case syntax.ImportNamespace:
			p.charAt('*', specifier.Start)
			p.spacedKeyword("as", nowhere)
			p.variable(p.at(specifier.ImportDefault().Local))
		default:
			if !inBraces {
				inBraces = true
				p.char('{')
				p.space()
			}
			p.importSpecifier(specifier.ImportNamed())
		}
		if specifier.Next != none {
			p.comma()
		}
	}
	if inBraces {
		p.space()
		p.char('}')
	}
	if n.Specifiers != none {
		p.spacedKeyword("from", nowhere)
	}
	p.request(n.Source, n.Attributes)
}

func (p *printer) importSpecifier(n *syntax.ImportNamedView) {
	if p.tree.StringValue(n.Imported) != p.nameOf(p.at(n.Local)) {
		p.key(n.Imported)
		p.spacedKeyword("as", nowhere)
	}
	p.variable(p.at(n.Local))
}

// request writes the specifier and the attributes of an import or an export.
func (p *printer) request(source, attributes nodeID) {
	p.literal(source)
	if attributes != none {
		p.spacedKeyword("with", nowhere)
		p.object(p.at(attributes))
	}
}

func (p *printer) exportStar(n *syntax.ExportStarView) {
	p.keyword("export", n.Start)
	p.char('*')
	if n.Exported != none {
		p.spacedKeyword("as", nowhere)
		p.key(n.Exported)
	}
	p.spacedKeyword("from", nowhere)
	p.request(n.Source, n.Attributes)
}

func (p *printer) exportList(n *syntax.ExportListView) {
	p.keyword("export", n.Start)
	p.char('{')
	p.elements(n.Specifiers, syntax.ExportList)
	p.char('}')
	if n.Source != none {
		p.spacedKeyword("from", nowhere)
		p.request(n.Source, n.Attributes)
	}
}

func (p *printer) exportSpecifier(n *syntax.ExportNamedView) {
	local := p.tree.StringValue(n.Local)
	if p.kind(n.Local) == syntax.Identifier {
		local = p.nameOf(p.at(n.Local))
	}
	p.key(n.Local)
	if local != p.tree.StringValue(n.Exported) {
		p.spacedKeyword("as", nowhere)
		p.key(n.Exported)
	}
}

func (p *printer) exportDefault(n *syntax.ExportView) {
	p.keyword("export", n.Start)
	p.keyword("default", nowhere)
	if kind := p.kind(n.Value); kind == syntax.FunctionDecl || kind == syntax.ClassDecl {
		p.statement(n.Value)
		return
	}
	p.defaultStart = len(p.Code)
	p.expression(n.Value, levelAssign)
	p.semicolon()
}
