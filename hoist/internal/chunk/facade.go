package chunk

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// chooseFacades gives each root a file with exactly its exports. That is its own
// chunk, unless others need more from that; then it is a new one, which only re-exports.
func (b *builder) chooseFacades() {
	var entries []*Chunk
	for i := range b.roots {
		r := &b.roots[i]
		c := b.chunkOf[b.start(r)]
		if r.isEntry() || b.Lazy[r.module].Chunk == nil && !b.wrapping.Has(r.module) {
			if !b.canBeFacade(c, r) {
				c = b.newFacade(c, r)
			}
			b.setFacade(c, r)
		}
		if r.isEntry() {
			c.IsEntry, c.Name, entries = true, r.entry.Name, append(entries, c)
		}
		if b.isLazy(r.module) && b.Lazy[r.module].Chunk == nil {
			if b.wrapping.Has(r.module) {
				c = b.chunkOf[b.definition(r.module)]
			}
			b.Lazy[r.module] = Lazy{Chunk: c}
		}
	}
	b.Chunks = append(entries, slices.DeleteFunc(b.Chunks, func(c *Chunk) bool { return c.IsEntry })...)
}

// setFacade makes a chunk the file of a root.
func (b *builder) setFacade(c *Chunk, r *root) {
	public := b.program.PublicExports(r.module)
	c.Facade = r.module
	if !b.Split {
		c.Exports = link.Exports{Named: public.Named, Stars: public.Stars}
		return
	}
	isPublic := map[string]bool{}
	others := c.Exports.Named
	c.Exports = link.Exports{Stars: public.Stars}
	for _, export := range public.Named {
		isPublic[c.addExport(export)] = true
	}
	for _, export := range others {
		if !isPublic[export.Name] {
			c.Exports.Named = append(c.Exports.Named, export)
			c.AddedExports++
		}
	}
}

// canBeFacade reports whether a root's chunk can be its file as well.
func (b *builder) canBeFacade(c *Chunk, r *root) bool {
	if !b.Split || c.Facade != graph.NoModule {
		return !b.Split
	}
	// Another root's facade would need exports of its own from the chunk.
	if slices.ContainsFunc(c.roots, func(id graph.ModuleID) bool { return id != r.module }) {
		return false
	}
	shared := 0
	for _, export := range b.program.PublicExports(r.module).Named {
		switch c.bindings[export.Name] {
		case export.Binding:
			shared++
		case link.NoBinding:
		default:
			return false
		}
	}
	return shared == len(c.Exports.Named) || b.isExtensible(r)
}

func (b *builder) newFacade(of *Chunk, r *root) *Chunk {
	facade := b.newChunk(nil)
	b.Chunks = append(b.Chunks, facade)
	facade.dependOn(Source{Chunk: of})
	for binding := range b.liveBindings(b.program.PublicExports(r.module)) {
		if of.imported[binding] && !b.isExternal(b.program.Bindings[binding].Module) {
			b.importFrom(facade, of, binding) // Its own chunk may be a facade already, whose exports are fixed.
		} else {
			b.need(facade, binding)
		}
	}
	return facade
}

// dropEmptyChunks removes the chunks that only load others, as a shared barrel does.
func (b *builder) dropEmptyChunks() {
	isWanted := map[*Chunk]bool{}
	for _, lazy := range b.Lazy {
		isWanted[lazy.Chunk] = true
	}
	// In a cycle a barrel may pass bindings on: see [builder.exporterOf].
	for _, c := range b.Chunks {
		for _, dependency := range c.Dependencies {
			isWanted[dependency.Chunk] = isWanted[dependency.Chunk] || len(dependency.Imports) > 0
		}
	}
	isEmpty := func(c *Chunk) bool {
		if c == nil || isWanted[c] || c.Facade != graph.NoModule || c.IsCyclic || c.HasRuntime || len(c.Defines)+len(c.Namespaces) > 0 {
			return false
		}
		return !slices.ContainsFunc(c.Steps, func(id graph.ModuleID) bool {
			return b.live.Modules[id].HasCode || b.wrapping.Has(id) || b.wrapping[id].IsAsync || b.hasObject[id]
		})
	}
	for _, c := range b.Chunks {
		if isEmpty(c) || !slices.ContainsFunc(c.Dependencies, func(dependency *Dependency) bool { return isEmpty(dependency.Chunk) }) {
			continue
		}
		own, isMet := c.dependencies, map[Source]bool{}
		pending := slices.Clone(c.Dependencies)
		slices.Reverse(pending)
		c.Dependencies = nil
		for len(pending) > 0 {
			from := pending[len(pending)-1].Source
			pending = pending[:len(pending)-1]
			if isMet[from] {
				continue
			}
			isMet[from] = true
			switch {
			case isEmpty(from.Chunk):
				for _, dependency := range slices.Backward(from.Chunk.Dependencies) {
					pending = append(pending, dependency)
				}
			case own[from] != nil:
				c.Dependencies = append(c.Dependencies, own[from])
			default:
				c.Dependencies = append(c.Dependencies, &Dependency{Source: from})
			}
		}
	}
	b.Chunks = slices.DeleteFunc(b.Chunks, isEmpty)
}
