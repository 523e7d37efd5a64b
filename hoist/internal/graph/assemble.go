package graph

import (
	"cmp"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A usage is the ways in which a module is asked for.
type usage uint8

const (
	entered   usage = 1 << iota
	required        // by require()
	imported        // for a name or for its namespace
	starred         // by "export *"
	keysNamed       // for other exports than the default one
)

// dependsOnUsage reports whether a task's kind of module does: that of JSON or of a script.
func (t *task) dependsOnUsage() bool { return t != nil && !t.External && !t.isModule }

// canBeFlat reports whether a script can do without CommonJS's wrapper. A file that
// is CommonJS by its own extension is not made strict if that could be noticed.
func (t *task) canBeFlat() bool {
	return t.usage&(required|imported) == 0 && t.source.IsPlainScript() && !(resolve.Extension(t.Path) == ".cjs" && t.source.MayWriteInVain())
}

// isPolyfill reports whether a script runs only for what it does to "this", which
// Rollup's context option is there to name:
//
//	(function (root) { root.fetch = … })(this);
func (t *task) isPolyfill() bool {
	s := t.source
	return t.usage&(required|imported) == 0 && len(s.OuterThis) > 0 && len(s.Requests) == 0 && !s.HasOuterReturn && s.Tree.FirstSloppy == nil
}

// noteUsage works out the usage of the tasks that depend on it.
func (l *loader) noteUsage() {
	for _, t := range l.tasks {
		if !slices.ContainsFunc(t.targets, (*task).dependsOnUsage) {
			continue
		}
		note := func(from analyze.Import) {
			if from.Request == analyze.NoRequest || t.targets[from.Request] == nil {
				return
			}
			// With { type: "json" } a namespace has only the default export, as in Node.
			target, isNative := t.targets[from.Request], t.source.Requests[from.Request].Attributes != syntax.None
			target.usage |= imported
			if from.IsNamespace && !isNative || !from.IsNamespace && from.Name != "default" {
				target.usage |= keysNamed
			}
		}
		for _, record := range t.source.Imports {
			note(record)
		}
		for i := range t.source.Exports {
			note(t.source.Exports[i].From)
		}
		for _, star := range t.source.Stars {
			if target := t.targets[star]; target != nil {
				target.usage |= starred | keysNamed
			}
		}
		for i, target := range t.targets {
			switch request := &t.source.Requests[i]; {
			case target == nil:
			case request.Kind == analyze.Require:
				target.usage |= required
			case request.Kind == analyze.DynamicImport && t.source.Tree.ImportCall(request.Node).Options == syntax.None:
				target.usage |= imported | keysNamed
			case request.Kind == analyze.DynamicImport:
				target.usage |= imported
			}
		}
	}
}

// An assembler turns tasks into modules. It numbers them breadth first from
// the entries, in source order.
type assembler struct {
	*Graph
	context func(id string) string
	tasks   []*task // parallel to Modules; nil for an Interop module
}

func (l *loader) assemble(entries []*task) *Graph {
	a := assembler{Graph: &Graph{Modules: make([]Module, 0, len(l.tasks))}, context: l.Context}
	for i, t := range entries {
		if id := a.module(t); id != NoModule {
			a.Entries = append(a.Entries, Entry{Module: id, Name: cmp.Or(l.Entries[i].Name, Stem(l.Entries[i].Path)), IsNamed: l.Entries[i].Name != ""})
		}
	}
	for id := 0; id < len(a.Modules); id++ {
		if t := a.tasks[id]; t != nil && len(t.targets) > 0 {
			targets := a.targets(t)
			a.Modules[id].Targets = targets
		}
	}
	return a.Graph
}

func (a *assembler) targets(importer *task) []ModuleID {
	source, targets := importer.source, make([]ModuleID, len(importer.targets))
	for i, t := range importer.targets {
		targets[i] = a.module(t)
		if targets[i] == NoModule {
			continue
		}
		request, target := &source.Requests[i], &a.Modules[targets[i]]
		switch {
		case target.Kind == External && t.attributes == "" && request.Attributes != syntax.None:
			target.ExternalAttributes = source.Tree.Text(source.Tree.At(request.Attributes).Span)
		case target.Kind == CommonJS && request.Kind != analyze.Require && !source.isMarkedES && t.usage&(imported|starred) != 0:
			targets[i] = a.interop(t)
		}
	}
	return targets
}

// module returns a task's ID, and gives it one the first time.
func (a *assembler) module(t *task) ModuleID {
	switch {
	case t == nil || t.source == nil && !t.External:
		return NoModule
	case t.id != 0:
	case t.External:
		source := &Source{ID: t.Path, Path: t.Path, File: &diag.File{ID: t.Path, Path: t.Path}, Info: &analyze.Info{}}
		t.id = a.add(t, Module{Kind: External, Source: source, ExternalAttributes: t.attributes})
	default:
		t.id = a.add(t, a.bundled(t))
	}
	return t.id - 1
}

func (a *assembler) bundled(t *task) Module {
	module := Module{Kind: CommonJS, Source: t.source, Package: t.pkg}
	context := ""
	if a.context != nil {
		context = a.context(t.source.ID)
	}
	if t.isModule || t.canBeFlat() || context != "" && t.isPolyfill() {
		module.Kind, module.Context = ES, context
	}
	return module
}

func (a *assembler) interop(t *task) ModuleID {
	if t.interopID == 0 {
		source := &Source{
			ID:          t.source.ID,
			Path:        t.Path,
			File:        &diag.File{ID: t.source.ID, Path: t.source.File.Path + "?interop"},
			Info:        &analyze.Info{Records: analyze.Records{Requests: []analyze.Request{{Kind: analyze.Require}}}},
			IsInstalled: t.source.IsInstalled,
		}
		t.interopID = a.add(nil, Module{Kind: Interop, Source: source, Package: t.pkg, Targets: []ModuleID{t.id - 1}})
	}
	return t.interopID - 1
}

// add returns one more than the new module's ID.
func (a *assembler) add(t *task, module Module) ModuleID {
	a.Modules, a.tasks = append(a.Modules, module), append(a.tasks, t)
	return ModuleID(len(a.Modules))
}
