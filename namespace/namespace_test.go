package namespace

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// resolveExport is ECMA-262's ResolveExport, step by step.
func resolveExport(modules []Module, module int, name string, seen map[Target]bool) Target {
	request := Target{Kind: Named, Module: module, Name: name}
	if seen[request] {
		return Target{}
	}
	seen[request] = true
	for _, export := range modules[module].Exports {
		if export.Name == name && export.Target.Kind == Named {
			return resolveExport(modules, export.Target.Module, export.Target.Name, seen)
		} else if export.Name == name {
			return export.Target
		}
	}
	var found Target
	for _, star := range modules[module].Stars {
		if name == "default" {
			break
		}
		switch target := resolveExport(modules, star, name, seen); {
		case target.Kind == Missing:
		case target.Kind == Ambiguous, found.Kind != Missing && found != target:
			return Target{Kind: Ambiguous}
		default:
			found = target
		}
	}
	return found
}

var names = []string{"a", "b", "c", "d", "default", "e", "f", "g"}

func randomModules(random *rand.Rand) []Module {
	modules := make([]Module, 2+random.IntN(6))
	for id := range modules {
		m := &modules[id]
		for _, name := range names {
			switch other := random.IntN(len(modules)); random.IntN(12) {
			case 0, 1:
				m.Exports = append(m.Exports, Export{name, Target{Kind: Variable, Module: id, Variable: random.IntN(3)}})
			case 2, 3:
				m.Exports = append(m.Exports, Export{name, Target{Kind: Named, Module: other, Name: names[random.IntN(len(names))]}})
			case 4:
				m.Exports = append(m.Exports, Export{name, Target{Kind: Whole, Module: other}})
			}
		}
		for range random.IntN(4) {
			m.Stars = append(m.Stars, random.IntN(len(modules)))
		}
	}
	return modules
}

// The graphs have rings and diamonds, and are asked in any order, so that remembered results are tested too.
func TestResolverFollowsTheSpecification(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		modules := randomModules(random)
		resolver := NewResolver(modules)
		for _, i := range random.Perm(len(modules) * len(names)) {
			module, name := i/len(names), names[i%len(names)]
			if got, want := resolver.Resolve(module, name), resolveExport(modules, module, name, map[Target]bool{}); got != want {
				t.Fatalf("seed %d: %q of module %d is %v, want %v, in %+v", seed, name, module, got, want, modules)
			}
		}
		for module := range modules {
			want := []Export{}
			for _, name := range names {
				if target := resolveExport(modules, module, name, map[Target]bool{}); target.Kind > Ambiguous {
					want = append(want, Export{name, target})
				}
			}
			if got, _ := resolver.Exports(module); !slices.Equal(got, want) {
				t.Fatalf("seed %d: module %d exports %v, want %v", seed, module, got, want)
			}
		}
	}
}

func TestOpaqueModules(t *testing.T) {
	own := Target{Kind: Variable, Module: 2}
	resolver := NewResolver([]Module{
		{Opaque: true},
		{Opaque: true},
		{Exports: []Export{{"own", own}}, Stars: []int{0}},
		{Stars: []int{2, 1}},
	})
	for _, test := range []struct {
		module int
		name   string
		want   Target
	}{
		{0, "default", Target{Kind: Named, Module: 0, Name: "default"}},
		{2, "any", Target{Kind: Named, Module: 0, Name: "any"}},
		{2, "default", Target{}},
		{3, "own", own},
		{3, "any", Target{Kind: Named, Module: 3, Name: "any"}},
	} {
		if got := resolver.Resolve(test.module, test.name); got != test.want {
			t.Errorf("%q of module %d is %v, want %v", test.name, test.module, got, test.want)
		}
	}
	if _, opaque := resolver.Exports(3); !slices.Equal(opaque, []int{0, 1}) {
		t.Errorf("the opaque modules are %v, want [0 1]", opaque)
	}
}

func TestKeysAreInUTF16Order(t *testing.T) {
	want := []string{"A", "a", "\U0001F600", "\uFF5E"}
	var module Module
	for _, name := range slices.Sorted(slices.Values(want)) {
		module.Exports = append(module.Exports, Export{name, Target{Kind: Variable}})
	}
	exports, _ := NewResolver([]Module{module}).Exports(0)
	var got []string
	for _, export := range exports {
		got = append(got, export.Name)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestObjectsActAsNamespaces(t *testing.T) {
	object := Object([]Getter{{"count", "count"}, {`"two words"`, "2"}})
	output, err := exec.Command("node", "-e", `const ns = `+object+`;
		let count = 1; count++;
		console.log(ns.count, Object.keys(ns).join(), Object.getPrototypeOf(ns), Object.isFrozen(ns), ns[Symbol.toStringTag]);`).CombinedOutput()
	if got, want := strings.TrimSpace(string(output)), "2 count,two words null true Module"; err != nil || got != want {
		t.Errorf("%s\ngives %q (%v), want %q", object, got, err, want)
	}
}
