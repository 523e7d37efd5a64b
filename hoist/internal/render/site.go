package render

import (
	"bytes"
	"sort"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// write writes a stretch of source with its sites applied. The search for them begins at hint.
func (w *writer) write(span syntax.Span, hint int) {
	sites, at := w.plan.sites, span.Start
	i := hint
	if i == 0 || i > len(sites) || sites[i-1].Start != at || sites[i-1].End < span.End {
		i = seek(len(sites), min(hint, len(sites)), func(i int) bool { return sites[i].Start >= at })
	}
	for i < len(sites) && sites[i].Start < span.End {
		site := &sites[i]
		if site.End > span.End || w.isOpen[i] {
			i++
			continue
		}
		if site.Layer <= edit.Moved && len(site.Pieces) == 0 {
			at = w.closeGap(at, site.Span, span.End)
		} else {
			w.copyReplacing(at, site.Start)
			w.isOpen[i] = true
			w.writePieces(site.Pieces, i+1)
			w.isOpen[i], at = false, site.End
		}
		i = seek(len(sites), i+1, func(i int) bool { return sites[i].Start >= at })
	}
	w.copyReplacing(at, span.End)
}

func (w *writer) writePieces(pieces []edit.Piece, hint int) {
	for i := range pieces {
		switch piece := &pieces[i]; piece.Kind {
		case edit.TextPiece:
			w.generateAt(piece.Text, piece.Span.Start, "")
		case edit.SourcePiece:
			w.writeInSlices(piece.Span, hint)
		case edit.RelocatedPiece:
			w.writeRelocated(piece.Span)
		case edit.VariablePiece, edit.CalleePiece:
			w.writeVariable(piece.Symbol, piece.Span.Start, piece.Kind == edit.CalleePiece)
		case edit.HelperPiece:
			w.useHelper(piece.Text)
			w.generateAt(w.plan.prefix.Name(piece.Text), piece.Span.Start, "")
		case edit.LineEndPiece:
			if len(w.out) > 0 && w.out[len(w.out)-1] != '\n' {
				w.generate("\n")
			}
		}
	}
}

// writeRelocated writes the source that a Moved site has taken out.
func (w *writer) writeRelocated(span syntax.Span) {
	sites := w.plan.sites
	i := sort.Search(len(sites), func(i int) bool { return sites[i].Start >= span.Start })
	for sites[i].Span != span || sites[i].Layer != edit.Moved || w.isOpen[i] {
		if sites[i].Span == span && sites[i].Layer == edit.Removed {
			return
		}
		i++
	}
	w.isOpen[i] = true
	w.write(span, i+1)
	w.isOpen[i] = false
}

// closeGap writes the source from a place up to a removed statement, and
// returns where to go on so that no empty line is left in the statement's stead.
func (w *writer) closeGap(at syntax.Pos, removed syntax.Span, limit syntax.Pos) syntax.Pos {
	src := w.src[:limit]
	after := skip(src, removed.End, " \t")
	if after < limit && src[after] != '\n' {
		w.copyReplacing(at, removed.Start)
		return after
	}
	before := at + syntax.Pos(len(strings.TrimRight(src[at:removed.Start], " \t")))
	next := min(after+1, limit)
	// The blank line before a block's last statement goes with it.
	if strings.HasSuffix(src[at:before], "\n\n") && strings.HasPrefix(w.src[skip(w.src, next, " \t"):], "}") {
		before--
	}
	w.copyReplacing(at, before)
	written := w.out[w.start:]
	switch {
	case len(written) == 0 || bytes.HasSuffix(written, []byte("\n\n")) || bytes.HasSuffix(written, []byte("{\n")):
		return skipBlankLines(src, next)
	case written[len(written)-1] == '\n':
		return next
	}
	return after
}

// copyReplacing writes a stretch of source that has no sites.
func (w *writer) copyReplacing(start, end syntax.Pos) {
	all := w.plan.replacements
	i := seek(len(all), w.nextReplacement, func(i int) bool { return all[i].Start >= start })
	for ; i < len(all) && all[i].End <= end; i++ {
		w.copy(start, all[i].Start)
		w.writeReplacement(&all[i])
		start = all[i].End
	}
	w.nextReplacement = i
	w.copy(start, end)
}

func (w *writer) writeReplacement(r *replacement) {
	source := w.plan.source
	at, original := r.Start, ""
	switch n := source.Tree.At(r.node); n.Kind {
	case syntax.Member: // The variable stands for the last name in "ns.x".
		at, original = n.Member().NameStart, source.MemberName(r.node)
	case syntax.Index:
		original = source.MemberName(r.node)
	default:
		original = source.Tree.Names.Text(n.Name())
	}
	if r.isHelper {
		w.useHelper(w.plan.prefix.base(r.text))
	}
	if r.needsKey {
		w.generateAt(OwnKey(original)+": ", at, "")
	}
	w.writeName(r.text, at, original, r.isCallee)
}

func (w *writer) writeVariable(symbol scope.SymbolID, at syntax.Pos, isCallee bool) {
	source, original := w.plan.source, ""
	isTheAuthors := source.Facts[symbol].Node != syntax.None || source.Scopes.Symbols[symbol].Declaration == scope.Import
	if at != edit.Nowhere && symbol != source.Default && isTheAuthors {
		original = identifierAt(w.src, at)
	}
	w.writeName(w.plan.nameOf(symbol), at, original, isCallee)
}

// identifierAt returns what a source map calls the variable at a place: the word there, unless that is a keyword.
func identifierAt(src string, at syntax.Pos) string {
	rest := src[at:]
	if end := strings.IndexFunc(rest, func(r rune) bool { return !syntax.IsIdentifierPart(r) }); end >= 0 {
		rest = rest[:end]
	}
	if syntax.IsReservedWord(rest) {
		return ""
	}
	return rest
}

// writeName writes an identifier's new text, which may be a member expression.
func (w *writer) writeName(text string, at syntax.Pos, original string, isCallee bool) {
	if text == original {
		original = ""
	}
	if isCallee && isMember(text) {
		w.generateAt("(0, ", at, "")
		w.generateAt(text, at, original)
		w.generate(")")
		return
	}
	w.generateAt(text, at, original)
}
