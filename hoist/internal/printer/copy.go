package printer

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// maxDepth bounds the recursion. Further down a long chain, the nodes are printed anew, which is a loop.
const maxDepth = 2 * syntax.MaxNesting

// mayCopy reports whether the next link of a chain has a text of its own to keep.
func (p *printer) mayCopy(id nodeID) bool {
	return p.isReadable && p.depth < maxDepth && p.original(id) != nil
}

// copy writes a node with the text that it has in the source, if it can.
func (p *printer) copy(id nodeID) bool {
	n, old := p.at(id), p.original(id)
	if old == nil || isGap(n.Kind) {
		return false
	}
	// Where a first token or an "in" could be misread, an expression's parts need a look.
	here := len(p.Code)
	isAtRisk := n.Kind < syntax.ClassBody && (here == p.statementStart || here == p.arrowBodyStart || here == p.defaultStart) || p.inLoopHead
	isUnchanged := p.isUnchanged(n, old)
	fitsGaps := (isAtRisk || !isUnchanged) && p.fitsGaps(n, old)
	if !isUnchanged && !fitsGaps || fitsGaps && p.depth >= maxDepth {
		return false
	}

	outer := p.shift
	if old.Span != p.inPlace {
		p.shift = shift{p.indentInSource(old), p.lineIndent()}
	}
	if fitsGaps {
		p.depth++
		p.copyAroundChildren(n, old)
		p.depth--
	} else {
		p.copyText(old.Span)
	}
	p.shift = outer
	return true
}

func (p *printer) copyExpression(id nodeID, at level) bool {
	switch n := p.at(id); {
	case n.Kind == syntax.FunctionExpr && n.Is(syntax.Method): // Its text lacks the keyword.
		return false
	case n.Kind == syntax.New && n.Call().Open == 0 && at > levelNew:
		return false
	}
	return p.copy(id)
}

func (p *printer) copyStatement(id nodeID) bool {
	n, old := p.at(id), p.original(id)
	isUnchanged := old != nil && p.isUnchanged(n, old)
	if !isUnchanged {
		p.adoptStep(n.Span)
	}
	if !p.copy(id) {
		return false
	}
	// The author may have left out a semicolon that the next statement now needs.
	_, isInserted := slices.BinarySearch(p.tree.InsertedSemicolons, old.End)
	isOpen := old.Is(syntax.NoSemicolon) || isInserted && isUnchanged || n.Kind == syntax.Variables
	if isOpen && p.Code[len(p.Code)-1] != ';' && !(isUnchanged && isInserted && p.isFollowedAsBefore(n)) {
		p.char(';')
	}
	return true
}

func (p *printer) isFollowedAsBefore(n *node) bool {
	next := p.original(n.Next)
	return next != nil && next.Start == syntax.SkipTrivia(p.src, n.End) && p.isUnchanged(p.at(n.Next), next)
}

// copyAroundChildren copies the gaps between the children of a parsed node, and writes the new ones into them.
func (p *printer) copyAroundChildren(n, old *node) {
	outerIndent, wasInLoopHead := p.indent, p.inLoopHead
	switch n.Kind {
	case syntax.FunctionExpr, syntax.Arrow, syntax.ClassExpr:
		p.indentFromHere()
	case syntax.Paren:
		p.inLoopHead = false
	}
	now, before := childrenOf(n), childrenOf(old)
	done := old.Start
	for i := range now.count {
		list := now.lists[i]
		for id, oldID := *list, *before.lists[i]; id != none; id, oldID = p.at(id).Next, p.parsed[oldID].Next {
			place := p.parsed[oldID].Span
			p.copyText(syntax.Span{Start: done, End: place.Start})
			p.inPlace, done = place, place.End
			p.child(n, list, id)
		}
	}
	p.copyText(syntax.Span{Start: done, End: old.End})
	p.indent, p.inLoopHead, p.inPlace = outerIndent, wasInLoopHead, syntax.Span{}
}

// child writes a node as its place asks, which is one of its parent's lists.
func (p *printer) child(parent *node, list *nodeID, id nodeID) {
	switch kind := p.kind(id); {
	case parent.Kind == syntax.Expression:
		p.statementValue(parent.Expression())
	case parent.Kind == syntax.If && list == &parent.If().Then:
		p.consequent(parent.If())
	case parent.Kind == syntax.ForHead && list == &parent.ForHead().Init:
		p.loopStart(id, levelComma)
	case (parent.Kind == syntax.ForIn || parent.Kind == syntax.ForOf) && list == &parent.ForIn().Left:
		p.loopStart(id, levelCall)
	case parent.Kind == syntax.Arrow && list == &parent.Arrow().Body:
		p.arrowBody(id)
	case parent.Kind == syntax.Property && parent.Is(syntax.Method) && list == &parent.Property().Value:
		p.methodValue(id)
	case parent.Kind == syntax.Object || parent.Kind == syntax.ObjectPattern:
		p.element(id, parent.Kind)
	case kind == syntax.ClassBody:
		p.block(id)
	case kind == syntax.Declarator:
		p.declarator(id)
	case kind == syntax.ForHead:
		p.forHead(id)
	case kind == syntax.Catch:
		p.catchClause(id)
	case kind >= syntax.Block || parent.Kind == syntax.ClassBody:
		p.statement(id)
	default:
		if parent.Kind == syntax.ExportDefault {
			p.defaultStart = len(p.Code)
		}
		p.expression(id, p.childLevel(parent, list, id))
	}
}

