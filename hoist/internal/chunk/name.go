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
	if b.PreserveModules {
		b.Layout = Layout{b.Root, b.commonFolder(), cmp.Or(b.VirtualDir, "_virtual"), b.RollupNames}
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
			c.Name = b.preservedName(id)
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

func (b *builder) preservedName(id graph.ModuleID) string {
	m := &b.program.Modules[id]
	name := b.Layout.Name(m.Path)
	if extension := path.Ext(name); slices.Contains(scriptExtensions, strings.ToLower(extension)) {
		name = strings.TrimSuffix(name, extension)
	}
	if m.Kind == graph.Interop {
		name += ".interop"
	}
	return name
}

// A Layout says where the files of preserved modules go.
type Layout struct {
	// root and base are the folders that files are named from: the first if they are in it.
	root, base     string
	virtualDir     string
	hasRollupNames bool
}

// NewLayout returns the layout for an output that has no code to take one from.
func NewLayout(root, base string) Layout { return Layout{root: root, base: base} }

// Name returns the place of a source in the output's folder, with the extension that it has.
func (l *Layout) Name(source string) string {
	if graph.IsVirtual(source) {
		return path.Join(l.virtualDir, filepath.Base(withoutQuery(source)))
	}
	name := graph.Relative(l.base, source)
	if l.root != "" && filepath.IsLocal(graph.Relative(l.root, source)) {
		name = graph.Relative(l.root, source)
	}
	// npm leaves a folder called node_modules out of a package, and Node looks for no "type" above one.
	if at := strings.Index("/"+name, "/node_modules/"); at >= 0 && !l.hasRollupNames {
		name = strings.ReplaceAll("/"+name[at:], "/node_modules/", "/vendor/")[1:]
	}
	if l.hasRollupNames {
		name = withoutQuery(name)
	}
	return strings.ReplaceAll(name, "../", "")
}

// withoutQuery cuts what a plugin has added to an ID, as in "main.js?commonjs-entry".
func withoutQuery(id string) string {
	name, _, _ := strings.Cut(id, "?")
	return name
}

// commonFolder returns the deepest folder that holds the entries, and all modules and style sheets that are not installed.
func (b *builder) commonFolder() (base string) {
	first := &b.program.Modules[b.roots[0].module]
	hasFile := map[graph.ModuleID]bool{b.roots[0].module: true}
	for _, c := range b.Chunks {
		for _, id := range slices.Concat(c.Steps, c.Defines) {
			hasFile[id] = true
		}
	}
	for _, id := range b.program.Order {
		m := &b.program.Modules[id]
		isShipped := hasFile[id] || m.Sheet != nil && b.live.Modules[id].IsIncluded
		if !isShipped || graph.IsVirtual(m.Path) || m.IsInstalled && !b.RollupNames && !first.IsInstalled {
			continue
		}
		base = cmp.Or(base, filepath.Dir(m.Path))
		for strings.HasPrefix(graph.Relative(base, m.Path), "../") {
			base = filepath.Dir(base)
		}
	}
	return base
}
