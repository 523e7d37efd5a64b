package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/watch"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// A rebuilder holds what watch mode keeps from one build to the next.
type rebuilder struct {
	line    *commandLine
	console *console
	root    string // the working folder's real path, as inputs have it
	cache   *hoist.Cache

	job                      *job // nil while the config is stale or broken
	configInputs, lastInputs []string
	// change is what the job has yet to be told of.
	change *watch.Change
}

// runWatch builds after each change until ctx ends, which is its way to succeed.
func runWatch(ctx context.Context, line *commandLine, console *console) error {
	r := &rebuilder{line: line, console: console, cache: new(hoist.Cache)}
	defer func() { r.job.close() }()
	if err := r.loop(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (r *rebuilder) loop(ctx context.Context) error {
	// No edit can mend the command line or name a config, so those faults end the command.
	path, err := r.line.configPath()
	if err == nil && path == "" {
		r.job, err = r.line.job(ctx, r.console)
	}
	if err != nil {
		return err
	}
	r.root, err = os.Getwd()
	if err != nil {
		return err
	}
	r.root, err = filepath.EvalSymlinks(r.root)
	if err != nil {
		return err
	}
	watcher, err := watch.New(r.root)
	if err != nil {
		return err
	}
	defer watcher.Close()

	for {
		build, report := r.build(ctx)
		if len(build.Inputs) == 0 || ctx.Err() != nil {
			report()
			return errSilent
		}
		if err := watcher.Follow(build); err != nil {
			return err
		}
		report() // By now no change can be missed, so whoever reads this may edit.

		change, err := watcher.Wait(ctx)
		if err != nil {
			return err
		}
		r.cache.Invalidate(change.Paths...)
		if change.Incomplete {
			r.cache = new(hoist.Cache)
		}
		stale := change.Incomplete || slices.ContainsFunc(r.configInputs, func(input string) bool { return slices.Contains(change.Paths, input) })
		r.change = &change
		if stale && path != "" || r.job != nil && r.job.hasLostHost() {
			r.job.close()
			r.job, r.change = nil, nil
		}
	}
}

// build runs one build, and returns what to watch and a function that tells how it went.
func (r *rebuilder) build(ctx context.Context) (watch.Build, func()) {
	r.hook(ctx, "watch.onStart")
	r.hook(ctx, "watch.onBundleStart")
	started := time.Now()
	var err error
	if r.job == nil {
		r.configInputs = r.findConfigInputs(ctx)
		r.job, err = r.line.job(ctx, r.console)
	}
	var outcome outcome
	start := time.Now()
	if err == nil {
		outcome, err = r.job.run(ctx, r.cache, r.change)
	}
	elapsed := time.Since(start)

	build := outcome.watched()
	if r.job != nil && r.job.hasLostHost() {
		build.Inputs = r.lastInputs // Node could not tell what it had read.
	}
	r.lastInputs = slices.Clip(build.Inputs)
	build.Started, build.Failed, build.Inputs = started, err != nil, append(build.Inputs, r.configInputs...)
	for _, file := range outcome.files() {
		build.Outputs = append(build.Outputs, file.Path)
	}
	return build, func() {
		if ctx.Err() == nil {
			r.report(ctx, outcome, elapsed, err)
		}
	}
}

func (r *rebuilder) findConfigInputs(ctx context.Context) []string {
	if !r.line.on("config") {
		return nil
	}
	var inputs []string
	if r.line.text("config") == "" {
		for _, name := range config.Names() {
			inputs = append(inputs, filepath.Join(r.root, name))
		}
	}
	if path, err := r.line.configPath(); err == nil {
		if !filepath.IsAbs(path) {
			path = filepath.Join(r.root, path)
		}
		inputs = append(inputs, config.Inputs(ctx, path)...)
	}
	return inputs
}

func (r *rebuilder) report(ctx context.Context, outcome outcome, elapsed time.Duration, err error) {
	silent := r.job != nil && r.job.Silent || r.line.settings.Get("silent") == true
	if !silent {
		r.console.messages(outcome.warnings())
	}
	switch {
	case err != nil:
		r.console.failure(err)
	case silent:
	case r.console.terminal || outcome.library != nil:
		r.console.summary(outcome.files(), elapsed)
	default:
		r.console.built(elapsed)
	}
	if err != nil {
		r.hook(ctx, "watch.onError")
	} else {
		r.hook(ctx, "watch.onBundleEnd")
	}
	r.hook(ctx, "watch.onEnd")
	if !silent {
		fmt.Fprintln(r.console.out, r.console.paint(faint, "waiting for changes"))
	}
}

// hook runs the shell command that a flag gave, if it gave one.
func (r *rebuilder) hook(ctx context.Context, flag string) {
	text := r.line.text(flag)
	if text == "" {
		return
	}
	cmd := exec.CommandContext(ctx, "sh", "-c", text)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(ctx, "cmd", "/c", text)
	}
	cmd.Stdout, cmd.Stderr = r.console.out, r.console.out
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		r.console.failure(fmt.Errorf("--%s: %w", flag, err))
	}
}
