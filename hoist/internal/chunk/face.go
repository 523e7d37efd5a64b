package chunk

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// chooseFaces gives each root a file with exactly its exports. That is its own
// chunk, unless others need more from that; then it is a facade, which only re-exports.
func (b *builder) chooseFaces() {
	var entries []*Chunk
	for i := range b.roots {
		r := &b.roots[i]
		c := b.home[b.start(r)]
		wantsFace := r.isEntry || b.Lazy[r.module].Chunk == nil && !b.wrapping.Has(r.module)
		if wantsFace {
			if !b.canShow(c, r) {
				c = b.newFacade(c, r)
			}
			b.show(c, r.module)
		}
		if r.isEntry {
			c.IsEntry, c.Name, entries = true, b.program.Entries[i].Name, append(entries, c)
		}
		if b.isLazy(r.module) && b.Lazy[r.module].Chunk == nil {
			if b.wrapping.Has(r.module) {
				c = b.home[b.definition(r.module)]
			}
			b.Lazy[r.module] = Lazy{Chunk: c}
		}
	}
	b.Chunks = append(entries, slices.DeleteFunc(b.Chunks, func(c *Chunk) bool { return c.IsEntry })...)
}

func (b *builder) show(c *Chunk, id graph.ModuleID) {
	public := b.program.PublicExports(id)
	if c.Facade = id; !b.Split {
		c.Exports = *public
		return
	}
	c.Exports = link.Exports{Stars: public.Stars}
	for _, export := range public.Named {
		c.addExport(export)
	}
}

// canShow reports whether a root's chunk can be its file as well.
func (b *builder) canShow(c *Chunk, r *root) bool {
	if !b.Split || c.Facade != graph.NoModule {
		return !b.Split
	}
	// Another root's facade would need exports of its own from the chunk.
	if slices.ContainsFunc(c.Steps, func(id graph.ModuleID) bool { return id != r.module && b.isRoot[id] }) {
		return false
	}
	public := b.program.PublicExports(r.module).Named
	shared := 0
	for _, export := range public {
		if c.bindings[export.Name] == export.Binding {
			shared++
		}
	}
	return shared == len(c.Exports.Named)
}

func (b *builder) newFacade(of *Chunk, r *root) *Chunk {
	facade := b.newChunk(nil)
	b.Chunks = append(b.Chunks, facade)
	facade.load(Source{Chunk: of})
	for binding := range b.contents(b.program.PublicExports(r.module)) {
		if of.imported[binding] && !b.isExternal(b.program.Bindings[binding].Module) {
			b.importFrom(facade, of, binding) // Its home may have a face already, which fixes its exports.
		} else {
			b.need(facade, binding)
		}
	}
	return facade
}

// dropHollowChunks removes the chunks that only load others, as a shared barrel does.
func (b *builder) dropHollowChunks() {
	isWanted := map[*Chunk]bool{}
	for _, lazy := range b.Lazy {
		isWanted[lazy.Chunk] = true
	}
	// In a cycle a barrel may pass bindings on: see [builder.supplier].
	for _, c := range b.Chunks {
		for _, load := range c.Dependencies {
			isWanted[load.Chunk] = isWanted[load.Chunk] || len(load.Imports) > 0
		}
	}
	isHollow := func(c *Chunk) bool {
		if c == nil || isWanted[c] || c.Facade != graph.NoModule || c.IsCyclic || c.HasRuntime || len(c.Defines)+len(c.Namespaces) > 0 {
			return false
		}
		return !slices.ContainsFunc(c.Steps, func(id graph.ModuleID) bool {
			return b.live.Modules[id].HasCode || b.wrapping.Has(id) || b.wrapping[id].IsAsync || b.hasObject[id]
		})
	}
	for _, c := range b.Chunks {
		if isHollow(c) || !slices.ContainsFunc(c.Dependencies, func(load *Dependency) bool { return isHollow(load.Chunk) }) {
			continue
		}
		own, isMet := c.loads, map[Source]bool{}
		pending := slices.Clone(c.Dependencies)
		slices.Reverse(pending)
		for c.Dependencies = nil; len(pending) > 0; {
			from := pending[len(pending)-1].Source
			if pending = pending[:len(pending)-1]; isMet[from] {
				continue
			}
			switch isMet[from] = true; {
			case isHollow(from.Chunk):
				for _, load := range slices.Backward(from.Chunk.Dependencies) {
					pending = append(pending, load)
				}
			case own[from] != nil:
				c.Dependencies = append(c.Dependencies, own[from])
			default:
				c.Dependencies = append(c.Dependencies, &Dependency{Source: from})
			}
		}
	}
	b.Chunks = slices.DeleteFunc(b.Chunks, isHollow)
}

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

// preservedName returns a module's path under base, without its extension.
func (b *builder) preservedName(id graph.ModuleID, base string) string {
	m := &b.program.Modules[id]
	if b.Root != "" && filepath.IsLocal(graph.Relative(b.Root, m.Path)) {
		base = b.Root
	}
	name := graph.Relative(base, m.Path)
	if !filepath.IsAbs(m.Path) {
		name = m.Path
	}
	if !m.IsJSON {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if m.Kind == graph.Interop {
		name += ".interop"
	}
	// npm leaves a folder called node_modules out of a package, and Node looks for no "type" above one.
	if at := strings.Index("/"+name, "/node_modules/"); at >= 0 {
		name = strings.ReplaceAll("/"+name[at:], "/node_modules/", "/vendor/")[1:]
	}
	return strings.ReplaceAll(name, "../", "")
}

// commonFolder returns the deepest folder that holds the entries and all modules that are not installed.
func (b *builder) commonFolder() string {
	base := filepath.Dir(b.program.Modules[b.roots[0].module].Path)
	for _, c := range b.Chunks {
		for _, id := range slices.Concat(c.Steps, c.Defines) {
			if m := &b.program.Modules[id]; filepath.IsAbs(m.Path) && (!m.IsInstalled || b.program.Modules[b.roots[0].module].IsInstalled) {
				for strings.HasPrefix(graph.Relative(base, m.Path), "../") {
					base = filepath.Dir(base)
				}
			}
		}
	}
	return base
}
