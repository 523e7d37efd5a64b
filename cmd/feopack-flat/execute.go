package main

import (
	"context"
	"sync"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/host"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/library"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/watch"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// An outcome is what came of a plan, even if it failed.
type outcome struct {
	// results has one for each build that ran.
	results []*hoist.Result
	// library and its warnings are set under --library.
	library         *library.Library
	libraryWarnings []hoist.Message
	// hosted is what builds in Node depended on.
	hosted *host.Inputs
}

// execute runs a plan's builds as one: nothing is written unless all succeed. The cache may be nil.
func execute(ctx context.Context, plan *config.Plan, cache *hoist.Cache) (outcome, error) {
	if len(plan.Builds) == 1 && !plan.Library {
		build := plan.Builds[0]
		build.Cache = cache
		result, err := hoist.Build(plan.Settings[0].Attach(ctx), build)
		return outcome{results: []*hoist.Result{result}}, err
	}
	o, err := render(ctx, plan, cache)
	if err != nil {
		return o, err
	}
	return o, hoist.Write(ctx, o.results...)
}

// render runs a plan's builds in memory, parsing each source once, and gathers the errors of all.
func render(ctx context.Context, plan *config.Plan, cache *hoist.Cache) (o outcome, err error) {
	if cache == nil {
		cache = new(hoist.Cache)
	}
	if plan.Library {
		return renderLibrary(ctx, plan, cache)
	}
	errs := make([]error, len(plan.Builds))
	o.results = make([]*hoist.Result, len(plan.Builds))
	for i, build := range plan.Builds {
		o.results[i], errs[i] = buildInMemory(plan.Settings[i].Attach(ctx), build, cache)
	}
	return o, joinErrors(errs)
}

func renderLibrary(ctx context.Context, plan *config.Plan, cache *hoist.Cache) (o outcome, err error) {
	o.library, err = library.Plan(ctx, plan.Builds[0])
	if err != nil {
		return o, err
	}
	ctx = o.library.Settings(plan.Settings[0]).Attach(ctx)
	o.results, err = buildTogether(ctx, o.library.Builds(ctx), cache)
	if o.library.SetCommandsApart(o.results) {
		o.results, err = buildTogether(ctx, o.library.Builds(ctx), cache)
	}
	if err != nil {
		return o, err
	}
	o.libraryWarnings, err = o.library.Finish(o.results)
	return o, err
}

// buildTogether runs builds at once, so that the scripts are bundled while tsc writes declarations.
func buildTogether(ctx context.Context, builds []hoist.Options, cache *hoist.Cache) ([]*hoist.Result, error) {
	const maxRunning = 8 // Each has files open.
	results, errs := make([]*hoist.Result, len(builds)), make([]error, len(builds))
	running := make(chan struct{}, maxRunning)
	var wg sync.WaitGroup
	for i, build := range builds {
		running <- struct{}{}
		wg.Go(func() {
			results[i], errs[i] = buildInMemory(ctx, build, cache)
			<-running
		})
	}
	wg.Wait()
	return results, joinErrors(errs)
}

func buildInMemory(ctx context.Context, build hoist.Options, cache *hoist.Cache) (*hoist.Result, error) {
	build.Cache, build.NoWrite = cache, true
	return hoist.Build(ctx, build)
}

// joinErrors returns one error with the messages of all, or nil.
func joinErrors(errs []error) error {
	var messages []hoist.Message
	for _, err := range errs {
		if err != nil {
			messages = append(messages, messagesOf(err)...)
		}
	}
	if len(messages) == 0 {
		return nil
	}
	return &hoist.Error{Messages: distinct(messages)}
}

// files lists once a file that several outputs make alike.
func (o outcome) files() []hoist.File {
	var files []hoist.File
	isListed := map[string]bool{}
	for _, result := range o.results {
		for _, file := range result.Files {
			if file.Path == "" || !isListed[file.Path] {
				isListed[file.Path], files = true, append(files, file)
			}
		}
	}
	return files
}

func (o outcome) warnings() []hoist.Message {
	var warnings []hoist.Message
	for _, result := range o.results {
		warnings = append(warnings, result.Warnings...)
	}
	return distinct(append(warnings, o.libraryWarnings...))
}

// watched returns what the outcome depends on.
func (o outcome) watched() watch.Build {
	if o.hosted != nil {
		return o.hosted.Build()
	}
	var build watch.Build
	if o.library != nil {
		build.Inputs, build.Folders = o.library.Inputs()
	}
	for _, result := range o.results {
		build.Inputs = append(build.Inputs, result.Inputs()...)
	}
	return build
}

// distinct drops repeats: builds that share a source find the same faults in it.
func distinct(messages []hoist.Message) []hoist.Message {
	seen := make(map[string]bool)
	kept := []hoist.Message{}
	for _, message := range messages {
		if text := message.String(); !seen[text] {
			seen[text] = true
			kept = append(kept, message)
		}
	}
	return kept
}
