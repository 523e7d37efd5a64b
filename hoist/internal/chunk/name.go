package chunk

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// nameChunks names each chunk after its facade or its last module, unless it has a name.
func (b *builder) nameChunks() {
	base := ""
	if b.PreserveModules {
		base = b.commonFolder()
	}
	for i, c := range b.Chunks {
		c.Index = i
		id := c.Facade
		if id == graph.NoModule && len(c.Steps)+len(c.Defines) > 0 {
			modules := append(slices.Clip(c.Defines), c.Steps...)
			id = modules[len(modules)-1]
		}
		switch {
		case id == graph.NoModule:
			c.Name = "runtime"
		case b.PreserveModules && (i >= len(b.program.Entries) || !b.program.Entries[i].IsNamed):
			c.Name = b.preservedName(id, base)
			if c.Facade == graph.NoModule && !b.wrapping.Has(id) {
				c.Facade = id
			}
		case c.Name == "":
			c.Name = graph.Stem(b.program.Modules[id].Path)
		}
		c.IsEntry = c.IsEntry || b.PreserveModules
	}
}

// scriptExtensions are those that a preserved module's name loses. Any other, such as ".json", tells it from its neighbours.
var scriptExtensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}

// preservedName returns a module's path under base, without the extension of a script.
func (b *builder) preservedName(id graph.ModuleID, base string) string {
	m := &b.program.Modules[id]
	if b.Root != "" && filepath.IsLocal(graph.Relative(b.Root, m.Path)) {
		base = b.Root
	}
	name := graph.Relative(base, m.Path)
	if graph.IsVirtual(m.Path) {
		withoutQuery, _, _ := strings.Cut(m.Path, "?")
		name = path.Join(cmp.Or(b.VirtualDir, "_virtual"), filepath.Base(withoutQuery))
	}
	if extension := path.Ext(name); slices.Contains(scriptExtensions, strings.ToLower(extension)) {
		name = strings.TrimSuffix(name, extension)
	}
	if m.Kind == graph.Interop {
		name += ".interop"
	}
	// npm leaves a folder called node_modules out of a package, and Node looks for no "type" above one.
	if at := strings.Index("/"+name, "/node_modules/"); at >= 0 && !b.InstalledInPlace {
		name = strings.ReplaceAll("/"+name[at:], "/node_modules/", "/vendor/")[1:]
	}
	return strings.ReplaceAll(name, "../", "")
}

// commonFolder returns the deepest folder that holds the entries and all modules that are not installed.
func (b *builder) commonFolder() string {
	first := &b.program.Modules[b.roots[0].module]
	base := ""
	if !graph.IsVirtual(first.Path) {
		base = filepath.Dir(first.Path)
	}
	for _, c := range b.Chunks {
		for _, id := range slices.Concat(c.Steps, c.Defines) {
			if m := &b.program.Modules[id]; filepath.IsAbs(m.Path) && (!m.IsInstalled || b.InstalledInPlace || first.IsInstalled) {
				base = cmp.Or(base, filepath.Dir(m.Path))
				for strings.HasPrefix(graph.Relative(base, m.Path), "../") {
					base = filepath.Dir(base)
				}
			}
		}
	}
	return base
}
