// Package watch waits for changes to the files that a build depends on.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietPeriod is how long the disk must be still before a change counts as whole:
	// an editor saves in several steps, and a checkout touches many files.
	quietPeriod = 15 * time.Millisecond
	// maxDelay bounds that wait, for a file that is written without pause.
	maxDelay = time.Second
	// clockSlack allows for file times, which come from a coarser clock than time.Now.
	clockSlack = 10 * time.Millisecond
)

// A Watcher watches folders, not files: many editors save by renaming a new
// file over the old one, and a watch on the old one would see no more. It never
// leaves a folder, because a cache still holds the modules that a build dropped.
type Watcher struct {
	notify  *fsnotify.Watcher
	root    string
	folders map[string]bool // those being watched
	known   map[string]bool // every input so far, and the folders above them
	inputs  map[string]bool // the last build's, and the folders above them
	stems   map[string]bool // the last build's inputs, without their extensions
	build   Build
	change  Change
	due     bool // change holds something that calls for a build
}

// A Build is what a watcher needs to know of the last build. Its paths are absolute.
type Build struct {
	Started time.Time
	// Inputs need not exist.
	Inputs  []string
	Outputs []string
	// Folders are those in which any new module, style sheet or folder calls for a build. They need not exist.
	Folders []string
	// Trees are folders in which any change, at any depth, calls for a build.
	Trees  []string
	Failed bool
	// Delay makes the wait for further changes longer.
	Delay time.Duration
}

// A Change is what happened on disk since the last one.
type Change struct {
	// Paths were created, written, removed or renamed.
	Paths []string
	// Incomplete is set if the system dropped events, so that anything may have changed.
	Incomplete bool
}

// New returns a watcher for builds that run in the folder root.
func New(root string) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", explainLimit(err, runtime.GOOS))
	}
	return &Watcher{notify: notify, root: root, folders: make(map[string]bool), known: make(map[string]bool)}, nil
}

// explainLimit names the setting behind an error that would mislead: Linux says
// "no space left on device" when it is out of watches.
func explainLimit(err error, system string) error {
	setting := ""
	switch {
	case errors.Is(err, syscall.ENOSPC) && system == "linux":
		setting = "sysctl fs.inotify.max_user_watches"
	case errors.Is(err, syscall.EMFILE) && system == "linux":
		setting = "sysctl fs.inotify.max_user_instances, or else ulimit -n"
	case errors.Is(err, syscall.EMFILE): // kqueue opens every file that it watches.
		setting = "ulimit -n"
	default:
		return err
	}
	return fmt.Errorf("the system's limit on watches is reached; raise it with %s", setting)
}

// Close ends all watching.
func (w *Watcher) Close() error { return w.notify.Close() }

// Follow makes build the one whose inputs matter.
func (w *Watcher) Follow(build Build) error {
	w.build = build
	w.inputs, w.stems = make(map[string]bool, len(build.Inputs)), make(map[string]bool, len(build.Inputs))
	added := make(map[string]bool)
	for _, input := range build.Inputs {
		w.stems[stem(input)] = true
		for path := input; !w.inputs[path]; path = filepath.Dir(path) {
			w.inputs[path] = true
		}
		if err := w.watchFrom(filepath.Dir(input), added); err != nil {
			return err
		}
	}
	for _, folder := range build.Folders {
		for path := folder; !w.inputs[path]; path = filepath.Dir(path) {
			w.inputs[path] = true
		}
		if err := w.watchFrom(folder, added); err != nil {
			return err
		}
	}
	for _, tree := range build.Trees {
		if err := w.watchTree(tree, added); err != nil {
			return err
		}
	}
	maps.Copy(w.known, w.inputs)

	// Nothing was listening in a new folder while the build read it.
	for _, input := range build.Inputs {
		if !added[filepath.Dir(input)] {
			continue
		}
		if info, err := os.Stat(input); err == nil && !info.IsDir() && info.ModTime().After(build.Started.Add(-clockSlack)) {
			w.change.Paths, w.due = append(w.change.Paths, input), true
		}
	}
	return nil
}

