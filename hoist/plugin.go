package hoist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Plugin takes part in a build. Each hook is optional, and returns nil if it
// has nothing to say. Hooks are called from many goroutines at once, and may
// block. Each is called once for an import or a module, whatever the number of outputs.
//
// A module's ID is the absolute path of its file, unless a Resolve hook chose
// another string. One that is no file should start with "\x00", as under Rollup.
type Plugin struct {
	// Name stands in the messages about the plugin's errors.
	Name string
	// Resolve says what an import means. The importer is a module's ID, or empty for an
	// entry. The first answer counts. Imports that the options make external are not asked about.
	Resolve func(ctx context.Context, specifier, importer string) (*Resolution, error)
	// Load gives a module its code, in place of its file. The first answer counts.
	Load func(ctx context.Context, id string) (*Code, error)
	// Transform changes a module's code, and passes that on to the next plugin. The result
	// is taken for JavaScript whatever the ID ends in, unless it parses only as what that says.
	Transform func(ctx context.Context, id, text string) (*Code, error)
	// RenderChunk changes the code of an output's file, after lowering and before
	// minifying. The file's name, and those in the code, have placeholders for hashes.
	RenderChunk func(ctx context.Context, fileName, text string) (*Code, error)
}

// A Resolution is what an import means.
type Resolution struct {
	// ID names the module. For an external it is the specifier that the bundle imports.
	ID       string
	External bool
}

// Code is a text that a plugin has made.
type Code struct {
	Text string
	// Map is a source map, as JSON, from Text to what the hook was given or, for
	// Load, to the sources. It is nil if no line or column has moved.
	Map []byte
}

// plugins runs the hooks of a Go program for one build. It implements [graph.Plugins].
type plugins struct {
	ctx      context.Context
	list     []Plugin
	resolver *resolve.Resolver
	// given holds the texts of entries that are no files, by ID.
	given map[string][]byte

	targets memo[graph.Import, *graph.Target]
	codes   memo[string, *graph.Code]
}

func (b *build) newPlugins(ctx context.Context) *plugins {
	p := &plugins{ctx: ctx, list: b.Plugins, resolver: b.resolver, given: map[string][]byte{}}
	for _, entry := range b.Entries {
		if entry.Source != nil {
			p.given[b.absolute(entry.Path)] = entry.Source
		}
	}
	return p
}

// A memo computes each key's value once. Its zero value is empty.
type memo[K comparable, V any] struct{ results sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	once, _ := m.results.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}

// call runs a hook, and makes its error or its panic one that names it.
func call[T any](plugin *Plugin, hook, subject string, run func() (*T, error)) (result *T, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("panic: %v", failure)
		}
		if err != nil {
			err = fmt.Errorf("plugin %s, in %s of %q: %w", plugin.Name, hook, subject, err)
		}
	}()
	return run()
}

func (p *plugins) MayWait() bool { return true }

func (p *plugins) Resolve(request graph.Import) (*graph.Target, error) {
	if request.Importer != "" && p.resolver.IsExternal(request.Specifier) {
		return nil, nil
	}
	request.Kind = 0 // Hooks cannot tell.
	return p.targets.get(request, func() (*graph.Target, error) {
		for i := range p.list {
			if plugin := &p.list[i]; plugin.Resolve != nil {
				found, err := call(plugin, "Resolve", request.Specifier, func() (*Resolution, error) { return p.resolveWith(plugin, request) })
				if err != nil {
					return nil, err
				}
				if found != nil {
					return &graph.Target{Resolution: resolve.Resolution{Path: found.ID, External: found.External}}, nil
				}
			}
		}
		return nil, nil
	})
}

func (p *plugins) resolveWith(plugin *Plugin, request graph.Import) (*Resolution, error) {
	found, err := plugin.Resolve(p.ctx, request.Specifier, request.Importer)
	switch {
	case err != nil || found == nil:
	case found.ID == "":
		err = errors.New("the ID is empty")
	case found.External && request.Importer == "":
		err = errors.New("an entry cannot be external")
	}
	return found, err
}

