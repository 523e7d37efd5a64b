package dts

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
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
	// umdGlobals holds an alias for each module that is loaded and has "export as namespace". Consumers do not get those globals.
	umdGlobals table
	// shims is nil until one is looked for.
	shims []*shim
	// ambientNames holds what "declare global" and the augmentations of externals declare.
	ambientNames map[string]bool
	// peeker reads the declarations of externals, where their exports decide what a name means.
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

func (l *linker) isPeeker() bool { return l.peeker == nil }

// load loads all that the entries import, level by level, since any module may declare globals.
func (b *bundle) load() {
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool {
		hasTypes := b.sources.isTyped(e.Path) || b.sources.methodFor(e.Path) == fromJSON
		return e.IsPreserved && (!hasTypes || graph.IsInstalled(e.Path) || !filepath.IsAbs(e.Path))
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
	if !l.isPeeker() {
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
	if m.globalName != "" {
		whole := &alias{module: m, request: &request{importer: m, path: m.path}, importName: importName{form: importNamespace}}
		l.umdGlobals.set(m.globalName, &symbol{kind: topLevel, name: m.globalName, module: m, alias: whole})
	}
	for _, failure := range m.failures {
		l.log.Add(failure)
	}
	for _, r := range m.requests {
		if r.isReference && r.err != nil {
			l.log.Add(*m.errorAt(r.span, "cannot find %q, which this file references", r.specifier))
		}
	}
}
