package dts

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A linker loads modules and resolves their names, each when it is first needed.
type linker struct {
	sources *Sources
	log     *diag.Log

	// entryDir is the first entry's folder, whose place the bundle takes.
	entryDir string
	// followsNode reports that tsc resolves and imports as Node does, not as a bundler does.
	followsNode bool

	modules   map[string]*module
	externals map[[2]string]*external
	// loaded holds the modules that the entries load, dependencies first.
	loaded  []*module
	globals map[string]*symbol
	// shims is nil until one is looked for.
	shims []*shim
	// ambientNames holds what "declare global" and the augmentations of externals declare.
	ambientNames map[string]bool
	// peeker reads the declarations of externals, where their exports decide what a name means. It has no peeker of its own.
	peeker *linker
}

func newLinker(sources *Sources, entry string, log *diag.Log) *linker {
	l := &linker{
		sources: sources, log: log, entryDir: filepath.Dir(entry),
		modules: map[string]*module{}, externals: map[[2]string]*external{}, globals: map[string]*symbol{},
	}
	if project, _ := sources.Resolver.Project(entry); project != nil {
		l.followsNode = strings.HasPrefix(strings.ToLower(project.Option("module")), `"node`)
	}
	l.peeker = &linker{sources: sources, log: new(diag.Log), followsNode: l.followsNode, modules: map[string]*module{}, globals: map[string]*symbol{}}
	return l
}

// load loads all that the entries import, level by level, since any module may declare globals.
func (b *bundle) load() {
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool {
		return e.IsPreserved && (isInstalled(e.Path) || !filepath.IsAbs(e.Path) || !b.sources.isTyped(e.Path) && b.sources.methodFor(e.Path) != fromJSON)
	})
	var level []string
	for _, entry := range b.Entries {
		level = append(level, entry.Path)
	}
	for len(level) > 0 {
		added := b.add(level)
		parallel.Each(len(added), func(_, i int) {
			for _, r := range added[i].requests {
				if !r.isUnused {
					b.resolve(r)
				}
			}
		})
		level = nil
		for _, m := range added {
			level = append(level, b.dependencies(m)...)
		}
	}
	for _, entry := range b.Entries {
		b.order(b.modules[entry.Path])
	}
	b.sources.warnOfOptions(b.log)
}

// add loads and binds the modules that are new, and returns those.
func (l *linker) add(paths []string) []*module {
	paths = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(path string) bool { return l.modules[path] != nil })
	sources, added := l.sources.load(paths), make([]*module, len(paths))
	parallel.Each(len(paths), func(_, i int) {
		added[i] = bind(sources[i], func(r *request) bool {
			l.resolve(r)
			return r.path != "" && l.sources.methodFor(r.path) != noMethod
		})
	})
	for _, m := range added {
		l.modules[m.path] = m
	}
	if l.peeker != nil {
		l.sources.inputs = append(l.sources.inputs, paths...)
	}
	return added
}

// dependencies returns the files that tsc would load with a module.
func (l *linker) dependencies(m *module) (paths []string) {
	for _, r := range m.requests {
		if !r.isUnused && r.path != "" && l.sources.isTyped(r.path) {
			paths = append(paths, r.path)
		}
	}
	return paths
}

func (l *linker) order(m *module) {
	if m.order != 0 {
		return
	}
	m.order = -1
	for _, path := range l.dependencies(m) {
		m.edges = append(m.edges, l.modules[path])
		l.order(l.modules[path])
	}
	l.loaded = append(l.loaded, m)
	m.order = len(l.loaded)
	for _, failure := range m.failures {
		l.log.Add(failure)
	}
	for _, r := range m.requests {
		if r.isReference && r.err != nil {
			l.log.Add(*m.errorAt(r.span, "cannot find %q, which this file references", r.specifier))
		}
	}
}

