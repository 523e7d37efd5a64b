package hoist

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A Cache lets builds share what they have read, parsed and written. It does not look
// at the disk again: tell it of every change with [Cache.Invalidate]. The zero
// value is empty. Builds may use it at the same time, but not while it is invalidated.
type Cache struct {
	sources      graph.Cache
	declarations dts.Cache

	mutex sync.Mutex
	// texts holds the rendered modules of each output.
	texts map[string]*render.Cache
	// Both are keyed by their options, printed.
	resolvers map[string]*resolve.Resolver
	defines   map[string]*analyze.Defines
}

// Invalidate forgets the files or folders at the paths, which have been changed, created or removed.
func (c *Cache) Invalidate(paths ...string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		real := realPath(path)
		c.declarations.Forget(real)
		wasModule := c.sources.Forget(real)
		// A module that is still there, whatever its text, leads no import elsewhere.
		if stat, err := os.Lstat(path); !wasModule || err != nil || !stat.Mode().IsRegular() || filepath.Ext(real) == ".json" {
			c.resolvers = nil
		}
	}
}

func (c *Cache) textsOf(out *preparedOutput) *render.Cache {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := fmt.Sprintln(out.index, out.Format, out.File, out.Dir)
	if c.texts == nil {
		c.texts = map[string]*render.Cache{}
	}
	if c.texts[key] == nil {
		c.texts[key] = new(render.Cache)
	}
	return c.texts[key]
}

// parseDefines returns the same value for the same pairs, since modules are cached under it.
func (c *Cache) parseDefines(pairs map[string]string) (*analyze.Defines, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := fmt.Sprintf("%q", pairs)
	if c.defines[key] == nil {
		defines, err := analyze.ParseDefines(pairs)
		if err != nil {
			return nil, err
		}
		if c.defines == nil {
			c.defines = map[string]*analyze.Defines{}
		}
		c.defines[key] = defines
	}
	return c.defines[key], nil
}

func (b *build) newResolver(options resolve.Options) *resolve.Resolver {
	c := b.Cache
	if c == nil {
		return resolve.New(options)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	printed, _ := json.Marshal(options) // They hold nothing that JSON lacks.
	key := string(printed)
	if b.ExternalPackages { // The entries' packages then change the resolver.
		for _, entry := range b.Entries {
			key += "\x00" + entry.Path
		}
	}
	if c.resolvers == nil {
		c.resolvers = map[string]*resolve.Resolver{}
	}
	if c.resolvers[key] == nil {
		c.resolvers[key] = resolve.New(options)
	}
	return c.resolvers[key]
}
