package shake_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/feopack-flat/feopack-flat/hoist"
)

var (
	firstSeed = flag.Int("seed", 0, "the seed of the first random program")
	seedCount = flag.Int("programs", 400, "how many random programs to try")
)

// TestRandomPrograms holds the dry run against Node, on programs that are dense with getters, aliases and calls.
func TestRandomPrograms(t *testing.T) {
	count := *seedCount
	if testing.Short() {
		count /= 4
	}
	sources := node(t, nil, "testdata/generate.mjs", fmt.Sprint(*firstSeed), fmt.Sprint(count))
	bundles, dir := make([]string, count), t.TempDir()
	var before, after int
	for i, source := range sources {
		result, err := hoist.Build(t.Context(), hoist.Options{Dir: dir, Entries: []hoist.Entry{{Path: "main.mjs", Source: []byte(source)}}})
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", *firstSeed+i, err, source)
		}
		bundles[i] = string(result.Files[0].Bytes())
		before, after = before+len(source), after+len(bundles[i])
	}
	if after > before*9/10 {
		t.Errorf("%d of %d bytes stay, so little was put to the test", after, before)
	}

	want, got := node(t, sources, "testdata/trace.mjs"), node(t, bundles, "testdata/trace.mjs")
	for i := range sources {
		if diff := cmp.Diff(want[i], got[i]); diff != "" {
			t.Errorf("seed %d (-sources +bundle):\n%s\n%s\n\nbecame\n\n%s", *firstSeed+i, diff, sources[i], bundles[i])
		}
	}
}

// node runs a script that reads and prints lists of strings.
func node(t *testing.T, input []string, arguments ...string) (output []string) {
	t.Helper()
	encoded, _ := json.Marshal(input)
	var messages bytes.Buffer
	command := exec.CommandContext(t.Context(), "node", arguments...)
	command.Stdin, command.Stderr = bytes.NewReader(encoded), &messages
	printed, err := command.Output()
	if err == nil {
		err = json.Unmarshal(printed, &output)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", arguments[0], err, &messages)
	}
	return output
}
