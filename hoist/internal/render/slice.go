package render

import (
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// sliceSize is about how much of a large module is written at once.
const sliceSize = 256 << 10

// maxSliceDepth is inside how many sites cuts are looked for. One site may well span a whole module.
const maxSliceDepth = 4

// writeInSlices is like [writer.write], and spreads a large module over the cores.
func (w *writer) writeInSlices(span syntax.Span, hint int) {
	if span.End-span.Start < 3*sliceSize || w.sliceDepth == maxSliceDepth {
		w.write(span, hint)
		return
	}
	w.sliceDepth++
	defer func() { w.sliceDepth-- }()
	cuts := w.findCuts(span)
	if len(cuts) < 2 {
		w.write(span, hint)
		return
	}
	// This writer does the two ends, which have to fit the text around them.
	w.write(syntax.Span{Start: span.Start, End: cuts[0]}, 0)
	whole := w.end()

	slices := make([]rope.Part, len(cuts)-1)
	writers := make([]writer, parallel.Workers())
	for i := range writers {
		// They share the plan, in which no two slices have a site in common.
		writers[i] = *w
		writers[i].out, writers[i].helpers, writers[i].sliceDepth = nil, nil, maxSliceDepth
		writers[i].maps, writers[i].traces = sourcemap.Builder{}, origin.Recorder{}
	}
	parallel.Each(len(slices), func(worker, i int) {
		writers[worker].begin()
		writers[worker].write(syntax.Span{Start: cuts[i], End: cuts[i+1]}, 0)
		slices[i] = writers[worker].end()
	})
	for _, slice := range slices {
		whole.Pieces, whole.Runs = append(whole.Pieces, slice.Pieces...), append(whole.Runs, slice.Runs...)
		whole.Traces = append(whole.Traces, slice.Traces...)
	}
	for i := range writers {
		w.helpers = append(w.helpers, writers[i].helpers...)
	}

	w.begin()
	w.done = whole
	w.write(syntax.Span{Start: cuts[len(cuts)-1], End: span.End}, 0)
}

// findCuts returns the starts of tokens, a slice apart, that no site or replacement touches.
func (w *writer) findCuts(span syntax.Span) (cuts []syntax.Pos) {
	tokens := w.plan.source.Tree.Tokens
	site, sitesEnd := 0, syntax.Pos(-1)
	for from := span.Start + sliceSize; from < span.End; {
		token := w.plan.source.TokenAt(from)
		if token+1 >= len(tokens) || tokens[token+1] >= span.End {
			break
		}
		for ; site < len(w.plan.sites) && w.plan.sites[site].Start <= tokens[token+1]; site++ {
			if !w.isOpen[site] && span.Contains(w.plan.sites[site].Span) {
				sitesEnd = max(sitesEnd, w.plan.sites[site].End)
			}
		}
		at := tokens[token]
		replacement := sort.Search(len(w.plan.replacements), func(i int) bool { return w.plan.replacements[i].End > at })
		from = max(at, sitesEnd) + 1
		if at > sitesEnd && (replacement == len(w.plan.replacements) || w.plan.replacements[replacement].Start >= at) {
			cuts, from = append(cuts, at), at+sliceSize
		}
	}
	return cuts
}