// childLevel returns the level that a node asks of an expression in one of its lists.
func (p *printer) childLevel(parent *node, list *nodeID, id nodeID) level {
	isFirst := list == childrenOf(parent).lists[0]
	switch kind := parent.Kind; {
	case kind.IsChainLink() && isFirst:
		_, at := p.leftOperand(parent)
		return at
	case kind == syntax.Binary:
		return p.operandLevel(parent, id, false)
	case kind == syntax.New && isFirst:
		return p.calleeLevel(id)
	case kind == syntax.Call, kind == syntax.New:
		return p.argumentLevel(id)
	case kind == syntax.Conditional && isFirst:
		return levelNullish
	case kind == syntax.Unary, kind == syntax.Await:
		return levelPrefix
	case kind == syntax.Update, kind == syntax.ClassExpr, kind == syntax.ClassDecl:
		return levelNew
	case kind == syntax.Declarator, kind == syntax.ForOf, kind == syntax.ExportDefault:
		return levelAssign
	case kind == syntax.Paren, kind == syntax.Sequence, kind == syntax.Index, kind == syntax.Template, kind >= syntax.Block:
		return levelComma
	}
	return levelAssign
}

// copyAroundRuns copies all that a tree has parsed.
func (p *printer) copyAroundRuns(span syntax.Span) {
	for i := range p.nodes {
		if n := &p.nodes[i]; isGap(n.Kind) {
			p.copyText(syntax.Span{Start: span.Start, End: n.Start})
			p.gap(n)
			span.Start = n.End
		}
	}
	p.copyText(span)
	// The next run may have changed, and start with a bracket now.
	if _, isOpen := slices.BinarySearch(p.tree.InsertedSemicolons, span.End); isOpen && p.IsRun {
		p.char(';')
	}
}

// copyText copies a stretch of source, and indents its lines by the current shift.
func (p *printer) copyText(span syntax.Span) {
	if span.Start >= span.End {
		return
	}
	if first := p.src[span.Start]; p.wordEnd == len(p.Code) && isWordByte(first) || p.wouldFuse(first) && !p.followsCopy(span.Start) {
		p.char(' ')
	}
	for from := p.shift.from; from != p.shift.to; {
		length := strings.IndexByte(p.tree.Text(span), '\n')
		if length < 0 {
			break
		}
		lineStart := span.Start + syntax.Pos(length) + 1
		p.copyExactly(syntax.Span{Start: span.Start, End: lineStart})
		span.Start = lineStart
		if rest := p.tree.Text(span); strings.HasPrefix(rest, from) && !startsWithLineBreak(p.src[lineStart:]) && !p.isInLiteral(lineStart) {
			p.text(p.shift.to)
			span.Start += syntax.Pos(len(from))
		}
	}
	p.copyExactly(span)
	if isWordByte(p.src[span.End-1]) {
		p.wordEnd = len(p.Code)
	}
}

// followsCopy reports whether the last byte written is also the one before a place in the source.
func (p *printer) followsCopy(place syntax.Pos) bool {
	return place > 0 && p.src[place-1] == p.Code[len(p.Code)-1]
}

func (p *printer) copyExactly(span syntax.Span) {
	p.pending = nowhere
	if p.WithMappings {
		shift := int32(len(p.Code)) - span.Start
		first, _ := slices.BinarySearch(p.tree.Tokens, span.Start)
		for _, token := range p.tree.Tokens[first:] {
			if token >= span.End {
				break
			}
			p.Mappings = append(p.Mappings, sourcemap.Mapping{Generated: token + shift, Original: token})
		}
	}
	text := p.tree.Text(span)
	if strings.Contains(text, "/") {
		for i := p.commentFrom(span.Start); i < len(p.isWritten) && p.tree.Comments[i].Start < span.End; i++ {
			p.isWritten[i] = true
		}
	}
	p.text(text)
}

func isWordByte(c byte) bool { return c >= 0x80 || c == '\\' || syntax.IsIdentifierPart(rune(c)) }

func startsWithLineBreak(text string) bool {
	return strings.HasPrefix(text, "\n") || strings.HasPrefix(text, "\r")
}
