package report

import (
	"context"
	"errors"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/retain"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A consumer bundles one entry of the published files, and so finds out what
// that costs. It sees neither the sources nor the other entries.
type consumer struct {
	*builder
	server *server
	linked *link.Program
	// live is what stays if every export is used, and base the size of what stays if none is.
	live  *shake.Result
	meter *shake.Meter
	base  retain.Size
}

// measureEntries fills in the entries' figures, and the effects.
func (b *builder) measureEntries(ctx context.Context, published Package) error {
	if len(published.Files) < len(b.Entries) {
		return errors.New("it cannot be written as ES modules")
	}
	server := newServer(published)
	b.indexSources()
	effects := make([][]*moduleEffects, len(b.program.Entries))
	for file, entry := range b.program.Entries {
		linked, err := server.link(ctx, file)
		if err != nil {
			return err
		}
		c := &consumer{builder: b, server: server, linked: linked}
		// Authors who say that one large file has no side effects still need to see those that it has.
		c.live = c.shake(published.PreservesModules, shake.Settings{})
		c.meter = c.live.Meter(c.weigh)
		c.base = c.baseWithout(nil)
		c.priceExports(&b.Entries[file], b.program.PublicExports(entry.Module).Named)
		effects[file] = c.findEffects()
		c.advise(&b.Entries[file], effects[file])
	}
	b.listEffects(effects)
	return nil
}

func (b *builder) indexSources() {
	b.byFile, b.effects = map[*diag.File]graph.ModuleID{}, map[graph.ModuleID][]shake.Effect{}
	for id := range graph.ModuleID(len(b.program.Modules)) {
		if m := &b.program.Modules[id]; m.HasText() {
			b.byFile[m.File] = id
		}
	}
	for _, effect := range b.program.Live.Effects() {
		b.effects[effect.Module] = append(b.effects[effect.Module], effect)
	}
}

func (c *consumer) shake(readsPackage bool, settings shake.Settings) *shake.Result {
	return shake.Shake(c.linked, shake.Options{Settings: settings, SideEffects: func(id graph.ModuleID) shake.SideEffects {
		if file := c.fileOf(id); file != nil && readsPackage && !file.HasSideEffects {
			return shake.SideEffectsNo
		}
		return shake.SideEffectsYes
	}})
}

// fileOf returns the file that a module of the linked program is, or nil for an external.
func (c *consumer) fileOf(id graph.ModuleID) *servedFile {
	return c.server.byID[c.linked.Modules[id].Path]
}

func (c *consumer) weigh(id graph.ModuleID, span syntax.Span) retain.Size {
	return c.fileOf(id).scale.weigh(span)
}

// priceExports prices the exports of the entry's source.
func (c *consumer) priceExports(entry *Entry, exports []link.Export) {
	meter := c.meter
	if slices.ContainsFunc(c.server.Files, func(file Published) bool { return !file.HasSideEffects }) && !c.server.PreservesModules {
		meter = c.shake(true, shake.Settings{}).Meter(c.weigh)
	}
	published := c.linked.PublicExports(c.linked.Entries[0].Module).Named
	sizes := make(map[string]retain.Size, len(published))
	for i, size := range meter.Exports(published) {
		name := published[i].Name
		list := retain.Size{Bytes: len("\nexport {  };\n" + name), Minified: len("export" + name)}
		sizes[name] = size.Plus(list)
	}

	least := c.base
	for _, export := range exports {
		size := sizes[export.Name]
		entry.Exports = append(entry.Exports, Export{export.Name, c.moduleOf(export.Binding), size.Bytes, size.Minified})
		least = retain.Size{Bytes: min(least.Bytes, size.Bytes), Minified: min(least.Minified, size.Minified)}
	}
	entry.BaseBytes, entry.BaseMinifiedBytes = least.Bytes, least.Minified
}

// baseWithout shakes again, and returns what stays in any case if some effects are gone.
func (c *consumer) baseWithout(effects []shake.Effect) retain.Size {
	return c.live.Without(effects).Meter(c.weigh).Base()
}

// sourceOf returns the place in the sources that some published code comes from. It reports false for generated code.
func (c *consumer) sourceOf(module graph.ModuleID, span syntax.Span) (shake.Place, bool) {
	file, original := c.fileOf(module).origins.Locate(span)
	id, isModule := c.byFile[file]
	return shake.Place{Module: id, Span: original}, isModule
}
