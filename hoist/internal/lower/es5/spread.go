package es5

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

func (p *planner) hasSpread(list syntax.NodeID) bool {
	for _, element := range p.Tree.List(list) {
		if element.Kind == syntax.Spread {
			return true
		}
	}
	return false
}

func (p *planner) array(v *visit) {
	if n := &p.nodes[v.id]; p.hasSpread(n.A) {
		p.replaceOperand(n.Span, parenthesizeIf(v.isConstructed, p.spread(n.A, n.Span)))
	}
}

// spread returns an array of the elements of a list that stands in brackets:
//
//	[].concat([a, b], spread(c))
func (p *planner) spread(first syntax.NodeID, brackets syntax.Span) code {
	var parts code
	done := brackets.Start + 1
	for id := first; id != syntax.None; id = p.nodes[id].Next {
		n := &p.nodes[id]
		parts = append(parts, source(done, n.Start)...)
		if n.Kind == syntax.Spread {
			parts = append(parts, format(n.Start, "%(%)", helper("spread", n.Start), source(token(n.Start, "...").End, n.End))...)
		} else {
			for next := n.Next; next != syntax.None && p.nodes[next].Kind != syntax.Spread; next = p.nodes[next].Next {
				id = next
			}
			pattern := "[%]"
			if p.nodes[id].Kind == syntax.Hole {
				pattern = "[%,]"
			}
			parts = append(parts, format(n.Start, pattern, source(n.Start, p.nodes[id].End))...)
		}
		done = p.nodes[id].End
	}
	p.dropTrailingComma(p.last(first))
	parts = append(parts, source(done, brackets.End-1)...)

	// A lone operand needs no concat, unless the parentheses must hold a line break or a comment.
	if only := &p.nodes[first]; only.Next == syntax.None && only.Start == brackets.Start+1 && only.End == brackets.End-1 {
		return parts
	}
	return format(brackets.Start, "[].concat(%)", parts)
}

// call lowers the arguments of a Call or a New.
func (p *planner) call(v *visit) {
	n := &p.nodes[v.id]
	if !p.hasSpread(n.B) {
		p.dropTrailingComma(p.last(n.B))
		return
	}
	parentheses := syntax.Span{Start: syntax.Pos(n.C), End: n.End}
	arguments := p.spread(n.B, parentheses)
	if n.Kind == syntax.New {
		callee := source(p.skipBlanks(token(n.Start, "new").End), parentheses.Start)
		p.replace(n.Span, parenthesizeIf(v.isConstructed, format(n.Start, "%(%, %)", helper("construct", n.Start), callee, arguments)))
		return
	}
	if p.isDirectEval(v.id) || v.inWith && p.nodes[p.Tree.Unwrap(n.A)].Kind == syntax.Identifier {
		p.refuse(n.Span, `spread in a call that "eval" or "with" depends on`)
	}
	p.replace(parentheses, format(parentheses.Start, ".apply(%, %)", p.receiver(v), arguments))
}

// receiver returns the "this" of a call, and keeps it in a temporary unless it can be read twice.
func (p *planner) receiver(v *visit) code {
	id := p.Tree.Unwrap(p.nodes[v.id].A)
	callee := &p.nodes[id]
	if callee.Kind != syntax.Member && callee.Kind != syntax.Index || p.Defined[id] != nil {
		return text("void 0")
	}
	object := &p.nodes[callee.A]
	if p.isSteady(callee.A) {
		return code{edit.Receiver(object.Span)}
	}

	// Only a key is evaluated while the temporary is in use, and it may have such a call of its own.
	f := v.function
	kept := f.object
	if callee.Kind == syntax.Index {
		kept = p.NewSymbol("_indexed", f.scope)
	} else if kept == 0 {
		kept = p.temporary("_object", f.scope)
		f.object = kept
	}
	at := object.Start
	p.declare(f, kept, at)
	p.Edits.Replace(edit.Statement, object.Span, format(at, "(% = %)", symbol(kept, at), p.source(callee.A))...)
	return symbol(kept, at)
}

// isSteady reports whether reading a method from an expression leaves the expression's value as it is.
func (p *planner) isSteady(id syntax.NodeID) bool {
	kind := p.nodes[id].Kind
	return kind == syntax.This || kind == syntax.Identifier && !p.Facts[p.SymbolOf(id)].Reassigned && p.Defined[id] == nil
}
