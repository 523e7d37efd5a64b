package render

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
)

// A Prefix starts the names of the runtime and the helpers.
type Prefix string

// Name returns a name of the bundler's own, such as __feopack_import__ for "import".
func (p Prefix) Name(name string) string { return string(p) + name + "__" }

// base is the inverse of [Prefix.Name].
func (p Prefix) base(name string) string { return name[len(p) : len(name)-len("__")] }

// ChoosePrefix picks a prefix that no source has used, as a bundle that is bundled again has.
func ChoosePrefix(program *link.Program) Prefix {
	var used []string
	for i := range program.Modules {
		for _, name := range program.Modules[i].ReservedNames {
			if strings.HasPrefix(name, analyze.GeneratedPrefix) {
				used = append(used, name)
			}
		}
	}
	prefix := analyze.GeneratedPrefix + "_"
	for n := 2; slices.ContainsFunc(used, func(name string) bool { return strings.HasPrefix(name, prefix) }); n++ {
		prefix = analyze.GeneratedPrefix + strconv.Itoa(n) + "_"
	}
	return Prefix(prefix)
}

// A Variable is a name at the top level of a file.
type Variable struct {
	// Name is the one that it would like, until [Scope.AssignNames].
	Name string

	// home declares it, if it is a binding. Scopes assign names at the same time, so only that one may look further.
	home    *Scope
	isNamed bool
	// showsName reports that it is a function or class whose name property can be read.
	showsName bool
	// isCaptured reports that an inner scope hides that name where the variable is used.
	isCaptured atomic.Bool
}

// A Reference is how a file reads a binding: a variable, and the members read from it.
type Reference struct {
	// Root is nil if the file has no use for the binding.
	Root *Variable
	Path string
}

func (r Reference) String() string { return r.Root.Name + r.Path }

// AssignNames gives every variable a name that nothing else has or captures.
// Besides the globals that the modules read, it keeps clear of those given.
func (s *Scope) AssignNames(globals []string) {
	var namer rename.Namer
	namer.Grow(len(s.own) + len(s.generated))
	parallel.All(
		func() { s.reserve(&namer, globals) },
		func() { parallel.Each(len(s.Modules), func(_, i int) { s.Modules[i].findCaptures() }) },
	)
	assign := func(v *Variable) {
		switch {
		case v.isNamed:
		case v.isCaptured.Load():
			v.Name = namer.Fresh(v.Name)
		default:
			v.Name = namer.Claim(v.Name)
		}
		v.isNamed = true
	}
	// Those whose name consumers or the program itself can see choose first.
	for _, export := range s.chunk.Exports.Named {
		if s.Declares(export.Binding) && s.variables[export.Binding].Name == export.Name {
			assign(&s.variables[export.Binding])
		}
	}
	for _, id := range s.own {
		if s.variables[id].showsName {
			assign(&s.variables[id])
		}
	}
	for _, id := range s.own {
		assign(&s.variables[id])
	}
	for _, v := range s.generated {
		assign(v)
	}
}

// reserve keeps the names that the code takes for globals out of the namer's hands.
func (s *Scope) reserve(namer *rename.Namer, globals []string) {
	namer.Reserve("Reflect") // See [planner.keepName].
	for _, name := range globals {
		namer.Reserve(name)
	}
	for _, m := range s.Modules {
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

// showsName reports whether a binding is a function or class whose name property can be read.
func (p Program) showsName(id link.BindingID) bool {
	if !p.Live.Bindings[id].IsObserved || p.IsAnonymous(id) {
		return false
	}
	binding := &p.Bindings[id]
	m := &p.Modules[binding.Module]
	value := m.ValueOf(binding.Symbol)
	kind := m.Tree.Kind(value)
	return kind == syntax.FunctionDecl || kind == syntax.ClassDecl || m.IsAnonymous(value)
}

// A Rename is a variable and its name in a file.
type Rename struct {
	Binding link.BindingID
	Name    string
}

// Renames returns the top-level variables whose name had to change.
func (s *Scope) Renames() (renames []Rename) {
	for _, m := range s.Modules {
		if m.IsWrapped {
			continue
		}
		for slot, symbol := range m.Scopes.TopLevel {
			if id := m.Bound[slot]; symbol != m.Default && m.needsVariable(symbol, id) && s.variables[id].Name != m.Name(symbol) {
				renames = append(renames, Rename{id, s.variables[id].Name})
			}
		}
	}
	return renames
}
