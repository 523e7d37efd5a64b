package hoist_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random graph")
	seedCount = flag.Uint64("graphs", 300, "how many random graphs to try")
)

// TestRandomGraphs bundles random programs in several ways, and holds each against Node's run of the sources.
func TestRandomGraphs(t *testing.T) {
	const batchSize = 50
	end := *firstSeed + *seedCount
	if testing.Short() {
		end = *firstSeed + batchSize
	}
	for first := *firstSeed; first < end; first += batchSize {
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			b := &batch{t: t, dir: t.TempDir()}
			for seed := first; seed < min(first+batchSize, end); seed++ {
				b.add(seed)
			}
			b.compare()
		})
	}
}

// A batch is the programs that one Node process runs, since starting one costs more than they do.
type batch struct {
	t    *testing.T
	dir  string
	runs []programRun
}

// A programRun is a program's sources, or one of its bundles.
type programRun struct {
	// Entries are loaded in turn.
	Entries []string     `json:"entries"`
	Format  hoist.Format `json:"format"`
	seed    uint64
	// output is nil for the sources, which come first.
	output *hoist.Output
	files  map[string]string
}

func (b *batch) add(seed uint64) {
	p := newRandomProgram(seed)
	// Any entry may be loaded first, not only the one that the build starts from.
	order := slices.Clone(p.entries)
	p.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	sources := b.place(programRun{Format: hoist.FormatES, seed: seed, files: p.files()}, order)

	options := hoist.Options{Dir: sources, Platform: hoist.PlatformNode, NoWrite: true, NoTreeshake: p.chance(15), Outputs: p.outputs()}
	for _, entry := range p.entries {
		options.Entries = append(options.Entries, hoist.Entry{Path: entry})
	}
	result, err := hoist.Build(b.t.Context(), options)
	if err != nil {
		b.t.Fatalf("seed %d: %v\n%s", seed, err, listing(p.files()))
	}
	for i, output := range options.Outputs {
		files := map[string]string{}
		for _, file := range result.Files {
			if file.Output == i {
				files[filepath.Base(file.Path)] = string(file.Bytes())
			}
		}
		b.place(programRun{Format: output.Format, seed: seed, output: &output, files: files}, order)
	}
}

// outputs returns both linkers' ES output, and some of the others that the program allows.
func (p *randomProgram) outputs() []hoist.Output {
	outputs := []hoist.Output{{Format: hoist.FormatES}, {Format: hoist.FormatES, Linker: hoist.LinkerTable}, {Format: hoist.FormatES, PreserveModules: true}}
	if !p.hasAwait {
		outputs = append(outputs, hoist.Output{Format: hoist.FormatCJS, PreserveModules: p.chance(25)})
	}
	// These loaders give an import no dead zone, and have their own order for awaits.
	if !p.hasAwait && !p.hasCycles {
		outputs = append(outputs, hoist.Output{Format: pick(p, hoist.FormatSystem, hoist.FormatSystem, hoist.FormatAMD), PreserveModules: p.chance(25)})
	}
	if len(p.entries) == 1 {
		outputs = append(outputs, hoist.Output{Format: hoist.FormatES, InlineDynamicImports: true})
		if !p.hasAwait {
			outputs = append(outputs, hoist.Output{Format: pick(p, hoist.FormatIIFE, hoist.FormatUMD, hoist.FormatAMD), Name: "Library"})
		}
	}
	for i := range outputs {
		outputs[i].Dir, outputs[i].Exports = fmt.Sprint("out", i), hoist.ExportsNamed
		if i > 1 && p.chance(20) {
			outputs[i].Linker = hoist.LinkerTable
		}
		outputs[i].Minify = i > 0 && p.chance(10)
	}
	return outputs
}

// place writes a run's files to a folder of their own, and returns that.
func (b *batch) place(run programRun, entries []string) string {
	dir := filepath.Join(b.dir, fmt.Sprint(len(b.runs)))
	packageType := "commonjs"
	if run.Format == hoist.FormatES {
		packageType = "module"
	}
	files := maps.Clone(run.files)
	files["package.json"] = `{"type": "` + packageType + `"}`
	if err := os.Mkdir(dir, 0o777); err != nil {
		b.t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			b.t.Fatal(err)
		}
	}
	for _, entry := range entries {
		run.Entries = append(run.Entries, filepath.Join(dir, entry))
	}
	b.runs = append(b.runs, run)
	return dir
}

func (b *batch) compare() {
	input, _ := json.Marshal(b.runs)
	var stderr strings.Builder
	node := exec.CommandContext(b.t.Context(), "node", "testdata/run.mjs")
	node.Stdin, node.Stderr = strings.NewReader(string(input)), &stderr
	output, err := node.Output()
	var logs [][]string
	if err != nil || json.Unmarshal(output, &logs) != nil || len(logs) != len(b.runs) {
		b.t.Fatalf("node: %v\n%s", err, &stderr)
	}
	native := 0
	for i, run := range b.runs {
		if run.output == nil {
			native = i
		} else if diff := cmp.Diff(logs[native], logs[i]); diff != "" {
			o := run.output
			b.t.Errorf("seed %d, format %s, linker %q, inlined %t, preserved %t, first %s (-sources +bundle)\n%s\n%s\n%s",
				run.seed, o.Format, o.Linker, o.InlineDynamicImports, o.PreserveModules, filepath.Base(run.Entries[0]), diff, listing(b.runs[native].files), listing(run.files))
		}
	}
}

func listing(files map[string]string) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&text, "-- %s --\n%s", name, files[name])
	}
	return text.String()
}

// TestRebuilds edits random programs, and holds each build that reuses a cache against a cold one.
func TestRebuilds(t *testing.T) {
	for seed := range uint64(40) {
		p := newRandomProgram(seed)
		w := newWorkspace(t, p.files())
		cold := w.options(strings.Join(p.entries, " "), hoist.Output{Dir: "out", Sourcemap: hoist.SourcemapFile})
		cold.NoWrite = true
		warm := cold
		warm.Cache = new(hoist.Cache)
		for range 5 {
			w.equal(w.made(w.build(warm)), w.made(w.build(cold)))
			// A new variable changes the names in other modules, and a new use what lives in them.
			m := pick(p, p.modules[:2]...)
			p.add(m, "const %s = log(%L);", p.newVariable(m))
			p.add(m, "see(%L, () => %s);", pick(p, m.variables...))
			w.write(tree{m.name: p.files()[m.name]})
			warm.Cache.Invalidate(w.path(m.name))
		}
	}
}
