package host

import (
	"context"
	"errors"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/watch"
)

// A watcher follows the inputs of one call of the npm package's watch().
type watcher struct {
	*watch.Watcher
	ctx    context.Context
	cancel context.CancelFunc
}

// Inputs are what builds in Node depended on.
type Inputs struct {
	Inputs, Folders []string
	// Delay is how long to wait for further changes, in milliseconds.
	Delay float64
}

// Build describes the builds to a watcher.
func (i *Inputs) Build() watch.Build {
	return watch.Build{Inputs: i.Inputs, Trees: i.Folders, Delay: time.Duration(i.Delay * float64(time.Millisecond))}
}

// A change is a [watch.Change] as Node reads it.
type change struct {
	Paths        []string `json:"paths"`
	IsIncomplete bool     `json:"isIncomplete"`
}

func newChange(c watch.Change) *change { return &change{append([]string{}, c.Paths...), c.Incomplete} }

// watch makes a build the one whose inputs matter.
func (s *server) watch(c *call) error {
	var params struct {
		Inputs
		Watcher   int
		Cwd       string
		Outputs   []string
		HasFailed bool
		Started   int64
	}
	if _, err := c.Decode(&params); err != nil {
		return err
	}
	w, err := s.watcher(c.ctx, params.Watcher, params.Cwd)
	if err != nil {
		return err
	}
	build := params.Build()
	build.Outputs, build.Failed, build.Started = params.Outputs, params.HasFailed, time.UnixMilli(params.Started)
	return w.Follow(build)
}

// wait replies when something has changed, or the watcher is closed.
func (s *server) wait(c *call) error {
	var params struct{ Watcher int }
	if _, err := c.Decode(&params); err != nil {
		return err
	}
	w, err := s.watcher(c.ctx, params.Watcher, "")
	if err != nil {
		return err
	}
	changed, err := w.Wait(w.ctx)
	c.SetResult(newChange(changed))
	return err
}

// watcher returns the watcher of a number, and makes it the first time.
func (s *server) watcher(ctx context.Context, handle int, root string) (*watcher, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w, isKnown := s.watchers[handle]
	switch {
	case isKnown && w == nil:
		return nil, errors.New("the watcher is closed")
	case isKnown:
		return w, nil
	}
	files, err := watch.New(root)
	if err != nil {
		return nil, err
	}
	w = &watcher{Watcher: files}
	w.ctx, w.cancel = context.WithCancel(ctx)
	s.watchers[handle] = w
	return w, nil
}

func (s *server) unwatch(c *call) {
	var params struct{ Watcher int }
	if _, err := c.Decode(&params); err != nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if w := s.watchers[params.Watcher]; w != nil {
		w.cancel()
		w.Close()
	}
	s.watchers[params.Watcher] = nil // An earlier request may not have been handled yet.
}
