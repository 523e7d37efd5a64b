package output_test

import (
	"bytes"
	"cmp"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph/graphtest"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// A build is the stages from linking on, with the options that no Go program can set.
type build struct {
	*testing.T
	graph  *graph.Graph
	chunk  chunk.Options
	format format.Options
	output output.Options
	table  bool
}

type files = graphtest.Files

func newBuild(t *testing.T, kind format.Format, sources files, entries ...string) *build {
	t.Helper()
	return &build{
		T: t, graph: graphtest.Load(t, sources, entries...),
		chunk:  chunk.Options{Split: kind.HasChunks(), IsModule: kind.IsModule()},
		format: format.Options{Format: kind, Exports: format.ExportsAuto, ESModule: format.ESModuleAuto, Interop: format.InteropDefault},
		output: output.Options{EntryFileNames: "[name].js", ChunkFileNames: "[name]-[hash].js"},
	}
}

func (b *build) generate() *output.Bundle {
	b.Helper()
	var log diag.Log
	p := link.Link(b.graph, link.Options{}, &log)
	graphtest.Succeed(b, &log)
	live := shake.Shake(p, shake.Options{})
	wrapping := p.Wrap(live, link.WrapOptions{Split: b.chunk.Split, Table: b.table})
	b.output.Dir = filepath.Join(filepath.Dir(b.graph.Modules[b.graph.Entries[0].Module].Path), "out")
	bundle := output.New(b.output, &log)
	_, err := bundle.AddProgram(render.Program{Program: p, Live: live, Wrapping: wrapping, Chunks: chunk.Build(p, live, wrapping, b.chunk, &log)}, b.format)
	err = cmp.Or(err, bundle.Generate())
	if err != nil {
		b.Fatal(err)
	}
	graphtest.Succeed(b, &log)
	return bundle
}

func codeOf(c *output.Chunk) string { return string(bytes.Join(c.Code, nil)) }

// prints requires what a CommonJS script prints in the folder of the output, beside some more files.
func (b *build) prints(script string, more files, want string) {
	b.Helper()
	dir, written := b.TempDir(), files{}
	if b.format.Format == format.ES {
		written["package.json"] = `{"type": "module"}`
	}
	for _, c := range b.generate().Chunks {
		written[c.FileName] = codeOf(c)
	}
	written.Write(b, dir)
	more.Write(b, dir)
	node := exec.CommandContext(b.Context(), "node", "--input-type=commonjs", "--eval", script)
	node.Dir = dir
	printed, _ := node.CombinedOutput()
	if got := strings.TrimSpace(string(printed)); got != want {
		b.Errorf("got %s\nwant %s\n%s", got, want, strings.Join(slices.Collect(maps.Values(written)), "\n----\n"))
	}
}
