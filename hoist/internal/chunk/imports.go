package chunk

import (
	"slices"
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
)

// linkChunks gives the chunks their imports and exports, and each root its file.
func (b *builder) linkChunks() {
	for _, c := range b.Chunks {
		b.listContents(c)
	}
	for _, c := range b.Chunks {
		b.importNeeds(c)
	}
	// Gathering one root's exports can add to another chunk's, so facades are chosen last.
	for i := range b.roots {
		if r := &b.roots[i]; r.isEntry() || !b.wrapping.Has(r.module) {
			b.needAll(b.chunkOf[b.start(r)], b.program.PublicExports(r.module))
		}
	}
	for i := range b.roots {
		if r := &b.roots[i]; b.isLazy(r.module) && !b.wrapping.Has(r.module) && b.hasObject[r.module] && !b.hasNativeNamespace(r.module) {
			b.exportObject(r.module)
		}
	}
	b.chooseFacades()
	b.dropEmptyChunks()
	b.nameChunks()
}

func (b *builder) isLazy(id graph.ModuleID) bool {
	_, found := b.Lazy[id]
	return found
}

// hasNativeNamespace reports whether a flat module's file has just the exports of the module.
func (b *builder) hasNativeNamespace(id graph.ModuleID) bool {
	c := b.chunkOf[id]
	return b.IsModule && b.mirrorsModule(c) && len(c.atoms) == 1 && len(b.program.Exports(id).Fallbacks) == 0 &&
		!slices.ContainsFunc(b.program.Exports(id).Stars, func(star graph.ModuleID) bool { return !b.isExternal(star) })
}

// mirrorsModule reports whether a chunk exports all that its one module does. A preserved
// module's file must, and in a cycle that lets a barrel pass on re-exports: see [builder.exporterOf].
func (b *builder) mirrorsModule(c *Chunk) bool {
	return len(c.Steps) == 1 && (b.PreserveModules || c.IsCyclic)
}

// listContents sorts a chunk's atoms by kind.
func (b *builder) listContents(c *Chunk) {
	for _, a := range c.atoms {
		switch id := b.moduleOf(a); {
		case a == b.runtime():
			c.HasRuntime = true
		case !b.isStep(a):
			c.Defines = append(c.Defines, id)
		default:
			c.Steps = append(c.Steps, id)
			if b.isRoot[id] {
				c.roots = append(c.roots, id)
			}
		}
	}
	for _, id := range c.Steps {
		if b.hasObject[id] && !b.wrapping.Has(id) && !b.hasNativeNamespace(id) {
			c.Namespaces = append(c.Namespaces, id)
		}
	}
	if b.mirrorsModule(c) {
		id := c.Steps[0]
		for _, export := range b.program.PublicExports(id).Named {
			if b.canExport(id, export.Binding) {
				c.addExport(export)
			}
		}
		if b.hasObject[id] && b.hasNativeNamespace(id) {
			c.Exports.Stars = b.program.Exports(id).Stars
		}
	}
}

// canExport reports whether a module's file can export a binding with no more code in the bundle.
func (b *builder) canExport(by graph.ModuleID, id link.BindingID) bool {
	binding := &b.program.Bindings[b.program.Base(id)]
	if !b.live.Bindings[id].IsLive || b.isExternal(binding.Module) {
		return b.live.Bindings[id].IsLive
	}
	exists := binding.Kind == link.Variable || b.hasObject[binding.Module] || b.program.Modules[binding.Module].Kind != graph.ES
	return exists && b.chunkOf[b.code(binding.Module)] != nil && !b.wrapping.Has(by)
}

func (b *builder) importNeeds(c *Chunk) {
	for _, a := range c.atoms {
		for binding := range b.needs(a) {
			b.need(c, binding)
		}
		if b.usesRuntime(a) {
			b.need(c, Runtime)
		}
		if !b.Split && a != b.runtime() {
			for target := range b.calls(b.moduleOf(a), analyze.DynamicImport) {
				b.need(c, b.program.NamespaceOf(target))
			}
		}
	}
	b.needAll(c, &c.Exports)
}

func (b *builder) needAll(c *Chunk, exports *link.Exports) {
	for binding := range b.liveBindings(exports) {
		b.need(c, binding)
	}
}

