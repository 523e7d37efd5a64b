package emit

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Cache holds the text of flat modules for the next build, which can reuse
// it if the source and the plan for it are the same. The zero value is empty.
type Cache struct {
	modules sync.Map // from cacheKey to *cachedModule
}

// A cacheKey leaves out the source, so that a file's new text replaces its old one.
type cacheKey struct {
	path, fileName string
	format         Format
	es5, withMaps  bool
}

type cachedModule struct {
	source *graph.Source
	plan   []byte
	written
}

// reuse returns what an earlier build wrote for the planned module, and else calls write.
func (w *writer) reuse(write func() written) written {
	m := w.module
	if w.Cache == nil || m.isWrapped {
		return write()
	}
	key, plan := cacheKey{m.File.Path, w.FileName, w.Format, w.ES5, w.withMaps}, w.encodePlan()
	if value, found := w.Cache.modules.Load(key); found {
		if cached := value.(*cachedModule); cached.source == m.Source && bytes.Equal(cached.plan, plan) {
			return cached.written
		}
	}
	cached := &cachedModule{m.Source, bytes.Clone(plan), write()}
	w.Cache.modules.Store(key, cached)
	return cached.written
}

// encodePlan returns all that a flat module's text depends on, besides its source and the cacheKey.
func (w *writer) encodePlan() []byte {
	plan := w.encoded[:0]
	number := func(n int) { plan = binary.AppendVarint(plan, int64(n)) }
	span := func(s syntax.Span) { number(int(s.Start)); number(int(s.End)) }
	text := func(s string) { number(len(s)); plan = append(plan, s...) }
	pieces := func(pieces []edit.Piece) {
		number(len(pieces))
		for _, piece := range pieces {
			number(int(piece.Kind))
			span(piece.Span)
			if text(piece.Text); piece.Symbol != 0 {
				text(w.nameOf(piece.Symbol))
			}
		}
	}

	if w.module.mayBeCalledEarly {
		number(-1)
	}
	text(w.prefix)
	text(w.temporaries())
	pieces(w.module.Prologue)
	number(len(w.sites))
	for i := range w.sites {
		number(int(w.sites[i].Layer))
		span(w.sites[i].Span)
		pieces(w.sites[i].Pieces)
	}
	number(len(w.changes))
	for i := range w.changes {
		span(w.changes[i].Span)
		text(w.changes[i].text)
	}
	for _, naming := range w.namings {
		text(naming)
	}
	w.encoded = plan
	return plan
}
