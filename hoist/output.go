package hoist

import (
	"bytes"
	"encoding/base64"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/emit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// An output is an [Output] that has been checked, with its defaults filled in.
type output struct {
	Output
	index   int
	variant graph.Variant
	target  compat.Target
	// root is the folder that its files' names start from.
	root string
}

// hasChunks reports whether files of the output's format can load each other.
func (out *output) hasChunks() bool { return out.Format == FormatES || out.Format == FormatCJS }

func (out *output) maySplit() bool {
	return out.Dir != "" && !out.InlineDynamicImports && out.hasChunks()
}

func (out *output) isInMemory() bool { return out.File == "" && out.Dir == "" }

func (out *output) emitOptions(platform Platform) emit.Options {
	options := emit.Options{
		Format: emit.Format(out.Format), ES5: out.Target == TargetES5, Minify: out.Minify, IsNode: platform == PlatformNode,
		Dir: realPath(out.root), EntryNames: out.EntryFileNames, ChunkNames: out.ChunkFileNames,
		Name: out.Name, Extend: out.Extend, Globals: out.Globals,
		Exports: emit.ExportMode(out.Exports), ESModule: emit.ESModule(out.ESModule), Interop: emit.Interop(out.Interop),
		Banner: out.Banner, Footer: out.Footer, Intro: out.Intro, Outro: out.Outro,
		Maps: out.Sourcemap != "", MapsExcludeSources: out.SourcemapExcludeSources,
	}
	if out.File != "" {
		options.FileName = filepath.Base(out.File)
	}
	return options
}

// pathOf returns where a rendered file goes, or "" if it stays in memory.
func (out *output) pathOf(rendered *emit.File) string {
	if out.isInMemory() {
		return ""
	}
	return filepath.Join(out.root, filepath.FromSlash(rendered.Name))
}

// filesOf returns a chunk's code and, if that is a file of its own, its source map.
func (out *output) filesOf(rendered *emit.File) []File {
	code := File{
		Path: out.pathOf(rendered), Kind: KindChunk, Output: out.index, RuntimeSize: rendered.RuntimeSize,
		pieces: rendered.Code, executable: rendered.HasHashbang || strings.HasPrefix(out.Banner, "#!"),
	}
	if rendered.Chunk.IsEntry {
		code.Kind = KindEntry
	}
	const comment = "//# sourceMappingURL="
	switch out.Sourcemap {
	case "":
		return []File{code}
	case SourcemapInline:
		data := base64.StdEncoding.AppendEncode([]byte(comment+"data:application/json;charset=utf-8;base64,"), bytes.Join(rendered.Map, nil))
		code.pieces = append(code.pieces, data, []byte("\n"))
		return []File{code}
	case SourcemapFile:
		code.pieces = append(code.pieces, []byte(comment+url.PathEscape(path.Base(rendered.Name))+".map\n"))
	}
	return []File{code, {Path: code.Path + ".map", Kind: KindSourcemap, Output: out.index, pieces: rendered.Map}}
}
