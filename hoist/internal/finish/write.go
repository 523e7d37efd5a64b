package finish

import (
	"bytes"
	"slices"
	"sort"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/printer"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// copy prints the file with the author's own text for all that has not changed.
// The parts have runs if this is the last step, and otherwise traces.
func (f *file) copy(isLast bool) rope.Text {
	parallel.Each(len(f.units), func(worker, i int) {
		u, w := f.units[i], &f.workers[worker]
		f.take(u, w.printer.Copy(u.tree, u.parsed, f.printerOptions(u)), w, isLast)
	})
	return f.stitch(nil, f.units[0])
}

func (f *file) printerOptions(u *unit) printer.Options {
	return printer.Options{Span: u.run.Span, IsRun: u.isRun, WithMappings: f.Maps || f.KeepTraces || f.origins.HasRuntime(u.run.Span)}
}

// take makes a unit's parts of the printer's output, and lets go of its tree.
func (f *file) take(u *unit, output printer.Output, w *worker, isLast bool) {
	code, mappings := bytes.Clone(output.Code), output.Mappings
	u.gaps = output.Gaps
	start := int32(0)
	for _, gap := range append(u.gaps, printer.Gap{Offset: int32(len(code))}) {
		count := sort.Search(len(mappings), func(i int) bool { return mappings[i].Generated >= gap.Offset })
		if start > 0 {
			for i := range mappings[:count] {
				mappings[i].Generated -= start
			}
		}
		u.parts = append(u.parts, f.trace(code[start:gap.Offset], mappings[:count], &u.tree.Names, w, isLast))
		start, mappings = gap.Offset, mappings[count:]
	}
	u.tree, u.parsed, u.bound = nil, nil, nil
}

// trace leads the mappings of printed code back to the sources.
func (f *file) trace(code []byte, mappings []sourcemap.Mapping, names *syntax.NameTable, w *worker, isLast bool) (part rope.Part) {
	if len(code) == 0 {
		return part
	}
	part.Pieces = [][]byte{code}
	spell := func(name int32) string { return names.Text(syntax.Name(name)) }
	for section := range f.origins.Sections(unsafe.String(&code[0], len(code)), mappings, names) {
		if section.IsRuntime && isLast {
			f.runtimeSize.Add(int64(len(section.Text)))
		}
		switch {
		case !isLast:
			w.recorder.Reset(section.Input)
			w.recorder.Add(section.Text, section.Mappings, spell)
			part.Traces = append(part.Traces, w.recorder.Finish())
		case f.Maps:
			w.maps.Reset(section.Source)
			w.maps.Add(section.Text, section.Mappings, spell)
			part.Runs = append(part.Runs, w.maps.Finish())
		}
	}
	return part
}

// stitch appends a unit's parts, and what belongs in the gaps between them.
func (f *file) stitch(parts rope.Text, u *unit) rope.Text {
	for i, gap := range u.gaps {
		parts = append(parts, u.parts[i])
		switch {
		case gap.Kind == syntax.Unparsed:
			run, _ := slices.BinarySearchFunc(f.units[1:], gap.Start, func(u *unit, start syntax.Pos) int { return int(u.run.Start - start) })
			parts = f.stitch(parts, f.units[1+run])
		case gap.Start == helpersGap:
			parts = append(parts, rope.Generated(f.helpers, rope.Runtime))
			f.runtimeSize.Add(int64(len(f.helpers)))
		default:
			parts = append(parts, f.verbatim[gap.Start])
		}
	}
	return append(parts, u.parts[len(u.gaps)])
}
