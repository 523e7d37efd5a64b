package output_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
)

// namesOf returns the names of the files of a program, by their [name].
func namesOf(t *testing.T, sources files) map[string]string {
	b := newBuild(t, format.ES, sources)
	b.output.EntryFileNames = b.output.ChunkFileNames
	names := map[string]string{}
	for _, c := range b.generate().Chunks {
		names[c.Chunk.Name] = c.FileName
	}
	return names
}

func TestHashesChangeWithAllThatAFileNames(t *testing.T) {
	sources := files{
		"main.js":  "import('./ping.js'); import('./apart.js');",
		"ping.js":  "import('./pong.js');",
		"pong.js":  "import('./ping.js'); import('./leaf.js');",
		"leaf.js":  "export default 1;",
		"apart.js": "export default 2;",
		"new.js":   "export default 3;",
	}
	before := namesOf(t, sources)
	for file, want := range map[string]string{"main": "main", "apart": "apart main", "ping": "main ping pong", "pong": "main ping pong", "leaf": "leaf main ping pong"} {
		edited := maps.Clone(sources)
		edited[file+".js"] = "import('./new.js');" + edited[file+".js"]
		after := namesOf(t, edited)
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(name string) bool { return before[name] == after[name] })
		if got := strings.Join(changed, " "); got != want {
			t.Errorf("an edit of %s renames %q, want %q", file, got, want)
		}
	}
}

func TestTwinsGetNamesOfTheirOwn(t *testing.T) {
	const twin = "export default [];"
	b := newBuild(t, format.ES, files{
		"main.js":    "const all = await Promise.all([import('./a/index.js'), import('./b/index.js'), import('./c/index.js')]); console.log(new Set(all).size);",
		"a/index.js": twin, "b/index.js": twin, "c/index.js": twin,
	})
	b.output.ChunkFileNames = "[hash:4]/[name].[hash:32].js"
	b.prints("import('./main.js')", nil, "3")
}

func TestTheAuthorsTextIsNoPlaceholder(t *testing.T) {
	sources := files{"main.js": "import('./lazy.js');", "lazy.js": "export default 1;"}
	placeholder := newBuild(t, format.ES, sources).generate().Chunks[1].Name
	sources["main.js"] += "console.log('" + placeholder + "');"
	newBuild(t, format.ES, sources).prints("import('./main.js')", nil, placeholder)
}

func TestHooksSeePlaceholdersAndChangeHashes(t *testing.T) {
	generate := func(stamp string) []*output.Chunk {
		b := newBuild(t, format.ES, files{"main.js": "import('./lazy.js');", "lazy.js": "export default 1;"})
		b.output.HashCharacters = output.Hex
		b.output.Hooks.Addons = func(chunks []*output.Chunk) ([]output.Addons, error) {
			return []output.Addons{{Footer: "// " + chunks[0].DynamicImports()[0]}, {}}, nil
		}
		b.output.Hooks.AugmentHash = func([]*output.Chunk) ([]string, error) { return []string{"", stamp}, nil }
		return b.generate().Chunks
	}
	first, second := generate("one"), generate("two")
	if name := first[1].FileName; !regexp.MustCompile(`^lazy-[\da-f]{8}\.js$`).MatchString(name) || name == second[1].FileName || !strings.HasSuffix(codeOf(first[0]), "// "+name+"\n") {
		t.Errorf("got %s and %s, and\n%s", name, second[1].FileName, codeOf(first[0]))
	}
}

func TestMapOptions(t *testing.T) {
	b := newBuild(t, format.ES, files{"main.js": "import './vendor.js'; console.log(1);", "vendor.js": "console.log(2);"})
	b.output.Sourcemap = output.SourcemapOptions{Mode: output.SourcemapFile, FileNames: "maps/[name].map", DebugIDs: true}
	b.output.Hooks.MapSources = func(sources []string, _ string) ([]string, []bool, error) {
		return []string{"lib:" + sources[0], "lib:" + sources[1]}, []bool{true, false}, nil
	}
	c := b.generate().Chunks[0]
	var got struct {
		File, DebugID string
		Sources       []string
		IgnoreList    []int
	}
	if err := json.Unmarshal(bytes.Join(c.Map, nil), &got); err != nil {
		t.Fatal(err)
	}
	if text := fmt.Sprint(got.File, got.Sources, got.IgnoreList); text != "main.js[lib:../../vendor.js lib:../../main.js] [0]" {
		t.Errorf("the map has %s", text)
	}
	if want := "//# debugId=" + got.DebugID + "\n//# sourceMappingURL=maps/main.map\n"; len(got.DebugID) != 36 || !strings.HasSuffix(codeOf(c), want) {
		t.Errorf("the code does not end in %s:\n%s", want, codeOf(c))
	}
}
