package render

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A writer carries out one plan at a time, and keeps its buffers. All text goes
// through copy and generateAt, which record its mappings and keep its tokens apart.
type writer struct {
	plan *plan
	src  string

	// isOpen marks the sites whose pieces are being written.
	isOpen []bool
	// sliceDepth counts the calls of writeInSlices that are under way.
	sliceDepth int
	// nextToken and nextReplacement are where the searches for those go on.
	nextToken, nextReplacement int

	// out holds the text after the pieces of done, and at least its last two bytes.
	done rope.Part
	out  []byte
	// start is where the module's own text begins in out.
	start int
	// last is the text of the latest operation, and copied its end if that was a copy.
	last    string
	copied  syntax.Pos
	maps    sourcemap.Builder
	traces  origin.Recorder
	helpers []string
}

func (w *writer) writeModule(p *plan) (result Result) {
	w.plan, w.src = p, p.source.File.Text
	w.isOpen = slices.Grow(w.isOpen[:0], len(p.sites))[:len(p.sites)]
	w.nextToken, w.nextReplacement, w.helpers = 0, 0, nil
	if len(p.hoisted) > 0 {
		result.Hoisted = w.writePart(p.hoisted)
	}
	result.Body = w.writePart(p.body)
	result.Helpers = w.helpers
	return result
}

func (w *writer) writePart(pieces []edit.Piece) rope.Part {
	w.begin()
	for i := range pieces {
		if pieces[i].Kind == edit.SourcePiece {
			w.start = len(w.out)
		}
		w.writePieces(pieces[i:i+1], 0)
	}
	return w.end()
}

func (w *writer) begin() {
	w.done, w.out, w.start, w.last = rope.Part{}, w.out[:0], 0, ""
	switch {
	case w.plan.isTraced:
		w.traces.Reset(origin.Input{File: w.plan.source.File, Source: w.plan.mapped})
	case w.plan.mapped != nil:
		w.maps.Reset(w.plan.mapped)
	}
}

func (w *writer) end() rope.Part {
	w.flush()
	switch {
	case len(w.done.Pieces) == 0:
	case w.plan.isTraced:
		w.done.Traces = append(w.done.Traces, w.traces.Finish())
	case w.plan.mapped != nil:
		w.done.Runs = append(w.done.Runs, w.maps.Finish())
	}
	return w.done
}

// flush makes a piece of the text in out.
func (w *writer) flush() {
	if len(w.out) > 0 {
		w.done.Pieces = append(w.done.Pieces, bytes.Clone(w.out))
	}
	w.out, w.start = w.out[:0], 0
}

// generate writes code that is not in the source.
func (w *writer) generate(code string) { w.generateAt(code, edit.Nowhere, "") }

// generateAt writes code that stands for the source at a place. Unless empty, original is the identifier there.
func (w *writer) generateAt(code string, at syntax.Pos, original string) {
	if code != "" {
		w.separate(code)
		w.out, w.last, w.copied = append(w.out, code...), code, edit.Nowhere
	}
	switch {
	case w.plan.isTraced:
		if at != edit.Nowhere {
			w.traces.Mark(at, original)
		}
		w.traces.Advance(code)
	case w.plan.mapped != nil:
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
		w.done.Pieces, text = append(w.done.Pieces, unsafe.Slice(unsafe.StringData(text), shared)), text[shared:]
	}
	w.out = append(w.out, text...)
	switch {
	case w.plan.isTraced:
		w.traces.Copy(start, end, w.tokensIn(start, end))
	case w.plan.mapped != nil:
		w.maps.Copy(start, end, w.tokensIn(start, end))
	}
}

func (w *writer) tokensIn(start, end syntax.Pos) []syntax.Pos {
	tokens := w.plan.source.Tree.Tokens
	first := seekPos(tokens, w.nextToken, start)
	w.nextToken = seekPos(tokens, first, end)
	return tokens[first:w.nextToken]
}

// separate keeps the next text from running into the last.
func (w *writer) separate(next string) {
	if wouldJoin(w.last, next) {
		w.generate(" ")
	}
}

func (w *writer) useHelper(name string) {
	if !slices.Contains(w.helpers, name) {
		w.helpers = append(w.helpers, name)
	}
}
