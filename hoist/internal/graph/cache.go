package graph

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Cache holds parsed files for several graphs. The zero value is empty.
type Cache struct {
	mutex sync.Mutex
	files map[string]*cachedFile
}

type cachedFile struct {
	sync.Mutex
	// trees are never bound: each source binds a clone.
	trees   map[parseRecipe]*parsed
	sources map[recipe]*Source
}

func (c *Cache) entry(path string) *cachedFile {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.files == nil {
		c.files = map[string]*cachedFile{}
	}
	if c.files[path] == nil {
		c.files[path] = &cachedFile{trees: map[parseRecipe]*parsed{}, sources: map[recipe]*Source{}}
	}
	return c.files[path]
}

// Forget drops all that was made from a file, or from the files in a folder.
// It reports whether the path itself was a module.
func (c *Cache) Forget(path string) (wasModule bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.files[path] != nil {
		delete(c.files, path)
		return true
	}
	for other, file := range c.files {
		isStale := strings.HasPrefix(other, path+string(filepath.Separator))
		for _, source := range file.sources {
			isStale = isStale || source.mapFile == path || slices.Contains(source.declarationFiles, path)
		}
		if isStale {
			delete(c.files, other)
		}
	}
	return false
}
