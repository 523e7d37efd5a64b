package finish

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Mangler chooses short names for properties, alike for several files. It must see all of them first.
//
// A name that any of them has in a string stays, because the string may be used as a key:
//
//	if ("_size" in list) list._size++;
type Mangler struct {
	pattern *regexp.Regexp
	// uses counts how often each property name is written, and isReserved holds those that stay.
	uses       map[string]int
	isReserved map[string]bool
}

// NewMangler returns a mangler for the names that match a pattern.
func NewMangler(pattern *regexp.Regexp) *Mangler {
	m := &Mangler{pattern: pattern, uses: map[string]int{}, isReserved: map[string]bool{}}
	m.Reserve("__esModule", "__proto__", "constructor", "prototype")
	return m
}

// Reserve keeps names as they are, and from being given to others.
func (m *Mangler) Reserve(names ...string) {
	for _, name := range names {
		m.isReserved[name] = true
	}
}

// Survey notes the property names of a file.
func (m *Mangler) Survey(text rope.Text, options Options, log *diag.Log) {
	f := read(text, Options{Name: options.Name, Goal: options.Goal, UnitSize: options.UnitSize}, log)
	if f == nil {
		return
	}
	for _, part := range f.verbatim {
		m.Reserve(slices.Collect(syntax.Words(rope.Text{part}.String()))...)
	}
	for _, u := range f.units {
		for i := range u.tree.Nodes {
			id := syntax.NodeID(i)
			if kind := u.tree.Kind(id); kind == syntax.String || kind == syntax.TemplateText {
				m.Reserve(u.tree.StringValue(id))
			} else if name := propertyName(u.tree, id); name != "" {
				m.uses[name]++
			}
		}
	}
}

// propertyName returns the unquoted name that a Member, a Property or a Field has, and "" for other nodes.
func propertyName(tree *syntax.Tree, id syntax.NodeID) string {
	switch n := tree.At(id); {
	case n.Kind == syntax.Member:
		return tree.MemberName(id)
	case (n.Kind == syntax.Property || n.Kind == syntax.Field) && tree.Kind(n.Property().Key) == syntax.PropertyName:
		return tree.StringValue(n.Property().Key)
	}
	return ""
}

// Names returns the value for [Options.Properties].
func (m *Mangler) Names() map[string]string {
	var mangled []string
	reserved := slices.Collect(maps.Keys(m.isReserved))
	for _, name := range slices.Sorted(maps.Keys(m.uses)) {
		if m.pattern.MatchString(name) && !m.isReserved[name] && !strings.HasPrefix(name, analyze.GeneratedPrefix) {
			mangled = append(mangled, name)
		} else {
			reserved = append(reserved, name)
		}
	}

	// Properties are like the variables of one scope.
	var b scope.Builder
	b.Begin(scope.Module)
	for i := range scope.Name(len(mangled)) {
		b.Declare(i, scope.Let)
		b.Refer(i)
	}
	table := b.Finish()
	spell := func(name scope.Name) string { return mangled[name] }
	short := rename.Short(table, rename.ShortOptions{
		Spell: spell, Reserved: reserved,
		Uses: func(id scope.SymbolID) int { return m.uses[spell(table.Symbols[id].Name)] },
	})
	names := make(map[string]string, len(mangled))
	for i, reference := range table.References {
		names[mangled[i]] = short[reference.Symbol]
	}
	return names
}

// mangle gives properties their new names.
func (f *file) mangle() {
	if len(f.Properties) == 0 {
		return
	}
	parallel.Each(len(f.units), func(_, i int) {
		u, tree := f.units[i], f.units[i].tree
		for id := range syntax.NodeID(len(tree.Nodes)) {
			short, ok := f.Properties[propertyName(tree, id)]
			if !ok {
				continue
			}
			u.beginChanges()
			if member := tree.Member(id); member.Kind == syntax.Member {
				tree.Names.Intern(tree.MemberName(id)) // for the map
				key := tree.Add(syntax.NewName(syntax.PropertyName, tree.Names.Intern(short)).At(syntax.Span{Start: member.NameStart, End: member.End}))
				tree.Member(id).Key = key
			} else {
				tree.Property(id).Flags &^= syntax.Shorthand
				tree.Identifier(tree.Property(id).Key).Name = tree.Names.Intern(short)
			}
		}
	})
}