// need makes a binding available in a chunk.
func (b *builder) need(c *Chunk, id link.BindingID) {
	if id == Runtime {
		b.importFrom(c, b.chunkOf[b.runtime()], Runtime)
		return
	}
	switch binding := &b.program.Bindings[id]; {
	case b.isExternal(binding.Module):
		c.addImport(Source{External: binding.Module}, Import{link.Export{Name: binding.Export, Binding: id}, binding.Kind == link.Namespace})
	case b.wrapping.Has(binding.Module):
		if home := b.chunkOf[b.definition(binding.Module)]; home != c {
			c.dependOn(Source{Chunk: home})
		}
		b.need(c, Runtime)
	case binding.Kind == link.Property:
		b.need(c, b.program.NamespaceOf(binding.Module))
	case !c.imported[id]:
		b.importFrom(c, b.exporterOf(c, id), id)
	}
}

// exporterOf returns the chunk from which another should import a flat module's
// binding. In a cycle that is a barrel that it loads anyway, where possible: a
// further import could run the binding's own chunk too early.
func (b *builder) exporterOf(c *Chunk, id link.BindingID) *Chunk {
	home := b.chunkOf[b.program.Bindings[id].Module]
	if c.IsCyclic && home != c && c.dependencies[Source{Chunk: home}] == nil {
		for _, dependency := range c.Dependencies {
			if other := dependency.Chunk; other != nil && other.names[id] != "" && b.passesOn(other, home, id, map[*Chunk]bool{c: true}) {
				return other
			}
		}
	}
	return home
}

// passesOn reports whether a chunk gets a binding from the one that declares it, by way of chunks that export it.
func (b *builder) passesOn(c, home *Chunk, id link.BindingID, isMet map[*Chunk]bool) bool {
	if c.dependencies[Source{Chunk: home}] != nil {
		b.importFrom(c, home, id)
		return true
	}
	isMet[c] = true
	for _, dependency := range c.Dependencies {
		if next := dependency.Chunk; next != nil && !isMet[next] && next.names[id] != "" && b.passesOn(next, home, id, isMet) {
			b.importFrom(c, next, id)
			return true
		}
	}
	return false
}

func (b *builder) importFrom(c, from *Chunk, id link.BindingID) {
	if id != Runtime && b.program.Bindings[id].Kind == link.Namespace {
		if module := b.program.Bindings[id].Module; from == b.chunkOf[module] && b.hasNativeNamespace(module) {
			c.addImport(Source{Chunk: from}, Import{link.Export{Binding: id}, true})
		}
	}
	if from != c && !c.imported[id] {
		c.addImport(Source{Chunk: from}, Import{Export: link.Export{Name: b.export(from, id), Binding: id}})
	}
}

func (c *Chunk) addImport(from Source, record Import) {
	if c.imported[record.Binding] {
		return
	}
	if c.imported == nil {
		c.imported = map[link.BindingID]bool{}
	}
	c.imported[record.Binding] = true
	dependency := c.dependOn(from)
	dependency.Imports = append(dependency.Imports, record)
}

// export returns the name under which a chunk exports a binding, and makes it do so.
func (b *builder) export(c *Chunk, id link.BindingID) string {
	if c.names[id] != "" {
		return c.names[id]
	}
	// A root's own name for it may spare the root a second file.
	for _, root := range c.roots {
		if name := b.publicName(root, id); name != "" && c.bindings[name] == link.NoBinding {
			return c.addExport(link.Export{Name: name, Binding: id})
		}
	}
	base := "runtime"
	if id != Runtime {
		base = b.program.Name(id)
	}
	name := base
	// A namespace with "then" would be taken for a promise.
	for suffix := len(c.bindings); c.bindings[name] != link.NoBinding || name == "then"; suffix++ {
		name = base + "$" + strconv.Itoa(suffix)
	}
	return c.addExport(link.Export{Name: name, Binding: id})
}

// publicName returns a name under which a root exports a binding, or "".
func (b *builder) publicName(id graph.ModuleID, binding link.BindingID) string {
	if b.publicNames[id] == nil {
		b.publicNames[id] = map[link.BindingID]string{}
		for _, export := range b.program.PublicExports(id).Named {
			if export.Name != "then" {
				b.publicNames[id][export.Binding] = export.Name
			}
		}
	}
	return b.publicNames[id][binding]
}

func (c *Chunk) addExport(export link.Export) string {
	if c.names == nil {
		c.names, c.bindings = map[link.BindingID]string{}, map[string]link.BindingID{}
	}
	c.names[export.Binding], c.bindings[export.Name] = export.Name, export.Binding
	c.Exports.Named = append(c.Exports.Named, export)
	return export.Name
}

// exportObject lets import() take a flat module's namespace object from its chunk.
func (b *builder) exportObject(id graph.ModuleID) {
	b.Lazy[id] = Lazy{b.chunkOf[id], b.export(b.chunkOf[id], b.program.NamespaceOf(id))}
}
