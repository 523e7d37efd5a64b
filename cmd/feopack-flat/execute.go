package main

import (
	"context"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// An outcome holds a result for each build of a plan, failed ones too.
type outcome []*hoist.Result

// execute runs builds as one: nothing is written unless all succeed. The cache may be nil.
func execute(ctx context.Context, builds []hoist.Options, cache *hoist.Cache) (outcome, error) {
	if len(builds) == 1 {
		build := builds[0]
		build.Cache = cache
		result, err := hoist.Build(ctx, build)
		return outcome{result}, err
	}
	results, err := render(ctx, builds, cache)
	if err != nil {
		return results, err
	}
	return results, hoist.Write(ctx, results...)
}

// render runs builds in memory, parsing each source once, and gathers the errors of all.
func render(ctx context.Context, builds []hoist.Options, cache *hoist.Cache) (outcome, error) {
	if cache == nil {
		cache = new(hoist.Cache)
	}
	var results outcome
	var failures []hoist.Message
	for _, build := range builds {
		build.Cache, build.NoWrite = cache, true
		result, err := hoist.Build(ctx, build)
		results = append(results, result)
		if err != nil {
			failures = append(failures, messagesOf(err)...)
		}
	}
	if len(failures) > 0 {
		return results, &hoist.Error{Messages: distinct(failures)}
	}
	return results, nil
}

func (o outcome) files() []hoist.File {
	var files []hoist.File
	for _, result := range o {
		files = append(files, result.Files...)
	}
	return files
}

func (o outcome) warnings() []hoist.Message {
	var warnings []hoist.Message
	for _, result := range o {
		warnings = append(warnings, result.Warnings...)
	}
	return distinct(warnings)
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
