package hoist

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// prepare checks the options, fills in their defaults and makes their paths absolute.
func (b *build) prepare(ctx context.Context) []preparedOutput {
	b.prepareInput()
	if len(b.Entries) == 0 {
		b.refuse("there is no entry to bundle")
	}
	for _, entry := range b.Entries {
		if entry.Name != "" && !isFileUnder(entry.Name) {
			b.refuse("the entry name %q does not name a file in the output folder", entry.Name)
		}
	}
	if len(b.Plugins) > 0 {
		b.plugins = b.newPlugins(ctx)
	}

	outputs := make([]preparedOutput, max(len(b.Outputs), 1))
	for i := range outputs {
		out := &outputs[i]
		if i < len(b.Outputs) {
			out.Output = b.Outputs[i]
		}
		out.index, out.settings, out.variant = i, b.settings.Output(i), b.variantOf(&out.Output)
		b.prepareOutput(out)
	}
	// Outputs whose modules differ still share the parsing. With one kind, a cache would only cost a copy of each tree.
	if slices.ContainsFunc(outputs, func(out preparedOutput) bool { return out.variant != outputs[0].variant }) {
		b.Cache = b.defines
	}
	return outputs
}

// prepareInput readies what finding modules takes.
func (b *build) prepareInput() {
	choose(b, "platform", &b.Platform, PlatformNeutral, PlatformNode, PlatformBrowser)
	choose(b, "cycle policy", &b.Cycles, CyclesWarn, CyclesError, CyclesIgnore)
	if b.resolver != nil {
		return // The build is hosted, and has been opened before.
	}
	dir, err := filepath.Abs(b.Dir)
	if err == nil {
		dir, err = resolve.RealPath(dir)
	}
	if err != nil {
		b.refuse("cannot use the working folder: %v", err)
	}
	b.Dir, b.defines = dir, cmp.Or(b.Cache, new(Cache))
	external := slices.Clone(b.External)
	for _, out := range b.Outputs {
		external = append(external, slices.Sorted(maps.Keys(out.Globals))...)
	}
	b.resolver = b.newResolver(resolve.Options{
		Dir: b.Dir, Platform: string(b.Platform), Conditions: b.Conditions, Alias: b.Alias,
		External: external, ExternalPatterns: b.ExternalPatterns, TSConfig: b.absolute(b.TSConfig),
		PreserveSymlinks: b.settings.Input.PreserveSymlinks, Library: b.promisedFolders(),
	})
}

func (b *build) variantOf(out *Output) graph.Variant {
	defines, err := b.defines.parseDefines(out.Define)
	if err != nil {
		b.refuse("%v", err)
	}
	return graph.Variant{Defines: defines}
}

func (b *build) prepareOutput(out *preparedOutput) {
	choose(b, "format", &out.Format, FormatES, FormatCJS, FormatIIFE, FormatUMD, FormatAMD, FormatSystem)
	choose(b, "linker", &out.Linker, LinkerFlat, LinkerTable)
	target, err := compat.Parse(string(out.Target))
	if err != nil {
		b.refuse("%v", err).Note("%s", compat.Choices())
	}
	out.target = target
	if out.Format == FormatES {
		out.target = target.ForModules()
	}
	choose(b, "export mode", &out.Exports, ExportsAuto, ExportsDefault, ExportsNamed, ExportsNone, ExportsMerged)
	choose(b, "__esModule mode", &out.ESModule, ESModuleAuto, ESModuleAlways, ESModuleNever)
	choose(b, "interop mode", &out.Interop, InteropDefault, InteropAuto, InteropESModule, InteropCompat, InteropDefaultOnly)
	if out.Sourcemap != "" {
		choose(b, "source map mode", &out.Sourcemap, SourcemapFile, SourcemapInline, SourcemapHidden)
	}
	b.checkPattern(output.ChunkPattern, "--entryFileNames", &out.EntryFileNames, "[name].js")
	b.checkPattern(output.ChunkPattern, "--chunkFileNames", &out.ChunkFileNames, "[name]-[hash].js")
	b.checkPattern(output.AssetPattern, "--assetFileNames", &out.AssetFileNames, "assets/[name]-[hash][extname]")
	if extension := strings.ToLower(filepath.Ext(out.Report)); out.Report != "" && extension != ".html" && extension != ".json" {
		b.refuse("a report's name ends in .html or .json, and %q does not", out.Report)
	}

	if out.Name != "" && slices.Contains(strings.Split(out.Name, "."), "") {
		b.refuse("--name %q has an empty part", out.Name)
	}
	if out.File != "" && namesFolder(out.File) {
		b.refuse("--file %q names a folder", out.File).Note("use --dir for that")
	}

	several := ""
	if out.PreserveModules {
		several = "--preserveModules"
	} else if len(b.Entries) > 1 {
		several = "more than one entry"
	} else if len(out.settings.ManualChunks) > 0 || b.hooks != nil && len(b.hooks.Tables.ManualChunks) > 0 {
		several = "manualChunks"
	}
	switch {
	case out.File != "" && out.Dir != "":
		b.refuse("an output has either --file or --dir, not both")
	case several == "":
	case out.Dir == "":
		b.refuse("%s makes several files", several).Note("name their folder with --dir")
	case !format.Format(out.Format).HasChunks():
		b.refuse("%s makes several files, which %s output cannot join", several, out.Format).Note("use --format es, cjs, amd or system, or build each entry by itself")
	case out.InlineDynamicImports:
		b.refuse("%s makes several files, so --inlineDynamicImports cannot make one", several)
	}

	out.File, out.Dir, out.Report = b.absolute(out.File), b.absolute(out.Dir), b.absolute(out.Report)
	if out.PreserveModulesRoot != "" {
		out.PreserveModulesRoot = realPath(b.absolute(out.PreserveModulesRoot))
	}
	switch {
	case out.File != "":
		out.root = filepath.Dir(out.File)
	case out.Dir != "":
		out.root = out.Dir
	default:
		out.root = b.Dir
		if out.Sourcemap != "" {
			out.Sourcemap = SourcemapInline
		}
	}
}

// choose checks that a setting is one of its values, and makes an empty one the first.
func choose[T ~string](b *build, what string, setting *T, values ...T) {
	if *setting == "" {
		*setting = values[0]
	}
	if !slices.Contains(values, *setting) {
		names := make([]string, len(values))
		for i, value := range values {
			names[i] = string(value)
		}
		b.refuse("unknown %s %q", what, *setting).Note("it is one of %s", strings.Join(names, ", "))
	}
}

func (b *build) checkPattern(kind output.PatternKind, flag string, pattern *string, fallback string) {
	*pattern = cmp.Or(*pattern, fallback)
	output.CheckPattern(kind, flag, *pattern, &b.log)
}

// isFileUnder reports whether a relative path can be that of a file in the folder that it starts from.
func isFileUnder(path string) bool { return filepath.IsLocal(path) && !namesFolder(path) }

func namesFolder(path string) bool {
	_, name := filepath.Split(path)
	return name == "" || name == "." || name == ".."
}

func (b *build) refuse(format string, args ...any) *diag.Message {
	return b.log.Errorf(nil, diag.WholeFile, format, args...).As(diag.InvalidOption)
}

// absolute leaves an empty path empty.
func (b *build) absolute(path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(b.Dir, path)
}
