package graph

import (
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Plugins come before the resolver and the disk. A graph is loaded again for
// each [Variant], so they are asked the same more than once, and must remember.
type Plugins interface {
	// Resolve returns what an import means. It returns nil to leave that to the resolver.
	Resolve(Import) (*Target, error)
	// Load returns a module's code. It returns nil if that is the file as it is.
	Load(resolve.Resolution) (*Code, error)
	// MayWait reports whether the other methods can take long. Each import then
	// waits for them on a goroutine of its own, so that no worker stands idle.
	MayWait() bool
}

// An Import is a request as plugins see it.
type Import struct {
	Specifier string
	// Importer is a module's ID. It is empty for an entry.
	Importer string
	Kind     analyze.RequestKind
}

// A Target is what an import means. Its Path need not be that of a file.
type Target struct {
	resolve.Resolution
	// Attributes, if not empty, replaces the "with" clause of an external's imports.
	Attributes string
}

// Code is a module's text that does not come straight from its file. It also
// keeps what has been parsed of it, so it must not be copied.
type Code struct {
	// Text is nil for the file's own, which is then read once.
	Text []byte
	// FromPlugin reports that a plugin made or changed the text. That is taken
	// for JavaScript if it parses as such, whatever the module's ID ends in.
	FromPlugin bool
	// Trace, if not nil, returns the parsed text as source maps know it. It is called when an output first needs that.
	Trace func(text string) (*sourcemap.Source, error)

	mutex   sync.Mutex
	sources map[recipe]*Source
}

var idleWorkers = sync.Pool{New: func() any { return new(worker) }}

// Inspect parses one module ahead of [Load], which finds the work done in code.
// It returns nil if the module has a fault, which it logs, or cannot be parsed yet.
func Inspect(options Options, resolution resolve.Resolution, code *Code, log *diag.Log) *Source {
	l := newLoader(options, log)
	t := newTask(resolution, code, byExtension)
	w := idleWorkers.Get().(*worker)
	defer idleWorkers.Put(w)
	// How a file that is no script is read depends on its importers.
	if t.isJSON || t.isSheet(w) || !t.isFromPlugin() && !IsScript(t.Path) && resolve.Extension(t.Path) != "" {
		return nil
	}
	l.parseTask(w, t)
	return t.source
}
