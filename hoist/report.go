package hoist

import (
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/emit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/report"
)

// report returns the file that describes an output, given what was rendered and the files made of that.
func (b *build) report(out *output, program emit.Program, rendered []emit.File, files []File) File {
	var chunks []report.Chunk
	for _, file := range files {
		if file.Kind != KindSourcemap {
			chunks = append(chunks, report.Chunk{File: &rendered[len(chunks)], Path: graph.Relative(b.Dir, file.Path), Bytes: file.Size()})
		}
	}
	r := report.New(program, chunks, report.Settings{Format: string(out.Format), Minify: out.Minify, Treeshake: !b.NoTreeshake})
	encode := r.HTML
	if strings.EqualFold(filepath.Ext(out.Report), ".json") {
		encode = r.JSON
	}
	return File{Path: out.Report, Kind: KindReport, Output: out.index, pieces: [][]byte{encode()}}
}
