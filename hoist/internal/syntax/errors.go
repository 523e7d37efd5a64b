package syntax

import (
	"fmt"
	"strconv"
)

// errSpeculation stands for any error that backtracking will discard.
var errSpeculation = &Error{Text: "speculation failed"}

// fail records the first error and ends the input.
func (p *parser) fail(span Span, text string) { p.failWithHint(span, text, "") }

func (p *parser) failWithHint(span Span, text, hint string) {
	end := Pos(len(p.tree.Source))
	if p.err == nil {
		p.err = &Error{Span{min(span.Start, end), min(span.End, end)}, text, hint}
	}
	p.stop()
}

func (p *parser) stop() {
	end := Pos(len(p.tree.Source))
	p.tok, p.start, p.end = tEOF, end, end
}

// moot ends the input and reports true if nobody would read an error's text.
func (p *parser) moot() bool {
	if p.err == nil && p.speculating > 0 {
		p.err = errSpeculation
	}
	if p.err != nil {
		p.stop()
	}
	return p.err != nil
}

func (p *parser) expectedToken(tok Token) {
	if !p.moot() {
		p.expected(strconv.Quote(tok.String()))
	}
}

func (p *parser) expected(what string) {
	if !p.moot() {
		p.failWithHint(p.span(), "expected "+what+" but found "+p.describe(), p.hint())
	}
}

func (p *parser) unexpected() {
	if !p.moot() {
		p.failWithHint(p.span(), "unexpected "+p.describe(), p.hint())
	}
}

// describe names the current token in a message.
func (p *parser) describe() string {
	switch p.tok {
	case tEOF:
		return p.tok.String()
	case tString, tTemplate, tNumber, tBigInt:
		return "a " + p.tok.String()
	}
	return fmt.Sprintf("%.40q", p.text())
}

// hint guesses why the current token came as a surprise.
func (p *parser) hint() string {
	previous := ""
	if n := len(p.tree.Tokens); n >= 2 && p.tok != tEOF {
		previous = p.src[p.tree.Tokens[n-2]:p.prevEnd]
	}
	switch before := keyword(previous); {
	case before == tAwait && !p.awaitIsOperator():
		return `"await" needs an async function, or the top level of a module`
	case before == tYield && !p.in(inGenerator):
		return `"yield" needs a generator function`
	case p.TypeScript:
		return ""
	case p.tok == tColon, p.tok == tAs, p.tok == tSatisfies, p.tok == tImplements, p.tok == tEnum,
		p.tok == tInterface, p.tok == tType, p.tok == OpLess:
		return typeScriptHint
	case before == tType, before == tInterface, before == tDeclare, before == tNamespace, before == tAbstract,
		before == tPrivate, before == tProtected, before == tPublic, before == tReadonly:
		return typeScriptHint
	}
	return ""
}

const typeScriptHint = "if this is TypeScript, the file's name must end in .ts or .tsx"

// sloppy notes syntax that strict code refuses.
func (p *parser) sloppy(span Span, what string) {
	if p.strict() {
		p.fail(span, what+" is not allowed in strict mode")
	} else if p.tree.FirstSloppy == nil {
		p.tree.FirstSloppy = &Error{Span: span, Text: what + " is not allowed in strict mode"}
	}
}

// scriptOnly notes syntax that module code refuses, although other strict code does not.
func (p *parser) scriptOnly(span Span, what string) {
	if p.tree.IsModule {
		p.fail(span, what+" is not allowed in a module")
	} else if p.tree.FirstSloppy == nil {
		p.tree.FirstSloppy = &Error{Span: span, Text: what + " is not allowed in a module"}
	}
}

// needsFunction notes syntax that is allowed here only if CommonJS wraps the file in a function.
func (p *parser) needsFunction(span Span, what string) {
	if p.tree.IsModule {
		p.fail(span, what+" is not allowed outside a function")
	}
	p.commonJSOnly = true
}

func (p *parser) tooDeep() {
	p.overLimit(fmt.Sprintf("the code is nested more than %d levels deep", MaxNesting))
}

func (p *parser) tooLong() {
	p.overLimit(fmt.Sprintf("the chain has more than %d links", MaxChain))
}

func (p *parser) overLimit(text string) {
	p.fatal = p.fatal || p.err == nil
	p.fail(p.span(), text)
}