// watchFrom watches the nearest folder that exists at or above start, and from there
// up to the root, where a folder may be renamed or a package.json appear.
func (w *Watcher) watchFrom(start string, added map[string]bool) error {
	for dir := start; !w.folders[dir]; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			switch err := w.notify.Add(dir); {
			case err == nil:
				w.folders[dir], added[dir] = true, true
			case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
				return fmt.Errorf("cannot watch %s: %w", filepath.ToSlash(dir), explainLimit(err, runtime.GOOS))
			}
			if !within(dir, w.root) {
				break
			}
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return nil
}

func (w *Watcher) watchTree(tree string, added map[string]bool) error {
	return filepath.WalkDir(tree, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // What cannot be read now was no input either.
		}
		return w.watchFrom(path, added)
	})
}

// Wait returns once a change calls for another build.
func (w *Watcher) Wait(ctx context.Context) (Change, error) {
	var quiet, overdue <-chan time.Time
	for mattered := w.due; ; {
		if mattered {
			quiet = time.After(quietPeriod + w.build.Delay)
			if overdue == nil {
				overdue = time.After(maxDelay + 10*w.build.Delay)
			}
		}
		select {
		case <-ctx.Done():
			return Change{}, ctx.Err()
		case event := <-w.notify.Events:
			mattered = w.record(event)
			continue
		case err := <-w.notify.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return Change{}, fmt.Errorf("cannot watch files: %w", err)
			}
			w.change.Incomplete, mattered = true, true
			continue
		case <-quiet:
		case <-overdue:
		}
		change := w.change
		w.change, w.due = Change{}, false
		slices.Sort(change.Paths)
		change.Paths = slices.Compact(change.Paths)
		return change, nil
	}
}

// record notes an event, and reports whether it calls for a build. The others
// are noted too: a later build may import the file that appeared.
func (w *Watcher) record(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	moved := event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename)
	// Indexers and backups touch attributes all day. Only a file that could not be read gains by it.
	if !moved && !event.Has(fsnotify.Write) && !(w.build.Failed && w.inputs[path]) {
		return false
	}
	if !moved && w.folders[path] {
		return false // Windows reports a write to the folder of each file that changed.
	}
	if n := len(w.change.Paths); n == 0 || w.change.Paths[n-1] != path {
		w.change.Paths = append(w.change.Paths, path)
	}
	if moved && w.known[path] {
		w.forgetWithin(path)
	}

	name := filepath.Base(path)
	switch {
	case w.inputs[path]:
		return true
	case slices.Contains(w.build.Outputs, path):
		return false
	case slices.ContainsFunc(w.build.Trees, func(tree string) bool { return within(path, tree) }):
		return true
	case moved && w.inputs[filepath.Dir(path)+string(filepath.Separator)]: // The build listed the folder.
		return true
	case name == "package.json" || name == "tsconfig.json" || name == "jsconfig.json":
		return true
	case !event.Has(fsnotify.Create):
		return false
	}
	// A new x.ts may take the place of x.js or x/index.js, a new link that of anything.
	anyCounts := w.build.Failed || slices.Contains(w.build.Folders, filepath.Dir(path))
	if isModule(name) && (anyCounts || w.stems[stem(path)] || w.inputs[stem(path)]) {
		return true
	}
	info, err := os.Lstat(path)
	return err == nil && (info.Mode()&fs.ModeSymlink != 0 || anyCounts && info.IsDir())
}

// forgetWithin handles a folder that came or went, which is one event for all that it holds.
func (w *Watcher) forgetWithin(dir string) {
	for folder := range w.folders {
		if folder == dir || within(folder, dir) {
			delete(w.folders, folder)
			_ = w.notify.Remove(folder) // The system may have dropped the watch already.
		}
	}
	for path := range w.known {
		if within(path, dir) {
			w.change.Paths = append(w.change.Paths, path)
		}
	}
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func isModule(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json", ".css":
		return true
	}
	return false
}

// within reports whether path is somewhere below dir.
func within(path, dir string) bool {
	return len(path) > len(dir) && strings.HasPrefix(path, dir) && os.IsPathSeparator(path[len(dir)])
}
