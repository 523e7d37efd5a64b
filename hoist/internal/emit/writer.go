package emit

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A writer writes one module at a time, and keeps its buffers. It has three
// operations, each of which records its mappings: copy, generate and name.
type writer struct {
	generator
	module *module
	src    string

	// edits holds the emitter's own sites, and sites all that apply, sorted.
	edits  edit.List
	sites  []edit.Site
	sorter edit.Sorter
	// sliceDepth counts the calls of writeInSlices that are under way.
	sliceDepth int
	siteEnds   []syntax.Pos
	// isOpen marks the sites whose pieces are being written.
	isOpen []bool
	// hoistedSpans holds the functions that are written before the module's other statements.
	hoistedSpans []syntax.Span
	// namings holds the statements that name functions which could not become expressions.
	namings []string
	spelling
	// encoded is the buffer of [writer.encodePlan].
	encoded []byte

	// out holds the text after the pieces of done, and at least its last two bytes.
	done part
	out  []byte
	// start is where the module's own text begins in out.
	start int
	// last is the text of the latest operation, and copied its end if that was a copy.
	last     string
	copied   syntax.Pos
	withMaps bool
	source   *sourcemap.Source
	maps     sourcemap.Builder
	token    int // the index of the token after the last copy
}

// begin starts a part.
func (w *writer) begin() {
	w.done, w.out, w.start, w.last = part{}, w.out[:0], 0, ""
	if w.withMaps {
		w.maps.Reset(w.source)
	}
}

// end returns the part.
func (w *writer) end() part {
	if w.flush(); w.withMaps && len(w.done.pieces) > 0 {
		w.done.runs = append(w.done.runs, w.maps.Finish())
	}
	return w.done
}

// flush makes a piece of the text in out.
func (w *writer) flush() {
	if len(w.out) > 0 {
		w.done.pieces = append(w.done.pieces, bytes.Clone(w.out))
	}
	w.out, w.start = w.out[:0], 0
}

// generate writes code that is not in the source.
func (w *writer) generate(code string) { w.name(code, edit.Nowhere, "") }

// separate keeps the next text from running into the last.
func (w *writer) separate(next string) {
	if wouldJoin(w.last, next) {
		w.generate(" ")
	}
}

// name writes code that stands for the source at a place. Unless empty, original is the identifier there.
func (w *writer) name(code string, at syntax.Pos, original string) {
	if code != "" {
		w.separate(code)
		w.out, w.last, w.copied = append(w.out, code...), code, edit.Nowhere
	}
	if w.withMaps {
		if at != edit.Nowhere {
			w.maps.Mark(at, original)
		}
		w.maps.Advance(code)
	}
}

// sharedPiece is the size from which a stretch of source is pointed to, not copied.
const sharedPiece = 256

// copy writes a stretch of source as it is.
func (w *writer) copy(start, end syntax.Pos) {
	if start >= end {
		return
	}
	text := w.src[start:end]
	if start != w.copied {
		w.separate(text)
	}
	w.last, w.copied = text, end
	if shared := len(text) - 2; shared >= sharedPiece {
		w.flush()
		w.done.pieces, text = append(w.done.pieces, unsafe.Slice(unsafe.StringData(text), shared)), text[shared:]
	}
	w.out = append(w.out, text...)
	if w.withMaps {
		tokens := w.module.Tree.Tokens
		first := seekPos(tokens, w.token, start)
		w.token = seekPos(tokens, first, end)
		w.maps.Copy(start, end, tokens[first:w.token])
	}
}

// seek is [sort.Search] for an answer that is likely to be at or soon after a hint.
func seek(count, hint int, isPast func(int) bool) int {
	low := 0
	if hint > 0 && !isPast(hint-1) {
		low = hint
	}
	step := 1
	for ; low+step <= count && !isPast(low+step-1); step *= 2 {
		low += step
	}
	return low + sort.Search(min(step, count-low), func(i int) bool { return isPast(low + i) })
}

