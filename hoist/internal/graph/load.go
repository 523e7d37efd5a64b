package graph

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/constenum"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// maxWorkers bounds the open files too: a worker has one at a time.
const maxWorkers = 24

// Options say what to load, and how.
type Options struct {
	// Dir is the working folder's real path.
	Dir      string
	Entries  []EntryFile
	Resolver *resolve.Resolver
	// ExternalPackages makes the dependencies of each entry's package external.
	ExternalPackages bool
	// InputMaps reports that source maps are wanted, so that each file's own map is an input.
	InputMaps bool
	Variant   Variant
	JSX       JSX

	// The rest may be nil.
	Plugins Plugins
	// Context returns the expression that a module's top-level "this" stands for, or "".
	Context func(id string) string
	Cache   *Cache
}

// JSX is Rollup's option of that name. Unless it is the zero value, it allows JSX in
// every script, and takes the place of what tsconfig.json says about that.
type JSX struct {
	// Mode is "classic", "automatic" or "preserve".
	Mode              string
	Factory, Fragment string
	// ImportSource is the module that the factory comes from, and Runtime that of the automatic mode.
	ImportSource, Runtime string
}

func (j *JSX) applyTo(settings *analyze.TypeScript) {
	settings.JSX, settings.JSXFactory, settings.JSXFragmentFactory, settings.JSXImportSource = "react", j.Factory, j.Fragment, ""
	settings.JSXFactorySource, settings.PreservesJSX = j.ImportSource, j.Mode == "preserve"
	switch {
	case j.Mode == "automatic":
		settings.JSX, settings.JSXImportSource = "react-jsx", cmp.Or(strings.TrimSuffix(j.Runtime, "/jsx-runtime"), j.ImportSource)
	case j.Mode == "preserve" && j.ImportSource == "":
		settings.JSXFactory, settings.JSXFragmentFactory = cmp.Or(j.Factory, "null"), cmp.Or(j.Fragment, "null")
	}
}

// An EntryFile is an entry as the user names it. Text, if not nil, stands for the file.
type EntryFile struct {
	Path, Name string
	Text       []byte
}

// A Variant is the settings of an output that change what its modules mean. It
// is comparable. A module is read and transformed once, and analyzed for each variant.
type Variant struct {
	Defines *analyze.Defines
}

// A loader is the state of one [Load].
type loader struct {
	Options
	log   *diag.Log
	queue *queue

	mutex sync.Mutex
	tasks map[taskKey]*task

	sheets sheets
	enums  constenum.Index
}

func newLoader(options Options, log *diag.Log) *loader {
	return &loader{Options: options, log: log, enums: constenum.Index{Resolver: options.Resolver, Decode: decode}}
}

// A taskKey tells modules apart.
type taskKey struct {
	id       string
	external bool
	reading  reading
}

// A task is a module while the graph grows.
type task struct {
	resolve.Resolution
	code    *Code // nil for a file as it is
	reading reading
	isJSON  bool
	// hasNoFile reports an entry whose text was given.
	hasNoFile bool
	// attributes is the "with" clause that a plugin gave an external.
	attributes string

	source  *Source // nil if it failed to load
	pkg     *resolve.Package
	targets []*task
	// folders holds those that were searched for its import() patterns.
	folders []string
	// isModule reports that the source is an ES module by its own text.
	isModule bool

	usage usage
	// id and interopID are one more than the module's IDs, once it has them.
	id, interopID ModuleID
}

func newTask(resolution resolve.Resolution, code *Code, reading reading) *task {
	t := &task{Resolution: resolution, code: code, reading: reading}
	// A plugin may have turned a .json file into JavaScript.
	t.isJSON = reading == byExtension && !t.External && !t.Empty && resolve.Extension(t.Path) == ".json" && (!t.isFromPlugin() || json.Valid(code.Text))
	return t
}

func (t *task) isFromPlugin() bool { return t.code != nil && t.code.FromPlugin }

// A worker holds what one goroutine reuses from file to file.
type worker struct {
	parser   syntax.Parser
	analyzer analyze.Analyzer
}

// Load makes the graph, and returns the files that it read. If it logs an
// error, the graph may lack modules: their importers have the target [NoModule].
func Load(ctx context.Context, options Options, log *diag.Log) (*Graph, []string) {
	l := newLoader(options, log)
	l.queue, l.tasks = newQueue(), map[taskKey]*task{}
	entries := make([]*task, len(l.Entries))
	for i, entry := range l.Entries {
		entries[i] = l.addEntry(entry)
	}

	workers := make([]worker, min(parallel.Workers(), maxWorkers))
	parallel.Each(len(workers), func(_, i int) {
		for t := l.queue.pop(); t != nil; t = l.queue.pop() {
			if ctx.Err() == nil {
				l.load(&workers[i], t)
			}
			l.queue.done()
		}
	})
	l.loadJSON(workers)
	return l.assemble(entries), l.inputs()
}

// add returns the task of a module, and queues it if it is new.
func (l *loader) add(target Target, code *Code, reading reading) *task {
	key := taskKey{IDOf(target.Resolution), target.External, reading}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.tasks[key]
	if t == nil {
		t = newTask(target.Resolution, code, reading)
		t.attributes = target.Attributes
		l.tasks[key] = t
		if !t.External && !t.isJSON {
			l.queue.push(t)
		}
	}
	return t
}

// load gives a task its source, and adds the modules that it requests.
func (l *loader) load(w *worker, t *task) {
	l.parseTask(w, t)
	if t.source == nil || t.source.IsStandIn { // A stand-in comes with its targets.
		return
	}
	t.targets = make([]*task, len(t.source.Requests))
	mayWait := l.Plugins != nil && l.Plugins.MayWait()
	for i := range t.source.Requests {
		switch {
		case t.source.Requests[i].Kind == analyze.Dropped:
		case mayWait:
			l.queue.background(func() { l.follow(t, i) })
		default:
			l.follow(t, i)
		}
	}
}

// follow finds the target of one of a task's requests.
func (l *loader) follow(t *task, request int) {
	defer func() {
		if failure := recover(); failure != nil {
			l.log.Crash(t.source.File, failure)
		}
	}()
	t.targets[request] = l.request(t.source, &t.source.Requests[request])
}

// parseTask gives a task its source, unless that has a fault.
func (l *loader) parseTask(w *worker, t *task) {
	defer func() {
		if failure := recover(); failure != nil {
			l.log.Crash(NewFile(l.Dir, t.Path), failure)
			*w, t.source = worker{}, nil
		}
	}()

	if !t.Empty && !IsVirtual(t.Path) {
		pkg, err := l.Resolver.Package(t.Path)
		if err != nil {
			l.report(err, nil, diag.WholeFile)
		}
		t.pkg = pkg
	}
	source := l.source(w, t)
	for _, message := range source.messages {
		l.log.Add(*message)
	}
	if source.Info != nil {
		t.source, t.isModule = t.expandPatterns(source), source.Tree.IsModule
	}
}

func (l *loader) inputs() []string {
	paths := make([]string, 0, len(l.tasks))
	for _, t := range l.tasks {
		if !t.External && !t.hasNoFile && !IsVirtual(t.Path) {
			paths = append(paths, t.Path)
		}
		if l.InputMaps && t.source != nil && t.source.mapFile != "" {
			paths = append(paths, t.source.mapFile)
		}
		if t.source != nil {
			paths = append(paths, t.source.declarationFiles...)
		}
		paths = append(paths, t.folders...)
	}
	return append(paths, l.sheets.inputs...)
}
