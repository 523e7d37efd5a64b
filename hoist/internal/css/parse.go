package css

import (
	"regexp"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

// A parser is the state of one [Parse].
type parser struct {
	*Sheet
	log *diag.Log
	// blocks holds the blocks around the current statement. It is a stack, since they may nest very deep.
	blocks []block
	// isPastImports reports a rule after which browsers ignore @import.
	isPastImports bool
	moduleParser
}

// A block is the body of a rule.
type block struct {
	// head is the rule up to its opening brace, and that brace.
	head tokenRange
	// isGlobal reports that the names in it are not local, even in a CSS module.
	isGlobal bool
	// classes holds those that the rule styles, if its selector is no more than a list of local classes.
	classes []string
	// isExport reports the block of :export.
	isExport bool
}

// Parse parses a style sheet whose lines end in "\n". If suffix is not empty,
// the sheet is a CSS module, and its local names get that ending. A sheet
// whose error is logged has no rules.
func Parse(file *diag.File, suffix string, log *diag.Log) *Sheet {
	p := &parser{Sheet: &Sheet{File: file, suffix: suffix}, log: log}
	if !p.tokenize() {
		p.tokens = []token{{kind: lexer.ErrorToken}}
		return p.Sheet
	}
	p.findValues()
	for i := p.skipTrivia(0); i < p.eof(); {
		i = p.skipTrivia(p.statement(i))
	}
	p.dropMapComments()
	p.scopeAnimations()
	return p.Sheet
}

// statement parses a declaration, the head of a rule or the end of a block. It returns the index after that.
func (p *parser) statement(start int32) int32 {
	first := &p.tokens[start]
	switch isTop := len(p.blocks) == 0; {
	case first.kind == lexer.RightBraceToken:
		first.role, p.blocks = asPunctuation, p.blocks[:len(p.blocks)-1]
		return start + 1
	case isTop && (first.kind == lexer.CDOToken || first.kind == lexer.CDCToken):
		first.notes |= dropped // Only the top level allows <!-- and -->, and the sheet may end up in a block.
		return start + 1
	}

	first.notes |= mapped
	body := tokenRange{start, p.endOfStatement(start)}
	last := &p.tokens[body.end]
	whole := body
	if last.kind == lexer.SemicolonToken || last.kind == lexer.LeftBraceToken {
		last.role = asPunctuation
		whole.end++
	}
	switch {
	case first.kind == lexer.AtKeywordToken:
		p.atRule(body, whole)
	case last.kind == lexer.LeftBraceToken:
		p.styleRule(body, whole)
	case last.kind == lexer.ErrorToken:
		p.dropRemainder(body)
	case p.startsDeclaration(start):
		p.declaration(body, whole)
	}
	return whole.end
}

func (p *parser) startsDeclaration(i int32) bool {
	return len(p.blocks) > 0 && p.tokens[i].isName() && p.tokens[p.next(i)].kind == lexer.ColonToken
}

// endOfStatement returns the token that ends the statement at start, or opens its block.
func (p *parser) endOfStatement(start int32) int32 {
	kind := p.tokens[start].kind
	holdsBlocks := kind == lexer.CustomPropertyNameToken && p.startsDeclaration(start) // --a: { b: c }
	endsAtSemicolon := kind == lexer.AtKeywordToken || len(p.blocks) > 0
	for i := start; ; i = p.tokens[i].closer + 1 {
		switch kind := p.tokens[i].kind; {
		case kind == lexer.ErrorToken, kind == lexer.RightBraceToken,
			kind == lexer.SemicolonToken && endsAtSemicolon,
			kind == lexer.LeftBraceToken && !holdsBlocks:
			return i
		}
	}
}

func (p *parser) setRole(r tokenRange, role role) {
	for i := r.start; i < r.end; i++ {
		p.tokens[i].role = role
	}
}

// drop takes out a statement, and the white space before it.
func (p *parser) drop(r tokenRange) {
	if r.start > 0 && p.tokens[r.start-1].kind == lexer.WhitespaceToken {
		r.start--
	}
	p.note(r, dropped)
}

// dropRemainder takes out a selector with no block at the end of the file.
// Browsers ignore it, but in a bundle it would join the next sheet's first rule.
func (p *parser) dropRemainder(r tokenRange) {
	if strings.Trim(p.textOf(p.trim(r)), "; \t\n") != "" {
		p.log.Warnf(p.File, p.span(r.start), "this rule has no block, so browsers ignore it")
	}
	p.drop(r)
}

// enter starts the block of a rule.
func (p *parser) enter(head tokenRange) *block {
	p.blocks = append(p.blocks, block{head: head, isGlobal: p.isGlobal()})
	return &p.blocks[len(p.blocks)-1]
}

// closerOfBlock returns the brace that ends the rule with a head.
func (p *parser) closerOfBlock(head tokenRange) int32 { return p.tokens[head.end-1].closer }

func (p *parser) styleRule(selector, head tokenRange) {
	if p.IsModule() && p.textOf(p.trim(selector)) == ":export" {
		p.drop(tokenRange{head.start, p.closerOfBlock(head) + 1})
		p.enter(head).isExport = true
		return
	}
	p.isPastImports = true
	p.setRole(selector, inSelector)
	for i := selector.start; i < selector.end; i = p.next(i) {
		if p.tokens[i].kind == lexer.CommaToken {
			p.tokens[p.next(i)].notes |= mapped
		}
	}
	if closer := p.closerOfBlock(head); p.skipTrivia(head.end) == closer {
		p.note(tokenRange{head.start, closer + 1}, redundant)
	}
	if b := p.enter(head); p.IsModule() {
		p.scopeRule(b, p.trim(selector))
	}
}

func (p *parser) declaration(body, whole tokenRange) {
	colon := p.next(body.start)
	property, value := p.keyword(body.start), p.trim(tokenRange{colon + 1, body.end})
	isCustom := p.tokens[body.start].kind == lexer.CustomPropertyNameToken
	p.tokens[colon].role = asPunctuation
	p.tokens[value.start].notes |= mapped
	if whole != body && p.tokens[p.skipTrivia(whole.end)].kind == lexer.RightBraceToken {
		p.tokens[body.end].notes |= redundant
	}
	if isCustom && value.start == value.end {
		p.tokens[colon].role = inUnknown // Older browsers need the space in "--a: ;".
	}
	if !isCustom {
		p.setRole(value, inValue)
		p.noteShortForms(property, value)
	}
	p.scanValue(value)
	p.noteValues(value)
	if p.blocks[len(p.blocks)-1].isExport {
		p.constants = append(p.constants, constant{p.text(body.start), body.start, value, -1})
	} else if p.IsModule() {
		p.scopeDeclaration(property, value, whole)
	}
}

// takesURLs holds the functions whose strings are URLs.
var takesURLs = []string{"url(", "src(", "image-set(", "-webkit-image-set("}

// scanValue finds a value's URLs, and its "!important".
func (p *parser) scanValue(value tokenRange) {
	first := len(p.URLs)
	for i := value.start; i < value.end; i++ {
		switch kind := p.tokens[i].kind; {
		case kind == lexer.URLToken:
			p.URLs = append(p.URLs, URL{Reference: p.reference(i)})
		case kind == lexer.FunctionToken && slices.Contains(takesURLs, p.keyword(i)):
			for argument := p.skipTrivia(i + 1); argument < p.tokens[i].closer; argument = p.next(argument) {
				if p.tokens[argument].kind == lexer.StringToken {
					p.URLs = append(p.URLs, URL{Reference: p.reference(argument)})
				}
			}
		case kind == lexer.BadURLToken:
			p.log.Warnf(p.File, p.span(i), "this url() is not valid, so browsers ignore its declaration").
				Note("a URL with spaces, quotes or parentheses needs quotes around it")
		case kind == lexer.DelimToken && p.text(i) == "!":
			p.hasImportant = true
		}
	}
	slices.SortFunc(p.URLs[first:], func(a, b URL) int { return int(a.token - b.token) })
}

// reference reads a string, or a url() without quotes.
func (p *parser) reference(i int32) Reference {
	text := p.text(i)
	inner := text[1 : len(text)-1]
	if p.tokens[i].kind == lexer.URLToken {
		_, inner, _ = strings.Cut(inner, "(")
	}
	return Reference{Address: strings.TrimSpace(unescape(inner)), Span: p.span(i), token: i}
}

var mapComment = regexp.MustCompile(`^/\*[#@]\s*sourceMappingURL=\s*(\S*?)\s*\*/$`)

// dropMapComments takes out the comments that name the sheet's own source map, which would be wrong in a bundle.
func (p *parser) dropMapComments() {
	for i := range p.eof() {
		if p.tokens[i].kind != lexer.CommentToken {
			continue
		}
		if match := mapComment.FindStringSubmatch(p.text(i)); match != nil {
			p.MapComment, p.MapURL = p.span(i), match[1]
			p.tokens[i].notes |= dropped
		}
	}
}
