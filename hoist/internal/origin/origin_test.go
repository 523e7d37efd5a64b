package origin

import (
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
	"github.com/google/go-cmp/cmp"
)

// rendered is the text of source with "count" renamed, between some generated code.
const (
	source   = "use(count, other);"
	rendered = "runtime;\nuse(ns.count, other); added;\nmore;"
)

func newTable() (*Table, *diag.File) {
	file := &diag.File{Text: source}
	var r Recorder
	r.Reset(Input{File: file})
	r.Copy(0, 4, []int32{0, 3})
	r.Mark(4, "count")
	r.Advance("ns.count")
	r.Copy(9, 18, []int32{9, 11, 16, 17})
	r.Advance(" added;\nmore;")

	table := new(Table)
	table.Append(new(Generated(len("runtime;\n"), true)))
	table.Append(new(r.Finish()))
	return table, file
}

func place(word string) int32 { return int32(strings.Index(rendered, word)) }

func TestSectionsLeadToTheSources(t *testing.T) {
	table, file := newTable()
	tree, _ := new(syntax.Parser).Parse([]byte(rendered), syntax.Options{})

	// Each word becomes one letter.
	var mappings []sourcemap.Mapping
	for i, word := range []string{"runtime", "use", "ns", "count", "other", "added", "more"} {
		mappings = append(mappings, sourcemap.Mapping{Generated: int32(i), Original: place(word), Name: int32(tree.Names.Intern(word))})
	}
	number := func(name string) int32 { return int32(tree.Names.Intern(name)) }
	want := []Section{
		{Input{IsRuntime: true}, "a", []sourcemap.Mapping{{Original: nowhere}}},
		{Input{File: file}, "bcdefg", []sourcemap.Mapping{
			{Generated: 0, Original: 0, Name: number("use")},
			{Generated: 1, Original: 4, Name: number("count")},
			{Generated: 2, Original: 4},
			{Generated: 3, Original: 11, Name: number("other")},
			{Generated: 4, Original: 17},
			{Generated: 5, Original: nowhere},
		}},
	}
	var got []Section
	for section := range table.Sections("abcdefg", mappings, &tree.Names) {
		got = append(got, section)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestLocate(t *testing.T) {
	table, file := newTable()
	if got, span := table.Locate(syntax.Span{Start: place("use"), End: place(" added")}); got != file || span != (syntax.Span{End: 18}) {
		t.Errorf("the call is at %v of %v", span, got)
	}
	if got, _ := table.Locate(syntax.Span{Start: place("more"), End: place("more") + 4}); got != nil {
		t.Errorf("generated code is in %v", got)
	}
}
