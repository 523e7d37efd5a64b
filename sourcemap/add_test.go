package sourcemap

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// randomPieces returns a text, and the offsets at which its pieces start.
func randomPieces(random *rand.Rand) (text string, starts []int32) {
	for range 1 + random.IntN(200) {
		starts = append(starts, int32(len(text)))
		text += []string{"a", "b ", "long" + strings.Repeat("er", 20), "c\n", "d\r\n\n", "é", "😀"}[max(random.IntN(14)-7, random.IntN(2))]
	}
	return text, starts
}

func TestAddDoesWhatMarksDo(t *testing.T) {
	spell := func(name int32) string { return fmt.Sprint("name", name) }
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		original, places := randomPieces(random)
		text, starts := randomPieces(random)
		source := NewSource("in.js", original, nil)
		var fast, plain Builder
		fast.Reset(source)
		plain.Reset(source)

		var mappings []Mapping
		done := int32(0)
		for _, start := range starts {
			for range random.IntN(5)/4 + random.IntN(2) {
				m, name := Mapping{start, places[random.IntN(len(places))], int32(max(random.IntN(8)-4, 0))}, ""
				if random.IntN(20) == 0 {
					m.Original = -1
				}
				if m.Name != 0 {
					name = spell(m.Name)
				}
				plain.Advance(text[done:start])
				plain.Mark(m.Original, name)
				mappings, done = append(mappings, m), start
			}
		}
		plain.Advance(text[done:])
		fast.Add(text, mappings, spell)

		mapOf := func(b *Builder) string {
			b.Mark(0, "")
			b.Advance("end")
			return string(bytes.Join(Join([]Run{b.Finish()}, Options{}), nil))
		}
		if diff := cmp.Diff(mapOf(&plain), mapOf(&fast)); diff != "" {
			t.Fatalf("seed %d (-marks +Add):\n%s", seed, diff)
		}
	}
}

func TestFollowComposesMaps(t *testing.T) {
	step := func(source *Source, text string, mappings ...Mapping) *Map {
		var b Builder
		b.Reset(source)
		b.Add(text, mappings, func(int32) string { return "first" })
		return MapOf([]Run{b.Finish()})
	}
	const first, second, third = "\n\nfirst(x)", "a(x)", "/**/\n a( x )"
	inner := step(NewSource("in.js", first, nil), second, Mapping{0, 2, 1}, Mapping{2, 8, 0})
	outer := step(NewSource("between.js", second, nil), third, Mapping{6, 0, 0}, Mapping{9, 2, 0})

	var b Builder
	b.Reset(NewSource("between.js", second, inner))
	b.Follow(third, outer)
	composed := MapOf([]Run{b.Finish()})
	for column, want := range map[int]Position{1: {"in.js", 2, 0, "first"}, 4: {"in.js", 2, 6, ""}} {
		if got, _ := composed.Lookup(1, column); got != want {
			t.Errorf("column %d: got %+v, want %+v", column, got, want)
		}
	}
}
