package emit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// writeAll writes the text of modules, in parallel.
func (b *bundle) writeAll(modules []*module, withMaps bool) {
	// The largest come first, so that no core is left with one at the end.
	slices.SortFunc(modules, func(x, y *module) int { return cmp.Compare(len(y.File.Text), len(x.File.Text)) })
	parallel.Each(len(modules), func(worker, i int) {
		m := modules[i]
		defer func() {
			if failure := recover(); failure != nil {
				b.log.Crash(m.File, failure)
				b.writers[worker] = writer{}
			}
		}()
		b.writers[worker].writeModule(m, withMaps)
	})
}

func (w *writer) writeModule(m *module, withMaps bool) {
	w.generator, w.module, w.src = generator{file: m.file}, m, m.File.Text
	w.withMaps, w.source, w.token = withMaps, nil, 0
	if m.HasText() {
		if withMaps {
			if w.source = m.Mapped(w.log); !w.MapsExcludeSources {
				w.source.Prepare()
			}
		}
		w.chooseSpellings()
		w.plan()
	}
	m.written = w.reuse(w.writePlanned)
}

func (w *writer) writePlanned() (result written) {
	m := w.module
	if m.mayBeCalledEarly {
		w.begin()
		w.writeHoisted()
		result.hoisted = w.end()
	}
	w.begin()
	if m.isWrapped {
		w.writeWrapped()
	} else {
		if !m.mayBeCalledEarly {
			w.writeHoisted()
		}
		w.writeSource()
	}
	result.body, result.helpers = w.end(), w.helpers
	return result
}

// writeSource writes the module's statements, without the white space around them.
func (w *writer) writeSource() {
	m := w.module
	if !w.Live.Modules[m.id].HasCode {
		return
	}
	span := syntax.Span{Start: skipBlankLines(w.src, m.Tree.Hashbang.End), End: syntax.Pos(len(strings.TrimRight(w.src, " \t\n")))}
	temporaries := w.temporaries()
	// A CommonJS module keeps its directives, and they must stay first.
	if directives := directivesOf(m.Tree); m.Kind == graph.CommonJS && len(directives) > 0 && len(m.Prologue)+len(temporaries) > 0 {
		end := m.Tree.Tokens[min(m.TokenAt(directives[len(directives)-1].End), len(m.Tree.Tokens)-1)]
		if w.src[end] == ';' {
			end++
		}
		w.write(syntax.Span{Start: span.Start, End: end}, 0)
		w.generate(w.lineEnd())
		span.Start = skipBlankLines(w.src, end)
	}
	w.generate(temporaries)
	w.writePieces(m.Prologue, 0)
	w.start = len(w.out)
	w.writeInSlices(span, 0)
}

// temporaries returns the declaration of the top-level temporaries that live code uses, if there are any.
func (w *writer) temporaries() string {
	var names []string
	for _, temporary := range w.module.Temporaries {
		if w.module.keeps(temporary.UsedAt) {
			names = append(names, w.nameOf(temporary.Symbol))
		}
	}
	if names == nil {
		return ""
	}
	slices.Sort(names)
	return "var " + strings.Join(slices.Compact(names), ", ") + ";\n"
}

// writeHoisted writes the functions that had to become expressions, and may be called before their place.
func (w *writer) writeHoisted() {
	w.generate(strings.Join(w.namings, ""))
	for _, span := range w.hoistedSpans {
		w.writeRelocated(span)
		w.generate(w.lineEnd() + "\n")
	}
}

func (m *module) warnf(span syntax.Span, format string, args ...any) *diag.Message {
	return m.file.log.Warnf(m.File, span, format, args...)
}

func (m *module) errorf(span syntax.Span, format string, args ...any) *diag.Message {
	return m.file.log.Errorf(m.File, span, format, args...)
}

// keeps reports whether the code at a place survives tree shaking.
func (m *module) keeps(at syntax.Pos) bool { return m.file.Live.Keeps(m.id, at) }
