package hoist

import (
	"path/filepath"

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
	index   int
	variant graph.Variant
	target  compat.Target
	// root is the folder that its files' names start from.
	root string
}

func (out *preparedOutput) isInMemory() bool { return out.File == "" && out.Dir == "" }

// layOut decides which modules are wrapped, and which ship together.
func (out *preparedOutput) layOut(s *sealed, log *diag.Log) render.Program {
	options := chunk.Options{PreserveModules: out.PreserveModules, Root: out.PreserveModulesRoot, IsModule: format.Format(out.Format).IsModule()}
	options.Split = len(s.Entries) > 1 || out.PreserveModules || len(options.Manual) > 0 || out.splitsLazyImports() && chunk.HasLazyImports(s.Program, s.live)
	wrapping := s.Wrap(s.live, link.WrapOptions{Table: out.Linker == LinkerTable, Split: options.Split})
	return render.Program{Program: s.Program, Live: s.live, Wrapping: wrapping, Chunks: chunk.Build(s.Program, s.live, wrapping, options, log)}
}

// splitsLazyImports reports whether an import() is reason enough for several files. An AMD library stays one.
func (out *preparedOutput) splitsLazyImports() bool {
	return out.Dir != "" && !out.InlineDynamicImports && format.Format(out.Format).HasChunks() && out.Format != FormatAMD
}

func (b *build) formatOptions(out *preparedOutput) format.Options {
	return format.Options{
		Format: format.Format(out.Format), Target: out.target, ES5: out.Target == TargetES5, IsNode: b.Platform == PlatformNode,
		Name: out.Name, Extend: out.Extend, Globals: out.Globals,
		Exports: format.ExportMode(out.Exports), ESModule: format.ESModule(out.ESModule), Interop: format.Interop(out.Interop),
	}
}

func (b *build) outputOptions(out *preparedOutput) output.Options {
	options := output.Options{
		Dir: realPath(out.root), EntryFileNames: out.EntryFileNames, ChunkFileNames: out.ChunkFileNames, AssetFileNames: out.AssetFileNames,
		Minify: out.Minify, NoKeepNames: out.NoKeepNames, MangleProps: out.MangleProps,
		Addons:    output.Addons{Banner: out.Banner, Footer: out.Footer, Intro: out.Intro, Outro: out.Outro},
		Sourcemap: output.SourcemapOptions{Mode: output.SourcemapMode(out.Sourcemap), ExcludeSources: out.SourcemapExcludeSources},
	}
	if out.File != "" {
		options.FileName = filepath.Base(out.File)
	}
	if b.Cache != nil {
		options.Cache = b.Cache.textsOf(out)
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

// filesOf returns each chunk and style sheet, followed by its source map if that is a file of its own, and then the assets.
func (out *preparedOutput) filesOf(bundle *output.Bundle) (files []File) {
	for _, c := range bundle.Chunks {
		code := File{Path: out.pathOf(c.FileName), Kind: KindChunk, Output: out.index, RuntimeSize: c.RuntimeSize, pieces: c.Code, executable: c.IsExecutable}
		if c.Chunk.IsEntry {
			code.Kind = KindEntry
		}
		files = append(files, code)
		if c.MapFileName != "" {
			files = append(files, File{Path: out.pathOf(c.MapFileName), Kind: KindSourcemap, Output: out.index, pieces: c.Map})
		}
	}
	for _, sheet := range bundle.Sheets {
		kind := KindAsset
		if sheet.IsEntry {
			kind = KindEntry
		}
		files = append(files, File{Path: out.pathOf(sheet.FileName), Kind: kind, Output: out.index, pieces: sheet.Code})
		if sheet.MapFileName != "" {
			files = append(files, File{Path: out.pathOf(sheet.MapFileName), Kind: KindSourcemap, Output: out.index, pieces: sheet.Map})
		}
	}
	for _, asset := range bundle.Assets {
		files = append(files, File{Path: out.pathOf(asset.FileName), Kind: KindAsset, Output: out.index, pieces: [][]byte{asset.Content}})
	}
	return files
}
