// Package hoist bundles JavaScript modules into one scope.
//
// A build has three stages. Make grows the module graph from the entries. Seal
// links it, shakes it, shares it out among chunks and renders those in memory.
// Emit writes the files.
package hoist

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/bridge"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// Build bundles the entries, and writes the outputs that name a file or a
// folder. Either all files are written or none is.
//
// The result is never nil. The error is an [*Error], or that of ctx.
func Build(ctx context.Context, options Options) (*Result, error) {
	b := &build{Options: options, programs: map[programKey]*sealed{}}
	settings, err := bridge.SettingsIn(ctx)
	if err != nil {
		return new(Result), failure("", "%v", err)
	}
	b.settings = settings
	if call := bridge.CallIn(ctx); call != nil {
		return b.answer(ctx, call), nil
	}
	files := b.run(ctx)
	result := &Result{resolver: b.resolver, read: b.read, dir: b.Dir, cleaning: b.cleaning()}
	errors := result.collect(&b.log)
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case len(errors) > 0:
		return result, &Error{errors}
	case options.FailOnWarnings && len(result.Warnings) > 0:
		return result, failure("", "the build has warnings, and is set to fail on them")
	}

	result.Files = append(files, b.folderManifests()...)
	if options.NoWrite {
		err = checkPaths(withoutRepeats(result.Files), result.unsortedInputs(), b.Dir)
	} else {
		err = Write(ctx, result)
	}
	if err != nil {
		result.Files = nil
	}
	return result, err
}

// A build is the state of one [Build].
type build struct {
	Options
	settings bridge.Settings
	log      diag.Log
	resolver *resolve.Resolver
	// defines keeps the parsed defines and the runs of tsc. It is Cache, if there is one.
	defines *Cache
	// programs holds what outputs with the same modules share.
	programs map[programKey]*sealed
	// read holds the files that were loaded.
	read []string

	declarations declarations

	// plugins runs the hooks of [Options.Plugins]. If Node drives the build,
	// hosted takes its place, with hooks for an output. All may be nil.
	plugins *plugins
	hosted  *hosted
	hooks   *bridge.Hooks
}

// A sealed is a module graph that has been linked and shaken.
type sealed struct {
	*link.Program
	graph *graph.Graph
	live  *shake.Result
}

func (b *build) run(ctx context.Context) []File {
	defer b.recoverCrash()
	outputs := b.prepare(ctx)
	if b.log.Failed() {
		return nil
	}
	return b.renderAll(ctx, outputs)
}

func (b *build) recoverCrash() {
	if failure := recover(); failure != nil {
		b.log.Crash(nil, failure)
	}
}

func (b *build) renderAll(ctx context.Context, outputs []preparedOutput) (files []File) {
	b.startDeclarations(ctx, outputs)
	defer func() { b.stopDeclarations(files) }()
	if b.log.Failed() {
		return nil
	}
	for i := range outputs {
		out := &outputs[i]
		if len(b.Entries) == 0 || b.isDeclarationsOnly(out) {
			files = append(files, b.declare(out, nil, nil)...)
			continue
		}
		program, isKnown := b.programs[programKey{variant: out.variant}]
		if !isKnown {
			modules := b.make(ctx, out.variant, b.Entries)
			if out.Sourcemap != "" && !out.SourcemapExcludeSources {
				defer modules.PrepareMaps()()
			}
			program = b.seal(ctx, modules)
			b.programs[programKey{variant: out.variant}] = program
		}
		if program != nil && out.PreserveModules && program.graph.HasSheets() {
			program = b.sealForSheets(ctx, out, program)
		}
		if program != nil && ctx.Err() == nil {
			files = append(files, b.render(ctx, program, out)...)
		}
	}
	return files
}

