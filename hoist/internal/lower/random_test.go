package lower_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
)

var (
	firstSeed = flag.Int("seed", 0, "the seed of the first random program")
	programs  = flag.Int("programs", 120, "how many random programs to try")
)

// files leads from a file's name to its text.
type files map[string]string

// build bundles the files, as ES5 unless the output says otherwise.
func build(t *testing.T, sources files, entry string, output hoist.Output) (*hoist.Result, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range sources {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	output.Target, output.File = cmp.Or(output.Target, hoist.TargetES5), "out.js"
	return hoist.Build(t.Context(), hoist.Options{Dir: dir, Entries: []hoist.Entry{{Path: entry}}, Outputs: []hoist.Output{output}, NoWrite: true})
}

func bundle(t *testing.T, sources files, entry string, output hoist.Output) string {
	t.Helper()
	result, err := build(t, sources, entry, output)
	if err != nil {
		t.Fatalf("%v\n%v", err, sources)
	}
	return string(result.Files[0].Bytes())
}

type script struct {
	Code string `json:"code"`
	// Edition is the one that the code must parse as, if it is not 0.
	Edition int `json:"edition"`
}

type outcome struct {
	Trace []string
	Error string
}

// run runs the scripts in one Node process, each with globals of its own.
func run(t *testing.T, scripts []script) (outcomes []outcome) {
	t.Helper()
	input, err := json.Marshal(scripts)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "--expose-internals", "testdata/run.cjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &outcomes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

// lowerScript lowers a script by itself, cut into units of about the given size.
func lowerScript(t *testing.T, code, target string, unitSize int32) string {
	t.Helper()
	parsed, err := compat.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	var log diag.Log
	lowered, _ := finish.Text(&diag.File{Path: "a.js", Text: code}, finish.Options{Goal: minify.CommonJS, Target: parsed, Lower: true, UnitSize: unitSize}, &log)
	if log.Failed() {
		t.Fatalf("%s\n%s", log.Messages()[0].Text, code)
	}
	return lowered
}

// targets are what the random programs are lowered to, in turn.
var targets = []struct {
	name    string
	edition int
}{{"es5", 5}, {"es2015", 2015}, {"es5", 5}, {"es2017", 2017}, {"es5", 5}, {"es2020", 2020}, {"node16.4", 2022}}

func TestRandomProgramsDoTheSame(t *testing.T) {
	t.Parallel()
	count := *programs
	if testing.Short() {
		count /= 8
	}
	var scripts []script
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 5))}
		first, second, target := g.program(), g.program(), targets[seed%len(targets)]
		original := fmt.Sprintf("'use strict';\n(function () {\n%s})();\n(function () {\n%s})();", first, second)
		sources, entry := files{"first.mjs": first, "main.mjs": "import './first.mjs';\n" + second}, "main.mjs"
		output := hoist.Output{Format: hoist.FormatIIFE, Target: hoist.Target(target.name), Minify: seed%5 == 0}
		switch seed % 4 {
		case 0:
			output.Linker = hoist.LinkerTable
		case 1: // Sloppy code has other rules for functions in blocks, and for "arguments".
			original, entry = "(function () {\nexports;\n"+first+"}).call({});", "main.cjs"
			sources = files{entry: "exports;\n" + first}
		}
		if seed%3 == 0 {
			scripts = append(scripts, script{Code: original}, script{lowerScript(t, original, target.name, 64), target.edition})
		} else {
			scripts = append(scripts, script{Code: original}, script{bundle(t, sources, entry, output), target.edition})
		}
	}

	outcomes, observations := run(t, scripts), 0
	for i := 0; i < len(outcomes); i += 2 {
		want, got := outcomes[i], outcomes[i+1]
		observations += len(want.Trace)
		if diff := gocmp.Diff(want, got); diff != "" || want.Error != "" {
			t.Fatalf("seed %d: %s (-original +bundle)\n%s\n%s\n\n%s", *firstSeed+i/2, want.Error, diff, scripts[i].Code, scripts[i+1].Code)
		}
	}
	if observations < 10*count {
		t.Errorf("%d programs made only %d observations", count, observations)
	}
}
