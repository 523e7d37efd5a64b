package config

import (
	"context"
	"encoding/json"
	"slices"
)

// Settings are those of a build's options that [hoist.Options] has no field for,
// because every field there is a promise. They have been checked, and go by
// Rollup's names, such as "amd.id". hoist/internal/bridge reads them.
type Settings struct {
	Input map[string]any `json:"input"`
	// Outputs runs parallel to the build's. Its last element stands for any further ones.
	Outputs []map[string]any `json:"outputs"`
}

// settingsKey is the key under which package hoist looks for them. It has no name,
// so that it is the same type there, though neither side can import the other.
type settingsKey = struct{ FeopackFlatSettings struct{} }

// Attach returns a context that gives the settings to [hoist.Build].
func (s Settings) Attach(ctx context.Context) context.Context {
	if len(s.Input) == 0 && !slices.ContainsFunc(s.Outputs, func(output map[string]any) bool { return len(output) > 0 }) {
		return ctx
	}
	text, _ := json.Marshal(s) // It holds only what came from JSON.
	return context.WithValue(ctx, settingsKey{}, text)
}
