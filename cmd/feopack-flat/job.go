package main

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/host"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/node"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/watch"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// A job is what the command line asks to have built.
type job struct {
	// Plan has no builds if the host makes them.
	*config.Plan
	// host is nil unless Node has been started. It may have been only to evaluate the config.
	host     *host.Host
	isHosted bool
}

// job loads the config, if there is one, and lays the flags over it. The caller must close the job.
func (l *commandLine) job(ctx context.Context, console *console) (*job, error) {
	j := new(job)
	if err := j.load(ctx, l, console); err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

func (j *job) load(ctx context.Context, line *commandLine, console *console) error {
	path, err := line.configPath()
	if err != nil {
		return err
	}
	options := host.Options{
		Env: line.environment(), Console: console.out, Print: console.messages,
		Check: func(plan *config.Plan) error { return checkDestinations(plan, path, line.on("watch")) },
	}
	file, err := j.loadConfig(ctx, line, path, options)
	if err != nil {
		return err
	}
	if file != nil {
		line = line.without(file.ConsumedFlags)
	}
	hosting := config.HostingFor(file, line.settings, line.on("watch"))
	if len(line.unknown) > 0 && (hosting == nil || !hosting.RollupDefaults) {
		return buildCommand().unknownFlag(line.unknown[0].Key)
	}
	if hosting != nil {
		return j.configureHost(ctx, line, file, hosting, options)
	}
	if j.host != nil {
		j.host.Dismiss()
	}

	j.Plan, err = config.Decode(file, line.settings)
	if err == nil {
		err = options.Check(j.Plan)
	}
	if err != nil || j.Library {
		return err
	}
	return line.attachStdin(ctx, j.Plan)
}

// loadConfig returns nil if there is no path.
func (j *job) loadConfig(ctx context.Context, line *commandLine, path string, options host.Options) (*config.File, error) {
	if path == "" {
		return nil, nil
	}
	loader := config.Loader{Args: line.configArgs(), Argv: os.Args[1:], AsCommonJS: line.on("bundleConfigAsCjs")}
	loader.Evaluate = func(ctx context.Context, request any) ([]byte, int, error) {
		if err := j.startHost(ctx, options); err != nil {
			return nil, 0, err
		}
		return j.host.Evaluate(ctx, request)
	}
	return loader.Load(ctx, path)
}

// configArgs returns the argument of a config that is a function: the flags, by their long and short names.
func (l *commandLine) configArgs() map[string]any {
	args := map[string]any{"_": []string{}} // Rollup's list of other words. Entries are under "input".
	for _, given := range slices.Concat(l.settings, l.controls, l.unknown) {
		args[flagName(given.Key)] = config.Plain(given.Value)
	}
	for _, f := range flags {
		if value, isGiven := args[f.name]; isGiven && f.short != "" {
			args[f.short] = value
		}
	}
	return args
}

func (j *job) startHost(ctx context.Context, options host.Options) (err error) {
	switch {
	case j.host != nil:
	case !node.Installed():
		err = problem("plugins, and some of these options, need Node.js to run, and node is not on PATH")
	default:
		j.host, err = host.Start(ctx, options)
	}
	return err
}

func (j *job) configureHost(ctx context.Context, line *commandLine, file *config.File, hosting *config.Hosting, options host.Options) error {
	if err := j.startHost(ctx, options); err != nil {
		return err
	}
	settings := host.Settings{Hosting: *hosting, WatchMode: line.on("watch")}
	if line.controls.Get("stdin") != false && !line.on("watch") {
		settings.Stdin = line.stdinExtension()
		if file == nil && line.settings.Get("input") == nil && stdinIsRedirected() {
			settings.Flags.Input["input"] = []string{"-"}
		}
	}
	isSilent, err := j.host.Configure(ctx, file, settings)
	j.Plan, j.isHosted = &config.Plan{Silent: isSilent}, true
	for _, unknown := range line.unknown {
		if !isSilent {
			options.Print([]hoist.Message{{Severity: hoist.SeverityWarning, Text: "unknown flag " + unknown.Key + ", which only the config can read"}})
		}
	}
	return err
}

func (l *commandLine) stdinExtension() string {
	return strings.TrimPrefix(cmp.Or(l.text("stdin"), "js"), ".")
}

// environment returns the variables that the flags give a config.
func (l *commandLine) environment() (pairs []string) {
	variables, _ := l.controls.Get("environment").([]any)
	for _, variable := range variables {
		name, value, ok := strings.Cut(variable.(string), ":")
		if !ok {
			value = "true"
		}
		pairs = append(pairs, name+"="+value)
	}
	if l.on("watch") {
		pairs = append(pairs, "ROLLUP_WATCH=true") // Configs read it to tell development from release.
	}
	return pairs
}

// run builds the job. The cache may be nil, and so may what has changed since the last run.
func (j *job) run(ctx context.Context, cache *hoist.Cache, change *watch.Change) (outcome, error) {
	if !j.isHosted {
		return execute(ctx, j.Plan, cache)
	}
	hosted, err := j.host.Build(ctx, change)
	return outcome{results: hosted.Results, hosted: &hosted.Inputs}, err
}

// hasLostHost reports that Node has ended, as when a plugin made it exit, so that the job cannot run again.
func (j *job) hasLostHost() bool { return j.isHosted && j.host.HasEnded() }

// finish waits for what plugins still do after a good build.
func (j *job) finish(ctx context.Context) error {
	if !j.isHosted {
		return nil
	}
	return j.host.Wait(ctx)
}

// close leaves no Node process behind. The job may be nil.
func (j *job) close() {
	if j != nil && j.host != nil {
		j.host.Close()
	}
}