// resolve finds what a request names. It may be called for several at once.
func (l *linker) resolve(r *request) {
	if r.path != "" || r.isExternal || r.err != nil {
		return
	}
	if l.peeker == nil {
		if r.path = l.sources.Resolver.DeclarationFile(r.specifier, r.importer.path); r.path == "" {
			r.err = errors.ErrUnsupported
		}
		return
	}
	switch resolution, err := l.locate(r); {
	case err != nil:
		r.err = err
	case resolution.External:
		r.isExternal, r.specifier = true, resolution.Path
	default:
		r.path = resolution.Path
	}
}

// locate lets plugins say what is external. They find code, so their other answers count only where no types are found.
func (l *linker) locate(r *request) (resolve.Resolution, error) {
	s := l.sources
	if r.isReference {
		return s.Resolver.Entry(r.importer.referencedFile(r.specifier))
	}
	var target *graph.Target
	if s.Plugins != nil {
		var err error
		if target, err = s.Plugins.Resolve(graph.Import{Specifier: r.specifier, Importer: r.importer.path, Kind: analyze.StaticImport}); err != nil && s.FromPlugins {
			return resolve.Resolution{}, err
		}
	}
	if target != nil && (target.External || s.FromPlugins) {
		return target.Resolution, nil
	}
	kind := r.kind
	if l.followsNode && !r.importer.isES {
		kind = resolve.Require
	}
	resolution, err := s.Resolver.Declarations(r.specifier, r.importer.path, kind)
	if err != nil && target != nil && filepath.IsAbs(target.Path) {
		return target.Resolution, nil
	}
	return resolution, err
}

// externalOf returns the external that a request names, or nil.
func (l *linker) externalOf(r *request) *external {
	if l.resolve(r); !r.isExternal {
		return nil
	}
	specifier := r.specifier
	if isRelative(specifier) {
		specifier = graph.RelativeSpecifier(l.entryDir, filepath.Join(filepath.Dir(r.importer.path), specifier))
	}
	key := [2]string{specifier, r.attributes}
	if l.externals[key] == nil {
		l.externals[key] = &external{specifier: specifier, attributes: r.attributes, request: r, bindings: map[importName]*symbol{}}
	}
	return l.externals[key]
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// moduleOf returns the module that a request names, which must be no external, or the reason why there is none.
func (l *linker) moduleOf(r *request) (*module, *diag.Message) {
	l.resolve(r)
	isScript := l.modules[r.path] != nil && l.modules[r.path].isScript
	if l.peeker != nil && (r.err != nil || isScript || !l.sources.isTyped(r.path) && resolve.Extension(r.path) != ".json") {
		if m := l.shimFor(r); m != nil {
			return m, nil
		}
	}
	if r.err != nil || l.sources.methodFor(r.path) == noMethod {
		return nil, l.explainMissingTypes(r)
	}
	if l.modules[r.path] == nil {
		l.add([]string{r.path})
	}
	switch m := l.modules[r.path]; {
	case len(m.failures) > 0:
		return nil, &m.failures[0]
	case m.isScript:
		return nil, r.importer.errorAt(r.span, "%s is not a module: it has no import or export", m.source.file.Path)
	default:
		return m, nil
	}
}

func (l *linker) explainMissingTypes(r *request) *diag.Message {
	if l.peeker == nil {
		return &diag.Message{}
	}
	message := r.importer.errorAt(r.span, "cannot find the types of %q", r.specifier)
	if failure, ok := errors.AsType[*resolve.Error](r.err); ok {
		message.Text, message.Notes = failure.Text, failure.Hints
		return message
	}
	if isInstalled(r.path) && graph.IsScript(r.path) {
		return message.Note("install its @types package, or leave it as an import with --external %s", r.specifier)
	}
	return message.Note("describe it with declare module '*%s' in a .d.ts file, or export it through a constant with a type annotation", filepath.Ext(r.path))
}

// peek returns an external's own declarations, or nil if they cannot be found.
func (l *linker) peek(e *external) *module {
	if e.peeked == nil {
		e.peeked = &request{importer: e.request.importer, specifier: e.request.specifier}
	}
	m, _ := l.peeker.moduleOf(e.peeked)
	return m
}
