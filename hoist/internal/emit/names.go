package emit

import (
	"slices"
	"sync/atomic"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A variable is a name at the top level of a file.
type variable struct {
	// home is the file that declares it, if it is a binding. Files choose names at the same time, so only that one may look further.
	home *file
	// name is the one that it would like, until isNamed.
	name    string
	isNamed bool
	// showsName reports that it is a function or class whose name can be read.
	showsName bool
	// isCaptured reports that an inner scope hides that name where the variable is used.
	isCaptured atomic.Bool
}

// A place is how a file spells a binding: a variable, and the members read from it.
type place struct {
	root *variable
	path string
}

func (p place) String() string { return p.root.name + p.path }

// A naming is the names of one file.
type naming struct {
	// imports holds the bindings of other files and of externals.
	imports map[link.BindingID]place
	// handles holds the variables with the exports of wrapped modules and, in a script, of externals.
	handles map[graph.ModuleID]*variable
	// chunkHandles holds the variables with the exports of other scripts.
	chunkHandles map[*chunk.Chunk]*variable
	// mirrors holds the variables under which an ES file exports what is no variable of its own.
	mirrors map[link.BindingID]*variable
	// required holds the externals that CommonJS code takes from the format's wrapper.
	required []graph.ModuleID
	// others lists all of these, in the order in which they were made.
	others []*variable

	// flatHandles holds the wrapped modules whose exports flat code reads, and
	// isHandleEarly those that it may read before their step.
	flatHandles   []graph.ModuleID
	isHandleEarly map[graph.ModuleID]bool
}

func (n *naming) newVariable(name string) *variable {
	n.others = append(n.others, &variable{name: name})
	return n.others[len(n.others)-1]
}

// placeOf returns how the file spells a binding.
func (f *file) placeOf(id link.BindingID) place {
	binding := &f.Bindings[id]
	if f.Wrapping.Has(binding.Module) {
		if binding.Kind == link.Namespace {
			return place{root: f.handles[binding.Module]}
		}
		return place{f.handles[binding.Module], member(binding.Export)}
	}
	if imported, found := f.imports[id]; found {
		return imported
	}
	if binding.Kind == link.Property {
		object := f.placeOf(f.NamespaceOf(binding.Module))
		return place{object.root, object.path + member(binding.Export)}
	}
	return place{root: &f.variables[id]}
}

func (f *file) spell(id link.BindingID) string { return f.placeOf(id).String() }

// chooseNames gives every variable of the file a name that nothing else has or captures.
func (f *file) chooseNames(own []link.BindingID) {
	f.naming = naming{
		imports: map[link.BindingID]place{}, handles: map[graph.ModuleID]*variable{}, chunkHandles: map[*chunk.Chunk]*variable{},
		mirrors: map[link.BindingID]*variable{}, isHandleEarly: map[graph.ModuleID]bool{},
	}
	if f.Format == ES {
		f.declareESImports()
	} else {
		f.declareScriptImports()
	}
	f.declareHandles()
	if f.Format == ES {
		f.declareMirrors()
		f.findKeptDefault()
	}

	var namer rename.Namer
	namer.Grow(len(own) + len(f.others))
	parallel.All(
		func() { f.reserve(&namer) },
		func() { parallel.Each(len(f.modules), func(_, i int) { f.modules[i].findCaptures() }) },
	)
	claim := func(v *variable) {
		switch {
		case v.isNamed:
		case v.isCaptured.Load():
			v.name = namer.Fresh(v.name)
		default:
			v.name = namer.Claim(v.name)
		}
		v.isNamed = true
	}
	// Those whose name consumers or the program itself can see choose first.
	for _, export := range f.Chunk.Exports.Named {
		if export.Binding != chunk.Runtime && f.variables[export.Binding].home == f && f.variables[export.Binding].name == export.Name && f.placeOf(export.Binding).root == &f.variables[export.Binding] {
			claim(&f.variables[export.Binding])
		}
	}
	for _, id := range own {
		if f.variables[id].showsName {
			claim(&f.variables[id])
		}
	}
	for _, id := range own {
		claim(&f.variables[id])
	}
	for _, v := range f.others {
		claim(v)
	}
}

// declareOwn makes the variables that the file's modules declare, and returns their bindings.
func (f *file) declareOwn() []link.BindingID {
	byModule := make([][]link.BindingID, len(f.modules))
	parallel.Each(len(f.modules), func(_, i int) {
		m := f.modules[i]
		for slot, id := range m.Bound {
			if m.declares(m.Scopes.TopLevel[slot], id) {
				byModule[i] = append(byModule[i], f.declare(id))
			}
		}
	})
	own := slices.Concat(byModule...)
	for _, id := range f.Namespaces {
		own = append(own, f.declare(f.NamespaceOf(id)))
	}
	return own
}

func (f *file) declare(id link.BindingID) link.BindingID {
	f.variables[id] = variable{home: f, name: f.Program.Name(id), showsName: f.showsName(id)}
	return id
}

// declares reports whether the module needs a name from the file for one of its top-level symbols.
func (m *module) declares(symbol scope.SymbolID, id link.BindingID) bool {
	live := m.file.Live
	switch node := m.Facts[symbol].Node; {
	case m.Scopes.Symbols[symbol].Declaration == scope.Import:
		return false
	case symbol == m.Default:
		return !m.DefaultIsAlias && (live.Bindings[id].IsLive || live.Keeps(m.id, m.Tree.At(node).Start))
	case m.isWrapped:
		return false
	default:
		return live.Bindings[id].IsLive || node == syntax.None || m.Facts[symbol].Lifted
	}
}

// showsName reports whether a binding is a function or class whose name can be read.
func (f *file) showsName(id link.BindingID) bool {
	binding := &f.Bindings[id]
	if !f.Live.Bindings[id].IsObserved || f.IsAnonymous(id) {
		return false
	}
	m := &f.Modules[binding.Module]
	value := m.ValueOf(binding.Symbol)
	kind := m.Tree.At(value).Kind
	return kind == syntax.FunctionDecl || kind == syntax.ClassDecl || m.IsAnonymous(value)
}

// reserve keeps the names that the code takes for globals out of the namer's hands.
func (f *file) reserve(namer *rename.Namer) {
	reserved := []string{"Reflect"}
	if len(f.Namespaces) > 0 || len(f.handles) > 0 || len(f.wrapped) > 0 || f.HasRuntime || f.Format != ES || f.usesHelpers() {
		reserved = append(reserved, helperGlobals...)
	}
	if f.Format != ES {
		reserved = append(reserved, "exports", "module", "require", "__filename", "__dirname")
	}
	for _, name := range reserved {
		namer.Reserve(name)
	}
	for _, m := range f.modules {
		if !m.HasText() {
			continue
		}
		for _, symbol := range m.Scopes.Globals {
			namer.Reserve(m.Name(symbol))
		}
		for _, define := range m.Defined {
			for _, name := range define.Globals {
				namer.Reserve(name)
			}
		}
		for _, name := range m.ReservedNames {
			namer.Avoid(name)
		}
	}
}

// usesHelpers reports whether a flat module may call a helper.
func (f *file) usesHelpers() bool {
	return f.ES5 || slices.ContainsFunc(f.flat, func(m *module) bool {
		return slices.ContainsFunc(m.Requests, func(r analyze.Request) bool { return r.Kind == analyze.DynamicImport })
	})
}

func (f *file) renames() (renames []Rename) {
	for _, m := range f.flat {
		for slot, symbol := range m.Scopes.TopLevel {
			if id := m.Bound[slot]; symbol != m.Default && m.declares(symbol, id) && f.variables[id].name != m.Name(symbol) {
				renames = append(renames, Rename{id, f.variables[id].name})
			}
		}
	}
	return renames
}
