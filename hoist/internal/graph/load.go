package graph

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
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
	Variant          Variant
	// Cache may be nil.
	Cache *Cache
}

// An EntryFile is an entry as the user names it. Text, if not nil, stands for the file.
type EntryFile struct {
	Path, Name string
	Text       []byte
}

// A Variant is the settings of an output that change its modules. It is comparable.
type Variant struct {
	Defines *analyze.Defines
	ES5     bool
	// InputMaps follows each file's own sourceMappingURL.
	InputMaps bool
}

// A loader is the state of one [Load].
type loader struct {
	Options
	log *diag.Log

	mutex   sync.Mutex
	changed sync.Cond
	tasks   map[resolve.Resolution]*task
	queue   []*task
	busy    int // tasks that are queued or being loaded
}

// A task is a module while the graph grows.
type task struct {
	resolve.Resolution
	text []byte // for standard input

	source  *Source // nil if it failed to load
	pkg     *resolve.Package
	targets []*task
	// isModule reports that the source is an ES module by its own text.
	isModule bool

	usage usage
	// id and interopID are one more than the module's IDs, once it has them.
	id, interopID ModuleID
}

// A worker holds what one goroutine reuses from file to file.
type worker struct {
	parser   syntax.Parser
	analyzer analyze.Analyzer
}

// Load makes the graph, and returns the files that it read. If it logs an
// error, the graph may lack modules: their importers have the target [NoModule].
func Load(ctx context.Context, options Options, log *diag.Log) (*Graph, []string) {
	l := &loader{Options: options, log: log, tasks: map[resolve.Resolution]*task{}}
	l.changed.L = &l.mutex
	entries := l.addEntries()

	workers := make([]worker, min(parallel.Workers(), maxWorkers))
	parallel.Each(len(workers), func(_, i int) {
		for t := l.next(); t != nil; t = l.next() {
			if ctx.Err() == nil {
				l.load(&workers[i], t)
			}
			l.finish()
		}
	})
	l.loadJSON(workers)
	return l.assemble(entries), l.inputs()
}

func (l *loader) addEntries() []*task {
	entries := make([]*task, len(l.Entries))
	for i, entry := range l.Entries {
		resolution := resolve.Resolution{Path: filepath.Join(l.Dir, entry.Path)}
		if entry.Text == nil {
			var err error
			if resolution, err = l.Resolver.Entry(entry.Path); err != nil {
				l.report(err, nil, diag.WholeFile)
				continue
			}
		} else if filepath.IsAbs(entry.Path) {
			resolution.Path = entry.Path
		}
		entries[i] = l.add(resolution)
		entries[i].text = entry.Text
		entries[i].usage |= entered
		if pkg, _ := l.Resolver.Package(resolution.Path); pkg != nil && l.ExternalPackages {
			l.Resolver.ExternalizeDependencies(pkg)
		}
	}
	return entries
}

// add returns the task of a module, and queues it if it is new.
func (l *loader) add(resolution resolve.Resolution) *task {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.tasks[resolution]
	if t == nil {
		t = &task{Resolution: resolution}
		l.tasks[resolution] = t
		if !t.External && !t.isJSON() {
			l.queue = append(l.queue, t)
			l.busy++
			l.changed.Signal()
		}
	}
	return t
}

// next waits for a task. It returns nil when no more can come.
func (l *loader) next() *task {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for len(l.queue) == 0 {
		if l.busy == 0 {
			return nil
		}
		l.changed.Wait()
	}
	t := l.queue[0]
	l.queue = l.queue[1:]
	return t
}

func (l *loader) finish() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.busy--; l.busy == 0 {
		l.changed.Broadcast()
	}
}

// load gives a task its source, and adds the modules that it requests.
func (l *loader) load(w *worker, t *task) {
	defer func() {
		if failure := recover(); failure != nil {
			l.log.Crash(l.fileAt(t.Path), failure)
			*w, t.source = worker{}, nil
		}
	}()

	var err error
	if !t.Empty {
		if t.pkg, err = l.Resolver.Package(t.Path); err != nil {
			l.report(err, nil, diag.WholeFile)
		}
	}
	source := l.source(w, t)
	for _, message := range source.messages {
		l.log.Add(*message)
	}
	if source.Info == nil {
		return
	}
	t.source, t.targets, t.isModule = source, make([]*task, len(source.Requests)), source.Tree.IsModule
	for i := range source.Requests {
		if request := &source.Requests[i]; request.Kind != analyze.Dropped {
			t.targets[i] = l.request(source, request)
		}
	}
}

// request resolves a request. It returns nil if that fails.
func (l *loader) request(importer *Source, request *analyze.Request) *task {
	kind := resolve.Import
	if request.Kind == analyze.Require {
		kind = resolve.Require
	}
	resolution, err := l.Resolver.Resolve(request.Specifier, importer.Path, kind)
	var failure *resolve.Error
	switch {
	case errors.As(err, &failure) && failure.NotFound && request.InTry && request.Kind == analyze.Require:
		return nil // try { require("optional") } fails at run time, as it is meant to.
	case err != nil:
		l.report(err, importer.File, request.Span)
		return nil
	case resolution.External:
		resolution.Path = l.externalSpecifier(resolution.Path, importer)
	case !resolution.Empty && !l.checkType(importer, request, resolution.Path):
		return nil
	}
	return l.add(resolution)
}

// externalSpecifier restates a relative specifier from the first entry's
// folder, since the bundle takes that entry's place.
func (l *loader) externalSpecifier(specifier string, importer *Source) string {
	if !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../") {
		return specifier
	}
	base := filepath.Dir(l.Entries[0].Path)
	if !filepath.IsAbs(base) {
		base = filepath.Join(l.Dir, base)
	}
	return RelativeSpecifier(base, filepath.Join(filepath.Dir(importer.Path), specifier))
}

// report logs a failure to resolve, at the place of the request if there is one.
func (l *loader) report(err error, file *diag.File, span syntax.Span) {
	message := diag.Message{Text: err.Error(), File: file, Span: span}
	if failure := (*resolve.Error)(nil); errors.As(err, &failure) {
		message.Text, message.Notes = failure.Text, failure.Hints
		if failure.File != "" {
			message.File, message.Span = l.placeOf(failure.File, failure.Offset)
		}
	}
	l.log.Add(message)
}

// placeOf finds an offset into a file's bytes in its decoded text, which has neither a BOM nor "\r".
func (l *loader) placeOf(path string, offset int) (*diag.File, syntax.Span) {
	file := l.fileAt(path)
	data, readErr := readFile(path)
	text, err := decode(data)
	if readErr != nil || err != nil {
		return file, diag.WholeFile
	}
	file.Text = string(text)
	before, _ := decode(data[:min(max(offset, 0), len(data))])
	at := syntax.Pos(min(len(before), len(text)))
	return file, syntax.Span{Start: at, End: at}
}

func (l *loader) fileAt(path string) *diag.File { return &diag.File{Path: Relative(l.Dir, path)} }

func (l *loader) inputs() []string {
	paths := make([]string, 0, len(l.tasks))
	for _, t := range l.tasks {
		if !t.External && !t.Empty && t.text == nil {
			paths = append(paths, t.Path)
		}
		if t.source != nil && t.source.mapFile != "" {
			paths = append(paths, t.source.mapFile)
		}
	}
	return paths
}
