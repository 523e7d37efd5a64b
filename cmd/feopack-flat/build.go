package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

func buildCommand() *command {
	return &command{
		name:  "feopack-flat",
		flags: flagsOf(inBuild),
		run:   runBuild,
		usage: `feopack-flat bundles JavaScript and TypeScript modules into one scope.

Usage:
  feopack-flat [flags] ENTRY...
  feopack-flat --library [flags]
  feopack-flat -c [FILE] [flags]
  feopack-flat compare [flags] ENTRY    run both linkers' bundles and the sources
`,
		examples: `  feopack-flat src/main.js > out.js
  feopack-flat src/index.ts -f cjs -o dist/lib.cjs -m --packages external
  feopack-flat src/index.ts -f umd -n Lib -g react:React --minify -o dist/lib.js
  feopack-flat lib=src/index.js cli=src/cli.js -d dist
  feopack-flat --library --clean -m
  feopack-flat -c -w
`,
	}
}

func runBuild(ctx context.Context, line *commandLine, console *console) error {
	if line.on("watch") {
		return runWatch(ctx, line, console)
	}
	postponeCollection()
	job, err := line.job(ctx, console)
	if err != nil {
		return err
	}
	defer job.close()
	start := time.Now()
	outcome, err := job.run(ctx, nil, nil)
	elapsed := time.Since(start)
	if !job.Silent {
		console.messages(outcome.warnings())
	}
	if err != nil {
		return err
	}
	files := outcome.files()
	for _, file := range files {
		if file.Path == "" {
			if err := printProduct(ctx, &file); err != nil {
				return err
			}
		}
	}
	if (console.terminal || job.Library) && !job.Silent {
		console.summary(files, elapsed)
	}
	return job.finish(ctx)
}

// configPath returns "" if the command line asks for no config.
func (l *commandLine) configPath() (string, error) {
	if name, isPackage := strings.CutPrefix(l.text("config"), "node:"); isPackage {
		return config.FindInstalled(name)
	}
	if path := l.text("config"); path != "" || !l.on("config") {
		return path, nil
	}
	return config.Find()
}

// checkDestinations finds the outputs for standard output, and refuses what only the command can know to be wrong.
func checkDestinations(plan *config.Plan, configPath string, watching bool) error {
	printed := 0
	for _, build := range plan.Builds {
		for i := range build.Outputs {
			output := &build.Outputs[i]
			if output.File == "-" || output.File == "/dev/stdout" {
				output.File = "" // It may be redirected to a file, which must not be replaced.
			}
			if output.File == "" && output.Dir == "" && !plan.Library {
				printed++
			}
			if configPath != "" && (sameFile(output.File, configPath) || sameFile(output.Report, configPath)) {
				return problem(fmt.Sprintf("an output would overwrite the config file %s", configPath))
			}
			if configPath != "" && build.Clean && holds(cmp.Or(output.Dir, filepath.Dir(output.File)), configPath) && cmp.Or(output.Dir, output.File) != "" {
				return problem(fmt.Sprintf("--clean would remove the config file %s", configPath))
			}
		}
	}
	switch {
	case printed > 0 && watching:
		return problem("--watch needs a file to write", "name one with -o or -d")
	case printed > 1:
		return problem(fmt.Sprintf("%d outputs cannot share standard output", printed), `give each a "file" or a "dir"`)
	}
	return nil
}

// holds reports whether a file is in a folder, or below it.
func holds(folder, file string) bool {
	path, err := filepath.Abs(file)
	for err == nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
		if sameFile(path, folder) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// attachStdin gives standard input to the entries named "-", or makes it the entry if there is none.
func (l *commandLine) attachStdin(ctx context.Context, plan *config.Plan) error {
	allowed := l.controls.Get("stdin") != false
	implied := len(plan.Builds[0].Entries) == 0
	if implied && allowed && !l.on("watch") && stdinIsRedirected() {
		plan.Builds[0].Entries = []hoist.Entry{{Path: "-"}}
	}
	var source []byte
	for _, build := range plan.Builds {
		for i, entry := range build.Entries {
			if entry.Path != "-" || !allowed {
				continue
			}
			if l.on("watch") {
				return problem("--watch cannot follow standard input")
			}
			if source == nil {
				var err error
				source, err = readStdin(ctx)
				if err != nil {
					return err
				}
			}
			build.Entries[i] = hoist.Entry{Path: "[stdin]." + l.stdinExtension(), Name: cmp.Or(entry.Name, "stdin"), Source: source}
		}
	}
	if implied && len(source) == 0 {
		return problem("there is no entry to bundle", "name one, as in: feopack-flat src/main.js", "or use a config file with -c")
	}
	return nil
}
