package minify_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os/exec"
	"regexp"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/google/go-cmp/cmp"
)

// runInNode runs function bodies, and returns a record of what each did.
func runInNode(t *testing.T, programs []string) (records []string) {
	t.Helper()
	input, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	node := exec.Command("node", "testdata/run.cjs")
	node.Stdin, node.Stderr = bytes.NewReader(input), &stderr
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &records)
	}
	if err != nil {
		t.Fatalf("node: %v\n%.2000s", err, &stderr)
	}
	return records
}

var functionName = regexp.MustCompile(`function [#\w$]*`)

// checkBehaviour requires each function body to do the same when it is minified, whole, in small units, and without its names.
func checkBehaviour(t *testing.T, programs []string) {
	t.Helper()
	const forms = 4
	var all []string
	for i, program := range programs {
		options := finish.Options{Goal: minify.CommonJS}
		whole := mustMinify(t, program, options)
		options.UnitSize = 8 << (i / 2 % 5)
		inUnits := mustMinify(t, program, options)
		options.NoKeepNames, options.UnitSize = true, options.UnitSize*int32(i%3)
		all = append(all, program, whole, inUnits, mustMinify(t, program, options))
	}
	records := runInNode(t, all)
	for i, record := range records {
		source := i - i%forms
		want := records[source]
		if i%forms == forms-1 {
			want, record = functionName.ReplaceAllString(want, ""), functionName.ReplaceAllString(record, "")
		}
		if diff := cmp.Diff(want, record); diff != "" {
			t.Fatalf("program %d, form %d (-source +minified):\n%s\n%.5000s\n\n%.5000s", i/forms, i%forms, diff, all[source], all[i])
		}
	}
}

var programCount = flag.Uint64("programs", 400, "how many random programs to try")

func TestRandomProgramsBehaveAlike(t *testing.T) {
	count := *programCount
	if testing.Short() {
		count /= 4
	}
	var programs []string
	for seed := range count {
		programs = append(programs, randomProgram(seed))
	}
	checkBehaviour(t, programs)
}

func TestCornersBehaveAlike(t *testing.T) {
	checkBehaviour(t, []string{
		// Sloppy scoping.
		`{ function hoisted() { return 1; } } log(1, hoisted());`,
		`let shadow = 1; { function shadow() {} } log(1, shadow);`,
		`try { throw 1; } catch (caught) { var caught = 2; log(1, caught); } log(2, caught);`,
		`if (log(1)) function chosen() {} log(2, typeof chosen); done: function labelled() {} log(3, labelled);`,
		`(function (given, copy = () => given) { var given; log(1, given); given = 2; log(2, copy()); })(1);`,
		`(function (unused = 1, { other } = {}) { let local = log(1); log(2, local, local); })();`,
		`(function (same, same) { log(1, same); })(1, 2);`,
		`(function (aliased) { const change = arguments[0] = 2; log(1, [aliased, change]); })(1);`,
		`(function () { var arguments; log(1, arguments.length); })(1, 2);`,
		`var value = 1, undefined; with ({ value: 2, undefined: 3 }) log(1, value, undefined);`,
		`var outer = log(1); with ({ e: 2, t: 3, declared: 4 }) { let inner = log(2); var declared = 5; log(3, inner, inner, outer); } log(4, declared);`,
		`const fixed = 1; (() => { let near = 2; eval("var e = near + fixed"); log(1, e); })(); eval("fixed = 2");`,
		`const indirect = eval, local = 1; log(1, indirect("typeof local"));`,
		`var let = [1], async; (let)[0] = 2; for ((let)[0] of [3]); for ((async) of [4]); log(1, let, async, eval("1"));`,
		`log(1, 010, 08, 09.5, "\101");`,
		`let item; log(1, [1], ([item] = [2]), ...([item] = [3]));`,
		// Names that show.
		`function self() { return arguments.callee; } log(1, self());`,
		`var wrapped, plain; (wrapped) = function () {}; plain = () => {}; log(1, wrapped, plain);`,
		`let lazy; log(1, lazy ||= () => {}); let set; set = () => {}; log(2, set ??= 1);`,
		`let pick; if (log(1)) pick = function () {}; else pick = class {}; log(2, pick);`,
		`function Made() {} log(1, new Made().constructor); const unnamed = (0, () => {}); log(2, { key: unnamed });`,
		`class Holder { #shown() {} #field = () => {}; both() { return [this.#shown, this.#field]; } } log(1, new Holder().both());`,
		`const __proto__ = { a: 1 }; log(1, { __proto__ }, { __proto__: __proto__ });`,
		// Order and the dead zone.
		`call(early); const limit = 5; function early() { return indirect(); } function indirect() { return limit; } call(early);`,
		`switch (1) { case 0: const skipped = 1; case 1: log(1, skipped); }`,
		`if (!log(1)) { var maybe = 1; } log(2, maybe);`,
		`const effect = log(1); return 0 && effect;`,
		`const key = log(1); return null?.[key];`,
		`const absent = notDeclared; log(1, typeof absent);`,
		`new class extends Object { constructor() { const made = super(); this.made = made; log(1); } };`,
		`const peek = () => later; if (!call(peek)) return; let later = log(1); call(peek);`,
		`const fixed = 1; call(() => { fixed = 2; }); log(1, fixed);`,
		`(function () { ("use strict"); log(1, this); })(); (function () { ; "use strict"; log(2, this); })();`,
		`if (log(1)) { for (;;) if (log(2)) break; } else log(3); if (!log(4, 0)) { while (0) if (1) return; } else for (;;) break;`,
	})
}
