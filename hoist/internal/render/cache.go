package render

import (
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
)

// A Cache holds the modules of one output for its next build. The writer sees
// nothing but a plan, so equal plans give the same text. The zero value is empty.
type Cache struct {
	// modules is keyed by path, so that a file's new text replaces its old one.
	modules sync.Map
}

type cacheEntry struct {
	plan   plan
	result Result
}

func (c *Cache) load(p *plan) (Result, bool) {
	if value, found := c.modules.Load(p.source.File.Path); found {
		entry := value.(*cacheEntry)
		return entry.result, entry.plan.equal(p)
	}
	return Result{}, false
}

// store copies the plan out of the planner's buffers. Its literal has no keys,
// so a new list in a plan does not compile until it is copied here, and compared below.
func (c *Cache) store(p *plan, result Result) {
	copied := plan{p.inputs, slices.Clone(p.hoisted), slices.Clone(p.body), slices.Clone(p.sites), slices.Clone(p.replacements), slices.Clone(p.names)}
	c.modules.Store(p.source.File.Path, &cacheEntry{copied, result})
}

func (p *plan) equal(q *plan) bool {
	return p.inputs == q.inputs && slices.Equal(p.hoisted, q.hoisted) && slices.Equal(p.body, q.body) &&
		slices.EqualFunc(p.sites, q.sites, edit.Site.Equal) && slices.Equal(p.replacements, q.replacements) && slices.Equal(p.names, q.names)
}
