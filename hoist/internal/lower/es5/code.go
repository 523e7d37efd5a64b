package es5

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// code is a stretch of output.
type code []edit.Piece

// format fills each % of a pattern with the next argument. The pattern's own text maps to a place.
func format(at syntax.Pos, pattern string, arguments ...code) (c code) {
	for _, argument := range arguments {
		before, after, _ := strings.Cut(pattern, "%")
		c, pattern = append(append(c, textAt(before, at)...), argument...), after
	}
	return append(c, textAt(pattern, at)...)
}

func join(parts []code, separator string) (c code) {
	for i, part := range parts {
		if i > 0 {
			c = append(c, text(separator)...)
		}
		c = append(c, part...)
	}
	return c
}

func text(s string) code { return textAt(s, edit.Nowhere) }

func textAt(s string, at syntax.Pos) code {
	if s == "" {
		return nil
	}
	return code{edit.TextAt(s, at)}
}

func source(start, end syntax.Pos) code {
	if start == end {
		return nil
	}
	return code{edit.Between(start, end)}
}

func symbol(id scope.SymbolID, at syntax.Pos) code { return code{edit.Variable(id, at)} }

func symbols(ids []scope.SymbolID, at syntax.Pos) code {
	list := make([]code, len(ids))
	for i, id := range ids {
		list[i] = symbol(id, at)
	}
	return join(list, ", ")
}

func helper(name string, at syntax.Pos) code { return code{edit.Helper(name, at)} }

func parenthesizeIf(isNeeded bool, c code) code {
	if isNeeded {
		return format(edit.Nowhere, "(%)", c)
	}
	return c
}

// token returns the span of a token that starts at a place.
func token(start syntax.Pos, spelling string) syntax.Span {
	return syntax.Span{Start: start, End: start + syntax.Pos(len(spelling))}
}

func (p *planner) source(id syntax.NodeID) code { return source(p.nodes[id].Start, p.nodes[id].End) }

// element is the source of an expression, fit to stand between commas.
func (p *planner) element(id syntax.NodeID) code {
	return parenthesizeIf(p.nodes[id].Kind == syntax.Sequence, p.source(id))
}

func (p *planner) replace(span syntax.Span, c code) { p.Edits.Replace(edit.Expression, span, c...) }

// replaceOperand is replace for code that may start with a word or a comment where the source does not:
//
//	return[...a]
func (p *planner) replaceOperand(span syntax.Span, c code) {
	if span.Start > 0 {
		if before := p.Tree.Source[span.Start-1]; 'a' <= before && before <= 'z' || before == '/' {
			c = slices.Concat(text(" "), c)
		}
	}
	p.replace(span, c)
}

// nextToken returns the start of the first token from a place on that is no type syntax.
func (p *planner) nextToken(from syntax.Pos) syntax.Pos {
	i := p.TokenAt(from)
	for p.isErased(p.Tree.Tokens[i]) {
		i++
	}
	return p.Tree.Tokens[i]
}

// previousToken returns the start of the token before a place.
func (p *planner) previousToken(before syntax.Pos) syntax.Pos {
	return p.Tree.Tokens[p.TokenAt(before)-1]
}

func (p *planner) isErased(pos syntax.Pos) bool {
	erased := p.Tree.Erased
	i, found := slices.BinarySearchFunc(erased, pos, func(e syntax.Erasure, pos syntax.Pos) int { return cmp.Compare(e.Start, pos) })
	return found || i > 0 && pos < erased[i-1].End
}

// skipBlanks returns the end of the spaces and tabs at a place.
func (p *planner) skipBlanks(from syntax.Pos) syntax.Pos {
	return syntax.Pos(len(p.Tree.Source) - len(strings.TrimLeft(p.Tree.Source[from:], " \t")))
}

// gapBefore returns the line break and the indentation before a place that starts a line, or else a space.
func (p *planner) gapBefore(pos syntax.Pos) string {
	before := strings.TrimRight(p.Tree.Source[:pos], " \t")
	if !strings.HasSuffix(before, "\n") {
		return " "
	}
	return "\n" + p.Tree.Source[len(before):pos]
}

// dropTrailingComma erases the comma after the last node of a list, which ES5
// allows in no arguments or parameters.
func (p *planner) dropTrailingComma(last syntax.NodeID) {
	if last == syntax.None {
		return
	}
	if next := p.nextToken(p.nodes[last].End); p.Tree.Source[next] == ',' {
		p.Edits.Erase(token(next, ","))
	}
}

func (p *planner) last(list syntax.NodeID) (last syntax.NodeID) {
	for last = range p.Tree.List(list) {
	}
	return last
}
