package hoist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base32"
	"encoding/base64"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// declarations is the state of a build that makes any.
type declarations struct {
	*dts.Sources
	// entries holds all of the build's, with their real paths. Those that are declaration files have left [Options.Entries].
	entries []Entry
}

func isDeclarationEntry(entry Entry) bool { return resolve.IsDeclaration(entry.Path) }

// isDeclarationsOnly reports whether an output asks for declarations under their own name, and so for no code.
// Under --library the endings may differ, and are then part of the entries' names.
func (b *build) isDeclarationsOnly(out *preparedOutput) bool {
	return out.DTS && (resolve.IsDeclaration(cmp.Or(out.File, out.EntryFileNames)) || b.settings.Input.Library != nil)
}

// startDeclarations starts tsc, if it is needed, to run while the code is built.
func (b *build) startDeclarations(ctx context.Context, outputs []preparedOutput) {
	isWanted := slices.ContainsFunc(outputs, func(out preparedOutput) bool { return out.DTS })
	if !isWanted && !slices.ContainsFunc(b.Entries, isDeclarationEntry) {
		return
	}
	options := dts.Options{Dir: b.Dir, Resolver: b.resolver, Plugins: b.graphPlugins(), Cache: &b.defines.declarations}
	for _, out := range outputs {
		if !out.isInMemory() {
			options.OutputDirs = append(options.OutputDirs, realPath(out.root))
		} else if out.DTS && !isDeclarationEntry(b.Entries[0]) {
			b.refuse("--dts writes a file beside the code").Note("name a place for that with --file or --dir")
		}
	}
	for _, entry := range b.Entries {
		if entry.Source != nil {
			b.refuse("declarations are made from files, and the entry %q is given as text", entry.Path)
		} else if entry, ok := b.locate(entry); ok && (isWanted || isDeclarationEntry(entry)) {
			b.declarations.entries, options.Entries = append(b.declarations.entries, entry), append(options.Entries, entry.Path)
		}
	}
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), isDeclarationEntry)
	if !b.log.Failed() {
		b.declarations.Sources = dts.Start(ctx, options)
	}
}

// locate gives an entry its name and its real path, and reports whether it can have declarations.
func (b *build) locate(entry Entry) (Entry, bool) {
	resolution, err := b.resolver.Entry(entry.Path)
	if err != nil {
		if failure, ok := errors.AsType[*resolve.Error](err); ok {
			b.refuse("%s", failure.Text).Notes = failure.Hints
		}
		return entry, false
	}
	if pkg, _ := b.resolver.Package(resolution.Path); b.ExternalPackages {
		b.resolver.ExternalizeDependencies(pkg)
	}
	return Entry{Path: resolution.Path, Name: cmp.Or(entry.Name, filepath.Base(dts.WithoutEnding(entry.Path)))}, dts.HasTypes(resolution.Path)
}

// stopDeclarations ends tsc if it still runs, and notes the files that it depended on.
func (b *build) stopDeclarations(files []File) {
	if b.declarations.Sources == nil {
		return
	}
	isOutput := map[string]bool{}
	for _, file := range files {
		isOutput[realPath(file.Path)] = true
	}
	b.read = append(b.read, b.declarations.Close(isOutput)...)
}

// declare returns an output's declaration files. Its program and chunks are nil if it has no code.
func (b *build) declare(out *preparedOutput, program *render.Program, chunks []*output.Chunk) (files []File) {
	if b.declarations.Sources == nil || b.log.Failed() {
		return nil
	}
	var entries []dts.Entry
	if out.DTS {
		entries = entriesWithCode(program, chunks)
	}
	for _, entry := range b.declarations.entries {
		if isDeclarationEntry(entry) || b.isDeclarationsOnly(out) {
			entries = append(entries, dts.Entry{Path: entry.Path, FileName: out.declarationName(out.EntryFileNames, entry.Name), Shape: out.shapeWithoutCode()})
		}
	}
	if len(entries) == 0 {
		return nil
	}
	options := out.declarationOptions(entries)
	options.Paths = b.formatOptions(out).Paths
	if program != nil && out.PreserveModules {
		options.ModuleName = out.moduleNamer(program.Chunks.Layout)
	}
	for _, file := range b.declarations.Bundle(options, &b.log) {
		files = append(files, out.filesOfDeclaration(file)...)
	}
	return files
}

// entriesWithCode returns an entry for each file that consumers import.
func entriesWithCode(program *render.Program, chunks []*output.Chunk) (entries []dts.Entry) {
	shapes := map[format.ExportMode]dts.Shape{format.ExportsDefault: dts.Default, format.ExportsMerged: dts.Merged}
	for _, c := range chunks {
		if !c.Chunk.IsEntry || c.Chunk.Facade == graph.NoModule {
			continue
		}
		if m := &program.Modules[c.Chunk.Facade]; !m.IsStandIn && m.Kind != graph.Interop && dts.HasTypes(m.Path) {
			entries = append(entries, dts.Entry{Path: m.Path, FileName: c.FileName, Shape: shapes[c.Mode], IsCommonJS: m.Kind == graph.CommonJS, IsPreserved: c.Entry() == nil})
		}
	}
	return entries
}

func (out *preparedOutput) moduleNamer(layout chunk.Layout) func(path string) string {
	return func(path string) string {
		name := dts.WithoutEnding(layout.Name(path))
		return out.fillPattern(out.EntryFileNames, name, dts.Hash([]byte(name)))
	}
}

// declarationName returns the name of the file for an entry that has no code.
func (out *preparedOutput) declarationName(pattern, name string) string {
	if out.File != "" {
		return filepath.Base(out.File)
	}
	return out.fillPattern(pattern, name, dts.Hash([]byte(name)))
}

func (out *preparedOutput) fillPattern(pattern, name string, hash []byte) string {
	return output.FillPattern(pattern, name, string(out.Format), strings.ToLower(base32.StdEncoding.EncodeToString(hash)))
}

func (out *preparedOutput) declarationOptions(entries []dts.Entry) dts.Output {
	options := dts.Output{
		Entries: entries, Dir: realPath(out.root), Maps: out.Sourcemap != "",
		ChunkName: func(name string, hash []byte) string { return out.fillPattern(out.ChunkFileNames, name, hash) },
	}
	if out.Format == FormatUMD || out.Format == FormatIIFE {
		options.Global = out.Name
	}
	if out.PreserveModules {
		options.ModuleName = out.moduleNamer(chunk.NewLayout(out.PreserveModulesRoot, filepath.Dir(entries[0].Path)))
	}
	return options
}

func (out *preparedOutput) shapeWithoutCode() dts.Shape {
	switch {
	case format.Format(out.Format).IsModule() || out.Exports == ExportsNamed:
		return dts.Named
	case out.Exports == ExportsMerged:
		return dts.Merged
	}
	return dts.DefaultIfAlone
}

func (out *preparedOutput) filesOfDeclaration(file dts.File) []File {
	text := out.file(file.Name, KindDeclaration, [][]byte{file.Text})
	const comment = "//# sourceMappingURL="
	switch {
	case file.Map == nil:
		return []File{text}
	case out.Sourcemap == SourcemapInline:
		data := base64.StdEncoding.AppendEncode([]byte(comment+"data:application/json;base64,"), bytes.Join(file.Map, nil))
		text.pieces = append(text.pieces, data, []byte("\n"))
		return []File{text}
	case out.Sourcemap == SourcemapFile:
		text.pieces = append(text.pieces, []byte(comment+path.Base(file.Name)+".map\n"))
	}
	return []File{text, out.file(file.Name+".map", KindSourcemap, file.Map)}
}
