package hoist

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/assets"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/report"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// report returns the file that describes an output.
func (b *build) report(ctx context.Context, s *sealed, out *preparedOutput, program render.Program, rendered []*output.Chunk, added []assets.File) File {
	var chunks []report.Chunk
	for _, c := range rendered {
		file := File{Path: out.pathOf(c.FileName), pieces: c.Code}
		chunks = append(chunks, report.Chunk{File: c.File, Path: graph.Relative(b.Dir, file.Path), Bytes: file.Size(), RuntimeSize: c.RuntimeSize})
	}
	if out.target.Lacking() != 0 {
		_, texts := b.preview(s, *out)
		for i, text := range texts {
			chunks[i].Lowered = text
		}
	}
	settings := report.Settings{Format: string(out.Format), Minify: out.Minify, Treeshake: !b.NoTreeshake}
	r, err := report.New(ctx, program, chunks, b.published(s, *out), settings)
	if err != nil {
		b.log.Warnf(nil, diag.WholeFile, "the report cannot tell what consumers of this output pay: %v", err)
	}
	r.AddAssets(added, b.Dir, out.pathOf)
	encode := r.HTML
	if strings.EqualFold(filepath.Ext(out.Report), ".json") {
		encode = r.JSON
	}
	return File{Path: out.Report, Kind: KindReport, Output: out.index, pieces: [][]byte{encode()}}
}

// published returns an output in the form that a consumer's bundler can shake.
func (b *build) published(s *sealed, out preparedOutput) report.Package {
	published := report.Package{PreservesModules: out.PreserveModules, Target: out.target, Resolver: b.resolver}
	if b.NoTreeshake {
		return published
	}
	out.Format = FormatES
	bundle, texts := b.preview(s, out)
	for i, text := range texts {
		file := report.Published{Path: bundle.Path(bundle.Chunks[i].FileName), Text: text}
		pkg, _ := b.resolver.Package(file.Path) // A package.json that cannot be read denies no effects.
		file.HasSideEffects = pkg.HasSideEffects(file.Path)
		for _, m := range bundle.Chunks[i].Modules {
			file.Modules = append(file.Modules, m.ID)
		}
		published.Files = append(published.Files, file)
	}
	return published
}

// preview renders an output once more, without minifying it. See [output.Bundle.Preview].
func (b *build) preview(s *sealed, out preparedOutput) (*output.Bundle, []rope.Text) {
	out.Minify = false
	formatOptions, options := b.formatOptions(&out), b.outputOptions(&out)
	formatOptions.Hooks, options.Hooks = format.Hooks{}, output.Hooks{} // Plugins have had their turn.

	bundle := output.New(options, new(diag.Log))               // Its messages have been given once.
	_, _ = bundle.AddProgram(b.layOut(s, &out), formatOptions) // Only hooks return errors.
	return bundle, bundle.Preview()
}
