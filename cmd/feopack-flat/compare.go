package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/compare"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
)

func compareCommand() *command {
	return &command{
		name:  "feopack-flat compare",
		flags: flagsOf(inCompare),
		run:   runCompare,
		usage: `compare builds an entry with the flat linker and with the table linker, and shows
their sizes, their times and whether they behave as the unbundled sources do. The
exit code is 1 if they do not.

It executes your code with Node.js: the sources and both bundles, several times
each. Use --no-run on code that you do not trust, or that must not run twice.

Usage:
  feopack-flat compare [flags] ENTRY
`,
		examples: `  feopack-flat compare src/main.js
  feopack-flat compare src/index.ts --no-run --minify
  feopack-flat compare src/main.js --json --keep bundles
`,
	}
}

func runCompare(ctx context.Context, line *commandLine, console *console) error {
	plan, err := config.Decode(nil, line.settings)
	if err != nil {
		return err
	}
	options := compare.Options{Build: plan.Builds[0], Keep: line.text("keep"), Runs: 5, Timeout: 10 * time.Second}
	if entries := options.Build.Entries; len(entries) != 1 || entries[0].Path == "-" {
		return problem("compare takes one entry file", "as in: feopack-flat compare src/main.js")
	}
	if text := line.text("runs"); text != "" {
		options.Runs, err = strconv.Atoi(text)
		if err != nil || options.Runs < 1 {
			return problem(fmt.Sprintf("--runs must be a whole number above 0, not %q", text))
		}
	}
	if text := line.text("timeout"); text != "" {
		options.Timeout, err = time.ParseDuration(text + "s")
		if err != nil || options.Timeout <= 0 || text[len(text)-1] > '9' {
			return problem(fmt.Sprintf("--timeout must be a number of seconds above 0, not %q", text))
		}
	}
	if line.controls.Get("run") == false {
		options.Runs = 0
	}

	comparison, warnings, err := compare.Run(plan.Settings[0].Attach(ctx), options)
	if !plan.Silent {
		console.messages(distinct(warnings))
	}
	if err != nil {
		return err
	}
	text := comparison.String()
	if line.on("json") {
		encoded, err := json.MarshalIndent(comparison, "", "  ")
		if err != nil {
			return err
		}
		text = string(encoded) + "\n"
	}
	if err := printText(ctx, text); err != nil {
		return err
	}
	if comparison.Verdict == compare.Differ {
		return errSilent
	}
	return nil
}