func (b *build) graphOptions(variant graph.Variant, entries []Entry) graph.Options {
	options := graph.Options{
		Dir: b.Dir, Resolver: b.resolver, ExternalPackages: b.ExternalPackages, Variant: variant,
		JSX: b.settings.Input.JSX(), Context: b.settings.Input.ContextOf(b.Dir), Plugins: b.graphPlugins(),
	}
	if b.hosted != nil {
		options.Context = b.hosted.modules.Context
	}
	options.InputMaps = slices.ContainsFunc(b.Outputs, func(out Output) bool { return out.Sourcemap != "" })
	if b.Cache != nil {
		options.Cache = &b.Cache.sources
	}
	for _, entry := range entries {
		options.Entries = append(options.Entries, graph.EntryFile{Path: entry.Path, Name: entry.Name, Text: entry.Source})
	}
	return options
}

// graphPlugins returns nil if there are none.
func (b *build) graphPlugins() graph.Plugins {
	switch {
	case b.hosted != nil:
		return &b.hosted.modules
	case b.plugins != nil:
		return b.plugins
	}
	return nil
}

func (b *build) make(ctx context.Context, variant graph.Variant, entries []Entry) *graph.Graph {
	modules, read := graph.Load(ctx, b.graphOptions(variant, entries), &b.log)
	b.read = append(b.read, read...)
	for i := range modules.Entries {
		modules.Entries[i].Signature = b.settings.Input.Signature()
	}
	if b.hosted != nil {
		b.hosted.modules.Complete(modules)
	}
	return modules
}

// seal links a graph even if it lacks modules, so that one build reports all it can. It returns nil after an error.
func (b *build) seal(ctx context.Context, modules *graph.Graph) *sealed {
	if ctx.Err() != nil {
		return nil
	}
	program := link.Link(modules, link.Options{
		WarnOfCycles: b.Cycles == CyclesWarn, RefuseCycles: b.Cycles == CyclesError, ShimMissingExports: b.settings.Input.ShimMissingExports,
	}, &b.log)
	if b.log.Failed() {
		return nil
	}
	options := b.settings.Input.Shake(modules, b.Dir)
	options.KeepAll, options.OpenModules = b.NoTreeshake, b.preservesModules()
	if b.hosted != nil {
		options.SideEffects = b.hosted.modules.SideEffects(modules)
	}
	s := &sealed{program, modules, shake.Shake(program, options)}
	b.warnOfBundledPeers(s)
	b.warnOfUndeclaredPackages(s)
	return s
}

func (b *build) preservesModules() bool {
	return slices.ContainsFunc(b.Outputs, func(out Output) bool { return out.PreserveModules })
}

// render makes the files of one output.
func (b *build) render(ctx context.Context, s *sealed, out *preparedOutput) []File {
	program := b.layOut(s, out)
	options := b.outputOptions(out)
	if isLast := out.index >= len(b.Outputs)-1; isLast && b.Cache == nil && b.hosted == nil && out.Report == "" {
		options.Release = s.release
	}
	bundle := output.New(options, &b.log)
	collector := b.newCollector(ctx, out, bundle)
	formatOptions := b.formatOptions(out)
	chunks, err := collector.AddProgram(program, formatOptions)
	b.read = append(b.read, collector.Inputs...)
	if err == nil && b.hooks != nil && !b.log.Failed() {
		err = b.hooks.Announce(bundle.Chunks)
	}
	if err == nil {
		b.warnOfRelativeRequires(out, bundle.Chunks)
		err = bundle.Generate()
	}
	if err != nil {
		b.refuse("%v", err)
	}
	if b.log.Failed() {
		return nil
	}
	files := out.filesOf(bundle)
	if out.settings.Validate {
		bridge.Validate(chunks, out.Format == FormatES, &b.log)
	}
	if b.hasRollupDefaults() {
		bridge.WarnOfChunks(chunks, &formatOptions, &b.log)
	}
	b.warnOfWrongExtension(out, files)
	b.warnOfDroppableWrappers(out, program, chunks)
	if out.Report != "" {
		files = append(files, b.report(ctx, s, out, program, chunks, collector.Files))
	}
	return append(files, b.declare(out, &program, chunks)...)
}

// failure returns an error with one message, about a file if path is not empty.
func failure(path, format string, args ...any) *Error {
	return &Error{[]Message{{Severity: SeverityError, Path: filepath.ToSlash(path), Text: fmt.Sprintf(format, args...)}}}
}