// seekPos is [seek] for the first of some places that is at or after another. Most are only a few steps on.
func seekPos(places []syntax.Pos, hint int, at syntax.Pos) int {
	if hint == 0 || places[hint-1] < at {
		for limit := min(hint+32, len(places)); hint < limit; hint++ {
			if places[hint] >= at {
				return hint
			}
		}
	}
	return seek(len(places), hint, func(i int) bool { return places[i] >= at })
}

// write writes a stretch of source with its sites applied. The search for them begins at hint.
func (w *writer) write(span syntax.Span, hint int) {
	sites, at := w.sites, span.Start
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
			w.respell(at, site.Start)
			w.isOpen[i] = true
			w.writePieces(site.Pieces, i+1)
			w.isOpen[i], at = false, site.End
		}
		i = seek(len(sites), i+1, func(i int) bool { return sites[i].Start >= at })
	}
	w.respell(at, span.End)
}

func (w *writer) writePieces(pieces []edit.Piece, hint int) {
	for i := range pieces {
		switch piece := &pieces[i]; piece.Kind {
		case edit.TextPiece:
			w.name(piece.Text, piece.Span.Start, "")
		case edit.SourcePiece:
			w.writeInSlices(piece.Span, hint)
		case edit.RelocatedPiece:
			w.writeRelocated(piece.Span)
		case edit.VariablePiece, edit.CalleePiece:
			w.writeVariable(piece.Symbol, piece.Span.Start, piece.Kind == edit.CalleePiece)
		case edit.HelperPiece:
			w.name(w.helper(piece.Text), piece.Span.Start, "")
		case edit.ReceiverPiece:
			w.writeReceiver(piece.Span, hint)
		}
	}
}

// writeRelocated writes the source that a Moved site has taken out.
func (w *writer) writeRelocated(span syntax.Span) {
	i := sort.Search(len(w.sites), func(i int) bool { return w.sites[i].Start >= span.Start })
	for w.sites[i].Span != span || w.sites[i].Layer != edit.Moved || w.isOpen[i] {
		if w.sites[i].Span == span && w.sites[i].Layer == edit.Removed {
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
		w.respell(at, removed.Start)
		return after
	}
	before := at + syntax.Pos(len(strings.TrimRight(src[at:removed.Start], " \t")))
	next := min(after+1, limit)
	// The blank line before a block's last statement goes with it.
	if strings.HasSuffix(src[at:before], "\n\n") && strings.HasPrefix(w.src[skip(w.src, next, " \t"):], "}") {
		before--
	}
	w.respell(at, before)
	written := w.out[w.start:]
	switch {
	case len(written) == 0 || bytes.HasSuffix(written, []byte("\n\n")) || bytes.HasSuffix(written, []byte("{\n")):
		return skipBlankLines(src, next)
	case written[len(written)-1] == '\n':
		return next
	}
	return after
}

func skip(src string, at syntax.Pos, characters string) syntax.Pos {
	return syntax.Pos(len(src) - len(strings.TrimLeft(src[at:], characters)))
}

// skipBlankLines returns the start of the first line from a place on that has more than white space.
func skipBlankLines(src string, at syntax.Pos) syntax.Pos {
	return at + syntax.Pos(strings.LastIndexByte(src[at:skip(src, at, " \t\n")], '\n')+1)
}

// lineEnd returns a line break, unless the output ends in one.
func (w *writer) lineEnd() string {
	if len(w.out) == 0 || w.out[len(w.out)-1] == '\n' {
		return ""
	}
	return "\n"
}

// collectSites merges the sites of all stages.
func (w *writer) collectSites() {
	m := w.module
	w.sites = append(append(append(w.sites[:0], m.Edits.Sites...), w.Live.Modules[m.id].Edits.Sites...), w.edits.Sites...)
	w.edits.Sites = w.edits.Sites[:0]
	w.sites = w.sorter.Sort(w.sites)
}

// addSites merges the emitter's latest sites with the others.
func (w *writer) addSites() {
	if len(w.edits.Sites) > 0 {
		w.sites, w.edits.Sites = append(w.sites, w.edits.Sites...), w.edits.Sites[:0]
		w.sites = w.sorter.Sort(w.sites)
	}
	w.isOpen = slices.Grow(w.isOpen[:0], len(w.sites))[:len(w.sites)]
}
