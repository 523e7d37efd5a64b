package hoist

import (
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/report"
)

// report returns the file that describes an output.
func (b *build) report(out *preparedOutput, program render.Program, rendered []*output.Chunk) File {
	var chunks []report.Chunk
	for _, c := range rendered {
		file := File{Path: out.pathOf(c.FileName), pieces: c.Code}
		chunks = append(chunks, report.Chunk{File: c.File, Path: graph.Relative(b.Dir, file.Path), Bytes: file.Size(), RuntimeSize: c.RuntimeSize})
	}
	r := report.New(program, chunks, report.Settings{Format: string(out.Format), Minify: out.Minify, Treeshake: !b.NoTreeshake})
	encode := r.HTML
	if strings.EqualFold(filepath.Ext(out.Report), ".json") {
		encode = r.JSON
	}
	return File{Path: out.Report, Kind: KindReport, Output: out.index, pieces: [][]byte{encode()}}
}
