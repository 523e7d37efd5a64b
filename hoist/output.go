package hoist

import (
	"path/filepath"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/bridge"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// A preparedOutput is an [Output] that has been checked, with its defaults filled in.
type preparedOutput struct {
	Output
	index    int
	variant  graph.Variant
	target   compat.Target
	settings bridge.OutputSettings
	// root is the folder that its files' names start from.
	root string
}

func (out *preparedOutput) isInMemory() bool { return out.File == "" && out.Dir == "" }

// layOut decides which modules are wrapped, and which ship together.
func (b *build) layOut(s *sealed, out *preparedOutput) render.Program {
	options := chunk.Options{
		IsModule: format.Format(out.Format).IsModule(), Manual: b.manualChunks(s, out), OnlyExplicitManual: out.settings.OnlyExplicitManualChunks,
		PreserveModules: out.PreserveModules, Root: out.PreserveModulesRoot, VirtualDir: out.settings.VirtualDirname, RollupNames: b.hasRollupDefaults(),
	}
	options.Split = len(s.Entries) > 1 || out.PreserveModules || len(options.Manual) > 0 || b.splitsLazyImports(out) && chunk.HasLazyImports(s.Program, s.live)
	wrapping := s.Wrap(s.live, link.WrapOptions{Table: out.Linker == LinkerTable, Split: options.Split})
	return render.Program{Program: s.Program, Live: s.live, Wrapping: wrapping, Chunks: chunk.Build(s.Program, s.live, wrapping, options, &b.log)}
}

// splitsLazyImports reports whether an import() is reason enough for several files. An AMD
// library stays one, except under Rollup's defaults.
func (b *build) splitsLazyImports(out *preparedOutput) bool {
	return out.Dir != "" && !out.InlineDynamicImports && format.Format(out.Format).HasChunks() && (out.Format != FormatAMD || b.hasRollupDefaults())
}

// manualChunks returns the chunk of each module that the manualChunks option names.
func (b *build) manualChunks(s *sealed, out *preparedOutput) map[graph.ModuleID]string {
	byID := map[string]string{}
	if b.hooks != nil && out.Dir != "" {
		byID = b.hooks.Tables.ManualChunks
	}
	finder := graph.Options{Dir: b.Dir, Resolver: b.resolver}
	for name, specifiers := range out.settings.ManualChunks {
		for _, specifier := range specifiers {
			found, err := b.resolver.Entry(specifier)
			if err != nil { // It may be a package.
				found, err = finder.Resolve(specifier, "manualChunks", analyze.StaticImport)
			}
			if err != nil || found.External {
				b.refuse("manualChunks names %q, which is no module of the bundle", specifier).As(diag.UnresolvedEntry)
			}
			byID[graph.IDOf(found)] = name
		}
	}
	manual := map[graph.ModuleID]string{}
	for id := 0; id < len(s.Modules) && len(byID) > 0; id++ {
		if name, isNamed := byID[s.Modules[id].ID]; isNamed && s.Modules[id].Kind != graph.External {
			manual[graph.ModuleID(id)] = name
		}
	}
	return manual
}

func (b *build) formatOptions(out *preparedOutput) format.Options {
	options := format.Options{
		Format: format.Format(out.Format), Target: out.target, IsNode: b.Platform == PlatformNode,
		Name: out.Name, Extend: out.Extend, Globals: out.Globals,
		Exports: format.ExportMode(out.Exports), ESModule: format.ESModule(out.ESModule), Interop: format.Interop(out.Interop),
	}
	out.settings.ApplyToFormat(&options)
	options.AMD.LoadsExternals = b.hasRollupDefaults()
	options.ExposesCommonJS, options.GlobalsMayBeCode = b.hasRollupDefaults(), b.hasRollupDefaults()
	if b.hooks != nil {
		b.hooks.ApplyToFormat(&options)
	}
	return options
}

func (b *build) outputOptions(out *preparedOutput) output.Options {
	options := output.Options{
		Dir: realPath(out.root), EntryFileNames: out.EntryFileNames, ChunkFileNames: out.ChunkFileNames, AssetFileNames: out.AssetFileNames,
		NumbersBeforeEndings: b.hasRollupDefaults(),
		Minify:               out.Minify, NoKeepNames: out.NoKeepNames, MangleProps: out.MangleProps,
		Addons:    output.Addons{Banner: out.Banner, Footer: out.Footer, Intro: out.Intro, Outro: out.Outro},
		Sourcemap: output.SourcemapOptions{Mode: output.SourcemapMode(out.Sourcemap), ExcludeSources: out.SourcemapExcludeSources},
	}
	if out.File != "" {
		options.FileName = filepath.Base(out.File)
	}
	if b.Cache != nil {
		options.Cache = b.Cache.textsOf(out)
	}
	out.settings.ApplyToOutput(&options, b.Dir)
	if b.plugins != nil {
		b.plugins.applyTo(&options)
	}
	if b.hooks != nil {
		b.hooks.ApplyToOutput(&options)
	}
	return options
}

// pathOf returns where one of the output's files goes, or "" if it stays in memory.
func (out *preparedOutput) pathOf(fileName string) string {
	if out.isInMemory() {
		return ""
	}
	return filepath.Join(out.root, filepath.FromSlash(fileName))
}

func (out *preparedOutput) file(name string, kind FileKind, pieces [][]byte) File {
	return File{Path: out.pathOf(name), Kind: kind, Output: out.index, name: name, pieces: pieces}
}

// filesOf returns each chunk and style sheet, followed by its source map if that is a file of its own, and then the assets.
func (out *preparedOutput) filesOf(bundle *output.Bundle) (files []File) {
	for _, c := range bundle.Chunks {
		code := out.file(c.FileName, KindChunk, c.Code)
		code.RuntimeSize, code.executable = c.RuntimeSize, c.IsExecutable
		if c.Chunk.IsEntry {
			code.Kind = KindEntry
		}
		files = append(files, code)
		if c.MapFileName != "" {
			files = append(files, out.file(c.MapFileName, KindSourcemap, c.Map))
		}
	}
	for _, sheet := range bundle.Sheets {
		kind := KindAsset
		if sheet.IsEntry {
			kind = KindEntry
		}
		files = append(files, out.file(sheet.FileName, kind, sheet.Code))
		if sheet.MapFileName != "" {
			files = append(files, out.file(sheet.MapFileName, KindSourcemap, sheet.Map))
		}
	}
	for _, asset := range bundle.Assets {
		files = append(files, out.file(asset.FileName, KindAsset, [][]byte{asset.Content}))
	}
	return files
}