func (p *plugins) Load(resolution resolve.Resolution) (*graph.Code, error) {
	id := graph.IDOf(resolution)
	return p.codes.get(id, func() (*graph.Code, error) {
		loaded, err := p.load(id)
		if err != nil {
			return nil, err
		}
		isLoaded := loaded != nil
		if !isLoaded && !slices.ContainsFunc(p.list, func(plugin Plugin) bool { return plugin.Transform != nil }) {
			return nil, nil
		}
		if !isLoaded {
			text, isGiven := p.given[id]
			if !isGiven {
				text, err = graph.ReadText(resolution.Path)
			}
			if err != nil {
				return nil, nil // Loading the file says why, in its usual words.
			}
			loaded = &Code{Text: string(text)}
		}
		steps, err := p.chain("Transform", id, loaded.Text, func(plugin *Plugin) textHook { return plugin.Transform })
		if err != nil || len(steps) == 0 && !isLoaded {
			return nil, err
		}
		return codeOf(resolution.Path, loaded, steps), nil
	})
}

func (p *plugins) load(id string) (*Code, error) {
	for i := range p.list {
		if plugin := &p.list[i]; plugin.Load != nil {
			code, err := call(plugin, "Load", id, func() (*Code, error) { return plugin.Load(p.ctx, id) })
			if code != nil || err != nil {
				return code, err
			}
		}
	}
	return nil, nil
}

type textHook = func(ctx context.Context, name, text string) (*Code, error)

// chain passes a text through one hook of every plugin, and returns each change.
func (p *plugins) chain(hookName, name, text string, hookOf func(*Plugin) textHook) (steps []*Code, err error) {
	for i := range p.list {
		hook := hookOf(&p.list[i])
		if hook == nil {
			continue
		}
		step, err := call(&p.list[i], hookName, name, func() (*Code, error) { return hook(p.ctx, name, text) })
		if err != nil {
			return nil, err
		}
		if step != nil && step.Text != text {
			steps, text = append(steps, step), step.Text
		}
	}
	return steps, nil
}

// codeOf returns a module's code after some changes.
func codeOf(path string, loaded *Code, steps []*Code) *graph.Code {
	last := loaded
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	trace := func(text string) (*sourcemap.Source, error) {
		origin, err := traceSteps(path, loaded, steps)
		if origin == nil {
			return sourcemap.NewEditedSource(path, text, loaded.Text), err
		}
		return sourcemap.NewSource(path, text, origin), err
	}
	return &graph.Code{Text: append(make([]byte, 0, len(last.Text)+1), last.Text...), FromPlugin: true, Trace: trace}
}

// traceSteps returns the map from the last of some changes to where the first text came from. It is nil if nothing has moved.
func traceSteps(path string, first *Code, steps []*Code) (origin *sourcemap.Map, err error) {
	if first.Map != nil {
		origin, err = sourcemap.Parse(first.Map)
		if err != nil {
			return nil, err
		}
	}
	for _, step := range steps {
		if step.Map == nil {
			continue
		}
		moves, err := sourcemap.Parse(step.Map)
		if err != nil {
			return nil, err
		}
		var builder sourcemap.Builder
		builder.Reset(sourcemap.NewSource(path, first.Text, origin))
		builder.Follow(step.Text, moves)
		origin = sourcemap.MapOf([]sourcemap.Run{builder.Finish()})
	}
	return origin, nil
}

// applyTo adds the hook for chunks, if a plugin has one.
func (p *plugins) applyTo(options *output.Options) {
	if slices.ContainsFunc(p.list, func(plugin Plugin) bool { return plugin.RenderChunk != nil }) {
		options.Hooks.RenderChunks = p.renderChunks
	}
}

func (p *plugins) renderChunks(chunks []*output.Chunk, codes []string) ([]output.Rendered, error) {
	rendered, errs := make([]output.Rendered, len(chunks)), make([]error, len(chunks))
	parallel.Each(len(chunks), func(_, i int) { rendered[i], errs[i] = p.renderChunk(chunks[i].FileName, codes[i]) })
	return rendered, cmp.Or(errs...)
}

func (p *plugins) renderChunk(fileName, code string) (output.Rendered, error) {
	steps, err := p.chain("RenderChunk", fileName, code, func(plugin *Plugin) textHook { return plugin.RenderChunk })
	if len(steps) == 0 {
		return output.Rendered{Code: code}, err
	}
	moves, err := traceSteps(fileName, &Code{Text: code}, steps)
	if err != nil {
		err = fmt.Errorf("a plugin's source map for %s: %w", fileName, err)
	}
	return output.Rendered{Code: steps[len(steps)-1].Text, Map: moves}, err
}
