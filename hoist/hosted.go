package hoist

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/bridge"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A build with Rollup's plugins is hosted: Node drives it, and each of its
// requests comes as a call of [Build]. Node opens it, has each module parsed,
// has the graph linked, and then asks for any number of outputs, some at once.

// A hosted is what lasts from one request about a build to the next.
type hosted struct {
	options  Options
	settings bridge.InputSettings
	resolver *resolve.Resolver
	defines  *Cache
	modules  bridge.Modules
	// rollupDefaults reports that the config has Rollup's defaults.
	rollupDefaults, isWatched bool

	mutex sync.Mutex
	// programs holds those for outputs that preserve modules apart, since they are shaken less.
	programs map[bool]map[programKey]*sealed
	read     []string
}

// A hostedProblem is a message with what Rollup's log objects say besides.
type hostedProblem struct {
	Message
	diag.Details
	ID string `json:"id,omitempty"`
}

func (b *build) hasRollupDefaults() bool { return b.hosted != nil && b.hosted.rollupDefaults }

// answer does what Node asks. The result has files if that is to generate an output, and all goes well.
func (b *build) answer(ctx context.Context, call bridge.Call) *Result {
	files := b.dispatch(ctx, call)
	var locator diag.Locator
	for _, logged := range b.log.Messages() {
		problem := hostedProblem{Message: locate(logged, &locator), Details: logged.Details}
		if logged.File != nil {
			problem.ID = logged.File.ID
		}
		call.AddProblem(problem)
	}
	if b.log.Failed() {
		return nil
	}
	return &Result{Files: files, resolver: b.resolver, read: b.read, dir: b.Dir, cleaning: b.cleaning()}
}

func (b *build) dispatch(ctx context.Context, call bridge.Call) (files []File) {
	defer b.recoverCrash()
	b.hosted, _ = (*call.State()).(*hosted)
	var err error
	switch call.Method() {
	case "open":
		err = b.open(call)
	case "parse":
		err = b.hosted.modules.Parse(call, &b.log)
	case "resolve":
		err = b.hosted.modules.AnswerResolve(call)
	case "maps":
		err = b.hosted.modules.AddMaps(call)
	case "link":
		err = b.link(ctx, call)
	case "generate":
		files, err = b.generate(ctx, call)
	default:
		err = fmt.Errorf("unknown request %q", call.Method())
	}
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		b.refuse("%v", err)
	}
	return files
}

// open takes in the options. Of the outputs they hold only what bears on the modules.
func (b *build) open(call bridge.Call) error {
	var params struct{ RollupDefaults, LeavesPackages, IsWatched bool }
	if _, err := call.Decode(&params); err != nil {
		return err
	}
	b.prepareInput()
	h := &hosted{
		settings: b.settings.Input, resolver: b.resolver, defines: b.defines, programs: map[bool]map[programKey]*sealed{false: {}, true: {}},
		rollupDefaults: params.RollupDefaults, isWatched: params.IsWatched,
	}
	// Now, since later many goroutines use the resolver.
	for i := 0; b.ExternalPackages && i < len(b.Entries); i++ {
		entry, _ := b.resolver.Entry(b.Entries[i].Path)
		pkg, _ := b.resolver.Package(cmp.Or(entry.Path, filepath.Join(b.Dir, "package.json")))
		b.resolver.ExternalizeDependencies(pkg)
	}
	b.ExternalPackages = false
	for i := range b.Outputs {
		if variant := b.variantOf(&b.Outputs[i]); !slices.Contains(h.modules.Variants, variant) {
			h.modules.Variants = append(h.modules.Variants, variant)
		}
	}
	h.options, h.modules.Options, h.modules.LeavesPackages = b.Options, b.graphOptions(graph.Variant{}, b.Entries), params.LeavesPackages
	*call.State() = h
	return nil
}

