package hoist

import (
	"context"

	"github.com/feopack-flat/feopack-flat/hoist/internal/assets"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// newCollector returns what adds an output's style sheets, copies and workers to its bundle.
func (b *build) newCollector(ctx context.Context, out *preparedOutput, bundle *output.Bundle) *assets.Collector {
	return assets.NewCollector(bundle, assets.Options{
		Dir: b.Dir, Resolver: b.resolver, HasFolder: !out.isInMemory(),
		PreserveModules: out.PreserveModules, Minify: out.Minify, Maps: out.Sourcemap != "",
		Sheets:     b.promisedSheets(),
		SealWorker: func(path string) (render.Program, bool) { return b.sealWorker(ctx, out, path) },
	}, &b.log)
}

// sealWorker builds a worker's script up to its one chunk. Outputs with the same modules share the work.
func (b *build) sealWorker(ctx context.Context, out *preparedOutput, path string) (render.Program, bool) {
	key := programKey{variant: out.variant, worker: path}
	s, isKnown := b.programs[key]
	if !isKnown {
		modules := b.make(ctx, out.variant, []Entry{{Path: path}})
		for i := range modules.Entries {
			modules.Entries[i].IsEmitted = true
		}
		s = b.seal(ctx, modules)
		b.programs[key] = s
	}
	if s == nil {
		return render.Program{}, false
	}
	oneFile := preparedOutput{Output: Output{Linker: out.Linker}}
	return b.layOut(s, &oneFile), true
}

// sealForSheets returns the program of an output that keeps its imports of style sheets, given that of one that bundles them.
func (b *build) sealForSheets(ctx context.Context, out *preparedOutput, bundled *sealed) *sealed {
	key := programKey{variant: out.variant, keepsSheets: true}
	if _, isKnown := b.programs[key]; !isKnown {
		b.programs[key] = b.seal(ctx, bundled.graph.WithExternalSheets())
	}
	return b.programs[key]
}

// A programKey tells the programs of one build apart.
type programKey struct {
	variant graph.Variant
	// worker is the path of a worker's script, or empty for the entries' program.
	worker      string
	keepsSheets bool
}
