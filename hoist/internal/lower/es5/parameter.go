package es5

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// parameters takes out of a list the parameters that "length" does not count,
// and returns the statements that set them:
//
//	function (a, b = 1, ...c) {
//	function (a) { var b = arguments[1], c = [].slice.call(arguments, 2); if (b === void 0) b = 1;
func (p *planner) parameters(f *function) []code {
	n := &p.nodes[f.node]
	last := p.last(n.B)
	if p.HasSimpleParameters(f.node) {
		p.dropTrailingComma(last)
		return nil
	}

	// In sloppy code, plain parameters would be tied to the elements of "arguments".
	mustUntie := f.usesArguments && !n.Is(syntax.Strict)
	var declarators, defaults []code
	cut, index := edit.Nowhere, 0
	for id, parameter := range p.Tree.List(n.B) {
		name, at := id, parameter.Start
		if parameter.Kind == syntax.Default || parameter.Kind == syntax.Rest {
			name = parameter.A
			if cut == edit.Nowhere && !f.isSetter {
				if cut = at; index > 0 {
					cut = p.previousToken(at)
				}
			}
		}
		formal := p.source(name)
		switch position := text(strconv.Itoa(index)); {
		case parameter.Kind == syntax.Rest:
			declarators = append(declarators, format(at, "% = [].slice.call(arguments, %)", p.source(name), position))
		case cut != edit.Nowhere:
			declarators = append(declarators, format(at, "% = arguments[%]", p.source(name), position))
		case mustUntie && p.nodes[name].Kind == syntax.Identifier:
			own := p.SymbolOf(name)
			formal = symbol(p.NewSymbol("_"+p.Name(own), f.scope), at)
			declarators = append(declarators, format(at, "% = %", symbol(own, at), formal))
			fallthrough
		case name != id:
			p.replace(parameter.Span, formal)
		}
		if parameter.Kind == syntax.Default && p.nodes[name].Kind == syntax.Identifier {
			own := symbol(p.SymbolOf(name), at)
			defaults = append(defaults, format(at, "if (% === void 0) % = %;", own, own, p.source(parameter.B)))
		}
		index++
	}

	if cut == edit.Nowhere {
		p.dropTrailingComma(last)
	} else {
		p.cutParameters(cut, n.B, last)
	}
	if declarators == nil {
		return defaults
	}
	return slices.Insert(defaults, 0, format(n.Start, "var %;", join(declarators, ", ")))
}

// cutParameters removes all but the comments from a place to the end of a list of parameters.
func (p *planner) cutParameters(start syntax.Pos, first, last syntax.NodeID) {
	end := p.nextToken(p.nodes[last].End)
	if p.Tree.Source[end] == ',' {
		end = p.nextToken(end + 1)
	}
	var kept code
	comments, parameter := p.Tree.Comments, first
	i, _ := slices.BinarySearchFunc(comments, start, func(comment syntax.Span, pos syntax.Pos) int { return cmp.Compare(comment.Start, pos) })
	for ; i < len(comments) && comments[i].Start < end; i++ {
		comment := comments[i]
		for parameter != last && p.nodes[parameter].End <= comment.Start {
			parameter = p.nodes[parameter].Next
		}
		// Those in a default value move with it.
		if n := &p.nodes[parameter]; p.isErased(comment.Start) || n.Kind == syntax.Default && p.nodes[n.B].Contains(comment) {
			continue
		}
		kept = append(append(kept, text(p.gapBefore(comment.Start))...), source(comment.Start, comment.End)...)
		if !strings.HasPrefix(p.Tree.Text(comment), "/*") {
			kept = append(kept, text("\n")...)
		}
	}
	p.replace(syntax.Span{Start: start, End: end}, kept)
}
