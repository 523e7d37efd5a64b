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

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts"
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

	result.Files = files
	var err error
	if options.NoWrite {
		err = checkPaths(withoutRepeats(files), result.unsortedInputs(), b.Dir)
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
	log      diag.Log
	resolver *resolve.Resolver
	// programs holds what outputs with the same modules share.
	programs map[programKey]*sealed
	// read holds the files that were loaded.
	read []string

	declarations declarations
}

// A sealed is a module graph that has been linked and shaken.
type sealed struct {
	*link.Program
	graph *graph.Graph
	live  *shake.Result
}

func (b *build) run(ctx context.Context) (files []File) {
	defer func() {
		if failure := recover(); failure != nil {
			b.log.Crash(nil, failure)
		}
	}()
	outputs := b.prepare()
	if b.log.Failed() {
		return nil
	}
	b.startDeclarations(ctx, outputs)
	defer func() { b.stopDeclarations(files) }()
	if b.log.Failed() {
		return nil
	}
	for i := range outputs {
		out := &outputs[i]
		if len(b.Entries) == 0 || out.isDeclarationsOnly() {
			files = append(files, b.declare(out, nil)...)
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

func (b *build) make(ctx context.Context, variant graph.Variant, entries []Entry) *graph.Graph {
	options := graph.Options{Dir: b.Dir, Resolver: b.resolver, ExternalPackages: b.ExternalPackages, Variant: variant}
	options.InputMaps = slices.ContainsFunc(b.Outputs, func(out Output) bool { return out.Sourcemap != "" })
	if b.Cache != nil {
		options.Cache = &b.Cache.sources
	}
	for _, entry := range entries {
		options.Entries = append(options.Entries, graph.EntryFile{Path: entry.Path, Name: entry.Name, Text: entry.Source})
	}
	modules, read := graph.Load(ctx, options, &b.log)
	b.read = append(b.read, read...)
	return modules
}

// seal links a graph even if it lacks modules, so that one build reports all it can. It returns nil after an error.
func (b *build) seal(ctx context.Context, modules *graph.Graph) *sealed {
	if ctx.Err() != nil {
		return nil
	}
	program := link.Link(modules, link.Options{WarnOfCycles: b.Cycles == CyclesWarn, RefuseCycles: b.Cycles == CyclesError}, &b.log)
	if b.log.Failed() {
		return nil
	}
	preservesModules := slices.ContainsFunc(b.Outputs, func(out Output) bool { return out.PreserveModules })
	s := &sealed{program, modules, shake.Shake(program, shake.Options{KeepAll: b.NoTreeshake, OpenModules: preservesModules})}
	b.warnOfBundledPeers(s)
	return s
}

// render makes the files of one output.
func (b *build) render(ctx context.Context, s *sealed, out *preparedOutput) []File {
	program := out.layOut(s, &b.log)
	options := b.outputOptions(out)
	if isLast := out.index >= len(b.Outputs)-1; isLast && b.Cache == nil && out.Report == "" {
		options.Release = s.release
	}
	bundle := output.New(options, &b.log)
	collector := b.newCollector(ctx, out, bundle)
	chunks, err := collector.AddProgram(program, b.formatOptions(out))
	b.read = append(b.read, collector.Inputs...)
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
	b.warnOfWrongExtension(out, files)
	if out.Report != "" {
		files = append(files, b.report(ctx, s, out, program, chunks))
	}
	var code []dts.Entry
	for _, c := range bundle.Chunks {
		if c.Chunk.IsEntry && c.Chunk.Facade != graph.NoModule {
			m := &s.Modules[c.Chunk.Facade]
			if m.IsStandIn {
				continue
			}
			code = append(code, dts.Entry{Path: m.Path, FileName: c.FileName, Shape: out.shapeWithoutCode(), IsCommonJS: m.Kind == graph.CommonJS, IsPreserved: c.Entry() == nil})
		}
	}
	return append(files, b.declare(out, code)...)
}

// failure returns an error with one message, about a file if path is not empty.
func failure(path, format string, args ...any) *Error {
	return &Error{[]Message{{Severity: SeverityError, Path: filepath.ToSlash(path), Text: fmt.Sprintf(format, args...)}}}
}