// resume gives the build what earlier requests have found out.
func (b *build) resume() {
	h := b.hosted
	b.Dir, b.resolver, b.defines, b.ExternalPackages, b.Entries = h.options.Dir, h.resolver, h.defines, false, nil
	for _, entry := range h.modules.Entries {
		b.Entries = append(b.Entries, Entry{Path: entry.ID, Name: entry.Name})
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	b.programs, b.read = maps.Clone(h.programs[b.preservesModules()]), slices.Clone(h.read)
}

// suspend keeps the build's work for later requests, and returns what Node is to watch besides the modules.
func (b *build) suspend() (inputs []string) {
	h := b.hosted
	h.mutex.Lock()
	defer h.mutex.Unlock()
	known := h.programs[b.preservesModules()]
	for key, program := range b.programs {
		if program != nil && known[key] == nil {
			known[key], h.read = program, b.read
		}
	}
	if !h.isWatched {
		return nil
	}
	return slices.Concat(b.read, b.resolver.Consulted())
}

// link seals the graph for the first output that the config foresees, since Rollup reports its faults before any output.
func (b *build) link(ctx context.Context, call bridge.Call) error {
	h := b.hosted
	if err := h.modules.Link(call); err != nil {
		return err
	}
	b.Options, b.settings.Input = h.options, h.settings
	b.resume()
	included := []int{}
	if !h.modules.AreDeclarations() && !slices.ContainsFunc(b.Entries, isDeclarationEntry) {
		key := programKey{variant: h.modules.Variants[0]}
		modules := b.make(ctx, key.variant, b.Entries)
		if h.modules.HasMaps() {
			modules.PrepareMaps() // It ends when all are ready, while Node runs its hooks.
		}
		if program := b.seal(ctx, modules); program != nil {
			b.programs[key], included = program, h.modules.Included(modules, program.live)
			if h.settings.ExperimentalLogSideEffects {
				bridge.LogSideEffects(program.Program, program.live, &b.log)
			}
			if h.rollupDefaults {
				bridge.WarnOfModules(program.Program, program.live, &b.log)
			}
		}
	}
	call.SetResult(map[string]any{"included": included, "inputs": b.suspend()})
	return nil
}

// generate makes the files of the one output in the options, and lets plugins edit them.
func (b *build) generate(ctx context.Context, call bridge.Call) (files []File, err error) {
	b.resume()
	b.hooks, err = bridge.NewHooks(call)
	if err != nil {
		return nil, err
	}
	defer func() { call.SetResult(map[string]any{"inputs": b.suspend()}) }()
	outputs := b.prepare(ctx)
	if b.log.Failed() {
		return nil, nil
	}
	if b.hosted.modules.AreDeclarations() {
		files, err = b.declareFromPlugins(ctx, &outputs[0])
	} else {
		files = b.renderAll(ctx, outputs)
	}
	if err != nil || b.log.Failed() {
		return nil, err
	}
	files, err = b.generateBundle(&outputs[0], files)
	return append(files, b.folderManifests()...), err
}

// generateBundle lets plugins edit the files in the output's folder. A report is not theirs.
func (b *build) generateBundle(out *preparedOutput, files []File) ([]File, error) {
	var reports, own []File
	var named []bridge.File
	for _, file := range files {
		if file.Kind == KindReport {
			reports = append(reports, file)
		} else {
			own, named = append(own, file), append(named, bridge.File{Name: file.name, Pieces: file.pieces})
		}
	}
	edited, err := b.hooks.GenerateBundle(named)
	if err != nil {
		return nil, err
	}
	files = nil
	for _, file := range edited {
		result := File{Kind: KindAsset}
		if file.From >= 0 {
			result = own[file.From]
		}
		result.Path, result.pieces = out.pathOf(file.Name), file.Pieces
		// Standard output has room for code alone.
		if !out.isInMemory() || result.Kind != KindAsset {
			files = append(files, result)
		}
	}
	return append(files, reports...), nil
}

// declareFromPlugins bundles modules that plugins have made into declarations, and has those plugins finish the files.
func (b *build) declareFromPlugins(ctx context.Context, out *preparedOutput) (files []File, err error) {
	options := dts.Options{Dir: b.Dir, Resolver: b.resolver, Plugins: &b.hosted.modules, FromPlugins: true, Cache: new(dts.Cache)}
	var entries []bridge.DeclarationEntry
	for _, entry := range b.Entries {
		options.Entries = append(options.Entries, entry.Path)
		entries = append(entries, bridge.DeclarationEntry{ID: entry.Path, Name: cmp.Or(entry.Name, strings.TrimSuffix(graph.Stem(entry.Path), ".d"))})
	}
	patterns, err := b.hooks.DeclarationPatterns(entries)
	if err != nil {
		return nil, err
	}
	var named []dts.Entry
	for i, entry := range entries {
		named = append(named, dts.Entry{Path: entry.ID, FileName: out.declarationName(cmp.Or(patterns[i], out.EntryFileNames), entry.Name)})
	}
	sources := dts.Start(ctx, options)
	defer sources.Close(nil)
	declared := sources.Bundle(out.declarationOptions(named), &b.log)
	if b.log.Failed() {
		return nil, nil
	}
	err = b.hooks.RenderDeclarations(declared, entries, b.outputOptions(out).Addons)
	for _, file := range declared {
		files = append(files, out.filesOfDeclaration(file)...)
	}
	return files, err
}
