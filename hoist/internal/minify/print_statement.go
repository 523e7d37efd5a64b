package minify

import (
	"cmp"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A printer writes a simplified tree.
type printer struct {
	writer
	// These are the lengths of out at which some tokens would be misread.
	statementStart, arrowBodyStart, defaultStart int
	// inLoopHead reports the first clause of a for statement, where "in" needs parentheses.
	inLoopHead bool
	spine      []link
	// licences holds the comments that are still to be written.
	licences []syntax.Span
}

func write(f *file, body nodeID) *Result {
	p := &printer{writer: writer{file: f, out: make([]byte, 0, len(f.code)/2)}, statementStart: -1, arrowBodyStart: -1, defaultStart: -1}
	if f.Trace {
		p.marks = make([]mark, 0, len(f.Tree.Tokens)*3/4)
	}
	seen := make(map[string]bool)
	for _, span := range f.Tree.Comments {
		if text := f.Tree.Text(span); text[0] == '/' && analyze.IsLicence(text) && !seen[text] {
			seen[text] = true
			p.licences = append(p.licences, span)
		}
	}
	if hashbang := f.Tree.Text(f.Tree.Hashbang); hashbang != "" {
		p.punctuation(hashbang + "\n")
	}
	p.statements(body)
	// The semicolon lets other code follow the file.
	p.paySemicolon()
	p.licencesBefore(never)
	p.endLine()
	return &Result{Code: p.out, source: f.code, marks: p.marks}
}

func (p *printer) endLine() {
	if len(p.out) > 0 && p.out[len(p.out)-1] != '\n' {
		p.punctuation("\n")
	}
}

// licencesBefore writes comments. Between two statements a line break does no harm.
func (p *printer) licencesBefore(place syntax.Pos) {
	for ; len(p.licences) > 0 && p.licences[0].Start < place; p.licences = p.licences[1:] {
		text := p.Tree.Text(p.licences[0])
		p.markExactly(p.licences[0].Start)
		p.punctuation(text)
		if strings.HasPrefix(text, "//") || strings.Contains(text, "\n") {
			p.endLine()
		}
	}
}

func (p *printer) statements(first nodeID) {
	for id, n := range p.list(first) {
		p.paySemicolon()
		p.licencesBefore(n.Start)
		p.statement(id)
	}
}

func (p *printer) block(id nodeID) {
	n := p.at(id)
	outer := p.inLoopHead
	p.inLoopHead = false
	p.punctuationAt("{", n.Start)
	p.statements(n.A)
	p.closeBrace(n.End)
	p.inLoopHead = outer
}

func (p *printer) statement(id nodeID) {
	switch n := p.at(id); n.Kind {
	case syntax.Absent:
		p.punctuation(";")
	case syntax.Block:
		p.block(id)
	case syntax.FunctionDecl:
		p.function(n)
	case syntax.ClassDecl:
		p.class(n)
	case syntax.If:
		p.ifChain(n)
	case syntax.For:
		p.forLoop(n)
	case syntax.ForIn, syntax.ForOf:
		p.forEachLoop(n)
	case syntax.DoWhile:
		p.word("do", n.Start)
		p.statement(n.A)
		p.paySemicolon()
		p.head("while", nowhere, n.B)
		p.owesSemicolon = true
	case syntax.With:
		p.head("with", n.Start, n.A)
		p.statement(n.B)
	case syntax.Labeled:
		p.label(n.A)
		p.punctuation(":")
		p.statement(n.B)
	case syntax.Switch:
		p.switchStatement(n)
	case syntax.Try:
		p.tryStatement(n)
	case syntax.ExportDecl:
		p.word("export", n.Start)
		p.statement(n.A)
	case syntax.ExportDefault:
		p.exportDefault(n)
	default:
		p.simpleStatement(n)
		p.owesSemicolon = true
	}
}

// simpleStatement writes a statement that ends in a semicolon, up to that.
func (p *printer) simpleStatement(n *node) {
	switch n.Kind {
	case syntax.Expression:
		if n.Is(syntax.Directive) {
			p.directive(p.at(n.A))
		} else if p.kind(n.A) == syntax.String {
			p.parenthesized(n.A) // It must not become a directive.
		} else {
			p.statementStart = len(p.out)
			p.expression(n.A, levelComma)
		}
	case syntax.Variables:
		p.declarations(n)
	case syntax.Return:
		p.word("return", n.Start)
		p.expression(n.A, levelComma)
	case syntax.Throw:
		p.word("throw", n.Start)
		p.expression(n.A, levelComma)
	case syntax.Break:
		p.word("break", n.Start)
		p.label(n.A)
	case syntax.Continue:
		p.word("continue", n.Start)
		p.label(n.A)
	case syntax.Debugger:
		p.word("debugger", n.Start)
	case syntax.Import:
		p.importDeclaration(n)
	case syntax.ExportList, syntax.ExportStar:
		p.exportList(n)
	case verbatim:
		p.punctuationAt(p.text(n), n.Start)
		p.endLine() // It may end in a comment.
	}
}

// directive writes a directive, whose escapes are part of its meaning.
func (p *printer) directive(n *node) {
	text := p.text(n)
	if !strings.ContainsAny(text, `\"`) {
		text = `"` + text[1:len(text)-1] + `"`
	}
	p.punctuationAt(text, n.Start)
}

func (p *printer) label(id nodeID) {
	if n := p.at(id); id != none {
		p.name(p.labels.nameOf(n), n)
	}
}

// head writes a keyword and an expression in parentheses.
func (p *printer) head(keyword string, origin syntax.Pos, expression nodeID) {
	p.word(keyword, origin)
	p.parenthesized(expression)
}

func (p *printer) declarations(n *node) {
	if n.Is(syntax.Async) {
		p.word("await", n.Start)
		p.word(n.Op.String(), nowhere)
	} else {
		p.word(n.Op.String(), n.Start)
	}
	for id, declarator := range p.list(n.A) {
		p.separate(id, n.A)
		p.expression(declarator.A, levelAssign)
		if declarator.B != none {
			p.punctuationAt("=", operatorOf(declarator))
			p.expression(declarator.B, levelAssign)
		}
	}
}

// separate writes a comma before each element of a list but the first.
func (p *printer) separate(id, first nodeID) {
	if id != first {
		p.punctuation(",")
	}
}

func (p *printer) ifChain(n *node) {
	for {
		p.head("if", n.Start, n.A)
		if n.C == none {
			p.statement(n.B)
			return
		}
		if p.endsInOpenIf(n.B) {
			p.punctuation("{")
			p.statement(n.B)
			p.closeBrace(0)
		} else {
			p.statement(n.B)
			p.paySemicolon()
		}
		p.word("else", nowhere)
		if p.kind(n.C) != syntax.If {
			p.statement(n.C)
			return
		}
		n = p.at(n.C)
	}
}

// endsInOpenIf reports whether a statement would take an "else" after it for its own.
func (p *printer) endsInOpenIf(id nodeID) bool {
	for {
		switch n := p.at(id); n.Kind {
		case syntax.If:
			if id = n.C; id == none {
				return true
			}
		case syntax.For, syntax.With, syntax.Labeled:
			id = n.B
		case syntax.ForIn, syntax.ForOf:
			id = n.C
		default:
			return false
		}
	}
}

func (p *printer) forLoop(n *node) {
	head := p.at(n.A)
	p.word("for", n.Start)
	p.loopHead(head.A, levelComma)
	p.punctuation(";")
	p.expression(head.B, levelComma)
	p.punctuation(";")
	p.expression(head.C, levelComma)
	p.punctuation(")")
	p.statement(n.B)
}

func (p *printer) forEachLoop(n *node) {
	p.word("for", n.Start)
	if n.Is(syntax.Async) {
		p.word("await", nowhere)
	}
	p.loopHead(n.A, levelCall)
	if n.Kind == syntax.ForIn {
		p.word("in", nowhere)
		p.expression(n.B, levelComma)
	} else {
		p.word("of", nowhere)
		p.expression(n.B, levelAssign)
	}
	p.punctuation(")")
	p.statement(n.C)
}

func (p *printer) loopHead(id nodeID, at level) {
	p.punctuation("(")
	p.inLoopHead = true
	if n := p.at(id); n.Kind == syntax.Variables {
		p.declarations(n)
	} else if n.Kind == syntax.Identifier && p.text(n) == "async" { // for (async of …) starts an arrow.
		p.parenthesized(id)
	} else {
		p.expression(id, at)
	}
	p.inLoopHead = false
}

func (p *printer) switchStatement(n *node) {
	p.head("switch", n.Start, n.A)
	p.punctuationAt("{", syntax.Pos(n.C))
	for _, clause := range p.list(n.B) {
		p.paySemicolon()
		if clause.A == none {
			p.word("default", clause.Start)
		} else {
			p.word("case", clause.Start)
			p.expression(clause.A, levelComma)
		}
		p.punctuation(":")
		p.statements(clause.B)
	}
	p.closeBrace(n.End)
}

func (p *printer) tryStatement(n *node) {
	p.word("try", n.Start)
	p.block(n.A)
	if clause := p.at(n.B); n.B != none {
		p.word("catch", clause.Start)
		if clause.A != none {
			p.parenthesized(clause.A)
		}
		p.block(clause.B)
	}
	if n.C != none {
		p.word("finally", p.at(cmp.Or(n.B, n.A)).End)
		p.block(n.C)
	}
}
