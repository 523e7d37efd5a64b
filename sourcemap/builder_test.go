package sourcemap

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func randomText(random *rand.Rand, parts int) string {
	alphabet := []string{
		"a", "bc", " ", "let x = 1;", strings.Repeat("long", 9), "\n", "\n", "\r\n", "\r",
		"\u2028", "\u2029", "é", "€", "😀", "\xff", `"`, `\`, "\t", "\x00",
	}
	alphabet = alphabet[:6+random.IntN(len(alphabet)-5)]
	var text strings.Builder
	for range random.IntN(parts + 1) {
		text.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return text.String()
}

// naivePosition is the definition of a line and a column.
func naivePosition(text string, offset int) (line, column int) {
	before := text[:offset]
	for _, terminator := range []string{"\n", "\r", "\u2028", "\u2029"} {
		line += strings.Count(before, terminator)
	}
	return line - strings.Count(before, "\r\n"), len(utf16.Encode([]rune(before[lineStart(before):])))
}

// lineStart returns the offset of text's last line.
func lineStart(text string) int {
	return len(strings.TrimRightFunc(text, func(r rune) bool {
		return r != '\n' && r != '\r' && r != '\u2028' && r != '\u2029'
	}))
}

// boundaries returns the offsets between text's characters, with both ends.
func boundaries(text string) (offsets []int) {
	for i := range text {
		offsets = append(offsets, i)
	}
	return append(offsets, len(text))
}

// A model is a generated text, and where its offsets come from.
type model struct {
	text  string
	marks map[int]*Position // nil where a run starts without a mark
}

// An input is a source, and the model that made it if it has an origin.
type input struct {
	*Source
	path   string
	origin *model
}

// lookup returns the origin of the character at offset, and whether a mark is exactly there.
func (m *model) lookup(offset int) (position *Position, exact bool) {
	for i, start := offset, lineStart(m.text[:offset]); i >= start; i-- {
		if position, ok := m.marks[i]; ok {
			return position, i == offset
		}
	}
	return nil, false
}

func (in input) position(offset int, name string) *Position {
	if in.origin == nil {
		line, column := naivePosition(in.text, offset)
		return &Position{in.path, line, column, name}
	}
	found, exact := in.origin.lookup(offset)
	if found == nil {
		return nil
	}
	traced := *found
	if !exact || traced.Name == "" {
		traced.Name = name
	}
	return &traced
}

// generate describes one random text both to a model and to a builder.
func generate(random *rand.Rand, inputs []input) (*model, []Run) {
	m := &model{marks: make(map[int]*Position)}
	var runs []Run
	var b Builder
	for range 1 + random.IntN(6) {
		m.marks[len(m.text)] = nil
		if random.IntN(4) == 0 {
			text := randomText(random, 3)
			m.text += text
			runs = append(runs, Unmapped(text))
			continue
		}
		in := inputs[random.IntN(len(inputs))]
		offsets := boundaries(in.text)
		// Copies start and end anywhere, even inside \r\n, but marks are on tokens.
		tokens := slices.DeleteFunc(slices.Clone(offsets), func(i int) bool {
			return i == len(in.text) || in.text[i] == '\n' || in.text[i] == '\r'
		})
		b.Reset(in.Source)
		for range random.IntN(10) {
			switch action := random.IntN(4); {
			case action == 0:
				text := randomText(random, 3)
				m.text += text
				b.Advance(text)
			case action == 1 && len(tokens) > 0:
				for range 1 + random.IntN(2) {
					offset, name := tokens[random.IntN(len(tokens))], []string{"", "n", "m", "\"é\""}[random.IntN(4)]
					m.marks[len(m.text)] = in.position(offset, name)
					b.Mark(int32(offset), name)
				}
				if random.IntN(3) > 0 {
					m.text += "id"
					b.Advance("id")
				}
			default:
				first := random.IntN(len(offsets))
				start, end := offsets[first], offsets[first+random.IntN(len(offsets)-first)]
				var marks []int32
				for _, offset := range tokens {
					for start <= offset && offset < end && random.IntN(5) == 0 {
						marks = append(marks, int32(offset))
						m.marks[len(m.text)+offset-start] = in.position(offset, "")
					}
				}
				m.text += in.text[start:end]
				b.Copy(int32(start), int32(end), marks)
			}
		}
		runs = append(runs, b.Finish())
	}
	return m, runs
}

// check compares the origin of each generated character with the model's.
func check(t *testing.T, seed uint64, want *model, runs []Run) *Map {
	t.Helper()
	m := mustParse(t, joined(runs, Options{}))
	for offset, r := range want.text {
		if r == '\n' || r == '\r' {
			continue
		}
		line, column := naivePosition(want.text, offset)
		var got *Position
		if position, ok := m.Lookup(line, column); ok {
			got = &position
		}
		if position, _ := want.lookup(offset); (got == nil) != (position == nil) || got != nil && *got != *position {
			t.Fatalf("seed %d: %d:%d of %q (-want +got):\n%s", seed, line, column, want.text, cmp.Diff(position, got))
		}
	}
	if direct := MapOf(runs); !slices.Equal(direct.segments, m.segments) || !slices.Equal(direct.names, m.names) || len(direct.files) != len(m.files) {
		t.Fatalf("seed %d: MapOf differs from Parse", seed)
	}
	for i := 1; i < len(m.segments); i++ {
		if m.segments[i].generated == m.segments[i-1].generated {
			t.Fatalf("seed %d: two segments at %v", seed, m.segments[i].generated)
		}
	}
	return m
}

func TestRoundTripAgreesWithModel(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var inputs []input
		for i := range 3 {
			path := fmt.Sprintf("%d.js", i)
			inputs = append(inputs, input{Source: NewSource(path, randomText(random, 12), nil), path: path})
		}
		first, runs := generate(random, inputs)
		origin := check(t, seed, first, runs)

		// The generated text is an input in turn, beside one that it was made from.
		second, runs := generate(random, []input{inputs[0], {Source: NewSource("bundle.js", first.text, origin), origin: first}})
		check(t, seed, second, runs)
	}
}

func joined(runs []Run, options Options) string {
	return string(bytes.Join(Join(runs, options), nil))
}

func wholeRun(source *Source) Run {
	var b Builder
	b.Reset(source)
	b.Copy(0, int32(len(source.text)), []int32{0})
	return b.Finish()
}

func TestSourcesAreListedOnceInOrderOfUse(t *testing.T) {
	a := NewSource("a.js", "a", nil)
	origin := mustParse(t, `{"version":3,"sources":["unused.ts","b\".js",null],"mappings":"ACAA;ACAA"}`)
	var b Builder
	b.Reset(NewSource("generated.js", "x\ny", origin))
	b.Copy(0, 3, []int32{0, 2})
	runs := []Run{b.Finish(), wholeRun(a), wholeRun(NewSource(`b".js`, "b", nil)), {}, wholeRun(a), wholeRun(NewSource("a.js", "other", nil))}

	want := `{"version":3,"file":"o\\ut.js","mappings":"AAAA;ACAA,CCAA,CFAA,CEAA,CCAA","names":[],` +
		`"sources":["b\".js",null,"a.js","a.js"],"sourcesContent":["b",null,"a","other"]}` + "\n"
	if diff := cmp.Diff(want, joined(runs, Options{File: `o\ut.js`})); diff != "" {
		t.Error(diff)
	}
}

func TestUnmappedTextEndsAMapping(t *testing.T) {
	a := wholeRun(NewSource("a.js", "a", nil))
	// Node looks for a segment on earlier lines too, so "helper" needs one of its own.
	runs := []Run{a, Unmapped("\n\n"), a, Unmapped("\nhelper"), Unmapped("();\n"), a, Unmapped(";")}
	if got, want := joined(runs, Options{}), `"mappings":"AAAA;;AAAA;A;AAAA,C;"`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHugeLineInParallelRuns(t *testing.T) {
	const unit, unitColumns, count, parts = "é😀 = x;", 8, 40000, 4
	source := NewSource("huge.js", strings.Repeat(unit, count), nil)
	runs := make([]Run, parts)
	var workers sync.WaitGroup
	workers.Go(source.Prepare)
	for part := range parts {
		workers.Go(func() {
			var b Builder
			b.Reset(source)
			for i := part * count / parts; i < (part+1)*count/parts; i++ {
				start := int32((count - 1 - i) * len(unit)) // each copy jumps backwards
				b.Copy(start, start+int32(len(unit)), []int32{start})
			}
			runs[part] = b.Finish()
		})
	}
	workers.Wait()

	data := joined(runs, Options{})
	m := mustParse(t, data)
	for i := range count {
		if got, _ := m.Lookup(0, i*unitColumns); got != (Position{"huge.js", 0, (count - 1 - i) * unitColumns, ""}) {
			t.Fatalf("copy %d maps to %+v", i, got)
		}
	}
	var doc document
	if err := json.Unmarshal([]byte(data), &doc); err != nil || *doc.SourcesContent[0] != source.text {
		t.Errorf("the content does not survive: %v", err)
	}
}
